"""The Tour's stars, and the stages that they open."""

from dataclasses import replace

import pytest

from arcade.modes.tour.mode import Stars, Tour, TourProgress, star_goals
from arcade.play.mode import Mode, Star, Step, Visit
from arcade.play.stages import tour_setup
from arcade.store.user_files import tour_of
from tests.modes.support import as_guest, at_home, ending_of, play, review_of
from tests.support.games import ARCADE

MODE = Tour()
RACES = tour_of("race")
FIRST = tour_setup(ARCADE, RACES[0])
ALL_STARS = Stars.WIN | Stars.SOUND | Stars.FINE


def with_stars(account, stars_by_stop):
    account.memory["tour"] = {stop.key: stars.value for stop, stars in stars_by_stop.items()}
    return TourProgress(account)


def test_the_briefing_names_the_stars_unless_a_seed_rules_them_out():
    goals = star_goals(FIRST.rules).values()
    assert MODE.briefing(FIRST) == ["Unless you take a hint, each of these earns a star:", *goals]
    assert MODE.briefing(replace(FIRST, seed=0)) == []


def test_a_guests_stars_add_up_over_games_until_they_leave(database):
    guest, goals = as_guest(database), star_goals(FIRST.rules)
    assert MODE.award_stars(guest, FIRST, review_of(0, lost=0.05)) == [
        Star("a win", goals[Stars.WIN], False),
        Star("sound play", goals[Stars.SOUND], True),
        Star("fine play", goals[Stars.FINE], False),
    ]
    assert TourProgress(guest).stars(RACES[0]) == Stars.SOUND
    MODE.award_stars(guest, FIRST, review_of(1, lost=0.05))
    MODE.award_stars(guest, FIRST, review_of(0, lost=0.5))
    assert (MODE.menu_note(guest), MODE.headlines(guest)) == ("2*", {"Stars": "2 of 108"})
    assert TourProgress(as_guest(database)).total() == (0, 108)


def test_a_players_stars_are_stored_with_the_review(database):
    account = at_home(database)
    play(account, FIRST, moves=0)
    database.write(lambda db: MODE.store_review(db, account.library.owner(db), 1, FIRST, review_of(1, lost=0.05)))
    assert TourProgress(at_home(database)).stars(RACES[0]) == Stars.WIN | Stars.SOUND
    assert with_stars(account, {RACES[0]: Stars.SOUND | Stars.FINE}).stars(RACES[0]) == ALL_STARS


def test_a_star_opens_its_own_stage_and_the_next(database):
    progress = with_stars(as_guest(database), {RACES[4]: Stars.SOUND})
    assert [stop.number for stop in RACES if progress.is_open(stop)] == [1, 5, 6]


def test_a_stage_without_a_star_comes_before_one_without_all_three(database):
    guest = as_guest(database)
    assert with_stars(guest, {RACES[0]: Stars.WIN}).next_on("race") == RACES[1]
    assert with_stars(guest, dict.fromkeys(RACES, Stars.WIN) | {RACES[0]: ALL_STARS}).next_on("race") == RACES[1]
    assert with_stars(guest, dict.fromkeys(RACES, ALL_STARS)).next_on("race") is None


def test_the_path_that_is_least_far_along_comes_next(database):
    guest, skies, chases = as_guest(database), tour_of("planets"), tour_of("chase")
    assert with_stars(guest, dict.fromkeys([*RACES[:2], *skies[:3], chases[0]], Stars.WIN)).next() == chases[1]
    assert with_stars(guest, dict.fromkeys([*RACES, *skies[:3], *chases], Stars.WIN)).next() == skies[3]


@pytest.mark.parametrize(("starred", "label"), [(0, "Start the Tour"), (1, "Go on with the Tour")])
def test_the_menu_invites_to_the_next_stage(database, starred, label):
    guest = as_guest(database)
    stop = with_stars(guest, dict.fromkeys(RACES[:starred], Stars.WIN)).next()
    remark = f"Stage 1 of 12 in {ARCADE[stop.game].title}, with three stars to earn."
    assert MODE.invitation(guest) == Step("Enter", f"{label}: {stop.title()}", Visit(stop.game, {"stop": stop}), remark)


def test_the_menu_invites_back_to_a_stage_that_was_left_unless_that_was_a_retry(database):
    account = at_home(database)
    play(account, tour_setup(ARCADE, RACES[1]), moves=1)
    back = Visit("resume", {"game_id": 1})
    label = f"Go on with the Tour: {RACES[1].title()}"
    assert MODE.invitation(account) == Step("Enter", label, back, "Your game is where you left it.")
    play(account, replace(FIRST, is_retry=True), moves=1)
    assert MODE.invitation(account).visit.route != "resume"


def test_with_every_star_the_menu_invites_to_the_map(database):
    guest = as_guest(database)
    with_stars(guest, {stop: ALL_STARS for game in ARCADE.names for stop in tour_of(game)})
    assert MODE.invitation(guest) == Step("Enter", "The Tour", Visit("tour"), "Every star is yours.")


def test_a_stage_leads_back_to_its_path():
    ending = ending_of(None, FIRST)
    assert MODE.next_steps(ending) == [
        Step("Enter", "next", Visit("tour", {"game": "race"})),
        *Mode().next_steps(ending),
    ]
