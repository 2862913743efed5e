"""The chase, solved backwards from its last turn.

With n turns played, the Runner on r and the Chaser on c, the Runner's chance before the next throw is:

    value[n](r, c) = the payoff, if the game is over
                     the mean over strides of value[n + 1] after the stride,         without a duel
                     the mean over pairs of strides of the better of the two,        on the Runner's turn
                     the mean over distances of the worst of the four directions,    on the Chaser's

Of k equally likely strides in rising order of value, the one at place i is the better of a pair in 2i + 1 of
the k * k pairs, so one sort stands for all the pairs.
"""

from collections.abc import Mapping
from functools import cached_property, partial
from itertools import combinations_with_replacement
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from arcade.analysis.chain import PLAYING, ChainCoach, Endings, Floats, Indices
from arcade.analysis.coach import TOLERANCE, Outcome, Progress, Worth, no_progress
from arcade.games.chase.players import JUDGES
from arcade.rules.chase import CHASER, OFFERS, RUNNER, Chase, ChaseState, Square, side_to_move
from arcade.rules.protocol import CHANCE, Move, Rules, Seat, even_faces

_SPENT = 1e-22  # a state whose chance is below this is no longer followed
_STATES_AT_ONCE = 4096  # so that the work fits the processor's cache

Preferences = NDArray[np.int32]
Ranks = NDArray[np.uint8]  # a board has at most 256 squares


class Outlook(NamedTuple):
    """How things stand after some turns of best play."""

    ended: dict[str, float]  # the chance that each ending has come by then
    runner: dict[Square, float]  # the chance that the game goes on, with the Runner on each square


class ChaseCoach(ChainCoach[ChaseState]):
    """Knows the chances from every pair of squares, on every turn. A state is numbered as [runner, chaser]."""

    rules: Chase
    length_unit = "turns"

    def __init__(self, rules: Rules[ChaseState], progress: Progress = no_progress) -> None:
        super().__init__(rules)
        rules = self.rules
        self._numbers = {square: number for number, square in enumerate(rules.board.tiles)}
        pairs = [(runner, chaser) for runner in self._numbers for chaser in self._numbers]
        self._lands = {side_to_move(played): self._landings(played) for played in range(len(rules.seats))}
        self._wins = {
            side: np.array([self._ending(rules.winner_after(side, *pair)) for pair in pairs], np.uint8)
            for side in rules.seats
        }
        self._values = self._solve(progress)

    def _landings(self, played: int) -> Indices:
        """Returns where the side to move lands, as [face, stride that it offers, square]. Faces are equally likely."""
        turns = [ChaseState(square, square, played) for square in self._numbers]
        faces = [self.rules.strides_in(throw) for throw in even_faces(self.rules.chances(turns[0]))]
        rows = {
            stride: [self._numbers[self.rules.landing(turn, stride)] for turn in turns]
            for stride in {stride for strides in faces for stride in strides}
        }
        return np.array([[rows[stride] for stride in strides] for strides in faces])

    def _solve(self, progress: Progress) -> Floats:
        """Returns the values before each throw, as [turns played, table, state]. A finished game has its payoff."""
        payoffs, turns, size = self._payoffs(), self.rules.turns, len(self._numbers)
        values = np.empty((turns + 1, len(payoffs), size**2))
        values[turns] = payoffs[:, self._endings(turns)]
        for played in reversed(range(turns)):
            endings = self._endings(played)
            for table, later in enumerate(values[played + 1]):
                expected = self._before_throw(side_to_move(played), later.reshape(size, size)).ravel()
                values[played, table] = np.where(endings == PLAYING, expected, payoffs[table, endings])
            progress(1 - played / turns)
        return values

    def _before_throw(self, side: Seat, later: Floats) -> Floats:
        """Takes one step of the recurrence, on a grid of [runner, chaser]."""
        lands = self._lands[side]
        if side == CHASER:
            by_chaser = later.T.copy()
            return np.asarray(sum(by_chaser[strides].min(axis=0) for strides in lands) / len(lands)).T
        if not self.rules.duel:
            return np.asarray(sum(later[strides[0]] for strides in lands) / len(lands))
        pairs_won = (2 * np.arange(len(lands)) + 1) / len(lands) ** 2
        rows = (np.sort(later[landings].T.copy()) @ pairs_won for landings in lands[:, 0].T)
        return np.array(list(rows))

    def bytes_held(self) -> int:
        return self._values.nbytes + sum(lands.nbytes * len(self._numbers) for lands in self._lands.values())

    # What a position is worth.

    def _index(self, view: ChaseState) -> int:
        return self._numbers[view.runner] * len(self._numbers) + self._numbers[view.chaser]

    def _tables(self, view: ChaseState) -> Floats:
        if not view.offers:
            return self._values[view.played, :, self._index(view)]
        later = {move: self._tables(self.rules.after(view, move))[0] for move in self.rules.legal_moves(view)}
        if self.rules.turn(view) == CHANCE:
            return np.array([sum(weight * later[throw] for throw, weight in self.rules.chances(view).items())])
        best = max if side_to_move(view.played) == RUNNER else min
        return np.array([best(later.values())])

    def expect(self, view: ChaseState) -> Worth:
        return Worth(self._as_value(self._tables(view)))

    def chances(self, view: ChaseState) -> dict[Seat, float]:
        return self._as_chances(self._tables(view))

    def heat(self, view: ChaseState, side: Seat) -> dict[Square, float]:
        """Returns that side's chance if it stood on each square or, while it chooses, if its move ended there."""
        is_choosing = self.rules.turn(view) == side
        heat = {}
        for square in self._numbers:
            runner, chaser = (square, view.chaser) if side == RUNNER else (view.runner, square)
            chances = self.chances(ChaseState(runner, chaser, view.played + is_choosing))
            winner = self.rules.winner_after(side, runner, chaser)
            heat[square] = self.rules.payoff(winner, side) if winner else chances[side]
        return heat

    def chance_with(self, seat: Seat, player: str) -> float | None:
        if player not in JUDGES:
            return None
        judge = JUDGES[player](player, self.rules)
        dislikes = [judge.dislike(seat, runner, chaser) for runner in self._numbers for chaser in self._numbers]
        return self._value_under(partial(self._spread_with, {seat: -np.array(dislikes, np.int32)}))

    def outcomes(self, view: ChaseState, move: Move) -> list[Outcome[ChaseState]]:
        """Returns the position after the other side's best reply to each of its throws, or to each pair of them."""
        rules, side = self.rules, side_to_move(view.played)
        chosen = rules.after(view, move)
        if rules.outcome(chosen):
            return [Outcome(1.0, self.chances(chosen)[side], (move,), chosen)]
        throws = list(rules.chances(chosen))
        replies = {throw: self._replies(chosen, throw) for throw in throws}
        chances = {reply: self.chances(reply)[side] for throw in throws for reply in replies[throw]}
        outcomes = []
        for thrown in combinations_with_replacement(throws, 1 if side == RUNNER else len(OFFERS)):
            offered = [reply for throw in thrown for reply in replies[throw]]
            least = min(chances[reply] for reply in offered)
            best = next(reply for reply in offered if chances[reply] < least + TOLERANCE)
            share = len(set(thrown)) / len(throws) ** len(thrown)  # two different throws can come in either order
            outcomes.append(Outcome(share, chances[best], (move, *thrown), best))
        return outcomes

    def _replies(self, view: ChaseState, throw: Move) -> list[ChaseState]:
        """Returns each position that the side to move can reach with that throw."""
        while self.rules.turn(view) == CHANCE:
            view = self.rules.after(view, throw)
        return [self.rules.after(view, move) for move in self.rules.choices(view)]

    def forecast(self, view: ChaseState, turns: int) -> list[Outlook]:
        """Returns how things stand after 0, 1, 2... more turns of best play.

        It starts between two turns, and stops after that many or when the clock does.
        """
        mass = np.zeros(len(self._numbers) ** 2)
        mass[self._index(view)] = 1
        ended, forecast = np.zeros(len(self.ways_to_end())), []
        for played in range(view.played, min(view.played + turns, self.rules.turns) + 1):
            if played > view.played:
                mass = self._spread(played - 1, mass)
            endings = self._endings(played)
            ended += np.bincount(endings, mass, minlength=len(ended) + 1)[1:]
            mass[endings != PLAYING] = 0
            runner = mass.reshape(len(self._numbers), -1).sum(axis=1)
            forecast.append(
                Outlook(
                    ended=dict(zip(self.ways_to_end(), ended.tolist(), strict=True)),
                    runner=dict(zip(self._numbers, runner.tolist(), strict=True)),
                )
            )
        return forecast

    # Play as a Markov chain.

    def _has_choices(self) -> bool:
        return self.rules.duel

    def _start_index(self) -> int:
        return self._index(self.rules.start())

    def _endings(self, length: int) -> Endings:
        wins = self._wins[side_to_move(length - 1)]
        if length < self.rules.turns:
            return wins
        return np.where(wins == PLAYING, np.uint8(self._ending(self.rules.draw)), wins)

    def _moved(self, side: Seat, states: Indices) -> Indices:
        """Returns the state after the move, as [face, stride that it offers, state]."""
        size = len(self._numbers)
        runners, chasers = np.divmod(states, size)
        if side == RUNNER:
            moved = (self._lands[side] * size).take(runners, axis=2)
            moved += chasers
        else:
            moved = self._lands[side].take(chasers, axis=2)
            moved += runners * size
        return moved

    def _preferences(self, played: int) -> Preferences:
        """Returns how good each state is for the mover, rounded so that values that differ only by noise are equal."""
        preferences: Preferences = np.rint(self._values[played + 1, 0] / TOLERANCE).astype(np.int32)
        return preferences if side_to_move(played) == RUNNER else -preferences

    def _spread(self, played: int, mass: Floats) -> Floats:
        return self._spread_with({}, played, mass)

    def _spread_with(self, rules_of_thumb: Mapping[Seat, Preferences], played: int, mass: Floats) -> Floats:
        """Plays one turn. A side in `rules_of_thumb` follows those preferences, and picks evenly among equals."""
        side, later = side_to_move(played), np.zeros(mass.size)
        preferences = rules_of_thumb[side] if side in rules_of_thumb else self._preferences(played)
        if side == RUNNER:
            ranks = _ranks_by_column(preferences.reshape(len(self._numbers), -1)).ravel()
        followed = np.flatnonzero(mass > _SPENT)
        for first in range(0, followed.size, _STATES_AT_ONCE):
            states = followed[first : first + _STATES_AT_ONCE]
            moved = self._moved(side, states)
            shares = mass[states] / len(moved)
            if self.rules.duel and side == RUNNER:
                shares = shares * _pairs_won(ranks.take(moved))
            elif self.rules.duel and side in rules_of_thumb:
                shares = shares * _any_best(preferences.take(moved))
            elif self.rules.duel:
                moved = _first_best(moved, preferences.take(moved))
            later += np.bincount(moved.ravel(), np.broadcast_to(shares, moved.shape).ravel(), mass.size)
        return later

    @cached_property
    def _moved_by_state(self) -> dict[Seat, Indices]:
        """Returns the same as [state, face, stride], flattened so that a simulated turn is one look-up."""
        states = np.arange(len(self._numbers) ** 2)
        return {side: self._moved(side, states).transpose(2, 0, 1).ravel() for side in self.rules.seats}

    def _step(self, played: int, states: Indices, dice: np.random.Generator) -> Indices:
        side = side_to_move(played)
        moved, (faces, strides, _) = self._moved_by_state[side], self._lands[side].shape
        if not self.rules.duel:
            thrown: Indices = states * faces + dice.integers(faces, size=states.size, dtype=np.uint16)
            return moved.take(thrown)
        if side == RUNNER:
            offers = dice.integers(faces, size=(2, states.size))
        else:
            offers = dice.integers(faces, size=states.size) * strides + np.arange(strides)[:, None]
        landings = moved.take(states * faces * strides + offers)
        chosen: Indices = landings[self._preferences(played).take(landings).argmax(axis=0), np.arange(states.size)]
        return chosen


def _ranks_by_column(preferences: Preferences) -> Ranks:
    """Returns the same order within each column of [runner, chaser], in bytes, which compare four times as fast."""
    rows = preferences.T.copy()
    order = rows.argsort(axis=1)
    rising = np.take_along_axis(rows, order, axis=1)
    ranks = np.empty(rows.shape, np.uint8)
    np.put_along_axis(ranks, order, (np.diff(rising, prepend=rising[:, :1]) > 0).cumsum(axis=1), axis=1)
    return ranks.T


def _pairs_won(ranks: Ranks) -> Floats:
    """Returns each face's chance of being taken from a pair, doubled since it can come first or second."""
    wins = np.zeros(ranks.shape, np.min_scalar_type(2 * len(ranks)))
    for other in ranks:
        wins += (ranks > other).view(np.uint8)
        wins += (ranks >= other).view(np.uint8)
    return wins / len(ranks)


def _first_best(moved: Indices, preferences: Preferences) -> Indices:
    """Returns, for each face, the state after the first of its best directions."""
    chosen, best = moved[:, 0], preferences[:, 0]
    for direction in range(1, moved.shape[1]):
        chosen = np.where(preferences[:, direction] > best, moved[:, direction], chosen)
        best = np.maximum(best, preferences[:, direction])
    return chosen


def _any_best(preferences: Preferences) -> Floats:
    """Returns each direction's chance, for each face, of being taken by one who picks evenly among the best."""
    is_best = preferences == preferences.max(axis=1, keepdims=True)
    return np.asarray(is_best / is_best.sum(axis=1, keepdims=True))
