"""What a game gets by leaving the optional methods alone."""

from arcade.rules.protocol import Rules
from docs.pig import Pig, PigState


def test_the_defaults():
    game, state = Pig(), PigState(pot=4)
    assert Rules.computer_choices(game, state) == ("roll", "hold")
    assert (game.mid_turn(state), game.view(state), game.stream(state), game.score(state)) == (
        False,
        state,
        "pig",
        None,
    )
    assert (game.mode(), game.plays_perfectly(), game.with_best_play()) == ("pig", False, game)
