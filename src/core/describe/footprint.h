#pragma once

#include "core/describe/type.h"

namespace clew {

/// About how many bytes a described object owns outside itself, in strings, lists and Anys.
u64 ownedBytes(const Type& type, const void* object);

} // namespace clew
