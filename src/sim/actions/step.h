#pragma once

// The one action system. A step is a described struct that holds what to do and, in its internal fields, how
// far it has got. Running a step runs a copy, so the original can be started any number of times.

#include "core/describe.h"
#include "sim/actions/condition.h"
#include "sim/basics.h"

namespace clew {

class Api;
struct Step;

/// The `role` of a step's description.
struct StepRole {
    /// These two return true once the step is over. `advance` runs every tick after the one that it started in.
    bool (*start)(void* step, Tick& tick);
    bool (*advance)(void* step, Tick& tick);
    /// Does at once all that a started step has left to do. False if it must wait, as for a choice.
    bool (*finish)(void* step, Tick& tick);
    /// Its task is ending, whether or not the step is over. It must not run a script.
    void (*cancel)(void* step, Tick& tick);
    /// On a fast clock, a step's end can pass after its turn in the tick. This takes it on as far as the clock has got.
    bool (*catchUp)(void* step, Tick& tick);
    std::span<const Step> (*children)(const void* step);

    /// From T's member functions of the same names, of which only `start` is needed. With no `advance` it is over at
    /// once. With no `finish` it is advanced while the World is hurrying. A Step named `inner` is cancelled with it.
    template <class T> static const StepRole* of() {
        static constexpr StepRole role = {
            startAs<T>, advanceAs<T>, finishAs<T>, cancelAs<T>, catchUpAs<T>, childrenAs<T>};
        return &role;
    }

private:
    static bool advanceInAHurry(void* step, Tick& tick, decltype(advance) function);

    template <class T> static bool startAs(void* step, Tick& tick) {
        if constexpr (requires { &T::advance; }) {
            return static_cast<T*>(step)->start(tick);
        } else {
            static_cast<T*>(step)->start(tick);
            return true;
        }
    }
    template <class T> static bool advanceAs([[maybe_unused]] void* step, [[maybe_unused]] Tick& tick) {
        if constexpr (requires { &T::advance; })
            return static_cast<T*>(step)->advance(tick);
        else
            return true;
    }
    template <class T> static bool finishAs(void* step, Tick& tick) {
        if constexpr (!requires { &T::finish; }) {
            return advanceInAHurry(step, tick, advanceAs<T>);
        } else if constexpr (std::is_void_v<decltype(static_cast<T*>(step)->finish(tick))>) {
            static_cast<T*>(step)->finish(tick);
            return true;
        } else {
            return static_cast<T*>(step)->finish(tick);
        }
    }
    template <class T> static void cancelAs([[maybe_unused]] void* step, [[maybe_unused]] Tick& tick) {
        if constexpr (requires { &T::cancel; }) static_cast<T*>(step)->cancel(tick);
        if constexpr (requires(T& each) { each.inner.view(); }) static_cast<T*>(step)->inner.view().cancel(tick);
    }
    template <class T> static bool catchUpAs([[maybe_unused]] void* step, [[maybe_unused]] Tick& tick) {
        if constexpr (requires { &T::catchUp; })
            return static_cast<T*>(step)->catchUp(tick);
        else
            return false;
    }
    template <class T> static std::span<const Step> childrenAs([[maybe_unused]] const void* step) {
        if constexpr (requires { &T::steps; })
            return static_cast<const T*>(step)->steps;
        else
            return {};
    }
};

template <class T> Type stepType(std::string_view name, std::initializer_list<Field> fields) {
    return record<T>(name, "", fields, {}, {.role = StepRole::of<T>()});
}

/// A step that stays where it is when its task moves or ends. An empty one is over at once.
struct StepView {
    const StepRole* role = nullptr;
    void* step = nullptr;

    bool start(Tick& tick) const { return !role || role->start(step, tick); }
    bool advance(Tick& tick) const { return !role || role->advance(step, tick); }
    bool finish(Tick& tick) const { return !role || role->finish(step, tick); }
    bool catchUp(Tick& tick) const { return role && role->catchUp(step, tick); }
    void cancel(Tick& tick) const {
        if (role) role->cancel(step, tick);
    }
};

struct Step {
    Any any;

    template <class T> static Step of(T step) { return {Any::of(std::move(step))}; }
    static Step wait(double seconds);
    static Step call(Hook function, Rest arguments = {});
    static Step setVar(std::string var, Ref value, std::optional<bool> onlyIfEmpty);
    static Step noting(const std::string& var, Ref value, Step inner);
    static Step stop();
    static Step setFlag(std::string flag, std::optional<bool> value);
    static Step seq(std::vector<Step> steps);
    static Step par(std::vector<Step> steps);
    static Step when(const Condition& condition, Step then, std::optional<Step> otherwise);

    StepView view() { return {any ? static_cast<const StepRole*>(any.type()->role) : nullptr, any.data()}; }
    static const Type& describe();
};

void declareSteps(Api& api);

} // namespace clew
