// Bringing a value may move the saved World's heap, so each object is looked up again after each value.

#include "sim/update/merge/importer.h"

#include "core/serialise/layout.h"
#include "luawe/update/mover.h"
#include "luawe/vm/frames.h"
#include "sim/tasks/event.h"
#include "sim/tick.h"

namespace clew::update {

Importer::Importer(Tick& tick, const Pairing& edits, const Pairing& played)
    : tick_(tick), edits_(edits), played_(played), fresh_(edits.second) {
    // The new boot's labels may be in strings that are brought in.
    tick.memory.lastLabel = std::max(tick.memory.lastLabel, fresh_.memory().lastLabel);
    fresh_.play().tasks.scopes.forEach([&](Id<Scope>, const Scope& scope) {
        for (const Sleeper& sleeper : scope.sleepers) {
            if (fresh_.play().tasks.pool.find(sleeper.task)) dues_[sleeper.task.index] = sleeper.due;
        }
    });
}

std::optional<Value> Importer::find(Value fresh) const {
    if (const auto found = copies_.find(fresh.bits); found != copies_.end()) return found->second;
    const std::optional<Value> former = edits_.before(fresh);
    return former ? played_.after(*former) : std::nullopt;
}

Value Importer::note(Value fresh, Value copy) {
    copies_.emplace(fresh.bits, copy);
    copied.emplace_back(fresh, copy);
    return copy;
}

Value Importer::bring(Value fresh) {
    const luawe::Memory& from = fresh_.memory();
    if (fresh.is(luawe::Tag::String)) return tick_.memory.string(from.text(fresh));
    if (fresh.is(luawe::Tag::Vector)) return tick_.memory.vector(from.object<luawe::Vector>(fresh));
    if (fresh.isHandle() && tick_.api.classOf(fresh).type == &Layer::describe())
        return Value::handle({fresh.asHandle().kind, 1, bringId(Layer::describe(), idOf(fresh)).index});
    if (!fresh_.hasIdentity(fresh)) return fresh;
    if (const std::optional<Value> found = find(fresh)) return *found;
    if (fresh_.isEntity(fresh)) return Value::handle({fresh.asHandle().kind, 1, (1U << idIndexBits) - ++gone_});
    return fresh.isObject() && from.heap.isPermanent(fresh.payload()) ? fresh : note(fresh, emptyCopyOf(fresh));
}

RawId Importer::bringId(const Type& entity, RawId id) {
    if (&entity == &Layer::describe())
        return {tick_.play.screen.findLayer(fresh_.play().screen.layers.at(id.index).name), 1};
    const Value handle = fresh_.handleOf(entity, id);
    return handle.isNil() ? RawId() : idOf(bring(handle));
}

Value Importer::emptyCopyOf(Value fresh) {
    const luawe::Memory& from = fresh_.memory();
    luawe::Memory& memory = tick_.memory;
    if (fresh.isHandle())
        return tick_.play.objects.add(memory, fresh.asHandle().kind, Any(*fresh_.contentsOf(fresh).type));
    switch (fresh.tag()) {
    case luawe::Tag::Table: return memory.table();
    case luawe::Tag::Cell: return memory.cell({});
    case luawe::Tag::Proxy: return memory.proxy({});
    case luawe::Tag::Buffer: return memory.buffer(from.object<luawe::Buffer>(fresh).view());
    case luawe::Tag::Thread: return memory.thread({});
    case luawe::Tag::Closure:
        return luawe::emptyClosure(memory, *fresh_.program().functionAt(from.object<luawe::Closure>(fresh).entry));
    default:
        return memory.bound(
            from.object<luawe::Bound>(fresh).native, std::vector<Value>(from.object<luawe::Bound>(fresh).count));
    }
}

u64 Importer::serialFor(u64 fresh) {
    if (fresh == 0) return 0;
    if (!serials_) {
        Play& play = tick_.play;
        serials_ = std::max(play.tasks.serial, play.sounds.serial);
        play.tasks.serial = *serials_ + fresh_.play().tasks.serial;
        play.sounds.serial = *serials_ + fresh_.play().sounds.serial;
    }
    return *serials_ + fresh;
}

void Importer::copyRecord(const Type& type, void* to, const void* from) {
    if (&type == &Tags::describe()) {
        const std::vector<Name>& names = fresh_.play().things.tagNames;
        Tags& tags = *static_cast<Tags*>(to) = {};
        for (size_t i = 0; i < std::min<size_t>(names.size(), 64); ++i) {
            if (static_cast<const Tags*>(from)->bits >> i & 1)
                tags.bits |= Tags::named(tick_, fresh_.memory().text(names[i])).bits;
        }
        return;
    }
    for (const Layout::Slot& slot : Layout::of(type).slots) {
        void* at = slot.field->in(to);
        copy(*slot.type, at, slot.field->in(from));
        if (slot.field->has(Serial)) *static_cast<u64*>(at) = serialFor(*static_cast<u64*>(at));
        // A step that is only a definition has no time yet.
        if (slot.field->has(Instant) && (taskBegins_ || !type.role))
            *static_cast<i64*>(at) += taskBegins_.value_or(tick_.play.time.clock + 1);
    }
}

void Importer::copy(const Type& type, void* to, const void* from) {
    if (type.form == Form::Record) return copyRecord(type, to, from);
    if (type.form == Form::Ref) {
        *static_cast<Ref*>(to) = bring(*static_cast<const Ref*>(from));
    } else if (type.form == Form::Id) {
        *static_cast<RawId*>(to) = bringId(type.element(), *static_cast<const RawId*>(from));
    } else if (type.form == Form::Any) {
        const Any& any = *static_cast<const Any*>(from);
        Any& made = *static_cast<Any*>(to) = any ? Any(*any.type()) : Any();
        if (any) copy(*any.type(), made.data(), any.data());
    } else if (type.form == Form::List) {
        type.list.resize(to, type.list.size(from));
        for (size_t i = 0, count = type.list.size(from); i < count; ++i)
            copy(type.element(), type.elementOf(to, i), type.elementOf(from, i));
    } else {
        type.assign(to, from);
    }
}

void Importer::addEntity(Value fresh) {
    const Side::Described contents = fresh_.contentsOf(fresh);
    Play& play = tick_.play;
    RawId id;
    if (const Thing* thing = contents.as<Thing>()) {
        id = play.things.pool.add({.kind = thing->kind});
    } else if (contents.as<Task>()) {
        id = play.tasks.pool.add({});
    } else {
        Scope scope = *contents.as<Scope>();
        scope.parent = {bringId(Scope::describe(), scope.parent)};
        scope.clock = play.tasks.clockOf(scope.parent);
        scope.sleepers.clear();
        id = play.tasks.scopes.add(std::move(scope));
    }
    note(fresh, Value::handle({fresh.asHandle().kind, id.generation, id.index}));
}

void Importer::finish() {
    while (filled_ < copied.size()) {
        const auto [fresh, copy] = copied[filled_++];
        fill(fresh, copy);
    }
}

void Importer::fill(Value fresh, Value made) {
    const luawe::Memory& from = fresh_.memory();
    luawe::Memory& memory = tick_.memory;
    const Side::Described contents = fresh_.contentsOf(fresh);
    if (fresh.is(luawe::Tag::Table)) return fillTable(fresh, made);
    if (fresh.is(luawe::Tag::Thread)) return fillThread(fresh, made);
    if (const Thing* thing = contents.as<Thing>()) return fillThing(*thing, {idOf(made)});
    if (contents.as<Task>()) return fillTask(fresh, {idOf(made)});

    if (fresh.is(luawe::Tag::Cell) || fresh.is(luawe::Tag::Proxy)) {
        const Value value = bring(from.object<luawe::Cell>(fresh).value);
        memory.object<luawe::Cell>(made).value = value;
    } else if (fresh.is(luawe::Tag::Closure)) {
        const std::vector<Side::Variable> upvalues = fresh_.variablesOf(fresh);
        for (size_t i = 0; i < upvalues.size(); ++i) {
            const auto shared = fileLocals.find(upvalues[i].id.key());
            const Value value = shared == fileLocals.end() ? bring(upvalues[i].stored) : shared->second;
            memory.object<luawe::Closure>(made).upvalues()[i] = value;
        }
    } else if (fresh.is(luawe::Tag::Bound)) {
        for (u32 i = 0; i < from.object<luawe::Bound>(fresh).count; ++i) {
            const Value value = bring(from.object<luawe::Bound>(fresh).values()[i]);
            memory.object<luawe::Bound>(made).values()[i] = value;
        }
    } else if (const Event* event = contents.as<Event>()) {
        Event heard = *event;
        std::erase_if(
            heard.listeners, [&](const Event::Listener& each) { return each.waiter && !wasAdded(each.waiter); });
        copy(Event::describe(), tick_.play.objects.get<Event>(made), &heard);
    } else if (const Objects::Object* object = fresh_.play().objects.find(fresh)) {
        copy(*contents.type, tick_.play.objects.find(made)->value.data(), contents.data);
        const Value owner = bring(object->owner);
        tick_.play.objects.find(made)->owner = owner;
        tick_.play.objects.find(made)->member = object->member;
    }
}

void Importer::fillTable(Value fresh, Value made) {
    const luawe::Memory& from = fresh_.memory();
    luawe::Memory& memory = tick_.memory;
    const auto& table = from.object<luawe::Table>(fresh);
    std::vector<Value> items;
    for (const Value item : from.items(table)) items.push_back(bring(item));
    memory.setRange(made, 0, items);
    for (const luawe::Entry& entry : from.entries(table)) {
        if (entry.value.isNil()) continue;
        const Value key = bring(entry.key);
        memory.set(made, key, bring(entry.value));
    }
    const u32 metatable = table.metatable == 0 ? 0 : bring(Value(luawe::Tag::Table, table.metatable)).payload();
    memory.object<luawe::Table>(made).metatable = metatable;
    memory.object<luawe::Table>(made).frozen = table.frozen;
    memory.object<luawe::Table>(made).origin = table.origin;
}

void Importer::fillThread(Value fresh, Value made) {
    using Status = luawe::Thread::Status;
    const luawe::Memory& from = fresh_.memory();
    luawe::Memory& memory = tick_.memory;
    const auto& thread = from.object<luawe::Thread>(fresh);
    std::vector<luawe::StoppedFrame> frames = luawe::framesOf(from, fresh_.program(), fresh);
    for (luawe::StoppedFrame& frame : frames) {
        frame.function = bring(frame.function);
        for (Value& extra : frame.extras) extra = bring(extra);
        const luawe::FunctionCode* function = fresh_.program().functionAt(frame.pc);
        if (!function) continue;
        const std::vector<Value> all = std::exchange(frame.registers, std::vector<Value>(frame.registers.size()));
        for (const luawe::Register& each : luawe::registersNamedAt(fresh_.program(), frame.pc)) {
            const auto shared = each.local
                                    ? fileLocals.find(luawe::LocalId{function->script, each.local->declaredAt}.key())
                                    : fileLocals.end();
            frame.registers[each.slot] = shared == fileLocals.end() ? bring(all[each.slot]) : shared->second;
        }
    }
    if (thread.status == Status::Fresh || (thread.status == Status::Dead && thread.slots > 0)) {
        const Value functionOrError = bring(*from.heap.at<Value>(thread.block));
        *memory.heap.at<Value>(memory.object<luawe::Thread>(made).block) = functionOrError;
    } else if (thread.status == Status::Yielded || thread.status == Status::Waiting) {
        luawe::setFrames(memory, fresh_.program(), made, frames);
    } else {
        memory.resizeThread(made, 0, 0);
    }
    memory.object<luawe::Thread>(made).status = thread.status;
}

void Importer::fillTask(Value fresh, Id<Task> id) {
    Tasks& tasks = tick_.play.tasks;
    Task own = *fresh_.contentsOf(fresh).as<Task>();
    std::erase_if(own.waiters, [&](Id<Task> waiter) { return !wasAdded(waiter); });
    // It is as if it began in the first tick after the update.
    taskBegins_ = tasks.clockOf({bringId(Scope::describe(), own.scope)}) + 1;
    copy(Task::describe(), tasks.pool.find(id), &own);
    taskBegins_.reset();

    if (own.step.any) tasks.stepping.push_back({id});
    if (own.foreground) ++tick_.play.state.holds;
    const Value thread = own.thread;
    if (thread.is(luawe::Tag::Thread) && !own.borrows &&
        fresh_.memory().object<luawe::Thread>(thread).status == luawe::Thread::Status::Yielded)
        parkTask(tick_, id);
    if (const auto due = dues_.find(idOf(fresh).index); due != dues_.end()) sleepFor(tick_, id, due->second + 1);
}

void Importer::fillThing(const Thing& fresh, Id<Thing> id) {
    Thing own = fresh;
    own.name = {};
    own.parent = {};
    own.parented = false;
    own.children = {};
    own.layer = static_cast<u8>(bringId(Layer::describe(), {own.layer, 1}).index);
    copy(Thing::describe(), &tick_.thing(id), &own);
}

} // namespace clew::update
