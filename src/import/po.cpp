#include "import/po.h"

#include "core/strings.h"
#include "import/imported.h"

#include <algorithm>
#include <set>

namespace clew::po {
namespace {

constexpr std::string_view escaped = "\"\\\n\t\r\a\b\f\v";
constexpr std::string_view escapes = "\"\\ntrabfv";

/// One or more strings in quotes, and nothing else.
std::string unquote(std::string_view text) {
    std::string out;
    do {
        if (!text.starts_with('"')) raise("expected a text in quotes");
        size_t at = 1;
        for (; at < text.size() && text[at] != '"'; ++at) {
            if (text[at] != '\\' || ++at == text.size()) {
                out += text[std::min(at, text.size() - 1)];
            } else if (const size_t which = escapes.find(text[at]); which != std::string_view::npos) {
                out += escaped[which];
            } else {
                const int base = text[at] == 'x' ? 16 : 8;
                const size_t first = base == 16 ? ++at : at;
                int code = 0;
                for (; at < std::min(text.size(), first + 3) && digitValue(text[at]) < base; ++at)
                    code = code * base + digitValue(text[at]);
                if (at-- == first) raise(R"(this is no escape; write \\ for a backslash)");
                out += static_cast<char>(code);
            }
        }
        if (at >= text.size()) raise("this quote is never closed");
        text = trim(text.substr(at + 1));
    } while (!text.empty());
    return out;
}

class Reader {
public:
    std::vector<Entry> entries;

    void line(std::string_view text, u32 number) {
        const bool obsolete = text.starts_with("#~") && !text.starts_with("#~|");
        if (obsolete) text = trim(text.substr(2));
        if (text.empty()) return;
        const std::string_view word = text.substr(0, text.find_first_of(" \t\""));
        if (!next_.forms.empty() && (text[0] == '#' || word == "msgctxt" || word == "msgid")) finish();
        if (text[0] == '#') {
            next_.comments.emplace_back(text);
            return;
        }

        next_.obsolete = obsolete;
        if (!word.empty()) begin(word, number);
        if (!open_) raise("expected msgid");
        *open_ += unquote(trim(text.substr(word.size())));
    }

    void finish() {
        if (open_ && next_.forms.empty()) raise("the entry from line {} has no msgstr", next_.line);
        if (open_) entries.push_back(std::exchange(next_, {}));
        open_ = nullptr;
    }

    void finishFile() {
        finish();
        if (!entries.empty()) entries.back().closingComments = std::move(next_.comments);
    }

private:
    void begin(std::string_view word, u32 number) {
        const bool hasSource = open_ && open_ != &next_.context;
        const bool hasPlural = open_ == &next_.plural || !next_.plural.empty();
        if (!open_) next_.line = number;
        if (word == "msgctxt" && !open_)
            open_ = &next_.context;
        else if (word == "msgid" && !hasSource)
            open_ = &next_.source;
        else if (word == "msgid_plural" && open_ == &next_.source)
            open_ = &next_.plural;
        else if (hasSource && (hasPlural ? word == fmt::format("msgstr[{}]", next_.forms.size())
                                         : word == "msgstr" && next_.forms.empty()))
            open_ = &next_.forms.emplace_back();
        else
            raise("expected {}, got '{:.24}'",
                hasPlural                          ? fmt::format("msgstr[{}]", next_.forms.size())
                : hasSource && next_.forms.empty() ? "msgstr"
                                                   : "msgid",
                word);
    }

    Entry next_;
    std::string* open_ = nullptr;
};

void writeField(std::string& out, std::string_view prefix, std::string_view word, std::string_view text) {
    const bool hasLines = text.find('\n') < text.size() - 1;
    out += fmt::format("{}{} \"{}", prefix, word, hasLines ? fmt::format("\"\n{}\"", prefix) : "");
    for (size_t at = 0; at < text.size(); ++at) {
        const size_t which = escaped.find(text[at]);
        out += which == std::string_view::npos ? std::string{text[at]} : std::string{'\\', escapes[which]};
        if (text[at] == '\n' && at + 1 < text.size()) out += fmt::format("\"\n{}\"", prefix);
    }
    out += "\"\n";
}

std::string_view variantOf(std::string_view locale) {
    const size_t at = locale.find('@');
    return at == std::string_view::npos ? "" : locale.substr(at + 1, locale.find('.', at) - at - 1);
}

/// From gettext's name for it, such as sr_RS.UTF-8@latin. Its header often leaves out the variant that its file has.
std::string languageOfLocale(std::string_view locale, std::string_view file) {
    std::string tag = languageTag(locale.substr(0, locale.find_first_of(".@")));
    std::string_view variant = variantOf(variantOf(locale).empty() ? file : locale);
    for (const auto& [name, script] : {std::pair{"latin", "-Latn"}, {"cyrillic", "-Cyrl"}, {"devanagari", "-Deva"}}) {
        if (!variant.ends_with(name)) continue;
        tag.insert(baseLanguage(tag).size(), script);
        variant.remove_suffix(std::string_view(name).size());
    }
    return variant.empty() || variant == "euro" ? tag : languageTag(fmt::format("{}-{}", tag, variant));
}

} // namespace

bool Entry::isFuzzy() const {
    return std::ranges::any_of(comments,
        [](const std::string& each) { return each.starts_with("#,") && each.find("fuzzy") != std::string::npos; });
}

bool Entry::isTranslated(const PluralRule& rule) const {
    if (obsolete || isFuzzy() || forms.empty() || forms[0].empty()) return false;
    if (std::ranges::none_of(forms, &std::string::empty)) return true;
    // Many rules have a last form for fractions, which gettext never asks for and translators leave empty.
    constexpr u64 wholeCycle = 200;
    for (u64 n = 0; n < wholeCycle; ++n) {
        if (forms[std::min<size_t>(rule.formFor(n), forms.size() - 1)].empty()) return false;
    }
    return true;
}

std::vector<Entry> read(const Source& source) {
    Reader reader;
    Place place{source.name, 0, 1};
    const std::string_view text = source.text;
    for (size_t at = 0; at < text.size();) {
        const size_t end = std::min(text.find('\n', at), text.size());
        ++place.line;
        placed(place, [&] { reader.line(trim(text.substr(at, end - at)), place.line); });
        at = end + 1;
    }
    placed(place, [&] { reader.finishFile(); });
    return std::move(reader.entries);
}

Catalog compile(const std::string& path, const std::vector<Entry>& entries) {
    Catalog catalog;
    const auto header = std::ranges::find(entries, "", &Entry::key);
    const auto inHeader = [&](std::string_view name) {
        for (const std::string_view line :
            splitWords(header == entries.end() ? std::string_view() : header->forms[0], "\n")) {
            if (line.starts_with(name)) return trim(line.substr(name.size()));
        }
        return std::string_view();
    };
    const bool isTemplate = path.ends_with(".pot");
    placed({path, header == entries.end() ? 0 : header->line}, [&] {
        if (isTemplate) return;
        const std::string_view file = std::string_view(path).substr(path.rfind('/') + 1);
        catalog.language = languageOfLocale(inHeader("Language:").empty() ? file : inHeader("Language:"), file);
        const std::string_view rule = inHeader("Plural-Forms:");
        catalog.plural = rule.empty() || rule.find("INTEGER") != std::string_view::npos
                             ? PluralRule::usualFor(catalog.language)
                             : PluralRule::parse(rule);
    });

    std::set<std::string> seen;
    for (const Entry& entry : entries) {
        if (entry.obsolete || entry.key().empty()) continue;
        if (!seen.insert(entry.key()).second) throw Misread({path, entry.line, 1, "this msgid is in the file already"});
        std::vector<std::string> forms = entry.isTranslated(catalog.plural) && !isTemplate ? entry.forms
                                                                                           : std::vector<std::string>();
        // Such as French's for millions.
        for (std::string& each : forms) {
            if (each.empty()) each = forms[std::min<size_t>(catalog.plural.formFor(100), forms.size() - 1)];
        }
        catalog.phrases.push_back({entry.key(), std::move(forms)});
    }
    std::ranges::sort(catalog.phrases, {}, &Catalog::Phrase::key);
    return catalog;
}

Entry headerFor(std::string_view game, std::string_view language) {
    return {.forms = {fmt::format("Project-Id-Version: {}\nLanguage: {}\nMIME-Version: 1.0\n"
                                  "Content-Type: text/plain; charset=UTF-8\nContent-Transfer-Encoding: 8bit\n{}",
                game, language,
                language.empty() ? "" : fmt::format("Plural-Forms: {}\n", PluralRule::usualFor(language).header()))}};
}

std::string write(const std::vector<Entry>& entries) {
    std::string out;
    for (const Entry& entry : entries) {
        if (!out.empty()) out += '\n';
        const std::string_view prefix = entry.obsolete ? "#~ " : "";
        for (const std::string& comment : entry.comments) out += comment + '\n';
        if (!entry.context.empty()) writeField(out, prefix, "msgctxt", entry.context);
        writeField(out, prefix, "msgid", entry.source);
        if (!entry.plural.empty()) writeField(out, prefix, "msgid_plural", entry.plural);
        for (size_t i = 0; i < (entry.plural.empty() ? 1 : entry.forms.size()); ++i)
            writeField(out, prefix, entry.plural.empty() ? "msgstr" : fmt::format("msgstr[{}]", i), entry.forms[i]);
    }
    for (const Entry& entry : entries) {
        if (!entry.closingComments.empty()) out += '\n';
        for (const std::string& comment : entry.closingComments) out += comment + '\n';
    }
    return out;
}

} // namespace clew::po
