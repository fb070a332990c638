#!/usr/bin/env python3
"""Draws the sheets and the title picture, beside this script. army.mwl and land.mwl count on the frames' order."""

import sys
from pathlib import Path
from random import Random

sys.path.append(str(Path(__file__).parents[2]))
from pixels import CLEAR, Paint, Picture, figure, mix, sheet, strip, tone

# A captain, a spearman, an archer, a rider, a mage and a flag. X and Y are the side's colours, and H and I a hat's.
UNITS = """
.....XXY.....w ............w. .....HH....... ....XX........ ......X......o .bXXXXXY......
....yXyy.....w .....HHH...wwG ....HHHI..b... ...HHHI......w .....XXY....oy .bXwXXXXXY....
...yyyyyo....w ....HwHHI...G. ...HHHHHI.wb.. ...HsksI....G. ....XXXXY....o .bXXXXYY......
...ysssso....w ...HHHHHII..b. ...HssssI.w.b. ...Isss....b.. ..XXXyyXXYY..b .bYYY.........
...sksksS....w ....sksks...b. ...sksksS.w.b. ...XXXYsbbb... ....sksks....b .b............
...sbbbbS...yy ....ssssS...b. ....sssS..w.b. ...XXXY..BtB.. ....wwwwG....b .b............
..GGXbbXGg...s ..XXGXXXXYGss. ...XXXXXYssbbG ..bGGYY.Bttkt. ...XXwwGXY..ss .b............
.XGXXyyXYgGGsb .XwXXGXXXY..b. ..bXXbXXY.w.b. BtttGgtttttttb ..XXXXwXXYXXYb .b............
.XsXXyyXYY.... .XXXYGbybB..b. ..sXXXbXY.w.b. BttXgXXtttb.bb ..sXXXXXXY...b .b............
.XYbbyybBY.... .XXYYGXXXY..b. ...bbybbB.wb.. BbtXyXXttbb... ...XXyyXYY...b ..............
.YYXXXXYYY.... ..YYGXXXYY..b. ...XXXXYY.b... B.bbbbbbbb.... ...XXXXXYY...b ..............
....Gg.Gg..... .....bb.bb..b. ....bb.bb..... ..b.B...b.B... ..XXXXXXYYY..b ..............
....gd.gdd.... .....BB.BBB... ....BB.BBB.... ..k.k...k.k... ..YYYYYYYYY... ..............
"""  # fmt: skip

HOUSE = """
....RrrrrrR.g...
...RrrrrrrrRg...
..RrrRrrrRrrR...
.RrrrrrRrrrrrR..
.RRRRRRRRRRRRR..
..swwwwwwwwwS...
..swnwwbbwnwS...
..swwwwbbwwwS...
..SSSSSBBSSSS...
"""

TOWER = """
G.GG.GG.g
GGGGGGGgg
.gggggdd.
.GwGGGgg.
.GGkGkgg.
.GwGGGgg.
.GGGGGgg.
.GGgGGgg.
.GGGBGgg.
GGGBBBGgg
GGGBBBggg
"""

WIDTH, HEIGHT, HEADROOM = 24, 22, 10
GRASS, WATER = "#6fae55", "#3f86c9"


def hexagon(paint: Paint, seed: int, flecks: int = 9) -> Picture:
    """Flat-topped, with a darker lower rim."""
    chance = Random(seed)
    ground = Picture(WIDTH, HEADROOM + HEIGHT, paint)
    for _ in range(flecks):
        x, y = chance.randrange(2, 21), chance.randrange(HEADROOM + 2, 30)
        ground.rect(x, y, chance.randint(1, 3), 1, tone(paint, chance.choice((-0.6, 0.7))))

    def inside(x: int, y: int) -> bool:
        across, down = abs(x + 0.5 - WIDTH / 2), abs(y + 0.5 - HEADROOM - HEIGHT / 2)
        return down < HEIGHT / 2 and across < WIDTH / 2 - down * 6 / 11

    return ground.mapped(lambda x, y: tone(ground.get(x, y), 0 if inside(x, y + 1) else -0.8) if inside(x, y) else CLEAR)


def blank() -> Picture:
    return Picture(WIDTH, HEADROOM + HEIGHT)


def forest() -> Picture:
    tile = hexagon(tone(GRASS, -0.8), 3)
    for x, y in ((12, 4), (6, 10), (18, 11), (11, 15)):
        tree = blank().rect(x - 1, y + 12, 2, 2, "B")
        for tier in (2, 1, 0):
            top, half = y + tier * 3, 3 + tier
            tree.polygon([(x, top - 1), (x + half, top + 6), (x - half, top + 6)], "#2c6b48")
            tree.polygon([(x, top - 1), (x, top + 5), (x - half, top + 5)], "#47994f")
        tile.paste(tree.outlined("#1d4238"))
    return tile


def hills() -> Picture:
    tile = hexagon("#93ad58", 4)
    for x, y, radius in ((14, 20, 7), (8, 26, 6), (17, 28, 5)):
        mound = blank().ball(x, y, radius, radius, "#b0b862").rect(0, y, WIDTH, 12, "k")
        tile.paste(mound.mapped(lambda px, py: mound.get(px, py) if py < y else CLEAR))  # noqa: B023
    return tile


def mountain() -> Picture:
    tile = hexagon("#7f9470", 5)
    for x, top, half, foot in ((10, 4, 9, 26), (17, 14, 6, 29)):
        peak = blank().polygon([(x, top), (x + half, foot), (x - half, foot)], "d")
        peak.polygon([(x, top), (x - 1, top + 9), (x + 2, foot), (x - half, foot)], "#9a9ab4")
        peak.polygon([(x, top), (x + 3, top + 7), (x, top + 5), (x - 3, top + 8)], "w")
        tile.paste(peak.outlined("K"))
    return tile


def ford() -> Picture:
    tile = hexagon("#7dbbd6", 6)
    for x, y in ((5, 20), (10, 16), (12, 23), (18, 19), (8, 27), (17, 27)):
        tile.oval(x, y + 1, 3, 2, WATER).ball(x, y, 2.5, 2, "#cdbf9f")
    return tile


def castle() -> Picture:
    tile = hexagon("#a8a398", 7, 16)
    for top, paint in ((9, "g"), (28, "G")):
        tile.rect(6, top + 1, 12, 3, paint).rect(6, top + 3, 12, 1, "d")
        for left in range(6, 18, 5):
            tile.rect(left, top - 1, 2, 2, paint)
    return tile


def title(hexes: list[Picture], units: list[Picture]) -> Picture:
    """The two armies at dusk, with the river between them."""
    chance, land = Random(4), Picture(320, 180)
    for row in range(-1, 9):
        for column in [*range(0, 19, 2), *range(1, 19, 2)]:
            kind = chance.choice((0, 1, 3, 3, 5) if row < 2 else (0, 0, 0, 1, 1, 4, 3) if row > 6 else (0, 0, 1))
            kind = 2 if row == 4 - column % 2 * (column % 4 == 1) else kind
            kind = (7 if row == 3 else 6) if column == 9 - (row > 4) else kind
            land.paste(hexes[kind], column * 18 - 14, row * HEIGHT + column % 2 * 11 - HEADROOM)
    scene = land.mapped(lambda x, y: mix(land.get(x, y), "#151827", 0.3 + min(abs(y - 92), 70) / 125))
    for who, x, y in ((4, 14, 62), (2, 50, 58), (7, 78, 56), (0, 104, 72), (1, 70, 88), (3, 30, 100)):
        for side in (0, 1):
            body, left = units[who + side * 8].doubled(), 288 - x if side else x
            scene.paste(body.flipped() if side else body, left, y)
    return scene


def main() -> None:
    here = Path(__file__).parent
    village = hexagon(GRASS, 8).oval(12, 26, 8, 3, "#b9a06a").paste(figure(strip(HOUSE)[0], 18), 3, 10)
    tower = figure(strip(TOWER)[0], 13)
    keep = castle().paste(tower, -1, 4).paste(tower, 12, 4)
    meadow = hexagon(GRASS, 2).dot(7, 17, "y").dot(16, 24, "w").dot(10, 27, "m")
    road = hexagon("#c4a971", 9, 14)
    hexes = [hexagon(GRASS, 1), meadow, road, forest(), hills(), mountain(), hexagon(WATER, 1), ford(), village]
    sheet([*hexes, castle(), keep], 11).save(here / "hexes.png")

    frames = []
    for light, dark in ("nN", "rR"):
        plain = strip(UNITS, X=light, Y=dark, H="G", I="g")
        hooded, gilded = strip(UNITS, X=light, Y=dark, H="e", I="E"), strip(UNITS, X=light, Y=dark, H="y", I="o")
        frames += [plain[0], plain[1], hooded[2], plain[3], plain[4], gilded[1], gilded[2], plain[5]]
    units = [figure(each) for each in frames]
    sheet(units).save(here / "units.png")
    title(hexes, units).save(here / "title.png")


main()
