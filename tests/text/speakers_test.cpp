#include "support/outside.h"
#include "text/speakers.h"

namespace clew::testing {
namespace {

std::string voiceFile(const std::string& speaker, const std::string& words) {
    return fmt::format("voice/en/{}.ogg", spokenBy(speaker, {words}).id());
}

std::string someRecording() { return readFile(home / "examples/ferry/voice/en/crossing10.ogg"); }

struct SpeakingKit {
    std::string attributes;
    std::string script; ///< Ann and then Bob say "I am ready."
};

TEST(SpokenLines, ThatTwoSpeakersShareAreTranslatedApartInEveryKit) {
    for (const auto& [attributes, script] : std::vector<SpeakingKit>{
             {"", R"(ui.say({ "I am ready.", speaker = "ann" }) ui.say({ "I am ready.", speaker = "bob" }))"},
             {"kit=rpg", R"(local rpg = require("@clew/rpg")
                  task.queue(function() rpg.say("I am ready.", "ann") rpg.say("I am ready.", "bob") end))"},
             {"kit=adventure", R"(local adventure = require("@clew/adventure")
                  local heroine = adventure.character({ name = "ann" })
                  local cast = { bob = adventure.character({ name = "bob" }) }
                  adventure.setup({ scene = adventure.scene({ name = "yard" }), player = heroine, start = function()
                      heroine:say("I am ready.") cast.bob:say("I am ready.") end }))"},
         }) {
        SCOPED_TRACE(attributes);
        const TempFolder folder({{"game.mwl", manifest(attributes)}, {"main.luau", script},
            {"fr.po", "#: main.luau\nmsgid \"I am ready.\"\nmsgstr \"Je suis prêt.\"\n"}});
        EXPECT_THAT(folder.shell("clew i18n check").err, Not(HasSubstr("ready")));
        ASSERT_EQ(folder.shell("clew i18n extract").status, 0);
        std::string catalogue = folder.read("fr.po");
        const std::string hers = "msgctxt \"said by ann\"\nmsgid \"I am ready.\"\nmsgstr \"Je suis prêt";
        ASSERT_THAT(catalogue, HasSubstr(hers));
        folder.write("fr.po", catalogue.insert(catalogue.find(hers) + hers.size(), "e"));

        Start start;
        start.settings.language = "fr";
        start.settings.selfVoicing = true;
        Playing playing(filesIn(folder.path), start);
        std::string lines;
        for (int tick = 0; tick < 200; ++tick) {
            for (const Requests::Utterance& each : playing.tick(tick % 20 == 19 ? tapOf("confirm") : Input()).speech)
                lines += each.text.starts_with("Je") ? each.text : "";
        }
        EXPECT_EQ(lines + playing.errors, "Je suis prête.Je suis prêt.");
    }
}

TEST(SpokenLines, ShareARecordingUntilEachSpeakerHasTheirOwn) {
    const TempFolder folder({{"game.mwl", manifest()},
        {"main.luau", R"(ui.say({ "Yes.", speaker = "Ann" }) ui.say({ "Yes.", speaker = "Bob" })
            local function agree(who) who:say("Yes.") end)"},
        {voiceFile("", "Yes."), someRecording()}, {voiceFile("Bob", "Yes."), someRecording()}});
    const auto game = gameOf(filesIn(folder.path));
    const Translator translate{game->content, "en"};
    EXPECT_EQ(translate.voiceOf(spokenBy("Ann", {"Yes."})), voiceFile("", "Yes."));
    EXPECT_EQ(translate.voiceOf(spokenBy("Bob", {"Yes."})), voiceFile("Bob", "Yes."));
    // Nobody is called "who", so a recording of their own would never play.
    EXPECT_THAT(folder.shell("clew i18n script").out,
        ::testing::AllOf(HasSubstr("== Ann\n\n" + voiceFile("Ann", "Yes.") + "  MISSING"),
            HasSubstr("== Bob\n\n" + voiceFile("Bob", "Yes.") + "  ("),
            HasSubstr("== who\n\n" + voiceFile("", "Yes.") + "  (")));
}

TEST(SpokenLines, ARecordingFollowsItsLinesCorrectionAndNoOtherChange) {
    const auto script = [](const char* first, const char* second) {
        return fmt::format(R"(ui.say({{ "{}", speaker = "Ann" }}) ui.say({{ "{}", speaker = "Ann" }}))", first, second);
    };
    const TempFolder folder({{"game.mwl", manifest()}, {"main.luau", script("The baot is leaving.", "Goodbye.")},
        {voiceFile("", "The baot is leaving."), someRecording()}, {voiceFile("", "Goodbye."), someRecording()}});
    ASSERT_EQ(folder.shell("clew i18n extract").status, 0);
    folder.write("main.luau", script("The boat is leaving.", "Write to me."));
    EXPECT_THAT(folder.shell("clew i18n extract").out, HasSubstr("since its line was reworded"));
    const Files files = filesIn(folder.path);
    EXPECT_TRUE(files.contains(voiceFile("", "The boat is leaving.")));
    EXPECT_TRUE(files.contains(voiceFile("", "Goodbye.")));
    EXPECT_THAT(folder.shell("clew i18n script").out, HasSubstr("2 lines, 1 with no recording"));
}

} // namespace
} // namespace clew::testing
