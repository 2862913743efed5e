"""What the dice can do next, and so what each move risks. None of it needs the solver, or says what is best."""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from fractions import Fraction
from functools import lru_cache
from string import ascii_lowercase

from arcade.rules.chase import (
    CHASER,
    OFFERS,
    PORTAL,
    RUNNER,
    TILES,
    Board,
    Chase,
    ChaseState,
    Direction,
    Square,
    Stride,
    side_to_move,
    square_of,
)
from arcade.rules.protocol import Seat
from arcade.text import counted, one_in


def name_of_mark(mark: str) -> str:
    """Returns a map's mark as a player sees it. Portals have letters, since the moves have the numbers.

    >>> name_of_mark("2"), name_of_mark("#")
    ('b', '#')
    """
    return ascii_lowercase[PORTAL.marks.index(mark)] if TILES[mark].has_twin else mark


@lru_cache(maxsize=1024)  # remembering this and `moves_to_goal` saves a quarter of the work of showing a duel
def reach(rules: Chase, side: Seat, start: Square) -> Mapping[Square, Fraction]:
    """Returns each square's chance that one throw lets that side land on it."""
    turn = ChaseState(start, start, played=rules.seats.index(side))
    chances: dict[Square, Fraction] = defaultdict(Fraction)
    for throw, weight in rules.chances(turn).items():
        for square in {rules.landing(turn, stride) for stride in rules.strides_in(throw)}:
            chances[square] += weight
    return dict(chances)


def strides_of(rules: Chase, turn: ChaseState) -> list[Stride]:
    """Returns the strides that each throw offers to the side that is about to throw."""
    return [stride for throw in rules.chances(turn) for stride in rules.strides_in(throw)]


def runners_landings(rules: Chase, runner: Square) -> list[Square]:
    """Returns where the Runner would land, for each of its throws."""
    turn = ChaseState(runner, runner)
    return [rules.landing(turn, stride) for stride in strides_of(rules, turn)]


def threats(rules: Chase, chaser: Square) -> set[Square]:
    """Returns every square that the Chaser could land on in one turn."""
    turn = ChaseState(chaser, chaser, played=1)
    return {rules.landing(turn, stride) for stride in strides_of(rules, turn)}


def catch_chance(rules: Chase, view: ChaseState) -> Fraction:
    """Returns the chance that the Chaser, who is about to throw, gets a distance that can end on the Runner."""
    return reach(rules, CHASER, view.chaser).get(view.runner, Fraction(0))


def in_either_throw(chance: Fraction) -> Fraction:
    """Returns how likely the Runner is to be offered something that one throw gives with that chance."""
    return 1 - (1 - chance) ** len(OFFERS)


def escape_chance(rules: Chase, runner: Square) -> Fraction:
    """Returns the chance that the Runner's next turn offers it a goal."""
    throws = reach(rules, RUNNER, runner)
    return in_either_throw(sum((throws.get(goal, Fraction(0)) for goal in rules.board.goals()), Fraction(0)))


@lru_cache(maxsize=8)
def _ways_in(board: Board) -> dict[Square, list[Square]]:
    ways: dict[Square, list[Square]] = defaultdict(list)
    for square in board.tiles:
        for direction in Direction:
            ways[board.landing(square, Stride(direction, 1))].append(square)
    return ways


def steps_to(board: Board, targets: Iterable[Square]) -> dict[Square, int]:
    """Returns the fewest one-square moves to any of the targets, from each square that has a way there."""
    steps = dict.fromkeys(targets, 0)
    frontier, ways_in = list(steps), _ways_in(board)
    for square in frontier:
        for earlier in ways_in[square]:
            if earlier not in steps:
                steps[earlier] = steps[square] + 1
                frontier.append(earlier)
    return steps


@lru_cache(maxsize=1024)
def moves_to_goal(rules: Chase, runner: Square) -> int | None:
    """Returns the fewest moves in which the Runner could reach a goal, with the luckiest throws."""
    strides = strides_of(rules, ChaseState(runner, runner))
    moves, frontier = {runner: 0}, [runner]
    for square in frontier:
        if rules.board.tiles[square].winner:
            return moves[square]
        for landing in {rules.board.landing(square, stride) for stride in strides}.difference(moves):
            moves[landing] = moves[square] + 1
            frontier.append(landing)
    return None


def least_catch_chance(rules: Chase, runner: Square, chaser: Square) -> Fraction:
    """Returns the chance of a catch on the Chaser's next turn, if the Runner first takes the safer of its throws."""
    catches, throws = reach(rules, CHASER, chaser), reach(rules, RUNNER, runner)
    risks = {square: catches.get(square, 0) for square in throws if not rules.board.tiles[square].winner}
    chance, as_risky = Fraction(0), Fraction(0)
    for square in sorted(risks, key=risks.__getitem__, reverse=True):
        # This square is the safer one when both throws are at least as risky, and not both came earlier in the list.
        riskier, as_risky = as_risky, as_risky + throws[square]
        chance += risks[square] * (as_risky ** len(OFFERS) - riskier ** len(OFFERS))
    return chance


def percentage(chance: Fraction) -> str:
    """Returns a chance in whole percent, but never 0% for something that can happen."""
    return "<1%" if 0 < chance <= Fraction(1, 200) else f"{float(chance):.0%}"


def _runners_risk(rules: Chase, landing: Square, chaser: Square, turns_left: int) -> list[str]:
    risk = reach(rules, CHASER, chaser).get(landing)
    notes = [f"the Chaser catches {one_in(risk)}" if risk else "safe this turn"]
    if risk == 1:
        return notes
    moves = moves_to_goal(rules, landing)
    if moves is None or moves > turns_left // 2:
        return [*notes, "no goal in time"]
    if moves == 1:
        return [*notes, f"then a goal {percentage(escape_chance(rules, landing))}"]
    return [*notes, f"{moves} moves from a goal"]


def _chasers_risk(rules: Chase, runner: Square, landing: Square, turns_left: int) -> list[str]:
    catch = least_catch_chance(rules, runner, landing) if turns_left > 1 else Fraction(0)
    return [f"next: catch {percentage(catch)}, escape {percentage(escape_chance(rules, runner))}"]


def _prospect(rules: Chase, view: ChaseState, stride: Stride) -> list[str]:
    side, landing = side_to_move(view.played), rules.landing(view, stride)
    runner, chaser = (landing, view.chaser) if side == RUNNER else (view.runner, landing)
    tile, turns_left = rules.board.tiles[landing], rules.turns - view.played - 1
    if rules.winner_after(side, runner, chaser):
        return [tile.arrival if side == RUNNER else "catches the Runner"]
    if not turns_left:
        return ["ends in a stalemate"]
    notes = (_runners_risk if side == RUNNER else _chasers_risk)(rules, runner, chaser, turns_left)
    if landing == square_of(view, side):
        notes.append("goes nowhere")
    elif tile.has_twin:
        notes.append(f"through portal {name_of_mark(rules.board.marks[landing])}")
    elif tile.arrival and not tile.winner:  # a goal is plain floor to the Chaser
        notes.append(tile.arrival)
    elif side == CHASER and (steps := steps_to(rules.board, [runner]).get(landing)):
        notes.append(f"{counted(steps, 'step')} from the Runner")
    return notes


@lru_cache(maxsize=64)  # every frame of a turn asks
def prospects(rules: Chase, view: ChaseState) -> list[list[str]]:
    """Returns a few short notes on each offer. The first is always what it risks, or how it ends the game."""
    landings = [rules.landing(view, stride) for stride in view.offers]
    notes = [_prospect(rules, view, stride) for stride in view.offers]
    for index, landing in enumerate(landings):
        if (first := landings.index(landing)) < index:
            name = first + 1 if side_to_move(view.played) == RUNNER else view.offers[first].direction.name
            notes[index] = [notes[index][0], f"the same square as {name}"]
    return notes
