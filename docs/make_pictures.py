"""Makes docs/arcade.gif by playing the real program on a pseudo-terminal.

uv run --group pictures python -m docs.make_pictures
"""

import subprocess
import tempfile
import time
from pathlib import Path

import pyte
from PIL import Image, ImageDraw, ImageFont

from arcade.ui.pixels import rgb_of
from tests.support.terminal import Terminal

WIDTH, HEIGHT = 9, 18
BACKGROUND, FOREGROUND = "#16161d", "#dcdcdc"
SIZE, FRAME_SECONDS = (100, 31), 0.12
BLOCKS = {"█": (0, HEIGHT), "▀": (0, HEIGHT // 2), "▄": (HEIGHT // 2, HEIGHT)}  # drawn exactly, as terminals do

# Each scene: the command line, then keys to press and seconds to film.
SCENES = (
    ([], [1.8, "down", 0.6, "down", 0.9]),
    (["race", "--seed", "3", "--speed", "2"], ["enter", 3.5, "+", "+", 3.0]),
    (["planets", "--stage", "deep-field", "--seed", "4"], ["enter", 1.2, "down", 0.9, "down", 0.9, "enter", 3.0]),
    (["chase", "--stage", "three-gates", "--seed", "5", "--speed", "2"], ["enter", 1.4, *["2", 1.0] * 5]),
    (["replay", "tests/fixtures/1.1/replay-5-duel.json", "--choice", "1"], [2.0, "down", 2.0, "down", 2.0]),
)


def _font(style: str) -> ImageFont.FreeTypeFont:
    found = subprocess.run(["fc-match", "-f", "%{file}", f"DejaVu Sans Mono:{style}"], capture_output=True, text=True)
    return ImageFont.truetype(found.stdout, 15)


FONTS = {False: _font("book"), True: _font("bold")}


def photograph(screen: pyte.Screen, background: str = BACKGROUND, foreground: str = FOREGROUND) -> Image.Image:
    image = Image.new("RGB", (screen.columns * WIDTH, screen.lines * HEIGHT), background)
    draw = ImageDraw.Draw(image)
    for y in range(screen.lines):
        for x, cell in screen.buffer[y].items():
            ink = foreground if cell.fg == "default" else f"#{cell.fg}"
            paper = background if cell.bg == "default" else f"#{cell.bg}"
            ink, paper = (paper, ink) if cell.reverse else (ink, paper)
            left, top = x * WIDTH, y * HEIGHT
            draw.rectangle((left, top, left + WIDTH - 1, top + HEIGHT - 1), paper)
            if cell.data in BLOCKS:
                start, end = BLOCKS[cell.data]
                draw.rectangle((left, top + start, left + WIDTH - 1, top + end - 1), ink)
            elif cell.data != " ":
                draw.text((left, top), cell.data, ink, FONTS[cell.bold])
    return image


def _film(words: list[str], script: list[str | float], home: str) -> list[Image.Image]:
    terminal, frames = Terminal(*words, size=SIZE, env={"ARCADE_HOME": home}).expect("q quit"), []
    for step in script:
        if isinstance(step, str):
            terminal.press(step).read(0.02)
            continue
        end = time.monotonic() + step
        while (started := time.monotonic()) < end:
            terminal.read()
            frames.append(photograph(terminal.screen))
            time.sleep(max(0.0, started + FRAME_SECONDS - time.monotonic()))
    terminal.close()
    return frames


def main() -> None:
    with tempfile.TemporaryDirectory() as home:
        frames = [frame for words, script in SCENES for frame in _film(words, script, home)]
    # The terminal's own palette keeps every colour exact, and one for all frames lets the GIF store only what changes.
    palette = Image.new("P", (1, 1))
    palette.putpalette([level for number in range(16, 256) for level in rgb_of(number)])
    first, *rest = (frame.quantize(palette=palette, dither=Image.Dither.NONE) for frame in frames)
    target = Path(__file__).with_name("arcade.gif")
    first.save(target, save_all=True, append_images=rest, duration=round(FRAME_SECONDS * 1000), loop=0, optimize=True)
    print(f"{target}: {target.stat().st_size // 1000} kB")


if __name__ == "__main__":
    main()
