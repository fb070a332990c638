"""Records the README's animation: films `clew run` in a real window while pressing its keys and editing its script."""

import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from PIL import Image, ImageDraw, ImageFont, ImageGrab  # type: ignore[import-not-found]

HERE = Path(__file__).parent
WIDTH, HEIGHT, STRIP = 640, 360, 64
FRAME_SECONDS = 0.06
EDIT = 'for x = 816, 976, 32 do things.new("plank", { x = x, y = 368 }) end'


class Film:
    """The window's frames, each over a caption that says what is being done to the game."""

    def __init__(self) -> None:
        self.frames: list[Image.Image] = []
        self.times: list[float] = []

    def shoot(self, seconds: float, caption: str, code: str = "", key: str = "") -> None:
        strip = Image.new("RGB", (WIDTH, HEIGHT + STRIP), "#14161f")
        pen = ImageDraw.Draw(strip)
        pen.text((14, HEIGHT + 8), caption, "white", ImageFont.truetype("DejaVuSans-Bold.ttf", 19))
        pen.text((14, HEIGHT + 38), code, "#8ce99a", ImageFont.truetype("DejaVuSansMono.ttf", 14))
        if key:
            subprocess.run(["xdotool", "keydown", key], check=True)
        end = time.monotonic() + seconds
        while (now := time.monotonic()) < end:
            frame = strip.copy()
            frame.paste(ImageGrab.grab((0, 0, WIDTH, HEIGHT)))
            self.frames.append(frame)
            self.times.append(now)
            time.sleep(max(0, now + FRAME_SECONDS - time.monotonic()))
        if key:
            subprocess.run(["xdotool", "keyup", key], check=True)

    def save(self, file: Path) -> None:
        # With one palette and no dithering, each frame stores only what has changed.
        samples = self.frames[::10]
        sheet = Image.new("RGB", (WIDTH, (HEIGHT + STRIP) * len(samples)))
        for index, frame in enumerate(samples):
            sheet.paste(frame, (0, index * (HEIGHT + STRIP)))
        palette = sheet.quantize(255, Image.Quantize.MAXCOVERAGE)
        first, *rest = [frame.quantize(palette=palette, dither=Image.Dither.NONE) for frame in self.frames]
        durations = [round(100 * (after - before)) * 10 for before, after in zip(self.times, self.times[1:])]
        first.save(file, save_all=True, append_images=rest, duration=[*durations, 1000], loop=0, optimize=True)


def play(script: Path) -> Film:
    film = Film()
    film.shoot(0.5, "1. Play")
    film.shoot(0.7, "1. Play", key="Right")
    film.shoot(1.2, "1. Play")
    film.shoot(1, "1. Play", key="Right")
    film.shoot(1, "1. Play")
    film.shoot(1.25, "2. Hold F7 to rewind", key="F7")
    film.shoot(0.5, "2. Hold F7 to rewind")
    film.shoot(1, "3. Add a line, and save the file", f"+ {EDIT}")
    script.write_text(f"{script.read_text()}{EDIT}\n")
    film.shoot(1.5, "3. Add a line, and save the file", f"+ {EDIT}")
    film.shoot(2.5, "4. Carry on, with no restart", f"+ {EDIT}", key="Right")
    film.shoot(0.5, "4. Carry on, with no restart", f"+ {EDIT}")
    return film


def main(clew: str) -> None:
    with tempfile.TemporaryDirectory() as folder:
        game = Path(folder, "game")
        subprocess.run([clew, "new", game, "--template", "platformer"], check=True, stdout=subprocess.DEVNULL)
        (game / "main.luau").write_text((HERE / "main.luau").read_text())
        manifest = game / "game.mwl"
        manifest.write_text(manifest.read_text().replace("[/game]", "  windowScale=1\n[/game]"))
        running = subprocess.Popen([clew, "run", game], env={**os.environ, "XDG_DATA_HOME": folder})
        try:
            find = ["xdotool", "search", "--sync", "--onlyvisible", "--name", "."]
            subprocess.run([*find, "windowmove", "0", "0", "windowfocus"], check=True, timeout=60)
            time.sleep(4)
            film = play(game / "main.luau")
        finally:
            running.terminate()
            running.wait()
    film.save(HERE / "../../docs/pictures/rewind.gif")


if __name__ == "__main__":
    main(sys.argv[1])
