#include "solver/playing/situation.h"

#include "core/bytes/hash.h"
#include "luawe/serialise/serialiser.h"
#include "sim/solving/steering.h"
#include "sim/tasks/event.h"
#include "ui/interface.h"
#include "ui/widget.h"
#include "ui/widgets/kinds.h"

namespace clew::solver {
namespace {

using luawe::Tag;

/// Begins whatever the walk writes in its own way. No value of the usual serialiser's does.
constexpr u8 ownMark = 0xFF;

/// Writes what can never change, and lists the rest.
class SummarySerialiser final : public Serialiser {
public:
    SummarySerialiser(ByteWriter& writer, const Tick& tick, const Roots& roots, std::vector<Value>& changing)
        : Serialiser(writer), tick_(tick), roots_(roots), changing_(changing) {}

private:
    void serialiseRef(Ref ref) override {
        const Atom atom = roots_.atomOf(tick_, ref);
        out.fixed(atom.bits);
        out.string(atom.bytes);
        if (atom.kind == Atom::Kind::Fresh) changing_.emplace_back(ref);
    }

    const Tick& tick_;
    const Roots& roots_;
    std::vector<Value>& changing_;
};

class ProgressSerialiser final : public Serialiser {
public:
    using Serialiser::Serialiser;

    void serialise(const Type& type, const void* object) override {
        if (type.form != Form::Record) return Serialiser::serialise(type, object);
        for (const Field& field : type.fields) {
            if (field.saved() && !field.has(Cosmetic | Instant)) serialise(field.type(), field.in(object));
        }
    }
};

} // namespace

u64 progressOf(const Step& step) {
    ByteWriter out;
    ProgressSerialiser(out).serialise(Step::describe(), &step);
    return hashBytes(out.bytes());
}

std::vector<Id<Task>> liveTasks(Tick& tick, const Tracer& tracer) {
    std::vector<std::pair<u64, Id<Task>>> ranked;
    tick.play.tasks.pool.forEach([&](Id<Task> id, const Task& task) {
        if (tracer.standingOf(id).isHidden) return;
        Value function = task.timer;
        if (Value(task.thread).is(Tag::Thread)) {
            const auto& thread = tick.memory.object<luawe::Thread>(task.thread);
            if (thread.slots > 0) function = *tick.memory.heap.at<Value>(thread.block);
        }
        ranked.emplace_back(task.step.any               ? hashBytes(task.step.any.type()->name)
                            : function.is(Tag::Closure) ? tick.memory.object<luawe::Closure>(function).entry
                                                        : 0,
            id);
    });
    std::ranges::stable_sort(ranked, {}, &std::pair<u64, Id<Task>>::first);
    std::vector<Id<Task>> ids;
    for (const auto& [rank, id] : ranked) ids.push_back(id);
    return ids;
}

class SituationHasher::Walk final : public luawe::ValueSerialiser {
public:
    Walk(SituationHasher& hasher, Tick& tick, Tracer& tracer)
        : ValueSerialiser(hasher.out_, tick.memory, tick.vm.program), hasher_(hasher), tick_(tick), tracer_(tracer),
          roots_(*tracer.basis().roots), assumptions_(tracer.basis().assumptions) {
        abbreviates = true;
    }

    ByteWriter streams;

    void run() {
        for (const Id<Task> id : liveTasks(tick_, tracer_))
            under([] { return "the tasks that are waiting"; }, [&] { serialiseValue(tick_.handleOf(id)); });
        serialise(Play::describe(), &tick_.play);
        serialise(Random::describe(), &tick_.memory.random);
        for (const Value each : tick_.memory.modules) serialiseValue(each);
        for (const Value each : changingRoots()) under([&] { return nameOfRoot(each); }, [&] { serialiseRoot(each); });
        serialiseFreshVariables();
        for (const Record& each : tick_.play.state.records) {
            if (tracer_.keeps(aspects::known) && each.key.starts_with("known:")) out.string(each.key);
        }
        solvableKitOf(tick_.game)->digest(tick_, out);
        finish();
        for (const Value each : threads_) {
            const auto& thread = tick_.memory.object<luawe::Thread>(each);
            for (Value& slot : std::span(tick_.memory.heap.at<Value>(thread.block), thread.slots)) {
                slot = tracer_.concrete(slot);
                tick_.memory.barrier(slot);
            }
        }
    }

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

    [[nodiscard]] std::string nameOfRoot(Value root) const {
        return roots_.nameOf(tick_, addressOfRoot(*roots_.numberOf(root)));
    }

    /// Whether an object's contents are no part of the situation.
    [[nodiscard]] bool isLeftOut(const Type& type) const {
        if (type.isRule) return !tracer_.keeps(type.name);
        if (type.name == aspects::streams) return !tracer_.keeps(aspects::streams);
        if (&type == &Thing::describe()) return !tracer_.keeps(aspects::things);
        if (&type == &Text::describe() || type.name == "Ladder") return !tracer_.keeps(aspects::words);
        return type.base != nullptr || type.name == "Voice";
    }

    const std::vector<Value>& changingRoots() {
        if (hasher_.changingRoots_) return *hasher_.changingRoots_;
        std::vector<Value>& found = hasher_.changingRoots_.emplace();
        for (const Value each : roots_.all()) {
            const Type* type = each.isHandle() ? tick_.api.classOf(each).type : nullptr;
            const bool isPart = type && std::ranges::count(tick_.api.kinds, type, &Kind::type) > 0;
            const bool isChanging = type ? !isLeftOut(*type) && !isPart && type != &Step::describe() &&
                                               type != &Task::describe() && type != &Thing::describe()
                                         : each.is(Tag::Thread) || each.is(Tag::Buffer) ||
                                               assumptions_.keepingOf(*roots_.numberOf(each)) != Survey::None;
            // A task's thread comes with its task.
            if (isChanging && !(each.is(Tag::Thread) && isOfTask(each))) found.push_back(each);
        }
        return found;
    }

    [[nodiscard]] bool isOfTask(Value thread) const {
        const luawe::Thread::Status status = tick_.memory.object<luawe::Thread>(thread).status;
        bool isOwned = status == luawe::Thread::Status::Waiting || status == luawe::Thread::Status::Dead;
        tick_.play.tasks.pool.forEach([&](Id<Task>, const Task& task) { isOwned |= Value(task.thread) == thread; });
        return isOwned;
    }

    void serialiseRoot(Value root) {
        if (root.is(Tag::Table)) return serialiseTable(tick_.memory.object<luawe::Table>(root));
        if (root.is(Tag::Buffer)) return out.string(tick_.memory.object<luawe::Buffer>(root).view());
        if (root.is(Tag::Thread) || isPooled(tick_.api, root)) return serialiseValue(root);
        serialiseContents(root);
    }

    void serialiseFreshVariables() {
        Names addresses = assumptions_.fresh;
        for (const auto& [address, use] : tracer_.trace.uses) {
            if (use.isWritten && address[0] != 'f') addresses.insert(address);
        }
        for (const Address& address : addresses) {
            const Value value = roots_.valueAt(tick_, address);
            if (roots_.atomOf(tick_, value).kind != Atom::Kind::Fresh) continue;
            if (value.isHandle() && isGone(value)) continue;
            out.string(address);
            under([&] { return roots_.nameOf(tick_, address); }, [&] { serialiseValue(value); });
        }
    }

    void serialiseRecord(const Type& type, const void* object) {
        if (&type == &Pool<Task>::describe() || &type == &Pool<Scope>::describe()) return;
        if (&type == &Things::describe()) return serialiseThings();
        if (&type == &Event::describe()) return serialiseListeners(*static_cast<const Event*>(object));
        if (&type == &Text::describe() && isLeftOut(type)) return;
        if (&type == &Random::describe()) {
            if (const auto& random = *static_cast<const Random*>(object); !random.isLoaded()) streams.fixed(random);
            return;
        }
        if (&type == &ui::Interface::describe()) {
            for (const Ref each : static_cast<const ui::Interface*>(object)->roots) serialiseWidget(each, 0);
            return;
        }
        const auto [found, isNew] = hasher_.fields_.try_emplace(&type);
        const bool isWords = type.name == "Ladder";
        for (size_t i = 0; isNew && i < type.fields.size(); ++i) {
            if (type.fields[i].saved() && (isWords || !type.fields[i].has(Cosmetic | Instant)))
                found->second.push_back(&type.fields[i]);
        }
        for (const Field* each : found->second)
            under([&] { return fmt::format(".{}", each->name); }, [&] { serialise(each->type(), each->in(object)); });
    }

    void serialiseThings() {
        const Things& things = tick_.play.things;
        for (size_t i = 0; tracer_.keeps(aspects::things) && i < things.order.size(); ++i)
            under([] { return ", a thing"; }, [&] { serialiseValue(handleOf(Thing::describe(), things.order[i])); });
    }

    /// Those that only show something are left out, unless scripts look at them.
    void serialiseWidget(Ref handle, int depth) {
        const ui::Found widget = ui::findWidget(tick_.play, handle);
        if (!widget || depth > 64 || !tick_.play.tasks.scopes.find(widget->scope)) return;
        const Any& whole = tick_.play.objects.find(handle)->value;
        const size_t before = out.size();
        for (const Ref child : widget->children) serialiseWidget(child, depth + 1);
        const bool isKept = tracer_.keeps(aspects::widgets);
        if (!isKept && !tracer_.basis().roles.isInTheWay(*widget.widget) && widget->update.isNil() &&
            out.size() == before)
            return;
        out.string(whole.type()->name);
        out.fixed(std::array{widget->x, widget->y, widget->w, widget->h});
        out.fixed(std::array{widget->visible, widget->enabled, widget->blocks, widget->modal});
        serialise(Condition::describe(), &widget->when);
        serialiseValue(widget->update);
        serialiseValue(widget->closed);
        for (const Field& field : whole.type()->fields) {
            const bool isOffer = whole.type() == &ui::messageBoxType() &&
                                 (field.name == "choices" || field.name == "disabled");
            if (field.saved() && (isOffer || (isKept && !field.has(Cosmetic | Internal))))
                serialise(field.type(), field.in(whole.data()));
        }
        if (isKept) serialise(ui::Widget::describe(), widget.widget);
    }

    /// Those that can never be called again are dropped only when the event next happens.
    void serialiseListeners(const Event& event) {
        for (const Event::Listener& each : event.listeners) {
            if (each.waiter ? isGone(tick_.handleOf(each.waiter)) : !tick_.play.tasks.scopes.find(each.scope)) continue;
            out.fixed(true);
            serialise(Event::Listener::describe(), &each);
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
            SummarySerialiser(bytes, tick_, roots_, summary.changing).serialise(type.element(), value);
            summary.hash = hashBytes(bytes.bytes());
        }
        out.fixed(summary.hash);
        for (const Value each : summary.changing) serialiseValue(each);
    }

    /// C++ may read whatever rule object it holds.
    void serialiseRef(Ref ref) override {
        const Type* type = Value(ref).isHandle() ? tick_.api.classOf(ref).type : nullptr;
        if (type && (type->isRule || type->name == aspects::streams)) tracer_.trace.lessons.kept.emplace(type->name);
        serialiseValue(ref);
    }

    [[nodiscard]] bool isGone(Value handle) const {
        const Type& type = *tick_.api.classOf(handle).type;
        return isPooled(tick_.api, handle) &&
               (!type.locate(&tick_, idOf(handle)) ||
                   (&type == &Task::describe() && tracer_.standingOf({idOf(handle)}).isHidden));
    }

    bool abbreviate(Value value) override {
        if (Symbols::isToken(value)) {
            serialiseValue(tracer_.pin(value));
            return true;
        }
        if (value.is(Tag::Thread)) threads_.push_back(value);
        if (value.is(Tag::Cell) || value.is(Tag::Table)) tracer_.pinInside(value);
        const bool isWalked = value.is(Tag::Thread) || (value.isHandle() && isPooled(tick_.api, value));
        const std::optional<u32> number = isWalked ? std::nullopt : roots_.numberOf(value);
        if (number) {
            out.fixed(ownMark);
            out.count(*number);
        }
        return number.has_value();
    }

    bool serialiseHandle(Value handle) override {
        const Type& type = *tick_.api.classOf(handle).type;
        if (handle.asHandle().generation != 0 && !isPooled(tick_.api, handle)) {
            out.fixed(handle.bits);
            return false;
        }
        if (isLeftOut(type) || isGone(handle)) {
            out.count(0);
            return false;
        }
        const auto [found, isNew] = handles_.try_emplace(handle.bits, handles_.size());
        out.count(handle.asHandle().kind + 1);
        out.count(found->second);
        if (isNew) out.count(roots_.numberOf(handle).value_or(~0U));
        return isNew;
    }

    void serialiseContents(Value handle) override {
        const Objects::Object* object = tick_.play.objects.find(handle);
        const Type& type = *tick_.api.classOf(handle).type;
        serialise(type, object ? object->value.data() : type.locate(&tick_, idOf(handle)));
    }

    void serialiseTable(const luawe::Table& table) override {
        const luawe::Memory& memory = tick_.memory;
        const Value self(Tag::Table, static_cast<u32>(reinterpret_cast<const char*>(&table) - memory.heap.data()));
        tracer_.pinInside(self);
        const std::span<const Value> items = memory.items(table);
        out.count(items.size());
        for (size_t i = 0; i < items.size(); ++i)
            under([&] { return fmt::format("[{}]", i + 1); }, [&] { serialiseValue(items[i]); });

        std::vector<const luawe::Entry*> entries;
        for (const luawe::Entry& entry : memory.entries(table)) {
            if (!entry.value.isNil()) entries.push_back(&entry);
        }
        if (const std::optional<u32> number = roots_.numberOf(self);
            number && assumptions_.keepingOf(*number) == Survey::Keys)
            std::ranges::stable_sort(
                entries, {}, [&](const luawe::Entry* each) { return roots_.atomOf(tick_, each->key); });
        out.count(entries.size());
        for (const luawe::Entry* entry : entries) {
            under([&] { return entry->key.is(Tag::String) ? fmt::format(".{}", memory.text(entry->key)) : "[...]"; },
                [&] {
                    serialiseValue(entry->key);
                    serialiseValue(entry->value);
                });
        }
        serialiseValue(table.metatable != 0 ? Value(Tag::Table, table.metatable) : Value());
    }

    /// How many entries it has is for serialiseTable to say, since a deleted one does not count.
    void serialiseShape(const luawe::Table& /*table*/) override {}

    using Survey = Assumptions::Survey;
    SituationHasher& hasher_;
    Tick& tick_;
    Tracer& tracer_;
    const Roots& roots_;
    const Assumptions& assumptions_;
    std::unordered_map<u64, size_t> handles_;
    std::vector<Value> threads_;
};

void SituationHasher::walk(Tick& tick, Tracer& tracer, Trail* trail) {
    if (summaries_.size() > 4096) summaries_.clear();
    out_.clear();
    const Unwatched unwatched(tick);
    Walk walk(*this, tick, tracer);
    walk.trail = trail;
    walk.run();
    streams_ = hashBytes(walk.streams.bytes());
}

u64 SituationHasher::keyOf(Tick& tick, Tracer& tracer) {
    walk(tick, tracer, nullptr);
    return hashBytes(out_.bytes());
}

std::string SituationHasher::differenceFrom(std::string_view other, Tick& tick, Tracer& tracer) {
    const std::string before(other);
    walk(tick, tracer, nullptr);
    const std::string_view own = out_.bytes();
    Trail trail{static_cast<size_t>(std::ranges::mismatch(before, own).in1 - before.begin())};
    walk(tick, tracer, &trail);
    return trail.found.value_or("");
}

} // namespace clew::solver
