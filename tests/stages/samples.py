"""Stages whose figures come from an independent calculation, and strategies that make any stage."""

from hypothesis import assume
from hypothesis import strategies as st

from arcade.engine.stage import Fields
from arcade.errors import BadInputError
from arcade.games.planets.stage import QUESTS
from tests.support.games import ARCADE


def setup_of(text):
    return ARCADE[Fields.parse(text).word("game", ARCADE.names)].stage_setup(text)


def race_text(top="", dice=None, slides=None):
    tables = {"tortoise": dice, "slides": slides}
    lines = ['game = "race"', 'name = "Test"', *top.split("; ")]
    for name, table in tables.items():
        lines += [f"[{name}]", *(f"{key} = {value}" for key, value in table.items())] if table else []
    return "\n".join(lines) + "\n"


def chase_text(rows, top=""):
    return "\n".join(['game = "chase"', 'name = "Test"', *top.split("; "), 'map = """', *rows.split(), '"""\n'])


def sky_text(top, planets):
    tables = (f'{{ at = [{x}, {y}], life = {life}, factor = {f}, quest = "{q}" }},' for x, y, life, f, q in planets)
    return "\n".join(['game = "planets"', 'name = "Test"', *top.split("; "), "planet = [", *tables, "]\n"])


RACE = race_text(
    "length = 30; bite = 6; hare = [0, 1, 2, 3, 4, 5]",
    {"plod": [1, 2], "trot": [0, 1, 3], "lunge": [-6, -4, 5, 8]},
    {3: 1, 11: 5, 13: 4, 16: 9, 20: 15, 22: 18},
)
RUNNER = chase_text("##GGG..G .1...... ~.#.~... ........ ...##... ......1. C#....#R", "turns = 40")
CHASER = chase_text("G.GG..GG ........ #..~..#. .#...1.# ~....... ..1...#. C#..#..R", 'play = "chaser"; turns = 40')
SKY = sky_text(
    "fuel = 4000; scan = 1000",
    [
        (700, -200, 9, 4000, "guess"),
        (-900, 100, 1, 4000, "stones"),
        (1000, 700, 1, 8000, "guess"),
        (-900, -600, 2, 8000, "addition"),
        (-1400, 700, 9, 4000, "stones"),
        (2000, -400, 6, 2000, "codebreaker"),
        (-800, -800, 6, 15000, "stones"),
        (0, 800, 4, 8000, "addition"),
    ],
)


@st.composite
def races(draw, longest=30):
    length = draw(st.integers(10, longest))
    die = st.lists(st.integers(-4, 8), min_size=1, max_size=5)
    dice = dict(zip("abcd", draw(st.lists(die, min_size=1, max_size=4)), strict=False))
    slides = draw(st.dictionaries(st.integers(2, length - 1), st.integers(1, length - 1), max_size=5))
    top = f"length = {length}; carrots = {draw(st.integers(0, 2))}; bite = {draw(st.integers(0, 9))}"
    slides = {start: end for start, end in slides.items() if end not in slides}
    return race_text(f"{top}; hare = {[*draw(die), 5]}", dice, slides)


@st.composite
def chases(draw, widest=9):
    width, height = draw(st.integers(4, widest)), draw(st.integers(4, widest))
    marks = "RCG" + draw(st.sampled_from(["", "11", "1122"])) + draw(st.text("#~G", max_size=width * height // 3))
    cells = "".join(draw(st.permutations(marks.ljust(width * height, "."))))
    rows = " ".join(cells[start : start + width] for start in range(0, len(cells), width))
    side = draw(st.sampled_from(["runner", "chaser"]))
    return chase_text(
        rows, f'play = "{side}"; max_move = {draw(st.integers(1, 4))}; turns = {draw(st.integers(2, 14))}'
    )


@st.composite
def skies(draw, most=6):
    spot = st.tuples(st.integers(-9, 9), st.integers(-9, 9)).filter(any)
    spots = draw(st.lists(spot, min_size=2, max_size=most, unique=True))
    rest = st.tuples(st.integers(1, 9), st.integers(1, 5000), st.sampled_from(list(QUESTS)))
    top = f"fuel = {draw(st.integers(5, 45))}; scan = {draw(st.integers(0, 14))}"
    return sky_text(top, [(*at, *draw(rest)) for at in spots])


def legal(texts):
    """The set-ups of those that are not refused."""

    def attempt(text):
        try:
            return setup_of(text)
        except BadInputError:
            return assume(False)

    return texts.map(attempt)


STAGES = {"race": legal(races()), "chase": legal(chases()), "planets": legal(skies())}
