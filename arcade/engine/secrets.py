"""Draws a position's secrets afresh, from those that fit everything that was seen.

It follows the recorded moves with every state that a player could not have told from the true one:

    at a secret throw     each state branches into all that could have been thrown
    at a throw in sight   a state's weight is multiplied by its chance of that throw
    after any move        a state whose view differs from the true view is dropped

By Bayes' rule, the weights that are left are in proportion to each state's chance, given what was seen.
"""

from collections.abc import Sequence
from fractions import Fraction
from typing import NamedTuple

from arcade.engine.dice import throw
from arcade.rules.protocol import CHANCE, Move, Rules, State, is_secret


class Story(NamedTuple):
    """One way in which a state could have come about."""

    weight: Fraction
    moves: tuple[Move, ...]


def _ways_on(rules: Rules[State], state: State, seen: Move, is_throw: bool) -> dict[Move, Fraction]:
    if not is_throw:
        return {seen: Fraction(1)}
    return {move: weight for move, weight in rules.chances(state).items() if is_secret(seen) or move == seen}


def stories_that_fit(rules: Rules[State], moves: Sequence[Move]) -> dict[State, Story]:
    """Every state that looks the same after those moves, with weights that add up to 1."""
    truth = rules.start()
    stories = {truth: Story(Fraction(1), ())}
    for seen in moves:
        is_throw, truth = rules.turn(truth) == CHANCE, rules.after(truth, seen)
        view, later = rules.view(truth), dict[State, Story]()
        for state, story in stories.items():
            for move, weight in _ways_on(rules, state, seen, is_throw).items():
                after = rules.after(state, move)
                if rules.view(after) == view:
                    known = later.get(after) or Story(Fraction(0), (*story.moves, move))
                    later[after] = Story(known.weight + story.weight * weight, known.moves)
        stories = later
    total = sum(story.weight for story in stories.values())
    return {state: story._replace(weight=story.weight / total) for state, story in stories.items()}


def with_fresh_secrets(rules: Rules[State], moves: Sequence[Move], seed: int) -> tuple[Move, ...]:
    """The same moves, but for the secret throws."""
    if not any(map(is_secret, moves)):
        return tuple(moves)
    stories = list(stories_that_fit(rules, moves).values())
    chances = {str(number): story.weight for number, story in enumerate(stories)}
    return stories[int(throw(seed, "fresh secrets", 0, chances))].moves
