// Files that other people made, which only CI has.
#include "import/aseprite/aseprite.h"
#include "import/assets.h"
#include "import/json.h"
#include "support/outside.h"
#include "support/picture.h"
#include "tool/commands/preview.h"

namespace clew::testing {
namespace {

class Corpus : public ::testing::Test {
protected:
    void SetUp() override {
        if (sharedFolder().empty()) GTEST_SKIP();
    }

    static std::vector<Path> filesOf(const char* folder, const char* ending) {
        std::vector<Path> found;
        for (const auto& entry : std::filesystem::recursive_directory_iterator(sharedFolder() / "corpus" / folder)) {
            if (entry.path().extension() == ending) found.push_back(entry.path());
        }
        return found;
    }

    /// As they would look over black, so that the colour of a clear pixel does not count.
    static size_t differences(const Bitmap& a, const Bitmap& b, int tolerance) {
        if (a.width != b.width || a.height != b.height) return std::max(a.pixels.size(), b.pixels.size());
        size_t count = 0;
        if (std::memcmp(a.pixels.data(), b.pixels.data(), a.pixels.size() * sizeof(Color)) == 0) return 0;
        for (size_t i = 0; i < a.pixels.size(); ++i) {
            const Color x = a.pixels[i].times({a.pixels[i].a, a.pixels[i].a, a.pixels[i].a});
            const Color y = b.pixels[i].times({b.pixels[i].a, b.pixels[i].a, b.pixels[i].a});
            count += std::max({abs(x.r - y.r), abs(x.g - y.g), abs(x.b - y.b), abs(x.a - y.a)}) > tolerance ? 1 : 0;
        }
        return count;
    }

    static Asset mainAssetOf(const Path& file) {
        for (const auto& each : importFile(GameFiles::around(file), file.filename()).assets) {
            if (each.name == file.filename()) return each.asset;
        }
        return {};
    }

    static std::vector<Bitmap> framesOf(const Path& file) {
        const GameFiles files = GameFiles::around(file);
        const Asset asset = mainAssetOf(file);
        const Bitmap sheet = Bitmap::decode(
            readAsset(files, asset.sources.empty() ? files.paths[0] : asset.sources[0]));
        std::vector<Bitmap> frames;
        for (size_t i = 0; i < asset.frames.size(); ++i) frames.push_back(sheet.frameOf(asset, i));
        return frames;
    }
};

TEST_F(Corpus, TiledMapsLookAsTiledDrawsThem) {
    needGl();
    const TempFolder scratch;
    std::filesystem::copy(sharedFolder() / "corpus/tiled", scratch.path, std::filesystem::copy_options::recursive);
    scratch.shell("chmod -R u+w .");
    size_t compared = 0;
    const std::vector<Path> maps = filesOf("tiled", ".tmx");
    for (const Path& file : maps) {
        Diagnostics problems;
        Diagnostics warnings;
        const Path copy = scratch.path / file.lexically_relative(sharedFolder() / "corpus/tiled");
        const GameFiles files = GameFiles::under(scratch.path);
        const auto import = [&] { importFile(files, copy.lexically_relative(scratch.path)); };
        if (file.stem() == "tiled_oblique") {
            EXPECT_THAT(import, ::testing::ThrowsMessage<Misread>(HasSubstr("'oblique' is not supported")));
            continue;
        }
        import();
        // Tiled outlines the shapes that a game does not draw, and its rasterizer reads no templates.
        ASSERT_EQ(
            scratch
                .shell(fmt::format("sed -i '/<objectgroup.*\\/>/d; /^ <objectgroup/,/^ <\\/objectgroup>/d' '{0}' && "
                                   "QT_QPA_PLATFORM=offscreen tmxrasterizer --no-smoothing '{0}' theirs.png",
                    copy.string()))
                .status,
            0)
            << file;
        const std::optional<Bitmap> ours = preview(copy, problems, warnings);
        EXPECT_EQ(differences(*ours, Bitmap::decode(scratch.read("theirs.png")), 3), 0) << file;
        ++compared;
    }
    EXPECT_EQ(maps.size(), 26);
    EXPECT_EQ(compared, 25);
}

TEST_F(Corpus, AsepriteFilesMatchTheirPictures) {
    size_t compared = 0;
    const std::vector<Path> files = filesOf("aseprite", ".aseprite");
    for (const Path& file : files) {
        const std::vector<Bitmap> frames = framesOf(file);
        for (size_t i = 0; i < frames.size(); ++i) {
            const Path numbered = file.parent_path() / fmt::format("{}_{:02}.png", file.stem().string(), i + 1);
            const Path picture = exists(numbered) || i > 0 ? numbered : Path(file).replace_extension(".png");
            // That one is the picture of its tileset.
            if (!exists(picture) || file.stem() == "tileset") continue;
            EXPECT_EQ(differences(frames[i], Bitmap::decode(readFile(picture)), 0), 0) << picture;
            ++compared;
        }
    }
    EXPECT_EQ(files.size(), 22);
    EXPECT_EQ(compared, 20);
}

TEST_F(Corpus, AnAsepriteExportEqualsItsSource) {
    const std::vector<Path> files = filesOf("aseprite-json", ".json");
    EXPECT_EQ(files.size(), 5);
    for (const Path& file : files) {
        const Path source = Path(file).replace_extension(".aseprite");
        const std::vector<Bitmap> exported = framesOf(file);
        const std::vector<Bitmap> drawn = framesOf(source);
        ASSERT_EQ(exported.size(), drawn.size()) << file;
        for (size_t i = 0; i < drawn.size(); ++i) EXPECT_EQ(differences(exported[i], drawn[i], 0), 0) << file << i;
        const auto clipsIn = [](const Path& path) {
            std::string text;
            for (const Clip& clip : mainAssetOf(path).clips) {
                text += clip.name;
                for (const Clip::Frame& frame : clip.frames) text += fmt::format(" {}@{}", frame.index, frame.ends);
            }
            return text;
        };
        EXPECT_EQ(clipsIn(file), clipsIn(source)) << file;
    }
}

/// What LDtk lists, pasted plainly from its atlas.
void pasteListedTiles(Bitmap& canvas, Json layer, const Path& folder) {
    if (!layer["__tilesetRelPath"]) return;
    const Bitmap atlas = Bitmap::decode(readAsset(GameFiles::under(folder), layer["__tilesetRelPath"].text()));
    const int side = layer["__gridSize"].integer();
    for (const Json tile : layer[layer["gridTiles"].at(0) ? "gridTiles" : "autoLayerTiles"].items()) {
        const int flips = tile["f"].integer();
        for (int i = 0; i < side * side; ++i) {
            const int x = tile["px"].at(0).integer() + layer["__pxTotalOffsetX"].integer() + i % side;
            const int y = tile["px"].at(1).integer() + layer["__pxTotalOffsetY"].integer() + i / side;
            const Color over = atlas.at(
                tile["src"].at(0).integer() + ((flips & 1) != 0 ? side - 1 - i % side : i % side),
                tile["src"].at(1).integer() + ((flips & 2) != 0 ? side - 1 - i / side : i / side));
            const double share = over.a / 255.0 * tile["a"].number(1) * layer["__opacity"].number(1);
            if (x >= 0 && y >= 0 && x < canvas.width && y < canvas.height)
                canvas.at(x, y) = canvas.at(x, y).mixed({over.r, over.g, over.b}, share);
        }
    }
}

TEST_F(Corpus, LdtkLevelsHaveTheTilesAndEntitiesThatTheyList) {
    needGl();
    size_t levels = 0;
    for (const Path& file : filesOf("ldtk", ".ldtk")) {
        const Imported imported = importFile(GameFiles::around(file), file.filename());
        const JsonDocument project({"", readFile(file)});
        size_t index = 0;
        for (const Json listed : project.root()["levels"].items()) {
            const std::string_view separate = listed["externalRelPath"].text();
            const JsonDocument own({"", separate.empty() ? "0" : readFile(file.parent_path() / separate)});
            const Json level = separate.empty() ? listed : own.root();
            const TileMap& map = imported.maps.at(index++);
            Diagnostics problems;
            const std::optional<Bitmap> ours = preview(file.parent_path() / map.name, problems, problems);
            ASSERT_TRUE(ours) << problems[0].text();

            Bitmap theirs(level["pxWid"].integer(), level["pxHei"].integer(), colors::black);
            const std::vector<Json> layers = level["layerInstances"].items();
            for (size_t i = 0; i < layers.size(); ++i) {
                const Json layer = layers[layers.size() - 1 - i];
                if (layer["visible"].isTrue()) pasteListedTiles(theirs, layer, file.parent_path());
                EXPECT_EQ(map.layers[map.layers.size() - layers.size() + i].objects.size(),
                    layer["entityInstances"].items().size());
            }
            Bitmap flat = ours->part(
                {-std::floor(map.bounds().x), -std::floor(map.bounds().y), 1.0 * theirs.width, 1.0 * theirs.height});
            for (Color& pixel : flat.pixels) pixel = colors::black.mixed({pixel.r, pixel.g, pixel.b}, pixel.a / 255.0);
            if (!level["bgRelPath"]) {
                EXPECT_EQ(differences(flat, theirs, 4), 0) << map.name;
            }
            ++levels;
        }
    }
    EXPECT_EQ(levels, 12);
}

} // namespace
} // namespace clew::testing
