#!/usr/bin/env python3
"""Writes the fonts beside it, whose glyphs are all bars. It needs fontTools."""
# mypy: disable-error-code="import-not-found"

from pathlib import Path

from fontTools.fontBuilder import FontBuilder
from fontTools.pens.ttGlyphPen import TTGlyphPen
from fontTools.ttLib import newTable
from fontTools.ttLib.tables._k_e_r_n import KernTable_format_0
from fontTools.ttLib.tables.TupleVariation import TupleVariation

HERE = Path(__file__).parent


def font_of(characters: str, advance: int) -> FontBuilder:
    pen = TTGlyphPen(None)
    pen.moveTo((0, 0))
    for corner in ((0, 700), (100, 700), (100, 0)):
        pen.lineTo(corner)
    pen.closePath()
    font = FontBuilder(1000)
    font.updateHead(created=0, modified=0)
    font.font.recalcTimestamp = False
    font.setupGlyphOrder([".notdef", "bar"])
    font.setupCharacterMap({ord(each): "bar" for each in characters})
    font.setupGlyf(dict.fromkeys([".notdef", "bar"], pen.glyph()))
    font.setupHorizontalMetrics({".notdef": (0, 0), "bar": (advance, 0)})
    font.setupHorizontalHeader(ascent=800, descent=-200)
    font.setupNameTable({"familyName": "Bars", "styleName": "Regular"})
    font.setupOS2()
    font.setupPost()
    return font


def kerned() -> FontBuilder:
    font = font_of("AV", 1000)
    pairs = KernTable_format_0()
    pairs.coverage = 1
    pairs.kernTable = {("bar", "bar"): -500}
    table = font.font["kern"] = newTable("kern")
    table.version = 0
    table.kernTables = [pairs]
    return font


def symbolic() -> FontBuilder:
    font = font_of("\uf041", 250)
    table = font.font["cmap"].getcmap(3, 1)
    table.platEncID = 0
    font.font["cmap"].tables = [table]
    return font


def variable() -> FontBuilder:
    """Its bar advances by as many thousandths of an em as its weight. The default is Thin."""
    font = font_of("I", 100)
    font.setupFvar([("wght", 100, 100, 900, "Weight")], [])
    widening = [(0, 0), (0, 0), (800, 0), (800, 0), (0, 0), (800, 0), (0, 0), (0, 0)]
    font.setupGvar({"bar": [TupleVariation({"wght": (0, 1, 1)}, widening)]})
    return font


kerned().save(HERE / "kerned.ttf")
symbolic().save(HERE / "symbolic.ttf")
variable().save(HERE / "variable.ttf")
font_of("开始", 250).save(HERE / "chinese.ttf")
