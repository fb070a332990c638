// Nodes are paired by their titles, and those that are left by their line ids or their words. Then what is shown once
// is paired in each node by its keys, then by its words, and last across nodes. The result goes into the World, so
// nothing here may depend on an address or on the order of a hash table.

#include "kits/story/renames.h"

#include "core/align.h"
#include "core/bytes/hash.h"
#include "core/describe.h"
#include "core/strings.h"
#include "luawe/update/outline.h"

#include <algorithm>

namespace clew::story {
namespace {

constexpr std::string_view onceRecord = "noted:once:";

/// The title or the name of a group's member that a function is for, if it is a node's body.
std::optional<std::string> nodeRunBy(std::string_view function) {
    if (!function.starts_with("f._") || function.ends_with("_when")) return std::nullopt;
    std::string name;
    for (size_t at = 3; at < function.size(); ++at) {
        const bool isEscape = function[at] == '_' && at + 2 < function.size();
        name += isEscape ? static_cast<char>(16 * digitValue(function[at + 1]) + digitValue(function[at + 2]))
                         : function[at];
        at += isEscape ? 2 : 0;
    }
    return name;
}

std::string titleIn(const std::string& key) { return key.substr(0, key.find('/')); }

const luawe::Expr* fieldOf(const luawe::Expr& table, std::string_view key) {
    for (size_t i = 0; table.kind == luawe::Expr::Kind::Table && i + 1 < table.items.size(); i += 2) {
        if (table.items[i] && table.items[i]->constant.text == key) return table.items[i + 1];
    }
    return nullptr;
}

bool overlap(const std::set<std::string>& a, const std::set<std::string>& b) {
    return std::ranges::any_of(a, [&](const std::string& each) { return b.contains(each); });
}

/// A text as its runs of characters. Pairs would be much the same in any two long texts, so those have runs of six.
class Runs {
public:
    explicit Runs(std::string_view words) {
        std::vector<size_t> starts;
        for (size_t at = 0; at <= words.size(); ++at) {
            if (at == words.size() || (words[at] & 0xC0) != 0x80) starts.push_back(at);
        }
        const auto runsOf = [&](size_t length) {
            std::vector<u64> runs;
            for (size_t i = 0; i + length < starts.size(); ++i)
                runs.push_back(hashBytes(words.substr(starts[i], starts[i + length] - starts[i])));
            std::ranges::sort(runs);
            return runs;
        };
        constexpr size_t shortLength = 60;
        if (starts.size() <= shortLength) pairs_ = runsOf(2);
        sixes_ = runsOf(6);
    }

    /// 0 if they have too little in common for one to be an edit of the other.
    [[nodiscard]] double likenessTo(const Runs& other) const {
        const bool areShort = !pairs_.empty() && !other.pairs_.empty();
        const std::vector<u64>& own = areShort ? pairs_ : sixes_;
        const std::vector<u64>& theirs = areShort ? other.pairs_ : other.sixes_;
        std::vector<u64> common;
        std::ranges::set_intersection(own, theirs, std::back_inserter(common));
        if (common.empty()) return 0;
        const double share = 2.0 * static_cast<double>(common.size()) / static_cast<double>(own.size() + theirs.size());
        return share >= (areShort ? 0.7 : 0.5) ? share : 0;
    }

private:
    std::vector<u64> pairs_;
    std::vector<u64> sixes_;
};

/// For each old passage, the new one that it has become. Line ids decide where both have any, and otherwise words do.
template <class Passage>
Alignment alignPassages(
    const std::vector<const Passage*>& before, const std::vector<const Passage*>& after, bool acceptsLikeness) {
    const auto hashesOf = [](const std::vector<const Passage*>& all) {
        std::vector<u64> hashes;
        for (const Passage* each : all) hashes.push_back(hashBytes(each->words));
        return hashes;
    };
    const auto runsOf = [&](const std::vector<const Passage*>& all) {
        std::vector<Runs> runs;
        for (const Passage* each : all) runs.emplace_back(acceptsLikeness ? std::string_view(each->words) : "");
        return runs;
    };
    const std::vector<Runs> oldRuns = runsOf(before);
    const std::vector<Runs> newRuns = runsOf(after);
    const Likeness likeness = [&](u32 old, u32 now) {
        const Passage& was = *before[old];
        const Passage& is = *after[now];
        if (!was.ids.empty() && !is.ids.empty()) return overlap(was.ids, is.ids) ? 1.0 : 0.0;
        return was.words == is.words ? 1.0 : oldRuns[old].likenessTo(newRuns[now]);
    };
    Alignment found = align(hashesOf(before), hashesOf(after), likeness, Moves::Followed);
    for (u32 i = 0; i < found.size(); ++i) {
        if (found[i] != unaligned && likeness(i, found[i]) == 0) found[i] = unaligned;
    }
    return found;
}

/// Calls `pair` for each that is aligned, and leaves the others in the lists.
template <class Item, class Pair>
void takeAligned(std::vector<const Item*>& before, std::vector<const Item*>& after, const Alignment& found, Pair pair) {
    for (size_t i = 0; i < found.size(); ++i) {
        if (found[i] != unaligned) pair(*std::exchange(before[i], nullptr), *std::exchange(after[found[i]], nullptr));
    }
    std::erase(before, nullptr);
    std::erase(after, nullptr);
}

/// Until no more are found, since an alignment leaves out those that were both edited and put in another order.
template <class Passage, class Pair>
void takeAlike(
    std::vector<const Passage*>& before, std::vector<const Passage*>& after, bool acceptsLikeness, Pair pair) {
    constexpr int roundLimit = 8;
    for (int round = 0; round < roundLimit && !before.empty() && !after.empty(); ++round) {
        const size_t count = before.size();
        takeAligned(before, after, alignPassages(before, after, acceptsLikeness), pair);
        if (before.size() == count) return;
    }
}

} // namespace

/// Reads one version's nodes from its scripts.
class Renames::Survey {
public:
    explicit Survey(std::span<const Source* const> sources) {
        std::deque<luawe::Outline> files;
        for (const Source* source : sources) {
            for (const luawe::FunctionBody& function : files.emplace_back(*source).tree.functions) {
                const std::optional<std::string> name = nodeRunBy(function.name);
                if (name && positions_.try_emplace(titleIn(*name), nodes.size()).second)
                    nodes.push_back({{titleIn(*name)}});
            }
        }
        for (const luawe::Outline& file : files) read(file);
    }

    std::vector<Passage> nodes;

private:
    using Expr = luawe::Expr;

    void read(const luawe::Outline& file) {
        text_ = file.source.text;
        literals_.clear();
        onces_.clear();
        for (const Expr& each : file.tree.expressions) {
            if (each.is(luawe::Constant::Kind::String) && text_.substr(each.span.begin).starts_with('"'))
                literals_[each.span.begin] = &each;
        }
        for (const luawe::Statement& each : file.tree.statements) noteBlock(each);
        for (const Expr& each : file.tree.expressions) noteBranch(each);

        for (const luawe::FunctionBody& function : file.tree.functions) {
            const std::optional<std::string> name = nodeRunBy(function.name);
            if (!name) continue;
            Passage& node = nodes[positions_.at(titleIn(*name))];
            addWords(node, function.span);
            if (*name != node.keys[0]) addWords(node.onces.emplace_back(Passage{{*name}}), function.span);
            const auto end = onces_.lower_bound(function.span.end);
            for (auto each = onces_.lower_bound(function.span.begin); each != end; ++each)
                addWords(node.onces.emplace_back(Passage{each->second.keys}), each->second.span);
        }
    }

    /// A block or a line, whose condition ends in y:once(KEY, ...).
    void noteBlock(const luawe::Statement& statement) {
        if (statement.kind != luawe::Statement::Kind::If) return;
        const Expr* call = statement.values[0];
        if (call->kind == Expr::Kind::Binary) call = call->right;
        if (call->kind == Expr::Kind::Call && luawe::calleeOf(*call) == "once") note(statement.span, call->items);
    }

    /// y:option({ once = KEY }, ...) or y:item({ once = true }, KEY, ...).
    void noteBranch(const Expr& call) {
        const Expr* once = call.kind == Expr::Kind::Call && call.items.size() == 3 ? fieldOf(*call.items[0], "once")
                                                                                   : nullptr;
        if (once) note(call.span, std::array<const Expr*, 1>{luawe::calleeOf(call) == "item" ? call.items[1] : once});
    }

    template <class Keys> void note(luawe::Span span, const Keys& keys) {
        Place& place = onces_[span.begin] = {span};
        for (const Expr* key : keys) place.keys.push_back(key->constant.text);
    }

    /// Titles and keys are left out, since a renaming changes them.
    void addWords(Passage& passage, luawe::Span span) const {
        const auto end = literals_.lower_bound(span.end);
        for (auto each = literals_.lower_bound(span.begin); each != end; ++each) {
            const std::string& words = each->second->constant.text;
            if (text_.substr(0, each->first).ends_with("id = "))
                passage.ids.insert(words);
            else if (!words.empty() && !positions_.contains(titleIn(words)))
                passage.words.append(words).push_back(' ');
        }
    }

    struct Place {
        luawe::Span span;
        std::vector<std::string> keys;
    };

    std::map<std::string, size_t> positions_; ///< Of each title in `nodes`.
    // Of one file, by where they begin.
    std::string_view text_;
    std::map<u32, const Expr*> literals_;
    std::map<u32, Place> onces_;
};

Renames::Renames(std::span<const Source* const> before, std::span<const Source* const> after) {
    std::vector<Passage> old = Survey(before).nodes;
    const std::vector<Passage> now = Survey(after).nodes;
    pairNodes(old, now);

    // By their node's new title.
    std::map<std::string, std::pair<Passages, Passages>> onces;
    for (Passage& node : old) {
        for (Passage& each : node.onces) {
            oldKeys_.insert(each.keys.begin(), each.keys.end());
            for (std::string& key : each.keys) keys_.insert(key = retitled(key));
            onces[retitled(node.keys[0])].first.push_back(&each);
        }
    }
    for (const Passage& node : now) {
        newNames_.insert(node.keys[0]);
        for (const Passage& each : node.onces) {
            newNames_.insert(each.keys.begin(), each.keys.end());
            keys_.insert(each.keys.begin(), each.keys.end());
            onces[node.keys[0]].second.push_back(&each);
        }
    }

    Passages gone;
    Passages added;
    for (auto& [title, lists] : onces) {
        pairOnces(lists.first, lists.second, true);
        gone.insert(gone.end(), lists.first.begin(), lists.first.end());
        added.insert(added.end(), lists.second.begin(), lists.second.end());
    }
    pairOnces(gone, added, false);
}

void Renames::pairNodes(const std::vector<Passage>& before, const std::vector<Passage>& after) {
    const auto onlyIn = [](const std::vector<Passage>& own, const std::vector<Passage>& other) {
        std::set<std::string_view> titles;
        for (const Passage& each : other) titles.insert(each.keys[0]);
        Passages only;
        for (const Passage& each : own) {
            if (!titles.contains(each.keys[0])) only.push_back(&each);
        }
        return only;
    };
    Passages gone = onlyIn(before, after);
    Passages added = onlyIn(after, before);
    takeAlike(gone, added, true, [this](const Passage& was, const Passage& is) { titles_[was.keys[0]] = is.keys[0]; });
}

void Renames::pairOnces(Passages& before, Passages& after, bool isInOneNode) {
    const auto pair = [this](const Passage& was, const Passage& is) {
        if (was.keys != is.keys) moves_.emplace_back(was.keys, is.keys);
    };
    std::map<std::string_view, u32> owners;
    for (u32 i = 0; i < after.size(); ++i) {
        for (const std::string& key : after[i]->keys) {
            if (!isPositional(key)) owners[key] = i;
        }
    }
    Alignment found(before.size(), unaligned);
    std::vector<bool> taken(after.size());
    for (size_t i = 0; i < before.size(); ++i) {
        for (const std::string& key : before[i]->keys) {
            const auto owner = owners.find(key);
            if (owner == owners.end() || found[i] != unaligned || taken[owner->second]) continue;
            found[i] = owner->second;
            taken[owner->second] = true;
        }
    }
    takeAligned(before, after, found, pair);
    takeAlike(before, after, isInOneNode, pair);
}

bool Renames::isPositional(const std::string& key) const {
    return key.ends_with('/') || keys_.contains(key + "/1") || keys_.contains(key.substr(0, key.rfind('/')));
}

std::string Renames::retitled(const std::string& name) const {
    const auto found = titles_.find(titleIn(name));
    return found == titles_.end() ? name : found->second + name.substr(found->first.size());
}

void Renames::revise(std::vector<Record>& records, bool movesPlaces) const {
    // An earlier version may have left a count under a title that is back.
    std::set<std::string> reused;
    for (const auto& [was, is] : titles_) reused.insert(is);
    std::vector<Record> kept;
    std::set<std::string> seen;
    for (const Record& each : records) {
        const bool isOfStory = each.key.starts_with("noted:node:") || each.key.starts_with(onceRecord);
        const bool isOfPlace = movesPlaces && each.key.starts_with("visits:");
        const size_t kind = isOfStory ? onceRecord.size() : each.key.find(':') + 1;
        const std::string name = each.key.substr(kind);
        if ((isOfStory || isOfPlace) && reused.contains(titleIn(name))) continue;
        kept.push_back({isOfStory || isOfPlace ? each.key.substr(0, kind) + retitled(name) : each.key, each.count});
        if (each.key.starts_with(onceRecord) && each.count > 0) seen.insert(retitled(name));
    }

    std::set<std::string> cleared;
    std::set<std::string> marked;
    for (const auto& [was, is] : moves_) {
        const bool wasSeen = std::ranges::any_of(was, [&](const std::string& key) { return seen.contains(key); });
        for (const auto* keys : {&was, &is}) {
            for (const std::string& key : *keys) {
                const std::string record = fmt::format("{}{}", onceRecord, key);
                if (wasSeen && keys == &is) marked.insert(record);
                if (isPositional(key)) cleared.insert(record);
            }
        }
    }
    std::erase_if(kept, [&](const Record& each) { return cleared.contains(each.key) || marked.contains(each.key); });
    for (const std::string& key : marked) kept.push_back({key, 1});
    records = std::move(kept);
}

void Renames::revise(std::vector<Alias>& aliases) const {
    std::map<std::string, std::string> moved;
    for (const auto& [was, is] : moves_) {
        for (const std::string& key : was) moved[key] = is[0];
    }
    const auto latest = [&](const std::string& name) {
        const auto found = moved.find(retitled(name));
        return found == moved.end() ? retitled(name) : found->second;
    };
    std::map<std::string, std::string> all(titles_.begin(), titles_.end());
    for (const std::string& key : oldKeys_) all[key] = latest(key);
    for (const Alias& each : aliases) all.try_emplace(each.was, latest(each.is));
    aliases.clear();
    for (const auto& [was, is] : all) {
        if (!newNames_.contains(was) && newNames_.contains(is)) aliases.push_back({was, is});
    }
}

const Type& Alias::describe() {
    static const Type type = record<Alias>(
        "StoryAlias", "", {internal("was", &Alias::was), internal("is", &Alias::is)});
    return type;
}

} // namespace clew::story
