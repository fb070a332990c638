// Functions are paired first, then the statements of each pair, then the expressions of each of those, which pairs more
// functions. Locals come last, since a renamed one is known by its uses. The result decides what a running game does
// next, so nothing here may depend on an address or on the order of a hash table.

#include "luawe/update/match.h"

#include "core/bytes/hash.h"
#include "luawe/update/likeness.h"
#include "luawe/update/objects/phrases.h"

#include <set>
#include <unordered_set>

namespace clew::luawe {
namespace {

/// Past this many pairs, leftover functions are not compared each with each.
constexpr size_t leftoverPairLimit = 250'000;
constexpr double leastLikenessOfFunctions = 0.6;
/// A declaration this long that is the same but for its name was renamed, whether or not anything uses it.
constexpr u32 tokensOfDistinction = 7;

template <class T> struct In {
    u32 file = 0;
    const T* it = nullptr;

    const T* operator->() const { return it; }
};

/// Calls `pair` with the items whose key each list has just once. A key of 0 is none.
template <class T, class Key, class Pair>
void pairUnique(const std::vector<T>& before, const std::vector<T>& after, Key key, Pair pair) {
    struct Seen {
        u32 before = 0;
        u32 after = 0;
        const T* item = nullptr;
    };
    std::unordered_map<u64, Seen> seen;
    for (const T& item : before) ++seen[key(item, false)].before;
    for (const T& item : after) {
        Seen& entry = seen[key(item, true)];
        ++entry.after;
        entry.item = &item;
    }
    seen[0] = {};
    for (const T& item : before) {
        if (const Seen& entry = seen[key(item, false)]; entry.before == 1 && entry.after == 1) pair(item, *entry.item);
    }
}

class TreeMatcher {
public:
    TreeMatcher(std::deque<Outline>& before, std::deque<Outline>& after)
        : old_(before), new_(after), found_(before.size()) {
        size_t statements = 0;
        for (const Outline& file : before) statements += file.tree.statements.size();
        paired_.reserve(2 * statements);
        for (const auto* files : {&before, &after}) {
            for (const Outline& file : *files) noteOwners(file, owners_);
        }
    }

    Comparison run() {
        pairFiles();
        pairFunctionsBy([](const Outline& file, const FunctionBody& function) {
            return function.name.empty() ? 0 : hashBytes(function.name, hashBytes(file.source.name));
        });
        settle();
        pairMovedStatements();
        pairFunctionsBy([](const Outline&, const FunctionBody& function) {
            return function.name.empty() ? 0 : hashBytes(lastNameOf(function));
        });
        pairFunctionsBy(
            [](const Outline& file, const FunctionBody& function) { return file.shape(insideOf(function)); });
        settle();
        pairFunctionsByLikeness();
        pairExtractedStatements();
        pairLocals();
        pairVariableUses();
        settleRenames();
        // A statement that is only a call has that call's extent. What was found later holds.
        for (Matches& matches : found_) {
            std::ranges::sort(matches.reorderings, {}, [](const Reordering& each) { return each.extent.key(); });
            std::ranges::reverse(matches.nodes);
            std::ranges::stable_sort(matches.nodes, {}, &std::pair<u64, NodeId>::first);
        }
        whole_.files = std::move(found_);
        return std::move(whole_);
    }

    /// From the last name of each function that has another now.
    [[nodiscard]] Renames renamedFunctions() const {
        Renames renamed;
        for (const auto& [was, is] : functions_) {
            const std::string_view from = lastNameOf(*was.it);
            const std::string_view to = lastNameOf(*is.it);
            if (!from.empty() && !to.empty() && from != to) noteRename(renamed, from, to);
        }
        return renamed;
    }

private:
    template <class T> using Pair = std::pair<In<T>, In<T>>;
    /// How far two declarations show that one local became the other. The less, the more alike their uses must be.
    enum class Proof : u8 { None, Some, Enough };

    static Span insideOf(const FunctionBody& function) {
        if (function.block.empty()) return {function.span.end, function.span.end};
        return {function.block.front()->span.begin, function.block.back()->span.end};
    }

    [[nodiscard]] const Outline& outline(u32 file, bool isNew) const { return (isNew ? new_ : old_)[file]; }
    [[nodiscard]] bool isFree(const void* part) const { return !paired_.contains(part); }
    /// False if either is paired already.
    bool claim(const void* was, const void* is) {
        if (!isFree(was) || !isFree(is)) return false;
        paired_.insert({was, is});
        return true;
    }

    NodeId& noteNode(u32 oldFile, Span was, u32 newFile, Span is) {
        const NodeId node{newFile, new_[newFile].extentOf(is), old_[oldFile].shape(was) == new_[newFile].shape(is)};
        return found_[oldFile].nodes.emplace_back(old_[oldFile].extentOf(was).key(), node).second;
    }

    /// What a deleted card does must not become what the card in its place does.
    [[nodiscard]] bool belongToOthers(In<FunctionBody> was, In<FunctionBody> is) const {
        const auto one = owners_.find(was.it);
        const auto other = owners_.find(is.it);
        if (one == owners_.end() || other == owners_.end() || one->second == other->second) return false;
        return !isRespelt(one->second, other->second) &&
               Outline::likeness(old_[was.file], insideOf(*was.it), new_[is.file], insideOf(*is.it)) < 0.9;
    }

    void pairFunctions(In<FunctionBody> was, In<FunctionBody> is) {
        if (belongToOthers(was, is) || !claim(was.it, is.it)) return;
        found_[was.file].functions[old_[was.file].tree.extentOf(was->span).key()] = {
            is.file, new_[is.file].tree.extentOf(is->span)};
        functions_.emplace_back(was, is);
        whole_.twins[was.it] = {is.file, is.it};
    }

    void pairFiles() {
        for (const bool byName : {true, false}) {
            for (u32 was = 0; was < old_.size(); ++was) {
                for (u32 is = 0; is < new_.size(); ++is) {
                    const FunctionBody& before = old_[was].tree.functions.front();
                    const FunctionBody& after = new_[is].tree.functions.front();
                    if (byName ? old_[was].source.name == new_[is].source.name
                               : isFree(&before) && isFree(&after) &&
                                     Outline::likeness(old_[was], before.span, new_[is], after.span) >= 0.8)
                        pairFunctions({was, &before}, {is, &after});
                }
            }
        }
    }

    [[nodiscard]] std::vector<In<FunctionBody>> freeFunctions(const std::deque<Outline>& files) const {
        std::vector<In<FunctionBody>> all;
        for (u32 file = 0; file < files.size(); ++file) {
            for (const FunctionBody& function : files[file].tree.functions) {
                if (&function != &files[file].tree.functions.front() && isFree(&function))
                    all.push_back({file, &function});
            }
        }
        return all;
    }

    template <class Key> void pairFunctionsBy(Key key) {
        pairUnique(
            freeFunctions(old_), freeFunctions(new_),
            [&](In<FunctionBody> each, bool isNew) -> u64 { return key(outline(each.file, isNew), *each.it); },
            [&](In<FunctionBody> was, In<FunctionBody> is) { pairFunctions(was, is); });
    }

    void pairFunctionsByLikeness() {
        const std::vector<In<FunctionBody>> before = freeFunctions(old_);
        const std::vector<In<FunctionBody>> after = freeFunctions(new_);
        if (before.size() * after.size() > leftoverPairLimit) return;
        std::vector<std::pair<double, Pair<FunctionBody>>> candidates;
        for (const In<FunctionBody> was : before) {
            for (const In<FunctionBody> is : after) {
                const double share = Outline::likeness(
                    old_[was.file], insideOf(*was.it), new_[is.file], insideOf(*is.it));
                if (share >= leastLikenessOfFunctions) candidates.push_back({share, {was, is}});
            }
        }
        // An outer function comes before those inside it, which it pairs better than their likeness would.
        std::ranges::stable_sort(candidates, std::greater(),
            [](const auto& candidate) { return std::pair(!candidate.second.first->name.empty(), candidate.first); });
        for (const auto& [share, pair] : candidates) {
            pairFunctions(pair.first, pair.second);
            settle();
        }
    }

    /// Definitions that went from one file to another.
    void pairMovedStatements() {
        const auto freeStatements = [this](const std::deque<Outline>& files) {
            std::vector<In<Statement>> all;
            for (u32 file = 0; file < files.size(); ++file) {
                for (const Statement* statement : statementsOf(files[file].tree.functions.front())) {
                    if (isFree(statement)) all.push_back({file, statement});
                }
            }
            return all;
        };
        for (const bool byShape : {false, true}) {
            const auto key = [&](In<Statement> each, bool isNew) {
                const Outline& file = outline(each.file, isNew);
                if (!byShape) return each->kind == Statement::Kind::Return ? 0 : identityOf(file, *each.it);
                return file.tokensIn(each->span) < tokensOfDistinction ? 0 : file.shape(each->span);
            };
            pairUnique(freeStatements(old_), freeStatements(new_), key,
                [this](In<Statement> was, In<Statement> is) { pairStatements(was, is); });
        }
        settle();
    }

    /// Statements that went into a function which is new.
    void pairExtractedStatements() {
        std::vector<In<Statement>> before;
        std::vector<In<Statement>> after;
        for (const In<FunctionBody> function : freeFunctions(new_)) {
            for (const Statement* statement : statementsOf(*function.it)) after.push_back({function.file, statement});
        }
        for (size_t i = 0; !after.empty() && i < functions_.size(); ++i) {
            for (const Statement* statement : statementsOf(*functions_[i].first.it)) {
                if (isFree(statement)) before.push_back({functions_[i].first.file, statement});
            }
        }
        pairUnique(
            before, after,
            [&](In<Statement> each, bool isNew) { return identityOf(outline(each.file, isNew), *each.it); },
            [this](In<Statement> was, In<Statement> is) { pairStatements(was, is); });
        settle();
    }

    /// Goes into the functions that have been paired since it last ran.
    void settle() {
        for (; settled_ < functions_.size(); ++settled_) {
            const auto [was, is] = functions_[settled_];
            proposeLocals(was.file, was->parameters, is.file, is->parameters, Proof::Some);
            const std::vector<const Statement*> before = statementsOf(*was.it);
            const std::vector<const Statement*> after = statementsOf(*is.it);
            const Alignment found = alignStatements(old_[was.file], before, new_[is.file], after);
            for (size_t i = 0; i < before.size(); ++i) {
                if (found[i] != unaligned) pairStatements({was.file, before[i]}, {is.file, after[found[i]]});
            }
            const Outline& file = old_[was.file];
            const bool isInFile = was.it == &file.tree.functions.front();
            for (const bool isInLoop : {false, true}) {
                for (const Span span : reorderedIn(before, found, isInLoop))
                    found_[was.file].reorderings.push_back({file.extentOf(span), isInFile, isInLoop});
            }
        }
    }

    void pairStatements(In<Statement> was, In<Statement> is) {
        const Outline& oldFile = old_[was.file];
        const Outline& newFile = new_[is.file];
        // `local hero = require("./hero")` is not the `local hero = {}` that went into that file.
        if (isRequire(*was.it) != isRequire(*is.it) || !claim(was.it, is.it)) return;
        if (was->kind == is->kind) noteNode(was.file, was->span, is.file, is->span);
        const bool isSameShape = oldFile.shape(was->span) == newFile.shape(is->span);
        const bool isSameHead = isSameShape || oldFile.shape(headOf(*was.it)) == newFile.shape(headOf(*is.it));
        const Proof proof = isSameShape && oldFile.tokensIn(was->span) >= tokensOfDistinction ? Proof::Enough
                            : isSameHead || !was->blocks.empty()                              ? Proof::Some
                                                                                              : Proof::None;
        proposeLocals(was.file, was->locals, is.file, is->locals, proof);

        noteTexts(was->values, is->values);
        const std::vector<const Expr*> before = expressionsOf(*was.it);
        const std::vector<const Expr*> after = expressionsOf(*is.it);
        const bool isParallel = isSameShape && before.size() == after.size();
        const Alignment found = isParallel ? Alignment() : alignExpressions(oldFile, before, newFile, after);
        for (u32 i = 0; i < before.size(); ++i) {
            const u32 other = isParallel ? i : found[i];
            if (other == unaligned) continue;
            pairExpressions({was.file, before[i]}, {is.file, after[other]});
            if (before[i]->local && isSameHead) usedTheSame_.emplace(before[i]->local, after[other]->local);
        }
    }

    static bool isRequire(const Statement& statement) {
        return statement.kind == Statement::Kind::Declare && statement.values.size() == 1 &&
               statement.values[0]->kind == Expr::Kind::Call && calleeOf(*statement.values[0]) == "require";
    }

    void pairExpressions(In<Expr> was, In<Expr> is) {
        if (was->kind != is->kind || was->kind == Expr::Kind::Constant) return;
        if (was->kind == Expr::Kind::Table || was->kind == Expr::Kind::Call || was->function || joinsText(*was.it))
            whole_.twins.try_emplace(was.it, is.file, is.it);
        if (was->kind == Expr::Kind::Table) noteTextsOfTables(*was.it, *is.it);
        if (was->kind == Expr::Kind::Call && isSameCallee(old_[was.file], *was.it, *is.it))
            noteTexts(was->items, is->items);
        if (was->kind == Expr::Kind::Index || (was->kind == Expr::Kind::Call && was->right && is->right))
            noteUse(was, is);
        if (was->function) pairFunctions({was.file, was->function}, {is.file, is->function});
        if (was->kind == Expr::Kind::Local || was->kind == Expr::Kind::Global) {
            if (was->local) usedAlike_.emplace(was->local, is->local);
            if (was->local || was->constant.text != is->constant.text || was.file != is.file)
                uses_.emplace_back(was, is);
            if (!was->local && was->constant.text == is->constant.text)
                noteNode(was.file, was->span, is.file, is->span);
        } else if (was->kind == Expr::Kind::Call || was->function ||
                   old_[was.file].shape(was->span) == new_[is.file].shape(is->span)) {
            // The value of any other expression that was edited is not the one that a frame holds.
            NodeId& node = noteNode(was.file, was->span, is.file, is->span);
            node.isRearranged = !node.isUnchanged && was->kind == Expr::Kind::Call &&
                                areListsRearranged(*was.it, *is.it);
        }
    }

    void noteText(const Expr& was, const Expr& is) {
        if (was.is(Constant::Kind::String) && is.is(Constant::Kind::String) && was.constant.text != is.constant.text)
            noteRename(whole_.texts, was.constant.text, is.constant.text);
    }

    void noteTexts(std::span<Expr* const> before, std::span<Expr* const> after) {
        for (size_t i = 0; i < std::min(before.size(), after.size()); ++i) noteText(*before[i], *after[i]);
    }

    void noteTextsOfTables(const Expr& was, const Expr& is) {
        for (const auto& [before, after] : textsOfTables(was, is)) noteText(*before, *after);
    }

    void noteUse(In<Expr> was, In<Expr> is) {
        const std::string& from = was->right->constant.text;
        const std::string& to = is->right->constant.text;
        if (!was->right->is(Constant::Kind::String) || !is->right->is(Constant::Kind::String) || from == to ||
            old_[was.file].shape(was->left->span) != new_[is.file].shape(is->left->span))
            return;
        noteRename(whole_.uses, from, to);
    }

    void settleRenames() {
        std::erase_if(whole_.uses, [](const auto& each) { return each.second.empty(); });
        if (whole_.uses.empty()) return;
        std::unordered_set<std::string_view> written;
        std::unordered_set<std::string_view> given; // A key that is only read by its name may be any of many.
        for (const Outline& file : old_) {
            for (const Expr& each : file.tree.expressions) {
                if (each.is(Constant::Kind::String)) written.insert(each.constant.text);
                for (size_t i = 0; each.kind == Expr::Kind::Table && i < each.items.size(); i += 2) {
                    if (each.items[i]) given.insert(each.items[i]->constant.text);
                }
            }
            for (const Statement& statement : file.tree.statements) {
                for (const Expr* target : statement.targets) {
                    if (target->kind == Expr::Kind::Index) given.insert(target->right->constant.text);
                }
            }
        }
        for (const auto& [from, to] : whole_.uses) {
            if (given.contains(from) && !written.contains(to)) whole_.fields[from] = to;
        }
    }

    void proposeLocals(
        u32 oldFile, std::span<Local* const> before, u32 newFile, std::span<Local* const> after, Proof proof) {
        for (size_t i = 0; i < before.size(); ++i) {
            const auto same = std::ranges::find(after, before[i]->name, &Local::name);
            if (i < after.size() && (same == after.end() || after[i]->name == before[i]->name))
                proposed_.push_back({{{oldFile, before[i]}, {newFile, after[i]}}, proof});
            else if (same != after.end())
                proposed_.push_back({{{oldFile, before[i]}, {newFile, *same}}, proof});
            for (const Local* other : same == after.end() ? after : std::span<Local* const>())
                proposed_.push_back({{{oldFile, before[i]}, {newFile, other}}, std::min(proof, Proof::Some)});
        }
    }

    void pairLocal(In<Local> was, In<Local> is) {
        if (!claim(was.it, is.it)) return;
        found_[was.file].locals[old_[was.file].tree.tokenAt(was->declaredAt)] = {
            is.file, new_[is.file].tree.tokenAt(is->declaredAt)};
        locals_.emplace(was.it, is.it);
    }

    void pairLocals() {
        for (const auto& [pair, proof] : proposed_) {
            if (pair.first->name == pair.second->name) pairLocal(pair.first, pair.second);
        }
        // A local may have been declared in another way, such as with others or as a parameter.
        std::unordered_map<const FunctionBody*, u64> pairOf;
        for (size_t i = 0; i < functions_.size(); ++i)
            pairOf[functions_[i].first.it] = pairOf[functions_[i].second.it] = i + 1;
        const auto freeLocals = [this](const std::deque<Outline>& files) {
            std::vector<In<Local>> all;
            for (u32 file = 0; file < files.size(); ++file) {
                for (const Local& local : files[file].tree.locals) {
                    if (isFree(&local)) all.push_back({file, &local});
                }
            }
            return all;
        };
        pairUnique(
            freeLocals(old_), freeLocals(new_),
            [&](In<Local> each, bool) {
                return pairOf[each->owner] == 0 ? 0 : hashBytes(each->name, pairOf[each->owner]);
            },
            [this](In<Local> was, In<Local> is) { pairLocal(was, is); });

        // One of a file's own may have gone to another file, together with the code that uses it.
        for (const auto& [was, is] : uses_) {
            const bool hasMoved = was->local && is->local && was->local->name == is->local->name &&
                                  was->local->owner == &old_[was.file].tree.functions.front() &&
                                  is->local->owner == &new_[is.file].tree.functions.front();
            if (hasMoved && was->local->assigned && is->local->assigned)
                pairLocal({was.file, was->local}, {is.file, is->local});
        }

        for (const auto& [pair, proof] : proposed_) {
            const auto& uses = proof == Proof::Some ? usedAlike_ : usedTheSame_;
            if (proof == Proof::Enough || uses.contains({pair.first.it, pair.second.it}))
                pairLocal(pair.first, pair.second);
        }
    }

    void pairVariableUses() {
        const auto assigns = [](const Outline& file, const std::string& name) {
            return std::ranges::binary_search(file.tree.assignedGlobals, name);
        };
        for (auto* files : {&old_, &new_}) {
            for (Outline& file : *files) std::ranges::sort(file.tree.assignedGlobals);
        }
        for (const auto& [was, is] : functions_) {
            if (was.it != &old_[was.file].tree.functions.front()) continue;
            for (const std::string& name : old_[was.file].tree.assignedGlobals) {
                if (assigns(new_[is.file], name)) found_[was.file].globals[name] = {is.file, name};
            }
        }
        std::set<std::pair<u32, std::string>> taken;
        for (const Matches& matches : found_) {
            for (const auto& [name, global] : matches.globals) taken.emplace(global.file, global.name);
        }
        for (const auto& [was, is] : uses_) {
            if (was->local) {
                const auto paired = locals_.find(was->local);
                if (paired != locals_.end() && paired->second == is->local)
                    noteNode(was.file, was->span, is.file, is->span);
                continue;
            }
            auto& globals = found_[was.file].globals;
            const std::string& name = is->constant.text;
            if (assigns(old_[was.file], was->constant.text) && assigns(new_[is.file], name) &&
                !globals.contains(was->constant.text) && taken.emplace(is.file, name).second)
                globals[was->constant.text] = {is.file, name};
        }
    }

    std::deque<Outline>& old_;
    std::deque<Outline>& new_;
    std::vector<Matches> found_;
    Comparison whole_;
    Owners owners_;
    std::unordered_set<const void*> paired_;
    std::vector<Pair<FunctionBody>> functions_;
    size_t settled_ = 0;
    std::vector<std::pair<Pair<Local>, Proof>> proposed_; ///< By their declarations.
    std::vector<Pair<Expr>> uses_;
    std::set<std::pair<const Local*, const Local*>> usedAlike_;
    std::set<std::pair<const Local*, const Local*>> usedTheSame_; ///< In statements that differ only in names.
    std::unordered_map<const Local*, const Local*> locals_;
};

} // namespace

void noteRename(Renames& renames, std::string_view from, std::string_view to) {
    if (std::string& noted = renames.try_emplace(std::string(from), to).first->second; noted != to) noted.clear();
}

Comparison matchSources(std::deque<Outline>& before, std::deque<Outline>& after) {
    TreeMatcher first(before, after);
    Comparison found = first.run();
    // Only now is it known which calls are of the same functions.
    const Renames renamed = first.renamedFunctions();
    if (renamed.empty()) return found;
    for (Outline& file : before) file.renamedFunctions = renamed;
    return TreeMatcher(before, after).run();
}

} // namespace clew::luawe
