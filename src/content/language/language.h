#pragma once

#include "core/base.h"

namespace clew {

/// A language tag as Clew keeps it, such as "pt-BR" for "pt_br". Refuses anything that is not one.
std::string languageTag(std::string_view typed);
/// "pt" for "pt-BR".
inline std::string_view baseLanguage(std::string_view tag) { return tag.substr(0, tag.find('-')); }
/// Whether the base of a tag is among `languages`, which have spaces between them.
bool isAmong(std::string_view tag, std::string_view languages);
inline bool isRightToLeft(std::string_view tag) { return isAmong(tag, "ar he fa ur ps sd ug yi dv ckb"); }

/// How well a text in `found` serves a reader of `wanted`. 0 is not at all.
size_t closeness(std::string_view wanted, std::string_view found);

} // namespace clew
