"""What each choice on a stage is worth, by plain search. It uses the rules, and nothing of the solvers."""

from functools import cache
from itertools import product
from statistics import fmean


def _chase(rules, view):
    turns = [rules.start()._replace(played=played) for played in (0, 1)]
    runners, chasers = ([rules.strides_in(throw) for throw in rules.chances(turn)] for turn in turns)
    landing = cache(rules.board.landing)

    @cache
    def value(runner, chaser, played):
        if winner := rules.winner_after(rules.seats[(played - 1) % 2], runner, chaser):
            return float(winner == "runner")
        if played == rules.turns:
            return 0.5
        if played % 2:
            return fmean([min([value(runner, landing(chaser, s), played + 1) for s in face]) for face in chasers])
        later = [value(landing(runner, stride), chaser, played + 1) for (stride,) in runners]
        return fmean(list(map(max, product(later, repeat=2))))

    ends = {move: rules.after(view, move) for move in rules.choices(view)}
    worths = {move: value(end.runner, end.chaser, end.played) for move, end in ends.items()}
    return worths if rules.turn(view) == "runner" else {move: 1 - worth for move, worth in worths.items()}


def _race(rules, view):
    squares = range(rules.length, 0, -1)
    hares = {at: [rules.move_hare(at, face) for face in rules.hare_die.numbers()] for at in squares}
    landings = {(at, die): rules.landings(at, die) for at in squares for die in range(len(rules.dice))}
    outcomes = {
        pair: rules.outcome(view._replace(tortoise=pair[0], hare=pair[1])) for pair in product(squares, squares)
    }
    values = [{pair: rules.payoff(end, "tortoise") for pair, end in outcomes.items()} for _ in range(view.carrots + 1)]

    def kept(carrots, at, hare):
        return fmean([values[carrots][at, rules.hare_after_bite(at, lands)] for lands in hares[hare]])

    def thrown(carrots, at, hare, die):
        again = thrown(carrots - 1, at, hare, die) if carrots else 0
        return fmean([max(kept(carrots, lands, hare), again) for lands in landings[at, die]])

    for carrots, table in enumerate(values):
        change = 1
        while change > 1e-9:
            change = 0
            for pair in (pair for pair, end in outcomes.items() if end is None):
                best = max(thrown(carrots, *pair, die) for die in range(len(rules.dice)))
                change, table[pair] = max(change, abs(best - table[pair])), best
    here = view.tortoise, view.hare
    if view.picking:
        return {move: thrown(view.carrots, *here, die) for die, move in enumerate(rules.choices(view))}
    landing = rules.move_tortoise(view.tortoise, view.throw, view.die)
    return {"keep": kept(view.carrots, landing, view.hare), "again": thrown(view.carrots - 1, *here, view.die)}


def _planets(rules, view):
    @cache
    def after_flying(state, planet):
        landed, chance = rules.fly(state, planet)._replace(earth_hours=0, quest=None), 0.0
        for life, share in rules.life_chances(state.candidates).items():
            left = landed._replace(candidates=rules.left_after(state.candidates, planet, rules.scanner(planet, life)))
            onwards = [1.0] if life == planet else [after_flying(left, other) for other in rules.in_range(left)]
            chance += share * max(onwards, default=0.0)
        return chance

    return {f"fly {planet}": after_flying(view, planet) for planet in rules.in_range(view)}


def brute_force_worths(rules, view):
    return {"chase": _chase, "race": _race, "planets": _planets}[rules.name](rules, view)
