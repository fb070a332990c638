"""The three depths' tiles and backdrops. They are the same shapes in other colours."""

from math import hypot, sin, tau
from typing import NamedTuple

from pixels import CLEAR, PALETTE, Color, Picture, mix, noise, rgb, sheet

SIDE = 16
BAYER = [[0, 8, 2, 10], [12, 4, 14, 6], [3, 11, 1, 9], [15, 7, 13, 5]]


class Depth(NamedTuple):
    rock: list[int]  # From dark to light.
    crust: list[int]
    air: list[int]
    timber: str  # Letters of the palette, from dark to light.


DEPTHS = {
    "roots": Depth([0x2B1C28, 0x4A2F33, 0x6E4638, 0x946244], [0x2F6B45, 0x58A84A, 0x9BDB5E],
                   [0x121A22, 0x17242B, 0x1D3034, 0x263E3E], "kNn"),
    "grotto": Depth([0x1C1B38, 0x2E3060, 0x454E8C, 0x6474B4], [0x3F78C8, 0x7ED4F5, 0xDFFBFF],
                    [0x120F24, 0x191632, 0x221D42, 0x2E2654], "kSs"),
    "furnace": Depth([0x21161F, 0x3A2832, 0x564048, 0x786060], [0x9C2A3C, 0xF08C2E, 0xFFD24A],
                     [0x1C0D16, 0x2A111A, 0x3C161E, 0x541E22], "kdS"),
}
STONES = [(2, 2), (10, 1), (6, 7), (14, 7), (1, 12), (10, 13)]


def stone(x: int, y: int) -> int:
    """The shade of cobbles that are lit from above, and that repeat with the tile."""
    around = [(a + i * SIDE, b + j * SIDE) for a, b in STONES for i in (-1, 0, 1) for j in (-1, 0, 1)]
    (near, below), (second, _) = sorted((hypot(x - a, (y - b) * 1.2), y - b) for a, b in around)[:2]
    if second - near < 1:
        return 1
    return 3 if below < -1 and second - near < 3.2 else 2


def rock_pixel(depth: Depth, x: int, y: int, down: int, inward: int) -> Color:
    """`down` is how far below an upper surface it is, and `inward` how far from any."""
    crust = 3 + int(noise(x // 2, 1) * 2.6)
    if down < crust:
        return rgb(depth.crust[2 if down == 0 else 0 if down == crust - 1 else 1])
    if inward == 0 or down == crust:
        return rgb(depth.rock[0])
    dusk = max(0, min(2, int((inward - 6 + BAYER[y % 4][x % 4] / 4) / 5)))
    shade = stone(x, y)
    if dusk == 2:
        return mix(rgb(depth.rock[0]), rgb(depth.rock[1]), 0.3 if shade > 1 else 0)
    return rgb(depth.rock[shade - dusk])


def rock(depth: Depth, bare: int) -> Picture:
    """The bits of `bare` are the four sides and then the four corners, as the generator numbers them."""

    def paint(x: int, y: int) -> Color:
        gaps = [x, SIDE - 1 - x, y, SIDE - 1 - y]
        gaps += [across + down + 1 for down in gaps[2:] for across in gaps[:2]]
        gaps = [gap if bare >> bit & 1 else 99 for bit, gap in enumerate(gaps)]
        if min(gaps[:2]) + min(gaps[2:4]) < 2:
            return CLEAR
        return rock_pixel(depth, x, y, min(gaps[2], gaps[4], gaps[5]), min(gaps))

    return Picture(SIDE, SIDE, paint)


def slope(depth: Depth) -> Picture:
    def paint(x: int, y: int) -> Color:
        down = x + y - (SIDE - 1)
        return CLEAR if down < 0 else rock_pixel(depth, x, y, down, down)

    return Picture(SIDE, SIDE, paint)


def timber(depth: Depth, rows: list[str]) -> Picture:
    colors = dict(zip("012", (PALETTE[letter] for letter in depth.timber)))
    return Picture(SIDE, SIDE, lambda x, y: colors.get(rows[y][x], CLEAR) if y < len(rows) else CLEAR)


LEDGE = ["2222222222222221", "2122222221222121", "1111111111111111", "0001100000011000", "..0110....0110..",
         "...00......00..."]
LADDER = ["..021000000210..", "..022222222220..", "..021111111210..", "..021000000210..", "..0210....0210.."]


def backdrop(depth: Depth, size: int = 192) -> Picture:
    """Pillars of stone, at three distances. It repeats both ways."""

    def paint(x: int, y: int) -> Color:
        u, v = x / size * tau, y / size * tau
        shade = 2.55 + 0.45 * sin(v + sin(u)) + BAYER[y % 4][x % 4] / 32
        for near, count, phase in (1, 3, 0.7), (0, 2, 2.9):
            rough = 0.07 * sin(11 * v + 3 * sin(2 * u)) + 0.05 * noise(y // 3, near)
            if sin(count * u + phase + 0.35 * sin(v + near)) + 0.42 * sin(2 * v + u + phase) + rough > 0.5 + 0.1 * near:
                shade = near
        return rgb(depth.air[min(3, int(shade))])

    return Picture(size, size, paint)


def tiles(depth: Depth) -> Picture:
    """The 47 patterns of rock, a gap, and a row of all else."""
    corners = {16: 0b0101, 32: 0b0110, 64: 0b1001, 128: 0b1010}
    patterns = [bare for bare in range(256) if not any(bare & bit and bare & sides for bit, sides in corners.items())]
    ladder = (LADDER + LADDER[-1:] * 3) * 2
    others = [timber(depth, LEDGE), timber(depth, ladder), slope(depth), slope(depth).mirrored()]
    return sheet([rock(depth, bare) for bare in patterns] + [Picture(SIDE, SIDE)] + others)


def write_scenery() -> None:
    for name, depth in DEPTHS.items():
        tiles(depth).save(f"{name}.png")
        backdrop(depth).save(f"{name}-far.png")
