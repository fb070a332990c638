#pragma once

#include "content/content.h"
#include "content/mwl/schema.h"

namespace clew {

/// A game's own tags and its kits', checked against their schemas. Scripts see them as `data`.
struct Definitions {
    struct Use {
        std::string name;
        Place place;
    };

    Schemas schemas;
    std::vector<Datum> roots; ///< A table for each outermost tag, with the tags inside it as its list.
    std::vector<Use> hooks;
    std::vector<Use> assets;
    std::vector<Use> references; ///< Each named "tag:id".

    /// Reads the tags that `described`, the content structs of the game's kits, or any [schema] allows. It
    /// rewrites numbers and booleans from spreadsheets in MWL's own spelling.
    static Definitions read(
        std::vector<Tag>& tags, std::span<const Type* const> described, const Content& content, Diagnostics& problems);

    /// The module's file and the function's name. A name with no module is in hooks.luau.
    static std::pair<std::string, std::string> splitHook(std::string_view name);
};

} // namespace clew
