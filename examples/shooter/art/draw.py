#!/usr/bin/env python3
"""Draws creatures.png and water.png, beside this script.

A creature is a function from the phase of its loop to a list of glowing strokes. It faces right, in a
square from -1 to 1. Each gets one row of the sheet, in the order of ROWS, which art.mwl follows.
"""

import struct
import zlib
from collections.abc import Callable
from functools import partial
from itertools import pairwise
from math import cos, exp, hypot, pi, sin, tau
from pathlib import Path
from typing import NamedTuple

SIZE, FRAMES, HALO = 128, 8, 11

Point = tuple[float, float]
Rgb = tuple[int, int, int]

AQUA, PINK, AMBER, LIME = (70, 235, 255), (255, 90, 200), (255, 165, 50), (150, 255, 90)
VIOLET, RED, GOLD, WHITE = (170, 120, 255), (255, 80, 100), (255, 225, 120), (255, 255, 255)


class Stroke(NamedTuple):
    points: list[Point]
    color: Rgb
    width: float = 1.5  # Half of it, in pixels.
    fill: float = 0  # Above 0, the stroke is closed, and this bright inside.


def curve(at: Callable[[float], Point], steps: int = 24) -> list[Point]:
    return [at(i / steps) for i in range(steps + 1)]


def polar(angle: float, radius: float) -> Point:
    return cos(angle) * radius, sin(angle) * radius


def oval(x: float, y: float, rx: float, ry: float) -> list[Point]:
    return curve(lambda u: (x + cos(u * tau) * rx, y + sin(u * tau) * ry))


def dot(at: Point, color: Rgb, radius: float) -> Stroke:
    return Stroke([at, at], color, radius)


def mirrored(half: list[Point]) -> list[Point]:
    return half + [(x, -y) for x, y in reversed(half)]


def ship(t: float) -> list[Stroke]:
    flap = 0.05 * sin(t)
    wings = [(0.3, 0.14), (-0.1, 0.36), (-0.5, 0.62 + flap), (-0.36, 0.26), (-0.44, 0.1)]
    hull = [(0.72, 0), (0.42, 0.15), (0.05, 0.23), (-0.3, 0.19), (-0.56, 0.08)]
    return [
        Stroke(mirrored(wings), (60, 150, 255), 1.7, 0.45),
        Stroke(mirrored(hull), AQUA, 2, 0.55),
        Stroke(oval(0.14, 0, 0.17, 0.08), WHITE, 1.5, 0.9),
        *(dot((-0.5, side * (0.62 + flap)), GOLD, 2.6 + sin(t)) for side in (-1, 1)),
    ]


def jelly(t: float) -> list[Stroke]:
    long, wide = 0.52 + 0.06 * sin(t), 0.48 - 0.07 * sin(t)
    bell = curve(lambda u: (sin(u * pi) * long, -cos(u * pi) * wide))
    hem = curve(lambda u: (-0.07 * abs(sin(u * pi * 4)), wide * (1 - 2 * u)))
    arms = [
        curve(partial(lambda k, u: (-0.06 - u * (0.76 - abs(k) * 0.1), k * wide * 0.36 + sin(u * 7 - t + k) * 0.09 * u), k))
        for k in range(-2, 3)
    ]
    return [
        *(Stroke(arm, (225, 90, 255), 1) for arm in arms),
        Stroke(bell + hem, PINK, 1.8, 0.45),
        *(Stroke(oval(0.2, y, 0.08, 0.08), (255, 190, 230), 1.1, 0.6) for y in (-0.13, 0.13)),
    ]


def pike(t: float) -> list[Stroke]:
    def swim(half: list[Point]) -> list[Point]:
        return [(x, y + 0.07 * (0.8 - x) * sin(t + x * 3)) for x, y in mirrored(half)]

    body = [(0.82, 0), (0.42, 0.15), (0.15, 0.2), (-0.2, 0.13), (-0.48, 0.04), (-0.8, 0.27), (-0.67, 0)]
    return [
        Stroke(swim([(0.3, 0.1), (-0.14, 0.5), (-0.02, 0.1)]), (255, 110, 50), 1.3, 0.4),
        Stroke(swim(body), AMBER, 1.7, 0.45),
        *(Stroke(swim([(x - 0.1, 0.09), (x, 0)]), GOLD, 0.8) for x in (0.2, 0.02)),
        dot((0.42, 0.026 * sin(t + 1.3)), WHITE, 3),
    ]


def urchin(t: float) -> list[Stroke]:
    tips = [polar(k * tau / 16, (0.72 if k % 2 else 0.56) + 0.06 * sin(t + k * pi)) for k in range(16)]
    return [
        *(Stroke([(0, 0), tip], LIME, 1) for tip in tips),
        *(dot(tip, GOLD, 2) for tip in tips[1::2]),
        Stroke([polar(k * tau / 8, 0.38) for k in range(8)], LIME, 1.8, 0.35),
        Stroke(oval(0, 0, 0.17 + 0.03 * sin(t), 0.17 + 0.03 * sin(t)), RED, 1.8, 0.8),
    ]


def brood(t: float) -> list[Stroke]:
    skin = curve(lambda u: polar(u * tau, 0.7 + 0.05 * sin(u * tau * 7 + t) + 0.03 * sin(u * tau * 2 - t)), 70)
    eggs = [polar(k * tau / 5 + t / 5, 0.38) for k in range(5)]
    return [
        Stroke(skin, VIOLET, 1.5, 0.3),
        *(Stroke(oval(x, y, 0.15, 0.15), (130, 150, 255), 1, 0.55) for x, y in eggs),
        *(dot(egg, WHITE, 1.8) for egg in eggs),
        dot((0, 0), PINK, 5 + sin(t)),
    ]


def fry(t: float) -> list[Stroke]:
    tail = curve(lambda u: (-0.1 - u * 0.68, sin(u * 6 - t) * 0.22 * u))
    return [Stroke(tail, VIOLET, 2.6), Stroke(oval(0.18, 0, 0.36, 0.28), VIOLET, 3, 0.55), dot((0.3, 0), WHITE, 5)]


def pearl(t: float) -> list[Stroke]:
    reach = 0.58 + 0.2 * sin(t)
    rays = [Stroke([polar(a, -reach), polar(a, reach)], GOLD, 1.5) for a in (0, pi / 2)]
    return [*rays, Stroke(oval(0, 0, 0.28, 0.28), GOLD, 4, 1), dot((-0.06, -0.06), WHITE, 8)]


def heart(t: float) -> list[Stroke]:
    def at(u: float) -> Point:
        a, size = u * tau, 0.034 + 0.003 * sin(t)
        return size * 16 * sin(a) ** 3, -size * (2 + 13 * cos(a) - 5 * cos(2 * a) - 2 * cos(3 * a) - cos(4 * a))

    return [Stroke(curve(at, 48), RED, 3, 0.7)]


def star(t: float) -> list[Stroke]:
    arms = [polar(k * tau / 10 + t / 5, 0.23 if k % 2 else 0.54) for k in range(10)]
    return [Stroke(oval(0, 0, 0.74, 0.74), AQUA, 1.4), Stroke(arms, AQUA, 2.4, 0.8)]


def frond(t: float) -> list[Stroke]:
    stems = [
        curve(partial(lambda k, u: (-0.8 + u * (1.55 - k * k * 0.13), k * 0.27 * u**1.5 + sin(t + k - u * 4) * 0.07 * u), k))
        for k in range(-2, 3)
    ]
    return [*(Stroke(stem, (30, 130, 170), 1) for stem in stems), *(dot(s[-1], (60, 240, 200), 2.6) for s in stems)]


def bolt(t: float) -> list[Stroke]:
    return [Stroke(mirrored([(0.7, 0), (0.5, 0.1), (-0.72 + 0.08 * sin(t), 0)]), AQUA, 3, 1)]


def spine(t: float) -> list[Stroke]:
    return [Stroke(oval(0, 0, 0.45, 0.45), RED, 5, 0.7), dot((0, 0), WHITE, 13 + 3 * sin(t))]


ROWS = [ship, jelly, pike, urchin, brood, fry, pearl, heart, star, frond, bolt, spine]


def distances(points: list[Point], reach: float) -> dict[tuple[int, int], float]:
    """From each pixel within reach to the line through the points."""
    found: dict[tuple[int, int], float] = {}
    for (ax, ay), (bx, by) in pairwise(points):
        dx, dy = bx - ax, by - ay
        for y in range(max(0, int(min(ay, by) - reach)), min(SIZE, int(max(ay, by) + reach) + 1)):
            for x in range(max(0, int(min(ax, bx) - reach)), min(SIZE, int(max(ax, bx) + reach) + 1)):
                along = min(1, max(0, ((x - ax) * dx + (y - ay) * dy) / (dx * dx + dy * dy or 1)))
                far = hypot(x - ax - along * dx, y - ay - along * dy)
                if far < found.get((x, y), reach):
                    found[x, y] = far
    return found


def inside(points: list[Point]) -> list[tuple[int, int]]:
    pixels = []
    for y in range(SIZE):
        edges = pairwise(points)
        cuts = sorted(ax + (y - ay) / (by - ay) * (bx - ax) for (ax, ay), (bx, by) in edges if (ay > y) != (by > y))
        pixels += [(x, y) for a, b in zip(cuts[::2], cuts[1::2]) for x in range(round(a), round(b) + 1)]
    return pixels


def paint(strokes: list[Stroke]) -> list[bytes]:
    """One frame, as rows of RGBA."""
    frame = [[[0.0] * 4 for _ in range(SIZE)] for _ in range(SIZE)]

    def cover(x: int, y: int, color: list[float], alpha: float) -> None:
        frame[y][x] = [old + (new - old) * alpha for old, new in zip(frame[y][x], [*color, 1])]

    for points, color, width, fill in strokes:
        line = [((x + 1) * SIZE / 2 - 0.5, (y + 1) * SIZE / 2 - 0.5) for x, y in points + points[: bool(fill)]]
        for x, y in inside(line) if fill else []:
            cover(x, y, [part * fill for part in color], 0.9)
        for (x, y), far in distances(line, width + HALO).items():
            halo = 0.5 * (1 - max(0, far - width) / HALO) ** 3
            heat = 0.7 * max(0, 1 - (far / width) ** 2)
            cover(x, y, [part + (255 - part) * heat for part in color], min(1, max(halo, width + 0.6 - far)))

    def straight(r: float, g: float, b: float, a: float) -> bytes:
        # Dropping the low bits cannot be seen, and makes the file much smaller.
        return bytes(int(v) & 0xF8 for v in (r / a, g / a, b / a)) + bytes([int(a * 51) * 5]) if a > 0.02 else bytes(4)

    return [b"".join(straight(*pixel) for pixel in row) for row in frame]


def water(u: float, v: float) -> bytes:
    """Clouds of teal and indigo, from waves that bend each other."""
    x, y = u * 7, v * 4.5
    for k in range(1, 6):
        x, y = x + 0.7 / k * sin(k * 1.3 * y + k), y + 0.7 / k * sin(k * 1.1 * x + 2 * k)
    teal = (0.5 + 0.5 * sin(x + y * 0.6)) ** 2 * (1.1 - v * 0.7) + 0.25 * exp(-30 * sin(x - y) ** 2) * (1 - v)
    indigo = (0.5 + 0.5 * sin(y * 1.2 - x * 0.5 + 1)) ** 2 * (0.3 + v * 0.7)
    return bytes([int(4 + 24 * indigo), int(11 + 40 * teal), int(28 + 42 * teal + 38 * indigo), 255])


def save(name: str, rows: list[bytes]) -> None:
    def chunk(kind: bytes, data: bytes) -> bytes:
        return struct.pack(">I", len(data)) + kind + data + struct.pack(">I", zlib.crc32(kind + data))

    header = chunk(b"IHDR", struct.pack(">IIBBBBB", len(rows[0]) // 4, len(rows), 8, 6, 0, 0, 0))
    pixels = chunk(b"IDAT", zlib.compress(b"".join(b"\0" + row for row in rows), 9))
    Path(__file__).with_name(name).write_bytes(b"\x89PNG\r\n\x1a\n" + header + pixels + chunk(b"IEND", b""))


if __name__ == "__main__":
    strips = [[paint(creature(tau * i / FRAMES)) for i in range(FRAMES)] for creature in ROWS]
    save("creatures.png", [b"".join(row) for strip in strips for row in zip(*strip)])
    save("water.png", [b"".join(water(x / 320, y / 200) for x in range(320)) for y in range(200)])
