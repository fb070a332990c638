#pragma once

#include "content/tag.h"
#include "core/source.h"

namespace clew {

/// The outermost tags of an MWL file, or its first mistake.
Result<std::vector<Tag>> parseMwl(const Source& source);

/// A value that reads back as exactly `text`. It is in quotes only if it must be.
std::string quotedForMwl(std::string_view text);

} // namespace clew
