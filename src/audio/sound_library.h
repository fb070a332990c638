#pragma once

#include "audio/stream.h"
#include "content/content.h"

namespace clew {

/// Opens a game's sounds by name, and keeps their files and synthesisers for the next time.
class SoundLibrary {
public:
    SoundLibrary(const Content& content, Diagnostics& warnings) : content_(content), warnings_(warnings) {}

    /// Null for one that is missing or damaged. It must not outlive this.
    std::unique_ptr<Stream> open(const std::string& name);

private:
    void dropIdleFiles();

    const Content& content_;
    Diagnostics& warnings_;
    /// Null for one that could not be read, so that it is reported once.
    std::map<std::string, std::shared_ptr<const std::string>> files_;
    std::map<const SoundSpec*, Synthesiser> synthesisers_;
};

} // namespace clew
