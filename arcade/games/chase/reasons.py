"""Why one move in the chase is better than another.

Both moves are followed forward with best play, until the better one is ahead for good and one ending accounts for
much of its lead. That is the evidence. The cause is then something on the board that bears on that ending, and it is
given only if it is on the better move's side.
"""

from collections import Counter
from collections.abc import Callable, Iterator
from functools import cache, partial
from typing import NamedTuple

from arcade.analysis.coach import Coach
from arcade.games.chase.prospects import catch_chance, runners_landings, steps_to, threats
from arcade.games.chase.solver import ChaseCoach
from arcade.narration.fact import LESS, MORE, Fact
from arcade.rules.chase import CHASER, RUNNER, STALEMATE, ChaseState, Direction, Square, Stride, side_to_move, square_of
from arcade.rules.protocol import Move
from arcade.text import counted, times_in

_FURTHEST = 20  # turns that are followed
_LEAST_GAP = 0.01  # a smaller one does not show in whole percentages
_BUSY = 0.1  # the visits that make a square part of the Runner's way
_LIKELY = 0.25  # the chance of a stalemate that makes it worth playing for

_ENDINGS = {  # by the side that is spoken to, and the winner
    (RUNNER, RUNNER): "you reach a goal",
    (RUNNER, CHASER): "you are caught",
    (CHASER, RUNNER): "the Runner escapes",
    (CHASER, CHASER): "you catch the Runner",
}


class Evidence(NamedTuple):
    """An ending whose chance within some turns differs between two moves, in the better one's favour."""

    turns: int  # after the move, counting both sides'
    winner: str
    better: float
    worse: float


def _best_guarded(visits: dict[Square, float], guards: Counter[Square], others: Counter[Square]) -> Square | None:
    """Returns the busy square where one guard gains most on another, if it is the better guard over all squares."""
    gains = {square: share * (guards[square] - others[square]) for square, share in visits.items()}
    square = max(gains, key=gains.__getitem__)
    return square if sum(gains.values()) > 0 and visits[square] >= _BUSY else None


class Comparison:
    """A move beside a better one."""

    def __init__(self, coach: Coach[ChaseState], view: ChaseState, move: Move, best: Move) -> None:
        assert isinstance(coach, ChaseCoach)
        self.rules = rules = coach.rules
        self.side = side_to_move(view.played)
        self.start = square_of(view, self.side)
        self.worse, self.better = rules.after(view, move), rules.after(view, best)
        self.cost = coach.chances(self.better)[self.side] - coach.chances(self.worse)[self.side]
        self.if_worse, self.if_better = coach.forecast(self.worse, _FURTHEST), coach.forecast(self.better, _FURTHEST)

    def _gains(self, turns: int) -> dict[str, float]:
        """Returns, for each winner, what the better move gains in that many turns: more wins, or fewer losses."""
        better, worse = self.if_better[turns].ended, self.if_worse[turns].ended
        return {
            winner: better[winner] - worse[winner] if winner == self.side else worse[winner] - better[winner]
            for winner in self.rules.seats
        }

    def _evidence(self) -> Evidence | None:
        """Returns the soonest gain that is half of the cost, and that neither fades nor is outweighed later."""
        gains = [self._gains(turns) for turns in range(len(self.if_better))]
        for turns, gain in enumerate(gains):
            winner = max(gain, key=gain.__getitem__)
            lasts = all(later[winner] >= self.cost / 2 and sum(later.values()) > 0 for later in gains[turns:])
            if lasts and gain[winner] >= _LEAST_GAP:
                return Evidence(turns, winner, self.if_better[turns].ended[winner], self.if_worse[turns].ended[winner])
        return None

    def facts(self, place: Callable[[Square], str]) -> Iterator[Fact]:
        """Yields the reason, if looking ahead shows one. `place` names a square."""
        if evidence := self._evidence():
            direction = MORE if evidence.winner == self.side else LESS
            sentence = self._sentence(evidence, place)
            yield Fact(sentence, evidence.better, evidence.worse, direction, turns=max(1, evidence.turns))

    def _sentence(self, evidence: Evidence, place: Callable[[Square], str]) -> str:
        best, move = self.better.last, self.worse.last
        if self.better.winner:
            return f"{best} {'reaches a goal' if self.side == RUNNER else 'catches the Runner'}, and wins at once."
        if evidence.turns == 1 and self.side == RUNNER:
            return self._about_the_next_throw()
        ending = f"within {counted(evidence.turns, 'turn')} {_ENDINGS[self.side, evidence.winner]}"
        figures = f"{ending} {evidence.better:.0%} of the time, against {evidence.worse:.0%} after {move}."
        causes = self._runners_causes(evidence) if self.side == RUNNER else self._chasers_causes(evidence, place)
        cause = next(causes, None)
        if cause is None:
            return f"Take {best}, and {figures}"
        if self.side == RUNNER and catch_chance(self.rules, self.better) > catch_chance(self.rules, self.worse):
            return f"{best} is worth the risk, as it {cause}: {figures}"
        if square_of(self.better, self.side) == self.start:
            return f"{best} stays put and {cause}: {figures}"
        return f"{best} {cause}: {figures}"

    def _about_the_next_throw(self) -> str:
        best, move = self.better.last, self.worse.last
        risk, worse_risk = catch_chance(self.rules, self.better), times_in(catch_chance(self.rules, self.worse))
        if risk:
            only = f"but only {times_in(risk)} after {best}"
            return f"The Chaser's next throw catches you {worse_risk} after {move}, {only}."
        return f"{best} {self._shelter()}. After {move}, its next throw catches you {worse_risk}."

    def _shelter(self) -> str:
        """Returns what keeps the Chaser from the Runner after the better move."""
        (x, y), board = self.better.chaser, self.rules.board
        for direction in Direction:
            dx, dy = direction.value
            line = [(x + dx * step, y + dy * step) for step in range(1, self.rules.max_move + 1)]
            if self.better.runner in line:
                path = board.path((x, y), Stride(direction, self.rules.max_move))
                if self.better.runner not in path:
                    obstacle = "mud" if len(path) > 1 and board.tiles[path[-1]].stops else "a wall"
                    return f"puts {obstacle} between you and the Chaser"
        return "ends out of the Chaser's reach"

    def _runners_causes(self, evidence: Evidence) -> Iterator[str]:
        """Yields what is in the better move's favour, the most telling first."""
        better, worse = self.better, self.worse
        if evidence.winner == RUNNER:
            yield from self._quicker_ways(throws=evidence.turns // 2)
        elif self.if_better[-1].ended[STALEMATE] > max(_LIKELY, self.if_worse[-1].ended[STALEMATE] + self.cost):
            yield "plays safe for a stalemate"
        if catch_chance(self.rules, better) < catch_chance(self.rules, worse):
            yield "is safer from the Chaser's next throw"
        if self._cornered(better) < self._cornered(worse):
            yield "is harder for the Chaser to corner"
        if further := self._nearer([better.chaser], worse.runner, better.runner):
            yield f"keeps {counted(further, 'step')} further from the Chaser"

    def _quicker_ways(self, throws: int) -> Iterator[str]:
        """Yields what makes a goal easier to reach in that many throws after the better move."""
        better, worse, goals = self.better.runner, self.worse.runner, self.rules.board.goals()
        if (scoring := self._routes(better, 1)) > self._routes(worse, 1):
            yield f"leaves {counted(scoring, 'winning throw')} in {len(runners_landings(self.rules, better))}"
        if self._has_short_cut(better) and not self._has_short_cut(worse):
            yield "has a portal within one throw"
        if nearer := self._nearer(goals, better, worse):
            yield f"is {counted(nearer, 'step')} nearer a goal"
        if self._routes(better, throws) > self._routes(worse, throws):
            yield f"has more ways to a goal in {counted(throws, 'throw')}"

    def _chasers_causes(self, evidence: Evidence, place: Callable[[Square], str]) -> Iterator[str]:
        """Yields what is in the better move's favour, the most telling first."""
        better, worse = self.better, self.worse
        reach, other_reach = threats(self.rules, better.chaser), threats(self.rules, worse.chaser)
        if evidence.turns == len(self.rules.seats):
            squares = set(runners_landings(self.rules, better.runner)) - set(self.rules.board.goals())
            if (covered := len(squares & reach)) > (others := len(squares & other_reach)):
                yield f"covers {covered} of the Runner's next squares, not {others}"
        # Where the Runner goes when the worse move lets it. Its own turns are the odd ones.
        outlooks = self.if_worse[1 : evidence.turns + 1 : 2]
        visits = {square: sum(outlook.runner[square] for outlook in outlooks) for square in self.rules.board.tiles}
        if square := _best_guarded(visits, Counter(reach), Counter(other_reach)):
            yield f"guards {place(square)}, on the Runner's way"
        nearer_goals = self._nearer(self.rules.board.goals(), better.chaser, worse.chaser)
        if evidence.winner == RUNNER and nearer_goals:
            yield f"defends from {counted(nearer_goals, 'step')} nearer the goals"
        if nearer := self._nearer([better.runner], better.chaser, worse.chaser):
            yield f"is {counted(nearer, 'step')} nearer the Runner"
        if square := _best_guarded(visits, self._next_guards(better), self._next_guards(worse)):
            yield f"is better placed to guard {place(square)} next turn"

    def _next_guards(self, view: ChaseState) -> Counter[Square]:
        """Returns with how many of its next throws the Chaser can bring each square within reach."""
        return Counter(square for reaches in self._next_reaches(view) for square in set().union(*reaches))

    def _next_reaches(self, view: ChaseState) -> Iterator[list[set[Square]]]:
        """Yields, for each of the Chaser's next throws, its reach after each move that the throw offers."""
        rules, turn = self.rules, ChaseState(view.runner, view.chaser, played=1)
        for throw in rules.chances(turn):
            yield [threats(rules, rules.landing(turn, stride)) for stride in rules.strides_in(throw)]

    def _nearer(self, targets: list[Square], one: Square, other: Square) -> int:
        """Returns by how many steps one square is nearer the targets than another is, or 0 if it is not."""
        steps = steps_to(self.rules.board, targets)
        return max(0, steps[other] - steps[one]) if one in steps and other in steps else 0

    def _routes(self, runner: Square, throws: int) -> int:
        """Returns how many runs of that many throws take the Runner to a goal, with no Chaser about."""
        landings = cache(partial(runners_landings, self.rules))
        goals, runs = self.rules.board.goals(), Counter([runner])
        for _ in range(throws):
            earlier, runs = runs, Counter()
            for square, count in earlier.items():
                for landing in landings(square):
                    runs[square if square in goals else landing] += count
        return sum(runs[goal] for goal in goals)

    def _has_short_cut(self, runner: Square) -> bool:
        """Returns whether one throw can take the Runner through a portal, and out nearer a goal."""
        board = self.rules.board
        exits = [square for square in runners_landings(self.rules, runner) if board.tiles[square].has_twin]
        return any(self._nearer(board.goals(), square, runner) for square in exits)

    def _cornered(self, view: ChaseState) -> int:
        """Returns how many of the Runner's throws the Chaser can bring within reach, summed over its own throws."""
        rules = self.rules
        landings = [square for square in runners_landings(rules, view.runner) if not rules.board.tiles[square].winner]
        covered = 0
        for reaches in self._next_reaches(view):
            covered += max(sum(square in reach for square in landings) for reach in reaches)
        return covered
