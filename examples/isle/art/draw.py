#!/usr/bin/env python3
"""Draws every picture of the game, beside this script."""

import sys
from math import atan2, cos, hypot, sin, tau
from pathlib import Path
from random import Random

sys.path.append(str(Path(__file__).parents[2]))
from pixels import Picture, Rgba, mix, sheet, strip, tone

GRASS, SAND, PAVING = "#86c860", "#f4dca0", "#d0c8c0"

FLOWERS = """
........ ........ ........ ........
..w..... ....r... ........ .....y..
.wyw.... ...ryr.. .l....l. ..y.yoy.
..w..w.. ....r... .l..l.l. .yoy.y..
..l.wyw. .r..l... ..l.l.l. ..y..l..
..l..w.. ryr.l.l. ..l.ll.. ..l..l..
.ll..l.. .rl.ll.. l.llll.l ..ll.l..
..l.ll.. ..l.l... .llllll. ...lll..
"""

GULL = """
.GG.......GG. ............. .............
...ww...ww... ............. .............
....ww.ww.... GGwww...wwwGG .....www.....
.....www..... ....wwwww.... ...wwwwwww...
......y...... ......y...... .GG...y...GG.
"""


def speckled(color: str, seed: int, border: float) -> Picture:
    random = Random(seed)
    tile = Picture(16, 16, tone(color, border)).rect(0, 0, 15, 15, color)
    for _ in range(9):
        tile.rect(
            random.randrange(14),
            random.randrange(14),
            random.choice((1, 2)),
            1,
            tone(color, random.choice((-0.3, 0.3))),
        )
    return tile


def height_at(x: float, y: float) -> float:
    """Both run from -1 to 1. The top is level, for the lighthouse."""
    out = hypot(x, y + 0.1) * (1 + 0.07 * sin(3 * atan2(y, x) + 1))
    dome = 0.5 + 0.5 * cos(min(max((out - 0.16) / 0.72, 0), 1) * tau / 2)
    spit = max(0.0, 1 - hypot(x / 0.62, (y - 0.72) / 0.5) ** 2) ** 0.5 * 0.3
    knoll = max(0.0, 1 - hypot(x + 0.55, y - 0.1) / 0.42)
    return min(1, max(dome, spit, 0.56 * knoll * knoll * (3 - 2 * knoll))) * min(1, (1 - max(abs(x), abs(y))) * 14)


def grey(x: int, y: int) -> Rgba:
    level = round(255 * height_at(x / 32 - 1, y / 32 - 1))
    return level, level, level, 255


def meadow() -> Picture:
    random = Random(3)

    def at(column: int, row: int) -> Rgba:
        x, y = (column + 0.5) / 128 - 1, (row + 0.5) / 128 - 1
        height = height_at(x, y) + random.uniform(-0.006, 0.006)
        is_path = y > -0.1 and abs(x - 0.09 * sin(y * 9)) < 0.045 + random.uniform(-0.008, 0.008)
        if height < 0.2:
            return mix("#1c6c98", SAND, height / 0.2)
        color = SAND if height < 0.255 or is_path else mix(GRASS, "#b0d868", height - 0.3)
        return tone(color, random.choice((-0.3, 0.3)) if random.random() < 0.05 else 0)

    return Picture(256, 256).mapped(at)


def sea() -> Picture:
    random = Random(5)
    picture = Picture(96, 96, "#38b0d8")
    for _ in range(22):
        x, y, length = random.randrange(86), random.randrange(1, 94), random.randrange(3, 8)
        picture.rect(x, y, length, 1, "#7cd8ec").rect(x + length, y + 1, 2, 1, "#58c4e4")
    return picture


def ember(frame: int) -> Picture:
    lean = (0, 1.5, 0, -1.5)[frame]
    flame = Picture(16, 20)
    for radius, color in ((6.5, "#ff7a30"), (4.8, "#ffc440"), (2.8, "#fff8d0")):
        flame.oval(8, 13, radius, radius, color)
        flame.polygon([(8 - radius * 0.85, 11), (8 + lean, 13 - radius * 1.95), (8 + radius * 0.85, 11)], color)
    return flame.rect(5, 12, 1, 2, "#7a2c20").rect(10, 12, 1, 2, "#7a2c20")


def glow(x: int, y: int) -> Rgba:
    return 255, 255, 255, round(255 * max(0, 1 - hypot(x - 31.5, y - 31.5) / 32) ** 2)


if __name__ == "__main__":
    tiles = [speckled(GRASS, 1, -0.25), speckled(SAND, 2, -0.15), speckled(PAVING, 3, -0.8)]
    pictures = {
        "tiles": sheet(tiles, 3),
        "hill": Picture(65, 65).mapped(grey),
        "meadow": meadow(),
        "sea": sea(),
        "ember": sheet([ember(frame) for frame in range(4)], 4),
        "glow": Picture(64, 64).mapped(glow),
        "flowers": sheet(strip(FLOWERS, l="#4c9c4c", r="#f06890", y="#ffe060", o="#f09030"), 4),
        "gull": sheet(strip(GULL), 3),
    }
    for name, picture in pictures.items():
        picture.save(Path(__file__).with_name(f"{name}.png"))
