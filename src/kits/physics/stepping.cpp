// Rules:
//
// - Things are the truth. Each tick finds what differs between them and the snapshot, so it needs to hear of no change,
// and
//   an update or a load by names is just more that differs.
// - No script runs until the news is announced, so the pointers hold.
// - After a refusal the mirror is dropped, and the snapshot begins afresh from the things.

#include "kits/physics/stepping.h"

#include "kits/physics/events.h"
#include "kits/physics/joint.h"
#include "kits/physics/shapes.h"
#include "kits/physics/terrain.h"
#include "sim/things/travel.h"
#include "sim/tick.h"

#include <algorithm>

namespace clew::physics {
namespace {

constexpr size_t bodyLimit = 20'000;
/// In metres. A kinematic body that is put further than this in one tick jumps there, and shoves nothing on the way.
constexpr float longestShove = 2;
/// Less than this is rounding, and must not keep what rests on a body awake.
constexpr float leastShove = 1e-4F;
constexpr u32 nowhere = ~0U;

float toAngle(double degrees) { return static_cast<float>(maths::radians(maths::clamp(degrees, -1e9, 1e9))); }

class Stepper {
public:
    explicit Stepper(Tick& tick)
        : tick_(tick), play_(tick.play), physics_(play_.kit<Physics>()), snapshot_(physics_.snapshot) {}

    void run(News& news) {
        findThings(news);
        if (figures_.empty()) {
            snapshot_ = {};
            physics_.touching.clear();
            return physics_.mirror.drop();
        }
        if (figures_.size() > bodyLimit) raise("there are more than {} rigid bodies, which is the limit", bodyLimit);
        if (rate_ == 0) return;
        mirror_ = physics_.mirror.get();
        if (!mirror_) (mirror_ = &physics_.mirror.make())->restore(snapshot_);

        removeWhatIsGone();
        updateBodies();
        updateJoints();
        updateTerrain(tick_, physics_, *mirror_, toSeconds(rate_));
        const int steps = physics_.substeps * static_cast<int>(std::ceil(rate_));
        tick_.vm.spend(
            steps * (8 * snapshot_.bodies.size() + 16 * (snapshot_.contacts.size() + snapshot_.joints.size())));
        mirror_->step(snapshot_, static_cast<float>(toSeconds(rate_) / steps), steps,
            {physics_.toMetres(physics_.gravityX), physics_.toMetres(physics_.gravityY)});

        for (const Figure& figure : figures_) moveThing(figure);
        tick_.space.allMoved();
        measureJoints(news);
        news.gather(tick_, physics_, *mirror_);
    }

private:
    struct Figure {
        Id<Thing> id;
        Thing* thing;
        RigidBody* part;
        double rate;
        b2Body* body = nullptr;
    };
    struct Link {
        Id<Thing> id;
        Joint* part;
        JointSpec spec;
        bool isMade = false;
    };

    void findThings(News& news) {
        const u8 bodyKind = tick_.api.kindOf(RigidBody::describe());
        const u8 jointKind = tick_.api.kindOf(Joint::describe());
        places_.assign(play_.things.pool.slots(), nowhere);
        play_.things.forEach([&](Id<Thing> id, Thing& thing) {
            if ((thing.kind != bodyKind && thing.kind != jointKind) || play_.stages.hides(play_.tasks, thing.scope))
                return;
            if (auto* body = play_.objects.get<RigidBody>(thing.part); body && thing.collides) {
                places_[id.index] = static_cast<u32>(figures_.size());
                rate_ = maths::max(
                    rate_, figures_.emplace_back(Figure{id, &thing, body, play_.tasks.rateOf(thing.scope)}).rate);
            } else if (auto* joint = play_.objects.get<Joint>(thing.part)) {
                const auto isLost = [&](Id<Thing> held) { return held && !play_.things.pool.find(held); };
                const char* mistake = !joint->body ? "a joint was given no `body`"
                                      : joint->min && joint->max && *joint->min > *joint->max
                                          ? "a joint's `min` is above its `max`"
                                          : nullptr;
                if (mistake) tick_.fail({.message = fmt::format("{}, so it is destroyed", mistake)});
                if (mistake || isLost(joint->body) || isLost(joint->other))
                    news.brokenJoints.push_back(id);
                else
                    links_.push_back({id, joint});
            }
        });
        std::erase_if(links_, [this](const Link& link) {
            return !figureOf(link.part->body) || (link.part->other && !figureOf(link.part->other)) ||
                   link.part->body == link.part->other;
        });
        for (u32 i = 0; i < links_.size(); ++i) places_[links_[i].id.index] = i;
    }

    template <class Item> Item* findIn(std::vector<Item>& items, Id<Thing> id) const {
        const u32 place = id.index < places_.size() ? places_[id.index] : nowhere;
        return place < items.size() && items[place].id == id ? &items[place] : nullptr;
    }
    Figure* figureOf(Id<Thing> id) { return findIn(figures_, id); }
    Link* linkOf(Id<Thing> id) { return findIn(links_, id); }

    void removeWhatIsGone() {
        size_t position = 0;
        const auto isLoose = [&](b2Body* body, Id<Thing> id) {
            // Only a damaged save has a joint on a body that is not the one that it names.
            const size_t at = body->GetUserData().pointer;
            return !figureOf(id) || at >= mirror_->bodies.size() || mirror_->bodies[at] != body ||
                   snapshot_.bodies[at].thing != id;
        };
        mirror_->removeJoints(snapshot_, [&](const JointState& state) {
            b2Joint* joint = mirror_->joints[position++];
            return !linkOf(state.thing) || isLoose(joint->GetBodyB(), state.spec.body) ||
                   (state.spec.other && isLoose(joint->GetBodyA(), state.spec.other));
        });
        mirror_->removeBodies(snapshot_, [&](const BodyState& state) { return state.thing && !figureOf(state.thing); });
    }

    void updateBodies() {
        for (size_t i = 0; i < snapshot_.bodies.size(); ++i) {
            if (Figure* figure = figureOf(snapshot_.bodies[i].thing)) updateBody(*figure, i);
        }
        for (Figure& figure : figures_) {
            if (figure.body) continue;
            const Thing& thing = *figure.thing;
            const Frame frame(play_, thing);
            const b2Vec2 at = physics_.toMetres(frame.toWorld({thing.x, thing.y}));
            tick_.vm.spend(256);
            mirror_->addBody(snapshot_, {.thing = figure.id,
                                            .signature = signatureOf(play_, thing, *figure.part, frame, physics_.meter),
                                            .build = Shared(buildOf(play_, thing, *figure.part, frame)),
                                            .type = typeOf(figure),
                                            .isAwake = true,
                                            .motion = {at.x, at.y, 0, 0, toAngle(frame.rotation + thing.rotation)}});
            updateBody(figure, snapshot_.bodies.size() - 1);
        }
    }

    /// One whose time has stopped holds up the rest.
    static BodyType typeOf(const Figure& figure) { return figure.rate == 0 ? BodyType::Static : figure.part->type; }

    void updateBody(Figure& figure, size_t position) {
        BodyState& state = snapshot_.bodies[position];
        b2Body& body = *(figure.body = mirror_->bodies[position]);
        const Thing& thing = *figure.thing;
        const Frame frame(play_, thing);
        const u64 signature = signatureOf(play_, thing, *figure.part, frame, physics_.meter);
        if (std::exchange(state.signature, signature) != signature)
            mirror_->rebuildBody(snapshot_, position, Shared(buildOf(play_, thing, *figure.part, frame)));
        body.SetType(static_cast<b2BodyType>(typeOf(figure)));

        const b2Vec2 at = physics_.toMetres(frame.toWorld({thing.x, thing.y}));
        const float angle = toAngle(frame.rotation + thing.rotation);
        const bool isElsewhere = (at != body.GetPosition() || angle != body.GetAngle()) &&
                                 std::pair(Vec2{thing.x, thing.y}, thing.rotation) != placeOf(body, frame);
        const bool glides = body.GetType() == b2_kinematicBody && (at - body.GetPosition()).Length() <= longestShove;
        if (isElsewhere && !glides) {
            body.SetTransform(at, angle);
            mirror_->disturb(&body);
        }
        if (body.GetType() == b2_kinematicBody) steer(figure, frame);
        if (body.GetType() == b2_dynamicBody) drive(figure, frame, state);
    }

    // These two give what a thing is told of its body.
    [[nodiscard]] std::pair<Vec2, double> placeOf(const b2Body& body, const Frame& frame) const {
        const Vec2 at = physics_.toUnits(body.GetPosition());
        return {
            frame.isWorld ? at : frame.toWorld.inverse()(at), maths::degrees(body.GetAngle()) - frame.rotation + 0.0};
    }
    [[nodiscard]] std::pair<Vec2, double> paceOf(const Figure& figure, const Frame& frame) const {
        const double share = figure.rate / rate_;
        const Vec2 velocity = physics_.toUnits(figure.body->GetLinearVelocity()) / share;
        return {frame.isWorld ? velocity : frame.toWorld.inverse().direction(velocity),
            maths::degrees(figure.body->GetAngularVelocity()) / share + 0.0};
    }

    /// The thing moves as any other would, and its body is given the velocity that takes it there.
    void steer(const Figure& figure, const Frame& frame) {
        Thing& thing = *figure.thing;
        const double delta = toSeconds(figure.rate);
        const Vec2 from{thing.x, thing.y};
        thing.x += thing.vx * delta;
        thing.y += thing.vy * delta;
        noteTravel(play_, figure.id, thing, from);
        thing.rotation += thing.spin * delta;
        const b2Vec2 way = physics_.toMetres(frame.toWorld({thing.x, thing.y})) - figure.body->GetPosition();
        const float turn = toAngle(
            std::remainder(frame.rotation + thing.rotation - maths::degrees(figure.body->GetAngle()), 360));
        const auto perSecond = static_cast<float>(1 / toSeconds(rate_));
        figure.body->SetLinearVelocity(way.Length() < leastShove ? b2Vec2(0, 0) : perSecond * way);
        figure.body->SetAngularVelocity(std::fabs(turn) < leastShove ? 0 : perSecond * turn);
    }

    /// A body in a slower scope than the fastest is given less of every speed.
    void drive(const Figure& figure, const Frame& frame, BodyState& state) {
        const Thing& thing = *figure.thing;
        b2Body& body = *figure.body;
        const double share = figure.rate / rate_;
        if (std::pair(Vec2{thing.vx, thing.vy}, thing.spin) != paceOf(figure, frame)) {
            body.SetLinearVelocity(physics_.toMetres(frame.toWorld.direction({thing.vx, thing.vy}) * share));
            body.SetAngularVelocity(toAngle(thing.spin * share));
        }
        const auto gravityScale = static_cast<float>(figure.part->gravityScale * share * share);
        if (std::exchange(state.gravityScale, gravityScale) != gravityScale) body.SetAwake(true);
        body.SetGravityScale(gravityScale);
        body.SetLinearDamping(static_cast<float>(maths::min(thing.drag * share, 1e6)));
        body.SetAngularDamping(static_cast<float>(figure.part->spinDrag * share));
        // Box2D sweeps every body against those that cannot be pushed, and a bullet against the rest too.
        body.SetBullet(body.GetLinearVelocity().Length() * toSeconds(maths::min(rate_, 1)) >
                       state.build->thickness * physics_.substeps);
    }

    void updateJoints() {
        const auto bodyOf = [this](Id<Thing> id) { return id ? figureOf(id)->body : nullptr; };
        for (Link& link : links_)
            link.spec = specOf(play_, *link.part, *bodyOf(link.part->body), bodyOf(link.part->other));
        const std::vector<JointState> changed = mirror_->removeJoints(snapshot_, [this](const JointState& state) {
            Link& link = *linkOf(state.thing);
            return link.spec != state.spec || std::exchange(link.isMade, true);
        });
        const auto add = [&](Link& link, const std::array<float, 5>& impulses) {
            if (std::exchange(link.isMade, true)) return;
            mirror_->addJoint(
                snapshot_, {link.id, link.spec, impulses}, bodyOf(link.spec.body), bodyOf(link.spec.other));
        };
        // One that was only adjusted goes on pulling as hard as it was.
        for (const JointState& state : changed) {
            Link& link = *linkOf(state.thing);
            if (link.spec.type == state.spec.type && link.spec.body == state.spec.body &&
                link.spec.other == state.spec.other)
                add(link, state.impulses);
        }
        for (Link& link : links_) add(link, {});
    }

    void moveThing(const Figure& figure) const {
        if (figure.body->GetType() != b2_dynamicBody) return;
        Thing& thing = *figure.thing;
        const Frame frame(play_, thing);
        const auto [at, rotation] = placeOf(*figure.body, frame);
        const auto [velocity, spin] = paceOf(figure, frame);
        const auto kept = [](double number) { return maths::clamp(number, -largestNumber, largestNumber); };
        const Vec2 from{thing.x, thing.y};
        thing.x = kept(at.x);
        thing.y = kept(at.y);
        noteTravel(play_, figure.id, thing, from);
        thing.rotation = kept(rotation);
        thing.vx = kept(velocity.x);
        thing.vy = kept(velocity.y);
        thing.spin = kept(spin);
        figure.part->asleep = !figure.body->IsAwake();
    }

    void measureJoints(News& news) {
        for (size_t i = 0; i < snapshot_.joints.size(); ++i) {
            b2Joint& solved = *mirror_->joints[i];
            // Until it is next solved, one that was restored does not know which way it pulls.
            if (!solved.m_islandFlag) continue;
            Joint& joint = *linkOf(snapshot_.joints[i].thing)->part;
            joint.force = maths::clamp(
                solved.GetReactionForce(snapshot_.stepsPerSecond).Length() * physics_.meter, 0, largestNumber);
            if (joint.breakForce && joint.force > *joint.breakForce)
                news.brokenJoints.push_back(snapshot_.joints[i].thing);
        }
    }

    Tick& tick_;
    Play& play_;
    Physics& physics_;
    Snapshot& snapshot_;
    Mirror* mirror_ = nullptr;
    ScratchList<Figure> figures_;
    ScratchList<Link> links_;
    ScratchList<u32> places_; ///< For each slot of the things, its position among the figures or the links.
    double rate_ = 0;         ///< The fastest of the figures' scopes.
};

} // namespace

void stepBodies(Tick& tick) {
    News news;
    try {
        Stepper(tick).run(news);
    } catch (...) {
        tick.play.kit<Physics>().snapshot = {};
        tick.play.kit<Physics>().mirror.drop();
        throw;
    }
    news.announce(tick);
}

} // namespace clew::physics
