#include "kits/all/all.h"

#include "ui/interface.h"

// CLEW_KITS is KIT(level) KIT(rpg) and so on, for those that the build chose.

namespace clew {

// In a page that does not need a kit, `clew export` makes its entrance null; see cmake/parts/parts.mjs.
#define KIT(name)                                                                                                      \
    namespace name {                                                                                                   \
    const Kit& kit();                                                                                                  \
    const Kit& (*entrance)() = kit;                                                                                    \
    }
CLEW_KITS
#undef KIT

const Kits& allKits() {
    // `clew export` looks for this in a player.
#define KIT(name) " " #name
    static const char* volatile names = "clew-kits:" CLEW_KITS;
#undef KIT
    static_cast<void>(*names);
    static const Kits kits = [] {
        Kits present = {&ui::kit()};
#define KIT(name)                                                                                                      \
    if (name::entrance) present.push_back(&name::entrance());
        CLEW_KITS
#undef KIT
        return present;
    }();
    return kits;
}

} // namespace clew
