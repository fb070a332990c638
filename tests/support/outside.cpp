#include "support/outside.h"

#include <sys/wait.h>

namespace clew::testing {

Path sharedFolder() {
    const char* folder = std::getenv("CLEW_SHARED");
    return folder ? folder : "";
}

u64 numberFromEnvironment(const char* variable, u64 usual) {
    const char* given = std::getenv(variable);
    return given ? std::stoull(given) : usual;
}

std::vector<Path> exampleFolders() {
    std::vector<Path> folders;
    for (const char* parent : {"examples", "share/templates"}) {
        for (const auto& entry : std::filesystem::directory_iterator(home / parent)) {
            if (exists(entry.path() / "game.mwl")) folders.push_back(entry.path());
        }
    }
    std::ranges::sort(folders);
    return folders;
}

TempFolder::TempFolder(const Files& files) {
    std::string pattern = std::filesystem::temp_directory_path() / "clew-test-XXXXXX";
    path = mkdtemp(pattern.data());
    for (const auto& [name, bytes] : files) write(name, bytes);
}

TempFolder::~TempFolder() {
    std::error_code ignored;
    remove_all(path, ignored);
}

void TempFolder::write(const Path& name, std::string_view bytes) const {
    create_directories((path / name).parent_path());
    writeFile(path / name, bytes);
}

Outcome TempFolder::shell(std::string_view command) const {
    const std::string line = fmt::format("cd '{0}' && unset DISPLAY WAYLAND_DISPLAY && export PATH='{1}':\"$PATH\" "
                                         "XDG_DATA_HOME='{0}/.data' && ({2}) >.out 2>.err",
        path.string(), CLEW_BUILD, command);
    const int status = std::system(line.c_str());
    return {WIFEXITED(status) ? WEXITSTATUS(status) : -1, read(".out"), read(".err")};
}

} // namespace clew::testing
