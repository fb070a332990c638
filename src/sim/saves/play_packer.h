#pragma once

#include "luawe/packing/packing.h"
#include "sim/world.h"

namespace clew {

class PlayPacker final : public luawe::ValuePacker {
public:
    PlayPacker(ByteWriter& writer, const Game& game, const Play& play, luawe::Purpose given);

    /// The Play, and all that its scripts can reach.
    void packPlay();
    void pack(const Type& type, const void* object) override;

private:
    bool packHandle(Value handle) override;
    void packContents(Value handle) override;

    const Api& api_;
    const Play& play_;
    std::vector<u32> numbers_;
    u32 count_ = 0;
};

} // namespace clew
