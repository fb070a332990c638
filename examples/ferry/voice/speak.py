#!/usr/bin/env python3
"""Speaks each line of story.yarn that has a speaker, into en/ beside this script. It needs espeak-ng and sox."""

import re
import subprocess
from pathlib import Path

VOICES = {
    "Nell": ["-v", "en-gb-x-rp+f4", "-p", "58", "-s", "160"],
    "Osk": ["-v", "en-gb-scotland+m3", "-p", "22", "-s", "138"],
}
# It takes the edge off the synthesiser, and puts it out of doors.
EFFECTS = ["gain", "-6", "highpass", "90", "lowpass", "5200", "rate", "16k", "reverb", "14", "gain", "-n", "-4"]
SPOKEN = re.compile(r"^ *(\w+): ([^#\n]+).*#line:(\w+)", re.MULTILINE)


def main() -> None:
    here = Path(__file__).parent
    (here / "en").mkdir(exist_ok=True)
    for speaker, words, line in SPOKEN.findall((here.parent / "story.yarn").read_text(encoding="utf-8")):
        wave = subprocess.run(["espeak-ng", *VOICES[speaker], "--stdout", words], capture_output=True, check=True)
        take = str(here / "en" / f"{line}.ogg")
        subprocess.run(["sox", "-R", "-t", "wav", "-", "-C", "0", take, *EFFECTS], input=wave.stdout, check=True)


main()
