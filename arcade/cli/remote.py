"""The commands that a server takes from its clients. None takes a path, a seed or a size."""

from arcade.cli.common import flags_from, setup_from
from arcade.cli.parser import GAME_ID, Parser, add_json, add_look_options, add_option, checked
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
            offered = f"{', '.join(self._catalog.names)} (with default sizes), scores [GAME] and export ID"
            raise BadInputError(f"{quoted(command)} is not offered here; the commands are {offered}") from None
        if arguments.command == "scores":
            return Scores(arguments.game, arguments.json)
        if arguments.command == "export":
            return Export(arguments.id)
        plain = "plain" in arguments or "words" in arguments
        setup = setup_from(arguments, self._catalog[arguments.command]) if arguments.command else None
        return Play(setup, flags_from(arguments), plain)
