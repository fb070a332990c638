#pragma once

// The files that commands write where the user says. One replaces only a file of its own kind, that Clew wrote.

#include "core/bytes/files.h"

namespace clew {

enum class Output : u8 { Page, Program, Pack, InputFile, Save, Picture, TestReport, Graph };

/// Refuses if there is a file at `path` that is not of that kind, or that is one of the command's `inputs`. A command
/// that takes long should ask before it begins.
void checkOutput(const Path& path, Output kind, std::initializer_list<Path> inputs = {});
/// Checks, and writes. A picture or an input file is marked as Clew's own.
void writeOutput(const Path& path, Output kind, std::string bytes);

/// The pack that goes beside a program: game-1.0.pack for game-1.0, and for game-1.0.exe.
Path packBeside(const Path& program);

} // namespace clew
