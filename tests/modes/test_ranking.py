"""Which games count, in which tables, and for which stars. These call the functions directly."""

from dataclasses import replace

import pytest

from arcade.analysis.review import Decision, Review
from arcade.modes.classic.mode import Classic, tables_for
from arcade.modes.daily.mode import Daily
from arcade.modes.tour.mode import Stars, Tour, star_goals, stars_for
from arcade.modes.versus.hot_seat import HotSeat, as_game_of_match
from arcade.play.mode import Advantages, Mode, mode_of
from arcade.play.stages import find
from arcade.store.scores import Measure, ScoreTable
from tests.stages.samples import SKY, setup_of
from tests.support.games import ARCADE, ROUTES, chase, game_of, pig, play_out, race, seed_with_life_on, voyage

TOUR_SKY = find(ARCADE, "last-drop", None)


@pytest.mark.parametrize(
    ("setup", "counts"),
    [
        (race(), True),
        (chase("runner"), True),
        (voyage(), True),
        (TOUR_SKY, True),
        (race(length=30), False),
        (chase("both"), False),
        (setup_of(SKY), False),
        (replace(race(), opening=("tortoise 1",)), False),
        (replace(race(), is_reseated=True), False),
    ],
)
def test_only_standard_games_of_at_most_one_person_count_and_only_without_help(setup, counts):
    assert Mode().is_ranked(game_of(setup), Advantages()) == counts
    assert not any(Mode().is_ranked(game_of(setup), Advantages(**{help_: True})) for help_ in Advantages._fields)


@pytest.mark.parametrize(
    ("setup", "advantages", "reason"),
    [
        (replace(race(), is_retry=True), Advantages(knew_seed=True), "a retry"),
        (race(), Advantages(knew_seed=True, took_hint=True), "you took a hint"),
        (race(length=30), Advantages(), "not the standard game"),
        (chase("both"), Advantages(), "two people played"),
        (race(), Advantages(is_practice=True), "a practice try"),
        (race(), Advantages(knew_seed=True), "you chose the seed"),
    ],
)
def test_a_game_that_does_not_count_says_why(setup, advantages, reason):
    assert Mode().why_unranked(game_of(setup), advantages) == reason


def test_running_dry_unranks_a_classic_voyage_but_no_other_loss_does():
    dry = game_of(
        voyage(), 0, ["secret life 1", "fly 8", "secret beacon 1", "door 1", "open 2", "stay", "fly 0", "fly 8"]
    )
    found = play_out(
        voyage(), seed_with_life_on(1), lambda view: f"guess {view.quest.hours + 1}" if view.quest else "fly 1"
    )
    lost = next(game for seed in range(50) if not (game := play_out(TOUR_SKY, seed)).view.found)
    assert [Mode().is_ranked(game, Advantages()) for game in (dry, found, lost, play_out(race(), 1))] == [
        False,
        True,
        True,
        True,
    ]
    assert Mode().why_unranked(dry, Advantages()) == "it ended with no score"


def test_the_tables_of_each_way_to_play():
    years, points = voyage().rules.scoring, pig().rules.scoring
    assert tables_for(race(), "day") == [ScoreTable("race tally", "race", Measure.TALLY)]
    assert tables_for(race(ride=True), "day") == [
        ScoreTable("ride wins", "ride", Measure.WINS),
        ScoreTable("ride streak", "ride", Measure.STREAK),
        ScoreTable("ride skill", "ride", Measure.SKILL),
    ]
    assert tables_for(voyage(), "day") == [
        ScoreTable("planets", "planets", Measure.SCORE, years),
        ScoreTable("daily day", "planets", Measure.DAILY, years, "day"),
        ScoreTable("planets skill", "planets", Measure.SKILL, years),
    ]
    assert [table.scoring for table in tables_for(pig(), None)] == [points, None, None, None]


@pytest.mark.parametrize(
    ("setup", "mode"),
    [
        (TOUR_SKY, Tour),
        (setup_of(SKY), Classic),
        (replace(race(), mode="tour x"), Classic),
        (replace(voyage(), daily=True), Daily),
        (replace(TOUR_SKY, mode="daily planets"), Daily),
        (chase("both"), Classic),
        (as_game_of_match(chase("both")), HotSeat),
    ],
)
def test_a_game_is_known_by_its_label_and_its_state(setup, mode):
    assert type(mode_of(ROUTES.modes, setup)) is mode


@pytest.mark.parametrize(
    ("result", "lost", "wasted", "stars"),
    [
        (1, 0.0, 0, Stars.WIN | Stars.SOUND | Stars.FINE),
        (0, 0.019, 1.0, Stars.SOUND | Stars.FINE),
        (0.5, 0.02, 0, Stars.SOUND),
        (1, 0.0, 1.1, Stars.WIN | Stars.SOUND),
        (1, 0.08, 0, Stars.WIN),
    ],
)
def test_each_star_is_earned_by_itself(result, lost, wasted, stars):
    decision = Decision(1, "seat", None, "a", "b", lost, 0.0, wasted, 0, None, None, lost)
    assert stars_for(Review(None, "seat", 0.7, 0, -lost, result, 0, (decision,), par_expense=10)) == stars


def test_the_goals_give_the_limits():
    assert list(star_goals(race().rules).values()) == [
        "Win",
        "Sound play: mistakes lower your chance to win by under 8 points in 100",
        "Fine play: they cost under 2 points",
    ]
    assert (
        star_goals(TOUR_SKY.rules)[Stars.FINE]
        == "Fine play: they cost under 2 points, and under a tenth of par's years"
    )
