"""The observatory, and the lobby, the pool and the cellar of the baths."""

from math import cos, pi, sin

from cast import bucket, cheese, cosy
from fittings import cask, column, door, footprints, lantern, life_ring, notice, palm, scribble, wheel, window
from paint import (
    BRASS,
    BRICK,
    COLD,
    COPPER,
    CREAM,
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
    SKY,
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


def books(c: Canvas, left: int, right: int, foot: int) -> None:
    x = left
    while x < right - 3:
        w, h = 2 + int(chance(x, foot) * 3), 9 + int(chance(foot, x) * 6)
        c.box(x, foot - h, w, h, barrel((RED, TEAL, PLASTER, SLATE, GRASS, WOOD)[int(chance(x, foot, 2) * 6)], x, w))
        c.box(x, foot - h + 2, w, 1, BRASS)
        x += w


def table(c: Canvas, x: int, top: int, w: int, foot: int) -> None:
    c.shadow(x + w / 2, foot, w * 0.6)
    for leg in (x + 3, x + w - 6):
        c.box(leg, top, 3, foot - top, barrel(WOOD, leg, 3))
    c.slab(x, top, w, 4, WOOD)


def observatory() -> None:
    light = Light("#625c94", [Lamp(236, 40, 190, power=0.9), Lamp(220, 150, 170, power=0.4, flat=3)])
    c = Canvas(400, 180)
    c.box(0, 0, 400, 132, mottle(SLATE, 14, 9))
    for i in range(60):
        c.dot(chance(i, 1) * 400, 30 + chance(i, 2) * 66, BRASS)
    c.box(0, 102, 400, 30, boards(OAK, 9))
    c.slab(0, 100, 400, 3, WOOD)
    c.oval(200, -22, 270, 54, boards(COPPER, 4, upright=False))
    for rib in range(-4, 5):
        c.line(OAK, 3, 200 + rib * 26, -4, 200 + rib * 50, 30 - rib * rib * 1.1)
    c.oval(200, -22, 272, 56, WOOD, 0.93)
    c.box(0, 132, 400, 48, paving(WOOD, tone(WOOD, -0.6), 200, 30, 13))
    c.box(0, 132, 400, 3, INK + "60")
    c.oval(205, 158, 92, 16, mottle(tone(RED, -1), 3, 2))
    c.oval(205, 158, 86, 13, BRASS, 0.93)
    c.arch(62, 26, 72, 76, WOOD)
    with c.shining():
        c.arch(66, 30, 64, 69, fade(SKY, 26, 104))
        for i in range(22):
            c.dot(72 + chance(i, 3) * 52, 44 + chance(i, 4) * 36, "#dfe3ff")
        c.box(70, 82, 9, 17, NIGHT)
        c.shape(NIGHT, 68, 82, 74, 73, 81, 82)
        c.shape(NIGHT, 79, 99, 88, 90, 98, 96, 110, 89, 130, 99)
    c.slab(58, 99, 80, 4, WOOD)
    c.shadow(166, 140, 26)
    for foot in (148, 168, 186):
        c.line(OAK, 4, 166, 100, foot, 139)
    for x0, x1, width in ((184, 204, 5), (150, 184, 12), (104, 150, 18)):
        for shade, lift, share in ((-1.6, 0, 1), (0, 0.14, 0.62), (1.8, 0.26, 0.14)):
            y0, y1 = (66 + (x - 104) * 0.42 - lift * width for x in (x0, x1))
            c.line(tone(BRASS, shade), max(1, width * share), x0, y0, x1, y1)
    c.line(OAK, 2, 152, 77, 145, 93)
    c.oval(100, 65, 4, 8, "#a9d8f0")
    c.oval(166, 102, 8, 8, IRON)
    c.oval(166, 102, 6, 6, BRASS, 0.6)
    notice(c, 252, 50, 62, 44, "#2f4f48", MINT)
    c.box(255, 53, 56, 17, "#2f4f48")
    c.line(CREAM, 1, 262, 61, 304, 61)
    for x, r in ((265, 5), (286, 3), (302, 2)):
        c.oval(x, 61.5, r, r, CREAM)
    c.slab(4, 34, 48, 100, OAK)
    for foot in range(54, 132, 19):
        c.box(7, foot - 17, 42, 17, INK)
        books(c, 8, 49, foot)
    door(c, 358, 78, 28, 54, TEAL)
    c.line(IRON, 1, 236, 0, 236, 30)
    lantern(c, 236, 40)
    table(c, 298, 118, 44, 142)
    c.box(312, 115, 8, 3, BRASS)
    c.line(IRON, 1, 309, 117, 310, 110, 322, 110, 323, 117)
    c.ball(316, 104, 7, 6, CREAM)
    c.line(CREAM, 2, 310, 105, 305, 100)
    c.oval(324, 104, 3, 4, CREAM, 0.5)
    c.ball(316, 98, 2, 2, TEAL)
    c.box(330, 114, 5, 4, CREAM)
    for i in range(7):
        u, v = 100 + chance(i, 7) * 220, 140 + chance(i, 8) * 34
        c.shape(PLASTER, u, v, u + 9, v - 1, u + 12, v + 3, u + 2, v + 4)
    save("observatory", c.lit(light))

    def orrery(frame: int) -> Canvas:
        o = Canvas(56, 60, 56, 104)
        o.shadow(84, 160, 16)
        o.shape(barrel(WOOD, 72, 24), 72, 161, 81, 152, 81, 138, 87, 138, 87, 152, 96, 161)
        o.ball(84, 137, 17, 4, WOOD)
        o.line(BRASS, 1, 84, 136, 84, 120)
        o.line(BRASS, 1, 84, 133, 101, 133, 101, 124)
        for reach, speed, paint in ((12, 2, RED), (21, 1, WATER)):
            a = frame * speed * pi / 6
            x, y = 84 + cos(a) * reach, 124 + sin(a) * reach / 5
            o.line(BRASS, 1, 84, 130, x, y + 5, x, y)
            o.ball(x + 0.5, y - 1, 2.5, 2.5, paint)
        o.ball(84.5, 118, 5, 5, FLAME)
        return o

    save("orrery", *(orrery(frame).lit(Light("#b0a0b8")) for frame in range(12)))
    model, hat, speck = Canvas(16, 16, 93, 109), Canvas(20, 18, 306, 93), Canvas(6, 6)
    cheese(model, 101, 117, 7, FLAME)
    cosy(hat, 316, 104)
    speck.oval(3, 3, 3, 3, FLAME)
    save("model", model.picture)
    save("cosy", hat.picture)
    save("far-clock", speck.picture)
    flames = [Canvas(6, 6) for _ in range(2)]
    for frame, flame in enumerate(flames):
        flame.oval(3, 3.5, 2, 2.5 - frame, "#f28b3a")
        flame.box(2 + frame, 3, 1, 2, MOON)
    save("flame", *(flame.picture for flame in flames))
    near = Canvas(400, 180)
    for x, pile in ((-4, 7), (24, 3), (366, 5)):
        for i in range(pile):
            near.slab(x + chance(i, x) * 6, 175 - i * 6, 32, 6, ("#33203f", "#1d2a48", "#3a2c3c")[i % 3])
    save("observatory-near", near.picture)


def tiled_wall(c: Canvas, foot: int) -> None:
    c.box(0, 0, 400, foot, mottle(PLASTER, 16, 10, 0.2))
    c.box(0, foot - 42, 400, 42, blocks(TEAL, 8, 5, 0.8))
    for y in (foot - 48, 8):
        c.box(0, y, 400, 7, lambda u, v: CREAM if abs(u % 8 - 4) + abs((v - y) - 3) < 3 else tone(TEAL, -1.5))  # noqa: B023
        c.slab(0, y - 1, 400, 2, BRASS)


def potted_palm(c: Canvas, x: int, foot: int) -> None:
    c.shadow(x, foot, 12)
    palm(c, x, foot - 14, 40)
    c.shape(barrel(BRICK, x - 9, 18), x - 9, foot - 15, x + 9, foot - 15, x + 6, foot, x - 6, foot)
    c.slab(x - 10, foot - 17, 20, 3, BRICK)


def lobby() -> None:
    lamps = [Lamp(x, 44, 120, power=0.75) for x in (136, 264)]
    light = Light("#6a6498", [*lamps, Lamp(345, 112, 105, COLD, 0.6), Lamp(200, 152, 170, power=0.5, flat=3)])
    c = Canvas(400, 180)
    tiled_wall(c, 128)
    c.box(0, 128, 400, 52, paving(CREAM, BRICK, 200, 20, 24))
    c.box(0, 128, 400, 3, INK + "60")
    c.arch(156, 20, 88, 108, BRASS)
    c.arch(159, 23, 82, 105, boards(OAK))
    with c.shining():
        for ray in range(9):
            a, b = ray * pi / 9 + 0.03, (ray + 1) * pi / 9 - 0.03
            paint = ("#d9763d", "#3f8f9c", "#f0b25c")[min(ray, 8 - ray) % 3]
            c.shape(paint, 200, 60, 200 + cos(a) * 36, 60 - sin(a) * 34, 200 + cos(b) * 36, 60 - sin(b) * 34)
    c.oval(200, 60, 8, 8, BRASS)
    c.box(160, 60, 80, 9, boards(OAK))
    for y in (62, 80, 98):
        c.slab(160, y, 80, 2, WOOD)
    for x in (163, 174, 216, 227):
        for y in (76, 72, 68, 94, 90):
            c.slab(x, y, 10, 4, (CREAM, ROSE, MINT)[(x + y // 4) % 3])
    door(c, 56, 76, 28, 52, IRON)
    c.shape(FLAME, 70, 82, 76, 92, 64, 92)
    notice(c, 102, 56, 30, 50)
    c.box(108, 60, 18, 2, RED)
    c.slab(272, 54, 28, 34, BRASS)
    c.box(275, 57, 22, 28, tone(GRASS, -2))
    c.ball(286, 83, 9, 8, RED)
    c.box(275, 85, 22, 6, BRASS)
    c.ball(286, 69, 5, 6, ROSE)
    c.line(CREAM, 2, 279, 69, 283, 72, 288, 72, 292, 69)
    c.box(280, 62, 12, 3, CREAM)
    for x in (283, 287):
        c.dot(x, 67, INK)
    c.arch(316, 44, 58, 84, blocks(CREAM, 7, 7, 0.6))
    with c.shining():
        c.arch(322, 50, 46, 78, fade([MOON, "#bfeedd", "#8fdad0", "#4fb0b8"], 60, 130))
    for side in (0, 1):
        x, way = (322, 1) if side else (368, -1)
        c.shape(boards(RED, 3), x, 66, x + way * 9, 54, x + way * 22, 50, x + way * 5, 98, x + way * 8, 128, x, 128)
    for x in (136, 264):
        c.line(BRASS, 1, x, 0, x, 36)
        with c.shining():
            c.ball(x + 0.5, 42, 7, 7, "#ffe9b0", 0.4)
        c.ball(x + 0.5, 35, 4, 2, BRASS)
    column(c, 28, 0, 132, 14)
    column(c, 384, 0, 132, 14)
    potted_palm(c, 302, 134)
    footprints(c, 20, 160, 250, 162, 13)
    footprints(c, 268, 156, 340, 133, 5)
    save("lobby", c.lit(light))

    desk = Canvas(104, 48, 148, 98)
    desk.shadow(200, 141, 52)
    desk.box(154, 114, 92, 28, boards(WOOD, 4))
    for x in (159, 188, 217):
        desk.slab(x, 120, 24, 16, TEAL)
        desk.oval(x + 12, 128, 4, 4, BRASS, 0.55)
    desk.slab(150, 111, 100, 5, CREAM)
    desk.ball(166, 109, 4, 3, BRASS)
    desk.dot(166, 105, BRASS)
    desk.slab(220, 102, 24, 9, OAK)
    desk.line(RED, 2, 224, 102, 222, 98)
    desk.ball(234, 101, 4, 2, FLAME)
    save("desk", desk.lit(light))
    near = Canvas(400, 180)
    palm(near, 396, 196, 58, "#14243c")
    save("lobby-near", near.picture)


def pool() -> None:
    light = Light("#4c568f", [Lamp(200, 100, 215, "#c8f0d0", 0.85, 1.2)])
    c = Canvas(400, 180)
    tiled_wall(c, 108)
    for x in (84, 142, 218, 276):
        c.arch(x - 3, 43, 46, 65, blocks(CREAM, 6, 6, 0.6))
        c.arch(x, 46, 40, 62, lambda u, v: tone(BRASS if chance(u // 2, v // 2) > 0.94 else SLATE, chance(u // 2, v // 2, 1) // 0.34 * 0.4 - 1))
        window(c, x + 13, 58, 14, 26, False)
    c.oval(200, -8, 190, 46, blocks(TEAL, 6, 4))
    c.oval(200, -8, 192, 48, CREAM, 0.93)
    c.oval(200, 4, 60, 23, BRASS)
    with c.shining():
        c.oval(200, 4, 56, 20, fade(SKY[:4], 0, 26))
        for i in range(24):
            c.dot(160 + chance(i, 3) * 80, chance(i, 4) * 17, "#dfe3ff")
    c.box(0, 108, 400, 72, paving(CREAM, MINT, 200, 0, 20))
    c.box(0, 108, 400, 3, INK + "60")
    for x in (66, 128, 262, 322):
        column(c, x, 30 if 100 < x < 300 else 20, 112, 11)
    c.arch(8, 52, 42, 58, CREAM)
    with c.shining():
        c.arch(12, 56, 34, 54, fade(["#5c3560", "#a8573f", "#d9763d"], 56, 112))
    c.oval(200, 134, 122, 26, tone(STONE, -1))
    c.oval(200, 132, 122, 26, blocks(CREAM, 11, 60, 0.5))
    c.oval(200, 132, 113, 21, blocks(TEAL, 5, 4))
    c.line(IRON, 1, 256, 10, 372, 24, 372, 96)
    c.line(IRON, 1, 256, 13, 368, 27, 368, 96)
    c.oval(370, 26, 5, 5, BRASS, 0.3)
    c.slab(361, 86, 19, 28, IRON)
    c.slab(368, 95, 5, 5, BRASS)
    c.dot(348, 62, IRON)
    potted_palm(c, 392, 128)
    save("pool", c.lit(light))

    def water(frame: int, paint: Paint) -> Canvas:
        def at(x: int, y: int) -> Paint:
            out = ((x - 200) ** 2 + ((y - 131) * 5) ** 2) ** 0.5
            ripple = sin(out / 4 - frame * pi / 2 + noise(x / 9, y / 3) * 4) > 0.8
            return tone(paint, band(3 - out / 24, x, y) * 0.7 + ripple)

        w = Canvas(228, 42, 86, 113)
        w.oval(200, 134, 111, 19, at)
        w.shape(lambda x, y: CREAM if (x // 3 + y // 2) % 2 else OAK, 122, 130 + frame // 2, 140, 130 + frame // 2, 143, 136 + frame // 2, 119, 136 + frame // 2)
        for x, piece in ((125, INK), (131, CREAM), (137, INK)):
            w.box(x, 128 + frame // 2, 2, 4, piece)
        return w

    save("water", *(water(frame, paint).picture for paint in ("#4cc0bc", "#5a9ad8") for frame in range(4)))

    def shutter(gap: int) -> Canvas:
        s = Canvas(116, 26, 142, 0)
        s.oval(200, 4, 57, 21, lambda x, y: "#00000000" if abs(x - 199.5) < gap else tone(COPPER, -1.6 if (abs(x - 199.5) - gap) % 9 < 1 else -0.3 * (y // 8)))
        return s

    save("shutter", *(shutter(gap).lit(light) for gap in (0, 8, 18, 30, 42, 54)))
    ring, pail = Canvas(20, 20, 338, 62), Canvas(20, 20, 52, 140)
    life_ring(ring, 348, 72, 9)
    bucket(pail, 62, 150)
    save("ring", ring.picture.outlined())
    save("bucket", pail.picture.outlined())
    wheels = [Canvas(28, 28) for _ in range(3)]
    for frame, each in enumerate(wheels):
        wheel(each, 14, 14, 9, frame * pi / 12)
    save("wheel", *(each.picture.outlined() for each in wheels))

    def geyser(frame: int) -> Canvas:
        g, top = Canvas(80, 140, 160, 0), max(0, 130 - frame * 26)
        for y in range(136, top - 4, -3):
            for side in (-1, 0, 1):
                spread = 9 + max(0, y - 112) * 0.7 + chance(y, frame, side) * 6
                g.ball(200 + side * spread, y, 8, 7, "#bff0f0" if side else "#f0ffff", 0.5)
        return g

    save("geyser", *(geyser(frame).picture for frame in range(8)))
    near = Canvas(400, 180)
    palm(near, 0, 200, 56, "#14243c")
    palm(near, 404, 204, 50, "#14243c")
    save("pool-near", near.picture)


def pipe(c: Canvas, width: int, *xy: float) -> None:
    c.line(tone(COPPER, -1.6), width, *xy)
    c.line(COPPER, width - 3, *(each - 1 for each in xy))
    c.line(tone(COPPER, 1.6), 1, *(each - 2 for each in xy))
    for x, y in zip(xy[::2], xy[1::2], strict=True):
        c.ball(x, y, width * 0.7, width * 0.7, BRASS)


def cellar() -> None:
    c = Canvas(400, 180)
    c.box(0, 0, 400, 134, blocks(BRICK, 11, 5))
    for x in (96, 226):
        c.arch(x - 6, 8, 122, 126, blocks(STONE, 9, 9))
        c.arch(x, 14, 110, 120, blocks(tone(BRICK, -1.2), 9, 4))
    c.box(0, 134, 400, 46, paving(STONE, SLATE, 200, 30, 22, 0.5))
    c.box(0, 134, 400, 4, INK + "60")
    c.arch(6, 40, 30, 54, INK)
    with c.shining():
        c.arch(9, 43, 24, 51, fade(["#f0b25c", "#a8573f"], 44, 100))
    for step in range(7):
        c.box(0, 94 + step * 7, 36 + step * 6, 7, blocks(STONE, 14, 7))
        c.slab(0, 93 + step * 7, 38 + step * 6, 2, tone(STONE, 1))
    pipe(c, 7, 60, -4, 60, 26, 180, 26, 180, 62, 240, 62)
    pipe(c, 12, 282, -6, 282, 34)
    pipe(c, 7, 326, 76, 372, 76, 372, 18, 404, 18)
    c.oval(372, 48, 8, 8, RED, 0.65)
    c.line(RED, 1, 365, 47, 378, 47)
    c.shadow(282, 141, 60)
    c.ball(282, 52, 48, 24, COPPER)
    c.box(234, 52, 96, 88, barrel(COPPER, 234, 96))
    for y in (52, 88, 134):
        c.box(233, y, 98, 5, barrel(IRON, 233, 98))
        for x in range(237, 330, 7):
            c.dot(x, y + 2, BRASS)
    c.arch(242, 97, 40, 40, IRON)
    c.arch(246, 101, 32, 34, INK)
    c.oval(300, 72, 11, 11, BRASS)
    c.oval(300, 72, 9, 9, CREAM)
    c.shape(RED, 300, 72, 306, 65, 309, 72)
    c.line(INK, 1, 300, 72, 297, 65)
    notice(c, 106, 62, 30, 34)
    c.box(108, 64, 26, 22, CREAM)
    c.shape(OAK, 114, 80, 115, 74, 123, 74, 124, 69, 129, 73, 126, 75, 126, 80, 124, 77, 116, 77)
    c.oval(121, 75, 10, 10, RED, 0.82)
    c.line(RED, 1, 114, 81, 127, 68)
    for y in (70, 78, 86):
        for x in range(144, 168, 2):
            c.box(x, y, 1, 5 * (x % 10 > 0), PLASTER)
    scribble(c, 144, 96, 20, 1, PLASTER)
    for i in range(170):
        lump = 340 + chance(i, 1) * 64
        c.ball(lump, 148 - chance(i, 2) * (lump - 334) * 0.6, 3.5, 3, IRON, 1.2)
    cask(c, 98, 140)
    hot = Light("#54487c", [Lamp(240, 122, 200, "#ff9040", 1.1), Lamp(20, 70, 70, power=0.5)])
    save("cellar", c.lit(hot))
    save("cellar-cold", c.lit(Light("#585c98", [Lamp(20, 70, 130, power=0.6), Lamp(200, 138, 80, power=0.4)])))

    def fire(frame: int) -> Canvas:
        def at(x: int, y: int) -> Paint:
            heat = (y - 102) / 9 + noise(x / 3, y / 7 + frame * 1.7) * 3 - 1.5 - abs(x - 262) / 14
            return ("#5c2038", RED, "#f28b3a", FLAME, MOON)[min(max(round(heat), 0), 4)]

        f = Canvas(32, 34, 246, 101)
        f.arch(246, 101, 32, 34, at)
        return f

    save("fire", *(fire(frame).picture for frame in range(4)))
    near = Canvas(400, 180)
    near.line("#1f1630", 9, -4, 174, 110, 174, 110, 190)
    near.line("#3d2440", 1, 0, 171, 108, 171)
    for y in range(0, 60, 5):
        near.oval(340, y, 2 + y // 5 % 2, 4, INK, 0.4)
    save("cellar-near", near.picture)
