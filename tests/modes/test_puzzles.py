"""What a puzzle is, how a run chooses its puzzles, and how one's own mistakes come back."""

from dataclasses import replace
from types import SimpleNamespace

import pytest

from arcade.analysis.coach import Outcome, Worth
from arcade.engine.dice import Draws
from arcade.modes.puzzles import mode as puzzles
from arcade.modes.puzzles.finder import LEAST_MARGIN, Puzzle, clear_positions, is_on_its_card, turns_needed
from arcade.modes.puzzles.mode import OwnMistakes, Puzzles, Run
from arcade.narration.coaching import turns_to_see
from arcade.play.generator import NoStageError
from arcade.play.history import finished_game
from arcade.store.scores import Measure, ScoreTable
from tests.modes.support import SHORT_RACE, TODAY, as_guest, at_home, play
from tests.stages.samples import race_text, setup_of
from tests.support.games import ARCADE, ROUTES, coach_of, narrator_of, reviewed

SHORT = setup_of(SHORT_RACE)
MUDDY = setup_of(race_text("length = 14; hare = [1, 2, 2]", {"plod": [1, 2], "lunge": [-1, 5]}, {6: 1, 9: 4}))
PUZZLE = Puzzle(SHORT, {"poor": Worth(0.25), "good": Worth(0.5), "best": Worth(0.625)})


def test_a_puzzle_has_a_task_an_answer_and_a_margin():
    assert (PUZZLE.task(), PUZZLE.best(), PUZZLE.margin()) == ("Find the best move for the tortoise.", "best", 0.125)
    assert Puzzle(SHORT, {"only": Worth(0.5)}).margin() == 0
    assert PUZZLE.verdict("good") == "Not quite."
    assert PUZZLE._replace(turns=2).verdict("best") == "Right! The best move shows when you look 2 turns ahead."


def test_a_move_that_is_as_good_as_the_best_is_right_too():
    tied = Puzzle(SHORT, {"first": Worth(0.5), "second": Worth(0.5), "dearer": Worth(0.5, 9)})
    assert [tied.is_right(move) for move in tied.worths] == [True, True, False]


def test_two_ways_to_one_question_are_alike():
    assert PUZZLE.likeness() == PUZZLE._replace(setup=replace(SHORT, opening=("die plod",))).likeness()
    assert PUZZLE.likeness() not in (PUZZLE._replace(setup=MUDDY).likeness(), Puzzle(SHORT, {}).likeness())


@pytest.mark.parametrize(
    ("best", "other", "is_shown"),
    [
        ((1, 0.6), (0.5, 0.5), True),
        ((0.6, 0.6), (0, 0.9), True),
        ((0.9, 0.8), (0.5, 0.1), False),
        ((1, 0.6), (1, 0.2), False),
        ((0, 0.9), (0.4, 0.4), False),
    ],
)
def test_an_answer_is_on_its_card_if_it_wins_more_or_loses_less_at_once(best, other, is_shown):
    """Each move has two equally likely outcomes, with those chances."""
    chances = {"best": best, "other": other}
    coach = SimpleNamespace(
        rules=SimpleNamespace(choices=lambda view: chances),
        best_move=lambda view: "best",
        outcomes=lambda view, move: [Outcome(0.5, chance, (move,), view) for chance in chances[move]],
    )
    assert is_on_its_card(SimpleNamespace(figures_on_card=lambda *_: ()), coach, None) == is_shown


@pytest.mark.parametrize(("is_warm_up", "count"), [(True, (35, 915)), (False, (1, 51))])
def test_the_positions_found_have_one_clear_answer_which_later_no_rule_of_thumb_finds(is_warm_up, count):
    found = list(clear_positions(ARCADE["race"], MUDDY, Draws(1, "test"), is_warm_up))
    thumbs = [ARCADE["race"].player(name, MUDDY.rules) for name in ARCADE["race"].rules_of_thumb("tortoise")]
    assert all(each.worths == coach_of(MUDDY).worths(each.game().view) for each in found)
    assert min(each.margin() for each in found) >= LEAST_MARGIN
    assert any(each.best() in thumb.candidates(each.game().view) for each in found for thumb in thumbs) == is_warm_up
    assert (len(found), sum(len(each.setup.opening) for each in found)) == count, "a seed's puzzles have changed"


def test_the_turns_needed_are_the_coachs_unless_the_card_gives_the_answer_away():
    at_the_start = turns_to_see(coach_of(MUDDY), narrator_of(MUDDY), MUDDY.rules.start())
    assert turns_needed(ARCADE["race"], Puzzle(MUDDY, {})) == at_the_start is not None
    near_the_top = replace(SHORT, opening=("die lunge", "tortoise 2", "hare 3"))
    assert turns_needed(ARCADE["race"], Puzzle(near_the_top, {})) is None


class Shelf:
    """Stands in for the finder. Every stage has puzzles with margins of 1% to 30%, which cycle through `turns`."""

    def __init__(self, monkeypatch):
        self.turns = {game: [None, 1, 2, 3, 5] for game in ARCADE.names}
        self.searched = []
        monkeypatch.setattr(puzzles, "clear_positions", self.clear_positions)
        monkeypatch.setattr(puzzles, "turns_needed", self.turns_needed)
        monkeypatch.setattr(puzzles, "tour_setup", lambda catalog, stop: self.stage(catalog[stop.game], stop.number))
        monkeypatch.setattr(puzzles, "generate", self.generate)

    def stage(self, game_type, number):
        return replace(game_type.modes[0], stage=number)

    def generate(self, game_type, seed):
        if game_type.name != "race":
            raise NoStageError
        return SHORT_RACE.replace("Test", f"Seed {seed}")

    def clear_positions(self, game_type, setup, draws, is_warm_up):
        assert (game_type.name, type(draws)) == (setup.rules.name, Draws)
        self.searched.append((game_type.name, getattr(setup.stage, "name", setup.stage), is_warm_up))
        return [Puzzle(setup, {"best": Worth(margin / 100), "other": Worth(0)}) for margin in range(1, 31)]

    def turns_needed(self, game_type, puzzle):
        turns = self.turns[game_type.name]
        return turns[round(puzzle.margin() * 100) % len(turns)]


@pytest.fixture
def shelf(monkeypatch):
    return Shelf(monkeypatch)


def test_a_run_takes_the_games_in_turn_and_asks_for_longer_looks_at_narrower_margins(database, shelf):
    run = Run(as_guest(database), seed=1)
    found = [run.find_next() for _ in range(12)]
    assert [each.setup.rules.name for each in found] == 4 * list(ARCADE.names)
    assert [each.turns for each in found] == [1, 2, 3, 3, 3, 3, 3, 3, 3, 5, 5, 5]
    assert [round(each.margin() * 100) for each in found] == [26, 22, 18, 13, 13, 13, 8, 8, 8, 4, 4, 4]
    assert [is_warm_up for _, _, is_warm_up in shelf.searched] == 3 * [True] + 9 * [False]
    assert [stage for _, stage, _ in shelf.searched] == [1, 3, 2, "Seed 44", 6, 3, 3, 8, 9, "Seed 6", 6, 12], (
        "a seed's stages have changed"
    )
    assert found[3].setup.mode == "puzzles"


def test_a_game_without_the_right_puzzle_gives_its_turn_to_the_next(database, shelf):
    first, second, _ = ARCADE.names
    shelf.turns[first] = [2]
    assert Run(as_guest(database), seed=1).find_next().setup.rules.name == second
    assert [stage for game, stage, _ in shelf.searched if game == first] == [1, 3, 3, 2, 5, 5, 4, 8]


@pytest.mark.parametrize("turns", [1, 4, None])
def test_any_puzzle_will_do_when_no_game_has_the_right_one_but_none_comes_twice(database, shelf, monkeypatch, turns):
    shelf.turns = {game: [turns] for game in ARCADE.names}
    monkeypatch.setattr(puzzles, "tour_setup", lambda catalog, stop: shelf.stage(catalog[stop.game], 1))
    run = Run(as_guest(database), seed=1)
    found = [run.find_next() for _ in range(3)]
    assert [each and each.turns for each in found] == 3 * [turns]
    if turns:
        monkeypatch.setattr(puzzles, "clear_positions", lambda *_, is_warm_up: found)
        assert run.find_next() is None


def test_runs_without_a_seed_differ(database, shelf):
    def stages():
        run = Run(as_guest(database))
        return [run.find_next().setup.stage for _ in range(20)]

    assert stages() != stages()


def answer(puzzle_set, puzzle, move):
    puzzle_set.store(puzzle, puzzle_set.note_answer(puzzle, move))


@pytest.mark.parametrize(("person", "stored"), [(at_home, 2), (as_guest, 0)])
def test_a_run_ends_at_three_misses_and_the_best_is_kept(database, person, stored):
    account = person(database)
    run = Run(account)
    for move in ("poor", "best", "good", "best"):
        answer(run, PUZZLE, move)
    assert (run.is_over(), run.tally()) == (False, "2 solved, 2 of 3 missed")
    answer(run, PUZZLE, "poor")
    assert (run.is_over(), run.ending()) == (True, "The run is over, with 2 solved.")
    answer(Run(account), PUZZLE, "best")
    assert Puzzles().headlines(account) == {"Best puzzle run": "2 solved"}
    assert Puzzles().headlines(person(database)) == {"Best puzzle run": f"{stored} solved"}


def test_a_run_with_a_seed_is_no_score(database):
    account = at_home(database)
    run = Run(account, seed=0)
    answer(run, PUZZLE, "best")
    assert run.ending() == "The run is over, with 1 solved. With a seed, it is no score."
    assert Puzzles().headlines(account) == {"Best puzzle run": "0 solved"}


def test_the_table_of_runs_belongs_to_no_one_game():
    assert Puzzles().score_tables(None, TODAY, None) == [ScoreTable("puzzles", "puzzles", Measure.RUN)]
    assert Puzzles().score_tables(None, TODAY, "race") == []


def test_ones_mistakes_come_worst_first_and_one_that_is_put_right_rests_for_the_day(database):
    account = at_home(database)
    play(account, replace(MUDDY, seed=1), pick=min)
    worst = reviewed(finished_game(account, 1)).costliest()[:3]
    mistakes = OwnMistakes(account, ROUTES.modes)
    found = list(iter(mistakes.find_next, None))
    assert found[0].game().view == worst[0].view
    assert {(each.game().view, each.best()) for each in found} == {(each.view, each.best) for each in worst}
    assert found[0].turns == turns_to_see(coach_of(MUDDY), narrator_of(MUDDY), worst[0].view) is not None
    assert found[0].setup.seed is None
    assert {each.mistake_id for each in found} == {1, 2, 3}
    answer(mistakes, found[0], worst[0].best)
    answer(mistakes, found[1], worst[1].move)
    assert not mistakes.is_over()
    ending = "That is all for now: 1 solved, 1 missed. Each comes back until you get it right on two days."
    assert mistakes.ending() == ending
    assert OwnMistakes(account, ROUTES.modes).find_next().mistake_id == found[1].mistake_id
    assert OwnMistakes(at_home(database, "2030-01-08"), ROUTES.modes).find_next().mistake_id == found[0].mistake_id
    database.write(lambda db: db.execute("UPDATE games SET stage = 'damaged'"))
    assert OwnMistakes(account, ROUTES.modes).find_next() is None


def test_without_mistakes_the_ending_says_why(database):
    assert OwnMistakes(at_home(database), ()).ending() == "No mistakes are waiting. Play a game, or come back tomorrow."
    assert (
        OwnMistakes(as_guest(database), ()).ending() == "A guest's games are not kept, so neither are their mistakes."
    )
