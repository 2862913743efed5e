"""The public interface, for playing and analysing the games from a program. docs/python.md is its manual.

Nothing here touches the terminal or the store. Its dicts are typed as JSON is, so that callers need no casts.
"""

from collections.abc import Mapping
from dataclasses import replace
from functools import reduce
from pathlib import Path
from typing import Any

from arcade.analysis.figures import odds_figures, simulation_figures, view_figures
from arcade.analysis.review import review
from arcade.analysis.simulation import combined
from arcade.engine.dice import GAMES, SEED, fresh_seed
from arcade.engine.game import AnyGame
from arcade.engine.game import Game as EngineGame
from arcade.engine.record import Record, read_replay, write_replay
from arcade.engine.setup import AnySetup
from arcade.errors import BadInputError, IllegalMoveError
from arcade.games.catalog import standard_catalog
from arcade.narration.coaching import working
from arcade.narration.review import review_report
from arcade.play.stages import find_for
from arcade.store.home import stage_folder
from arcade.text import one_of, quoted

__all__ = ["BadInputError", "Game", "IllegalMoveError", "load_replay", "new_game", "odds", "simulate"]

Json = dict[str, Any]

_CATALOG = standard_catalog()


class Game:
    """A game in progress, from `new_game` or `load_replay`. The dice and the computer move by themselves."""

    def __init__(self, game: AnyGame) -> None:
        self._game, self._rules = game, game.rules
        self._game_type = _CATALOG[game.rules.name]
        game.run()

    @property
    def choices(self) -> tuple[str, ...]:
        """Returns the moves that `play` takes now. It is empty once the game is over."""
        return self._rules.legal_moves(self._game.view)

    @property
    def outcome(self) -> str | None:
        """Returns the winner, or a word for any other ending. It is None until the game is over."""
        return self._rules.outcome(self._game.view)

    @property
    def view(self) -> Json:
        """Returns what a player can see."""
        return view_figures(self._game)

    def play(self, move: str) -> None:
        """Makes a move. Raises IllegalMoveError, and changes nothing, unless it is one of `choices`."""
        self._game.play(move)
        self._game.run()

    def best_move(self) -> str:
        """Returns the solver's choice. Raises IllegalMoveError if the game is over."""
        if self._game.is_over():
            raise IllegalMoveError("the game is over")
        return self._game_type.coach(self._rules).best_move(self._game.view)

    def worths(self) -> dict[str, float]:
        """Returns each choice's chance of winning, with best play after it. It is empty once the game is over."""
        if self._game.is_over():
            return {}
        worths = self._game_type.coach(self._rules).worths(self._game.view)
        return {move: worths[move].chance for move in self.choices}

    def working(self) -> dict[str, list[Json]]:
        """Returns what can happen next after each choice: its `outcome`, its `share`, and the `chance` from there."""
        if self._game.is_over():
            return {}
        coach, narrator = self._game_type.coach(self._rules), self._game_type.narrator(self._game.setup)
        return {
            move: [{"outcome": row.outcome, "share": row.share, "chance": row.chance} for row in rows]
            for move, rows in working(coach, narrator, self._game.view).items()
        }

    def review(self) -> Json:
        """Returns the same as `arcade review --json`. Raises BadInputError unless the game is over."""
        game, coach = self._finished(), self._game_type.coach(self._rules)
        return review_report(coach, self._game_type.narrator(game.setup), review(game, coach))

    def replay(self) -> str:
        """Returns the text of a replay file. Raises BadInputError unless the game is over."""
        return write_replay(Record.of(self._finished()))

    def _finished(self) -> AnyGame:
        if not self._game.is_over():
            raise BadInputError("the game is not over, so it keeps its secrets")
        return self._game


def new_game(
    name: str, *, seed: int | None = None, stage: str | Path | None = None, **options: int | bool | str
) -> Game:
    """Starts a game, with the options of the command line. Raises BadInputError for a bad name, seed or option."""
    if seed is not None:
        SEED.check(seed)
    return Game(EngineGame(replace(_setup(name, stage, options), seed=seed)))


def load_replay(text: str | bytes) -> Game:
    """Returns the finished game in a replay file's text. Raises BadInputError if there is none."""
    data = text.encode(errors="replace") if isinstance(text, str) else text
    return Game(_CATALOG.rebuild_finished(read_replay(data)))


def odds(name: str, *, stage: str | Path | None = None, **options: int | bool | str) -> Json:
    """Returns the same as `arcade odds --json`."""
    setup = _setup(name, stage, options)
    coach = _CATALOG[name].coach(setup.rules)
    return odds_figures(coach, coach.odds(), setup)


def simulate(
    name: str, *, games: int, seed: int | None = None, stage: str | Path | None = None, **options: int | bool | str
) -> Json:
    """Returns the same as `arcade simulate --json`."""
    games, seed = GAMES.check(games), fresh_seed() if seed is None else SEED.check(seed)
    rules = _setup(name, stage, options).rules
    coach = _CATALOG[name].coach(rules)
    return simulation_figures(coach, coach.odds(), reduce(combined, coach.samples(games, seed)), seed)


def _setup(name: str, stage: str | Path | None, options: Mapping[str, object]) -> AnySetup:
    if name not in _CATALOG.names:
        raise BadInputError(f"the game must be {one_of(_CATALOG.names)}, not {quoted(name)}")
    if stage is None:
        return _CATALOG[name].setup(options)
    if options:
        raise BadInputError(f"a stage sets the whole game, so it takes no {quoted(next(iter(options)))}")
    if not isinstance(stage, str | Path):
        raise BadInputError(f"stage must be a name or a Path, not {quoted(stage)}")
    return find_for(_CATALOG, name, stage, stage_folder())
