#pragma once

#include "draw/painter.h"
#include "sim/world.h"

namespace clew {

/// Where a frame's time goes. F3 shows it.
class Meter {
public:
    enum Phase : u8 { Simulate, Build, Render };
    /// Milliseconds for each Phase.
    using Frame = std::array<double, 3>;

    /// Adds the time that `work` takes to this frame.
    template <class Work> void measure(Phase phase, Work work) {
        const double began = now();
        work();
        current_[phase] += now() - began;
    }
    void endFrame();
    [[nodiscard]] const Frame& lastFrame() const { return frames_[(count_ + frames_.size() - 1) % frames_.size()]; }

    /// `list` is the game's own. The brush must be in the target's pixels.
    void draw(Painter& painter, const World& world, const DrawList& list, u64 historyBytes);

    bool isShown = false;

private:
    static double now();
    void write(const World& world, const DrawList& list, u64 historyBytes);

    Frame current_{};
    std::array<Frame, 120> frames_{};
    size_t count_ = 0;
    std::vector<std::pair<std::string_view, std::string>> rows_;
    size_t writtenAt_ = 0;
};

} // namespace clew
