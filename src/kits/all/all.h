#pragma once // Public.

#include "sim/kit.h"

namespace clew {

/// Every kit that comes with Clew. A program that lists its own instead links only those.
const Kits& allKits();

} // namespace clew
