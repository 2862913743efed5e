"""The voyage's working, lines and reasons, checked against games that are played out through the rules."""

import random
import re
from collections import Counter
from itertools import combinations_with_replacement

import pytest

from arcade.engine.dice import Draws
from arcade.narration.coaching import line_lines, reason, rows_of, turns_to_see
from arcade.rules.planets.quests import CODES, answer, marks
from arcade.rules.protocol import CHANCE, number_in
from tests.support.games import ARCADE, WHOLE_TOUR, coach_of, narrator_of, voyage

SKIES = [setup for setup in WHOLE_TOUR if setup.rules.name == "planets"]
SETUPS = [*SKIES, voyage(), voyage(900)]
every_sky = pytest.mark.parametrize("setup", SETUPS, ids=lambda setup: f"{setup.mode}-{setup.rules.fuel}")


def flight_views(rules, most=40):
    """Views with a flight to choose, nearest the start first."""
    views = [rules.start()._replace(life=0)]
    for view in views:
        for body in rules.in_range(view) if len(views) < most else ():
            landed = rules.fly(view, body)._replace(quest=None)
            barren = dict.fromkeys(rules.searched(landed, life, 1) for life in view.candidates if life != body)
            views += [later for later in barren if rules.in_range(later)]
    return views[:most]


def played_out(coach, view, move):
    """For each planet that may hold life: the bodies that are reached, when best play follows the move."""
    rules, routes = coach.rules, {}
    for life in view.candidates:
        state, stops = rules.after(view, move), []
        while not state.short:
            stops.append(state.body)
            if state.quest:
                state = rules.searched(state._replace(quest=None), life, 1)
            if state.found or not rules.in_range(state):
                break
            state = rules.after(state, coach.best_move(state))
        routes[life] = stops
    return routes


def numbers(text):
    return [int(number) for number in re.findall(r"\d+", text)]


def check_flight_reason(coach, view, move, best, sentence):
    """Checks every claim about planets and shares, and returns how many there were."""
    rules, shares = coach.rules, coach.rules.life_chances(view.candidates)
    good, bad = played_out(coach, view, best), played_out(coach, view, move)
    found, also_found = ({life for life in routes if life in routes[life]} for routes in (good, bad))
    planets, percent = r"(\d(?:(?:, | and | or )\d)*)", r"([\d.]+)%"

    def is_share(figure, among):
        return abs(float(figure) - 100 * sum(shares[planet] for planet in among)) <= 0.501

    def faces(routes, planet):
        return [life for life in routes if int(planet) in routes[life]]

    def goes(planet, onward):
        return any(f"{planet}{onward}" in "".join(map(str, stops)) for stops in good.values())

    def one_route(first, rest, figure):
        return numbers(f"{first} {rest}") in good.values() and is_share(figure, numbers(f"{first} {rest}"))

    def is_stranded(word, planet):
        left = rules.left_after(view.candidates, int(planet), word == "near")
        return left and not set(left) & set(rules.in_range(landed))

    landed = rules.after(view, move)
    claims = {
        rf"Planet (\d) leaves fuel to go on to {planets}, .*? {percent}": one_route,
        rf"Planet (\d) holds life {percent}": lambda planet, figure: is_share(figure, [int(planet)]),
        r"(\d),? (?:where )?the scanner tells .* (\d) or (\d),": lambda at, *both: all(goes(at, to) for to in both),
        rf"so you find life {percent}": lambda figure: is_share(figure, found),
        rf"only {percent}": lambda figure: is_share(figure, also_found),
        rf"life: {percent} against {percent}": lambda more, less: is_share(more, found) and is_share(less, also_found),
        rf"misses planets? {planets},": lambda missed: set(numbers(missed)) <= found - also_found,
        rf"(\d), the best you can do is to go on to {planets},": lambda *route: numbers(str(route)) in bad.values(),
        r"says '(\w+)' at planet (\d), you are stranded": is_stranded,
        r"no fuel to reach another|Neither leaves fuel": lambda _: rules.in_range(landed) == [landed.body],
        r"rules nothing out": lambda _: len({rules.scanner(landed.body, p) for p in shares if p != landed.body}) == 1,
        r"runs out ([\d,]+) ly short": lambda short: short == f"{landed.short:,}",
        r"no life to find": lambda _: landed.body not in view.candidates,
        r"Both find life as often": lambda _: sum(map(shares.get, found)) == sum(map(shares.get, also_found)),
        rf"planet (\d)'s quest.* face it {percent} .* {percent}": lambda planet, seldom, often: (
            is_share(seldom, faces(good, planet)) and is_share(often, faces(bad, planet)) and int(seldom) < int(often)
        ),
    }
    checked = 0
    for pattern, holds in claims.items():
        for match in re.finditer(pattern, sentence):
            assert holds(*(match.groups() or [None])), f"'{match[0]}' is untrue in: {sentence}"
            checked += 1
    return checked


def check_sums(coach, view, move, worth):
    outcomes = coach.outcomes(view, move)
    assert sum(each.share for each in outcomes) == pytest.approx(1), move
    assert sum(each.share * each.chance for each in outcomes) == pytest.approx(worth.chance), move
    assert sum(each.share * each.expense for each in outcomes) == pytest.approx(worth.expense), move


def check_flights(setup, views):
    coach, narrator = coach_of(setup), narrator_of(setup)
    for view in views:
        worths, best = coach.worths(view), coach.best_move(view)
        for move, worth in worths.items():
            check_sums(coach, view, move, worth)
            sentence = reason(coach, narrator, view, move, best)
            assert (sentence is None) == (worth == pytest.approx(worths[best], abs=1e-9)), (view, move)
            assert not sentence or check_flight_reason(coach, view, move, best, sentence), sentence


@every_sky
def test_a_flight_adds_up_and_its_reason_is_true(setup):
    check_flights(setup, flight_views(setup.rules, most=12))


@pytest.mark.slow
@pytest.mark.parametrize("setup", SKIES, ids=lambda setup: setup.mode)
def test_so_does_every_flight_on_the_tour(setup):
    check_flights(setup, flight_views(setup.rules, most=2000))


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(40))
def test_so_does_every_flight_in_a_generated_sky(seed):
    keys = ARCADE["planets"].draft_stage(Draws(seed, "a sky"))
    setup = ARCADE["planets"].stage_setup(f'game = "planets"\nname = "A sky"\n{keys}')
    check_flights(setup, flight_views(setup.rules, most=2000))


@every_sky
def test_two_lines_suppose_the_same_planet_and_only_the_better_finds_it(setup):
    coach = coach_of(setup)
    for view in flight_views(setup.rules, most=4):
        worths, best = coach.worths(view), coach.best_move(view)
        for move in (move for move in worths if worths[move].chance < worths[best].chance - 1e-9):
            good, bad = coach.line_of_play(view, best, move), coach.line_of_play(view, move, best)
            life = good[-1].after.body
            assert (good[-1].after.found, bad[-1].after.found) == (True, False)
            for line, first in ((good, best), (bad, move)):
                reached = [number_in(beat.choice) for beat in line if not beat.after.short]
                assert reached == played_out(coach, view, first)[life]


def test_the_scanner_stage_in_words():
    setup = SKIES[1]
    coach, narrator, (view,) = coach_of(setup), narrator_of(setup), flight_views(setup.rules, most=1)
    rows = rows_of(coach, narrator, view, "fly 2")
    assert {row.outcome: round(9 * row.share) for row in rows} == {
        "life is here": 3,
        "scanner says near": 1,
        "far, out of fuel": 5,
    }
    assert "scanner tells you whether to try 2 or 4" in reason(coach, narrator, view, "fly 2", "fly 1")
    assert line_lines(coach, narrator, view, "fly 2", "fly 1")[-1].endswith("and life is on planet 4.")
    assert turns_to_see(coach, narrator, view) == 2


def quest_hours(rules, planet, randomness):
    """Yields the view, a random choice and the view that really follows, for the first hours of a planet's quest."""

    def thrown(state):
        while rules.turn(state) == CHANCE:
            state = rules.after(state, randomness.choice(list(rules.chances(state))))
        return state

    state = thrown(rules.fly(thrown(rules.start()), planet))
    while state.open_quest() and state.quest.hours < 6:
        before, move = state, randomness.choice(rules.choices(state))
        state = thrown(rules.after(state, move))
        yield rules.view(before), move, rules.view(state)


@pytest.mark.parametrize("planet", range(1, 9))
def test_a_quests_answers_add_up_and_hold_what_really_happens(planet):
    setup = voyage()
    coach, narrator, randomness = coach_of(setup), narrator_of(setup), random.Random(planet)
    for view, move, later in (hour for _ in range(3) for hour in quest_hours(setup.rules, planet, randomness)):
        check_sums(coach, view, move, coach.worths(view)[move])
        assert later in [outcome.view for outcome in coach.outcomes(view, move)]
        assert all(0 < len(row.outcome) <= 22 for row in rows_of(coach, narrator, view, move))
        best = coach.best_move(view)
        assert line_lines(coach, narrator, view, move, best)[1:]
        if sentence := reason(coach, narrator, view, move, best):
            check_quest_reason(view.quest, move, sentence)
            assert len(coach.line_of_play(view, best, move)) < len(coach.line_of_play(view, move, best)), sentence


def check_quest_reason(quest, move, sentence):
    if move.startswith(("guess", "code")) and "tried" not in sentence:
        secrets, reply = (CODES, marks) if move.startswith("code") else (quest.numbers, answer)
        fitting = [each for each in secrets if all(reply(each, guess) == told for guess, told in quest.clues)]
        for guess, most in re.findall(r"with (\d+) (?:leaves at most|can leave) (\d+)", sentence):
            groups = Counter(reply(each, int(guess)) for each in fitting if each != int(guess))
            assert max(groups.values()) == int(most), sentence
        assert "rule out" not in sentence or number_in(move) not in fitting, sentence
    for taken, left in re.findall(r"Taking (\d) leaves (\d+)", sentence):
        assert quest.pile - int(taken) == int(left), sentence
        assert (int(left) % 4 == 0) == (move != f"take {taken}"), sentence
    for added, left, hours in re.findall(r"Adding (\d) leaves (\d+), which takes (\d)", sentence):
        assert quest.target - quest.total - int(added) == int(left), sentence
        fits = (n for n in range(9) if int(left) in map(sum, combinations_with_replacement((2, 3, 5), n)))
        assert next(fits) == int(hours), sentence
