#pragma once

#include "content/assets/bitmap.h"
#include "support/playing.h"

namespace clew::testing {

/// Opens one unseen window for the whole process, whose GL context is then current.
void needGl();

/// Draws through OpenGL, at the game's own size. A shader's mistakes are added to the errors.
Bitmap photograph(Playing& playing);

/// A letter for each pixel and a line for each row: Red, Green, Blue, Yellow, Magenta, Cyan, White, '.' for
/// black, and '?' for anything between.
std::string lettersOf(const Bitmap& bitmap);
Bitmap fromLetters(std::string_view rows);

/// Compares with tests/pictures/NAME.png, allowing for another driver's rounding. With CLEW_UPDATE set, it
/// writes that file instead.
void expectPicture(const Bitmap& bitmap, std::string_view name);

} // namespace clew::testing
