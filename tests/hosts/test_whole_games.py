"""Games played to their end on a real pseudo-terminal, against plain mode."""

import pytest

from tests.support.games import answers_for, best_play, keys_for, seed_with_life_on, voyage
from tests.support.terminal import run


@pytest.mark.slow
@pytest.mark.parametrize(("game", "ending"), [("race", "Hare wins in 38 ticks"), ("chase", "Stalemate")])
def test_the_watched_games_to_their_end(terminal, game, ending):
    screen = terminal(game, "--seed", 3, "--speed", 64).expect("Press Enter").press("enter").expect("all luck")
    assert ending in screen.text
    told = run(game, "--seed", 3).stdout.splitlines()[-2]
    assert told[:20] in screen.text


def test_a_voyage_through_all_eight_quests_is_the_same_as_in_plain_mode(terminal):
    game = best_play(voyage(), seed_with_life_on(3))
    screen = terminal("planets", "--seed", game.seed, "--speed", "max").expect("Press Enter").press("enter")
    for before, move, _ in game.beats[1:]:
        clock = f"Earth time {before.earth_hours / 8760:.2f}"
        screen.expect_that(lambda text, clock=clock: clock in text and "i hint" in text)
        if move in ("stay", "switch"):
            screen.expect("Switch to")
        screen.press(*keys_for(move, before))
    ending = f"Earth time passed: {game.view.earth_hours / 8760:.2f} years"
    assert "Habitable planet found" in screen.expect(ending).text
    assert ending in run("planets", "--seed", game.seed, answers=answers_for(game)).stdout
    assert run("export", 1).stdout == run("export", 2).stdout
