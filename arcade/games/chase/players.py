"""The computer's levels and the rules of thumb. Each judges a move only by where it leaves the pieces."""

from abc import abstractmethod
from collections.abc import Sequence

from arcade.engine.players import Player
from arcade.games.chase.prospects import steps_to, threats
from arcade.rules.chase import CHASER, RUNNER, Chase, ChaseState, Square, side_to_move
from arcade.rules.protocol import Move, Rules, Seat

EASY, NORMAL, NEAREST, CAREFUL = "easy", "normal", "nearest", "careful"
FAR = 1000  # more steps than any board has squares
_DANGER = 2 * FAR


class Judge(Player[ChaseState]):
    """A player that scores the position after each move, and takes the one that it dislikes least."""

    rules: Chase

    @abstractmethod
    def dislike(self, side: Seat, runner: Square, chaser: Square) -> int:
        """Returns how little that side likes to end its move with the pieces there."""

    def candidates(self, view: ChaseState) -> Sequence[Move]:
        side = side_to_move(view.played)
        positions = {move: self.rules.after(view, move) for move in self.rules.choices(view)}
        dislikes = {move: self.dislike(side, after.runner, after.chaser) for move, after in positions.items()}
        return [move for move, dislike in dislikes.items() if dislike == min(dislikes.values())]


class Easy(Judge):
    """Goes anywhere."""

    def dislike(self, side: Seat, runner: Square, chaser: Square) -> int:
        return 0


class Nearest(Judge):
    """Heads for a goal as the Runner, and for the Runner as the Chaser."""

    def __init__(self, name: str, rules: Rules[ChaseState]) -> None:
        super().__init__(name, rules)
        self._steps: dict[Square | None, dict[Square, int]] = {}  # to the Runner's square, or with None to a goal

    def dislike(self, side: Seat, runner: Square, chaser: Square) -> int:
        board = self.rules.board
        mover, target = (runner, None) if side == RUNNER else (chaser, runner)
        if target not in self._steps:
            self._steps[target] = steps_to(board, [target] if target else board.goals())
        return self._steps[target].get(mover, FAR)


class Careful(Nearest):
    """Heads for a goal, but first keeps off any other square that the Chaser could land on."""

    def __init__(self, name: str, rules: Rules[ChaseState]) -> None:
        super().__init__(name, rules)
        self._threats: dict[Square, set[Square]] = {}

    def dislike(self, side: Seat, runner: Square, chaser: Square) -> int:
        steps = super().dislike(side, runner, chaser)
        if side == CHASER or not steps:
            return steps
        if chaser not in self._threats:
            self._threats[chaser] = threats(self.rules, chaser)
        return steps + _DANGER if runner in self._threats[chaser] else steps


JUDGES: dict[str, type[Judge]] = {EASY: Easy, NORMAL: Nearest, NEAREST: Nearest, CAREFUL: Careful}
