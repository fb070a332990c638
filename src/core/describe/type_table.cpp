#include "core/describe/type_table.h"

#include "core/bytes/base64.h"
#include "core/serialise/layout.h"
#include "core/serialise/serialiser.h"

#include <array>

namespace clew {
namespace {

/// In the order of Form.
constexpr std::array<std::string_view, 10> formNames = {
    "bool", "integer", "number", "string", "choice", "record", "list", "any", "ref", "id"};

bool isPossibleSize(Form form, u32 size) {
    switch (form) {
    case Form::Bool: return size == 1;
    case Form::Integer: return size == 1 || size == 2 || size == 4 || size == 8;
    case Form::Number: return size == 4 || size == 8;
    case Form::Id: return size == sizeof(RawId);
    default: return true;
    }
}

} // namespace

TypeTable::TypeTable(std::span<const Row> rows) {
    const auto count = static_cast<u64>(std::ranges::count_if(rows, [](const Row& row) { return row.is("type"); }));
    for (const Row& row : rows) {
        if (row.is("type")) {
            const auto* form = std::ranges::find(formNames, row[2]);
            if (form == formNames.end()) raise("it describes a type of an unknown form");
            const StoredType& type = types_.emplace_back(StoredType{.name = std::string(row[3]),
                .form = static_cast<Form>(form - formNames.begin()),
                .size = static_cast<u32>(row.number(4, 9)),
                .isSigned = row.number(5) != 0,
                .element = static_cast<u32>(row.number(6, count))});
            if (!isPossibleSize(type.form, type.size)) raise("it describes a type of an impossible size");
        } else if (row.is("named")) {
            named_.emplace(row[1], row.number(2, count));
        } else if (row.is("choice") && !types_.empty()) {
            types_.back().choices.emplace_back(row[1]);
        } else if (row.is("field") && !types_.empty()) {
            types_.back().fields.push_back({std::string(row[1]), static_cast<u32>(row.number(2, count)),
                row.size() > 3 ? fromBase64(row[3]) : ""});
            if (types_.back().fields.size() > Layout::slotLimit) raise("it describes a type with too many fields");
        }
    }
}

void TypeTable::add(std::string_view name, const Type& type) { named_.emplace(name, describe(type)); }

u32 TypeTable::describe(const Type& type) {
    const auto [found, isNew] = described_.try_emplace(&type, static_cast<u32>(types_.size()));
    const u32 position = found->second;
    if (!isNew) return position;
    types_.emplace_back();

    const bool isSized = type.form <= Form::Number || type.form == Form::Id;
    StoredType stored{.name = std::string(type.name),
        .form = type.form,
        .size = isSized ? type.size : 0,
        .isSigned = type.isSigned,
        .element = type.form == Form::List ? describe(type.element()) : 0,
        .choices = {type.choices.begin(), type.choices.end()}};
    if (type.form == Form::Record) {
        const Layout& layout = Layout::of(type);
        for (const Layout::Slot& slot : layout.slots) {
            ByteWriter initial;
            if (slot.plainSize > 0) Serialiser(initial).serialise(*slot.type, slot.field->in(layout.defaults.data()));
            stored.fields.push_back(
                {std::string(slot.field->name), describe(*slot.type), std::string(initial.bytes())});
        }
    }
    types_[position] = std::move(stored);
    return position;
}

std::string TypeTable::text() const {
    std::string text;
    for (const StoredType& type : types_) {
        addRow(text, "type", &type - types_.data(), formNames[static_cast<size_t>(type.form)], type.name, type.size,
            type.isSigned ? 1 : 0, type.element);
        for (const std::string& choice : type.choices) addRow(text, "choice", choice);
        for (const StoredField& field : type.fields) {
            if (field.initial.empty())
                addRow(text, "field", field.name, field.type);
            else
                addRow(text, "field", field.name, field.type, toBase64(field.initial));
        }
    }
    for (const auto& [name, position] : named_) addRow(text, "named", name, position);
    return text;
}

const TypeTable::StoredType* TypeTable::find(std::string_view name) const {
    const auto found = named_.find(name);
    return found == named_.end() ? nullptr : &types_[found->second];
}

const TypeTable::StoredType& TypeTable::get(std::string_view name) const {
    const StoredType* found = find(name);
    if (!found) raise("it does not describe its '{:.64}'", name);
    return *found;
}

} // namespace clew
