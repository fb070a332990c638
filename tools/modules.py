#!/usr/bin/env python3
"""Prints docs/modules.html: the page in tools/modules.html, with the includes of every file in src/."""

import json
import re
from functools import cache
from pathlib import Path

TOOLS = Path(__file__).resolve().parent
SOURCE = TOOLS.parent / "src"
PROGRAMS = "programs"


def module_of(file: str) -> str:
    parts = file.split("/")
    if parts[-1] == "main.cpp":  # It is in no library, and stands on top of them all.
        return PROGRAMS
    is_genre = parts[0] in ("kits", "rules") and len(parts) > 2 and parts[1] != "grid"
    return "/".join(parts[:2]) if is_genre else parts[0]


def main() -> None:
    texts = {
        path.relative_to(SOURCE).as_posix(): path.read_text(encoding="utf-8")
        for path in SOURCE.rglob("*")
        if path.suffix in (".h", ".cpp")
    }
    includes = {file: sorted(set(re.findall(r'^#include "(.+?)"', texts[file], re.MULTILINE))) for file in texts}
    uses: dict[str, set[str]] = {}
    for file, headers in includes.items():
        uses.setdefault(module_of(file), set()).update({module_of(header) for header in headers} - {module_of(file)})

    @cache
    def layer_of(module: str) -> int:
        return max((layer_of(other) + 1 for other in uses[module]), default=0)

    modules = {module: {"layer": layer_of(module), "uses": sorted(uses[module])} for module in uses}
    files = {
        file: {"module": module_of(file), "public": text.startswith("#pragma once // Public."), "uses": includes[file]}
        for file, text in texts.items()
    }
    page = (TOOLS / "modules.html").read_text(encoding="utf-8")
    for mark, table in (("/* modules */", modules), ("/* files */", files)):
        # A line for each, so that a diff shows which include changed.
        page = page.replace(mark, "".join(f"\n{json.dumps(name)}: {json.dumps(table[name])}," for name in sorted(table)))
    print(page, end="")


if __name__ == "__main__":
    main()
