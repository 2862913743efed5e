"""A game with everything that goes with it, and the row of such cabinets that makes an arcade."""

import threading
from collections.abc import Callable, Iterator
from importlib import import_module
from itertools import product
from typing import Any, NamedTuple

from arcade.analysis.coach import AnyCoach, Progress, no_progress
from arcade.narration.narrator import AnyNarrator
from arcade.rules.options import Choice
from arcade.rules.protocol import AnyRules
from arcade.ui.art import Art
from arcade.ui.board import AnyBoard


class Cabinet(NamedTuple):
    rules: type[AnyRules]
    narrator: type[AnyNarrator]
    board: Callable[[AnyNarrator], AnyBoard]
    picture: Callable[[], Art]  # for the menu: at most 24 by 3
    coach: Callable[[AnyRules, Progress], AnyCoach] | None = None
    has_daily: bool = False

    def first_choice(self) -> Choice | None:
        """The option that picks the way to play."""
        return next((option for option in self.rules.options if isinstance(option, Choice)), None)

    def ways_to_play(self) -> dict[str, AnyRules]:
        """One for each value of the game's first choice, by its label in lower case."""
        if not (choice := self.first_choice()):
            return {}
        return {label.lower(): self.rules.with_options({choice.name: value}) for value, label in choice.labels.items()}

    def modes(self) -> list[AnyRules]:
        """Every way to play at the default size."""
        choices = [option for option in self.rules.options if isinstance(option, Choice)]
        names = [choice.name for choice in choices]
        combinations = product(*(choice.labels for choice in choices))
        games = (self.rules.with_options(dict(zip(names, values, strict=True))) for values in combinations)
        return list({game.mode(): game for game in games}.values())


def lazily(module: str, name: str) -> Callable[..., Any]:
    """Stands in for a class until it is first called, to keep start-up short."""
    return lambda *arguments: getattr(import_module(module), name)(*arguments)


class Setup(NamedTuple):
    """What a player asks for in starting a game."""

    game: AnyRules
    seed: int | None = None
    daily: bool = False


class Catalog:
    """The cabinets, and the coaches solved so far. All the players in a process share one."""

    def __init__(self, *cabinets: Cabinet) -> None:
        self._cabinets = {cabinet.rules.name: cabinet for cabinet in cabinets}
        self.games = {name: cabinet.rules for name, cabinet in self._cabinets.items()}
        self._coaches: dict[AnyRules, AnyCoach] = {}
        self._solving = threading.Lock()

    def __iter__(self) -> Iterator[Cabinet]:
        return iter(self._cabinets.values())

    def __getitem__(self, name: str) -> Cabinet:
        return self._cabinets[name]

    def ready_coach(self, game: AnyRules) -> AnyCoach | None:
        return self._coaches.get(game.with_best_play())

    def coach(self, game: AnyRules, progress: Progress = no_progress) -> AnyCoach | None:
        """Solves the game, unless that has been done. None for a game that has no solver."""
        solve, key = self[game.name].coach, game.with_best_play()
        with self._solving:
            if solve and key not in self._coaches:
                # A large solution takes 200 MB, so only one of another size than the default is kept.
                if not key.is_standard():
                    self._coaches = {other: coach for other, coach in self._coaches.items() if other.is_standard()}
                self._coaches[key] = solve(key, progress)
            return self._coaches.get(key)
