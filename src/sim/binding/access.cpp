// Scripts reaching described fields and functions. Rules:
//
// - A script can pass any value for any argument, and a handle to what is gone. Check the class and the generation.
// - An object that `locate` gives is good only until a script runs or a thing is made. Find it again afterwards.
// - Arguments and results are pinned until the call returns; tick.h has the rules for the code that is called.
// - Every call is charged as work, so that a loop around any of them is refused in time.

#include "sim/binding/access.h"

#include "core/describe/notation.h"
#include "luawe/vm/call.h"
#include "sim/binding/convert.h"
#include "sim/tasks/event.h"
#include "sim/tick.h"
#include "text/text.h"

namespace clew {
namespace {

/// The object of type `wanted` that a handle stands for or has as its part, or null if it has none.
void* locate(Tick& tick, Value handle, const Type& wanted) {
    if (!handle.isHandle()) return nullptr;
    const Class& owner = tick.api.classOf(handle);
    if (owner.part) {
        Thing& thing = tick.thing({idOf(handle)});
        if (&wanted == owner.type) return &thing;
        handle = thing.part;
    } else if (owner.sort != Class::Sort::Object) {
        if (&wanted != owner.type) return nullptr;
        void* found = wanted.locate(&tick, idOf(handle));
        if (!found) raise("this {} has ended", owner.name);
        return found;
    }
    Objects::Object* object = tick.play.objects.find(handle);
    const Type* type = object ? object->value.type() : nullptr;
    return type && (type == &wanted || (type->base && &type->base() == &wanted)) ? object->value.data() : nullptr;
}

char* storageOf(Tick& tick, Value handle, const Member& member) {
    void* record = locate(tick, handle, *member.owner);
    if (!record) raise("the state of this {} is corrupt", tick.api.classOf(handle).name);
    return static_cast<char*>(record) + member.offset;
}

u64 lengthOfLists(const Type& type, const void* object) {
    u64 length = 0;
    for (const Field& field : type.fields) {
        if (field.getter) continue;
        if (const Type& held = field.type(); held.form == Form::List) length += held.list.size(field.in(object));
    }
    return length;
}

u64 conversionWork(const Member& field) { return field.type->form <= Form::Number && !field.field->getter ? 8 : 40; }

/// A few described objects on the stack.
class Temporaries {
public:
    static constexpr size_t most = 10;
    static constexpr size_t bytes = 2048;

    Temporaries() = default;
    Temporaries(const Temporaries&) = delete;
    Temporaries& operator=(const Temporaries&) = delete;
    ~Temporaries() {
        while (count_ > 0) {
            const auto [type, at] = made_[--count_];
            type->destroy(at);
        }
    }

    void* make(const Type& type) {
        void* at = &room_[used_];
        used_ += (type.size + 7) / 8;
        CLEW_ASSERT(used_ <= room_.size() && count_ < most, "a function's arguments are too large");
        type.construct(at);
        made_[count_++] = {&type, at};
        return at;
    }

private:
    std::array<u64, bytes / 8> room_; // NOLINT(cppcoreguidelines-pro-type-member-init)
    size_t used_ = 0;
    std::array<std::pair<const Type*, void*>, most> made_;
    size_t count_ = 0;
};

/// One call of a described function, with room for its arguments and result.
class Invocation {
public:
    Invocation(Tick& tick, const Function& function) : tick_(tick), function_(function) {}

    /// Gives the result, which lives as long as this does. `self` is nil unless it is left out of `values`.
    const void* call(Value self, std::span<const Value> values, bool isStrict = false) {
        std::array<void*, Temporaries::most> arguments{};
        for (size_t i = 0; i < function_.parameters.size(); ++i) {
            const Parameter& parameter = function_.parameters[i];
            if (parameter.name.empty())
                arguments[i] = receiver(parameter, self.isNil() ? take(values) : self);
            else
                explained([&] { return fmt::format("bad '{}' for {}", parameter.name, function_.name); },
                    [&] { arguments[i] = argument(parameter, values); });
        }
        if (isStrict && std::ranges::any_of(values, [](Value each) { return !each.isNil(); }) &&
            tick_.vm.isCalledPlainlyAs(function_.name))
            rejectSurplus();
        void* result = function_.result ? made_.make(function_.result()) : nullptr;
        function_.call(&tick_, arguments.data(), result);
        if (result) tick_.pinAll(function_.result(), result);
        return result;
    }

private:
    static Value take(std::span<const Value>& values) {
        if (values.empty()) return {};
        return std::exchange(values, values.subspan(1)).front();
    }

    [[noreturn]] void rejectSurplus() const {
        std::string names;
        for (const Parameter& each : function_.parameters) names.append(names.empty() ? "" : ", ").append(each.name);
        raise("too many arguments for {}({}){}", function_.name, names,
            names == "properties" ? "; put them in one table, by name" : "");
    }

    void* receiver(const Parameter& parameter, Value value) {
        const Type& type = parameter.type();
        if (type.form == Form::Ref && value.isHandle() && (!type.held || tick_.objectOf(*type.held, value)))
            return &(*static_cast<Ref*>(made_.make(type)) = value);
        if (type.form == Form::Id && value.isHandle() && tick_.api.classOf(value).type == &type.element())
            return &(*static_cast<RawId*>(made_.make(type)) = idOf(value));
        if (void* object = locate(tick_, value, type)) return counted(type, object);
        raise("{0} needs its object first: call it with a colon, as in object:{0}(...)", function_.name);
    }

    void* counted(const Type& type, void* object) {
        if (type.isRule && !type.countsOwnWork) tick_.vm.spend(lengthOfLists(type, object) / 2);
        return object;
    }

    /// The object itself, and no copy. A stream of random numbers that is left out is the global one.
    void* liveObject(const Type& type, Value value) {
        const bool isStream = &type == &Random::describe();
        if (isStream && value.isNil()) return &tick_.play.random.random;
        const Type& wanted = isStream ? Generator::describe() : type;
        void* object = locate(tick_, value, wanted);
        if (!object) raise("expected {}, got {}", wanted.name, tick_.vm.fullTypeName(value));
        return isStream ? &static_cast<Generator*>(object)->random : counted(type, object);
    }

    void* argument(const Parameter& parameter, std::span<const Value>& values) {
        const Type& type = parameter.type();
        if (type.isRule || (parameter.byReference && (type.passing == Passing::Object || &type == &Random::describe())))
            return liveObject(type, take(values));
        void* at = made_.make(type);
        if (type.form == Form::Rest) {
            static_cast<Rest*>(at)->values = {static_cast<const Ref*>(values.data()), values.size()};
            values = {};
        } else if (const Type& inner = type.list.optional ? type.element() : type;
            inner.passing == Passing::Spread && !values.empty() && values.front().isNumber()) {
            if (values.size() < 2 || !values[1].isNumber())
                raise("expected two numbers, got one; a call gives both only as the last argument, so keep them "
                      "first, as in "
                      "local x, y = ...");
            if (type.list.optional) type.list.resize(at, 1);
            for (const Field& field : inner.fields)
                fieldFromScript(tick_, field, field.in(type.list.optional ? type.elementOf(at, 0) : at), take(values));
        } else {
            fromScript(tick_, type, at, take(values));
        }
        return at;
    }

    Tick& tick_;
    const Function& function_;
    Temporaries made_;
};

std::string adviceAbout(std::string_view typed, const std::vector<std::string_view>& members) {
    // What other engines call them.
    constexpr std::pair<std::string_view, std::string_view> synonyms[] = {{"width", "w"}, {"height", "h"},
        {"size", "scale"}, {"opacity", "alpha"}, {"angle", "rotation"}, {"onClick", "pressed"}, {"clicked", "pressed"}};
    for (const auto& [theirs, ours] : synonyms) {
        if (typed == theirs && std::ranges::find(members, ours) != members.end()) return suggestion(ours, members);
    }
    return suggestion(typed, members);
}

void writeBack(Tick& tick, Value handle) {
    const Objects::Object& copy = *tick.play.objects.find(handle);
    const Value owner = copy.owner;
    if (!owner.isHandle() || tick.api.classOf(owner).sort == Class::Sort::Object) return;
    const std::vector<Member>& members = tick.api.classOf(owner).members;
    if (copy.member < members.size()) setMember(tick, owner, members[copy.member], handle);
}

} // namespace

const Member& memberOf(const Tick& tick, Value handle, Value key) {
    const Class& owner = tick.api.classOf(handle);
    if (const Member* member = tick.api.findMember(owner, key)) return *member;
    if (!key.is(luawe::Tag::String)) raise("attempt to index {} with {}", owner.name, tick.vm.fullTypeName(key));
    const std::string_view name = tick.memory.text(key);
    std::string advice = adviceAbout(name, owner.names(tick.memory));
    if (advice.empty() && owner.part)
        advice = fmt::format("; a script's own fields go in data, as in thing.data.{:.64}", name);
    raise("{}{} has no '{:.64}'{}", owner.sort == Class::Sort::Singleton ? "" : "this ", owner.name, name, advice);
}

Value getMember(Tick& tick, Value handle, const Member& member) {
    if (member.plainNumber) return Value::realNumber(*reinterpret_cast<double*>(storageOf(tick, handle, member)));
    if (!member.field) return member.function;
    tick.vm.count(conversionWork(member));
    if (member.field->getter)
        return toScript(tick, *member.type, Invocation(tick, *member.field->getter).call(handle, {}));

    char* at = storageOf(tick, handle, member);
    if (member.type == &EventSlot::describe()) return eventIn(tick, *reinterpret_cast<EventSlot*>(at));
    const Value value = toScript(tick, *member.type, at);
    if (member.type->passing == Passing::Object) {
        Objects::Object& copy = *tick.play.objects.find(value);
        copy.owner = handle;
        copy.member = static_cast<u16>(&member - tick.api.classOf(handle).members.data());
    }
    return value;
}

void setMember(Tick& tick, Value handle, const Member& member, Value value) {
    if (member.field && !member.plainNumber) tick.vm.count(conversionWork(member));
    if (member.plainNumber && value.asNumber() >= member.field->min && value.asNumber() <= member.field->max &&
        !(member.traits & ReadOnly)) {
        *reinterpret_cast<double*>(storageOf(tick, handle, member)) = value.asNumber();
    } else if (member.type == &EventSlot::describe()) {
        raise("'{0}' is an event: use {0}:connect(...)", member.field->name);
    } else if (!member.field || (member.traits & ReadOnly)) {
        raise("'{}' cannot be changed", tick.memory.text(member.key));
    } else if (member.field->setter) {
        if (value.isNumber()) member.field->checkRange(value.asNumber());
        Invocation(tick, *member.field->setter).call(handle, {&value, 1});
    } else if (member.type->form == Form::List ||
               (member.type->form == Form::Record && member.type != &Text::describe())) {
        // A refusal must leave the field as it was. Reading a Text sees to that by itself.
        Temporaries nearby;
        Any large = member.type->size > Temporaries::bytes ? Any(*member.type) : Any();
        void* whole = large ? large.data() : nearby.make(*member.type);
        fieldFromScript(tick, *member.field, whole, value);
        member.type->assign(storageOf(tick, handle, member), whole);
    } else {
        // The parts of a colour take whatever arithmetic gives.
        const bool rounds = member.type == &typeOf<u8>() && value.isNumber();
        fieldFromScript(tick, *member.field, storageOf(tick, handle, member),
            rounds ? Value::number(std::round(maths::clamp(value.asNumber(), 0, 255))) : value);
    }
    if (member.traits & Notifies) member.owner->changed(&tick, idOf(handle));
    if (handle.asHandle().generation == 0) writeBack(tick, handle);
}

const void* storedMember(Tick& tick, Value handle, const Member& member) {
    return member.field && !member.field->getter ? storageOf(tick, handle, member) : nullptr;
}

void readComputed(Tick& tick, Value handle, const Member& member, const std::function<void(const void*)>& read) {
    read(Invocation(tick, *member.field->getter).call(handle, {}));
}

void setMemberFromText(Tick& tick, Value handle, std::string_view key, std::string_view text) {
    const Member& member = memberOf(tick, handle, tick.memory.string(key));
    Value value = tick.memory.string(text);
    if (member.type && member.type->form <= Form::Number) {
        Any parsed(*member.type);
        parseNotation(*member.type, parsed.data(), text);
        value = toScript(tick, *member.type, parsed.data());
    }
    setMember(tick, handle, member, value);
}

int callBinding(luawe::Call& call) {
    Tick& tick = static_cast<Tick&>(call.vm.host);
    const auto& [function, singleton] = *static_cast<const Api::Binding*>(call.native.data);
    call.vm.spend(16 + 4 * function->parameters.size());
    const Tick::PinScope pins(tick);
    Invocation invocation(tick, *function);
    const void* result = invocation.call(
        singleton, call.from(!singleton.isNil() && call[0] == singleton ? 1 : 0), true);
    if (std::exchange(tick.suspending, false)) return call.wait();
    if (!result) return 0;

    const Type* type = &function->result();
    if (type->list.optional && type->list.size(result) > 0) {
        result = type->elementOf(result, 0);
        type = &type->element();
    }
    if (type->passing != Passing::Spread) return call.give(toScript(tick, *type, result));
    for (const Field& field : type->fields) call.push(toScript(tick, field.type(), field.in(result)));
    return static_cast<int>(type->fields.size());
}

} // namespace clew
