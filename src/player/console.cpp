#include "player/console.h"

#include <cstdio>

namespace clew {

void Console::complain(std::string_view text) const {
    if (redirect) return redirect(text);
    std::fflush(stdout);
    std::fwrite(text.data(), 1, text.size(), stderr);
}

std::string Console::text(Diagnostic problem) const {
    const auto fromHere = [&](std::string_view file) {
        return (folder_ / Path(file)).lexically_normal().generic_string();
    };
    if (!problem.file.empty()) problem.file = fromHere(problem.file);
    for (std::string& note : problem.notes) {
        if (note.starts_with("at ")) note = "at " + fromHere(note.substr(3));
    }
    return problem.text();
}

void Console::error(const Diagnostic& problem) {
    complain(text(problem));
    if (!firstError_) firstError_ = problem;
}

void Console::errorOutsideGame(const Diagnostic& problem) {
    complain(problem.text());
    if (!firstError_) firstError_ = problem;
}

void Console::errors(const Diagnostics& problems) {
    for (const Diagnostic& problem : problems) error(problem);
}

void Console::warnings(const Diagnostics& problems) {
    for (Diagnostic problem : problems) {
        problem.message.insert(0, "warning: ");
        if (warned_.size() < 1000 && warned_.insert(text(problem)).second) complain(text(problem));
    }
}

void Console::show(const Requests& requests) {
    std::fwrite(requests.printed.data(), 1, requests.printed.size(), stdout);
    for (const std::string& notice : requests.notices) complain(notice + '\n');
    warnings(requests.warnings);
    errors(requests.errors);
}

bool Console::about(const Path& file, const std::function<void()>& attempt) {
    const std::optional<std::string> why = errorOf(attempt);
    if (why) errorOutsideGame({.file = file.string(), .message = *why});
    return !why;
}

} // namespace clew
