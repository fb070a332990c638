"""The tiles, each as colours and as heights. Their numbers are here too, for rooms.py."""

import sys
from math import hypot
from pathlib import Path
from random import Random

sys.path.append(str(Path(__file__).parents[2]))
from pixels import Picture, Point, mix, strip, tone
from relief import gray, inflated

Tile = tuple[Picture, Picture]

# Floors are four tiles square. Roofs and water have a tile for each sum of the sides that are edges.
EARTH, PAVING, ROOF, WATER = 0, 16, 32, 48
CLIFF, BRICKS, RUBBLE, CRACKED, RAFT, SHADE, LITTER = 64, 68, 72, 73, 74, 75, 76
NORTH, EAST, SOUTH, WEST = 1, 2, 4, 8

DECALS = """
........ ........ ..e..... ........
.G....G. ..gg.... .ele..e. ..GGG...
..GwwG.. .gGgd... ..eE.ele .GwwwG..
.G....G. ..dd..g. .....eE. .wkwkG..
........ .....gd. .e...... ..wGw...
....Gw.. .g...... eEe..... ..G.G...
"""


def stones(width: int, height: int, seeds: list[Point], paint: str, gap: float, squash: float = 1) -> Tile:
    """A stone round each seed. The pattern repeats."""
    colors, heights, dice = Picture(width, height), Picture(width, height), Random(len(seeds))
    shades = [dice.uniform(-0.55, 0.25) for _ in seeds]
    for x, y in colors.cells():
        away = [
            hypot((x - a + width / 2) % width - width / 2, ((y - b + height / 2) % height - height / 2) * squash)
            for a, b in seeds
        ]
        nearest, second = sorted(away)[:2]
        inside = second - nearest
        speck = dice.choice([0] * 14 + [-0.3, 0.25])
        colors.dot(x, y, tone(paint, -gap if inside < 0.9 else shades[away.index(nearest)] + speck))
        heights.dot(x, y, gray(min(inside, 4) / 4 * gap * 0.25 + speck * 0.1))
    return colors, heights


def scattered(width: int, height: int, step: int) -> list[Point]:
    dice = Random(step)
    corners = [(x, y) for x in range(0, width, step) for y in range(0, height, step)]
    return [(x + dice.uniform(0, step * 0.85), y + dice.uniform(0, step * 0.85)) for x, y in corners]


def masonry(width: int, height: int, long: int, high: int, paint: str) -> Tile:
    colors, heights, dice = Picture(width, height), Picture(width, height), Random(long)
    for x, y in colors.cells():
        along = (x + y // high % 2 * long // 2) % width
        shade = Random(along // long * 31 + y // high).uniform(-0.6, 0.3) + dice.choice([0] * 12 + [-0.35, 0.2])
        inside = min(along % long, long - along % long, y % high, high - y % high)
        colors.dot(x, y, tone(paint, -1.7 if inside == 0 else shade + 0.35 * (y % high == 1)))
        heights.dot(x, y, gray(min(inside, 2) * 0.2 + shade * 0.1 + 0.1))
    return colors, heights


def cut(whole: Tile) -> list[Tile]:
    colors, heights = whole
    corners = [(x, y) for y in range(0, colors.height, 16) for x in range(0, colors.width, 16)]
    return [(Picture(16, 16).paste(colors, -x, -y), Picture(16, 16).paste(heights, -x, -y)) for x, y in corners]


def facing(whole: Tile) -> list[Tile]:
    """Upright, so that it catches the light from the room in front of it."""
    colors, heights = whole
    shaded = colors.mapped(lambda x, y: tone(colors.get(x, y), 0.9 if y == 0 else -2.5 if y == 15 else -y / 14))
    return cut((shaded, heights.mapped(lambda x, y: gray(heights.get(x, y)[0] / 400 + (15 - y) * 0.04))))


def from_edge(x: int, y: int, edges: int) -> int:
    sides = {NORTH: y, EAST: 15 - x, SOUTH: 15 - y, WEST: x}
    return min((away for side, away in sides.items() if edges & side), default=16)


def roof(edges: int) -> Tile:
    colors, heights = Picture(16, 16), Picture(16, 16)
    rock, bumps = stones(16, 16, scattered(16, 16, 6), "#6c6c98", 1.8)
    for x, y in colors.cells():
        away = from_edge(x, y, edges)
        dark = min(1, max(0, away - 2) // 2 * 0.3)
        colors.dot(x, y, "k" if away == 0 and not edges & SOUTH else mix(rock.get(x, y), "#14101f", dark))
        heights.dot(x, y, gray(min(away, 3) * 0.15 + bumps.get(x, y)[0] / 255 * (1 - dark)))
    return colors, heights


def water(edges: int) -> Tile:
    colors, heights = Picture(16, 16, "#24609c"), Picture(16, 16, gray(0.3))
    for x, y, length in (2, 6, 4), (9, 9, 5), (4, 13, 3), (11, 2, 3):
        colors.rect(x, y, length, 1, "#3f86c4")
        heights.rect(x, y, length, 1, gray(0.5))
    for x, y in colors.cells():
        away = from_edge(x, y, edges & ~NORTH)
        if edges & NORTH and y < 5:
            colors.dot(x, y, "#7fc4e0" if y == 4 else tone("#514662", -y * 0.6 - (x % 5 == 0)))
        elif away < 2:
            colors.dot(x, y, "#5aa4d0" if away else "K")
    return colors, heights


def rubble() -> Picture:
    heap = Picture(16, 16)
    for x, y, radius in (8, 5, 4.5), (4.5, 10, 4), (11.5, 10.5, 4), (8, 12.5, 2.6):
        heap.paste(Picture(16, 16).ball(x, y, radius, radius * 0.9, "#c09468").outlined("B"))
    return heap


def cracked() -> Picture:
    wall = roof(WEST)[0].paste(stones(16, 16, scattered(16, 16, 7), "#857a94", 3)[0])
    for start, end in ((2, 1), (7, 6)), ((7, 6), (4, 10)), ((4, 10), (9, 15)), ((7, 6), (13, 8)):
        wall.line(start, end, "c")
    return wall


def raft() -> Picture:
    planks = Picture(16, 16, "B")
    for y in range(1, 15, 4):
        planks.rect(1, y, 14, 3, "b").rect(1, y, 14, 1, "t").dot(2, y + 1, "B").dot(13, y + 1, "B")
    return planks


def all_tiles() -> list[Tile]:
    shade = Picture(16, 16).rect(0, 0, 16, 2, "#14101f90").rect(0, 2, 16, 3, "#14101f48")
    litter = [Picture(16, 16).paste(each, 4, 6) for each in strip(DECALS)]
    return [
        *cut(stones(64, 64, scattered(64, 64, 11), "#6c625e", 0.7, 1.25)),
        *cut(masonry(64, 64, 16, 16, "#5c6270")),
        *(roof(edges) for edges in range(16)),
        *(water(edges) for edges in range(16)),
        *facing(stones(64, 16, scattered(64, 16, 8), "#70709c", 2.8, 0.6)),
        *facing(masonry(64, 16, 8, 5, "#807490")),
        *((each, inflated(each)) for each in (rubble(), cracked(), raft())),
        (shade, Picture(16, 16, gray(0))),
        *((each, inflated(each)) for each in litter),
    ]
