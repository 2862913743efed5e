"""Sprites from assets/sprites (palette.txt there describes the files), character art, large letters and dice."""

from collections.abc import Sequence
from functools import cache, lru_cache
from itertools import groupby
from typing import NamedTuple

from arcade.resources import asset_sections
from arcade.ui.canvas import Canvas
from arcade.ui.pixels import CLEAR, Colour, Easel, Picture, colour

_MOST_ZOOM = 6
_LOUDEST = 4  # the zoom of a shout
_SPACE_WIDTH, _LETTER_HEIGHT = 2, 5
# For each number from 0 to 9, the places of its pips in a three by three grid.
_PIPS = ("", "4", "08", "048", "0268", "02468", "023568", "0234568", "01235678", "012345678")


class Art(NamedTuple):
    """A picture, as strokes from its top left corner."""

    width: int
    height: int
    strokes: tuple[tuple[int, int, str, str], ...]

    def draw(self, canvas: Canvas, x: int, y: int, role: str | None = None) -> None:
        """Draws the picture. The background shows around it, but not through it."""
        for dx, dy, text, own_role in self.strokes:
            if 0 <= y + dy < canvas.height:
                canvas.put(x + dx, y + dy, text, role or own_role)

    def centre(self, canvas: Canvas) -> None:
        """Draws it in the middle of a canvas."""
        self.draw(canvas, (canvas.width - self.width) // 2, (canvas.height - self.height) // 2)


def picture(lines: Sequence[str], colours: str = "text") -> Art:
    """Returns a picture from its lines, and a header that gives its roles."""
    main, *exceptions = colours.split()
    roles: dict[str, str] = {}
    for exception in exceptions:
        characters, _, role = exception.rpartition("=")
        roles |= dict.fromkeys(characters, role)
    strokes = []
    for y, line in enumerate(lines):
        x = len(line) - len(line.lstrip())
        for role, run in groupby(line.strip(), lambda character: roles.get(character, main)):
            text = "".join(run)
            strokes.append((x, y, text, role))
            x += len(text)
    return Art(max(map(len, lines), default=0), len(lines), tuple(strokes))


@cache
def art(file: str, name: str) -> Art:
    """Returns one picture from assets/art. Its header gives its role, then `characters=role` for the exceptions."""
    colours, lines = asset_sections(f"art/{file}.txt")[name]
    return picture(lines, colours or "text")


@cache
def palette() -> dict[str, Colour]:
    """Returns the colour that each letter stands for."""
    entries = (line.split() for line in asset_sections("sprites/palette.txt")["palette"][1])
    return {".": CLEAR} | {letter: colour(code) for letter, code, *_ in entries}


def _drawings(file: str, name: str) -> list[list[Picture]]:
    """Returns a sprite's frames for each size that it is drawn in, smallest first."""
    inks = palette()
    sections = asset_sections(f"sprites/{file}.txt")
    sizes = (lines for title, (_, lines) in sections.items() if title.partition(".")[0] == name)
    return [
        [
            Picture([bytes(map(inks.__getitem__, row)) for row in frame])
            for frame in zip(*(line.split() for line in lines), strict=True)
        ]
        for lines in sizes
    ]


@lru_cache(maxsize=512)
def sprite(file: str, name: str, width: int, height: int, frame: int = 0) -> Picture:
    """Returns the largest form of a sprite that fits in that many pixels, or else its smallest."""
    drawings = [frames[frame % len(frames)] for frames in _drawings(file, name)]
    forms = [(drawing, 1) for drawing in drawings]
    # The smallest drawing is too coarse to enlarge, unless there is no other.
    forms += [(drawing, zoom) for zoom in range(2, _MOST_ZOOM + 1) for drawing in drawings[1:] or drawings]
    fitting = [(each, zoom) for each, zoom in forms if each.width * zoom <= width and each.height * zoom <= height]
    drawing, zoom = max(fitting, key=lambda form: form[0].height * form[1], default=forms[0])
    return drawing.zoomed(zoom)


def draw_figure(canvas: Canvas, file: str, name: str, frame: int = 0) -> int:
    """Stands a figure at the bottom of a canvas: its sprite, or without pixels its character art. Returns its rows."""
    if canvas.has_pixels:
        return stand(canvas, sprite(file, name, canvas.width, 2 * canvas.height, frame))
    drawing = art(file, name)
    drawing.draw(canvas, (canvas.width - drawing.width) // 2, canvas.height - drawing.height)
    return drawing.height


def stand(canvas: Canvas, picture: Picture) -> int:
    """Paints a picture at the middle of a canvas's bottom edge, and returns how many rows it takes."""
    canvas.paint(picture, (canvas.width - picture.width) // 2, 2 * canvas.height - picture.height)
    return (picture.height + 1) // 2


def _alphabet() -> str:
    return asset_sections("sprites/arcade.txt")["letters"][0]


def can_letter(text: str) -> bool:
    """Returns whether there is a large letter for each character."""
    return set(text.upper()) <= set(f"{_alphabet()} ")


@lru_cache(maxsize=64)
def lettering(text: str, ink: str, zoom: int) -> Picture:
    """Returns words in large capitals with a dark outline. `ink` is a letter of the palette."""
    alphabet = dict(zip(_alphabet(), _drawings("arcade", "letters")[0], strict=True))
    space = Easel(_SPACE_WIDTH, _LETTER_HEIGHT).picture()
    letters = [alphabet.get(character, space) for character in text.upper()]
    line, x = Easel(sum(letter.width + 1 for letter in letters) - 1, _LETTER_HEIGHT), 0
    for letter in letters:
        line.paste(letter, x, 0)
        x += letter.width + 1
    return line.picture().tinted(palette()[ink]).zoomed(zoom).outlined(palette()["k"])


def shout(canvas: Canvas, text: str, ink: str = "y") -> None:
    """Marks a big moment with a word in the middle of a canvas, as large as fits."""
    for zoom in range(_LOUDEST, 0, -1) if canvas.has_pixels else ():
        words = lettering(text, ink, zoom)
        if words.width <= canvas.width and words.height <= 2 * canvas.height:
            canvas.paint(words, (canvas.width - words.width) // 2, canvas.height - (words.height + 1) // 2)
            return
    canvas.centre(canvas.height // 2, f" {text} ", "selected")


def _blank(size: int) -> Easel:
    easel = Easel(size, size)
    easel.box(1, 0, size - 2, size, palette()["w"])
    easel.box(0, 1, size, size - 2, palette()["w"])
    easel.box(1, size - 1, size - 2, 1, palette()["l"])
    return easel


@lru_cache(maxsize=32)
def die_face(pips: int, room: int) -> Picture:
    """Returns a die of at most that many pixels, or else the smallest there is. With 0 pips it is blank."""
    pip = max(1, (room + 2) // 6)
    gap = max(1, (room - 3 * pip) // 4)
    easel = _blank(3 * pip + 4 * gap)
    for place in _PIPS[pips]:
        row, column = divmod(int(place), 3)
        easel.box(gap + column * (pip + gap), gap + row * (pip + gap), pip, pip, palette()["R" if pips == 1 else "k"])
    return easel.picture()


def marked_face(mark: Picture, size: int) -> Picture:
    """Returns a die with a picture in place of pips."""
    easel = _blank(size)
    easel.paste(mark, (size - mark.width) // 2, (size - mark.height) // 2)
    return easel.picture()
