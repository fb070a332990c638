#include "sim/update/merge/shown_texts.h"

#include "luawe/update/mover.h"
#include "sim/kinds/label.h"
#include "sim/tick.h"

namespace clew::update {
namespace {

constexpr int rowDepthLimit = 6;

/// Gives true if it has changed the text.
using TextVisitor = std::function<bool(Value owner, Text& text)>;

/// Visits each text of one World once, with the object or the table that has it.
class TextWalk {
public:
    TextWalk(const Merge& merge, const Side& side, TextVisitor visit)
        : memory_(const_cast<Side&>(side).memory()), visit_(std::move(visit)) {
        for (const Value object : side.objects) {
            const Side::Described shown = side.contentsOf(object);
            // A row's label may be a Text that its table holds.
            if (shown.type && (merge.isShown(*shown.type) || shown.as<Text>())) visitObject(object, shown);
        }
    }

private:
    void visitObject(Value object, Side::Described shown) {
        forEachPart(*shown.type, shown.data, [&](const Type& type, void* part) {
            if (&type == &Text::describe()) visit_(object, *static_cast<Text*>(part));
            if (type.form == Form::Ref) visitRows(*static_cast<Ref*>(part), rowDepthLimit);
            return true;
        });
    }

    /// A menu reads its rows from a script's tables, in which a label may be the first item.
    void visitRows(Value rows, int depth) {
        if (depth == 0 || !rows.is(luawe::Tag::Table) || memory_.object<luawe::Table>(rows).frozen ||
            !seen_.insert(rows.bits).second)
            return;
        for (size_t i = 0; i < memory_.items(rows).size(); ++i) {
            const Value item = memory_.items(rows)[i];
            visitRows(item, depth - 1);
            if (!item.is(luawe::Tag::String)) continue;
            if (Text text{.source = std::string(memory_.text(item))}; visit_(rows, text))
                memory_.set(rows, Value::number(static_cast<double>(i + 1)), memory_.string(text.source));
        }
        visitRows(memory_.get(rows, "items"), depth - 1);
    }

    luawe::Memory& memory_;
    TextVisitor visit_;
    std::unordered_set<u64> seen_;
};

std::string shownBy(luawe::Vm& vm, const Text::Value& value) {
    std::string text = value.text.source;
    if (value.number) vm.appendText(text, Value::number(*value.number));
    return text;
}

std::string wholeOf(luawe::Vm& vm, const Text& text) {
    std::string whole = text.source;
    for (const Text::Value& each : text.values) whole += '\0' + shownBy(vm, each);
    return whole;
}

std::vector<Value> tablesOf(const Side& saved, const DataChanges& data) {
    std::vector<Value> tables = saved.objects;
    // Their order does not matter, since they must all agree.
    for (const auto& [id, table] : data.successors) tables.push_back(table);
    std::erase_if(tables, [](Value each) { return !each.is(luawe::Tag::Table); });
    return tables;
}

std::set<std::pair<u64, u64>> heldByLocalsIn(const Side& saved) {
    std::set<std::pair<u64, u64>> held;
    for (const Value object : saved.objects) {
        for (const auto& [id, stored] : saved.variablesOf(object)) {
            const Value value = luawe::contentsOf(saved.memory(), stored);
            if (value.is(luawe::Tag::Table)) held.emplace(id.key(), value.bits);
        }
    }
    return held;
}

} // namespace

ShownTexts::ShownTexts(Merge& merge, const luawe::GameReader& old, const DataChanges& data)
    : merge_(merge), rephraser_(merge.tick.vm, merge.constructors.phrases, old, tablesOf(merge.saved, data),
                         heldByLocalsIn(merge.saved)) {
    if (merge.constructors.phrases.empty()) return;
    const TextWalk noting(merge, merge.saved, [&](Value owner, Text& text) {
        if (!text.source.empty()) ofPlay_.emplace(owner.bits, wholeOf(merge.tick.vm, text));
        return false;
    });
    const TextWalk ofBoot(merge, merge.base, [&](Value owner, Text& text) {
        ofPlay_.erase({merge.played.after(owner).value_or(Value()).bits, wholeOf(merge.tick.vm, text)});
        return false;
    });
}

bool ShownTexts::reviseValues(Text& text) {
    const auto shown = [&](std::string_view name) {
        const auto found = std::ranges::find(text.values, name, &Text::Value::name);
        return found == text.values.end() ? "" : shownBy(merge_.tick.vm, *found);
    };
    const std::map<std::string, Value> changed = rephraser_.reviseValues(text.source, shown);
    for (const auto& [name, value] : changed) {
        auto own = std::ranges::find(text.values, name, &Text::Value::name);
        if (own == text.values.end()) own = text.values.insert(own, {.name = name, .text = {.literal = true}});
        own->number = value.isNumber() ? std::optional(value.asNumber()) : std::nullopt;
        own->text.source = value.isNumber() ? std::string_view() : merge_.tick.memory.text(value);
    }
    return !changed.empty();
}

void ShownTexts::revise(const luawe::GameReader& now, const Correction& correctionOf) {
    Tick& tick = merge_.tick;
    const bool mayRephrase = !ofPlay_.empty() && rephraser_.noteChanges(now);
    const auto rephrase = [&](Value object, Text& text) {
        if (!mayRephrase || !ofPlay_.contains({object.bits, wholeOf(tick.vm, text)})) return false;
        if (!text.values.empty()) return reviseValues(text);
        const bool isWrittenOut = !tick.game.program.start.findString(text.source).isNil();
        const std::optional<std::string> other = isWrittenOut ? std::nullopt : rephraser_.rephrase(text.source);
        if (other) text.source = *other;
        return other.has_value();
    };
    bool hasChanged = false;
    const TextWalk revising(merge_, merge_.saved, [&](Value owner, Text& text) {
        if (text.literal) return false;
        bool isNew = rephrase(owner, text);
        for (std::string* words : {&text.source, &text.plural}) {
            const std::string* corrected = correctionOf(*words);
            if (corrected) *words = *corrected;
            isNew |= corrected != nullptr;
        }
        hasChanged |= isNew;
        return isNew;
    });
    if (hasChanged) measureLabels(tick);
}

} // namespace clew::update
