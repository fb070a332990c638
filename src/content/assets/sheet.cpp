#include "content/assets/sheet.h"

#include "core/describe.h"
#include "core/describe/notation.h"
#include "core/strings.h"

#include <algorithm>

namespace clew {

void Sheet::cut(Asset& asset) const {
    constexpr u32 frameLimit = 65536;
    const Rect whole = asset.frames.front();
    if (width == 0 || height == 0) raise("a sheet needs the width and the height of its frames");
    const auto fits = [this](double room, u32 size, u32 wanted, const char* what) {
        const auto most = static_cast<u32>(maths::max(0, room - margin + spacing) / (size + spacing));
        if (wanted > most) raise("{} has room for {} {}, not {}", image.name, most, what, wanted);
        return wanted == 0 ? most : wanted;
    };
    const u32 across = fits(whole.w - x, width, columns, "columns");
    const u32 count = across * fits(whole.h - y, height, rows, "rows");
    if (count == 0)
        raise("a frame of {}x{} does not fit in {}, which is {}x{}", width, height, image.name, whole.w, whole.h);
    if (count > frameLimit) raise("this makes {} frames, and the limit is {}", count, frameLimit);

    asset.frames.clear();
    for (u32 i = 0; i < count; ++i) {
        const u32 left = x + margin + i % across * (width + spacing);
        const u32 top = y + margin + i / across * (height + spacing);
        asset.frames.push_back({static_cast<double>(left), static_cast<double>(top), static_cast<double>(width),
            static_cast<double>(height)});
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

const Type& RegionSpec::describe() {
    using R = RegionSpec;
    static const Type type = record<R>("region", "A part of an image, which is then the image \"FILE#ID\".",
        {
            field("id", &R::id, "Its name.").with(Required),
            field("x", &R::x, "Its left edge.").range(0, 16384),
            field("y", &R::y, "Its top edge.").range(0, 16384),
            field("width", &R::width, "In pixels.").range(1, 16384).with(Required),
            field("height", &R::height, "In pixels.").range(1, 16384).with(Required),
        });
    return type;
}

const Type& Sheet::describe() {
    static const Type type = record<Sheet>("sheet", "Cuts an image into frames, which count from 0 along each row.",
        {
            field("image", &Sheet::image, "The file.").with(Required),
            field("id", &Sheet::id,
                "With one, the frames are the image \"FILE#ID\", and a file can have several sheets."),
            field("width", &Sheet::width, "Of one frame. A sheet that has only regions needs none.").range(1, 16384),
            field("height", &Sheet::height, "Of one frame.").range(1, 16384),
            field("x", &Sheet::x, "Where the sheet begins in the image.").range(0, 16384),
            field("y", &Sheet::y, "Where the sheet begins in the image.").range(0, 16384),
            field("columns", &Sheet::columns, "The default is as many as fit.").range(1, 16384),
            field("rows", &Sheet::rows, "The default is as many as fit.").range(1, 16384),
            field("region", &Sheet::regions, "Parts of the image that have names."),
            field("margin", &Sheet::margin, "Pixels before the first row and column.").range(0, 16384),
            field("spacing", &Sheet::spacing, "Pixels between frames.").range(0, 16384),
            field("clip", &Sheet::clips, "Its animations."),
            internal("place", &Sheet::place),
        });
    return type;
}

} // namespace clew
