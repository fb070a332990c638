#!/usr/bin/env python3
"""Draws tiles.png, and lays out the first version of the Tiled maps in ../maps, which Tiled can edit from there."""

import json
import sys
from pathlib import Path
from random import Random

sys.path.append(str(Path(__file__).parents[2]))
from pixels import Picture, sheet, tone

# A tree (T), a house (H, S) and the well (W) have their bottom left cell at the letter. A digit is a named point.
VILLAGE = """
............==............
T.T.T.T.T.T.==..T.T.T.T.T.
............0=............
T...........==..........T.
.........,..==.,..........
T...........==....,.....T.
...H........==...S........
T..,1....,..==...,=2..,.T.
....=.......==....=.......
T...========4=======....T.
.,...6......==.3..........
T..------...==..W...,...T.
...,,,,,,...==.....~~~~...
T..,,,,,,...==..5.~~~~~.T.
...------...==....~~~~....
T.......,...........,...T.
..........................
T.T.T.T.T.T.T.T.T.T.T.T.T.
"""
WOOD = """
..........................
T.T.T.T.T.T.T.T.T.T.T.T.T.
..........,....,..........
T.1;;;..T...2...T..~~~..T.
..;;;;....,.=..,..~~~~3...
T.;;;;..T...=...T.~~~;;.T.
...;;;......=......;;;;...
T...;;..T.T.45T.T..;;;..T.
..,.;;......==.....;;;....
T...;;;;....==..;;;;;...T.
.....;;;;;;;==;;;;;.......
T.T....;;;;;;;;;;...T...T.
..........;;;;;;......,...
T.6;;;;..,..==...;;;..7.T.
..;;;;;;;...==..;;;;;.....
T...;;;.....8=..........T.
............==............
T.T.T.T.T.T.==..T.T.T.T.T.
"""
POINTS = {
    "village": ["gate", "maud", "tobin", "sign", "start", "isla", "pip"],
    "wood": ["", "petal1", "thornhart", "petal2", "bramble1", "bramble2", "petal3", "chest", "entrance"],
}
GRASS, COLUMNS = "#74b85a", 16


def grass(seed: int, flowers: str = "") -> Picture:
    chance = Random(seed)
    tile = Picture(16, 16, GRASS)
    for _ in range(3):
        x, y = chance.randrange(13), chance.randrange(1, 14)
        tile.dot(x, y, tone(GRASS, -0.7)).dot(x + 2, y, tone(GRASS, -0.7)).dot(x + 1, y + 1, tone(GRASS, -0.7))
    for (x, y), paint in zip(((3, 4), (11, 7), (6, 12)), flowers, strict=False):
        tile.dot(x, y + 2, "e").rect(x - 1, y, 3, 1, paint).rect(x, y - 1, 1, 3, paint).dot(x, y, "o")
    return tile


def long_grass() -> Picture:
    tile = Picture(16, 16, tone(GRASS, -0.6))
    for x, y in ((0, 7), (8, 7), (-4, 15), (4, 15), (12, 15)):
        tile.polygon([(x, y - 5), (x + 3, y - 2), (x + 4, y - 7), (x + 5, y - 2), (x + 8, y - 5), (x + 6, y + 1), (x + 2, y + 1)], "#2f7a48")  # fmt: skip
        tile.line((x + 4, y - 5), (x + 4, y - 2), "l").dot(x + 1, y - 4, "l")
    return tile


def patch(paint: str, rim: str, joins: int) -> Picture:
    """A path or a pond. `joins` has a bit for each side that goes on: up, right, down and left."""
    top, right, bottom, left = (-8 if joins >> side & 1 else 1 for side in range(4))

    def depth(x: float, y: float) -> float:
        across, down = min(x - left, 16 - right - x), min(y - top, 16 - bottom - y)
        return min(across, down, (across + down - 3) * 0.7)

    tile = grass(joins).where(lambda x, y: depth(x, y) > 0, rim).where(lambda x, y: depth(x, y) > 1.2, paint)
    return tile.rect(4 + joins % 5, 5, 3, 1, tone(paint, 1)).rect(9 - joins % 4, 10, 2, 1, tone(paint, -0.6))


def fence() -> Picture:
    tile = Picture(16, 16).rect(0, 7, 16, 2, "t").rect(0, 11, 16, 2, "t").rect(0, 9, 16, 1, "B").rect(0, 13, 16, 1, "B")
    return tile.rect(6, 4, 4, 12, "B").rect(7, 5, 2, 10, "t")


def tree() -> Picture:
    whole = Picture(32, 48).rect(13, 36, 6, 10, "b").rect(17, 36, 2, 10, "B").rect(11, 44, 10, 2, "b")
    for x, y, radius in ((16, 18, 10), (9, 27, 8), (23, 27, 8), (16, 31, 9), (14, 21, 7)):
        whole.ball(x, y, radius, radius * 0.9, "#3f9550")
    return Picture(32, 48).oval(16, 44, 13, 4, "#1c124040").paste(whole.outlined("#1d4238"))


def house(roof: str, is_shop: bool) -> Picture:
    whole = Picture(64, 64).rect(4, 36, 56, 27, "#f0e0c0").rect(4, 58, 56, 5, "g").rect(4, 36, 56, 5, "#c8b098")
    for x in (4, 34, 58):
        whole.rect(x, 36, 2, 22, "b")
    for row in range(7):
        inset = max(0, 4 - row * 2)
        whole.rect(1 + inset, 10 + row * 4, 62 - inset * 2, 4, tone(roof, 0.7 - row * 0.2))
        whole.rect(1 + inset, 13 + row * 4, 62 - inset * 2, 1, tone(roof, -1.6))
        for x in range(6 + row % 2 * 3, 59, 6):
            whole.rect(x, 10 + row * 4, 1, 3, tone(roof, -1))
    whole.rect(46, 4, 7, 12, "g").rect(45, 3, 9, 3, "G").rect(18, 44, 12, 19, "B").rect(19, 45, 10, 18, "b").dot(27, 54, "y")
    whole.rect(40, 44, 14, 11, "B").rect(41, 45, 12, 9, "c").rect(46, 45, 1, 9, "B").rect(41, 49, 12, 1, "B")
    for i in range(7):
        if is_shop:
            whole.rect(36 + i * 3, 40, 3, 6, "rw"[i % 2])
        else:
            whole.rect(40 + i * 2, 54 + i % 2, 2, 2, "rel"[i % 3])
    return whole.outlined()


def well() -> Picture:
    whole = Picture(16, 32).rect(1, 23, 14, 6, "g").oval(8, 28, 7, 3, "g").oval(8, 23, 7, 3.5, "G").oval(8, 23, 5, 2, "N")
    whole.rect(2, 12, 2, 11, "b").rect(12, 12, 2, 11, "b").rect(7, 13, 1, 5, "w").rect(6, 17, 3, 3, "t")
    return whole.polygon([(1, 14), (4, 8), (12, 8), (15, 14)], "r").rect(1, 13, 14, 1, "R").outlined()


class Tileset:
    def __init__(self) -> None:
        self.frames: list[Picture] = []

    def add(self, picture: Picture) -> list[list[int]]:
        """Cuts it into tiles, and gives their numbers as Tiled counts them, from the bottom row up."""
        rows = []
        for top in range(picture.height - 16, -1, -16):
            first = len(self.frames) + 1
            self.frames += [Picture(16, 16).paste(picture, -left, -top) for left in range(0, picture.width, 16)]
            rows.append(list(range(first, len(self.frames) + 1)))
        return rows


def lay_out(name: str, plan: str, ground: dict[str, list[int]], pieces: dict[str, list[list[int]]]) -> dict[str, object]:
    rows = plan.split()
    width, height = len(rows[0]), len(rows)
    layers = {layer: [0] * (width * height) for layer in ("ground", "solid", "tops")}
    points: list[dict[str, object]] = []
    chance = Random(name)

    def letter_at(x: int, y: int) -> str:
        letter = rows[min(max(y, 0), height - 1)][min(max(x, 0), width - 1)]
        return ("=" if (x in (12, 13) and y != 3) or (x, y) == (4, 7) else ".") if letter.isdigit() else letter

    for y, x in ((y, x) for y in range(height) for x in range(width)):
        letter = letter_at(x, y)
        tiles = ground.get(letter, ground["."])
        joins = sum((letter_at(x + dx, y + dy) == letter) << i for i, (dx, dy) in enumerate(((0, -1), (1, 0), (0, 1), (-1, 0))))  # fmt: skip
        layers["solid" if letter == "~" else "ground"][y * width + x] = tiles[joins] if len(tiles) == 16 else chance.choice(tiles)  # fmt: skip
        for up, row in enumerate(pieces.get(letter, [])[: y + 1]):
            is_top = up > 0 and up == len(pieces[letter]) - 1
            for across, tile in enumerate(row):
                layers["tops" if is_top else "solid"][(y - up) * width + x + across] = tile
        if rows[y][x].isdigit():
            point = {"id": len(points) + 1, "name": POINTS[name][int(rows[y][x])], "point": True, "visible": True}
            points.append(point | {"x": x * 16 + 8, "y": y * 16 + 8})

    way_out = {"id": len(points) + 1, "name": f"{name}_exit", "visible": True, "width": 64, "height": 16}
    points.append(way_out | {"x": 12 * 16, "y": 0 if name == "village" else (height - 1) * 16})
    common = {"x": 0, "y": 0, "opacity": 1, "visible": True}
    made = [common | {"type": "tilelayer", "name": layer, "width": width, "height": height, "data": cells} for layer, cells in layers.items()]  # fmt: skip
    made[1]["properties"] = [{"name": "solid", "type": "bool", "value": True}]
    made.insert(2, common | {"type": "objectgroup", "name": "events", "objects": points})
    return {
        "type": "map", "version": "1.10", "orientation": "orthogonal", "renderorder": "right-down", "infinite": False,
        "width": width, "height": height, "tilewidth": 16, "tileheight": 16,
        "tilesets": [{"firstgid": 1, "source": "tiles.tsj"}],
        "layers": [layer | {"id": i + 1} for i, layer in enumerate(made)],
    }  # fmt: skip


def main() -> None:
    here, tileset = Path(__file__).parent, Tileset()
    flat = {
        "=": [patch("#dcc48c", "#b8a068", joins) for joins in range(16)],
        "~": [patch("#58a0dc", "#386898", joins) for joins in range(16)],
        ".": [grass(seed) for seed in range(3)],
        ",": [grass(4, "wmw"), grass(5, "ycy")],
        ";": [long_grass()],
    }
    ground = {letter: [tileset.add(tile)[0][0] for tile in tiles] for letter, tiles in flat.items()}
    standing = {"-": fence(), "T": tree(), "H": house("#c85a48", False), "S": house("#4a78b8", True), "W": well()}
    pieces = {letter: tileset.add(picture) for letter, picture in standing.items()}
    image = sheet(tileset.frames, COLUMNS)
    image.save(here / "tiles.png")
    files = {
        "tiles.tsj": {
            "type": "tileset", "version": "1.10", "name": "tiles", "image": "../art/tiles.png", "columns": COLUMNS,
            "imagewidth": image.width, "imageheight": image.height, "tilecount": image.height // 16 * COLUMNS,
            "tilewidth": 16, "tileheight": 16, "margin": 0, "spacing": 0,
            "tiles": [{"id": ground[";"][0] - 1, "type": "long_grass"}],
        },
        "village.tmj": lay_out("village", VILLAGE, ground, pieces),
        "wood.tmj": lay_out("wood", WOOD, ground, pieces),
    }  # fmt: skip
    for name, content in files.items():
        (here.parent / "maps" / name).write_text(json.dumps(content, separators=(",", ":")) + "\n")


main()
