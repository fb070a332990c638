// A case is a task in the game's own World, so it sees all that the game's scripts see. It lasts through a
// restore or a restart, and it presses keys by asking for them in the next tick's input.

#include "tool/test_kit.h"

#include "sim/tick.h"

namespace clew {
namespace {

using EventKind = InputEvent::Kind;

/// Its own clock runs on while the game's is paused.
Id<Scope> caseScope(Tick& tick) { return tick.play.tasks.scopes.add({.parent = rootScope, .independent = true}); }

void addCase(Tick& tick, Testing& testing, const std::string& name, Hook body) {
    testing.cases.push_back(name);
    if (testing.chosen != testing.cases.size() - 1) return;
    // It begins once the game has had its first tick, `started` and all.
    const Id<Task> id = tick.play.tasks.pool.add(
        {.thread = tick.memory.thread(body), .scope = caseScope(tick), .lasting = true});
    sleepFor(tick, id, 1);
}

void send(Tick& tick, InputEvent event) {
    if (event.kind <= EventKind::Tilt && !tick.game.content.findAction(event.text))
        refuse("{}", tick.game.content.missingAction(event.text));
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

void sendPoint(Tick& tick, EventKind kind, Vec2 inWorld) {
    const Vec2 at = tick.play.camera.pose().toScreen(tick.game.screenSize())(inWorld) * tick.game.pixelsPerUnit;
    send(tick, {kind, {}, at.x, at.y});
}

/// The event arrives in the next tick, and the game has had all of that tick by the one after.
void waitForEffect(Tick& tick) { sleepFor(tick, suspend(tick), 2); }

void pointAt(Tick& tick, Vec2 point) { sendPoint(tick, EventKind::Point, point); }

void clickAt(Tick& tick, Vec2 point) {
    sendPoint(tick, EventKind::Click, point);
    waitForEffect(tick);
}

void typeText(Tick& tick, const std::string& text) {
    send(tick, {EventKind::Type, text});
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

void expectValue(Tick& tick, Ref actual, Rest wanted) {
    if (wanted.values.empty() && !Value(actual).isTruthy())
        refuse("expected something true, got {}", shown(tick, actual));
    if (wanted.values.empty() || tick.vm.equal(actual, wanted.values[0])) return;
    const std::string expected = shown(tick, wanted.values[0]);
    refuse("expected {}, got {}", expected, shown(tick, actual));
}

void expectNear(double actual, double wanted, std::optional<double> within) {
    if (std::fabs(actual - wanted) > within.value_or(1e-6))
        refuse("expected {} to within {}, got {}", wanted, within.value_or(1e-6), actual);
}

class TestKit final : public Kit {
public:
    TestKit() : Kit({.name = "test", .state = &Testing::describe()}) {}
    void declare(Api& api) const override { api.singleton("@clew/test", Testing::describe()); }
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
        {internal("script", &Testing::script), internal("chosen", &Testing::chosen),
            internal("cases", &Testing::cases)},
        {
            function<&addCase>("case", "name, body",
                "Declares a test. Its body may wait, and it goes on through a restore, a restart or a load."),
            function<&pressKey>("press", "action, seconds",
                "Holds an action for that long, or for one tick, and waits until it is let go."),
            function<&keyDown>("down", "action, player", "Holds an action from the next tick on."),
            function<&keyUp>("up", "action, player", "Lets it go."),
            function<&tiltStick>("tilt", "action, amount, player", "Holds it part of the way."),
            function<&pointAt>("point", "point", "Moves the pointer to a point or a thing in the world."),
            function<&clickAt>("click", "point", "Clicks there, and waits for the game to see it."),
            function<&typeText>("type", "text", "Types, and waits for the game to see it."),
            function<&expectValue>(
                "expect", "actual, wanted", "Fails unless the two are equal or, with one value, unless it is true."),
            function<&expectNear>("near", "actual, wanted, within", "Fails unless two numbers are that close."),
        },
        {.locate = [](void* context, RawId) -> void* { return &Tick::from(context).play.kit<Testing>(); }});
    return type;
}

} // namespace clew
