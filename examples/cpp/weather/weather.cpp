#include "weather.h"

#include "core/describe.h"
#include "kits/all/all.h"
#include "sim/tasks/event.h"
#include "sim/tick.h"

using namespace clew;

namespace {

/// From the kit to the service.
struct Question {
    static const Type& describe() {
        static const Type type = record<Question>("Question", "", {});
        return type;
    }
};

/// All the kit's state. Describing it is all that it takes to have it saved, rewound and seen by scripts.
struct Weather {
    std::string sky = "unknown";
    EventSlot changed;

    static void lookOutside(Tick& tick) { tick.requests.messages.push_back(Any::of(Question())); }

    static const Type& describe() {
        static const Type type = record<Weather>("weather", "What it is like outside.",
            {field("sky", &Weather::sky, "As last seen.").with(ReadOnly),
                field("changed", &Weather::changed, "Happens with the answer.")},
            {function<&lookOutside>("look", "", "Asks. The answer comes in a later tick.")},
            {.locate = [](void* context, RawId) -> void* { return &Tick::from(context).play.kit<Weather>(); }});
        return type;
    }
};

class WeatherKit final : public Kit {
public:
    WeatherKit() : Kit({.name = "weather", .state = &Weather::describe(), .joins = true}) {}

    void declare(Api& api) const override { api.singleton("@clew/weather", Weather::describe()); }

    void receive(Tick& tick, std::string_view message) const override {
        if (!message.starts_with("sky ")) return;
        auto& weather = tick.play.kit<Weather>();
        weather.sky = message.substr(4);
        fire(tick, weather.changed, {tick.name(weather.sky)});
    }
};

/// A real one would ask a server.
class WeatherService final : public Service {
public:
    void tick(const World& /*world*/, const Requests& requests, Input& next) override {
        const char* sky = std::getenv("SKY");
        for (const Any& message : requests.messages) {
            if (message.as<Question>())
                next.push_back({InputEvent::Kind::Message, fmt::format("sky {}", sky ? sky : "clear")});
        }
    }
};

} // namespace

Kits kitsWithWeather() {
    static const WeatherKit kit;
    Kits kits = allKits();
    kits.push_back(&kit);
    return kits;
}

Services weatherServices() {
    static WeatherService service;
    return {&service};
}
