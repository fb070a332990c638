#include "core/strings.h"
#include "support/outside.h"

#include <set>

namespace clew::testing {
namespace {

/// From each module's folder to the folders that it may include.
std::map<std::string, std::set<std::string>> modulesBelow() {
    std::map<std::string, std::set<std::string>> below;
    std::map<std::string, std::string> folders;
    const std::string listing = readFile(Path(CLEW_BUILD) / "modules.txt");
    for (const std::string_view line : splitWords(listing, "\n")) {
        const std::vector<std::string_view> words = splitWords(line);
        const std::string folder(words[0]);
        folders[std::string(words[1])] = folder;
        below[folder] = {folder};
        for (const std::string_view name : std::span(words).subspan(2))
            below[folder].merge(std::set(below.at(folders.at(std::string(name)))));
    }
    return below;
}

/// The folder of the innermost module that holds a path from src/.
std::string moduleOf(const std::map<std::string, std::set<std::string>>& modules, Path path) {
    while (!path.empty() && !modules.contains(path)) path = path.parent_path();
    return path;
}

TEST(Modules, NoIncludePointsUpward) {
    const auto modules = modulesBelow();
    int includes = 0;
    for (const auto& entry : std::filesystem::recursive_directory_iterator(home / "src")) {
        // A program's main stands on top of everything.
        if (!entry.is_regular_file() || entry.path().filename() == "main.cpp") continue;
        const std::string text = readFile(entry.path());
        for (const std::string_view line : splitWords(text, "\n")) {
            if (!line.starts_with("#include \"")) continue;
            ++includes;
            const auto& allowed = modules.at(moduleOf(modules, entry.path().lexically_relative(home / "src")));
            EXPECT_TRUE(allowed.contains(moduleOf(modules, splitWords(line, "\"")[1]))) << entry.path() << ": " << line;
        }
    }
    EXPECT_GT(includes, 100);
}

TEST(Modules, OnlyKitsLinkTheRulesOfAGenre) {
    int genres = 0;
    for (const auto& [folder, allowed] : modulesBelow()) {
        genres += folder.starts_with("rules/") ? 1 : 0;
        if (folder.starts_with("kits/") || folder.starts_with("rules/")) continue;
        for (const std::string& other : allowed) EXPECT_FALSE(other.starts_with("rules/")) << folder << " on " << other;
    }
    EXPECT_GE(genres, 5);
}

TEST(Modules, NoFolderHasMoreThanTwentyStems) {
    std::map<Path, std::set<std::string>> stems;
    for (const char* root : {"src", "tests", "bench", "tools"}) {
        for (const auto& entry : std::filesystem::recursive_directory_iterator(home / root)) {
            if (entry.is_regular_file()) stems[entry.path().parent_path()].insert(entry.path().stem());
        }
    }
    EXPECT_GT(stems.size(), 50U);
    for (const auto& [folder, names] : stems) EXPECT_LE(names.size(), 20U) << folder;
}

TEST(Modules, OnlyTheListOfKitsAndTheEditorStandOnAKit) {
    for (const auto& [folder, allowed] : modulesBelow()) {
        for (const std::string& other : allowed)
            EXPECT_TRUE(!other.starts_with("kits/") || other == folder || folder == "kits/all" || folder == "editor")
                << folder;
    }
}

TEST(Modules, ThePublicHeadersAreThoseThatTheManualLists) {
    const std::string manual = readFile(home / "docs/cpp.md");
    for (const auto& entry : std::filesystem::recursive_directory_iterator(home / "src")) {
        if (entry.path().extension() != ".h") continue;
        const std::string name = entry.path().lexically_relative(home / "src");
        EXPECT_EQ(readFile(entry.path()).starts_with("#pragma once // Public."),
            manual.find(fmt::format("`{}`", name), manual.find("## Public headers")) != std::string::npos)
            << name;
    }
}

TEST(Modules, TheExamplesInCppIncludeOnlyPublicHeaders) {
    int includes = 0;
    for (const auto& entry : std::filesystem::recursive_directory_iterator(home / "examples/cpp")) {
        const std::string text = entry.is_regular_file() ? readFile(entry.path()) : "";
        for (const std::string_view line : splitWords(text, "\n")) {
            const Path header = line.starts_with("#include \"") ? home / "src" / splitWords(line, "\"")[1] : Path();
            if (!exists(header)) continue;
            ++includes;
            EXPECT_THAT(readFile(header), HasSubstr("#pragma once")) << entry.path();
        }
    }
    EXPECT_GT(includes, 10);
}

} // namespace
} // namespace clew::testing
