#pragma once

#include "core/bytes/files.h"
#include "sim/requests.h"

#include <set>

namespace clew {

/// What every command's exit status means.
enum Exit : u8 { Success = 0, Fault = 1, WrongUsage = 2, CutShort = 3 };

/// A game's prints on stdout, and what is wrong with it on stderr.
class Console {
public:
    /// A game names its files from its own folder, and the user from where they are.
    explicit Console(Path gameFolder = {}) : folder_(std::move(gameFolder)) {}

    void error(const Diagnostic& problem);
    /// For a file that the user named.
    void errorOutsideGame(const Diagnostic& problem);
    void errors(const Diagnostics& problems);
    /// Each is shown once, however often it comes.
    void warnings(const Diagnostics& problems);
    void show(const Requests& requests);
    /// Runs `attempt`, and reports a refusal as an error about `file`. False if it was refused.
    bool about(const Path& file, const std::function<void()>& attempt);

    [[nodiscard]] std::string text(Diagnostic problem) const;
    /// If given, this takes what would go to stderr.
    std::function<void(std::string_view text)> redirect;
    /// A signal has asked the whole program to end.
    bool interrupted = false;

    [[nodiscard]] Exit status() const { return firstError_ ? Fault : Success; }
    [[nodiscard]] const std::optional<Diagnostic>& firstError() const { return firstError_; }

private:
    void complain(std::string_view text) const;

    Path folder_;
    std::set<std::string> warned_;
    std::optional<Diagnostic> firstError_;
};

} // namespace clew
