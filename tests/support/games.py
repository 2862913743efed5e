"""Every registered game, and ways to get through one."""

import random
from dataclasses import replace

from hypothesis import strategies as st

from arcade.analysis.review import review
from arcade.engine.game import Game
from arcade.games.catalog import standard_catalog
from arcade.play.catalog import Catalog
from arcade.play.stages import tour_setup, whole_tour
from arcade.routes import standard_routes
from arcade.rules.options import Number
from docs.pig import PigType

ARCADE = standard_catalog()  # shared, so that each game is solved once
WITH_PIG = Catalog(*ARCADE, PigType())
ROUTES = standard_routes(ARCADE)
SHORT_PIG = WITH_PIG["pig"].setup({"goal": 10})  # which is solved in a tenth of the usual goal's time
MODES = [*(setup for game_type in ARCADE for setup in game_type.modes), SHORT_PIG]
WHOLE_TOUR = [tour_setup(ARCADE, stop) for stop in whole_tour(ARCADE)]
SEEDS = st.integers(0, 2**64 - 1)


def race(ride=False, length=70):
    return ARCADE["race"].setup({"ride": ride, "length": length})


def chase(play=None, level="normal", **options):
    return ARCADE["chase"].setup({"play": play, "level": level, **options})


def voyage(fuel=20_000):
    return ARCADE["planets"].setup({"fuel": fuel})


def pig(**options):
    return WITH_PIG["pig"].setup(options)


def coach_of(setup):
    return WITH_PIG[setup.rules.name].coach(setup.rules)


def narrator_of(setup):
    return WITH_PIG[setup.rules.name].narrator(setup)


def game_of(setup, seed=0, moves=()):
    return Game(replace(setup, seed=seed), moves)


def reviewed(game):
    return review(game, coach_of(game.setup))


def any_options(game_type):
    """Set-ups with any options."""
    values = {
        option.name: st.integers(option.low, option.high)
        if isinstance(option, Number)
        else st.sampled_from(list(option.labels))
        for option in game_type.options
    }
    return st.fixed_dictionaries({}, optional=values).map(game_type.setup)


def walk(game, randomness, most_moves=300):
    """Yields (state, move) along a random game, with None for the move at its end."""
    state = game.start()
    for _ in range(most_moves):
        if game.turn(state) is None:
            yield state, None
            return
        move = randomness.choice(game.legal_moves(state))
        yield state, move
        state = game.apply(state, move)


def after(game, *moves, start=None):
    state = start or game.start()
    for move in moves:
        state = game.apply(state, move)
    return state


def play_out(setup, seed, choose=None):
    """A finished match. People's moves are `choose(view)`, or else random."""
    game, randomness = game_of(setup, seed), random.Random(seed)
    game.run()
    while not game.is_over():
        game.play(choose(game.view) if choose else randomness.choice(setup.rules.choices(game.view)))
        game.run()
    return game


def best_play(setup, seed):
    return play_out(setup, seed, coach_of(setup).best_move)


def seed_with_life_on(planet):
    return next(seed for seed in range(1000) if _life(seed) == f"secret life {planet}")


def _life(seed):
    game = game_of(voyage(), seed)
    game.advance()
    return game.moves[0]


def keys_for(move, view, rules=None):
    """The keys that make a move full-screen."""
    word, _, number = move.partition(" ")
    if word in ("guess", "code"):
        return [*number, "enter"]
    if word in ("stay", "switch"):
        return [str(view.quest.picked if word == "stay" else view.quest.other_door())]
    if word == "die":
        return [str(rules.choices(view).index(move) + 1)]
    steers = {"north": "1", "east": "2", "south": "3", "west": "4"}
    others = {"keep": "enter", "hold": "enter", "again": " ", "roll": " ", **steers}
    return [number or others.get(word, word[0])]


def answers_for(game):
    """The lines that repeat a match's choices in plain mode."""
    chosen = [beat for beat in game.beats if beat.choice and game.rules.turn(beat.before) in game.setup.people]
    return "".join(f"{beat.choice.split()[-1]}\n" for beat in chosen)
