"""What a puzzle is, and how one is found: by playing a stage, and keeping the positions that need thought."""

from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

from arcade.analysis.coach import TOLERANCE, Coach, Worth, best_of
from arcade.engine.dice import SEED, Draws
from arcade.engine.game import AnyGame, Game
from arcade.engine.setup import AnySetup
from arcade.narration.coaching import turns_to_see
from arcade.play.game_type import AnyGameType
from arcade.rules.protocol import Move, Opaque
from arcade.text import counted

LEAST_MARGIN = 0.03
_GAMES_TO_SEARCH = 12
_SHARE_OF_WHIMS = 4  # one move in so many is at random, so that play reaches many positions


class Puzzle(NamedTuple):
    """A position, and what each move there is worth."""

    setup: AnySetup  # whose opening leads to it
    worths: dict[Move, Worth]
    turns: int | None = None  # how far ahead one must look, if the coach can explain the answer
    mistake_id: int | None = None  # if it is from one of the player's own games

    def game(self) -> AnyGame:
        """Returns the game as it stands."""
        return Game(self.setup)

    def best(self) -> Move:
        """Returns the answer."""
        return best_of(self.worths)

    def is_right(self, move: Move) -> bool:
        """Returns whether a move is as good as any."""
        with_move_first = {move: self.worths[move]} | self.worths  # since the first of the best moves is picked
        return best_of(with_move_first) == move

    def margin(self) -> float:
        """Returns how far the best move is ahead of the next."""
        best, *others = sorted((worth.chance for worth in self.worths.values()), reverse=True)
        return best - others[0] if others else 0.0

    def likeness(self) -> object:
        """Returns what two puzzles share if they ask the same question."""
        return self.setup.stage, tuple(worth.chance for worth in self.worths.values())

    def task(self) -> str:
        """Returns what it asks."""
        return f"Find the best move for the {self.setup.rules.turn(self.game().view)}."

    def verdict(self, answer: Move) -> str:
        """Returns whether an answer is right, and how far ahead one had to look."""
        verdict = "Right!" if self.is_right(answer) else "Not quite."
        if self.turns is None:
            return verdict
        return f"{verdict} The best move shows when you look {counted(self.turns, 'turn')} ahead."


def is_on_its_card(game_type: AnyGameType, coach: Coach[Opaque], view: Opaque) -> bool:
    """Returns whether the best move leads all others on something that the cards show.

    Every game's cards show what wins or loses at once. A game may print more.
    """

    def figures(move: Move) -> tuple[float, ...]:
        outcomes = coach.outcomes(view, move)
        won = sum(outcome.share for outcome in outcomes if outcome.chance > 1 - TOLERANCE)
        lost = sum(outcome.share for outcome in outcomes if outcome.chance < TOLERANCE)
        return won, -lost, *game_type.figures_on_card(coach.rules, view, move)

    best = coach.best_move(view)
    others = [figures(move) for move in coach.rules.choices(view) if move != best]
    return any(figure > max(rest) + TOLERANCE for figure, *rest in zip(figures(best), *others, strict=True))


def clear_positions(game_type: AnyGameType, setup: AnySetup, draws: Draws, is_warm_up: bool) -> Iterator[Puzzle]:
    """Plays a stage a few times, much as a person might, and yields the positions with one clearly best move.

    Unless it is for a warm-up, every rule of thumb must miss that move.
    """
    coach = game_type.coach(setup.rules)
    names = () if is_warm_up else game_type.rules_of_thumb(setup.side)
    thumbs = [game_type.player(name, setup.rules) for name in names]
    for _ in range(_GAMES_TO_SEARCH):
        game = Game(replace(setup, seed=draws.between(SEED.low, SEED.high)))
        game.run()
        while not game.is_over():
            puzzle = Puzzle(replace(setup, opening=tuple(game.moves)), coach.worths(game.view))
            is_clear = puzzle.margin() >= LEAST_MARGIN + TOLERANCE
            if is_clear and all(puzzle.best() not in thumb.candidates(game.view) for thumb in thumbs):
                yield puzzle
            is_whim = puzzle.margin() > TOLERANCE and draws.between(1, _SHARE_OF_WHIMS) == 1
            game.play(draws.pick(list(puzzle.worths)) if is_whim else puzzle.best())
            game.run()


def turns_needed(game_type: AnyGameType, puzzle: Puzzle) -> int | None:
    """Returns how far ahead one must look. None if the coach cannot explain the answer, or its card gives it away."""
    coach, view = game_type.coach(puzzle.setup.rules), puzzle.game().view
    if is_on_its_card(game_type, coach, view):
        return None
    return turns_to_see(coach, game_type.narrator(puzzle.setup), view)
