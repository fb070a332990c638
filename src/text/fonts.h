#pragma once

#include "text/font.h"

namespace clew {

struct Content;

/// A game's fonts, each opened when it is first needed.
class Fonts {
public:
    explicit Fonts(const Content& content);
    Fonts(const Fonts&) = delete;
    Fonts& operator=(const Fonts&) = delete;
    ~Fonts();

    /// The game's own file or a built-in font, or else "@sans". "FILE#600" is a weight of a variable font.
    [[nodiscard]] const Font& named(std::string_view name, bool bold = false) const;
    /// `wanted`, or else a font that has the character, or else null. The game's own come before the built-in ones.
    [[nodiscard]] const Font* covering(char32_t character, const Font& wanted, std::string_view language = {}) const;

    const u64 serial;

private:
    struct Shelf;
    std::unique_ptr<Shelf> shelf_;
};

} // namespace clew
