"""The full-screen arcade, over SSH."""

import asyncio
import signal
from collections.abc import Callable
from functools import partial

from arcade.hosts.display import LARGEST_WINDOW, Display
from arcade.hosts.ssh.hub import Hub
from arcade.hosts.ssh.link import Link, Listener
from arcade.play.account import Account
from arcade.screens.manager import ScreenManager
from arcade.store.roster import BETWEEN_GAMES
from arcade.terminal.decoder import FAR_ESCAPE_SECONDS
from arcade.terminal.profile import profile_of
from arcade.ui.prompts import as_text

_BACKLOG_POLL_SECONDS = 0.1
_ANSWER_SECONDS = 0.25
_SETTLING_SECONDS = 0.1  # a window that is being dragged is not drawn, since each size needs its own pictures


class RemoteDisplay(Listener):
    """Decides when one session's frames are painted."""

    def __init__(self, hub: Hub, link: Link, account: Account) -> None:
        self._hub, self._link = hub, link
        self._timer: asyncio.Handle | None = None
        self._painting_soon = self._is_queued = False
        self._answering_until = 0.0
        self._in_burst = self._has_painted = False
        self._settled_at = 0.0
        self._playing: int | None = None
        self.ended: asyncio.Future[int] = hub.loop.create_future()  # with the exit status, or with a crash
        self.manager = ScreenManager(account, hub.routes, self._wake, hub.lobby)
        self._display = Display(
            self.manager, profile_of(link.term or "", link.environment, link.is_utf8()), FAR_ESCAPE_SECONDS
        )
        self._open = True
        link.write(self._display.enter())

    def receive(self, data: bytes, more: bool) -> None:
        now = self._hub.loop.time()
        self._answering_until, self._in_burst = now + _ANSWER_SECONDS, more
        self._guarded(lambda: self._display.receive(data, now, more))
        self._wake()

    def end_input(self) -> None:
        self._end(0)

    def resize(self, width: int, height: int) -> None:
        self._display.resize(width, height)
        if self._has_painted:
            self._settled_at = self._hub.loop.time() + _SETTLING_SECONDS
        if width > LARGEST_WINDOW[0] or height > LARGEST_WINDOW[1]:
            self.manager.notify(
                "A window here is at most {}x{}, so the rest of yours is not used.".format(*LARGEST_WINDOW)
            )
        self._wake()

    def stop(self) -> None:
        """Restores the client's screen. Unless the player quit, their game waits for them to come back."""
        if self._open:
            self._open = False
            if self._timer:
                self._timer.cancel()
            try:
                self._link.write(self._display.leave())
                self._link.write_text(as_text(self.manager.parting))
                self.manager.close(dropped=True)
            finally:
                self._hub.lobby.part(self.manager)

    def _end(self, status: int) -> None:
        if not self.ended.done():
            self.ended.set_result(status)

    def _guarded(self, action: Callable[[], None]) -> None:
        """Runs an action, so that a crash in it ends this session and no other."""
        try:
            if self._open and not self.ended.done():
                action()
        except Exception as error:
            if self.ended.done():
                raise
            self.ended.set_exception(error)

    def _wake(self) -> None:
        """Asks for a frame. What follows closely on a key is taken to be its answer, and does not queue."""
        if self._hub.loop.time() < self._answering_until:
            if not self._painting_soon:
                self._painting_soon = True
                self._hub.loop.call_soon(self._link.share.at_once, partial(self._guarded, self._paint))
        elif not self._is_queued:
            self._is_queued = True
            self._link.share.later(partial(self._guarded, self._paint))

    def _on_timer(self) -> None:
        if self._is_backed_up() or not self.manager.tick_awaits_store(self._hub.loop.time()):
            self._paint()

    def _is_backed_up(self) -> bool:
        return self._link.backlog() > self._hub.limits.backlog

    def _paint(self) -> None:
        loop, due = self._hub.loop, None
        self._painting_soon = self._is_queued = False
        self.manager.hurried = self._hub.turns.hurried
        if self._timer:
            self._timer.cancel()
        if self._display.interrupted:
            self.manager.close()
        if self.manager.finished:
            self._end(128 + signal.SIGINT if self._display.interrupted else 0)
        elif self._in_burst:
            pass  # a frame now would let the rest of the burst answer a question that it was typed before
        elif loop.time() < self._settled_at:
            due = self._settled_at
        elif self.manager.is_storing() and loop.time() < self._answering_until:
            due = self._answering_until  # the store's answer will ask for the frame that shows the move
        elif self._is_backed_up():
            self.manager.hide()
            due = loop.time() + _BACKLOG_POLL_SECONDS
        else:
            if frame := self._display.paint(loop.time()):
                self._link.write(frame)
            due, self._has_painted = self._display.due(), True
        self._timer = None if due is None else self._link.share.at(due, partial(self._guarded, self._on_timer))
        self._remember_game()

    def _remember_game(self) -> None:
        """Stores which game is open, so that the player comes back to it even after the server is killed."""
        viewer, account = self.manager.viewer, self.manager.account
        live = self.manager.game_in_play() if viewer and viewer.owns_game else None
        if live and live.is_unsaved():
            return
        playing = live.id_for(account) if live else None
        if self.manager.scene.is_pause():
            playing = BETWEEN_GAMES
        if playing != self._playing and not self._hub.database.trouble:
            self._playing = playing
            account.workers.store.submit(self._hub.roster.set_playing, account.library.identity, playing)
