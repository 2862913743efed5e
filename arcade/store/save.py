"""An open game's place in the store."""

from collections.abc import Callable

from arcade.engine.match import AnyMatch
from arcade.engine.record import Record
from arcade.errors import BadInputError
from arcade.store.database import Connection
from arcade.store.files import Claim
from arcade.store.library import Library
from arcade.store.standings import Placing


class Save:
    """One game's row, and the claim that keeps it ours while it is open."""

    def __init__(self, library: Library, ranked: bool, daily: str | None = None) -> None:
        self.library = library
        self.ranked = ranked
        self.daily = daily
        self.id: int | None = None
        self.placing: Placing | None = None
        self._claim: Claim | None = None

    @classmethod
    def reopen(cls, library: Library, game_id: int, rebuild: Callable[[Record], AnyMatch]) -> tuple["Save", AnyMatch]:
        save = cls(library, ranked=False)
        save.id = library.entry(game_id).id
        save._claim = library.claim(game_id)
        try:
            entry = library.entry(game_id)  # again, now that nobody else can change it
            if entry.outcome:
                raise BadInputError(f"game {game_id} is over; you can replay or review it")
            save.ranked, save.daily = entry.ranked, entry.daily
            return save, rebuild(library.record(game_id))
        except BaseException:
            save.close()
            raise

    def write(self, match: AnyMatch) -> None:
        self.id, self.ranked, self.placing = self.library.database.write(lambda db: self._write(db, match))

    def _write(self, db: Connection, match: AnyMatch) -> tuple[int, bool, Placing | None]:
        game_id, ranked = self.id, self.ranked
        if game_id is None or not self.library.update(db, game_id, match, ranked):
            game_id, ranked = self.library.add(db, match, self.daily, ranked)
            self.close()
            self._claim = self.library.claim(game_id)
            self.library.update(db, game_id, match, ranked)
        if not match.is_over():
            return game_id, ranked, None
        ranked = ranked and not (match.game.ranked_by_score and match.game.score(match.view) is None)
        return game_id, ranked, self.library.finish(db, game_id, match, ranked)

    def close(self) -> None:
        if self._claim:
            self._claim.release()
            self._claim = None
