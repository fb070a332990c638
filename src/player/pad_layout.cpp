#include "player/pad_layout.h"

#include "sim/input/prompts.h"

#include <algorithm>

namespace clew {
namespace {

using ControlKind = PadControl::Kind;

class PadLayout {
public:
    PadLayout(const Content& content, ActionSet used, const ScreenFit& fit)
        : content_(content), used_(used), fit_(fit), safe_(fit.safe),
          unit_(maths::clamp(maths::min(safe_.w, safe_.h) / 390, 0.85, 1.3) * (fit.isUpright() ? 1 : 0.86)),
          thumbs_(safe_.bottom() -
                  (fit.isUpright() ? maths::min(140 * unit_, fit.below.h / 2) : maths::min(0.36 * safe_.h, 170))) {}

    std::vector<PadControl> make() {
        const TouchControls& touch = *content_.touch;
        addStick(touch.leftStick, safe_.x + 90 * unit_);
        const bool hasRightStick = addStick(touch.rightStick, safe_.right() - 90 * unit_);
        std::vector<size_t> buttons = buttonsInOrder();
        // A game that is played by tapping must not have large buttons over its picture.
        const bool isTapped = controls_.empty() && isUsed(*content_.findAction("click")) && !fit_.isUpright();
        const bool isChosen = !touch.buttons.empty() || touch.leftStick.empty();
        const size_t named = std::ranges::count_if(buttons, [&](size_t each) { return isNamed(each); });
        const size_t round = std::min<size_t>(hasRightStick ? 0 : isChosen ? named : 4, buttons.size());
        for (size_t i = 0; i < round; ++i) {
            constexpr std::array<Vec2, 4> places = {{{56, 4}, {138, 42}, {66, -82}, {148, -44}}};
            if (isTapped)
                add(ControlKind::Thumb, {buttons[i]}, corner(0, 2.2 + 1.2 * static_cast<double>(i)), 26);
            else
                add(ControlKind::Thumb, {buttons[i]},
                    {safe_.right() - places[i].x * unit_, thumbs_ + places[i].y * unit_}, 36 * unit_);
        }
        buttons.erase(buttons.begin(), buttons.begin() + static_cast<ptrdiff_t>(round));
        const bool hasThumbs = !controls_.empty();
        addCorner();
        if (!buttons.empty()) addGrid(buttons, hasThumbs);
        return std::move(controls_);
    }

private:
    [[nodiscard]] bool isUsed(size_t action) const { return (used_ & actionBit(action)) != 0; }
    [[nodiscard]] bool isNamed(size_t action) const {
        return std::ranges::count(content_.touch->buttons, content_.actions[action].id) > 0;
    }

    void add(ControlKind kind, std::vector<size_t> actions, Vec2 centre, double radius) {
        controls_.push_back({kind, std::move(actions), Rect::around(centre, {radius, radius})});
    }

    bool addStick(const std::vector<std::string>& ids, double x) {
        std::vector<size_t> actions;
        for (const std::string& id : ids) actions.push_back(*content_.findAction(id));
        if (std::ranges::none_of(actions, [&](size_t each) { return isUsed(each); })) return false;
        add(ControlKind::Stick, std::move(actions), {x, thumbs_}, 66 * unit_);
        return true;
    }

    /// Those that [touch] names, then the game's own, and then confirm and cancel.
    [[nodiscard]] std::vector<size_t> buttonsInOrder() const {
        std::vector<size_t> buttons;
        for (size_t i = 0; i < content_.actions.size(); ++i) {
            if ((isUsed(i) || isNamed(i)) && hasButton(content_, content_.actions[i])) buttons.push_back(i);
        }
        std::ranges::stable_sort(buttons, {}, [&](size_t each) {
            const std::vector<std::string>& named = content_.touch->buttons;
            const std::string& id = content_.actions[each].id;
            return std::pair(std::ranges::find(named, id) - named.begin(), id == "confirm" || id == "cancel");
        });
        return buttons;
    }

    [[nodiscard]] Vec2 corner(double across, double down) const {
        return {safe_.right() - 28 - 48 * across, safe_.y + 26 + 48 * down};
    }

    void addCorner() {
        double taken = 0;
        for (size_t i = 0; i < content_.actions.size(); ++i) {
            if (isUsed(i) && content_.actions[i].isMenu() && !content_.actions[i].debug)
                add(ControlKind::Menu, {i}, corner(taken++, 0), 20);
        }
        // A window that can be left has mostly put the menu's button out of use, so they share a place.
        add(ControlKind::Back, {*content_.findAction("cancel")}, corner(0, 0), 20);
    }

    void addGrid(const std::vector<size_t>& buttons, bool hasThumbs) {
        constexpr double height = 42;
        constexpr double gap = 8;
        const auto count = static_cast<double>(buttons.size());
        const double columns = maths::min(count, maths::clamp(std::floor((safe_.w - gap) / 92), 1, 5));
        const double width = maths::min(110, (safe_.w - gap) / columns - gap);
        const Vec2 size{columns * (width + gap) - gap, std::ceil(count / columns) * (height + gap) - gap};
        const double top = fit_.below.y + 2 * gap;
        const bool isInTray = !fit_.isUpright() || top + size.y > (hasThumbs ? thumbs_ - 120 * unit_ : safe_.bottom());
        // With the room to itself, it keeps away from a message box that is under the picture.
        const double y = isInTray    ? safe_.centre().y - size.y / 2
                         : hasThumbs ? top
                                     : maths::max(top, safe_.bottom() - size.y - 3 * gap);
        const Vec2 origin{safe_.centre().x - size.x / 2, y};
        if (isInTray) add(ControlKind::More, buttons, corner(0, 1), 20);
        for (size_t i = 0; i < buttons.size(); ++i) {
            const auto place = static_cast<double>(i);
            const Vec2 at = origin + Vec2{std::fmod(place, columns) * (width + gap),
                                         std::floor(place / columns) * (height + gap)};
            controls_.push_back({ControlKind::Small, {buttons[i]}, {at.x, at.y, width, height}, isInTray});
        }
    }

    const Content& content_;
    ActionSet used_;
    const ScreenFit& fit_;
    Rect safe_;
    double unit_;   ///< Controls are a little larger on a tablet, and smaller where they lie over the picture.
    double thumbs_; ///< The y at which those rest. Over the picture, that is above a HUD in its corners.
    std::vector<PadControl> controls_;
};

} // namespace

ActionSet PadControl::actionSet() const {
    ActionSet set = 0;
    for (const size_t action : actions) set |= actionBit(action);
    return set;
}

std::vector<PadControl> layOutPad(const Content& content, ActionSet used, const ScreenFit& fit) {
    return PadLayout(content, used, fit).make();
}

} // namespace clew
