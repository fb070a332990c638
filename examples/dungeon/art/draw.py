#!/usr/bin/env python3
"""Draws the sheets and the title picture, beside this script. The .mwl files count on the frames' order."""

import sys
from math import hypot
from pathlib import Path
from random import Random

sys.path.append(str(Path(__file__).parents[2]))
from pixels import Paint, Picture, Rgba, figure, mix, sheet, strip, tone

# The hero, a rat, a bat and a slime; then a goblin, a skeleton, an ogre and the Hollow King.
CREATURES = """
....rrrr...... .............. .............. ..............
...rrrrrR..... .............. .............. ..............
..rrrrrrrR.... .............. .p....P..P...p ..............
..rRssssrR.... .............. .pp...pppp..pp ..............
..RsksskSR.... .............. pPpp.pyppyppPp ..............
..RsssssSR.... .............. pPPppppppppPPp .....llll.....
...RSSSSR...B. .........mm... pPPPPpwppwPPPp ...llwwllll...
..rrrrrrrR.ByB ....ggggmmg... pP.PP.PppP.P.p ..llwlllllle..
.rrnnnnnNRsyoy ..gGGGggggggg. p..P...PP..... ..llllkllkle..
.rsnntnnNR.yoy .gGGggggggrggm .............. .lllllkllklee.
.RRbbybbBR.BBB .gggggggdgggd. .............. .lllllllllleE.
.RRnnnnnN..... m.dgggdddddw.. .............. .ellllleeleeE.
...bb.bb...... m..ddddddd.... .............. .eeellleeeeEE.
...BB.BBB..... .mm.m...m..... .............. ..EEEEEEEEEE..
""", """
.............. ....wwwww....G .....ttttt.... ...y..yy..y...
.............. ...wwwwwwG...G ....tttttSS.bb ...yy.yy.yy...
l...llll...l.G ...wkkwkkG...G ....tkttktS.bb ...yyyrryyo..c
ll.llllle.ll.G ...wkrwkrG...G ..tttttttSSSbb ...wwwwwwwG.cw
.lllyllyeee..G ...wwwkwwG...G .tttSwBBwSSSbB ...wkcwwkcG..c
..llkllkee...G ....wGwGw...yy ttttSSSSSttSSB ..PwwwkkwwGP.b
...llllle...bb .....GGG.....b ttStttttttSStt .PppwGwGwGpPPb
...lwkwee....l ..w.wwGww.wwww ttSttttttSS.tS .ppppGGGGppPww
..bbbbbbbBlll. ..wG.GwG.G...b ttSttttttSS..B .pppppyypppP.b
.llbbtbbB..... ..w.wwGww..... SS.bbbybbBB... .wpPppyypPpP.b
.l.bbbbbB..... .....GwG...... ...bbbbbbBB... ..pPppyypPPP.b
...BbBbBB..... ....w...w..... ...bBbBbBBB... ..pPppyypPPP.b
...ee..ee..... ....G...G..... ...tS...tS.... .ppPppyypPPPPb
...eee.eee.... ....ww..ww.... ..ttS...ttS... .PPPPPooPPPP.b
"""  # fmt: skip

# A dagger, a sword, an axe, a jerkin, mail and a ring; then bread, a scroll, a wand and the ember.
ITEMS = """
............ ..........ww .....GG..b.. ............ ............ ............
............ .........wwG ....wGGGbb.. .bbb....bbB. .GGG....GGg. .....cw.....
........ww.. ........wwG. ...wGGgbbg.. btttb..bttbB GwwGG..GGGgd ....ccnn....
.......wwG.. .......wwG.. ...wGgbbgGg. btttttttttbB GwGgGGGGgGgd ....ynno....
......wwG... ......wwG... ...wGbb.gg.. bb.ttBbtb.BB gg.wGGGGg.dd ...yy..yo...
..y..wwG.... .y...wwG.... ....bb...... ...ttbBtb... ...GgGgGd... ..yy....yo..
...ywwG..... .yy.wwG..... ...bb....... ...ttBbtb... ...gGgGgd... ..y......o..
...byG...... ..yywG...... ..bb........ ...BByyBB... ...BByyBB... ..yo....oo..
..bb.y...... ..boy....... .bB......... ...tttttb... ...GgGgGd... ...yo..oo...
.ob......... .bb.oo...... bB.......... ...bbbbbB... ...gdgdgd... ....oooo....
............ ob.......... ............ ............ ............ ............
""", """
............ ............ .........y.. .....y......
............ ..ssssssss.. ........yoy. ....yy...o..
............ .sSwwwwwwSs. .......yorry ..o.yyo.....
.....tttt... ..Swddwdw... .......bror. ...yywyo....
...ttsttstb. ...wwwwww... ......bb.... ..oywwyyo...
..tsttsttsb. ...wdwddw... .....bb..... ..oywwwyor..
.tttsttttbb. ...wwwwrr... ....yb...... .royywyyor..
.tttttttbbB. ..SwwwwrR... ...bb....... .rooyyyoorR.
.bttbbbbbB.. .sSssssssSs. ..bB........ ..rroooorR..
..BBBBBBB... ..SSSSSSSS.. .bB......... ...RRrrRR...
............ ............ ............ ............
"""  # fmt: skip

POTION = """
...tb...
...GG...
...Gg...
..Gwgg..
.GwXXXg.
GwXXXXYg
GwXXXXYg
GXXXXYYg
.GYYYYg.
..gggg..
"""

STONE, FLAG = "#8a86a8", "#5d5873"


def bricks(seed: int) -> Picture:
    """A wall from the front."""
    chance = Random(seed)
    tile = Picture(16, 16, tone(STONE, -3))
    for row in range(3):
        for left in range(-4 * (row % 2), 16, 8):
            paint = tone(STONE, chance.uniform(-0.6, 0.3) - row * 0.45)
            tile.rect(left, 4 + row * 4, 7, 3, paint).rect(left, 4 + row * 4, 7, 1, tone(paint, 0.7))
    return tile.rect(0, 0, 16, 3, tone(STONE, 0.6)).rect(0, 0, 16, 1, tone(STONE, 1.6))


def rock() -> Picture:
    """A wall from above."""
    tile = Picture(16, 16, tone(STONE, -1.6))
    for left, top in ((0, 0), (8, 0), (-4, 8), (4, 8), (12, 8)):
        tile.rect(left, top, 7, 7, tone(STONE, 0.2)).rect(left, top, 7, 1, tone(STONE, 1))
    return tile


def flagstones(seed: int, litter: Paint | None = None) -> Picture:
    chance = Random(seed)
    tile = Picture(16, 16, tone(FLAG, -1.3))
    across, down = chance.choice((6, 8, 10)), chance.choice((7, 9, 16))
    for left, top, w, h in ((0, 0, across, down), (0, down, across, 16 - down), (across, 0, 16 - across, 16)):
        paint = tone(FLAG, chance.uniform(-0.5, 0.1))
        tile.rect(left, top, w - 1, h - 1, paint).rect(left, top, w - 1, 1, tone(paint, 0.3))
    for _ in range(4):
        tile.dot(chance.randrange(15), chance.randrange(15), tone(FLAG, -0.9))
    for _ in range(5 if litter else 0):
        x, y = chance.randrange(2, 12), chance.randrange(3, 13)
        tile.rect(x, y, chance.randint(1, 3), 1, litter or FLAG).dot(x + 1, y - 1, tone(litter or FLAG, 1))
    return tile


def door(shut: bool) -> Picture:
    tile = flagstones(1).rect(0, 0, 2, 16, STONE).rect(14, 0, 2, 16, tone(STONE, -1)).rect(0, 0, 16, 2, tone(STONE, 1))
    for left in range(2, 14 if shut else 4, 3):
        tile.rect(left, 2, 3, 14, "B").rect(left, 2, 2, 13, "b").dot(left, 2, "t")
    return tile.rect(2, 5, 12, 1, "d").rect(2, 12, 12, 1, "d").rect(11, 8, 2, 2, "y") if shut else tile


def stairs() -> Picture:
    tile = Picture(16, 16, tone(STONE, 1)).rect(1, 1, 14, 14, "k")
    for step in range(4):
        tile.rect(1 + step * 3, 2 + step * 2, 3, 13 - step * 2, tone("G", -step))
        tile.rect(1 + step * 3, 2 + step * 2, 3, 1, tone("w", -step))
    return tile


def torch() -> Picture:
    return bricks(1).paste(figure(strip(".y.\noyo\noyo\n.o.\nBbB\n.b.\n.B.")[0]), 1, -3)


def title(creatures: list[Picture], ember: Picture) -> Picture:
    """The throne room, lit by the ember."""
    hall = Picture(320, 180)
    for column in range(20):
        for row in range(12):
            tile = flagstones(column * 3 + row * 7) if row > 4 else bricks(column + row * 5)
            hall.paste(torch() if row == 3 and column in (3, 16) else tile, column * 16, row * 16)
    hall.rect(146, 96, 28, 10, tone(STONE, -1)).rect(144, 92, 32, 4, tone(STONE, 1)).rect(142, 106, 36, 3, STONE)

    def lit(x: int, y: int) -> Rgba:
        # Every other pixel is a little further off, which dithers the rings' edges.
        lights = ((160, 88, 175), (56, 52, 56), (264, 52, 56))
        far = min((hypot(x - cx, (y - cy) * 1.7) + (x + y) % 2 * 3) / reach for cx, cy, reach in lights)
        share = min(int(far * 8) / 8, 1)
        return mix(mix(hall.get(x, y), "o", 0.5 * (1 - share) ** 2), "#0b0912", 0.9 * share)

    scene = hall.mapped(lit).paste(ember.doubled(), 144, 61)
    for who, x, y in ((2, 196, 56), (7, 204, 88), (6, 270, 84), (5, 240, 102), (4, 216, 128), (3, 272, 134), (1, 26, 132), (0, 76, 94)):  # fmt: skip
        body = creatures[who].doubled()
        scene.oval(x + 16, y + 31, 12, 3, "#0b091270").paste(body.flipped() if x > 160 else body, x, y)
    return scene


def main() -> None:
    here = Path(__file__).parent
    floors = [flagstones(1), flagstones(2), flagstones(5), flagstones(3, "#4f7a55"), flagstones(4, "#9a97a6")]
    sheet([*floors, rock(), bricks(1), bricks(2), torch(), door(True), door(False), stairs()]).save(here / "tiles.png")

    creatures = [figure(each) for row in CREATURES for each in strip(row)]
    sheet([pose for each in creatures for pose in (each, each.squashed(11))]).save(here / "creatures.png")

    potions = [strip(POTION, X=paint, Y=tone(paint, -1.5))[0] for paint in "rnlp"]
    items = [each for row in ITEMS for each in strip(row)]
    sheet([figure(each) for each in items + potions]).save(here / "items.png")
    title(creatures, figure(items[9])).save(here / "title.png")


main()
