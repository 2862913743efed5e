"""A match on a server, with its clocks, drops, forfeits and restarts."""

import re

import pytest

from arcade.modes.versus.lobby import Lobby
from arcade.modes.versus.match import Clocks
from arcade.play.workers import AT_ONCE
from arcade.store.database import StoreError
from arcade.store.leagues import create_league, leagues
from arcade.store.matches import unfinished_matches
from tests.session.meeting import drop, matched, play_game, results
from tests.support.rig import HeldWorker, Rig
from tests.support.terminal import run


def test_a_match_is_two_games_with_the_sides_swapped_and_then_a_rematch(join, timers):
    red, blue = matched(join)
    assert (red.manager.viewer.seats, blue.manager.viewer.seats) == (("runner",), ("chaser",))
    assert blue.press("1").live.view.played == 0
    assert "no hints" in red.press("i").text
    assert "no heat map" in red.press("m").text
    play_game(red, blue)
    first = red.live.view.winner
    assert "gives up the match" in red.press("escape").text
    timers.advance(20)
    assert red.manager.viewer.seats == ("chaser",)
    play_game(red, blue)
    lead = {"runner": 1, "chaser": -1, None: 0}
    margin = lead[first] - lead[red.live.view.winner]
    assert ("red wins" if margin > 0 else "blue wins" if margin else "draw, 1-1") in blue.text
    assert [entry.ranked for entry in blue.account.library.history()] == [False, False]
    red.settle().press("r")
    assert "red wants a rematch" in blue.text
    assert (blue.settle().press("r").scene, blue.manager.viewer.seats) == ("GameScene", ("runner",))


def test_the_turn_clock_moves_for_a_latecomer_and_three_misses_forfeit(join, timers):
    red, blue = matched(join)
    timers.advance(29)
    assert "1 s left" in red.text
    for _ in range(2):
        timers.advance(30)
        blue.wait(3).press("3")
    timers.advance(30)
    assert "red missed 3 turns, so blue wins" in blue.text


@pytest.mark.parametrize("games_played", [0, 1])
def test_a_match_that_cannot_be_dealt_is_called_off_and_its_fixture_stays(
    join, timers, database, monkeypatch, games_played
):
    def fail(*arguments):
        raise RuntimeError("a fault in the arcade")

    create_league(database, "Spring", [], None)
    red, blue = join("red"), join("blue")
    red.manager.room.leagues = leagues(database)
    red.press("8", "enter"), blue.press("8")
    if games_played:
        play_game(red, blue.press("enter"))
    monkeypatch.setattr("arcade.modes.versus.match.begin_together", fail)
    if games_played:
        timers.advance(20)
    else:
        blue.press("enter")
    for rig in (red, blue):
        assert rig.scene == "MenuScene"
        assert "called off" in rig.text
    assert not red.manager.room.is_being_dealt(red.manager)
    assert unfinished_matches(database) == []
    assert leagues(database)[0].has_fixture("red", "blue")


def test_a_minutes_grace_to_reconnect(join, timers):
    red, blue = matched(join)
    drop(red)
    timers.advance(59)
    assert "has 1 s to come back" in blue.text
    back = join("red")
    assert back.press("1").live.view.played == 1
    drop(back)
    timers.advance(60)
    assert "red did not come back, so blue wins" in blue.text
    assert join("red").scene == "MenuScene"


def test_reconnecting_renews_neither_the_turn_nor_the_grace(join, timers):
    red, blue = matched(join)
    timers.advance(20)
    drop(red)
    timers.advance(45)
    red = join("red")
    assert "10 s left" in red.text
    drop(blue)
    assert "has under 60 s to come back" in red.text
    blue = join("blue")
    drop(red)
    assert "has under 20 s to come back" in blue.text
    red = join("red").press("1")
    assert "30 s left" in blue.text
    drop(red)
    assert "has under 60 s to come back" in blue.text


def test_a_reconnection_replaces_a_connection_that_only_seems_alive(join):
    red, blue = matched(join)
    back = join("red")
    assert red.scene == "MenuScene"
    assert back.scene == "GameScene"
    assert "Waiting for red" in blue.text


def test_leaving_asks_first_and_a_guest_has_no_grace(join):
    red, blue = matched(join)
    assert "gives up the match" in red.press("escape").text
    assert red.press("escape").scene == "LobbyScene"
    assert "red has left" in blue.text
    drop(red), drop(blue)
    guest, other = matched(join, ("guest 1", "guest 2"))
    drop(guest)
    assert "guest 1 has left" in other.text


def test_a_forfeit_closes_the_game_for_both(join, database):
    red, blue = matched(join)
    red.press("escape", "escape")
    assert (results(red), results(blue)) == ([("forfeited", "runner", "blue")], [("won", "chaser", "red")])
    assert "no unfinished game" in red.press("escape", "4").text
    assert "cut short by a forfeit" in red.press("5", "enter").text
    assert unfinished_matches(database) == []


class SlowStore(HeldWorker):
    """Works on the spot until it is held."""

    is_held = False

    def submit(self, job, *arguments):
        worker = super() if self.is_held else AT_ONCE.store
        return worker.submit(job, *arguments)

    def finish_as_the_server_stops(self):
        """Does what is queued. No coroutine runs after that."""
        for _, job in self.jobs:
            job()


@pytest.mark.parametrize("moment", ["during a move", "between the games", "during the deal", "after a reconnection"])
def test_a_forfeit_is_stored_whole_if_the_server_stops_at_once(join, database, timers, moment):
    store = SlowStore()
    workers = AT_ONCE._replace(store=store)
    if moment == "after a reconnection":
        _, blue = matched(join)
        red = join("red", workers=workers)
    else:
        red, blue = matched(lambda name: join(name, workers=workers))
    if moment != "during a move":
        play_game(red, blue)
    if moment == "after a reconnection":
        timers.advance(20)
    store.is_held = True
    if moment == "during the deal":
        timers.advance(20)
    elif moment != "between the games":
        red.live.play(red.live.rules.choices(red.live.view)[0])

    blue.manager.go_home()
    store.finish_as_the_server_stops()

    assert unfinished_matches(database) == []
    assert (results(red)[-1][0], results(blue)[-1][0]) == ("won", "forfeited")


def test_after_a_restart_no_clock_runs_until_both_are_back(join, database, timers):
    red, blue = matched(join)
    red.wait(2).press("1")
    view, lobby = blue.wait(2).live.view, Lobby(timers, Clocks())
    drop(red), drop(blue)
    (row,) = unfinished_matches(database)
    red, blue = (Rig(database, lobby=lobby, name=name, identity=name) for name in row.names)
    lobby.take_up(row, [red.account, blue.account])
    lobby.join(red.manager), lobby.join(blue.manager), lobby.rejoin(red.manager)
    timers.advance(3600)
    assert "goes on when blue is back" in red.text
    assert "goes on from the lobby" in red.press("escape", "escape", "5", "enter").text
    assert "your match is unfinished" in red.press("escape", "8").text
    red.press("enter"), blue.press("8", "enter")
    assert blue.live.view == view
    assert "Your move, as the Chaser: under 30 s" in blue.text


@pytest.mark.parametrize(
    ("words", "won"), [("void Spring red blue", [0, 0]), ("close Spring", [0, 0]), ("drop Spring blue", [1])]
)
def test_a_match_in_play_goes_on_as_a_friendly_when_the_host_takes_it_out(join, database, timers, words, won):
    create_league(database, "Spring", [], None)
    red, blue = map(join, ("red", "blue"))
    red.manager.room.set_leagues(leagues(database))
    red.press("8", "enter"), blue.press("8", "enter")
    assert run("league", *words.split()).returncode == 0
    red.press("escape", "escape")
    assert "blue wins the match" in blue.text
    assert [place.won for place in leagues(database)[0].table] == won


def test_with_both_gone_the_match_waits(join, timers, database):
    red, blue = matched(join)
    drop(blue)
    timers.advance(3)
    drop(red)
    timers.advance(3600)
    blue = join("blue")
    timers.advance(3600)
    assert "goes on when red is back" in blue.text
    assert "Your move, as the Runner: under 30 s" in join("red").text


def test_leaving_between_the_games_shows_in_both_histories(join):
    red, blue = matched(join)
    play_game(red, blue)
    red.press("escape", "escape")
    assert (results(red)[1], results(blue)[1]) == (("forfeited", "chaser", "blue"), ("won", "runner", "red"))


def test_each_result_has_the_players_own_figures(join):
    red, blue = matched(join)
    while not red.live.summary:
        for rig in (red, blue):
            if rig.wait(2).manager.viewer.can_choose():
                worths = rig.live.coach.worths(rig.live.view)
                worst = min(worths, key=lambda move: worths[move].chance)
                rig.make(rig.live.coach.best_move(rig.live.view) if rig is red else worst)
    red.manager.size = blue.manager.size = 200, 55  # so that the figures are on one line
    figures = r"The {}'s chance: par (\S+)%, luck \S+, mistakes (\S+)% = (\S+)%"
    runner = [float(each) for each in re.search(figures.format("runner"), red.wait(9).text).groups()]
    chaser = [float(each) for each in re.search(figures.format("chaser"), blue.wait(9).text).groups()]
    assert (runner[0] + chaser[0], runner[2] + chaser[2]) == (pytest.approx(100, abs=0.11), 100)
    assert (runner[1], chaser[1]) == (0, pytest.approx(-100 * red.live.summary.review.lost_by("chaser"), abs=0.06))


def test_a_league_match_that_ends_on_a_full_disk_gets_its_tie_break_later(join, database, timers, monkeypatch):
    create_league(database, "Spring", [], None)
    red, blue = join("red"), join("blue")
    red.manager.room.leagues = leagues(database)
    red.press("8", "enter"), blue.press("8", "enter")

    def write_to_full_disk(change, **details):
        raise StoreError("database or disk is full")

    with monkeypatch.context() as full_disk:
        full_disk.setattr(database, "write", write_to_full_disk)
        play_game(red, blue)
        timers.advance(20)
        play_game(red, blue)
        drop(red), drop(blue)
        timers.advance(10)
    database.catch_up()
    timers.advance(10)
    assert [(place.played(), place.mistakes) for place in leagues(database)[0].table] == [(1, 0), (1, 0)]
