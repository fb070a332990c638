// The commands that move walkers, pass time and change the state.

#include "kits/rpg/command.h"
#include "kits/rpg/walking.h"
#include "sim/binding/data.h"
#include "sim/binding/expression.h"
#include "sim/tasks/event.h"

namespace clew::rpg {
namespace {

struct Wait {
    double seconds = 0;
    Step inner;

    bool start(Tick& tick) {
        inner = Step::wait(seconds);
        return isHurried(tick) || inner.view().start(tick);
    }
    bool advance(Tick& tick) { return isHurried(tick) || inner.view().advance(tick); }

    static const Type& describe() {
        static const Type type = commandType<Wait>("rpg.wait", "Lets time pass.",
            {field("seconds", &Wait::seconds, "How long.").with(Required).range(0),
                internal("inner", &Wait::inner, Unmerged)});
        return type;
    }
};

struct Move {
    std::string target;
    std::optional<Spot> to;
    Route route;

    /// Null once it has been left behind in another area.
    [[nodiscard]] Walker* walker(Tick& tick) const { return rules::findBy(Rpg::of(tick).walkers, &Walker::id, target); }

    bool start(Tick& tick) const {
        Rpg& rpg = Rpg::of(tick);
        Walker& moved = rpg.walkers[findWalker(tick, target)];
        Route orders(route.rbegin(), route.rend());
        if (to) {
            const Ways ways(tick, moved);
            const Walker* other = rules::findBy(rpg.walkers, &Walker::id, to->object);
            const Route way = (other ? ways.to(*other) : ways.to(to->in(tick, rpg.area))).value_or(Route());
            orders.insert(orders.end(), way.begin(), way.end());
        }
        moved.orders = std::move(orders);
        return advance(tick);
    }
    bool advance(Tick& tick) const {
        Walker* moved = walker(tick);
        if (moved && isHurried(tick)) hurryWalker(tick, *moved);
        return !moved || moved->isIdle();
    }
    void cancel(Tick& tick) const {
        if (Walker* moved = walker(tick)) moved->orders.clear();
    }
    void verify(Tick& tick) const {
        if (target != "player") rules::definitionOf<MapEvent>(tick, target);
    }

    static const Type& describe() {
        static const Type type = commandType<Move>("rpg.move", "Walks. A step that is blocked is left out.",
            {
                field("target", &Move::target, "An event's id, or player.").with(Required),
                field("to", &Move::to, "It first takes the shortest way to this event, player, object or cell."),
                field("route", &Move::route, "Its steps."),
            });
        return type;
    }
};

struct Transfer {
    std::string area;
    Spot at;
    std::optional<Facing> facing;

    bool start(Tick& tick) const {
        verify(tick);
        return advance(tick);
    }
    /// The kit lifts the veil by itself, at half the rate at which this lowers it.
    bool advance(Tick& tick) const {
        Rpg& rpg = Rpg::of(tick);
        rpg.veil = isHurried(tick) ? 0 : maths::min(rpg.veil + 2 * toSeconds(1.0) / Rpg::veilSeconds, 1);
        if (rpg.veil < 1 && !isHurried(tick)) return false;
        enterArea(tick, area, at, facing);
        return true;
    }
    void verify(Tick& tick) const { static_cast<void>(at.in(tick, area)); }

    static const Type& describe() {
        using T = Transfer;
        static const Type type = commandType<T>("rpg.transfer", "Fades out, and puts the player in an area, made anew.",
            {
                field("area", &T::area, "Its id.").with(Required).naming(&Area::describe),
                field("at", &T::at, "An object of its map, or a cell.").with(Required),
                field("facing", &T::facing, "Default: as before."),
            });
        return type;
    }
};

struct SetSwitch {
    std::string name;
    bool value = true;

    void start(Tick& tick) const {
        Step::setFlag(name, value).view().start(tick);
        updateQuests(tick);
    }

    static const Type& describe() {
        using T = SetSwitch;
        static const Type type = commandType<T>("rpg.set_switch", "Sets one of state.flags.",
            {field("name", &T::name, "Which.").with(Required), field("value", &T::value, "With no, it is cleared.")});
        return type;
    }
};

template <bool Adds> struct ChangeVariable {
    std::string name;
    Formula value{"1"};

    void start(Tick& tick) const {
        Datum result = evaluateInGame(tick, value.text);
        if (Adds && result.sort != Datum::Sort::Number) raise("only a number can be added to '{:.64}'", name);
        if (Adds) result.number += tick.variableNamed(name);
        tick.memory.set(tick.play.state.vars, name, toScript(tick, result));
        updateQuests(tick);
    }

    static const Type& describe() {
        using T = ChangeVariable;
        static const Type type = commandType<T>(Adds ? "rpg.add_variable" : "rpg.set_variable",
            Adds ? "Adds to one of state.vars, which starts from 0." : "Sets one of state.vars.",
            {field("name", &T::name, "Which.").with(Required), field("value", &T::value, "Default: 1.")});
        return type;
    }
};

template <bool Starts> struct MoveQuest {
    std::string quest;

    void start(Tick& tick) const { Starts ? startQuest(tick, quest) : void(advanceQuest(tick, quest)); }

    static const Type& describe() {
        static const Type type = commandType<MoveQuest>(Starts ? "rpg.start_quest" : "rpg.advance_quest",
            Starts ? "Starts a quest, which must be available."
                   : "Passes the stage that a quest is at, if that is met.",
            {field("quest", &MoveQuest::quest, "Its id.").with(Required).naming(&rules::Quest::describe)});
        return type;
    }
};

struct Sound {
    SoundName sound;
    std::optional<SoundName> music;

    void start(Tick& tick) const {
        if (!sound.name.empty()) playOnce(tick, sound.name);
        if (music) keepMusic(tick, music->name);
    }

    static const Type& describe() {
        static const Type type = commandType<Sound>("rpg.play", "Plays a sound, or changes the music.",
            {field("sound", &Sound::sound, "It plays once."),
                field("music", &Sound::music, "It loops. An empty one is silence.")});
        return type;
    }
};

void finishGame(Tick& tick, const std::string& ending) {
    Rpg::of(tick).ending = ending;
    fire(tick, Rpg::of(tick).finished, {tick.name(ending)});
}

struct Finish {
    std::string ending;

    void start(Tick& tick) const { finishGame(tick, ending); }

    static const Type& describe() {
        static const Type type = commandType<Finish>("rpg.finish", "Says that the game has come to an ending.",
            {field("ending", &Finish::ending, "Its name.").with(Required)});
        return type;
    }
};

void moveAlong(Tick& tick, const std::string& target, const Route& route) {
    perform(tick, Step::of(Move{.target = target, .route = route}));
}
void walkTo(Tick& tick, const std::string& target, const Spot& to) { perform(tick, Step::of(Move{target, to})); }
void transfer(Tick& tick, const std::string& area, const Spot& at, std::optional<Facing> facing) {
    perform(tick, Step::of(Transfer{area, at, facing}));
}

} // namespace

std::vector<const Type*> actingCommands() {
    return {&Wait::describe(), &Move::describe(), &Transfer::describe(), &SetSwitch::describe(),
        &ChangeVariable<false>::describe(), &ChangeVariable<true>::describe(), &MoveQuest<true>::describe(),
        &MoveQuest<false>::describe(), &Sound::describe(), &Finish::describe()};
}

std::vector<Function> actingFunctions() {
    return {
        function<&moveAlong>("move", "target, route", "As [move], and waits.").waiting(),
        function<&walkTo>("walk", "target, to", "As [move] with `to`, and waits.").waiting(),
        function<&transfer>("transfer", "area, at, facing", "As [transfer], and waits.").waiting(),
        function<&startQuest>("startQuest", "id", "As [start_quest]."),
        function<&advanceQuest>("advanceQuest", "id", "As [advance_quest]. False if it did not move."),
        function<&finishGame>("finish", "ending", "As [finish]."),
    };
}

} // namespace clew::rpg
