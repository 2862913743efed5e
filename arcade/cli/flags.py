"""A parser with one-line errors, and the flags that several commands share."""

import argparse
import re
import sys
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import Any, NoReturn

from arcade.errors import BadInputError
from arcade.play.route import Flag, Offered, Route, flag_for
from arcade.rules.options import Option
from arcade.store.settings import parse_speed, parse_theme
from arcade.text import one_of, quoted, suggestion

_IF_GIVEN: dict[str, Any] = {"default": argparse.SUPPRESS}  # a flag that is not given leaves its setting alone


class Parser(argparse.ArgumentParser):
    """Raises BadInputError, with one line and a suggestion, where argparse would print its usage and exit."""

    def __init__(self, **details: Any) -> None:
        if sys.version_info >= (3, 14):
            details["color"] = False  # or the program's name, which errors repeat, would hold escape sequences
        self._word_list: str | None = None  # the argument that takes any number of words
        super().__init__(**details, allow_abbrev=False, formatter_class=argparse.RawDescriptionHelpFormatter)

    def add_argument(self, *names: Any, **details: Any) -> argparse.Action:
        action = super().add_argument(*names, **details)
        if not action.option_strings and action.nargs in ("*", "+"):
            self._word_list = action.dest
        return action

    def error(self, message: str) -> NoReturn:
        if wrong := re.search(r"invalid choice: ['\"](.*)['\"] \(choose from (.*)\)$", message):
            word, choices = wrong[1], wrong[2].replace("'", "").split(", ")
            close = suggestion(word, choices)
            message = f"unknown {quoted(word)}{close}" if close else f"{quoted(word)} is not {one_of(choices)}"
        raise BadInputError(f"{message} (see '{self.prog} --help')")

    def parse_known_args(self, args: Any = None, namespace: Any = None) -> Any:
        """Takes words and options in any order, and refuses whatever is left over."""
        for word in args or ():
            if word.startswith("--") and word.partition("=")[2] == "--":  # Python 3.11 would drop it, unchecked
                self.error(f"argument {quoted(word.partition('=')[0])}: '--' is not a value")
        arguments, left_over = super().parse_known_args(args, namespace)
        are_words = False
        for word in left_over:
            if self._word_list and word == "--" and not are_words:
                are_words = True
            elif self._word_list and (are_words or not word.startswith("-")):
                setattr(arguments, self._word_list, [*(getattr(arguments, self._word_list) or ()), word])
            else:
                flags = re.findall(r"--[\w-]+", self.format_help())
                self.error(f"{quoted(word)} is not an option here{suggestion(word.partition('=')[0], flags)}")
        return arguments, []


class Once(argparse.Action):
    """Stores a flag's value, and refuses a second, for which argparse would drop the first in silence."""

    def __call__(
        self, parser: argparse.ArgumentParser, arguments: argparse.Namespace, value: object, flag: str | None = None
    ) -> None:
        if self.dest in arguments:
            parser.error(f"{flag} can be given only once")
        setattr(arguments, self.dest, value)


def checked(parse: Callable[[str], object]) -> Callable[[str], object]:
    """Makes a parser's BadInputError into argparse's own kind of refusal."""

    def convert(text: str) -> object:
        try:
            return parse(text)
        except BadInputError as error:
            raise argparse.ArgumentTypeError(error) from None

    return convert


def add_flags(parser: Parser, flags: Iterable[Flag], place: Offered = Offered.LOCALLY) -> None:
    """Adds those that are offered there. One that is not given stays out of the result, so its default has one home."""
    for flag in (flag for flag in flags if place in flag.offered):
        if flag.parse is None:
            parser.add_argument(flag.name, action="store_true", default=argparse.SUPPRESS, help=flag.help)
            continue
        details: dict[str, Any] = {"type": checked(flag.parse), "choices": flag.choices, "metavar": flag.metavar}
        if flag.name.startswith("--"):
            details |= {"required": flag.is_required, "default": argparse.SUPPRESS}
        elif not flag.is_required:
            details["nargs"] = "?"
        parser.add_argument(flag.name, action=Once if flag.name == "--stage" else "store", help=flag.help, **details)


def add_option(parser: Parser, option: Option, explanation: str = "", is_required: bool = False) -> None:
    """Adds the flag that sets an option."""
    add_flags(parser, [flag_for(option, explanation, is_required=is_required)])


def add_route(parser: Parser, route: Route, place: Offered) -> None:
    """Adds all that a destination's command takes there."""
    add_flags(parser, route.flags, place)
    if not route.report:
        add_look_options(parser)


def flags_given(arguments: argparse.Namespace, route: Route) -> dict[str, Any]:
    """Returns the values of those of a destination's flags that were typed."""
    names = (flag.name.removeprefix("--").replace("-", "_") for flag in route.flags)
    return {name: value for name in names if (value := getattr(arguments, name, None)) is not None}


def add_screen_options(parser: Parser) -> None:
    """Adds the flags of every command that can take the whole screen."""
    parser.add_argument("--plain", action="store_true", help="line by line, with no escape sequences", **_IF_GIVEN)
    themes = "default, light, colour-blind-safe or mono"
    parser.add_argument("--theme", type=checked(parse_theme), metavar="NAME", help=themes, **_IF_GIVEN)
    parser.add_argument("--ascii", action="store_true", help="draw with ASCII only", **_IF_GIVEN)


def add_look_options(parser: Parser) -> None:
    """Adds the flags of every command that shows a game."""
    add_screen_options(parser)
    parser.add_argument("--speed", type=checked(parse_speed), metavar="X", help="0.25 to 64, or max", **_IF_GIVEN)
    parser.add_argument("--words", action="store_true", help="plain mode, with positions in sentences", **_IF_GIVEN)


def add_json(parser: Parser, default: object = False) -> None:
    """Adds --json."""
    parser.add_argument("--json", action="store_true", default=default, help="print JSON instead")


def _workbook_path(text: str) -> Path:
    """Refuses a bad place now, before the command has done any work."""
    from arcade.cli.workbook import checked_destination  # its library is slow to load

    return checked_destination(text)


def add_formats(parser: Parser, default: object = None) -> None:
    """Adds --json, --csv and --xlsx, of which a command takes one."""
    formats = parser.add_mutually_exclusive_group()
    formats.add_argument("--json", action="store_true", default=default, help="print JSON instead")
    formats.add_argument("--csv", action="store_true", default=default, help="print CSV instead")
    workbook = "write a workbook instead, for a spreadsheet in any language"
    formats.add_argument("--xlsx", type=checked(_workbook_path), default=default, metavar="FILE", help=workbook)
