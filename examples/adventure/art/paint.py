"""The game's palette, its brushes, and a canvas that is painted as if by day and then lit for the night."""

import sys
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from functools import cache
from itertools import pairwise
from math import floor, hypot, sqrt
from pathlib import Path

sys.path.append(str(Path(__file__).parents[2]))
import pixels
from pixels import Paint, Picture, Point, Rgba

Brush = Paint | Callable[[int, int], Paint]
mix, tone, rgba = cache(pixels.mix), cache(pixels.tone), cache(pixels.rgba)

INK, NIGHT, DUSK = "#140f26", "#1b1c45", "#34396f"
STONE, PLASTER, BRICK, SLATE = "#8d8aa3", "#e3c9a2", "#b5614c", "#55608f"
WOOD, OAK, IRON, BRASS, COPPER = "#a06c42", "#63402f", "#3b3a55", "#dba847", "#c9713f"
TEAL, MINT, GRASS, ROSE, RED = "#2f8f8c", "#a5dcc8", "#4f9160", "#d98a94", "#c8434e"
CREAM, FLAME, MOON, WATER, SKIN = "#f6efd9", "#ffd873", "#fbf6c9", "#63d3d6", "#f2bd94"
WARM, COLD = "#ffb050", "#a8f0e0"
SKY = ["#0c0b24", "#131338", "#1b1d4d", "#272a61", "#3a3672", "#54427f"]
BAYER = (0, 8, 2, 10, 12, 4, 14, 6, 3, 11, 1, 9, 15, 7, 13, 5)


def chance(x: float, y: float, seed: int = 0) -> float:
    """From 0 to 1, and always the same for one cell."""
    bits = (floor(x) * 374761393 + floor(y) * 668265263 + seed * 982451653) & 0xFFFFFFFF
    bits = (bits ^ bits >> 13) * 1274126177 & 0xFFFFFFFF
    return (bits ^ bits >> 16) % 1024 / 1024


def noise(x: float, y: float, seed: int = 0) -> float:
    u, v = x % 1, y % 1
    upper = chance(x, y, seed) * (1 - u) + chance(x + 1, y, seed) * u
    return upper * (1 - v) + (chance(x, y + 1, seed) * (1 - u) + chance(x + 1, y + 1, seed) * u) * v


def band(value: float, x: int, y: int) -> int:
    """The nearest whole number, dithered where two meet."""
    return floor(value + 0.5 + (BAYER[y % 4 * 4 + x % 4] - 7.5) / 28)


def fade(paints: Sequence[Paint], top: float, bottom: float) -> Brush:
    last = len(paints) - 1
    return lambda x, y: paints[min(max(band((y - top) / (bottom - top) * last, x, y), 0), last)]


def mottle(paint: Paint, wide: float = 9, high: float = 6, depth: float = 0.3) -> Brush:
    return lambda x, y: tone(paint, depth * band(noise(x / wide, y / high) * 2.4 - 1.4, x, y))


def barrel(paint: Paint, left: float, width: float) -> Brush:
    """An upright cylinder."""
    return lambda x, y: tone(paint, 0.7 * band(1.3 - abs((x - left) / width - 0.3) * 6, x, y))


def blocks(paint: Paint, wide: int = 12, high: int = 6, depth: float = 1) -> Brush:
    def at(x: int, y: int) -> Paint:
        column, across = divmod(x + y // high % 2 * wide // 2, wide)
        if y % high == high - 1 or across == 0:
            return tone(paint, -1.5 * depth)
        worn = -0.4 * (chance(x // 2, y) > 0.9)
        return tone(paint, depth * (round(chance(column, y // high) * 3) * 0.3 - 0.6 + 0.5 * (y % high == 0) + worn))

    return at


def boards(paint: Paint, wide: int = 6, upright: bool = True) -> Brush:
    def at(x: int, y: int) -> Paint:
        across, along = (x, y) if upright else (y, x)
        grain = round(chance(across // wide, 0) * 2) * 0.3 - 0.4 * (chance(across, along // 7 + across) > 0.75)
        return tone(paint, -1.7 if across % wide == 0 else grain - 0.3)

    return at


def paving(first: Paint, second: Paint, middle: float, horizon: float, size: float, bond: float = 0) -> Brush:
    """Squares that shrink toward a horizon. `bond` shifts every other row, and rounds them into cobbles."""

    def cell(x: int, y: int) -> tuple[int, int]:
        far = 100 / max(y - horizon, 1)
        row = floor(far * 230 / size)
        return floor((x - middle) * ((row + 0.5) * size / 230 if bond else far) / size + row % 2 * bond), row

    def at(x: int, y: int) -> Paint:
        here = cell(x, y)
        paint = second if (chance(*here, 3) > 0.7 if bond else sum(here) % 2) else first
        edges = (cell(x + 1, y) != here) + (cell(x, y + 1) != here)
        shine = 0.5 * (cell(x, y - 1) != here and cell(x - 2, y) == here)
        return tone(paint, -(1.4 if bond else 0.7) if edges else round(chance(*here) * 2) * 0.25 - 0.3 + shine)

    return at


@dataclass
class Lamp:
    x: float
    y: float
    reach: float
    paint: str = WARM
    power: float = 1
    flat: float = 1  # Above 1, it is a pool on the ground.


@dataclass
class Light:
    ambient: str
    lamps: Sequence[Lamp] = ()


class Canvas:
    """A window on a scene, drawn on in the scene's own coordinates. With a zoom, the same strokes make a portrait."""

    def __init__(self, width: int, height: int, left: int = 0, top: int = 0, zoom: int = 1) -> None:
        self.picture = Picture(width * zoom, height * zoom)
        self.left, self.top, self.zoom = left * zoom, top * zoom, zoom
        self.bright: set[int] = set()
        self.shines = False

    @contextmanager
    def shining(self) -> Iterator[None]:
        """What is drawn meanwhile gives its own light."""
        self.shines = True
        yield
        self.shines = False

    def put(self, x: int, y: int, brush: Brush) -> None:
        u, v, picture = x - self.left, y - self.top, self.picture
        if not (0 <= u < picture.width and 0 <= v < picture.height):
            return
        paint, index = rgba(brush(x, y) if callable(brush) else brush), v * picture.width + u
        if paint[3] < 255:
            picture.dot(u, v, paint)
        else:
            picture.pixels[index] = paint
            (self.bright.add if self.shines else self.bright.discard)(index)

    def box(self, left: float, top: float, width: float, height: float, brush: Brush) -> None:
        x0, y0, x1, y1 = (floor(each * self.zoom + 0.5) for each in (left, top, left + width, top + height))
        for y in range(y0, y1):
            for x in range(x0, x1):
                self.put(x, y, brush)

    def dot(self, x: float, y: float, brush: Brush) -> None:
        self.box(x, y, 1, 1, brush)

    def slab(self, left: float, top: float, width: float, height: float, paint: Paint) -> None:
        """A box with a lit top and a shadow under it."""
        self.box(left, top + height, width, 2, INK + "50")
        self.box(left, top, width, height, tone(paint, -1.3))
        self.box(left, top, width - 1, height - 1, paint)
        self.box(left, top, width - 1, 1, tone(paint, 1))

    def oval(self, cx: float, cy: float, rx: float, ry: float, brush: Brush, hole: float = 0) -> None:
        cx, cy, rx, ry = (each * self.zoom for each in (cx, cy, rx, ry))
        for y in range(floor(cy - ry), floor(cy + ry) + 1):
            for x in range(floor(cx - rx), floor(cx + rx) + 1):
                if hole <= hypot((x + 0.5 - cx) / rx, (y + 0.5 - cy) / ry) <= 1:
                    self.put(x, y, brush)

    def ball(self, cx: float, cy: float, rx: float, ry: float, paint: Paint, depth: float = 0.8) -> None:
        def at(x: int, y: int) -> Paint:
            u, v = ((x + 0.5) / self.zoom - cx) / rx, ((y + 0.5) / self.zoom - cy) / ry
            light = (0.75 * sqrt(max(0, 1 - u * u - v * v)) - 0.4 * u - 0.5 * v) * 2.1 - 1.35
            return tone(paint, depth * max(-2, band(light, x, y) if rx > 11 else round(light)))

        self.oval(cx, cy, rx, ry, at)

    def shape(self, brush: Brush, *xy: float) -> None:
        corners = [(x * self.zoom, y * self.zoom) for x, y in zip(xy[::2], xy[1::2], strict=True)]
        edges = list(zip(corners, [*corners[1:], corners[0]], strict=True))
        for y in range(floor(min(y for _, y in corners)), floor(max(y for _, y in corners)) + 1):
            at = y + 0.5
            cuts = sorted(a + (at - b) * (c - a) / (d - b) for (a, b), (c, d) in edges if (b > at) != (d > at))
            for start, end in zip(cuts[::2], cuts[1::2], strict=True):
                for x in range(floor(start + 0.5), floor(end + 0.5)):
                    self.put(x, y, brush)

    def line(self, brush: Brush, width: float, *xy: float) -> None:
        points: list[Point] = list(zip(xy[::2], xy[1::2], strict=True))
        for (a, b), (c, d) in pairwise(points):
            steps = max(round(max(abs(c - a), abs(d - b)) * self.zoom), 1)
            for i in range(steps + 1):
                x, y = a + (c - a) * i / steps, b + (d - b) * i / steps
                if width > 2:
                    self.oval(x, y, width / 2, width / 2, brush)
                else:
                    self.box(x - (width - 1) / 2, y - (width - 1) / 2, width, width, brush)

    def arch(self, left: float, top: float, width: float, height: float, brush: Brush) -> None:
        self.oval(left + width / 2, top + width / 2, width / 2, width / 2, brush)
        self.box(left, top + width / 2, width, height - width / 2, brush)

    def shadow(self, x: float, y: float, reach: float) -> None:
        self.oval(x, y, reach, max(2, reach / 5), INK + "58")

    def lit(self, light: Light) -> Picture:
        ambient = [part / 255 for part in rgba(light.ambient)[:3]]
        lamps = [(lamp, [part / 255 * lamp.power for part in rgba(lamp.paint)[:3]]) for lamp in light.lamps]

        def at(u: int, v: int) -> Rgba:
            own, x, y = self.picture.get(u, v), u + self.left, v + self.top
            if not own[3] or v * self.picture.width + u in self.bright:
                return own
            gain, haze = ambient, [0.0, 0.0, 0.0]
            for lamp, colour in lamps:
                near = 1 - hypot(x - lamp.x, (y - lamp.y) * lamp.flat) / lamp.reach
                if near > 0:
                    share = band(near**1.5 * 7, x, y) / 7
                    gain = [old + new * share for old, new in zip(gain, colour, strict=True)]
                    haze = [old + new * share * share * 40 for old, new in zip(haze, colour, strict=True)]
            r, g, b = (min(255, round(own[i] * min(gain[i], 1.2) + haze[i] + (5, 3, 14)[i])) for i in range(3))
            return r, g, b, own[3]

        return self.picture.mapped(at)


def save(name: str, *frames: Picture) -> None:
    pixels.sheet(frames, min(len(frames), 12)).save(Path(__file__).parent / f"{name}.png")
