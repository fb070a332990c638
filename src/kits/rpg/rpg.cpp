#include "kits/rpg/rpg.h"

#include "kits/rpg/commands.h"
#include "kits/rpg/events.h"
#include "kits/rpg/merge.h"
#include "kits/rpg/minigame.h"
#include "kits/rpg/solving.h"
#include "kits/rpg/stage.h"
#include "kits/rpg/steering.h"
#include "kits/rpg/walking.h"
#include "rules/rule.h"
#include "sim/binding/rule_kit.h"
#include "sim/solving/solvable.h"
#include "sim/text/i18n.h"
#include "sim/view/draw_context.h"

namespace clew::rpg {
namespace {

bool isPaused(Tick& tick) { return tick.play.tasks.isStopped(rootScope); }

template <rules::QuestStatus Wanted> bool hasStatus(Tick& tick, std::string_view quest) {
    return Rpg::of(tick).quests.in(tick).status(tick, std::string(quest)) == Wanted;
}

class RpgKit final : public RuleKit<Rpg, Story>, public SolvableRpg, public Updatable {
public:
    RpgKit() : RuleKit("@clew/rpg", {&rules::QuestLog::describe()}, commandTypes()) {}

    void declare(Api& api) const override {
        RuleKit::declare(api);
        declareCommands(api);
        api.facts.push_back({"questActive", hasStatus<rules::QuestStatus::Active>});
        api.facts.push_back({"questComplete", hasStatus<rules::QuestStatus::Complete>});
        api.expressionNames.push_back(questNamed);
        api.converter({.type = &Callback::describe(), .read = Callback::read, .takes = "((...any) -> ...any)"});
        api.converter({.type = &Spot::describe(), .read = Spot::read, .takes = "string | CellLike"});
    }

    void check(Tick& tick, Diagnostics& problems) const override {
        RuleKit::check(tick, problems);
        const auto& story = tick.game.contentOf<Story>();
        for (const Passage& passage : story.passages) checkCommands(tick, passage.commands, problems);
        for (const MapEvent& event : story.events) {
            for (const Page& page : event.pages) checkCommands(tick, page.commands, problems);
        }
    }

    [[nodiscard]] std::vector<std::string> places(const World& booted) const override {
        std::vector<std::string> ids;
        for (const Area& area : booted.game->contentOf<Story>().areas) ids.push_back(area.id);
        if (const Shared<Story>& added = booted.play.kit<Rpg>().added) {
            for (const Area& area : added->areas) ids.push_back(area.id);
        }
        return ids;
    }

    void prepare(Tick& tick) const override { prepareWalkers(tick); }
    void reenact(update::Reenactment& again) const override { reenactArea(again); }
    void merge(update::Merge& merge) const override { mergeRpg(merge); }
    void writeNamed(const World& world, DataWriter& out) const override {
        writeWhereabouts(world.play.kit<Rpg>(), out);
    }
    void readNamed(Tick& tick, Value saved) const override { readWhereabouts(tick, saved); }

    void begin(Tick& tick) const override {
        Rpg& rpg = Rpg::of(tick);
        rpg.wasBusy = isBusy(tick);
        if (isPaused(tick)) return;
        rpg.veil = maths::max(rpg.veil - toSeconds(1.0) / Rpg::veilSeconds, 0);
        fadeStage(tick, toSeconds(1.0));
    }

    void move(Tick& tick) const override {
        if (isPaused(tick)) return;
        tendMinigame(tick);
        updateQuests(tick);
        turnPages(tick);
        // The player is heard even in a tick in which a slow clock does not move.
        const int ticks = tick.play.tasks.ticksPassedIn(rootScope);
        for (int round = 0; round < std::max(ticks, 1); ++round) {
            if (round < ticks) advanceWalkers(tick);
            startDueEvents(tick);
            steerPlayer(tick);
        }
    }

    void settle(Tick& tick) const override {
        if (isPaused(tick)) return;
        Rpg& rpg = Rpg::of(tick);
        for (Walker& walker : rpg.walkers) {
            walker.walked = walker.ticksLeft > 0 && walker.from != walker.cell() ? walker.walked + 1 : 0;
            poseWalker(tick, walker);
        }
        if (!isBusy(tick)) spotlight(tick, "");
        const bool stirs = isBusy(tick) || !rpg.player().isIdle() || !rpg.errand.empty();
        rpg.calm = stirs ? 0 : std::min<u8>(rpg.calm + 1, 2);
        tick.play.tasks.hurrying &= !rpg::isSettled(tick);
    }

    void drawAbove(DrawContext& context) const override {
        const Vec2 size = context.world.game->screenSize();
        if (const double veil = context.play.kit<Rpg>().veil; veil > 0)
            context.painter.rectangle({-1, -1, size.x + 2, size.y + 2}, colors::black.faded(veil));
    }
};

Walker walkerNamed(Tick& tick, const std::string& id) {
    addNewWalkers(tick);
    return Rpg::of(tick).walkers[findWalker(tick, id)];
}

Walker playerNow(Rpg& rpg) { return rpg.player(); }

void putWalker(Tick& tick, const std::string& id, const Spot& at, std::optional<Facing> facing) {
    Walker& walker = Rpg::of(tick).walkers[findWalker(tick, id)];
    if (walker.w == 0) raise("'{}' has no cell, so it cannot be put on another", id);
    walker.facing = facing.value_or(walker.facing);
    placeWalker(tick, walker, at.in(tick, Rpg::of(tick).area));
}

void startNamed(Tick& tick, const std::string& id) {
    turnPages(tick);
    startEvent(tick, findWalker(tick, id));
}

std::optional<std::string> messageShown(Tick& tick, Rpg& rpg) {
    return rpg.speech.open ? std::optional(wordsOf(tick, rpg.speech.text).text) : std::nullopt;
}

} // namespace

const Type& Rpg::describe() {
    static const Type type = [] {
        Type made = record<Rpg>("rpg", "Areas to walk in, events, quests and the dialogue stage.",
            {
                field("area", &Rpg::area, "The id of the one that the player is in, or an empty string.")
                    .with(ReadOnly | Unmerged),
                field("map", &Rpg::map, "Its map.").with(ReadOnly | Unmerged),
                field("scope", &Rpg::areaScope, "What is made inside it goes when the area is left.")
                    .with(ReadOnly | Unmerged),
                computed<&playerNow>("player", "Give its sprite an image."),
                field("speed", &Rpg::speed, "The player's, in cells a second.").range(0.1, 60),
                computed<&isBusy>("busy", "A message is shown or a foreground task runs, so the player cannot move."),
                computed<&messageShown>("message", "The text that is shown, or nil."),
                field("boxStyle", &Rpg::boxStyle, "More properties for each MessageBox, such as its anchor."),
                field("quests", &Rpg::quests, "The game's log, which follows the flags and vars by itself.")
                    .with(ReadOnly),
                field("endingReached", &Rpg::ending, "The one that the game has come to, or nil.").with(ReadOnly),
                computed<&isSettled>("settled", "The game is waiting for the player, and nothing is about to happen."),
                computed<&listCommands>("commands", R"(All that the player can do then: "use ID", or "choose TEXT".)"),
                field("entered", &Rpg::entered, "Happens with an area's id, once it is made."),
                field("stepped", &Rpg::stepped,
                    "Happens with a cell that the player has walked onto, if no event starts."),
                field(
                    "progressed", &Rpg::progressed, "Happens with a quest's id and status, as it starts or moves on."),
                field("finished", &Rpg::finished, "Happens with the name of an ending."),
                internal("added", &Rpg::added),
                internal("parallelScope", &Rpg::parallelScope),
                internal("walkers", &Rpg::walkers, Unmerged),
                internal("eventsKnown", &Rpg::eventsKnown, Unmerged),
                internal("veil", &Rpg::veil, Cosmetic).range(0, 1),
                internal("errand", &Rpg::errand, Unmerged),
                internal("acts", &Rpg::acts),
                internal("strolls", &Rpg::strolls),
                internal("wasBusy", &Rpg::wasBusy, Cosmetic),
                internal("speech", &Rpg::speech, Unmerged),
                internal("figures", &Rpg::figures, Unmerged),
                internal("jump", &Rpg::jump),
                internal("answer", &Rpg::answer, Cosmetic),
                internal("minigame", &Rpg::minigame, Unmerged),
                internal("calm", &Rpg::calm, Cosmetic).range(0, 2),
            },
            {
                RpgKit::define(),
                function<&enterArea>("enter", "area, at, facing", "Puts the player in an area, made anew, at once."),
                function<&walkerNamed>("walker", "id", "An event of this area."),
                function<&putWalker>(
                    "place", "id, at, facing", "Puts an event or the player on another cell, at once."),
                function<&startNamed>("start", "id", "Queues an event's active page, whatever its trigger."),
                function<&playMinigame>("minigame", "play, outcomes",
                    "Runs a function, such as a battle, until something calls rpg.outcome, and gives that. The solver "
                    "tries each of the list in its place. With no list it lasts as long as the function, and the "
                    "solver "
                    "passes over it.")
                    .waiting(),
                function<&endMinigame>("outcome", "name", "Ends the minigame in that way, with all that it made."),
                function<&performCommand>("perform", "command",
                    "Does one of `commands`. Until the game is settled again, messages, walks and fades take no time."),
            },
            {.check =
                    [](const void* self) {
                        if (static_cast<const Rpg*>(self)->walkers.empty()) raise("it has no player");
                    },
                .locate = [](void* context, RawId) -> void* { return &Rpg::of(Tick::from(context)); }});
        for (const Function& command : commandFunctions()) made.functions.push_back(command);
        return made;
    }();
    return type;
}

const Kit& kit() {
    static const RpgKit made;
    return made;
}

} // namespace clew::rpg
