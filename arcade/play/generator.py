"""Generates stages that are worth playing."""

from collections.abc import Callable, Hashable
from functools import partial
from typing import Generic, TypeVar

from arcade.analysis.coach import Progress, no_progress
from arcade.analysis.solutions import LongJobs
from arcade.engine.dice import Draws
from arcade.errors import ArcadeError, BadInputError
from arcade.play.game_type import AnyGameType
from arcade.play.stages import measure
from arcade.resources import passage

T = TypeVar("T")

FAIREST, EASIEST = 0.55, 0.90  # what best play wins on a generated stage
LEAST_DEPTH = 0.08
_MARGIN = 1e-6  # so that no rounding, on any machine, decides whether a draft is kept
_USUAL_ATTEMPTS, _MOST_ATTEMPTS = 10, 200  # about one draft in seven is kept
_MOST_REMEMBERED = 256
_NO_STAGE = ""


class MadeOnce(Generic[T]):
    """Remembers the latest results of a long job, so that each is made once, however many threads ask for it."""

    def __init__(self) -> None:
        self._made: dict[Hashable, T] = {}
        self._jobs = LongJobs()

    def result(self, key: Hashable, make: Callable[[], T]) -> T:
        """Returns what is remembered under that key, or else makes it now."""

        def make_and_remember() -> T:
            self._made[key] = made = make()
            for oldest in list(self._made)[:-_MOST_REMEMBERED]:
                self._made.pop(oldest, None)
            return made

        return self._jobs.result(key, partial(self._made.get, key), make_and_remember)


_stages: MadeOnce[str] = MadeOnce()  # so that a server makes each once, however many ask at midnight


class NoStageError(ArcadeError):
    """None of a game's drafts was worth playing."""


def generate(game_type: AnyGameType, seed: int, progress: Progress = no_progress) -> str:
    """Returns the TOML of a stage that is worth playing.

    A seed gives the same one on every machine, or NoStageError.
    """
    text = _stages.result((game_type, seed), partial(_search, game_type, seed, progress))
    if text == _NO_STAGE:
        raise NoStageError(f"no stage of {game_type.name} that is worth playing could be generated")
    return text


def _search(game_type: AnyGameType, seed: int, progress: Progress) -> str:
    if not game_type.has_solver:
        return _NO_STAGE
    for attempt in range(_MOST_ATTEMPTS):
        try:
            text = _draft(game_type, Draws(seed, f"{game_type.name} stage {attempt}"))
        except BadInputError:  # the game has no way to draft one
            break
        if _is_worth_playing(game_type, text):
            return text
        progress((attempt + 1) / (attempt + 1 + _USUAL_ATTEMPTS))  # nobody knows how many it will take
    return _NO_STAGE


def _draft(game_type: AnyGameType, draws: Draws) -> str:
    return f'game = "{game_type.name}"\nname = "{_name(game_type, draws)}"\n{game_type.draft_stage(draws)}'


def _name(game_type: AnyGameType, draws: Draws) -> str:
    """Returns an adjective and a noun. A game that has no lists of them calls each stage by its own title."""
    try:
        lists = [passage(game_type.name, section) for section in ("stage-adjectives", "stage-nouns")]
    except (FileNotFoundError, KeyError):
        return game_type.title
    return " ".join(draws.pick(" ".join(lines).split()) for lines in lists)


def _is_worth_playing(game_type: AnyGameType, text: str) -> bool:
    try:
        setup = game_type.stage_setup(text)
        coach = game_type.solve(setup.rules, no_progress)  # not through `solutions`, since most drafts are thrown away
    except BadInputError:
        return False
    if coach is None or not FAIREST + _MARGIN < coach.par(setup.side) < EASIEST - _MARGIN:
        return False
    return measure(game_type, setup, coach).depth > LEAST_DEPTH + _MARGIN
