#include "sim/tick.h"

#include "core/describe/footprint.h"
#include "core/serialise/serialiser.h"
#include "luawe/code/lost_change.h"
#include "sim/binding/access.h"
#include "sim/solving/watcher.h"
#include "sim/text/i18n.h"
#include "sim/update/boot/boot_log.h"

namespace clew {
namespace {

/// One broken function can fail in thousands of tasks at once.
constexpr size_t reportLimit = 20;
/// What these take, in loop rounds.
constexpr u64 memberWork = 10;
constexpr u64 objectWork = 40;

} // namespace

Tick::Tick(World& changed, Requests& made, Watcher* watching)
    : world(changed), game(*changed.game), api(game.api), play(changed.play), run(changed.run), memory(play.memory),
      requests(made), vm(memory, play.programIn(game), *this,
                          game.options.limitsWork ? std::optional(game.content.manifest.workLimit) : std::nullopt),
      space(play), scope(rootScope), watcher(watching) {
    if (!watcher) return;
    vm.observe(*watcher);
    watcher->attach(this);
}

Tick::~Tick() {
    if (watcher) watcher->attach(nullptr);
}

Value Tick::handleOf(const Type& type, RawId id) const {
    if (&type == &Thing::describe()) {
        const Thing* found = play.things.pool.find(id);
        return found ? Value::handle({api.kinds[found->kind].classIndex, id.generation, id.index}) : Value();
    }
    const std::optional<u32> position = api.findClass(type, Class::Sort::Entity);
    CLEW_ASSERT(position, "this entity type was never declared");
    return id ? Value::handle({*position, id.generation, id.index}) : Value();
}

Value Tick::addObject(Any object) {
    const std::optional<u32> position = api.findClass(*object.type(), Class::Sort::Object);
    CLEW_ASSERT(position, "this object type was never declared");
    const bool isWidget = object.type()->base != nullptr;
    const Value handle = pinned_.emplace_back(play.objects.add(memory, *position, std::move(object)));
    vm.count(objectWork);
    if (bootLog && isWidget) bootLog->noteMade(handle);
    return handle;
}

void Tick::removeDoomed() {
    for (const Id<Thing> id : std::exchange(doomed, {})) removeThing(*this, id);
}

void Tick::pinAll(const Type& type, const void* object) {
    if (type.form == Form::Ref) return pin(*static_cast<const Ref*>(object));
    if (type.form != Form::Record && type.form != Form::List && type.form != Form::Any) return;
    forEachRef(type, object, [](void* context, Ref ref) { from(context).pin(ref); }, this);
}

void Tick::fail(Diagnostic error) {
    Diagnostics& errors = requests.errors;
    if (errors.size() < reportLimit && (errors.empty() || errors.back().text() != error.text()))
        errors.push_back(std::move(error));
}

void Tick::warn(std::string message) {
    vm.count(100);
    vm.countSuggestions();
    if (requests.warnings.size() < reportLimit) requests.warnings.push_back(vm.diagnose(std::move(message)));
}

void Tick::print(std::string_view line) {
    if (isRehearsal) return;
    if (game.options.print) return game.options.print(line);
    requests.printed.append(line).push_back('\n');
}

const Member& Tick::member(Value handle, Value key, u8& hint) const {
    const Member* found = api.findMember(api.classOf(handle), key, hint);
    return found ? *found : memberOf(*this, handle, key);
}

Value Tick::get(Value handle, Value key, u8& hint) {
    const PinScope pins(*this);
    vm.spend(memberWork);
    const Member& found = member(handle, key, hint);
    const bool isList = found.field && found.type->form == Form::List && !found.type->list.optional;
    if (isList && luawe::isChangedAndDropped(vm.program, vm.position())) {
        raise("reading '{0}' gives a copy, so this change would be lost; keep the copy in a local, change that, and "
              "assign it to '{0}'",
            found.field->name);
    }
    return getMember(*this, handle, found);
}

void Tick::set(Value handle, Value key, Value value, u8& hint) {
    const PinScope pins(*this);
    vm.spend(memberWork);
    setMember(*this, handle, member(handle, key, hint), value);
}

std::string_view Tick::typeName(Value handle) { return api.classOf(handle).type->name; }

bool Tick::equal(Value a, Value b) {
    const auto* first = play.objects.get<Color>(a);
    const auto* second = play.objects.get<Color>(b);
    return first && second && *first == *second;
}

std::string Tick::toString(Value handle) {
    if (const auto* color = play.objects.get<Color>(handle)) return color->text();
    if (const auto* text = play.objects.get<Text>(handle)) return wordsOf(*this, *text).text;
    const Class& owner = api.classOf(handle);
    const Thing* found = owner.part ? play.things.pool.find(idOf(handle)) : nullptr;
    return found && !found->name.isNil() ? fmt::format("{} '{}'", owner.name, memory.text(found->name))
                                         : std::string(owner.name);
}

void Tick::beforeNative() {
    if (bootLog) bootLog->beforeNative();
}

void Tick::afterNative() {
    if (bootLog) bootLog->afterNative();
}

bool Tick::atBreak(u32 pc) { return bootLog ? bootLog->atBreak(pc) : Host::atBreak(pc); }

u64 Tick::shadeRoots(luawe::Memory& marked) {
    if (bootLog) shadeRefs(marked, BootRecord::describe(), &bootLog->record);
    if (watcher) watcher->shade(marked);
    marked.shade(ending.carried);
    for (const Value value : kept_) marked.shade(value);
    for (const Value value : pinned_) marked.shade(value);
    for (const Any& retired : retiredSteps) shadeRefs(marked, Any::describe(), &retired);
    shadeRefs(marked, Play::describe(), &play);
    play.objects.shadeMarked(marked);
    return u64{play.things.pool.slots()} * sizeof(Thing) + u64{play.tasks.pool.slots()} * sizeof(Task);
}

u64 Tick::sweep() {
    play.objects.sweep();
    return play.objects.bytes();
}

} // namespace clew
