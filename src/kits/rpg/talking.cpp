// The commands for messages, questions and the stage.

#include "kits/rpg/command.h"
#include "kits/rpg/speech.h"
#include "kits/rpg/stage.h"
#include "sim/binding/data.h"

namespace clew::rpg {
namespace {

struct Say : Utterance {
    bool opened = false;

    /// Waits for any other message to close first. Gives the answer once there is one.
    template <class Offers> std::optional<u32> converse(Tick& tick, Offers offers) {
        if (!opened) {
            if (Rpg::of(tick).speech.open) return std::nullopt;
            openSpeech(tick, *this, offers());
            opened = true;
        }
        const std::optional<u32> answer = answerToSpeech(tick);
        if (answer) cancel(tick);
        return answer;
    }

    bool start(Tick& tick) { return advance(tick); }
    bool advance(Tick& tick) {
        return converse(tick, [] { return std::vector<Offer>(); }).has_value();
    }
    void cancel(Tick& tick) {
        if (std::exchange(opened, false)) closeSpeech(tick);
    }
    void verify(Tick& tick) const {
        if (!expression.empty()) static_cast<void>(rules::definitionOf<Character>(tick, speaker).frameOf(expression));
    }

    static const Type& describe() {
        static const Type type = commandType<Say>("rpg.say", "Shows a message until the player has read it.",
            {
                field("text", &Say::text, "What is said. A placeholder such as {coins} shows that variable.")
                    .with(Required),
                field("speaker", &Say::speaker, "The id of a [character], or any other name."),
                field("expression", &Say::expression, "One of that character's."),
                field("portrait", &Say::portrait, "In place of the character's own."),
                internal("opened", &Say::opened, Unmerged),
            });
        return type;
    }
};

struct Choice : Guard {
    Text text;
    std::optional<std::string> value;
    bool disabled = false;
    std::string passage;
    std::vector<Tag> commands;

    static const Type& describe() {
        static const Type type = Guard::addedTo(record<Choice>("choice",
            "One answer, which is offered if it holds. The tags inside it are the commands that follow. Its text alone "
            "will do.",
            {
                field("text", &Choice::text, "What the player picks.").with(Required),
                field("value", &Choice::value, "What the question gives for it; its text by default."),
                field("disabled", &Choice::disabled, "It is shown, but cannot be picked."),
                field("goto", &Choice::passage, "The passage that follows its commands.").naming(&Passage::describe),
                internal("commands", &Choice::commands),
            }));
        return type;
    }
};

struct Ask : Say {
    std::vector<Choice> choices; ///< Once it has started, those that are offered.
    std::string store;
    bool answered = false;
    Step inner;

    bool start(Tick& tick) {
        for (size_t i = choices.size(); i-- > 0;) {
            if (!choices[i].holds(tick)) choices.erase(choices.begin() + static_cast<ptrdiff_t>(i));
        }
        if (std::ranges::all_of(choices, &Choice::disabled))
            raise("the question '{:.64}' has no answer that can be picked", text.source);
        return advance(tick);
    }
    bool advance(Tick& tick) {
        if (answered) return inner.view().advance(tick);
        const std::optional<u32> answer = converse(tick, [&] {
            std::vector<Offer> offers;
            for (const Choice& choice : choices) offers.push_back({choice.text, choice.disabled});
            return offers;
        });
        if (!answer || *answer >= choices.size()) return answer.has_value();
        answered = true;
        Choice chosen = choices[*answer];
        const Value value = chosen.value ? toScript(tick, Datum::guessed(*chosen.value))
                                         : Value(tick.name(plainWords(tick, chosen.text)));
        if (!store.empty()) tick.memory.set(tick.play.state.vars, store, value);
        Rpg::of(tick).answer = value;
        if (!chosen.passage.empty()) chosen.commands.push_back({"goto", {{"passage", chosen.passage}}});
        return startCommands(tick, inner, chosen.commands);
    }

    static const Type& describe() {
        static const Type type = [] {
            Type made = commandType<Ask>("rpg.ask", "Shows a message with answers to pick from.",
                {
                    field("choice", &Ask::choices, "Its answers."),
                    field("store", &Ask::store, "The one of state.vars that gets the answer's value."),
                    internal("answered", &Ask::answered, Unmerged),
                    internal("inner", &Ask::inner, Unmerged),
                });
            made.fields.insert(made.fields.begin(), Say::describe().fields.begin(), Say::describe().fields.end());
            return made;
        }();
        return type;
    }
};

bool isStageStill(Tick& tick) { return fadeStage(tick, isHurried(tick) ? largestNumber : 0); }

struct Backdrop {
    ImageName image;

    bool start(Tick& tick) const {
        setBackdrop(tick, image.name);
        return advance(tick);
    }
    static bool advance(Tick& tick) { return isStageStill(tick); }

    static const Type& describe() {
        static const Type type = commandType<Backdrop>("rpg.backdrop", "Fades to a picture that fills the screen.",
            {field("image", &Backdrop::image, "With none, to no picture.")});
        return type;
    }
};

struct Expression {
    std::string character;
    std::string name;

    void start(Tick& tick) const { setExpression(tick, character, name); }
    void verify(Tick& tick) const { static_cast<void>(rules::definitionOf<Character>(tick, character).frameOf(name)); }

    static const Type& describe() {
        using T = Expression;
        static const Type type = commandType<T>("rpg.expression", "Changes the face of a figure on the stage.",
            {
                field("character", &T::character, "Its id.").with(Required).naming(&Character::describe),
                field("name", &T::name, "One of its expressions.").with(Required),
            });
        return type;
    }
};

struct Show {
    std::string character;
    std::optional<Slot> at;
    std::string expression;

    bool start(Tick& tick) const {
        showFigure(tick, character, at, expression);
        return advance(tick);
    }
    static bool advance(Tick& tick) { return isStageStill(tick); }
    void verify(Tick& tick) const {
        Expression{character, expression}.verify(tick);
        if (rules::definitionOf<Character>(tick, character).image.name.empty())
            raise("'{}' has no image to show", character);
    }

    static const Type& describe() {
        static const Type type = commandType<Show>("rpg.show", "Fades a figure in on the stage, or moves it.",
            {
                field("character", &Show::character, "Its id.").with(Required).naming(&Character::describe),
                field("at", &Show::at, "A new one stands in the center by default."),
                field("expression", &Show::expression, "One of its own."),
            });
        return type;
    }
};

struct Hide {
    std::string character;

    bool start(Tick& tick) const {
        hideFigure(tick, character);
        return advance(tick);
    }
    static bool advance(Tick& tick) { return isStageStill(tick); }

    static const Type& describe() {
        static const Type type = commandType<Hide>("rpg.hide", "Fades a figure out.",
            {field("character", &Hide::character, "Its id. With none, every figure goes.")
                    .naming(&Character::describe)});
        return type;
    }
};

using Word = std::optional<std::string>;

Say saying(const Text& text, const Word& speaker, const Word& expression) {
    return {{text, speaker.value_or(""), expression.value_or("")}};
}

void say(Tick& tick, const Text& text, const Word& speaker, const Word& expression) {
    perform(tick, Step::of(saying(text, speaker, expression)));
}

void ask(
    Tick& tick, const Text& text, const std::vector<Choice>& choices, const Word& speaker, const Word& expression) {
    if (!std::ranges::all_of(choices, &std::string::empty, &Choice::passage))
        raise("a script follows an answer itself, so its choices have no 'goto'");
    perform(tick, Step::of(Ask{saying(text, speaker, expression), choices}), true);
}

void backdrop(Tick& tick, const Word& image) { perform(tick, Step::of(Backdrop{{image.value_or("")}})); }
void show(Tick& tick, const std::string& character, std::optional<Slot> at, const Word& expression) {
    perform(tick, Step::of(Show{character, at, expression.value_or("")}));
}
void hide(Tick& tick, const Word& character) { perform(tick, Step::of(Hide{character.value_or("")})); }

} // namespace

std::vector<const Type*> talkingCommands() {
    return {&Say::describe(), &Ask::describe(), &Backdrop::describe(), &Show::describe(), &Hide::describe(),
        &Expression::describe()};
}

std::vector<Function> talkingFunctions() {
    return {
        function<&say>("say", "text, speaker, expression", "As [say], and waits.").waiting(),
        function<&ask>("ask", "text, choices, speaker, expression", "As [ask]. It waits, and gives the answer's value.")
            .waiting(),
        function<&backdrop>("backdrop", "image", "As [backdrop], and waits.").waiting(),
        function<&show>("show", "character, at, expression", "As [show], and waits.").waiting(),
        function<&hide>("hide", "character", "As [hide], and waits.").waiting(),
        function<&setExpression>("expression", "character, name", "As [expression]."),
        function<&figureOf>("figure", "character", "Its sprite on the stage, or nil."),
    };
}

} // namespace clew::rpg
