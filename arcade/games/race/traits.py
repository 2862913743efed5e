"""What is true of a choice in the race, for the cards and for the reasons in a review."""

from collections.abc import Sequence
from fractions import Fraction

from arcade.rules.protocol import Move
from arcade.rules.race import AGAIN, KEEP, Gait, Race, RaceState
from arcade.text import counted, times_in


def shares(race: Race, view: RaceState, faces: Sequence[Gait]) -> dict[str, Fraction]:
    """How often a throw of those faces finishes, slides, climbs and bites."""
    steps = [race.step(view.tortoise, gait) for gait in faces]
    landings = [race.slide_ends.get(step, step) for step in steps]
    hares = [race.move_hare(view.hare, face) for face in race.hare_die.numbers()]
    bites = sum(hares.count(landing) for landing in landings if landing != race.length) if race.bite else 0
    return {
        "finishes": Fraction(landings.count(race.length), len(faces)),
        "slides": Fraction(sum(end < step for step, end in zip(steps, landings, strict=True)), len(faces)),
        "climbs": Fraction(sum(end > step for step, end in zip(steps, landings, strict=True)), len(faces)),
        "bites": Fraction(bites, len(faces) * len(hares)),
    }


def traits(race: Race, move: Move, view: RaceState) -> list[str]:
    """Facts about a choice, most telling first. Each place in the list is the same kind of fact for every choice."""
    die = race.dice[race.choices(view).index(move) if view.picking else view.die]
    faces = [die.gait(view.throw)] if move == KEEP and view.throw else die.faces
    landings = [race.slide_ends.get(step, step) for step in (race.step(view.tortoise, gait) for gait in faces)]
    lead = view.tortoise - view.hare
    race_so_far = f"with the hare {abs(lead)} {'behind' if lead > 0 else 'ahead'}" if lead else "level with the hare"
    told = [
        f"{what} {times_in(share)}" if share else f"never {what}" for what, share in shares(race, view, faces).items()
    ]
    gain = round(sum(landings) / len(landings) - view.tortoise, 1)
    distance = f"{'loses' if gain < 0 else 'gains'} {abs(gain):g} {'square' if abs(gain) == 1 else 'squares'}"
    told.append(distance if len(set(landings)) == 1 else f"{distance} on average")
    if view.picking:
        return [*told, f"can land from {min(landings)} to {max(landings)}, {race_so_far}"]
    carrots = counted(view.carrots - (move == AGAIN), "carrot")
    return [*told, f"leaves {carrots} for the last {race.length - view.tortoise} squares"]
