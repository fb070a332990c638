// The manual's samples. A `luau` block must run, and an `mwl` block must be valid. A `lua` block is a fragment.

#include "support/outside.h"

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

TEST(Manual, EveryLinkLeadsSomewhere) {
    for (const Path& page : manualPages()) {
        for (const std::string& link : between(readFile(page), "](", ")")) {
            if (link.starts_with("https:")) continue;
            EXPECT_TRUE(exists(page.parent_path() / link.substr(0, link.find('#')))) << page << ": " << link;
        }
    }
}

} // namespace
} // namespace clew::testing
