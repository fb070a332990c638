#include "support/from_above.h"

namespace clew::testing {

Files fromAbove(const std::string& script, Files files) {
    files["game.mwl"] = manifest("width=16\nheight=16\nscaling=integer\nbackground=#000");
    files["quarters.png"] = fromLetters("RG\nBY\n").png();
    files["main.luau"] = R"(local scene = require("@clew/scene3d")
        scene.sky, scene.antialias, scene.skyLight, scene.groundLight, scene.sunColor = "#000", false, "#fff", "#fff", "#000"
        camera3d.orthographic, camera3d.pitch, camera3d.fov, camera3d.distance = true, 90, 90, 2
        camera3d.x, camera3d.y = 2, 2
        local function put(kind, x, y, more) more.x, more.y = x, y return things.new(kind, more) end
        local function floor() return put("plane", 2, 2, { w = 4, h = 4 }) end
    )" + script;
    return files;
}

Bitmap pictureFromAbove(const std::string& script, Files files) {
    Playing playing(fromAbove(script, std::move(files)));
    Bitmap picture = photograph(playing.run(2));
    EXPECT_EQ(playing.errors, "") << script;
    return picture;
}

std::string seenFromAbove(const std::string& script, Files files) {
    const Bitmap whole = pictureFromAbove(script, std::move(files));
    Bitmap units(4, 4);
    for (int i = 0; i < 16; ++i) units.pixels[i] = whole.at(i % 4 * 4 + 1, i / 4 * 4 + 1);
    std::string letters = lettersOf(units);
    std::ranges::replace(letters, '\n', ' ');
    return letters;
}

} // namespace clew::testing
