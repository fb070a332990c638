#!/usr/bin/env python3
"""Draws the backdrops and the two figures, beside this script. A figure has a frame for each of MOODS."""

import sys
from pathlib import Path
from random import Random

sys.path.append(str(Path(__file__).parents[2]))
from pixels import Paint, Picture, mix, sheet, tone

MOODS = ("calm", "glad", "sad")
HORIZON = 96


def sea(sky: tuple[Paint, Paint, Paint], light: Paint, sun: tuple[int, int], stars: int) -> Picture:
    chance = Random(stars)

    def band(x: int, y: int) -> tuple[int, int, int, int]:
        # Every other pixel is a little further on, which dithers the bands' edges.
        share = min((min(y, 2 * HORIZON - y) + (x + y) % 2 * 2) // 8 * 8 / HORIZON, 1)
        paint = mix(sky[0], sky[1], share * 2) if share < 0.5 else mix(sky[1], sky[2], share * 2 - 1)
        return paint if y < HORIZON else mix(paint, "N", 0.45)

    scene = Picture(320, 180).mapped(band)
    for _ in range(stars):
        scene.dot(chance.randrange(320), chance.randrange(70), chance.choice("wGc"))
    scene.oval(*sun, 20, 20, "#ffffff20").oval(*sun, 13, 13, light)
    for _ in range(7):
        x, y = chance.randrange(320), chance.randrange(20, 78)
        scene.oval(x, y, chance.randint(18, 40), 2.2, tone(sky[1], 0.8)).oval(x + 8, y - 2, 14, 2, tone(sky[1], 0.8))
    for y in range(HORIZON + 1, 180, 2):
        width = chance.randint(6, 14 + (y - HORIZON) // 3)
        scene.rect(sun[0] - width // 2 + chance.randint(-6, 6), y, width, 1, mix(light, sky[1], (y - HORIZON) / 110))
        scene.rect(chance.randrange(320), y, chance.randint(6, 22), 1, "#ffffff28")
    return scene


def lighthouse(scene: Picture, x: int, size: float) -> Picture:
    top = HORIZON - 34 * size
    scene.polygon([(x - 40 * size, HORIZON + 1), (x - 12 * size, HORIZON - 9 * size), (x + 16 * size, HORIZON - 8 * size), (x + 44 * size, HORIZON + 1)], "K")  # fmt: skip
    scene.polygon([(x - 4 * size, HORIZON - 8 * size), (x - 2 * size, top), (x + 2 * size, top), (x + 4 * size, HORIZON - 8 * size)], "d")  # fmt: skip
    for reach in range(30, 150, 20):  # Each wedge is longer than the last, so the beam fades as it goes.
        end, middle = x - reach * size, top - (2 + reach / 55) * size
        scene.polygon([(x, top - 2 * size), (end, middle - reach * size / 9), (end, middle + reach * size / 9)], "#ffd8660e")
    scene.oval(x, top - 2 * size, 2.5 * size, 2.5 * size, "y")
    return scene.polygon([(x - 4 * size, top - 4 * size), (x, top - 8 * size), (x + 4 * size, top - 4 * size)], "K")


def pier() -> Picture:
    scene = lighthouse(sea(("#45357a", "#d8688a", "#ffc070"), "#fff0b8", (160, 80), 12), 280, 0.7)
    scene.polygon([(0, 180), (0, 136), (320, 136), (320, 180)], "B")
    for y in (136, 141, 148, 157, 168):
        scene.rect(0, y, 320, 1, "k").rect(0, y + 1, 320, 1, "b")
    for x in range(14, 320, 58):
        scene.rect(x, 116, 6, 22, "B").rect(x, 116, 6, 1, "t").line((x + 6, 121), (x + 32, 126), "b")
        scene.line((x + 32, 126), (x + 58, 121), "b")
    return scene.rect(16, 60, 2, 58, "k").oval(17, 58, 14, 14, "#ffd86630").rect(13, 53, 8, 10, "k").rect(14, 55, 6, 7, "y")


def crossing() -> Picture:
    scene = lighthouse(sea(("#0e1030", "#24306a", "#4a68a8"), "#e8f0ff", (150, 30), 90), 180, 1.3)
    scene.polygon([(0, 128), (160, 140), (320, 128), (320, 180), (0, 180)], "#33222a")
    for drop in (0, 1, 2, 12, 24):
        scene.line((0, 128 + drop), (160, 140 + drop), "B").line((160, 140 + drop), (320, 128 + drop), "B")
    return scene


def landing() -> Picture:
    scene = lighthouse(sea(("#0e1030", "#24306a", "#4a68a8"), "#e8f0ff", (60, 34), 70), 236, 2.3)
    scene.rect(120, 104, 110, 3, "B").rect(120, 104, 110, 1, "b").polygon([(205, 108), (232, 90), (320, 88), (320, 116)], "K")
    for x in range(123, 210, 17):
        scene.rect(x, 107, 2, 9, "k")
    for reach in (20, 13, 7):
        scene.oval(152, 95, reach, reach, "#ffd86624")
    for y in range(118, 150, 3):
        scene.rect(148 + y * 7 % 5, y, 7 - y % 4, 1, "#ffd86670")
    scene.rect(158, 88, 6, 11, "k").rect(158, 99, 2, 5, "k").rect(162, 99, 2, 5, "k").oval(161, 85, 2.6, 2.8, "S")
    return scene.rect(158, 82, 6, 2, "k").line((158, 90), (152, 92), "k").rect(151, 93, 3, 4, "y")


def dawn() -> Picture:
    scene = lighthouse(sea(("#4a68a8", "#a8c0d8", "#ffe0b0"), "#fff8e0", (96, 88), 0), 270, 0.5)
    scene.polygon([(150, 112), (196, 112), (189, 120), (156, 120)], "B").rect(150, 112, 46, 1, "t")
    scene.rect(161, 104, 5, 8, "#e8b848").oval(163.5, 101, 3, 3, "#b8503c").rect(179, 104, 6, 8, "#3a5a98")
    scene.oval(182, 101, 2.6, 2.8, "S").rect(179, 98, 6, 2, "N").line((180, 108), (168, 123), "b")
    return scene.rect(154, 121, 38, 1, "#1a142350").rect(160, 123, 26, 1, "#1a142330")


def title() -> Picture:
    """The pier, darkened toward the foot, where the menu is."""
    scene = pier()
    for y in range(98, 180):
        scene.rect(0, y, 320, 1, f"#0e1030{min((y - 94) // 2 * 16, 208):02x}")
    return scene


def face(bust: Picture, mood: str, iris: Paint, brow: Paint, mouth: int) -> Picture:
    for side in (-1, 1):
        x = 40 + side * 8
        if mood == "glad":
            bust.line((x - 3, 40), (x, 37), "k").line((x, 37), (x + 2, 40), "k").oval(x + side * 2, 45, 3, 1.5, "#f0807860")
        else:
            bust.oval(x, 40, 3.4, 3, "w").rect(x - 2, 37, 4, 6, iris).rect(x - 1, 38, 2, 4, "k").dot(x - 2, 38, "w")
            bust.rect(x - 3, 36 + (mood == "sad"), 6, 1, "k")
        for thick in (0, 1):
            bust.line((x - side * 3, 32 - 2 * (mood == "sad") + thick), (x + side * 3, 32 + (mood == "sad") + thick), brow)
    bust.rect(39, 45, 2, 1, "S")
    if mood == "glad":
        return bust.polygon([(35, mouth - 1), (45, mouth - 1), (42, mouth + 3), (38, mouth + 3)], "R").rect(36, mouth - 1, 8, 1, "w")  # fmt: skip
    bend = 1 if mood == "sad" else -1
    return bust.rect(38, mouth, 4, 1, "R").dot(37, mouth + bend, "R").dot(42, mouth + bend, "R")


def body(coat: Paint) -> Picture:
    bust = Picture(80, 126).oval(40, 80, 30, 18, tone(coat, -1)).rect(10, 80, 60, 46, tone(coat, -1))
    bust.oval(37, 80, 25, 16, coat).rect(12, 80, 50, 46, coat).oval(24, 72, 8, 3, tone(coat, 1))
    bust.line((21, 90), (20, 125), tone(coat, -2)).line((58, 90), (59, 125), tone(coat, -2))
    bust.rect(35, 52, 10, 12, "S").rect(40, 72, 1, 54, tone(coat, -2))
    for y in range(84, 126, 12):
        bust.ball(44, y, 1.8, 1.8, "w")
    return bust


def nell(mood: str) -> Picture:
    hair = "#b8503c"
    bust = Picture(80, 126).ball(40, 42, 23, 29, tone(hair, -1)).paste(body("#e8b848"))
    bust.oval(40, 39, 16, 18, "S").oval(39.5, 38, 15.5, 18, "s").ball(31, 24, 12, 7, hair).ball(50, 24, 9, 7, hair)
    bust.ball(23, 38, 3.5, 15, hair).ball(57, 38, 3.5, 15, hair).rect(46, 64, 8, 24, "#2f8088").ball(40, 64, 16, 6, "#3fa0a8")
    return face(bust, mood, "e", tone(hair, -2), 50).outlined()


def osk(mood: str) -> Picture:
    bust = body("#3a5a98").ball(23, 40, 4, 7, "G").ball(57, 40, 4, 7, "G").oval(40, 38, 16.5, 18, "S").oval(39.5, 37, 15.5, 17, "#e8b088")  # fmt: skip
    bust.ball(40, 57, 16, 12, "#d8dce8").oval(40, 45, 3, 2.6, "S").ball(40, 19, 19, 9, "N").rect(22, 22, 36, 4, "K")
    bust.oval(40, 27, 20, 2.4, "k").ball(40, 19, 3, 3, "y")
    return face(bust, mood, "n", "w", 53).outlined()


def main() -> None:
    here = Path(__file__).parent
    for paint in (pier, crossing, landing, dawn, title):
        paint().save(here / f"{paint.__name__}.png")
    for draw in (nell, osk):
        sheet([draw(mood) for mood in MOODS], len(MOODS)).save(here / f"{draw.__name__}.png")


main()
