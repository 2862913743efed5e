"""The commands and their options."""

import argparse
from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import NamedTuple

from arcade import __version__
from arcade.cli.flags import (
    Once,
    Parser,
    add_flags,
    add_formats,
    add_json,
    add_look_options,
    add_option,
    add_route,
    add_screen_options,
    checked,
)
from arcade.engine.dice import GAMES, SEED
from arcade.errors import BadInputError
from arcade.play.route import Offered, Routes, flag_name, parse_date
from arcade.resources import passage
from arcade.routes import TRUST, game_flags
from arcade.rules.options import Number
from arcade.text import quoted

BOT_GAMES, MOVE_SECONDS = 1000, 1.0
DEFAULT_PORT = 2222
SSH_USER = "player"  # any will do, but SSH does not allow every name that a local account may have
_LONGEST_MOVE = 3600
_SERVER_NUMBERS = (
    Number("port", 0, 65535, f"0 picks a free one (default: {DEFAULT_PORT})"),
    Number("max_sessions", 1, 1_000_000, "sessions in all (default: 1200)"),
    Number("max_per_address", 1, 1_000_000, "sessions from one address (default: 200)"),
)


def _analysis(parser: Parser, routes: Routes, simulated: bool) -> None:
    games = parser.add_subparsers(dest="game", metavar="GAME", required=True)
    for game_type in (game_type for game_type in routes.catalog if game_type.has_solver):
        game = games.add_parser(game_type.name, help=game_type.title)
        add_flags(game, game_flags(game_type))
        if simulated:
            add_option(game, GAMES, is_required=True)
            add_option(game, SEED, "the same seed gives the same games")
        add_formats(game)
    for route in routes:
        if route.odds and not simulated:
            mode = games.add_parser(route.name, help=route.title)
            add_flags(mode, route.odds_flags)
            add_formats(mode)


def _seconds(text: str) -> float:
    with suppress(ValueError):
        if 0 < float(text) <= _LONGEST_MOVE:
            return float(text)
    raise BadInputError(f"it must be a number of seconds, above 0 and up to {_LONGEST_MOVE}, not {quoted(text)}")


def _bots(parser: Parser, routes: Routes) -> None:
    games = parser.add_subparsers(dest="game", metavar="GAME", required=True)
    for game_type in (game_type for game_type in routes.catalog if game_type.has_solver):
        game = games.add_parser(game_type.name, help=game_type.title)
        kinds = "a built-in player, a program, or a folder or a zip of programs"
        game.add_argument("bots", metavar="BOT", nargs="+", help=kinds)
        opponents = [flag_name(way) for way in game_type.ways[1:]]  # a bot's opponent is always perfect
        add_flags(game, [flag for flag in game_flags(game_type) if flag.name not in opponents])
        add_option(game, GAMES, f"how many games each plays (default: {BOT_GAMES})")
        add_option(game, SEED, "the same seed gives the same grades")
        each = f"the time for each move (default: {MOVE_SECONDS:g})"
        game.add_argument("--move-time", type=checked(_seconds), default=MOVE_SECONDS, metavar="SECONDS", help=each)
        game.add_argument("--versus", action="store_true", help="play the bots against each other")
        game.add_argument("--save", type=Path, metavar="DIR", help="keep each bot's feedback and finished games")
        game.add_argument(TRUST.name, action="store_true", help=TRUST.help)
        add_formats(game)


def _stages(parser: Parser, routes: Routes) -> None:
    actions = parser.add_subparsers(dest="action", metavar="GAME|ACTION", help="with none, lists every stage")
    games = [game_type.name for game_type in routes.catalog if game_type.stage_keys]
    listings = [actions.add_parser(game, help=f"list the stages of {game}") for game in games]
    show = actions.add_parser("show", help="print a stage's TOML")
    show.add_argument("name", metavar="NAME")
    new = actions.add_parser("new", help="generate a stage, and print its TOML")
    new.add_argument("game", metavar="GAME", choices=games)
    add_option(new, SEED, "the same seed gives the same stage")
    check = actions.add_parser("check", help="say whether a stage is valid, how hard and how deep")
    check.add_argument("file", metavar="FILE")
    for each in (parser, *listings, check):
        add_json(each, default=argparse.SUPPRESS)


def _results(parser: Parser, routes: Routes) -> None:
    parser.add_argument("--player", metavar="NAME", help="only this player's games")
    parser.add_argument("--since", type=checked(parse_date), metavar="DATE", help="only from this day on, in UTC")
    parser.add_argument("--by-stage", action="store_true", help="the gradebook: every player by every stage")
    parser.add_argument("--stage", action="append", metavar="NAME", help="only this stage in the gradebook; repeat it")
    add_formats(parser)


def _league(parser: Parser, routes: Routes) -> None:
    forms = (
        "[NAME] [--json | --csv | --xlsx FILE]",
        "new NAME [PLAYER ...] [--stage NAME]",
        "add|drop NAME PLAYER",
        "void NAME PLAYER PLAYER",
        "close|delete NAME",
    )
    parser.usage = "\n       ".join(f"arcade league {form}" for form in forms)
    parser.add_argument("names", nargs="*", help=argparse.SUPPRESS)
    ground = "what its matches are played on"
    parser.add_argument("--stage", action=Once, metavar="NAME", default=argparse.SUPPRESS, help=ground)
    add_formats(parser)
    add_screen_options(parser)


def _serve(parser: Parser, routes: Routes) -> None:
    parser.add_argument("--host", default="127.0.0.1", metavar="ADDRESS", help="default: 127.0.0.1, this machine only")
    for number in _SERVER_NUMBERS:
        add_option(parser, number)
    who = parser.add_mutually_exclusive_group()
    who.add_argument("--authorized-keys", metavar="PATH", help="admit only the public keys in this file or folder")
    who.add_argument("--public", action="store_true", help="admit anybody, even from other machines")
    parser.add_argument("--invited", action="store_true", help="admit only invited players, and any --authorized-keys")
    parser.add_argument("--no-guests", action="store_true", help="turn away anybody who has no key or code")


def _players(parser: Parser, routes: Routes) -> None:
    actions = parser.add_subparsers(dest="action", metavar="ACTION", help="with none, lists the players")
    add_formats(parser)
    summary = "make a code for each name to log in with; a player who has one gets a new one"
    invite = actions.add_parser("invite", help=summary, description=summary)
    invite.add_argument("names", nargs="*", metavar="NAME")
    listed = "a file with a name on each line"
    invite.add_argument("--from", action=Once, dest="from_file", metavar="FILE", default=argparse.SUPPRESS, help=listed)
    invite.add_argument("--host", metavar="ADDRESS", help="the server, for the slips (default: this machine's name)")
    add_option(invite, Number("port", 1, 65535, f"its port (default: {DEFAULT_PORT})"))
    add_formats(invite, default=argparse.SUPPRESS)
    for action, summary, *more in (
        ("ban", "keep a player out, and disconnect them; takes a name, an IP address, or a key as rekey does"),
        ("unban", "let a player or an address in again"),
        ("rename", "change a player's name, or name a listed key by its comment before it joins", "new_name"),
        ("rekey", "move a player to a new key: a .pub file, its text, or its fingerprint", "key"),
        ("remove", "delete a player, with their games and scores"),
    ):
        command = actions.add_parser(action, help=summary, description=summary)
        for name in ("name", *more):
            command.add_argument(name, metavar=name.upper())


class Tool(NamedTuple):
    """A command that opens no destination, and is never offered over SSH."""

    summary: str
    add_arguments: Callable[[Parser, Routes], None]
    function: str  # as "module:function", so that only the one that is used gets imported


TOOLS = {
    "stages": Tool("List, show, generate or check stages.", _stages, "arcade.cli.stages:stages"),
    "odds": Tool("Work out a game's exact odds.", partial(_analysis, simulated=False), "arcade.cli.figures:odds"),
    "simulate": Tool(
        "Play many games, and compare.", partial(_analysis, simulated=True), "arcade.cli.figures:simulate"
    ),
    "bots": Tool("Grade bots, with the luck taken out.", _bots, "arcade.cli.bots:bots"),
    "serve": Tool("Share the arcade over SSH.", _serve, "arcade.cli.hosting:serve"),
    "players": Tool("List and manage a server's players.", _players, "arcade.cli.players:players"),
    "results": Tool("List every game of every player on a server.", _results, "arcade.cli.results:results"),
    "league": Tool("Show, make, correct or end a server's leagues.", _league, "arcade.cli.leagues:league"),
}


def _examples(command: str) -> str:
    lines = [line for line in passage("examples", "examples") if line.startswith(f"  arcade {command}")]
    return "\n".join(["examples:", *(lines if command else passage("examples", "overview"))]) if lines else ""


def parse_arguments(words: Sequence[str], routes: Routes) -> argparse.Namespace:
    """Reads a command line. Raises BadInputError for bad usage."""
    if not words:  # building the parser is a twentieth of the start-up
        return argparse.Namespace(command=None)
    description = "OUCH Arcade: three dice games, and their exact odds. With no command, it opens the menu."
    parser = Parser(prog="arcade", description=description, epilog=_examples(""))
    parser.add_argument("--version", action="version", version=f"ouch-arcade {__version__}")
    add_look_options(parser)
    commands = parser.add_subparsers(dest="command", metavar="COMMAND")

    def add(name: str, summary: str) -> Parser:
        return commands.add_parser(name, help=summary, description=summary, epilog=_examples(name))

    for route in routes:
        if Offered.LOCALLY in route.offered:
            add_route(add(route.name, route.summary), route, Offered.LOCALLY)
    for name, tool in TOOLS.items():
        tool.add_arguments(add(name, tool.summary), routes)
    return parser.parse_args(words)
