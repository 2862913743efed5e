"""A chase's stage file: reading one, and drafting one."""

from collections import Counter

from arcade.engine.dice import Draws
from arcade.engine.stage import Fields
from arcade.games.chase.prospects import steps_to
from arcade.rules.chase import (
    CHASER,
    CHASER_START,
    CLASSIC_MAX_MOVE,
    CLASSIC_SIZE,
    CLASSIC_TURNS,
    FLOOR,
    GOAL,
    MUD,
    PORTAL,
    RUNNER,
    RUNNER_START,
    TILES,
    WALL,
    Board,
    Chase,
    Direction,
    Square,
    Stride,
)
from arcade.rules.options import Number
from arcade.rules.protocol import Seat
from arcade.text import character_name

SIZE = Number("size", 4, 16, "squares on each side of the board", CLASSIC_SIZE)
MAX_MOVE = Number("max_move", 1, 9, "the longest move", CLASSIC_MAX_MOVE)
TURNS = Number("turns", 2, 200, "turns until a stalemate", CLASSIC_TURNS)
KEYS = ("map", "play", MAX_MOVE.name, TURNS.name)


def read(fields: Fields) -> tuple[Chase, Seat]:
    """Returns a stage's rules, and the player's seat. Raises BadInputError with the place and the cause."""
    seat = fields.word("play", (RUNNER, CHASER), RUNNER)
    rules = Chase(True, _board(fields), fields.number(MAX_MOVE), fields.number(TURNS))
    if _reachable(rules, rules.start().runner).isdisjoint(rules.board.goals()):
        raise fields.refusal("map", "the Runner cannot reach any goal")
    return rules, seat


def _board(fields: Fields) -> Board:
    typed = [line.strip() for line in fields.text("map").split("\n") if line.strip()]
    lines = fields.lines_of("map", typed)
    for row, line in zip(typed, lines, strict=True):
        if strange := [mark for mark in row if mark.upper() not in TILES]:
            cause = f"{character_name(strange[0])} is not a mark of the map: use {_known_marks()}"
            raise fields.refusal("map", cause, line)
    rows = [row.upper() for row in typed]
    usual = Counter(map(len, rows)).most_common(1)[0][0] if rows else 0
    for row, line in zip(rows, lines, strict=True):
        if len(row) != usual:
            raise fields.refusal("map", f"this row of the map has {len(row)} squares, and others have {usual}", line)
    if not all(SIZE.low <= side <= SIZE.high for side in (usual, len(rows))):
        raise fields.refusal(
            "map", f"the map must be {SIZE.low} to {SIZE.high} squares each way, not {usual} by {len(rows)}"
        )
    board = Board(tuple(rows))
    _count_marks(fields, board, lines)
    return board


def _known_marks() -> str:
    """Returns the marks of a map, for a message.

    >>> _known_marks()
    '. G # ~ R C or 1 to 9'
    """
    single = " ".join(mark for mark, tile in TILES.items() if not tile.has_twin)
    return f"{single} or {PORTAL.marks[0]} to {PORTAL.marks[-1]}"


def _count_marks(fields: Fields, board: Board, lines: list[int | None]) -> None:
    for mark, whose in ((RUNNER_START, "Runner"), (CHASER_START, "Chaser")):
        if len(found := board.find(mark)) != 1:
            cause = f"the map needs one {mark}, where the {whose} starts, and has {len(found)}"
            raise fields.refusal("map", cause, lines[found[-1][1]] if found else None)
    if not board.goals():
        raise fields.refusal("map", f"the map needs a goal, {GOAL.marks}")
    for mark, tile in TILES.items():
        if tile.has_twin and len(found := board.find(mark)) not in (0, 2):
            cause = "has no twin" if len(found) == 1 else f"is there {len(found)} times, and {tile.name}s come in pairs"
            raise fields.refusal("map", f"{tile.name} {mark} {cause}", lines[found[-1][1]])


def _reachable(rules: Chase, start: Square) -> set[Square]:
    """Returns every square that a piece can get to. Longer moves count, since they can pass over a portal."""
    strides = [Stride(way, distance) for way in Direction for distance in range(1, rules.max_move + 1)]
    reached = [start]
    for square in reached:
        reached += {rules.board.landing(square, stride) for stride in strides}.difference(reached)
    return set(reached)


def warnings(rules: Chase) -> list[str]:
    """Returns what is legal on a board, but is probably not meant."""
    start = rules.start()
    runners, chasers = _reachable(rules, start.runner), _reachable(rules, start.chaser)
    found = []
    if chasers.isdisjoint(runners):
        found.append("the Chaser is walled in, and can never reach the Runner")
    for x, y in rules.board.goals():
        if (x, y) not in runners:
            found.append(f"the Runner can never reach the goal in row {y + 1}, column {x + 1}")
    return found


def _board_of(marks: dict[Square, str], width: int, height: int) -> Board:
    return Board(tuple("".join(marks.get((x, y), FLOOR.marks) for x in range(width)) for y in range(height)))


def draft(draws: Draws) -> str:
    """Returns the keys of a random board: goals along the top, both pieces at the bottom, and clutter in between."""
    width, height = draws.between(7, 9), draws.between(6, 8)
    marks = {(x, 0): GOAL.marks for x in draws.sample(range(width), draws.between(2, 5))}
    marks |= {(0, height - 1): CHASER_START, (width - 1, height - 1): RUNNER_START}
    clutter = WALL.marks * draws.between(5, 9) + MUD.marks * draws.between(1, 3) + PORTAL.marks[0] * 2
    free = [(x, y) for y in range(height) for x in range(width) if (x, y) not in marks]
    marks |= dict(zip(draws.sample(free, len(clutter)), clutter, strict=True))
    board = _board_of(marks, width, height)
    connected = steps_to(board, board.goals())
    # A square that nobody can leave or enter would only puzzle the eye.
    marks |= {square: WALL.marks for square in board.marks if square not in connected}
    side = draws.pick([RUNNER, RUNNER, RUNNER, CHASER])  # fewer of the Runner's boards turn out to be deep
    rows = _board_of(marks, width, height).rows
    return "\n".join([f'play = "{side}"', "turns = 40", 'map = """', *rows, '"""\n'])
