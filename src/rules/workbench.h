#pragma once // Public.

#include "core/describe/any.h"
#include "core/describe/keyed.h"

#include <functional>

namespace clew::rules {

/// The Caller for C++ that uses rule types with no World. It keeps every object that they make until it goes
/// itself, and copying it copies them.
class Workbench final : public Caller {
public:
    using Callback = std::function<Ref(Workbench& bench, std::span<const Ref> arguments)>;

    Hook hook(Callback callback);
    template <class T> void define(T definition) { definitions_.push_back(Any::of(std::move(definition))); }
    template <class T> Ref put(const T& value) { return wrap(typeOf<T>(), &value); }
    template <class T> T take(Ref ref) {
        T value{};
        unwrap(typeOf<T>(), &value, ref);
        return value;
    }

    /// Flags and variables alike; a flag is set when it is not 0.
    Numbers state;
    u64 spent = 0;

    Ref callHook(Hook hook, std::span<const Ref> arguments) override;
    void startHook(Hook hook, std::span<const Ref> arguments) override { callHook(hook, arguments); }
    Ref wrap(const Type& type, const void* object) override;
    void pin(Ref /*value*/) override {}
    void unwrap(const Type& type, void* object, Ref value) override;
    bool isTrue(Ref value) override;
    /// Numbers stand in for a table.
    Ref fieldOf(Ref table, std::string_view name) override;
    void* objectOf(const Type& type, Ref value) override;
    std::vector<const void*> definitions(const Type& type) override;
    const void* findDefinition(const Type& type, std::string_view id) override;
    bool flagNamed(std::string_view name) override { return variableNamed(name) != 0; }
    double variableNamed(std::string_view name) override { return keyedOr(state, name, 0); }
    void spend(u64 steps) override { spent += steps; }

private:
    std::vector<Any> objects_;
    std::vector<Any> definitions_;
    std::vector<Callback> callbacks_;
};

} // namespace clew::rules
