#include "player/touch_pad.h"

#include "sim/input/prompts.h"
#include "sim/text/i18n.h"
#include "text/keycaps.h"
#include "text/lines.h"

#include <algorithm>

namespace clew {
namespace {

/// A game that takes turns reads nothing while its pieces move.
constexpr u8 lingerTicks = 100;
constexpr double fadeTicks = 15;
/// Thumbs are not exact, so a control reaches this many points past its edge.
constexpr double reachPoints = 14;

/// How far outside it a point is.
double gapTo(const PadControl& control, Vec2 at) {
    const Rect& box = control.box;
    if (control.kind != PadControl::Kind::Small) return (at - box.centre()).length() - box.w / 2;
    return maths::max(std::fabs(at.x - box.centre().x) - box.w / 2, std::fabs(at.y - box.centre().y) - box.h / 2);
}

} // namespace

void TouchPad::place(const ScreenFit& fit) {
    if (std::exchange(fit_, fit) != fit) controls_ = layOutPad(content_, used_, fit_);
}

void TouchPad::follow(const Requests& requests) {
    offered_ = requests.offered;
    isMuffled_ = requests.isMuffled;
    const ActionSet lasting = offered_ & ~(isMuffled_ ? actionBit(*content_.findAction("cancel")) : 0);
    if ((lasting & ~used_) != 0) controls_ = layOutPad(content_, used_ |= lasting, fit_);
    for (size_t bit = 0; bit < lingering_.size(); ++bit) {
        u8& left = lingering_[bit];
        left = (lasting & actionBit(bit)) != 0 ? lingerTicks : isMuffled_ || left == 0 ? 0 : left - 1;
    }
    if (!isMuffled_) return;
    isTrayOpen_ = false;
    for (Hold& hold : holds_) {
        if ((hold.control.actionSet() & offered_) == 0) hold.control.actions.clear();
    }
}

double TouchPad::opacityOf(const PadControl& control) const {
    const auto isOffered = [&](const PadControl& each) { return (each.actionSet() & offered_) != 0; };
    if (control.kind == PadControl::Kind::Back) return isMuffled_ && isOffered(control) ? 1 : 0;
    if (control.kind == PadControl::Kind::Menu && isMuffled_ &&
        (offered_ & actionBit(*content_.findAction("cancel"))) != 0)
        return 0;
    if (control.isInTray && !isTrayOpen_) return 0;
    u8 left = 0;
    for (const size_t action : control.actions) left = std::max(left, lingering_[std::countr_zero(actionBit(action))]);
    return maths::min(1, left / fadeTicks);
}

const PadControl* TouchPad::controlAt(Vec2 at) const {
    const PadControl* nearest = nullptr;
    for (const PadControl& control : controls_) {
        // Under a window a control must not take what is meant for that.
        if (opacityOf(control) == 0 || gapTo(control, at) > (isMuffled_ ? 4 : reachPoints)) continue;
        if (!nearest || gapTo(control, at) < gapTo(*nearest, at) || (control.isInTray && gapTo(control, at) <= 0))
            nearest = &control;
    }
    return nearest;
}

bool TouchPad::shows(PadControl::Kind kind) const {
    return std::ranges::any_of(
        controls_, [&](const PadControl& each) { return each.kind == kind && opacityOf(each) > 0; });
}

std::vector<PadControl> TouchPad::shown() const {
    std::vector<PadControl> all = controls_;
    std::erase_if(all, [&](const PadControl& each) { return opacityOf(each) == 0; });
    return all;
}

bool TouchPad::press(u64 finger, Vec2 at) {
    const PadControl* control = controlAt(at);
    if (!control && !isTrayOpen_) return false;
    const bool isMore = control && control->kind == PadControl::Kind::More;
    holds_.push_back({finger, control && !isMore ? *control : PadControl()});
    if (isMore || !control) isTrayOpen_ = !isTrayOpen_;
    return drag(finger, at);
}

bool TouchPad::drag(u64 finger, Vec2 at) {
    const auto hold = std::ranges::find(holds_, finger, &Hold::finger);
    if (hold == holds_.end()) return false;
    const auto isThumb = [](const PadControl* each) {
        return each && each->kind == PadControl::Kind::Thumb && !each->actions.empty();
    };
    // A thumb may roll from one button to the next.
    if (const PadControl* next = controlAt(at); isThumb(&hold->control) && isThumb(next)) hold->control = *next;
    if (hold->control.kind != PadControl::Kind::Stick) return true;
    const Vec2 tilt = (at - hold->control.box.centre()) / (hold->control.box.w * 0.32);
    hold->tilt = tilt.length() > 1 ? tilt.unit() : tilt.length() < 0.2 ? Vec2() : tilt;
    return true;
}

bool TouchPad::lift(u64 finger) {
    const auto hold = std::ranges::find(holds_, finger, &Hold::finger);
    if (hold == holds_.end()) return false;
    isTrayOpen_ &= !hold->control.isInTray;
    holds_.erase(hold);
    return true;
}

double TouchPad::amount(size_t action) const {
    double most = 0;
    for (const auto& [finger, control, tilt] : holds_) {
        const std::array ways = {-tilt.x, tilt.x, -tilt.y, tilt.y};
        for (size_t i = 0; i < control.actions.size(); ++i) {
            if (control.actions[i] == action)
                most = maths::max(most, control.kind == PadControl::Kind::Stick ? ways[i] : 1);
        }
    }
    return most;
}

void TouchPad::drawControl(Painter& painter, const World& world, const PadControl& control) const {
    using enum PadControl::Kind;
    const Rect& box = control.box;
    const Vec2 centre = box.centre();
    const auto hold = std::ranges::find(holds_, box, [](const Hold& each) { return each.control.box; });
    const bool isDown = hold != holds_.end() || (control.kind == More && isTrayOpen_);
    // One that lies over the picture hides as little as it can.
    const bool isSheer = !control.isInTray && box.meets(fit_.picture.grown(-1));
    const Color ink = colors::white.faded(isDown ? 1 : isSheer ? 0.7 : 0.88);
    const Color fill = Color::rgb(isDown && control.kind != Stick ? 0x6A6F8C : 0x2A2D3E).faded(isSheer ? 0.4 : 0.94);
    const double radius = control.kind == Small ? 10 : box.w / 2;
    painter.rectangle(box, fill, radius);
    painter.rectangle(box, ink.faded(0.35), radius, 1.5);

    if (control.kind == Stick) {
        constexpr std::array<Vec2, 4> ways = {{{-1, 0}, {1, 0}, {0, -1}, {0, 1}}};
        for (size_t i = 0; i < ways.size(); ++i)
            drawIcon(painter, static_cast<Styled::Icon>(i + 1), centre + ways[i] * (radius * 0.76), radius * 0.17,
                ink.faded(0.6));
        const Vec2 knob = centre + (isDown ? hold->tilt : Vec2()) * (radius * 0.5);
        painter.ellipse(knob, Vec2{radius, radius} * 0.42, ink.faded(isSheer && !isDown ? 0.45 : 0.7));
    } else if (control.kind == Menu || control.kind == Back) {
        drawIcon(painter, control.kind == Menu ? Styled::Icon::Menu : Styled::Icon::Cross, centre, 16, ink);
    } else if (control.kind == More) {
        for (const double x : {-7.0, 0.0, 7.0}) painter.ellipse(centre + Vec2{x, 0}, {2.2, 2.2}, ink);
    } else {
        const Words title = translatorOf(world)(titleOf(content_.actions[control.actions[0]]));
        const double natural = Lines(world.game->fonts, title, {.size = 15, .bold = true}).extent().x;
        const double size = maths::clamp(std::floor(15 * (box.w - 12) / natural), 11, 15);
        const Lines name(world.game->fonts, title, {.size = size, .wrap = box.w - 6, .bold = true});
        name.draw(painter, centre - name.extent() / 2, Align::Center, ink);
    }
}

void TouchPad::draw(Painter& painter, const World& world) const {
    for (const PadControl& control : controls_) {
        painter.brush.tint = colors::white.faded(opacityOf(control));
        if (opacityOf(control) > 0) drawControl(painter, world, control);
    }
}

} // namespace clew
