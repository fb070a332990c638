"""The characters. Each is drawn about its feet, at 0, 0, so that a closer look at the same strokes is its portrait."""

from collections.abc import Callable
from math import cos, pi, sin

from fittings import life_ring, wheel
from paint import (
    BRASS,
    CREAM,
    DUSK,
    FLAME,
    GRASS,
    INK,
    IRON,
    MINT,
    MOON,
    OAK,
    RED,
    ROSE,
    SKIN,
    SLATE,
    STONE,
    TEAL,
    WOOD,
    Canvas,
    Paint,
    Picture,
    barrel,
    fade,
    save,
    tone,
)

COAT, HAIR, CAP, FUR, SCALES, JELLY = "#f0b840", "#b8482f", "#3d5aa8", "#8f97bd", "#e0603f", "#e8a0dc"


def cheese(c: Canvas, x: float, y: float, r: float, paint: Paint) -> None:
    c.ball(x, y, r, r, paint, 0.5)
    for u, v, size in ((-0.4, -0.3, 0.22), (0.35, 0.1, 0.28), (-0.2, 0.5, 0.17), (0.25, -0.55, 0.14)):
        c.oval(x + u * r, y + v * r, size * r, size * r, tone(paint, -1.2))


def cosy(c: Canvas, x: int, y: int) -> None:
    c.arch(x - 7, y - 7, 14, 14, lambda u, v: tone(RED if (v + u // 2 % 2) // 3 % 2 else CREAM, -(u > x + 3)))
    c.ball(x, y - 8, 2.5, 2.5, FLAME)


def jellyfish(c: Canvas, x: float, y: float, rx: float, ry: float) -> None:
    for i in range(-2, 3):
        c.line(tone(JELLY, -1), 1, x + i * 3, y + 2, x + i * 3.4 + 1, y + 5, x + i * 4 - 1, y + 7)
    c.ball(x, y - 1, rx, ry, JELLY)
    for side in (-3, 2):
        c.box(x + side, y - 1, 1, 2, INK)


def bucket(c: Canvas, x: int, y: int, inside: Paint = IRON) -> None:
    c.oval(x, y - 2, 7, 7, STONE, 0.82)
    c.shape(barrel(WOOD, x - 7, 14), x - 7, y - 2, x + 7, y - 2, x + 5, y + 8, x - 5, y + 8)
    c.box(x - 6, y + 3, 12, 1, STONE)
    c.oval(x, y - 2, 7, 2.5, tone(WOOD, 1))
    c.oval(x, y - 2, 5.5, 1.6, inside)


def eyes(c: Canvas, y: float, blink: bool, *xs: float) -> None:
    for x in xs:
        c.box(x, y + blink, 1, 2 - blink, INK)


def mouth(c: Canvas, x: float, y: float, width: float, gape: int) -> None:
    c.box(x, y, width, 1 + (gape > 1), "#7a2438" if gape else tone(SKIN, -1.4))


def tilda(c: Canvas, way: str, stride: float | None = None, gape: int = 0, blink: bool = False, arm: str = "") -> None:
    swing = 0 if stride is None else sin(stride * 2 * pi)
    lift = 0 if stride is None else cos(stride * 2 * pi)
    y = -(stride is not None and abs(swing) < 0.5) + 5 * (arm == "low")
    side = way == "right"
    for leg in (-1, 1):
        hip = leg * (0.5 if side else 2.5)
        x, foot = (hip + leg * swing * 5, -max(0, leg * lift) * 2) if side else (hip, -max(0, leg * swing) * 3)
        c.line(tone(DUSK, leg * 0.6), 3, hip, y - 14, x, foot - 4)
        c.box(x - 1.5, foot - 5, 3, 5, tone(RED, leg * 0.4 - 0.6))
        c.box(x - 1.5 - (not side and leg < 0), foot - 2, 5 if side else 4, 2, tone(RED, leg * 0.4 - 0.6))
    half = 3.5 if side else 4.5
    c.shape(barrel(COAT, -7 * c.zoom, 17 * c.zoom), -half, y - 28, half, y - 28, half + 2.5, y - 11, -half - 2.5, y - 11)
    c.box(-half - 2, y - 12, half * 2 + 4, 1, tone(COAT, -1.5))
    for button in (-23, -19, -15) if way != "up" else ():
        c.dot(3 if side else 0, y + button, OAK)
    for hand in (1,) if side else (-1, 1):
        x, v = (-swing * 5, y - 17) if side else (hand * 7, y - 17 + hand * swing * 1.5)
        if hand == 1 and (arm or gape == 2):
            x, v = {"high": (9, y - 36), "low": (9, y - 12), "out": (10, y - 23)}.get(arm, (7, y - 21))
        c.line(tone(COAT, -1), 3, 0 if side else hand * 5, y - 25, x, v)
        c.oval(x, v + 1, 1.6, 1.6, SKIN)
        if arm == "high" and hand == 1:
            c.line(WOOD, 1, x - 2, v + 12, x + 3, v - 9)
            c.box(x + 2, v - 11, 2, 2, FLAME)
    c.ball(-side, y - 34, 7, 6.5, HAIR)
    if way != "up":
        c.oval(side * 2, y - 33, 5 - side * 0.5, 4.8, SKIN)
        c.box(-4 + side * 2, y - 38, 8, 2, HAIR)
        eyes(c, y - 35, blink, *((4,) if side else (-3, 2)))
        for cheek in (1,) if side else (-4, 3):
            c.box(cheek, y - 32, 1 + side, 1, ROSE)
        mouth(c, 4 if side else -1, y - 31, 2, gape)
        c.box(6, y - 33, side, 1, SKIN)
    for plait in (-1,) if side else (-1, 1):
        c.line(HAIR, 2, plait * 6.5 - 0.5, y - 32, plait * 8 - 0.5 - side * abs(swing), y - 27)
    c.box(-4, y - 28, 8, 2, TEAL)
    c.box(-4 if side else 2, y - 27, 2, 5, tone(TEAL, -0.7))
    c.ball(-side * 0.5, y - 40, 6.5, 3, CAP)
    if way != "up":
        c.box(1 if side else -5, y - 38, 8 if side else 10, 1, tone(CAP, -2))
        c.box(3 if side else -1, y - 41, 2, 2, BRASS)


def moon_face(c: Canvas, y: float, gape: int = 0, blink: bool = False, turban: bool = True) -> None:
    c.ball(0, y, 23, 23, MOON, 0.45)
    for u, v, r in ((-16, -5, 3), (15, -8, 2.5), (17, 5, 2), (-10, 15, 2.5), (9, 17, 2), (-19, 4, 1.5)):
        c.oval(u, y + v, r, r, tone(MOON, -1.1))
        c.oval(u + 0.6, y + v + 0.6, r * 0.7, r * 0.7, tone(MOON, -0.6))
    for x in (-8, 7):
        c.oval(x * 1.5, y + 6, 4, 2.5, "#f7c9b4")
        c.oval(x, y - 2, 4, 3, "#b9a8dc" if blink else "#ffffff")
        if not blink:
            c.oval(x, y - 1, 1.6, 2, DUSK)
            c.oval(x, y - 4, 4, 1.8, "#b9a8dc")
        c.line(DUSK, 1, x - 4.5, y - 2, x - 2, y - 3 + blink * 3, x + 1, y - 3 + blink * 3, x + 3.5, y - 2)
        c.line(tone(MOON, -2), 1, x - 3, y - 8, x, y - 9, x + 2, y - 8)
    c.line(tone(MOON, -1.5), 1, 0, y + 1, 1, y + 5, -1, y + 5)
    c.oval(0, y + 11, 4.5, 1.6 + gape * 0.8, RED)
    c.oval(0, y + 11, 3.4, 0.5 + gape * 0.7, "#7a2438")
    if turban:
        c.ball(0, y - 19, 19, 8, ROSE)
        c.ball(3, y - 26, 11, 6, ROSE)
        c.ball(11, y - 30, 5, 4, ROSE)
        for x in (-13, -5, 3):
            c.line(tone(ROSE, 2), 1, x, y - 15, x + 4, y - 22, x + 10, y - 27)


def moon(c: Canvas, gape: int, blink: bool, bob: int) -> None:
    moon_face(c, bob - 21, gape, blink)
    for i in range(-6, 7):
        c.ball(i * 4, -2 - i % 2 + abs(i) * -0.3, 3.5, 3, "#e6fbff", 0.4)


def brine(c: Canvas, gape: int, blink: bool, bob: int) -> None:
    c.ball(0, -24, 13, 15, CREAM)
    c.box(-10, -22, 20, 22, tone(CREAM, -0.6))
    c.ball(0, -52, 4, 3.5, "#b9a8dc")
    c.ball(0, -44, 8, 7, "#b9a8dc")
    c.line(FLAME, 1, -6, -54, 5, -51)
    c.oval(0, -40, 6.5, 6, SKIN)
    c.box(-3, -35, 6, 1, tone(SKIN, -1))
    for x in (-3, 3):
        c.box(x - 2, -43, 4, 3, "#e6fbff")
        c.box(x - 2.5, -44, 5, 1, RED)
        c.dot(x * 2.3 - 0.5, -38, TEAL)
    eyes(c, -42, blink, -3, 2)
    c.box(-1.5, -37.5, 3, 1 + (gape > 0) + (gape > 1) * 0.5, RED)
    c.slab(-8, -31, 16, 9, "#d8d4e8")
    for i in range(7):
        c.box(-6 + i * 5 % 12, -29 + i % 3 * 2, 2, 2, IRON)
    c.ball(-9, -26, 2.5, 2.5, SKIN)
    c.ball(9, -27 - bob, 2.5, 2.5, SKIN)
    c.line(FLAME, 1, 7, -27 - bob, 11, -33 - bob)


def captain(c: Canvas, gape: int, blink: bool, bob: int) -> None:
    c.ball(0, -14, 11, 14, CAP)
    for y in (-20, -16):
        c.dot(2, y, BRASS)
        c.dot(-3, y, BRASS)
    c.ball(0, -27 + gape * 0.5, 7.5, 7, CREAM)
    c.oval(0, -32, 5.5, 4, SKIN)
    eyes(c, -34, blink, -3, 2)
    c.ball(0, -30.5, 2, 1.7, "#e88070")
    c.box(-1.5, -27, 3, gape, "#7a2438")
    c.line(OAK, 1, 2, -27, 8, -25)
    c.box(8, -28, 3, 4, WOOD)
    c.box(9, -31 - bob * 2, 1, 1, STONE)
    c.ball(0, -39, 8, 3, CREAM)
    c.box(-6, -37, 12, 2, INK)
    c.box(-1, -40, 2, 2, BRASS)


def helm(c: Canvas, bob: int, ring: bool) -> None:
    """What the captain steers with, and his hands on it."""
    if ring:
        life_ring(c, 0, -11, 8)
    else:
        wheel(c, 0, -11, 7.5, bob * 0.2)
    for side in (-1, 1):
        c.ball(side * 7.5, -14 + side * bob, 2.2, 2.2, SKIN)


def professor(c: Canvas, gape: int, blink: bool, bob: int) -> None:
    for x in (-3, 2):
        c.box(x - 1, -9, 2, 8, STONE)
        c.box(x - 3, -2, 5, 2, RED)
    c.shape(barrel("#7a55b0", -9 * c.zoom, 20 * c.zoom), -4, -36, 5, -35, 8, -7, -7, -7)
    c.box(-5, -21, 11, 1, FLAME)
    for x, y in ((-3, -12), (3, -16), (1, -28), (5, -10)):
        c.dot(x, y, FLAME)
    hand = -25 - 6 * (gape == 2) - bob
    c.line("#5d3f8f", 3, 0, -32, -3, -25, -8, hand)
    c.ball(-9, hand, 1.8, 1.8, SKIN)
    for x, y in ((4, -44), (5, -40), (2, -47), (-6, -46)):
        c.ball(x, y, 3.2, 2.8, CREAM, 0.5)
    c.oval(-2, -42, 5, 6.5, SKIN)
    c.shape(CREAM, -6, -37, 1, -38, -5, -29 + gape)
    for x in (-5, 0):
        c.oval(x - 0.5, -42.5, 2.6, 2.6, OAK)
        c.oval(x - 0.5, -42.5, 1.8, 1.8, "#e6fbff")
    eyes(c, -43.5, blink, -6, -1)
    c.shape(tone(SKIN, -0.6), -3, -42, -9, -38, -3, -38)
    c.box(-5, -37, 3, gape, "#7a2438")


def wolf(c: Canvas, gape: int, blink: bool, bob: int, howls: bool = False) -> None:
    c.line(tone(FUR, -1), 5, -8, -4, -14, -5, -16, -10 - bob * 2)
    c.ball(-16, -12 - bob * 2, 2, 2.5, CREAM)
    c.ball(-4, -7, 8, 7, FUR)
    c.ball(1, -16, 7, 11, FUR)
    c.oval(4, -16, 3.5, 7, "#d8d4e8")
    for x in (1, 6):
        c.line(tone(FUR, (x - 4) * 0.2), 3, x, -11, x, -2)
        c.box(x - 1, -2, 4, 2, "#d8d4e8")
    rise, back = (9, 4) if howls else (0, 0)
    for x in (-2, 3):
        c.shape(tone(FUR, -1), x - 2, -31, x - back * 2, -40 + back * 1.5, x + 3, -32)
    c.ball(2, -29, 6.5, 5.5, FUR)
    c.line("#d8d4e8", 2, 5, -26, 11, -26 + gape - rise * 0.8)
    c.line(tone(FUR, 0.8), 3.5, 6, -29, 12 - back, -28.5 - rise)
    c.ball(13.5 - back, -29.5 - rise * 1.1, 1.6, 1.5, INK)
    c.box(3, -32 + (blink or howls), 2, 1 if blink or howls else 2, INK if blink or howls else FLAME)
    c.box(4, -32, 1, 2 * (not blink and not howls), INK)
    c.shape(RED, 1, -24, 9, -20, 9, -24, 1, -20)


def clinker(c: Canvas, gape: int, blink: bool, bob: int, asleep: bool = False, rears: int = 0) -> None:
    c.line(tone(SCALES, -0.8), 5, -10, -4, -20, -3, -24, -8)
    c.shape(FLAME, -28, -9, -25, -16 - bob, -21, -9)
    top = -11 if asleep else -27 - rears
    for i in range(4):
        c.shape(FLAME, -16 + i * 4, -11 - i * 3, -17 + i * 4, -18 - i * 3 + asleep * i * 2, -11 + i * 4, -13 - i * 2)
    c.ball(-3, -10, 13, 10 + bob * asleep, SCALES)
    if not asleep:
        c.line(SCALES, 9, 2, -12, 5, top)
        c.oval(5, -11, 4.5, 9, lambda x, y: tone(FLAME, -(y // c.zoom % 3 == 0)))
    c.shape(tone(RED, -1.4), -3, -14, -8, -27 + asleep * 6 - bob, -15, -18, -11, -17, -10, -12)
    for x in (-8, 5):
        c.ball(x, -2, 5, 2.4, SCALES)
    c.line(tone(SCALES, -0.8), 3, 8, top + 4, 16, top + 5 + gape)
    c.ball(7, top, 7, 6, SCALES)
    c.ball(14, top + 1.5, 6, 3.4, SCALES)
    c.dot(17, top, INK)
    if blink or asleep:
        c.box(7, top - 1, 4, 1, INK)
    else:
        c.oval(9, top - 1, 2.2, 2.2, CREAM)
        c.box(9, top - 2, 1, 2, INK)
        c.box(7, top + 1.5, 4, 0.5, tone(SCALES, -2))
    c.ball(6, top - 5.5, 6.5, 2.6, SLATE)
    c.box(8, top - 4, 7, 1, tone(SLATE, -1.5))
    if asleep:
        c.shape(GRASS, -10, -17 - bob, -2, -24 - bob, 6, -17 - bob, -2, -21 - bob)
        c.line(CREAM, 1, 17, -26 - bob * 3, 20, -26 - bob * 3, 17, -23 - bob * 3, 20, -23 - bob * 3)
    elif gape > 2:
        c.shape(fade([MOON, FLAME, "#f28b3a"], top, top + 16), 18, top + 4, 32, top - 2, 28, top + 6, 32, top + 16)


def frame(size: tuple[int, int], draw: Callable[..., None], *pose: object, **more: object) -> Picture:
    c = Canvas(*size, -size[0] // 2, 1 - size[1])
    draw(c, *pose, **more)
    return c.picture.outlined(INK)


def portrait(name: str, x: int, y: int, paint: Paint, draw: Callable[..., None], *pose: object, zoom: int = 2) -> None:
    size = 36 // zoom
    face, card = Canvas(size, size, x - size // 2, y - size // 2, zoom), Canvas(36, 36)
    draw(face, *pose)
    card.box(0, 0, 36, 36, fade([tone(paint, -3), tone(paint, -2), tone(paint, -1)], 0, 36))
    card.picture.paste(face.picture.outlined(INK))
    card.line(BRASS, 1, 0, 0, 35, 0, 35, 35, 0, 35, 0, 0)
    save(f"{name}-face", card.picture)


def cast() -> None:
    size, frames = (30, 50), []
    for way in ("right", "down", "up"):
        frames += [frame(size, tilda, way, step / 8) for step in range(8)]
        frames += [frame(size, tilda, way, None, *face) for face in ((0, False), (0, True), (1, False), (2, False))]
    frames += [frame(size, tilda, "right", arm=arm) for arm in ("out", "high", "low")]
    frames += [frame(size, tilda, "down", gape=2, blink=True, arm="out")]
    save("tilda", *frames)
    portrait("tilda", 0, -35, TEAL, tilda, "down")

    # Two breaths, a blink and two shapes of the mouth; whatever else a character does comes after those.
    usual = ((0, False, 0), (0, False, 1), (0, True, 0), (1, False, 0), (2, False, 1))
    save("moon", *(frame((56, 58), moon, *pose) for pose in usual))
    save("brine", *(frame((30, 58), brine, *pose) for pose in usual))
    save("professor", *(frame((26, 52), professor, *pose) for pose in usual))
    save("captain", *(frame((28, 44), captain, *pose) for pose in usual))
    save("helm", *(frame((28, 24), helm, bob, ring) for ring in (False, True) for bob in (0, 1)))
    howling = ((1, True, 0, True), (3, True, 1, True))
    save("wolf", *(frame((40, 44), wolf, *pose) for pose in (*usual, *howling)))
    others = ((0, True, 0, True), (0, True, 1, True), (2, True, 0, False, 3), (2, True, 1, False, 5), (4, True, 0))
    save("clinker", *(frame((66, 44), clinker, *pose) for pose in (*usual, *others)))
    portrait("moon", 0, -19, SLATE, moon, *usual[0], zoom=1)
    portrait("brine", 0, -42, TEAL, brine, *usual[0])
    portrait("professor", -2, -41, SLATE, professor, *usual[0])
    portrait("captain", 1, -32, MINT, captain, *usual[0])
    portrait("wolf", 6, -30, GRASS, wolf, *usual[0])
    portrait("clinker", 11, -27, OAK, clinker, *usual[0])

    risen = Canvas(96, 96, -48, -48)
    for reach in (48, 39, 31):
        risen.oval(0, 0, reach, reach, MOON + "1a")
    moon_face(risen, 0, blink=True, turban=False)
    save("risen", risen.picture)
