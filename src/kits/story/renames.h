// What an update has made of a story's titles, and of the keys by which `once` knows its content.
#pragma once

#include "core/describe/type.h"
#include "core/source.h"
#include "sim/progress/records.h"

#include <map>
#include <set>

namespace clew::story {

/// A title or a key that the story no longer has, which a reader in mid-node or a variable may still hold.
struct Alias {
    std::string was;
    std::string is;
    static const Type& describe();
};

class Renames {
public:
    /// Both are the scripts that import/yarn/generate.cpp wrote, for all of a version's files.
    Renames(std::span<const Source* const> before, std::span<const Source* const> after);

    /// For a title, or a key that begins with one.
    [[nodiscard]] std::string retitled(const std::string& name) const;
    /// `movesPlaces` if the story's nodes are the game's places.
    void revise(std::vector<Record>& records, bool movesPlaces) const;
    /// They are in order of `was`.
    void revise(std::vector<Alias>& aliases) const;

private:
    /// A node or a group of them, or something in one that is shown once.
    struct Passage {
        std::vector<std::string> keys; ///< A node has just its title.
        std::string words;
        std::set<std::string> ids;
        std::vector<Passage> onces;
    };
    using Passages = std::vector<const Passage*>;
    class Survey;

    void pairNodes(const std::vector<Passage>& before, const std::vector<Passage>& after);
    void pairOnces(Passages& before, Passages& after, bool isInOneNode);
    /// Whether it tells passages apart only by their order, and so may mean another one now.
    [[nodiscard]] bool isPositional(const std::string& key) const;

    std::map<std::string, std::string, std::less<>> titles_;
    /// The keys of one passage in each version. The old ones have their node's new title.
    std::vector<std::pair<std::vector<std::string>, std::vector<std::string>>> moves_;
    std::set<std::string> oldKeys_; ///< With the old titles.
    std::set<std::string> newNames_;
    std::set<std::string> keys_; ///< Of both versions, with the new titles.
};

} // namespace clew::story
