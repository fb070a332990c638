#include "editor/models/mwl_text.h"

#include "core/source.h"
#include "core/strings.h"
#include "import/mwl/lines.h"
#include "import/mwl/mwl.h"

#include <algorithm>

namespace clew::editor {
namespace {

WrittenTag::Attribute attributeIn(std::string_view line, size_t lineAt) {
    const size_t equals = line.find('=');
    std::string_view value = trim(line.substr(equals + 1));
    WrittenTag::Attribute attribute{.key = std::string(trim(line.substr(0, equals))),
        .translatable = value.starts_with('_') && trim(value.substr(1)).starts_with('"'),
        .valueBegin = lineAt + line.size() - value.size()};
    if (attribute.translatable) value = trim(value.substr(1));
    const bool isQuoted = value.size() > 1 && value.starts_with('"');
    if (isQuoted) value = value.substr(1, value.size() - 2);
    for (size_t i = 0; i < value.size(); i += isQuoted && value[i] == '"' ? 2 : 1) attribute.value += value[i];
    return attribute;
}

/// That of what it has inside it already, or else two spaces more than its own.
std::string innerIndent(std::string_view text, const WrittenTag& tag) {
    if (!tag.children.empty() || tag.name.empty()) return tag.children.empty() ? "" : tag.children[0].indent;
    if (tag.attributes.empty()) return tag.indent + "  ";
    const size_t begin = tag.attributes[0].begin;
    return std::string(text.substr(begin, text.find_first_not_of(" \t", begin) - begin));
}

std::string withLines(std::string text, size_t at, const std::string& lines) {
    return text.insert(at, at > 0 && text[at - 1] != '\n' ? '\n' + lines : lines);
}

} // namespace

WrittenTag WrittenTag::of(std::string_view text) {
    std::vector<WrittenTag> open(1);
    const auto close = [&](size_t closing, size_t end) {
        open.back().closing = closing;
        open.back().end = end;
        open[open.size() - 2].children.push_back(std::move(open.back()));
        open.pop_back();
    };
    bool inMacro = false;
    for (const mwl::Line& line : mwl::linesOf(text)) {
        if (const std::string_view word = mwl::directiveOf(line.text); word == "define" || word == "enddef")
            inMacro = word == "define";
        if (line.text.empty() || line.text[0] == '#' || inMacro) continue;
        const size_t at = line.text.data() - text.data();
        const size_t begin = at - (line.column - 1);
        const size_t end = std::min(text.find('\n', at + line.text.size()), text.size() - 1) + 1;
        if (line.text.starts_with("[/")) {
            if (open.size() > 1) close(begin, end);
        } else if (line.text[0] == '[') {
            if (open.size() > nestingLimit) break;
            open.push_back({std::string(line.text.substr(1, line.text.find(']') - 1)), line.number,
                std::string(text.substr(begin, at - begin)), begin, end});
        } else {
            if (open.back().children.empty()) open.back().attributesEnd = end;
            if (line.text[0] == '{' || line.text.find('=') == std::string_view::npos) continue;
            Attribute& attribute = open.back().attributes.emplace_back(attributeIn(line.text, at));
            attribute.begin = begin;
            attribute.end = end;
        }
    }
    while (open.size() > 1) close(text.size(), text.size());
    open[0].closing = open[0].end = text.size();
    return std::move(open[0]);
}

const WrittenTag* WrittenTag::at(std::span<const u32> path) const {
    if (path.empty()) return this;
    return path[0] < children.size() ? children[path[0]].at(path.subspan(1)) : nullptr;
}

std::optional<std::vector<u32>> WrittenTag::pathToLine(u32 wanted) const {
    if (line == wanted) return std::vector<u32>();
    const auto after = std::ranges::upper_bound(children, wanted, {}, &WrittenTag::line);
    std::optional<std::vector<u32>> path = after == children.begin() ? std::nullopt : after[-1].pathToLine(wanted);
    if (path) path->insert(path->begin(), static_cast<u32>(after - children.begin() - 1));
    return path;
}

const WrittenTag::Attribute* WrittenTag::find(std::string_view key) const {
    const auto found = std::find_if(
        attributes.rbegin(), attributes.rend(), [&](const Attribute& each) { return each.key == key; });
    return found == attributes.rend() ? nullptr : &*found;
}

std::string withAttribute(
    std::string text, const WrittenTag& tag, std::string_view key, const std::optional<std::string>& value) {
    const WrittenTag::Attribute* old = tag.find(key);
    if (!value) return old ? text.erase(old->begin, old->end - old->begin) : text;
    std::string written = mwl::quoted(*value);
    if (!old) return withLines(text, tag.attributesEnd, fmt::format("{}{}={}\n", innerIndent(text, tag), key, written));
    if (old->translatable) written = written.starts_with('"') ? "_ " + written : fmt::format("_ \"{}\"", written);
    return text.replace(old->valueBegin, old->end - old->valueBegin, written + '\n');
}

std::string withChild(std::string text, const WrittenTag& parent, std::string_view name, const Attributes& attributes) {
    const std::string indent = innerIndent(text, parent);
    const std::string step = indent.size() > parent.indent.size() ? indent.substr(parent.indent.size()) : "  ";
    std::string lines = fmt::format("{}{}[{}]\n", parent.name.empty() && !text.empty() ? "\n" : "", indent, name);
    for (const auto& [key, value] : attributes)
        lines += fmt::format("{}{}{}={}\n", indent, step, key, mwl::quoted(value));
    return withLines(std::move(text), parent.closing, fmt::format("{}{}[/{}]\n", lines, indent, name));
}

std::string withCopy(std::string text, const WrittenTag& parent, const WrittenTag& child) {
    const std::string lines = text.substr(child.begin, child.end - child.begin);
    return withLines(std::move(text), parent.closing, lines);
}

std::string without(std::string text, const WrittenTag& tag) { return text.erase(tag.begin, tag.end - tag.begin); }

std::string numberText(double number) { return fmt::format("{}", std::round(number * 1000) / 1000 + 0.0); }

} // namespace clew::editor
