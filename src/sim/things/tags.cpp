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

/// The bits of all the Tags in a described object.
u64 tagsWithin(const Type& type, const void* object) {
    if (&type == &Tags::describe()) return static_cast<const Tags*>(object)->bits;
    if (type.form == Form::Any) {
        const Any& any = *static_cast<const Any*>(object);
        return any ? tagsWithin(*any.type(), any.data()) : 0;
    }
    u64 bits = 0;
    const bool mayHoldTags = type.form == Form::List && type.element().form >= Form::Record;
    for (size_t i = 0; mayHoldTags && i < type.list.size(object); ++i)
        bits |= tagsWithin(type.element(), type.elementOf(object, i));
    for (const Field& field : type.fields) {
        if (field.saved()) bits |= tagsWithin(field.type(), field.in(object));
    }
    return bits;
}

/// It looks only at what is certainly alive, so the outcome does not depend on when the collector has run.
void forgetUnusedTags(Tick& tick) {
    Play& play = tick.play;
    u64 used = tagsWithin(typeOf<std::vector<Any>>(), &play.kits);
    const auto addObject = [&](Value handle) {
        if (const Objects::Object* object = play.objects.find(handle))
            used |= tagsWithin(Any::describe(), &object->value);
    };
    play.things.pool.forEach([&](Id<Thing>, const Thing& thing) {
        used |= thing.tags.bits | thing.touches.bits;
        addObject(thing.part);
    });
    play.tasks.pool.forEach([&](Id<Task>, const Task& task) { used |= tagsWithin(Step::describe(), &task.step); });
    // What a named thing was made with matters only while it is there to be compared.
    tick.memory.forEach(
        play.things.named, [&](Value name, Value) { addObject(tick.memory.get(play.state.originals, name)); });
    tick.vm.count(16 * (play.things.pool.size() + play.tasks.pool.size()));

    std::vector<Name>& names = play.things.tagNames;
    for (size_t bit = 0; bit < std::min(names.size(), tagLimit); ++bit) {
        // One that is pinned is on its way to a thing.
        if ((used >> bit & 1) == 0 && !tick.isPinned(names[bit])) names[bit] = {};
    }
}

size_t bitOfTag(Tick& tick, std::string_view name) {
    std::vector<Name>& known = tick.play.things.tagNames;
    const auto positionOf = [&](std::string_view wanted) -> size_t {
        return std::ranges::find(known, wanted, [&](Name each) { return tick.memory.text(each); }) - known.begin();
    };
    size_t bit = positionOf(name);
    if (bit >= std::min(known.size(), tagLimit)) {
        if (positionOf("") >= tagLimit) forgetUnusedTags(tick);
        bit = positionOf("");
        if (bit >= tagLimit) raise("'{:.64}' is one tag more than the {} that can be in use at once", name, tagLimit);
        if (bit == known.size()) known.emplace_back();
        known[bit] = tick.name(name);
    }
    tick.pin(known[bit]);
    tick.vm.count(4 + bit / 4);
    return bit;
}

} // namespace

Tags Tags::named(Tick& tick, std::string_view names) {
    Tags tags;
    for (size_t start = 0; start < names.size();) {
        const size_t end = std::min(names.find(',', start), names.size());
        const std::string_view name = trim(names.substr(start, end - start));
        start = end + 1;
        if (!name.empty()) tags.bits |= u64{1} << bitOfTag(tick, name);
    }
    return tags;
}

Converter Tags::converter() {
    return {&describe(), readTags, writeTags, "string | { read string } | nil", "{ string }"};
}

const Type& Tags::describe() {
    static const Type type = record<Tags>("Tags",
        R"(A tag, "several, with, commas", or a list of them. As a filter it asks for any one of them, and nil asks for nothing.)",
        {internal("bits", &Tags::bits)});
    return type;
}

} // namespace clew
