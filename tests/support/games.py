"""Every registered game, and ways to get through one."""

import random

from hypothesis import strategies as st

from arcade.engine.match import Match
from arcade.games.catalog import CABINETS
from arcade.rules.options import Number
from arcade.rules.planets.voyage import Voyage
from arcade.session.cabinet import Catalog
from docs.pig import PIG

ARCADE = Catalog(*CABINETS)  # shared, so that each game is solved once
WITH_PIG = Catalog(*CABINETS, PIG)
MODES = [game for cabinet in WITH_PIG for game in cabinet.modes()]
SEEDS = st.integers(0, 2**64 - 1)


def any_options(rules, largest=None):
    """`largest` keeps the sizes small, by option name."""
    values = {
        option.name: st.integers(option.low, (largest or {}).get(option.name, option.high))
        if isinstance(option, Number)
        else st.sampled_from(list(option.labels))
        for option in rules.options
    }
    return st.fixed_dictionaries({}, optional=values).map(rules.with_options)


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


def play_out(game, seed, choose=None):
    """A finished match. People's moves are `choose(view)`, or else random."""
    match, randomness = Match(game, seed), random.Random(seed)
    while not match.is_over():
        if not match.awaits_human():
            match.advance(ARCADE.coach(game).best_move if game.plays_perfectly() else None)
        else:
            match.play(choose(match.view) if choose else randomness.choice(game.choices(match.view)))
    return match


def best_play(game, seed):
    return play_out(game, seed, ARCADE.coach(game).best_move)


def seed_with_life_on(planet):
    return next(seed for seed in range(1000) if _life(seed) == f"secret life {planet}")


def _life(seed):
    match = Match(Voyage(), seed)
    match.advance()
    return match.moves[0]


def keys_for(move, view):
    """The keys that make a move full-screen."""
    word, _, number = move.partition(" ")
    if word in ("guess", "code"):
        return [*number, "enter"]
    if word in ("stay", "switch"):
        return [str(view.quest.picked if word == "stay" else view.quest.other_door())]
    steers = {"north": "1", "east": "2", "south": "3", "west": "4"}
    others = {"keep": "enter", "hold": "enter", "again": " ", "roll": " ", **steers}
    return [number or others.get(word, word[0])]


def answers_for(match):
    """The lines that repeat a match's choices in plain mode."""
    chosen = [beat for beat in match.beats if beat.choice and match.game.turn(beat.before) in match.game.humans()]
    return "".join(f"{beat.choice.split()[-1]}\n" for beat in chosen)
