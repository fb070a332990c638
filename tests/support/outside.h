#pragma once

// Folders and processes.

#include "core/bytes/files.h"
#include "support/playing.h"

namespace clew::testing {

inline const Path home = CLEW_HOME;

/// The specifications and the corpus, which only CI has. A test that needs them skips when this is empty.
Path sharedFolder();

/// How tests/soak asks a seeded test for other seeds, or for more of them.
u64 numberFromEnvironment(const char* variable, u64 usual);

/// The folders of the example games and the templates.
std::vector<Path> exampleFolders();

struct Outcome {
    int status = 0;
    std::string out;
    std::string err;
};

/// A new folder that goes when this does.
class TempFolder {
public:
    explicit TempFolder(const Files& files = {});
    TempFolder(const TempFolder&) = delete;
    TempFolder& operator=(const TempFolder&) = delete;
    ~TempFolder();

    void write(const Path& name, std::string_view bytes) const;
    [[nodiscard]] std::string read(const Path& name) const { return readFile(path / name); }
    /// Runs a shell command here, with the built `clew` on the path and no display.
    Outcome shell(std::string_view command) const;

    Path path;
};

} // namespace clew::testing
