#include "sim/floor.h"

#include "sim/data.h"
#include "sim/i18n.h"
#include "sim/tasks/event.h"
#include "sim/tasks/tween.h"
#include "sim/things/kinds.h"
#include "sim/tick.h"

namespace clew {
namespace {

bool readPoint(Tick& tick, void* object, Value value) {
    Vec2& point = *static_cast<Vec2*>(object);
    if (value.is(luawe::Tag::Vector)) {
        const luawe::Vector vector = tick.memory.object<luawe::Vector>(value);
        typeOf<double>().writeNumber(&point.x, vector.x);
        typeOf<double>().writeNumber(&point.y, vector.y);
    } else if (value.isHandle() && tick.api.classOf(value).part) {
        point = tick.play.things.placement(tick.thing({idOf(value)})).origin;
    } else {
        return false;
    }
    return true;
}

} // namespace

void declareFloor(Api& api) {
    for (const Type* type : {&Task::describe(), &Scope::describe(), &Layer::describe()}) api.entity(*type);
    for (const Type* type :
        {&Event::describe(), &Color::describe(), &Connection::describe(), &Step::describe(), &Generator::describe(),
            &Voice::describe(), &HitShape::describe(), &Original::describe(), &TweenStep::describe()}) {
        api.object(*type);
    }
    for (const Type* type : {&Color::describe(), &Event::describe(), &Scope::describe(), &Step::describe()})
        api.constructors(*type);

    api.singleton("things", Things::describe());
    api.singleton("camera", Camera::describe());
    api.singleton("screen", Screen::describe());
    api.singleton("input", Listening::describe());
    api.singleton("sound", Sounds::describe());
    api.singleton("time", Time::describe());
    api.singleton("task", Tasks::describe());
    api.singleton("random", Generator::describe());
    api.singleton("state", State::describe());
    api.singleton("stages", Stages::describe());
    api.singleton("achievements", Achievements::describe());
    api.singleton("game", Lifecycle::describe());
    api.singleton("profile", Earnings::describe());
    api.singleton("settings", Settings::describe());
    api.function(function<&waitFor>("wait", "seconds", "Stops this task for that long, or for one tick."));

    api.converter({&Vec2::describe(), readPoint});
    api.converter(Tags::converter());
    api.converter(datumConverter());
    declareI18n(api);
    declareSteps(api);
    declareConditions(api);
    declareKinds(api);
}

} // namespace clew
