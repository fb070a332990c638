"""Normal maps, made from pictures of heights in which brighter is higher."""

import sys
from math import hypot
from pathlib import Path

sys.path.append(str(Path(__file__).parents[2]))
from pixels import Picture, Rgba


def gray(height: float) -> Rgba:
    level = max(0, min(255, round(height * 255)))
    return level, level, level, 255


def normals(heights: Picture, steepness: float = 2.0) -> Picture:
    """Green is up."""

    def height(x: int, y: int) -> float:
        return heights.get(max(0, min(heights.width - 1, x)), max(0, min(heights.height - 1, y)))[0] / 255

    def normal(x: int, y: int) -> Rgba:
        right = (height(x - 1, y) - height(x + 1, y)) * steepness
        up = (height(x, y + 1) - height(x, y - 1)) * steepness
        length = hypot(right, up, 1)
        r, g, b = (round(127.5 + 127.5 * part / length) for part in (right, up, 1))
        return r, g, b, 255

    return heights.mapped(normal)


def inflated(picture: Picture) -> Picture:
    """Heights that rise from a figure's edge, and a little more where it is bright."""

    def height(x: int, y: int) -> Rgba:
        cover = sum(picture.get(x + i, y + j)[3] > 0 for i in range(-2, 3) for j in range(-2, 3)) / 25
        return gray(cover * 0.7 + sum(picture.get(x, y)[:3]) / 765 * 0.2)

    return picture.mapped(height)
