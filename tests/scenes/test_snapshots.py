"""Every screen, as text. After a deliberate change: pytest tests/scenes --update-snapshots"""

import re
from pathlib import Path

import pytest

from arcade.resources import asset_names, asset_sections, passage
from arcade.ui.theme import load_theme
from arcade.width import columns
from tests.support.games import MODES, narrator_of
from tests.support.rig import lines_of
from tests.support.tour import tour

SNAPSHOTS = Path(__file__).with_name("snapshots")


@pytest.fixture(autouse=True)
def fixed_time(monkeypatch):
    monkeypatch.setattr("time.time", lambda: 1767348000.0)


def test_every_screen(rig, request):
    screens = {f"{name}.txt": rig.text + "\n" for name in tour(rig)}
    if request.config.getoption("--update-snapshots"):
        for name, text in screens.items():
            (SNAPSHOTS / name).write_text(text)
    assert screens == {path.name: path.read_text() for path in SNAPSHOTS.iterdir()}


def test_every_screen_has_an_ascii_form_uses_known_roles_and_cuts_no_words(rig):
    roles = {"text", *load_theme("default")}
    for name in tour(rig):
        canvas = rig.draw().canvas
        assert [line.count("?") for line in lines_of(canvas, ascii_only=True)] == [
            line.count("?") for line in lines_of(canvas)
        ], name
        for x, text, role in (stroke for row in canvas.rows for stroke in row):
            assert role in roles, name
            assert x + columns(text.rstrip()) <= canvas.width or not re.search("[a-z]{3}", text), (name, text)


@pytest.mark.parametrize("game", MODES, ids=lambda game: game.mode)
def test_instructions_fit(game):
    lines = narrator_of(game).instructions()
    assert len(lines) <= 15
    assert max(map(len, lines)) <= 76


def test_news_fits_and_is_in_order():
    items = [line.split(maxsplit=1) for line in passage("planets", "news")]
    assert [int(years) for years, _ in items] == sorted(int(years) for years, _ in items)
    assert max(len(text) for _, text in items) <= 60


def test_art_uses_only_roles_that_the_themes_know():
    headers = [header for file in asset_names("art") for header, _ in asset_sections(f"art/{file}.txt").values()]
    assert {word.rpartition("=")[2] for header in headers for word in header.split()} <= {
        "text",
        *load_theme("default"),
    }


def luminance(rgb):
    linear = [part / 12.92 if part <= 0.04045 else ((part + 0.055) / 1.055) ** 2.4 for part in (c / 255 for c in rgb)]
    return 0.2126 * linear[0] + 0.7152 * linear[1] + 0.0722 * linear[2]


@pytest.mark.parametrize(
    ("theme", "on_white", "on_black"), [("default", 3, 3), ("colour-blind-safe", 3, 3), ("light", 4.5, 1)]
)
def test_colours_are_legible(theme, on_white, on_black):
    assert load_theme(theme).keys() == load_theme("default").keys()
    for role, look in load_theme(theme).items():
        if look.rgb:
            assert 1.05 / (luminance(look.rgb) + 0.05) >= on_white, role
            assert (luminance(look.rgb) + 0.05) / 0.05 >= on_black, role
