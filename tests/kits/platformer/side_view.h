#pragma once

#include "support/outside.h"

namespace clew::testing {

/// A game with a map of 32-pixel cells, "cave", in which # is rock, = a ledge, H a ladder, ^ a danger, / and \ are
/// slopes, and r is the lower half of a gentle one.
inline Files sideViewFiles(std::string_view cells, const std::string& script, std::string_view tags = "") {
    std::string tiles;
    const std::array kinds = {"letter=#\nedges=yes", "letter==\nkind=ledge", "letter=H\nkind=ladder",
        "letter=^\nkind=danger", "letter=/\nkind=slope\nright=1", "letter=\\\nkind=slope\nleft=1",
        "letter=r\nkind=slope\nright=0.5"};
    for (size_t i = 0; i < kinds.size(); ++i)
        tiles += fmt::format("[tile]\nframe={}\n{}\n[/tile]\n", i == 0 ? 0 : 20 - i, kinds[i]);
    return {{"game.mwl", manifest("kit=platformer")},
        {"tiles.png", readFile(home / "examples/roguelite/art/roots.png")},
        {"cave.mwl",
            fmt::format("[sheet]\nimage=tiles.png\nwidth=32\nheight=32\n[/sheet]\n[tilemap]\nid=cave\n"
                        "image=tiles.png\n{}[layer]\nid=ground\nsolid=yes\ncells=\"{}\"\n[/layer]\n[/tilemap]\n{}",
                tiles, cells, tags)},
        {"main.luau", "local map = things.new('map', { file = 'cave' })\n" + script}};
}

/// The same in play, with a hero of 20 by 24 whose x and y are the middle of its feet. It has had one tick.
struct SideView : Playing {
    SideView(std::string_view cells, std::string_view properties, const std::string& script = "")
        : Playing(sideViewFiles(cells,
              fmt::format("local hero = things.new('hero', {{ name = 'hero', w = 20, h = 24, originY = 1, {} }})\n{}",
                  properties, script))) {
        run(1);
    }
    SideView(const SideView&) = default;
    ~SideView() { EXPECT_EQ(errors, ""); }

    const Thing& hero() { return thing("hero"); }

    /// Gives the least y that the hero has in that time.
    double highest(i64 ticks, std::string_view input) {
        run(1, input);
        double least = hero().y;
        for (i64 i = 1; i < ticks; ++i) least = std::min(least, SideView::after(1).y);
        return least;
    }
    const Thing& after(i64 ticks, std::string_view input = "") {
        run(ticks, input);
        return hero();
    }
};

} // namespace clew::testing
