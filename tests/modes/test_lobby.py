"""Who is on a server, their challenges, and the way into a match."""

from dataclasses import replace

import pytest

from arcade.errors import ArcadeError
from arcade.modes.versus.lobby import Lobby, lobby_of, read_flags
from arcade.modes.versus.match import Clocks
from arcade.modes.versus.match_setup import match_setup_for
from arcade.play.session import Session
from arcade.play.viewer import Viewer
from arcade.play.workers import start
from arcade.store.database import StoreError
from arcade.store.leagues import create_league, leagues
from arcade.store.matches import unfinished_matches
from arcade.store.roster import Roster
from tests.modes.support import as_guest, exactly, on_server
from tests.stages.samples import chase_text
from tests.support.games import ARCADE, ROUTES, race, voyage
from tests.support.jobs import run_jobs, wait
from tests.support.rig import begin
from tests.support.timers import Timers

YARD = chase_text("..G. .GRG ..G. C...", "max_move = 1; turns = 2")
ON_THE_YARD = match_setup_for(ARCADE, YARD)


class Visitor(Session):
    """A session with no screen, which notes what it is told."""

    def __init__(self, account, lobby):
        super().__init__(account, ROUTES, lobby)
        self.told, self.rings, self.wakes = [], 0, 0
        lobby.join(self)

    def show(self, viewer):
        self.viewer = viewer

    def play(self, setup):
        self.viewer = Viewer(begin(self.account, setup))
        self.viewer.owns_game = True

    def go_home(self, notice=""):
        self.viewer = None

    def notify(self, text):
        self.told.append(text)

    def ring(self):
        self.rings += 1

    def wake(self):
        self.wakes += 1


@pytest.fixture
def lobby():
    return Lobby(Timers(), Clocks())


@pytest.fixture
def join(database, lobby):
    return lambda *names: [Visitor(on_server(database, name), lobby) for name in names]


def matched(lobby, first, second):
    lobby.challenge(first, second, ON_THE_YARD)
    lobby.challenge(second, first)
    run_jobs()
    return first.viewer.match


def with_league(database, lobby, *names):
    create_league(database, "Spring", [f"key of {each}" for each in names], YARD)
    lobby.set_leagues(leagues(database))


def test_each_persons_activity_is_told_in_a_few_words(lobby, join):
    ann, bob, cat, dan, eve, fay = everybody = join("ann", "bob", "cat", "dan", "eve", "fay")
    assert set(lobby.activities().values()) == {"looking around"}
    matched(lobby, ann, bob)
    cat.play(race(ride=True))
    dan.play(replace(voyage(), daily=True))
    lobby.step_in(eve)
    doing = ["playing a match"] * 2 + ["playing ride", "playing the daily", "in the lobby", "looking around"]
    assert lobby.activities() == dict(zip(everybody, doing, strict=True))
    assert (lobby.is_inside(eve), lobby.is_inside(fay)) == (True, False)
    lobby.part(eve)
    lobby.part(eve)
    assert (lobby.is_inside(eve), lobby.sessions()) == (False, [ann, bob, cat, dan, fay])


def test_changes_are_gathered_and_told_only_to_those_inside(lobby, join):
    ann, bob = join("ann", "bob")
    lobby.timers.advance(0.125)
    for wakes in (0, 1):
        lobby.step_in(ann)
        lobby.changed()
        lobby.timers.advance(0.125)
        assert ann.wakes == wakes
        lobby.timers.advance(0.125)
    assert (ann.wakes, bob.wakes) == (2, 0)


def test_a_challenge_is_announced_once_and_the_second_press_withdraws_it(lobby, join):
    ann, bob = join("ann", "bob")
    assert (lobby.note_on(ann, bob), lobby.offer_between(ann, bob), lobby.leagues) == ("", None, [])
    lobby.challenge(ann, bob)
    assert (lobby.note_on(ann, bob), lobby.note_on(bob, ann)) == ("challenged; waiting ...", "challenges you!")
    assert lobby.offer_between(ann, bob).board() == lobby.offer_between(bob, ann).board() == "the classic board"
    lobby.challenge(ann, bob)
    assert lobby.challenged_by(ann) is None
    lobby.challenge(ann, bob, ON_THE_YARD)
    assert lobby.note_on(bob, ann) == "challenges you on Test!"
    assert (bob.rings, bob.told) == (1, ["ann challenges you to a match. Answer in the Lobby, from the menu."])
    lobby.step_in(ann)
    lobby.challenge(join("cat")[0], ann)
    assert (ann.rings, ann.told, lobby.challenged_by(ann)) == (1, [], bob)


@pytest.mark.parametrize(
    "ending",
    [
        lambda lobby, ann, bob: lobby.step_in(ann, withdraw=True),
        lambda lobby, ann, bob: lobby.step_out(ann),
        lambda lobby, ann, bob: lobby.part(ann),
        lambda lobby, ann, bob: lobby.part(bob),
    ],
    ids=["withdrawn", "maker steps out", "maker leaves", "other leaves"],
)
def test_a_challenge_stands_only_while_both_are_there_for_it(lobby, join, ending):
    ann, bob, cat, dan = join("ann", "bob", "cat", "dan")
    lobby.step_in(ann, withdraw=True)
    lobby.challenge(ann, bob)
    lobby.challenge(cat, dan)
    ending(lobby, ann, bob)
    assert (lobby.challenged_by(ann), lobby.challenged_by(cat)) == (None, dan)


def test_only_the_one_who_is_challenged_can_decline(lobby, join):
    ann, bob, cat = join("ann", "bob", "cat")
    lobby.challenge(ann, bob)
    lobby.decline(cat, ann)
    lobby.decline(bob, ann)
    assert (lobby.challenged_by(ann), ann.told) == (None, ["bob declines."])


def test_a_challenge_that_cannot_be_made_is_refused_with_the_cause(lobby, join):
    ann, twin, gone, plain = join("ann", "ann", "bob", "cat")
    lobby.part(gone)
    plain.takes_challenges = False
    for other, cause in (
        (twin, "you cannot challenge yourself"),
        (gone, "bob has left"),
        (plain, "cat is in plain mode, and has not asked for the lobby"),
    ):
        with pytest.raises(ArcadeError, match=exactly(cause)):
            lobby.challenge(ann, other)


def test_an_accepted_challenge_starts_a_match_with_its_maker_first(lobby, join):
    ann, bob, cat = join("ann", "bob", "cat")
    lobby.step_in(ann)
    lobby.challenge(ann, bob, ON_THE_YARD)
    lobby.challenge(bob, ann)
    assert [lobby.is_being_dealt(each) for each in (ann, bob, cat)] == [True, True, False]
    run_jobs()
    assert (ann.viewer.seats, bob.viewer.live.setup.stage.text) == (("runner",), YARD)
    assert (lobby.is_being_dealt(ann), lobby.is_inside(ann), lobby.note_on(bob, ann)) == (False, False, "")
    assert bob.viewer.status() == "Waiting for ann: under 30 s."


def test_a_league_sets_the_match_and_its_fixtures(database, lobby, join):
    ann, bob, cat, dan = join("ann", "bob", "cat", "dan")
    with_league(database, lobby, "ann", "bob", "cat")
    assert (lobby.fixture_lines(ann), lobby.fixture_lines(dan)) == (["League Spring: still to play bob, cat"], [])
    assert (lobby.note_on(ann, bob), lobby.note_on(ann, dan)) == ("still to play", "")
    lobby.challenge(ann, bob)
    lobby.challenge(dan, cat)
    lobby.set_leagues(leagues(database))
    assert (lobby.note_on(bob, ann), lobby.offer_between(ann, bob).board()) == ("challenges you in Spring!", "Test")
    (spring,) = lobby.leagues
    lobby.set_leagues([spring._replace(is_closed=True), spring._replace(name="Autumn")])
    assert (lobby.challenged_by(ann), lobby.challenged_by(dan)) == (None, cat)
    assert ann.told == ["Your match with bob is no longer due in Spring."]
    assert [league.name for league in lobby.leagues_of(ann)] == ["Autumn"]


def test_a_fixture_that_is_forfeited_has_been_played(database, lobby, join):
    ann, bob = join("ann", "bob")
    with_league(database, lobby, "ann", "bob")
    lobby.challenge(ann, bob)
    lobby.challenge(bob, ann)
    run_jobs()
    lobby.part(bob)
    assert lobby.note_on(ann, *join("bob")) == "your match is unfinished"
    lobby.timers.advance(60)
    lobby.set_leagues(leagues(database))
    assert (lobby.fixture_lines(ann), lobby._matches) == (["League Spring: all played"], {})


def test_somebody_who_comes_back_rejoins_the_match_whose_clock_runs(lobby, join):
    ann, bob, cat = join("ann", "bob", "cat")
    matched(lobby, ann, bob)
    lobby.part(ann)
    lobby.part(bob)
    (ann,) = join("ann")
    running = matched(lobby, ann, cat)
    lobby.part(ann)
    ann, dan = join("ann", "dan")
    assert (lobby.rejoin(ann), lobby.rejoin(dan), ann.viewer.match) == (True, False, running)
    assert lobby.unfinished(ann, dan) is lobby.unfinished(dan, ann) is None


@pytest.mark.parametrize("is_waiting", [True, False])
def test_a_challenge_takes_up_the_match_that_a_stopped_server_left(database, lobby, join, is_waiting):
    players = join("ann", "bob")
    with_league(database, lobby, "ann", "bob")
    lobby.challenge(*players)
    lobby.challenge(*players[::-1])
    run_jobs()
    players[0].viewer.live.close()
    restarted, (row,) = Lobby(Timers(), Clocks()), unfinished_matches(database)
    restarted.take_up(row, [each.account for each in players])
    ann, bob = (Visitor(each.account, restarted) for each in players)
    if is_waiting:
        restarted.rejoin(ann)
        assert restarted.activities()[ann] == "waiting for a match"
    else:
        restarted.challenge(ann, bob)
    restarted.challenge(bob, ann)
    assert bob.viewer.match is ann.viewer.match
    assert (bob.viewer.status(), ann.viewer.live.setup.stage.text) == ("Waiting for ann: under 30 s.", YARD)
    assert ann.viewer.match._row() == row._replace(identities=list(row.identities), names=["ann", "bob"], points=[0, 0])


def test_a_match_hears_of_a_removed_player_even_if_the_store_fails_at_first(database, lobby, join, monkeypatch):
    def fail(*_):
        raise StoreError("the disk is full")

    wait(lobby.check_players())
    match = matched(lobby, *join("ann", "bob"))
    with_guest = matched(lobby, Visitor(as_guest(database), lobby), *join("cat"))
    Roster(database).remove("key of bob")
    with monkeypatch.context() as patch:
        patch.setattr(database, "read", fail)
        start(lobby.check_players())
        run_jobs()
    assert match.verdict == ""
    lobby.timers.advance(1)
    assert (match.verdict, with_guest.verdict) == ("bob has left, so ann wins the match.", "")


def test_a_game_or_a_match_can_be_watched(lobby, join):
    ann, bob, cat, dan = join("ann", "bob", "cat", "dan")
    match = matched(lobby, ann, bob)
    wait(lobby.watch(cat, ann))
    assert (cat.viewer.live, match.spectators) == (match.live, {cat})
    dan.play(race())
    wait(lobby.watch(cat, dan))
    assert (cat.viewer.live, cat.viewer.caption()) == (dan.viewer.live, "watching dan")


@pytest.mark.parametrize(
    ("setup", "cause"),
    [
        (None, "bob is not playing just now"),
        (replace(voyage(), opening=("secret life 1",)), "bob is trying an earlier game again, which cannot be watched"),
        (replace(voyage(), daily=True), "finish your own daily voyage before you watch another"),
    ],
)
def test_a_game_that_may_not_be_watched_is_refused_with_the_cause(lobby, join, setup, cause):
    ann, bob = join("ann", "bob")
    if setup:
        bob.play(setup)
    with pytest.raises(ArcadeError, match=exactly(cause)):
        wait(lobby.watch(ann, bob))


def test_there_is_a_lobby_only_on_a_server(lobby, join):
    (ann,) = join("ann")
    assert (lobby_of(ann), read_flags(None)) == (lobby, {"rejoin": True})
    ann.room = None
    with pytest.raises(ArcadeError, match=exactly("there is a lobby only on a server")):
        lobby_of(ann)
