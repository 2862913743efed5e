"""The commands that a server takes from its clients: those rows and flags of `arcade.routes` that say so."""

import shlex

from arcade.cli.common import flags_from
from arcade.cli.flags import Parser, add_look_options, add_route, flags_given
from arcade.errors import BadInputError
from arcade.hosts.ssh.hub import Request
from arcade.play.route import Offered, Route, Routes
from arcade.text import quoted

_LONGEST_COMMAND = 1000


def _words_of(command: str) -> list[str]:
    """Splits a command. ssh drops the quotes around a name, so a stage's or a league's runs on to the next flag."""
    try:
        typed = shlex.split(command)
    except ValueError:  # a lone apostrophe
        typed = command.split()
    words: list[str] = []
    for word in typed:
        follows_a_name = len(words) > 1 and (words[-2] in ("--stage", "league") or words[-1].startswith("--stage="))
        if follows_a_name and not word.startswith("--") and (words[-1][:2] != "--" or "=" in words[-1]):
            words[-1] += f" {word}"
        else:
            words.append(word)
    return words


def _usage(route: Route) -> str:
    """Returns a command with the values that it takes, as in 'daily [--date DATE]'."""
    words = [route.name]
    for flag in route.flags:
        if Offered.OVER_SSH in flag.offered and flag.metavar:
            value = flag.metavar.removesuffix("|FILE")
            word = f"{flag.name} {value}" if flag.name.startswith("--") else value
            words.append(word if flag.is_required else f"[{word}]")
    return " ".join(words)


class RemoteCommands:
    """A parser for those commands."""

    def __init__(self, routes: Routes) -> None:
        self._routes = routes
        self._offered = [route for route in routes if Offered.OVER_SSH in route.offered]
        self._parser = Parser(prog="ssh", add_help=False)
        add_look_options(self._parser)
        commands = self._parser.add_subparsers(dest="command")
        for route in self._offered:
            add_route(commands.add_parser(route.name, add_help=False), route, Offered.OVER_SSH)

    def parse(self, command: str) -> Request:
        """Returns what a client's command line asks for. Raises BadInputError if it is not offered."""
        if len(command) > _LONGEST_COMMAND:
            raise BadInputError(f"a command may have up to {_LONGEST_COMMAND:,} characters")
        try:
            arguments = self._parser.parse_args(_words_of(command))
        except BadInputError:
            offered = ", ".join(map(_usage, self._offered))
            raise BadInputError(f"{quoted(command)} is not offered here; the commands are {offered}") from None
        route, is_plain = self._routes[arguments.command or "menu"], "plain" in arguments or "words" in arguments
        return Request(route, flags_given(arguments, route), flags_from(arguments), is_plain)
