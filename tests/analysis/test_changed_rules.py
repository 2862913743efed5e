"""The solvers believe the rules that they are given, and not a copy of the classic ones."""

from dataclasses import replace
from fractions import Fraction

import pytest

from arcade.analysis.simulation import mean
from arcade.engine.game import Game
from arcade.engine.players import Perfect
from arcade.engine.setup import Setup
from arcade.games.chase.solver import ChaseCoach
from arcade.games.race.solver import RaceCoach
from arcade.rules.chase import Board, Chase, Direction, Stride, open_board
from arcade.rules.race import Race


class LoadedRace(Race):
    """The tortoise throws a 1 three times in four."""

    def chances(self, state):
        if state.throw is not None:
            return super().chances(state)
        return {"tortoise 1": Fraction(3, 4), "tortoise 6": Fraction(1, 6), "tortoise 8": Fraction(1, 12)}


class Ring(Board):
    """East and West wrap around."""

    def landing(self, start, stride):
        if stride.direction in (Direction.North, Direction.South):
            return super().landing(start, stride)
        return (start[0] + stride.direction.value[0] * stride.distance) % len(self.rows), start[1]


class HeavyChase(Chase):
    """A thrown North is one square longer, and half of the Runner's throws are South 1."""

    def chances(self, state):
        chances = super().chances(state)
        if state.played % 2:
            return chances
        return {throw: weight / 2 + Fraction(throw == "south 1", 2) for throw, weight in chances.items()}

    def strides_in(self, throw):
        strides = super().strides_in(throw)
        return tuple(Stride(way, far + (way is Direction.North)) for way, far in strides)


RING = Ring(open_board(7).rows)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("solver", "changed", "classic"),
    [
        (RaceCoach, LoadedRace(20), Race(20)),
        (RaceCoach, LoadedRace(20, carrots=2), Race(20, carrots=2)),
        (ChaseCoach, HeavyChase(False, RING, 2, 20), Chase(False, open_board(7), 2, 20)),
        (ChaseCoach, HeavyChase(True, RING, 2, 20), Chase(True, open_board(7), 2, 20)),
    ],
    ids=["race", "ride", "chase", "duel"],
)
def test_odds_simulation_and_real_matches_agree(solver, changed, classic):
    coach, seat, games = solver(changed), changed.seats[0], 600
    exact, odds = coach.par(seat), coach.odds()
    assert abs(exact - solver(classic).par(seat)) > 0.1
    assert sum(share * changed.payoff(end, seat) for end, share in odds.shares.items()) == pytest.approx(exact)

    sample = next(coach.samples(50_000, seed=1))
    assert {end: times / 50_000 for end, times in sample.outcomes.items()} == pytest.approx(odds.shares, abs=0.008)
    assert sample.total_length / 50_000 == pytest.approx(odds.mean_length, rel=0.015)

    setup = Setup(changed, {each: Perfect(changed, coach.best_move) for each in changed.seats})
    payoffs = []
    for seed in range(games):
        game = Game(replace(setup, seed=seed))
        game.run()
        payoffs.append(changed.payoff(changed.outcome(game.view), seat))
    estimate = mean(games, sum(payoffs), sum(payoff**2 for payoff in payoffs))
    assert exact == pytest.approx(estimate.value, abs=0.8 * (width(estimate)))


def width(estimate):
    low, high = estimate.interval
    return high - low
