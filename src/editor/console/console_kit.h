#pragma once

#include "sim/kit.h"

namespace clew::editor {

/// Runs the console's lines, which arrive as input. A game's bytecode never changes, so a line is not compiled: its
/// syntax tree becomes tables, which console.luau walks. What it starts can then be saved and rewound like all else.
const Kit& consoleKit();

} // namespace clew::editor
