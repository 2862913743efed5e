"""Draws how things have turned out: a race that was lost, and the end of a run."""

from arcade.modes.climb import words
from arcade.modes.climb.camp import KIT_ROWS, draw_kit
from arcade.modes.climb.mountains import race_on
from arcade.modes.climb.pictures import draw_camp, draw_fall, draw_forgiven, draw_lives, draw_summit
from arcade.modes.climb.state import Phase, Run, Verdict
from arcade.ui.canvas import Canvas
from arcade.ui.chances import percent
from arcade.ui.widgets import PAGE_WIDTH, Line, flow, wrapped

_RECORD_LABELS = ("Mountain", "Gift", "Chance", "Mistakes", "Lives lost")
_LABEL_WIDTH = 12
_LOSS_ROWS, _LIVES_ROWS, _LIVES_WIDTH = 5, 3, 26
_FEWEST_PICTURE_ROWS = 4
_ROOMY = 28  # rows, from which there is space between the parts


def rows_for(lines: list[Line]) -> int:
    """Returns how many rows of a page those lines fill."""
    return sum(len(wrapped(text, PAGE_WIDTH)) for text, _ in lines)


def draw_loss(canvas: Canvas, run: Run) -> None:
    """Draws a lost race that leaves the run alive, whether it was forgiven or cost a life."""
    is_forgiven = run.races[-1].verdict is Verdict.FORGIVEN
    heading = ("Unlucky!", "good") if is_forgiven else ("Ouch!", "bad")
    lines = [heading, (words.result_line(run), "text")]
    picture, below = canvas.split_rows(-_LOSS_ROWS - 1)
    if is_forgiven:
        draw_forgiven(picture)
    else:
        draw_fall(picture)
    page, hearts = below.split_rows(1)[1].middle(PAGE_WIDTH, _LOSS_ROWS).split_columns(-_LIVES_WIDTH)
    draw_lives(hearts.split_rows(_LIVES_ROWS)[0], run.lives, run.climb.lives)
    flow(page, lines)


def draw_ending(canvas: Canvas, run: Run, progress: float) -> None:
    """Draws a run that is over. `progress` is how far the summit's picture has got."""
    first, *rest = words.ending_lines(run)
    lines = [(line, "text") for line in rest]
    if share := words.share_lines(run):
        lines += [("To paste to friends (printed again when you quit):", "dim"), *((line, "notice") for line in share)]
    gap: list[Line] = [("", "text")] if canvas.height >= _ROOMY else []
    heading, lines = [*gap, (first, "title"), *gap], [*gap, *lines]
    rows = rows_for([*heading, *lines]) + len(_RECORD_LABELS) + KIT_ROWS
    picture, page = canvas.split_rows(max(0, canvas.height - rows))
    if picture.height >= _FEWEST_PICTURE_ROWS:
        _draw_picture(picture, run, progress)
    record, page = flow(page.middle(PAGE_WIDTH, rows), heading).split_rows(len(_RECORD_LABELS))
    _draw_record(record, run)
    kit, page = page.split_rows(KIT_ROWS)
    draw_kit(kit, race_on(run.mountain, run.kit))
    flow(page, lines)


def _draw_picture(canvas: Canvas, run: Run, progress: float) -> None:
    if run.phase is Phase.SUMMIT:
        draw_summit(canvas, progress)
    elif run.phase is Phase.FALLEN:
        draw_fall(canvas)
    else:
        draw_camp(canvas)


def _draw_record(canvas: Canvas, run: Run) -> None:
    """Draws a column for each mountain: its gift, the chance that the kit gave, and what went wrong."""
    canvas.fill("panel")
    labels, table = canvas.split_columns(_LABEL_WIDTH)
    labels.paragraph(1, 0, _RECORD_LABELS, "dim")
    mountains = run.climb.mountains
    for index, column in enumerate(table.side_by_side(len(mountains))):
        races = [race for race in run.races if race.mountain == index]
        lost = sum(race.verdict is Verdict.LOST for race in races)
        if index < run.climbed:
            column.put(0, 0, f"{index + 1}: won", "good")
        elif index == run.index and run.phase is Phase.FALLEN:
            column.put(0, 0, f"{index + 1}: fell", "bad")
        else:
            column.put(0, 0, str(index + 1), "dim")
        if index < len(run.picks):
            column.put(0, 1, run.picks[index].gift.name.removesuffix(" die").split()[-1].capitalize())
        if races:
            column.paragraph(0, 2, [percent(races[0].chance), f"{100 * sum(race.mistakes for race in races):.1f}"])
            column.put(0, 4, str(lost), "bad" if lost else "dim")
