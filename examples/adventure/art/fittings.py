"""Things that several scenes have."""

from math import cos, pi, sin

from paint import (
    BRASS,
    CREAM,
    DUSK,
    FLAME,
    GRASS,
    INK,
    IRON,
    OAK,
    SKY,
    STONE,
    WOOD,
    Brush,
    Canvas,
    Paint,
    band,
    barrel,
    boards,
    chance,
    fade,
    noise,
    tone,
)


def sky(width: int, horizon: int = 130, height: int = 180, twinkle: int = 0) -> Canvas:
    """With the Milky Way across it. Each `twinkle` has other stars at their brightest."""

    def at(x: int, y: int) -> Paint:
        way = max(0, 1 - abs(y - 85 + x * 0.2) / 34) * (noise(x / 17, y / 9) + noise(x / 5, y / 4) / 2)
        return SKY[min(band((y / horizon) ** 1.4 * 5 + way * 1.7, x, y), 5)]

    c = Canvas(width, height)
    c.box(0, 0, width, height, at)
    for i in range(width * 2 // 3):
        x, y = int(chance(i, 1) * width), int(chance(i, 2) ** 1.3 * horizon * 0.9)
        c.dot(x, y, ("#5d5f9e", "#8d92c9", "#5d5f9e", "#dfe3ff", "#ffe9b0")[i % 5])
        if i % 14 == 3 and (i // 14 + twinkle) % 3:
            c.box(x - 1, y, 3, 1, "#dfe3ff80")
            c.box(x, y - 1, 1, 3, "#dfe3ff80")
    return c


def ridge(c: Canvas, width: int, top: float, swell: float, brush: Brush, seed: int) -> None:
    for x in range(width):
        y = top + swell * (noise(x / 60, 0, seed) + noise(x / 13, 0, seed) / 6)
        c.box(x, y, 1, 230 - y, brush)


def rooftops(c: Canvas, left: int, right: int, top: int, size: int, paint: Paint) -> None:
    for x in range(left, right, size):
        y = top + int(chance(x, top) * size * 0.8)
        c.box(x, y, size - 1, size * 3, paint)
        c.shape(tone(paint, -1.2), x - 2, y + 1, x + size / 2, y - size * 0.55, x + size + 1, y + 1)
        c.box(x + size * 0.7, y - size * 0.5, 2, size * 0.4, tone(paint, -1.2))
        with c.shining():
            for i in range(3):
                if chance(x, i, top) > 0.5:
                    c.box(x + 2 + i % 2 * size // 2, y + 3 + i // 2 * 6, 1 + size // 12, 2 + size // 14, "#f0b25c")


def window(c: Canvas, x: int, y: int, w: int, h: int, lit: bool, shutters: Paint | None = None) -> None:
    c.arch(x - 2, y - 2, w + 4, h + 3, tone(CREAM, -1))
    c.arch(x - 1, y - 1, w + 2, h + 1, OAK)
    with c.shining():
        c.arch(x, y, w, h, fade([FLAME, "#f5a74e", "#d9763d"] if lit else ["#1b1c45", DUSK], y + 2, y + h + 3))
    c.box(x + w // 2, y, 1, h, OAK)
    c.box(x, y + h * 0.45, w, 1, OAK)
    c.slab(x - 3, y + h, w + 6, 3, STONE)
    for side in (x - 7, x + w + 2) if shutters else ():
        c.box(side, y + 1, 5, h - 1, boards(shutters or OAK, 2, upright=False))


def door(c: Canvas, x: int, y: int, w: int, h: int, paint: Paint = WOOD) -> None:
    c.arch(x - 4, y - 4, w + 8, h + 4, lambda u, v: tone(STONE, -1.4 if v % 7 == 0 else 0.4))
    c.arch(x - 1, y - 1, w + 2, h + 1, INK)
    c.arch(x, y, w, h, boards(paint, 5))
    for hinge in (y + h * 0.35, y + h * 0.8):
        c.box(x, hinge, w * 0.6, 2, IRON)
    c.ball(x + w - 4, y + h * 0.6, 2, 2, BRASS)


def lantern(c: Canvas, x: int, y: int) -> None:
    c.shape(IRON, x - 7, y - 5, x, y - 12, x + 1, y - 12, x + 8, y - 5)
    c.shape(IRON, x - 6, y - 5, x + 7, y - 5, x + 4, y + 7, x - 3, y + 7)
    with c.shining():
        c.shape(fade([FLAME, "#f5a74e"], y, y + 6), x - 5, y - 4, x + 6, y - 4, x + 3, y + 5, x - 2, y + 5)
        c.oval(x + 0.5, y + 1, 1.5, 3, "#fffbe6")


def street_lamp(c: Canvas, x: int, foot: int) -> None:
    c.shadow(x, foot, 8)
    c.box(x - 1, foot - 60, 3, 60, barrel(IRON, x - 1, 3))
    c.box(x - 3, foot - 14, 7, 14, barrel(IRON, x - 3, 7))
    c.box(x - 7, foot - 55, 15, 1, IRON)
    lantern(c, x, foot - 66)


def column(c: Canvas, x: int, top: int, foot: int, w: int, paint: Paint = CREAM) -> None:
    c.box(x, top, w, foot - top, barrel(paint, x, w))
    for flute in range(x + 2, x + w - 1, 3):
        c.box(flute, top, 1, foot - top, INK + "22")
    c.slab(x - 3, top, w + 6, 4, paint)
    c.slab(x - 1, top + 4, w + 2, 2, BRASS)
    c.slab(x - 2, foot - 6, w + 4, 6, paint)


def bush(c: Canvas, x: float, y: float, rx: float, ry: float, paint: Paint = GRASS) -> None:
    for i in range(int(rx * ry / 2.2)):
        turn, out = chance(i, x) * 2 * pi, chance(i, y, 1) ** 0.5
        u, v = cos(turn) * out, sin(turn) * out
        c.oval(x + u * rx, y + v * ry, 2.4, 1.6, tone(paint, round(-v * 1.3 - u * 0.4 + chance(i, 3) * 1.4 - 1.2)))


def palm(c: Canvas, x: int, y: int, size: float, paint: Paint = GRASS) -> None:
    for frond in range(9):
        lean = (frond - 4) / 4
        for i in range(2, 18):
            t = i / 17
            u, v = x + lean * size * t * 0.8, y - size * (t * (1.7 - abs(lean) * 0.3) - t * t * (0.5 + abs(lean) * 0.5))
            leaf = size * 0.14 * sin(t * 2.9)
            c.line(tone(paint, frond % 3 * 0.7 - 1), 1, u - leaf, v + leaf, u, v, u + leaf, v + leaf)


def cask(c: Canvas, x: int, foot: int, w: int = 18, h: int = 22) -> None:
    c.shadow(x + w / 2, foot, w * 0.7)
    c.box(x + 1, foot - h, w - 2, h, barrel(WOOD, x, w))
    c.box(x, foot - h + 4, w, h - 8, barrel(WOOD, x, w))
    for stave in range(x + 3, x + w - 1, 4):
        c.box(stave, foot - h, 1, h, INK + "48")
    for hoop in (foot - h + 4, foot - 6):
        c.box(x, hoop, w, 2, barrel(IRON, x, w))
    c.oval(x + w / 2, foot - h, w / 2 - 1, 2.5, tone(WOOD, 0.8))


def scribble(c: Canvas, x: int, y: int, w: int, rows: int, paint: Paint, gap: int = 3) -> None:
    """Writing that is in no language."""
    for row in range(rows):
        for u in range(x, x + w - int(chance(row, x) * w / 3)):
            if chance(u, row, y) > 0.22:
                c.dot(u, y + row * gap, paint)


def notice(c: Canvas, x: int, y: int, w: int, h: int, paper: Paint = CREAM, ink: Paint = OAK) -> None:
    c.slab(x, y, w, h, WOOD)
    c.box(x + 2, y + 2, w - 4, h - 4, paper)
    scribble(c, x + 4, y + 5, w - 8, (h - 7) // 3, ink)


def wheel(c: Canvas, x: float, y: float, r: float, turn: float = 0) -> None:
    for spoke in range(8):
        a = turn + spoke * pi / 4
        c.line(tone(WOOD, 1), 1, x - 0.5, y - 0.5, x - 0.5 + cos(a) * r * 1.35, y - 0.5 + sin(a) * r * 1.35)
    c.oval(x, y, r, r, WOOD, 0.68)
    c.ball(x, y, 2, 2, BRASS)


def life_ring(c: Canvas, x: float, y: float, r: float) -> None:
    def at(u: int, v: int) -> Paint:
        stripe = (u + 0.5 > x * c.zoom) == (v + 0.5 > y * c.zoom)
        return tone("#e0525a" if stripe else CREAM, -0.8 * (v > (y + r * 0.55) * c.zoom))

    c.oval(x, y, r, r, at, 0.48)


def footprints(c: Canvas, x0: int, y0: int, x1: int, y1: int, count: int) -> None:
    with c.shining():
        for i in range(count):
            x, y = x0 + (x1 - x0) * i / (count - 1), y0 + (y1 - y0) * i / (count - 1) + i % 2 * 4
            c.oval(x, y, 5, 2, "#a8f0e030")
            c.oval(x, y, 3, 1, "#bfeedd")
