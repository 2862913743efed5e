"""Stored games: playing one back, going back to one of its choices, and saying what it was to its player."""

import json
from dataclasses import replace
from functools import lru_cache

from arcade.engine.dice import fresh_seed
from arcade.engine.game import AnyGame, Game
from arcade.engine.players import PERSON, Person
from arcade.engine.record import Record
from arcade.engine.setup import AnySetup, Setup
from arcade.errors import BadInputError
from arcade.narration.listings import GameResult
from arcade.play.account import Account
from arcade.play.catalog import Catalog
from arcade.play.disclosure import is_entry_sealed
from arcade.rules.protocol import Move, Scoring, State
from arcade.store.library import FORFEITED, WALKOVER, Entry
from arcade.text import counted

_BY_PAYOFF = {1.0: "won", 0.5: "drawn", 0.0: "lost"}


def rebuilt(account: Account, entry: Entry, record: Record) -> AnyGame:
    """Returns a stored game as it stood, with what only the store knows about it."""
    game = account.catalog.rebuild(record, entry.mode)
    game.setup = replace(
        game.setup,
        is_retry=bool(entry.is_retry),
        is_sealed=is_entry_sealed(account, entry),
        mode_state=json.loads(entry.mode_state or "{}"),
    )
    return game


def finished_game(account: Account, game_id: int) -> AnyGame:
    """Returns a game from their history. Raises BadInputError unless it is theirs, and over."""
    return rebuilt(account, account.library.entry(game_id), account.library.finished_record(game_id))


def moves_before(game: Game[State], choice: int) -> tuple[Move, ...]:
    """Returns everything up to a person's choice, by its number in the review.

    Raises BadInputError if there is none.
    """
    rules, state, made = game.rules, game.rules.start(), 0
    for count, move in enumerate(game.moves):
        if count >= len(game.setup.opening) and rules.turn(state) in game.setup.people:
            made += 1
        if made == choice:
            return tuple(game.moves[:count])
        state = rules.after(state, move)
    raise BadInputError(f"there is no choice {choice}: that game has {counted(made, 'choice')}")


def setup_to_retry(game: Game[State], choice: int) -> Setup[State]:
    """Returns a new game from just before that choice.

    It is given a seed so that, even from the very start, it is unranked.
    """
    setup = game.setup.afresh()
    players = {**setup.players, **{seat: Person(PERSON, setup.rules) for seat in setup.people}}
    return replace(setup, players=players, opening=moves_before(game, choice), seed=fresh_seed(), is_retry=True)


@lru_cache(maxsize=128)
def _setup_of(catalog: Catalog, game: str, options: str, stage: str | None, mode: str) -> AnySetup | None:
    try:
        return catalog[game].trusted_stage(stage, mode) if stage else catalog[game].setup(dict(json.loads(options)))
    except (BadInputError, ValueError, TypeError):
        return None  # a damaged row, or a game of another arcade's


def loss_scale(setup: AnySetup) -> Scoring | None:
    """Returns what a game's mistakes are measured in. None for the chance of winning."""
    return setup.rules.scoring if len(setup.rules.seats) == 1 and setup.stage is None else None


def result_of(catalog: Catalog, entry: Entry) -> GameResult:
    """Returns what a game was to its player. One in which they held no one seat of their own counts as watched."""
    setup = _setup_of(catalog, entry.game, entry.options, entry.stage, entry.mode)
    if setup is None:
        return GameResult(entry, "watched" if entry.outcome else "unfinished")
    seat = entry.seat or (setup.side if len(setup.people) == 1 else None)
    if entry.outcome is None:
        result = "unfinished"
    elif entry.outcome in (FORFEITED, WALKOVER):
        result = "won" if entry.outcome == WALKOVER else "forfeited"
    else:
        result = _BY_PAYOFF[setup.rules.payoff(entry.outcome, seat)] if seat else "watched"
    others = [other for other in setup.rules.seats if seat and other != seat]
    opponent = entry.opponent or next((setup.players[o].name if o in setup.players else o for o in others), None)
    stage = setup.stage.name if setup.stage else None
    winner = None
    if entry.outcome in setup.people:
        names = json.loads(entry.mode_state or "{}").get("names", {})
        winner = names.get(entry.outcome, entry.outcome)
    return GameResult(entry, result, seat, opponent, stage, setup.rules.scoring, loss_scale(setup), winner)
