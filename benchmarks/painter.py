"""Draws recorded frames on its terminal, one for each key: `python -m benchmarks.painter ours|curses FILE`."""

import curses
import locale
import os
import pickle
import sys
import tty
from itertools import cycle, groupby
from pathlib import Path

from arcade.terminal.pens import PLAIN, Pen, pens_for
from arcade.terminal.profile import profile_of
from arcade.terminal.raster import rasterise
from arcade.terminal.renderer import Renderer
from arcade.ui.canvas import Canvas

PROFILE = profile_of("xterm-256color", {}, utf8=True)
PENS = pens_for("default", PROFILE)


def ours(frames: list[Canvas]) -> None:
    tty.setraw(0)
    renderer = Renderer(PROFILE)
    os.write(1, PROFILE.enter().encode())
    for canvas in cycle(frames):
        os.write(1, renderer.render(canvas, (80, 24), "default", False))
        os.read(0, 1)


def with_curses(window: curses.window, frames: list[Canvas]) -> None:
    """Each frame is turned into runs beforehand, so that curses is timed on drawing alone."""
    curses.use_default_colors()
    curses.curs_set(0)
    window.leaveok(True)
    window.idlok(True)
    attributes: dict[Pen | None, int] = {None: 0, PLAIN: 0}
    colours = sorted({pen.colour for pen in PENS.values()} - {""})
    for pair, colour in enumerate(colours, start=1):
        curses.init_pair(pair, int(colour.rpartition(";")[2]), -1)
    for pen in PENS.values():
        pair = curses.color_pair(colours.index(pen.colour) + 1) if pen.colour else 0
        attributes[pen] = pair | curses.A_BOLD * bool(pen.bold) | curses.A_REVERSE * bool(pen.reverse)
    for runs in cycle([_runs(canvas, attributes) for canvas in frames]):
        window.erase()
        for run in runs:
            window.addstr(*run)
        window.refresh()
        window.getch()


def _runs(canvas: Canvas, attributes: dict[Pen | None, int]) -> list[tuple[int, int, str, int]]:
    """Spaces between words of one colour take that colour, which saves curses both calls and bytes."""
    runs = []
    for y, strokes in enumerate(canvas.rows):
        row = rasterise(strokes, canvas.width, PENS, False)
        for pen, group in groupby((x for x, cell in enumerate(row) if cell[1]), lambda x, row=row: row[x][1]):
            columns = list(group)
            spans = [[x] for x in columns] if pen.reverse else [columns]
            runs += [(y, xs[0], "".join(c for c, _ in row[xs[0] : xs[-1] + 1]), attributes[pen]) for xs in spans]
    return runs


if __name__ == "__main__":
    locale.setlocale(locale.LC_ALL, "")
    recorded = pickle.loads(Path(sys.argv[2]).read_bytes())
    if sys.argv[1] == "ours":
        ours(recorded)
    else:
        curses.wrapper(with_curses, recorded)
