"""Secrets that are drawn afresh fit what was seen, each with its true chance."""

from collections import Counter
from fractions import Fraction

from hypothesis import given
from hypothesis import strategies as st

from arcade.engine.secrets import histories_that_fit, with_fresh_secrets
from arcade.play.history import moves_before
from arcade.play.stages import find
from arcade.rules.protocol import CHANCE, Rules, evenly, number_in
from tests.support.games import ARCADE, SEEDS, after, chase, game_of, play_out, reviewed, voyage

SKY = find(ARCADE, "deep-field", None)


def weights(rules, moves, stream, secret):
    found = Counter()
    for state, history in histories_that_fit(rules, moves)[stream].items():
        found[secret(state)] += history.weight
    return found


@given(st.sampled_from([voyage(), SKY]), SEEDS, SEEDS, st.data())
def test_fresh_secrets_fit_everything_that_was_seen(setup, seed, fresh, data):
    game = play_out(setup, seed)
    moves = moves_before(game, data.draw(st.integers(1, min(8, game.choices_made))))
    redrawn = with_fresh_secrets(setup.rules, moves, fresh)
    assert game_of(setup, 0, redrawn).beats == game_of(setup, 0, moves).beats


def test_the_other_door_hides_the_beacon_two_times_in_three():
    moves = ["secret life 2", "fly 8", "secret beacon 1", "door 1", "open 2"]
    assert weights(voyage().rules, moves, "planet 8", lambda state: state.quest.secret) == {
        1: Fraction(1, 3),
        3: Fraction(2, 3),
    }


def test_a_true_hint_rules_numbers_out_and_an_evil_one_only_the_guess():
    honest = ["secret life 2", "fly 1", "secret number 9", "guess 7"]
    assert weights(voyage().rules, honest, "planet 1", lambda state: state.quest.secret) == dict.fromkeys(
        (8, 9, 10), Fraction(1, 3)
    )
    evil = ["secret life 1", "fly 2", "secret number 9", "secret lie", "guess 7", "secret truth"]
    assert weights(voyage().rules, evil, "planet 2", lambda state: state.quest.secret) == dict.fromkeys(
        set(range(1, 21)) - {7}, Fraction(1, 19)
    )


def test_life_is_drawn_by_its_weights_among_what_the_scanner_leaves():
    game = next(
        game
        for seed in range(50)
        if len((game := play_out(SKY, seed, ARCADE["planets"].coach(SKY.rules).best_move)).view.stays) > 2
    )
    second_flight = [each for each in reviewed(game).decisions if each.move.startswith("fly")][1]
    moves, expected = moves_before(game, second_flight.number), SKY.rules.life_chances(second_flight.view.candidates)
    assert weights(SKY.rules, moves, "life", lambda state: state.life) == expected
    drawn = {after(SKY.rules, *with_fresh_secrets(SKY.rules, moves, seed)).life for seed in range(12)}
    assert len(drawn) > 1
    assert drawn <= set(expected)


def test_a_game_with_no_secrets_keeps_its_moves():
    moves = moves_before(play_out(chase("runner"), 1), 2)
    assert with_fresh_secrets(chase("runner").rules, moves, 5) == tuple(moves)


def test_every_secret_throw_of_a_stream_is_drawn_again_and_a_seed_fixes_the_draw():
    rules = voyage().rules
    evil = ["secret life 1", "fly 2", "secret number 9", "secret lie", "guess 7", "secret truth"]
    doors = ["secret life 1", "fly 8", "secret beacon 1", "door 1", "open 2"]
    for moves in (evil, doors):
        redrawn = {with_fresh_secrets(rules, moves, seed) for seed in range(6)}
        assert {rules.view(after(rules, *each)) for each in redrawn} == {rules.view(after(rules, *moves))}
        assert len({each[2] for each in redrawn}) > 1


def test_a_secret_that_everybody_has_seen_is_in_no_doubt():
    moves = ["secret life 2", "fly 1", "secret number 9", "guess 9"]
    assert list(histories_that_fit(voyage().rules, moves)) == ["life"]


class SumOfCoins(Rules):
    """Two coins are tossed in secret, and only how many are heads is kept."""

    name = "coins"

    def start(self):
        return 0, 0

    def turn(self, state):
        return CHANCE

    def chances(self, state):
        return evenly(["secret 0", "secret 1"])

    def after(self, state, move):
        tosses, heads = state
        return tosses + 1, heads + number_in(move)

    def view(self, state):
        return state[0], 0

    choices = outcome = None


def test_two_ways_to_one_state_add_up():
    moves = ["secret 0", "secret 0"]
    heads = weights(SumOfCoins(), moves, "coins", lambda state: state[1])
    assert heads == {0: Fraction(1, 4), 1: Fraction(1, 2), 2: Fraction(1, 4)}
    redrawn = {after(SumOfCoins(), *with_fresh_secrets(SumOfCoins(), moves, seed))[1] for seed in range(20)}
    assert redrawn == {0, 1, 2}
