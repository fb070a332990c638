#include "player/meter.h"

#include "text/lines.h"

#include <chrono>
namespace clew {
namespace {

constexpr std::array<std::string_view, 3> phaseNames = {"simulate", "build", "render"};
constexpr std::array phaseColors = {Color::rgb(0x6FD08C), Color::rgb(0xF2C14E), Color::rgb(0x6FB1F2)};
/// Figures that changed with every frame could not be read.
constexpr size_t framesBetweenFigures = 15;

std::string megabytes(u64 bytes) { return fmt::format("{:.1f} MiB", static_cast<double>(bytes) / (1 << 20)); }

} // namespace

double Meter::now() {
    return std::chrono::duration<double, std::milli>(std::chrono::steady_clock::now().time_since_epoch()).count();
}

void Meter::endFrame() { frames_[count_++ % frames_.size()] = std::exchange(current_, {}); }

void Meter::write(const World& world, const DrawList& list, u64 historyBytes) {
    const std::span<const Frame> frames(frames_.data(), std::clamp<size_t>(count_, 1, frames_.size()));
    rows_.clear();
    for (size_t phase = 0; phase < phaseNames.size(); ++phase) {
        double sum = 0;
        double worst = 0;
        for (const Frame& frame : frames) {
            sum += frame[phase];
            worst = std::max(worst, frame[phase]);
        }
        rows_.emplace_back(
            phaseNames[phase], fmt::format("{:.2f} ms, worst {:.1f}", sum / static_cast<double>(frames.size()), worst));
    }
    const Play& play = world.play;
    rows_.emplace_back("draw calls", fmt::format("{}, of {} quads", list.batches.size(), list.quads.size()));
    rows_.emplace_back("things", fmt::format("{}", play.things.pool.size()));
    rows_.emplace_back("tasks", fmt::format("{}", play.tasks.pool.size()));
    rows_.emplace_back("scripts", megabytes(play.memory.heap.liveBytes() + play.memory.heap.newBytes()));
    rows_.emplace_back("world", megabytes(world.bytes()));
    rows_.emplace_back("rewind", megabytes(historyBytes));
    writtenAt_ = count_;
}

void Meter::draw(Painter& painter, const World& world, const DrawList& list, u64 historyBytes) {
    if (rows_.empty() || count_ >= writtenAt_ + framesBetweenFigures) write(world, list, historyBytes);
    const double size = maths::max(12, std::round(painter.target().h / 52));
    const double line = std::round(size * 1.35);
    const Rect graph{size * 1.5, size * 1.5, size * 17, size * 4};
    painter.rectangle(
        Rect{graph.x, graph.y, graph.w, graph.h + line * (static_cast<double>(rows_.size()) + 0.4)}.grown(size * 0.7),
        Color::rgb(0x171A24, 225), size / 2);

    // Its height is two ticks, and the line across it is one.
    const double barWidth = graph.w / static_cast<double>(frames_.size());
    for (size_t i = 0; i < frames_.size(); ++i) {
        double bottom = graph.bottom();
        for (size_t phase = 0; phase < phaseColors.size(); ++phase) {
            const double share = frames_[(count_ + i) % frames_.size()][phase] / 1000 / toSeconds(2.0);
            const double height = maths::min(share * graph.h, bottom - graph.y);
            const Rect bar{graph.x + barWidth * static_cast<double>(i), bottom -= height, barWidth, height};
            painter.gradient(bar, phaseColors[phase], phaseColors[phase]);
        }
    }
    painter.rectangle({graph.x, graph.centre().y, graph.w, 1}, Color::rgb(0xFFFFFF, 90));

    const Fonts& fonts = world.game->fonts;
    for (size_t row = 0; row < rows_.size(); ++row) {
        const double y = graph.bottom() + line * (static_cast<double>(row) + 0.4);
        Lines(fonts, rows_[row].first, {size})
            .draw(
                painter, {graph.x, y}, Align::Left, row < phaseColors.size() ? phaseColors[row] : Color::rgb(0x9AA3B5));
        Lines(fonts, rows_[row].second, {size}).draw(painter, {graph.x + size * 5.5, y}, Align::Left, colors::white);
    }
}

} // namespace clew
