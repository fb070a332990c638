#!/usr/bin/env python3
"""Draws every picture in this folder, the font, and the platformer template's pictures.

art.mwl follows the order of the frames here.
"""

import shutil
from math import atan2, hypot, tau

from font import write_font
from pixels import CLEAR, HERE, PALETTE, Color, Picture, mix, read_grids, rgb, sheet
from scenery import DEPTHS, backdrop, tiles, write_scenery

GRIDS = read_grids("sprites.txt")
INK = PALETTE
PLUMES = {"hen": "wWu", "hen-gold": "yoO", "hen-night": "pPd"}
TEMPLATE = "../../../share/templates/platformer/art"
TEMPLATE = "../../../share/templates/platformer/art"  # It borrows some of the pictures.


def part(name: str, top: int | None = None) -> Picture:
    """A grid on a square of 16, which it stands at the foot of by default."""
    rows = GRIDS[name]
    grid = Picture(16, len(rows), lambda x, y: INK[rows[y][x]])
    return Picture(16, 16).under(grid, 0, 16 - len(rows) if top is None else top)


def parts(names: str) -> dict[str, Picture]:
    return {name: part(name) for name in names.split()}


def hen(legs: str, wing: str = "wing", bob: int = 0, body: str = "hen") -> Picture:
    return part(legs).under(part(body, 0).under(part(wing, 0)), 0, bob)


def hens() -> list[Picture]:
    climbing = part("stride3").under(part("hen_back", 0)).under(part("wing_up", 0), -1, 1)
    return [
        hen("stand"), hen("stand", bob=1),
        hen("stride1"), hen("stride2", bob=1), hen("stride3"), hen("stride2", "wing_down"),
        hen("tuck", "wing_down"), hen("dangle", "wing_up"), hen("dangle", "wing_down"),
        hen("stride1", "wing_up", 1), climbing, climbing.mirrored(), hen("dangle", "wing_up", body="hen_hurt"),
    ]


def plumed(frame: Picture, plumage: str) -> Picture:
    return frame.recolored({INK[old]: INK[new] for old, new in zip(PLUMES["hen"], PLUMES[plumage])})


def coin(half: float) -> Picture:
    def paint(x: int, y: int) -> Color:
        across, down = (x - 7.5) / half, (y - 7.5) / 4.6
        if hypot(across, down) > 1:
            return CLEAR
        if hypot(across, down) > 0.68:
            return INK["w" if across + down < -0.9 else "o" if across + down > 0 else "y"]
        return INK["o" if x == 8 and abs(down) < 0.4 else "y"]

    return Picture(16, 16, paint)


def saw(turn: float) -> Picture:
    def paint(x: int, y: int) -> Color:
        radius, tooth = hypot(x - 7.5, y - 7.5), (atan2(y - 7.5, x - 7.5) / tau * 6 - turn) % 1
        if radius > 4.8 + 2.6 * tooth:
            return CLEAR
        return INK["r" if radius < 1.5 else "d" if radius < 2.6 else "S" if radius < 4.2 else "sw"[radius > 5.6]]

    return Picture(16, 16, paint)


def beam(width: int) -> Picture:
    return Picture(16, 16, lambda x, y: INK["wir"[int(abs(x - 7.5) * 3 / width)]] if abs(x - 7.5) < width else CLEAR)


def door(raised: int, light: Color) -> Picture:
    """An arch, with its bars `raised` that many pixels."""

    def paint(x: int, y: int) -> Color:
        radius = hypot(x - 11.5, min(0, y - 12))
        if radius > 10.6:
            return CLEAR
        if radius > 7.6:
            joint = y % 5 == 3 if y > 11 else atan2(12 - y, x - 11.5) / tau * 14 % 1 < 0.17
            return INK["d" if joint else "s" if radius > 9.4 else "S"]
        if y < 27 - raised and (x % 4 == 1 or (y + raised) % 9 == 4):
            return INK["N" if x % 4 == 1 else "O"]
        return mix(INK["k"], light, round(max(0, y - 6) / 21 * 4) / 4 if radius < 6.6 else 0)

    return Picture(24, 28, paint).outlined()


def logo() -> Picture:
    letters = read_grids("font.txt")
    rows = [".".join(letters[each][y] for each in "PLUCK") for y in range(7)]

    def is_ink(x: int, y: int) -> bool:
        dots = {((x - 2 - i) // 4, (y - 2 - j) // 4) for i in (0, 1, 2) for j in (0, 1)}
        return any(0 <= b < 7 and 0 <= a < len(rows[0]) and rows[b][a] == "x" for a, b in dots)

    def paint(x: int, y: int) -> Color:
        if is_ink(x, y):
            return INK["w" if not is_ink(x, y - 1) else "y" if y + x % 2 < 19 else "o"]
        return INK["R"] if is_ink(x, y - 1) or is_ink(x, y - 2) or is_ink(x - 1, y - 2) else CLEAR

    return Picture(len(rows[0]) * 4 + 8, 36, paint).outlined()


def panel(x: int, y: int) -> Color:
    """A wooden frame, whose middle third stretches."""
    across, down = min(x, 11 - x), min(y, 11 - y)
    if across + down == 0:
        return CLEAR
    if (across, down) in ((1, 1), (1, 2), (2, 1), (2, 2)):
        return INK["y" if across + down < 4 else "o"]
    return [INK["k"], INK["n"], INK["N"], INK["k"], rgb(0x241A30)][min(across, down, 4)]


def vignette(x: int, y: int) -> Color:
    return rgb(0x0B0712, round(min(1, max(0, hypot((x - 79.5) / 80, (y - 44.5) / 52) - 0.55)) ** 1.6 * 230))


def outlined(frames: list[Picture]) -> Picture:
    return sheet([frame.outlined() for frame in frames])


def main() -> None:
    for name in PLUMES:
        outlined([plumed(frame, name) for frame in hens()]).save(f"{name}.png")

    walking = parts("beetle1 beetle2 toad toad_low toad_leap bat1 bat2 bat3 wisp1 wisp2 rat1 rat2")
    stunned = [part(name).overturned() for name in ("beetle1", "toad", "bat3", "wisp2", "rat1")]
    outlined([*walking.values(), *stunned]).save("creatures.png")

    props = [coin(half) for half in (4.6, 3.4, 1.4, 3.4)] + [saw(turn / 3) for turn in range(3)]
    props += parts("spikes turret turret_fire pellet lens egg star").values()
    props += [part("crumble", -3), part("lift", -3)]
    props += parts("mushrooms crystals fern bones arrow").values()
    torches = [part(f"torch{i}") for i in (1, 2, 3)]
    hanging = [part(name).outlined() for name in ("vines", "icicles", "chain")]
    sheet([each.outlined() for each in props] + torches + [beam(3), beam(2)] + hanging).save("props.png")

    icons = parts("shield magnet clock coffee infinity ghost heart boot feather skull lock bomb cup big_egg spring")
    icons |= parts("gust chick carton target boiled rubber helmet wishbone spectacles nest flag sparks")
    icons |= {"coin": coin(4.6)} | {name: plumed(hen("stand"), name) for name in ("hen-gold", "hen-night")}
    for name, picture in icons.items():
        picture.outlined().save(f"icons/{name}.png")

    sheet([door(raised, INK["y"] if raised else INK["k"]) for raised in (0, 5, 11, 18)] + [door(18, INK["d"])], 5).save(
        "door.png"
    )
    logo().save("logo.png")
    Picture(12, 12, panel).save("panel.png")
    Picture(190, 1, lambda x, y: rgb(0x0B0712, round(min(1, (189 - x) / 80) * 215))).save("shade.png", 1)
    Picture(1, 56, lambda x, y: rgb(0x0B0712, round(min(1, (55 - y) / 34) * 170))).save("brow.png", 1)
    Picture(160, 90, vignette).save("vignette.png", 1)
    write_scenery()
    write_font("pluck.ttf")

    outlined(hens() + [part("beetle1"), part("beetle2")] + props[:7] + [part("lift", -3), part("cup")]).save(
        f"{TEMPLATE}/sprites.png"
    )
    tiles(DEPTHS["roots"]).save(f"{TEMPLATE}/tiles.png")
    backdrop(DEPTHS["roots"]).save(f"{TEMPLATE}/far.png")

    borrowed = [*hens(), part("beetle1"), part("beetle2"), *props[:7], part("lift", -3), part("cup", 3)]
    outlined(borrowed).save(f"{TEMPLATE}/sprites.png")
    for name, copy in ("roots", "tiles"), ("roots-far", "far"):
        shutil.copy(HERE / f"{name}.png", HERE / TEMPLATE / f"{copy}.png")


if __name__ == "__main__":
    main()
