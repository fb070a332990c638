#include "sim/saves/data.h"

#include "core/packing.h"
#include "sim/tick.h"

namespace clew {
namespace {

/// These are in players' files, so their numbers never change. A table is its keys and values, and then a nil.
enum class DataCode : u8 { Nil, False, True, Number, String, Vector, Table, Seen, Object, Thing };

/// Whether a native object means the same in another World.
bool standsAlone(const Type& type, int depth = 0) {
    if (type.form == Form::Ref || type.form == Form::Id || type.form == Form::Any || depth > 8) return false;
    if (type.form == Form::List) return standsAlone(type.element(), depth + 1);
    return std::ranges::all_of(
        type.fields, [&](const Field& field) { return !field.saved() || standsAlone(field.type(), depth + 1); });
}

Value readObject(Tick& tick, ByteReader& in) {
    const Type* type = tick.api.findObjectType(in.string());
    ByteReader fields(in.string());
    if (!type || type->passing != Passing::Object || !standsAlone(*type)) return {};
    Any object(*type);
    Unpacker(fields, Keying::ByName).unpack(*type, object.data());
    return tick.addObject(std::move(object));
}

} // namespace

std::string_view DataWriter::obstacle(Value value) const {
    if (value.isFunction()) return "function";
    if (value.is(luawe::Tag::Thread)) return "coroutine";
    if (!value.isHandle()) return value.is(luawe::Tag::Marker) || value.is(luawe::Tag::Cell) ? "corrupt value" : "";
    const Class& owner = world_.game->api.classOf(value);
    if (!owner.part) return owner.sort == Class::Sort::Object && standsAlone(*owner.type) ? "" : owner.name;
    const Thing* thing = world_.play.things.pool.find(idOf(value));
    return thing && !thing->name.isNil() ? "" : "thing with no name";
}

void DataWriter::string(std::string_view text) {
    out_.fixed(DataCode::String);
    out_.string(text);
}

void DataWriter::beginTable() {
    out_.fixed(DataCode::Table);
    ++count_;
}

void DataWriter::handle(Value value) {
    if (const Objects::Object* object = world_.play.objects.find(value)) {
        ByteWriter fields;
        Packer(fields, Keying::ByName).pack(*object->value.type(), object->value.data());
        numbers_[value.bits] = count_++;
        out_.fixed(DataCode::Object);
        out_.string(object->value.type()->name);
        out_.string(fields.bytes());
    } else {
        out_.fixed(DataCode::Thing);
        out_.string(world_.play.memory.text(world_.play.things.pool.find(idOf(value))->name));
    }
}

void DataWriter::value(Value root) {
    const luawe::Memory& memory = world_.play.memory;
    if (const std::string_view what = obstacle(root); !what.empty()) {
        dropped.push_back({"", std::string(what)});
        root = {};
    }
    for (std::vector<Value> pending{root}; !pending.empty();) {
        const Value next = pending.back();
        pending.pop_back();
        if (next.isNumber()) {
            out_.fixed(DataCode::Number);
            out_.fixed(next.bits);
        } else if (next.is(luawe::Tag::String)) {
            string(memory.text(next));
        } else if (next.is(luawe::Tag::Vector)) {
            out_.fixed(DataCode::Vector);
            out_.fixed(memory.object<luawe::Vector>(next));
        } else if (!next.isHandle() && !next.is(luawe::Tag::Table)) {
            out_.fixed(next.isNil() ? DataCode::Nil : next.isTruthy() ? DataCode::True : DataCode::False);
        } else if (const auto seen = numbers_.find(next.bits); seen != numbers_.end()) {
            out_.fixed(DataCode::Seen);
            out_.count(seen->second);
        } else if (next.isHandle()) {
            handle(next);
        } else {
            numbers_[next.bits] = count_;
            beginTable();
            pending.emplace_back();
            const auto first = std::ssize(pending);
            memory.forEach(next, [&](Value key, Value item) {
                const std::string_view what = obstacle(key).empty() ? obstacle(item) : obstacle(key);
                if (what.empty())
                    pending.insert(pending.end(), {key, item});
                else
                    dropped.push_back(
                        {std::string(key.is(luawe::Tag::String) ? memory.text(key) : ""), std::string(what)});
            });
            std::reverse(pending.begin() + first, pending.end());
        }
    }
}

Value readData(Tick& tick, std::string_view bytes) {
    struct Open {
        Value table;
        std::optional<Value> key;
    };
    luawe::Memory& memory = tick.memory;
    ByteReader in(bytes);
    std::vector<Value> numbered;
    std::vector<Open> open;
    Value root;
    tick.vm.spend(bytes.size() / 8);
    do {
        const auto code = in.fixed<DataCode>();
        Value value;
        switch (code) {
        case DataCode::Nil: break;
        case DataCode::False:
        case DataCode::True: value = Value::boolean(code == DataCode::True); break;
        case DataCode::Number: value = Value::number(in.fixed<double>()); break;
        case DataCode::String: value = memory.string(in.string()); break;
        case DataCode::Vector: value = memory.vector(in.fixed<luawe::Vector>()); break;
        case DataCode::Table: value = numbered.emplace_back(memory.table()); break;
        case DataCode::Seen: value = numbered[in.below(numbered.size())]; break;
        case DataCode::Object: value = numbered.emplace_back(readObject(tick, in)); break;
        case DataCode::Thing: value = memory.get(tick.play.things.named, in.string()); break;
        default: refuse("it holds data of an unknown kind");
        }

        if (open.empty())
            root = value;
        else if (const std::optional<Value> key = std::exchange(open.back().key, {}))
            key->isNil() ? void() : memory.set(open.back().table, *key, value);
        else if (code == DataCode::Nil)
            open.pop_back();
        else
            open.back().key = value;
        if (code == DataCode::Table) open.push_back({value});
    } while (!open.empty());
    return root;
}

} // namespace clew
