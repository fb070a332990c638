#include "content/mwl/datum.h"

#include "core/describe.h"
#include "core/strings.h"

#include <algorithm>

namespace clew {

Datum Datum::guessed(std::string_view text) {
    if (text == "yes" || text == "true" || text == "no" || text == "false")
        return boolean(text == "yes" || text == "true");
    const std::optional<double> value = parseNumber(text);
    return value && std::isfinite(*value) ? of(*value) : of(text);
}

const Datum& Datum::operator[](std::string_view wanted) const {
    static const Datum nil;
    const auto found = std::ranges::find(items, wanted, &Datum::key);
    return found == items.end() ? nil : *found;
}

void Datum::set(std::string_view newKey, Datum value) {
    sort = Sort::Table;
    value.key = newKey;
    const auto found = newKey.empty() ? items.end() : std::ranges::find(items, newKey, &Datum::key);
    (found == items.end() ? items.emplace_back() : *found) = std::move(value);
}

const Type& describe(Datum::Sort /*tag*/) {
    static const Type type = choice<Datum::Sort>(
        "Sort", "", {"nil", "boolean", "number", "string", "table", "hook", "expression"});
    return type;
}

const Type& Datum::describe() {
    static const Type type = record<Datum>("any", "",
        {internal("sort", &Datum::sort), internal("number", &Datum::number), internal("text", &Datum::text),
            internal("key", &Datum::key), internal("items", &Datum::items)});
    return type;
}

} // namespace clew
