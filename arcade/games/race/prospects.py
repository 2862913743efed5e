"""What a throw can do next. None of it needs the solver, or says what is best."""

from collections.abc import Sequence
from fractions import Fraction

from arcade.rules.protocol import Move
from arcade.rules.race import KEEP, Gait, Race, RaceState


def faces_of(race: Race, view: RaceState, move: Move) -> Sequence[Gait]:
    """Returns the faces that the tortoise may move by, after a choice."""
    die = race.dice[race.choices(view).index(move) if view.picking else view.die]
    return [die.gait(view.throw)] if move == KEEP and view.throw else die.faces


def bite_share(race: Race, view: RaceState, faces: Sequence[Gait]) -> Fraction:
    """Returns how often a throw of those faces ends in a bite."""
    hares = [race.landing(view.hare, gait) for gait in race.hare_die.faces]
    landings = [race.landing(view.tortoise, gait) for gait in faces]
    bites = sum(hares.count(landing) for landing in landings if landing != race.length)
    return Fraction(bites, len(landings) * len(hares))
