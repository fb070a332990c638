// A thing that play made has no base, but its template stands in for one: a property that it still has as the old
// template gave it takes the new template's value. Its `data` is a copy of a table, which follows its constructor.
// A property that the template has lost stays as it is, since what a kind begins with is known only by making one.

#include "luawe/update/objects/constructors.h"
#include "luawe/update/objects/reshaper.h"
#include "sim/binding/access.h"
#include "sim/binding/convert.h"
#include "sim/tick.h"
#include "sim/update/merge/merge.h"

namespace clew::update {
namespace {

struct Revision {
    Value key;
    Value was; ///< As a script would read it from a thing.
    Value is;
};

/// These are nearly always a thing's own, even where they equal its template's.
bool isMotion(std::string_view name) { return name == "x" || name == "y" || name == "vx" || name == "vy"; }

bool areAlike(Tick& tick, Value a, Value b) { return a == b || (a.isHandle() && b.isHandle() && tick.equal(a, b)); }

/// What a thing has that was given that, or with nil nothing. It is unknown for all but plain values and colours.
std::optional<Value> asRead(Tick& tick, const Kind& kind, const Member& member, Value given) {
    if (given.isNil()) {
        for (const Type* owner : {&Thing::describe(), kind.type}) {
            const auto isMember = [&](const Field& each) { return &each == member.field && each.saved(); };
            if (std::ranges::none_of(owner->fields, isMember)) continue;
            const Any blank(*owner);
            const void* unset = member.field->in(blank.data());
            const bool isPlain = member.type->form <= Form::Choice || member.type == &Color::describe();
            return isPlain ? std::optional(toScript(tick, *member.type, unset)) : std::nullopt;
        }
        return std::nullopt;
    }
    if (member.type != &Color::describe())
        return given.isHandle() || given.isFunction() ? std::optional<Value>() : given;
    Color color;
    return errorOf([&] { color = fromScript<Color>(tick, given); }) ? std::optional<Value>() : toScript(tick, color);
}

std::vector<Revision> revisionsOf(Tick& tick, const Kind& kind, Value old, Value now) {
    std::vector<Revision> revisions;
    tick.memory.forEach(now, [&](Value key, Value given) {
        const Member* member = tick.api.findMember(tick.api.classes[kind.classIndex], key);
        if (!member || !member->field || isMotion(member->field->name) || given.is(luawe::Tag::Table)) return;
        const std::optional<Value> was = asRead(tick, kind, *member, tick.memory.get(old, key));
        const std::optional<Value> is = asRead(tick, kind, *member, given);
        if (was && is && !areAlike(tick, *was, *is)) revisions.push_back({key, *was, *is});
    });
    return revisions;
}

} // namespace

void Merge::noteTemplates() {
    tick.memory.forEach(tick.play.things.templates, [&](Value name, Value) {
        if (const Value properties = templateProperties(tick, name); properties.is(luawe::Tag::Table))
            oldTemplates_[name.bits] = tick.memory.clone(properties);
    });
}

void Merge::reviseThingsOfTemplates() {
    std::unordered_set<u64> brought;
    for (const auto& [original, copy] : importer.copied) brought.insert(copy.bits);
    std::map<std::pair<u64, u8>, std::vector<Revision>> revisions;
    for (const Id<Thing> id : std::vector(tick.play.things.order)) {
        const Thing* thing = tick.play.things.pool.find(id);
        const auto old = thing ? oldTemplates_.find(Value(thing->madeAs).bits) : oldTemplates_.end();
        if (old == oldTemplates_.end()) continue;
        const Value handle = tick.handleOf(id);
        const Value now = templateProperties(tick, thing->madeAs);
        if (!now.is(luawe::Tag::Table) || played.before(handle) || brought.contains(handle.bits)) continue;

        const auto [found, isNew] = revisions.try_emplace({old->first, thing->kind});
        if (isNew) found->second = revisionsOf(tick, tick.api.kinds[thing->kind], old->second, now);
        for (const Revision& each : found->second) {
            const bool mayHaveComeBack = constructors_.changing.contains(tick.memory.text(each.key)) &&
                                         luawe::isRestingValue(each.was) && !each.was.isHandle();
            const Member& member = memberOf(tick, handle, each.key);
            if (mayHaveComeBack || !areAlike(tick, getMember(tick, handle, member), each.was)) continue;
            if (const std::optional<std::string> why = errorOf([&] { setMember(tick, handle, member, each.is); }))
                tick.requests.warnings.push_back({.message = "a thing could not follow its template: " + *why});
        }
    }
}

} // namespace clew::update
