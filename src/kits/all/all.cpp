#include "kits/all/all.h"

#include "kits/actors/actors.h"
#include "kits/adventure/adventure.h"
#include "kits/battle/battle.h"
#include "kits/board/board.h"
#include "kits/level/level.h"
#include "kits/overworld/overworld.h"
#include "kits/platformer/platformer.h"
#include "kits/roguelike/roguelike.h"
#include "kits/rpg/rpg.h"
#include "ui/interface.h"

namespace clew {

const Kits& allKits() {
    static const Kits kits = {
        &ui::kit(),
        &level::kit(),
        &actors::kit(),
        &adventure::kit(),
        &battle::kit(),
        &board::kit(),
        &overworld::kit(),
        &platformer::kit(),
        &roguelike::kit(),
        &rpg::kit(),
    };
    return kits;
}

} // namespace clew
