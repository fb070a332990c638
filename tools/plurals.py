#!/usr/bin/env python3
"""Writes CLDR's plural rules as C expressions, from the data of the ICU that cmake/Sources.cmake pins.

tools/plurals.py build/deps/src/icu-*/source/data/in/icudt*.dat > src/content/language/plural_table.h
"""

import re
import struct
import sys
import textwrap
from pathlib import Path
from typing import Any

CATEGORIES = ["zero", "one", "two", "few", "many", "other"]


def bundle_in(package: bytes, name: str) -> bytes:
    """One file of an ICU package, without its header."""
    contents = package[struct.unpack_from("<H", package)[0] :]
    for entry in range(struct.unpack_from("<I", contents)[0]):
        name_at, data_at = struct.unpack_from("<II", contents, 4 + 8 * entry)
        if contents[name_at : contents.index(0, name_at)].decode().split("/", 1)[1] == name:
            return contents[data_at + struct.unpack_from("<H", contents, data_at)[0] :]
    raise SystemExit(f"the package has no {name}")


def resource(bundle: bytes, word: int) -> Any:
    """A table or a string of a resource bundle. Anything else is None."""
    units = 4 * struct.unpack_from("<I", bundle, 8)[0]
    kind, offset = word >> 28, word & 0xFFFFFFF
    if kind == 6:
        at = units + 2 * offset
        first = struct.unpack_from("<H", bundle, at)[0]
        at += 0 if first & 0xFC00 != 0xDC00 else 2 if first < 0xDFEF else 4
        return bundle[at : at + 4096].decode("utf-16-le", "replace").split("\0")[0]
    if kind not in (2, 5):
        return None
    at = 4 * offset if kind == 2 else units + 2 * offset
    count = struct.unpack_from("<H", bundle, at)[0]
    keys = struct.unpack_from(f"<{count}H", bundle, at + 2)
    at += 2 + 2 * count
    if kind == 2:
        items = struct.unpack_from(f"<{count}I", bundle, at + at % 4)
    else:
        items = tuple(6 << 28 | each for each in struct.unpack_from(f"<{count}H", bundle, at))
    return {bundle[key : bundle.index(0, key)].decode(): resource(bundle, item) for key, item in zip(keys, items)}


def relation(text: str, is_whole: bool) -> str | bool:
    """In `n`, the whole part, `f`, the decimals as a whole number, and `v`, how many those are."""
    found = re.fullmatch(r"(\w)(?:%(\d+))?(!?=)([\d.,]+)", text.replace(" ", ""))
    assert found, text
    operand, modulus, sign, listed = found.groups()
    ranges = [(int(each.split("..")[0]), int(each.split("..")[-1])) for each in listed.split(",")]
    if operand in "ce" or (is_whole and operand not in "ni"):
        return any(low == 0 for low, _ in ranges) == (sign == "=")
    value = {"i": "n", "t": "f", "w": "v"}.get(operand, operand) + (f"%{modulus}" if modulus else "")
    tests = [f"{value}=={low}" if low == high else f"{value}>={low}&&{value}<={high}" for low, high in ranges]
    test = tests[0] if len(tests) == 1 else f"({'||'.join(tests)})"
    if operand == "n" and not is_whole:
        test = f"!v&&{test}"
    if sign == "=":
        return test
    return test.replace("==", "!=") if "&&" not in test and "||" not in test else f"!({test})"


def condition(rule: str, is_whole: bool) -> str:
    """Empty if no number meets it."""
    alternatives = []
    for alternative in rule.split("@")[0].split(" or "):
        tests = [relation(each, is_whole) for each in alternative.split(" and ")]
        if False not in tests:
            alternatives.append("&&".join(each for each in tests if isinstance(each, str)))
    return "||".join(alternatives)


def category_expression(rules: dict[str, str]) -> str:
    tests = [(place, condition(rules[name], False)) for place, name in enumerate(CATEGORIES[:-1]) if name in rules]
    return "".join(f"{test}?{place}:" for place, test in tests if test) + "5"


def gettext_rule(rules: dict[str, str]) -> tuple[int, str]:
    """For whole numbers. As in gettext's catalogues, millions have no form of their own."""
    names = [name for name in CATEGORIES if "@integer" in rules.get(name, "") and "e = 0" not in rules[name]]
    tests = [f"{condition(rules[name], True)} ? {form} : " for form, name in enumerate(names[:-1])]
    expression = "".join(tests) + str(len(tests))
    return len(names), "n != 1" if expression == "n==1 ? 0 : 1" else expression


def literal(text: str) -> str:
    pieces = textwrap.wrap(text, 100, drop_whitespace=False)
    return "\n        ".join(f'"{piece}"' for piece in pieces)


def print_table(name: str, locales: dict[str, str], sets: dict[str, dict[str, str]], has_forms: bool) -> None:
    rows: dict[str, list[str]] = {}
    for locale, chosen in locales.items():
        row = literal(category_expression(sets[chosen]))
        if has_forms:
            forms, expression = gettext_rule(sets[chosen])
            row += f",\n        {forms}, {literal(expression)}"
        if locale != "root" and (has_forms or row != '"5"'):
            rows.setdefault(row, []).append(locale.replace("_", "-"))
    print(f"constexpr PluralRow {name}[] = {{")
    for row, languages in rows.items():
        print(f"    {{{literal(' '.join(languages))},\n        {row}}},")
    print("};")


def main() -> None:
    package = Path(sys.argv[1])
    bundle = bundle_in(package.read_bytes(), "plurals.res")
    data = resource(bundle, struct.unpack_from("<I", bundle)[0])
    print(f"""// CLDR's plural rules. tools/plurals.py writes this from ICU's {package.name}.
#pragma once

#include "core/base.h"

namespace clew {{

struct PluralRow {{
    std::string_view languages;
    /// Gives 0 for zero, up to 5 for other. `n` is the whole part, `f` the decimals and `v` how many those are.
    std::string_view category;
    // As a PluralRule has them.
    u32 forms = 0;
    std::string_view form;
}};

// clang-format off""")
    print_table("cardinalRows", data["locales"], data["rules"], True)
    print()
    print_table("ordinalRows", data["locales_ordinals"], data["rules"], False)
    print("// clang-format on\n\n} // namespace clew")


if __name__ == "__main__":
    main()
