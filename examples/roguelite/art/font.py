"""Makes a TrueType font of the letters in font.txt. At size 10, each of their dots is one pixel."""

import re
from struct import pack

from pixels import HERE, read_grids

DOT, ASCENT, DESCENT = 100, 900, 300


def outline(rows: list[str]) -> bytes:
    """A rectangle for each run of dots."""
    points = []
    for y, row in enumerate(rows):
        for run in re.finditer("x+", row):
            left, right, top = run.start() * DOT, run.end() * DOT, (7 - y) * DOT
            points += [(left, top), (right, top), (right, top - DOT), (left, top - DOT)]
    if not points:
        return b""
    xs, ys = zip(*points)
    data = pack(">5h", len(points) // 4, min(xs), min(ys), max(xs), max(ys))
    data += b"".join(pack(">H", end) for end in range(3, len(points), 4)) + b"\0\0" + b"\1" * len(points)
    for axis in xs, ys:
        data += b"".join(pack(">h", now - before) for before, now in zip((0, *axis), axis))
    return data + b"\0" * (-len(data) % 4)


def checksum(data: bytes) -> int:
    return sum(int.from_bytes(data[i : i + 4].ljust(4, b"\0"), "big") for i in range(0, len(data), 4)) % 2**32


def write_font(name: str) -> None:
    letters = dict(sorted((read_grids("font.txt") | {" ": ["..."]}).items()))
    glyphs = [["xxxx"] + ["x..x"] * 5 + ["xxxx"], *letters.values()]
    outlines = [outline(rows) for rows in glyphs]
    ranges = b"".join(pack(">3I", ord(letter), ord(letter), i) for i, letter in enumerate(letters, 1))
    family = "Pluck".encode("utf-16-be")
    tables = {
        b"cmap": pack(">4HI2H3I", 0, 1, 3, 10, 12, 12, 0, 16 + len(ranges), 0, len(letters)) + ranges,
        b"glyf": b"".join(outlines),
        b"head": pack(">4I2H2q", 1 << 16, 1 << 16, 0, 0x5F0F3CF5, 1, 10 * DOT, 0, 0)
        + pack(">9h", 0, -2 * DOT, 5 * DOT, 7 * DOT, 0, 10, 2, 1, 0),
        b"hhea": pack(">I16h", 1 << 16, ASCENT, -DESCENT, 0, 6 * DOT, 0, 0, 5 * DOT, 1, *[0] * 7, len(glyphs)),
        b"hmtx": b"".join(pack(">2h", (len(rows[0]) + 1) * DOT, bearing(rows)) for rows in glyphs),
        b"loca": b"".join(pack(">I", sum(map(len, outlines[:i]))) for i in range(len(glyphs) + 1)),
        b"maxp": pack(">I14H", 1 << 16, len(glyphs), 128, 32, 0, 0, 2, *[0] * 8),
        b"name": pack(">9H", 0, 1, 18, 3, 1, 0x409, 1, len(family), 0) + family,
        b"post": pack(">2I2h5I", 3 << 16, 0, -DOT, DOT, *[0] * 5),
    }
    index, body = pack(">I4H", 1 << 16, len(tables), 128, 3, len(tables) * 16 - 128), b""
    for tag, data in tables.items():
        index += tag + pack(">3I", checksum(data), 12 + 16 * len(tables) + len(body), len(data))
        body += data + b"\0" * (-len(data) % 4)
    (HERE / name).write_bytes(index + body)


def bearing(rows: list[str]) -> int:
    return min((row.index("x") for row in rows if "x" in row), default=0) * DOT
