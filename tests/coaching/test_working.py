"""The working adds up in every game, and depends on nothing that the player cannot see."""

import random

import pytest
from hypothesis import given, settings

from arcade import api
from arcade.narration.coaching import explanation_lines, line_lines, reason, rows_of, runner_up
from arcade.narration.fact import LESS, MORE, Fact
from arcade.narration.review import judgement
from tests.support.games import (
    SEEDS,
    WHOLE_TOUR,
    best_play,
    chase,
    coach_of,
    narrator_of,
    pig,
    play_out,
    race,
    reviewed,
    seed_with_life_on,
    voyage,
    walk,
)

SETUPS = [race(ride=True), chase("both"), voyage(), voyage(900), pig(goal=10), *WHOLE_TOUR]


@pytest.mark.parametrize("setup", SETUPS, ids=lambda setup: setup.mode)
@settings(max_examples=2, deadline=None, derandomize=True)
@given(seed=SEEDS)
def test_the_rows_add_up_and_the_line_starts_with_the_move(setup, seed):
    rules, coach, narrator, randomness = setup.rules, coach_of(setup), narrator_of(setup), random.Random(seed)
    views = [rules.view(state) for state, _ in walk(rules, randomness, 120) if rules.turn(state) in rules.seats]
    for view in [views[0], *randomness.choices(views, k=4)]:
        worths, best = coach.worths(view), coach.best_move(view)
        for move in list(worths)[:9]:
            rows = rows_of(coach, narrator, view, move)
            assert sum(row.share for row in rows) == pytest.approx(1), (view, move)
            assert sum(row.share * row.chance for row in rows) == pytest.approx(worths[move].chance), (view, move)
        rival = runner_up(coach, view) or best
        assert coach.line_of_play(view, rival, best)[0][:2] == (view, rival)
        assert line_lines(coach, narrator, view, best, rival)
        assert reason(coach, narrator, view, best, rival) is None, "a reason argues for the worse move"


def test_the_working_is_the_same_wherever_life_is():
    setup = voyage(900)
    coach, narrator, told = coach_of(setup), narrator_of(setup), []
    for planet in (1, 3, 8):
        seed = seed_with_life_on(planet)
        view = best_play(setup, seed).beats[0].after
        best, rival = coach.best_move(view), runner_up(coach, view)
        lines = explanation_lines(coach, narrator, view, rival, best) + line_lines(coach, narrator, view, rival, best)
        told.append((api.new_game("planets", fuel=900, seed=seed).working(), lines))
    assert told[0] == told[1] == told[2]


@pytest.mark.parametrize(("name", "stage"), [("race", "mudslide"), ("chase", "night-watch"), ("planets", "the-ring")])
def test_a_program_gets_the_working_and_the_reasons(name, stage):
    game = api.new_game(name, stage=stage, seed=3)
    while game.choices:
        working, worths = game.working(), game.worths()
        assert tuple(working) == game.choices
        for move, rows in working.items():
            assert all(set(row) == {"outcome", "share", "chance"} for row in rows)
            assert sum(row["share"] * row["chance"] for row in rows) == pytest.approx(worths[move])
        game.play(min(worths, key=worths.get) if len(set(worths.values())) > 1 else game.best_move())
    assert game.working() == {}
    moves = game.review()["moves"]
    assert any(move["reason"] for move in moves)
    assert all(move["reason"] is None for move in moves if move["move"] == move["best"])


def test_only_a_fact_on_the_best_moves_side_is_a_reason(monkeypatch):
    setup = WHOLE_TOUR[0]
    coach, narrator, view = coach_of(setup), narrator_of(setup), setup.rules.start()
    facts = [Fact("against", 1, 2, MORE), Fact("too slight", 1, 2, LESS, margin=5), Fact("for", 1, 2, LESS)]
    monkeypatch.setattr(narrator, "reasons", lambda *_: facts)
    assert reason(coach, narrator, view, runner_up(coach, view), coach.best_move(view)) == "for"
    facts.pop()
    assert reason(coach, narrator, view, runner_up(coach, view), coach.best_move(view)) is None


def test_a_cost_under_a_point_is_no_mistake_but_is_in_the_sum():
    review = next(
        review
        for review in (reviewed(play_out(WHOLE_TOUR[0], seed)) for seed in range(20))
        if any(0 < decision.cost < 0.01 for decision in review.decisions)
    )
    assert all(decision.is_mistake() == (decision.cost >= 0.01) for decision in review.decisions)
    assert -review.mistakes == pytest.approx(sum(decision.cost for decision in review.decisions))


def test_a_forced_move_keeps_its_number_but_is_not_counted_as_a_choice():
    setup = race(ride=True)
    review = reviewed(best_play(setup, 1))
    free = [decision for decision in review.decisions if not setup.rules.obvious_move(decision.view)]
    assert 1 < len(free) < len(review.decisions) == review.decisions[-1].number
    assert f"all {len(free)} choices" in judgement(review, narrator_of(setup))
