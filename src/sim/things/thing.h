#pragma once

#include "core/maths/pair.h"
#include "core/maths/shape.h"
#include "draw/draw_list.h"
#include "sim/basics.h"

namespace clew {

struct Converter;

/// Some of a game's tags, each a bit. Things.tagNames says which is which.
struct Tags {
    u64 bits = 0;

    /// No tags at all is a filter that lets everything through.
    [[nodiscard]] bool admits(Tags others) const { return bits == 0 || (bits & others.bits) != 0; }
    /// Names with commas between them. Refuses a 65th tag while 64 are in use.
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
/// A pass over many things costs as much as the cache lines that it reads, so the members lie by their use. Moving a
/// thing reads the first two lines, drawing a plain sprite the first and third, and most frames never touch the rest.
struct alignas(64) Thing {
    static constexpr float nowhere = std::numeric_limits<float>::quiet_NaN();

    double x = 0;
    double y = 0;
    float strideX = nowhere; ///< How far it went in the last tick, for drawing to glide along. None after a jump.
    float strideY = nowhere;
    Color color;
    Color addColor = colors::black;
    double rotation = 0;
    Name image;
    float turned = 0; ///< In the last tick.
    u16 frame = 0;
    bool shaded = false;   ///< Whether it has a `shader`.
    bool parented = false; ///< Whether it has a `parent`.
    u8 kind = 0;
    u8 layer = 0;
    Blend blend = Blend::Normal;
    Filter filter = Filter::Auto;
    bool visible = true;
    bool flipX = false;
    bool flipY = false;
    bool crops = false;

    double vx = 0;
    double vy = 0;
    Vec2 noted{nowhere, nowhere}; ///< Where `notePose` last found it.
    double spin = 0;
    double drag = 0;
    Id<Scope> scope;
    float notedRotation = 0;
    u32 ticksLeft = 0; ///< 0 is for ever.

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
    u32 serial = 0;         ///< Higher for one that was made later.
    Id<Thing> parent;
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
        if (!isInterpolated()) return transform();
        const double turn = std::fabs(turned) > 180 ? std::remainder(turned, 360) : turned; // The short way round.
        return Transform::placing(
            Vec2{x, y} - Vec2{strideX, strideY} * (1 - share), rotation - turn * (1 - share), scale());
    }

    [[nodiscard]] bool isInterpolated() const { return !std::isnan(strideX); }
    /// It is drawn where it is now, with no glide from where it was.
    void jump() { noted.x = strideX = nowhere; }
    /// Once in every tick, as it has moved; and with `again`, if it may have moved since.
    void notePose(bool again = false) {
        const Pair at{x, y};
        const PairOfFloats stride = narrowed(at - pairOf(noted)) +
                                    (again ? PairOfFloats{strideX, strideY} : PairOfFloats{});
        strideX = stride[0];
        strideY = stride[1];
        noted = pointOf(at);
        if (const auto now = static_cast<float>(rotation); now != notedRotation || (turned != 0 && !again))
            turned = now - std::exchange(notedRotation, now) + (again ? turned : 0);
    }

    static const Type& describe();
};

static_assert(std::is_trivially_copyable_v<Thing> && offsetof(Thing, vx) == 64 && offsetof(Thing, w) == 128 &&
              sizeof(Thing) == 320);

} // namespace clew
