"""Players' names: any script, but nothing invisible, and nothing that passes for somebody else."""

import re
import unicodedata
from contextlib import suppress
from functools import lru_cache

from arcade.errors import BadInputError
from arcade.text import quoted

LONGEST_NAME = 16
_RESERVED = ("guest", "you", "computer", "local")
_OFFICIAL = ("admin", "administrator", "arcade", "host", "moderator", "root", "server", "staff", "system", "teacher")
_PUNCTUATION = " -_.'"
# Letters and marks that draw nothing: fillers, joiners and variation selectors.
_INVISIBLE = re.compile("[\u034f\u115f\u1160\u17b4\u17b5\u180b-\u180f\ufe00-\ufe0f\U000e0100-\U000e01ef]")
_NAMES_REMEMBERED = 16_384
_MOST_MARKS = 3  # on one letter; more would spill into the rows above and below


def folded(name: str) -> str:
    """Returns the form in which two spellings of one name are equal.

    >>> folded(" Ada  LOVELACE ")
    'ada lovelace'
    """
    return unicodedata.normalize("NFKC", " ".join(name.split())).casefold()


def first_name_first(full_name: str) -> str:
    """Returns a name from a class list as it is spoken.

    >>> first_name_first("Lovelace, Ada"), first_name_first("Ada Lovelace")
    ('Ada Lovelace', 'Ada Lovelace')
    """
    last, _, first = full_name.partition(",")
    return " ".join([*first.split(), *last.split()])


def person_called(full_name: str) -> str:
    """Returns the form in which two ways to list one person are equal."""
    return folded(first_name_first(full_name))


def checked_name(text: str, longest: int = LONGEST_NAME) -> str:
    """Returns a name as it will be shown. Raises BadInputError, with the rule that it breaks."""
    name = unicodedata.normalize("NFC", " ".join(text.split()))
    if not 1 <= len(name) <= longest:
        raise BadInputError(f"a name needs 1 to {longest} characters")
    plain = unicodedata.normalize("NFKC", name)
    kinds = "".join(map(_kind, plain))
    if _INVISIBLE.search(plain) or not re.fullmatch(f"L(M{{0,{_MOST_MARKS}}}P*L)*M{{0,{_MOST_MARKS}}}P*", kinds):
        raise BadInputError("a name starts with a letter or digit, and may also have spaces and - _ . '")
    _refuse_if_among(name, _RESERVED)
    return name


def chosen_name(text: str) -> str:
    """Checks a name that a player has picked, and returns it. Only the host may give out one that sounds official."""
    name = checked_name(text)
    _refuse_if_among(name, _OFFICIAL)
    return name


@lru_cache(maxsize=_NAMES_REMEMBERED)
def name_in_comment(comment: str) -> str:
    """Returns a key's comment, up to any @, if that will do as a name, and otherwise an empty string.

    >>> name_in_comment("ada@laptop"), name_in_comment("root@laptop")
    ('ada', '')
    """
    with suppress(BadInputError):
        return chosen_name(comment.partition("@")[0])
    return ""


def _refuse_if_among(name: str, reserved: tuple[str, ...]) -> None:
    """Raises BadInputError for a name that looks like a reserved one, even with a number or punctuation after it."""
    looks = appearances(name) | appearances(folded(name).rstrip(_PUNCTUATION + "0123456789"))
    if any(looks & appearances(word) for word in reserved):
        raise BadInputError(f"the name {quoted(name)} is reserved")


def _kind(character: str) -> str:
    """Returns L for a letter or digit, M for a mark on one, P for punctuation, and ? for anything else."""
    if character.isalnum():
        return "L"
    if unicodedata.category(character) in ("Mn", "Mc"):
        return "M"
    return "P" if character in _PUNCTUATION else "?"


@lru_cache(maxsize=_NAMES_REMEMBERED)
def appearances(name: str) -> frozenset[str]:
    """Returns how a name looks, as typed and in small letters. Two names that share a look pass for each other."""
    as_typed = _appearance(name)
    if as_typed.startswith("l"):
        as_typed = "|" + as_typed[1:]  # a bare stroke is not a capital L, so Ian and Lan can both play
    return frozenset({folded(as_typed), folded(_appearance(folded(name)))})


def _appearance(name: str) -> str:
    # A letter is looked up both whole and taken apart, since taking it apart can change its shape.
    return _shapes(unicodedata.normalize("NFKD", _shapes(name)))


def _shapes(text: str) -> str:
    return "".join(map(_shape, text))


def _shape(character: str) -> str:
    """Returns what stands for all the characters that Unicode says look like this one."""
    twins = _look_alikes(character)
    if len(twins) != 1:
        return character  # it has none, or it is the one that the others are filed under
    twin = twins[0]
    if twin == "rn":
        return "m"  # in a terminal, two letters never pass for one
    if len(twin) > 1:
        return twin
    if len(_look_alikes(twin)) == 1:
        return min(character, twin)  # a pair, each filed under the other
    return twin


def _look_alikes(character: str) -> list[str]:
    from confusable_homoglyphs.confusables import confusables_data

    # The table wraps whatever is written from right to left in a pair of these marks.
    entries = confusables_data.get(character) or confusables_data.get(f"\u200e{character}\u200e", [])
    return [entry["c"].strip("\u200e") for entry in entries]
