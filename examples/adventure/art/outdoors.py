"""The square, the harbour, the hill and the title picture."""

from math import cos, pi, sin

from cast import cheese, jellyfish, moon_face
from fittings import (
    bush,
    cask,
    column,
    door,
    footprints,
    lantern,
    notice,
    ridge,
    rooftops,
    sky,
    street_lamp,
    window,
)
from paint import (
    BRASS,
    BRICK,
    COLD,
    COPPER,
    CREAM,
    DUSK,
    FLAME,
    GRASS,
    INK,
    IRON,
    MINT,
    MOON,
    NIGHT,
    OAK,
    PLASTER,
    RED,
    ROSE,
    SLATE,
    STONE,
    TEAL,
    WATER,
    WOOD,
    Canvas,
    Lamp,
    Light,
    Paint,
    band,
    barrel,
    blocks,
    boards,
    chance,
    fade,
    mottle,
    noise,
    paving,
    save,
    tone,
)

DARK = "#565c9c"


def house(c: Canvas, x: int, top: int, w: int, wall: Paint, shutters: Paint, foot: int = 130) -> None:
    c.box(x + w - 20, top - 30, 9, 26, blocks(BRICK, 5, 3))
    c.slab(x + w - 21, top - 32, 11, 3, STONE)
    c.box(x, top, w, foot - top, mottle(wall))
    c.oval(x + 9, foot - 24, 8, 6, blocks(BRICK, 6, 3))
    c.box(x, foot - 12, w, 12, blocks(STONE))
    c.box(x + w - 3, top, 3, foot - top, INK + "50")
    c.shape(blocks(tone(BRICK, -0.5), 5, 4), x - 4, top + 2, x + 12, top - 22, x + w - 12, top - 22, x + w + 4, top + 2)
    c.box(x, top + 2, w, 4, INK + "68")
    c.slab(x, foot - 51, w, 3, OAK)
    for i, left in enumerate((x + 11, x + w - 23)):
        window(c, left, top + 11, 11, 17, chance(x, i) > 0.45, shutters)
        bush(c, left + 5, top + 29, 7, 2)
        for flower in range(0, 12, 3):
            c.dot(left + flower, top + 27 + flower % 2, ROSE)
    door(c, x + w - 27, foot - 39, 18, 39, shutters)
    window(c, x + 9, foot - 38, 16, 20, True)


def dome(c: Canvas, x: int, y: int, rx: int, ry: int, paint: Paint) -> None:
    """Only its upper half is meant to show."""
    c.ball(x, y, rx, ry, paint)
    for rib in range(-3, 4):
        for i in range(60):
            c.dot(x + rib / 3.6 * rx * cos(i / 38), y - ry * sin(i / 38), tone(paint, -1.5))
    c.line(BRASS, 1, x, y - ry, x, y - ry - 7)
    c.ball(x + 0.5, y - ry - 2, 2.5, 2.5, BRASS)


def baths(c: Canvas) -> None:
    dome(c, 445, 46, 40, 36, TEAL)
    for x in (378, 512):
        dome(c, x, 54, 14, 15, TEAL)
    c.box(360, 54, 170, 76, blocks("#e8c677", 16, 8, 0.5))
    c.box(360, 118, 170, 12, blocks(STONE, 16))
    c.slab(356, 52, 178, 5, CREAM)
    c.box(360, 59, 170, 3, lambda x, y: TEAL if x // 3 % 2 else CREAM)
    c.shape(CREAM, 398, 58, 445, 34, 492, 58)
    c.shape(mottle(TEAL, 3, 3, 0.6), 410, 55, 445, 38, 480, 55)
    for y in (47, 51):
        for x in range(432, 458):
            c.dot(x, y + sin(x * 0.8), BRASS)
    c.arch(425, 70, 40, 58, CREAM)
    c.arch(428, 73, 34, 55, OAK)
    for x in (370, 504):
        window(c, x, 74, 16, 36, False)
    with c.shining():
        for x, top, w, h in ((370, 74, 16, 36), (504, 74, 16, 36), (430, 75, 30, 53)):
            c.arch(x, top, w, h, fade([MOON, "#bfeedd", "#6cc7c4"], top, top + h))
    for x in (378, 444, 445, 512):
        c.box(x, 74, 1, 36 if x in (378, 512) else 54, OAK)
    for x, w in ((370, 16), (504, 16), (430, 30)):
        c.box(x, 90, w, 1, OAK)
    c.box(430, 112, 30, 16, boards(WOOD, 5))
    for x in (398, 412, 469, 483):
        column(c, x, 58, 128, 9)
    for step in range(3):
        c.slab(402 - step * 5, 126 + step * 3, 86 + step * 10, 3, STONE)


def clock_tower(c: Canvas) -> None:
    c.box(170, 14, 50, 116, blocks(STONE, 10, 6))
    c.box(214, 14, 6, 116, INK + "58")
    c.shape(blocks(SLATE, 4, 3), 164, 14, 186, -14, 204, -14, 226, 14)
    for y in (13, 57, 120):
        c.slab(166, y, 58, 4, tone(STONE, 1))
    c.oval(195, 37, 18, 18, OAK)
    c.line(COPPER, 2, 195, 55, 195, 72, 208, 72, 208, 119)
    c.oval(195.5, 72.5, 4.5, 4.5, RED, 0.5)
    c.box(195, 69, 1, 7, RED)
    notice(c, 178, 92, 22, 22)
    bush(c, 170, 100, 5, 26)


def clock_face(c: Canvas, paint: Paint) -> None:
    c.ball(195, 37, 16, 16, paint, 0.3)
    for hour in range(12):
        c.dot(194.5 + sin(hour * pi / 6) * 13, 36.5 - cos(hour * pi / 6) * 13, OAK)
    c.line(INK, 1, 188, 31, 195, 37, 204, 30)


def fountain(frame: int) -> Canvas:
    c = Canvas(76, 60, 262, 102)
    c.shadow(300, 154, 38)
    c.oval(300, 151, 34, 9, blocks(STONE, 9, 5))
    c.box(266, 143, 68, 8, blocks(STONE, 9, 5))
    c.oval(300, 142, 35, 9, tone(STONE, 1.2))
    c.oval(300, 142, 30, 6.5, lambda x, y: tone(WATER, -1.5 + 2 * (chance((x + frame * 2) // 4, y) > 0.8)))
    for x, y in ((281, 143), (290, 146), (312, 145), (319, 141)):
        c.box(x, y, 2, 1, FLAME)
    c.box(295, 128, 10, 15, barrel(STONE, 295, 10))
    c.ball(300, 128, 12, 3.5, tone(STONE, 1))
    c.ball(300, 118, 5, 8, MINT)
    c.shape(tone(MINT, -1), 300, 122, 309, 119, 307, 127, 296, 127)
    c.dot(298, 114, INK)
    with c.shining():
        for side in (-1, 1):
            for i in range(frame, 40, 4):
                t = i / 39
                c.box(300 + side * 22 * t, 110 - 28 * t + 60 * t * t, 1, 2, "#a9d8f0")
    return c


def cat(frame: int) -> Canvas:
    c = Canvas(20, 26, 236, 96)
    c.ball(245, 108, 5, 6, "#e08f4c")
    c.ball(245, 101, 4, 3.5, "#e08f4c")
    for x in (242, 247):
        c.box(x, 96, 1, 3, "#e08f4c")
    c.line("#e08f4c", 2, 248, 112, 250, 116, 250 + (-2, 0, 2, 0)[frame % 4], 120)
    with c.shining():
        for x in (243, 246) if frame < 4 else ():
            c.dot(x, 101, "#d8ff8a")
    return c


def square() -> None:
    lamps = [Lamp(x, 72, 62) for x in (148, 556)] + [Lamp(x, 146, 105, flat=2.6) for x in (148, 556)]
    lamps += [Lamp(445, 104, 105, COLD, 0.6), Lamp(445, 148, 110, COLD, 0.5, 3), Lamp(290, 135, 75, COLD, 0.35)]
    light = Light(DARK, [*lamps, Lamp(40, 118, 60, power=0.6)])
    save("sky", *(sky(448, twinkle=frame).picture for frame in range(3)))

    far = Canvas(520, 180)
    ridge(far, 520, 62, 34, "#2b2a5e", 1)
    ridge(far, 520, 84, 22, "#222252", 2)
    rooftops(far, 0, 520, 92, 11, "#2d2d60")
    rooftops(far, 3, 520, 104, 17, NIGHT)
    save("square-far", far.picture)

    c = Canvas(640, 180)
    c.box(0, 128, 640, 52, paving(STONE, "#a08f92", 320, 40, 11, 0.5))
    c.box(0, 128, 640, 4, INK + "50")
    c.box(0, 115, 640, 14, blocks(STONE))
    c.slab(0, 112, 640, 4, tone(STONE, 1))
    house(c, 22, 44, 68, ROSE, TEAL)
    house(c, 90, 34, 74, PLASTER, RED)
    house(c, 536, 42, 68, MINT, WOOD)
    bush(c, 348, 108, 13, 21)
    bush(c, 624, 96, 20, 20)
    clock_tower(c)
    clock_face(c, STONE)
    baths(c)
    for x in (148, 556):
        street_lamp(c, x, 138)
    for x, way in ((10, -1), (624, 1)):
        c.box(x, 100, 2, 34, WOOD)
        c.shape(CREAM, x + 1 - way * 8, 102, x + 1 + way * 7, 102, x + 1 + way * 11, 106, x + 1 + way * 7, 110, x + 1 - way * 8, 110)
    footprints(c, 350, 166, 440, 138, 9)
    save("square", c.lit(light))

    face = Canvas(34, 34, 178, 20)
    clock_face(face, FLAME)
    save("clock", face.picture)
    save("fountain", *(fountain(frame).lit(light) for frame in range(4)))
    save("cat", *(cat(frame).lit(Light("#9a90b8")) for frame in range(5)))

    near = Canvas(712, 180)
    for x in (-4, 250, 420, 708):
        bush(near, x, 182, 34, 13, "#141a38")
    for left, right in ((-10, 170), (560, 730)):
        for x in range(left, right):
            y = 2 + 16 * sin((x - left) / (right - left) * pi)
            near.dot(x, y, INK)
            if x % 14 == 0:
                near.shape(("#6a2f4c", "#2a5468", "#80643e")[x // 14 % 3], x, y, x + 9, y + 1, x + 4, y + 11)
    save("square-near", near.picture)


def boat(c: Canvas) -> None:
    c.line(WOOD, 3, 150, 108, 141, 14)
    c.line(OAK, 1, 88, 96, 141, 18, 232, 101)
    c.line(tone(CREAM, -1), 5, 148, 72, 104, 78)
    c.line(WOOD, 2, 150, 75, 100, 82)
    for x in range(108, 148, 9):
        c.box(x, 74 - (x - 104) / 8, 1, 8, OAK)
    c.shape(RED, 141, 14, 158, 17, 142, 22)
    c.shape(boards(CREAM, 4), 116, 88, 146, 85, 148, 110, 118, 110)
    c.line(RED, 3, 114, 88, 148, 85)
    with c.shining():
        c.oval(131, 96, 4, 4, FLAME)
    c.oval(131, 96, 5, 5, BRASS, 0.7)
    c.shape(boards(TEAL, 4, upright=False), 84, 96, 130, 106, 234, 103, 226, 130, 205, 136, 120, 136, 98, 122)
    c.shape(mottle(tone(RED, -1), 3, 2), 100, 123, 227, 125, 226, 130, 205, 136, 120, 136)
    c.line(CREAM, 3, 84, 96, 130, 106, 233, 103)
    for x in (140, 170, 200):
        c.oval(x, 116, 4.5, 4.5, IRON, 0.45)
        c.box(x, 107, 1, 5, PLASTER)
    c.line(IRON, 1, 228, 102, 228, 74, 221, 74)
    lantern(c, 221, 84)


def quay(c: Canvas) -> None:
    c.shape(blocks(tone(STONE, -1), 13, 7), 210, 176, 244, 134, 244, 142, 214, 184)
    c.shape(paving(STONE, "#a08f92", 320, 40, 12, 0.5), 244, 132, 400, 132, 400, 180, 212, 180)
    c.line(tone(STONE, 1), 3, 244, 132, 212, 180)
    c.box(322, 58, 78, 76, boards(tone(RED, -0.5), 5, upright=False))
    c.shape(blocks(SLATE, 6, 4), 312, 62, 336, 32, 400, 32, 400, 62)
    c.box(322, 62, 78, 4, INK + "68")
    window(c, 368, 80, 16, 22, True, CREAM)
    for i in range(0, 30, 4):
        c.line(PLASTER, 1, 327 + i, 72, 331 + i * 0.7, 108 - abs(i - 14))
        c.line(PLASTER, 1, 327 + i / 8, 74 + i, 342, 78 + i, 355 - i / 8, 74 + i)
    cask(c, 326, 138)
    cask(c, 346, 136, 16, 18)
    c.box(263, 108, 2, 28, WOOD)
    notice(c, 253, 96, 22, 20, IRON, CREAM)
    street_lamp(c, 298, 138)
    c.line(PLASTER, 1, 232, 106, 238, 126, 247, 137)
    c.box(244, 133, 7, 9, barrel(IRON, 244, 7))
    c.ball(247.5, 133, 5, 2.5, IRON)


def harbour() -> None:
    lamps = [Lamp(298, 72, 66), Lamp(298, 150, 115, flat=2.4), Lamp(215, 88, 85, power=0.9)]
    light = Light(DARK, [*lamps, Lamp(64, 158, 62, "#e0a0e0", 0.5, 2)])

    def mud(x: int, y: int) -> Paint:
        wet = noise(x / (y - 70) * 1.4, 520 / (y - 70), 4) + noise(x / 9, y / 2) * 0.14
        if wet > 0.74:
            return "#ffffff" if chance(x, y) > 0.985 else "#a79ae0" if y < 112 else "#8286cf"
        return tone("#8a7268", 1 if wet > 0.69 else band(wet * 3 - 2, x, y) * 0.5)

    far = Canvas(400, 180)
    far.shape("#222252", 0, 72, 20, 74, 48, 80, 74, 89, 0, 89)
    far.shape(lambda x, y: "#6e6ca6" if y // 7 % 2 else "#5c3560", 27, 77, 29, 48, 35, 48, 37, 78)
    far.shape(NIGHT, 27, 43, 32, 37, 37, 43)
    far.box(29, 43, 6, 5, FLAME)
    far.shape("#ffd87322", 35, 44, 120, 30, 120, 56, 35, 47)
    rooftops(far, 262, 330, 92, 15, NIGHT)
    save("harbour-sky", sky(400, 92).picture.paste(far.picture))

    c = Canvas(400, 180)
    c.box(0, 88, 400, 92, mud)
    c.shadow(160, 135, 74)
    c.oval(76, 163, 82, 17, mottle("#d9bb8a", 8, 2))
    for i in range(26):
        c.ball(chance(i, 8) * 150, 150 + chance(i, 9) * 28, 2, 1.2, (CREAM, STONE, ROSE)[i % 3])
    c.line(IRON, 2, 50, 108, 56, 128)
    c.line(IRON, 2, 46, 124, 50, 130, 58, 130, 65, 121)
    c.line(IRON, 1, 46, 114, 57, 111)
    save("harbour-mud", c.lit(light))

    def sea(frame: int) -> Canvas:
        def at(x: int, y: int) -> Paint:
            wave = noise(x / (3 + (y - 86) / 7) + sin(frame * pi / 2 + y) * 0.5, y / 1.4)
            if wave > 0.42 + abs(x - 84) / (28 + (y - 86) * 0.9):
                return MOON
            return tone("#35579c", band(wave * 2.6 - 1.2 - (y - 88) / 60, x, y) * 0.6)

        water = Canvas(400, 180)
        water.box(0, 88, 400, 92, at)
        return water

    save("harbour-sea", *(sea(frame).picture for frame in range(4)))
    c = Canvas(400, 180)
    rooftops(c, 250, 330, 104, 19, "#5a5890")
    c.box(244, 120, 90, 13, blocks(STONE))
    boat(c)
    quay(c)
    save("harbour", c.lit(light))

    plank = Canvas(92, 12, 140, 155)
    plank.shape(boards(tone(WOOD, 1.4), 3, upright=False), 143, 157, 231, 157, 228, 164, 140, 164)
    plank.box(140, 164, 88, 2, OAK)
    save("plank", plank.lit(Light("#8884b0", lamps)))
    blobs = [Canvas(22, 18) for _ in range(2)]
    for frame, blob in enumerate(blobs):
        jellyfish(blob, 11, 9 + frame, 8 + frame, 6 - frame)
    save("jellyfish", *(blob.picture for blob in blobs))

    near = Canvas(400, 180)
    for x, top in ((4, 138), (16, 152), (384, 164)):
        near.box(x, top, 10, 50, barrel("#221c3c", x, 10))
        near.oval(x + 5, top, 5, 2, DUSK)
        near.box(x - 1, top + 7, 12, 3, "#3d3554")
    save("harbour-near", near.picture)


def bough(c: Canvas, x: float, y: float, angle: float, length: float, width: float) -> None:
    u, v = x + sin(angle) * length, y - cos(angle) * length
    c.line(mottle(tone(WOOD, -1), 2, 7, 0.7), width, x, y, u, v)
    for side in (-1, 1) if length > 6 else ():
        bend = side * (0.3 + chance(u, v, side) * 0.45)
        bough(c, u, v, angle + bend, length * (0.62 + chance(v, u) * 0.16), max(1, width * 0.6))


def hill() -> None:
    light = Light("#6068a8", [Lamp(362, 84, 62), Lamp(338, 130, 100, flat=2.4), Lamp(120, 135, 130, COLD, 0.25, 2)])
    c = sky(400, 112)
    with c.shining():
        ridge(c, 400, 84, 24, "#2b2a5e", 5)
        c.ball(196, 108, 9, 9, "#3f8f9c")
        c.box(166, 92, 6, 24, NIGHT)
        c.shape(NIGHT, 165, 92, 169, 85, 173, 92)
    rooftops(c, 0, 290, 108, 8, "#262658")
    rooftops(c, 2, 290, 116, 11, NIGHT)
    c.bright = set(range(400 * 180))
    c.shape(mottle(GRASS, 12, 3, 0.5), 0, 130, 70, 124, 170, 132, 240, 124, 300, 112, 400, 110, 400, 180, 0, 180)
    c.shape(mottle("#b59a78", 5, 2), 324, 118, 346, 118, 322, 140, 250, 160, 120, 172, 0, 176, 0, 160, 120, 159, 240, 148, 304, 134)
    for i in range(300):
        x, y = chance(i, 4) * 400, 128 + chance(i, 5) * 52
        c.line(tone(GRASS, i % 3 - 1), 1, x, y, x + i % 3 - 1, y - (y - 116) / 22)
        if i % 11 == 0:
            c.dot(x, y - 3, CREAM)
    dome(c, 338, 62, 42, 40, COPPER)
    c.shape(INK, 312, 34, 322, 27, 314, 62, 301, 62)
    c.line(BRASS, 7, 308, 52, 284, 58)
    c.line(tone(BRASS, 1.5), 1, 308, 49, 284, 55)
    c.box(296, 62, 84, 56, blocks(CREAM, 11, 6, 0.7))
    c.box(368, 62, 12, 56, INK + "48")
    c.slab(292, 60, 92, 4, STONE)
    door(c, 326, 86, 20, 32, TEAL)
    window(c, 304, 78, 9, 16, True)
    lantern(c, 360, 88)
    bush(c, 388, 110, 18, 13)
    bush(c, 292, 116, 11, 6)
    for x in range(196, 276, 11):
        if x != 229:
            c.shape(boards(PLASTER), x, 136 - (x - 196) / 7, x, 111 - (x - 196) / 9, x + 3, 107 - (x - 196) / 9, x + 6, 111 - (x - 196) / 9, x + 6, 136 - (x - 196) / 7)
    c.line(WOOD, 2, 194, 120, 280, 110)
    c.shadow(46, 137, 22)
    c.shape(mottle(tone(WOOD, -1), 2, 7, 0.7), 30, 138, 40, 120, 52, 120, 62, 138)
    bough(c, 46, 126, 0.06, 42, 13)
    c.line(mottle(tone(WOOD, -1), 2, 7, 0.7), 4, 48, 90, 84, 64, 120, 52)
    c.line(tone(WOOD, -1), 2, 120, 52, 150, 50, 156, 45)
    c.line(CREAM, 1, 146, 51, 146, 58, 148, 60, 150, 58)
    c.shadow(104, 146, 30)
    c.shape(mottle(STONE, 6, 4, 0.6), 76, 146, 82, 132, 124, 128, 132, 145, 108, 149)
    c.shape(tone(STONE, 1), 82, 132, 92, 127, 120, 125, 126, 130, 108, 134)
    save("hill", c.lit(light))

    board = Canvas(14, 32, 226, 104)
    board.line(tone(PLASTER, 1), 6, 230, 132, 236, 108)
    board.line(WOOD, 1, 230, 131, 235, 110)
    save("paling", board.lit(Light("#9a98c8")))
    decoy = Canvas(48, 48, 124, 44)
    for reach in (24, 19, 14):
        decoy.oval(148, 68, reach, reach, MOON + "1c")
    cheese(decoy, 148, 68, 10, MOON)
    save("decoy", decoy.picture)
    near = Canvas(400, 180)
    bush(near, 396, 178, 42, 20, "#141a38")
    for i in range(90):
        x = chance(i, 6) * 400
        near.line("#141a38", 1, x, 180, x + i % 5 - 2, 176 - chance(i, 7) * 9)
    save("hill-near", near.picture)


def title() -> None:
    c = sky(400, 190, 225)
    ridge(c, 400, 150, 30, "#2b2a5e", 1)
    rooftops(c, 0, 400, 176, 13, "#262658")
    c.box(338, 132, 20, 80, NIGHT)
    c.shape(INK, 334, 133, 348, 110, 362, 133)
    c.oval(348, 145, 6, 6, FLAME)
    c.line(INK, 1, 345, 142, 348, 145, 351, 142)
    rooftops(c, -4, 400, 200, 23, "#16153a")
    for reach in (84, 68, 55):
        c.oval(72, 142, reach, reach, COLD + "14")
    moon = Canvas(64, 66, -32, -64, zoom=2)
    moon_face(moon, -28, blink=True)
    c.picture.paste(moon.picture.outlined(), 8, 70)
    for x in (30, 112):
        c.line(BRASS, 6, x, 204, x + (x - 71) / 8, 217)
    c.shape(fade([CREAM, "#c9c6d9", "#8d8aa3"], 180, 214), 12, 180, 132, 180, 126, 200, 110, 211, 34, 211, 18, 200)
    for i in range(30):
        c.ball(14 + i * 4, 176 - chance(i, 1) * 5, 4 + chance(i, 2) * 3, 4 + chance(i, 2) * 2, "#e6fbff", 0.4)
    c.line(CREAM, 5, 9, 181, 135, 181)
    for x, y, r in ((126, 150, 4), (134, 128, 3), (16, 138, 3), (124, 108, 2), (10, 116, 2)):
        c.oval(x, y, r, r, "#bfeedd", 0.6)
    save("title", c.picture)
