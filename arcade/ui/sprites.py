"""Sprites from assets/sprites. palette.txt there describes the files."""

from functools import cache, lru_cache

from arcade.resources import asset_sections
from arcade.ui.art import art
from arcade.ui.canvas import Canvas
from arcade.ui.pixels import CLEAR, Colour, Easel, Picture, colour

_MOST_ZOOM = 6
_LETTER_WIDTH, _LETTER_HEIGHT = 4, 5  # with the gap after each


@cache
def palette() -> dict[str, Colour]:
    """The colour that each letter stands for."""
    entries = (line.split() for line in asset_sections("sprites/palette.txt")["palette"][1])
    return {".": CLEAR} | {letter: colour(code) for letter, code, *_ in entries}


@cache
def _drawings(file: str, name: str) -> list[list[Picture]]:
    """As [size, frame], smallest first."""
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
    """The largest form of a sprite that fits in that many pixels, or else its smallest."""
    drawings = [frames[frame % len(frames)] for frames in _drawings(file, name)]
    forms = [(drawing, 1) for drawing in drawings]
    # The smallest drawing is too coarse to enlarge, unless there is no other.
    forms += [(drawing, zoom) for zoom in range(2, _MOST_ZOOM + 1) for drawing in drawings[1:] or drawings]
    fitting = [(each, zoom) for each, zoom in forms if each.width * zoom <= width and each.height * zoom <= height]
    drawing, zoom = max(fitting, key=lambda form: form[0].height * form[1], default=forms[0])
    return drawing.zoomed(zoom)


def draw_figure(canvas: Canvas, file: str, name: str, frame: int = 0) -> None:
    """Stands a figure at the bottom of a canvas: its sprite, or without pixels its character art."""
    if canvas.has_pixels:
        picture = sprite(file, name, canvas.width, 2 * canvas.height, frame)
        canvas.paint(picture, (canvas.width - picture.width) // 2, 2 * canvas.height - picture.height)
    else:
        drawing = art(file, name)
        drawing.draw(canvas, (canvas.width - drawing.width) // 2, canvas.height - drawing.height)


def _alphabet() -> str:
    return asset_sections("sprites/arcade.txt")["letters"][0]


def can_letter(text: str) -> bool:
    """Whether there is a large letter for each character."""
    return set(text.upper()) <= set(f"{_alphabet()} ")


@lru_cache(maxsize=64)
def lettering(text: str, ink: str, zoom: int) -> Picture:
    """Words in large capitals on a dark plate, which can be read over anything. `ink` is a letter of the palette."""
    letters = dict(zip(_alphabet(), _drawings("arcade", "letters")[0], strict=True))
    easel = Easel(_LETTER_WIDTH * len(text) * zoom - zoom + 4, _LETTER_HEIGHT * zoom + 2, palette()["k"])
    for place, character in enumerate(text.upper()):
        if character in letters:
            easel.paste(letters[character].tinted(palette()[ink]).zoomed(zoom), 2 + place * _LETTER_WIDTH * zoom, 1)
    return easel.picture()


def shout(canvas: Canvas, text: str, ink: str = "y") -> None:
    """Marks a big moment with a word in the middle of a canvas, as large as fits."""
    zoom = min((canvas.width - 4) // (_LETTER_WIDTH * len(text)), (2 * canvas.height - 2) // _LETTER_HEIGHT, 4)
    if canvas.has_pixels and zoom > 0:
        words = lettering(text, ink, zoom)
        canvas.paint(words, (canvas.width - words.width) // 2, canvas.height - words.height // 2 - 1)
    else:
        canvas.centre(canvas.height // 2, f" {text} ", "selected")
