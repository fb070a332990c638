#include "luawe/update/succession.h"

#include "luawe/compiler/compile.h"
#include "luawe/serialise/legend.h"
#include "luawe/update/objects/constructors.h"
#include "luawe/update/waits.h"

#include <set>

namespace clew::luawe {
namespace {

class Retirement {
public:
    explicit Retirement(const Program& current) : current_(current), program_(std::make_shared<Program>(current)) {}

    /// Compares the old files that have changed with those of the new `scripts` that have.
    void add(std::span<const Source> sources, std::vector<u32> scripts, Constructors* constructors) {
        std::deque<Outline> before;
        for (const Source& source : sources) {
            const u64 digest = digestOf(before.emplace_back(source).tree, source.text);
            if (const std::optional<u32> same = findScript(*program_, source.name, digest)) {
                if (constructors) addUnchanged(*constructors, before.back(), *same);
                std::erase(scripts, *same);
                before.pop_back();
            }
        }
        if (before.empty()) return;

        const auto first = static_cast<u32>(program_->scripts.size());
        Comparison found;
        {
            std::deque<Outline> after;
            for (const u32 script : scripts) after.emplace_back(program_->scripts[script].source);
            found = matchSources(before, after);
            if (constructors) addChanged(*constructors, {before, first, after, scripts, found});
        }
        std::erase_if(found.fields, [&](const auto& each) { return !current_.start.findString(each.first).isNil(); });
        for (size_t i = 0; i < before.size(); ++i) {
            useNewNames(before[i].tree, found.fields);
            markRejoins(before[i].tree, found.files[i].reorderings);
            Result<Chunk> chunk = generate(before[i].source, before[i].tree);
            if (!chunk) raise("its source does not compile: {}", chunk.problem().text());
            renumber(found.files[i], scripts);
            retire(std::move(*chunk), std::move(found.files[i]));
        }
        succession_->changed.insert(scripts.begin(), scripts.end());
        if (hasReplaced_) return;
        succession_->fields = std::move(found.fields);
        succession_->texts = std::move(found.texts);
    }

    /// For the scripts that have been added so far.
    void noteReplaced() {
        hasReplaced_ = true;
        for (const auto& [script, matches] : succession_->scripts) {
            const auto body = succession_->functions.find(program_->scripts[script].lastFunction);
            if (body != succession_->functions.end())
                succession_->replaced[script] = program_->functions[body->second].script;
        }
    }

    std::shared_ptr<Program> finish() {
        if (succession_->scripts.empty()) return program_;
        const Waits waits(*program_, false);
        for (const u32 script : succession_->changed) {
            const Program::Script& own = program_->scripts[script];
            for (u32 function = own.firstFunction; function <= own.lastFunction; ++function)
                addInitialisers(function, waits);
        }
        dropReorderingsOfBoots();
        program_->succession = succession_;
        program_->link({});
        return program_;
    }

private:
    /// The tables are given their fields' new names, so old code must use those too.
    static void useNewNames(Tree& tree, const Renames& fields) {
        const auto rename = [&](Expr* key) {
            const auto found = key && key->is(Constant::Kind::String) ? fields.find(key->constant.text) : fields.end();
            if (found != fields.end()) key->constant.text = found->second;
        };
        for (Expr& each : tree.expressions) {
            if (each.kind == Expr::Kind::Index || each.kind == Expr::Kind::Call) rename(each.right);
            for (size_t i = 0; each.kind == Expr::Kind::Table && i < each.items.size(); i += 2) rename(each.items[i]);
        }
    }

    /// Each loop that a stretch ends in.
    static void markRejoins(Tree& tree, std::span<const Reordering> reorderings) {
        std::set<u32> ends;
        for (const Reordering& each : reorderings) {
            if (each.isInLoop) ends.insert(each.extent.end);
        }
        if (ends.empty()) return;
        for (Statement& each : tree.statements) {
            const Extent extent = tree.extentOf(each.span);
            const auto end = ends.upper_bound(extent.begin);
            each.rejoins = end != ends.end() && *end <= extent.end;
        }
    }

    static void renumber(Matches& matches, const std::vector<u32>& scripts) {
        for (auto& [key, node] : matches.functions) node.file = scripts[node.file];
        for (auto& [key, node] : matches.nodes) node.file = scripts[node.file];
        for (auto& [key, local] : matches.locals) local.file = scripts[local.file];
        for (auto& [name, global] : matches.globals) global.file = scripts[global.file];
    }

    /// What has crossed a file's first wait has come into its boot or left it, and the merge sees to that.
    void dropReorderingsOfBoots() {
        std::optional<Waits> waits;
        for (auto& [script, matches] : succession_->scripts) {
            if (std::ranges::none_of(matches.reorderings, &Reordering::isInFile)) continue;
            if (!waits) waits.emplace(*program_, true);
            const FunctionCode& file = program_->functions[program_->scripts[script].lastFunction];
            std::vector<u32> firstWaits;
            for (u32 pc = file.entry; pc < file.end && firstWaits.size() < 2; ++pc) {
                if (waits->waits(pc)) firstWaits.push_back(program_->sites[pc].node.begin);
            }
            firstWaits.resize(2, ~0U);
            std::erase_if(matches.reorderings, [&](const Reordering& each) {
                return each.isInFile && !each.isInLoop && each.extent.begin <= firstWaits[0] &&
                       each.extent.end <= firstWaits[1];
            });
        }
    }

    /// Old code shares the new code's globals, and so calls its functions.
    [[nodiscard]] std::optional<u32> slotOf(const Matches& matches, const std::string& name) const {
        const auto found = matches.globals.find(name);
        if (found == matches.globals.end() && (name != "_G" || program_->scripts.empty())) return std::nullopt;
        const Program::Script& script = program_->scripts[found == matches.globals.end() ? 0 : found->second.file];
        const std::string& own = found == matches.globals.end() ? name : found->second.name;
        return script.slots[std::ranges::lower_bound(script.globals, own) - script.globals.begin()];
    }

    void retire(Chunk chunk, Matches matches) {
        std::vector<std::optional<u32>> slots;
        for (const std::string& name : chunk.globals) slots.push_back(slotOf(matches, name));
        program_->add(std::move(chunk), slots);
        Program::Script& script = program_->scripts.back();
        script.isRetired = true;
        for (u32 function = script.firstFunction; function <= script.lastFunction; ++function) {
            const auto found = matches.functions.find(program_->functions[function].extent.key());
            if (found == matches.functions.end()) continue;
            if (const std::optional<u32> successor = findFunction(*program_, found->second.file, found->second.extent))
                succession_->functions[function] = *successor;
        }
        succession_->scripts[static_cast<u32>(program_->scripts.size() - 1)] = std::move(matches);
    }

    void addInitialisers(u32 position, const Waits& waits) {
        Program& program = *program_;
        std::vector<Variable> locals = program.functions[position].locals;
        std::ranges::copy(program.functions[position].definitions, std::back_inserter(locals));
        for (const Variable& local : locals) {
            const FunctionCode& owner = program.functions[position];
            const Declaration declared = local.declaration;
            bool canRun = declared.end > declared.begin;
            for (u32 pc = owner.entry + declared.begin; pc < owner.entry + declared.end; ++pc)
                canRun &= program.code[pc].op != Op::Vararg && !waits.waits(pc);
            if (!canRun) continue;

            FunctionCode initialiser{.name = owner.name,
                .at = owner.at,
                .entry = static_cast<u32>(program.code.size()),
                .parameters = declared.first,
                .registers = static_cast<u8>(owner.registers + 1),
                .captures = std::vector<Capture>(owner.captures.size() + 1),
                .script = owner.script};
            for (u32 pc = owner.entry + declared.begin; pc < owner.entry + declared.end; ++pc) {
                program.code.push_back(program.code[pc]);
                program.sites.push_back(program.sites[pc]);
            }
            program.code.insert(program.code.end(),
                {{Op::GetUpvalue, owner.registers, static_cast<u8>(owner.captures.size())},
                    {Op::SetList, owner.registers, declared.first, static_cast<u8>(declared.count + 1)},
                    {Op::Return, 0, 1}});
            program.sites.resize(program.code.size(), Site(program.sites.back()));
            initialiser.end = static_cast<u32>(program.code.size());
            succession_->initialisers[LocalId{owner.script, local.declaredAt}.key()] = static_cast<u32>(
                program.functions.size());
            program.functions.push_back(std::move(initialiser));
        }
    }

    const Program& current_;
    std::shared_ptr<Program> program_;
    std::shared_ptr<Succession> succession_ = std::make_shared<Succession>();
    bool hasReplaced_ = false;
};

} // namespace

std::shared_ptr<Program> withRetired(const Program& current, std::span<const Source> replaced,
    std::span<const Source> older, Constructors* constructors) {
    Retirement retirement(current);
    std::vector<u32> all(current.scripts.size());
    for (u32 i = 0; i < all.size(); ++i) all[i] = i;
    retirement.add(replaced, all, constructors);
    retirement.noteReplaced();
    for (const Source& source : older) {
        const std::optional<u32> namesake = current.findScript(source.name);
        retirement.add({&source, 1}, namesake ? std::vector{*namesake} : std::vector<u32>(), nullptr);
    }
    return retirement.finish();
}

const FunctionCode* successorOf(const Program& program, const FunctionCode& function) {
    if (!program.succession) return nullptr;
    const auto found = program.succession->functions.find(static_cast<u32>(&function - program.functions.data()));
    return found == program.succession->functions.end() ? nullptr : &program.functions[found->second];
}

bool isReordered(const Program& program, u32 pc) {
    const FunctionCode& function = *program.functionAt(pc);
    const std::vector<Reordering>& all = program.succession->scripts.at(function.script).reorderings;
    const bool isFile = &function == &program.functions[program.scripts[function.script].lastFunction];
    const Extent node = program.sites[pc].node;
    const u32 token = program.code[pc].op == Op::Rejoin ? node.end - 1 : node.begin;
    // One of an outer function may hold the whole of this one.
    return std::ranges::any_of(all, [&](const Reordering& each) {
        return each.extent.begin <= token && token < each.extent.end &&
               (isFile || each.extent.begin > function.extent.begin);
    });
}

std::optional<NodeId> successorOf(const Program& program, NodeId node) {
    if (!program.scripts[node.file].isRetired) return node;
    const auto& nodes = program.succession->scripts.at(node.file).nodes;
    const auto found = std::ranges::lower_bound(nodes, node.extent.key(), {}, &std::pair<u64, NodeId>::first);
    return found == nodes.end() || found->first != node.extent.key() ? std::nullopt : std::optional(found->second);
}

std::optional<LocalId> successorOf(const Program& program, LocalId local) {
    if (!program.scripts[local.file].isRetired) return local;
    const auto& locals = program.succession->scripts.at(local.file).locals;
    const auto found = locals.find(local.declaredAt);
    return found == locals.end() ? std::nullopt : std::optional(found->second);
}

} // namespace clew::luawe
