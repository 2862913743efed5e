"""A solver agrees with its rules: a position is worth what the rules say can follow it, weighted by chance.

A coach sees only views. So these tests follow a belief: every state that could lie behind the view, with its chance.
Beliefs are worked out from the rules alone, and so are the payoffs of finished games.
"""

import random
from collections import Counter, defaultdict

import pytest
from hypothesis import Phase, given, settings
from hypothesis import strategies as st

from arcade.analysis.coach import Worth
from arcade.games.chase.solver import ChaseCoach
from arcade.play.generator import generate
from arcade.rules.chase import CHASER, TILES, Board, Chase, Tile, open_board
from arcade.rules.planets.voyage import Voyage
from arcade.rules.protocol import CHANCE
from arcade.store.user_files import tour_of
from tests.stages.samples import STAGES, setup_of
from tests.support.games import ARCADE, MODES, WITH_PIG

MOST_POSITIONS = 80  # of one game
MOST_CHOICES = 4  # tried in one position, beside the best: a code has hundreds
CLASSIC = {setup.rules: f"{setup.rules.name}: {setup.mode}" for setup in MODES}
TOUR = [stop for name in ARCADE.names for stop in tour_of(name)]


def what_follows(rules, belief, choice=None):
    """Returns each view that can follow a choice, or else the next throw, with the chance of each state behind it."""
    following = defaultdict(Counter)
    for state, chance in belief.items():
        moves = {choice: 1} if choice else rules.chances(state)
        for move, weight in moves.items():
            later = rules.after(state, move)
            following[rules.view(later)][later] += chance * float(weight)
    return following


def is_throw_in_a_quest(rules, view):
    """Nobody asks the voyage's coach about such a position, so the tests look past it."""
    return isinstance(rules, Voyage) and rules.turn(view) == CHANCE and view.open_quest() is not None


def weighted_worth(coach, following, seat):
    """Returns the mean worth of those views to a seat. The rules, not the coach, say who has won a finished game."""
    rules, chance, expense = coach.rules, 0, 0
    for view, states in following.items():
        if is_throw_in_a_quest(rules, view):
            worth = weighted_worth(coach, what_follows(rules, normalised(states)), seat)
        elif outcome := rules.outcome(view):
            worth = Worth(rules.payoff(outcome, seat), coach.expect(view).expense)
        else:
            worth = coach.expect(view)
            worth = Worth(coach.for_seat(worth.chance, seat), worth.expense)
        chance += states.total() * worth.chance
        expense += states.total() * worth.expense
    return Worth(chance, expense)


def normalised(states):
    total = states.total()
    return Counter({state: chance / total for state, chance in states.items()})


def assert_same(claimed, due, where):
    assert claimed == pytest.approx(due, abs=1e-7), f"the coach says {claimed}, and the rules give {due}, {where}"


def check_throw(coach, view, following, randomness):
    """Checks the position before a throw, and the choices after each way in which it can fall."""
    rules = coach.rules
    if not is_throw_in_a_quest(rules, view):
        assert_same(coach.expect(view), weighted_worth(coach, following, rules.seats[0]), f"before the throw in {view}")
    for later, states in following.items():
        if rules.turn(later) in rules.seats:
            check_choices(coach, later, normalised(states), randomness)


def check_choices(coach, view, belief, randomness):
    rules, worths, best = coach.rules, coach.worths(view), coach.best_move(view)
    seat, choices = rules.turn(view), rules.choices(view)
    assert set(worths) == set(choices), f"the coach and the rules offer different choices in {view}"
    for choice in {best, *randomness.sample(choices, min(len(choices), MOST_CHOICES))}:
        due = weighted_worth(coach, what_follows(rules, belief, choice), seat)
        assert_same(worths[choice], due, f"for '{choice}' in {view}")
    assert_same(weighted_worth(coach, {view: belief}, seat), worths[best], f"with the best choice in {view}")


def check_one_game(coach, randomness):
    """Checks every position of a game in which half of the choices are the best, and half are random."""
    rules = coach.rules
    view, belief = rules.view(rules.start()), Counter({rules.start(): 1.0})
    for _ in range(MOST_POSITIONS):
        if rules.outcome(view):
            return
        if rules.turn(view) == CHANCE:
            following = what_follows(rules, belief)
            check_throw(coach, view, following, randomness)
        else:
            check_choices(coach, view, belief, randomness)
            choice = randomness.choice([coach.best_move(view), randomness.choice(rules.choices(view))])
            following = what_follows(rules, belief, choice)
        [view] = randomness.choices(list(following), [states.total() for states in following.values()])
        belief = normalised(following[view])


def check_games(coach, games):
    for seed in range(games):
        check_one_game(coach, random.Random(seed))


def coach_for(rules):
    return WITH_PIG[rules.name].coach(rules)


@pytest.mark.parametrize("games", [1, pytest.param(4, marks=pytest.mark.slow)])
@pytest.mark.parametrize("rules", CLASSIC, ids=CLASSIC.values())
def test_the_classic_games_and_pig(rules, games):
    check_games(coach_for(rules), games)


@pytest.mark.slow
@pytest.mark.parametrize("stop", TOUR, ids=lambda stop: stop.title())
def test_the_tour(stop):
    check_games(coach_for(setup_of(stop.text()).rules), games=1)


@pytest.mark.slow
@pytest.mark.parametrize("name", ARCADE.names)
def test_generated_stages(name):
    for seed in range(2):
        check_games(coach_for(setup_of(generate(ARCADE[name], seed)).rules), games=2)


@pytest.mark.slow
@pytest.mark.parametrize("name", ARCADE.names)
@settings(phases=[Phase.generate])  # shrinking would solve hundreds of stages
@given(data=st.data(), seed=st.integers(0, 1000))
def test_any_stage_that_a_person_could_write(name, data, seed):
    check_one_game(coach_for(data.draw(STAGES[name]).rules), random.Random(seed))


class ChaseWithAPit(Chase):
    """The Runner loses on one square, by a rule that is in no table and that the solver never asks about."""

    def after(self, state, move):
        later = super().after(state, move)
        return later._replace(winner=CHASER) if later.runner == (4, 3) else later


@pytest.mark.parametrize("duel", [False, True], ids=["watched", "duel"])
def test_a_deadly_tile_that_is_added_only_to_the_rules_is_found_out(duel):
    check_games(ChaseCoach(Chase(duel, open_board(5))), games=4)
    with pytest.raises(AssertionError, match=r"the coach says .*, and the rules give"):
        check_games(ChaseCoach(ChaseWithAPit(duel, open_board(5))), games=4)


def test_a_deadly_tile_that_is_added_to_the_table_reaches_the_solver(monkeypatch):
    monkeypatch.setitem(TILES, "X", Tile("pit", "X", winner=CHASER))
    safe = ChaseCoach(Chase(True, Board(("GGGGG", ".....", ".....", ".....", "C...R"))))
    deadly = ChaseCoach(Chase(True, Board(("GGGGG", ".....", ".....", "....X", "C...R"))))
    assert deadly.par(CHASER) > safe.par(CHASER) + 0.01, "the pit made no difference to the coach"
    check_games(deadly, games=4)
