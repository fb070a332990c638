#include "text/markup.h"

#include "core/strings.h"

#include <algorithm>
#include <array>

namespace clew {
namespace {

constexpr std::string_view escapable = "*_\\{";

struct Piece {
    std::string_view text;
    enum class Sort : u8 { Words, Marker, Cue, Picture } sort = Sort::Words;
};

bool isInWord(char c) { return isLetter(c) || isDigit(c) || (c & 0x80) != 0; }

/// Of {name:argument}.
std::string_view argumentOf(std::string_view tag) {
    tag.remove_suffix(1);
    return trim(tag.substr(tag.find(':') + 1));
}

/// Markers that have no partner are left as words.
std::vector<Piece> piecesOf(std::string_view text) {
    std::vector<Piece> pieces;
    std::array<std::optional<size_t>, 6> open;
    for (size_t at = 0; at < text.size();) {
        const std::string_view rest = text.substr(at);
        size_t length = 1;
        Piece piece;
        if (rest[0] == '\\' && rest.size() > 1 && escapable.find(rest[1]) != std::string_view::npos) {
            ++at;
        } else if (rest.starts_with("{sound:") || rest.starts_with("{key:") || rest.starts_with("{button:")) {
            const size_t end = rest.find_first_of("{}\n", 1);
            if (end != std::string_view::npos && rest[end] == '}' && !argumentOf(rest.substr(0, end + 1)).empty()) {
                length = end + 1;
                piece.sort = rest[1] == 's' ? Piece::Sort::Cue : Piece::Sort::Picture;
            }
        } else if (rest[0] == '*' || rest[0] == '_') {
            length = std::min(rest.find_first_not_of(rest[0]), rest.size());
            const bool isInside = rest[0] == '_' && at > 0 && isInWord(text[at - 1]) && length < rest.size() &&
                                  isInWord(rest[length]);
            const bool standsAlone = (at == 0 || isSpace(text[at - 1])) &&
                                     (length == rest.size() || isSpace(rest[length]));
            if (length <= 3 && !isInside && !standsAlone) {
                std::optional<size_t>& partner = open[(rest[0] == '*' ? 0 : 3) + length - 1];
                if (partner) piece.sort = pieces[*partner].sort = Piece::Sort::Marker;
                partner = partner ? std::nullopt : std::optional(pieces.size());
            }
        } else {
            length = std::min(rest.find_first_of(escapable, 1), rest.size());
        }
        piece.text = text.substr(at, length);
        pieces.push_back(piece);
        at += length;
    }
    return pieces;
}

void append(Styled& to, std::string_view text, u8 style) {
    for (size_t at = 0; at < text.size();) to.characters += decodeUtf8(text, at).value_or(U'\uFFFD');
    to.styles.resize(to.characters.size(), style);
}

void appendPicture(Styled& to, std::string_view tag) {
    constexpr std::array<std::string_view, 10> icons = {
        "@left", "@right", "@up", "@down", "@menu", "@stick", "@cross", "@circle", "@square", "@triangle"};
    constexpr std::string_view unbrokenSpace = "\u00A0";
    const u8 style = tag.starts_with("{key:") ? Styled::Key : Styled::Button;
    const auto edge = static_cast<u8>(style | static_cast<u8>(Styled::Icon::Edge) << 4);
    const std::string_view name = argumentOf(tag);
    append(to, unbrokenSpace, edge);
    const auto start = std::ssize(to.characters);
    // An icon takes the room of a round letter.
    if (const auto* icon = std::ranges::find(icons, name); icon != icons.end())
        append(to, "O", static_cast<u8>(style | (icon - icons.begin() + 1) << 4));
    else
        append(to, name, style);
    std::replace(to.characters.begin() + start, to.characters.end(), U' ', U'\u00A0');
    append(to, unbrokenSpace, edge);
}

} // namespace

Styled Styled::plain(std::string_view text) {
    Styled made;
    append(made, text, 0);
    return made;
}

Styled Styled::fromMarkup(std::string_view markup) {
    constexpr std::array<u8, 4> styleOfLength = {0, Italic, Bold, Bold | Italic};
    Styled made;
    u8 style = 0;
    for (const auto& [text, sort] : piecesOf(markup)) {
        if (sort == Piece::Sort::Marker)
            style ^= styleOfLength[text.size()];
        else if (sort == Piece::Sort::Cue)
            made.cues.push_back({static_cast<u32>(made.characters.size()), std::string(argumentOf(text))});
        else if (sort == Piece::Sort::Picture)
            appendPicture(made, text);
        else
            append(made, text, style);
    }
    return made;
}

std::string Styled::text() const {
    std::string out;
    for (const char32_t character : characters) appendUtf8(out, character);
    return out;
}

void appendEscapedMarkup(std::string& out, std::string_view text) {
    for (const char c : text) out.append(escapable.find(c) == std::string_view::npos ? 0 : 1, '\\').push_back(c);
}

} // namespace clew
