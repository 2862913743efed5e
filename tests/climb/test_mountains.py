"""The Climb's generator keeps its promises, whatever the seed, the level and the picks."""

import hashlib
import json
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from arcade import api
from arcade.engine.dice import Draws
from arcade.games.catalog import standard_catalog
from arcade.games.race.endless import why_endless
from arcade.modes.climb import mountains
from arcade.modes.climb.gifts import BOOTS, CARROT, DARE, GIFTS, MOST_DICE, NEW_DICE, Kit, KitDie
from arcade.modes.climb.guide import CERTAIN, sure_chance
from arcade.modes.climb.mountains import (
    LEVELS,
    Mountain,
    chance,
    climb_for,
    gift_worths,
    make_climb,
    picks_of,
    race_on,
    race_that_ends,
    stage_text,
)

climbs = st.builds(climb_for, st.integers(0, 2**64 - 1), st.sampled_from(list(LEVELS)))
slower = settings(max_examples=max(2, settings().max_examples // 10))  # each example makes a whole climb
ROUNDING = 0.001  # how far below the truth the guide's figure may be


def all_picks(mountain, kit):
    return [pick for gift in mountain.offer for pick in picks_of(gift, kit)]


def any_kit(data, climbed):
    kit = Kit()
    for mountain in climbed:
        kit = data.draw(st.sampled_from(all_picks(mountain, kit))).given_to(kit)
    return kit


@slower
@given(climbs, st.integers(1, 7), st.data())
def test_every_kit_gives_a_legal_stage(climb, reached, data):
    kit = any_kit(data, climb.mountains[:reached])
    for mountain in climb.mountains[reached - 1 :]:
        assert standard_catalog()["race"].stage_setup(stage_text(mountain, kit)).rules == race_that_ends(mountain, kit)


@slower
@given(climbs)
def test_the_guide_takes_the_best_gift_and_has_the_levels_chance(climb):
    kits = climb.guide_kits()
    assert len(climb.mountains) == len(kits) == 7
    for mountain, before, kit in zip(climb.mountains, [Kit(), *kits], kits, strict=False):
        assert len({gift.kind for gift in mountain.offer}) == 3
        assert race_that_ends(mountain, kit) == race_on(mountain, kit), "the guide has lost its bite"
        exact = chance(mountain, kit)
        assert exact >= LEVELS[climb.level].last_chance / 100 >= 0.55, mountain.name
        assert exact - ROUNDING < sure_chance(race_on(mountain, kit)) / CERTAIN <= exact + 1e-9
        assert max(chance(mountain, pick.given_to(before)) for pick in all_picks(mountain, before)) < exact + ROUNDING


@slower
@given(climb=climbs, index=st.integers(0, 6), data=st.data())
def test_a_gifts_worth_is_the_odds_of_its_stage(tmp_path, climb, index, data):
    def odds(mountain, kit):
        (tmp_path / "stage.toml").write_text(stage_text(mountain, kit))
        return api.odds("race", stage=tmp_path / "stage.toml")["value"]

    mountain, *remaining = climb.mountains[index:]
    kit = any_kit(data, climb.mountains[:index])
    taken = data.draw(st.sampled_from(all_picks(mountain, kit)))
    worths = gift_worths(climb, index, kit, taken)
    assert tuple(worth.gift for worth in worths) == mountain.offer
    for worth in worths:
        assert worth.now == pytest.approx(odds(mountain, worth.gift.given_to(kit, worth.target)), abs=1e-9)
    mine = worths[mountain.offer.index(taken.gift)]
    assert mine.target == taken.target
    later = [odds(each, taken.given_to(kit)) for each in remaining]
    assert mine.later == (pytest.approx(sum(later) / len(later), abs=1e-9) if later else None)


def test_a_seed_gives_the_same_climb_everywhere():
    """Stored runs and the weekly tables depend on it, so a change to the generator must be meant."""
    stages = []
    for level in LEVELS:
        climb = make_climb(2026, level)
        for mountain, kit in zip(climb.mountains, climb.guide_kits(), strict=True):
            stages.append([stage_text(mountain, kit), [gift.name for gift in mountain.offer]])
    assert hashlib.sha256(json.dumps(stages).encode()).hexdigest()[:16] == "6643956aa05b8a08"


def test_a_climb_is_made_once_for_everybody():
    with ThreadPoolExecutor(8) as threads:
        first, *others = threads.map(lambda _: climb_for(987_654_321, 1), range(8))
    assert all(other is first for other in others)


def test_a_fifth_die_replaces_the_one_that_is_chosen():
    kit = NEW_DICE[1].given_to(NEW_DICE[0].given_to(Kit()))
    assert NEW_DICE[2].targets(kit) == tuple(range(MOST_DICE))
    assert [die.name for die in NEW_DICE[2].given_to(kit, 1).dice] == ["plod", "hop", "march", "trot"]


def test_a_dare_and_a_carrot_are_better_together():
    def gain_from_dare(kit):
        return sum(chance(each, DARE.given_to(kit, 1)) - chance(each, kit) for each in climb_for(1, 1).mountains[:3])

    assert gain_from_dare(CARROT.given_to(Kit())) > gain_from_dare(Kit())


def test_a_carving_keeps_the_faces_in_order():
    assert BOOTS.given_to(Kit(), 0).dice[0].faces == (1, 2, 3, 4)


@pytest.mark.parametrize("seed", range(3))
def test_no_mud_lets_the_march_die_stand_still(seed):
    """A tortoise that never left its square could bite the hare back for ever, and the race could not be solved."""
    for mountain in climb_for(seed, 1).mountains:
        assert all(start - end != 2 for start, end in mountain.slides), mountain


def narrow_pass(*gifts):
    """The hop die can stay on square 5, by way of the mud on 10. A slow hare cannot jump both it and the mud on 6."""
    return Mountain("Pass", "", 20, ((6, 2), (10, 5)), (), (), (0, 0, 1, 1, 1, 2), gifts)


def test_a_kit_that_could_bite_the_hare_back_for_ever_races_without_its_bite():
    mountain, kit = narrow_pass(), GIFTS["Hop die"].given_to(Kit())
    assert "for ever" in why_endless(race_on(mountain, kit))
    assert standard_catalog()["race"].stage_setup(stage_text(mountain, kit)).rules.bite == 0
    assert 0.5 < chance(mountain, kit) <= 1


def test_the_guide_is_given_no_hare_that_it_could_bite_back_for_ever():
    mountain, leaper = narrow_pass(GIFTS["Hop die"]), (0, 0, 1, 1, 3, 4)
    chosen, _ = mountains._with_fastest_hare(mountain, [leaper, mountain.hare], Kit(), percentage=55)
    assert chosen.hare == leaper


@slower
@given(st.integers(0, 2**64 - 1), st.integers(0, 1))
def test_a_hare_that_is_not_bitten_can_always_go_forward(seed, extra_mud):
    """So a race without a bite ends, whatever the dice. No gift but the bridge takes a move from the hare."""
    for character in mountains._CHARACTERS:
        course = mountains._course(Draws(seed, "course"), character, extra_mud, ())
        for hare in mountains._hares(character):
            race = race_on(replace(course, hare=hare), Kit(bridges=2))
            for square in range(1, race.length):
                assert any(race.landing(square, gait) > square for gait in race.hare_die.faces), (race, square)


@slower
@given(climbs)
def test_a_kit_that_is_made_to_stall_can_be_solved_on_every_mountain(climb):
    faces = (2, 2, 2, 2), (0, 0, 5, 5), (4, 4, 4, 4), (-5, -3, 8, 9)
    dice = tuple(KitDie(name, each) for name, each in zip("abcd", faces, strict=True))
    staller = Kit(dice, bite=26, bridges=2, lullabies=2)  # more than seven gifts can give
    for mountain in climb.mountains:
        assert why_endless(race_that_ends(mountain, staller)) is None, mountain
        assert 0 <= chance(mountain, staller) <= 1 + 1e-9
