#include "editor/models/job.h"

#include "core/strings.h"

#include <SDL3/SDL_process.h>

#include <charconv>

namespace clew::editor {
namespace {

/// A program that prints without end must not keep the window from being drawn.
constexpr size_t bytesAtATime = 1 << 18;

} // namespace

Job::Job(const std::vector<std::string>& command) {
    std::vector<const char*> words;
    for (const std::string& each : command) words.push_back(each.c_str());
    words.push_back(nullptr);
    const SDL_PropertiesID how = SDL_CreateProperties();
    SDL_SetPointerProperty(how, SDL_PROP_PROCESS_CREATE_ARGS_POINTER, static_cast<void*>(words.data()));
    SDL_SetNumberProperty(how, SDL_PROP_PROCESS_CREATE_STDOUT_NUMBER, SDL_PROCESS_STDIO_APP);
    SDL_SetBooleanProperty(how, SDL_PROP_PROCESS_CREATE_STDERR_TO_STDOUT_BOOLEAN, true);
    process_ = SDL_CreateProcessWithProperties(how);
    SDL_DestroyProperties(how);
    if (!process_) raise("{} could not be started: {}", command[0], SDL_GetError());
}

Job::~Job() {
    if (!status && SDL_KillProcess(process_, true)) SDL_WaitProcess(process_, true, nullptr);
    SDL_DestroyProcess(process_);
}

std::vector<std::string> Job::takeLines() {
    if (status) return {};
    // This is asked first, so that nothing can be printed between the last read and the end.
    int code = 0;
    const bool hasEnded = SDL_WaitProcess(process_, false, &code);
    std::array<char, 1 << 14> block{};
    size_t count = 1;
    for (size_t total = 0; count > 0 && total < bytesAtATime; total += count) {
        count = SDL_ReadIO(SDL_GetProcessOutput(process_), block.data(), block.size());
        unread_.append(block.data(), count);
    }
    if (hasEnded && count == 0) status = code;
    if (status && !unread_.empty() && !unread_.ends_with('\n')) unread_ += '\n';

    std::vector<std::string> lines;
    size_t begin = 0;
    for (size_t end = 0; (end = unread_.find('\n', begin)) != std::string::npos; begin = end + 1)
        lines.push_back(unread_.substr(begin, end - begin));
    unread_.erase(0, begin);
    return lines;
}

std::optional<Diagnostic> placeIn(std::string_view line, std::span<const std::string> paths) {
    std::string_view named;
    size_t begin = line.size();
    for (const std::string& path : paths) {
        const size_t at = line.find(path);
        if (at == std::string_view::npos || (at > 0 && line[at - 1] != ' ' && line[at - 1] != '(')) continue;
        if (at > begin || (at == begin && path.size() < named.size())) continue;
        named = path;
        begin = at;
    }
    if (named.empty()) return std::nullopt;
    Diagnostic place{.file = std::string(named)};
    const char* rest = line.data() + begin + named.size();
    const char* end = line.data() + line.size();
    for (u32* number : {&place.line, &place.column}) {
        if (rest != end && *rest == ':') rest = std::from_chars(rest + 1, end, *number).ptr;
    }
    return place;
}

} // namespace clew::editor
