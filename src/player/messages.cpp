#include "player/messages.h"

#include "core/strings.h"
#include "text/lines.h"

#include <algorithm>

namespace clew {
namespace {

constexpr Color panel = Color::rgb(0x171A24, 240);
constexpr Color bright = Color::rgb(0xF2F4F8);
constexpr Color dim = Color::rgb(0x9AA3B5);
constexpr Color alarm = Color::rgb(0xFF7A85);

/// Over `whole`, which spans the target's width. Gives the height that it needs.
double drawError(Painter& painter, const Fonts& fonts, const Diagnostic& error, std::string_view footer, double size,
    const Rect& whole) {
    const double margin = size * 2;
    Vec2 pen{margin, whole.y + size * 1.4};
    const auto write = [&](bool bold, std::string_view text, double scale, Color color) {
        const Lines lines(fonts, text.substr(0, 1500), {size * scale, whole.w - 2 * margin, bold});
        lines.draw(painter, pen, Align::Left, color);
        pen.y += lines.extent().y + size * 0.2;
    };
    painter.rectangle(whole, panel);
    painter.rectangle({0, whole.y, whole.w, size * 0.3}, alarm);
    if (!error.file.empty())
        write(true, error.line > 0 ? fmt::format("{}, line {}", error.file, error.line) : error.file, 1, alarm);
    write(true, error.message, 1.35, bright);

    if (!error.excerpt.empty()) {
        size_t blamed = 0;
        for (u32 column = 1; column < error.column && blamed < error.excerpt.size(); ++column)
            decodeUtf8(error.excerpt, blamed);
        const double before = Lines(fonts, error.excerpt.substr(0, blamed) + ".", {size}).extent().x -
                              Lines(fonts, ".", {size}).extent().x;
        painter.rectangle(
            {margin, pen.y + size * 0.4, whole.w - 2 * margin, size * 2.4}, Color::rgb(0xFFFFFF, 16), size * 0.3);
        Lines(fonts, error.excerpt, {size}).draw(painter, pen + Vec2{size * 0.7, size * 0.85}, Align::Left, bright);
        painter.rectangle({margin + size * 0.7 + before, pen.y + size * 2.2, size * 0.7, size * 0.15}, alarm);
        pen.y += size * 3.4;
    }
    for (const std::string& note : error.notes) write(false, note, 0.9, dim);
    pen.y += size;
    write(false, footer, 0.9, bright);
    return pen.y + size - whole.y;
}

} // namespace

void Messages::notify(std::string text, double now) {
    text[0] = toUpper(text[0]);
    std::erase_if(notices_, [&](const Notice& notice) { return notice.text == text; });
    if (notices_.size() == 4) notices_.erase(notices_.begin());
    const double seconds = maths::min(2 + static_cast<double>(text.size()) / 15, 12);
    notices_.push_back({std::move(text), now + seconds});
}

void Messages::drawFrameRate(Painter& painter, const Fonts& fonts, double now, double size) {
    std::erase_if(frames_, [&](double then) { return then <= now - 1; });
    frames_.push_back(now);
    const Lines lines(fonts, fmt::format("{} fps", frames_.size()), {size});
    const Vec2 corner = Vec2{painter.target().w, painter.target().h} - lines.extent() - Vec2{size, size} / 2;
    painter.rectangle(Rect{corner.x, corner.y, lines.extent().x, lines.extent().y}.grown(size / 5), panel, size / 3);
    lines.draw(painter, corner, Align::Left, bright);
}

void Messages::draw(Painter& painter, const Fonts& fonts, double now, const ScreenFit& fit) {
    const Rect whole = painter.target();
    const double least = fit.handheld.point > 0 ? 14 * fit.density : 12;
    const double size = std::round(maths::max(least, maths::min(whole.h / 36, whole.w / 50)));
    if (mistake) {
        // It is drawn once out of sight, for its height.
        constexpr std::string_view footer = "The game is as it was before this change, until it is mended.";
        const double height = drawError(painter, fonts, *mistake, footer, size * 0.75, {0, whole.h, whole.w, 0});
        drawError(painter, fonts, *mistake, footer, size * 0.75, {0, whole.h - height, whole.w, height});
    } else if (error) {
        const double notch = fit.safe.y * fit.density;
        drawError(painter, fonts, *error, errorFooter, size, {0, notch, whole.w, whole.h - notch});
        return;
    }
    if (showsFrameRate) drawFrameRate(painter, fonts, now, size * 0.8);

    double top = fit.safe.y * fit.density + size;
    const auto show = [&](std::string_view text) {
        const Lines lines(fonts, text, {size, whole.w * 0.8});
        const Rect box{(whole.w - lines.extent().x) / 2, top, lines.extent().x, lines.extent().y};
        painter.rectangle(
            {box.x - size * 0.8, box.y - size * 0.3, box.w + size * 1.6, box.h + size * 0.6}, panel, size * 0.5);
        lines.draw(painter, {box.x, box.y}, Align::Center, bright);
        top += box.h + size;
    };
    std::erase_if(notices_, [&](const Notice& notice) { return notice.until <= now; });
    if (!status.empty()) show(status);
    for (const Notice& notice : notices_) show(notice.text);
}

} // namespace clew
