#include "sim/saves/named.h"

#include "core/serialise/serialiser.h"
#include "sim/binding/access.h"
#include "sim/saves/data.h"
#include "sim/text/i18n.h"
#include "sim/tick.h"
#include "text/text.h"

namespace clew {
namespace {

struct Capture {
    ProfileLedger ledger;
    std::string data;

    static const Type& describe() {
        static const Type type = record<Capture>(
            "Capture", "", {internal("earnings", &Capture::ledger), internal("data", &Capture::data)});
        return type;
    }
};

constexpr std::array<std::string_view, 2> tableNames = {"flags", "vars"};

/// Writes a property as a script would give it. False for one that is not plain data.
bool writeProperty(DataWriter& out, const World& world, const Type& type, const void* at) {
    const Play& play = world.play;
    if (&type == &Color::describe()) {
        out.string(static_cast<const Color*>(at)->text());
    } else if (&type == &Tags::describe()) {
        std::string names;
        for (size_t i = 0; i < std::min<size_t>(play.things.tagNames.size(), 64); ++i) {
            if (static_cast<const Tags*>(at)->bits >> i & 1)
                names.append(play.memory.text(play.things.tagNames[i])).push_back(',');
        }
        out.string(names);
    } else if (&type == &Text::describe()) {
        const auto& text = *static_cast<const Text*>(at);
        if (!text.values.empty()) {
            out.string(translatorOf(world)(text).text);
            return true;
        }
        if (text.translations.empty()) {
            out.string(text.source);
            return true;
        }
        out.beginTable();
        for (const Text::Translation& each : text.translations) {
            out.string(each.language);
            out.string(each.forms.empty() ? "" : each.forms[0]);
        }
        out.endTable();
    } else if (type.form == Form::Bool) {
        out.value(Value::boolean(*static_cast<const bool*>(at)));
    } else if (type.form == Form::Integer || type.form == Form::Number) {
        out.number(type.readNumber(at));
    } else if (type.form == Form::String || type.form == Form::Choice) {
        out.string(type.form == Form::String ? *static_cast<const std::string*>(at)
                                             : type.choices[*static_cast<const u8*>(at)]);
    } else {
        return false;
    }
    return true;
}

void writeChangedFields(DataWriter& out, const World& world, const Type& type, const void* was, const void* is) {
    for (const Field& field : type.fields) {
        if (!field.saved() || field.has(Internal | ReadOnly)) continue;
        DataWriter before(world);
        DataWriter after(world);
        if (!writeProperty(before, world, field.type(), field.in(was))) continue;
        writeProperty(after, world, field.type(), field.in(is));
        if (before.bytes() == after.bytes()) continue;
        out.string(field.name);
        writeProperty(out, world, field.type(), field.in(is));
    }
}

void writeChanges(DataWriter& out, const World& world, const Original& original, const Thing& thing) {
    out.beginTable();
    if (thing.image != original.thing.image && !thing.image.isNil()) {
        out.string("image");
        out.value(thing.image);
    }
    if (thing.frame != original.thing.frame && !world.play.tasks.pool.find(thing.animation)) {
        out.string("frame");
        out.number(thing.frame);
    }
    writeChangedFields(out, world, Thing::describe(), &original.thing, &thing);
    const Objects::Object* part = world.play.objects.find(thing.part);
    if (part && part->value.type() == original.part.type())
        writeChangedFields(out, world, *original.part.type(), original.part.data(), part->value.data());
    if (!thing.data.isNil()) {
        out.string("data");
        out.value(thing.data);
    }
    out.endTable();
}

void writeThings(DataWriter& out, const World& world) {
    const Play& play = world.play;
    out.beginTable();
    play.memory.forEach(play.state.originals, [&](Value name, Value handle) {
        const auto* original = play.objects.get<Original>(handle);
        if (!original || !name.is(luawe::Tag::String)) return;
        out.value(name);
        if (const Thing* thing = play.things.pool.find(idOf(play.memory.get(play.things.named, name))))
            writeChanges(out, world, *original, *thing);
        else
            out.value(Value::boolean(false));
    });
    if (!play.state.awaited.isNil())
        play.memory.forEach(play.state.awaited, [&](Value name, Value changes) {
            out.value(name);
            out.value(changes);
        });
    out.endTable();
}

Value tableIn(const luawe::Memory& memory, Value table, Value key) {
    const Value found = table.is(luawe::Tag::Table) ? memory.get(table, key) : Value();
    return found.is(luawe::Tag::Table) ? found : Value();
}

/// Calls `visit(key, value)` for each pair of `table`, which may be nil.
template <class Visit> void eachPair(const luawe::Memory& memory, Value table, Visit visit) {
    if (!table.isNil()) memory.forEach(table, visit);
}

/// Lets each rule object in `saved` inherit from the one that the new game has in the same place.
void inheritWithin(Tick& tick, Value saved, Value fresh) {
    luawe::Memory& memory = tick.memory;
    const Value seen = memory.table();
    for (std::vector<std::pair<Value, Value>> pending{{saved, fresh}}; !pending.empty();) {
        const Value old = pending.back().first;
        const Value made = pending.back().second;
        pending.pop_back();
        Objects::Object* object = tick.play.objects.find(old);
        const Type* type = object ? object->value.type() : nullptr;
        if (const void* other = type && type->inherit && old != made ? tick.objectOf(*type, made) : nullptr)
            type->inherit(object->value.data(), other);
        if (!old.is(luawe::Tag::Table) || !made.is(luawe::Tag::Table) || !memory.get(seen, made).isNil()) continue;
        memory.set(seen, made, Value::boolean(true));
        memory.forEach(made, [&](Value key, Value item) { pending.emplace_back(memory.get(old, key), item); });
    }
}

std::string bytesOf(const Tick& tick, Value value) {
    DataWriter out(tick.world);
    out.value(value);
    return std::string(out.bytes());
}

/// Runs the migrations. Says why, if what they did takes a fresh start.
std::optional<std::string> migrateOrAskForMore(Tick& tick, Value saved, u32 version) {
    const luawe::Memory& memory = tick.memory;
    const std::string kits = bytesOf(tick, memory.get(saved, "kits"));
    const std::string place = bytesOf(tick, memory.get(saved, "place"));
    migrate(tick, saved, version);
    if (memory.get(saved, "fresh").isTruthy()) return "a migration asked for a fresh start";
    if (bytesOf(tick, memory.get(saved, "kits")) != kits) return "a migration changed a kit's data";
    if (bytesOf(tick, memory.get(saved, "place")) != place) return "a migration gave it another place";
    return std::nullopt;
}

void readRecords(Tick& tick, Value saved) {
    const luawe::Memory& memory = tick.memory;
    State& state = tick.play.state;
    state.records.clear();
    state.recordIndex.drop();
    eachPair(memory, tableIn(memory, saved, tick.name("records")), [&](Value key, Value count) {
        if (key.is(luawe::Tag::String) && count.isNumber())
            state.records.push_back(
                {std::string(memory.text(key)), static_cast<u32>(maths::clamp(count.asNumber(), 0, 1e9))});
    });
}

void applyChanges(Tick& tick, Id<Thing> id, Value changes) {
    if (!changes.is(luawe::Tag::Table)) {
        // The script that made it is still using it. Its `destroyed` event has had its day.
        tick.thing(id).visible = tick.thing(id).collides = false;
        return tick.doomed.push_back(id);
    }
    const Value handle = tick.handleOf(id);
    const auto apply = [&](Value key, Value value) {
        Thing& thing = tick.thing(id);
        if (key != tick.name("data") || thing.data.isNil() || !value.is(luawe::Tag::Table))
            return setMember(tick, handle, memberOf(tick, handle, key), value);
        tick.memory.forEach(value, [&](Value field, Value item) { tick.memory.set(thing.data, field, item); });
    };
    tick.memory.forEach(changes, [&](Value key, Value value) {
        if (const std::optional<std::string> why = errorOf([&] { apply(key, value); }))
            tick.warn(fmt::format("a saved change to {} no longer fits: {}", tick.toString(handle), *why));
    });
}

} // namespace

std::string captureNamed(const World& world) {
    const luawe::Memory& memory = world.play.memory;
    const State& state = world.play.state;
    const std::array<Value, 2> tables = {state.flags, state.vars};
    DataWriter out(world);
    out.beginTable();
    for (size_t i = 0; i < tables.size(); ++i) {
        out.string(tableNames[i]);
        out.value(tables[i]);
    }
    out.string("place");
    out.string(state.place);
    out.string("things");
    writeThings(out, world);
    out.string("records");
    out.beginTable();
    for (const auto& [key, count] : state.records) {
        out.string(key);
        out.number(count);
    }
    out.endTable();
    out.string("kits");
    out.beginTable();
    for (const Updatable* kit : world.game->updatables) kit->writeNamed(world, out);
    out.endTable();
    out.string("cleared");
    out.beginTable();
    for (size_t i = 0; i < tables.size(); ++i) {
        out.string(tableNames[i]);
        out.beginTable();
        eachPair(
            memory, tableIn(memory, state.defaults, Value::number(static_cast<double>(i + 1))), [&](Value key, Value) {
                if (key.is(luawe::Tag::String) && memory.get(tables[i], key).isNil()) {
                    out.value(key);
                    out.value(Value::boolean(true));
                }
            });
        out.endTable();
    }
    out.endTable();
    out.endTable();

    return serialiseByName(Capture{world.play.ledger, std::string(out.bytes())});
}

void migrate(Tick& tick, Value saved, u32 version) {
    const Tick::Keep kept(tick, saved);
    const std::vector<Migration>& migrations = tick.play.state.migrations;
    for (size_t i = 0; i < migrations.size(); ++i) { // NOLINT(modernize-loop-convert): a script can add to it.
        if (migrations[i].version > version) tick.vm.call(migrations[i].function, {saved});
    }
}

void migrateInPlace(Tick& tick, u32 version) {
    luawe::Memory& memory = tick.memory;
    State& state = tick.play.state;
    if (state.migrations.empty() || state.migrations.back().version <= version) return;
    const Value saved = readData(tick, deserialiseByName<Capture>(captureNamed(tick.world)).data);
    const std::array<Value, 2> tables = {state.flags, state.vars};
    for (size_t i = 0; i < tables.size(); ++i) memory.set(saved, tableNames[i], tables[i]);

    std::map<std::string, std::string, std::less<>> things;
    memory.forEach(memory.get(saved, "things"),
        [&](Value name, Value changes) { things.emplace(memory.text(name), bytesOf(tick, changes)); });
    if (const std::optional<std::string> why = migrateOrAskForMore(tick, saved, version)) raise("{}", *why);

    for (size_t i = 0; i < tables.size(); ++i) {
        const Value table = tableIn(memory, saved, tick.name(tableNames[i]));
        if (table == tables[i]) continue;
        memory.clear(tables[i]);
        eachPair(memory, table, [&](Value key, Value value) { memory.set(tables[i], key, value); });
    }
    readRecords(tick, saved);
    eachPair(memory, tableIn(memory, saved, tick.name("things")), [&](Value name, Value changes) {
        const auto before = name.is(luawe::Tag::String) ? things.find(memory.text(name)) : things.end();
        const Id<Thing> id{idOf(memory.get(tick.play.things.named, name))};
        if (tick.play.things.pool.find(id) && (before == things.end() || before->second != bytesOf(tick, changes)))
            applyChanges(tick, id, changes);
    });
    tick.removeDoomed();
}

bool resumeNamed(Tick& tick, std::string_view captured, u32 version) {
    luawe::Memory& memory = tick.memory;
    State& state = tick.play.state;
    auto capture = deserialiseByName<Capture>(captured);
    const Value saved = readData(tick, capture.data);
    if (!saved.is(luawe::Tag::Table)) raise("it has no named data");
    const bool wasAskedFor = migrateOrAskForMore(tick, saved, version).has_value();
    inheritWithin(tick, memory.get(saved, "vars"), state.vars);

    const std::array<Value, 2> tables = {state.flags, state.vars};
    for (size_t i = 0; i < tables.size(); ++i) {
        const Name name = tick.name(tableNames[i]);
        eachPair(memory, tableIn(memory, tableIn(memory, saved, tick.name("cleared")), name),
            [&](Value key, Value) { memory.set(tables[i], key, Value()); });
        eachPair(
            memory, tableIn(memory, saved, name), [&](Value key, Value value) { memory.set(tables[i], key, value); });
    }
    if (const Value place = memory.get(saved, "place");
        place.is(luawe::Tag::String) && state.place != memory.text(place)) {
        state.place = memory.text(place);
        state.placeTitle = {};
    }
    tick.play.ledger = std::move(capture.ledger);
    readRecords(tick, saved);
    const Tick::Keep kept(tick, saved);
    for (const Kit* kit : tick.game.kits) {
        const auto* updatable = kit->as<Updatable>();
        if (!updatable) continue;
        updatable->readNamed(
            tick, tableIn(memory, tableIn(memory, saved, tick.name("kits")), tick.name(kit->traits.name)));
        updatable->resume(tick);
    }

    state.awaited = {memory.table()};
    eachPair(memory, tableIn(memory, saved, tick.name("things")), [&](Value name, Value changes) {
        const Id<Thing> id{idOf(memory.get(tick.play.things.named, name))};
        if (tick.play.things.pool.find(id))
            applyChanges(tick, id, changes);
        else if (name.is(luawe::Tag::String))
            memory.set(state.awaited, name, changes);
    });
    commitState(tick);
    return wasAskedFor;
}

void rememberOriginal(Tick& tick, Id<Thing> id) {
    State& state = tick.play.state;
    Original original{tick.thing(id)};
    Thing& thing = original.thing;
    const Name name = thing.name;
    if (const Objects::Object* part = tick.play.objects.find(thing.part)) original.part = part->value;
    for (Ref* ref : std::initializer_list<Ref*>{
             &thing.part, &thing.data, &thing.children, &thing.touched, &thing.untouched, &thing.destroyed})
        *ref = {};
    if (Holdings::Owned* owned = thing.scope == rootScope ? nullptr : tick.holdings.listsOf(thing.scope))
        owned->originals.emplace_back(tick.memory.text(name));
    tick.memory.set(state.originals, name, tick.addObject(Any::of(std::move(original))));

    if (const Value changes = state.awaited.isNil() ? Value() : tick.memory.get(state.awaited, name);
        !changes.isNil()) {
        tick.memory.set(state.awaited, name, Value());
        applyChanges(tick, id, changes);
    }
}

void forgetOriginal(Tick& tick, std::string_view name) {
    const Play& play = tick.play;
    const auto* original = play.objects.get<Original>(tick.memory.get(play.state.originals, name));
    if (original && !play.tasks.scopes.find(original->thing.scope))
        tick.memory.set(play.state.originals, name, Value());
}

} // namespace clew
