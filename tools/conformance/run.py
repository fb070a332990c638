#!/usr/bin/env python3
"""Runs Luau's conformance files under Luawe, from the folder tests/conformance of a checkout of Luau.

The files also test what Luawe leaves out. So a failed assertion is counted and the file goes on, and an outermost
statement that raises an error is dropped and the file run again. It fails if any of EXACT loses anything.
"""

import argparse
import re
import subprocess
import sys
import tempfile
from dataclasses import dataclass, field
from pathlib import Path

CLEW = Path(__file__).resolve().parents[2] / "build" / "clew"
# They use nothing that Luawe leaves out.
EXACT = [
    "assert", "attrib", "bitwise", "clear", "explicit_type_instantiations", "ifelseexpr", "move", "sort", "strconv",
    "stringinterp", "tmerror", "tpack",
]
OTHERS = [
    "basic", "buffers", "calls", "closure", "constructs", "coroutine", "errors", "events", "iter", "literals",
    "locals", "math", "pcall", "pm", "strings", "tables", "utf8", "vararg", "vector_library",
]
# It shares the file's first line, so that lines keep their numbers.
PRELUDE = (
    "local __print, __assert = print, assert; print = function() end; "
    "is_native_if_supported = function() return true end; "
    "assert = function(...) if ... then __print('+') return ... end "
    "if not __isLenient then return __assert(...) end "
    "__print('-' .. string.match(debug.traceback(), ':%d+.-:(%d+)')) return ... end; "
)
CONTINUES = re.compile(r"\s|$|end\b|else|until\b|[)\]}]|--")


@dataclass
class Outcome:
    passed: int = 0
    failed: list[int] = field(default_factory=list)
    dropped: dict[int, str] = field(default_factory=dict)
    stuck: str = ""


def clew(arguments: list[str], seconds: float | None) -> subprocess.CompletedProcess[str]:
    command = [str(CLEW), *arguments]
    return subprocess.run(command, capture_output=True, text=True, errors="replace", timeout=seconds, check=False)


def run(lines: list[str], name: str, folder: Path) -> subprocess.CompletedProcess[str]:
    script = folder / f"{name}.luau"
    lenient = f"__isLenient = {str(name not in EXACT).lower()}; "
    script.write_text(lenient + PRELUDE + "\n".join(lines), encoding="utf-8")
    try:
        return clew(["script", str(script)], None if name in EXACT else 10)
    except subprocess.TimeoutExpired:
        # Some wait for the collector to empty a weak table. In a game the limit on work stops that at its line.
        return clew(["run", str(script), "--headless", "--ticks", "1"], None)


def statement_around(lines: list[str], index: int) -> range:
    """The lines from one that begins in the first column to the next such."""
    first = index
    while first > 0 and CONTINUES.match(lines[first]):
        first -= 1
    last = index + 1
    while last < len(lines) and CONTINUES.match(lines[last]):
        last += 1
    return range(first, last)


def try_file(path: Path, folder: Path) -> Outcome:
    lines = path.read_text(encoding="utf-8", errors="replace").split("\n")
    outcome = Outcome()
    while (result := run(lines, path.stem, folder)).returncode != 0:
        places = [int(line) for line in re.findall(rf"{path.stem}\.luau:(\d+)", result.stderr)]
        reason = result.stderr.split("\n")[0].split(": ", 1)[-1]
        span = statement_around(lines, min(places[-1], len(lines)) - 1) if places else range(0)
        if not any(lines[index] for index in span):
            outcome.stuck = reason
            break
        outcome.dropped[span.start + 1] = reason
        for index in span:
            lines[index] = ""
    printed = result.stdout.split("\n")
    outcome.passed = printed.count("+")
    outcome.failed = sorted({int(line[1:]) for line in printed if re.fullmatch(r"-\d+", line)})
    return outcome


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--verbose", action="store_true", help="give the line of each failure, and each error")
    arguments = parser.parse_args()
    paths = [arguments.folder / f"{name}.luau" for name in EXACT + OTHERS]
    if missing := [path.name for path in paths if not path.is_file()]:
        parser.error(f"{arguments.folder} lacks {', '.join(missing)}")

    status = 0
    print(f"{'file':30}{'assertions held':>16}{'lines that fail':>17}{'statements dropped':>20}")
    for path in paths:
        with tempfile.TemporaryDirectory() as folder:
            outcome = try_file(path, Path(folder))
        stuck = f"  stopped: {outcome.stuck}" if outcome.stuck else ""
        print(f"{path.stem:30}{outcome.passed:16}{len(outcome.failed):17}{len(outcome.dropped):20}{stuck}")
        if arguments.verbose:
            for line, reason in sorted((dict.fromkeys(outcome.failed, "assertion failed") | outcome.dropped).items()):
                print(f"    {path.name}:{line}: {reason}")
        if path.stem in EXACT and (outcome.dropped or outcome.stuck or not outcome.passed):
            status = 1
    return status


if __name__ == "__main__":
    sys.exit(main())
