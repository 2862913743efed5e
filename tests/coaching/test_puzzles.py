"""Puzzles, your own mistakes, and the progress page."""

import json
import re

import pytest

from arcade.games.chase.prospects import prospects
from arcade.modes.puzzles.finder import LEAST_MARGIN, Puzzle, is_on_its_card
from arcade.modes.puzzles.mode import FURTHEST_LOOK, WARM_UPS, OwnMistakes, Run
from arcade.narration.coaching import reason, runner_up
from arcade.play.stages import find
from arcade.play.workers import AtOnce, Workers
from tests.support.games import ARCADE, ROUTES, chase, keys_for
from tests.support.oracles import brute_force_worths
from tests.support.rig import HeldWorker, Rig, account_of, scores_of
from tests.support.terminal import run


def answer(rig, rightly):
    puzzle = rig.settle().manager.scene._shown[0]
    move = puzzle.best() if rightly else min(puzzle.worths, key=lambda move: puzzle.worths[move].chance)
    return rig.press(*keys_for(move, puzzle.game().view, puzzle.setup.rules)).settle()


@pytest.mark.parametrize(("seed", "count"), [(1, 3), pytest.param(2, 12, marks=pytest.mark.slow)])
def test_brute_force_agrees_with_each_answer_and_its_margin(database, seed, count):
    puzzles = Run(account_of(database), seed)
    for puzzle in (puzzles.find_next() for _ in range(count)):
        worths = brute_force_worths(puzzle.setup.rules, puzzle.game().view)
        best, second = sorted(worths, key=worths.get, reverse=True)[:2]
        assert (best, worths[best] - worths[second]) == (puzzle.best(), pytest.approx(puzzle.margin(), abs=1e-6))
        assert worths[best] - worths[second] >= LEAST_MARGIN


@pytest.mark.slow
def test_a_long_run_mixes_the_games_gets_harder_and_defeats_the_rules_of_thumb(database):
    run, twin = Run(account_of(database), 7), Run(account_of(database), 7)
    puzzles = [run.find_next() for _ in range(24)]
    assert [twin.find_next().worths for _ in range(3)] == [puzzle.worths for puzzle in puzzles[:3]]
    assert {puzzle.setup.rules.name for puzzle in puzzles[:3]} == set(ARCADE.names)
    assert sum(puzzle.margin() for puzzle in puzzles[:9]) > 1.5 * sum(puzzle.margin() for puzzle in puzzles[-9:])
    looks = [min(puzzle.turns, FURTHEST_LOOK) for puzzle in puzzles]
    assert looks == sorted(looks)
    assert set(looks) == set(range(1, FURTHEST_LOOK + 1))
    generated = {puzzle.setup.rules.name for puzzle in puzzles if not puzzle.setup.mode.startswith("tour")}
    assert len(generated) > 1
    for puzzle in puzzles[WARM_UPS:]:
        game_type, view = ARCADE[puzzle.setup.rules.name], puzzle.game().view
        for name in game_type.rules_of_thumb(puzzle.setup.side):
            assert puzzle.best() not in game_type.player(name, puzzle.setup.rules).candidates(view)


@pytest.mark.parametrize("seed", [0, 1, 4])
def test_the_coach_can_explain_each_answer_and_none_wins_on_the_spot(database, seed):
    puzzles = Run(account_of(database), seed)
    for puzzle in (puzzles.find_next() for _ in range(3)):
        rules, view = puzzle.setup.rules, puzzle.game().view
        coach, narrator = ARCADE[rules.name].coach(rules), ARCADE[rules.name].narrator(puzzle.setup)
        assert reason(coach, narrator, view, runner_up(coach, view), puzzle.best())
        assert rules.outcome(rules.after(view, puzzle.best())) is None


def test_a_finish_is_on_its_card_and_the_first_throw_is_not():
    rules = find(ARCADE, "two-dice", None).rules
    coach, near_the_top = ARCADE["race"].coach(rules), rules.start()._replace(tortoise=23, hare=19)
    assert is_on_its_card(ARCADE["race"], coach, near_the_top)
    assert is_on_its_card(ARCADE["race"], coach, rules.start()._replace(tortoise=19, hare=22))  # where it may be a tie
    assert not is_on_its_card(ARCADE["race"], coach, rules.start())


@pytest.mark.slow
def test_the_chasers_answer_is_never_the_card_with_the_highest_catch(database):
    found = []
    for seed in (3, 5):
        puzzles = Run(account_of(database), seed)
        found += [puzzles.find_next() for _ in range(3)]
    as_chaser = [puzzle for puzzle in found if puzzle.setup.side == "chaser"]
    assert as_chaser
    for puzzle in as_chaser:
        rules, view = puzzle.setup.rules, puzzle.game().view
        cards = dict(zip(rules.choices(view), prospects(rules, view), strict=True))
        catch = {move: int(re.search(r"\d+", notes[0])[0]) for move, notes in cards.items()}
        assert catch.pop(puzzle.best()) <= max(catch.values())


def test_a_puzzle_at_the_start_of_a_race_has_no_starting_gun(rig, monkeypatch):
    setup = find(ARCADE, "two-dice", None)
    at_the_start = Puzzle(setup, ARCADE["race"].coach(setup.rules).worths(setup.rules.start()))
    monkeypatch.setattr(Run, "find_next", lambda run: at_the_start)
    assert "BANG" not in rig.press("z").text
    assert "Right!" in answer(rig, True).text


def test_an_answer_plays_both_moves_forward_and_comes_back_to_the_working(rig):
    working = answer(rig.go_to("puzzles", seed=1), False).text
    first_beat = rig.press("w").text
    assert len({working, first_beat, rig.settle().text}) == 3
    assert rig.press("w").text == working


def test_a_run_hides_the_chances_ends_at_three_misses_and_is_a_score(rig, monkeypatch):
    monkeypatch.setattr("arcade.modes.puzzles.mode.fresh_seed", lambda: 0)
    rig.press("z")
    for rightly in (True, False, True, False, False):
        assert not re.search(r"\d\.\d%|(Hare|Chaser) \d+%", rig.text)
        assert ("Right!" if rightly else "Not quite") in answer(rig, rightly).text
        assert re.search(r"look \d+ turns? ahead", rig.text)
        assert len(re.findall(r"\d\.\d%", rig.text)) >= 2
        rig.press("enter")
    assert "over, with 2 solved" in rig.text
    assert [
        (table.name, table.rows[0].score)
        for table in scores_of(
            rig.account,
        )
    ] == [("puzzles", 2)]
    assert rig.account.library.history() == []
    assert "2 solved" in rig.press("escape", "8").text


def test_the_next_puzzle_is_found_before_it_is_asked_for(database):
    solver = HeldWorker()
    rig = Rig(database, Workers(AtOnce(), solver))
    rig.go_to("puzzles", seed=1)
    solver.release()
    assert "Find the best move" in answer(rig, True).press("enter").text
    assert (
        scores_of(
            rig.account,
        )
        == []
    )  # it had a seed


def test_a_mistake_comes_back_until_it_is_right_on_two_days(database):
    day = ["2026-01-01"]
    rig = Rig(database, today=lambda: day[0])
    worst = rig.start(chase("chaser"), seed=1).finish(lambda view: "north").live.summary.review.costliest()[0]
    assert "lost v normal         53.3" in rig.press("escape", "5").text
    assert "53.3 a game in your last 1" in rig.press("escape", "8").text

    def first_served():
        puzzle = OwnMistakes(rig.account, ROUTES.modes).find_next()
        return puzzle and puzzle.game().view

    for day[0], rightly, is_served_again in (
        ("2026-01-01", False, True),
        ("2026-01-01", True, False),
        ("2026-01-02", True, False),
    ):
        assert first_served() == worst.view
        answer(rig.press("enter"), rightly).press("escape")
        assert (first_served() == worst.view) == is_served_again
    day[0] = "2026-01-03"
    assert first_served() not in (None, worst.view)


@pytest.mark.parametrize("flag", ["--plain", "--words"])
def test_in_plain_mode(database, flag):
    puzzles = Run(account_of(database), 0)
    first, *others = (puzzles.find_next() for _ in range(4))
    moves = [first.best(), *(min(puzzle.worths, key=puzzle.worths.get) for puzzle in others)]
    answers = "".join(f"{move.split()[-1]}\n" for move in ["hint", "nonsense", *moves])
    told = run("puzzles", "--seed", 0, flag, answers=answers).stdout
    assert "A puzzle has no hints" in told
    assert (told.count("Right!"), told.count("Not quite")) == (1, 3)
    assert told.count("played forward:") == 2 * told.count(" ahead.\nBest: ") == 8
    assert "% of the time" in told
    assert "The run is over" in told
    assert json.loads(run("scores", "--json").stdout) == []
    assert "Best puzzle run: 0 solved" in run(flag, answers="mistakes\nprogress\n").stdout
