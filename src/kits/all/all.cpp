#include "kits/all/all.h"

#include "kits/level/level.h"

namespace clew {

const Kits& allKits() {
    static const Kits kits = {
        &level::kit(),
    };
    return kits;
}

} // namespace clew
