"""Challenges and leagues in the lobby, and what a visitor's app offers."""

import re

import pytest

from arcade.errors import ArcadeError
from arcade.modes.versus import plain
from arcade.play.stages import tour_setup
from arcade.store.league_changes import close_league
from arcade.store.leagues import create_league, leagues
from arcade.store.settings import Settings
from arcade.store.user_files import tour_of
from arcade.ui.events import Key
from tests.support.games import chase, race, voyage


def test_the_lobbys_cursor_follows_the_likeliest_opponent_until_a_key_is_pressed(join):
    def aimed_at(rig):
        return re.search(r"► ?(blue|green)", rig.wait(1).text)[1]

    red, blue, green = join("red").press("8"), join("blue"), join("green")
    assert aimed_at(red) == "blue"
    green.press("8")
    assert aimed_at(red) == "green"
    red.settle().press("down")
    assert aimed_at(red) == "blue"
    blue.start(race())
    assert aimed_at(red) == "blue"


def test_a_challenge_can_be_declined_and_lapses_when_its_maker_leaves(join):
    red, blue = join("red"), join("blue")
    red.press("8", "enter")
    blue.press("8", "backspace")
    assert "blue declines" in red.text
    red.press("enter")
    assert "challenges you!" in blue.text
    red.press("escape")
    assert "challenges you!" not in blue.text


def test_a_visitor_can_neither_read_nor_write_the_servers_files(join, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    red = join("red").start(race(), seed=3).finish().press("escape", "5", "o", "e")
    assert red.scene == "HistoryScene"
    assert "export 1 > game.json" in red.text
    assert list(tmp_path.glob("*.json")) == []


def test_a_guest_can_continue_but_nothing_is_stored(join, database):
    guest = join("guest 1").start(voyage()).press("1").settle().press("escape", "4")
    assert guest.finish().live.view.found
    assert database.read(lambda db: db.execute("SELECT count(*) FROM games").fetchone()) == (0,)


def test_scores_open_on_the_tables_that_one_is_in(join, monkeypatch):
    monkeypatch.setattr("arcade.engine.game.fresh_seed", lambda: 1)
    join("red").start(voyage()).finish()
    assert "►Runner v normal" in join("blue").start(chase("runner")).finish().press("escape", "6").text


def test_a_challenge_names_a_stage_and_a_spectator_sees_both_names(join):
    red, blue, watcher = map(join, ("red", "blue", "guest 1"))
    red.press("8", "s", "enter")
    assert "challenges you on Garden Gate!" in blue.press("8").text
    assert (blue.press("enter").live.title, red.live.setup.people) == ("Garden Gate", ("runner", "chaser"))
    text = watcher.press("8", "enter").text
    assert "red 0-0 blue" in text
    assert "red is the Runner, and blue is the Chaser" in text


@pytest.mark.parametrize("count", [3, 12])
def test_the_lobby_lists_every_league_and_says_which_a_challenge_counts_for(join, database, count):
    red, blue = map(join, ("red", "blue"))
    names = [f"Week{letter}" for letter in "ABCDEFGHIJKL"[:count]]
    for name in names:
        create_league(database, name, [], None)
    red.manager.room.set_leagues(leagues(database))
    text = red.press("8").text
    assert [name for name in names if name not in text] == []
    assert f"blue counts for the league {names[-1]}" in text
    assert "blue is a friendly" in red.press("s").text
    red.press("enter")
    assert "red is a friendly" in blue.press("8").text


def test_a_challenge_is_withdrawn_when_its_league_closes(join, database):
    red, blue = map(join, ("red", "blue"))
    create_league(database, "Spring", [], None)
    red.manager.room.set_leagues(leagues(database))
    red.press("8", "enter")
    close_league(database, "Spring")
    red.manager.room.set_leagues(leagues(database))
    assert "no longer due in Spring" in red.text
    assert "challenges you in" not in blue.press("8").text


@pytest.mark.parametrize("size", [(80, 24), (200, 55)])
def test_the_lobby_offers_a_league_match_and_shows_the_table(join, database, size):
    red, _, blue = map(join, ("red", "green", "blue"))
    create_league(database, "Spring", ["red", "blue"], None)
    red.manager.room.leagues, red.manager.size = leagues(database), size
    assert re.search("►blue .* still to play(?s:.*)still to play blue", red.press("8").text)
    red.press("enter"), blue.press("8", "enter", "escape", "escape")
    red.manager.room.leagues = leagues(database)
    assert "League Spring: all played" in red.press("escape").text
    assert re.search(r"1 red +█+ +2 +1 +0 +0(?s:.*)2 blue", red.press("t").text)


def test_a_challenge_takes_the_cursor_and_rings_and_enter_accepts(join):
    red, _, _, blue = (join(name, settings=Settings(bell=True)).press("8") for name in ("red", "tan", "teal", "blue"))
    assert "►tan" in red.text
    blue.press("enter")
    red.manager.handle([Key("enter")], red.now)  # meant for tan, since the challenge has not been drawn
    assert "►blue" in red.text
    assert red.scene == "LobbyScene"
    assert red.manager.take_bell()
    assert red.press("enter").live is blue.live


@pytest.mark.parametrize(
    ("typed", "meant"), [("zoe b", "Zoë B"), ("ada", "Ada L"), ("ben", "Ben"), ("ad", None), ("table", None)]
)
def test_the_plain_lobby_takes_a_name_without_its_accents_or_its_last_words(join, typed, meant):
    red = join("red").manager
    for name in ("Zoë B", "Zoe C", "Ada L", "Ben", "Ben K", "Table Top"):
        join(name)
    found = plain._named(red, red.room, typed)
    assert (found and found.account.name) == meant
    with pytest.raises(ArcadeError, match="could be"):
        plain._named(red, red.room, "zoe")


def test_the_menu_leads_back_to_an_unfinished_stage_of_the_tour(rig):
    rig.start(tour_setup(rig.account.catalog, tour_of("race")[1])).settle()
    game_id = rig.live.id_for(rig.account)
    assert "Go on with the Tour: Mudslide" in rig.press("escape").text
    assert rig.settle().press("enter").live.id_for(rig.account) == game_id
