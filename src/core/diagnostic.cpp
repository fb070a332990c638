#include "core/diagnostic.h"

#include "core/strings.h"

#include <fmt/ranges.h>

#include <algorithm>
#include <numeric>

namespace clew {
namespace {

thread_local u64 triedSoFar = 0;

constexpr size_t excerptWidth = 160;

/// Edits needed to turn `a` into `b`, ignoring case, where swapping two neighbours is one edit.
size_t editDistance(std::string_view a, std::string_view b) {
    const auto same = [&](size_t i, size_t j) { return toLower(a[i - 1]) == toLower(b[j - 1]); };
    std::vector<size_t> older(b.size() + 1);
    std::vector<size_t> last(b.size() + 1);
    std::vector<size_t> row(b.size() + 1);
    std::iota(row.begin(), row.end(), 0);
    for (size_t i = 1; i <= a.size(); ++i) {
        older.swap(last);
        last.swap(row);
        row[0] = i;
        for (size_t j = 1; j <= b.size(); ++j) {
            row[j] = std::min({last[j] + 1, row[j - 1] + 1, last[j - 1] + (same(i, j) ? 0 : 1)});
            if (i > 1 && j > 1 && same(i, j - 1) && same(i - 1, j)) row[j] = std::min(row[j], older[j - 2] + 1);
        }
    }
    return row.back();
}

} // namespace

Diagnostic Diagnostic::at(std::string_view file, std::string_view source, size_t offset, std::string message) {
    const std::string_view before = source.substr(0, offset);
    const size_t start = before.rfind('\n') + 1;
    std::string_view line = source.substr(start, source.find('\n', start) - start);
    // Generated code has the line that it came from after this mark, which no one's own file can hold.
    constexpr std::string_view originalMark = "--\x01";
    const size_t mark = line.find(originalMark);
    if (mark != std::string_view::npos) line.remove_prefix(mark + originalMark.size());
    const bool readable = line.size() <= excerptWidth && findNonText(line) == std::string_view::npos;
    return {.file = std::string(file),
        .line = static_cast<u32>(std::ranges::count(before, '\n') + 1),
        .column = mark != std::string_view::npos ? 1 : static_cast<u32>(countCharacters(before.substr(start)) + 1),
        .message = std::move(message),
        .excerpt = std::string(readable ? line : "")};
}

std::string Diagnostic::text() const {
    std::string out = file;
    if (line > 0) out += fmt::format(":{}:{}", line, std::max(column, 1U));
    out += fmt::format("{}{}\n", out.empty() ? "" : ": ", message);
    if (!excerpt.empty()) {
        std::string shown = excerpt;
        std::ranges::replace(shown, '\t', ' ');
        out += fmt::format("    {}\n    {:>{}}\n", shown, '^', std::max(column, 1U));
    }
    for (const std::string& note : notes) out += fmt::format("  {}\n", note);
    return out;
}

u64 namesTried() { return triedSoFar; }

std::string_view nearestName(std::string_view typed, std::span<const std::string_view> names) {
    triedSoFar += names.size();
    if (typed.size() > excerptWidth) return {};
    std::string_view nearest;
    size_t shortest = std::min<size_t>((typed.size() + 1) / 3, 4) + 1;
    for (const std::string_view name : names) {
        const size_t distance = editDistance(typed, name);
        if (distance < shortest) {
            shortest = distance;
            nearest = name;
        }
    }
    return nearest;
}

std::string suggestion(std::string_view typed, std::span<const std::string_view> names) {
    std::string_view nearest = nearestName(typed, names);
    const auto isCutShort = [&](std::string_view name) { return name.starts_with(typed); };
    if (nearest.empty() && typed.size() >= 3 && std::ranges::count_if(names, isCutShort) == 1)
        nearest = *std::ranges::find_if(names, isCutShort);
    if (!nearest.empty()) return fmt::format("; did you mean '{}'?", nearest);
    if (names.empty() || names.size() > 16) return {};
    return fmt::format("; expected {}{}", names.size() > 1 ? "one of " : "", fmt::join(names, ", "));
}

} // namespace clew
