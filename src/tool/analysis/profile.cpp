#include "tool/analysis/profile.h"

#include <algorithm>
#include <chrono>

namespace clew {
namespace {

constexpr size_t rowLimit = 20;

} // namespace

Profiler::Profiler(const luawe::Program& program)
    : trace(program.code.size()), program_(program), seconds_(program.code.size()),
      thread_([this](const std::atomic<bool>& isStopping) {
          for (auto last = std::chrono::steady_clock::now(); !isStopping;) {
              std::this_thread::sleep_for(std::chrono::microseconds(100));
              const auto now = std::chrono::steady_clock::now();
              seconds_[trace.running] += std::chrono::duration<double>(now - std::exchange(last, now)).count();
          }
      }) {}

std::string Profiler::report() {
    thread_.stop();
    const i64 ticks = trace.ticks;
    struct Row {
        const luawe::FunctionCode* function = nullptr;
        double seconds = 0;
        u32 dearest = 0;
    };
    std::vector<Row> rows;
    double total = 0;
    for (const luawe::FunctionCode& function : program_.functions) {
        Row row{&function, 0, function.entry};
        for (u32 pc = function.entry; pc < function.end; ++pc) {
            row.seconds += seconds_[pc];
            if (seconds_[pc] > seconds_[row.dearest]) row.dearest = pc;
        }
        total += row.seconds;
        if (row.seconds > 0) rows.push_back(row);
    }
    std::ranges::stable_sort(rows, std::greater(), &Row::seconds);
    rows.resize(std::min(rows.size(), rowLimit));

    const double perTick = 1000 / static_cast<double>(std::max<i64>(ticks, 1));
    std::string text = fmt::format(
        "Scripts took {:.3f} ms a tick over {} ticks. A function's time includes its calls of "
        "the engine, and not those of other functions.\n{:>6} {:>10}  {:<28} {}\n",
        total * perTick, ticks, "share", "ms a tick", "function", "its dearest line");
    for (const auto& [function, seconds, dearest] : rows) {
        const luawe::Program::Script& script = program_.scripts[function->script];
        text += fmt::format("{:5.1f}% {:10.4f}  {:<28} {}:{}\n", seconds / total * 100, seconds * perTick,
            function->name.empty() ? "(no name)" : function->name, script.source.name,
            script.lineOf(program_.sites[dearest].at));
    }
    return text;
}

} // namespace clew
