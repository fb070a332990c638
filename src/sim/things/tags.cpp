#include "sim/things/thing.h"

#include "core/strings.h"
#include "sim/binding/convert.h"
#include "sim/tick.h"

#include <algorithm>

namespace clew {
namespace {

constexpr size_t tagLimit = 64;

bool readTags(Tick& tick, void* object, Value value) {
    Tags& tags = *static_cast<Tags*>(object);
    tags = {};
    if (value.is(luawe::Tag::String)) {
        tags = Tags::named(tick, tick.memory.text(value));
    } else if (!value.isNil()) {
        for (const Name name : fromScript<std::vector<Name>>(tick, value))
            tags.bits |= Tags::named(tick, tick.memory.text(name)).bits;
    }
    return true;
}

Value writeTags(Tick& tick, const void* object) {
    const std::vector<Name>& names = tick.play.things.tagNames;
    const Value list = tick.memory.table();
    for (size_t i = 0; i < std::min(names.size(), tagLimit); ++i) {
        if (static_cast<const Tags*>(object)->bits >> i & 1) tick.memory.append(list, names[i]);
    }
    tick.memory.object<luawe::Table>(list).frozen = true;
    return list;
}

} // namespace

Tags Tags::named(Tick& tick, std::string_view names) {
    std::vector<Name>& known = tick.play.things.tagNames;
    Tags tags;
    for (size_t start = 0; start < names.size();) {
        const size_t end = std::min(names.find(',', start), names.size());
        const std::string_view name = trim(names.substr(start, end - start));
        start = end + 1;
        if (name.empty()) continue;
        const size_t bit = std::ranges::find_if(known, [&](Name each) { return tick.memory.text(each) == name; }) -
                           known.begin();
        if (bit >= tagLimit) refuse("'{:.64}' is one tag more than the {} that a game can have", name, tagLimit);
        if (bit == known.size()) known.push_back(tick.name(name));
        tags.bits |= u64{1} << bit;
    }
    return tags;
}

Converter Tags::converter() { return {&describe(), readTags, writeTags}; }

const Type& Tags::describe() {
    static const Type type = record<Tags>("Tags",
        R"(A tag, "several, with, commas", or a list of them. As a filter it asks for any one of them, and nil asks for nothing.)",
        {internal("bits", &Tags::bits)});
    return type;
}

} // namespace clew
