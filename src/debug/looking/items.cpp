#include "debug/looking/items.h"

#include "core/strings.h"
#include "debug/looking/summary.h"
#include "sim/binding/access.h"

namespace clew::debug {
namespace {

using ValueTag = luawe::Tag;

/// Makes the items in one parent, or only some of them.
class Lister {
public:
    Lister(Tick& tick, const Item& parent, size_t first, size_t most)
        : tick_(tick), parent_(parent), skipped_(first), most_(most) {}

    std::vector<Item> items;

    void list() {
        switch (parent_.sort) {
        case Item::Sort::Value: return parent_.value.isHandle() ? addMembers() : addEntries();
        case Item::Sort::Locals: return addVariables(localsOf(tick_, frame()), true);
        case Item::Sort::Upvalues: return addVariables(upvaluesOf(tick_, frame()), false);
        case Item::Sort::File:
            return addVariables(variablesOfFile(tick_, parent_.snapshot->running(),
                                    tick_.vm.program.functionAt(parent_.context.pc)->script),
                false);
        case Item::Sort::Files: return addFiles();
        case Item::Sort::Things: return addThings();
        case Item::Sort::Globals: return addGlobals();
        }
    }

    Item& add(std::string name, Value value, std::string expression) {
        parent_.snapshot->keep(value);
        const bool isTable = value.is(ValueTag::Table);
        return items.emplace_back(Item{.name = std::move(name),
            .summary = summaryOf(tick_, value),
            .type = std::string(tick_.vm.fullTypeName(value)),
            .opens = isTable || value.isHandle(),
            .listed = isTable ? tick_.memory.items(value).size() : 0,
            .expression = std::move(expression),
            .context = parent_.context,
            .snapshot = parent_.snapshot,
            .value = value});
    }

    void addEntry(Value key, Value value) {
        if (!isWanted()) return;
        const bool isText = key.is(ValueTag::String);
        const std::string text(isText ? tick_.memory.text(key) : "");
        const bool isPlain = isText || key.isNumber() || key.isBoolean();
        const std::string step = isIdentifier(text)
                                     ? '.' + text
                                     : fmt::format("[{}]", isText ? literalOf(text) : summaryOf(tick_, key, 0));
        Item& item = add(isIdentifier(text) ? text : step, value, isPlain ? pathTo(step) : "");
        item.isCopy = parent_.isCopy && !value.isHandle();
        if (isPlain) item.target = targetOf(item, {isText ? Value() : key, text});
    }

private:
    /// Whether the next one is among those that were asked for.
    bool isWanted() {
        if (skipped_ == 0) return items.size() < most_;
        --skipped_;
        return false;
    }

    Frame frame() { return *findFrame(tick_, parent_.snapshot->running(), *parent_.context.frame); }

    /// A path from a thing or from `state` goes on through named fields, so it holds through a restore or a load.
    [[nodiscard]] std::optional<Target> targetOf(const Item& child, Target::Key key) const {
        if (parent_.isCopy) return parent_.target;
        const Value holder = parent_.value;
        const bool isEntity = holder.isHandle() && tick_.api.classOf(holder).sort != Class::Sort::Object;
        const bool goesOn = !isEntity && parent_.target && parent_.target->sort == Target::Sort::Entity &&
                            key.value.isNil();
        Target target = goesOn
                            ? *parent_.target
                            : Target{.sort = isEntity ? Target::Sort::Entity : Target::Sort::Object, .holder = holder};
        target.name = child.expression.empty() || !parent_.context.subject.isNil() ? child.name : child.expression;
        target.keys.push_back(std::move(key));
        return target;
    }

    [[nodiscard]] std::string pathTo(std::string_view step) const {
        return parent_.expression.empty() ? "" : fmt::format("{}{}", parent_.expression, step);
    }

    void addEntries() {
        if (!parent_.value.is(ValueTag::Table)) return;
        // With its holes, so that the positions are those that a client asks for.
        const size_t length = tick_.memory.items(parent_.value).size();
        for (size_t i = 0; i < length; ++i)
            addEntry(Value::number(static_cast<double>(i + 1)), tick_.memory.items(parent_.value)[i]);
        for (const luawe::Entry entry : tick_.memory.entries(tick_.memory.object<luawe::Table>(parent_.value))) {
            if (!entry.value.isNil()) addEntry(entry.key, entry.value);
        }
        if (const Value metatable = tick_.memory.metatableOf(parent_.value); !metatable.isNil() && isWanted())
            add("(metatable)", metatable, "");
    }

    void addMembers() {
        for (const Member& member : tick_.api.classOf(parent_.value).members) {
            if (!member.field || member.type == &EventSlot::describe() ||
                tick_.memory.text(member.key) != member.field->name)
                continue;
            Value value;
            if (errorOf([&] { value = getMember(tick_, parent_.value, member); }) || !isWanted()) continue;
            const std::string name(member.field->name);
            Item& item = add(name, value, pathTo('.' + name));
            item.isCopy = !isHeldInPlace(member);
            if (canWatch(member)) item.target = targetOf(item, {{}, name});
        }
    }

    void addVariables(const std::vector<Variable>& variables, bool areLocals) {
        for (const Variable& each : variables) {
            if (!isWanted()) continue;
            const std::string name(each.name);
            const luawe::Program::Script& script = tick_.vm.program.scripts[each.script];
            Target target{.name = name, .script = script.source.name, .variable = name, .digest = script.digest};
            if (!each.cell.isNil()) {
                target.sort = Target::Sort::Object;
                target.holder = each.cell;
            } else if (each.declared) {
                target.sort = Target::Sort::Local;
                target.declaredAt = each.declared->declaredAt;
            }
            const std::optional<FrameId> owner = areLocals ? parent_.context.frame : frameOfFile(each.script);
            target.frame = owner.value_or(FrameId());
            Item& item = add(name, each.value, name);
            if (target.sort != Target::Sort::Local ||
                (owner && !each.declared->isConstant && (areLocals || each.declared->ofFile)))
                item.target = std::move(target);
        }
    }

    /// The one in which a file's own body is running or waiting.
    std::optional<FrameId> frameOfFile(u32 script) {
        const luawe::Program& program = tick_.vm.program;
        const auto [found, isNew] = fileFrames_.try_emplace(script);
        const Frames running = isNew ? parent_.snapshot->running() : Frames();
        for (u32 i = 0; isNew && !found->second && i < tick_.play.tasks.pool.slots(); ++i) {
            for (const Frame& each : framesOf(tick_, running, tick_.play.tasks.pool.idAt(i))) {
                if (program.functionAt(each.pc) == &program.functions[program.scripts[script].lastFunction])
                    found->second = each.id;
            }
        }
        return found->second;
    }

    void addFiles() {
        const luawe::Program& program = tick_.vm.program;
        for (const luawe::Program::Script& script : program.scripts) {
            if (!isAuthors(script) || isStory(script) || script.isRetired || !isWanted()) continue;
            items.push_back({.name = script.source.name,
                .opens = true,
                .context = {program.functions[script.lastFunction].end - 1},
                .snapshot = parent_.snapshot,
                .sort = Item::Sort::File});
        }
    }

    void addThings() {
        size_t count = 0;
        tick_.play.things.forEach([&](Id<Thing> id, const Thing&) {
            ++count;
            if (isWanted())
                add(fmt::format("[{}]", count), tick_.handleOf(id), "it").context = {.subject = tick_.handleOf(id)};
        });
    }

    void addGlobals() {
        for (const auto& [name, value] : tick_.vm.program.builtins()) {
            if (value.isHandle() && isWanted()) add(name, value, name);
        }
    }

    Tick& tick_;
    const Item& parent_;
    size_t skipped_;
    size_t most_;
    std::map<u32, std::optional<FrameId>> fileFrames_;
};

std::optional<Item> findIn(const Item& parent, std::string_view name) {
    std::vector<Item> items = itemsIn(parent);
    const auto found = std::ranges::find(items, name, &Item::name);
    return found == items.end() ? std::nullopt : std::optional(std::move(*found));
}

} // namespace

std::vector<Item> scopesOf(const std::shared_ptr<Snapshot>& snapshot, const Context& context) {
    const luawe::Program& program = snapshot->world.play.programIn(*snapshot->world.game);
    std::vector<Item> scopes;
    const auto add = [&](std::string name, Item::Sort sort, const Context& within) -> Item& {
        return scopes.emplace_back(
            Item{.name = std::move(name), .opens = true, .context = within, .snapshot = snapshot, .sort = sort});
    };
    // A story's locals are not its author's.
    const luawe::FunctionCode* function = context.frame ? program.functionAt(context.pc) : nullptr;
    if (function && !isStory(program.scripts[function->script])) {
        const luawe::Program::Script& script = program.scripts[function->script];
        add("Locals", Item::Sort::Locals, context);
        add("Upvalues", Item::Sort::Upvalues, context);
        add("File", Item::Sort::File, {program.functions[script.lastFunction].end - 1});
    }
    scopes.push_back(itemOf(snapshot, program.builtin("state"), "state", {}));
    add("Things", Item::Sort::Things, {}).listed = snapshot->world.play.things.pool.size();
    add("Files", Item::Sort::Files, {});
    add("Globals", Item::Sort::Globals, {});
    return scopes;
}

std::vector<Item> itemsIn(const Item& parent, size_t first, size_t most) {
    return parent.snapshot->within([&](Tick& tick) {
        Lister lister(tick, parent, first, most);
        lister.list();
        return std::move(lister.items);
    });
}

Item itemOf(
    const std::shared_ptr<Snapshot>& snapshot, Value value, const std::string& expression, const Context& context) {
    const Item parent{.context = context, .snapshot = snapshot};
    return snapshot->within([&](Tick& tick) { return Lister(tick, parent, 0, 1).add(expression, value, expression); });
}

std::optional<Item> itemNamed(
    const std::shared_ptr<Snapshot>& snapshot, const Context& context, std::string_view path) {
    path = trim(path);
    if (path.starts_with('$')) {
        const std::optional<Item> flag = itemNamed(snapshot, {}, fmt::format("state.flags.{}", path.substr(1)));
        return flag ? flag : itemNamed(snapshot, {}, fmt::format("state.vars.{}", path.substr(1)));
    }
    if (const size_t last = path.find_last_of(".["); last != std::string_view::npos) {
        const std::optional<Item> parent = itemNamed(snapshot, context, path.substr(0, last));
        if (!parent) return std::nullopt;
        const std::string_view step = path.substr(path[last] == '.' ? last + 1 : last);
        std::optional<Item> found = findIn(*parent, step);
        if (found || !parent->value.is(ValueTag::Table) || !isIdentifier(step)) return found;
        return snapshot->within([&](Tick& tick) {
            Lister lister(tick, *parent, 0, 1);
            lister.addEntry(tick.name(step), {});
            return lister.items[0];
        });
    }
    std::vector<Item> scopes = scopesOf(snapshot, context);
    const std::vector<Item> files = itemsIn(*std::ranges::find(scopes, Item::Sort::Files, &Item::sort));
    scopes.insert(scopes.end(), files.begin(), files.end());
    for (const Item& scope : scopes) {
        const bool holdsNames = scope.sort != Item::Sort::Value && scope.sort != Item::Sort::Things &&
                                scope.sort != Item::Sort::Files;
        if (std::optional<Item> found = holdsNames ? findIn(scope, path) : std::nullopt) return found;
    }
    return std::nullopt;
}

} // namespace clew::debug
