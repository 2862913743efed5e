"""Where a player's one run is kept, and how its race is found. Everything here may block.

A run is one JSON document, and its race is an ordinary game, stored with a ticket that the run also holds. Nothing is
written to the run when a race ends: the run looks for the game with its ticket. So no kill can fall between the two.
"""

from collections.abc import Callable, Mapping
from typing import Any, NamedTuple

from arcade.engine.game import AnyGame
from arcade.play.account import Account
from arcade.play.mode import Advantages
from arcade.store.days import week_of
from arcade.store.mode_states import read_state, write_state
from arcade.store.scores import best_count
from arcade.store.store_file import Connection

CLIMB = "climb"  # the first word of its races' label
LEVELS_TABLE = "climb levels"
TOP_LEVEL = 5
_RUN, _RACE_IN_MEMORY = "run", "climb race"

Ticket = Mapping[str, Any]  # a race's `mode_state`: which race of which run it is, and how that run stands


class Kept(NamedTuple):
    """A run as it is stored, with what the menu needs to know of it."""

    step: int  # counts every change, through all of the player's runs
    played_at: float
    mountain: int | None  # the one that the run has got to, from 1; None once it is over
    ticket: Ticket | None  # of the race that is due
    run: Mapping[str, Any]
    version: int = 1  # of this format


class RaceInMemory(NamedTuple):
    """The latest race of this visit, for a guest, or for when the store will not take it."""

    game: AnyGame
    advantages: Advantages


def this_week(account: Account) -> str:
    """Returns the ISO week, in UTC."""
    return week_of(account.venue.today())


def weekly_table(week: str) -> str:
    """Returns the name of a week's score table."""
    return f"weekly climb {week}"


def _stored(db: Connection, owner: int) -> Kept | None:
    state = read_state(db, owner, CLIMB, _RUN)
    return Kept(**state) if state else None


def load(account: Account) -> Kept | None:
    """Returns the player's latest run. Memory has it only if the store is behind, or they are a guest."""
    library = account.library
    stored = library.read(lambda db: _stored(db, library.owner(db)), guests_get=None)
    remembered: Kept | None = account.memory.get(CLIMB)
    if remembered and (stored is None or remembered.step > stored.step):
        return remembered
    return stored


def save(account: Account, kept: Kept, count: Callable[[Connection, int], None]) -> None:
    """Stores a run, and has it counted in the same transaction, unless another window has taken that step first."""
    remembered = account.memory.get(CLIMB)
    if remembered is None or kept.step > remembered.step:
        account.memory[CLIMB] = kept

    def write(db: Connection, owner: int) -> None:
        stored = _stored(db, owner)
        if stored is None or kept.step > stored.step:
            write_state(db, owner, CLIMB, _RUN, kept._asdict())
            count(db, owner)

    account.keep((CLIMB, kept.step), write)


def remember_race(account: Account, game: AnyGame, advantages: Advantages) -> None:
    """Holds on to a race until the player leaves."""
    account.memory[_RACE_IN_MEMORY] = RaceInMemory(game, advantages)


def race_in_memory(account: Account, ticket: Ticket) -> RaceInMemory | None:
    """Returns the race with that ticket, if it was played during this visit."""
    race: RaceInMemory | None = account.memory.get(_RACE_IN_MEMORY)
    return race if race and race.game.setup.mode_state == ticket else None


def highest_level(account: Account) -> int:
    """Returns the highest level whose summit the player has reached in a ranked run, or 0."""
    return max(best_count(account.library, LEVELS_TABLE), int(account.memory.get(LEVELS_TABLE, 0)))


def first_try(account: Account, week: str) -> Mapping[str, Any] | None:
    """Returns how the player's first try at a week's climb stands: `climbed`, `points_lost` and `is_over`."""
    library = account.library
    return library.read(lambda db: read_state(db, library.owner(db), CLIMB, week), guests_get=None)
