#pragma once

#include "core/describe/type.h"
#include "core/diagnostic.h"

#include <memory>

namespace clew {

/// Where something was written. A described struct with a field of this type gets its tag's place.
struct Place {
    /// The use of a macro, or the #include, that brought it in.
    struct Via;

    std::string file;
    u32 line = 0;
    u32 column = 0;
    std::shared_ptr<const Via> via;

    [[nodiscard]] Diagnostic problem(std::string message) const;
    /// For `what`, which was first defined at `first`.
    [[nodiscard]] Diagnostic repeats(std::string_view what, const Place& first) const;
    /// Runs `read`, and makes a refusal a problem here. False if it did.
    template <class Read> bool attempt(Diagnostics& problems, Read&& read) const {
        std::optional<std::string> why = errorOf(read);
        if (why) problems.push_back(problem(std::move(*why)));
        return !why;
    }

    static const Type& describe();
};

struct Place::Via {
    std::string macro; ///< Empty for an #include.
    Place place;
};

struct Attribute {
    enum class Origin : u8 { Mwl, Csv, SemicolonCsv };

    std::string key;
    std::string value;
    Place place;
    bool translatable = false;
    Origin origin = Origin::Mwl;

    static const Type& describe();
};
const Type& describe(Attribute::Origin);

/// One [tag] of MWL, with everything inside it.
struct Tag {
    std::string name;
    std::vector<Attribute> attributes;
    std::vector<Tag> children;
    Place place;

    [[nodiscard]] const Attribute* find(std::string_view key) const;
    /// Empty if there is no such attribute.
    [[nodiscard]] std::string_view operator[](std::string_view key) const;
    /// The first of that name, or null.
    [[nodiscard]] const Tag* child(std::string_view childName) const;
    void set(Attribute attribute);

    static const Type& describe();
};

} // namespace clew
