"""Reads and checks a list of names, as a teacher types it or as a spreadsheet saves it."""

import csv
import re
import unicodedata
from collections.abc import Iterator
from typing import NamedTuple

from arcade.cli.common import warn
from arcade.engine.decoding import decoded
from arcade.errors import BadInputError
from arcade.store.names import checked_name, first_name_first, person_called
from arcade.store.user_files import read_small_file
from arcade.text import quoted

_MOST_NAMES, _LONGEST_FULL_NAME = 1000, 80
_MOST_BYTES = 256 * 1024
_MOST_FAULTS_SHOWN = 20
_BULLET_OR_NUMBER = re.compile(r"^([-*•]|\d{1,4}[.)])\s+")
_AROUND_A_CELL = ' \t\r\u00a0\u200b\ufeff\x1a,;"'  # what a spreadsheet or a web page leaves around a name
# These are the headings of columns, in small letters.
_LAST_NAME = r"(last|family|sur)([ _]?names?)?"
_FIRST_NAME = r"(first|given|fore)([ _]?names?)?"
_WHOLE_NAME = rf"((student|pupil|player|full)[ _]?)?names?|(student|pupil|player)s?|{_LAST_NAME}, ?{_FIRST_NAME}"


class Entry(NamedTuple):
    """A name as it was written, and where."""

    text: str
    place: str = ""


class _Heading(NamedTuple):
    """Says how to find the name in each line below it."""

    separator: str | None  # None if there is only one column
    name_columns: list[int]  # with the last name's first

    def name_in(self, line: str) -> str:
        if self.separator is None:
            return line
        cells = _cells(line, self.separator)
        return ", ".join(cells[column] for column in self.name_columns if column < len(cells))


def _cells(line: str, separator: str) -> list[str]:
    try:
        return [cell.strip(_AROUND_A_CELL) for cell in next(csv.reader([line], delimiter=separator), [])]
    except csv.Error:  # it is far too long to be a name, as the check will say
        return [line]


def _heading_in(line: str) -> _Heading | None:
    """Returns the heading that a line is, if it is one."""
    separator = max(",;\t", key=line.count)
    titles = [cell.lower().rstrip(":") for cell in _cells(line, separator)]

    def column(pattern: str) -> list[int]:
        return [number for number, title in enumerate(titles) if re.fullmatch(pattern, title)][:1]

    last, first, whole = column(_LAST_NAME), column(_FIRST_NAME), column(_WHOLE_NAME)
    name_columns = last + (first or whole) if last else whole or first
    is_a_person = ", " in line and len(name_columns) < len(titles) and "name" not in line.lower()  # as in Player, Gary
    if not name_columns or is_a_person:
        return None
    return _Heading(separator if len(titles) > 1 else None, name_columns)


def entries_in(path: str) -> Iterator[Entry]:
    """Yields each name in a file. Blank lines, comments, a heading and any other columns are passed over."""
    try:
        text = decoded(read_small_file(path, _MOST_BYTES, "a list of names", allow_pipe=True)).text
    except (OSError, BadInputError) as error:
        raise BadInputError(f"{path}: {getattr(error, 'strerror', error)}") from None
    heading, has_begun = None, False
    for number, line in enumerate(text.splitlines(), start=1):
        place, content = f"{path}, line {number}: ", line.strip(_AROUND_A_CELL)
        if not content or content.startswith("#") or content == "sep=":  # Excel may name its separator first
            continue
        if heading is None and (heading := _heading_in(line)):
            if has_begun:
                raise BadInputError(f"{place}{quoted(content)} looks like a heading; delete any title above it")
            continue
        has_begun = True
        name = heading.name_in(line) if heading else line
        yield Entry(_BULLET_OR_NUMBER.sub("", name.strip(_AROUND_A_CELL).replace('"', "")), place)


def checked_names(entries: list[Entry]) -> list[str]:
    """Returns the names, tidied. Names every bad one, so that a list can be mended in one go."""
    if not entries:
        raise BadInputError("there is nobody to invite; give some names, or --from a file with a name on each line")
    if len(entries) > _MOST_NAMES:
        raise BadInputError(f"at most {_MOST_NAMES:,} names can be invited at once, not {len(entries):,}")
    names: dict[str, str] = {}
    faults = []
    for text, place in entries:
        try:
            name = _checked_entry(text)
            if person_called(name) in names:
                raise BadInputError("it is there twice; if they are two people, add an initial")
            names[person_called(name)] = name
        except BadInputError as error:
            faults.append(f"{place}{quoted(text)}: {error}")
    if len(faults) == 1:
        raise BadInputError(f"{faults[0]}; nobody was invited")
    if faults:
        for fault in faults[:_MOST_FAULTS_SHOWN]:
            warn(fault)
        raise BadInputError(f"{len(faults):,} names will not do, so nobody was invited")
    return list(names.values())


def _checked_entry(text: str) -> str:
    """Returns a name, which may be long, or written `Lovelace, Ada`. A digit after a comma is another column's."""
    if re.search(r"[;\t]|,.*[,\d]|\d.*,", text):
        raise BadInputError(
            "give one name only, as Ada Lovelace or Lovelace, Ada; or head the columns, as in Name,Email"
        )
    text = unicodedata.normalize("NFC", text).replace("\u2019", "'")  # a word processor curls the apostrophe
    checked_name(first_name_first(text), _LONGEST_FULL_NAME)
    return ", ".join(" ".join(part.split()) for part in text.split(",") if part.strip())
