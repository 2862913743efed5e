"""A race stage's board has everything that a decision depends on, at any size and in both looks."""

import random
import re
from itertools import product

import pytest

from arcade.engine.game import Beat
from arcade.games.race.board import draw_board, draw_course
from arcade.games.race.pieces import Leg, legs_of
from arcade.games.race.scenery import poster
from arcade.games.race.trail import trail_for
from arcade.play.generator import generate
from arcade.play.stages import setup_in
from arcade.rules.race import Die, Gait, Race, RaceState
from arcade.ui.canvas import Frame
from arcade.ui.moment import Mark, Moment
from arcade.ui.sprites import sprite
from tests.support.games import ARCADE, WHOLE_TOUR, after, narrator_of, walk
from tests.support.rig import lines_of

SETUPS = [setup for setup in WHOLE_TOUR if setup.rules.name == "race"]
ROOMS = (80, 20), (120, 31), (160, 43)  # what the board is given at 80x24, 120x36 and 160x48


def die(name, *faces):
    return Die(name, tuple(Gait("", squares) for squares in faces))


SMALL = Race(24, 0, (die("plod", 1, 2), die("leap", -2, 5, 5)), die("hare", 1, 3), ((6, 2), (3, 12)), bite=4)
EXTREME = Race(
    length=200,
    carrots=5,
    dice=tuple(die(letter * 30, *range(-20 + n, 20 + n, 2)) for n, letter in enumerate("abcd")),
    hare_die=die("hare", *range(-5, 15)),
    slides=tuple((start, start + (11 if start % 4 else -11)) for start in range(20, 180, 2)),
    bite=100,
)


def board(race, moment, room=ROOMS[0], has_pixels=True, aimed=0):
    frame = Frame(*room, has_pixels)
    draw_board(frame.canvas(), race, moment, aimed)
    assert not frame.lost, f"{frame.lost} had no row"
    for x, text, _ in (stroke for row in frame.rows for stroke in row if isinstance(stroke[1], str)):
        assert 0 <= x <= frame.width - len(text), f"{text!r} runs off the screen"
    return frame


def text_of(frame):
    return "\n".join(lines_of(frame))


def assert_all_is_shown(race):
    for room, has_pixels, square in product(ROOMS, (True, False), (1, race.length // 2 - 1, race.length - 1)):
        if square in race.slide_ends:
            continue
        view = race.start()._replace(tortoise=square)
        text = text_of(board(race, Moment(view, [], asking=True), room, has_pixels))
        for start, each in [*((square, each) for each in race.dice), (1, race.hare_die)]:
            for gait in each.faces:
                step, landing = race.step(start, gait), race.landing(start, gait)
                onwards = "" if step == landing else f"[▼▲]{landing}"
                assert re.search(rf"{abs(gait.squares)}►{step}{onwards}", text), f"{gait} is missing from\n{text}"


@pytest.mark.parametrize("setup", SETUPS, ids=lambda setup: setup.stage.name)
def test_every_face_on_the_tour_says_where_it_lands(setup):
    assert_all_is_shown(setup.rules)


@pytest.mark.parametrize("setup", SETUPS, ids=lambda setup: setup.stage.name)
def test_the_whole_of_a_tour_stage_is_in_sight_with_its_mud_and_ropes(setup):
    race = setup.rules
    for room, has_pixels in product(ROOMS, (True, False)):
        trail = text_of(board(race, Moment(race.start(), []), room, has_pixels)).partition("hare may land")[0]
        numbers = {int(number) for number in re.findall(r"(?<![▼▲\d])\d+", trail)}
        assert numbers == set(range(1, race.length + 1)), trail
        assert sorted(map(int, re.findall(r"[▼▲](\d+)", trail))) == sorted(race.slide_ends.values()), trail


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(6))
def test_every_face_of_a_generated_stage_says_where_it_lands(seed, tmp_path):
    path = tmp_path / "generated.toml"
    path.write_text(generate(ARCADE["race"], seed))
    assert_all_is_shown(setup_in(ARCADE, path).rules)


@pytest.mark.parametrize("has_pixels", [True, False])
def test_four_dice_of_twenty_faces_are_summarised_and_a_long_course_scrolls(has_pixels):
    view = EXTREME.start()._replace(tortoise=151, hare=5)
    text = text_of(board(EXTREME, Moment(view, [], asking=True), has_pixels=has_pixels))
    for wanted in ("-20 to +18", "-17 to +21", "mud 10 in 20", "151", "bite: back 100"):
        assert wanted in text, text
    assert re.search("H·+T", text), "the line has both animals, although the trail has only one"


def test_aiming_lights_the_squares_that_a_die_reaches():
    def lit(aimed):
        frame = board(SMALL, Moment(SMALL.start(), [], asking=True), aimed=aimed)
        strokes = (stroke for row in frame.rows for stroke in row if stroke[2] in ("selected", "danger"))
        return {int(text): role for _, text, role in strokes if text.isdigit()}

    assert lit(0) == {2: "selected", 3: "selected", 12: "selected"}
    assert lit(1) == {1: "selected", 6: "danger", 2: "danger"}


@pytest.mark.parametrize(("room", "has_pixels"), list(product(ROOMS, (True, False))))
def test_no_mark_hides_under_an_animal(room, has_pixels):
    view = SMALL.start()._replace(tortoise=7, hare=6)  # the hare was bitten back into the mud
    trail = text_of(board(SMALL, Moment(view, []), room, has_pixels)).partition("hare may land")[0]
    assert all(mark in trail.replace(" *", "*") for mark in ("7*", "9*", "▼2")), trail


def test_the_last_throw_is_lit_only_while_its_tick_is_on_screen():
    before = after(SMALL, "die leap", "tortoise 2")
    tick = Beat(before._replace(throw=None), None, after(SMALL, "hare 1", start=before))
    assert "+5►6▼2◄" in text_of(board(SMALL, Moment(tick.after, [tick], playing=True, progress=0.5)))
    asked = text_of(board(SMALL, Moment(tick.after, [tick], asking=True)))
    assert "Last tick: tortoise +5 to 6▼2, hare +1 to 2, bitten back to 1." in asked
    assert not re.search(r"\d◄", asked), asked
    assert legs_of(SMALL, tick)["tortoise"] == [Leg(1, 6, "1", hops=True), Leg(6, 2, "slip"), Leg(2, 2, "bite")]
    assert "OUCH!!!" in text_of(board(SMALL, Moment(tick.after, [tick], playing=True)))


@pytest.mark.parametrize("race", [SMALL, EXTREME, SETUPS[-1].rules], ids=["small", "extreme", "summit"])
def test_nothing_is_cut_off_at_any_instant_of_a_race(race):
    for view, move in walk(race, random.Random(1), most_moves=60):
        beats = [Beat(view, None, race.apply(view, move))] if move else []
        for progress, has_pixels in product((0, 0.3, 0.6, 0.9, 1), (True, False)):
            moment = Moment(beats[0].after if beats else view, beats, playing=True, progress=progress)
            for room in ROOMS[:2]:
                board(race, moment, room, has_pixels)


def test_a_review_marks_where_both_moves_land():
    frame, marks = Frame(80, 11), {"die leap": Mark("you 40%", "bad"), "die plod": Mark("best 50%", "good")}
    draw_course(frame.canvas(), SMALL, Moment(SMALL.start(), [], marks=marks))
    for wanted in ("2 *YB", "12 B", "Y = your move lands on 1 or 2", "B = the best move lands on 2 or 12"):
        assert wanted in text_of(frame), text_of(frame)


def test_a_result_shows_the_finish_and_turns_where_the_game_did():
    summit, frame = SETUPS[-1].rules, Frame(80, 11)
    assert trail_for(summit, 80, 10, 1).across == trail_for(summit, 80, 12, 1).across
    lost = summit.start()._replace(tortoise=30, hare=summit.length, ticks=9, picking=False)
    draw_course(frame.canvas(), summit, Moment(lost, []))
    assert str(summit.length) in text_of(frame), text_of(frame)


def test_a_scrolling_trail_keeps_the_tortoise_in_sight():
    for square in range(1, EXTREME.length + 1):
        assert square in trail_for(EXTREME, 80, 9, square).in_sight()


def test_plain_mode_gives_the_same_facts():
    narrator = narrator_of(SETUPS[-1])
    question = narrator.question(RaceState(tortoise=18, hare=15, picking=True))
    assert "  2 trot: +2 to 20, mud to 11; +3 to 21; +4 to 22, rope to 30; 22% bites" in question
    assert "  the hare: +3 to 18; +5 to 20, mud to 11; +6 to 21 (x3); +8 to 23" in question
    assert "A tie counts half." in " ".join(narrator.instructions())


@pytest.mark.parametrize("height", [6, 8, 10])
def test_the_hare_on_a_poster_has_its_head(height):
    ears = bytes(pixel for pixel in sprite("race", "hare-sit", 1, 1).rows[0] if pixel)
    assert any(row.count(ears[0]) == len(ears) for row in poster(29, height, True).rows[:3]), "its ears are cut off"
