#include "tool/commands/preview.h"

#include "desktop/output.h"
#include "desktop/system_window.h"
#include "import/assets.h"
#include "player/view.h"
#include "sim/maps/map.h"
#include "sim/view/draw_context.h"
#include "sim/world.h"
#include "tool/commands.h"

namespace clew {
namespace {

/// A map is drawn in squares of this many pixels, which any driver can do.
constexpr int squareSide = 2048;
constexpr int modelSide = 512;
constexpr const char* modelScript = R"(
require("@clew/scene3d").sky = "#0000"
camera3d.yaw, camera3d.pitch = -30, 25
camera3d.fit(things.new("model", {{ file = [==[{}]==] }}))
)";

/// A game that shows the file. Its folder is the root of the file system, so that the file may name any other.
GameFiles gameAround(const std::string& name, const Path& root) {
    size_t part = name.find('#');
    while (part != std::string::npos && !isImportable(name.substr(0, part))) part = name.find('#', part + 1);
    const std::string path = name.substr(0, part);
    GameFiles files{{path, "game.mwl", "main.luau"}, {}, true};
    std::ranges::sort(files.paths);
    files.read = [=](std::string_view wanted) {
        const bool isModel = kindOfFile(name) == AssetKind::Model;
        if (wanted == "game.mwl")
            return fmt::format("[game]\nid=preview\nwidth={0}\nheight={0}\nscaling=integer\nbackground=#0000\n[/game]",
                isModel ? modelSide : squareSide);
        if (wanted != "main.luau") return readFile(root / wanted);
        return isModel ? fmt::format(modelScript, name)
                       : fmt::format("things.new('map', {{ file = [==[{}]==] }})", name);
    };
    return files;
}

Bitmap wholeMap(
    const std::shared_ptr<const Game>& game, const TileMap& map, Diagnostics& problems, Diagnostics& warnings) {
    const Rect exact = map.bounds();
    const Vec2 corner{std::floor(exact.x), std::floor(exact.y)};
    const Vec2 size{std::ceil(exact.right()) - corner.x, std::ceil(exact.bottom()) - corner.y};
    if (size.x > Bitmap::sideLimit || size.y > Bitmap::sideLimit || size.x < 1 || size.y < 1)
        raise("this map is {} by {} pixels, and a picture has from 1 to {} a side", size.x, size.y, Bitmap::sideLimit);
    World world(game, {});
    std::ranges::move(step(world, {}).errors, std::back_inserter(problems));
    world.play.things.forEach([&](Id<Thing>, const Thing& thing) {
        if (auto* layer = world.play.objects.get<PlacedLayer>(thing.part)) layer->parallaxX = layer->parallaxY = 1;
    });
    View view(game->content);
    Bitmap picture(static_cast<int>(size.x), static_cast<int>(size.y));
    for (int y = 0; y < picture.height; y += squareSide) {
        for (int x = 0; x < picture.width; x += squareSide) {
            world.play.camera.x = corner.x + x + squareSide / 2.0;
            world.play.camera.y = corner.y + y + squareSide / 2.0;
            view.paint(world, 1, {});
            view.list.width = std::min(squareSide, picture.width - x);
            view.list.height = std::min(squareSide, picture.height - y);
            view.renderer.render(view.list);
            picture.put(view.renderer.picture(), x, y);
        }
    }
    std::ranges::move(view.atlas.warnings, std::back_inserter(warnings));
    return picture;
}

Bitmap firstFrame(const std::shared_ptr<const Game>& game, Diagnostics& problems) {
    World world(game, {});
    std::ranges::move(step(world, {}).errors, std::back_inserter(problems));
    View view(game->content);
    view.paint(world, 1, {});
    view.renderer.render(view.list);
    return view.renderer.picture();
}

} // namespace

std::optional<Bitmap> preview(const Path& file, Diagnostics& problems, Diagnostics& warnings, const Kits& kits) {
    const Path whole = std::filesystem::absolute(file).lexically_normal();
    const std::string name = whole.relative_path().generic_string();
    std::optional<Bitmap> picture;
    Place{name}.attempt(problems, [&] {
        const std::shared_ptr<const Game> game = importGame(gameAround(name, whole.root_path()), kits, problems);
        if (!game) return;
        const Content& content = game->content;
        warnings = content.warnings;
        if (content.has(AssetKind::Image, name))
            picture = content.firstFrameOf(name);
        else if (content.has(AssetKind::Model, name))
            picture = firstFrame(game, problems);
        else if (const TileMap* map = content.findMap(name))
            picture = wholeMap(game, *map, problems, warnings);
        else if (const std::optional<AssetKind> kind = kindOfFile(name); kind && name.find('#') != std::string::npos)
            raise("{}", content.missing(*kind, name));
        else
            raise("this is not an image, a map or a model; a tileset or a template is drawn as part of a map");
    });
    for (Diagnostics* list : {&problems, &warnings}) {
        for (Diagnostic& each : *list) each.file = std::filesystem::proximate(whole.root_path() / each.file).string();
    }
    return problems.empty() ? picture : std::nullopt;
}

Exit previewFile(const Tool& tool, const Path& file, const Path& output) {
    Console console;
    console.about({}, [&] {
        std::optional<SystemWindow> unseen;
        if (kindOfFile(file.string()) != AssetKind::Image) unseen.emplace(16, 16);
        Diagnostics problems;
        Diagnostics warnings;
        const std::optional<Bitmap> picture = preview(file, problems, warnings, tool.kits);
        console.warnings(warnings);
        console.errors(problems);
        if (!picture) return;
        console.about(output, [&] {
            checkOutput(output, Output::Picture, {file});
            writeOutput(output, Output::Picture, picture->png());
        });
    });
    return console.status();
}

} // namespace clew
