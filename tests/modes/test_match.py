"""A match on a server, on a fake clock and a board so small that a game is two moves."""

import pytest

from arcade.modes.versus.countdown import Countdown, sleep
from arcade.modes.versus.match import Clocks, Match, Phase
from arcade.modes.versus.match_setup import (
    Adjourned,
    adjourned,
    catch_up_on_grades,
    match_setup_for,
    stages_on_offer,
    verdict_on,
)
from arcade.play.workers import start
from arcade.store.database import StoreError
from arcade.store.leagues import create_league
from arcade.store.matches import Contestant, MatchRow, select_matches
from arcade.store.user_files import tour_of
from tests.modes.support import SHORT_RACE, as_guest, on_server
from tests.stages.samples import chase_text, setup_of
from tests.support.games import ARCADE, chase
from tests.support.jobs import run_jobs
from tests.support.rig import HeldWorker
from tests.support.timers import Timers

OUT_OF_REACH = "G... .... .... C..R"
STALEMATE = match_setup_for(ARCADE, chase_text(OUT_OF_REACH, "max_move = 1; turns = 2"))
LONG_GAME = match_setup_for(ARCADE, chase_text("G....... " + 6 * "........ " + "C......R", "max_move = 1; turns = 8"))
RUNNER_WINS = match_setup_for(ARCADE, chase_text("..G. .GRG ..G. C...", "max_move = 1; turns = 2"))


class Window:
    """As much of a session as a match uses."""

    def __init__(self, account):
        self.account, self.shown, self.wakes, self.sent_home = account, [], 0, None

    def wake(self):
        self.wakes += 1

    def go_home(self, notice):
        self.sent_home = notice


class Table:
    """A match between Ann and Bob, and all that it touches."""

    def __init__(self, database, match_setup=RUNNER_WINS, accounts=None):
        self.database, self.timers, self.ended = database, Timers(), []
        accounts = accounts or [on_server(database, "ann"), on_server(database, "bob")]
        self.ann, self.bob = map(Window, accounts)
        self.match = Match(accounts, match_setup, self.timers, Clocks(), self.ended.append, self.show)

    def show(self, match, window):
        window.shown.append(match.live)

    def begin(self):
        self.match.begin([self.ann, self.bob])
        run_jobs()
        return self

    def move(self):
        live = self.match.live
        live.play(live.rules.choices(live.view)[0])
        run_jobs()

    def ready(self, *windows):
        for window in windows or (self.ann, self.bob):
            self.match.declare_ready(self.match.player_of(window))
        run_jobs()

    def drop(self, *windows, dropped=True):
        for window in windows:
            self.match.depart(window, dropped)
        run_jobs()

    def finish(self):
        self.move()
        self.ready()
        self.move()
        return self

    def status(self, window):
        return self.match.status(self.match.player_of(window))

    def rows(self):
        return self.database.read(lambda db: select_matches(db, "1"))

    def outcomes(self, window):
        return [entry.outcome for entry in reversed(window.account.library.history())]


def test_a_match_is_two_games_with_the_sides_swapped(database):
    table = Table(database)
    match, ann, bob, spectator = table.match, table.ann, table.bob, Window(None)
    match.spectators.add(spectator)
    assert (match.phase, match.live, match.verdict, match.is_running()) == (Phase.DEALING, None, "", True)
    match.begin([ann, bob])
    assert table.status(ann) == ""
    run_jobs()
    assert match.seating() == "ann is the Runner, and bob is the Chaser."
    assert table.status(ann) == "Your move, as the Runner: under 30 s left."
    assert table.status(bob) == "Waiting for ann: under 30 s."
    first_game = match.live
    table.move()
    assert table.status(bob) == "Game 2 starts in under 20 s, with the sides swapped."
    assert (match.caption(match.player_of(bob)), match.caption(None)) == ("game 1: you 0-1", "ann 1-0 bob")
    assert (table.rows()[0].points, first_game.closed) == ((1, 0), False)
    table.ready(ann)
    assert match.phase is Phase.INTERVAL
    table.ready(bob)
    assert (match.seating(), first_game.closed) == ("ann is the Chaser, and bob is the Runner.", True)
    table.move()
    assert (match.phase, match.is_running(), match.live.closed, table.ended) == (Phase.OVER, False, True, [])
    assert table.status(ann) == table.status(bob) == "The match is a draw, 1-1."
    assert ann.shown == bob.shown == spectator.shown == [first_game, match.live]
    assert [(entry.seat, entry.opponent) for entry in ann.account.library.history()] == [
        ("chaser", "bob"),
        ("runner", "bob"),
    ]
    assert ann.wakes == spectator.wakes > 0
    setup, (row,) = RUNNER_WINS.setup, table.rows()
    keys, names = ("key of ann", "key of bob"), ("ann", "bob")
    assert row == MatchRow(row.key, keys, names, setup.mode, setup.stage.text, None, (1, 1), match.verdict)


def test_each_match_has_a_row_of_its_own_and_the_classic_board_needs_no_stage(database):
    Table(database).begin()
    classic = Table(database, match_setup_for(ARCADE)).begin()
    assert [row.stage for row in classic.rows()] == [RUNNER_WINS.setup.stage.text, None]


def test_news_from_the_game_that_is_no_move_does_not_restart_the_clock(database):
    table = Table(database).begin()
    table.timers.advance(25)
    for listener in table.match.live.listeners:
        listener()
    assert table.status(table.ann) == "Your move, as the Runner: 5 s left."


def test_points_add_up_and_the_second_game_starts_by_itself(database):
    table = Table(database, STALEMATE).begin()
    table.move()
    assert table.status(table.bob) == "Your move, as the Chaser: under 30 s left."
    table.move()
    table.timers.advance(19)
    assert table.match.phase is Phase.INTERVAL
    table.timers.advance(1)
    table.move()
    table.move()
    assert table.match.verdict == "The match is a draw, 1-1."


def test_a_rematch_needs_both_starts_afresh_and_is_no_part_of_the_league(database):
    accounts = [on_server(database, "ann"), on_server(database, "bob")]
    create_league(database, "Spring", [], None)
    table = Table(database, RUNNER_WINS._replace(league="Spring"), accounts).begin().finish()
    table.ready(table.ann)
    assert table.status(table.ann) == "The match is a draw, 1-1. Rematch offered."
    assert table.status(table.bob) == "The match is a draw, 1-1. ann wants a rematch."
    table.ready(table.bob)
    assert table.match.seating() == "bob is the Runner, and ann is the Chaser."
    assert table.match.caption(table.match.player_of(table.ann)) == "game 1: you 0-0"
    table.finish().ready()
    assert [(row.league, row.names[0], row.verdict is None) for row in table.rows()] == [
        ("Spring", "ann", False),
        (None, "bob", False),
        (None, "ann", True),
    ]


def test_a_leagues_game_is_graded_even_if_its_own_review_is_lost(database, monkeypatch):
    create_league(database, "Spring", [], None)
    monkeypatch.setattr("arcade.play.live.store_review", lambda *_: None)
    table = Table(database, RUNNER_WINS._replace(league="Spring")).begin()
    table.move()
    assert table.ann.account.library.history()[0].loss == 0


def test_a_stand_in_moves_for_a_latecomer_who_forfeits_at_the_third_turn(database):
    table = Table(database, LONG_GAME).begin()
    for played in (1, 3):
        table.timers.advance(29)
        assert table.status(table.ann) == "Your move, as the Runner: 1 s left."
        table.timers.advance(1)
        assert table.match.live.view.played == played
        table.move()
    table.timers.advance(30)
    assert table.status(table.bob) == "ann missed 3 turns, so bob wins the match."
    assert (table.outcomes(table.ann), table.outcomes(table.bob)) == (["forfeited"], ["walkover"])
    table.ready()
    assert [row.forfeiter for row in table.rows()] == [0, None]
    assert [table.match.player_of(window).missed for window in (table.ann, table.bob)] == [0, 0]


def test_the_clock_stands_still_for_a_lost_connection_and_the_grace_is_not_renewed(database):
    table = Table(database).begin()
    table.timers.advance(25)
    table.drop(table.ann)
    assert not table.match.has_both()
    table.timers.advance(52)
    assert table.status(table.bob) == "ann has lost the connection, and has 8 s to come back."
    back = Window(on_server(database, "ann"))
    assert table.match.rejoin(back)
    assert (back.shown, table.status(back)) == ([table.match.live], "Your move, as the Runner: 5 s left.")
    assert table.match.accounts()[0] is back.account
    table.drop(table.bob)
    assert "under 60 s" in table.status(back)
    table.match.rejoin(table.bob)
    table.drop(back)
    table.timers.advance(8)
    assert (table.status(table.bob), table.ended) == ("ann did not come back, so bob wins the match.", [table.match])
    assert not table.match.rejoin(back)


def test_a_new_window_takes_over_from_an_old_one_and_a_stranger_changes_nothing(database):
    table = Table(database).begin()
    match, new, stranger = table.match, Window(on_server(database, "bob")), Window(on_server(database, "cat"))
    assert match.rejoin(table.ann)
    assert match.rejoin(new)
    assert (table.ann.sent_home, table.bob.sent_home) == (None, "The match continues in your other window.")
    assert not match.rejoin(stranger)
    table.drop(table.bob, stranger, dropped=False)
    assert (match.phase, match.has_both()) == (Phase.PLAYING, True)
    assert match.is_between(new.account, table.ann.account)
    assert not match.is_between(new.account, stranger.account)


def test_with_both_gone_the_match_waits_and_leaving_costs_nothing(database):
    table = Table(database).begin()
    table.drop(table.ann, table.bob)
    assert table.match.is_deserted()
    table.match.rejoin(table.bob)
    table.timers.advance(1000)
    assert table.status(table.bob) == "The match goes on when ann is back. You can leave until then."
    table.drop(table.bob, dropped=False)
    table.match.rejoin(table.bob)
    table.match.rejoin(table.ann)
    assert table.status(table.ann) == "Your move, as the Runner: under 30 s left."


def test_walking_away_between_the_games_forfeits_the_second_in_both_histories(database):
    table = Table(database).begin()
    table.move()
    table.drop(table.bob, dropped=False)
    assert (table.match.verdict, table.rows()[0].forfeiter) == ("bob has left, so ann wins the match.", 1)
    assert (table.outcomes(table.ann), table.outcomes(table.bob)) == (["runner", "walkover"], ["runner", "forfeited"])
    assert (table.match.phase, len(table.ann.shown)) == (Phase.OVER, 1)


def test_a_player_who_is_away_in_the_interval_has_their_grace_and_no_game_starts(database):
    table = Table(database).begin()
    table.move()
    table.ready(table.bob)
    table.drop(table.bob)
    table.ready(table.ann)
    table.timers.advance(59)
    assert table.match.phase is Phase.INTERVAL
    table.timers.advance(1)
    assert table.status(table.ann) == "bob did not come back, so ann wins the match."


def test_a_match_whose_game_cannot_be_begun_is_called_off_and_is_no_part_of_the_league(database, monkeypatch):
    create_league(database, "Spring", [], None)
    monkeypatch.setattr("arcade.modes.versus.match.begin_together", lambda *_: 1 / 0)
    table = Table(database, RUNNER_WINS._replace(league="Spring")).begin()
    verdict = "The match is called off, because its game could not be begun."
    assert (table.ann.sent_home, table.bob.sent_home, table.ended) == (verdict, verdict, [table.match])
    assert [(row.verdict, row.league) for row in table.rows()] == [(verdict, None)]


def test_a_guest_has_no_grace_and_a_match_of_two_guests_is_not_stored(database):
    table = Table(database, accounts=[as_guest(database), as_guest(database)]).begin()
    table.drop(table.bob)
    assert (table.match.verdict, table.rows()) == ("guest has left, so guest wins the match.", [])
    mixed = Table(database, accounts=[as_guest(database), on_server(database)]).begin()
    assert [row.names for row in mixed.rows()] == [("guest", "ann")]


def test_leaving_a_finished_match_ends_it_and_changes_no_verdict(database):
    table = Table(database).begin().finish()
    table.match.follow({"key of ann": None})
    table.drop(table.ann, dropped=False)
    assert (table.match.verdict, table.ended) == ("The match is a draw, 1-1.", [table.match])


@pytest.mark.parametrize(
    ("news", "verdict"),
    [
        ({"key of bob": None}, "bob has left, so ann wins the match."),
        ({"key of ann": None, "key of bob": Contestant("new", "rob", False)}, "ann has left, so rob wins the match."),
        ({"key of bob": Contestant("key of bob", "bob", True)}, "bob has left, so ann wins the match."),
        ({f"key of {name}": Contestant(f"key of {name}", name, True) for name in ("ann", "bob")}, ""),
    ],
)
def test_a_removal_or_a_ban_forfeits_unless_both_are_banned(database, news, verdict):
    match = Table(database).begin().match
    match.follow(news)
    assert match.verdict == verdict


@pytest.mark.parametrize(("games", "caption"), [(0, "game 1: you 0-0"), (1, "game 1: you 1-0"), (2, "game 2: you 1-0")])
def test_a_match_that_a_server_left_is_taken_up_where_it_stood(database, games, caption):
    old = Table(database)
    key, so_far = "key", Adjourned([], None)
    if games:
        old.begin().move()
        if games == 2:
            old.ready()
        key = old.rows()[0].key
        old.match.live.close()
        so_far = adjourned(key, old.match.accounts())
    new = Table(database)
    new.match.take_up(key, so_far)
    run_jobs()
    assert new.match.is_adjourned
    new.match.rejoin(new.ann)
    assert new.match.caption(new.match.player_of(new.ann)) == caption
    assert [row.key for row in new.rows()] == [key]


@pytest.mark.parametrize("behind", [0, 1])
def test_of_two_copies_of_a_game_the_longer_is_taken_up_and_stored_in_both_histories(database, behind):
    table = Table(database, LONG_GAME).begin()
    accounts, key = table.match.accounts(), table.rows()[0].key
    assert adjourned("another", accounts) == Adjourned([], None)
    table.match.live._saves[behind].write = lambda: None  # as if a kill had come between the two writes
    table.move()
    table.match.live.close()
    so_far = adjourned(key, accounts)
    assert (len(so_far.games), so_far.live.view, so_far.live.is_ranked()) == (1, table.match.live.view, False)
    entries = [(each.seat, each.choices, each.mode) for account in accounts for each in account.library.history()]
    assert entries == [("runner", 1, "match Test"), ("chaser", 1, "match Test")]
    assert so_far.live.id_for(accounts[0]) == accounts[0].library.games_of_match(key)[0].id


@pytest.mark.parametrize("fault", ["is behind", "fails to read", "fails to write"])
def test_grading_is_tried_again_until_the_store_works(database, monkeypatch, fault):
    def fail(*_):
        raise StoreError("the disk is full")

    create_league(database, "Spring", [], None)
    table = Table(database, RUNNER_WINS._replace(league="Spring")).begin()
    table.move()
    database.write(lambda db: db.execute("UPDATE games SET loss = NULL"))
    with monkeypatch.context() as patch:
        if fault == "is behind":
            patch.setattr(database, "is_behind", lambda: True)
        elif fault == "fails to read":
            patch.setattr(database, "read", fail)
        else:
            patch.setattr("arcade.modes.versus.match_setup.review_games", lambda *_: None)
            patch.setattr(database, "trouble", "the disk is full")
        grading = start(catch_up_on_grades(table.ann.account, table.timers))
        table.timers.advance(1)
    start(catch_up_on_grades(table.ann.account, table.timers, "another match"))
    run_jobs()
    assert table.bob.account.library.history()[0].loss is None
    table.timers.advance(1)
    assert (table.bob.account.library.history()[0].loss, grading.done()) == (0, True)


def test_a_match_is_on_the_classic_board_or_a_stage_of_the_hosts_or_the_tours(database):
    classic = match_setup_for(ARCADE, league="Spring")
    assert (classic.setup.rules, classic.setup.people) == (chase("both").rules, ("runner", "chaser"))
    assert (classic.board(), classic.league, RUNNER_WINS.board()) == ("the classic board", "Spring", "Test")
    on_a_stage = match_setup_for(ARCADE, RUNNER_WINS.setup.stage.text).setup
    assert (on_a_stage.mode, [player.name for player in on_a_stage.players.values()]) == ("match Test", 2 * ["person"])
    account = as_guest(database)
    account.venue.good_stages = {"race": setup_of(SHORT_RACE), "chase": RUNNER_WINS.setup}
    assert stages_on_offer(account) == [RUNNER_WINS.setup.stage.text, *(stop.text() for stop in tour_of("chase"))]


def test_the_verdict_names_the_winner():
    assert verdict_on(["ann", "bob"], [1.5, 0.5]) == "ann wins the match, 1.5-0.5."


def test_the_stand_in_waits_for_a_move_that_is_being_stored(database):
    table, worker = Table(database, LONG_GAME).begin(), HeldWorker()
    account = table.ann.account
    account.workers = account.workers._replace(store=worker)
    table.move()
    table.timers.advance(30)
    worker.release()
    assert table.match.player_of(table.ann).missed == 0


@pytest.mark.parametrize(
    ("passed", "text", "changes_in"),
    [(0, "under 30 s", 10), (19.5, "under 20 s", 0.5), (20, "10 s", 1), (28.75, "2 s", 0.25), (31, "0 s", 1)],
)
def test_a_countdown_goes_by_tens_and_then_by_seconds(passed, text, changes_in):
    timers, calls = Timers(), []
    countdown = Countdown(timers)
    assert countdown.left() == 0
    countdown.run("turn", 30, lambda: calls.append(timers.now))
    timers.advance(passed)
    assert (countdown.text(), countdown.text_changes_in()) == (text, changes_in)
    assert calls == ([30] if passed > 30 else [])


def test_a_sleep_goes_by_the_timers():
    timers = Timers()
    job = start(sleep(timers, 2))
    timers.advance(1)
    assert not job.done()
    timers.advance(1)
    assert job.result() is None
