"""What several commands need."""

import json
import sys
from argparse import Namespace
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from functools import partial

from arcade.cli.parser import GAME_ID
from arcade.engine.match import AnyMatch
from arcade.errors import BadInputError
from arcade.hosts.console import as_text
from arcade.rules.protocol import AnyRules
from arcade.session.account import Account
from arcade.session.cabinet import Catalog, Setup
from arcade.store.config_file import load_config, save_config
from arcade.store.database import Database
from arcade.store.home import config_path, database_path
from arcade.store.library import Library
from arcade.store.replay_files import load_replay_file
from arcade.store.settings import Changes, Settings
from arcade.text import printable


def show(lines: Iterable[str]) -> None:
    print(as_text(lines), end="")


def show_json(value: object) -> None:
    print(json.dumps(value, indent=2))


def flags_from(arguments: Namespace) -> Changes:
    return {name: value for name, value in vars(arguments).items() if name in Settings._fields}


def settings_from(arguments: Namespace) -> Settings:
    """Flags beat the file."""
    return load_config(config_path())._replace(**flags_from(arguments))


def game_from(arguments: Namespace, rules: type[AnyRules]) -> AnyRules:
    given = {option.name: getattr(arguments, option.name) for option in rules.options if option.name in arguments}
    if "level" in given and "play" not in given:
        raise BadInputError("--level is for a duel: add --play runner or --play chaser")
    return rules.with_options(given)


def setup_from(arguments: Namespace, catalog: Catalog) -> Setup | None:
    """None for the menu."""
    if arguments.command is None:
        return None
    game = game_from(arguments, catalog.games[arguments.command])
    setup = Setup(game, getattr(arguments, "seed", None), getattr(arguments, "daily", False))
    if setup.daily and (setup.seed is not None or not game.is_standard()):
        raise BadInputError("--daily is the same game for everyone, so it takes no --seed or --fuel")
    return setup


@contextmanager
def opened_database(label: str | None = None) -> Iterator[Database]:
    """Notices that nothing else has shown go to standard error at the end."""
    database = Database(database_path(), label)
    try:
        yield database
    finally:
        database.close()
        for notice in database.notices:
            print(f"arcade: {printable(notice)}", file=sys.stderr)


@contextmanager
def local_account(catalog: Catalog, settings: Settings | None = None) -> Iterator[Account]:
    with opened_database() as database:
        save = partial(save_config, config_path())
        yield Account(catalog, Library(database), settings or Settings(), save, database.notices)


def recorded_match(source: str, account: Account) -> AnyMatch:
    """A number is a game in the history, and anything else is a file."""
    if source.isdecimal():
        return account.finished_match(GAME_ID.parse(source))
    return load_replay_file(source, account.catalog.games)
