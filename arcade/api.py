"""The public interface, for playing and analysing the games from a program. docs/python.md is its manual.

Nothing here touches the terminal or the store.
"""

from typing import Any

from arcade.analysis.coach import AnyCoach
from arcade.analysis.figures import odds_figures, review_figures
from arcade.analysis.review import review
from arcade.engine.dice import SEED, fresh_seed
from arcade.engine.match import AnyMatch, Match
from arcade.engine.record import Record, read_replay, write_replay
from arcade.errors import BadInputError, IllegalMoveError
from arcade.games.catalog import CABINETS
from arcade.rules.chase import ChaseState
from arcade.rules.planets.voyage import VoyageState
from arcade.rules.protocol import AnyRules
from arcade.session.cabinet import Catalog
from arcade.text import one_of, quoted

__all__ = ["BadInputError", "Game", "IllegalMoveError", "load_replay", "new_game", "odds"]

_CATALOG = Catalog(*CABINETS)
_RACE_FACTS = ("tortoise", "hare", "ticks", "carrots", "throw")
_QUEST_FACTS = ("hours", "clues", "target", "total", "won", "lost", "pile", "picked", "opened")


class Game:
    """A game in progress, from `new_game` or `load_replay`. The dice and the computer move by themselves."""

    def __init__(self, match: AnyMatch) -> None:
        self._match = match
        self._play_on()

    def _play_on(self) -> None:
        match = self._match
        while not (match.is_over() or match.awaits_human()):
            match.advance(_coach(match.game).best_move if match.game.plays_perfectly() else None)

    @property
    def choices(self) -> tuple[str, ...]:
        """The moves that `play` takes now. Empty once the game is over."""
        return self._match.game.legal_moves(self._match.view)

    @property
    def outcome(self) -> str | None:
        return self._match.game.outcome(self._match.view)

    @property
    def view(self) -> dict[str, Any]:
        """What a player can see."""
        view = self._match.view
        if isinstance(view, VoyageState):
            return _voyage_facts(view)
        if isinstance(view, ChaseState):
            offers = [str(stride) for stride in view.offers]
            return {"runner": view.runner, "chaser": view.chaser, "turns": view.played, "offers": offers}
        return {name: getattr(view, name) for name in _RACE_FACTS}

    def play(self, move: str) -> None:
        """Raises IllegalMoveError, and changes nothing, unless the move is one of `choices`."""
        self._match.play(move)
        self._play_on()

    def best_move(self) -> str:
        if self._match.is_over():
            raise IllegalMoveError("the game is over")
        return _coach(self._match.game).best_move(self._match.view)

    def review(self) -> dict[str, Any]:
        """The same as `arcade review --json`."""
        match = self._finished()
        return review_figures(match.game, review(match.game, _coach(match.game), match.beats))

    def replay(self) -> str:
        """The text of a replay file."""
        return write_replay(Record.of(self._finished()))

    def _finished(self) -> AnyMatch:
        if not self._match.is_over():
            raise BadInputError("the game is not over, so it keeps its secrets")
        return self._match


def new_game(name: str, *, seed: int | None = None, **options: int | bool | str) -> Game:
    if seed is not None:
        SEED.check(seed)
    return Game(Match(_rules(name, options), fresh_seed() if seed is None else seed))


def load_replay(text: str | bytes) -> Game:
    return Game(read_replay(text.encode(errors="replace") if isinstance(text, str) else text, _CATALOG.games))


def odds(name: str, **options: int | bool | str) -> dict[str, Any]:
    """The same as `arcade odds --json`."""
    coach = _coach(_rules(name, options))
    return odds_figures(coach, coach.odds())


def _rules(name: str, options: dict[str, Any]) -> AnyRules:
    if name not in _CATALOG.games:
        raise BadInputError(f"the game must be {one_of(_CATALOG.games)}, not {quoted(name)}")
    return _CATALOG.games[name].with_options(options)


def _coach(game: AnyRules) -> AnyCoach:
    coach = _CATALOG.coach(game)
    if coach is None:
        raise BadInputError(f"{game.name} has no solver")
    return coach


def _voyage_facts(view: VoyageState) -> dict[str, Any]:
    quest = view.open_quest()
    facts = {name: getattr(quest, name) for name in _QUEST_FACTS if hasattr(quest, name)}
    if "clues" in facts:
        facts["clues"] = [
            (guess, reply if isinstance(reply, str) else tuple(reply)) for guess, reply in sorted(facts["clues"])
        ]
    return {
        "planet": view.body,
        "fuel": view.fuel,
        "earth_hours": view.earth_hours,
        "searched": [stay.planet for stay in view.stays],
        "quest": facts or None,
    }
