#include "import/mwl.h"

#include "core/strings.h"

#include <algorithm>

namespace clew {
namespace {

struct Mistake {
    size_t at;
    std::string message;
};

bool isMwlName(std::string_view name) {
    return !name.empty() && !isDigit(name[0]) && name[0] != '-' &&
           std::ranges::all_of(name, [](char c) { return isWordCharacter(c) || c == '-'; });
}

class MwlParser {
public:
    explicit MwlParser(const Source& source) : source_(source), text_(source.text) {}

    std::vector<Tag> parse() {
        while (next_ < text_.size()) {
            const std::string_view line = trim(takeLine());
            if (line.empty() || line[0] == '#') continue;
            if (line[0] == '[')
                tag(line);
            else
                attribute(line);
        }
        if (open_.size() > 1)
            throw Mistake{openedAt_.back(), fmt::format("[{0}] is never closed with [/{0}]", open_.back().name)};
        return std::move(open_[0].children);
    }

private:
    std::string_view takeLine() {
        const size_t end = std::min(text_.find('\n', next_), text_.size());
        lineStart_ = std::exchange(next_, end + 1);
        ++line_;
        return text_.substr(lineStart_, end - lineStart_);
    }

    [[nodiscard]] Place placeOf(std::string_view piece) const {
        return {source_.name, line_,
            static_cast<u32>(countCharacters(text_.substr(lineStart_, source_.offsetOf(piece) - lineStart_)) + 1)};
    }

    void tag(std::string_view line) {
        const size_t at = source_.offsetOf(line);
        const size_t bracket = line.find(']');
        if (bracket == std::string_view::npos) throw Mistake{at + line.size(), "expected ']'"};
        if (bracket + 1 != line.size()) throw Mistake{at + bracket + 1, "a tag must be alone on its line"};
        const bool closes = line[1] == '/';
        const std::string_view name = line.substr(closes ? 2 : 1, bracket - (closes ? 2 : 1));
        if (!isMwlName(name))
            throw Mistake{at + 1, "a tag's name is letters, digits, _ and -; its attributes go on the lines below"};

        if (!closes) {
            if (open_.size() > nestingLimit)
                throw Mistake{at, fmt::format("tags are nested more than {} deep", nestingLimit)};
            open_.push_back({.name = std::string(name), .place = placeOf(line)});
            openedAt_.push_back(at);
        } else if (open_.size() == 1) {
            throw Mistake{at, fmt::format("[/{}] closes no tag", name)};
        } else if (name != open_.back().name) {
            throw Mistake{at, fmt::format("expected [/{}], to close the tag from line {}", open_.back().name,
                                  open_.back().place.line)};
        } else {
            open_[open_.size() - 2].children.push_back(std::move(open_.back()));
            open_.pop_back();
            openedAt_.pop_back();
        }
    }

    void attribute(std::string_view line) {
        const size_t at = source_.offsetOf(line);
        const size_t equals = line.find('=');
        const std::string_view key = trim(line.substr(0, equals));
        // A dot reaches into a value, as in color.r.
        const bool named = std::ranges::all_of(splitWords(key, "."), isMwlName) && !key.empty();
        if (equals == std::string_view::npos || !named) throw Mistake{at, "expected key=value, [tag] or [/tag]"};
        if (open_.size() == 1) throw Mistake{at, "an attribute must be inside a tag"};

        Attribute made{.key = std::string(key), .place = placeOf(line)};
        std::string_view value = trim(line.substr(equals + 1));
        if (value.starts_with('_') && trim(value.substr(1)).starts_with('"')) value = trim(value.substr(1));
        made.value = value.starts_with('"') ? quoted(source_.offsetOf(value)) : std::string(value);
        std::vector<Attribute>& attributes = open_.back().attributes;
        std::erase_if(attributes, [&](const Attribute& earlier) { return earlier.key == key; });
        attributes.push_back(std::move(made));
    }

    /// It may run over several lines, and "" stands for one quote.
    std::string quoted(size_t opening) {
        std::string value;
        size_t at = opening + 1;
        for (;; at += 1) {
            const size_t quote = text_.find('"', at);
            if (quote == std::string_view::npos) throw Mistake{opening, "this quote is never closed"};
            value += text_.substr(at, quote - at);
            at = quote + 1;
            if (!text_.substr(at).starts_with('"')) break;
            value += '"';
        }
        while (next_ <= at) takeLine();
        if (!trim(text_.substr(at, next_ - at)).empty())
            throw Mistake{at, "nothing can follow a closing quote; write \"\" for a quote within the value"};
        return value;
    }

    const Source& source_;
    std::string_view text_;
    size_t next_ = 0;
    size_t lineStart_ = 0;
    u32 line_ = 0;
    std::vector<Tag> open_ = std::vector<Tag>(1);
    std::vector<size_t> openedAt_;
};

} // namespace

std::string quotedForMwl(std::string_view text) {
    if (text == trim(text) && text.find_first_of("\"\n{") == std::string_view::npos) return std::string(text);
    std::string quoted = "\"";
    for (const char c : text) quoted.append(c == '"' ? 2 : 1, c);
    return quoted + '"';
}

Result<std::vector<Tag>> parseMwl(const Source& source) {
    try {
        return MwlParser(source).parse();
    } catch (Mistake& mistake) {
        return source.problem(mistake.at, std::move(mistake.message));
    }
}

} // namespace clew
