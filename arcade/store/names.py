"""Players' names: any script, but nothing invisible, and nothing that passes for somebody else."""

import re
import unicodedata
from functools import lru_cache

from arcade.errors import BadInputError
from arcade.text import quoted

LONGEST_NAME = 16
_RESERVED = ("guest", "you", "computer", "local")
_PUNCTUATION = " -_.'"
# Letters and marks that draw nothing: fillers, joiners and variation selectors.
_INVISIBLE = re.compile("[\u034f\u115f\u1160\u17b4\u17b5\u180b-\u180f\ufe00-\ufe0f\U000e0100-\U000e01ef]")
_MOST_MARKS = 3  # on one letter; more would spill into the rows above and below


def folded(name: str) -> str:
    """The form in which two spellings of one name are equal."""
    return unicodedata.normalize("NFKC", " ".join(name.split())).casefold()


def checked_name(text: str) -> str:
    """A name as it will be shown. Raises BadInputError, with the rule that it breaks."""
    name = unicodedata.normalize("NFC", " ".join(text.split()))
    if not 1 <= len(name) <= LONGEST_NAME:
        raise BadInputError(f"a name needs 1 to {LONGEST_NAME} characters")
    plain = unicodedata.normalize("NFKC", name)
    kinds = "".join(map(_kind, plain))
    if _INVISIBLE.search(plain) or not re.fullmatch(f"L(M{{0,{_MOST_MARKS}}}P*L)*M{{0,{_MOST_MARKS}}}P*", kinds):
        raise BadInputError("a name starts with a letter or digit, and may also have spaces and - _ . '")
    if any(look.rstrip(" 0123456789") in _RESERVED for look in looks_of(name)):
        raise BadInputError(f"the name {quoted(name)} is reserved")
    return name


def _kind(character: str) -> str:
    """L for a letter or digit, M for a mark on one, P for punctuation, and ? for anything else."""
    if character.isalnum():
        return "L"
    if unicodedata.category(character) in ("Mn", "Mc"):
        return "M"
    return "P" if character in _PUNCTUATION else "?"


@lru_cache(maxsize=4096)
def looks_of(name: str) -> frozenset[str]:
    """How a name reads, whatever script each letter is from. Two names that share a look pass for each other."""
    spellings = (unicodedata.normalize("NFKD", spelling) for spelling in (name, folded(name)))
    return frozenset(folded("".join(map(_look_alike, spelling))) for spelling in spellings)


def _look_alike(character: str) -> str:
    if character.isascii():
        return character
    from confusable_homoglyphs.confusables import confusables_data

    twins = [twin["c"].strip("\u200e") for twin in confusables_data.get(character, [])]
    twin: str = min([character, *twins], key=lambda twin: (not twin.isascii(), len(twin), twin))
    # Unicode files every capital I under the small l, which the same name in ASCII would not match.
    return "I" if twin == "l" and character.isupper() else twin
