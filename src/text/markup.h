// **bold**, *italic*, {sound:path}, and the pictures {key:Name} and {button:Name}.
#pragma once

#include "core/base.h"

#include <vector>

namespace clew {

// Unicode's bidi isolates, in UTF-8.
constexpr std::string_view rightToLeftIsolate = "\xE2\x81\xA7"; // NOLINT(misc-misleading-bidirectional)
constexpr std::string_view firstStrongIsolate = "\xE2\x81\xA8"; // NOLINT(misc-misleading-bidirectional)
constexpr std::string_view popIsolate = "\xE2\x81\xA9";

/// Text with its markers taken out.
struct Styled {
    /// The upper half of a style is an Icon.
    enum Style : u8 { Bold = 1, Italic = 2, Key = 4, Button = 8 };
    /// Drawn in place of a letter, on a key or a button. One of those begins and ends with a space that is an Edge.
    enum class Icon : u8 { None, Left, Right, Up, Down, Menu, Stick, Cross, Circle, Square, Triangle, Edge };
    static constexpr Icon iconOf(u8 style) { return static_cast<Icon>(style >> 4); }

    struct Cue {
        u32 at = 0; ///< How many characters come before it.
        std::string sound;
    };

    std::u32string characters; ///< Malformed UTF-8 is U+FFFD.
    std::vector<u8> styles;
    std::vector<Cue> cues;

    static Styled plain(std::string_view text);
    /// Any text is valid markup: a marker with no partner is itself.
    static Styled fromMarkup(std::string_view markup);
    [[nodiscard]] std::string text() const;
};

/// So that it reads as it is written.
void appendEscapedMarkup(std::string& out, std::string_view text);

} // namespace clew
