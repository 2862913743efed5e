"""`results --by-stage`: the gradebook, as a grid for a terminal or a spreadsheet, or as a list for JSON."""

from argparse import Namespace
from collections.abc import Hashable, Iterator
from typing import NamedTuple

from arcade.cli.common import show
from arcade.cli.marks import Column, Mark, mark_of, stage_columns, stage_key, students, titles
from arcade.cli.spreadsheet import show_rows, wants_rows
from arcade.errors import BadInputError
from arcade.play.account import Account
from arcade.play.stages import find
from arcade.screens.reports import player_called
from arcade.store.library import LOCAL
from arcade.store.names import folded
from arcade.store.user_files import TourStop, loose_name
from arcade.width import clipped, columns, table_lines, wrap

_PAGE_WIDTH, _NAME_WIDTH, _TITLE_WIDTH = 80, 40, 12
_LEGEND = (
    "Each cell: any stars, the points off for mistakes (0 is perfect), and (tries).",
    "A stage is done once it is finished, won or lost, without a hint or a retry.",
)


class StageMarks(NamedTuple):
    """One stage of the gradebook."""

    title: str
    stop: TourStop | None
    marks: dict[str, Mark]  # by the student's name
    task: Hashable  # which all the versions of a stage share, so that it is done only once


def show_gradebook(arguments: Namespace, account: Account, since: float) -> None:
    """Prints every student's mark on every stage, or on the stages that were asked for."""
    found = stage_columns(account, since)
    names = _class_list(account, found, arguments.player)
    asked_for = [key for name in arguments.stage or () for key in _stages_called(account, found, name)]
    title_of, stages = titles(found), []
    for key in dict.fromkeys(asked_for or found):
        marks = {name: mark_of(account, identity, found[key], not since) for identity, name in names.items()}
        stages.append(StageMarks(title_of[key], found[key].stop, marks, _task_of(key, found)))
    players = list(names.values())
    # A person is spared the Tour's untried stages. A program always gets the same columns.
    tried = [stage for stage in stages if not stage.stop or any(mark.tries for mark in stage.marks.values())]
    shown = stages if asked_for or arguments.json or arguments.csv else tried or stages[:1]
    if arguments.json:
        rows = ({"player": p, "stage": stage.title, **stage.marks[p]._asdict()} for p in players for stage in shown)
        show_rows(arguments, ("player", "stage", *Mark._fields), rows)
    elif wants_rows(arguments):
        headings = ["player", "done", *(f"{stage.title}: {part}" for stage in shown for part in Mark._fields)]
        rows = (dict(zip(headings, _sheet_row(player, shown), strict=True)) for player in players)
        show_rows(arguments, headings, rows, shares={f"{stage.title}: mistakes" for stage in shown})
    else:
        show(_grid(players, shown))
    if len(shown) < len(stages):
        show(["Other stages of the Tour have had no tries; --stage NAME shows any stage."])


def _class_list(account: Account, found: dict[Hashable, Column], wanted: str | None) -> dict[str, str]:
    """Returns the students, or the one wanted. The host's own player is among them only after trying a stage."""
    names = students(account.library.database)
    if any(LOCAL in column.work for column in found.values()):
        names[LOCAL] = LOCAL
    if wanted is None:
        return names
    fitting = [identity for identity, name in names.items() if folded(name) == folded(wanted)]
    identity = fitting[0] if fitting else player_called(account, wanted).library.identity
    return {identity: names[identity]}


def _stages_called(account: Account, found: dict[Hashable, Column], name: str) -> list[Hashable]:
    """Returns the stage with that name or path, and its earlier versions, or else every stage with that title."""
    try:
        setup = find(account.catalog, name, account.venue.stage_folder)
    except BadInputError:
        wanted, title_of = loose_name(name), titles(found)
        keys = [key for key in found if wanted in (loose_name(found[key].name), loose_name(title_of[key]))]
        if not keys:
            raise
        return keys
    key = stage_key(setup)
    column = found.setdefault(key, Column(setup.stage.name if setup.stage else name, name))
    earlier = [other for other in found if found[other].name == column.name and not found[other].is_on_offer]
    return [key] if column.stop else [key, *earlier]


def _task_of(key: Hashable, found: dict[Hashable, Column]) -> Hashable:
    """Returns the key of a stage's present version, if it has just one, and otherwise its own."""
    name = found[key].name
    present = [each for each, column in found.items() if column.name == name and column.is_on_offer and not column.stop]
    return present[0] if len(present) == 1 and not found[key].is_on_offer else key


def _done(player: str, stages: list[StageMarks]) -> int:
    return len({stage.task for stage in stages if stage.marks[player].mistakes is not None})


def _sheet_row(player: str, stages: list[StageMarks]) -> list[object]:
    return [player, _done(player, stages), *(figure for stage in stages for figure in stage.marks[player])]


def _cell(mark: Mark) -> str:
    if not mark.tries:
        return "-"
    if mark.mistakes is None:
        return f"not done ({mark.tries})"
    return f"{'*' * mark.stars} {mark.mistakes * 100:4.1f} off ({mark.tries})".strip()


def _table(players: list[str], stages: list[StageMarks], block: list[StageMarks]) -> list[str]:
    """Returns the part of the grid that has the stages of one block."""
    headings = [["player"], ["done"]]
    for stage in block:
        place = [f"{stage.stop.game} {stage.stop.number}"] if stage.stop else []
        longest_word = max(map(columns, stage.title.split()), default=0)
        headings.append([*place, *wrap(stage.title, max(_TITLE_WIDTH, min(longest_word, _NAME_WIDTH)))])
    height = max(map(len, headings))
    rows = [list(row) for row in zip(*([""] * (height - len(lines)) + lines for lines in headings), strict=True)]
    tasks = len({stage.task for stage in stages})
    for player in players:
        done = f"{_done(player, stages)}/{tasks}"
        rows.append([clipped(player, _NAME_WIDTH), done, *(_cell(stage.marks[player]) for stage in block)])
    return list(table_lines(rows, "<>" + ">" * len(block)))


def _grid(players: list[str], stages: list[StageMarks]) -> Iterator[str]:
    """Yields the grid in blocks, each with as many stages as fit across the page."""
    if not players:
        yield "No students yet. They appear here once they are invited or listed, or choose a name."
        return
    block: list[StageMarks] = []
    for stage in stages:
        if block and max(map(columns, _table(players, stages, [*block, stage]))) > _PAGE_WIDTH:
            yield from [*_table(players, stages, block), ""]
            block = []
        block.append(stage)
    yield from [*_table(players, stages, block), "", *_LEGEND]
