#pragma once

#include "sim/binding/api.h"

namespace clew {

void declareCanvas(Api& api);

} // namespace clew
