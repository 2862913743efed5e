"""Small helpers for text that comes from users or goes to them."""

import unicodedata
from collections.abc import Iterable
from fractions import Fraction
from itertools import pairwise

_SIMPLEST = 12
JOINERS = "\u200c\u200d"  # invisible, but part of the spelling in Persian, Sinhala and some emoji


def printable(text: str) -> str:
    """Returns the text with every control character replaced, so that no terminal will obey it."""
    if text.isprintable():
        return text
    return "".join(
        character if character.isprintable() or (character in JOINERS and not before.isascii()) else "?"
        for before, character in pairwise(f" {text}")
    )


def spelled(value: object) -> str:
    """Returns a user's value as text, even if it holds a number with more digits than Python will write."""
    try:
        return str(value)
    except ValueError:
        return "a number of thousands of digits"


def character_name(character: str) -> str:
    """Returns a character in words, since it may be invisible or look like another: "'…' (horizontal ellipsis)"."""
    if character == "\t":
        return "a tab"
    if character.isascii() and character.isprintable():
        return quoted(character)
    name = unicodedata.name(character, "").lower() or "a control character"
    return f"'{character}' ({name})" if character.isprintable() else f"U+{ord(character):04X} ({name})"


def quoted(value: object, limit: int = 40) -> str:
    """Returns a user's value, made short and safe enough to repeat in a message."""
    text = spelled(value)
    return f"'{printable(text[:limit])}{'...' if len(text) > limit else ''}'"


def one_of(choices: Iterable[object]) -> str:
    """Returns the choices as a phrase.

    >>> one_of([2, 3, 5])
    '2, 3 or 5'
    """
    *rest, last = map(str, choices)
    return f"{', '.join(rest)} or {last}" if rest else last


def all_of(things: Iterable[object]) -> str:
    """Returns the things as a phrase.

    >>> all_of([2, 3, 5])
    '2, 3 and 5'
    """
    *rest, last = map(str, things)
    return f"{', '.join(rest)} and {last}" if rest else last


def counted(number: int, noun: str) -> str:
    """Returns the number with its noun, which is plural unless there is one.

    >>> counted(1200, "hour")
    '1,200 hours'
    """
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def one_in(chance: Fraction) -> str:
    """Returns a simple fraction as in '1 in 3', and any other as a percentage."""
    if chance == 1:
        return "100%"
    return f"{chance.numerator} in {chance.denominator}" if chance.denominator <= _SIMPLEST else f"{float(chance):.0%}"


def suggestion(word: str, known: Iterable[str]) -> str:
    """Returns ' (did you mean ...?)' when a known word is close, and otherwise nothing."""
    from difflib import get_close_matches

    close = get_close_matches(word.lower(), list(known), n=1)
    return f" (did you mean '{close[0]}'?)" if close else ""


def whole_number(text: str) -> int | None:
    """Returns the number in '7', ' 07 ' or '20,000'. None for anything else."""
    head, *groups = text.strip().removeprefix("+").split(",")
    digits = head + "".join(groups)
    well_formed = head and digits.isdecimal() and all(len(group) == 3 for group in groups)
    return int(digits) if well_formed and len(digits) <= 40 else None


def sentence(message: object) -> str:
    """Returns an error's text, as it reads on a screen."""
    text = str(message)
    return capitalised(text) + ("" if text.endswith((".", "?", "!")) else ".")


def capitalised(text: str) -> str:
    """Returns the text with its first letter in capitals, and the rest as it is."""
    return text[:1].upper() + text[1:]


def times_in(chance: Fraction) -> str:
    """Returns a simple fraction as in '1 time in 3', and any other as a percentage of the time."""
    if chance == 1:
        return "every time"
    if chance.denominator <= _SIMPLEST:
        return f"{counted(chance.numerator, 'time')} in {chance.denominator}"
    return f"{float(chance):.0%} of the time"
