#pragma once

#include "core/diagnostic.h"
#include "core/type.h"

namespace clew {

/// Where something was written. A described struct with a field of this type gets its tag's place.
struct Place {
    std::string file;
    u32 line = 0;
    u32 column = 0;

    [[nodiscard]] Diagnostic problem(std::string message) const { return {file, line, column, std::move(message)}; }
    static const Type& describe();
};

struct Attribute {
    std::string key;
    std::string value;
    Place place;
    static const Type& describe();
};

/// One [tag] of MWL, with everything inside it.
struct Tag {
    std::string name;
    std::vector<Attribute> attributes;
    std::vector<Tag> children;
    Place place;

    [[nodiscard]] const Attribute* find(std::string_view key) const;
    static const Type& describe();
};

} // namespace clew
