#!/usr/bin/env python3
"""Draws every picture beside this script, or only the parts that are named, as in `draw.py square cast`."""

import sys

from cast import cast
from icons import interface, items
from indoors import cellar, lobby, observatory, pool
from outdoors import harbour, hill, square, title

for part in (square, harbour, hill, observatory, lobby, pool, cellar, title, cast, items, interface):
    if part.__name__ in sys.argv or len(sys.argv) == 1:
        part()
