#include "luawe/update/objects/phrases.h"

#include "core/bytes/hash.h"
#include "core/strings.h"

#include <unordered_set>

namespace clew::luawe {
namespace {

bool isConcatenation(const Expr& value) { return value.kind == Expr::Kind::Binary && value.op == Operator::Concat; }

const Expr* ungrouped(const Expr* value) { return value->kind == Expr::Kind::Group ? ungrouped(value->left) : value; }

/// The first argument of `string.format("%d", n)` and of `("%d"):format(n)`, or null.
const Expr* formatOf(const Expr& call) {
    if (call.kind != Expr::Kind::Call || calleeOf(call) != "format") return nullptr;
    const bool isPlain = builtinOf(call) == "string.format" && !call.items.empty();
    const Expr* format = call.right ? ungrouped(call.left) : isPlain ? call.items[0] : nullptr;
    return format && format->is(Constant::Kind::String) ? format : nullptr;
}

/// The text in `i18n.t("{n} left", values)` and in `i18n.t({ "{n} coin", plural = "{n} coins" }, values)`, or null.
const Expr* sourceOf(const Expr& call) {
    if (call.items.size() != 2 || builtinOf(call) != "i18n.t" || call.items[1]->kind != Expr::Kind::Table)
        return nullptr;
    const Expr* text = call.items[0];
    if (text->kind == Expr::Kind::Table && !text->items.empty() && !text->items[0]) text = text->items[1];
    return text->is(Constant::Kind::String) ? text : nullptr;
}

class FormReader {
public:
    explicit FormReader(const ExprIn& whole) : file_(whole.file) {
        if (const Expr* source = sourceOf(*whole.expr))
            addValues(source->constant.text, *whole.expr->items[1]);
        else
            add(*whole.expr);
    }

    Phrase::Form form;
    std::vector<const Expr*> joined; ///< The expressions that it has taken apart.

private:
    [[nodiscard]] std::optional<LocalId> idOf(const Local* local) const {
        if (!local) return std::nullopt;
        return LocalId{file_.script, file_.outline->tree.tokenAt(local->declaredAt)};
    }

    Phrase::Slot& addSlot(const Expr& value) {
        const Outline& file = *file_.outline;
        Phrase::Slot slot{
            .value = InitialFinder(file_, InitialFinder::Purpose::Text).find(value), .hash = file.hash(value.span)};
        if (slot.value && makesObject(*slot.value)) slot.value.reset();
        if (!slot.value && value.kind == Expr::Kind::Index && value.right->is(Constant::Kind::String)) {
            slot.key = value.right->constant.text;
            slot.holder = file.hash(value.left->span);
            slot.local = idOf(value.left->local);
        }
        form.words.emplace_back();
        return form.slots.emplace_back(std::move(slot));
    }

    void addFormatted(std::string_view format, std::span<Expr* const> arguments) {
        for (size_t at = 0; at < format.size(); ++at) {
            if (format[at] != '%' || format.substr(at).starts_with("%%") || arguments.empty()) {
                form.words.back() += format[at];
                at += format[at] == '%' ? 1 : 0;
                continue;
            }
            const size_t last = std::min(format.find_first_not_of("-+ #.0123456789", at + 1), format.size() - 1);
            addSlot(*arguments[0]).format = format.substr(at, last + 1 - at);
            arguments = arguments.subspan(1);
            at = last;
        }
    }

    void addValues(std::string_view source, const Expr& values) {
        for (size_t i = 0; i < values.items.size(); i += 2) {
            if (!values.items[i] || !values.items[i]->is(Constant::Kind::String)) continue;
            const std::string& name = values.items[i]->constant.text;
            const u64 holder = addSlot(*values.items[i + 1]).hash;
            form.slots.back().name = name;
            const std::string opening = fmt::format("{{{}.", name);
            for (size_t at = source.find(opening); at != std::string_view::npos; at = source.find(opening, at + 1)) {
                const std::string_view rest = source.substr(at + opening.size());
                const std::string key(rest.begin(), std::ranges::find_if_not(rest, isWordCharacter));
                form.slots.push_back({.name = fmt::format("{}.{}", name, key),
                    .key = key,
                    .holder = holder,
                    .local = idOf(values.items[i + 1]->local),
                    .hash = hashBytes(key, holder)});
            }
        }
    }

    void add(const Expr& given) {
        const Expr& value = *ungrouped(&given);
        const bool isToString = value.kind == Expr::Kind::Call && value.left->kind == Expr::Kind::Global &&
                                calleeOf(value) == "tostring" && value.items.size() == 1;
        if (joinsText(value)) joined.push_back(&value);
        if (value.is(Constant::Kind::String)) {
            form.words.back() += value.constant.text;
        } else if (isConcatenation(value)) {
            add(*value.left);
            add(*value.right);
        } else if (value.kind == Expr::Kind::Template || isToString) {
            for (const Expr* piece : value.items) add(*piece);
        } else if (const Expr* format = formatOf(value)) {
            addFormatted(format->constant.text, std::span(value.items).subspan(value.right ? 0 : 1));
        } else {
            addSlot(value);
        }
    }

    FileIn file_;
};

std::vector<u64> hashesOf(const Phrase::Form& form) {
    std::vector<u64> hashes;
    for (const Phrase::Slot& slot : form.slots) hashes.push_back(slot.hash);
    return hashes;
}

/// Counts the joined texts of a file that have the same slots.
class SlotCensus {
public:
    size_t of(const FileIn& file, const std::vector<u64>& slots) {
        const auto [counts, isNew] = byFile_.try_emplace(file.outline);
        if (!isNew) return counts->second[slots];
        for (const Expr& each : file.outline->tree.expressions) {
            if (joinsText(each)) ++counts->second[hashesOf(FormReader({file, &each}).form)];
        }
        return counts->second[slots];
    }

private:
    std::map<const Outline*, std::map<std::vector<u64>, size_t>> byFile_;
};

} // namespace

bool joinsText(const Expr& value) {
    return value.kind == Expr::Kind::Template || isConcatenation(value) ||
           (value.kind == Expr::Kind::Call && (formatOf(value) || sourceOf(value)));
}

void addPhrases(std::vector<Phrase>& phrases, const FileIn& file, const TwinFinder& twinOf) {
    std::unordered_set<const Expr*> taken;
    SlotCensus census;
    // A whole comes after its parts.
    const std::deque<Expr>& all = file.outline->tree.expressions;
    for (auto each = all.rbegin(); each != all.rend(); ++each) {
        if (!joinsText(*each) || taken.contains(&*each)) continue;
        FormReader before({file, &*each});
        taken.insert(before.joined.begin(), before.joined.end());
        if (before.form.slots.empty()) continue;

        const Expr* source = sourceOf(*each);
        const ExprIn twin = twinOf(*each);
        Phrase& phrase = phrases.emplace_back(
            Phrase{source ? source->constant.text : "", before.form, before.form, unchanged(before.form.slots.size())});
        if (!twin.expr || twin.expr == &*each || !joinsText(*twin.expr) ||
            (sourceOf(*twin.expr) != nullptr) != (source != nullptr))
            continue;
        Phrase::Form after = FormReader(twin).form;
        const bool isOnlyRenamed = file.outline->shape(each->span) == twin.file.outline->shape(twin.expr->span);
        const std::vector<u64> slots = hashesOf(after);
        // One that has become two, as for a singular and a plural, could be either.
        if (after.words != before.form.words &&
            census.of(twin.file, slots) > std::max<size_t>(census.of(file, slots), 1))
            continue;
        if (!isOnlyRenamed)
            phrase.formerSlots = align(slots, hashesOf(before.form), [](u32, u32) { return 0.0; }, Moves::Followed);
        phrase.after = std::move(after);
    }
}

} // namespace clew::luawe
