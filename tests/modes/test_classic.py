"""What every mode does unless it says otherwise, classic play, and a match at one keyboard."""

from dataclasses import replace

import pytest

from arcade.engine.game import Game
from arcade.errors import BadInputError
from arcade.modes.classic.mode import Classic, read_flags, tables_for
from arcade.modes.versus.hot_seat import HotSeat, as_game_of_match
from arcade.play.mode import AGAIN, Advantages, Deal, Mode, Step, Visit, mode_of
from arcade.play.save import Save
from arcade.store.scores import Placing
from tests.modes.support import SHORT_RACE, TODAY, as_guest, at_home, ending_of, exactly, play, typed
from tests.stages.samples import setup_of
from tests.support.games import ARCADE, chase, race, voyage
from tests.support.rig import scores_of


def test_a_plain_mode_owns_nothing_and_has_nothing_to_say():
    mode, setup = mode_of([], race()), race()
    assert (mode.owns(setup), mode.is_too_late(None, setup), mode.cost_of_hint(setup)) == (False, False, "")
    assert mode.caption(setup, None) == mode.status(setup, None) == mode.menu_note(None) == ""


def test_a_chosen_seed_is_an_advantage_and_nothing_stays_sealed():
    setup = race()
    assert Mode().deal(None, replace(setup, is_sealed=True)) == Deal(setup, Advantages())
    assert Mode().deal(None, replace(setup, seed=0)).advantages == Advantages(knew_seed=True)


@pytest.mark.parametrize(
    ("seed", "takes_hint", "advantages"),
    [(None, False, Advantages()), (None, True, Advantages(took_hint=True)), (1, False, Advantages(knew_seed=True))],
)
def test_a_game_goes_on_with_the_advantages_that_it_had(database, seed, takes_hint, advantages):
    account = at_home(database)
    play(account, replace(voyage(), seed=seed), moves=0, takes_hint=takes_hint)
    assert Mode().resume(account, account.library.entry(1)) == advantages


def counted(database, setup, *moves):
    """Stores a game as a ranked one that ended with those moves. Returns where it placed the player."""
    account = at_home(database)
    game = Game(setup, moves)
    save = Save(account, Mode(), game, Advantages())
    save.write()
    save.close()
    return save.placing


def test_a_watched_game_is_tallied_and_a_stage_is_not_placed(database):
    assert counted(database, race(), *["tortoise 1", "hare 1"] * 23) is None
    ((row,),) = (table.rows for table in scores_of(at_home(database)))
    assert (row.player, row.score) == ("tortoise", 1)
    on_a_stage = ARCADE["race"].trusted_stage(SHORT_RACE, "tour short")
    assert counted(database, on_a_stage, *["die lunge", "tortoise 2", "hare 1"] * 2) is None


def test_wins_make_a_streak_and_scores_a_rank(database):
    won = ["tortoise 1", "keep", "hare 1"] * 23
    lost = ["tortoise 1", "keep", "hare 3"] * 8
    placings = [counted(database, race(ride=True), *moves) for moves in (won, won, lost, won)]
    assert placings == [Placing(True, streak=1), Placing(True, streak=2), None, Placing(False, streak=1)]
    assert scores_of(at_home(database))[0].rows[0].id == 4
    landed = ["secret life 1", "fly 1", "secret number 1"]
    assert counted(database, voyage(), *landed, "guess 2", "guess 1") == Placing(True, rank=1)
    assert counted(database, voyage(), *landed, "guess 1") == Placing(True, rank=1)


def test_a_classic_game_invites_to_the_tour_and_a_stage_does_not(database):
    setup, account = race(), as_guest(database)
    tour, again = Classic().next_steps(ending_of(account, replace(setup, seed=1)))
    assert tour[:3] == ("t", "Tour", Visit("tour", {"game": "race"}))
    assert "twelve stages" in tour.remark
    assert again == Step(AGAIN, "play again", Visit("play", {"setup": setup}))
    assert [step.label for step in Classic().next_steps(ending_of(account, setup_of(SHORT_RACE)))] == ["play again"]


def test_the_tables_are_those_of_every_game_or_of_one(database):
    account = as_guest(database)
    assert Classic().score_tables(account, TODAY, "planets") == tables_for(voyage(), TODAY)
    each = [table for game in ARCADE.names for table in Classic().score_tables(account, TODAY, game)]
    assert Classic().score_tables(account, TODAY, None) == each


def test_flags_become_a_setup(database):
    def read(game, **flags):
        return read_flags(typed(at_home(database), game, **flags))["setup"]

    setup = read("planets", fuel=500, seed=3)
    assert (setup.rules.fuel, setup.seed, setup.daily) == (500, 3, False)
    assert read("planets", daily=True).daily
    assert read("race", stage="two-dice").mode == "tour two-dice"


@pytest.mark.parametrize(
    ("game", "flags", "message"),
    [
        ("planets", {"stage": "last-drop", "fuel": 9}, "--stage sets the whole game, so it takes no --fuel"),
        ("planets", {"stage": "last-drop", "daily": True}, "--stage sets the whole game, so it takes no --daily"),
        (
            "planets",
            {"daily": True, "seed": 0},
            "--daily is the same game for everyone, so it takes no --seed or --fuel",
        ),
        (
            "planets",
            {"daily": True, "fuel": 9},
            "--daily is the same game for everyone, so it takes no --seed or --fuel",
        ),
        ("chase", {"stage": "two-dice"}, "'two-dice' is a stage of race, not of chase"),
    ],
)
def test_flags_that_clash_are_refused(database, game, flags, message):
    with pytest.raises(BadInputError, match=exactly(message)):
        read_flags(typed(as_guest(database), game, **flags))


def test_a_server_takes_a_stage_by_its_name_and_never_by_its_path(database, tmp_path):
    (tmp_path / "mine.toml").write_text(SHORT_RACE)
    visitor = as_guest(database)
    visitor.venue.stage_folder = tmp_path
    assert read_flags(typed(visitor, "race", stage="mine"))["setup"].stage.text == SHORT_RACE
    with pytest.raises(BadInputError):
        read_flags(typed(visitor, "race", stage=str(tmp_path / "mine.toml")))


def test_a_match_at_one_keyboard_swaps_the_sides_and_carries_the_score():
    mode, first = HotSeat(), as_game_of_match(replace(chase("both"), seed=4))
    start = first.rules.start()
    names = {"runner": "Player 1", "chaser": "Player 2"}
    runner_won = start._replace(winner="runner")
    assert (first.seed, first.mode_state) == (4, {"game": 1, "points": [0, 0], "names": names})
    assert not mode.owns(replace(chase("runner"), mode_state=first.mode_state))
    assert mode.status(first, start) == "Player 1 is the Runner, and Player 2 is the Chaser."
    assert mode.status(first, runner_won) == "Player 1 1-0 Player 2. Game 2 has the sides swapped."
    swapped = {"chaser": "Player 1", "runner": "Player 2"}
    second = replace(first, mode_state={"game": 2, "points": [1, 0], "names": swapped})
    next_game = Step(AGAIN, "game 2", Visit("play", {"setup": second}), is_automatic=True)
    assert mode.next_steps(ending_of(None, first)._replace(view=runner_won)) == [next_game]
    assert mode.status(second, start) == "Player 1 is the Chaser, and Player 2 is the Runner."
    assert (mode.caption(second, start), mode.caption(second, runner_won)) == ("game 2: 1-0", "game 2: 1-1")
    assert mode.status(second, runner_won) == "The match is a draw, 1-1."
    assert mode.next_steps(ending_of(None, second)) == [Step(AGAIN, "rematch", Visit("match", {"setup": second}))]
