#pragma once

// For the source files that define commands. A command is a step whose description is also its tag.

#include "kits/rpg/commands.h"
#include "kits/rpg/events.h"
#include "rules/rule.h"

namespace clew::rpg {

/// `name` is "rpg." and that of its tag. Its `verify(tick)`, if it has one, refuses what does not fit the game.
template <class T> Type commandType(std::string_view name, std::string_view doc, std::initializer_list<Field> fields) {
    Type type = record<T>(name, doc, fields, {}, {.role = StepRole::of<T>()});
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
