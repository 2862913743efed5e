"""An Excel workbook of one sheet. Its cells are typed, so it opens correctly in any country."""

import os
from collections.abc import Collection, Iterable, Mapping, Sequence
from datetime import datetime
from pathlib import Path
from tempfile import TemporaryDirectory

from xlsxwriter import Workbook
from xlsxwriter.exceptions import FileCreateError

from arcade import width
from arcade.analysis.review import CHANCE_UNIT
from arcade.errors import ArcadeError, BadInputError
from arcade.store.files import PRIVATE, is_missing, sync
from arcade.text import printable

Rows = Iterable[Mapping[str, object]]

MOST_ROWS = 1_048_575  # all that a sheet holds under its heading
_NARROWEST, _WIDEST = 8, 60
_TIME_COLUMN = "played_at"


def checked_destination(text: str) -> Path:
    """Returns where a workbook is to go. Raises BadInputError if it cannot.

    It never replaces a file, since a teacher may have typed marks into last week's workbook.
    """
    path = Path(text).expanduser()
    folder = Path(os.path.realpath(path)).parent
    if not folder.is_dir():
        raise BadInputError(f"there is no folder {folder}")
    if not is_missing(path) and (path.stat().st_size or not path.is_file()):  # an empty file has nothing to lose
        raise BadInputError(f"{path} is there already; choose another name, or delete it first")
    if not os.access(folder, os.W_OK):
        raise BadInputError(f"you may not write in {folder}")
    return path


def write_workbook(path: Path, columns: Sequence[str], rows: Rows, shares: Collection[str], is_private: bool) -> int:
    """Writes the file whole or not at all, with only one row in memory at a time. Returns how many rows it has."""
    target = path.resolve()
    try:
        # Nobody else can enter this folder, and all the library's own drafts go with it.
        with TemporaryDirectory(prefix=".arcade-", dir=target.parent) as folder:
            draft = Path(folder) / "draft.xlsx"
            book = Workbook(draft, {"constant_memory": True, "tmpdir": folder, "remove_timezone": True})
            count = _fill(book, columns, rows, shares)
            book.close()
            if is_private:
                draft.chmod(PRIVATE)
            sync(draft)
            checked_destination(str(path))  # again, since the rows may have taken minutes
            draft.replace(target)
    except (OSError, FileCreateError) as error:
        raise ArcadeError(f"{path} was not written: {error}") from None
    sync(target.parent)
    return count


def _fill(book: Workbook, columns: Sequence[str], rows: Rows, shares: Collection[str]) -> int:
    """Writes each cell by its type, because the library's `write` would make formulas and links of some text."""
    sheet, bold = book.add_worksheet(), book.add_format({"bold": True})
    text, percentage, time = (
        book.add_format({"num_format": pattern}) for pattern in ("@", "0.0%", 'yyyy-mm-dd hh:mm:ss "UTC"')
    )
    for x, column in enumerate(columns):
        sheet.write_string(0, x, printable(column), bold)
    sheet.freeze_panes(1, 1 if columns[0] == "player" else 0)
    widths, y = [max(_NARROWEST, width.columns(column)) for column in columns], 0
    for y, row in enumerate(rows, start=1):
        if y > MOST_ROWS:
            raise BadInputError(
                f"a sheet holds only {MOST_ROWS:,} rows, so nothing was written: use --csv, or ask for fewer"
            )
        is_share = row.get("unit") in (None, "share", CHANCE_UNIT)
        for x, column in enumerate(columns):
            match row[column]:
                case bool(value):
                    sheet.write_boolean(y, x, value)
                case int(number) | float(number):
                    sheet.write_number(y, x, number, percentage if is_share and column in shares else None)
                case str(words):
                    widths[x] = max(widths[x], width.columns(words))
                    if column == _TIME_COLUMN:
                        sheet.write_datetime(y, x, datetime.fromisoformat(words), time)
                    elif words:
                        sheet.write_string(y, x, printable(words), text)
                case other:
                    assert other is None, f"a cell cannot hold {other!r}"
    for x, widest in enumerate(widths):
        sheet.set_column(x, x, min(widest, _WIDEST) + 2)
    return y
