#include "sim/saves/data.h"

#include "core/serialise/serialiser.h"
#include "sim/tick.h"

namespace clew {
namespace {

/// These are in players' files, so their numbers never change. A table is its keys and values, and then a nil.
/// A Rule is an Object, followed like a table by the script values that it holds, each under its number.
enum class DataCode : u8 {
    Nil,
    False,
    True,
    Number,
    String,
    Vector,
    Table,
    Seen,
    Object,
    Thing,
    Rule,
    Defined,
    Buffer
};

/// Writes a number in place of each script value.
class RuleSerialiser final : public Serialiser {
public:
    explicit RuleSerialiser(ByteWriter& writer) : Serialiser(writer, Keying::ByName) {}
    std::vector<Value> held;

private:
    void serialiseRef(Ref ref) override {
        if (!ref.isNil()) held.emplace_back(ref);
        out.count(ref.isNil() ? 0 : held.size());
    }
};

class RuleDeserialiser final : public Deserialiser {
public:
    RuleDeserialiser(ByteReader& reader, const luawe::Memory& memory, Value held)
        : Deserialiser(reader, Keying::ByName), memory_(memory), held_(held) {}

private:
    Ref deserialiseRef(Holds holds) override {
        const Value value = memory_.get(held_, Value::number(in.below(1U << 31)));
        const bool fits = holds == Holds::String  ? value.is(luawe::Tag::String)
                          : holds == Holds::Table ? value.is(luawe::Tag::Table)
                                                  : holds != Holds::Function || value.isFunction();
        return fits ? value : Value();
    }

    const luawe::Memory& memory_;
    Value held_;
};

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
    Deserialiser(fields, Keying::ByName).deserialise(*type, object.data());
    return tick.addObject(std::move(object));
}

} // namespace

DataWriter::DataWriter(const World& world) : world_(world) {
    if (world.play.state.defined.isNil()) return;
    world.play.memory.forEach(world.play.state.defined, [&](Value name, Value value) {
        if (name.is(luawe::Tag::String) && (value.isFunction() || value.is(luawe::Tag::Table)))
            names_.try_emplace(value.bits, name);
    });
}

std::string_view DataWriter::obstacle(Value value) const {
    if (value.isFunction()) return names_.contains(value.bits) ? "" : "function";
    if (value.is(luawe::Tag::Thread)) return "coroutine";
    if (value.is(luawe::Tag::Proxy)) return "userdata";
    if (!value.isHandle()) return value.is(luawe::Tag::Marker) || value.is(luawe::Tag::Cell) ? "corrupt value" : "";
    const Class& owner = world_.game->api.classOf(value);
    if (!owner.part)
        return owner.sort == Class::Sort::Object && (owner.type->isRule || standsAlone(*owner.type)) ? "" : owner.name;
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

void DataWriter::handle(Value value, std::vector<Value>& pending) {
    if (const Objects::Object* object = world_.play.objects.find(value)) {
        ByteWriter fields;
        const Type& type = *object->value.type();
        RuleSerialiser serialiser(fields);
        serialiser.serialise(type, object->value.data());
        numbers_[value.bits] = count_++;
        out_.fixed(type.isRule ? DataCode::Rule : DataCode::Object);
        out_.string(type.name);
        out_.string(fields.bytes());
        hasRules |= type.isRule;
        if (type.isRule) pending.emplace_back();
        for (size_t number = serialiser.held.size(); number > 0; --number) {
            const Value held = serialiser.held[number - 1];
            if (const std::string_view what = obstacle(held); what.empty())
                pending.insert(pending.end(), {held, Value::number(static_cast<double>(number))});
            else
                dropped.push_back(fmt::format("{} with a {} in it", type.name, what));
        }
    } else {
        out_.fixed(DataCode::Thing);
        out_.string(world_.play.memory.text(world_.play.things.pool.find(idOf(value))->name));
    }
}

void DataWriter::value(Value root) {
    const luawe::Memory& memory = world_.play.memory;
    if (const std::string_view what = obstacle(root); !what.empty()) {
        dropped.emplace_back(what);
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
        } else if (const auto named = names_.find(next.bits); named != names_.end()) {
            out_.fixed(DataCode::Defined);
            out_.string(memory.text(named->second));
        } else if (!next.isHandle() && !next.isObject()) {
            out_.fixed(next.isNil() ? DataCode::Nil : next.isTruthy() ? DataCode::True : DataCode::False);
        } else if (const auto seen = numbers_.find(next.bits); seen != numbers_.end()) {
            out_.fixed(DataCode::Seen);
            out_.count(seen->second);
        } else if (next.isHandle()) {
            handle(next, pending);
        } else if (next.is(luawe::Tag::Buffer)) {
            numbers_[next.bits] = count_++;
            out_.fixed(DataCode::Buffer);
            out_.string(memory.object<luawe::Buffer>(next).view());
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
                    dropped.emplace_back(what);
            });
            std::reverse(pending.begin() + first, pending.end());
        }
    }
}

Value readData(Tick& tick, std::string_view bytes) {
    struct Open {
        Value table;
        std::optional<Value> key;
        Value rule; ///< The object that waits for the table's values.
        std::string_view fields;
    };
    luawe::Memory& memory = tick.memory;
    ByteReader in(bytes);
    std::vector<Value> numbered;
    std::vector<Open> open;
    Value root;
    const auto close = [&] {
        if (Objects::Object* object = tick.play.objects.find(open.back().rule)) {
            ByteReader packed(open.back().fields);
            RuleDeserialiser(packed, memory, open.back().table)
                .deserialise(*object->value.type(), object->value.data());
            memory.heap.charge(open.back().fields.size());
        }
        open.pop_back();
    };
    tick.vm.spend(bytes.size() / 8);
    do {
        const auto code = in.fixed<DataCode>();
        Value value;
        std::string_view fields;
        switch (code) {
        case DataCode::Nil: break;
        case DataCode::False:
        case DataCode::True: value = Value::boolean(code == DataCode::True); break;
        case DataCode::Number: value = Value::number(in.fixed<double>()); break;
        case DataCode::String: value = memory.string(in.string()); break;
        case DataCode::Vector: value = memory.vector(in.fixed<luawe::Vector>()); break;
        case DataCode::Table: value = numbered.emplace_back(memory.table()); break;
        case DataCode::Buffer: value = numbered.emplace_back(memory.buffer(in.string())); break;
        case DataCode::Seen: value = numbered[in.below(numbered.size())]; break;
        case DataCode::Object: value = numbered.emplace_back(readObject(tick, in)); break;
        case DataCode::Thing: value = memory.get(tick.play.things.named, in.string()); break;
        case DataCode::Rule: {
            const Type* type = tick.api.findObjectType(in.string());
            fields = in.string();
            value = numbered.emplace_back(type && type->isRule ? tick.addObject(Any(*type)) : Value());
            break;
        }
        case DataCode::Defined: value = tick.fieldOf(tick.play.state.defined, in.string()); break;
        default: raise("it holds data of an unknown kind");
        }

        if (open.empty())
            root = value;
        else if (const std::optional<Value> key = std::exchange(open.back().key, {}))
            key->isNil() ? void() : memory.set(open.back().table, *key, value);
        else if (code == DataCode::Nil)
            close();
        else
            open.back().key = value;
        if (code == DataCode::Table) open.push_back({value});
        if (code == DataCode::Rule) open.push_back({.table = memory.table(), .rule = value, .fields = fields});
    } while (!open.empty());
    return root;
}

std::optional<double> numberInData(std::string_view data) {
    if (data.size() != 1 + sizeof(double) || data[0] != static_cast<char>(DataCode::Number)) return std::nullopt;
    return ByteReader(data.substr(1)).fixed<double>();
}

std::string dataOfNumber(double number) {
    ByteWriter out;
    out.fixed(DataCode::Number);
    out.fixed(number);
    return std::string(out.bytes());
}

} // namespace clew
