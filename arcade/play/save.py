"""One account's stored copy of an open game. Every method may block, so they run on the store's worker."""

import json
import time
from contextlib import suppress
from functools import partial

from arcade.engine.game import AnyGame
from arcade.engine.record import Record
from arcade.play.account import Account
from arcade.play.mode import Advantages, Mode
from arcade.store.files import Claim
from arcade.store.library import GameInUseError, GameRow, NoRoomError, Pairing
from arcade.store.scores import Placing
from arcade.store.store_file import Connection


class Save:
    """A game's row, and the claim that keeps it ours while it is open or waiting to be written."""

    def __init__(
        self, account: Account, mode: Mode, game: AnyGame, advantages: Advantages, pairing: Pairing | None = None
    ) -> None:
        self.account = account
        self.advantages = advantages
        self.pairing = pairing
        self.id: int | None = None
        self.claim: Claim | None = None
        self.is_current = False  # the store has every move
        self.is_open = True
        self.placing: Placing | None = None
        self.row: GameRow | None = None  # as it was last given to the store
        self._mode, self._game = mode, game

    def is_ranked(self) -> bool:
        """Returns whether the game counts, as things stand."""
        return self._mode.is_ranked(self._game, self.advantages)

    def write(self, played_at: float | None = None) -> None:
        """Stores the game as it stands: now if that works, and otherwise as soon as it does.

        `played_at` is for a game from an earlier run, whose advantages were judged then.
        """
        if played_at is None and self._mode.is_too_late(self.account, self._game.setup):
            self.advantages = self.advantages._replace(is_practice=True)
        game, database = self._game, self.account.library.database
        outcome = game.rules.outcome(game.view)
        score = game.rules.score(game.view) if outcome else None
        self.row = GameRow(
            Record.of(game),
            game.setup.mode,
            game.setup.date,
            game.choices_made,
            outcome,
            score,
            played_at or time.time(),
            self.pairing,
            self.advantages.took_hint,
            game.setup.is_retry,
            json.dumps(game.setup.mode_state) if game.setup.mode_state else None,
        )
        self.is_current = False
        if not database.keep(self, partial(self._attempt, self.row)):
            self.account.say_unsaved(database.trouble)

    def close(self) -> None:
        """Lets other arcades have the game, once the store has all of it."""
        self.is_open = False
        if self.claim and self.is_current:
            self.claim.release(for_good=self._game.is_over())
            self.claim = None

    def _attempt(self, row: GameRow) -> None:
        library = self.account.library
        try:
            game_id, advantages, self.placing = library.database.write(partial(self._put, row), is_move=not row.outcome)
        except NoRoomError as error:
            self.account.say_unsaved(error)
            return
        # An id is ours only once it is committed. Until then the store may give it to somebody else.
        if game_id != self.id or self.claim is None:
            self.claim = None
            with suppress(GameInUseError):
                self.claim = library.claim(game_id)
        self.id, self.is_current = game_id, True
        self.advantages = self.advantages._replace(is_practice=advantages.is_practice)
        if not self.is_open:
            self.close()

    def _put(self, row: GameRow, db: Connection) -> tuple[int, Advantages, Placing | None]:
        library, game_id, advantages = self.account.library, self.id, self.advantages
        if game_id is None or not self._update(db, game_id, row, advantages):
            advantages = advantages._replace(is_practice=advantages.is_practice or library.has_tried(db, row))
            game_id = library.add(db, row)
            self._update(db, game_id, row, advantages)
        if row.outcome and library.finish(db, game_id, row) and self._mode.is_ranked(self._game, advantages):
            return game_id, advantages, self._mode.store_result(db, library.owner(db), game_id, self._game)
        return game_id, advantages, self.placing

    def _update(self, db: Connection, game_id: int, row: GameRow, advantages: Advantages) -> bool:
        hinted = advantages.took_hint and self._mode.is_ranked(self._game, advantages._replace(took_hint=False))
        return self.account.library.update(db, game_id, row, self._mode.is_ranked(self._game, advantages), hinted)
