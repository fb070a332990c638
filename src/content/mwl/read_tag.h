#pragma once

#include "content/content.h"

namespace clew {

/// Fills a described struct from a tag, and adds everything that is wrong with it to `problems`.
///
/// An attribute sets the field of its name. A child sets, or is added to, the field of its name; any other
/// attribute or child goes into the struct's list of Attributes or of Tags, if it has one.
void readTag(const Tag& tag, const Type& type, void* object, const Content& content, Diagnostics& problems);

/// Without the attributes and children that the struct has no place for.
Tag partKnownTo(const Tag& tag, const Type& type);

} // namespace clew
