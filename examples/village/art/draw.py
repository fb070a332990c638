#!/usr/bin/env python3
"""Draws the people, the props, the creatures and the backdrops beside this script, and the template's tiles."""

import sys
from pathlib import Path
from random import Random

sys.path.append(str(Path(__file__).parents[2]))
from pixels import Picture, figure, mix, sheet, strip, tone

# From the front, the back and the side. H and I are hair, and X and Y clothes.
BODIES = """
...HHHH... ...HHHH... ...HHHH...
..HHHHHHI. ..HHHHHHI. ..HHHHHH..
.HHHHHHHII .HHHHHHHII .HHHHHHHH.
.HHsssHHII .HHHHHHHII .HHHHHsss.
.HskssksI. .HHHHHHHI. .IHHHssks.
.IskssksI. .IHHHHHII. .IIHsssks.
..ssssSS.. ..IIIIII.. ..IIssSS..
..XXwwXY.. ..XXXXXY.. ...XXXw...
.XXXXXXYY. .XXXXXXYY. ...XYXX...
.sXXXXXYS. .sXXXXXYS. ...XsXY...
..bbybbB.. ..bbbbbB.. ...bbbB...
"""
# Standing and two strides: from the front or back, and then from the side.
LEGS = """
..KK..KK.. ..KK..KK.. ..KK..KK.. ....KK.... ...KKKK... ....KKK...
..BB..BB.. ..BB...... ......BB.. ....BBB... ..BB..BB.. ...BBB....
"""
PEOPLE = {"wren": ("o", "n"), "maud": ("w", "p"), "tobin": ("b", "e"), "isla": ("d", "m"), "pip": ("y", "r")}

# A sign, a moonpetal, a chest shut and open, and brambles.
PROPS = """
.............. .............. .............. .bbbbbbbbbbbb. ..P..p...P.p..
.............. ......w....... .............. .bBBBBBBBBBBb. .PEP.EP.PEPE..
.tttttttttttb. ....c.wc.c.... ..tttttttttt.. .bBBBBBBBBBBb. pEeEPeEPEeeEp.
.tBBtBBBtBttb. ....cwwwwc.... .ttyttttttytb. .yyyyyyyyyyyo. .PEeeEmeeEPEeP
.tttttttttttb. ...wwwyywww... .bbybbbbbbybB. .bkkkkkkkkkkB. PEePEeeEPeeeEp
.tBBBtBBtBBtb. ....cwyywc.... .yyyyywwyyyyo. .yyyyyyyyyyyo. pEeeeEPEeemEP.
.bbbbbbbbbbbb. ....c.ww.c.... .bbybbyobbybB. .bbybbbbbbybB. .PEmeeeeEPeeEP
......bB...... ..ll..e....... .bbybbbbbbybB. .bbybbbbbbybB. PEeEPEePeeEPEp
......bB...... ...le.e.ll.... .bbybbbbbbybB. .bbybbbbbbybB. pEEeeEEEEeEEP.
......bB...... .....eeee..... .BBoBBBBBBoBB. .BBoBBBBBBoBB. .PPEEPPEPPEP..
"""  # fmt: skip


def person(hair: str, clothes: str) -> Picture:
    """Three frames each for down, up, right and left."""
    front, back, side = strip(BODIES, H=hair, I=tone(hair, -1.5), X=clothes, Y=tone(clothes, -1.5))
    legs = strip(LEGS)
    frames = [
        figure(Picture(10, 14).paste(legs[first + i], 0, 12).paste(body, 0, 1 if i == 0 else 0).paste(body, 0, 1))
        for body, first in ((front, 0), (back, 0), (side, 3))
        for i in range(3)
    ]
    return sheet(frames + [each.flipped() for each in frames[6:]], 12)


def eyes(beast: Picture, left: int, right: int, y: int, iris: str = "k") -> Picture:
    for x in (left, right):
        beast.rect(x, y, 3, 4, "k").rect(x + 1, y + 2, 2, 2, iris).dot(x, y, "w").dot(x, y + 1, "w")
    return beast


def cindercub(grown: bool) -> Picture:
    fur, lift = ("#e2563c", 7) if grown else ("o", 0)
    beast = Picture(48, 48)
    for x, y in ((40, 20), (37, 27)) if grown else ((37, 29),):
        beast.ball(x, y + 4, 6, 9, "r").polygon([(x - 4, y), (x + 2, y - 13), (x + 5, y)], "r")
        beast.oval(x, y + 2, 3.5, 7, "o").oval(x, y + 3, 2, 4, "y")
    beast.ball(27, 38 - lift / 2, 10, 7 + lift / 2, fur).ball(31, 43, 5, 3, tone(fur, -1))
    for x in (17, 23):
        beast.ball(x, 42 - lift / 2, 2.6, 4 + lift / 2, tone(fur, -0.5)).oval(x - 1, 45, 3, 1.5, "B")
    beast.ball(20, 36 - lift, 6, 5, "w")
    for x, lean in ((12, -3), (25, 3)):
        beast.polygon([(x - 5, 23 - lift), (x + lean, 10 - lift), (x + 5, 22 - lift)], tone(fur, -0.7))
        beast.polygon([(x - 2, 21 - lift), (x + lean * 0.7, 14 - lift), (x + 2, 21 - lift)], "B")
    beast.ball(18, 26 - lift, 11, 8.5, fur).oval(16, 31 - lift, 6, 3, "w").rect(15, 29 - lift, 2, 1, "k")
    return eyes(beast, 11, 20, 24 - lift, "y")


def puddlepup() -> Picture:
    blue = "#58a8e8"
    beast = Picture(48, 48).polygon([(34, 42), (38, 27), (41, 33), (46, 31), (41, 43)], "n")
    beast.ball(26, 38, 13, 8, blue).oval(20, 41, 7, 4, "#d8f0f8").ball(13, 44, 4.5, 2.2, "n").ball(28, 44, 5, 2.2, "n")
    beast.ball(8, 27, 3.5, 7, "n").ball(29, 27, 3.5, 7, "n").ball(18, 27, 10.5, 9, blue)
    beast.ball(19, 15, 3, 3, "c").polygon([(16, 14), (20, 8), (22, 14)], "c")
    beast.oval(16.5, 32, 5, 3, "w").rect(15, 30, 3, 2, "k").rect(16, 34, 2, 2, "m")
    return eyes(beast, 11, 20, 24, "N")


def sproutle() -> Picture:
    beast = Picture(48, 48).ball(36, 43, 4, 3, "e").ball(28, 35, 13, 10, "b").oval(28, 41, 14, 2.5, "t")
    beast.ball(28, 29, 10, 5, "e").rect(28, 19, 2, 7, "e").ball(23, 18, 6, 3, "l").ball(35, 16, 6, 3.5, "l")
    beast.ball(20, 43, 4, 3.4, "l").ball(13, 33, 9.5, 8.5, "l").line((10, 38), (14, 38), "E").dot(33, 29, "m")
    return eyes(beast.dot(25, 27, "y"), 7, 15, 31, "b")


def capling() -> Picture:
    beast = Picture(48, 48).ball(18, 44, 4, 2.4, "S").ball(29, 44, 4, 2.4, "S").ball(23, 36, 9, 9, "#f4e2c0")
    beast.oval(24, 27, 16, 4, "R").ball(24, 22, 16, 8.5, "r")
    for x, y, radius in ((16, 20, 3), (27, 17, 2.6), (33, 24, 2.6), (22, 26, 2)):
        beast.oval(x, y, radius, radius * 0.75, "w")
    return eyes(beast.rect(21, 40, 2, 1, "B"), 17, 24, 34)


def duskowl() -> Picture:
    beast = Picture(48, 48).polygon([(12, 20), (10, 8), (20, 15)], "P").polygon([(34, 20), (36, 8), (26, 15)], "P")
    beast.ball(23, 29, 13, 15, "p").ball(22, 36, 8, 7, "#e0d0f0").ball(10, 32, 4, 9, "P").ball(36, 32, 4.5, 9, "P")
    for x in (16.5, 27.5):
        beast.oval(x, 23, 5.5, 5.5, "w").oval(x, 23, 3.6, 3.6, "y").rect(int(x) - 1, 44, 4, 2, "o")
    return eyes(beast.polygon([(20, 26), (24, 26), (22, 31)], "o"), 15, 26, 21)


def thornhart() -> Picture:
    coat = "#8a6a58"
    beast = Picture(48, 48)
    for x, steps in ((19, -2), (36, -2), (23, -0.7), (40, -0.7)):
        beast.rect(x, 35, 3, 10, tone(coat, steps)).rect(x, 44, 3, 2, "K")
    beast.ball(44, 27, 2.5, 3, "w").ball(31, 31, 13, 7.5, coat).ball(20, 27, 6.5, 10, coat).ball(32, 25, 9, 3.5, "e")
    beast.ball(18, 31, 5, 6, "#d8ccb0").ball(9, 16, 4, 2, coat).ball(25, 16, 4, 2, coat)
    for side in (-1, 1):
        for start, end in (((2, 14), (9, 7)), ((9, 7), (13, 2)), ((5, 10), (4, 3)), ((9, 7), (14, 8))):
            for thick in (0, 1):
                beast.line((17 + side * start[0], start[1] + thick), (17 + side * end[0], end[1] + thick), "#d8ccb0")
        beast.oval(17.5 + side * 9, 7.5, 2, 2, "m")
    beast.ball(17, 19, 6.5, 6, coat).ball(15, 24, 3.6, 3.4, "#d8ccb0").rect(13, 23, 3, 2, "k")
    return beast.rect(12, 18, 2, 2, "l").rect(18, 18, 3, 2, "l").dot(29, 24, "m").dot(36, 24, "y")


def glade(clearings: tuple[tuple[int, int], ...]) -> Picture:
    chance = Random(1)
    scene = Picture(320, 180).mapped(lambda _, y: mix("#a8d8e0", "#f0f4c8", min(y // 8 / 8, 1)))
    for paint, base, size in (("#8cc0a0", 46, 16), ("#5fa078", 58, 14), ("#3f8058", 70, 9)):
        for x in range(-5, 330, size):
            scene.oval(x, base + chance.randint(-6, 4), size * 0.9, size * 1.3, paint)
    for y in range(70, 180, 10):
        scene.rect(0, y, 320, 10, mix("#8cc864", "#58a050", (y - 70) / 110))
    for _ in range(160):
        x, y = chance.randrange(320), chance.randrange(73, 180)
        scene.rect(x, y, 1, 2, "#4a9048").dot(x + 2, y + 1, "#4a9048").dot(x + 1, y - 1, chance.choice("llllwy"))
    for x, y in clearings:
        scene.oval(x, y + 2, 48, 12, "#4a9048").oval(x, y, 46, 10, "#c8b880").oval(x, y - 1, 38, 7, "#d8c890")
    return scene


def template() -> Picture:
    """The rpg template's one sheet: grass, path, bush, water, two people and a ring."""
    grass = Picture(16, 16, "#74b85a").dot(3, 4, "e").dot(5, 4, "e").dot(4, 5, "e").dot(11, 11, "e").dot(12, 10, "l")
    path = Picture(16, 16, "#dcc48c").rect(3, 5, 3, 1, "#ecd8a8").rect(10, 11, 2, 1, "#b8a068")
    bush = Picture(16, 16).paste(grass).paste(Picture(16, 16).ball(8, 8.5, 7, 6.5, "#3f9550").outlined("#1d4238"))
    water = Picture(16, 16, "#58a0dc").rect(2, 4, 4, 1, "c").rect(9, 11, 4, 1, "c")
    ring = Picture(16, 16).where(lambda x, y: 4 < (x - 8) ** 2 + (y - 9) ** 2 < 13, "y").rect(7, 4, 2, 2, "c")
    people = [Picture(16, 16).paste(person(*PEOPLE[name])) for name in ("wren", "tobin")]
    return sheet([grass, path, bush, water, *people, ring.outlined()], 7)


def main() -> None:
    here = Path(__file__).parent
    for name, colors in PEOPLE.items():
        frames = person(*colors)
        frames.save(here / f"{name}.png")
        Picture(14, 14, "K").paste(frames, -1, 1).save(here / f"{name}_face.png")
    sheet([figure(each) for each in strip(PROPS)], 5).save(here / "props.png")
    beasts = [cindercub(False), cindercub(True), puddlepup(), sproutle(), capling(), duskowl(), thornhart()]
    sheet([each.outlined() for each in beasts], 7).save(here / "creatures.png")
    glade(((232, 82), (84, 136))).save(here / "glade.png")
    day = glade(())
    title = day.mapped(lambda x, y: mix(day.get(x, y), "#14283c", 0.8 - min(y, 120) / 480))
    for frame, x, y in ((6, 236, 62), (5, 40, 58), (4, 12, 104), (2, 62, 118), (0, 206, 116), (3, 262, 120)):
        beast = beasts[frame].outlined()
        title.oval(x + 24, y + 46, 17, 3, "#1c124030").paste(beast.flipped() if x < 160 else beast, x, y)
    title.save(here / "title.png")
    template().save(here.parents[2] / "share/templates/rpg/tiles.png")


main()
