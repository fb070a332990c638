#include "render/compositor.h"

#include <algorithm>

namespace clew {
namespace {

/// A texture that no frame has wanted for this many is given back.
constexpr u64 framesKept = 8;

/// Calls `visit(page)` for each use that a list makes of an offscreen picture.
template <class Visit> void eachSourceOf(const DrawList& list, Visit visit) {
    if (list.lightMap != 0) visit(list.lightMap);
    for (const DrawList::Batch& batch : list.batches) {
        if (batch.pass.page >= Region::offscreen) visit(batch.pass.page);
    }
    for (const Effect& effect : list.effects) {
        for (const Effect::Uniform& uniform : effect.uniforms) {
            if (uniform.page != 0) visit(uniform.page);
        }
    }
}

} // namespace

Compositor::~Compositor() {
    for (const auto& spare : spares_) device_.release(spare->target);
}

void Compositor::draw(const DrawList& frame, RenderDevice::Target* target) {
    device_.upload();
    frame_ = &frame;
    frames_ += target ? 1 : 0;
    pictures_.assign(frame.offscreenCount, {});
    countReaders(frame);
    drawList(frame, [&] {
        return device_.aim(target, frame.width, frame.height, target ? std::optional(frame.background) : std::nullopt);
    });
    std::erase_if(spares_, [this](const std::unique_ptr<Spare>& spare) {
        const bool isStale = spare->lastTaken + framesKept < frames_;
        if (isStale) device_.release(spare->target);
        return isStale;
    });
}

void Compositor::countReaders(const DrawList& list) {
    eachSourceOf(list, [this](u16 page) {
        if (++pictureAt(page).readers == 1) countReaders(frame_->listAt(page));
    });
}

Compositor::Spare& Compositor::take(const DrawList& list) {
    auto found = std::ranges::find_if(spares_, [&](const std::unique_ptr<Spare>& spare) {
        return !spare->isTaken && spare->target.texture.width == list.width &&
               spare->target.texture.height == list.height;
    });
    if (found == spares_.end()) found = spares_.insert(found, std::make_unique<Spare>());
    (*found)->isTaken = true;
    (*found)->lastTaken = frames_;
    return **found;
}

RenderDevice::Sources Compositor::sources() {
    return {[this](u16 page) -> RenderDevice::Texture& { return pictureAt(page).spare->target.texture; }};
}

void Compositor::prepare(u16 page) {
    Spare*& spare = pictureAt(page).spare;
    if (spare) return;
    const DrawList& list = frame_->listAt(page);
    drawList(list, [&] {
        spare = &take(list);
        return device_.aim(&spare->target, list.width, list.height, list.background);
    });
}

void Compositor::drawList(const DrawList& list, const std::function<GLuint()>& aim) {
    eachSourceOf(list, [this](u16 page) { prepare(page); });
    Spare* normals = !list.lights.empty() && device_.hasNormals() ? &drawNormalsFor(list) : nullptr;
    RenderDevice::Sources reads = sources();
    if (normals) reads.normals = &normals->target.texture;
    if (list.lightMap != 0) reads.light = &reads.offscreen(list.lightMap);
    if (!list.lights.empty()) reads.light = &device_.tableOf(list.lights);
    const GLuint framebuffer = aim();
    if (list.isCustom)
        list.custom->draw({device_, list, reads, framebuffer});
    else
        device_.draw(list, reads);

    if (normals) normals->isTaken = false;
    eachSourceOf(list, [this](u16 page) {
        if (--pictureAt(page).readers == 0) pictureAt(page).spare->isTaken = false;
    });
}

template <class Visit> void Compositor::eachLitStretch(const DrawList& list, Visit visit) const {
    size_t first = 0;
    for (size_t i = 0; i < list.batches.size(); ++i) {
        const u16 page = list.batches[i].pass.page;
        const u16 origin = page >= Region::offscreen ? frame_->listAt(page).origin : 0;
        // A layer with effects is lit before they are applied.
        if (origin == 0 || frame_->listAt(origin).lightMap != list.lightMap) continue;
        visit(list, std::exchange(first, i + 1), i);
        visit(frame_->listAt(origin), 0, frame_->listAt(origin).batches.size());
    }
    visit(list, first, list.batches.size());
}

Compositor::Spare& Compositor::drawNormalsFor(const DrawList& lightMap) {
    const DrawList& lit = frame_->listAt(lightMap.shades);
    eachLitStretch(lit, [this](const DrawList& list, size_t first, size_t end) {
        for (const DrawList::Batch& batch : std::span(list.batches).subspan(first, end - first)) {
            if (batch.pass.lit && batch.pass.page >= Region::offscreen) prepare(batch.pass.page);
        }
    });
    Spare& normals = take(lightMap);
    device_.aim(&normals.target, lightMap.width, lightMap.height, Color{128, 128, 255});
    eachLitStretch(lit,
        [this](const DrawList& list, size_t first, size_t end) { device_.drawNormals(list, first, end, sources()); });
    return normals;
}

} // namespace clew
