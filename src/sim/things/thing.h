#pragma once

#include "core/shape.h"
#include "draw/draw_list.h"
#include "sim/basics.h"

namespace clew {

struct Converter;

/// Some of a game's tags, each a bit. Things.tagNames says which is which.
struct Tags {
    u64 bits = 0;

    /// No tags at all is a filter that lets everything through.
    [[nodiscard]] bool admits(Tags others) const { return bits == 0 || (bits & others.bits) != 0; }
    /// Names with commas between them. Refuses a game's 65th tag.
    static Tags named(Tick& tick, std::string_view names);
    static Converter converter();
    static const Type& describe();
};

/// What collides, where that is not the thing's own box.
struct HitShape {
    double radius = 0;
    double w = 0;
    double h = 0;
    double x = 0;
    double y = 0;
    static const Type& describe();
};

/// Anything in the world. It is trivially copyable; what only one kind needs is in its `part`.
///
/// Its members lie in the order of their use, in the processor's cache lines: moving it reads the first two, drawing a
/// plain sprite the first three, and most frames never touch the rest.
struct alignas(64) Thing {
    double x = 0;
    double y = 0;
    double vx = 0;
    double vy = 0;
    double rotation = 0;
    Vec2 previous; ///< Where it was a tick ago.
    float previousRotation = 0;
    bool glides = false; ///< Whether drawing goes from there. It is false after any jump.
    bool shaded = false; ///< Whether it has a `shader`.

    double spin = 0;
    double drag = 0;
    Id<Scope> scope;
    Id<Thing> parent;
    Name image;
    Color color;
    Color addColor = colors::black;
    u32 frame = 0;
    u32 ticksLeft = 0; ///< 0 is for ever.
    u8 kind = 0;
    u8 layer = 0;
    Blend blend = Blend::Normal;
    Filter filter = Filter::Auto;
    bool visible = true;
    bool flipX = false;
    bool flipY = false;
    bool crops = false;

    double w = 1;
    double h = 1;
    double scaleX = 1;
    double scaleY = 1;
    double originX = 0.5;
    double originY = 0.5;
    double alpha = 1;
    double depth = 0;

    bool collides = true;
    bool round = false;
    bool dying = false;
    bool permanent = false; ///< A kit depends on it, so scripts cannot destroy it.
    u64 serial = 0;         ///< Its place in the order of making.
    Tags tags;
    Tags touches;
    Ref hit; ///< A HitShape.
    Ref part;
    TableRef data;
    Name shader;
    TableRef uniforms;
    Id<Task> animation;
    Name name;
    Name madeAs; ///< Its template's name, if it has one.
    TableRef children;
    EventSlot touched;
    EventSlot untouched;
    EventSlot destroyed;

    /// Its box, around its own position.
    [[nodiscard]] Rect box() const { return {-originX * w, -originY * h, w, h}; }
    [[nodiscard]] Vec2 scale() const { return {flipX ? -scaleX : scaleX, flipY ? -scaleY : scaleY}; }
    [[nodiscard]] Transform transform() const { return Transform::placing({x, y}, rotation, scale()); }
    /// The same, a share of the way from the last tick but one to the last.
    [[nodiscard]] Transform transformAt(double share) const {
        if (!glides) return transform();
        double turn = static_cast<float>(rotation) - previousRotation;
        if (std::fabs(turn) > 180) turn = std::remainder(turn, 360); // It turns the short way round.
        return Transform::placing({maths::lerp(previous.x, x, share), maths::lerp(previous.y, y, share)},
            rotation - turn * (1 - share), scale());
    }

    static const Type& describe();
};

static_assert(std::is_trivially_copyable_v<Thing> && offsetof(Thing, spin) == 64 && offsetof(Thing, w) == 128);

} // namespace clew
