#include "core/describe/notation.h"

#include "core/maths/color.h"
#include "core/strings.h"

namespace clew {

namespace {

const char* aboutComment(std::string_view text) {
    return text.find(" #") == std::string_view::npos ? "" : "; a comment needs a line of its own";
}

} // namespace

bool hasNotation(const Type& type) {
    if (type.form == Form::List) return hasNotation(type.element());
    return type.form <= Form::Choice || type.parse;
}

void parseNotation(const Type& type, void* object, std::string_view text) {
    switch (type.form) {
    case Form::Bool:
        if (text != "yes" && text != "no" && text != "true" && text != "false")
            raise("expected yes or no, got '{}'{}", text, aboutComment(text));
        *static_cast<bool*>(object) = text == "yes" || text == "true";
        break;
    case Form::Integer:
    case Form::Number: {
        const std::optional<double> number = parseNumber(text);
        if (!number) raise("expected a number, got '{}'{}", text, aboutComment(text));
        type.writeNumber(object, *number);
        break;
    }
    case Form::String: *static_cast<std::string*>(object) = text; break;
    case Form::Choice: *static_cast<u8*>(object) = type.choose(text); break;
    case Form::List: {
        const std::vector<std::string_view> items = type.list.optional ? std::vector{text} : splitWords(text, ",");
        type.list.resize(object, items.size());
        for (size_t i = 0; i < items.size(); ++i) parseNotation(type.element(), type.elementOf(object, i), items[i]);
        break;
    }
    default:
        if (!type.parse) raise("this cannot be given as text");
        type.parse(object, text);
    }
}

std::string writeNotation(const Type& type, const void* object) {
    if (type.form == Form::Bool) return *static_cast<const bool*>(object) ? "yes" : "no";
    if (type.form == Form::Integer || type.form == Form::Number) return fmt::format("{}", type.readNumber(object));
    if (type.form == Form::String) return *static_cast<const std::string*>(object);
    if (type.form == Form::Choice) return std::string(type.choices[*static_cast<const u8*>(object)]);
    return &type == &Color::describe() ? static_cast<const Color*>(object)->text() : "";
}

void parseKeyed(const Type& entry, void* object, std::string_view text) {
    const size_t mark = text.find_first_of(":=");
    parseField(entry.fields[0], object, trim(text.substr(0, mark)));
    parseField(entry.fields[1], object, mark == std::string_view::npos ? "1" : trim(text.substr(mark + 1)));
}

void parseField(const Field& field, void* record, std::string_view text) {
    const Type& type = field.type();
    parseNotation(type, field.in(record), text);
    if (type.form == Form::Integer || type.form == Form::Number) field.checkRange(type.readNumber(field.in(record)));
}

} // namespace clew
