"""What the pixel art of the examples has in common: a palette, and a picture to draw on."""

import struct
import zlib
from collections.abc import Callable, Iterator, Sequence
from math import hypot, sqrt
from pathlib import Path

Rgba = tuple[int, int, int, int]
Paint = str | Rgba  # A letter of the palette, "#rrggbb" or "#rrggbbaa".
Point = tuple[float, float]

CLEAR: Rgba = (0, 0, 0, 0)
PALETTE = {
    "k": "#1a1423", "K": "#2e2a45", "d": "#4a4a68", "g": "#7b7f9e", "G": "#b4bcd0", "w": "#f4f1e8",
    "B": "#4f3028", "b": "#8a5536", "t": "#c68b52", "S": "#d18f6f", "s": "#f2c39b",
    "R": "#8f2d3f", "r": "#d9474f", "o": "#f28b3a", "y": "#ffd866",
    "E": "#24513f", "e": "#3f8f4f", "l": "#8fd060",
    "N": "#26407a", "n": "#3f76c9", "c": "#7fd4f0",
    "P": "#4d2f74", "p": "#9059c4", "m": "#f08fc0",
}  # fmt: skip


def rgba(paint: Paint) -> Rgba:
    if not isinstance(paint, str):
        return paint
    r, g, b, a = bytes.fromhex((PALETTE.get(paint, paint)[1:] + "ff")[:8])
    return r, g, b, a


def mix(first: Paint, second: Paint, share: float) -> Rgba:
    r, g, b, a = (round(p + (q - p) * share) for p, q in zip(rgba(first), rgba(second), strict=True))
    return r, g, b, a


def tone(paint: Paint, steps: float) -> Rgba:
    """Lighter and warmer above 0; darker and cooler below."""
    return mix(paint, "#fff6d0" if steps > 0 else "#1c1240", min(abs(steps) * 0.2, 1))


class Picture:
    def __init__(self, width: int, height: int, paint: Paint = CLEAR) -> None:
        self.width, self.height = width, height
        self.pixels = [rgba(paint)] * (width * height)

    def cells(self) -> Iterator[tuple[int, int]]:
        return ((x, y) for y in range(self.height) for x in range(self.width))

    def get(self, x: int, y: int) -> Rgba:
        return self.pixels[y * self.width + x] if 0 <= x < self.width and 0 <= y < self.height else CLEAR

    def dot(self, x: int, y: int, paint: Paint) -> "Picture":
        r, g, b, a = rgba(paint)
        if a and 0 <= x < self.width and 0 <= y < self.height:
            under = self.get(x, y)
            self.pixels[y * self.width + x] = mix(under, (r, g, b, 255), a / 255) if under[3] else (r, g, b, a)
        return self

    def where(self, inside: Callable[[float, float], bool], paint: Paint) -> "Picture":
        for x, y in self.cells():
            if inside(x + 0.5, y + 0.5):
                self.dot(x, y, paint)
        return self

    def rect(self, left: int, top: int, width: int, height: int, paint: Paint) -> "Picture":
        for y in range(top, top + height):
            for x in range(left, left + width):
                self.dot(x, y, paint)
        return self

    def oval(self, cx: float, cy: float, rx: float, ry: float, paint: Paint, shaded: bool = False) -> "Picture":
        """When it is shaded, it is a ball in four tones, lit from the upper left."""
        for y in range(int(cy - ry), int(cy + ry) + 1):
            for x in range(int(cx - rx), int(cx + rx) + 1):
                u, v = (x + 0.5 - cx) / rx, (y + 0.5 - cy) / ry
                if hypot(u, v) <= 1:
                    light = 0.65 * sqrt(max(0, 1 - u * u - v * v)) - 0.45 * u - 0.6 * v
                    steps = 1.2 if light > 0.85 else 0 if light > 0.35 else -1 if light > -0.15 else -1.8
                    self.dot(x, y, tone(paint, steps) if shaded else paint)
        return self

    def ball(self, cx: float, cy: float, rx: float, ry: float, paint: Paint) -> "Picture":
        return self.oval(cx, cy, rx, ry, paint, shaded=True)

    def polygon(self, corners: Sequence[Point], paint: Paint) -> "Picture":
        edges = list(zip(corners, [*corners[1:], corners[0]], strict=True))
        for y in range(self.height):
            at = y + 0.5
            cuts = sorted(a + (at - b) * (c - a) / (d - b) for (a, b), (c, d) in edges if (b > at) != (d > at))
            for start, end in zip(cuts[::2], cuts[1::2], strict=True):
                self.rect(round(start), y, round(end) - round(start), 1, paint)
        return self

    def line(self, start: Point, end: Point, paint: Paint) -> "Picture":
        steps = max(round(abs(end[0] - start[0])), round(abs(end[1] - start[1])), 1)
        for i in range(steps + 1):
            x, y = (round(a + (b - a) * i / steps) for a, b in zip(start, end, strict=True))
            self.dot(x, y, paint)
        return self

    def paste(self, other: "Picture", left: int = 0, top: int = 0) -> "Picture":
        for x, y in other.cells():
            self.dot(left + x, top + y, other.get(x, y))
        return self

    def mapped(self, paint: Callable[[int, int], Rgba]) -> "Picture":
        made = Picture(self.width, self.height)
        made.pixels = [paint(x, y) for x, y in self.cells()]
        return made

    def flipped(self) -> "Picture":
        return self.mapped(lambda x, y: self.get(self.width - 1 - x, y))

    def doubled(self) -> "Picture":
        return Picture(self.width * 2, self.height * 2).mapped(lambda x, y: self.get(x // 2, y // 2))

    def squashed(self, waist: int) -> "Picture":
        """All above the waist sinks by a pixel, for a breath."""
        return self.mapped(lambda x, y: self.get(x, y - (y <= waist)))

    def outlined(self, paint: Paint = "k") -> "Picture":
        def at(x: int, y: int) -> Rgba:
            beside = any(self.get(x + dx, y + dy)[3] for dx, dy in ((1, 0), (-1, 0), (0, 1), (0, -1)))
            return self.get(x, y) if self.get(x, y)[3] or not beside else rgba(paint)

        return self.mapped(at)

    def save(self, path: Path) -> None:
        def chunk(kind: bytes, body: bytes) -> bytes:
            return struct.pack(">I", len(body)) + kind + body + struct.pack(">I", zlib.crc32(kind + body))

        rows = (self.pixels[y * self.width : (y + 1) * self.width] for y in range(self.height))
        body = b"".join(b"\0" + bytes(part for pixel in row for part in pixel) for row in rows)
        header = chunk(b"IHDR", struct.pack(">IIBBBBB", self.width, self.height, 8, 6, 0, 0, 0))
        path.write_bytes(b"\x89PNG\r\n\x1a\n" + header + chunk(b"IDAT", zlib.compress(body, 9)) + chunk(b"IEND", b""))


def strip(text: str, **swaps: Paint) -> list[Picture]:
    """Pictures that are typed side by side, a letter to a pixel. A dot is clear, and `swaps` gives letters new paints."""
    pictures = []
    for rows in zip(*(line.split() for line in text.strip().splitlines()), strict=True):
        picture = Picture(len(rows[0]), len(rows))
        for y, row in enumerate(rows):
            if len(row) != picture.width:
                raise ValueError(f"the row {row} is not {picture.width} wide")
            for x, letter in enumerate(row):
                picture.dot(x, y, CLEAR if letter == "." else swaps.get(letter, letter))
        pictures.append(picture)
    return pictures


def figure(picture: Picture, size: int = 16) -> Picture:
    """Outlined, and standing at the bottom of a square."""
    return Picture(size, size).paste(picture, (size - picture.width) // 2, size - 1 - picture.height).outlined()


def sheet(frames: Sequence[Picture], columns: int = 8) -> Picture:
    width, height = frames[0].width, frames[0].height
    whole = Picture(width * columns, height * -(-len(frames) // columns))
    for i, frame in enumerate(frames):
        whole.paste(frame, i % columns * width, i // columns * height)
    return whole
