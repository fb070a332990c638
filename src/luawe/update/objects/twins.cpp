#include "luawe/update/objects/twins.h"

#include "core/align.h"
#include "core/bytes/hash.h"

#include <map>
#include <set>

namespace clew::luawe {
namespace {

struct WrittenTable {
    const Expr* table = nullptr;
    u64 name = 0;    ///< Of the key that it is under, or else of its `id` or `name`. 0 if it has none.
    u64 rest = 0;    ///< Of its other fields.
    u64 numbers = 0; ///< Of those that are not texts.
    std::map<std::string_view, std::string_view> texts;
    std::set<std::string_view> keys;
    u64 firstText = 0; ///< If its first field is one.

    WrittenTable(const Outline& file, const Expr* keyAbove, const Expr& written) : table(&written) {
        u64 id = 0;
        for (size_t i = 0; i < written.items.size(); i += 2) {
            const Expr* key = written.items[i];
            const Expr& value = *written.items[i + 1];
            const std::string_view field = key && key->is(Constant::Kind::String) ? key->constant.text
                                                                                  : std::string_view();
            keys.insert(field);
            if (i == 0 && value.is(Constant::Kind::String)) firstText = hashBytes(value.constant.text);
            if (value.is(Constant::Kind::String) && (field == "id" || field == "name"))
                (field == "id" ? id : name) = hashBytes(value.constant.text);
            else
                rest = mixBits(hashBytes(field, rest), file.hash(value.span));
            if (value.is(Constant::Kind::String))
                texts.emplace(field, value.constant.text);
            else
                numbers = mixBits(hashBytes(field, numbers), file.hash(value.span));
        }
        if (id != 0) name = id;
        if (keyAbove) name = file.hash(keyAbove->span);
    }

    [[nodiscard]] bool mayBecome(const WrittenTable& other) const {
        return name == other.name || name == 0 || other.name == 0 || rest == other.rest;
    }

    /// With no name, its texts are all that tells a sword from a stick.
    [[nodiscard]] bool saysTheSame(const WrittenTable& other) const {
        if ((name != 0 && other.name != 0) || (texts.empty() && other.texts.empty())) return true;
        const auto isShared = [&](const auto& text) { return other.texts.contains(text.first); };
        return std::ranges::any_of(texts, isShared) && std::ranges::none_of(texts, [&](const auto& text) {
            const auto found = other.texts.find(text.first);
            return found != other.texts.end() && found->second != text.second;
        });
    }
};

struct InnerTables {
    std::vector<WrittenTable> all;
    std::vector<u64> hashes;

    InnerTables(const Outline& file, const Expr& outer) {
        for (size_t i = 0; i < outer.items.size(); i += 2) {
            if (outer.items[i + 1]->kind != Expr::Kind::Table) continue;
            const WrittenTable& inner = all.emplace_back(file, outer.items[i], *outer.items[i + 1]);
            hashes.push_back(inner.name != 0 ? inner.name : inner.rest);
        }
    }
};

void addWithInner(TableTwins& twins, const Outline& oldFile, const Expr& was, const Outline& newFile, const Expr& is) {
    twins[&was] = &is;
    const InnerTables before(oldFile, was);
    const InnerTables after(newFile, is);
    if (before.all.empty() || after.all.empty()) return;
    const Likeness likeness = [&](u32 from, u32 to) {
        const WrittenTable& old = before.all[from];
        const WrittenTable& now = after.all[to];
        if (!old.mayBecome(now)) return 0.0;
        if (!old.saysTheSame(now)) return old.numbers != 0 && old.numbers == now.numbers ? 0.05 : 0.0;
        return 0.1 + 0.9 * Outline::likeness(oldFile, old.table->span, newFile, now.table->span);
    };
    const Alignment found = align(before.hashes, after.hashes, likeness, Moves::Followed);
    for (size_t i = 0; i < found.size(); ++i) {
        if (found[i] != unaligned)
            addWithInner(twins, oldFile, *before.all[i].table, newFile, *after.all[found[i]].table);
    }
}

} // namespace

void addTwins(TableTwins& twins, const Outline& oldFile, const Expr& was, const Outline& newFile, const Expr& is) {
    const WrittenTable old(oldFile, nullptr, was);
    const WrittenTable now(newFile, nullptr, is);
    const bool isOtherThing = old.name == 0 && old.firstText != 0 && now.firstText != 0 &&
                              old.firstText != now.firstText && !std::ranges::includes(now.keys, old.keys);
    if (old.mayBecome(now) && !isOtherThing) addWithInner(twins, oldFile, was, newFile, is);
}

} // namespace clew::luawe
