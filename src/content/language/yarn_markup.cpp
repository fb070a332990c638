#include "content/language/yarn_markup.h"

#include "content/language/catalog.h"
#include "content/language/ordinals.h"
#include "core/source.h"
#include "core/strings.h"

#include <algorithm>
#include <array>
#include <utility>

namespace clew::yarn {
namespace {

/// One pair of brackets.
struct Marker {
    std::string_view name;
    std::vector<std::pair<std::string_view, std::string_view>> properties;
    bool closes = false;
    bool isWhole = false; ///< As [pause/] is.

    [[nodiscard]] std::optional<std::string_view> find(std::string_view key) const {
        for (const auto& [own, value] : properties) {
            if (std::ranges::equal(own, key, {}, toLower, toLower)) return value;
        }
        return std::nullopt;
    }
};

class MarkerReader {
public:
    explicit MarkerReader(std::string_view afterBracket) : rest(afterBracket) {}

    std::optional<Marker> read() {
        Marker marker;
        marker.closes = accept('/');
        marker.name = word();
        if (marker.closes) return accept(']') ? std::optional(marker) : std::nullopt;
        if (marker.name.empty()) return std::nullopt;
        for (std::string_view key = marker.name; !key.empty(); key = word()) {
            const bool hasValue = accept('=');
            if (!hasValue && key.data() == marker.name.data()) continue;
            const std::optional<std::string_view> given = hasValue ? value() : std::nullopt;
            if (!given) return std::nullopt;
            marker.properties.emplace_back(key, *given);
        }
        marker.isWhole = accept('/');
        return accept(']') ? std::optional(marker) : std::nullopt;
    }

    std::string_view rest;

private:
    std::string_view take(size_t length) { return std::exchange(rest, rest.substr(length)).substr(0, length); }

    void skipSpaces() {
        while (!rest.empty() && isSpace(rest[0])) take(1);
    }

    bool accept(char wanted) {
        skipSpaces();
        return rest.starts_with(wanted) && !take(1).empty();
    }

    std::string_view word() {
        skipSpaces();
        const auto isInWord = [](char c) { return isWordCharacter(c) || c == '-' || c == '.' || (c & 0x80) != 0; };
        return take(std::ranges::find_if_not(rest, isInWord) - rest.begin());
    }

    std::optional<std::string_view> value() {
        const bool isQuoted = accept('"');
        size_t end = 0;
        const auto ends = [&](char c) { return isQuoted ? c == '"' : isSpace(c) || c == '/' || c == '[' || c == ']'; };
        while (end < rest.size() && !ends(rest[end])) end += rest[end] == '\\' ? 2 : 1;
        if (end >= rest.size() || (end == 0 && !isQuoted)) return std::nullopt;
        const std::string_view found = take(end);
        take(isQuoted ? 1 : 0);
        return found;
    }
};

class MarkupRenderer {
public:
    MarkupRenderer(std::string_view language, std::span<const Shown> values, std::vector<Attribute>* attributes)
        : language_(language), values_(values), attributes_(attributes) {}

    Rendered run(std::string_view source) {
        while (!source.empty()) {
            if (source[0] != '[') {
                addCharacter(source);
                continue;
            }
            MarkerReader reader(source.substr(1));
            const std::optional<Marker> marker = made_.mistake.empty() ? reader.read() : std::nullopt;
            if (!marker) {
                complain(R"(this [ begins no markup; write \[ for the bracket itself)");
                addCharacter(source);
                continue;
            }
            source = reader.rest;
            obey(*marker, source);
        }
        if (!open_.empty())
            complain(
                fmt::format(R"([{0}] is never closed by [/{0}]; write \[ for the bracket itself)", open_.back().name));
        endRun();
        return std::move(made_);
    }

private:
    void complain(std::string message) {
        if (made_.mistake.empty()) made_.mistake = std::move(message);
    }

    void addPlainly(char c) {
        if (c == '*' || c == '_' || c == '\\') run_ += '\\';
        run_ += c;
    }

    /// Or an escape, or a whole placeholder.
    void addCharacter(std::string_view& text) {
        size_t length = 1;
        if (text.size() > 1 && text[0] == '\\' &&
            std::string_view(R"([]\"%)").find(text[1]) != std::string_view::npos) {
            addPlainly(text[length++]);
        } else if (text[0] == '{') {
            length = std::ranges::find_if_not(text.substr(1), isWordCharacter) - text.begin();
            length += text.starts_with("{{") ? 1 : 0;
            run_ += text.substr(0, length);
        } else {
            addPlainly(text[0]);
        }
        followsSpace_ = isSpace(text[0]);
        text.remove_prefix(length);
    }

    void obey(const Marker& marker, std::string_view& rest) {
        if (marker.closes) return close(marker.name);
        if (marker.name == "select" || marker.name == "plural" || marker.name == "ordinal") return choose(marker);
        if (marker.isWhole) {
            endAttribute(beginAttribute(marker));
            if (followsSpace_ && rest.starts_with(' ') && marker.find("trimwhitespace") != "false")
                rest.remove_prefix(1);
        } else if (marker.name == "nomarkup") {
            constexpr std::string_view closing = "[/nomarkup]";
            std::string_view inside = rest.substr(0, rest.find(closing));
            if (inside.size() == rest.size()) complain("[nomarkup] is never closed by [/nomarkup]");
            rest.remove_prefix(std::min(rest.size(), inside.size() + closing.size()));
            while (!inside.empty()) addCharacter(inside);
        } else if (std::ssize(open_) == nestingLimit) {
            complain(fmt::format("this markup is nested more than {} deep, which is the limit", nestingLimit));
        } else {
            open_.push_back({marker.name, beginAttribute(marker)});
            restyle();
        }
    }

    /// Gives its position among the attributes.
    size_t beginAttribute(const Marker& marker) {
        if (!attributes_) return 0;
        Attribute& added = attributes_->emplace_back(Attribute{std::string(marker.name)});
        // What a value is a view of still has its quotes around it.
        for (const auto& [key, value] : marker.properties)
            added.properties.push_back({std::string(key), filled(value), *(value.data() - 1) == '"'});
        appendUtf8(run_, markOfAttribute(attributes_->size() - 1));
        return attributes_->size() - 1;
    }

    void endAttribute(size_t position) {
        if (attributes_) appendUtf8(run_, markOfAttribute(position) + 1);
    }

    /// A property's value, with its escapes read and its placeholders filled.
    [[nodiscard]] std::string filled(std::string_view value) const {
        std::string words;
        while (!value.empty()) {
            const size_t end = value.starts_with('{') ? value.find('}') : std::string_view::npos;
            const auto shown = end == std::string_view::npos
                                   ? values_.end()
                                   : std::ranges::find(values_, value.substr(1, end - 1), &Shown::name);
            const bool isEscape = value.size() > 1 &&
                                  (value[0] == '\\' || value.starts_with("{{") || value.starts_with("}}"));
            words += shown == values_.end() ? value.substr(isEscape ? 1 : 0, 1) : std::string_view(shown->words);
            value.remove_prefix(shown != values_.end() ? end + 1 : isEscape ? 2 : 1);
        }
        return words;
    }

    void close(std::string_view name) {
        // Of two with one name, the inner is closed first.
        if (const auto found = std::ranges::find(open_.rbegin(), open_.rend(), name, &Open::name);
            found != open_.rend()) {
            endAttribute(found->attribute);
            open_.erase(found.base() - 1);
        } else if (name.empty()) {
            for (const Open& each : std::exchange(open_, {})) endAttribute(each.attribute);
        } else {
            complain(fmt::format("[/{0}] closes no [{0}]", name));
        }
        restyle();
    }

    void choose(const Marker& marker) {
        const std::optional<std::string_view> given = marker.find("value");
        if (!given || !marker.isWhole)
            return complain(fmt::format(R"(this is written as in [{} value={{$x}} other="..."/])", marker.name));
        Shown shown{.words = std::string(*given), .number = parseNumber(*given)};
        if (given->starts_with('{')) {
            const auto found = std::ranges::find(values_, given->substr(1, given->size() - 2), &Shown::name);
            if (found == values_.end()) return;
            shown = *found;
        }
        std::string_view key = shown.words;
        if (marker.name != "select") {
            if (!shown.number) return complain(fmt::format("[{}] needs a number, not '{:.64}'", marker.name, key));
            key = (marker.name == "plural" ? pluralCategory : ordinalCategory)(language_, *shown.number);
        }
        std::optional<std::string_view> chosen = key == "value" ? std::nullopt : marker.find(key);
        if (!chosen) chosen = marker.find("other");
        if (!chosen) complain(fmt::format("[{}] has nothing for '{:.64}', and no `other`", marker.name, key));
        for (std::string_view text = chosen.value_or("%"); !text.empty();) {
            if (text[0] != '%') {
                addCharacter(text);
                continue;
            }
            text.remove_prefix(1);
            for (std::string_view value = *given; !value.empty();) addCharacter(value);
        }
    }

    void restyle() {
        const auto has = [this](std::string_view name) {
            return !attributes_ && std::ranges::count(open_, name, &Open::name) > 0;
        };
        const size_t marks = (has("b") ? 2 : 0) + (has("i") ? 1 : 0);
        if (marks != marks_) endRun();
        marks_ = marks;
    }

    /// Clew's markers must touch their words, and two that touch each other must differ.
    void endRun() {
        const std::string text = std::exchange(run_, {});
        const std::string_view words = trim(text);
        std::string& frame = made_.frame;
        if (words.empty() || marks_ == 0) {
            frame += text;
            return;
        }
        const size_t begin = words.data() - text.data();
        frame.append(text, 0, begin);
        const std::string marker(marks_, frame.ends_with('*') ? '_' : '*');
        frame.append(marker).append(words).append(marker).append(text, begin + words.size());
    }

    struct Open {
        std::string_view name;
        size_t attribute = 0;
    };

    std::string_view language_;
    std::span<const Shown> values_;
    std::vector<Attribute>* attributes_;
    Rendered made_;
    std::vector<Open> open_;
    std::string run_;  ///< Words of one style.
    size_t marks_ = 0; ///< How many asterisks that style has.
    bool followsSpace_ = true;
};

} // namespace

Rendered render(std::string_view source, std::string_view language, std::span<const Shown> values,
    std::vector<Attribute>* attributes) {
    return MarkupRenderer(language, values, attributes).run(source);
}

} // namespace clew::yarn
