#include "text/typography.h"

#include "content/language/catalog.h"
#include "core/strings.h"

#include <algorithm>

namespace clew {
namespace {

constexpr std::string_view noBreak = "\u00A0";
constexpr std::string_view narrowNoBreak = "\u202F";

/// How much of the start of `text` must stay as it is: braces and what is in them, or an address.
size_t protectedLength(std::string_view text, bool beginsWord) {
    if (text.starts_with('{')) {
        const size_t end = text.substr(0, 512).find_first_of("{}\n", 1);
        return end != std::string_view::npos && text[end] == '}' ? end + 1 : 0;
    }
    const size_t scheme = std::ranges::find_if_not(text.substr(0, 16), isLetter) - text.substr(0, 16).begin();
    if (!beginsWord || scheme == 0 ||
        !(text.substr(scheme).starts_with("://") || text.starts_with("www.") || text.starts_with("mailto:")))
        return 0;
    size_t end = 0;
    while (end < text.size() && !isSpace(text[end]) && !text.substr(end).starts_with(narrowNoBreak) &&
           !text.substr(end).starts_with(noBreak) && !text.substr(end).starts_with("»"))
        ++end;
    return end;
}

/// Of the Latin alphabet, accented or not.
bool beginsWithLetter(std::string_view text) {
    return !text.empty() && (isLetter(text[0]) || (text[0] >= '\xC3' && text[0] <= '\xC9'));
}
bool endsWithLetter(std::string_view text) {
    return !text.empty() && (isLetter(text.back()) ||
                                (text.size() > 1 && (text.back() & 0x80) != 0 && !isLetter(text[text.size() - 2]) &&
                                    beginsWithLetter(text.substr(text.size() - 2))));
}

size_t spaceAtStart(std::string_view text) {
    return text.starts_with(' ')             ? 1
           : text.starts_with(noBreak)       ? noBreak.size()
           : text.starts_with(narrowNoBreak) ? narrowNoBreak.size()
                                             : 0;
}
std::string_view withoutLastSpace(std::string_view text) {
    return text.substr(0, text.size() - (text.ends_with(' ')                ? 1
                                            : text.ends_with(noBreak)       ? noBreak.size()
                                            : text.ends_with(narrowNoBreak) ? narrowNoBreak.size()
                                                                            : 0));
}

bool endsWithWord(std::string_view text, std::initializer_list<std::string_view> words) {
    return std::ranges::any_of(words, [&](std::string_view word) {
        return text.ends_with(word) && !endsWithLetter(text.substr(0, text.size() - word.size()));
    });
}

bool beginsWithNumber(std::string_view text) { return !text.empty() && isDigit(text[0]); }

/// These two may add to `out`, or change its end, before the first character of `rest` is copied. They give how many
/// bytes of `rest` they have dealt with.
size_t french(std::string& out, std::string_view rest) {
    if (rest.starts_with("«")) {
        out.append("«").append(narrowNoBreak);
        return 2 + spaceAtStart(rest.substr(2));
    }
    if (rest[0] == ' ' && beginsWithNumber(rest.substr(1)) &&
        endsWithWord(out, {"Chapitre", "Tome", "Livre", "Partie", "Section", "Article", "Acte", "Scène", "Niveau",
                              "Manche", "Round", "Étape", "Volume", "Figure", "Page", "Numéro"})) {
        out += noBreak;
        return 1;
    }
    const std::string_view before = withoutLastSpace(out);
    const bool isMark = (rest[0] == ';' || rest[0] == '!' || rest[0] == '?') && !before.ends_with('?') &&
                        !before.ends_with('!');
    const bool isColon = rest[0] == ':' && (endsWithLetter(before) || before.ends_with('}') || before.ends_with('*')) &&
                         !beginsWithNumber(rest.substr(1));
    if ((isMark || isColon || rest.starts_with("»")) && !before.empty() && !before.ends_with('\n')) {
        out.resize(before.size());
        out += narrowNoBreak;
    }
    return 0;
}

size_t german(std::string& out, std::string_view rest) {
    if (rest[0] != ' ' || out.empty()) return 0;
    const auto comesNext = [&](std::string_view unit) {
        const std::string_view after = rest.substr(std::min(rest.size(), 1 + unit.size()));
        return rest.substr(1).starts_with(unit) && !beginsWithLetter(after) && !beginsWithNumber(after);
    };
    constexpr std::string_view units[] = {
        "kg", "g", "mg", "t", "km", "m", "cm", "mm", "l", "ml", "h", "min", "s", "%", "°C", "€"};
    const bool binds = isDigit(out.back())
                           ? std::ranges::any_of(units, comesNext)
                           : out.back() == '.' &&
                                 endsWithWord(out, {"Nr.", "Dr.", "Bd.", "Kap.", "Art.", "Abb.", "Str.", "Tel."});
    if (binds) out += noBreak;
    return binds ? 1 : 0;
}

} // namespace

std::string typographic(std::string_view text, std::string_view language) {
    std::string out;
    writeTypographic(out, text, language);
    return out;
}

void writeTypographic(std::string& out, std::string_view text, std::string_view language) {
    out.clear();
    if (!isAmong(language, "fr de it nl")) {
        out = text;
        return;
    }
    const std::string_view base = baseLanguage(language);
    while (!text.empty()) {
        size_t done = protectedLength(text, !endsWithLetter(out));
        if (done > 0) {
            out += text.substr(0, done);
        } else if (base != "de" && text[0] == '\'' && endsWithLetter(out) && beginsWithLetter(text.substr(1))) {
            out += "’";
            done = 1;
        } else if (base == "fr" || base == "de") {
            done = (base == "fr" ? french : german)(out, text);
        }
        if (done == 0) out += text[done++];
        text.remove_prefix(done);
    }
}

std::string pseudoTranslated(std::string_view text) {
    constexpr std::string_view plain = "aceinouyACEINOU";
    constexpr std::string_view accented = "àçéîñöüýÀÇÉÎÑÖÜ";
    std::string out = "[";
    for (size_t at = 0; at < text.size();) {
        const size_t kept = protectedLength(text.substr(at), at == 0 || !isLetter(text[at - 1]));
        const size_t letter = kept > 0 ? std::string_view::npos : plain.find(text[at]);
        out += letter != std::string_view::npos ? accented.substr(2 * letter, 2)
                                                : text.substr(at, std::max<size_t>(kept, 1));
        at += std::max<size_t>(kept, 1);
    }
    for (size_t i = 0; i < (countCharacters(text) * 2 + 4) / 5; ++i) out += i % 6 == 0 ? ' ' : '~';
    return out + ']';
}

} // namespace clew
