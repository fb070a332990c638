#pragma once

#include "content/mwl/tag.h"

#include <map>

namespace clew {

/// What one attribute may hold.
struct Rule {
    /// One of `Rule::types`, or the name of a tag whose id it must be, or empty for one of the `choices`.
    std::string type = "string";
    std::vector<std::string> choices;
    bool required = false;
    bool list = false;
    std::optional<std::string> otherwise;
    Place place;

    static constexpr std::array<std::string_view, 16> types = {"string", "text", "id", "number", "integer", "boolean",
        "value", "color", "coordinates", "image", "sound", "file", "hook", "expression", "map", "numbers"};

    /// "[required] [list of] TYPE [= DEFAULT]", where a TYPE may also be "fire | ice". Refuses anything else.
    static Rule parse(std::string_view text);
    [[nodiscard]] bool isReference() const;
    [[nodiscard]] std::string text() const;
};

/// What one kind of tag may hold.
struct Schema {
    std::vector<std::pair<std::string, Rule>> attributes; ///< "*" stands for any other name.
    std::map<std::string, Schema, std::less<>> own;       ///< Tags that are found only inside this one.
    std::vector<std::string> children;                    ///< Outermost tags that may be inside too, or "*".
    bool opaque = false;                                  ///< Any other tag may be inside, unchecked.
    Place place;

    [[nodiscard]] const Rule* find(std::string_view key) const;
    void define(std::string_view key, Rule rule);
    /// Adds what a [schema] tag says.
    void extend(const Tag& tag, Diagnostics& problems);
    /// Adds the fields of a described struct.
    void extend(const Type& type, int depth = 0);
};

/// By the names of their tags.
using Schemas = std::map<std::string, Schema, std::less<>>;

/// The tags that every game has without declaring them.
const Schemas& standardSchemas();

/// In a described struct, names a script's function: "spells.heal" is `heal` in the module spells.luau.
struct HookName {
    std::string name;

    static const Type& describe();
};

} // namespace clew
