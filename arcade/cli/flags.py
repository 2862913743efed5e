"""A parser with one-line errors, and the flags that several commands share."""

import argparse
from collections.abc import Callable
from datetime import date
from typing import Any, NoReturn

from arcade.errors import BadInputError
from arcade.rules.options import Choice, Number, Option
from arcade.session.cabinet import AnyCabinet
from arcade.session.catalog import Catalog
from arcade.store.settings import parse_speed, parse_theme
from arcade.text import one_of, quoted, suggestion

GAME_ID = Number("ID", 1, 2**63 - 1, "a game's number in the history")
CHOICE = Number("choice", 1, 1_000_000, "which of the game's choices, as the review numbers them")


class Parser(argparse.ArgumentParser):
    """Raises BadInputError, with one line and a suggestion, where argparse would print its usage and exit."""

    def __init__(self, **details: Any) -> None:
        super().__init__(**details, allow_abbrev=False, formatter_class=argparse.RawDescriptionHelpFormatter)

    def error(self, message: str) -> NoReturn:
        raise BadInputError(f"{message} (see '{self.prog} --help')")

    def parse_known_args(self, args: Any = None, namespace: Any = None) -> Any:
        arguments, unknown = super().parse_known_args(args, namespace)
        if unknown:
            close = suggestion(unknown[0].partition("=")[0], self._option_string_actions)
            self.error(f"{quoted(unknown[0])} is not an option here{close}")
        return arguments, unknown

    def _get_values(self, action: argparse.Action, arg_strings: list[str]) -> object:
        if action.option_strings and arg_strings == ["--"]:  # Python 3.11 would drop it, and check nothing
            self.error(f"argument {action.option_strings[0]}: '--' is not a value")
        return super()._get_values(action, arg_strings)

    def _check_value(self, action: argparse.Action, value: Any) -> None:
        if action.choices is not None and value not in action.choices:
            close = suggestion(str(value), action.choices)
            self.error(
                f"{quoted(value)} is not {one_of(action.choices)}" if not close else f"unknown {quoted(value)}{close}"
            )


def checked(parse: Callable[[str], object]) -> Callable[[str], object]:
    """Makes a parser's BadInputError into argparse's own kind of refusal."""

    def convert(text: str) -> object:
        try:
            return parse(text)
        except BadInputError as error:
            raise argparse.ArgumentTypeError(error) from None

    return convert


def flag_for(option: Option) -> str:
    """'--max-move' for the option max_move."""
    return "--" + option.name.replace("_", "-")


def add_option(parser: Parser, option: Option, **details: Any) -> None:
    """Adds an option as a flag. One that is not given stays out of the result, so its default lives in one place."""
    details = {"default": argparse.SUPPRESS, "help": option.help, **details}
    flag = flag_for(option)
    if isinstance(option, Number):
        parser.add_argument(flag, type=checked(option.parse), metavar="N", **details)
    elif True in option.labels:
        parser.add_argument(flag, action="store_true", **details)
    else:
        parser.add_argument(flag, type=str.lower, choices=[value for value in option.labels if value], **details)


def add_game_options(parser: Parser, cabinet: AnyCabinet) -> None:
    """Adds a game's own options, and --stage if it has stages."""
    for option in cabinet.options:
        default = f"default: {option.default}"
        limits = default if isinstance(option, Choice) else f"{option.low:,} to {option.high:,}; {default}"
        add_option(parser, option, help=f"{option.help} ({limits})" if option.default else option.help)
    if cabinet.stage_keys:
        add_stage(parser)


def add_stage(parser: Parser) -> None:
    """Adds --stage."""
    explanation = "a stage of the Tour or of the stages folder, or a file, in place of the options above"
    parser.add_argument("--stage", metavar="NAME|FILE", default=argparse.SUPPRESS, help=explanation)


def add_look_options(parser: Parser) -> None:
    """Adds the flags of every command that shows a game."""
    quiet: dict[str, Any] = {"default": argparse.SUPPRESS}
    parser.add_argument("--plain", action="store_true", help="line by line, with no escape sequences", **quiet)
    parser.add_argument("--speed", type=checked(parse_speed), metavar="X", help="0.25 to 64, or max", **quiet)
    themes = "default, light, colour-blind-safe or mono"
    parser.add_argument("--theme", type=checked(parse_theme), metavar="NAME", help=themes, **quiet)
    parser.add_argument("--ascii", action="store_true", help="draw with ASCII only", **quiet)
    parser.add_argument("--words", action="store_true", help="plain mode, with positions in sentences", **quiet)


def add_json(parser: Parser, default: object = False) -> None:
    """Adds --json."""
    parser.add_argument("--json", action="store_true", default=default, help="print JSON instead")


def add_formats(parser: Parser) -> None:
    """Adds --json and --csv, of which a command takes one."""
    formats = parser.add_mutually_exclusive_group()
    formats.add_argument("--json", action="store_true", help="print JSON instead")
    formats.add_argument("--csv", action="store_true", help="print CSV instead, for a spreadsheet")


def parse_date(text: str) -> date:
    """A day, as it was typed. Raises BadInputError for anything else."""
    try:
        return date.fromisoformat(text.strip())
    except ValueError:
        raise BadInputError(f"a date is written as YYYY-MM-DD, not {quoted(text)}") from None


def add_score_options(parser: Parser, catalog: Catalog) -> None:
    """Adds what picks the score tables."""
    parser.add_argument("game", metavar="GAME", nargs="?", choices=catalog.names, help="default: all")
    parser.add_argument("--all", action="store_true", help="every row, and not only the best ten")
    parser.add_argument("--daily", type=checked(parse_date), metavar="DATE", help="the daily tables of that day")
