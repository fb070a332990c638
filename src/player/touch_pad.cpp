#include "player/touch_pad.h"

#include "text/lines.h"

#include <algorithm>

namespace clew {

TouchPad::TouchPad(const Content& content) {
    if (!content.touch) return;
    const TouchControls& controls = *content.touch;
    const Vec2 size{static_cast<double>(content.manifest.width), static_cast<double>(content.manifest.height)};
    const double unit = maths::min(size.x, size.y) / 20;
    if (!controls.leftStick.empty())
        parts_.push_back({controls.leftStick, {4.5 * unit, size.y - 4.5 * unit}, 2.8 * unit});
    if (!controls.rightStick.empty())
        parts_.push_back({controls.rightStick, {size.x - 4.5 * unit, size.y - 4.5 * unit}, 2.8 * unit});
    constexpr std::array<Vec2, 4> places = {{{3, 3.5}, {7, 2.8}, {2.6, 7.4}, {6.6, 6.7}}};
    const Vec2 corner = size - Vec2{0, controls.rightStick.empty() ? 0 : 7.5 * unit};
    for (size_t i = 0; i < std::min(controls.buttons.size(), places.size()); ++i)
        parts_.push_back({{controls.buttons[i]}, corner - places[i] * unit, 1.6 * unit});
}

bool TouchPad::press(u64 finger, Vec2 at) {
    shown_ = true;
    // Thumbs are not exact, so each part reaches past its ring.
    const auto reach = [&](const Part& part) { return part.finger ? 99 : (at - part.centre).length() / part.radius; };
    const auto nearest = std::ranges::min_element(parts_, {}, reach);
    if (nearest == parts_.end() || reach(*nearest) > 1.5) return false;
    nearest->finger = finger;
    return drag(finger, at);
}

bool TouchPad::drag(u64 finger, Vec2 at) {
    const auto part = std::ranges::find(parts_, finger, &Part::finger);
    if (part == parts_.end()) return false;
    const Vec2 tilt = (at - part->centre) / (part->radius * 0.75);
    part->tilt = tilt.length() > 1 ? tilt.unit() : tilt.length() < 0.2 ? Vec2() : tilt;
    return true;
}

bool TouchPad::lift(u64 finger) {
    const auto part = std::ranges::find(parts_, finger, &Part::finger);
    if (part != parts_.end()) part->finger.reset();
    return part != parts_.end();
}

void TouchPad::liftAll() {
    for (Part& part : parts_) part.finger.reset();
}

double TouchPad::amount(std::string_view action) const {
    double most = 0;
    for (const Part& part : parts_) {
        const std::array ways = {-part.tilt.x, part.tilt.x, -part.tilt.y, part.tilt.y};
        for (size_t i = 0; part.finger && i < part.actions.size(); ++i) {
            if (part.actions[i] == action) most = maths::max(most, part.actions.size() == 1 ? 1 : ways[i]);
        }
    }
    return most;
}

void TouchPad::draw(Painter& painter, const Fonts& fonts) const {
    if (!shown_) return;
    for (const Part& part : parts_) {
        const Vec2 radii{part.radius, part.radius};
        const Color ink = colors::white.faded(part.finger ? 0.7 : 0.4);
        painter.ellipse(part.centre, radii, colors::black.faded(0.25));
        painter.ellipse(part.centre, radii, ink, part.radius / 16);
        if (part.actions.size() == 1) {
            const Lines name(fonts, part.actions[0], {.size = part.radius * 0.42, .bold = true});
            name.draw(painter, part.centre - name.extent() / 2, Align::Center, ink);
        } else {
            painter.ellipse(part.centre + (part.finger ? part.tilt : Vec2()) * (part.radius * 0.55), radii * 0.42, ink);
        }
    }
}

} // namespace clew
