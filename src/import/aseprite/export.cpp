#include "core/maths.h"
#include "core/strings.h"
#include "import/aseprite/aseprite.h"
#include "import/aseprite/sheet.h"
#include "import/json.h"

namespace clew::aseprite {
namespace {

Rect rectOf(Json json) {
    const auto part = [&](const char* key) { return std::floor(json[key].number(0, Bitmap::sideLimit)); };
    return {part("x"), part("y"), maths::max(0, part("w")), maths::max(0, part("h"))};
}

/// Aseprite may write the path that the sheet had on its author's machine, or from where the export was run.
std::string sheetOf(const GameFiles& files, Json root, const std::string& path) {
    const std::string_view image = root["meta"]["image"].text();
    if (image.empty()) raise("it names no image; export it with a sheet");
    const bool isElsewhere = errorOf([&] { measureImage(files, GameFiles::resolve(path, image)); }).has_value();
    return GameFiles::resolve(path, isElsewhere ? image.substr(image.find_last_of("/\\") + 1) : image);
}

/// With their trimmed edges put back.
std::vector<Rect> wholeFrames(const std::vector<Json>& frames) {
    Rect size;
    for (const Json frame : frames) {
        const Rect own = rectOf(frame[frame["sourceSize"] ? "sourceSize" : "frame"]);
        size = {0, 0, maths::max(size.w, own.w), maths::max(size.h, own.h)};
    }
    return layOut(frames.size(), static_cast<i32>(size.w), static_cast<i32>(size.h));
}

FrameTag tagOf(Json json) {
    constexpr std::array<std::string_view, 4> directions = {"forward", "reverse", "pingpong", "pingpong_reverse"};
    const auto* const direction = json["direction"] ? std::ranges::find(directions, json["direction"].text())
                                                    : directions.begin();
    if (direction == directions.end()) raise("the direction '{:.32}' is not supported", json["direction"].text());
    return {std::string(json["name"].text()), static_cast<u32>(json["from"].integer()),
        static_cast<u32>(json["to"].integer()), static_cast<FrameTag::Direction>(direction - directions.begin()),
        static_cast<u32>(maths::clamp(parseNumber(json["repeat"].text()).value_or(json["repeat"].number()), 0, 65535))};
}

} // namespace

Imported importExport(const GameFiles& files, const std::string& path) {
    const JsonDocument document(sourceOf(files, path));
    const Json root = document.root();
    const std::string image = sheetOf(files, root, path);
    const Rect whole = measureImage(files, image);
    const std::vector<Json> frames = root["frames"].items();
    if (frames.empty()) raise("it has no frames");

    Asset asset{.sources = {image}};
    std::vector<double> seconds;
    bool isTrimmed = false;
    for (const Json frame : frames) {
        const Rect& part = asset.frames.emplace_back(rectOf(frame["frame"]));
        if (frame["rotated"].isTrue()) raise("rotated frames are not supported");
        if (part.w > 0 && part.clipped(whole) != part)
            raise("frame {} is outside the image '{}'; export the two again", seconds.size(), image);
        seconds.push_back(frame["duration"].number(100, 1e9) / 1000);
        isTrimmed |= frame["trimmed"].isTrue();
    }
    if (isTrimmed) asset = {.frames = wholeFrames(frames)};

    std::vector<FrameTag> tags;
    for (const Json tag : root["meta"]["frameTags"].items()) tags.push_back(tagOf(tag));
    asset.clips = clipsOf(std::move(tags), seconds);
    for (const Json slice : root["meta"]["slices"].items()) {
        for (const Json key : slice["keys"].items()) {
            const Rect bounds = rectOf(key["bounds"]);
            Slice& made = asset.slices.emplace_back(Slice{std::string(slice["name"].text()),
                static_cast<u32>(key["frame"].integer()), bounds.x, bounds.y, bounds.w, bounds.h});
            if (key["center"]) made.centre = rectOf(key["center"]);
            if (key["pivot"]) made.pivot = Vec2{key["pivot"]["x"].number(), key["pivot"]["y"].number()};
        }
    }
    return {.assets = {{path, std::move(asset)}}};
}

Bitmap drawExport(const GameFiles& files, const std::string& path) {
    const JsonDocument document(sourceOf(files, path));
    const Bitmap packed = Bitmap::decode(files.open(sheetOf(files, document.root(), path)));
    const std::vector<Json> frames = document.root()["frames"].items();
    const std::vector<Rect> places = wholeFrames(frames);
    Bitmap sheet = sheetFor(places);
    for (size_t i = 0; i < frames.size(); ++i) {
        const Rect within = rectOf(frames[i]["spriteSourceSize"]);
        sheet.put(packed.part(rectOf(frames[i]["frame"])), static_cast<int>(places[i].x + within.x),
            static_cast<int>(places[i].y + within.y));
    }
    return sheet;
}

} // namespace clew::aseprite
