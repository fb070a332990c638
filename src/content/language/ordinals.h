#pragma once

#include "core/base.h"

namespace clew {

/// Unicode's name for the form of a rank: in English, "one" for 1st and "two" for 22nd.
std::string_view ordinalCategory(std::string_view language, double number);

} // namespace clew
