"""Every screen fills its window, keeps its words whole and legible, and has a form in characters."""

import re

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from arcade.hosts.display import Display
from arcade.resources import asset_names, asset_sections
from arcade.screens.help import HelpScene
from arcade.store.database import Database
from arcade.store.settings import Settings
from arcade.terminal.pens import UPPER_HALF, pens_for
from arcade.terminal.profile import profile_of
from arcade.terminal.raster import rasterise
from arcade.ui.canvas import Frame
from arcade.ui.pixels import rgb_of
from arcade.ui.sprites import sprite
from arcade.ui.theme import load_theme
from arcade.ui.widgets import with_bindings
from tests.support.games import chase, race, seed_with_life_on, voyage
from tests.support.rig import Rig, lines_of
from tests.support.tour import tour

XTERM = profile_of("xterm-256color", {}, True)
PAINTED_THEMES = ["default", "light", "colour-blind-safe"]
# Labels on a crowded map or board may touch each other. The lists beside them hold the same facts.
WORDS = re.compile(r"[A-Za-z]{2,} +[A-Za-z0-9(]|^[A-Z][a-z]{5,}")


def spoilt_words(frame):
    lines = [line.ljust(frame.width) for line in lines_of(frame)]
    strokes = [(x, y, text) for y, row in enumerate(frame.rows) for x, text, _ in row if isinstance(text, str)]
    shown = [(x + len(text) - len(text.lstrip()), y, text.strip()) for x, y, text in strokes if WORDS.search(text)]
    return [text for x, y, text in shown if x < 0 or not lines[y].startswith(text, x)] + list(
        filter(str.strip, frame.lost)
    )


@pytest.mark.slow
@settings(max_examples=max(4, settings.default.max_examples // 100))
@given(st.lists(st.tuples(st.integers(80, 250), st.integers(24, 70), st.booleans()), min_size=5, max_size=5))
@example([(80, 24, True), (80, 24, False), (80, 70, True), (250, 24, True), (81, 31, False), (99, 31, True)])
def test_at_any_size_no_words_are_cut_off_or_covered(tmp_path_factory, looks):
    database = Database(tmp_path_factory.mktemp("sizes") / "arcade.db")
    rig = Rig(database)
    for name in tour(rig):
        for *rig.manager.size, rig.manager.has_pixels in looks * (name != "too-small"):
            assert spoilt_words(rig.draw().frame) == [], (name, rig.manager.size, rig.manager.has_pixels)
    database.close()


@pytest.mark.slow
def test_the_help_over_every_screen_has_room_for_its_keys(rig):
    for name in tour(rig):
        scene, frame = rig.draw().manager.scene, Frame(80, 23)
        HelpScene(rig.manager, scene).draw(frame.canvas())
        text = "\n".join(lines_of(frame))
        for key, label in with_bindings(scene.keys(), rig.account.settings.keys):
            assert key == "Esc" or re.search(rf" {re.escape(key)} {re.escape(label)}(  |$)", text, re.M), (name, text)
        assert spoilt_words(frame) == [], name


def test_a_new_players_progress_fits_the_smallest_window(rig):
    assert "without a hint." in rig.go_to("progress").text
    assert spoilt_words(rig.frame) == []


def luminance(colour):
    parts = (part / 255 for part in rgb_of(colour))
    red, green, blue = (part / 12.92 if part <= 0.04045 else ((part + 0.055) / 1.055) ** 2.4 for part in parts)
    return 0.2126 * red + 0.7152 * green + 0.0722 * blue


def contrast(pen):
    darker, lighter = sorted(map(luminance, (pen.ink, pen.paper)))
    return (lighter + 0.05) / (darker + 0.05)


def share_of_window_used(frame):
    """The smallest rectangle that holds everything between the header and the footer, with those two."""
    pens = pens_for("default", XTERM)
    blank = rasterise([], 1, pens, False)[0]
    rows = [rasterise(row, frame.width, pens, False) for row in frame.rows[1:-1]]
    used = [(x, y) for y, row in enumerate(rows) for x, cell in enumerate(row) if cell != blank]
    xs, ys = zip(*used, strict=True)
    return ((max(xs) - min(xs) + 1) * (max(ys) - min(ys) + 1) + 2 * frame.width) / (frame.width * frame.height)


@pytest.mark.slow
def test_every_screen_is_legible_fills_a_large_window_and_has_an_ascii_form(rig):
    roles, rows = {"text", "", *load_theme("default")}, set()
    for name in tour(rig):
        if name == "too-small":
            break
        rig.manager.size, rig.manager.has_pixels = (200, 55), True
        frame = rig.draw().frame
        assert share_of_window_used(frame) >= 0.85, name
        assert {role for row in frame.rows for _, _, role in row} <= roles, name
        rows |= {tuple(row) for row in frame.rows if any(isinstance(content, str) for _, content, _ in row)}
        rig.manager.size, rig.manager.has_pixels = (80, 24), False
        assert "".join(lines_of(rig.draw().frame, ascii_only=True)).count("?") == rig.text.count("?"), name
    themes = [pens_for(theme, XTERM) for theme in PAINTED_THEMES]
    cells = {cell for pens in themes for row in rows for cell in rasterise(row, 200, pens, False)}
    pens_seen = {pen for character, pen in cells if character not in (" ", UPPER_HALF)}
    assert len(pens_seen) > 50
    assert [pen for pen in pens_seen if contrast(pen) < 4.5] == []


@pytest.mark.parametrize("theme", PAINTED_THEMES)
def test_every_role_is_legible_on_every_surface(theme):
    pens = pens_for(theme, XTERM)
    assert pens.keys() == pens_for("default", XTERM).keys()
    for role, pen in pens.items():
        for surface in ("base", "panel", "card"):
            assert contrast(pen._replace(paper=pen.paper or pens[surface].paper)) >= 4.5, (role, surface)


@pytest.mark.parametrize("file", sorted(set(asset_names("sprites")) - {"palette"}))
def test_every_sprite_is_a_rectangle_in_at_least_two_sizes(file):
    sections = asset_sections(f"sprites/{file}.txt")
    for title, (_, lines) in sections.items():
        name = title.partition(".")[0]
        widths = {tuple(map(len, line.split())) for line in lines}
        assert len(widths) == 1, title
        assert name == "letters" or len(set(*widths)) == 1, title
        assert name == "letters" or sum(other.startswith(f"{name}.") for other in sections) >= 2
        assert sprite(file, name, 1, 1).height < sprite(file, name, 60, 60).height <= 60


@pytest.mark.parametrize(
    ("term", "environment", "chosen", "has_pixels"),
    [
        ("xterm-256color", {}, {}, True),
        ("xterm-256color", {}, {"theme": "light"}, True),
        ("xterm-256color", {}, {"pixels": False}, False),
        ("xterm-256color", {}, {"ascii": True}, False),
        ("xterm-256color", {}, {"theme": "mono"}, False),
        ("xterm-256color", {"NO_COLOR": "1"}, {}, False),
        ("xterm", {}, {}, False),
    ],
)
def test_who_gets_pixels(database, term, environment, chosen, has_pixels):
    rig = Rig(database, settings=Settings(**chosen))
    Display(rig.manager, profile_of(term, environment, True)).paint(0)
    assert rig.manager.has_pixels == has_pixels


@pytest.mark.parametrize(
    ("setup", "seed", "keys", "seconds", "cry"),
    [
        (race(), 3, [], 1, "BANG"),
        (race(), 3, [], 3.2, "OUCH!!!"),
        (voyage(), seed_with_life_on(1), ["1"], 1.3, "LANDED!"),
        (chase("runner", turns=2), 24, ["1"], 1.5, "TIME UP!"),
    ],
)
def test_any_key_skips_a_moment(rig, setup, seed, keys, seconds, cry):
    assert cry in rig.start(setup, seed).press(*keys).wait(seconds).text
    assert cry not in rig.press("x").wait(0.01).text


def test_with_reduced_motion_nothing_moves_between_ticks(database):
    rig, frames = Rig(database, settings=Settings(reduced_motion=True)).start(race(), seed=3).wait(10), []
    while rig.now < 20:
        rig.now = rig.manager.due
        frames.append(rig.text)
    assert len(set(frames)) <= 11
