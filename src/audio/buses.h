#pragma once

#include "sim/world.h"

#include <miniaudio.h>

namespace clew {

/// The part of miniaudio's node graph that a World's buses call for. A game that makes none has no nodes here.
class Buses {
public:
    explicit Buses(ma_engine& engine);
    Buses(const Buses&) = delete;
    Buses& operator=(const Buses&) = delete;
    ~Buses();

    /// Call it once in a tick. `isBusy` tells whether anything is playing on a bus.
    void follow(const Play& play, const std::function<bool(std::string_view bus)>& isBusy);
    /// Makes a sound play into that bus.
    void route(ma_node* sound, std::string_view bus);

private:
    class Chain;
    ma_node* entranceOf(std::string_view bus);

    ma_engine& engine_;
    std::map<std::string, std::unique_ptr<Chain>, std::less<>> chains_;
};

} // namespace clew
