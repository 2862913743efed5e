from fractions import Fraction
from functools import reduce

import pytest

from arcade.rules.planets.quests import (
    Addition,
    Codebreaker,
    DiceChampionship,
    EvilGuess,
    GuessANumber,
    LastStone,
    Roshambo,
    ThreeDoors,
    marks,
)


def after(quest, *moves):
    def step(quest, move):
        assert move in (quest.chances() or quest.choices())
        return quest.after(move)

    return reduce(step, moves, quest)


def even(*moves):
    return dict.fromkeys(moves, Fraction(1, len(moves)))


def test_guess_a_number_answers_truly():
    assert GuessANumber().chances() == even(*(f"secret number {n}" for n in range(1, 11)))
    quest = after(GuessANumber(), "secret number 4")
    assert quest.choices() == tuple(f"guess {n}" for n in range(1, 11))
    assert [after(quest, f"guess {n}").last for n in (3, 4, 5)] == [(3, "higher"), (4, "hit"), (5, "lower")]
    quest = after(quest, "guess 9", "guess 9", "guess 1")
    assert (quest.hours, quest.done, quest.clues) == (3, False, {(9, "lower"), (1, "higher")})
    assert after(quest, "guess 4").done


def test_evil_guess_lies_half_the_time_but_never_denies_a_hit():
    assert EvilGuess().chances() == even(*(f"secret number {n}" for n in range(1, 21)))
    quest = after(EvilGuess(), "secret number 17")
    assert quest.chances() == even("secret truth", "secret lie")
    assert after(quest, "secret truth", "guess 3").last.answer == "higher"
    assert after(quest, "secret lie", "guess 3").last.answer == "lower"
    assert after(quest, "secret lie", "guess 20").last.answer == "higher"
    assert after(quest, "secret lie", "guess 3").chances() == quest.chances()
    assert after(quest, "secret lie", "guess 17").done
    assert after(quest, "secret lie").view() == EvilGuess(secret=0, lying=False)


def test_fourteen_as_five_five_two_two_is_four_hours():
    assert Addition().chances() == even(*(f"target {n}" for n in range(7, 24)))
    quest = after(Addition(), "target 14", "add 5", "add 5", "add 2")
    assert (quest.choices(), quest.done) == (("add 2", "add 3", "add 5"), False)
    assert after(quest, "add 2") == Addition(4, True, (2, 14, 14), 14, 14)


def test_an_overshoot_draws_a_new_target_and_the_hours_stay_spent():
    quest = after(Addition(), "target 7", "add 5", "add 3")
    assert quest == Addition(2, False, (3, 8, 7), None, 0)
    assert after(quest, "target 9", "add 2").total == 2


def rolls(*pairs):
    return [move for pair in pairs for move in ("roll", f"dice {pair[0]} {pair[1]}")]


def test_the_dice_example():
    assert after(DiceChampionship(), "roll").chances() == even(*(f"dice {a} {b}" for a in "123456" for b in "123456"))
    assert after(DiceChampionship(), *rolls("21", "22")).last == (2, 2, None, 1, 0)
    quest = after(DiceChampionship(), *rolls("21", "22", "45", "32"))
    assert (quest.done, quest.hours, quest.last) == (True, 4, (3, 2, True, 2, 1))


def test_a_lost_match_starts_a_rematch():
    quest = after(DiceChampionship(), *rolls("12", "65", "16"))
    assert (quest.done, quest.won, quest.lost, quest.hours, quest.last.lost) == (False, 0, 0, 3, 2)


def test_the_roshambo_example():
    assert after(Roshambo(), "rock").chances() == even("against rock", "against paper", "against scissor")
    rounds = ("rock", "against rock", "rock", "against scissor", "paper", "against scissor", "paper", "against rock")
    quest = after(Roshambo(), *rounds)
    assert (quest.done, quest.hours, quest.last) == (True, 4, (2, 1, True, 2, 1))


@pytest.mark.parametrize(("winner", "loser"), [("rock", "scissor"), ("paper", "rock"), ("scissor", "paper")])
def test_what_beats_what(winner, loser):
    assert after(Roshambo(), winner, f"against {loser}").won == 1
    assert after(Roshambo(), loser, f"against {winner}").lost == 1


@pytest.mark.parametrize(
    ("guess", "answer"), [(123, (3, 0)), (132, (1, 2)), (231, (0, 3)), (145, (1, 0)), (451, (0, 1))]
)
def test_codebreaker_marks(guess, answer):
    assert marks(123, guess) == answer


def test_codebreaker():
    assert len(Codebreaker().chances()) == len(Codebreaker().choices()) == 60
    quest = after(Codebreaker(), "secret code 512", "code 123", "code 541", "code 123")
    assert (quest.hours, quest.done, quest.last) == (3, False, (123, (0, 2)))
    assert quest.clues == ((123, (0, 2)), (541, (1, 1)))
    assert after(quest, "code 512").done


def test_last_stone():
    assert LastStone().chances() == even(*(f"pile {n}" for n in (9, 10, 11, 13, 14, 15, 17, 18, 19)))
    assert [after(LastStone(), "pile 11", f"take {n}").pile for n in (1, 2, 3)] == [8, 8, 7]
    won = after(LastStone(), "pile 9", "take 1", "take 3", "take 3")
    assert (won.done, won.hours, won.last) == (True, 3, (3, 3, 0))
    lost = after(LastStone(), "pile 9", "take 3", "take 1")
    assert (lost.done, lost.last, lost.chances()) == (False, (4, 1, 3), LastStone().chances())
    assert [len(LastStone(pile=pile).choices()) for pile in (1, 2, 3, 4)] == [1, 2, 3, 3]


def test_three_doors():
    assert ThreeDoors().chances() == even("secret beacon 1", "secret beacon 2", "secret beacon 3")
    assert after(ThreeDoors(), "secret beacon 2", "door 2").chances() == even("open 1", "open 3")
    assert after(ThreeDoors(), "secret beacon 2", "door 1").chances() == even("open 3")
    quest = after(ThreeDoors(), "secret beacon 2", "door 1", "open 3")
    assert (quest.hours, quest.choices()) == (0, ("stay", "switch"))
    assert after(quest, "switch") == ThreeDoors(1, True, (3, 2, 2))
    assert after(quest, "stay") == ThreeDoors(1, False, (3, 1, 2))


def test_an_honest_hint_rules_out_a_side_and_an_evil_one_only_the_guess():
    honest = GuessANumber().after("secret number 4").after("guess 7").after("guess 2")
    assert honest.view().possible() == [3, 4, 5, 6]
    evil = EvilGuess().after("secret number 4").after("secret truth").after("guess 1")
    assert evil.view().possible() == list(range(2, 21))


@pytest.mark.parametrize("quest", [GuessANumber(), EvilGuess(), Codebreaker(), ThreeDoors()])
def test_a_view_shows_that_no_secret_has_been_drawn_yet(quest):
    assert quest.view() == quest
