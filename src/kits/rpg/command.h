#pragma once

// For the source files that define commands. A command is a struct with `start`, and with `advance` unless it is over
// at once. One that runs others keeps them in `inner`.

#include "kits/rpg/commands.h"
#include "kits/rpg/events.h"
#include "rules/rule.h"

namespace clew::rpg {

/// Commands take no time for as long as this lasts.
class Hurry {
public:
    explicit Hurry(Tick& tick) : hurried_(Rpg::of(tick).hurried), before_(std::exchange(hurried_, true)) {}
    Hurry(const Hurry&) = delete;
    Hurry& operator=(const Hurry&) = delete;
    ~Hurry() { hurried_ = before_; }

private:
    bool& hurried_;
    bool before_;
};

template <class T> struct CommandRole {
    static bool start(void* step, Tick& tick) {
        if constexpr (requires { &T::advance; })
            return static_cast<T*>(step)->start(tick);
        else
            return static_cast<T*>(step)->start(tick), true;
    }
    static bool advance([[maybe_unused]] void* step, [[maybe_unused]] Tick& tick) {
        if constexpr (requires { &T::advance; })
            return static_cast<T*>(step)->advance(tick);
        else
            return true;
    }
    /// It gets as far as the next question.
    static bool finish(void* step, Tick& tick) {
        const Hurry hurry(tick);
        return advance(step, tick);
    }
    static void cancel([[maybe_unused]] void* step, [[maybe_unused]] Tick& tick) {
        if constexpr (requires { &T::cancel; }) static_cast<T*>(step)->cancel(tick);
        if constexpr (requires { &T::inner; }) static_cast<T*>(step)->inner.view().cancel(tick);
    }
    static std::span<const Step> children(const void* /*step*/) { return {}; }

    static constexpr StepRole role = {start, advance, finish, cancel, children};
};

/// `name` is "rpg." and that of its tag. Its `verify(tick)`, if it has one, refuses what does not fit the game.
template <class T> Type commandType(std::string_view name, std::string_view doc, std::initializer_list<Field> fields) {
    Type type = record<T>(name, doc, fields, {}, {.role = &CommandRole<T>::role});
    if constexpr (requires { &T::verify; }) {
        type.checkIn = [](Caller& caller, const void* self) {
            static_cast<const T*>(self)->verify(static_cast<Tick&>(caller));
        };
    }
    return type;
}

/// Makes `inner` of some commands, and starts it. True if that was all.
bool startCommands(Tick& tick, Step& inner, const std::vector<Tag>& commands);
/// Starts a command, and stops the running task until it is over. With `answers`, the task is given the last answer.
void perform(Tick& tick, Step step, bool answers = false);

// Each file of commands lists its own.
std::vector<const Type*> talkingCommands();
std::vector<Function> talkingFunctions();
std::vector<const Type*> actingCommands();
std::vector<Function> actingFunctions();

} // namespace clew::rpg
