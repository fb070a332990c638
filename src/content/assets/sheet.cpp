#include "content/assets/sheet.h"

#include "core/describe.h"
#include "core/describe/notation.h"
#include "core/strings.h"

#include <algorithm>

namespace clew {

void Sheet::cut(Asset& asset) const {
    constexpr u32 frameLimit = 65536;
    const Rect whole = asset.frames.front();
    const auto fits = [this](double room, u32 size) {
        return static_cast<u32>(maths::max(0, room - margin + spacing) / (size + spacing));
    };
    const u32 columns = fits(whole.w, width);
    const u32 count = columns * fits(whole.h, height);
    if (count == 0)
        raise("a frame of {}x{} does not fit in {}, which is {}x{}", width, height, image.name, whole.w, whole.h);
    if (count > frameLimit) raise("this makes {} frames, and the limit is {}", count, frameLimit);

    asset.frames.clear();
    for (u32 i = 0; i < count; ++i) {
        const u32 x = margin + i % columns * (width + spacing);
        const u32 y = margin + i / columns * (height + spacing);
        asset.frames.push_back(
            {static_cast<double>(x), static_cast<double>(y), static_cast<double>(width), static_cast<double>(height)});
    }
    for (const ClipSpec& spec : clips) {
        if (std::ranges::count(clips, spec.id, &ClipSpec::id) > 1) raise("there are two clips named '{}'", spec.id);
        Clip clip{.name = spec.id, .loop = spec.loop};
        for (const auto [first, last] : spec.frames) {
            if (std::max(first, last) >= count)
                raise("the clip '{}' has frame {}, but the frames are 0 to {}", spec.id, std::max(first, last),
                    count - 1);
            for (u32 frame = first;; frame += first < last ? 1 : -1) {
                clip.frames.push_back({frame, static_cast<double>(clip.frames.size() + 1) / spec.fps});
                if (frame == last) break;
            }
        }
        if (clip.frames.empty()) raise("the clip '{}' has no frames", spec.id);
        asset.clips.push_back(std::move(clip));
    }
}

const Type& FrameRun::describe() {
    static const Type type = record<FrameRun>("frames", "",
        {internal("first", &FrameRun::first), internal("last", &FrameRun::last)}, {},
        {.parse = [](void* self, std::string_view text) {
            auto& run = *static_cast<FrameRun*>(self);
            const size_t dash = text.find('-', 1);
            parseNotation(typeOf<u32>(), &run.first, trim(text.substr(0, dash)));
            parseNotation(typeOf<u32>(), &run.last, trim(text.substr(dash + 1)));
        }});
    return type;
}

const Type& ClipSpec::describe() {
    static const Type type = record<ClipSpec>("clip", "An animation that a sprite can play.",
        {
            field("id", &ClipSpec::id, "Its name.").with(Required),
            field("frames", &ClipSpec::frames, "Frames and runs of frames, such as 0-3, 2, 1.").with(Required),
            field("fps", &ClipSpec::fps, "Frames a second.").range(0.01, 1000),
            field("loop", &ClipSpec::loop, "Whether it starts again at its end."),
        });
    return type;
}

const Type& Sheet::describe() {
    static const Type type = record<Sheet>("sheet", "Cuts an image into frames, which count from 0 along each row.",
        {
            field("image", &Sheet::image, "The file.").with(Required),
            field("width", &Sheet::width, "Of one frame.").range(1, 16384).with(Required),
            field("height", &Sheet::height, "Of one frame.").range(1, 16384).with(Required),
            field("margin", &Sheet::margin, "Pixels before the first row and column.").range(0, 16384),
            field("spacing", &Sheet::spacing, "Pixels between frames.").range(0, 16384),
            field("clip", &Sheet::clips, "Its animations."),
            internal("place", &Sheet::place),
        });
    return type;
}

} // namespace clew
