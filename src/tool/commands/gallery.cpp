// The gallery is a game too, in share/gallery. A kit of its own lists the examples and asks for one.

#include "tool/commands.h"

#include "desktop/run.h"
#include "desktop/system_window.h"
#include "sim/tick.h"

#include <algorithm>

namespace clew {
namespace {

namespace fs = std::filesystem;

/// Also the message that asks for it.
struct Example {
    std::string path; ///< From the examples' folder.
    std::string title;
    std::string image;
    bool lesson = false;

    static const Type& describe() {
        static const Type type = record<Example>("Example", "",
            {field("path", &Example::path, ""), field("title", &Example::title, ""),
                field("image", &Example::image, ""), field("lesson", &Example::lesson, "")});
        return type;
    }
};

class GalleryKit final : public Kit {
public:
    explicit GalleryKit(std::vector<Example> found)
        : Kit({.name = "gallery", .state = &Shelf::describe()}), examples(std::move(found)) {}
    void declare(Api& api) const override { api.singleton("@clew/gallery", Shelf::describe()); }

    std::vector<Example> examples;

private:
    struct Shelf {
        static std::vector<Example> list(Tick& tick) {
            const auto isOurs = [](const Kit* kit) { return kit->traits.state == &describe(); };
            return static_cast<const GalleryKit*>(*std::ranges::find_if(tick.game.kits, isOurs))->examples;
        }
        static void open(Tick& tick, const Example& example) {
            tick.requests.messages.push_back(Any::of(example));
            tick.requests.quit = true;
        }
        static const Type& describe() {
            static const Type type = record<Shelf>(
                "gallery", "", {computed<&list>("examples", "")}, {function<&open>("open", "example", "")});
            return type;
        }
    };
};

struct Chooser final : Service {
    std::optional<Example> chosen;

    void tick(const World& /*world*/, const Requests& requests, Input& /*next*/) override {
        for (const Any& message : requests.messages) chosen = *message.as<Example>();
    }
};

/// The games, and then the lessons. Each has a picture of its name in docs/pictures.
std::vector<Example> findExamples(const Tool& tool) {
    const Path root = tool.home / "examples";
    std::vector<Example> examples;
    std::error_code error;
    for (const fs::directory_entry& entry : fs::recursive_directory_iterator(root, error)) {
        const Path& path = entry.path();
        const bool lesson = path.parent_path() == root / "lessons" && path.extension() == ".luau";
        if (!lesson && path.filename() != "game.mwl") continue;
        const Path named = lesson ? path : path.parent_path();
        const std::shared_ptr<const Game> game = lesson ? nullptr : Project(tool, named).import();
        examples.push_back({named.lexically_relative(root).generic_string(),
            game ? game->content.manifest.title : named.stem().string(), named.stem().string() + ".png", lesson});
    }
    std::ranges::sort(examples, {}, [](const Example& example) { return std::pair(example.lesson, example.path); });
    return examples;
}

Console playExample(const Tool& tool, const Example& example, const RunFlags& flags) {
    Project project(tool, tool.home / "examples" / example.path);
    if (const std::shared_ptr<const Game> game = project.import()) run(game, flags, project.console);
    return project.console;
}

Exit showWithoutDisplay(const Tool& tool, const std::vector<Example>& examples) {
    for (const Example& example : examples) {
        const Path recording = tool.home / "examples" / example.path / "tests/demo.input";
        if (!fs::exists(recording)) continue;
        const Exit status = playExample(
            tool, example, {.headless = true, .input = recording.string(), .screenshot = "clew-example.png"})
                                .status();
        if (status == Success)
            fmt::print("There is no display, so a recording of {} was played headless.\nIts last frame is in {}\n",
                example.title, fs::absolute("clew-example.png").string());
        return status;
    }
    fmt::print(stderr, "There is no display, and no example in {} has a recording.\n", tool.home.string());
    return Fault;
}

} // namespace

Exit showGallery(const Tool& tool) {
    const GalleryKit kit(findExamples(tool));
    if (!SystemWindow::canBeShown()) return showWithoutDisplay(tool, kit.examples);

    Project project(tool, tool.home / "share/gallery");
    if (!project.files) return Fault;
    const Path pictures = tool.home / "docs/pictures";
    for (const Example& example : kit.examples) {
        if (fs::exists(pictures / example.image)) project.files->paths.push_back(example.image);
    }
    std::ranges::sort(project.files->paths);
    project.files->read = [pictures, own = project.files->read](std::string_view path) {
        return path.ends_with(".png") ? readFile(pictures / path) : own(path);
    };
    const std::shared_ptr<const Game> gallery = project.import({.game = {.extraKits = {&kit}}});

    // Closing an example comes back here, where the gallery's own profile remembers the choice.
    MemoryStore store;
    while (gallery) {
        Chooser chooser;
        if (run(gallery, {.store = &store, .services = {&chooser}}, project.console) != Success || !chooser.chosen)
            break;
        if (playExample(tool, *chooser.chosen, {.developing = true}).interrupted) break;
    }
    return project.console.status();
}

} // namespace clew
