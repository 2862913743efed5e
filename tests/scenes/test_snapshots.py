"""Every screen, as text. After a deliberate change: pytest tests/scenes -m "" --update-snapshots"""

from pathlib import Path

import pytest

from arcade.resources import asset_names, asset_sections, passage
from arcade.ui.theme import load_theme
from tests.support.games import MODES, narrator_of
from tests.support.tour import tour

SNAPSHOTS = Path(__file__).with_name("snapshots")


@pytest.fixture(autouse=True)
def fixed_time(monkeypatch):
    monkeypatch.setattr("time.time", lambda: 1767348000.0)


@pytest.mark.parametrize("look", ["characters", pytest.param("pixels", marks=pytest.mark.slow)])
def test_every_screen(rig, request, look):
    """The characters are at 80x24. The pixels are at 120x36, and only the text over them is kept."""
    if look == "pixels":
        rig.manager.size, rig.manager.has_pixels = (120, 36), True
    screens, folder = {f"{name}.txt": rig.text + "\n" for name in tour(rig)}, SNAPSHOTS / look
    if request.config.getoption("--update-snapshots"):
        for name, text in screens.items():
            (folder / name).write_text(text)
    assert screens == {path.name: path.read_text() for path in folder.iterdir()}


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
