// A particle is only where and how it began. Drawing works out the rest from its age, so a tick costs nothing
// for those that are in flight.

#include "sim/kinds/emitter.h"

#include "sim/kinds/sprite.h"
#include "sim/tick.h"
#include "sim/view/draw_context.h"

namespace clew {
namespace {

constexpr size_t particleLimit = 20'000;

enum class ParticleShape : u8 { Disc, Square, Glow, Spark };

const Type& describe(ParticleShape /*tag*/) {
    static const Type type = choice<ParticleShape>("ParticleShape",
        "A particle with no image. A spark is a streak along its way.", {"disc", "square", "glow", "spark"});
    return type;
}

struct Particle {
    Vec2 from;
    Vec2 velocity;
    double born = 0; ///< In seconds, on its scope's clock.
    double life = 0;
    double size = 0;
    double rotation = 0;

    static const Type& describe() {
        using P = Particle;
        static const Type type = record<P>("Particle", "",
            {internal("from", &P::from), internal("velocity", &P::velocity), internal("born", &P::born),
                internal("life", &P::life), internal("size", &P::size), internal("rotation", &P::rotation)});
        return type;
    }
};

struct Emitter {
    double rate = 0;
    double lifetime = 0.6;
    double speed = 0;
    double angle = 0;
    double spread = 360;
    double vary = 0.5;
    double gravity = 0;
    double slowing = 0;
    double size = 0;
    double endScale = 0;
    double endAlpha = 1;
    double twirl = 0;
    std::optional<Color> endColor;
    ParticleShape shape = ParticleShape::Disc;

    double owed = 0; ///< The part of a particle that the rate has earned.
    bool onlyOnce = false;
    std::vector<Particle> particles;

    /// `over` is the seconds that their births are spread across, back from now.
    static void emit(Tick& tick, Id<Thing> id, size_t count, double over) {
        const Thing& thing = tick.thing(id);
        auto& self = tick.part<Emitter>(id);
        Random& random = tick.play.cosmeticRandom;
        const Transform placed = tick.play.things.placement(thing);
        const double heading = maths::degrees(maths::atan2(placed.xAxis.y, placed.xAxis.x)) + self.angle;
        const auto varied = [&](double usual) { return usual * (1 - self.vary * random.number()); };
        const auto sane = [](Vec2 v) {
            return Vec2{
                maths::clamp(v.x, -largestNumber, largestNumber), maths::clamp(v.y, -largestNumber, largestNumber)};
        };
        count = std::min(count, particleLimit - std::min(particleLimit, self.particles.size()));
        tick.vm.spend(count);
        tick.memory.heap.charge(count * sizeof(Particle));
        for (size_t i = 0; i < count; ++i) {
            Particle particle{.born = toSeconds(tick.play.tasks.exactClockOf(thing.scope)) -
                                      over * static_cast<double>(i) / static_cast<double>(count)};
            const Rect box = thing.box();
            const double x = random.number(box.x, box.right());
            particle.from = sane(placed({x, random.number(box.y, box.bottom())}));
            const Vec2 direction = Vec2::heading(heading + random.number(-0.5, 0.5) * self.spread);
            particle.velocity = sane(direction * varied(self.speed));
            particle.life = varied(self.lifetime);
            particle.size = varied(self.size);
            particle.rotation = self.twirl == 0 ? 0 : random.number(0, 360);
            self.particles.push_back(particle);
        }
    }

    static void burst(Tick& tick, Id<Thing> id, u32 count) { emit(tick, id, count, 0); }
    static u32 count(Emitter& self) { return static_cast<u32>(self.particles.size()); }

    static void init(Tick& tick, Thing& thing) {
        auto& self = *tick.play.objects.get<Emitter>(thing.part);
        self.size = tick.game.thingSize / 4;
        self.speed = tick.game.thingSize * 4;
        thing.w = thing.h = 0;
    }

    static void advance(Tick& tick, Id<Thing> id) {
        auto& self = tick.part<Emitter>(id);
        const double pace = tick.play.tasks.rateOf(tick.thing(id).scope);
        const double now = toSeconds(tick.play.tasks.exactClockOf(tick.thing(id).scope) - pace);
        std::erase_if(self.particles, [&](const Particle& particle) { return particle.born + particle.life <= now; });
        self.owed += self.rate * pace / ticksPerSecond;
        const double due = std::floor(self.owed + 1e-9);
        self.owed = maths::clamp(self.owed - due, 0, 1);
        if (due > 0) emit(tick, id, static_cast<size_t>(due), toSeconds(pace));
        if (self.onlyOnce && self.particles.empty()) tick.thing(id).ticksLeft = 1;
        self.onlyOnce &= !self.particles.empty();
    }

    static void draw(DrawContext& context, const Thing& thing) {
        const auto& self = context.partOf<Emitter>(thing);
        Painter& painter = context.painter;
        const Color first = painter.brush.tint;
        const Color last =
            self.endColor.value_or(thing.color).faded(thing.color.a == 0 ? 0 : self.endAlpha * first.a / thing.color.a);
        const double now = context.nowIn(thing.scope);
        const bool pictured = !thing.image.isNil();
        const Region region = pictured                            ? context.picture(thing.image, 0)
                              : self.shape == ParticleShape::Glow ? painter.atlas.glow()
                                                                  : painter.atlas.disc();
        const double aspect = static_cast<double>(region.bottom - region.top) / (region.right - region.left);
        painter.brush.pass.linear |= !pictured;

        for (const Particle& particle : self.particles) {
            const double age = now - particle.born;
            if (age < 0 || age >= particle.life) continue;
            const double progress = age / particle.life;
            const double kept = std::exp(-self.slowing * age);
            const Vec2 at = particle.from + particle.velocity * (self.slowing > 0 ? (1 - kept) / self.slowing : age) +
                            Vec2{0, self.gravity * age * age / 2};
            const double size = particle.size * maths::lerp(1, self.endScale, progress);
            Transform placed = Transform::placing(at, particle.rotation + self.twirl * age, {size, size * aspect});
            if (self.shape == ParticleShape::Spark) {
                const Vec2 velocity = particle.velocity * kept + Vec2{0, self.gravity * age};
                placed = {velocity.unit() * size + velocity * 0.04, velocity.unit().turned() * size, at};
            }
            painter.brush.transform = context.toLayer * placed;
            painter.brush.tint = first.mixed(last, progress);
            if (!pictured && self.shape == ParticleShape::Square)
                painter.rectangle({-0.5, -0.5, 1, 1}, colors::white);
            else
                painter.picture(region, {-0.5, -0.5, 1, 1});
        }
    }

    static const Type& describe() {
        using E = Emitter;
        static const Type type = record<E>("emitter",
            "Throws out particles of its own colour, from anywhere in its box. They stay behind when it moves.",
            {
                field("rate", &E::rate, "Particles a second.").range(0, 1e6),
                field("lifetime", &E::lifetime, "Seconds that one lasts.").range(0),
                field("speed", &E::speed, "In units a second."),
                field("angle", &E::angle, "The way that they go, in degrees from the emitter's own rotation."),
                field("spread", &E::spread, "Degrees that they fan across.").range(0, 360),
                field("vary", &E::vary, "Each one's speed, size and lifetime are up to this share less.").range(0, 1),
                field("gravity", &E::gravity, "Their acceleration downward."),
                field("slowing", &E::slowing, "Like a thing's drag.").range(0),
                field("size", &E::size, "Their width as they begin.").range(0),
                field("endScale", &E::endScale, "Multiplies that by their end; 0 by default.").range(0),
                field("endAlpha", &E::endAlpha, "Multiplies their opacity by their end.").range(0, 1),
                field("endColor", &E::endColor, "Their colour by their end."),
                field("twirl", &E::twirl, "Degrees that each turns in a second."),
                field("shape", &E::shape, "What they look like with no image."),
                optionalImageField("A picture for them."),
                computed<&count>("count", "How many are in flight, up to 20,000."),
                internal("owed", &E::owed, Cosmetic).range(0, 1),
                internal("onlyOnce", &E::onlyOnce),
                internal("particles", &E::particles, Cosmetic),
            },
            {function<&burst>("burst", "count", "Throws out that many at once.")});
        return type;
    }
};

} // namespace

Id<Thing> burstAt(Tick& tick, u32 count, TableRef properties) {
    tick.vm.spend(200);
    const Id<Thing> id = newThing(tick, tick.name(Emitter::describe().name), properties);
    tick.part<Emitter>(id).onlyOnce = true;
    Emitter::burst(tick, id, count);
    return id;
}

void declareEmitter(Api& api) {
    api.kind({.type = &Emitter::describe(),
        .draw = Emitter::draw,
        .init = Emitter::init,
        .advance = Emitter::advance,
        .collides = false,
        .drawsOutside = true});
}

} // namespace clew
