#include "solver/state_hasher.h"

#include "core/bytes/hash.h"
#include "luawe/serialise/serialiser.h"
#include "sim/kinds/sprite.h"
#include "sim/tasks/event.h"

namespace clew::solver {

namespace {

using luawe::Tag;

/// Writes what can never change, and lists the rest.
class SummarySerialiser final : public Serialiser {
public:
    SummarySerialiser(ByteWriter& writer, const luawe::Memory& memory, std::vector<Value>& changing)
        : Serialiser(writer), memory_(memory), changing_(changing) {}

private:
    void serialiseRef(Ref ref) override {
        for (std::vector<Value> waiting = {ref}; !waiting.empty();) {
            const Value value = waiting.back();
            waiting.pop_back();
            if (value.is(Tag::String)) {
                out.string(memory_.text(value));
            } else if (!value.isObject() && !value.isHandle()) {
                out.fixed(value.bits);
            } else if (const auto [seen, isNew] = numbers_.emplace(value.bits, numbers_.size());
                out.count(seen->second), isNew) {
                if (!value.is(Tag::Closure)) {
                    changing_.push_back(value);
                    continue;
                }
                auto& closure = memory_.object<luawe::Closure>(value);
                out.fixed(closure.entry);
                waiting.insert(waiting.end(), closure.upvalues(), closure.upvalues() + closure.count);
            }
        }
    }

    const luawe::Memory& memory_;
    std::vector<Value>& changing_;
    std::unordered_map<u64, size_t> numbers_;
};

} // namespace

class StateHasher::Walk final : public luawe::ValueSerialiser {
public:
    Walk(StateHasher& hasher, Tick& tick)
        : ValueSerialiser(hasher.out_, tick.memory, tick.vm.program), hasher_(hasher), tick_(tick),
          objects_(tick.play.objects.slots()) {}

    void serialise(const Type& type, const void* object) override {
        if (type.form == Form::Record)
            serialiseRecord(type, object);
        else if (type.form == Form::Id)
            serialiseValue(handleOf(type.element(), *static_cast<const RawId*>(object)));
        else if (type.form == Form::List && type.list.shared && type.list.size(object) > 0)
            serialiseShared(type, object);
        else
            ValueSerialiser::serialise(type, object);
    }

private:
    [[nodiscard]] Value handleOf(const Type& type, RawId id) const {
        return id && type.locate(&tick_, id) ? tick_.handleOf(type, id) : Value();
    }

    void serialiseRecord(const Type& type, const void* object) {
        if (&type == &Pool<Thing>::describe() || &type == &Pool<Scope>::describe()) return;
        if (&type == &Pool<Task>::describe()) return serialiseTasks();
        if (&type == &Event::describe()) return serialiseListeners(*static_cast<const Event*>(object));
        const auto [found, isNew] = hasher_.fields_.try_emplace(&type);
        std::vector<std::pair<const Field*, const Type*>>& fields = found->second;
        for (size_t i = 0; isNew && i < type.fields.size(); ++i) {
            if (type.fields[i].saved() && !type.fields[i].has(Cosmetic))
                fields.emplace_back(&type.fields[i], &type.fields[i].type());
        }
        for (const auto& each : fields)
            under([&] { return fmt::format(".{}", each.first->name); },
                [&] { serialise(*each.second, each.first->in(object)); });
    }

    void serialiseTasks() {
        tick_.play.tasks.pool.forEach([&](Id<Task> id, const Task& task) {
            if (!isPlayingClip(task)) serialiseValue(tick_.handleOf(id));
        });
        serialiseValue({});
    }

    /// Those that can never be called again are dropped only when the event next happens.
    void serialiseListeners(const Event& event) {
        const Tasks& tasks = tick_.play.tasks;
        for (const Event::Listener& each : event.listeners) {
            if (each.waiter ? tasks.pool.find(each.waiter) != nullptr : tasks.scopes.find(each.scope) != nullptr) {
                out.fixed(true);
                serialise(Event::Listener::describe(), &each);
            }
        }
        out.fixed(false);
    }

    void serialiseShared(const Type& type, const void* object) {
        const void* value = type.elementOf(object, 0);
        const auto [found, isNew] = hasher_.summaries_.try_emplace(value);
        Summary& summary = found->second;
        if (isNew) {
            summary.kept = Any(type);
            type.assign(summary.kept.data(), object);
            ByteWriter bytes;
            SummarySerialiser(bytes, tick_.memory, summary.changing).serialise(type.element(), value);
            summary.hash = hashBytes(bytes.bytes());
        }
        out.fixed(summary.hash);
        for (const Value each : summary.changing) serialiseValue(each);
    }

    bool serialiseHandle(Value handle) override {
        const luawe::Handle parts = handle.asHandle();
        const Type* type = tick_.api.classOf(handle).type;
        const bool isPooled = tick_.api.classOf(handle).sort == Class::Sort::Entity &&
                              (type == &Thing::describe() || type == &Task::describe() || type == &Scope::describe());
        if (parts.generation != 0 && !isPooled) {
            out.fixed(handle.bits);
            return false;
        }
        if (isPooled && !type->locate(&tick_, idOf(handle))) {
            out.count(0);
            return false;
        }

        if (isPooled && std::ranges::find(pooled_, handle.bits, &std::pair<u64, u32>::first) == pooled_.end())
            pooled_.emplace_back(handle.bits, 0);
        u32& number = isPooled ? std::ranges::find(pooled_, handle.bits, &std::pair<u64, u32>::first)->second
                               : objects_[parts.index];
        out.count(parts.kind + 1);
        out.count(number);
        if (number != 0) return false;
        number = ++count_;
        return true;
    }

    void serialiseContents(Value handle) override {
        const Objects::Object* object = tick_.play.objects.find(handle);
        const Type& type = *tick_.api.classOf(handle).type;
        serialise(type, object ? object->value.data() : type.locate(&tick_, idOf(handle)));
    }

    void serialiseTable(const luawe::Table& table) override {
        const luawe::Memory& memory = tick_.memory;
        const bool isFlags = &table == &memory.object<luawe::Table>(tick_.play.state.flags);
        const std::span<const Value> items = memory.items(table);
        out.count(items.size());
        for (size_t i = 0; i < items.size(); ++i)
            under([&] { return fmt::format("[{}]", i + 1); }, [&] { serialiseValue(items[i]); });

        entries_.clear();
        for (const luawe::Entry& entry : memory.entries(table)) {
            if (isFlags ? entry.value.isTruthy() : !entry.value.isNil()) entries_.push_back(&entry);
        }
        // A constant string lies at one offset in every World. Other objects have no order but that of adding.
        const auto rank = [&](Value key) {
            return !key.isObject() && !key.isHandle()       ? 0
                   : !key.is(Tag::String)                   ? 2
                   : memory.heap.isPermanent(key.payload()) ? 0
                                                            : 1;
        };
        std::ranges::sort(entries_, [&](const luawe::Entry* a, const luawe::Entry* b) {
            if (rank(a->key) != rank(b->key)) return rank(a->key) < rank(b->key);
            return rank(a->key) == 0   ? a->key.bits < b->key.bits
                   : rank(a->key) == 1 ? memory.text(a->key) < memory.text(b->key)
                                       : a < b;
        });
        out.count(entries_.size());
        for (const luawe::Entry* entry : entries_) {
            under([&] { return entry->key.is(Tag::String) ? fmt::format(".{}", memory.text(entry->key)) : "[?]"; },
                [&] {
                    out.fixed(static_cast<u8>(rank(entry->key)));
                    if (rank(entry->key) == 0)
                        out.fixed(entry->key.bits);
                    else
                        serialiseValue(entry->key);
                    serialiseValue(entry->value);
                });
        }
        serialiseValue(table.metatable != 0 ? Value(Tag::Table, table.metatable) : Value());
    }

    /// How many entries it has is for serialiseTable to say, since a deleted one does not count.
    void serialiseShape(const luawe::Table& /*table*/) override {}

    StateHasher& hasher_;
    Tick& tick_;
    std::vector<u32> objects_;
    std::vector<std::pair<u64, u32>> pooled_;
    std::vector<const luawe::Entry*> entries_;
    u32 count_ = 0;
};

std::string_view StateHasher::walk(Tick& tick, Trail* trail) {
    if (summaries_.size() > 4096) summaries_.clear();
    out_.clear();
    Walk walk(*this, tick);
    walk.trail = trail;
    walk.serialise(Play::describe(), &tick.play);
    walk.serialiseScripts();
    walk.finish();
    return out_.bytes();
}

u64 StateHasher::keyOf(Tick& tick) { return hashBytes(walk(tick, nullptr)); }

std::string StateHasher::difference(Tick& a, Tick& b) {
    const std::string first(walk(a, nullptr));
    const std::string_view second = walk(b, nullptr);
    Trail trail{static_cast<size_t>(std::ranges::mismatch(first, second).in1 - first.begin())};
    walk(b, &trail);
    return trail.found.value_or("");
}

} // namespace clew::solver
