// A case is a task in the game's own World, so it sees all that the game's scripts see. It lasts through a
// restore or a restart, and it presses keys by asking for them in the next tick's input.

#include "tool/testing/test_kit.h"

#include "sim/binding/access.h"
#include "sim/binding/convert.h"
#include "sim/tick.h"

#include <set>

namespace clew {
namespace {

using EventKind = InputEvent::Kind;

/// Its own clock runs on while the game's is paused.
Id<Scope> caseScope(Tick& tick) { return tick.play.tasks.scopes.add({.parent = rootScope, .independent = true}); }

void addCase(Tick& tick, Testing& testing, const std::string& name, Hook body) {
    testing.cases.push_back(name);
    if (testing.chosen != testing.cases.size() - 1) return;
    testing.site = tick.vm.site();
    // It begins once the game has had its first tick, `started` and all.
    const Id<Task> id = tick.play.tasks.pool.add(
        {.thread = tick.memory.thread(body), .scope = caseScope(tick), .lasting = true});
    sleepFor(tick, id, 1);
}

void send(Tick& tick, InputEvent event) {
    if (event.kind <= EventKind::Tilt && !tick.game.content.findAction(event.text))
        raise("{}", tick.game.content.missingAction(event.text));
    tick.requests.input.push_back(std::move(event));
}

void keyDown(Tick& tick, const std::string& action, std::optional<u8> player) {
    send(tick, {EventKind::Down, action, 0, 0, player.value_or(1)});
}
void keyUp(Tick& tick, const std::string& action, std::optional<u8> player) {
    send(tick, {EventKind::Up, action, 0, 0, player.value_or(1)});
}
void tiltStick(Tick& tick, const std::string& action, double amount, std::optional<u8> player) {
    send(tick, {EventKind::Tilt, action, amount, 0, player.value_or(1)});
}

/// Of a point in the world, a widget, or a thing on any layer.
void sendPoint(Tick& tick, EventKind kind, Rest target) {
    const std::span<const Value> given = valuesOf(target);
    const Value first = given.empty() ? Value() : given[0];
    const Vec2 point = first.isNumber() ? Vec2{fromScript<double>(tick, first),
                                              fromScript<double>(tick, given.size() > 1 ? given[1] : Value())}
                                        : fromScript<Vec2>(tick, first);
    if (first.isNil()) raise("expected a point, a thing or a widget, got nil");
    const bool isThing = first.isHandle() && tick.api.classOf(first).part;
    const Layer& layer =
        tick.play.screen.layers[isThing ? tick.play.things.rootOf(tick.thing({idOf(first)})).layer : 0];
    const Vec2 at = (isThing && layer.onScreen ? point
                                               : tick.play.camera.pose().toScreen(
                                                     tick.game.screenSize(), isThing ? layer.parallax : 1)(point)) *
                    tick.game.pixelsPerUnit;
    send(tick, {kind, {}, at.x, at.y});
}

/// The event arrives in the next tick, and the game has had all of that tick by the one after.
void waitForEffect(Tick& tick) { sleepFor(tick, suspend(tick), 2); }

void pointAt(Tick& tick, Rest point) { sendPoint(tick, EventKind::Point, point); }

void clickAt(Tick& tick, Rest point) {
    sendPoint(tick, EventKind::Click, point);
    waitForEffect(tick);
}

void typeText(Tick& tick, const std::string& text) {
    send(tick, {EventKind::Type, text});
    waitForEffect(tick);
}

void joinWith(Tick& tick, InputDevice device) {
    send(tick, {EventKind::Join, std::string(describe(device).choices[static_cast<size_t>(device)])});
    waitForEffect(tick);
}

void pressKey(Tick& tick, const std::string& action, std::optional<double> seconds) {
    keyDown(tick, action, {});
    const i64 ticks = toTicks(seconds.value_or(0));
    tick.requests.messages.push_back(Any::of(Release{action, tick.run.tick + 1 + ticks}));
    sleepFor(tick, suspend(tick), ticks + 1);
}

std::string shown(Tick& tick, Value value) {
    std::string text;
    tick.vm.appendText(text, value);
    return value.is(luawe::Tag::String) ? fmt::format("\"{}\"", text) : text;
}

/// Tables are compared by what they hold, unless they have an __eq.
std::optional<std::string> differenceOf(Tick& tick, Value actual, Value wanted) {
    struct Pair {
        Value actual;
        Value wanted;
        std::string path;
    };
    const luawe::Memory& memory = tick.memory;
    std::set<std::pair<u64, u64>> seen;
    for (std::deque<Pair> pending{{actual, wanted}}; !pending.empty(); pending.pop_front()) {
        const Pair& pair = pending.front();
        tick.vm.spend(1 + pair.path.size() / 16);
        if (tick.vm.equal(pair.actual, pair.wanted) || !seen.emplace(pair.actual.bits, pair.wanted.bits).second)
            continue;
        if (!pair.actual.is(luawe::Tag::Table) || !pair.wanted.is(luawe::Tag::Table) ||
            !memory.metamethod(pair.actual, luawe::Meta::Eq).isNil()) {
            const std::string expected = shown(tick, pair.wanted);
            return fmt::format("expected {}{}{}, got {}", expected, pair.path.empty() ? "" : " at ", pair.path,
                shown(tick, pair.actual));
        }
        const auto add = [&](Value key) {
            const std::string step = key.is(luawe::Tag::String) ? fmt::format(".{}", memory.text(key))
                                     : key.isNumber()           ? fmt::format("[{}]", key.asNumber())
                                                                : "[...]";
            pending.push_back({memory.get(pair.actual, key), memory.get(pair.wanted, key), pair.path + step});
        };
        memory.forEach(pair.wanted, [&](Value key, Value) { add(key); });
        memory.forEach(pair.actual, [&](Value key, Value) {
            if (memory.get(pair.wanted, key).isNil()) add(key);
        });
    }
    return std::nullopt;
}

void expectValue(Tick& tick, Ref actual, Rest wanted) {
    if (wanted.values.empty() && !Value(actual).isTruthy())
        raise("expected something true, got {}", shown(tick, actual));
    if (wanted.values.empty()) return;
    const bool isMessage = Value(actual).isBoolean() && Value(wanted.values[0]).is(luawe::Tag::String);
    if (const std::optional<std::string> difference = differenceOf(tick, actual, wanted.values[0]))
        raise("{}{}", *difference, isMessage ? "; for a condition and a message, use assert" : "");
}

/// In a test, a widget stands for the point of the world that is under its middle.
bool readWidgetAsPoint(Tick& tick, void* object, Value value) {
    const Member* member = value.isHandle() ? tick.api.findMember(tick.api.classOf(value), tick.name("box")) : nullptr;
    if (!member || member->type != &Rect::describe()) return false;
    const auto box = fromScript<Rect>(tick, getMember(tick, value, *member));
    if (box.w == 0) raise("this widget has not been shown yet; wait() for a tick first");
    *static_cast<Vec2*>(object) = screenToWorld(tick, box.centre() / tick.game.pixelsPerUnit);
    return true;
}

void expectNear(double actual, double wanted, std::optional<double> within) {
    if (std::fabs(actual - wanted) > within.value_or(1e-6))
        raise("expected {} to within {}, got {}", wanted, within.value_or(1e-6), actual);
}

class TestKit final : public Kit {
public:
    TestKit() : Kit({.name = "test", .state = &Testing::describe()}) {}
    void declare(Api& api) const override {
        api.singleton("@clew/test", Testing::describe());
        api.converter({.type = &Vec2::describe(), .read = readWidgetAsPoint, .takes = "Widget"});
    }
    void start(Tick& tick) const override { startScript(tick, tick.play.kit<Testing>().script); }
};

} // namespace

const Kit& testKit() {
    static const TestKit kit;
    return kit;
}

const Type& Release::describe() {
    static const Type type = record<Release>("Release", "", {});
    return type;
}

const Type& Testing::describe() {
    static const Type type = record<Testing>("test",
        "For the scripts in a game's tests/. Each case gets a new game, with seed 0, and fails at the first script "
        "error anywhere.",
        {internal("script", &Testing::script), internal("chosen", &Testing::chosen), internal("cases", &Testing::cases),
            internal("site", &Testing::site)},
        {
            function<&addCase>("case", "name, body",
                "Declares a test. Its body may wait, and it goes on through a restore, a restart or a load."),
            function<&pressKey>("press", "action, seconds",
                "Holds an action for that long, or for one tick, and waits until it is let go."),
            function<&keyDown>("down", "action, player", "Holds an action from the next tick on."),
            function<&keyUp>("up", "action, player", "Lets it go."),
            function<&tiltStick>("tilt", "action, amount, player", "Holds it part of the way."),
            function<&pointAt>("point", "point", "Moves the pointer to a point of the world, a thing or a widget."),
            function<&clickAt>("click", "point", "Clicks there, and waits for the game to see it."),
            function<&joinWith>(
                "join", "device", "Presses a button on it to join, and waits for the game to see that."),
            function<&typeText>("type", "text", "Types, and waits for the game to see it."),
            function<&expectValue>("expect", "actual, wanted",
                "Fails unless the two are equal or, with one value, unless it is true. Tables are compared by what "
                "they hold."),
            function<&expectNear>("near", "actual, wanted, within", "Fails unless two numbers are that close."),
        },
        {.locate = [](void* context, RawId) -> void* { return &Tick::from(context).play.kit<Testing>(); }});
    return type;
}

} // namespace clew
