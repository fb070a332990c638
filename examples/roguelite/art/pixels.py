"""A small canvas for pixel art, and the palette that the whole game keeps to."""

import struct
import zlib
from collections.abc import Callable
from pathlib import Path

HERE = Path(__file__).parent

Color = tuple[int, int, int, int]
CLEAR: Color = (0, 0, 0, 0)


def rgb(code: int, alpha: int = 255) -> Color:
    return code >> 16, code >> 8 & 255, code & 255, alpha


PALETTE = {
    letter: rgb(code)
    for letter, code in {
        "k": 0x1B1424, "w": 0xFFF6E4, "W": 0xD9C7B8, "u": 0xA8929A, "r": 0xE5453F, "R": 0x9C2A3C, "i": 0xF59AB0,
        "y": 0xFFD24A, "o": 0xF08C2E, "O": 0xB0541F, "g": 0x7CCF52, "G": 0x3A8A4A, "b": 0x7ED4F5, "B": 0x3F78C8,
        "p": 0xB985EE, "P": 0x6E47AE, "s": 0xC3CCDC, "S": 0x828CA8, "d": 0x4C506E, "n": 0xC08850, "N": 0x7A4C32,
    }.items()
} | {".": CLEAR}


def mix(a: Color, b: Color, share: float) -> Color:
    red, green, blue, alpha = (round(x + (y - x) * share) for x, y in zip(a, b))
    return red, green, blue, alpha


def noise(*numbers: int) -> float:
    """From 0 to 1, and always the same for the same numbers."""
    code = zlib.crc32(repr(numbers).encode())
    return (code * 2654435761 >> 11) % 1000 / 1000


def read_grids(name: str) -> dict[str, list[str]]:
    """The named grids of letters in a text file."""
    grids: dict[str, list[str]] = {}
    for block in (HERE / name).read_text(encoding="utf-8").split("\n= ")[1:]:
        names, *rows = (line.split() for line in block.strip().splitlines())
        grids |= {each: [row[i] for row in rows] for i, each in enumerate(names)}
    return grids


class Picture:
    def __init__(self, width: int, height: int, paint: Callable[[int, int], Color] = lambda x, y: CLEAR) -> None:
        self.width, self.height = width, height
        self.rows = [[paint(x, y) for x in range(width)] for y in range(height)]

    def at(self, x: int, y: int) -> Color:
        return self.rows[y][x] if 0 <= x < self.width and 0 <= y < self.height else CLEAR

    def under(self, other: "Picture", left: int = 0, top: int = 0) -> "Picture":
        def paint(x: int, y: int) -> Color:
            over = other.at(x - left, y - top)
            return over if over[3] else self.at(x, y)

        return Picture(self.width, self.height, paint)

    def moved(self, right: int, down: int) -> "Picture":
        return Picture(self.width, self.height).under(self, right, down)

    def mirrored(self) -> "Picture":
        return Picture(self.width, self.height, lambda x, y: self.at(self.width - 1 - x, y))

    def overturned(self) -> "Picture":
        """On its back, and as low as it can lie."""
        top = next(y for y, row in enumerate(self.rows) if any(pixel[3] for pixel in row))
        return Picture(self.width, self.height, lambda x, y: self.at(x, self.height - 1 - y + top))

    def recolored(self, changes: dict[Color, Color]) -> "Picture":
        return Picture(self.width, self.height, lambda x, y: changes.get(self.at(x, y), self.at(x, y)))

    def outlined(self) -> "Picture":
        def paint(x: int, y: int) -> Color:
            touches = any(self.at(x + i, y + j)[3] for i, j in ((1, 0), (-1, 0), (0, 1), (0, -1)))
            return self.at(x, y) if self.at(x, y)[3] or not touches else PALETTE["k"]

        return Picture(self.width, self.height, paint)

    def save(self, name: str, scale: int = 2) -> None:
        def chunk(kind: bytes, data: bytes) -> bytes:
            return struct.pack(">I", len(data)) + kind + data + struct.pack(">I", zlib.crc32(kind + data))

        lines = b"".join((b"\0" + b"".join(bytes(pixel) * scale for pixel in row)) * scale for row in self.rows)
        header = struct.pack(">IIBBBBB", self.width * scale, self.height * scale, 8, 6, 0, 0, 0)
        chunks = chunk(b"IHDR", header) + chunk(b"IDAT", zlib.compress(lines, 9)) + chunk(b"IEND", b"")
        (HERE / name).write_bytes(b"\x89PNG\r\n\x1a\n" + chunks)


def sheet(frames: list[Picture], columns: int = 8) -> Picture:
    width, height = frames[0].width, frames[0].height

    def paint(x: int, y: int) -> Color:
        index = y // height * columns + x // width
        return frames[index].at(x % width, y % height) if index < len(frames) else CLEAR

    return Picture(columns * width, -(-len(frames) // columns) * height, paint)
