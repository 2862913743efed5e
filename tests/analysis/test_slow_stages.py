"""Legal stages that are slow or nearly endless: every figure is right or refused, and every loop ends."""

import math
import tracemalloc
from contextlib import suppress
from dataclasses import dataclass

import numpy as np
import pytest
from hypothesis import example, given, settings, target
from hypothesis import strategies as st

from arcade import api
from arcade.analysis.coach import no_progress
from arcade.analysis.small_games import SmallGameCoach
from arcade.engine.secrets import with_fresh_secrets
from arcade.errors import TooSlowError
from arcade.games.planets.routes import Router
from arcade.play.stages import measure
from arcade.rules.planets.voyage import Voyage
from arcade.rules.protocol import CHANCE
from arcade.rules.race import Die, Gait, Race
from arcade.store.settings import Settings
from tests.stages import samples
from tests.stages.samples import legal, race_text, setup_of
from tests.support.games import ARCADE, answers_for, coach_of, play_out
from tests.support.rig import Rig
from tests.support.terminal import run

BACKSLIDER = [-2, -2, -2, -2, -2, 1, 1, 1, 1, 2]
MOST_BYTES = 500_000_000


def pit(length, hare=(0,), carrots=0):
    """Most races take a short cut to the finish. The rest fall into a pit, with a long climb against the odds."""
    slides = {2: length - 1, 3: 6, 4: 6, 5: 6, length - 3: length - 1}
    return race_text(f"length = {length}; carrots = {carrots}; hare = {list(hare)}", {"a": BACKSLIDER}, slides)


def figures_of(setup):
    """Solves afresh, so that the work is counted."""
    game_type = ARCADE[setup.rules.name]
    coach = game_type.solve(setup.rules, no_progress)
    return coach, measure(game_type, setup, coach)


@pytest.mark.parametrize("length", [80, 200])
def test_a_hare_that_never_moves_never_wins(length):
    _, figures = figures_of(setup_of(pit(length)))
    assert (figures.chance, figures.depth) == (1, 0)


def test_what_is_out_of_reach_is_refused_by_name():
    with pytest.raises(TooSlowError, match="its length cannot be worked out"):
        coach_of(setup_of(pit(45))).odds()
    with pytest.raises(TooSlowError, match="its chances cannot be worked out"):
        coach_of(setup_of(pit(45, hare=BACKSLIDER)))


def test_a_slow_die_that_best_play_never_throws_costs_no_figure():
    slides = {2: 44, 3: 6, 4: 6, 5: 6, 42: 44}
    setup = setup_of(race_text("length = 45; hare = [0]", {"quick": [20], "slow": [*[20] * 10, *BACKSLIDER]}, slides))
    assert coach_of(setup).odds().mean_length == 3


def test_a_race_with_no_choices_has_no_depth_whatever_its_ties():
    coach, figures = figures_of(setup_of(race_text("length = 10")))
    shares = coach.odds().shares
    assert shares["tie"] > 0.05
    assert (figures.chance, figures.depth) == (pytest.approx(shares["tortoise"] + shares["tie"] / 2), 0)


def test_a_race_that_will_not_end_is_stopped(tmp_path, monkeypatch):
    monkeypatch.setattr("arcade.engine.game.MOST_MOVES", 500)
    (stage := tmp_path / "pit.toml").write_text(pit(80))
    with pytest.raises(TooSlowError, match="has not ended in 500 moves"):
        [api.new_game("race", stage=stage, seed=seed) for seed in range(40)]


def quick_game(setup):
    """One that takes the short cut."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr("arcade.engine.game.MOST_MOVES", 20)
        for seed in range(20):
            with suppress(TooSlowError):
                return play_out(setup, seed)
    raise AssertionError("no game took the short cut")


def test_a_refused_race_plays_on_screen_and_says_why_it_has_no_review(database):
    game = quick_game(setup := setup_of(pit(45, hare=BACKSLIDER, carrots=1)))
    choices = iter(beat.choice for beat in game.beats if beat.choice)
    rig = Rig(database, settings=Settings(speed=math.inf))
    rig.start(setup, seed=game.seed).finish(lambda view: next(choices))
    assert rig.scene == "ResultScene", rig.text
    assert "There is no review" in rig.text, rig.text
    rig.press("w")
    assert rig.scene == "ReviewScene", rig.text
    assert "Working out" not in rig.text, rig.text
    rig.manager.close()


@pytest.mark.slow
def test_a_refused_race_plays_in_lines_and_is_listed_replayed_and_exported(home):
    (home / "stages").mkdir(parents=True)
    (home / "stages" / "pit.toml").write_text(text := pit(45, hare=BACKSLIDER, carrots=1))
    game = quick_game(setup_of(text))
    played = run("race", "--stage", "pit", "--seed", str(game.seed), answers=f"hint\n{answers_for(game)}")
    assert played.returncode == 0, played.stderr
    assert "There are no hints" in played.stdout
    assert "There is no review" in played.stdout
    for words in (["history"], ["replay", "1"], ["export", "1"], ["stages", "race"]):
        assert (result := run(*words)).returncode == 0, result.stderr
    for words in (["review", "1"], ["odds", "race", "--stage", "pit"], ["stages", "check", "pit"]):
        refused = run(*words)
        assert refused.returncode == 2, words
        assert "cannot be worked out exactly" in refused.stderr, words


def test_a_small_game_that_never_ends_is_refused(monkeypatch):
    monkeypatch.setattr("arcade.analysis.coach._MOST_WORK", 10_000_000)
    wait = Die("wait", (Gait("", 0),))
    with pytest.raises(TooSlowError):
        SmallGameCoach(Race(10, dice=(wait,), hare_die=wait), simplified)


def test_fresh_secrets_take_a_few_steps_for_each_move():
    steps = []

    @dataclass(frozen=True)
    class Counted(Voyage):
        def after(self, state, move):
            steps.append(move)
            return super().after(state, move)

    moves = ["secret life 2", "fly 1", "secret number 9", *["guess 1"] * 500]
    with_fresh_secrets(Counted(), moves, 1)
    assert len(steps) < 20 * len(moves), "8 planets and 9 numbers are in doubt, which should add up and not multiply"


# The search.


def simplified(state):
    return state._replace(ticks=0, last_dice=None, die=0 if state.picking else state.die)


def solved_directly(rules, choose):
    """The tortoise's chance and the mean ticks, from the rules alone.

    States are eliminated one by one with no subtraction, so that nothing is lost however long the race may last.
    """

    def tick_from(state):
        turn = rules.turn(state)
        for move, weight in (rules.chances(state) if turn == CHANCE else {choose(state): 1}).items():
            later = rules.after(state, move)
            for end, chance in [(simplified(later), 1)] if later.ticks else tick_from(later):
                yield end, float(weight) * chance

    states, rows = [rules.start()], []
    numbers = {states[0]: 0}
    for state in states:
        rows.append(list(tick_from(state)))
        for later, _ in rows[-1]:
            if rules.turn(later) and later not in numbers:
                numbers[later] = len(states)
                states.append(later)
    ended, won, ticks = -3, -2, -1
    table = np.zeros((len(states), len(states) + 3))
    table[:, ticks] = 1
    for number, row in enumerate(rows):
        for later, chance in row:
            table[number, numbers.get(later, ended)] += chance
            table[number, won] += chance * rules.payoff(rules.outcome(later), "tortoise")
    for last in reversed(range(len(states))):
        table[last] /= table[last, :last].sum() + table[last, ended]
        sources = np.flatnonzero(table[:last, last])
        table[sources] += np.outer(table[sources, last], table[last])
    return table[0, won], table[0, ticks]


@st.composite
def slow_races(draw, longest):
    """Dice that hardly move or that drift backwards, often with a short cut that gets the race past vetting."""
    length = draw(st.integers(10, longest))
    idle = st.tuples(st.integers(-3, 0), st.integers(0, 17), st.lists(st.integers(-2, 2), min_size=1, max_size=2))
    die = idle.map(lambda parts: [*[parts[0]] * parts[1], *parts[2], 1])
    dice = dict(zip("ab", draw(st.lists(die, min_size=1, max_size=2)), strict=False))
    slides = draw(st.sampled_from([{}, {2: length - 1}, {2: length - 1, 3: 6, 4: 6, 5: 6, length - 3: length - 1}]))
    top = f"length = {length}; carrots = {draw(st.integers(0, 1))}; bite = {draw(st.integers(0, 3))}"
    return race_text(f"{top}; hare = {draw(st.just([0]) | die)}", dice, slides)


@pytest.mark.slow
@given(legal(slow_races(longest=16)))
@example(setup_of(pit(16)))
@example(setup_of(pit(16, hare=BACKSLIDER, carrots=1)))
@example(setup_of(pit(24, hare=BACKSLIDER)))
def test_a_slow_race_is_right_or_refused(setup):
    rules = setup.rules
    with pytest.MonkeyPatch.context() as patch, suppress(TooSlowError):
        patch.setattr("arcade.analysis.coach._MOST_WORK", 200_000_000)
        coach, figures = figures_of(setup)
        chance, ticks = solved_directly(rules, coach.best_move)
        target(float(np.log(ticks)))
        # Best play takes any move within 1e-9 of the best, and may do so at every tick.
        assert figures.chance == pytest.approx(chance, abs=1e-8 + 1e-9 * min(ticks, 100_000))
        rider = ARCADE["race"].player("furthest", rules)
        exact, _ = solved_directly(rules, lambda view: rider.candidates(view)[0])
        assert figures.rules_of_thumb["furthest"] == pytest.approx(exact, abs=1e-8)
        assert figures.chance > max(figures.rules_of_thumb.values()) - 1e-8
        odds = coach.odds()
        assert odds.shares["tortoise"] + odds.shares["tie"] / 2 == pytest.approx(chance, abs=1e-8)
        assert odds.mean_length == pytest.approx(ticks, rel=1e-8)


LARGE = {
    "race": slow_races(longest=120),
    "chase": samples.chases(widest=12).map(lambda text: text.replace("turns = ", "turns = 1")),
    "planets": samples.skies(most=9),
}


@pytest.mark.slow
@pytest.mark.parametrize("game", LARGE)
@settings(max_examples=settings().max_examples // 3)
@given(data=st.data())
def test_a_large_stage_keeps_within_its_work_and_memory(game, data):
    setup, searches, search = data.draw(legal(LARGE[game])), [], Router._search
    tracemalloc.start()
    try:
        with pytest.MonkeyPatch.context() as patch, suppress(TooSlowError):
            patch.setattr("arcade.analysis.coach._MOST_WORK", 100_000_000)
            patch.setattr(Router, "_search", lambda *place: searches.append(None) or search(*place))
            coach, figures = figures_of(setup)
            assert -1e-8 < max(figures.rules_of_thumb.values()) < figures.chance + 1e-8 < 1 + 2e-8
            odds = coach.odds()
            assert sum(odds.shares.values()) == pytest.approx(1, abs=1e-8)
            assert next(coach.samples(10, seed=1)).outcomes.total() == 10
        _, peak = tracemalloc.get_traced_memory()
    finally:
        tracemalloc.stop()
    target(float(peak))
    assert peak < MOST_BYTES
    assert len(searches) < 100_000, "there are a million orders of nine planets, and few should need a search"
