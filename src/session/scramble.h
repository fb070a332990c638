#pragma once

// This is NOT encryption. It keeps a casual player out of a text editor, and anyone who tries can undo it.

#include "core/base.h"

namespace clew {

/// The bytes XOR the repeating key, in base64, as mwg has it. Both refuse an empty key.
std::string scramble(std::string_view bytes, std::string_view key);
std::string unscramble(std::string_view text, std::string_view key);

/// A save as one line of text.
std::string exportSave(std::string_view save, std::string_view key);
/// Refuses a wrong key, and a text that was changed or cut short.
std::string importSave(std::string_view text, std::string_view key);

} // namespace clew
