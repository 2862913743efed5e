"""The commands that a server takes from its clients. None takes a path, a seed, a size or another player's name."""

from argparse import Namespace
from functools import partial

from arcade.cli.common import classic_setup_from, flags_from
from arcade.cli.flags import (
    CHOICE,
    GAME_ID,
    Parser,
    add_json,
    add_look_options,
    add_option,
    add_score_options,
    add_stage,
    checked,
)
from arcade.cli.records import REPORTS
from arcade.errors import BadInputError
from arcade.hosts import errands
from arcade.hosts.ssh.request import Play, Report, Request
from arcade.session.account import Account
from arcade.session.catalog import Catalog
from arcade.session.retry import setup_to_retry
from arcade.session.tour import served_stage
from arcade.text import quoted

_MOST_WORDS = 16
_SIMPLE = {None: errands.Menu(), "daily": errands.Daily(), "puzzles": errands.Puzzles(), "lobby": errands.InLobby()}
_OTHERS = "daily, puzzles, lobby, league [NAME], retry ID --choice N, history, review ID, export ID and scores [GAME]"


def _errand(arguments: Namespace, account: Account) -> errands.Errand:
    if arguments.command in _SIMPLE:
        return _SIMPLE[arguments.command]
    if arguments.command == "retry":
        return errands.NewGame(setup_to_retry(account.finished_match(arguments.id), arguments.choice), is_retry=True)
    setup = classic_setup_from(arguments, account.catalog[arguments.command])
    if "stage" in arguments:
        setup = served_stage(account, arguments.stage, arguments.command)
    return errands.NewGame(setup)


class RemoteCommands:
    """A parser for those commands."""

    def __init__(self, catalog: Catalog) -> None:
        self._catalog = catalog
        self._parser = Parser(prog="ssh", add_help=False)
        add_look_options(self._parser)
        commands = self._parser.add_subparsers(dest="command")
        names = [*catalog.names, "daily", "puzzles", "lobby", "retry", *REPORTS]
        parsers = {name: commands.add_parser(name, add_help=False) for name in names}
        for name, parser in parsers.items():
            (add_json if name in REPORTS else add_look_options)(parser)
        for cabinet in catalog:
            for way in cabinet.ways:
                add_option(parsers[cabinet.name], way)
            if cabinet.daily_name:
                parsers[cabinet.name].add_argument("--daily", action="store_true")
            if cabinet.stage_keys:
                add_stage(parsers[cabinet.name])
        for name in ("retry", "review", "export"):
            parsers[name].add_argument("id", type=checked(GAME_ID.parse))
        add_option(parsers["retry"], CHOICE, required=True)
        add_score_options(parsers["scores"], catalog)
        parsers["league"].add_argument("name", nargs="?")

    def parse(self, command: str) -> Request:
        """What a client's command line asks for. Raises BadInputError if it is not offered."""
        words = command.split(maxsplit=_MOST_WORDS)
        try:
            arguments = self._parser.parse_args(words)
        except BadInputError:
            games = f"{', '.join(self._catalog.names)} (with default sizes, or --stage NAME)"
            raise BadInputError(f"{quoted(command)} is not offered here; the commands are {games}, {_OTHERS}") from None
        if arguments.command in REPORTS:
            return Report(partial(REPORTS[arguments.command], arguments))
        return Play(partial(_errand, arguments), flags_from(arguments), "plain" in arguments or "words" in arguments)
