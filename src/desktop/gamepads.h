#pragma once

#include "player/window.h"

namespace clew {

class SystemGamepads final : public Gamepads {
public:
    SystemGamepads();
    SystemGamepads(const SystemGamepads&) = delete;
    SystemGamepads& operator=(const SystemGamepads&) = delete;
    /// It closes those that are open.
    ~SystemGamepads() override;

    Hardware open(u32 id) override;
    void close(u32 id) override;
    void rumble(u32 id, double strength, double seconds) override;

private:
    bool started_;
};

} // namespace clew
