#include "sim/saves/save.h"
#include "sim/tick.h"
#include "support/outside.h"

namespace clew::testing {
namespace {

using Cases = std::vector<std::pair<std::string, std::string>>;

TEST(Check, FindsWhatWouldFailInPlay) {
    for (const auto& [script, wanted] : Cases{
             {"things.new('rect', { color = 'navy' })", "main.luau:1:8: 'color': 'navy' is not a colour"},
             {"wait() ui.theme = 'paper'", "there is no theme 'paper'"},
             {"require('@clew/screens').title({ start = function() stages.go('x') end })", "there is no stage 'x'"},
             {"wait(9) input.pressed('space')", "main.luau:1:23: there is no action 'space'"},
             {"wait(9) sound.play('coin')", "did you mean '@coin'?"},
             {"wait(9) local name = '@coim'", "did you mean '@coin'?"},
             {"wait(9) local all = { 'a.png' }", "there is no image 'a.png'"},
             {"stages.define({ name = 'title', hold = 1, next = 'titel' })",
                 "main.luau:1:50: there is no stage 'titel'"},
             {"ui.label({ when = { stage = 'menu' } })", "main.luau:1:29: there is no stage 'menu'"},
             {"require('@clew/screen')", "did you mean '@clew/screens'?"},
             {"stages.define({ name = 'splash', hold = 1 })", "has a hold, but no `next`"},
             {"achievements.define({ name = 'never' })", "the achievement 'never' has no `when`"},
             {"wait(9) loadstring('return 1')", "loadstring"},
             {"print(os.time())", "Luawe has no 'os.time'"},
         })
        EXPECT_THAT(problemsOf({{"main.luau", script}}), HasSubstr(wanted));
}

TEST(Check, WarnsOfATemplatesNameThatIsTakenForATag) {
    const auto saidOf = [](const std::string& script) {
        const TempFolder scratch(
            {{"game.mwl", manifest("")}, {"main.luau", "things.define('bat', 'rect', {}) " + script}});
        return scratch.shell("clew check").err;
    };
    for (const char* query : {"things.count('bat')", "things.all('wolf, bat')", "things.nearest(0, 0, 'bat')",
             "things.new('bat'):is('bat')", "things.new('rect', { touches = 'bat' })"})
        EXPECT_THAT(saidOf(query), HasSubstr("the tag 'bat', but that is only a template's name")) << query;
    for (const char* tagging : {"things.new('bat', { tags = 'foe, bat' })", "things.new('bat'):tag('bat')",
             "for _, kind in { 'bat' } do things.new(kind, { tags = kind }) end"})
        EXPECT_EQ(saidOf(std::string(tagging) + " things.count('bat')"), "") << tagging;
}

TEST(Check, FailsOnAStandardTagThatNothingReads) {
    const auto check = [](const std::string& tags, const std::string& script) {
        return TempFolder({{"g/game.mwl", manifest()}, {"g/tags.mwl", tags}, {"g/main.luau", script}})
            .shell("clew check g");
    };
    const std::string campaign = "[campaign]\nid=start\n[/campaign]\n";
    const Outcome unread = check(campaign, "print(data.item)");
    EXPECT_EQ(unread.status, 1);
    EXPECT_THAT(unread.err, HasSubstr("tags.mwl:1:1: [campaign] does nothing"));
    for (const char* script : {"print(data.campaign.start)", "for tag in data do print(tag) end"})
        EXPECT_EQ(check(campaign, script).err, "") << script;
    EXPECT_EQ(check("[item]\nid=key\n[/item]\n", "require('@clew/actors')").err, "");
}

TEST(Check, PassesStringsThatAreNoNames) {
    for (const char* script : {"local who = 'hero' print(who .. '_walk.png', 'art/x.png' .. who)",
             "ui.label('@mystudio') local by = '@mystudio'", "local note = 'Saved as shot.png' print(note == 'a.png')",
             "ui.label({ when = { stage = 'late' } }) wait(1) stages.define({ name = 'late' })"})
        EXPECT_EQ(problemsOf({{"main.luau", script}}), "") << script;
}

TEST(Check, FindsTheNamesThatAnAdventureLacks) {
    const std::string start = "local adventure = require('@clew/adventure') local Act = adventure.Act\n"
                              "adventure.item({ name = 'key' })\n"
                              "adventure.setup({ scene = adventure.scene({ name = 'hall' }) })\n";
    const std::string dialog = "adventure.dialog({ name = 'd', nodes = { { name = 'hello', lines = ";
    for (const auto& [script, wanted] : Cases{
             {"achievements.define({ name = 'a', when = { item = 'kye' } })", "did you mean 'key'?"},
             {"ui.label({ when = { scene = 'nosuch' } })", "main.luau:4:29: there is no Scene 'nosuch'"},
             {dialog + "Act.goToNode('helo') } } })", "did you mean 'hello'?"},
             {dialog + "{} } } }) adventure.script({ name = 's', run = Act.talk('d', 'helo') })",
                 "did you mean 'hello'?"},
             {"adventure.script({ name = 's', run = Act.animate('fan', 'spin') })", "no scene has a prop 'fan'"},
         })
        EXPECT_THAT(
            problemsOf({{"game.mwl", manifest("kit=adventure")}, {"main.luau", start + script}}), HasSubstr(wanted));
}

TEST(Check, NamesTheCauseOfASlipInAFile) {
    for (const char* name : {"main.lua", "Main.luau"})
        EXPECT_THAT(problemsOf({{name, ""}}), HasSubstr("the main script must be named main.luau"));
    EXPECT_THAT(
        problemsOf({{"game.mwl", manifest("width=64 # small")}}), HasSubstr("a comment needs a line of its own"));
    EXPECT_THAT(problemsOf({{"a.mwl", "[schema]\nid=a\n[attributes]\nb=required str\n[/attributes]\n[/schema]"}}),
        HasSubstr("'string'"));
}

TEST(Check, PassesOverWhatIsExcludedAndAnEditorsBackups) {
    const auto project = [](const char* backups) {
        return fmt::format(
            R"({{"backupRelPath": {}, "defs":{{}}, "levels":[{{"identifier":"A","layerInstances":[]}}]}})", backups);
    };
    EXPECT_EQ(problemsOf({{"game.mwl", manifest("exclude=drafts, *.old.luau")}, {"drafts/a.luau", "end"},
                  {"drafts/b.mwl", "[/b]"}, {"lib/c.old.luau", "end"}, {"w.ldtk", project("null")},
                  {"w/backups/1/w.ldtk", "{"}, {"maps/v.ldtk", project("\"../old\"")}, {"old/1/v.ldtk", "{"}}),
        "");
    EXPECT_THAT(
        problemsOf({{"game.mwl", manifest("exclude=draft")}, {"drafts/a.mwl", "[/b]"}}), HasSubstr("drafts/a.mwl:1"));
}

TEST(Check, RefusesAShaderThatOnlyADesktopCompiles) {
    const TempFolder scratch({{"game.mwl", manifest()}, {"main.luau", "wait(9) screen.shader = 'a.frag'"},
        {"a.frag", "vec4 effect(vec4 color, vec2 uv) {\n    return color * 2;\n}"}});
    const Outcome outcome = scratch.shell("clew check");
    EXPECT_EQ(outcome.status, 1);
    EXPECT_THAT(outcome.err, HasSubstr("a.frag:2:"));
}

TEST(Check, FindsAGlobalThatIsOnlyEverAddedTo) {
    const TempFolder scratch({{"game.mwl", manifest()},
        {"main.luau", "score = 0\ninput.began:connect(function() score += 1 scoer += 1 end)"}});
    EXPECT_THAT(
        scratch.shell("clew check").err, ::testing::AllOf(HasSubstr("main.luau:2:43: 'scoer' is never given a value"),
                                             Not(HasSubstr("'score' is never"))));
}

TEST(Check, WarnsOfWhatWouldSilentlyDoNothing) {
    const TempFolder scratch(
        {{"game.mwl", manifest()}, {"main.luau", "things.new('text', { text = utf8.char(0x1F980) })"},
            {"de.po", "msgid \"\"\nmsgstr \"Language: fr\\n\""},
            {"p.tiled-project", R"({"propertyTypes":[{"name":"Slime","members":[{"name":"speed"}]}]})"}});
    EXPECT_THAT(scratch.shell("clew run --headless --ticks 1 --lang de --screenshot s.png").err,
        ::testing::AllOf(HasSubstr("de.po: warning: its header has Language: fr"), HasSubstr("defaults of its classes"),
            HasSubstr("de is not one of the game's languages: en, fr"), HasSubstr("no font has '🦀'")));
    EXPECT_THAT(scratch.shell("clew run main.luau --headless --ticks 1").err, HasSubstr("name the folder"));
}

TEST(Kits, NeedNoState) {
    struct Plain final : Kit {
        explicit Plain(std::string_view name) : Kit({.name = name}) {}
        void start(Tick& tick) const override { tick.print(traits.name); }
    };
    const Plain first("first");
    const Plain second("second");
    Playing playing(World(gameOf({}, {.extraKits = {&first, &second}}), {}));
    EXPECT_EQ(playing.run(1).printed, "first\nsecond\n");
    EXPECT_EQ(load(playing.world.game, save(playing.world)).route, Loaded::Route::Exact);
}

} // namespace
} // namespace clew::testing
