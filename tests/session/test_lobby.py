"""Challenges, matches and watching, with several apps on one fake clock."""

import re

import pytest

from arcade.errors import ArcadeError
from arcade.modes.versus import plain
from arcade.modes.versus.lobby import Lobby
from arcade.modes.versus.match import Clocks
from arcade.play.history import result_of
from arcade.play.stages import tour_setup
from arcade.play.workers import AT_ONCE
from arcade.store.database import StoreError
from arcade.store.league_changes import close_league
from arcade.store.leagues import create_league, leagues
from arcade.store.library import GUEST
from arcade.store.matches import unfinished_matches
from arcade.store.roster import Roster
from arcade.store.settings import Settings
from arcade.store.user_files import tour_of
from arcade.ui.events import Key
from tests.support.games import chase, race, voyage
from tests.support.jobs import run_jobs
from tests.support.rig import HeldWorker, Rig
from tests.support.terminal import run
from tests.support.timers import Timers


@pytest.fixture
def timers():
    return Timers()


@pytest.fixture
def join(database, timers):
    lobby = Lobby(timers, Clocks())

    def join(name, **details):
        player = GUEST if name.startswith("guest") else Roster(database).enrol(name, name).fingerprint
        rig = Rig(database, lobby=lobby, name=name, identity=player, **details)
        lobby.join(rig.manager)
        lobby.rejoin(rig.manager)
        return rig

    return join


def drop(rig):
    rig.manager.close(dropped=True)
    rig.manager.room.part(rig.manager)
    run_jobs()


def matched(join, names=("red", "blue")):
    first, second = map(join, names)
    first.press("8", "enter")
    assert f"{names[0]} challenges you" in second.text
    second.press("8", "enter")
    return first, second


def play_game(*rigs):
    while any(rig.wait(2).scene == "GameScene" for rig in rigs):
        for rig in rigs:
            if rig.wait(2).manager.viewer.can_choose():
                rig.make(rig.live.coach.best_move(rig.live.view))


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


def test_a_challenge_can_be_declined_and_lapses_when_its_maker_leaves(join):
    red, blue = join("red"), join("blue")
    red.press("8", "enter")
    blue.press("8", "backspace")
    assert "blue declines" in red.text
    red.press("enter")
    assert "challenges you!" in blue.text
    red.press("escape")
    assert "challenges you!" not in blue.text


def test_a_spectator_sees_the_players_screen_and_no_seed_until_the_end(join):
    red, blue = join("red"), join("blue")
    red.start(race(), seed=123456).wait(5)
    assert "playing race" in blue.press("8").text
    blue.press("enter", "p")
    red.wait(1).press("p").settle()
    assert blue.settle().text.splitlines()[1:22] == red.text.splitlines()[1:22]
    assert "123456" not in blue.text
    red.press("p").finish()
    assert "Seed 123456" in blue.settle().press("s").text
    assert blue.press("escape").scene == "LobbyScene"


def test_a_spectator_gets_no_heat_map_of_a_duel(join):
    red, blue = join("red"), join("blue")
    red.start(chase("runner")).settle()
    assert "heat map" not in blue.press("8", "enter").settle().text
    assert "no heat map" in blue.press("m").text
    red.start(chase())
    assert "from each square" in blue.press("escape", "enter", "m").text


def test_nobody_watches_todays_voyage_before_finishing_their_own(join):
    red, blue, guest = join("red"), join("blue"), join("guest 1")
    red.start(voyage(), daily=True)
    assert "needs an identity" in guest.start(voyage(), daily=True).text
    blue.start(voyage(), daily=True).press("escape")
    for rig in (blue, guest):
        assert "Finish your own daily voyage" in rig.press("8", "down", "enter").text
    assert blue.start(voyage(), daily=True).finish().press("escape", "8", "down", "enter").scene == "GameScene"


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
    assert "►Duel runner" in join("blue").start(chase("runner")).finish().press("escape", "6").text


def results(rig):
    return [result_of(rig.account.catalog, entry)[1:4] for entry in reversed(rig.account.library.history())]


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


def test_two_at_one_keyboard_swap_sides_and_keep_the_score(rig):
    assert "Player 1 is the Runner" in rig.start(chase("both", size=4), seed=1).settle().text
    first = rig.finish().live.rules.payoff(rig.live.view.winner or "stalemate", "runner")
    assert "Player 1 is the Chaser" in rig.press("r").text
    assert f"game 2: {first:g}-{1 - first:g}" in rig.text
    assert re.search("wins the match|is a draw", rig.finish().text)
    assert "game 1: 0-0" in rig.press("r").text


def test_nor_can_a_daily_be_seen_through_somebodys_second_try(join):
    red, blue = join("red"), join("blue")
    red.start(voyage(), daily=True).finish().settle().press("v", "r")
    assert red.scene == "GameScene"
    assert "cannot be watched" in blue.press("8", "enter").text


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


def test_a_challenge_takes_the_cursor_and_rings_and_enter_accepts(join):
    red, _, _, blue = (join(name, settings=Settings(bell=True)).press("8") for name in ("red", "tan", "teal", "blue"))
    assert "►tan" in red.text
    blue.press("enter")
    red.manager.handle([Key("enter")], red.now)  # meant for tan, since the challenge has not been drawn
    assert "►blue" in red.text
    assert red.scene == "LobbyScene"
    assert red.manager.take_bell()
    assert red.press("enter").live is blue.live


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


@pytest.mark.parametrize("identity", ["local", GUEST])
def test_continue_goes_on_with_the_score_of_two_at_one_keyboard(database, identity):
    rig = Rig(database, identity=identity).start(chase("both", size=4)).finish().press("r").settle()
    score = re.search(r"game 2: \S+", rig.text)[0]
    rig.press("escape")
    if identity != GUEST:
        rig = Rig(database)  # the arcade is started again
    text = rig.press("4").settle().text
    assert score in text
    assert "Player 1 is the Chaser" in text
    assert re.search("wins the match|is a draw", rig.finish().text)
    for entry in rig.account.library.history():
        swapped = entry.id == 2
        names = {"runner": "Player 2" if swapped else "Player 1", "chaser": "Player 1" if swapped else "Player 2"}
        assert result_of(rig.account.catalog, entry).winner == names.get(entry.outcome)
    rig.press("escape")
    assert database.read(lambda db: db.execute("SELECT * FROM mode_states").fetchall()) == []


def test_resume_goes_on_with_such_a_match_in_plain_mode(rig):
    rig.start(chase("both", size=4)).finish().press("r", "escape")
    said = run("resume", answers="1\nn\ne\n2\n" * 200).stdout
    assert "Player 1 is the Chaser" in said
    assert re.search("wins the match|is a draw", said)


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
