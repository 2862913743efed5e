"""What may leave the arcade of a player's stored games.

A server tells its players neither its host's comments, nor what would let a friend rehearse a daily or weekly game.
"""

import time
from collections.abc import Iterator

from arcade.engine.record import Record
from arcade.engine.toml_text import without_comments
from arcade.errors import BadInputError
from arcade.play.account import Account
from arcade.store.days import day_before, is_in_time, week_of
from arcade.store.library import Entry


def is_sealed(account: Account, day: str | None) -> bool:
    """Returns whether that day's seeds and secrets must stay on the server. At home, anybody can work them out."""
    return account.is_remote() and day is not None and day >= _first_sealed_day(account)


def is_sealed_for_week(account: Account, label: str) -> bool:
    """Returns whether a game's label ends in this week, on a server. Its retries have the same label."""
    return account.is_remote() and label.endswith(f" {week_of(account.venue.today())}")


def is_entry_sealed(account: Account, entry: Entry) -> bool:
    """Returns whether a stored game's seed and secrets must stay on the server."""
    return is_sealed(account, entry.daily) or is_sealed_for_week(account, entry.mode)


def _first_sealed_day(account: Account) -> str:
    """Returns the earliest day whose daily can still be won: today, or yesterday while somebody is finishing it."""
    today = account.venue.today()
    yesterday = day_before(today)
    if is_in_time(yesterday, time.time()) and account.library.is_anybody_finishing(yesterday):
        return yesterday
    return today


def listed_history(account: Account) -> Iterator[Entry]:
    """Yields their whole history, newest first, without any seed that is sealed."""
    for entry in account.library.whole_history():
        yield entry._replace(seed=None) if is_entry_sealed(account, entry) else entry


def exported_record(account: Account, game_id: int) -> Record:
    """Returns a finished game, for a replay file. Raises BadInputError if they may not have it, or not yet."""
    library = account.library
    record = library.finished_record(game_id)
    if not account.is_remote():
        return record
    entry = library.entry(game_id)
    if is_sealed_for_week(account, entry.mode):
        raise BadInputError(f"game {game_id} would give this week's dice away; export it when the week is over, in UTC")
    if any(_gives_away(entry, daily) for daily in library.dailies_from(_first_sealed_day(account))):
        raise BadInputError(f"game {game_id} would give today's daily away; export it when the day is over, in UTC")
    return record._replace(stage=without_comments(record.stage)) if record.stage else record


def _gives_away(entry: Entry, daily: Entry) -> bool:
    """Returns whether a game is that daily, or is on its stage, or may be a retry that opens with its throws."""
    if entry.id == daily.id:
        return True
    if daily.stage:
        return entry.stage == daily.stage
    return bool(entry.is_retry) and entry.mode == daily.mode and entry.id > daily.id
