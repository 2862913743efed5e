"""The chase's board: its figures are true, and all that a choice depends on is in sight."""

import random
import re
from contextlib import suppress
from fractions import Fraction
from itertools import product

import pytest

from arcade.engine.dice import Draws
from arcade.errors import BadInputError
from arcade.games.chase.prospects import escape_chance, least_catch_chance, prospects
from arcade.games.chase.stage import draft
from arcade.games.chase.stalemates import nudged, outright_chances
from arcade.play.stages import find
from arcade.rules.chase import CHASER, RUNNER, STALEMATE, ChaseState, Direction, Stride
from tests.scenes.test_look import spoilt_words
from tests.stages.samples import chase_text, setup_of
from tests.support.games import ARCADE, WHOLE_TOUR, after, chase, coach_of, narrator_of
from tests.support.rig import lines_of

YARD = "G..#G .1.~. ..... ...1. C...R"
TOUR = [setup for setup in WHOLE_TOUR if setup.rules.name == "chase"]


def yard(top="turns = 20"):
    return setup_of(chase_text(YARD, top))


def extreme(width, height, side):
    rows = ["G123456789".ljust(width, "~")[:width], *["." * width] * (height - 2), "C" + "." * (width - 2) + "R"]
    rows[1] = rows[0].replace("G", "#")
    return setup_of(chase_text(" ".join(rows), f'play = "{side}"; max_move = 9; turns = 4'))


def drafts(count):
    """Boards as the generator draws them, before it asks whether they are deep."""
    setups = []
    for seed in range(count):
        with suppress(BadInputError):
            setups.append(setup_of('game = "chase"\nname = "Test"\n' + draft(Draws(seed, "test"))))
    assert len(setups) > count / 2
    return setups


def every_throw(rules):
    return [Stride(way, distance) for way in Direction for distance in range(1, rules.max_move + 1)]


def test_the_chances_of_a_catch_and_an_escape_agree_with_counting_every_throw():
    rules = yard().rules
    board, throws = rules.board, every_throw(rules)
    for runner, chaser in random.Random(1).sample(list(product(board.tiles, repeat=2)), 25):
        pairs = list(product([board.landing(runner, throw) for throw in throws], repeat=2))
        catches = {
            square: len({throw.distance for throw in throws if board.landing(chaser, throw) == square})
            for square in board.tiles
            if square not in board.goals()
        }
        caught = sum(min(catches.get(square, 0) for square in pair) for pair in pairs)
        escapes = sum(any(square in board.goals() for square in pair) for pair in pairs)
        assert least_catch_chance(rules, runner, chaser) == Fraction(caught, len(pairs) * rules.max_move)
        assert escape_chance(rules, runner) == Fraction(escapes, len(pairs))


def test_an_option_says_its_risk_whatever_else_it_says():
    rules = yard().rules
    view = after(rules, "north 2", "east 1", start=ChaseState(runner=(3, 3), chaser=(0, 1)))
    assert prospects(rules, view)[0] == ["the Chaser catches 1 in 3", "2 moves from a goal", "stops in the mud"]
    view = after(rules, "north 1", "south 2", start=ChaseState(runner=(3, 4), chaser=(0, 4)))
    assert prospects(rules, view) == [
        ["safe this turn", "2 moves from a goal", "through portal a"],
        ["the Chaser catches 1 in 3", "3 moves from a goal", "goes nowhere"],
    ]


def test_a_move_says_when_the_clock_leaves_no_way_to_a_goal():
    rules = yard("turns = 4").rules
    north, west = prospects(rules, after(rules, "north 1", "west 2"))
    assert (north[1], west[1]) == ("then a goal 16%", "no goal in time")


def test_two_offers_that_are_one_move_say_so():
    rules = yard().rules
    assert prospects(rules, after(rules, "east 1", "south 3"))[1] == ["safe this turn", "the same square as 1"]


def test_a_stalemate_has_its_own_part_of_the_bar(rig):
    setup = find(ARCADE, "beat-the-bell", None)
    coach, start = coach_of(setup), setup.rules.start()
    chances = outright_chances(coach.chances(start)[RUNNER], ARCADE["chase"].coach(nudged(setup.rules)), start)
    shares = coach.odds().shares
    assert shares[STALEMATE] > 0.01
    assert chances == pytest.approx({side: shares[side] for side in (RUNNER, CHASER)}, abs=0.002)
    shown = re.findall(r"(?:Runner|Chaser|Stalemate) (\d+)%", rig.start(setup, 1).press("enter").settle().text)
    assert len(shown) == 3
    assert sum(map(int, shown)) == pytest.approx(100, abs=1)


def test_the_chaser_is_told_where_the_runner_can_go_in_plain_mode_too(rig):
    setup = yard('play = "chaser"; turns = 20')
    rig.start(setup, 1).press("enter").settle()
    told = " ".join(narrator_of(setup).question(rig.live.view)).partition("can go next to")[2].partition(".")[0]
    board = "".join(line[:44] for line in rig.text.splitlines())
    assert len(re.findall(r"\d+%", told)) > 2
    assert sorted(re.findall(r"\d+%", board)) == sorted(re.findall(r"\d+%", told))


def play_and_check(rig, setup, size, has_pixels):
    rig.manager.size, rig.manager.has_pixels = size, has_pixels
    if rig.start(setup, 2).scene == "StageIntroScene":
        assert not spoilt_words(rig.frame)
        assert "Page 1" not in rig.text, "the briefing needs a second page"
        rig.press("enter")
    for _ in range(3):
        if rig.settle().scene != "GameScene":
            return
        text = "\n".join(lines_of(rig.frame))
        assert not spoilt_words(rig.frame), text
        for notes in prospects(setup.rules, rig.live.view):
            assert all(note in text for note in notes), text
        rig.make(rig.live.coach.best_move(rig.live.view))


@pytest.mark.slow
@pytest.mark.parametrize("has_pixels", [True, False], ids=["pixels", "characters"])
def test_nothing_is_cut_off_on_the_tour_or_a_generated_stage(rig, has_pixels):
    for setup in [*TOUR, *drafts(6)]:
        play_and_check(rig, setup, (80, 24), has_pixels)


@pytest.mark.slow
@pytest.mark.parametrize("size", [(80, 24), (120, 36), (160, 48)])
@pytest.mark.parametrize("side", [RUNNER, CHASER])
def test_nothing_is_cut_off_on_the_most_extreme_boards(rig, size, side):
    stages = [extreme(width, height, side) for width, height in product((4, 16), repeat=2)]
    for setup, has_pixels in product([*stages, chase(side), chase(side, size=16, max_move=9, turns=4)], (True, False)):
        play_and_check(rig, setup, size, has_pixels)
