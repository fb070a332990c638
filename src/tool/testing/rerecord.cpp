#include "tool/testing/rerecord.h"

#include "core/strings.h"

#include <set>

namespace clew {
namespace {

std::vector<std::string_view> linesOf(std::string_view text) {
    std::vector<std::string_view> lines;
    while (!text.empty()) {
        lines.push_back(text.substr(0, text.find('\n')));
        text.remove_prefix(std::min(lines.back().size() + 1, text.size()));
    }
    return lines;
}

/// One line of an input file.
struct WrittenLine {
    std::string_view text;
    std::optional<i64> tick;
    std::string key; ///< If it is one that recording makes anew: the same for its new form.
    std::string_view comment;
    bool isEnd = false;

    WrittenLine(std::string_view line, i64 end, const Content& content) : text(line) {
        const auto parse = [&](std::string_view part) { return Recording::parse({"", std::string(part)}, content); };
        // A # may be inside a text.
        size_t mark = line.find('#');
        while (mark != std::string_view::npos && !parse(line.substr(0, mark))) mark = line.find('#', mark + 1);
        if (mark != std::string_view::npos) comment = line.substr(mark);
        Result<Recording> read = parse(line);
        if (!read) return;
        if (!read->lines.empty()) tick = read->lines[0].tick;
        if (!read->checks.empty()) key = fmt::format("hash {}", *(tick = read->checks[0].tick));
        if (!read->expectations.empty()) tick = read->expectations[0].tick;
        if (!read->expectations.empty() && tick == end && !isWrittenByHand(read->expectations[0]))
            key = "expect " + read->expectations[0].name;
        if (trim(line).starts_with("game ")) key = "game";
        isEnd = read->end.has_value();
    }
};

} // namespace

bool isWrittenByHand(const Recording::Expectation& expectation) {
    return expectation.name.starts_with("vars.") && std::ranges::count(expectation.name, '.') > 1;
}

std::string rerecorded(std::string_view old, const Recording& anew, const Content& content) {
    const std::string newText = anew.text();
    std::vector<WrittenLine> made;
    std::map<std::string, std::string_view> byKey;
    for (const std::string_view line : linesOf(newText)) {
        if (WrittenLine each(line, anew.length(), content); !each.key.empty()) {
            byKey[each.key] = line;
            made.push_back(std::move(each));
        }
    }
    std::vector<WrittenLine> lines;
    for (const std::string_view line : linesOf(old)) lines.emplace_back(line, anew.length(), content);
    std::set<std::string> present;
    for (const WrittenLine& line : lines) present.insert(line.key);
    std::erase_if(made, [&](const WrittenLine& each) { return present.contains(each.key); });

    std::string out;
    auto next = made.begin();
    const auto addUpTo = [&](i64 tick) {
        for (; next != made.end() && next->tick.value_or(0) < tick; ++next) out.append(next->text) += '\n';
    };
    for (const WrittenLine& line : lines) {
        addUpTo(line.isEnd ? anew.length() + 1 : line.tick.value_or(0));
        const auto replacement = byKey.find(line.key);
        if (line.key.empty())
            out.append(line.text) += '\n';
        else if (replacement != byKey.end())
            out.append(replacement->second).append(line.comment.empty() ? "" : " ").append(line.comment) += '\n';
        else if (!line.comment.empty())
            out.append(line.comment) += '\n';
    }
    addUpTo(anew.length() + 1);
    return out;
}

} // namespace clew
