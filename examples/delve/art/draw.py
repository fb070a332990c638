#!/usr/bin/env python3
"""Draws every picture in this folder with its normal map, and the action template's pictures.

art.mwl follows the order of the frames here.
"""

import sys
from math import sin, tau
from pathlib import Path

sys.path.append(str(Path(__file__).parents[2]))
from pixels import Picture, figure, mix, sheet, strip, tone
from relief import inflated, normals
from tiles import BRICKS, all_tiles, masonry

HERE = Path(__file__).parent
TEMPLATE = HERE.parents[2] / "share/templates/action"

# From the front, the back and the side. X and Y are the cloak.
DELVER = """
....XX.... ....XX.... ..XXX.....
..XXXXXY.. ..XXXXXY.. .XXXXXXX..
.XXXXXXXY. .XXXXXXXY. YXXXXXXXX.
.XXBBBBXY. .XXXXXXXY. .YXXXBBBX.
.XskssksY. .XXXXXXYY. .YXXBssks.
.XskssksY. .YXXXXYYY. .YYXsssks.
..YsssSY.. ..YYYYYY.. ..YYYssS..
.XXwyywXY. .XXXbbXXY. ..XXwwy...
sXXXXXXXYS sXXbttbXYS .XXXXXXs..
.YbbyybbY. .YXbbbbYY. YYYbbbb...
"""
LEGS = """
..KK..KK.. ..KK..BB.. ..BB..KK.. ...KKK.... ..KK..KK.. ....KK....
..BB..BB.. ..BB...... ......BB.. ...BBBB... .BB....BB. ....BBB...
"""
SKELETON = """
..wwwwww.. ..wwwwww.. ..........
.wwwwwwwG. .wwwwwwwG. ..wwwwww..
.wkkwwkkG. .wkkwwkkG. .wwwwwwwG.
.wkrwwkrG. .wkrwwkrG. .wrrwwrrG.
.wwwkwwwG. .wwwkwwwG. .wrywwryG.
..wGwGwG.. ..wGwGwG.. wwwwkwwwGw
...RRRR... ...RRRR... G.wkkkkG.G
.wRwGGwRw. .wRwGGwRG. .GwGwGwGG.
.G.GwwG.w. .w.GwwG... ..RRwwRR..
...RRRR... ...RRRR... ...RRRR...
...w..G... ...w..G... ..w....G..
..ww...... ......GG.. .ww....GG.
"""
BAT = """
P............P .............. ..............
pP...p..p...Pp .....p..p..... .....p..p.....
ppP..pppp..Ppp .....pppp..... .....pppp.....
pppPpyppypPppp .PPPpyppypPPP. ...PpyppypP...
.pppppppppppp. pppppppppppppp ..PppppppppP..
.p.p.PwwP.p.p. ppp..PwwP..ppp .Ppp.PwwP.ppP.
......PP...... p.....PP.....p .pp...PP...pp.
.............. .............. .p..........p.
"""
TRINKETS = """
.rr.rr. .rr.dd. .dd.dd. .yyy...
rwrrrrr rwrrKKd dKKdKKd yw.yo..
rrrrrrR rrrrKKd dKKKKKd yy.yo..
.rrrrR. .rrrKd. .dKKKd. .yyo...
..rrR.. ..rrd.. ..dKd.. ..yo...
...R... ...R... ...d... ..yyy..
....... ....... ....... ..yo...
....... ....... ....... ..yyy..
"""
SWORD = """
...y..........
...owwwwwwwww.
ybboGGGGGGGGGw
...oggggggggG.
...y..........
"""
LETTERS = """
XXXXX.. XXXXXX XX.... XX...XX XXXXXX
XX..XX. XX...X XX.... XX...XX XX...X
XX...XX XX.... XX.... XX...XX XX....
XX...XX XXXX.. XX.... XX...XX XXXX..
XX...XX XX.... XX.... .XX.XX. XX....
XX...XX XX.... XX.... .XX.XX. XX....
XX..XX. XX...X XX...X ..XXX.. XX...X
XXXXX.. XXXXXX XXXXXX ...X... XXXXXX
"""


def blank() -> Picture:
    return Picture(16, 16)


def centered(picture: Picture) -> Picture:
    return blank().paste(picture, (16 - picture.width) // 2, (16 - picture.height) // 2).outlined()


def delver(cloak: str, fold: str) -> list[Picture]:
    """Three frames for each way that it faces, and then fallen."""
    bodies, legs, frames = strip(DELVER, X=cloak, Y=fold), strip(LEGS), []
    for way, body in enumerate(bodies):
        for stride in range(3):
            whole = Picture(10, 13).paste(legs[stride + 3 * (way == 2)], 0, 11).paste(body, 0, 1)
            frames.append(figure(whole.paste(body) if stride == 1 else whole))
    side = frames[6]
    return [*frames, *(each.flipped() for each in frames[6:]), side.mapped(lambda x, y: side.get(15 - (y - 2), x))]


def slime(squash: float) -> Picture:
    top = 10.5 + squash
    body = blank().ball(8, top, 5.6 + squash, 4.5 - squash, "#6cc860").rect(4, 13, 8, 2, "e")
    return body.rect(6, int(top) - 1, 1, 2, "k").rect(10, int(top) - 1, 1, 2, "k").outlined()


def spitter(swell: float) -> Picture:
    body = blank().rect(5, 8, 6, 7, "s").rect(10, 8, 1, 7, "S").ball(8, 5.5, 6 + swell, 3.8 + swell, "#c04a9c")
    body.rect(4, 4, 2, 1, "w").rect(9, 3, 2, 2, "w").dot(12, 6, "w").dot(7, 7, "w")
    return body.dot(6, 11, "k").dot(9, 11, "k").rect(7, 13 - (swell > 0.5), 2, 1 + (swell > 0.5), "R").outlined()


def crate() -> Picture:
    box = blank().rect(1, 1, 14, 14, "b").rect(1, 1, 14, 9, "t").rect(3, 3, 10, 5, "b").rect(1, 10, 14, 1, "B")
    box.line((3, 7), (12, 3), "t").line((3, 3), (12, 7), "t").rect(1, 1, 14, 1, tone("t", 1.5))
    for x in 1, 13:
        box.rect(x, 11, 2, 4, "g").rect(x, 1, 2, 2, "G")
    return box.rect(3, 13, 10, 1, "B").outlined()


def plate(paint: str) -> Picture:
    return blank().rect(1, 1, 14, 14, "K").rect(2, 2, 12, 12, paint).rect(4, 4, 8, 8, "d").oval(8, 8, 2.5, 2.5, paint)


def brazier() -> Picture:
    stand = blank().rect(6, 9, 4, 5, "d").rect(4, 13, 8, 2, "g").ball(8, 7, 6, 4, "#b08850")
    return stand.oval(8, 5.5, 4.6, 1.8, "k").dot(6, 5, "R").dot(9, 5, "B").outlined()


def flame(phase: float) -> Picture:
    fire = blank()
    for paint, size in ("r", 1.0), ("o", 0.8), ("y", 0.55), ("w", 0.28):
        for row in range(round(12 * size)):
            up = row / (12 * size)
            half = 4.4 * size * min(1, 0.6 + up * 3) * (1 - up**1.6)
            middle = 8 + sin(phase * tau - up * 4) * up * 2
            fire.rect(round(middle - half), 13 - row, max(1, round(half * 2)), 1, paint)
    return fire


def gate() -> Picture:
    bars = blank().rect(0, 4, 16, 2, "d").rect(0, 11, 16, 2, "d")
    for x in range(1, 16, 4):
        bars.rect(x, 1, 2, 15, "g").rect(x, 0, 1, 15, "G")
    return bars.outlined()


def door() -> Picture:
    leaf = Picture(16, 16, "k").rect(1, 0, 14, 15, "R").rect(1, 2, 14, 1, "o").rect(1, 12, 14, 1, "o")
    return leaf.ball(8, 7.5, 4, 4, "y").rect(7, 5, 2, 3, "k").rect(7, 8, 2, 2, "B")


def chest(is_open: bool) -> Picture:
    box = blank().rect(2, 4, 12, 11, "R").rect(2, 4, 12, 4, "r").rect(2, 8, 12, 1, "k")
    box.rect(3, 4, 1, 11, "y").rect(12, 4, 1, 11, "o").rect(7, 7, 2, 4, "y")
    return (box.rect(2, 2, 12, 3, "R").rect(3, 5, 10, 4, "k") if is_open else box).outlined()


def pot() -> Picture:
    jar = blank().ball(8, 10, 5.4, 5, "#c87850").rect(5, 3, 6, 3, "S").rect(6, 3, 4, 1, "B")
    return jar.rect(4, 9, 8, 1, "s").outlined()


def crystal() -> Picture:
    cluster = blank()
    for x, top in (4, 7), (12, 8), (8, 2):
        cluster.polygon([(x - 2.4, top + 3), (x, top - 1), (x + 2.4, top + 3), (x + 1.6, 15), (x - 1.6, 15)], "n")
        cluster.rect(x - 1, top + 1, 1, 13 - top, "c").dot(x - 1, top + 2, "w")
    return cluster.outlined()


def pillar() -> Picture:
    shaft = blank().rect(2, 12, 12, 3, "g").rect(4, 4, 8, 9, "g").rect(5, 4, 2, 9, "G").rect(10, 4, 2, 9, "d")
    return shaft.rect(2, 1, 12, 4, "G").rect(2, 4, 12, 1, "d").outlined()


def warden(step: int = 0, arms: int = 0, sunk: int = 0, glow: str = "o", is_open: bool = False) -> Picture:
    stone = "#8088a8"
    whole = Picture(40, 40)

    def lump(x: float, y: float, rx: float, ry: float, paint: str = stone) -> None:
        whole.paste(Picture(40, 40).ball(x, y, rx, ry, paint).outlined("K"))

    lump(14, 34 - step, 4.5, 4, "d")
    lump(26, 34 + step, 4.5, 4, "d")
    lump(20, 22 + sunk, 11, 11)
    for side in -1, 1:
        lump(20 + side * 12, 15 + sunk, 5.5, 5)
        whole.oval(20 + side * 12, 11.5 + sunk, 3.5, 1.5, "e")
        lump(20 + side * 14, 27 - arms + side * step + sunk, 4.6, 5.6, "#9aa0bc")
        whole.polygon([(20 + side * 3, 8 + sunk), (20 + side * 8, 1 + sunk), (20 + side * 7, 10 + sunk)], "t")
    lump(20, 11 + sunk, 6.5, 5.5)
    whole.rect(15, 10 + sunk, 10, 3, "k").rect(16, 11 + sunk, 3, 1, glow).rect(21, 11 + sunk, 3, 1, glow)
    whole.oval(20, 23 + sunk, 5.5, 5.5, "k").ball(20, 23 + sunk, 4.4, 4.4, "y" if is_open else glow)
    for x in () if is_open else (17, 19, 22):
        whole.rect(x, 18 + sunk, 1 + (x == 19), 10, "K")
    return whole.outlined()


def logo() -> Picture:
    word, left = Picture(44, 12), 3
    for letter in strip(LETTERS, X="w"):
        word.paste(letter, left, 2)
        left += letter.width + 1
    large = word.doubled().doubled()
    hot = large.mapped(lambda x, y: mix("#fff0a0", "#e0502c", y // 4 / 10) if large.get(x, y)[3] else large.get(x, y))
    return Picture(176, 48).paste(hot.outlined("R"), 0, 2).paste(hot.outlined("R")).outlined()


def save(name: str, frames: list[Picture], columns: int, heights: list[Picture] | None = None) -> None:
    sheet(frames, columns).save(HERE / f"{name}.png")
    sheet([normals(each) for each in heights or map(inflated, frames)], columns).save(HERE / f"{name}_n.png")


def main() -> None:
    colors, heights = (list(each) for each in zip(*all_tiles(), strict=True))
    save("tiles", colors, 16, heights)
    save("red", delver("r", "R"), 13)
    save("blue", delver("#4f9ae0", "N"), 13)
    poses = [warden(), warden(1), warden(-1), warden(arms=20, glow="y"), warden(sunk=3, is_open=True)]
    save("warden", [*poses, warden(sunk=3, glow="d")], 6)

    creatures = [slime(0), slime(1), slime(-0.8), *map(centered, strip(BAT)), *map(figure, strip(SKELETON))]
    creatures += [spitter(0), spitter(0.3), spitter(1)]
    props = [crate(), plate("t"), plate("c"), brazier(), gate(), door(), chest(False), chest(True), pot(), crystal()]
    props += [pillar(), centered(strip(SWORD)[0])]
    small = [*map(centered, strip(TRINKETS)), *(flame(i / 6) for i in range(6))]
    save("sprites", [*creatures, *props, *small, blank().ball(8, 8, 6, 5.5, "g").outlined()], 12)
    logo().save(HERE / "logo.png")

    borrowed = [masonry(16, 16, 16, 8, "#6c625e")[0], colors[BRICKS], crate(), slime(0), slime(1), *delver("r", "R")[6:9]]
    sheet(borrowed).save(TEMPLATE / "sprites.png")


if __name__ == "__main__":
    main()
