from fractions import Fraction

import pytest
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, rule

from arcade.errors import IllegalMoveError
from arcade.rules.planets.voyage import CLASSIC_PLANETS, Voyage, planets_in_reach, planets_lost_by
from tests.support.games import after

# Written out again here, so that the tests do not take the rules' word for them.
COORDINATES = [1, 30, 210, 270, 720, 610, 580, 790, 9999]
FACTORS = [1, 60_000, 20_000, 1_200_000, 35_000, 100_000, 75_000, 45_000, 10_000]
FIRST_TRY = ("fly 1", "secret number 5", "guess 5")
VOYAGE = Voyage()


def test_life_is_drawn_evenly_and_revealed_by_the_quest():
    assert VOYAGE.chances(VOYAGE.start()) == {f"secret life {n}": Fraction(1, 8) for n in range(1, 9)}
    landed = after(VOYAGE, "secret life 1", *FIRST_TRY[:2])
    assert (VOYAGE.outcome(landed), VOYAGE.score(landed), VOYAGE.view(landed).life) == (None, None, 0)
    assert (VOYAGE.turn(landed), VOYAGE.seats) == ("captain", ("captain",))
    found = after(VOYAGE, "guess 5", start=landed)
    assert (VOYAGE.outcome(found), VOYAGE.view(found).life) == ("found", 1)
    assert VOYAGE.score(found) == (29 * 24 + 60_000) / 8760


def test_there_is_no_flying_from_a_quest_or_to_where_you_are():
    with pytest.raises(IllegalMoveError, match=r"^'fly 2' is not a legal move here$"):
        after(VOYAGE, "secret life 2", *FIRST_TRY[:2], "fly 2")
    assert VOYAGE.choices(after(VOYAGE, "secret life 2", *FIRST_TRY)) == tuple(f"fly {n}" for n in range(9) if n != 1)


def test_a_revisit_is_only_a_flight():
    state = after(VOYAGE, "secret life 2", *FIRST_TRY, "fly 0", "fly 1")
    assert (state.quest, state.fuel, state.earth_hours) == (None, 20_000 - 3 * 29, 3 * 29 * 24 + 60_000)
    assert state.stays == ((1, 1, None),)


def test_a_flight_goes_as_far_as_the_fuel_lasts():
    game = Voyage(fuel=100)
    state = after(game, "secret life 2", "fly 2")
    assert (game.outcome(state), state.short, state.earth_hours, state.quest) == ("out of fuel", 109, 2400, None)
    assert game.score(state) is None


@pytest.mark.parametrize(("life", "outcome"), [(1, "found"), (2, "out of fuel")])
def test_the_last_drop_still_plays_the_quest(life, outcome):
    game = Voyage(fuel=29)
    assert game.outcome(after(game, f"secret life {life}", "fly 1")) is None
    assert game.outcome(after(game, f"secret life {life}", *FIRST_TRY)) == outcome


@pytest.mark.parametrize(("fuel", "planets"), [(28, 0), (29, 1), (208, 1), (209, 2), (789, 7), (9998, 8)])
def test_from_earth_the_fuel_reaches_the_nearest_planets(fuel, planets):
    assert planets_in_reach(Voyage(fuel), Voyage(fuel).start()) == planets


@pytest.mark.parametrize(("fuel", "planets"), [(139, 1), (140, 2), (199, 2), (200, 3)])
def test_the_cheapest_route_goes_to_the_nearer_end_first(fuel, planets):
    """Planet 5 is at 610, and the three that are left are at 580, 720 and 750."""
    rules = Voyage(planets=(*CLASSIC_PLANETS[:6], CLASSIC_PLANETS[6]._replace(at=(750, 0))))
    view = rules.start()._replace(fuel=fuel, body=5, candidates=(4, 6, 7))
    assert planets_in_reach(rules, view) == planets
    assert planets_in_reach(rules, view._replace(short=1)) == 0


def test_a_flight_past_nearer_planets_can_put_them_out_of_reach():
    rules = Voyage(fuel=300)
    assert [planets_lost_by(rules, rules.start(), body) for body in (1, 3, 4)] == [0, 2, 3]


class Voyages(RuleBasedStateMachine):
    """Any voyage at all, against books kept separately."""

    @initialize(fuel=st.sampled_from([20_000, 1_000_000]) | st.integers(1, 3000), life=st.integers(1, 8))
    def launch(self, fuel, life):
        self.game, self.life = Voyage(fuel), life
        self.state = after(self.game, f"secret life {life}")
        self.position, self.flown, self.hours_at, self.searched = 1, 0, [0] * 9, []

    @rule(randomness=st.randoms(use_true_random=True), moves=st.integers(1, 30))
    def play(self, randomness, moves):
        for _ in range(moves):
            if legal := self.game.legal_moves(self.state):
                self._make(randomness.choice(legal))

    def _make(self, move):
        before, self.state = self.state, self.game.apply(self.state, move)
        assert 0 <= self.state.fuel <= before.fuel
        word = move.split()[0]
        if word == "fly":
            way = COORDINATES[int(move[-1])] - self.position
            distance = min(abs(way), self.game.fuel - self.flown)
            self.position, self.flown = self.position + (distance if way > 0 else -distance), self.flown + distance
        elif word in ("guess", "add", "dice", "against", "code", "take", "stay", "switch"):
            self.hours_at[COORDINATES.index(self.position)] += 1
            self.searched += [COORDINATES.index(self.position)] * self.state.quest.done

    @invariant()
    def fuel_is_the_start_less_the_distance_flown(self):
        assert self.state.fuel == self.game.fuel - self.flown
        assert self.state.short == abs(COORDINATES[self.state.body] - self.position)

    @invariant()
    def earth_time_is_flights_plus_hours_times_factors(self):
        stays = sum(hours * factor for hours, factor in zip(self.hours_at, FACTORS, strict=True))
        assert self.state.earth_hours == 24 * self.flown + stays
        assert self.state.stays == tuple((planet, self.hours_at[planet], None) for planet in self.searched)

    @invariant()
    def exactly_one_planet_holds_life(self):
        assert self.state.life == self.life
        assert self.state.found == (self.life in self.searched)
        assert self.life not in self.searched[:-1]
        assert len(set(self.searched)) == len(self.searched)


TestVoyages = Voyages.TestCase
