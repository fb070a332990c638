#include "editor/views/canvas.h"

#include "editor/text_line.h"

namespace clew::editor {

void showTexture(unsigned texture, const Rect& area, Vec2 share) {
    constexpr Vec2 middle{0.5, 0.5};
    ImGui::GetWindowDrawList()->AddImage(ImTextureID{texture}, toGui({area.x, area.y}),
        toGui({area.right(), area.bottom()}), toGui(middle - share / 2), toGui(middle + share / 2));
}

void Picture::show(
    const std::shared_ptr<const Game>& game, const Rect& area, Vec2 size, const std::function<void(Painter&)>& paint) {
    if (game != game_) {
        view_.reset();
        game_ = game;
        view_.emplace(game->content);
    }
    view_->atlas.tidy();
    const auto pixels = [](double length) { return static_cast<int>(maths::clamp(std::round(length), 1, 8192)); };
    Painter painter(view_->list, view_->atlas, pixels(size.x), pixels(size.y), true);
    paint(painter);
    view_->renderer.render(view_->list);
    showTexture(view_->renderer.texture(false), area, {area.w / size.x, area.h / size.y});
}

void Canvas::begin() {
    const ImVec2 corner = ImGui::GetCursorScreenPos();
    const ImVec2 room = ImGui::GetContentRegionAvail();
    area = {
        corner.x, corner.y, std::max(room.x, 16.0F), std::max(room.y - ImGui::GetTextLineHeightWithSpacing(), 16.0F)};
    if (const std::optional<Rect> box = std::exchange(wanted_, {})) {
        centre = box->centre();
        scale = 0.94 * maths::min(area.w / maths::max(box->w, 1), area.h / maths::max(box->h, 1));
    }
    ImGui::InvisibleButton("canvas", toGui({area.w, area.h}),
        ImGuiButtonFlags_MouseButtonLeft | ImGuiButtonFlags_MouseButtonMiddle | ImGuiButtonFlags_MouseButtonRight);
    const ImGuiIO& io = ImGui::GetIO();
    isHovered = ImGui::IsItemHovered();
    wasPressed = ImGui::IsItemClicked();
    isHeld = ImGui::IsItemActive() && io.MouseDown[0];
    if (ImGui::IsItemActive() && !isHeld) centre = centre - fromGui(io.MouseDelta) / scale;
    if (isHovered && io.MouseWheel != 0) {
        const Vec2 under = pointer();
        scale = maths::clamp(scale * std::pow(1.2, io.MouseWheel), 0.05, 1000);
        centre = centre + under - pointer();
    }
    ImGui::PushClipRect(corner, toGui({area.right(), area.bottom()}), true);
}

void Canvas::end(std::string_view advice) const {
    ImGui::PopClipRect();
    const std::string at = isHovered ? fmt::format("{:.{}f}, {:.{}f}", pointer().x, scale > 12 ? 2 : 0, pointer().y,
                                           scale > 12 ? 2 : 0)
                                     : "";
    if (isHovered) {
        write(at);
        ImGui::SameLine(em(5.5));
    }
    write(advice, ink::dim);
}

void Canvas::outline(std::span<const Vec2> corners, ImU32 color, float width, bool isClosed) const {
    std::vector<ImVec2> points;
    for (const Vec2 corner : corners) points.push_back(toGui(toWindow()(corner)));
    // A dark line under it shows on any picture.
    for (const auto& [shade, extra] : {std::pair{ink::faded(ink::well, 110), 2.0F}, {color, 0.0F}})
        ImGui::GetWindowDrawList()->AddPolyline(
            points.data(), static_cast<int>(points.size()), shade, isClosed ? ImDrawFlags_Closed : 0, width + extra);
}

void Canvas::handle(Vec2 point, ImU32 color) const {
    const ImVec2 at = toGui(toWindow()(point));
    const float radius = em(isPointerAt(point) ? 0.32 : 0.22);
    ImGui::GetWindowDrawList()->AddCircleFilled(at, radius + 1.5F, ink::well);
    ImGui::GetWindowDrawList()->AddCircleFilled(at, radius, color);
}

void Canvas::label(Vec2 point, std::string_view text, ImU32 color) const {
    const ImVec2 at = toGui(toWindow()(point));
    const TextLine line(text);
    ImGui::GetWindowDrawList()->AddRectFilled(at, at + ImVec2(line.width + 8, em(1)), ink::faded(ink::well, 190), 3);
    line.draw(*ImGui::GetWindowDrawList(), at + ImVec2(4, 0), color);
}

void Canvas::grid(double step) const {
    while (step * scale < 14) step *= 5;
    const Rect seen = toWindow().inverse().bounds(area);
    const auto line = [&](Vec2 from, Vec2 to) {
        const auto pixel = [&](Vec2 point) { return toGui(snapped(toWindow()(point), 1)); };
        ImGui::GetWindowDrawList()->AddLine(pixel(from), pixel(to), IM_COL32(128, 140, 160, 45));
    };
    const Vec2 first = snapped({seen.x, seen.y}, step);
    for (int i = 0; i <= seen.w / step + 1; ++i)
        line({first.x + i * step, seen.y}, {first.x + i * step, seen.bottom()});
    for (int i = 0; i <= seen.h / step + 1; ++i) line({seen.x, first.y + i * step}, {seen.right(), first.y + i * step});
}

std::array<Vec2, 4> cornersOf(const Rect& box, const Transform& transform) {
    return {transform({box.x, box.y}), transform({box.right(), box.y}), transform({box.right(), box.bottom()}),
        transform({box.x, box.bottom()})};
}

Rect boxAround(std::span<const Vec2> points) {
    if (points.empty()) return {};
    const auto [left, right] = std::ranges::minmax(points, {}, &Vec2::x);
    const auto [top, bottom] = std::ranges::minmax(points, {}, &Vec2::y);
    return {left.x, top.y, right.x - left.x, bottom.y - top.y};
}

} // namespace clew::editor
