#include "kits/all/all.h"

#include "ui/interface.h"

// CLEW_KITS is KIT(level) KIT(rpg) and so on, for those that the build chose.

namespace clew {

#define KIT(name)                                                                                                      \
    namespace name {                                                                                                   \
    const Kit& kit();                                                                                                  \
    }
CLEW_KITS
#undef KIT

const Kits& allKits() {
    // `clew export` looks for this in a player.
#define KIT(name) " " #name
    static const char* volatile names = "clew-kits:" CLEW_KITS;
#undef KIT
    static_cast<void>(*names);
#define KIT(name) &name::kit(),
    static const Kits kits = {&ui::kit(), CLEW_KITS};
#undef KIT
    return kits;
}

} // namespace clew
