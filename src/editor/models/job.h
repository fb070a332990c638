#pragma once

#include "core/bytes/files.h"
#include "core/diagnostic.h"

struct SDL_Process;

namespace clew::editor {

/// A program that runs beside the editor. It is ended with this, if it has not ended by itself.
class Job {
public:
    /// The program and its arguments. Refuses if it cannot be started.
    explicit Job(const std::vector<std::string>& command);
    Job(const Job&) = delete;
    Job& operator=(const Job&) = delete;
    ~Job();

    /// The whole lines that it has printed since the last call, to either stream. It never waits.
    std::vector<std::string> takeLines();
    /// Once it has ended, and all its lines have been taken.
    std::optional<int> status;

private:
    SDL_Process* process_ = nullptr;
    std::string unread_;
};

/// The first of a game's `paths` that a line of a command's output names, with any line and column after it.
std::optional<Diagnostic> placeIn(std::string_view line, std::span<const std::string> paths);

} // namespace clew::editor
