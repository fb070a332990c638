#include "luawe/update/likeness.h"

#include "core/bytes/hash.h"
#include "core/strings.h"

namespace clew::luawe {
namespace {

/// A statement as short as `wait(1)` that turns up far away, with none of its neighbours, is another one.
constexpr u32 tokensOfTriviality = 6;

bool isDeclaration(const Statement& statement) { return statement.kind <= Statement::Kind::DeclareFunction; }

/// What the statement calls first, if that is all or most of what it does.
const Expr* mainCallOf(const Statement& statement) {
    const bool calls = statement.blocks.empty() && !statement.values.empty() &&
                       statement.values[0]->kind == Expr::Kind::Call;
    return calls ? statement.values[0] : nullptr;
}

/// The string that a call is given first, or else the one under `key` in a table that it is given.
const std::string* stringGivenTo(const Expr& call, std::string_view key = "") {
    const auto stringOf = [](const Expr* expr) {
        return expr && expr->is(Constant::Kind::String) ? &expr->constant.text : nullptr;
    };
    if (key.empty()) return call.items.empty() ? nullptr : stringOf(call.items[0]);
    for (const Expr* table : call.items) {
        for (size_t i = 0; table->kind == Expr::Kind::Table && i < table->items.size(); i += 2) {
            if (const std::string* own = stringOf(table->items[i]); own && *own == key)
                return stringOf(table->items[i + 1]);
        }
    }
    return nullptr;
}

/// Of two calls of one function, whose tokens have that `share` in common. Tokens tell little of a line of one word, or
/// of a language with no spaces, so its letters count for more. An `id` says which it is, however it was reworded.
double likenessOfCalls(const Expr& was, const Expr& is, double share) {
    const std::string* oldId = stringGivenTo(was, "id");
    const std::string* newId = stringGivenTo(is, "id");
    if (oldId && newId && *oldId == *newId) return 1.4;
    const std::string* oldWords = stringGivenTo(was);
    const std::string* newWords = stringGivenTo(is);
    if (oldWords && newWords) share = (share + 2 * likenessOfTexts(*oldWords, *newWords)) / 3;
    return 0.55 + 0.45 * share;
}

double likenessOf(const Outline& oldFile, const Statement& was, const Outline& newFile, const Statement& is) {
    const bool isSameKind = was.kind == is.kind;
    const bool isSameCall = mainCallOf(was) && mainCallOf(is) &&
                            isSameCallee(oldFile, *mainCallOf(was), *mainCallOf(is));
    const bool areFunctions = functionDefinedBy(was) && functionDefinedBy(is);
    // `connect(function ... end)` has much in common with a function that it has been put in.
    if (!areFunctions && was.kind == Statement::Kind::Call && functionDefinedBy(is)) return 0;
    const bool areLoops = was.kind >= Statement::Kind::While && was.kind <= Statement::Kind::Each &&
                          is.kind >= Statement::Kind::While && is.kind <= Statement::Kind::Each;
    if (!isSameKind && !isSameCall && !areFunctions && !areLoops && !(mainCallOf(was) && !is.values.empty())) return 0;

    const double share = Outline::likeness(oldFile, headOf(was), newFile, headOf(is));
    const bool isSameTarget = isSameKind && was.blocks.empty() && !was.targets.empty() &&
                              oldFile.hash(was.targets[0]->span) == newFile.hash(is.targets[0]->span);
    if (isSameCall && isSameKind && was.kind == Statement::Kind::Call)
        return likenessOfCalls(*was.values[0], *is.values[0], share);
    if (isSameTarget || (isSameCall && isSameKind && !isDeclaration(was))) return 0.55 + 0.45 * share;
    if (oldFile.shape(headOf(was)) == newFile.shape(headOf(is))) return 0.6 + 0.35 * share;
    if (!was.blocks.empty()) return 0.2 + 0.7 * share;
    if (isSameCall && share >= 0.35) return 0.2 + 0.6 * share;
    return share >= 0.55 ? 0.8 * share : 0;
}

double likenessOf(const Outline& oldFile, const Expr& was, const Outline& newFile, const Expr& is) {
    // No frame's place or value depends on which constant became which.
    if (was.kind != is.kind || was.kind == Expr::Kind::Constant) return 0;
    const double share = Outline::likeness(oldFile, was.span, newFile, is.span);
    const bool isSameShape = oldFile.shape(was.span) == newFile.shape(is.span);
    if (was.kind != Expr::Kind::Call) return isSameShape ? 0.6 + 0.35 * share : 0.1 + 0.7 * share;
    if (isSameCallee(oldFile, was, is)) return 1 + 0.45 * share;
    return isSameShape || share >= 0.55 ? 0.5 + 0.45 * share : 0;
}

void dropStrays(const Outline& oldFile, std::span<const Statement* const> before, Alignment& found) {
    std::vector<u32> paired;
    for (u32 i = 0; i < found.size(); ++i) {
        if (found[i] != unaligned) paired.push_back(i);
    }
    std::vector<u32> strays;
    for (size_t i = 0; i < paired.size(); ++i) {
        const i64 own = found[paired[i]];
        const i64 previous = i > 0 ? i64{found[paired[i - 1]]} : -2;
        const i64 next = i + 1 < paired.size() ? found[paired[i + 1]] : unaligned;
        const bool isInCompany = (previous < own && own < next) || std::abs(previous - own) == 1 ||
                                 std::abs(next - own) == 1;
        const Statement& statement = *before[paired[i]];
        const bool isTrivial = statement.kind == Statement::Kind::Call && calleeOf(*statement.values[0]) == "wait" &&
                               oldFile.tokensIn(statement.span) <= tokensOfTriviality;
        if (!isInCompany && isTrivial) strays.push_back(paired[i]);
    }
    for (const u32 stray : strays) found[stray] = unaligned;
}

/// The same for two statements that assign one variable, or that make one call with other numbers. 0 for the rest.
u64 deedOf(const Outline& file, const Statement& statement) {
    if (functionDefinedBy(statement)) return 0;
    if (statement.kind == Statement::Kind::Assign || statement.kind == Statement::Kind::Update)
        return mixBits(file.hash(statement.targets[0]->span), static_cast<u64>(statement.kind));
    if (statement.kind != Statement::Kind::Call || calleeOf(*statement.values[0]) == "wait") return 0;
    u64 deed = 0;
    for (const Expr* each : expressionsOf(statement)) {
        const bool isLeaf = !each->left && each->items.empty();
        if (isLeaf && !each->is(Constant::Kind::Number)) deed = mixBits(deed, file.hash(each->span));
    }
    return hashBytes(calleeOf(*statement.values[0]), deed);
}

/// A statement that was both moved and edited must not pass for one that was deleted and one that is new. A frame
/// between the two places would do it twice, or never.
void pairMovedDeeds(const Outline& oldFile, std::span<const Statement* const> before, const Outline& newFile,
    std::span<const Statement* const> after, Alignment& found) {
    std::map<u64, std::array<std::vector<u32>, 2>> deeds;
    std::vector<bool> isTaken(after.size());
    for (u32 i = 0; i < before.size(); ++i) {
        if (found[i] == unaligned)
            deeds[deedOf(oldFile, *before[i])][0].push_back(i);
        else
            isTaken[found[i]] = true;
    }
    for (u32 i = 0; !deeds.empty() && i < after.size(); ++i) {
        if (!isTaken[i]) deeds[deedOf(newFile, *after[i])][1].push_back(i);
    }
    for (const auto& [deed, places] : deeds) {
        if (deed != 0 && places[0].size() == 1 && places[1].size() == 1) found[places[0][0]] = places[1][0];
    }
}

} // namespace

const FunctionBody* functionDefinedBy(const Statement& statement) {
    return statement.kind <= Statement::Kind::Assign && statement.values.size() == 1 ? statement.values[0]->function
                                                                                     : nullptr;
}

std::vector<Span> reorderedIn(std::span<const Statement* const> before, const Alignment& found, bool inLoops) {
    // A definition does the same wherever it is.
    std::vector<u32> deeds;
    u32 endOfLoop = 0;
    for (u32 i = 0; i < before.size(); ++i) {
        const Statement& each = *before[i];
        if (each.kind >= Statement::Kind::While && each.kind <= Statement::Kind::Each)
            endOfLoop = std::max(endOfLoop, each.span.end);
        const bool acts = each.kind <= Statement::Kind::Call && !isDeclaration(each) && !functionDefinedBy(each);
        if (acts && found[i] != unaligned && (each.span.begin < endOfLoop) == inLoops) deeds.push_back(i);
    }
    std::vector<u32> earliestFrom(deeds.size() + 1, unaligned);
    for (size_t i = deeds.size(); i-- > 0;) earliestFrom[i] = std::min(earliestFrom[i + 1], found[deeds[i]]);

    std::vector<Span> spans;
    u32 latest = 0;
    for (size_t first = 0, i = 0; i < deeds.size(); ++i) {
        latest = std::max(latest, found[deeds[i]]);
        if (latest > earliestFrom[i + 1]) continue;
        if (i > first) spans.push_back({before[deeds[first]]->span.begin, before[deeds[i]]->span.end});
        first = i + 1;
    }
    return spans;
}

bool isRespelt(std::string_view was, std::string_view is) {
    const auto digitsOf = [](std::string_view name) {
        std::string digits(name);
        std::erase_if(digits, [](char c) { return !isDigit(c); });
        return digits;
    };
    return !was.empty() && !is.empty() && likenessOfTexts(was, is) >= 0.65 && digitsOf(was) == digitsOf(is);
}

void noteOwners(const Outline& file, Owners& owners) {
    const auto textOf = [](const Expr* expr) {
        return expr && expr->is(Constant::Kind::String) ? std::string_view(expr->constant.text) : std::string_view();
    };
    const auto give = [&](const Expr& table, std::string_view name) {
        for (const Expr* item : table.items) {
            if (item && item->function && !name.empty()) owners.try_emplace(item->function, name);
        }
    };
    for (const std::string_view key : {"id", "", "name"}) {
        for (const Expr& table : file.tree.expressions) {
            for (size_t i = 0; table.kind == Expr::Kind::Table && i < table.items.size(); i += 2) {
                const Expr& value = *table.items[i + 1];
                if (key.empty() && value.kind == Expr::Kind::Table) give(value, textOf(table.items[i]));
                if (!key.empty() && textOf(table.items[i]) == key) give(table, textOf(&value));
            }
        }
    }
}

bool isSameCallee(const Outline& oldFile, const Expr& was, const Expr& is) {
    const auto renamed = oldFile.renamedFunctions.find(calleeOf(was));
    return calleeOf(was) == calleeOf(is) ||
           (renamed != oldFile.renamedFunctions.end() && renamed->second == calleeOf(is));
}

std::vector<std::pair<const Expr*, const Expr*>> textsOfTables(const Expr& was, const Expr& is) {
    struct Texts {
        std::map<std::string_view, const Expr*> keyed;
        std::vector<const Expr*> listed;
        std::vector<u64> hashes;

        explicit Texts(const Expr& table) {
            for (size_t i = 0; i < table.items.size(); i += 2) {
                const Expr* key = table.items[i];
                const Expr* value = table.items[i + 1];
                if (!value->is(Constant::Kind::String)) continue;
                if (key && key->is(Constant::Kind::String)) keyed[key->constant.text] = value;
                if (key) continue;
                listed.push_back(value);
                hashes.push_back(hashBytes(value->constant.text));
            }
        }
    };
    const Texts before(was);
    const Texts after(is);
    std::vector<std::pair<const Expr*, const Expr*>> pairs;
    for (const auto& [key, value] : before.keyed) {
        if (const auto twin = after.keyed.find(key); twin != after.keyed.end()) pairs.emplace_back(value, twin->second);
    }
    if (before.hashes == after.hashes) return pairs;
    const Likeness likeness = [&](u32 one, u32 other) {
        const double share = likenessOfTexts(before.listed[one]->constant.text, after.listed[other]->constant.text);
        return share >= 0.5 || before.listed.size() * after.listed.size() == 1 ? 0.05 + share : 0;
    };
    const Alignment found = align(before.hashes, after.hashes, likeness, Moves::Followed);
    for (size_t i = 0; i < found.size(); ++i) {
        if (found[i] != unaligned) pairs.emplace_back(before.listed[i], after.listed[found[i]]);
    }
    return pairs;
}

bool areListsRearranged(const Expr& oldCall, const Expr& newCall) {
    const auto textsIn = [](const Expr& call) {
        std::vector<std::pair<std::string_view, size_t>> texts;
        for (std::vector<const Expr*> pending(call.items.begin(), call.items.end()); !pending.empty();) {
            const Expr* table = pending.back();
            pending.pop_back();
            for (size_t i = 0, position = 0; table->kind == Expr::Kind::Table && i < table->items.size(); i += 2) {
                const Expr* item = table->items[i + 1];
                pending.push_back(item);
                if (table->items[i]) continue;
                if (item->kind == Expr::Kind::Call && !item->items.empty()) item = item->items[0];
                if (item->is(Constant::Kind::String)) texts.emplace_back(item->constant.text, position);
                ++position;
            }
        }
        std::ranges::sort(texts);
        return texts;
    };
    const auto after = textsIn(newCall);
    return std::ranges::any_of(textsIn(oldCall), [&](const auto& text) {
        const auto same = std::ranges::lower_bound(after, std::pair(text.first, size_t{0}));
        return same != after.end() && same->first == text.first && !std::ranges::binary_search(after, text);
    });
}

u64 identityOf(const Outline& file, const Statement& statement) {
    if (!isDeclaration(statement))
        return functionDefinedBy(statement) ? mixBits(file.hash(statement.targets[0]->span))
                                            : file.hash(headOf(statement));
    u64 names = 0;
    for (const Local* local : statement.locals) names = hashBytes(local->name, names + 1);
    return names;
}

Alignment alignStatements(const Outline& oldFile, std::span<const Statement* const> before, const Outline& newFile,
    std::span<const Statement* const> after) {
    std::vector<u64> oldKeys;
    std::vector<u64> newKeys;
    for (const Statement* statement : before) oldKeys.push_back(identityOf(oldFile, *statement));
    for (const Statement* statement : after) newKeys.push_back(identityOf(newFile, *statement));
    Alignment found = align(
        oldKeys, newKeys, [&](u32 was, u32 is) { return likenessOf(oldFile, *before[was], newFile, *after[is]); },
        Moves::Followed);
    dropStrays(oldFile, before, found);
    pairMovedDeeds(oldFile, before, newFile, after, found);
    return found;
}

Alignment alignExpressions(const Outline& oldFile, std::span<const Expr* const> before, const Outline& newFile,
    std::span<const Expr* const> after) {
    const bool differInConstants = std::ranges::equal(before, after, [&](const Expr* was, const Expr* is) {
        const bool isLeaf = was->kind == Expr::Kind::Local || was->kind == Expr::Kind::Global || was->function;
        return was->kind == is->kind && was->items.size() == is->items.size() &&
               (was->kind != Expr::Kind::Call || isSameCallee(oldFile, *was, *is)) &&
               (!isLeaf || oldFile.hash(was->span) == newFile.hash(is->span));
    });
    if (differInConstants) return unchanged(before.size());

    // A field's name and a variable may be spelt alike.
    std::vector<u64> oldKeys;
    std::vector<u64> newKeys;
    for (const Expr* expr : before) oldKeys.push_back(oldFile.hash(expr->span) + static_cast<u64>(expr->kind));
    for (const Expr* expr : after) newKeys.push_back(newFile.hash(expr->span) + static_cast<u64>(expr->kind));
    return align(
        oldKeys, newKeys, [&](u32 was, u32 is) { return likenessOf(oldFile, *before[was], newFile, *after[is]); },
        Moves::Followed);
}

} // namespace clew::luawe
