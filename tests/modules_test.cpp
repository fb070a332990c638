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
        folders[Path(folder).filename()] = folder;
        below[folder] = {folder};
        for (const std::string_view name : std::span(words).subspan(1))
            below[folder].merge(std::set(below.at(folders.at(std::string(name)))));
    }
    return below;
}

TEST(Modules, NoIncludePointsUpward) {
    int includes = 0;
    for (const auto& [folder, allowed] : modulesBelow()) {
        for (const auto& entry : std::filesystem::recursive_directory_iterator(home / "src" / folder)) {
            // A program's main stands on top of everything.
            if (!entry.is_regular_file() || entry.path().filename() == "main.cpp") continue;
            const std::string text = readFile(entry.path());
            for (const std::string_view line : splitWords(text, "\n")) {
                if (!line.starts_with("#include \"")) continue;
                ++includes;
                const auto holdsIt = [&](const std::string& other) { return line.substr(10).starts_with(other + '/'); };
                EXPECT_TRUE(std::ranges::any_of(allowed, holdsIt)) << entry.path() << ": " << line;
            }
        }
    }
    EXPECT_GT(includes, 100);
}

TEST(Modules, OnlyTheListOfKitsAndTheEditorStandOnAKit) {
    for (const auto& [folder, allowed] : modulesBelow()) {
        for (const std::string& other : allowed)
            EXPECT_TRUE(!other.starts_with("kits/") || other == folder || folder == "kits/all" || folder == "editor")
                << folder;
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
            EXPECT_THAT(readFile(header), HasSubstr("#pragma once // Public.")) << entry.path();
        }
    }
    EXPECT_GT(includes, 10);
}

} // namespace
} // namespace clew::testing
