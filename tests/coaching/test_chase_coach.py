"""What the coach says of a chase is true. Each claim is worked out again here, by playing throws through the rules."""

import random
import re
from collections import Counter
from functools import cache

import pytest

from arcade.games.chase.solver import ChaseCoach
from arcade.narration.coaching import Row, line_lines, reason, rows_of, turns_to_see
from arcade.rules.chase import ChaseState, Direction, Stride
from arcade.rules.protocol import CHANCE
from tests.support.games import WHOLE_TOUR, chase, narrator_of

STAGES = {setup.stage.name: setup for setup in WHOLE_TOUR if setup.rules.name == "chase"}
MOST_MISTAKES = 200  # for each stage
WINNERS = {"you reach a goal": "runner", "Runner escapes": "runner", "you are caught": "chaser", "you catch": "chaser"}


class Referee:
    """Knows the rules, and asks the coach only what a position between two turns is worth."""

    def __init__(self, setup):
        self.setup, self.rules, self.narrator = setup, setup.rules, narrator_of(setup)
        self.coach = ChaseCoach(self.rules)
        self.goals = set(self.rules.board.find("G"))
        self.strides = [Stride(way, far) for way in Direction for far in range(1, self.rules.max_move + 1)]
        self.landings, self.next_turn, self.ends = cache(self.landings), cache(self.next_turn), cache(self.ends)

    def landings(self, square):
        return [self.rules.board.landing(square, stride) for stride in self.strides]

    def next_turn(self, runner, chaser, played):
        """How likely each pair of squares and winner is, after one turn of best play."""
        rules, spread = self.rules, Counter()
        if played % 2:
            ends = [ChaseState(runner, square, played + 1) for square in self.landings(chaser)]
            offers = [ends[distance :: rules.max_move] for distance in range(rules.max_move)]
            worths = {end: 1 if end.chaser == runner else self.coach.chances(end)["chaser"] for end in ends}
            winners = {end: "chaser" if end.chaser == runner else None for end in ends}
        else:
            ends = [ChaseState(square, chaser, played + 1) for square in self.landings(runner)]
            offers = [(first, second) for first in ends for second in ends]
            worths = {end: 1 if end.runner in self.goals else self.coach.chances(end)["runner"] for end in ends}
            winners = {end: "runner" if end.runner in self.goals else None for end in ends}
        worths = {end: round(worth, 9) for end, worth in worths.items()}
        for offer in offers:
            end = max(offer, key=worths.get)
            spread[end._replace(winner=winners[end])] += 1 / len(offers)
        return spread

    def ends(self, state, winner, turns):
        """The chance that this side has won within that many turns."""
        if self.rules.outcome(state) or not turns:
            return float(state.winner == winner)
        spread = self.next_turn(state.runner, state.chaser, state.played)
        return sum(share * self.ends(later, winner, turns - 1) for later, share in spread.items())

    def steps(self, start, targets):
        reached, steps = {start}, 0
        while not reached & targets:
            reached |= {square for each in reached for square in self.landings(each)[:: self.rules.max_move]}
            steps += 1
        return steps

    def routes(self, square, throws):
        if square in self.goals or not throws:
            return float(square in self.goals)
        counts = Counter(self.landings(square))
        return sum(count * self.routes(later, throws - 1) for later, count in counts.items()) / len(self.strides)

    def cornered(self, state):
        """The Runner's throws that the Chaser's tightest move covers, added over the Chaser's distances."""
        squares = [square for square in self.landings(state.runner) if square not in self.goals]
        covers = [sum(square in self.landings(end) for square in squares) for end in self.landings(state.chaser)]
        return sum(max(covers[distance :: self.rules.max_move]) for distance in range(self.rules.max_move))

    def mistakes(self, games):
        """Positions from games that are mostly well played, each with a move that costs a point and the best one."""
        rules, dice, found = self.rules, random.Random(1), {}
        for _ in range(games):
            view = rules.start()
            while seat := rules.turn(view):
                move = dice.choice(list(rules.legal_moves(view)))
                if seat != CHANCE:
                    worths, best = self.coach.worths(view), self.coach.best_move(view)
                    if worths[best].chance - worths[move].chance >= 0.01:
                        found[view, move, best] = None
                    move = best if dice.random() < 0.8 else move
                view = rules.after(view, move)
        return list(found)


def said_risk(words):
    found = re.match(r"(\d+) times? in (\d+)", words)
    return int(found[1]) / int(found[2]) if found else float(words.startswith("every time"))


def check_figures(referee, side, better, worse, sentence):
    if found := re.search(r"within (\d+) turns (.*) (\d+)% of the time, against (\d+)% after (.*)\.", sentence):
        winner = next(winner for words, winner in WINNERS.items() if words in found[2])
        figures = [100 * referee.ends(state, winner, int(found[1])) for state in (better, worse)]
        assert [int(found[3]), int(found[4])] == pytest.approx(figures, abs=0.6), sentence
        assert int(found[3]) > int(found[4]) if winner == side else int(found[3]) < int(found[4]), sentence
        assert found[5] == str(worse.last), sentence
    elif "wins at once" in sentence:
        assert better.winner == side, sentence
    else:
        risks = said_risk(sentence.partition("but only ")[2]), said_risk(sentence.partition("catches you ")[2])
        assert risks == pytest.approx([referee.ends(state, "chaser", 1) for state in (better, worse)]), sentence
        assert risks[0] < risks[1], sentence


def check_cause(referee, side, better, worse, sentence):
    goals, landings = referee.goals, referee.landings
    own, other = getattr(better, side), getattr(worse, side)
    if found := re.search(r"(\d+) steps? (nearer|further from) (a goal|the goals|the Runner|the Chaser)", sentence):
        targets = {"the Runner": {better.runner}, "the Chaser": {better.chaser}}.get(found[3], goals)
        gain = referee.steps(other, targets) - referee.steps(own, targets)
        assert int(found[1]) == (gain if found[2] == "nearer" else -gain), sentence
    if found := re.search(r"(\d+) winning throws? in (\d+)", sentence):
        assert int(found[1]) / int(found[2]) == pytest.approx(referee.routes(own, 1)), sentence
        assert referee.routes(own, 1) > referee.routes(other, 1), sentence
    if found := re.search(r"more ways to a goal in ([1-4]) throws", sentence):
        assert referee.routes(own, int(found[1])) > referee.routes(other, int(found[1])), sentence
    if found := re.search(r"covers (\d+) .*, not (\d+)", sentence):
        counts = [len(set(landings(better.runner)) & set(landings(square)) - goals) for square in (own, other)]
        assert [int(found[1]), int(found[2])] == counts, sentence
        assert counts[0] > counts[1], sentence
    if found := re.search(r"guards \[(\d+), (\d+)\]", sentence):
        assert (int(found[1]), int(found[2])) in set(landings(own)) - set(landings(other)), sentence
    if found := re.search(r"to guard \[(\d+), (\d+)\]", sentence):
        square, longest = (int(found[1]), int(found[2])), referee.rules.max_move
        throws = [
            {index % longest for index, end in enumerate(landings(start)) if square in landings(end)}
            for start in (own, other)
        ]
        assert len(throws[0]) > len(throws[1]), sentence
    if "to corner" in sentence:
        assert referee.cornered(better) < referee.cornered(worse), sentence
    if "portal" in sentence:
        assert any(referee.rules.board.marks[square].isdigit() for square in landings(own)), sentence
    if "worth the risk" in sentence:
        assert referee.ends(better, "chaser", 1) > referee.ends(worse, "chaser", 1), sentence


def check_stage(setup, games):
    referee = Referee(setup)
    rules, coach, narrator = referee.rules, referee.coach, referee.narrator
    mistakes, silent = referee.mistakes(games)[:MOST_MISTAKES], 0
    for view, move, best in mistakes:
        rows = rows_of(coach, narrator, view, move)
        assert len(rows) <= 8, rows
        assert max(len(row.outcome) for row in rows) <= 22, rows
        assert sum(row.share for row in rows) == pytest.approx(1), rows
        assert sum(row.share * row.chance for row in rows) == pytest.approx(coach.worths(view)[move].chance), rows
        assert reason(coach, narrator, view, best, move) is None, "the worse move was given a reason"
        if sentence := reason(coach, narrator, view, move, best):
            assert len(sentence) <= 2 * 76, sentence
            for check in (check_figures, check_cause):
                check(referee, rules.turn(view), rules.after(view, best), rules.after(view, move), sentence)
        silent += sentence is None
    assert silent <= len(mistakes) / 10, f"{silent} of {len(mistakes)} mistakes have no reason"
    return len(mistakes), silent


@pytest.mark.parametrize("name", ["Hedge Rows", "Night Watch"])
def test_rows_add_up_and_reasons_are_true(name):
    assert check_stage(STAGES[name], games=3)[0] >= 3


@pytest.mark.slow
@pytest.mark.parametrize("name", STAGES)
def test_rows_add_up_and_reasons_are_true_all_over_the_tour(name):
    assert check_stage(STAGES[name], games=50)[0] >= 170, "the twelve stages should give over 2,000 positions"


def position(setup, runner, chaser, played, *throws):
    view = ChaseState(runner, chaser, played)
    for throw in throws:
        view = setup.rules.after(view, throw)
    return ChaseCoach(setup.rules), narrator_of(setup), view


def test_a_step_into_reach_is_punished_in_the_reason_the_rows_and_the_line():
    coach, narrator, view = position(chase("runner"), (5, 9), (0, 9), 0, "west 3", "north 3")
    assert reason(coach, narrator, view, "take 1", "take 2") == (
        "North 3 ends out of the Chaser's reach. After West 3, its next throw catches you 1 time in 3."
    )
    assert rows_of(coach, narrator, view, "take 1")[-1] == Row("caught by East 2", pytest.approx(1 / 3), 0)
    assert line_lines(coach, narrator, view, "take 1", "take 2")[-2:] == [
        "  With a 2, the Chaser goes East to [2, 9].",
        "  The Runner is caught.",
    ]
    assert turns_to_see(coach, narrator, view) == 1


def test_a_wall_that_shields_the_runner_is_named():
    coach, narrator, view = position(STAGES["Hedge Rows"], (3, 3), (4, 5), 0, "east 1", "south 2")
    assert reason(coach, narrator, view, "take 2", "take 1").startswith("East 1 puts a wall between you")


def test_a_move_that_pays_off_later_is_followed_until_it_does():
    coach, narrator, view = position(STAGES["Toll Bridge"], (0, 4), (5, 1), 3, "distance 2")
    assert reason(coach, narrator, view, "east", "west").startswith("West 2 is 4 steps nearer the Runner: within 6")
    assert turns_to_see(coach, narrator, view) > 2


def test_both_of_the_chasers_lines_have_the_same_dice():
    coach, _, view = position(STAGES["Night Watch"], (3, 5), (4, 2), 1, "distance 1")
    lines = [coach.line_of_play(view, *moves) for moves in (("north", "south"), ("south", "north"))]
    assert lines[0][1].before.offers == lines[1][1].before.offers != ()


def test_twelve_squares_are_grouped_by_direction_and_by_reach():
    coach, narrator, view = position(chase("chaser"), (5, 5), (2, 4), 1, "distance 1")
    assert {row.outcome for row in rows_of(coach, narrator, view, "east")} == {
        "Runner lands in reach",
        "Runner North 2 or 3",
        "Runner East 1, 2 or 3",
        "Runner South 1, 2 or 3",
        "Runner West 1 or 3",
    }
