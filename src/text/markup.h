// **bold**, *italic* and {sound:path}.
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
    enum Style : u8 { Bold = 1, Italic = 2 };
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
