#!/usr/bin/env python3
"""Writes bricks.png and its normal map, beside this script."""

import sys
from pathlib import Path

sys.path.append(str(Path(__file__).parents[3] / "examples"))
from pixels import Picture, Rgba

HERE = Path(__file__).parent


def height(x: int, y: int) -> int:
    return min(y % 8, 7 - y % 8, (x + y // 8 * 8) % 16, 15 - (x + y // 8 * 8) % 16, 2)


def color(x: int, y: int) -> Rgba:
    return (170, 110, 80, 255) if height(x, y) else (110, 100, 95, 255)


def normal(x: int, y: int) -> Rgba:
    return 128 + 40 * (height(x - 1, y) - height(x + 1, y)), 128 + 40 * (height(x, y + 1) - height(x, y - 1)), 230, 255


Picture(16, 16).mapped(color).save(HERE / "bricks.png")
Picture(16, 16).mapped(normal).save(HERE / "bricks_n.png")
