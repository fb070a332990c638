// Reading commands from tags, and the commands that choose what runs next.

#include "content/mwl/read_tag.h"
#include "kits/rpg/command.h"
#include "sim/actions/sequence.h"
#include "sim/binding/rule_kit.h"
#include "sim/update/merge/merge.h"

namespace clew::rpg {
namespace {

std::string_view tagOf(const Type* type) { return type->name.substr(type->name.find('.') + 1); }

/// Empty if it adds to `problems`.
Any readCommand(Tick& tick, const Tag& tag, Diagnostics& problems) {
    const std::span<const Type* const> types = commandTypes();
    const auto found = std::ranges::find(types, tag.name, tagOf);
    if (found == types.end()) {
        std::vector<std::string_view> names(types.size());
        std::ranges::transform(types, names.begin(), tagOf);
        problems.push_back(
            tag.place.problem(fmt::format("there is no command [{}]{}", tag.name, suggestion(tag.name, names))));
        return {};
    }
    Any command(**found);
    const size_t before = problems.size();
    readTag(tag, **found, command.data(), tick.game.content, problems);
    return problems.size() == before ? std::move(command) : Any();
}

std::vector<Step> stepsOf(Tick& tick, const std::vector<Tag>& commands) {
    tick.spend(1000 * (1 + commands.size()));
    std::vector<Step> steps;
    Diagnostics problems;
    for (const Tag& tag : commands) {
        steps.push_back({readCommand(tick, tag, problems)});
        if (!problems.empty()) raise("{}", problems[0].message);
    }
    return steps;
}

void checkInside(Tick& tick, const Type& type, const void* object, Diagnostics& problems) {
    if (&type == &typeOf<std::vector<Tag>>())
        return checkCommands(tick, *static_cast<const std::vector<Tag>*>(object), problems);
    for (size_t i = 0; type.form == Form::List && i < type.list.size(object); ++i)
        checkInside(tick, type.element(), type.elementOf(object, i), problems);
    for (const Field& field : type.fields) {
        if (field.saved()) checkInside(tick, field.type(), field.in(object), problems);
    }
}

/// The outermost of some commands, where a [goto] among them ends up.
struct Telling {
    std::vector<Tag> commands;
    Step inner;

    bool start(Tick& tick) { return follow(tick, startCommands(tick, inner, std::exchange(commands, {}))); }
    bool advance(Tick& tick) { return follow(tick, inner.view().advance(tick)); }
    bool follow(Tick& tick, bool over) {
        for (std::string& jump = Rpg::of(tick).jump; !jump.empty();) {
            inner.view().cancel(tick);
            over = startCommands(tick, inner, rules::definitionOf<Passage>(tick, std::exchange(jump, {})).commands);
        }
        return over;
    }

    static const Type& describe() {
        static const Type type = commandType<Telling>("rpg.telling", "",
            {internal("commands", &Telling::commands), internal("inner", &Telling::inner, Unmerged)});
        return type;
    }
};

/// A command that a script is waiting for.
struct Performance {
    Step inner;
    Id<Task> caller;
    bool answers = false;

    bool start(Tick& tick) { return inner.view().start(tick); }
    bool advance(Tick& tick) {
        if (!tick.play.tasks.pool.find(caller)) return true;
        if (!inner.view().advance(tick)) return false;
        inner = {};
        if (answers) resumeTask(tick, caller, std::array<Value, 1>{std::exchange(Rpg::of(tick).answer, {})});
        return true;
    }

    static const Type& describe() {
        using T = Performance;
        static const Type type = commandType<T>("rpg.performance", "",
            {internal("inner", &T::inner, Unmerged), internal("caller", &T::caller, Unmerged),
                internal("answers", &T::answers)});
        return type;
    }
};

struct Goto {
    std::string passage;

    bool start(Tick& tick) const {
        Rpg::of(tick).jump = passage;
        return false;
    }
    static bool advance(Tick& /*tick*/) { return true; }

    static const Type& describe() {
        static const Type type = commandType<Goto>("rpg.goto", "Leaves all that it is inside for a passage.",
            {field("passage", &Goto::passage, "Its id.").with(Required).naming(&Passage::describe)});
        return type;
    }
};

struct If : Guard {
    struct Else {
        std::vector<Tag> commands;

        static const Type& describe() {
            static const Type type = record<Else>(
                "else", "The commands for when it does not.", {internal("commands", &Else::commands)});
            return type;
        }
    };

    std::vector<Tag> commands;
    Else otherwise;
    Step inner;

    bool start(Tick& tick) { return startCommands(tick, inner, holds(tick) ? commands : otherwise.commands); }
    bool advance(Tick& tick) { return inner.view().advance(tick); }

    static const Type& describe() {
        static const Type type = Guard::addedTo(commandType<If>("rpg.if", "Runs the commands inside it if it holds.",
            {field("else", &If::otherwise, "Inside it, at most once."), internal("commands", &If::commands),
                internal("inner", &If::inner, Unmerged)}));
        return type;
    }
};

struct Together {
    std::vector<Tag> commands;
    Step inner;

    bool start(Tick& tick) {
        inner = Step::par(stepsOf(tick, commands));
        return inner.view().start(tick);
    }
    bool advance(Tick& tick) { return inner.view().advance(tick); }

    static const Type& describe() {
        using T = Together;
        static const Type type = commandType<T>("rpg.together", "Runs the commands inside it all at once.",
            {internal("commands", &T::commands), internal("inner", &T::inner, Unmerged)});
        return type;
    }
};

struct Call {
    Callback hook;
    std::vector<Ref> arguments;
    Step inner;

    bool start(Tick& tick) {
        inner = Step::call(hook.in(tick), {arguments});
        return inner.view().start(tick) || advance(tick);
    }
    bool advance(Tick& tick) { return isHurried(tick) ? inner.view().finish(tick) : inner.view().advance(tick); }

    static const Type& describe() {
        static const Type type = commandType<Call>("rpg.call", "Runs a script's function, which may wait.",
            {field("hook", &Call::hook, "As module.function.").with(Required), internal("arguments", &Call::arguments),
                internal("inner", &Call::inner, Unmerged)});
        return type;
    }
};

/// One that the game can no longer read is an empty step.
std::vector<Step> readCommands(Tick& tick, const std::vector<Tag>& commands) {
    std::vector<Step> steps;
    Diagnostics ignored;
    for (const Tag& tag : commands) steps.push_back({readCommand(tick, tag, ignored)});
    return steps;
}

void reviseLists(update::Merge& merge, const Type& type, const void* was, const void* is) {
    if (&type == &typeOf<std::vector<Tag>>()) {
        std::vector<Step> before = readCommands(merge.tick, *static_cast<const std::vector<Tag>*>(was));
        std::vector<Step> after = readCommands(merge.tick, *static_cast<const std::vector<Tag>*>(is));
        reviseLists(merge, typeOf<std::vector<Step>>(), &before, &after);
        merge.reviseStep(Step::of(SeqStep{std::move(before)}), Step::of(SeqStep{std::move(after)}));
    } else if (type.form == Form::List && type.element().form == Form::Record) {
        const Alignment found = merge.edits.alignItems(type, was, is);
        for (size_t i = 0; i < found.size(); ++i) {
            if (found[i] != unaligned)
                reviseLists(merge, type.element(), type.elementOf(was, i), type.elementOf(is, found[i]));
        }
    } else if (type.form == Form::Any) {
        const Any& before = *static_cast<const Any*>(was);
        const Any& after = *static_cast<const Any*>(is);
        if (before && before.type() == after.type()) reviseLists(merge, *before.type(), before.data(), after.data());
    } else if (!type.parse) {
        for (const Field& field : type.fields) {
            if (field.saved()) reviseLists(merge, field.type(), field.in(was), field.in(is));
        }
    }
}

void playPassage(Tick& tick, const std::string& id) {
    perform(tick, Step::of(Telling{rules::definitionOf<Passage>(tick, id).commands}));
}

template <class T> std::vector<T> joined(std::initializer_list<std::vector<T>> lists) {
    std::vector<T> all;
    for (const std::vector<T>& list : lists) all.insert(all.end(), list.begin(), list.end());
    return all;
}

} // namespace

std::span<const Type* const> commandTypes() {
    static const auto types = joined<const Type*>({talkingCommands(), actingCommands(),
        {&If::describe(), &Together::describe(), &Goto::describe(), &Call::describe()}});
    return types;
}

void declareCommands(Api& api) {
    for (const Type* type : commandTypes()) api.object(*type);
    api.object(Telling::describe());
    api.object(Performance::describe());
}

std::vector<Function> commandFunctions() {
    return joined<Function>({talkingFunctions(), actingFunctions(),
        {function<&playPassage>("passage", "id", "Runs a [passage] and those that it goes to, and waits.").waiting()}});
}

Step stepOfPage(Tick& tick, const Page& page, std::string_view event) {
    return page.commands.empty() ? Step::of(Call{page.run, {tick.name(event)}}) : Step::of(Telling{page.commands});
}

bool startCommands(Tick& tick, Step& inner, const std::vector<Tag>& commands) {
    inner = Step::seq(stepsOf(tick, commands));
    return inner.view().start(tick);
}

void perform(Tick& tick, Step step, bool answers) {
    tick.vm.checkCanWait();
    const Id<Task> id = startStep(tick, Step::of(Performance{std::move(step), tick.task, answers}));
    answers ? void(suspend(tick)) : waitForTask(tick, id);
}

bool isTelling(const update::Merge& merge) { return merge.hasStep(Telling::describe()); }

void reviseCommands(update::Merge& merge, const std::vector<Tag>& was, const std::vector<Tag>& is) {
    reviseLists(merge, typeOf<std::vector<Tag>>(), &was, &is);
    merge.reviseStep(Step::of(Telling{was}), Step::of(Telling{is}));
}

void checkCommands(Tick& tick, const std::vector<Tag>& commands, Diagnostics& problems) {
    for (const Tag& tag : commands) {
        const Any command = readCommand(tick, tag, problems);
        if (!command) continue;
        tag.place.attempt(problems, [&] { checkMentions(tick, *command.type(), command.data()); });
        checkInside(tick, *command.type(), command.data(), problems);
    }
}

} // namespace clew::rpg
