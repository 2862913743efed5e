"""The stages command: list, show, new and check."""

import re
from argparse import Namespace
from pathlib import Path
from typing import Any

from arcade.cli.common import local_account, show, show_json, warn
from arcade.engine.dice import fresh_seed
from arcade.engine.setup import AnySetup
from arcade.engine.toml_text import with_plain_line_ends
from arcade.errors import BadInputError, TooSlowError
from arcade.modes.tour.mode import TourProgress
from arcade.narration.stages import points
from arcade.play.catalog import Catalog
from arcade.play.generator import generate
from arcade.play.reviews import review_games
from arcade.play.route import Routes
from arcade.play.stages import (
    Measurements,
    clash_with_tour,
    find,
    measure,
    setup_in,
    tour_setup,
    whole_tour,
    wrong_ending,
)
from arcade.progress_bar import progress_bar
from arcade.store.home import stage_folder
from arcade.store.user_files import TourStop, files_in, has_stage_ending, visible_files
from arcade.width import table_lines

_HEADINGS = ("game", "no", "name", "stars", "best play", "depth")
_LEGEND = (
    "best play: the chance of winning for a player who makes no mistake.",
    "depth: the points of that chance which the best rule of thumb misses.",
)


def stages(arguments: Namespace, routes: Routes) -> int:
    """Does what the action asks. With none, or with a game's name, it lists."""
    if arguments.action == "show":
        stage = find(routes.catalog, arguments.name, stage_folder()).stage
        show(_plain_lines(stage.text) if stage else [])
    elif arguments.action == "new":
        with progress_bar("Generating") as progress:
            text = generate(routes.catalog[arguments.game], getattr(arguments, "seed", fresh_seed()), progress)
        show(text.splitlines())
    elif arguments.action == "check":
        _check(routes.catalog, arguments.file, "json" in arguments)
    else:
        _list(routes, arguments.action, "json" in arguments)
    return 0


def _plain_lines(text: str) -> list[str]:
    """Returns a stage's lines with only ordinary spaces, which are safe to print and mean the same."""
    lines = with_plain_line_ends(text).expandtabs().removesuffix("\n").split("\n")
    return [re.sub(r"\s", " ", line) for line in lines]


def _measured(catalog: Catalog, setup: AnySetup) -> Measurements:
    game_type = catalog[setup.rules.name]
    with progress_bar("Solving") as progress:
        coach = game_type.solutions.coach(setup.rules, progress)
        assert coach is not None  # a game with stages has a solver
        return measure(game_type, setup, coach)


def _check(catalog: Catalog, source: str, as_json: bool) -> None:
    setup = find(catalog, Path(source) if Path(source).is_file() else source, stage_folder())
    for warning in catalog[setup.rules.name].stage_warnings(setup.rules):
        warn(f"warning: {warning}")
    figures, title = _measured(catalog, setup), catalog[setup.rules.name].title_of(setup)
    if as_json:
        show_json({"game": setup.rules.name, **figures._asdict()})
        return
    chances = {"best play": figures.chance, **figures.rules_of_thumb}
    show([f"{title} is a valid stage of {setup.rules.name}. The {setup.side}'s chance:", ""])
    show(table_lines([(name, f"{chance:.2%}") for name, chance in chances.items()], "<>", indent="  "))
    show(["", f"Its depth is {points(figures.depth)}: what best play gains over the best rule of thumb."])


def _own_stages(catalog: Catalog) -> dict[str, AnySetup]:
    """Returns the folder's stages, by the names to ask for. Whatever else is there is named, with the reason."""
    setups = {}
    try:
        for path in visible_files(stage_folder()):
            if not has_stage_ending(path.name):
                warn(wrong_ending(path))
    except BadInputError as error:
        warn(error)
    for name, path in files_in(stage_folder()).items():
        if clash := clash_with_tour(catalog, path):
            warn(clash)
        try:
            setups[path.name if clash else name] = setup_in(catalog, path)
        except BadInputError as error:
            warn(error)
    return setups


def _figures(catalog: Catalog, name: str, setup: AnySetup) -> dict[str, float | None]:
    """Returns a stage's chance and depth, which are None if they would take too long."""
    try:
        measured = _measured(catalog, setup)
    except TooSlowError as error:
        warn(f"{name}: {error}")
        return {"chance": None, "depth": None}
    return {"chance": measured.chance, "depth": measured.depth}


def _cells(row: dict[str, Any]) -> tuple[object, ...]:
    figures = ("-", "-") if row["chance"] is None else (f"{row['chance']:.1%}", f"{row['depth'] * 100:.1f}")
    return (row["game"], row["number"] or "", row["name"], "*" * row["stars"], *figures)


def _list(routes: Routes, game: str | None, as_json: bool) -> None:
    catalog = routes.catalog
    with local_account(routes) as account:
        review_games(account, routes.modes, account.library.ungraded())
        tour = TourProgress(account)
    found: list[tuple[str, TourStop | None, AnySetup]] = []
    found += [(stop.key, stop, tour_setup(catalog, stop)) for stop in whole_tour(catalog)]
    found += [(name, None, setup) for name, setup in _own_stages(catalog).items()]
    found = [(name, stop, setup) for name, stop, setup in found if game in (None, setup.rules.name)]
    rows: list[dict[str, Any]] = []
    with progress_bar("Solving") as progress:
        for name, stop, setup in found:
            progress(len(rows) / len(found))
            number, stars = (stop.number, len(tour.stars(stop))) if stop else (None, 0)
            row = {"name": name, "game": setup.rules.name, "number": number, "stars": stars}
            rows.append(row | _figures(catalog, name, setup))
    if as_json:
        show_json(rows)
    else:
        show([*table_lines([_HEADINGS, *map(_cells, rows)], "<><<>>"), "", *_LEGEND])
