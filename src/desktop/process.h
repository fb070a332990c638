// What differs between systems about a running program.
#pragma once // Public.

#include "core/bytes/files.h"

namespace clew {

/// The file that it was started from.
Path programFile();
/// On Windows, has stdout and stderr take UTF-8 as it is, and reach the console that started the program.
void useUtf8Console();
/// On Windows, has stdin give its line ends as they are.
void readStandardInputAsBytes();

} // namespace clew
