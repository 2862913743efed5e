"""What several commands need."""

import sys
from argparse import Namespace
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from functools import partial

from arcade.engine.setup import AnySetup
from arcade.errors import ArcadeError
from arcade.modes.classic.mode import setup_from_options
from arcade.play import unsaved
from arcade.play.account import Account, Venue
from arcade.play.catalog import Catalog
from arcade.play.route import Routes
from arcade.play.stages import find_for
from arcade.screens.reports import as_json, insist_on_store
from arcade.store.database import Database
from arcade.store.home import config_path, database_path, stage_folder
from arcade.store.library import Library
from arcade.store.settings import Changes, Settings, load_config, save_config
from arcade.ui.prompts import as_text


def show(lines: Iterable[str]) -> None:
    """Prints lines, with any control characters replaced."""
    print(as_text(lines), end="")


def show_aside(lines: Iterable[str]) -> None:
    """Prints lines on standard error, with any control characters replaced."""
    print(as_text(lines), end="", file=sys.stderr, flush=True)


def warn(message: object) -> None:
    """Prints one line on standard error, after the program's name."""
    show_aside([f"arcade: {message}"])


def is_agreed(question: str) -> bool:
    """Asks on standard error, so that the question is seen even if the output goes to a file."""
    print(f"{question} [y/N] ", end="", file=sys.stderr, flush=True)
    return sys.stdin.buffer.readline().strip().lower() in (b"y", b"yes")


def confirm(warning: str) -> None:
    """Says what cannot be undone, and on a terminal asks. Raises ArcadeError unless the answer is yes."""
    if not sys.stdin.isatty():
        show([warning])
        return
    show_aside([warning])
    if not is_agreed("Go on?"):
        raise ArcadeError("nothing was changed")


def show_json(value: object) -> None:
    """Prints one JSON value."""
    print(as_json(value), end="")


def flags_from(arguments: Namespace) -> Changes:
    """Returns the settings that were given as flags."""
    return {name: value for name, value in vars(arguments).items() if name in Settings._fields}


def settings_from(arguments: Namespace) -> Settings:
    """Returns the settings in the file, with any flags in their place."""
    return load_config(config_path())._replace(**flags_from(arguments))


def setup_from(arguments: Namespace, catalog: Catalog, game: str) -> AnySetup:
    """Returns the set-up that a game's flags ask for. Raises BadInputError if they do not go together."""
    setup = setup_from_options(catalog[game], vars(arguments))
    if "stage" not in arguments:
        return setup
    return replace(find_for(catalog, game, arguments.stage, stage_folder()), seed=setup.seed)


@contextmanager
def _home_database(serving: bool, create: bool) -> Iterator[Database]:
    """Opens the store. Notices that nothing else has shown go to standard error at the end."""
    database = Database(database_path(), serving, create)
    try:
        yield database
    finally:
        unsaved.put_by(database)
        database.close()
        for notice in database.notices:
            warn(notice)


@contextmanager
def opened_database(serving: bool = False, create: bool = True) -> Iterator[Database]:
    """Opens the home's store. Without `create`, it must be there and readable."""
    with _home_database(serving, create) as database:
        if not create:
            insist_on_store(database)
        yield database


@contextmanager
def local_account(routes: Routes, settings: Settings | None = None) -> Iterator[Account]:
    """Opens the account of whoever runs the command. One with no settings only reads, so it makes no store."""
    with _home_database(serving=False, create=settings is not None) as database:
        unsaved.take_in(database, routes)
        save = partial(save_config, config_path())
        venue = Venue(routes.catalog, stage_folder())
        yield Account(venue, Library(database), settings or Settings(), save, database.notices)
