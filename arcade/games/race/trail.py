"""A stage's course: a trail of numbered squares that winds up the mountain.

The last row of a square has its number and its marks. An animal stands above that row, and so hides neither.
"""

from collections.abc import Iterable
from math import ceil
from typing import NamedTuple

from arcade.games.race.scenery import paint_edge, paint_summit, paint_terraces, paint_turn
from arcade.games.race.stage_words import slide_mark, slide_name
from arcade.rules.race import START, Gait, Race
from arcade.ui.canvas import Canvas
from arcade.ui.sprites import art

_SIZES = ((16, 7), (10, 5), (7, 4), (6, 3), (5, 3))  # the columns of a square, and the rows from one ledge to the next
_WIDTH_FOR_NAMES = 7  # from which mud and ropes are named on their squares, and the text has a margin
_FEWEST_LEDGES = 3
_SHORT_LEDGE = 15  # squares; a course that is longer than three of these gets a fourth ledge, however wide the screen
_COLUMNS_FOR_MARKS = 3


class Trail(NamedTuple):
    """Where the squares are, in a canvas of one size. A ledge is a row of squares, and the lowest is number 0."""

    race: Race
    width: int
    height: int
    square_width: int
    ledge_height: int
    across: int  # how many squares a ledge has
    lowest: int = 0  # the lowest ledge in sight

    def ledge_of(self, square: int) -> int:
        """Returns which ledge a square is on."""
        return (square - START) // self.across

    def runs_left(self, square: int) -> bool:
        """Returns whether the way up is to the left there."""
        return self.ledge_of(square) % 2 == 1

    def in_sight(self) -> range:
        """Returns the squares that are on screen."""
        first = START + self.lowest * self.across
        return range(first, min(first + self.height // self.ledge_height * self.across, self.race.length + 1))

    def place(self, square: int) -> tuple[int, int]:
        """Returns a square's first column, and the row of its number."""
        along = (square - START) % self.across
        column = self.across - 1 - along if self.runs_left(square) else along
        left = (self.width - self.across * self.square_width) // 2
        up = (self.ledge_of(square) - self.lowest) * self.ledge_height
        return left + column * self.square_width, self.height - 1 - up

    def feet(self, square: int) -> tuple[int, int]:
        """Returns the pixel under the middle of an animal that stands on a square."""
        x, y = self.place(square)
        return x + self.square_width // 2, 2 * y

    def part(self, canvas: Canvas, square: int) -> Canvas:
        """Returns a square's rectangle. In characters, that leaves out the line on its left."""
        x, y = self.place(square)
        rows, line = self.ledge_height // 2 + 1, 0 if canvas.has_pixels else 1
        return canvas.part(x + line, y + 1 - rows, self.square_width - line, rows)

    def label_row(self, canvas: Canvas, square: int) -> Canvas:
        """Returns the row of a square that has its number and its marks."""
        margin = 1 if self.square_width >= _WIDTH_FOR_NAMES else 0
        return self.part(canvas, square).split_rows(-1)[1].split_columns(margin)[1]


def trail_for(race: Race, width: int, height: int, followed: int) -> Trail:
    """Returns the trail with the largest squares that all fit. If none do, it shows the stretch around one square.

    The height has no say in where the trail turns, so a result or a review shows the same course as the game did.
    """
    sizes = [size for size in _SIZES if size[0] >= len(str(race.length)) + _COLUMNS_FOR_MARKS]
    most_across = (width - 1) // sizes[-1][0]
    fewest = _FEWEST_LEDGES + 1 if race.length > _FEWEST_LEDGES * _SHORT_LEDGE else _FEWEST_LEDGES
    ledges = max(ceil(race.length / most_across), fewest)
    across = ceil(race.length / ledges)
    for square_width, ledge_height in sizes:
        trail = Trail(race, width, height, square_width, ledge_height, across)
        if across * square_width < width and ledges * ledge_height <= height:
            return trail
    room = height // trail.ledge_height
    behind = (room - 1) // 2
    highest_start = trail.ledge_of(race.length) + 1 - room
    return trail._replace(lowest=max(0, min(trail.ledge_of(followed) - behind, highest_start)))


def draw_ground(canvas: Canvas, trail: Trail) -> None:
    """Draws all that never changes: the mountain, and every square in sight."""
    if canvas.has_pixels:
        _paint_mountain(canvas, trail)
    else:
        _draw_ledges(canvas, trail)
    for square in trail.in_sight():
        _draw_square(canvas, trail, square, _ground_of(trail.race, square, canvas.has_pixels))


def _paint_mountain(canvas: Canvas, trail: Trail) -> None:
    squares = trail.in_sight()
    summit = trail.feet(squares[-1])[1] - trail.ledge_height - 1
    easel = paint_terraces(trail.width, 2 * trail.height, summit, trail.across * trail.square_width)
    for square in squares if trail.square_width > _WIDTH_FOR_NAMES else ():
        paint_edge(easel, trail.feet(square), trail.square_width)
    for square in squares[trail.across - 1 :: trail.across]:
        if square < trail.race.length:
            paint_turn(easel, trail.feet(square), trail.square_width, 2 * trail.ledge_height)
    if trail.race.length in squares:
        x, y = trail.place(trail.race.length)
        top = 2 * (y + 1 - trail.part(canvas, trail.race.length).height)
        paint_summit(easel, x, top, trail.square_width)
    canvas.paint(easel.picture())


def _draw_ledges(canvas: Canvas, trail: Trail) -> None:
    """Draws the trail in characters, between two lines, which open where it turns uphill."""
    squares, peaks = trail.in_sight(), art("race", "mountains")
    if trail.place(squares[-1])[1] - trail.ledge_height >= peaks.height:
        peaks.draw(canvas, (canvas.width - peaks.width) // 2, 0)
    for square in squares:
        x, y = trail.place(square)
        is_turn = (square - START) % trail.across == trail.across - 1 and square < trail.race.length
        rows = trail.part(canvas, square).height
        for row in range(y + 1 - (trail.ledge_height if is_turn else rows), y + 1):
            canvas.put(x, row, "│" + " " * (trail.square_width - 1) + "│", "rock")
        if not is_turn:
            canvas.put(x + 1, y - rows, "_" * (trail.square_width - 1), "rock")


def _ground_of(race: Race, square: int, has_pixels: bool) -> str:
    """Returns a square's role."""
    if square in race.slide_ends:
        return slide_name(square, race.slide_ends[square])
    if square == race.length:
        return "face"
    if not has_pixels:
        return "text"
    return "path" if square % 2 else "pale_path"


def _draw_square(canvas: Canvas, trail: Trail, square: int, role: str) -> None:
    inside = trail.part(canvas, square)
    inside.fill(role)
    is_rope_end = any(start < end == square for start, end in trail.race.slides)
    is_lit = role in ("selected", "danger")
    trail.label_row(canvas, square).put(0, 0, str(square), "rope" if is_rope_end and not is_lit else role)
    above = inside.split_rows(-1)[0]
    if end := trail.race.slide_ends.get(square):
        name, mark = slide_name(square, end), slide_mark(square, end)
        lines = [name, mark] if trail.square_width >= _WIDTH_FOR_NAMES else [mark]
        above.paragraph(inside.width - trail.label_row(canvas, square).width, above.height - len(lines), lines, role)
    elif square == trail.race.length and canvas.has_pixels:
        above.paragraph(0, 0, [("▀▄" * above.width)[: above.width]] * above.height, role)
    elif square == trail.race.length:
        above.centre(0, "TOP", role)


def light_landings(canvas: Canvas, trail: Trail, start: int, faces: Iterable[Gait]) -> None:
    """Lights the squares that those faces reach. Where mud or a rope leads on, the number at its end is lit too."""
    race, in_sight = trail.race, trail.in_sight()
    for gait in faces:
        step, landing = race.step(start, gait), race.landing(start, gait)
        role = "danger" if landing < step else "selected"
        if step in in_sight:
            _draw_square(canvas, trail, step, role)
        if landing in in_sight:
            trail.label_row(canvas, landing).put(0, 0, str(landing), role)


def draw_marks(canvas: Canvas, trail: Trail, marks: Iterable[tuple[Iterable[int], str, str]]) -> None:
    """Puts marks after the squares' numbers. Each mark is some squares, a character and its role."""
    marks = [(set(squares), character, role) for squares, character, role in marks]
    for square in trail.in_sight():
        if here := [(character, role) for squares, character, role in marks if square in squares]:
            row = trail.label_row(canvas, square)
            spot = row.part(min(len(f"{square} "), row.width - len(here)), 0, len(here), 1)
            spot.fill("base")
            spot.spans(0, 0, *here)


def uncover_slide(canvas: Canvas, trail: Trail, square: int) -> None:
    """Puts the mark of mud or a rope in place of the square's number, since a bitten hare can stand there."""
    if end := trail.race.slide_ends.get(square):
        trail.label_row(canvas, square).put(0, 0, slide_mark(square, end), slide_name(square, end))
