"""A match between two people at one keyboard. Each game carries the score so far, so that it can always go on."""

from collections.abc import Sequence
from dataclasses import replace

from arcade.engine.setup import AnySetup
from arcade.modes.versus.match_setup import GAMES, seating_of, seats_in_game, verdict_on
from arcade.play.mode import AGAIN, Ending, Mode, Step, Visit
from arcade.rules.protocol import Opaque, Seat

_NAMES = ("Player 1", "Player 2")


def as_game_of_match(setup: AnySetup, number: int = 1, points: Sequence[float] = (0, 0)) -> AnySetup:
    """Returns a set-up for two as that game of a match, in which the two players have those points so far."""
    names = dict(zip(seats_in_game(setup, number), _NAMES, strict=True))  # for the history to say who won
    state = {"game": number, "points": list(points), "names": names}
    return replace(setup.afresh(), seed=setup.seed, mode_state=state)


def _seats(setup: AnySetup) -> Sequence[Seat]:
    return seats_in_game(setup, setup.mode_state["game"])


def _points(setup: AnySetup, view: Opaque) -> list[float]:
    rules, earlier = setup.rules, zip(setup.mode_state["points"], _seats(setup), strict=True)
    return [points + rules.payoff(rules.outcome(view), seat) for points, seat in earlier]


class HotSeat(Mode):
    """Two games, with the sides swapped."""

    def owns(self, setup: AnySetup) -> bool:
        return len(setup.people) > 1 and "points" in setup.mode_state

    def caption(self, setup: AnySetup, view: Opaque) -> str:
        return "game {}: {:g}-{:g}".format(setup.mode_state["game"], *_points(setup, view))

    def status(self, setup: AnySetup, view: Opaque) -> str:
        if setup.rules.outcome(view) is None:
            return seating_of(_NAMES, _seats(setup))
        first, second = _points(setup, view)
        if setup.mode_state["game"] == GAMES:
            return verdict_on(_NAMES, (first, second))
        return f"{_NAMES[0]} {first:g}-{second:g} {_NAMES[1]}. Game 2 has the sides swapped."

    def next_steps(self, ending: Ending) -> list[Step]:
        setup, number = ending.setup, ending.setup.mode_state["game"]
        if number == GAMES:
            return [Step(AGAIN, "rematch", Visit("match", {"setup": setup}))]
        next_game = as_game_of_match(setup, number + 1, _points(setup, ending.view))
        return [Step(AGAIN, f"game {number + 1}", Visit("play", {"setup": next_game}), is_automatic=True)]
