"""Draws recorded frames on its terminal, one for each key: `python -m benchmarks.painter ours|curses FILE`."""

import curses
import locale
import os
import pickle
import sys
import tty
from itertools import groupby
from pathlib import Path

from arcade.terminal.pens import LOWER_HALF, UPPER_HALF, Cell, pens_for
from arcade.terminal.profile import profile_of
from arcade.terminal.raster import rasterise
from arcade.terminal.renderer import Renderer
from arcade.ui.canvas import Frame

PROFILE = profile_of("xterm-256color", {}, utf8=True)
PENS = pens_for("default", PROFILE)
_PAIRS = range(1, 256)  # all that an attribute can hold

Look = tuple[int, int, bool]  # ink, paper and bold
Run = tuple[int, int, str, Look]


def ours(frames: list[Frame]) -> None:
    tty.setraw(0)
    renderer = Renderer(PROFILE)
    os.write(1, PROFILE.enter().encode())
    for frame in frames:
        os.write(1, renderer.render(frame, (frame.width, frame.height), "default", False))
        os.read(0, 1)


def with_curses(window: curses.window, frames: list[Frame]) -> None:
    """Each frame is turned into runs beforehand, so that curses is timed on drawing alone."""
    curses.curs_set(0)
    window.leaveok(True)
    window.idlok(True)
    for new_pairs, runs in _with_pairs([_runs(frame) for frame in frames]):
        for pair in new_pairs:
            curses.init_pair(*pair)
        window.erase()
        for run in runs:
            window.insstr(*run) if run is runs[-1] else window.addstr(*run)  # which would fail in the last cell
        window.refresh()
        window.getch()


def _as_curses_would(cell: Cell, last: Look) -> tuple[str, Look]:
    """A plain cell is a space, which keeps the colours of its neighbour if it can. That saves calls and bytes."""
    character, pen = cell
    if character == " " or (character == UPPER_HALF and pen.ink == pen.paper):
        return " ", (last[0], pen.paper, last[2]) if last[1] == pen.paper else (0, pen.paper, False)
    if character == UPPER_HALF and pen.ink > pen.paper:
        return LOWER_HALF, (pen.paper, pen.ink, False)
    return character, (pen.ink, pen.paper, pen.bold)


def _runs(frame: Frame) -> list[Run]:
    runs = []
    for y, strokes in enumerate(frame.rows):
        cells, look, x = [], (0, 0, False), 0
        for cell in rasterise(strokes, frame.width, PENS, False):
            character, look = _as_curses_would(cell, look)
            cells.append((character, look))
        for look, group in groupby(cells, lambda cell: cell[1]):
            text = "".join(character for character, _ in group)
            runs.append((y, x, text, look))
            x += len(text)
    return runs


def _with_pairs(frames: list[list[Run]]) -> list[tuple[list, list]]:
    """Gives out curses' colour pairs, taking back only those that have been off the screen for longest."""
    pairs, ready = {}, []
    for runs in frames:
        new_pairs, needed = [], {look[:2] for *_, look in runs}
        for colours in needed & pairs.keys():
            pairs[colours] = pairs.pop(colours)
        for colours in needed - pairs.keys():
            pairs[colours] = _PAIRS[len(pairs)] if len(pairs) < len(_PAIRS) else pairs.pop(next(iter(pairs)))
            new_pairs.append((pairs[colours], *colours))
        drawn = [
            (y, x, text, curses.color_pair(pairs[look[:2]]) | curses.A_BOLD * look[2]) for y, x, text, look in runs
        ]
        ready.append((new_pairs, drawn))
    return ready


if __name__ == "__main__":
    locale.setlocale(locale.LC_ALL, "")
    recorded = pickle.loads(Path(sys.argv[2]).read_bytes())
    if sys.argv[1] == "ours":
        ours(recorded)
    else:
        curses.wrapper(with_curses, recorded)
