"""Finds stages, turns them into set-ups, measures them and generates them."""

import threading
from pathlib import Path
from typing import NamedTuple

from arcade.analysis.coach import AnyCoach, Progress, no_progress
from arcade.engine.dice import Draws
from arcade.engine.setup import AnySetup
from arcade.engine.stage import Fields
from arcade.errors import BadInputError
from arcade.resources import passage
from arcade.session.cabinet import AnyCabinet
from arcade.session.catalog import Catalog
from arcade.session.ranking import TOUR
from arcade.store.stage_files import TourStop, files_in, read_stage_file, tour_of
from arcade.text import printable, quoted, suggestion

FAIREST, EASIEST = 0.55, 0.90  # what best play wins on a generated stage
LEAST_DEPTH = 0.08
_MARGIN = 1e-6  # so that no rounding, on any machine, decides whether a draft is kept
_USUAL_ATTEMPTS, _MOST_REMEMBERED = 10, 16

_generated: dict[tuple[str, int], str] = {}
_generating = threading.Lock()


class Measurements(NamedTuple):
    """How hard a stage is, and how deep. All are the player's chances."""

    chance: float
    depth: float  # what best play gains over the best rule of thumb
    rules_of_thumb: dict[str, float]


def measure(cabinet: AnyCabinet, setup: AnySetup, coach: AnyCoach) -> Measurements:
    """Works out a stage's figures, exactly."""
    seat, thumbs = setup.side, {}
    for name in cabinet.rules_of_thumb(seat):
        if (first_seats := coach.chance_with(seat, name)) is not None:
            thumbs[name] = coach.for_seat(first_seats, seat)
    chance = coach.par(seat)
    return Measurements(chance, max(0.0, chance - max(thumbs.values(), default=chance)), thumbs)


def whole_tour(catalog: Catalog) -> list[TourStop]:
    """Every game's stages, in order."""
    return [stop for name in catalog.names for stop in tour_of(name)]


def tour_setup(catalog: Catalog, stop: TourStop) -> AnySetup:
    """A stage of the Tour, on which stars can be earned."""
    return catalog[stop.game].stage_setup(stop.text(), f"{TOUR} {stop.key}")


def setup_in(catalog: Catalog, path: Path, label: str | None = None) -> AnySetup:
    """The stage in a file. Raises BadInputError with the file, or its label, the place and the cause."""
    try:
        text = read_stage_file(path)
        games = [cabinet.name for cabinet in catalog if cabinet.stage_keys]
        return catalog[Fields.parse(text).word("game", games)].stage_setup(text)
    except BadInputError as error:
        raise BadInputError(f"{printable(label or str(path))}: {error}") from None


def find(catalog: Catalog, wanted: str | Path, folder: Path | None, names_only: bool = False) -> AnySetup:
    """The stage that a name or a path stands for: the Tour's, then the folder's, and then any file.

    With `names_only`, as on a server, no other file is reached and no path is told.
    """
    if isinstance(wanted, Path):
        return setup_in(catalog, wanted)
    key, stops, files = "-".join(wanted.lower().split()), {s.key: s for s in whole_tour(catalog)}, files_in(folder)
    if key in stops:
        return tour_setup(catalog, stops[key])
    looks_like_a_file = not names_only and (wanted.lower().endswith(".toml") or Path(wanted).name != wanted)
    in_folder = files.get(wanted.lower().removesuffix(".toml"))
    if in_folder and not (looks_like_a_file and Path(wanted).exists()):
        return setup_in(catalog, in_folder, in_folder.name if names_only else None)
    if looks_like_a_file or (not names_only and wanted and Path(wanted).exists()):
        return setup_in(catalog, Path(wanted))
    raise BadInputError(f"there is no stage called {quoted(wanted)}{suggestion(key, [*stops, *files])}")


def find_for(catalog: Catalog, game: str, wanted: str | Path, folder: Path | None) -> AnySetup:
    """The same, but it must be a stage of that game."""
    return of_game(find(catalog, wanted, folder), game, wanted)


def of_game(setup: AnySetup, game: str, wanted: str | Path) -> AnySetup:
    """Returns the stage that was wanted. Raises BadInputError if it is another game's."""
    if setup.rules.name != game:
        raise BadInputError(f"{quoted(wanted)} is a stage of {setup.rules.name}, not of {game}")
    return setup


def generate(cabinet: AnyCabinet, seed: int, progress: Progress = no_progress) -> str:
    """The TOML of a stage that is worth playing. A seed gives the same one on every machine."""
    with _generating:  # so that a server makes each once, however many ask at midnight
        if (cabinet.name, seed) not in _generated:
            _generated[cabinet.name, seed] = _search(cabinet, seed, progress)
            for oldest in list(_generated)[:-_MOST_REMEMBERED]:
                del _generated[oldest]
        return _generated[cabinet.name, seed]


def _search(cabinet: AnyCabinet, seed: int, progress: Progress) -> str:
    attempt = 0
    while not _is_worth_playing(cabinet, text := _draft(cabinet, Draws(seed, f"{cabinet.name} stage {attempt}"))):
        attempt += 1
        progress(attempt / (attempt + _USUAL_ATTEMPTS))  # nobody knows how many it will take
    return text


def _draft(cabinet: AnyCabinet, draws: Draws) -> str:
    words = (" ".join(passage(cabinet.name, section)).split() for section in ("stage-adjectives", "stage-nouns"))
    name = " ".join(draws.pick(choices) for choices in words)
    return f'game = "{cabinet.name}"\nname = "{name}"\n{cabinet.draft_stage(draws)}'


def _is_worth_playing(cabinet: AnyCabinet, text: str) -> bool:
    try:
        setup = cabinet.stage_setup(text)
        coach = cabinet.solve(setup.rules, no_progress)  # not through `solutions`, since most drafts are thrown away
    except BadInputError:
        return False
    if coach is None or not FAIREST + _MARGIN < coach.par(setup.side) < EASIEST - _MARGIN:
        return False
    return measure(cabinet, setup, coach).depth > LEAST_DEPTH + _MARGIN
