"""Whatever is drawn, a terminal that is fed the renderer's output shows exactly the canvas."""

import re

import pyte
import pytest
from hypothesis import given
from hypothesis import strategies as st

from arcade.terminal.pens import PLAIN, pens_for
from arcade.terminal.profile import TRUE_COLOUR, profile_of
from arcade.terminal.raster import rasterise
from arcade.terminal.renderer import Renderer
from arcade.ui.canvas import Canvas
from tests.support.rig import lines_of
from tests.support.tour import tour

XTERM = profile_of("xterm-256color", {}, True)
KINDS = ["xterm-256color", "xterm-direct", "screen", "linux", "vt100", "ansi", "sun", "rxvt", "who-knows"]


class EagerScreen(pyte.Screen):
    """Wraps, and scrolls, as soon as the last column is written."""

    def draw(self, data):
        for character in data:
            super().draw(character)
            if self.cursor.x == self.columns:
                self.carriage_return()
                self.linefeed()


def look_of(pen):
    screen = pyte.Screen(1, 1)
    pyte.Stream(screen).feed(f"\x1b[{';'.join(filter(None, pen))}mx")
    return screen.buffer[0][0]


def assert_shows(screen, canvas, profile, theme="default"):
    left, top = (screen.columns - canvas.width) // 2, (screen.lines - canvas.height) // 2
    pens = pens_for(theme, profile)
    looks = {pen: look_of(pen) for pen in (PLAIN, *pens.values())}
    rows = [rasterise(row, canvas.width, pens, not profile.unicode) for row in canvas.rows]
    for y in range(screen.lines):
        for x in range(screen.columns):
            inside = 0 <= y - top < canvas.height and 0 <= x - left < canvas.width
            character, pen = rows[y - top][x - left] if inside else (" ", None)
            cell = screen.buffer[y][x]
            assert cell == looks[pen]._replace(data=character) if pen else (cell.data, cell.reverse) == (" ", False)


TEXTS = st.text("ab █漢字\x1b\n\x9b", max_size=6) | st.builds(str.__mul__, st.sampled_from("x 漢"), st.integers(1, 24))
STROKES = st.tuples(st.integers(-3, 24), st.integers(0, 3), TEXTS, st.sampled_from(["text", "dim", "selected", "good"]))


@given(st.sampled_from(KINDS), st.sampled_from([(24, 4), (24, 4), (31, 7)]), st.data())
def test_any_run_of_frames(term, window, data):
    profile = profile_of(term, {}, True)
    screen = (EagerScreen if profile.kind.wraps_at_once else pyte.Screen)(*window)
    stream, renderer, strokes = pyte.ByteStream(screen), Renderer(profile), []
    stream.feed(b"\x1b[7mwhat the shell left")
    for _ in range(12):
        strokes = strokes[data.draw(st.integers(0, 6)) :] + data.draw(st.lists(STROKES, max_size=5))
        canvas = Canvas(24, 4)
        for stroke in strokes:
            canvas.put(*stroke)
        stream.feed(renderer.render(canvas, window, "default", False))
        assert_shows(screen, canvas, profile)
        assert renderer.render(canvas, window, "default", False) == b""


@pytest.mark.parametrize("term", ["xterm-256color", "ansi"])
@pytest.mark.parametrize("text", ["abc", "a漢", "漢a"])
def test_the_bottom_right_cell(term, text):
    profile, canvas = profile_of(term, {}, True), Canvas(6, 2)
    canvas.put(0, 0, "top"), canvas.put(3, 1, text)
    screen = (EagerScreen if profile.kind.wraps_at_once else pyte.Screen)(6, 2)
    pyte.ByteStream(screen).feed(Renderer(profile).render(canvas, (6, 2), "default", False))
    assert screen.display == ["top   ", f"   {text}"]


def test_a_mark_stays_on_its_letter():
    canvas, screen = Canvas(6, 1), pyte.Screen(6, 1)
    canvas.put(0, 0, "e\u0301x"), canvas.put(4, 0, "y")
    pyte.ByteStream(screen).feed(Renderer(XTERM).render(canvas, (6, 1), "default", False))
    assert screen.display == ["éx  y "]


def test_clipped_or_covered_wide_characters_and_controls_leave_nothing_harmful():
    canvas = Canvas(6, 2)
    canvas.put(-1, 0, "漢字漢字"), canvas.put(2, 0, "x"), canvas.put(0, 1, "\x1b[2J\x9b\n")
    assert lines_of(canvas) == ["  x漢", "?[2J??"]


@pytest.mark.parametrize("theme", ["default", pytest.param("mono", marks=pytest.mark.slow)])
def test_every_real_screen_with_no_clearing(rig, theme):
    screen, renderer = pyte.Screen(90, 26), Renderer(XTERM)
    for _ in tour(rig):
        data = renderer.render(rig.draw().canvas, (90, 26), theme, False)
        pyte.ByteStream(screen).feed(data)
        assert_shows(screen, rig.canvas, XTERM, theme)
        assert not re.search(rb"\x1b\[\d?J|\x1bc", data)


@pytest.mark.parametrize(
    ("term", "environment", "colours"),
    [
        ("xterm-256color", {"COLORTERM": "truecolor"}, TRUE_COLOUR),
        ("xterm-256color", {}, 256),
        ("screen.xterm-256color", {}, 256),
        ("xterm-256color", {"NO_COLOR": "1", "COLORTERM": "truecolor"}, 0),
        ("linux", {"COLORTERM": "truecolor"}, 8),
        ("xterm-mono", {}, 0),
        ("vte-256color", {}, 256),
        ("konsole-256color", {}, 256),
        ("eterm-color", {}, 8),
        ("screen", {"COLORTERM": "truecolor"}, 256),
        ("vt100", {"COLORTERM": "truecolor"}, 0),
        ("_aliases", {}, 0),
        ("../\x00", {}, 0),
    ],
)
def test_colour_depth_follows_the_terminal_and_not_this_process(monkeypatch, term, environment, colours):
    monkeypatch.setenv("NO_COLOR", "1")
    assert profile_of(term, environment, True).colours == colours
