"""Finds stages, turns them into set-ups, and measures them."""

import os
from pathlib import Path
from typing import NamedTuple

from arcade.analysis.coach import AnyCoach
from arcade.engine.setup import AnySetup
from arcade.engine.stage import Fields
from arcade.errors import BadInputError
from arcade.play.account import Account
from arcade.play.catalog import Catalog
from arcade.play.game_type import AnyGameType
from arcade.store.user_files import (
    TourStop,
    files_called,
    files_in,
    has_stage_ending,
    loose_name,
    read_stage_file,
    tour_of,
    visible_files,
)
from arcade.text import one_of, printable, quoted, suggestion

TOUR = "tour"  # the first word of the label of a stage of the Tour
TOUR_PREFIX = "tour:"  # before a name, it means the Tour's stage whatever the folder holds


class Measurements(NamedTuple):
    """How hard a stage is, and how deep. All are the player's chances."""

    chance: float
    depth: float  # what best play gains over the best rule of thumb
    rules_of_thumb: dict[str, float]


def measure(game_type: AnyGameType, setup: AnySetup, coach: AnyCoach) -> Measurements:
    """Works out a stage's figures, exactly."""
    seat, thumbs = setup.side, {}
    for name in game_type.rules_of_thumb(seat):
        if (first_seats := coach.chance_with(seat, name)) is not None:
            thumbs[name] = coach.for_seat(first_seats, seat)
    chance = coach.par(seat)
    return Measurements(chance, max(0.0, chance - max(thumbs.values(), default=chance)), thumbs)


def whole_tour(catalog: Catalog) -> list[TourStop]:
    """Returns every game's stages, in order."""
    return [stop for name in catalog.names for stop in tour_of(name)]


def tour_setup(catalog: Catalog, stop: TourStop) -> AnySetup:
    """Returns a stage of the Tour, on which stars can be earned."""
    return catalog[stop.game].trusted_stage(stop.text(), f"{TOUR} {stop.key}")


def setup_in(catalog: Catalog, path: Path, label: str | None = None, allow_pipe: bool = False) -> AnySetup:
    """Returns the stage in a file. Raises BadInputError with the file, or its label, the place and the cause."""
    try:
        text = read_stage_file(path, allow_pipe)
        fields = Fields.parse(text)
        fields.refuse_long_keys()
        games = [game_type.name for game_type in catalog if game_type.stage_keys]
        return catalog[fields.word("game", games)].stage_setup(text)
    except BadInputError as error:
        raise BadInputError(f"{printable(label or str(path))}: {error}") from None


def _stop_called(catalog: Catalog, name: str) -> TourStop | None:
    return next((stop for stop in whole_tour(catalog) if stop.key == loose_name(name)), None)


def clash_with_tour(catalog: Catalog, path: Path) -> str | None:
    """Returns what to tell people if a file of the stages folder has the name of a stage of the Tour."""
    stop = _stop_called(catalog, path.name)
    if stop is None:
        return None
    both = f"'{stop.key}' is both a stage of the Tour and a file in the stages folder"
    return f"{both}: ask for {TOUR_PREFIX}{stop.key} or {printable(path.name)}, or rename the file"


def locate(catalog: Catalog, name: str, folder: Path | None) -> TourStop | Path | None:
    """Returns the stage of the Tour or the file of the folder with that name. Raises BadInputError if there are two."""
    if name.lower().startswith(TOUR_PREFIX) and (stop := _stop_called(catalog, name[len(TOUR_PREFIX) :])):
        return stop
    stop = None if has_stage_ending(name) else _stop_called(catalog, name)
    paths = files_called(name, files_in(folder).values())
    if stop and paths:
        raise BadInputError(clash_with_tour(catalog, paths[0]))
    if len(paths) > 1:
        names = one_of(printable(path.name) for path in paths)
        raise BadInputError(f"{quoted(name)} could be {names}: ask for one by its whole name")
    return paths[0] if paths else stop


def find(catalog: Catalog, wanted: str | Path, folder: Path | None, names_only: bool = False) -> AnySetup:
    """Returns the stage that a name or a path stands for: one of the Tour or of the folder, or else any file.

    With `names_only`, as on a server, no other file is reached and no path is told.
    """
    if isinstance(wanted, Path):
        return setup_in(catalog, wanted, allow_pipe=True)
    path = Path(wanted)
    looks_like_a_file = not names_only and (has_stage_ending(wanted) or path.name != wanted)
    is_a_file = not names_only and os.path.lexists(wanted)
    found = None if looks_like_a_file and is_a_file else locate(catalog, wanted, folder)
    if isinstance(found, TourStop):
        return tour_setup(catalog, found)
    if found:
        return setup_in(catalog, found, found.name if names_only else None)
    if is_a_file:
        return setup_in(catalog, path, allow_pipe=True)
    if looks_like_a_file:  # its name may be stored with another form of an accent, or with .txt after it
        alike = files_called(path.name, files_in(path.parent).values()) if has_stage_ending(wanted) else []
        return setup_in(catalog, alike[0] if len(alike) == 1 else path)
    raise _no_such_stage(catalog, wanted, folder, names_only)


def _no_such_stage(catalog: Catalog, name: str, folder: Path | None, names_only: bool) -> BadInputError:
    refusal = f"there is no stage called {quoted(name)}"
    for path in visible_files(folder):
        if not names_only and loose_name(path.stem) == loose_name(name):
            return BadInputError(f"{refusal}: {wrong_ending(path)}")
    known = [*(stop.key for stop in whole_tour(catalog)), *map(printable, files_in(folder))]
    return BadInputError(refusal + suggestion(loose_name(name), known))


def wrong_ending(path: Path) -> str:
    """Returns why a file of the stages folder is not taken for a stage."""
    return f"{printable(path.name)} is left out, because a stage is plain text with a name that ends in .toml"


def find_for(catalog: Catalog, game: str, wanted: str | Path, folder: Path | None) -> AnySetup:
    """Finds a stage, as `find` does. Raises BadInputError if it is another game's."""
    return of_game(find(catalog, wanted, folder), game, wanted)


def of_game(setup: AnySetup, game: str, wanted: str | Path) -> AnySetup:
    """Returns the stage that was wanted. Raises BadInputError if it is another game's."""
    if setup.rules.name != game:
        raise BadInputError(f"{quoted(wanted)} is a stage of {setup.rules.name}, not of {game}")
    return setup


def title_of_file(account: Account, path: Path) -> str:
    """Returns the name of a stage of the folder, if a server has read it, and otherwise an empty string."""
    setup = account.venue.good_stages.get(path)
    return setup.stage.name if setup and setup.stage else ""


def served_stage(account: Account, name: str, game: str | None = None) -> AnySetup:
    """Returns a stage of the Tour or the folder, by name.

    On a server, a file that has been spoilt gives its last good form.
    """
    try:
        setup = find(account.catalog, name, account.venue.stage_folder, names_only=True)
    except BadInputError:
        path = locate(account.catalog, name, account.venue.stage_folder)
        if not isinstance(path, Path) or path not in account.venue.good_stages:
            raise
        setup = account.venue.good_stages[path]
    return of_game(setup, game or setup.rules.name, name)
