#pragma once

#include "render/device.h"

namespace clew {

/// Draws a frame's offscreen pictures, each before the first list that reads it, and then the frame. A picture's
/// texture is used again once its last reader is drawn, so a long chain of effects takes few.
class Compositor {
public:
    explicit Compositor(RenderDevice& device) : device_(device) {}
    Compositor(const Compositor&) = delete;
    Compositor& operator=(const Compositor&) = delete;
    ~Compositor();

    /// Null draws over what is in the window.
    void draw(const DrawList& frame, RenderDevice::Target* target);

private:
    struct Spare {
        RenderDevice::Target target;
        bool isTaken = false;
        u64 lastTaken = 0;
    };
    struct Picture {
        Spare* spare = nullptr;
        u32 readers = 0;
    };

    Picture& pictureAt(u16 page) { return pictures_[page - Region::offscreen]; }
    Spare& take(const DrawList& list);
    void countReaders(const DrawList& list);
    void prepare(u16 page);
    void drawList(const DrawList& list, const std::function<GLuint()>& aim);
    Spare& drawNormalsFor(const DrawList& lightMap);
    /// Calls `visit(list, first batch, end)` for what a light map lights, from the back.
    template <class Visit> void eachLitStretch(const DrawList& list, Visit visit) const;
    [[nodiscard]] RenderDevice::Sources sources();

    RenderDevice& device_;
    const DrawList* frame_ = nullptr;
    std::vector<Picture> pictures_;
    std::vector<std::unique_ptr<Spare>> spares_;
    u64 frames_ = 0;
};

} // namespace clew
