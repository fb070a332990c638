#include "import/mwl/parser.h"

#include "core/source.h"
#include "core/strings.h"
#include "import/mwl/lines.h"

#include <algorithm>

namespace clew::mwl {
namespace {

/// It may run over several lines, and "" stands for one quote.
std::string unquoted(std::string_view text) {
    std::string value;
    for (size_t at = 1;; at += 2) {
        const size_t quote = text.find('"', at);
        if (quote == std::string_view::npos) raise("this quote is never closed");
        value += text.substr(at, quote - at);
        at = quote;
        if (at + 1 == text.size()) return value;
        if (text[at + 1] != '"')
            raise("{}", value.find('\n') != std::string::npos
                            ? "this quote is not closed before the next one opens"
                            : "nothing can follow a closing quote; write \"\" for a quote within the value");
        value += '"';
    }
}

} // namespace

void Parser::add(std::string_view line, Place place) {
    const std::optional<std::string> why = errorOf([&] { line[0] == '[' ? tag(line, place) : attribute(line, place); });
    if (why) problems_.push_back(place.problem(*why));
}

void Parser::close() {
    open_[open_.size() - 2].children.push_back(std::move(open_.back()));
    open_.pop_back();
}

void Parser::endFile() {
    for (; open_.size() > 1; close())
        problems_.push_back(
            open_.back().place.problem(fmt::format("[{0}] is never closed with [/{0}]", open_.back().name)));
}

void Parser::tag(std::string_view line, Place& place) {
    const bool closes = line.starts_with("[/");
    const std::string_view inside = line.substr(closes ? 2 : 1);
    const std::string_view name = inside.substr(0, inside.find_first_of("] \t"));
    if (!isName(name)) raise("a tag's name is letters, digits, _ and -");
    if (inside.substr(name.size()) != "]")
        problems_.push_back(place.problem("a tag is [name], alone on its line; its attributes go on the lines below"));
    if (!closes) {
        if (open_.size() > nestingLimit) throw TooLarge(fmt::format("tags are nested more than {} deep", nestingLimit));
        open_.push_back({.name = std::string(name), .place = std::move(place)});
        return;
    }
    if (open_.size() == 1) raise("[/{}] closes no tag", name);
    if (name != open_.back().name) {
        problems_.push_back(place.problem(
            fmt::format("expected [/{}], to close the tag from line {}", open_.back().name, open_.back().place.line)));
        // Either a closing tag was forgotten, or this one is misspelt.
        while (open_.back().name != name && std::ranges::find(open_, name, &Tag::name) != open_.end()) close();
    }
    close();
}

void Parser::attribute(std::string_view line, Place& place) {
    const size_t equals = line.find('=');
    const std::string_view key = trim(line.substr(0, equals));
    // A dot reaches into a value, as in color.r, and a schema has * for any name.
    const bool named = isName(key) || key == "*" || (!key.empty() && std::ranges::all_of(splitWords(key, "."), isName));
    if (equals == std::string_view::npos || !named) raise("expected key=value, [tag] or [/tag]");
    if (open_.size() == 1) raise("an attribute must be inside a tag");

    std::string_view value = trim(line.substr(equals + 1));
    const bool translatable = value.starts_with('_') && trim(value.substr(1)).starts_with('"');
    if (translatable) value = trim(value.substr(1));
    std::string text = value.starts_with('"') ? unquoted(value) : std::string(value);
    open_.back().set({std::string(key), std::move(text), place, translatable});
}

} // namespace clew::mwl
