#pragma once

#include "core/describe/caller.h"

namespace clew::rules {

/// The maps of a game, which scripts know as a World. A map is whatever its builder returns.
class Maps {
public:
    struct Options {
        bool persistent = true;
        static const Type& describe();
    };
    static Maps make() { return {}; }

    std::optional<std::string> currentId;
    std::optional<std::string> spawn;

    /// Defining a map again changes its builder, and keeps what was built.
    void define(const std::string& id, Hook build, const Options& options);
    /// If the builder fails, nothing changes.
    Ref enter(Caller& caller, const std::string& id, const std::optional<std::string>& arrival);
    [[nodiscard]] Ref current() const { return currentId ? get(*currentId) : Ref(); }
    [[nodiscard]] Ref get(const std::string& id) const { return maps_[positionOf(id)].value; }
    [[nodiscard]] bool isLoaded(const std::string& id) const { return !get(id).isNil(); }
    void unload(const std::string& id);

    static const Type& describe();

private:
    struct Entry {
        std::string id;
        Hook build;
        bool persistent = true;
        Ref value;
        static const Type& describe();
    };
    /// Refuses an unknown id.
    [[nodiscard]] size_t positionOf(std::string_view id) const;

    std::vector<Entry> maps_;
};

} // namespace clew::rules
