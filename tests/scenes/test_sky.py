"""A sky is drawn true, and shows what a route costs."""

import re
from itertools import permutations
from math import atan2, dist, hypot

import pytest

from arcade.engine.dice import Draws, daily_seed
from arcade.games.planets.layout import Layout
from arcade.games.planets.stage import draft
from arcade.play.generator import generate
from arcade.play.stages import tour_setup
from arcade.store.user_files import tour_of
from tests.scenes.test_look import spoilt_words
from tests.support.games import ARCADE

PLANETS = ARCADE["planets"]
TOUR = {stop.key: tour_setup(ARCADE, stop) for stop in tour_of("planets")}
CHART_SIZES = [(40, 36), (77, 58), (110, 74)]  # in pixels, in windows of 80x24, 120x36 and 160x48


def sky_of(keys):
    return PLANETS.stage_setup(f'game = "planets"\nname = "Test"\n{keys}')


@pytest.fixture(scope="module")
def skies():
    daily = PLANETS.stage_setup(generate(PLANETS, daily_seed("2026-12-29/stage", "")))
    return [daily, *TOUR.values(), *(sky_of(draft(Draws(seed, "sky"))) for seed in range(100))]


@pytest.mark.parametrize("size", CHART_SIZES)
def test_every_body_is_on_its_true_bearing_from_every_other(skies, size):
    for sky in (setup.rules for setup in skies):
        points = Layout(sky, *size).points
        for start, end in permutations(sky.bodies(), 2):
            east, north = (sky.spot(end)[axis] - sky.spot(start)[axis] for axis in (0, 1))
            right, up = points[end][0] - points[start][0], points[start][1] - points[end][1]
            pixels_off_course = abs(right * north - up * east) / hypot(east, north)
            assert min(east * right, north * up) >= 0, f"{end} is on the wrong side of {start} in {sky}"
            assert pixels_off_course < 1.5, f"more than rounding puts {end} off its bearing from {start} in {sky}"


@pytest.mark.parametrize("size", CHART_SIZES)
def test_a_ring_holds_just_the_planets_within_its_distance(skies, size):
    for sky in (setup.rules for setup in skies):
        plan = Layout(sky, *size)
        for body, other in permutations(sky.bodies(), 2):
            (x, y), (other_x, other_y) = ends = plan.points[body], plan.points[other]
            for light_years in (sky.scan, sky.fuel // 2):
                is_inside = dist(*ends) < plan.ring_radius(body, light_years, atan2(other_y - y, other_x - x))
                assert is_inside == (sky.distance(body, other) <= light_years), (body, other, light_years, sky)


@pytest.mark.slow
@pytest.mark.parametrize("has_pixels", [True, False])
def test_every_planet_is_named_on_the_chart_and_no_words_are_cut_off(rig, skies, has_pixels):
    far_apart = ", ".join(f'{{ at = [{x}, 0], factor = 9, quest = "addition" }}' for x in (*range(1, 9), 999_999))
    extreme = sky_of(f"fuel = 1000000\nscan = 500000\nplanet = [{far_apart}]")
    rig.manager.size, rig.manager.has_pixels = (80, 24), has_pixels
    for setup in [*skies[:20], extreme]:
        rig.start(setup, seed=1).settle().press(*[" ", "down"] * 6)
        chart = "\n".join(line[:40] for line in rig.text.splitlines()[1:19])
        named = {int(number) for number in re.findall(r"(?<!\d)\d(?![\d%])", chart)}
        assert named == set(setup.rules.bodies()[1:]), rig.text
        assert spoilt_words(rig.frame) == [], rig.text


def test_the_list_gives_the_distances_from_the_aimed_planet(rig):
    text = rig.start(TOUR["near-or-far"], seed=1).settle().press("down").text
    assert re.search(r"you +#2\n", text), text
    assert re.search(r"#3 Moss +33% +1,020 +413\n", text), text
    assert re.search(r"Then in reach +#3\n.*Lost at once +#1 \(22%\)\n", text), text


def test_each_answer_of_the_scanner_says_how_likely_it_is_and_what_is_then_in_reach(rig):
    text = rig.start(TOUR["the-scanner"], seed=1).settle().text
    assert re.search(r"If near \(33%\) +then #2\n.*If far \(56%\) +then #3 or #4\n.*Lost at once +#5", text), text


def test_a_route_loses_the_stop_that_it_falls_short_of(rig):
    text = rig.start(TOUR["near-or-far"], seed=1).settle().press("down", " ", "down", " ", "down").text
    assert re.search(r"Route loses +#1 \(22%\)\n", text), text


def test_a_pencilled_route_adds_up_its_fuel_and_enter_flies_its_first_leg(rig):
    rig.start(TOUR["near-or-far"], seed=1).settle().press("down", " ", "down", " ", "down")
    for row in ("Route +#2 +#3 +#1", "Fuel used +922 +1,335 +2,750", "Life found +44% +78% +short"):
        assert re.search(row, rig.text), rig.text
    assert re.search("Route +#2 +#1\n", rig.press("backspace").text), rig.text
    assert rig.press("enter").live.view.body == 2
