#!/usr/bin/env python3
"""Draws every picture of the game, beside this script."""

import sys
from math import cos, hypot, sin, tau
from pathlib import Path
from random import Random

sys.path.append(str(Path(__file__).parents[2]))
from pixels import Paint, Picture, Rgba, mix, sheet, strip, tone

WALL, BEAM, BRASS, SHELL = "#24384a", "#1b2436", "#e8b04a", "#fbeed0"
FLOOR = 300

TOOLS = """
................ ...G........G...
...yyyyyyyyyo... ...wG......wG...
...ywyyyyyooo... ....wG....wG....
....oooooooo.... ....wG....wG....
......yyoo...... .....wG..wG.....
......ywoo...... ......wGwG......
......ywoo...... .......yo.......
......ywoo...... ......GooG......
......yyoo...... .....rr..rr.....
......yyoo...... ...rrrr..rrrr...
......yyoo...... ..rr..r..r..rr..
......yyoo...... ..r...r..r...r..
.......yo....... ..rR.Rr..rR.Rr..
.......yo....... ...RRR....RRR...
.......y........ ................
"""

CHICK = """
.......yy....... ................
......yyyy...... .......yy.......
.....yyyyyy..... ......yyyy......
....yywyyyyy.... .....yyyyyy.....
....yyyyykyyrr.. ....yywyyyyyr...
.G..yyyyyyyyr... ....yyyyykyy....
.GG.yyyyyyyy.... ....yyyyyyyyr...
..Gyyyyyyyyyy... GGGyoooyyyyyy...
.GGyyooyyyyyy... ...yyoooyyyyy...
.G.yyyoooyyyy... ...yyyyyyyyyy...
....yyyyyyyo.... ....yyyyyyyo....
.....oooooo..... .....oooooo.....
......r..r...... ......r..r......
......rr.rr..... ......rr.rr.....
"""


def polar(x: float, y: float, turns: float, radius: float) -> tuple[float, float]:
    return x + sin(turns * tau) * radius, y - cos(turns * tau) * radius


def framed(picture: Picture) -> Picture:
    return Picture(picture.width + 2, picture.height + 2).paste(picture, 1, 1).outlined()


def slab(width: int, height: int, paint: Paint) -> Picture:
    """With a dark edge and a bevel, which a nine-slice keeps sharp."""
    picture = Picture(width, height, tone(paint, -3.6)).rect(1, 1, width - 2, height - 2, tone(paint, -1.2))
    return picture.rect(1, 1, width - 3, height - 3, tone(paint, 1.3)).rect(2, 2, width - 4, height - 4, paint)


def timber(paint: Paint) -> Picture:
    picture, random = slab(64, 10, paint), Random(3)
    for _ in range(14):
        picture.rect(random.randrange(3, 48), random.randrange(3, 8), random.randrange(4, 13), 1, tone(paint, -0.6))
    return picture


def stone() -> Picture:
    picture, random = slab(22, 22, "#8f96b0"), Random(5)
    for _ in range(16):
        picture.rect(random.randrange(3, 18), random.randrange(3, 19), 2, 1, tone("#8f96b0", random.choice((-0.8, 0.7))))
    return picture


def egg() -> Picture:
    picture = Picture(16, 18).ball(8, 9, 8, 9, SHELL)
    for x in range(16):
        picture.dot(x, 8 + abs(x % 4 - 2), "#2fa8a0").dot(x, 9 + abs(x % 4 - 2), BRASS)
    return framed(picture)


def shard() -> Picture:
    return framed(Picture(7, 6).polygon([(0, 6), (3, 0), (7, 6)], SHELL).rect(2, 4, 3, 1, "#2fa8a0"))


def nest() -> Picture:
    picture, random = Picture(62, 22), Random(2)
    picture.polygon([(0, 1), (7, 1), (16, 9), (46, 9), (55, 1), (62, 1), (52, 22), (10, 22)], "#8a6a2c")
    for _ in range(150):
        x, y = random.randrange(62), random.randrange(22)
        if picture.get(x, y)[3] and picture.get(x - 3, y)[3] and picture.get(x + 3, y)[3]:
            rise = random.choice((-1, 0, 1))
            picture.line((x - 3, y - rise), (x + 3, y + rise), tone("#d9b44f", 1.2 - y / 8 + random.uniform(-1, 1)))
    return framed(picture)


def cog(size: int, paint: Paint) -> Picture:
    middle = size / 2
    picture = Picture(size, size).oval(middle, middle, middle - 2, middle - 2, paint)
    for i in range(10):
        picture.oval(*polar(middle, middle, i / 10, middle - 2), size / 12, size / 12, paint)
    for i in range(4):
        picture.oval(*polar(middle, middle, i / 4, middle * 0.45), size / 10, size / 10, tone(paint, -2.5))
    return picture


def clock(wall: Picture, x: int, y: int, radius: int, hour: float) -> None:
    wall.rect(x - 1, y, 2, radius * 3, BEAM).oval(x, y + radius * 3, radius / 3, radius / 3, "#3a4a52")
    wall.oval(x + 1, y + 2, radius + 3, radius + 3, BEAM).oval(x, y, radius + 2, radius + 2, "#3d4450")
    wall.oval(x, y, radius, radius, "#37505f")
    for i in range(12):
        wall.line(polar(x, y, i / 12, radius - 3), polar(x, y, i / 12, radius - 2), BEAM)
    wall.line((x, y), polar(x, y, hour / 12, radius * 0.5), BEAM).line((x, y), polar(x, y, hour, radius * 0.75), BEAM)


def wallpaper(x: int, y: int) -> Rgba:
    diamond = abs(x % 32 - 16) + abs((y + x // 32 % 2 * 16) % 32 - 16) < 3
    paint = tone(WALL, 0.2) if diamond or x % 32 == 0 else WALL
    # Dithering breaks up the bands of the falling light.
    shade = hypot(x - 320, (y - 130) * 1.3) / 60 + (x + y) % 2 * 0.3
    return mix(paint, "#12162a", min(int(shade) * 0.09, 0.7))


def window(wall: Picture) -> None:
    random = Random(8)
    wall.oval(320, 112, 62, 62, BEAM).oval(320, 112, 59, 59, "#34404f").oval(320, 112, 54, 54, "#2c4c6c")
    for _ in range(26):
        x, y = polar(320, 112, random.random(), random.uniform(8, 51))
        wall.dot(int(x), int(y), "#6f94b4")
    wall.oval(342, 90, 13, 13, "#86a8bc").oval(336, 86, 11, 11, "#2c4c6c")
    wall.rect(318, 56, 4, 112, "#34404f").rect(264, 110, 112, 4, "#34404f")
    wall.polygon([(268, 130), (372, 130), (350, FLOOR), (160, FLOOR)], "#9fd0ff09")


def attic() -> Picture:
    wall, random = Picture(640, 360).mapped(wallpaper), Random(4)
    window(wall)
    for x, y, radius, hour in (74, 118, 20, 10.2), (150, 84, 12, 4.7), (490, 92, 15, 1.4), (572, 132, 22, 7.9):
        clock(wall, x, y, radius, hour)
    wall.rect(0, 256, 640, 44, "#1c2839").rect(0, 254, 640, 3, "#2a3a4c")
    for x in range(8, 640, 40):
        wall.rect(x, 264, 26, 28, "#182233")
    for x, size in (20, 54), (66, 30), (556, 44):
        wall.paste(cog(size, "#263448"), x, FLOOR - size + 3)
    wall.polygon([(0, 86), (0, 72), (84, 20), (104, 20)], BEAM).polygon([(640, 86), (640, 72), (556, 20), (536, 20)], BEAM)
    wall.rect(0, 0, 640, 26, "#171b2c").rect(0, 26, 640, 2, "#2a3044")
    for x in range(-12, 640, 44):
        wall.paste(slab(45, 16, tone("#737a96", random.uniform(-0.5, 0.2))), x, FLOOR)
    return wall.rect(0, FLOOR + 16, 640, 44, "#171b2c")


def watch() -> Picture:
    picture = Picture(16, 19).rect(6, 0, 4, 4, BRASS).ball(8, 11, 8, 8, BRASS).oval(8, 11, 5.5, 5.5, SHELL)
    return framed(picture.line((8, 11), (8, 7), "k").line((8, 11), (5, 12), "k"))


if __name__ == "__main__":
    nail, scissors = (framed(tool) for tool in strip(TOOLS))
    pictures = {
        "attic": attic(),
        "plank": timber("#e0a860"),
        "shelf": timber("#80503c"),
        "stone": stone(),
        "egg": egg(),
        "shard": shard(),
        "nest": nest(),
        "weight": framed(Picture(24, 24).ball(12, 12, 12, 12, "#7b7f9e")),
        "cog": framed(cog(20, BRASS)),
        "stud": framed(Picture(5, 5).ball(2.5, 2.5, 2.5, 2.5, BRASS)),
        "watch": watch(),
        "nail": nail,
        "scissors": scissors,
        "chick": sheet([framed(frame) for frame in strip(CHICK)], 2),
    }
    for name, picture in pictures.items():
        picture.save(Path(__file__).with_name(f"{name}.png"))
