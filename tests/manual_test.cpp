// The manual's samples, each by what follows its opening fence:
//
//   luau, mwl         A script runs as a game's main one, with all the page's tags.
//   cpp, cmake        It is an exact excerpt of a file in examples/cpp, or of recipes_test.cpp.
//   sh                It runs, in a folder that lasts for the page. So does a line `<!-- $ COMMAND -->`, which readers
//                     do not see. $CLEW is Clew's source.
//   text              The last command printed it.
//   diagram           It is only a picture.
//   LANGUAGE >FILE    It is written to that folder for a later command to try; with >>FILE it is appended.
//
// Any other block fails.

#include "support/outside.h"

#include <sstream>

namespace clew::testing {
namespace {

std::vector<Path> manualPages() {
    std::vector<Path> pages = {home / "README.md"};
    for (const auto& entry : std::filesystem::recursive_directory_iterator(home / "docs")) {
        if (entry.path().extension() == ".md") pages.push_back(entry.path());
    }
    return pages;
}

/// Each piece of `text` between the two marks.
std::vector<std::string> between(const std::string& text, const std::string& opening, const std::string& closing) {
    std::vector<std::string> pieces;
    for (size_t at = 0; (at = text.find(opening, at)) != std::string::npos;) {
        at += opening.size();
        pieces.push_back(text.substr(at, text.find(closing, at) - at));
    }
    return pieces;
}

TEST(Manual, EverySampleRuns) {
    int samples = 0;
    for (const Path& page : manualPages()) {
        const std::string text = readFile(page);
        std::string kit = page.filename() == "README.md" ? "level" : "";
        if (page.parent_path().filename() == "kits") kit = page.stem().string();
        // The reference's other kits join a game that requires them.
        if (page.stem() == "level" || page.stem() == "platformer") kit = page.stem().string();
        Files files = {{"game.mwl", manifest("kit=" + kit)}};
        for (const std::string& tags : between(text, "```mwl\n", "```")) {
            if (tags.starts_with("[game]"))
                files["game.mwl"] = tags;
            else
                files["tags.mwl"] += tags;
        }
        ASSERT_EQ(problemsOf(files), "") << page;
        for (const std::string& script : between(text, "```luau\n", "```")) {
            ++samples;
            files["main.luau"] = script;
            ASSERT_EQ(problemsOf(files), "") << page;
            EXPECT_EQ(Playing(files).run(300).errors, "") << page;
        }
    }
    EXPECT_GT(samples, 4);
}

struct ManualBlock {
    std::string kind;
    std::string text;
};

std::vector<ManualBlock> blocksOf(const Path& page) {
    std::vector<ManualBlock> blocks;
    std::istringstream lines(readFile(page));
    bool followsBlank = false;
    for (std::string line; std::getline(lines, line); followsBlank = line.empty()) {
        if (line.starts_with("<!-- $ ")) {
            blocks.push_back({"sh", line.substr(7, line.rfind(" -->") - 7)});
        } else if (line.starts_with("```")) {
            blocks.push_back({line.substr(3), ""});
            while (std::getline(lines, line) && line != "```") blocks.back().text += line + '\n';
        } else if (followsBlank && line.starts_with("    ") && !line.starts_with("    make ")) {
            // The README's `make` lines are what runs this test.
            blocks.push_back({"indented", line});
        }
    }
    return blocks;
}

bool isFromTheCppExamples(const std::string& excerpt) {
    std::vector<Path> files = {home / "tests/recipes_test.cpp"};
    for (const auto& entry : std::filesystem::recursive_directory_iterator(home / "examples/cpp"))
        files.push_back(entry.path());
    return std::ranges::any_of(files,
        [&](const Path& file) { return is_regular_file(file) && readFile(file).find(excerpt) != std::string::npos; });
}

/// A run has no window and ends. An export gets stand-in players, since a native build has not made the real ones.
constexpr std::string_view manualShell = R"sh(set -e
clew() {
  case $1 in
  run) command clew "$@" --headless --ticks 400 ;;
  export)
    mkdir -p bin/players
    cp -u "$(which clew)" bin
    id=$(grep -aom1 'clew-build:[0-9a-f]*' bin/clew)
    printf '\000asm CLEWPACK %s' "$id" | tee bin/players/web.wasm bin/players/web.js >bin/players/unpack.wasm
    printf '\177ELF CLEWPACK %s' "$id" >bin/players/linux
    printf 'MZ CLEWPACK %s' "$id" >bin/players/windows.exe
    bin/clew "$@" ;;
  *) command clew "$@" ;;
  esac
})sh";

TEST(Manual, EveryCommandWorksAndEveryExcerptIsTrue) {
    int commands = 0;
    for (const Path& page : manualPages()) {
        const TempFolder scratch;
        std::string printed;
        std::string untried;
        for (const ManualBlock& block : blocksOf(page)) {
            SCOPED_TRACE(fmt::format("{}:\n{}", page.string(), block.text));
            if (const size_t arrow = block.kind.rfind('>'); arrow != std::string::npos) {
                untried = block.kind.substr(arrow + 1);
                const bool appends = block.kind.find(">>") != std::string::npos;
                scratch.write(untried, appends ? scratch.read(untried) + block.text : block.text);
            } else if (block.kind == "sh") {
                const Outcome outcome = scratch.shell(
                    fmt::format("CLEW='{}'\n{}\n{}\n", home.string(), manualShell, block.text));
                EXPECT_EQ(outcome.status, 0) << outcome.out << outcome.err;
                printed = outcome.out;
                untried.clear();
                ++commands;
            } else if (block.kind == "text") {
                EXPECT_THAT(printed, HasSubstr(block.text));
            } else if (block.kind == "cpp" || block.kind == "cmake") {
                EXPECT_TRUE(isFromTheCppExamples(block.text));
            } else {
                EXPECT_TRUE(block.kind == "luau" || block.kind == "mwl" || block.kind == "diagram")
                    << "nothing runs this block: " << block.kind;
            }
        }
        EXPECT_EQ(untried, "") << page << ": no command follows this file";
    }
    EXPECT_GT(commands, 20);
}

TEST(Manual, EveryLinkLeadsToSomethingThatIsInstalled) {
    for (const Path& page : manualPages()) {
        for (const std::string& link : between(readFile(page), "](", ")")) {
            if (link.starts_with("https:") || link.starts_with("void*")) continue; // The second is a lambda in C++.
            const Path target = page.parent_path() / link.substr(0, link.find('#'));
            EXPECT_TRUE(exists(target)) << page << ": " << link;
            const std::string top = std::filesystem::relative(target, home).begin()->string();
            EXPECT_THAT(top, ::testing::AnyOf("docs", "examples", "share", "README.md", "CHANGELOG.md", "LICENSE"))
                << page << ": " << link;
        }
    }
}

} // namespace
} // namespace clew::testing
