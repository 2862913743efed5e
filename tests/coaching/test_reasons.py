"""The race's reasons are true, and favour the best move. Each figure is worked out again by playing the rules."""

import random
import re
from collections import Counter
from functools import cache
from statistics import mean

import pytest

from arcade.narration.coaching import reason
from tests.support.games import WHOLE_TOUR, coach_of, narrator_of, play_out

RACES = [setup for setup in WHOLE_TOUR if setup.rules.name == "race"]
LATER = {"mud": "mud", "ropes": "ropes", "your": "bites", "bad": "carrots", "you": "finish"}


class Oracle:
    """Plays every throw through the rules."""

    def __init__(self, setup):
        self.race, self.coach = setup.rules, coach_of(setup)
        self.tick, self.within = cache(self._tick), cache(self._within)

    def _tick(self, state, move):
        """Returns what a tick brings on average, and how likely each next position is."""
        race, events, later = self.race, Counter(), Counter()
        paths = [(1.0, state, move)]
        while paths:
            share, before, move = paths.pop()
            if race.turn(before) == "chance" and move is None:
                paths += [(share * weight, before, throw) for throw, weight in race.chances(before).items()]
                continue
            move = move or self.coach.best_move(before)
            after = race.after(before, move)
            events["carrots"] += share * (move == "again")
            if after.ticks == before.ticks:
                paths.append((share, after, None))
                continue
            slid = after.tortoise - race.step(before.tortoise, race.dice[after.die].gait(after.last_dice[0]))
            events["mud" if slid < 0 else "ropes"] += share * abs(slid)
            events["bites"] += share * (race.move_hare(before.hare, after.last_dice[1]) - after.hare)
            events["finish"] += share * (after.tortoise == race.length)
            later[after._replace(ticks=0, last_dice=None, die=0)] += share
        return events, later

    def _within(self, ticks, what, state, move=None):
        if self.race.outcome(state):
            return 0.0
        events, later = self.tick(state, move)
        if ticks == 1:
            return events[what]
        return events[what] + sum(share * self.within(ticks - 1, what, after) for after, share in later.items())

    def past(self, ticks, square, state, move=None):
        """Returns the chance of being past a square, or else the hare, after so many ticks."""
        if not ticks or self.race.outcome(state):
            return state.tortoise > (square or state.hare)
        return sum(share * self.past(ticks - 1, square, after) for after, share in self.tick(state, move)[1].items())

    def throws(self, view, move):
        """Returns the square that each face steps on, and the one where it ends."""
        die = self.race.dice[self.race.after(view, move).die]
        faces = [die.gait(view.throw)] if move == "keep" else die.faces
        return [(self.race.step(view.tortoise, gait), self.race.landing(view.tortoise, gait)) for gait in faces]


def numbers(text):
    return [float(number) for number in re.findall(r"\d+(?:\.\d+)?", text)]


def share_in(clause):
    found = re.search(r"on (\d+) faces? in (\d+)", clause)
    return int(found[1]) / int(found[2]) if found else float("never" not in clause and "does not" not in clause)


def check_later(oracle, view, move, best, ticks, what, sentence):
    ours, theirs = (oracle.within(ticks, what, view, each) for each in (best, move))
    said = numbers(re.sub(r"\(.*?\)", "", sentence.partition(",")[2]))
    scale, rounding = (100, 0.501) if what == "finish" else (1, 0.0501)
    assert said == pytest.approx([scale * ours, scale * theirs], abs=rounding)
    assert said[0] < said[1] if what in ("mud", "carrots") else said[0] > said[1]


def check_slides(good, bad, sentence):
    """The first clause is about the move that has more of them: the worse one for mud, and the best for ropes."""
    sign, sides = (-1, (bad, good)) if "mud" in sentence else (1, (good, bad))
    moved = []
    for clause, throws in zip(sentence.split(", while "), sides, strict=True):
        slides = [(step, end) for step, end in throws if (end - step) * sign > 0]
        assert share_in(clause) == pytest.approx(len(slides) / len(throws))
        assert {tuple(map(int, pair)) for pair in re.findall(r"(\d+) \(\w+ to (\d+)\)", clause)} == set(slides)
        moved.append(sum(abs(end - step) for step, end in slides) / len(throws))
    assert moved[0] > moved[1]
    if "mud" in sentence and not moved[1]:
        low = max(end for step, end in bad if end < step)
        ours, theirs = (mean(end <= low for _, end in throws) for throws in (good, bad))
        assert ours < theirs, "the best die falls as low, as often, without any mud"


def check_carrot(oracle, view, best, sentence):
    kept, again = (oracle.race.after(view, move) for move in ("keep", "again"))
    without = oracle.coach.expect(kept._replace(carrots=again.carrots)).chance
    carrot, gain = (100 * (oracle.coach.expect(each).chance - without) for each in (kept, again))
    said = numbers(sentence)
    assert said == pytest.approx([gain, carrot] if best == "again" else [carrot, gain][: len(said)], abs=0.501)
    assert said[0] > said[1] if len(said) == 2 else gain < 0.2


def check(oracle, view, move, best, sentence):
    good, bad = oracle.throws(view, best), oracle.throws(view, move)
    ours, theirs = ([end for _, end in throws] for throws in (good, bad))
    clauses = sentence.split(", while ")
    if found := re.match(r"(?:Within (\d) ticks?|In this tick), (\w+)", sentence):
        check_later(oracle, view, move, best, int(found[1] or 1), LATER[found[2]], sentence)
    elif found := re.match(r"After (\d) ticks?, the (?:mud at (\d+)|hare)", sentence):
        shares = [100 * oracle.past(int(found[1]), int(found[2] or 0), view, each) for each in (best, move)]
        assert numbers(sentence)[-2:] == pytest.approx(shares, abs=0.501)
        assert shares[0] > shares[1]
    elif "carrot" in sentence:
        check_carrot(oracle, view, best, sentence)
    elif "the mud" in sentence or "the rope" in sentence:
        check_slides(good, bad, sentence)
    elif "bites the hare" in sentence:
        hares = [oracle.race.move_hare(view.hare, face) for face in oracle.race.hare_die.numbers()]
        bites = [mean(end == hare != oracle.race.length for end in ends for hare in hares) for ends in (ours, theirs)]
        said = [*numbers(sentence), 0][:2]
        assert said == pytest.approx([100 * share for share in bites], abs=0.501)
        assert said[0] > said[1]
    elif "go for distance" in sentence:
        assert numbers(clauses[0])[0] == max(ours) > max(theirs) == numbers(clauses[1])[0]
        assert share_in(clauses[0]) == pytest.approx(ours.count(max(ours)) / len(ours))
    elif "play safe" in sentence:
        assert numbers(clauses[0])[0] == min(theirs) < min(ours) == numbers(clauses[1])[0]
        assert share_in(clauses[0]) == pytest.approx(theirs.count(min(theirs)) / len(theirs))
    else:
        said = [numbers(clause)[0] * (-1 if "loses" in clause else 1) for clause in clauses]
        assert said == pytest.approx([mean(ends) - view.tortoise for ends in (ours, theirs)], abs=0.0501)
        assert said[0] > said[1]
        for clause, throws, choice in zip(clauses, (good, bad), (best, move), strict=True):
            die = oracle.race.dice[oracle.race.after(view, choice).die]
            on_card = mean(gait.squares for gait in die.faces)
            if choice != "keep" and mean(end for _, end in throws) - view.tortoise != pytest.approx(on_card):
                assert "counting" in clause, "it differs from the average on the die's card, and does not say why"


def mistakes(setup, games):
    """Returns each move that would cost a point or more, in games that are played well half of the time."""
    coach, randomness, found = coach_of(setup), random.Random(1), {}

    def choose(view):
        worths, best = coach.worths(view), coach.best_move(view)
        bare = view._replace(ticks=0, last_dice=None, die=0 if view.picking else view.die)
        found.update({(bare, move): best for move in worths if worths[move].chance < worths[best].chance - 0.01})
        return randomness.choice([best, randomness.choice(list(worths))])

    for seed in range(games):
        play_out(setup, seed, choose)
    return found


@pytest.mark.parametrize(("games", "fewest"), [(1, 40), pytest.param(20, 2000, marks=pytest.mark.slow)])
def test_every_reason_is_true_and_favours_the_best_move(games, fewest):
    counts = Counter()
    for setup in RACES:
        oracle, narrator = Oracle(setup), narrator_of(setup)
        for (view, move), best in mistakes(setup, games).items():
            sentence = reason(oracle.coach, narrator, view, move, best)
            counts["explained" if sentence else "silent"] += 1
            if sentence:
                try:
                    check(oracle, view, move, best, sentence)
                except AssertionError as error:
                    raise AssertionError(f"{setup.mode}, {view}, {best} against {move}: {sentence}") from error
    print(counts)  # for `pytest -s`
    assert counts["explained"] > max(fewest, 5 * counts["silent"]), counts
