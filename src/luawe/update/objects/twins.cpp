#include "luawe/update/objects/twins.h"

#include "core/align.h"
#include "core/bytes/hash.h"

#include <map>

namespace clew::luawe {
namespace {

struct WrittenTable {
    const Expr* table = nullptr;
    u64 name = 0;    ///< Of the key that it is under, or else of its `id` or `name`. 0 if it has none.
    u64 rest = 0;    ///< Of its other fields.
    u64 numbers = 0; ///< Of those that are not texts.
    std::map<std::string_view, std::string_view> texts;

    WrittenTable(const Outline& file, const Expr* keyAbove, const Expr& written) : table(&written) {
        u64 id = 0;
        for (size_t i = 0; i < written.items.size(); i += 2) {
            const Expr* key = written.items[i];
            const Expr& value = *written.items[i + 1];
            const std::string_view field = key && key->is(Constant::Kind::String) ? key->constant.text
                                                                                  : std::string_view();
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

    /// For items of a list that has no names, and whose texts are all that tells a sword from a stick.
    [[nodiscard]] bool maySayTheSame(const WrittenTable& other) const {
        if (name != 0 && other.name != 0) return true;
        if ((texts.empty() && other.texts.empty()) || (numbers != 0 && numbers == other.numbers)) return true;
        bool hasCommonKey = false;
        for (const auto& [key, text] : texts) {
            const auto found = other.texts.find(key);
            if (found != other.texts.end() && found->second != text) return false;
            hasCommonKey |= found != other.texts.end();
        }
        return hasCommonKey;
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
        if (!old.mayBecome(now) || !old.maySayTheSame(now)) return 0.0;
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
    if (WrittenTable(oldFile, nullptr, was).mayBecome(WrittenTable(newFile, nullptr, is)))
        addWithInner(twins, oldFile, was, newFile, is);
}

} // namespace clew::luawe
