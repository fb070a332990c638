#include "import/aseprite/sheet.h"

#include "core/maths.h"

namespace clew::aseprite {

std::vector<Clip> clipsOf(std::vector<FrameTag> tags, std::span<const double> seconds) {
    using enum FrameTag::Direction;
    if (seconds.size() > 1 && std::ranges::find(tags, "all", &FrameTag::name) == tags.end())
        tags.push_back({"all", 0, static_cast<u32>(seconds.size() - 1)});
    std::vector<Clip> clips;
    u64 total = 0;
    for (const FrameTag& tag : tags) {
        if (tag.from > tag.to || tag.to >= seconds.size())
            raise("the tag '{}' has frames that the file does not", tag.name);
        const u32 span = tag.to - tag.from;
        if ((total += u64{span + 2} * (tag.repeats + 2)) > 1 << 22)
            raise("the tags repeat over 4 million frames, which is the limit");
        Clip& clip = clips.emplace_back(Clip{.name = tag.name, .loop = tag.repeats == 0});
        const bool bounces = tag.direction >= PingPong && span > 0;
        bool backward = tag.direction == Reverse || tag.direction == PingPongReverse;
        for (u32 pass = 0; pass < (clip.loop ? (bounces ? 2 : 1) : tag.repeats); ++pass, backward ^= bounces) {
            // The frame at which it turns round is shown once.
            const bool skipsFirst = bounces && pass > 0;
            for (u32 i = skipsFirst ? 1 : 0; i <= span - (skipsFirst && clip.loop ? 1 : 0); ++i) {
                const u32 frame = backward ? tag.to - i : tag.from + i;
                clip.add(frame, maths::max(seconds[frame], 0.001));
            }
        }
    }
    return clips;
}

std::vector<Rect> layOut(size_t count, i32 width, i32 height) {
    if (count == 0 || width < 1 || height < 1) raise("it has no picture");
    const u64 columns = std::min<u64>(count, Bitmap::sideLimit / width);
    if (columns == 0 || (count + columns - 1) / columns * height > Bitmap::sideLimit ||
        u64{count} * width * height > 1 << 26)
        raise("{} frames of {}x{} are more than a sheet's limit of {} pixels a side and 64 million in all", count,
            width, height, Bitmap::sideLimit);
    std::vector<Rect> frames;
    for (u64 i = 0; i < count; ++i) {
        const u64 row = i / columns;
        frames.push_back({static_cast<double>(i % columns * width), static_cast<double>(row * height),
            static_cast<double>(width), static_cast<double>(height)});
    }
    return frames;
}

Bitmap sheetFor(std::span<const Rect> frames) {
    return {static_cast<int>(std::ranges::max(frames, {}, &Rect::x).right()), static_cast<int>(frames.back().bottom())};
}

} // namespace clew::aseprite
