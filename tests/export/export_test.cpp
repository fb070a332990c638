// What needs no browser and no cross-compiler. tests/shipping has the rest.

#include "export/export.h"

#include "content/assets/pack.h"
#include "core/bytes/base64.h"
#include "core/maths/random.h"
#include "desktop/mirrored_store.h"
#include "draw/atlas.h"
#include "import/fonts.h"
#include "session/archive.h"
#include "support/outside.h"
#include "support/playing.h"
#include "text/typeset.h"

namespace clew::testing {
namespace {

constexpr const char* inWindow = "SDL_VIDEO_DRIVER=offscreen SDL_AUDIO_DRIVER=dummy XDG_DATA_HOME=$PWD/data";

Files gameIn(std::string_view attributes, std::string script) {
    return {{"g/game.mwl", manifest(fmt::format("width=64\nheight=64\n{}", attributes))},
        {"g/main.luau", std::move(script)}};
}

TEST(Export, EachExampleEndsOnTheSameHashAndPicture) {
    for (const Path& example : exampleFolders()) {
        if (!exists(example / "tests/demo.input")) continue;
        const TempFolder scratch;
        const Outcome outcome = scratch.shell(
            fmt::format("clew export {0} --to linux -o game >/dev/null && flags='--headless --hash --ticks 200 --input "
                        "{0}/tests/demo.input' && "
                        "./game $flags --screenshot a.png > a && clew run {0} $flags --screenshot b.png > b && cmp a b "
                        "&& cmp a.png b.png",
                example.string()));
        EXPECT_EQ(outcome.status, 0) << example << outcome.out << outcome.err;
    }
}

TEST(Export, GivesTheSameBytesWhereverTheGameIsAndNeedsOnlyTheSystemsLibraries) {
    const TempFolder scratch(gameIn("", "print('hello')"));
    const Outcome outcome = scratch.shell("clew export g --to linux -o g/one && cp -r g h && clew export h --to linux "
                                          "-o out/two >/dev/null && cmp g/one out/two && out/two --headless --ticks 1");
    EXPECT_THAT(outcome.out,
        ::testing::ContainsRegex("kB  fonts\n.*kB  scripts, maps and data\n.*MB  player\n.*MB  g/one\nhello\n"));
    EXPECT_THAT(scratch.shell("ldd g/one").out, Not(HasSubstr("libSDL")));
    EXPECT_THAT(
        scratch.shell("g/one --licenses").out, ::testing::AllOf(HasSubstr("SIL Open Font License"),
                                                   HasSubstr("The FreeType Project"), HasSubstr("Sam Lantinga")));
}

TEST(Export, SplitsAndSaysWhenThePackIsMissingOrDamaged) {
    const TempFolder scratch(gameIn("", "print('hello')"));
    EXPECT_EQ(scratch
                  .shell("clew export g --to linux --split -o 'my game' >/dev/null && cd / && \"$OLDPWD/my game\" "
                         "--headless --ticks 1")
                  .out,
        "hello\n");
    std::string pack = scratch.read("my game.pack");
    pack[pack.size() - 60] ^= 1;
    scratch.write("my game.pack", pack);
    EXPECT_THAT(scratch.shell("'./my game' --headless").err, HasSubstr("the game's files are damaged"));
    EXPECT_THAT(
        scratch.shell("rm *.pack; './my game' --headless").err, HasSubstr("my game.pack must be beside this program"));
}

TEST(Export, LeavesOutWhatIsExcludedAndChecksWhatIsLeft) {
    Files files = gameIn("exclude=drafts/, *.wav, nothing", "things.new('sprite', { image = 'a.png' })");
    files["g/a.png"] = Bitmap(1, 1).png();
    files["g/drafts/old/b.png"] = Bitmap(9, 9).png();
    files["g/sounds/c.wav"] = "not a sound";
    Outcome outcome = TempFolder(files).shell("clew export g --to linux -o game");
    EXPECT_EQ(outcome.err, "g/game.mwl: warning: exclude has 'nothing', which matches no file\n");
    EXPECT_EQ(outcome.status, 0);

    files["g/main.luau"] = "things.new('sprite', { image = 'drafts/old/b.png' })";
    outcome = TempFolder(files).shell("clew export g --to linux -o game; ls");
    EXPECT_THAT(outcome.err, HasSubstr("there is no image 'drafts/old/b.png'"));
    EXPECT_EQ(outcome.out, "g\n");
}

TEST(Export, SaysWhatIsWrongWithAPlayer) {
    const TempFolder scratch(gameIn("kit=level", ""));
    scratch.write("few", "\177ELF CLEWPACK clew-kits: rpg actors" + std::string(1, '\0'));
    EXPECT_THAT(
        scratch.shell("clew export g --to linux --player few -o game").err, HasSubstr("built without the level kit"));
    scratch.write("old", "\177ELF CLEWPACK clew-build:0 ");
    EXPECT_THAT(
        scratch.shell("clew export g --to linux --player old -o game").err, HasSubstr("built from other source"));
    EXPECT_THAT(scratch.shell("clew export g --to windows --player few -o game").err,
        HasSubstr("few: this is not a player for windows"));
    EXPECT_THAT(
        scratch.shell("mkdir -p bin share/clew && cp $(which clew) bin && bin/clew export g --to web -o game.html").err,
        HasSubstr("run 'make players'"));
    EXPECT_EQ(scratch.shell("clew export g --to web --split -o game.html").status, 2);
    EXPECT_THAT(
        scratch.shell("clew export g --to linux -o g").err, HasSubstr("g is a folder; -o names the file to write"));
}

TEST(Export, AnErrorLeavesALogAndARecordingAndSparesTheAutosave) {
    const TempFolder scratch(gameIn("autosave=0.1", "wait(0.25) if state.flags.x == nil then error('oops') end"));
    const Outcome outcome = scratch.shell(
        fmt::format("clew export g --to linux -o game >/dev/null; {} ./game --ticks 60", inWindow));
    EXPECT_EQ(outcome.status, 1);
    EXPECT_THAT(scratch.read("data/clew/test/error.log"), HasSubstr("main.luau:1:"));
    EXPECT_THAT(scratch.shell("clew run g --headless --input data/clew/test/error.input").err, HasSubstr("oops"));
    EXPECT_THAT(scratch.shell("./game --headless --load data/clew/test/auto.save --ticks 60").err, HasSubstr("oops"))
        << "it is from before the error";

    EXPECT_EQ(scratch.shell("SDL_VIDEO_DRIVER=dummy XDG_DATA_HOME=$PWD/data ./game --ticks 1").status, 1);
    EXPECT_THAT(scratch.read("data/clew/test/error.log"), HasSubstr("this game needs OpenGL 3.3"));
}

TEST(Export, APagesTitleStaysTextAndItsZipOpens) {
    Content content;
    content.manifest.title = "</title><script>alert(1)</script> %%data%% & \"so\"";
    const std::string page = makePage(content, {"script", "wasm", "unpacker"}, {.rest = std::string(999, '\xA7')});
    EXPECT_THAT(page,
        HasSubstr(
            "<title>&#60;/title&#62;&#60;script&#62;alert(1)&#60;/script&#62; %%data%% &#38; &#34;so&#34;</title>"));
    EXPECT_THAT(page, Not(HasSubstr("<script>alert")));
    std::string zip;
    writeHostedPage(content, {"script", "wasm", "unpacker"}, {.parts = {"one", "two", "one"}},
        [&](std::string_view more) { zip += more; });
    const TempFolder scratch({{"a.zip", zip},
        {"name.cmake",
            "file(READ game.webmanifest text)\nstring(JSON name GET \"${text}\" name)\nmessage(\"${name}\")"}});
    EXPECT_EQ(scratch.shell("cmake -E tar xf a.zip").status, 0);
    EXPECT_THAT(scratch.read("index.html"), Not(HasSubstr("<script>alert")));
    EXPECT_EQ(scratch.shell("cmake -P name.cmake").err, content.manifest.title + '\n');
    EXPECT_EQ(scratch.shell("cat part-* | wc -c").out, "6\n");
}

TEST(Export, AProgramInAZipMayBeRunAsItIsUnpacked) {
    const TempFolder scratch({{"g/game.mwl", manifest()}, {"g/main.luau", "print('unpacked')"}});
    for (const char* flag : {"", "--split"}) {
        const Outcome outcome = scratch.shell(fmt::format("clew export g --to linux -o game.zip {} >/dev/null && cmake "
                                                          "-E tar xf game.zip && ./game --headless --ticks 1",
            flag));
        EXPECT_EQ(outcome.out, "unpacked\n") << outcome.err;
    }
}

/// The pack of a game with that script, and how many of its bytes have been read.
struct Packed {
    std::string bytes;
    u64 read = 0;
    Content content;

    explicit Packed(const Files& files) {
        writePack(gameOf(files)->content, false, [&](std::string_view more) { bytes += more; });
        content = Pack::open(
            [this](u64 offset, u64 size) {
                read += size;
                return bytes.substr(offset, size);
            },
            bytes.size())
                      ->content;
    }
};

TEST(Pack, OpensWithoutReadingItsAssets) {
    Bitmap noise(256, 256);
    Random random(1);
    for (Color& pixel : noise.pixels) pixel = Color::rgb(random.next());
    const Packed packed(Files{{"noise.png", noise.png()}});
    EXPECT_LT(packed.read, 8000U);
    EXPECT_EQ(packed.content.read("noise.png"), noise.png());
}

TEST(Pack, HasAFallbackFontOnlyIfTheGameHasWordsInIt) {
    const Packed latin(Files{{"main.luau", "print('Árvíztűrő')"}});
    const Packed japanese(Files{{"main.luau", R"(print("\u{732B}"))"}});
    EXPECT_FALSE(latin.content.has(AssetKind::Font, "@japanese") || japanese.content.has(AssetKind::Font, "@arabic"));
    EXPECT_TRUE(Packed(Files{{"game.mwl", manifest("characters=ש")}}).content.has(AssetKind::Font, "@hebrew"));
    EXPECT_LT(japanese.bytes.size() - latin.bytes.size(), 150'000U);

    const Font trimmed(japanese.content.read("@japanese"));
    const Font whole{std::string(std::ranges::find(builtInFonts(), "@japanese", &BuiltInFont::name)->bytes)};
    const auto pixelsOf = [](const Font& font, char32_t character) {
        return font.render(font.glyphOf(character), 24).bitmap.pixels;
    };
    EXPECT_EQ(pixelsOf(trimmed, U'猫'), pixelsOf(whole, U'猫'));
    EXPECT_NE(pixelsOf(trimmed, U'犬'), pixelsOf(whole, U'犬'));
}

TEST(Pack, LaysOutEvenTextThatItCannotDrawAsTheToolDoes) {
    const Packed packed({});
    const Fonts trimmed(packed.content);
    const auto game = gameOf({});
    for (const char* text : {"AVATAR office e\u0301 ő", "Привет, Ελλάδα"}) {
        const Typeset ours(trimmed, Styled::plain(text), {});
        const Typeset theirs(game->fonts, Styled::plain(text), {});
        EXPECT_TRUE(std::ranges::equal(ours.glyphs, theirs.glyphs,
            [](const auto& a, const auto& b) { return a.index == b.index && a.x == b.x && a.y == b.y; }));
        for (const Typeset::Glyph& glyph : text[0] == 'A' ? ours.glyphs : std::vector<Typeset::Glyph>())
            EXPECT_EQ(
                glyph.font->render(glyph.index, 20).bitmap.pixels, theirs.font.render(glyph.index, 20).bitmap.pixels);
    }
}

TEST(Pack, KeepsEveryFormThatShapingGivesItsWords) {
    const std::string text = "1\u20442 34\u204456 j\u0301 \u012F\u0301 i\u0307 şţ l·l ŉ бгдпт \u02E5\u02E9 ᾍ لا بـبب שָׁ";
    const Files files{{"main.luau", fmt::format("print('{}')", text)}};
    const Packed packed(files);
    const Fonts trimmed(packed.content);
    const auto game = gameOf(files);
    for (const char* language : {"en", "ro", "ca", "tr", "sr", "nv", "ur"}) {
        const Typeset ours(trimmed, Styled::plain(text), {.language = language});
        const Typeset theirs(game->fonts, Styled::plain(text), {.language = language});
        EXPECT_TRUE(std::ranges::equal(ours.glyphs, theirs.glyphs, [](const auto& a, const auto& b) {
            const Font::Picture one = a.font->render(a.index, 20);
            const Font::Picture other = b.font->render(b.index, 20);
            return one.left == other.left && one.bitmap.pixels == other.bitmap.pixels;
        })) << language;
    }
}

TEST(Pack, CountsAPartOfThePlayerUnusedOnlyIfNothingCanReachIt) {
    const auto uses = [](const char* part, const Files& files) {
        return !unusedParts(gameOf(files)->content).contains(part);
    };
    const Files ogg{{"a.ogg", readFile(home / "tests/audio/tone.ogg")}};
    EXPECT_TRUE(uses("sound files", ogg) && uses("vorbis", ogg));
    EXPECT_FALSE(uses("mp3", ogg) || uses("wav", ogg) || uses("sound files", {}) || uses("own fonts", {}));
    EXPECT_FALSE(uses("complex scripts", {{"main.luau", "print('Привет, 猫 ♠')"}}));
    EXPECT_FALSE(uses("complex scripts", {{"main.luau", "local name: string = string.rep('a', table.pack(1).n)"}}));
    for (const char* script : {"print('ก')", "print(utf8.char(65))", "local u = utf8 print(u.char(65))",
             "local function ask(kit) return kit.entry({}) end ask(ui)", "local s = string print(s.char(200))"})
        EXPECT_TRUE(uses("complex scripts", {{"main.luau", script}})) << script;
}

TEST(Atlas, DropsIdlePicturesOnlyPastItsBudget) {
    const std::string picture = Bitmap(400, 400, colors::white).png();
    const auto game = gameOf({{"game.mwl", manifest("assetBudget=1")}, {"a.png", picture}, {"b.png", picture}});
    Atlas atlas(game->content);
    const auto uploadsWhileDrawing = [&](std::initializer_list<const char*> images) {
        size_t uploads = 0;
        for (int frame = 0; frame < 200; ++frame) {
            atlas.tidy();
            for (const char* each : images) atlas.frames(each);
            uploads += std::ranges::count_if(
                std::exchange(atlas.uploads, {}), [](const Atlas::Upload& each) { return each.pixels.width > 400; });
        }
        return uploads;
    };
    EXPECT_EQ(uploadsWhileDrawing({"a.png", "b.png"}), 2U) << "what is in use stays, even past the budget";
    EXPECT_EQ(uploadsWhileDrawing({"a.png"}), 1U);
    EXPECT_EQ(uploadsWhileDrawing({"b.png"}), 2U);
}

TEST(Steam, GetsAchievementsKeepsSavesAndGivesTheLanguage) {
    const TempFolder scratch(gameIn("steam=480\nlanguages=hu", R"(achievements.define({ name = "FIRST" })
        wait() print(i18n.language, #game.slots) achievements.earn("FIRST") game.save(1))"));
    const auto play = [&](std::string_view environment) {
        return scratch.shell(fmt::format("LANG=C {} {} ./game --ticks 6", environment, inWindow)).out;
    };
    scratch.shell("clew export g --to linux -o game; mkdir cloud");
    EXPECT_EQ(play("CLOUD=cloud"), "en\t0\n") << "with no library";
    scratch.shell(fmt::format("cp {}/tests/libsteam_api.so .", CLEW_BUILD));
    EXPECT_EQ(play(""), "en\t1\n") << "with no client";
    EXPECT_EQ(play("CLOUD=cloud"), "steam: app 480\nsteam: FIRST\nsteam: stored\nhu\t1\nsteam: shut down after 6\n");
    EXPECT_EQ(scratch.shell("ls cloud | grep -v part; rm -r data").out, "1.save\nprofile.data\n");
    EXPECT_THAT(play("CLOUD=cloud"), HasSubstr("hu\t1\n")) << "on another machine";
}

TEST(Steam, KeepsAccountsApartAndSaysWhenItsCloudIsFull) {
    const TempFolder scratch(gameIn("steam=480", R"(achievements.define({ name = "FIRST" })
        wait() print(#game.slots, achievements.has("FIRST"))
        wait(0.1) achievements.earn("FIRST") game.save(1))"));
    scratch.shell(
        fmt::format("clew export g --to linux -o game; mkdir 1 2; cp {}/tests/libsteam_api.so .", CLEW_BUILD));
    const auto play = [&](int account, int ticks, std::string_view environment = "") {
        const Outcome outcome = scratch.shell(
            fmt::format("ACCOUNT={0} CLOUD={0} {1} {2} ./game --ticks {3}", account, environment, inWindow, ticks));
        return outcome.out + outcome.err;
    };
    play(1, 20);
    EXPECT_THAT(play(2, 4), ::testing::AllOf(HasSubstr("0\tfalse\n"), Not(HasSubstr("FIRST"))));
    EXPECT_THAT(play(1, 4), HasSubstr("1\ttrue\n"));
    EXPECT_THAT(play(2, 20, "FULL=1"), HasSubstr("Steam Cloud is full"));
    EXPECT_THAT(play(2, 4), HasSubstr("1\ttrue\n"));
    EXPECT_EQ(scratch.shell("ls 2 | grep -v part").out, "1.save\nprofile.data\n") << "once there is room";
}

TEST(MirroredStore, LosesNothingWhicheverSideChanged) {
    MemoryStore here;
    MemoryStore there;
    const auto both = [&](const char* key) {
        const MirroredStore mirrored(here, there);
        return here.read(key, 99).value_or("-") + there.read(key, 99).value_or("-");
    };
    MirroredStore(here, there).write("1.save", "a");
    there.write("1.save", "b");
    EXPECT_EQ(both("1.save") + both("1.save.previous"), "bba-");
    here.write("1.save", "c");
    EXPECT_EQ(both("1.save"), "cc");
    here.write("1.save", "d");
    there.write("1.save", "e");
    EXPECT_EQ(both("1.save") + both(Archive::keyInHistory("1", "e").c_str()), "dde-");
    there.erase("1.save");
    EXPECT_EQ(both("1.save"), "dd");
    MirroredStore(here, there).erase("1.save");
    there.write("../2.save", "f");
    here.write("settings.data", "g");
    EXPECT_EQ(both("1.save") + both("../2.save") + both("settings.data"), "---fg-");
}

TEST(Export, DrawsCharactersThatAScriptMakesAndPicturesThatPlayersCannotRead) {
    Files files = gameIn("", R"(
        things.new("text", { text = utf8.char(0x416, 0x3042, 0x2660), size = 16, x = 32, y = 16 })
        things.new("sprite", { image = "a.webp", x = 32, y = 48, scale = 8 })
        sound.music("a.flac"))");
    files["g/a.webp"] = fromBase64("UklGRiwAAABXRUJQVlA4TB8AAAAvAUAAAB8gEEjeHzqN+RcQFPwf3fxHZA/gBgwR/Q8BAA==");
    files["g/a.flac"] = readFile(home / "tests/audio/loop.flac");
    const Outcome outcome = TempFolder(files).shell(
        "clew export g --to linux -o game >/dev/null && flags='--headless --hash --ticks 9' && ./game $flags "
        "--screenshot "
        "a.png > a && clew run g $flags --screenshot b.png > b && cmp a b && cmp a.png b.png");
    EXPECT_EQ(outcome.status, 0) << outcome.out;
    EXPECT_EQ(outcome.err, "");
}

} // namespace
} // namespace clew::testing
