#include "core/maths.h"
#include "core/strings.h"
#include "import/aseprite/sheet.h"
#include "import/json.h"
#include "import/media/media.h"

namespace clew::media {
namespace {

using aseprite::FrameTag;

constexpr double usualFrameSeconds = 0.1;
constexpr size_t atlasFrameLimit = 65536;

Rect rectOf(Json json) {
    const auto part = [&](const char* key) { return std::floor(json[key].number(0, Bitmap::sideLimit)); };
    return {part("x"), part("y"), maths::max(0, part("w")), maths::max(0, part("h"))};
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

void readSlices(Json root, Asset& asset) {
    for (const Json slice : root["meta"]["slices"].items()) {
        for (const Json key : slice["keys"].items()) {
            const Rect bounds = rectOf(key["bounds"]);
            Slice& made = asset.slices.emplace_back(Slice{std::string(slice["name"].text()),
                static_cast<u32>(key["frame"].integer()), bounds.x, bounds.y, bounds.w, bounds.h});
            if (key["center"]) made.centre = rectOf(key["center"]);
            if (key["pivot"]) made.pivot = Vec2{key["pivot"]["x"].number(), key["pivot"]["y"].number()};
        }
    }
}

class AtlasReader {
public:
    AtlasReader(const GameFiles& files, const std::string& path) : files_(files), path_(path) {}

    Imported read(Json root) {
        for (const Json page : root["textures"].items()) readPage(page, page["frames"]);
        if (!root["textures"]) readPage(root["meta"], root["frames"]);
        if (names_.empty()) raise("it has no frames");

        Imported made;
        for (size_t i = 0; i < names_.size(); ++i) {
            if (names_[i].empty()) continue;
            made.assets.push_back({fmt::format("{}#{}", path_, names_[i]), {.frames = {asset_.frames[i]},
                                                                               .packings = {asset_.packings[i]},
                                                                               .pivots = {asset_.pivots[i]},
                                                                               .sources = {asset_.sources[i]}}});
        }
        std::vector<FrameTag> tags;
        for (const Json tag : root["meta"]["frameTags"].items()) tags.push_back(tagOf(tag));
        asset_.clips = aseprite::clipsOf(std::move(tags), seconds_);
        addListedClips(root["animations"]);
        if (!root["meta"]["frameTags"]) addNumberedClips();
        readSlices(root, asset_);

        const auto isUniform = [](const auto& list) { return std::ranges::count(list, list[0]) == std::ssize(list); };
        if (isUniform(asset_.frames) && isUniform(asset_.pivots) && asset_.pivots[0] == middle) asset_.pivots.clear();
        if (isUniform(asset_.sources)) asset_.sources.resize(1);
        made.assets.push_back({path_, std::move(asset_)});
        return made;
    }

private:
    static constexpr Vec2 middle{0.5, 0.5};

    /// Aseprite may write the path that the sheet had on its author's machine, or from where the export was run.
    [[nodiscard]] std::string imageNamed(std::string_view image) const {
        if (image.empty()) raise("it names no image; export it with a sheet");
        const bool isElsewhere = errorOf([&] {
            static_cast<void>(files_.open(GameFiles::resolve(path_, image)));
        }).has_value();
        return GameFiles::resolve(path_, isElsewhere ? image.substr(image.find_last_of("/\\") + 1) : image);
    }

    void readPage(Json about, Json frames) {
        const std::string image = imageNamed(about["image"].text());
        const Rect whole = measureImage(files_, image, Vec2{Bitmap::sideLimit, Bitmap::sideLimit});
        for (const auto& [name, frame] : frames.members()) readFrame(name, frame, image, whole);
        for (const Json frame : frames.isArray() ? frames.items() : std::vector<Json>())
            readFrame(frame["filename"].text(), frame, image, whole);
    }

    void readFrame(std::string_view name, Json frame, const std::string& image, const Rect& whole) {
        if (names_.size() == atlasFrameLimit) raise("an atlas can have {} frames", atlasFrameLimit);
        Rect place = rectOf(frame["frame"]);
        const Rect kept = rectOf(frame["spriteSourceSize"]);
        // Aseprite counts its inner padding in the frame.
        if (const double padding = (place.w - kept.w) / 2; kept.w > 0 && padding > 0 && place.h - kept.h == 2 * padding)
            place = place.grown(-padding);
        const Rect size = frame["sourceSize"] ? rectOf(frame["sourceSize"]) : place;
        const bool isRotated = frame["rotated"].isTrue();
        if (isRotated) std::swap(place.w, place.h);
        if (place.w > 0 && place.clipped(whole) != place)
            raise("frame {} is outside the image '{}'; export the two again", names_.size(), image);

        const Json pivot = frame[frame["pivot"] ? "pivot" : "anchor"];
        asset_.frames.push_back({0, 0, maths::max(size.w, 1), maths::max(size.h, 1)});
        asset_.packings.push_back({place, {kept.x, kept.y}, isRotated});
        asset_.pivots.push_back({pivot["x"].number(middle.x, 1e6), pivot["y"].number(middle.y, 1e6)});
        asset_.sources.push_back(image);
        seconds_.push_back(frame["duration"].number(1000 * usualFrameSeconds, 1e9) / 1000);
        names_.push_back(name);
    }

    void addClip(std::string_view name, std::span<const u32> frames) {
        if (frames.empty() || asset_.findClip(name)) return;
        Clip& clip = asset_.clips.emplace_back(Clip{std::string(name)});
        for (const u32 frame : frames) clip.add(frame, maths::max(seconds_[frame], 0.001));
    }

    void addListedClips(Json animations) {
        std::map<std::string_view, u32> positions;
        for (u32 i = 0; i < names_.size(); ++i) positions.emplace(names_[i], i);
        for (const auto& [name, listed] : animations.members()) {
            std::vector<u32> frames;
            // A frame that is not here is in another file of a multipack.
            for (const Json each : listed.items()) {
                if (const auto found = positions.find(each.text()); found != positions.end())
                    frames.push_back(found->second);
            }
            addClip(name, frames);
        }
    }

    /// walk_1.png to walk_12.png are the clip "walk".
    void addNumberedClips() {
        std::map<std::string_view, std::multimap<double, u32>> runs;
        for (u32 i = 0; i < names_.size(); ++i) {
            const std::string_view name = names_[i].substr(
                0, kindOfFile(names_[i]) ? names_[i].rfind('.') : names_[i].size());
            const size_t digits = name.find_last_not_of("0123456789") + 1;
            const std::string_view stem = name.substr(0, name.substr(0, digits).find_last_not_of(" _-/.") + 1);
            if (const std::optional<double> number = parseNumber(name.substr(digits)); number && !stem.empty())
                runs[stem].emplace(*number, i);
        }
        for (const auto& [stem, run] : runs) {
            std::vector<u32> frames;
            for (const auto& [number, frame] : run) frames.push_back(frame);
            addClip(stem, frames);
        }
    }

    const GameFiles& files_;
    const std::string& path_;
    Asset asset_;
    std::vector<double> seconds_;
    std::vector<std::string_view> names_;
};

} // namespace

Imported importAtlas(const GameFiles& files, const std::string& path) {
    const JsonDocument document(sourceOf(files, path));
    return AtlasReader(files, path).read(document.root());
}

} // namespace clew::media
