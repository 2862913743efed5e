"""Games that the store would not take before the arcade ended. Each waits in a file, which the next start takes in."""

import json
import os
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import Any

from arcade.engine.record import Record
from arcade.errors import ArcadeError, BadInputError
from arcade.play.account import Account, Venue
from arcade.play.mode import Advantages, mode_of
from arcade.play.route import Routes
from arcade.play.save import Save
from arcade.store.database import Database, Health
from arcade.store.files import PRIVATE, Claim, write_new
from arcade.store.library import Library, Pairing
from arcade.store.store_file import Connection
from arcade.text import counted


def _folder(database: Database) -> Path:
    return database.path.with_name("unsaved")


def put_by(database: Database) -> str | None:
    """Gets every waiting game into the store, or else into a file. Returns the cause if even that fails."""
    if not database.is_behind():
        return None
    database.make_last_try()
    saves = [key for key in database.waiting() if isinstance(key, Save)]
    for save in saves:
        try:
            _write_file(save, _folder(database))
        except OSError as error:
            return f"{database.path.parent}: {error.strerror}"
        database.forget(save)
    if saves:
        database.notices.append(
            f"The store could not take {counted(len(saves), 'game')} ({database.trouble})."
            f" The next start will, from {_folder(database)}."
        )
    return None


def _write_file(save: Save, folder: Path) -> None:
    assert save.row is not None
    kept = {
        "identity": save.account.library.identity,
        "id": save.id,
        "record": save.row.record._asdict(),
        "mode": save.row.mode,
        "daily": save.row.daily,
        "is_retry": save.row.is_retry,
        "mode_state": save.row.mode_state,
        "played_at": save.row.played_at,
        "pairing": save.pairing and save.pairing._asdict(),
        "advantages": save.advantages._asdict(),
    }
    # The names sort by time, so a first try at a daily is taken in before a second.
    name = f"{save.row.played_at:.6f}-{os.urandom(4).hex()}.json"
    write_new(folder / name, json.dumps(kept).encode(), PRIVATE)


def take_in(database: Database, routes: Routes) -> None:
    """Stores the games that `put_by` has left. A file is removed only once the store has its game."""
    with suppress(OSError):
        for path in sorted(_folder(database).glob("[0-9]*.json")):
            if database.health is not Health.SOUND:
                return
            try:
                _take_in_file(path, database, routes)
            except (BadInputError, ValueError, TypeError, KeyError):
                database.notices.append(f"{path} should hold an unsaved game, but is damaged. It is left there.")
            except (ArcadeError, OSError):
                continue  # it waits for another start


def _take_in_file(path: Path, database: Database, routes: Routes) -> None:
    claim = Claim(path.with_name(".lock"))
    try:
        kept = json.loads(path.read_bytes())
        account = Account(Venue(routes.catalog), Library(database, kept["identity"]))
        if _store(kept, account, routes):
            path.unlink()
    finally:
        claim.release()


def _store(kept: dict[str, Any], account: Account, routes: Routes) -> bool:
    """Returns whether the store has the game now."""
    library = account.library
    record = Record(**kept["record"] | {"moves": tuple(kept["record"]["moves"])})
    pairing = kept["pairing"] and Pairing(**kept["pairing"])
    game = account.catalog.rebuild(record, kept["mode"])
    mode_state = json.loads(kept["mode_state"] or "{}")
    game.setup = replace(game.setup, date=kept["daily"], is_retry=kept["is_retry"], mode_state=mode_state)
    save = Save(account, mode_of(routes.modes, game.setup), game, Advantages(**kept["advantages"]), pairing)

    def find_stored(db: Connection) -> Any:
        # One that never had an id is found by its time, if an earlier start stored it and could not remove the file.
        return db.execute(
            "SELECT id, moves, outcome FROM games"
            " WHERE player_id = ? AND seed = ? AND mode = ? AND (id = ? OR played_at = ?)",
            (library.owner(db), str(record.seed), kept["mode"], kept["id"], kept["played_at"]),
        ).fetchone()

    if stored := library.database.read(find_stored):
        game_id, text, outcome = stored
        moves = tuple(text.splitlines())
        if moves[: len(record.moves)] == record.moves and (outcome or moves != record.moves):
            return True
        if record.moves[: len(moves)] == moves and not outcome:
            save.id, save.claim = game_id, library.claim(game_id)
        else:  # it has gone another way meanwhile, so both are kept, and only that one counts
            save.advantages, save.pairing = save.advantages._replace(knew_seed=True), None
    save.write(kept["played_at"])
    library.database.forget(save)
    is_stored = save.is_current
    if save.claim:
        save.claim.release(for_good=is_stored and game.is_over())
    return is_stored
