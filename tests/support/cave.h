#pragma once

#include "content/assets/bitmap.h"
#include "core/strings.h"
#include "support/playing.h"

namespace clew::testing {

/// A game with cave.tmx, of 16 pixels to a cell, from rows with spaces between them: # is a wall, / a slope that rises
/// to the right, | a thin post, and ~ water in a low layer. Its tiles are white.
inline Files caveGame(std::string_view rows, const std::string& script, std::string_view attributes = "") {
    const std::vector<std::string_view> lines = splitWords(rows);
    std::array<std::string, 2> cells;
    for (const std::string_view line : lines) {
        for (const char c : line) {
            cells[0] += c == '#' ? "1," : c == '/' ? "2," : c == '|' ? "3," : "0,";
            cells[1] += c == '~' ? "1," : "0,";
        }
    }
    for (std::string& each : cells) each.pop_back();
    const std::string map = fmt::format(
        R"(<map orientation="orthogonal" width="{0}" height="{1}" tilewidth="16" tileheight="16">
        <tileset firstgid="1" tilewidth="16" tileheight="16"><image source="tiles.png"/>
        <tile id="0"><objectgroup><object x="0" y="0" width="16" height="16"/></objectgroup></tile>
        <tile id="1"><objectgroup><object x="0" y="0"><polygon points="0,16 16,0 16,16"/></object></objectgroup></tile>
        <tile id="2"><objectgroup><object x="7" y="0" width="2" height="16"/></objectgroup></tile></tileset>
        <layer name="Walls" width="{0}" height="{1}"><data encoding="csv">{2}</data></layer>
        <layer name="Water" width="{0}" height="{1}"><properties><property name="low" type="bool" value="true"/></properties>
        <data encoding="csv">{3}</data></layer></map>)",
        lines[0].size(), lines.size(), cells[0], cells[1]);
    return {{"cave.tmx", map}, {"tiles.png", Bitmap(48, 16, colors::white).png()}, {"game.mwl", manifest(attributes)},
        {"main.luau", "local map = things.new('map', { file = 'cave.tmx' })\n" + script}};
}

} // namespace clew::testing
