"""The Climb's gifts, its guide, and the climbs that some seeds give."""

import hashlib
from dataclasses import replace

import pytest

from arcade.games.race.solver import RaceCoach
from arcade.modes.climb import gifts, mountains
from arcade.modes.climb.gifts import BOOTS, CARROT, DARE, NEW_DICE, SPRING, Kit, KitDie
from arcade.modes.climb.guide import CERTAIN, sure_chance
from arcade.modes.climb.mountains import (
    Climb,
    GiftWorth,
    Mountain,
    Pick,
    chance,
    climb_for,
    gift_worths,
    make_climb,
    picks_of,
    race_on,
    stage_text,
)
from arcade.play.generator import MadeOnce
from tests.stages.samples import setup_of

MARCH, TROT, HOP = NEW_DICE[:3]
OFFER = (MARCH, BOOTS, CARROT)
HILL = Mountain("Hill", "A small one.", 12, ((6, 3),), ((2, 8), (4, 9)), ((10, 1), (7, 1)), (0, 1, 2, 4), OFFER)
FULL_KIT = Kit(carrots=1, bite=14, bridges=1, ropes=1, lullabies=2)


def test_a_carving_changes_one_die_keeps_its_faces_in_order_and_stays_within_a_stages_limit():
    plod, scurry = Kit().dice
    assert BOOTS.given_to(Kit(), 0) == Kit((KitDie("plod", (1, 2, 3, 4)), scurry))
    assert DARE.given_to(Kit(carrots=1), 1) == Kit((plod, KitDie("scurry", (-9, 1, 3, 10))), carrots=1)
    assert SPRING.given_to(Kit((KitDie("big", (0, 0, 0, 19)),)), 0).dice == (("big", (0, 0, 0, 20)),)


def test_a_fifth_die_replaces_the_one_that_is_chosen():
    kit = TROT.given_to(MARCH.given_to(Kit()))
    assert picks_of(HOP, Kit()) == [Pick(HOP, None)]
    assert picks_of(HOP, kit) == [Pick(HOP, place) for place in range(4)]
    assert [die.name for die in HOP.given_to(kit, 1).dice] == ["plod", "hop", "march", "trot"]


def test_a_new_die_is_described_by_its_faces():
    die = gifts._new_die("hop", (-1, 0, 5, 5), "that clears mud")
    assert (die.kind, die.name, die.about) == ("die", "Hop die", "A new die, -1 0 +5 +5, that clears mud.")
    assert die.given_to(Kit()).dice[-1] == ("hop", (-1, 0, 5, 5))


def test_a_stage_has_the_mountain_and_all_that_the_kit_adds():
    text = stage_text(HILL, FULL_KIT)
    assert text == (
        'game = "race"\nname = "Hill"\nabout = "A small one."\nlength = 12\ncarrots = 1\nbite = 14\n'
        "hare = [0, 0, 0, 1, 2, 4]\n\n[tortoise]\nplod = [1, 1, 2, 3]\nscurry = [-2, 1, 3, 5]\n\n"
        "[slides]\n2 = 8\n6 = 3\n10 = 1\n"
    )
    assert setup_of(text).rules == race_on(HILL, FULL_KIT)


def narrow_pass(*offer):
    """The hop die can stay on square 5, by way of the mud on 10. A slow hare cannot jump both it and the mud on 6."""
    return Mountain("Pass", "", 20, ((6, 2), (10, 5)), (), (), (0, 0, 1, 1, 1, 2), offer)


def test_a_kit_that_could_bite_the_hare_back_for_ever_races_without_its_bite():
    kit = HOP.given_to(Kit())
    assert setup_of(stage_text(narrow_pass(), kit)).rules == replace(race_on(narrow_pass(), kit), bite=0)


def test_the_guide_is_given_no_hare_that_it_could_bite_back_for_ever():
    mountain, leaper = narrow_pass(HOP), (0, 0, 1, 1, 3, 4)
    chosen, pick = mountains._with_fastest_hare(mountain, [leaper, mountain.hare], Kit(), percentage=55)
    assert (chosen.hare, pick) == (leaper, Pick(HOP, None))


@pytest.mark.parametrize("kit", [Kit(), FULL_KIT, Kit(carrots=3, bite=0)])
def test_the_guides_chance_is_just_under_the_exact_one(kit):
    race = race_on(HILL, kit)
    exact = RaceCoach(race).par("tortoise")
    assert exact - 0.0003 < sure_chance(race) / CERTAIN <= exact == chance(HILL, kit)


def test_a_gift_is_worth_its_chance_now_and_its_mean_chance_later_on_the_die_that_suits_it():
    later = replace(HILL, hare=(1, 2)), replace(HILL, hare=(2, 3))
    climb, kit = Climb(0, 1, 3, (later[1], HILL, *later), ()), Kit(ropes=1)

    def worth(gift, target):
        given = gift.given_to(kit, target)
        mean = pytest.approx((chance(later[0], given) + chance(later[1], given)) / 2)
        return GiftWorth(gift, target, chance(HILL, given), mean)

    worse, better = sorted([worth(BOOTS, 0), worth(BOOTS, 1)], key=lambda each: each.now)
    assert gift_worths(climb, 1, kit) == [worth(MARCH, None), better, worth(CARROT, None)]
    assert gift_worths(climb, 1, kit, Pick(BOOTS, worse.target)) == [worth(MARCH, None), worse, worth(CARROT, None)]
    swapped = replace(kit, dice=kit.dice[::-1])
    assert gift_worths(climb, 1, swapped)[1].target == 1 - better.target
    assert [each.later for each in gift_worths(climb, 3, kit)] == [None, None, None]


def test_the_guide_races_with_every_gift_so_far():
    climb = Climb(0, 1, 3, (HILL, HILL), (Pick(CARROT, None), Pick(BOOTS, 1)))
    assert climb.guide_kits() == [Kit(carrots=1), BOOTS.given_to(Kit(carrots=1), 1)]


@pytest.mark.parametrize(
    ("seed", "level", "digest"), [(2026, 1, "f7e6d8de7577"), (2026, 3, "97439c04e67b"), (7, 5, "e9b7e204259a")]
)
def test_a_seed_gives_the_same_climb_everywhere(seed, level, digest):
    """The weekly tables and shared seeds depend on it, so a change to the generator must be meant."""
    climb = make_climb(seed, level)
    courses = [vars(each) | {"offer": [gift.name for gift in each.offer]} for each in climb.mountains]
    described = repr((climb.seed, climb.level, climb.lives, courses, [(g.name, die) for g, die in climb.guide]))
    assert hashlib.sha256(described.encode()).hexdigest()[:12] == digest


def test_each_climb_is_made_only_once(monkeypatch):
    made = []
    monkeypatch.setattr(mountains, "_climbs", MadeOnce())
    monkeypatch.setattr(mountains, "make_climb", lambda *asked: made.append(asked) or asked)
    asked = [(7, 1), (7, 2), (7, 1), (8, 1), (7, 2)]
    assert [climb_for(*each) for each in asked] == asked
    assert made == [(7, 1), (7, 2), (8, 1)]
