// Fluent's .ftl files, as they are written.
#pragma once

#include "content/mwl/tag.h"
#include "core/source.h"

#include <map>

namespace clew::fluent {

struct Element;
using Pattern = std::vector<Element>;

struct Element {
    enum class Kind : u8 { Words, Variable, Reference, Number, Select, Variant };
    Kind kind = Kind::Words;
    std::string text; ///< The words, a name, or a variant's key. A reference is id, -id, id.attribute or -id.attribute.
    Pattern parts;    ///< What NUMBER is given; a selector and then its variants; or a variant's pattern.
    std::map<std::string, std::string> options; ///< Of NUMBER or of a term.
    bool isDefault = false;
};

/// A message, a term, or an attribute of either.
struct Entry {
    Pattern pattern;
    Place place;
};
/// By what a reference calls them.
using Entries = std::map<std::string, Entry>;

/// After a mistake it goes on at the next entry.
void parse(const Source& source, Entries& entries, Diagnostics& skipped);

} // namespace clew::fluent
