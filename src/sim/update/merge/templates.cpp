// A thing that play made has no base, but its template stands in for one: a property that it still has as the old
// template gave it takes the new template's value.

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

bool areAlike(Tick& tick, Value a, Value b) {
    if (a.is(luawe::Tag::Table) && b.is(luawe::Tag::Table))
        return std::ranges::equal(tick.memory.items(a), tick.memory.items(b));
    return a == b || (a.isHandle() && b.isHandle() && tick.equal(a, b));
}

bool isPlain(const Type& type) { return type.form <= Form::Choice || &type == &Color::describe(); }

/// What a new thing of a template has where the template says nothing. That depends on its kind and its image, so one
/// is made in a copy of the World.
class Specimens {
public:
    explicit Specimens(Tick& tick) : tick_(tick) {}

    std::optional<Value> read(Name recipe, const Member& member) {
        if (!isPlain(*member.type)) return std::nullopt;
        if (!world_) world_ = tick_.world;
        Requests dropped;
        Tick other(*world_, dropped);
        other.isRehearsal = true;
        Any value(*member.type);
        const bool isMade = other.guarded([&] {
            const Value thing = other.handleOf(makeThingAs(other, recipe, [](Id<Thing>) {}));
            fromScript(other, *member.type, value.data(), getMember(other, thing, member));
        });
        return isMade ? std::optional(toScript(tick_, *member.type, value.data())) : std::nullopt;
    }

private:
    Tick& tick_;
    std::optional<World> world_;
};

/// What a thing has that was given that, or with nil nothing. It is unknown for all but plain values, colours and tags.
std::optional<Value> asRead(Tick& tick, const Kind& kind, const Member& member, Value given) {
    if (member.type == &Tags::describe()) {
        Tags tags;
        return errorOf([&] { tags = fromScript<Tags>(tick, given); }) ? std::optional<Value>() : toScript(tick, tags);
    }
    if (given.is(luawe::Tag::Table)) return std::nullopt;
    if (given.isNil()) {
        for (const Type* owner : {&Thing::describe(), kind.type}) {
            const auto isMember = [&](const Field& each) { return &each == member.field && each.saved(); };
            if (std::ranges::none_of(owner->fields, isMember)) continue;
            const Any blank(*owner);
            const void* unset = member.field->in(blank.data());
            return isPlain(*member.type) ? std::optional(toScript(tick, *member.type, unset)) : std::nullopt;
        }
        return std::nullopt;
    }
    if (member.type != &Color::describe())
        return given.isHandle() || given.isFunction() ? std::optional<Value>() : given;
    Color color;
    return errorOf([&] { color = fromScript<Color>(tick, given); }) ? std::optional<Value>() : toScript(tick, color);
}

std::vector<Revision> revisionsOf(Tick& tick, Specimens& specimens, const Kind& kind, Name recipe, Value old) {
    const Value now = templateProperties(tick, recipe);
    std::vector<Revision> revisions;
    const auto revise = [&](Value key, Value given) {
        const Member* member = tick.api.findMember(tick.api.classes[kind.classIndex], key);
        if (!member || !member->field || isMotion(member->field->name)) return;
        const std::optional<Value> was = asRead(tick, kind, *member, tick.memory.get(old, key));
        const bool isLost = given.isNil() && member->type != &Tags::describe();
        const std::optional<Value> is = isLost ? specimens.read(recipe, *member) : asRead(tick, kind, *member, given);
        if (was && is && !areAlike(tick, *was, *is)) revisions.push_back({key, *was, *is});
    };
    tick.memory.forEach(now, revise);
    tick.memory.forEach(old, [&](Value key, Value) {
        if (tick.memory.get(now, key).isNil()) revise(key, {});
    });
    return revisions;
}

} // namespace

void Merge::noteTemplates() {
    tick.memory.forEach(tick.play.things.templates, [&](Value name, Value) {
        const Value properties = templateProperties(tick, name);
        if (!properties.is(luawe::Tag::Table)) return;
        const Value copy = oldTemplates_[name.bits] = tick.memory.clone(properties);
        // A list of tags is about to be merged in place.
        tick.memory.forEach(properties, [&](Value key, Value value) {
            if (value.is(luawe::Tag::Table)) tick.memory.set(copy, key, tick.memory.clone(value));
        });
    });
}

void Merge::followRenamedTemplate(Thing& thing) const {
    const auto& succession = tick.vm.program.succession;
    if (!succession || !templateProperties(tick, thing.madeAs).isNil()) return;
    const auto renamed = succession->texts.find(tick.memory.text(thing.madeAs));
    if (renamed == succession->texts.end()) return;
    const Name name = tick.name(renamed->second);
    if (!templateProperties(tick, name).isNil() && !oldTemplates_.contains(name.bits)) thing.madeAs = name;
}

/// `was` and `is` are the template's `data`, which may be several constructors' fields put together.
void Merge::reviseDataOfThing(Value own, Value was, Value is) {
    luawe::Memory& memory = tick.memory;
    if (!own.is(luawe::Tag::Table) || !is.is(luawe::Tag::Table) || memory.object<luawe::Table>(own).frozen) return;
    memory.forEach(is, [&](Value key, Value value) {
        if (!key.is(luawe::Tag::String)) return;
        const Value old = was.is(luawe::Tag::Table) ? memory.get(was, key) : Value();
        const bool mayHaveComeBack = constructors.changing.contains(memory.text(key)) && luawe::isRestingValue(old);
        // One that play has set to nil still has its entry.
        const luawe::Entry* entry = memory.findEntry(memory.object<luawe::Table>(own), key);
        if (old.isNil() ? !entry : entry && entry->value == old && !mayHaveComeBack) memory.set(own, key, value);
    });
}

void Merge::reviseThingsOfTemplates() {
    std::unordered_set<u64> brought;
    for (const auto& [original, copy] : importer.copied) brought.insert(copy.bits);
    Specimens specimens(tick);
    std::map<std::pair<u64, u8>, std::vector<Revision>> revisions;
    for (const Id<Thing> id : std::vector(tick.play.things.order)) {
        Thing* thing = tick.play.things.pool.find(id);
        const auto old = thing ? oldTemplates_.find(Value(thing->madeAs).bits) : oldTemplates_.end();
        if (old == oldTemplates_.end()) continue;
        const Value handle = tick.handleOf(id);
        if (played.before(handle) || brought.contains(handle.bits)) continue;
        followRenamedTemplate(*thing);
        const Value now = templateProperties(tick, thing->madeAs);
        if (!now.is(luawe::Tag::Table)) continue;
        const Value data = tick.memory.get(now, "data");
        if (thing->data.isNil() && data.is(luawe::Tag::Table)) thing->data = {tick.memory.table()};
        reviseDataOfThing(thing->data, tick.memory.get(old->second, "data"), data);

        const auto [found, isNew] = revisions.try_emplace({old->first, thing->kind});
        if (isNew)
            found->second = revisionsOf(tick, specimens, tick.api.kinds[thing->kind], thing->madeAs, old->second);
        for (const Revision& each : found->second) {
            const bool mayHaveComeBack = constructors.changing.contains(tick.memory.text(each.key)) &&
                                         luawe::isRestingValue(each.was) && !each.was.isHandle();
            const Member& member = memberOf(tick, handle, each.key);
            if (mayHaveComeBack || !areAlike(tick, getMember(tick, handle, member), each.was)) continue;
            if (const std::optional<std::string> why = errorOf([&] { setMember(tick, handle, member, each.is); }))
                tick.requests.warnings.push_back({.message = "a thing could not follow its template: " + *why});
        }
    }
}

} // namespace clew::update
