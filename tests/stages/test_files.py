"""Stage files, as people type them."""

import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from arcade.errors import BadInputError
from arcade.games.chase import stage as chase_stage
from arcade.games.planets import stage as sky_stage
from arcade.play.stages import find, setup_in
from tests.stages.samples import CHASER, RACE, RUNNER, SKY, chase_text, race_text, setup_of, sky_text
from tests.support.games import ARCADE, narrator_of

FORMS = {
    "upper": str.upper,
    "lower": str.lower,
    "no-break spaces": lambda text: text.replace(" = ", "\xa0=\xa0"),
    "quoted numbers": lambda text: re.sub(r"= (\d+)", r'= "\1"', text),
    "crlf": lambda text: text.replace("\n", "\r\n"),
    "indented": lambda text: text.replace("\n", "\n\t  "),
    "trailing": lambda text: text.replace("\n", "  \n"),
    "spaced": lambda text: text.replace("\n", "\n\n").rstrip(),
}
OVER_A_PORTAL = "G##1 1### R#C. ####"
TWO = [(1, 1, 1, 1, "guess"), (2, 2, 1, 1, "doors")]


def load(tmp_path, data):
    (tmp_path / "s.toml").write_bytes(data if isinstance(data, bytes) else data.encode())
    return setup_in(ARCADE, tmp_path / "s.toml", "s.toml")


@pytest.mark.parametrize("text", [RACE, CHASER, SKY], ids=["race", "chase", "sky"])
def test_it_means_the_same_however_it_was_typed_and_saved(tmp_path, text):
    for form in FORMS.values():
        for encoding in ("utf-8", "utf-8-sig", "utf-16"):
            setup = load(tmp_path, form(text).encode(encoding))
            assert (setup.rules, setup.people) == (setup_of(text).rules, setup_of(text).people)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "'game' is missing"),
        ("game = race", "line 1: not valid TOML: Unexpected character: 'r'; text goes in quotes"),
        ('game = "rase"', "line 1: game must be race, planets or chase, not 'rase' (did you mean 'race'?)"),
        ('game = "race"\nname = 3', "line 2: name must be text in quotes, not '3'"),
        ('game = "race"\nname = " "', "line 2: the name is empty"),
        (race_text("lenght = 3"), "line 3: 'lenght' is not a key here (did you mean 'length'?)"),
        (race_text("zzz = 3"), "line 3: 'zzz' is not a key here (it takes game, name, about, length, tortoise, hare,"),
        (race_text("bite = 1; BITE = 2"), "line 4: 'bite' is given twice"),
        (race_text("bite = 1; length = 9"), "line 4: length must be a whole number from 10 to 200, not '9'"),
        (race_text("hare = []"), "line 3: hare must be a list of 1 to 20 faces"),
        (race_text("hare = [1.5]"), "line 3: a face must be a whole number from -20 to 20, not '1.5'"),
        (race_text("tortoise = [1]"), "line 3: [tortoise] must be a table of keys and values"),
        (race_text("", {"a": [1], "b": [21]}), "line 6: [tortoise]: a face must be"),
        (race_text("", {name: [1] for name in "abcde"}), "line 4: [tortoise] must have 1 to 4 dice, not 5"),
        (race_text("", {"a": [1], "hare": [2]}), "line 6: [tortoise]: 'hare' belongs above the first line in square"),
        (race_text("", {"2": [1]}), "line 5: [tortoise]: a die cannot be called '2'"),
        (race_text("", None, {1: 5}), "line 5: [slides]: a slide's start must be a whole number from 2 to 69, not '1'"),
        (race_text("", None, {5: 70}), "line 5: [slides]: a slide's end must be a whole number from 1 to 69, not '70'"),
        (race_text("", None, {5: 2, "05": 3}), "line 6: [slides]: two slides start on 5"),
        (race_text("", None, {9: 2, 12: 9}), "line 6: [slides]: the slide from 12 ends on 9, where a slide starts"),
        (race_text("hare = [0]", {"go": [1], "wait": [0]}), "the race could go on for ever, as from the tortoise on 1"),
        (race_text("length = 10; hare = [0]", {"a": [1, 2]}, {8: 2, 9: 2}), "the race could go on for ever"),
        (race_text("hare = [-3, -3, 1]", {"a": [-2, -2, 1]}), "the race could hardly end"),
        (chase_text("G... ... .... C..R"), "line 6: this row of the map has 3 squares, and others have 4"),
        (chase_text("G... .... .x.. C..R"), "line 7: 'x' is not a mark of the map: use . G # ~ R C or 1 to 9"),
        (chase_text("G... .... C..R"), "line 4: the map must be 4 to 16 squares each way, not 4 by 3"),
        (chase_text("G" * 17 + " C" + "." * 15 + "R"), "line 4: the map must be 4 to 16 squares each way, not 17 by 2"),
        (chase_text(""), "line 4: the map must be 4 to 16 squares each way, not 0 by 0"),
        (chase_text("G... .x.. .... C..R", "# .x.."), "line 6: 'x' is not a mark of the map"),
        (chase_text("G... ...R ...R R..C"), "line 8: the map needs one R, where the Runner starts, and has 3"),
        (chase_text(OVER_A_PORTAL, "max_move = 1"), "line 4: the Runner cannot reach any goal"),
        (chase_text("G... .1.. .... C..R"), "line 6: portal 1 has no twin"),
        (chase_text("G... .11. ..1. C..R"), "line 7: portal 1 is there 3 times"),
        (chase_text("G... R... .... C..R"), "line 8: the map needs one R, where the Runner starts, and has 2"),
        (chase_text("G... .... .... ...R"), "line 4: the map needs one C, where the Chaser starts, and has 0"),
        (chase_text(".... .... .... C..R"), "line 4: the map needs a goal, G"),
        (chase_text("G#.. ##.. .... C..R"), "line 4: the Runner cannot reach any goal"),
        (chase_text("G... .... .... C..R", 'play = "both"'), "line 3: play must be runner or chaser, not 'both'"),
        (sky_text("fuel = 9", TWO[:1]), "line 4: planet must be a list of 2 to 9 planets"),
        (sky_text("fuel = 1", TWO), "line 3: fuel for 1 light years reaches no planet"),
        (sky_text("fuel = 9", [*TWO, TWO[0]]), "line 7: planet 3: planet 1 is at [1, 1] already"),
        (sky_text("fuel = 9", [*TWO, (0, 0, 1, 1, "dice")]), "line 7: planet 3: Earth is at [0, 0] already"),
        (sky_text("fuel = 9", [*TWO, (5, 0, 0, 1, "dice")]), "line 7: planet 3: life must be a whole number from 1"),
        (sky_text("fuel = 9", TWO).replace("doors", "door"), "line 6: planet 2: quest must be guess, evil guess,"),
        (sky_text("fuel = 9", TWO).replace("factor = 1, ", ""), "line 5: planet 1: 'factor' is missing"),
        (RACE + "#" * 65_536, "the file is over 64 KiB"),
    ],
    ids=lambda value: "".join(filter(str.isalpha, value[-24:])),
)
def test_a_wrong_file_gets_one_line_with_the_place_and_the_cause(tmp_path, text, message):
    with pytest.raises(BadInputError) as error:
        load(tmp_path, text)
    assert str(error.value).startswith(f"s.toml: {message}")


def test_a_chase_has_the_largest_map_and_the_figures_that_its_file_gives():
    rows = " ".join(["G" * 16, *["." * 16] * 14, "C" + "." * 14 + "R"])
    rules = setup_of(chase_text(rows, "max_move = 1; turns = 7")).rules
    assert (len(rules.board.rows), rules.max_move, rules.turns) == (16, 1, 7)


def test_a_goal_may_take_the_longest_move_to_reach():
    assert setup_of(chase_text(OVER_A_PORTAL, "max_move = 2")).rules.max_move == 2


def test_what_can_never_be_reached_is_worth_a_warning():
    assert chase_stage.warnings(setup_of(RUNNER).rules) == []
    assert chase_stage.warnings(setup_of(chase_text("G.#G ...# ##.. C#.R")).rules) == [
        "the Chaser is walled in, and can never reach the Runner",
        "the Runner can never reach the goal in row 1, column 4",
    ]
    sky = setup_of(sky_text("fuel = 9", [(9, 0, 1, 1, "dice"), (10, 0, 1, 1, "dice")])).rules
    assert sky_stage.warnings(sky) == ["planet 2 can never be reached: it is 10 light years away, with fuel for 9"]


def test_a_trap_that_cannot_be_reached_is_no_fault():
    assert setup_of(race_text("length = 11; hare = [0]", {"a": [2]}, {4: 2})).people == ()


def test_its_words_are_never_escape_sequences():
    text = race_text('about = "a\\u001b[2J\\nb"', {'"\\u009bx"': [1], "b": [2]}).replace("Test", "\\u001b]0;x\\u0007")
    setup = setup_of(text)
    words = [
        setup.mode,
        setup.stage.name,
        *narrator_of(setup).instructions(),
        *setup.rules.choices(setup.rules.start()),
    ]
    assert all(line.isprintable() for line in words)


@given(
    st.sampled_from([RACE, RUNNER, SKY]),
    st.integers(0, 400),
    st.integers(0, 9),
    st.text('0-9 \n"[]{}=,.#RGa', max_size=4),
)
def test_any_edit_is_understood_or_refused_in_one_line(text, at, cut, typed):
    at %= len(text)
    try:
        outcome = setup_of(text[:at] + typed + text[at + cut :]).mode
    except BadInputError as error:
        outcome = str(error)
    assert outcome.isprintable()


def test_a_name_is_the_tours_or_the_folders_and_a_server_reaches_no_other_file(tmp_path):
    folder = tmp_path / "stages"
    folder.mkdir()
    for path in (folder / "Ours.toml", folder / "mudslide.toml", tmp_path / "private.toml"):
        path.write_text(RACE)
    modes = [
        find(ARCADE, name, folder, names_only=True).mode
        for name in ("tour:Mudslide", "first bite", "ours", "mudslide.toml")
    ]
    assert modes == ["tour mudslide", "tour first-bite", "stage Test", "stage Test"]
    assert find(ARCADE, str(tmp_path / "private.toml"), folder).mode == "stage Test"
    for name in (str(tmp_path / "private.toml"), "../private", "../private.toml"):
        with pytest.raises(BadInputError, match="there is no stage called"):
            find(ARCADE, name, folder, names_only=True)


PLANETS_UNDER_HEADINGS = """game = "planets"
name = "Test"
[[planet]]
at = [1, 1]
factor = 1
quest = "guess"
name = " Ice "
[[planet]]
at = [2, 2]
factor = 1
quest = "doors"
"""


def test_a_planet_may_have_a_name():
    assert [planet.name for planet in setup_of(PLANETS_UNDER_HEADINGS).rules.planets] == ["Ice", ""]


@pytest.mark.parametrize(
    ("at", "message"),
    [("[2, 2, 2]", "line 9: planet 2: at must be .*whole numbers"), ("[2, 0.5]", "line 9: planet 2: a coordinate")],
)
def test_a_fault_under_a_heading_names_its_planet_and_line(at, message):
    with pytest.raises(BadInputError, match=message):
        setup_of(PLANETS_UNDER_HEADINGS.replace("[2, 2]", at))


MAP_UNDER_ITS_LIKENESS = '''game = "chase"
name = "G..X"
about = "G..X"
map = """
G..X
....
....
R..C
"""
'''
PLANETS_IN_A_LIST = """game = "planets"
name = "Test"
planet = [
  { factor = 1, at = [1, 1], quest = "guess" },
  { factor = 1, at = [2, 2] },
]
"""
WITH_LATE_PLACES = PLANETS_UNDER_HEADINGS.replace("at = [2, 2]\nfactor = 1\n", "factor = 0\nat = [2, 2]\n")
SHORT_RACE = 'game = "race"\nname = "Test"\nlength = 20\n'


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (MAP_UNDER_ITS_LIKENESS, "line 5: 'X' is not a mark of the map"),
        (MAP_UNDER_ITS_LIKENESS.replace("\nG..X", "\nG. ."), "line 5: ' ' is not a mark of the map"),
        (MAP_UNDER_ITS_LIKENESS.replace("\nG..X", "\nG...") + "max-move = 0", "line 10: max"),
        (PLANETS_IN_A_LIST, "line 5: planet 2: 'quest' is missing"),
        (WITH_LATE_PLACES, "line 9: planet 2: factor"),
        (PLANETS_UNDER_HEADINGS.replace("[2, 2]", "[2]"), "line 9: planet 2: at must be a list of 2 whole numbers"),
        ('game = "planets"\nname = "Test"\n\nplanet = [1, 2]', "line 4: planet 1 must be a table"),
        (SHORT_RACE + "[slides]\n5 = 2\nbite = 3", r"line 6: \[slides\]: 'bite' belongs above"),
        (SHORT_RACE + "bite = 1\n[tortoise]\na = [1]\nbite = [3]", r"line 7: \[tortoise\]: 'bite' belongs above"),
    ],
)
def test_a_fault_is_placed_on_its_own_line_and_not_on_one_like_it(text, message):
    with pytest.raises(BadInputError, match=f"^{message}"):
        setup_of(text)


def test_a_tortoise_may_have_four_dice_and_no_more():
    four = SHORT_RACE + "[tortoise]\na = [1]\nb = [2]\nc = [3]\nd = [4]\n"
    assert len(setup_of(four).rules.dice) == 4
    with pytest.raises(BadInputError, match="1 to 4 dice, not 5"):
        setup_of(four + "e = [5]")


def test_a_stage_inside_a_replay_is_held_to_the_same_size():
    full = (SHORT_RACE + "#").ljust(64 * 1024, "x")
    assert setup_of(full).rules.length == 20
    with pytest.raises(BadInputError, match=r"^the stage is over 64 KiB$"):
        setup_of(full + "x")
