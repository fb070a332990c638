#pragma once

// What the descriptions cannot say of the values that scripts pass and get.

#include "core/describe/type.h"

namespace clew {

/// The Luau type of a value that its function reads or makes by hand, and that is described only as any value or any
/// table. Empty for the rest. With no `parameter` it is that of the field, or of the result.
std::string_view handReadType(const Type& owner, std::string_view member, std::string_view parameter = {});

/// Whether a handle, which C++ can leave empty with no std::optional, is documented as "or nil".
bool isNilByItsDoc(const Type& type, std::string_view doc);

} // namespace clew
