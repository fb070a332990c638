#include "kits/all/all.h"

#include "kits/level/level.h"
#include "ui/interface.h"

namespace clew {

const Kits& allKits() {
    static const Kits kits = {
        &ui::kit(),
        &level::kit(),
    };
    return kits;
}

} // namespace clew
