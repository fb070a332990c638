#include "tool/commands.h"

#include "core/strings.h"
#include "import/mwl/mwl.h"

#include <algorithm>
#include <random>

namespace clew {
namespace {

namespace fs = std::filesystem;

std::string idFor(std::string_view name) {
    std::string id;
    for (const char c : name.substr(0, 56)) {
        if (isWordCharacter(c))
            id += toLower(c);
        else if (!id.empty() && id.back() != '-')
            id += '-';
    }
    if (id.ends_with('-')) id.pop_back();
    // Saves are kept by it, beside those of other people's games.
    return fmt::format("{}-{:06x}", id.empty() ? "game" : id, std::random_device()() & 0xFFFFFF);
}

/// A template is a game like any other, and gives up its own id and title.
std::string renamed(const std::string& manifest, const std::string& name) {
    std::string text = manifest;
    for (const auto& [key, value] : {std::pair{" id=", idFor(name)}, {" title=", mwl::quoted(name)}}) {
        const size_t start = text.find(key) + std::string_view(key).size();
        text.replace(start, text.find('\n', start) - start, value);
    }
    return text;
}

} // namespace

void makeGame(const Tool& tool, const Path& folder, const std::string& templateName) {
    std::error_code error;
    if (fs::exists(folder, error) && (!fs::is_directory(folder, error) || !fs::is_empty(folder, error)))
        raise("this is there already and is not an empty folder, so nothing was changed");
    const std::string name =
        fs::weakly_canonical(fs::absolute(folder / "game.mwl"), error).parent_path().filename().string();
    const GameFiles files = GameFiles::inFolder(tool.home / "share/templates" / templateName);
    for (const std::string& path : files.paths) {
        fs::create_directories((folder / path).parent_path(), error);
        writeFile(folder / path, path == "game.mwl" ? renamed(files.read(path), name) : files.read(path));
    }
    Diagnostics ignored;
    const std::vector<Tag> tags = *mwl::read(files, std::array<std::string, 1>{"game.mwl"}, ignored);
    writeTypes(tool, folder, tags[0]["kit"]);
}

std::vector<std::string> templateNames(const Tool& tool) {
    const Path templates = tool.home / "share/templates";
    std::error_code error;
    std::vector<std::string> names;
    for (const fs::directory_entry& entry : fs::directory_iterator(templates, error))
        names.push_back(entry.path().filename().string());
    std::ranges::sort(names);
    return names;
}

Exit newGame(const Tool& tool, const Path& folder, const std::string& templateName) {
    const std::vector<std::string> names = templateNames(tool);
    if (!std::ranges::binary_search(names, templateName)) {
        fmt::print(stderr, "there is no template '{}'{}\n", templateName,
            suggestion(templateName, std::vector<std::string_view>(names.begin(), names.end())));
        return WrongUsage;
    }

    Console console;
    const bool made = console.about(folder, [&] { makeGame(tool, folder, templateName); });
    const std::string shown = folder.string().find(' ') == std::string::npos ? folder.string()
                                                                             : fmt::format("\"{}\"", folder.string());
    if (made)
        fmt::print(
            "Made a game in {0}.\n  play it:  clew run {0}\n  edit it:  clew edit {0}\n  test it:  clew test {0}\n",
            shown);
    return console.status();
}

} // namespace clew
