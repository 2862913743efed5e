"""The commands that a server takes from its clients. None takes a path, a seed or a size."""

from arcade.cli.common import classic_setup_from, flags_from
from arcade.cli.parser import GAME_ID, Parser, add_json, add_look_options, add_option, add_stage, checked
from arcade.errors import BadInputError
from arcade.hosts.ssh.request import Export, Play, Request, Scores
from arcade.session.catalog import Catalog
from arcade.text import quoted

_MOST_WORDS = 16


class RemoteCommands:
    """A parser for those commands."""

    def __init__(self, catalog: Catalog) -> None:
        self._catalog = catalog
        self._parser = Parser(prog="ssh", add_help=False)
        add_look_options(self._parser)
        commands = self._parser.add_subparsers(dest="command")
        for cabinet in catalog:
            game = commands.add_parser(cabinet.name, add_help=False)
            add_look_options(game)
            for way in cabinet.ways:
                add_option(game, way)
            if cabinet.daily_name:
                game.add_argument("--daily", action="store_true")
            if cabinet.stage_keys:
                add_stage(game)
        add_look_options(commands.add_parser("daily", add_help=False))
        scores = commands.add_parser("scores", add_help=False)
        scores.add_argument("game", nargs="?", choices=catalog.names)
        add_json(scores)
        commands.add_parser("export", add_help=False).add_argument("id", type=checked(GAME_ID.parse))

    def parse(self, command: str) -> Request:
        """What a client's command line asks for. Raises BadInputError if it is not offered."""
        words = command.split(maxsplit=_MOST_WORDS)
        try:
            arguments = self._parser.parse_args(words)
        except BadInputError:
            games = f"{', '.join(self._catalog.names)} (with default sizes, or --stage NAME)"
            offered = f"{games}, daily, scores [GAME] and export ID"
            raise BadInputError(f"{quoted(command)} is not offered here; the commands are {offered}") from None
        if arguments.command == "scores":
            return Scores(arguments.game, arguments.json)
        if arguments.command == "export":
            return Export(arguments.id)
        plain = "plain" in arguments or "words" in arguments
        if arguments.command in (None, "daily"):
            return Play(None, flags_from(arguments), plain, daily=arguments.command == "daily")
        setup = classic_setup_from(arguments, self._catalog[arguments.command])
        return Play(setup, flags_from(arguments), plain, getattr(arguments, "stage", None))
