#include "tool/commands.h"

#include "desktop/run.h"

#include <fmt/ranges.h>

#include <CLI/CLI.hpp>

namespace clew {

int Tool::main(int argc, char** argv) const {
    CLI::App app("Clew, a 2D game engine. With no command it opens the gallery of examples.", "clew");
    app.set_version_flag("--version", "clew " CLEW_VERSION);
    app.require_subcommand(0, 1);
    std::function<Exit()> action = [&] { return showGallery(*this); };
    const auto command = [&](CLI::App& parent, const char* name, const char* summary,
                             std::function<Exit()> body) -> CLI::App& {
        return *parent.add_subcommand(name, summary)->callback([&action, chosen = std::move(body)] {
            action = chosen;
        });
    };
    std::string game = ".";
    std::string first;
    std::string second;
    std::string word;
    const auto takesGame = [&](CLI::App& added) -> CLI::App& {
        added.add_option("GAME", game, "A game's folder, or one script; this folder by default")->type_name("");
        return added;
    };
    const auto needs = [](CLI::App& added, const char* name, std::string& value, const char* help) {
        added.add_option(name, value, help)->required()->type_name("");
    };

    CLI::App& make = command(app, "new", "Start a game that already runs and has a test",
        [&] { return newGame(*this, first, word.empty() ? "blank" : word); });
    needs(make, "DIR", first, "A new or empty folder");
    make.add_option("--template", word, fmt::format("{}; blank by default", fmt::join(templateNames(*this), ", ")))
        ->type_name("NAME");

    RunFlags runFlags;
    bool profiles = false;
    CLI::App& playing = takesGame(command(app, "run", "Play a folder, or one script in an empty level",
        [&] { return runGame(*this, game, runFlags, profiles); }));
    runFlags.addTo(playing);
    playing.add_option("--scene", runFlags.scene, "Begin at that place, with no title screen or opening")
        ->type_name("NAME");
    playing.add_flag_callback("--explore", [&] { runFlags.scene = "@explorer"; }, "Show only the kit's explorer");
    playing.add_option("--flag", runFlags.gameFlags, "Begin with this one of state.flags set")
        ->type_name("NAME")
        ->allow_extra_args(false);

    playing.add_flag("--profile", profiles, "End with the script functions that cost most");

    command(app, "debug", "Be your editor's debugger, by the Debug Adapter Protocol on standard input and output",
        [&] { return debugGame(*this); });
    if (edit) takesGame(command(app, "edit", "Open the editor", [&] { return edit(*this, game); }));
    takesGame(command(app, "types", "Write the Luau definitions for your own editor again",
        [&] { return writeTypesOf(*this, game); }));

    std::vector<std::string> arguments;
    CLI::App& script = command(
        app, "script", "Run plain Luawe, with no game", [&] { return runScript(*this, first, arguments); });
    addInterpretFlag(script);
    needs(*script.positionals_at_end(), "FILE", first, "The script");
    script.add_option("ARGS", arguments, "What the script gets as ...")->type_name("");

    StoryFlags storyFlags;
    CLI::App& story = command(
        app, "story", "Play a Yarn story in the terminal", [&] { return playStory(*this, first, storyFlags); });
    needs(story, "FILE", first, "A .yarn file, or a folder of them");
    story.add_option("--node", storyFlags.node, "Where to begin; Start by default")->type_name("TITLE");
    story.add_option("--with", storyFlags.with, "A script to run first, which may add functions and commands")
        ->type_name("FILE");
    story.add_option("--seed", storyFlags.seed, "For the same luck each time")->type_name("N");

    CLI::App& check = takesGame(command(app, "check", "Find what is wrong in the files, and in the first few ticks",
        [&] { return checkGame(*this, game, first); }));
    check
        .add_option(
            "--against", first, "Also say what an update from an earlier version would leave in old code, or lose")
        ->type_name("OLD_GAME");

    TestFlags testFlags;
    CLI::App& test = takesGame(
        command(app, "test", "Run the scripted tests, recordings and old saves in the game's tests/",
            [&] { return testGame(*this, game, testFlags); }));
    test.add_option("--filter", testFlags.filter, "Only the tests whose names hold this")->type_name("TEXT");
    test.add_option("--junit", testFlags.junit, "Also write the results as JUnit XML")->type_name("FILE");
    test.add_option("--record", testFlags.record, "Write what the last scripted case pressed, as an input file")
        ->type_name("FILE");
    test.add_flag("--update", testFlags.update, "Record each recording's hashes and outcome anew");
    test.add_flag("--keep-saves", testFlags.keepsSaves,
        "Store saves from along each recording in tests/saves, for later versions");

    PlaytestFlags playFlags;
    CLI::App& play = takesGame(command(app, "playtest", "Play at random, and hand back the shortest input that fails",
        [&] { return playtestGame(*this, game, playFlags); }));
    play.add_option("--seconds", playFlags.seconds, "How long to go on; 10 unless --seeds is given")
        ->type_name("N")
        ->check(CLI::Range(0.0, 1e9).description(""));
    play.add_option("--seeds", playFlags.seeds, "The runs to play")->type_name("FIRST-LAST");
    play.add_option("--ticks", playFlags.ticks, "The length of one run; 3600 by default")
        ->type_name("N")
        ->check(CLI::Range(i64{1}, i64{10'000'000}).description(""));
    play.add_option("--jobs", playFlags.jobs, "Threads; one for each core by default")
        ->type_name("N")
        ->check(CLI::Range(1, 1024).description(""));
    play.add_option("--load", playFlags.load, "Begin from a save")->type_name("FILE");
    play.add_option("--record", playFlags.output, "Where a failing input goes; playtest.input by default")
        ->type_name("FILE");

    SolveFlags solveFlags;
    CLI::App& solve = takesGame(command(
        app, "solve", "Find the shortest win and every dead end", [&] { return solveGame(*this, game, solveFlags); }));
    solve.add_option("--record", solveFlags.record, "Write the win as real input")->type_name("FILE");
    solve
        .add_option("--graph", solveFlags.graph,
            "Draw which puzzles need which, as SVG or, for a name that ends in .dot, for Graphviz")
        ->type_name("FILE");
    solve.add_option("--load", solveFlags.load, "Begin from a save")->type_name("FILE");
    solve.add_option("--goal", solveFlags.goal, "Win by a flag, or by a condition such as scene:attic or item:key")
        ->type_name("GOAL");
    solve.add_option("--seed", solveFlags.seed, "Search only the start that this seed gives")->type_name("N");
    solve.add_option("--jobs", solveFlags.jobs, "Threads; one for each core by default")
        ->type_name("N")
        ->check(CLI::Range(1, 1024).description(""));
    solve.add_option("--memory", solveFlags.memory, "In MiB; 2048 by default")
        ->type_name("N")
        ->check(CLI::Range(1, 1 << 24).description(""));
    solve.add_option("--states", solveFlags.states, "Stop after about this many")->type_name("N");
    solve.add_option("--seconds", solveFlags.seconds, "Stop after this long")
        ->type_name("N")
        ->check(CLI::Range(0.0, 1e9).description(""));

    ExportFlags exportFlags;
    CLI::App& ship = takesGame(
        command(app, "export", "Write the game as one file", [&] { return exportGame(*this, game, exportFlags); }));
    ship.add_option("--to", exportFlags.target, "web, linux or windows")
        ->required()
        ->type_name("TARGET")
        ->check(CLI::IsMember({"web", "linux", "windows"}).description(""));
    ship.add_option("-o,--output", exportFlags.output, "The file: a .html, a program, or a .zip of either")
        ->required()
        ->type_name("FILE");
    ship.add_option("--player", exportFlags.player, "A custom build of the player")->type_name("FILE");
    ship.add_flag("--split", exportFlags.split, "Put the game in a .pack beside the program");
    ship.add_flag("--debug", exportFlags.debug, "Keep the developer's keys, menus and error messages");

    CLI::App& saves =
        *app.add_subcommand("save", "Compare saves, or turn one into text and back")->require_subcommand(1);
    CLI::App& toText = command(saves, "export", "Print a save as one line of scrambled text",
        [&] { return exportSaveAsText(*this, game, first, word); });
    CLI::App& fromText = command(saves, "import", "Make a save from such a text",
        [&] { return importSaveFromText(*this, game, first, second, word); });
    for (CLI::App* each : {&toText, &fromText}) {
        needs(*each, "GAME", game, "The game's folder");
        needs(*each, "FILE", first, each == &toText ? "The save" : "The text");
        each->add_option("--key", word, "Default: the game's id")->type_name("KEY");
    }
    fromText.add_option("-o,--output", second, "The save to write")->required()->type_name("FILE");

    CLI::App& diff = command(saves, "diff", "Name the first field that differs between two saves",
        [&] { return diffSaves(*this, game, first, second); });
    needs(diff, "GAME", game, "The game's folder");
    needs(diff, "A", first, "A save");
    needs(diff, "B", second, "Another");

    MwlFlags mwlFlags;
    CLI::App& mwl = *app.add_subcommand("mwl", "Work on MWL content, which need not be a game")->require_subcommand(1);
    for (const auto& [verb, summary] : {std::pair{"build", "Write game-data.json, i18n.json and assets.json"},
             {"compile", "Print the first of those"}, {"extract-i18n", "Print the second"},
             {"assets", "Print the list of assets"}, {"hooks", "Print the functions that hooks name"},
             {"validate", "Report every mistake"}, {"report", "Count the tags, references, hooks and assets"},
             {"format", "Indent the files, and keep their comments"}}) {
        const std::string_view name = verb;
        CLI::App& each = command(mwl, verb, summary, [&, name] { return runMwl(*this, name, game, mwlFlags); });
        each.add_option("DIR", game, "A folder or one file; this folder by default")->type_name("");
        if (name == "build") each.add_option("-o,--output", mwlFlags.output, "A folder")->required()->type_name("OUT");
        if (name == "format") {
            each.add_flag("--check", mwlFlags.check, "Change nothing, and fail if anything would change");
        } else {
            each.add_option("--asset-root", mwlFlags.assetRoot, "Check asset paths against this folder")
                ->type_name("DIR");
            each.add_flag("--no-assets", mwlFlags.noAssets, "Do not check them, even in a game");
        }
    }

    CLI::App& i18n = *app.add_subcommand("i18n", "Work on a game's translations")->require_subcommand(1);
    for (const auto& [verb, summary] :
        {std::pair{"extract", "Write or update the catalogues"}, {"check", "Find what is missing or wrong in them"},
            {"script", "Print each speaker's lines for recording"}}) {
        const std::string_view name = verb;
        CLI::App& each = takesGame(
            command(i18n, verb, summary, [&, name] { return runI18n(*this, name, game, word); }));
        if (name != "check")
            addLanguageOption(
                each, word, name == "extract" ? "Also start a catalogue in this language" : "Default: the game's own");
    }

    CLI::App& preview = command(app, "preview", "Draw a whole map, a model, or a sprite's first frame",
        [&] { return previewFile(*this, first, second); });
    needs(preview, "FILE", first, "A map, a model or an image, with # and a level or a layer if need be");
    preview.add_option("-o,--output", second, "The PNG file to write")->required()->type_name("OUT.png");

    CLI::App& reference = command(app, "reference", "Print all that scripts and MWL can use, as Markdown",
        [&] { return writeReference(*this, first); });
    reference.add_option("-o,--output", first, "Write it to this folder, a page for each topic")->type_name("DIR");

    useUtf8Console();
    argv = app.ensure_utf8(argv);
    const CLI::App* parent = &app;
    for (int i = 1; i < argc && argv[i][0] != '-' && !parent->get_subcommands({}).empty(); ++i) {
        std::vector<std::string_view> names;
        for (const CLI::App* each : parent->get_subcommands({})) names.push_back(each->get_name());
        if (std::ranges::count(names, argv[i]) == 0) {
            fmt::print(stderr, "there is no command '{}'{}\n", argv[i], suggestion(argv[i], names));
            return WrongUsage;
        }
        parent = parent->get_subcommand(argv[i]);
    }
    try {
        app.parse(argc, argv);
    } catch (const CLI::ParseError& error) {
        return app.exit(error) == 0 ? Success : WrongUsage;
    }
    return action();
}

} // namespace clew
