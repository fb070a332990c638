#include "rules/hook_registry.h"

#include "rules/rule.h"

namespace clew::rules {
namespace {

std::string keyOf(const HookHandler& handler) { return handler.on + '\n' + handler.source; }

} // namespace

HookRegistry HookRegistry::make(Caller& caller, const std::optional<std::vector<HookHandler>>& handlers) {
    HookRegistry registry;
    for (HookHandler handler : handlers.value_or(std::vector<HookHandler>())) {
        caller.spend(registry.handlers_.size());
        handler.original = true;
        registry.add(handler);
    }
    return registry;
}

u32 HookRegistry::add(const HookHandler& handler) {
    if (handler.on.empty() || handler.run.isNil()) raise("a handler needs an 'on' and a 'run'");
    const auto later = std::ranges::find_if(
        handlers_, [&](const HookHandler& each) { return each.order > handler.order; });
    return handlers_.insert(later, handler)->handle = ++lastHandle_;
}

u32 HookRegistry::removeIf(const std::function<bool(const HookHandler&)>& isGoing) {
    for (const HookHandler& each : handlers_) {
        if (each.original && isGoing(each)) removed_.push_back(keyOf(each));
    }
    return static_cast<u32>(std::erase_if(handlers_, isGoing));
}

bool HookRegistry::remove(u32 handle) {
    return removeIf([&](const HookHandler& each) { return each.handle == handle; }) > 0;
}

u32 HookRegistry::removeSource(const std::string& source) {
    return removeIf([&](const HookHandler& each) { return each.source == source; });
}

void HookRegistry::inherit(const HookRegistry& fresh) {
    std::vector<u32> matched;
    std::vector<std::string> gone = removed_;
    for (const HookHandler& each : fresh.handlers_) {
        const auto own = std::ranges::find_if(handlers_,
            [&](const HookHandler& old) { return keyOf(old) == keyOf(each) && !contains(matched, old.handle); });
        if (own != handlers_.end()) {
            if (own->run.isNil()) own->run = each.run;
            matched.push_back(own->handle);
        } else if (const auto removed = std::ranges::find(gone, keyOf(each)); removed != gone.end()) {
            gone.erase(removed);
        } else if (each.original) {
            matched.push_back(add(each));
        }
    }
}

Ref HookRegistry::apply(Caller& caller, const std::string& hook, Ref value, Rest more) {
    std::vector<u32> due;
    for (const HookHandler& each : handlers_) {
        if (each.on == hook) due.push_back(each.handle);
    }
    std::vector<Ref> arguments = {value};
    arguments.insert(arguments.end(), more.values.begin(), more.values.end());
    for (const u32 handle : due) {
        caller.spend(handlers_.size());
        const HookHandler* handler = findBy(handlers_, &HookHandler::handle, handle);
        const Ref changed = handler && !handler->run.isNil() ? caller.callHook(handler->run, arguments) : Ref();
        if (!changed.isNil()) caller.pin(arguments[0] = changed);
    }
    return arguments[0];
}

const Type& HookHandler::describe() {
    static const Type type = plainRecord<HookHandler>("HookHandler", "One entry of a HookRegistry.",
        {
            field("on", &HookHandler::on, "The name of the hook."),
            field("run", &HookHandler::run,
                "Gets the value and any other arguments, and gives a new value, or nil to leave it. It cannot wait."),
            field("source", &HookHandler::source, "A name for removing it together with others."),
            field("order", &HookHandler::order, "Lower goes first, and then older."),
            internal("handle", &HookHandler::handle),
            internal("original", &HookHandler::original, Cosmetic),
        });
    return type;
}

const Type& HookRegistry::describe() {
    using T = HookRegistry;
    static const Type type = ruleObject<T>("HookRegistry",
        "Lets items, spells and the like change a value, such as damage, that the game's rules are working out.",
        {internal("handlers", &T::handlers_), internal("removed", &T::removed_, Cosmetic),
            internal("lastHandle", &T::lastHandle_)},
        {
            function<&T::make>(
                "new", "handlers", "A save from before an update also gets those of these that are new."),
            function<&T::add>("add", "handler", "Gives a handle for it."),
            function<&T::remove>("remove", "handle", "False if it was gone already."),
            function<&T::removeSource>("removeSource", "source", "Removes all from that source, and gives how many."),
            function<&T::apply>("apply", "hook, value, arguments",
                "Passes the value through that hook's handlers, and gives what comes out."),
        });
    return type;
}

} // namespace clew::rules
