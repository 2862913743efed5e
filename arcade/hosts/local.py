"""The arcade on this process's own terminal."""

import asyncio
import signal
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager

from arcade.hosts.display import Display
from arcade.play.account import Account
from arcade.play.route import Routes
from arcade.play.workers import AtOnce, Lane, Pool, Workers
from arcade.screens.manager import ScreenManager
from arcade.store.database import BETWEEN_KEYS
from arcade.system.terminal import SystemDevice
from arcade.system.terminal_device import EndedError, Notice
from arcade.terminal.kinds import own_terminal
from arcade.terminal.profile import is_utf8, own_profile
from arcade.tuning import share_the_interpreter

_CATCH_UP_SECONDS = 1.0


def _is_utf8() -> bool:
    return is_utf8(SystemDevice.locale_variables()) and sys.stdout.encoding.lower().replace("-", "") == "utf8"


class LocalTerminal:
    """Owns the terminal and this process's signals while the arcade runs."""

    def __init__(self, account: Account, routes: Routes) -> None:
        self._has_news = asyncio.Event()
        self._failure: Exception | None = None  # met while taking input
        # The store is quick enough to use between a key and its frame, so long as it waits for nobody.
        account.workers = Workers(store=AtOnce(), solve=Lane(Pool()))
        self._database = account.library.database
        self._database.patience = BETWEEN_KEYS
        self.manager = ScreenManager(account, routes, wake=self._has_news.set)
        self._terminal = own_terminal()
        self._profile = own_profile(self._terminal, _is_utf8())
        self._display = Display(self.manager, self._profile)
        self._device = SystemDevice(on_news=self._take_input, last_words=self._display.leave)

    async def run(self) -> int:
        """Returns the exit status. However it ends, the terminal is left as it was found."""
        share_the_interpreter()
        with self._device.listening():
            try:
                await asyncio.sleep(0)  # the first scene reads the store
                while not self.manager.finished:
                    while self._device.next_notice():
                        pass  # only an order to end matters before the screen is ours, as after `kill %1`
                    with self._full_screen():
                        await self._play()
                    if not self.manager.finished:
                        self._device.suspend()
            except EndedError as ending:
                return ending.status
            finally:
                self.manager.close()
        return 0

    @contextmanager
    def _full_screen(self) -> Iterator[None]:
        terminal = self._terminal
        with self._device.taken(terminal.raw()), terminal.fullscreen(), terminal.hidden_cursor():
            try:
                self._device.write(self._profile.enter_modes().encode("latin-1"))
                self._start_afresh()
                yield
            finally:
                self._device.write(self._profile.leave_modes(self.manager.size[1]).encode("latin-1"))

    def _start_afresh(self) -> None:
        self._display.forget()
        self._measure()
        self.manager.hide()
        self._display.receive(self._device.read(), time.monotonic())  # what was typed before a frame answers nothing

    async def _play(self) -> None:
        """Returns when the person has quit, or has asked for the shell."""
        while not self.manager.finished:
            while notice := self._device.next_notice():
                if notice is Notice.SUSPEND:
                    return
                if notice is Notice.CONTINUED:  # after a SIGSTOP, the shell may have changed anything
                    self._device.reclaim()
                    self._device.write(self._display.enter())
                    self.manager.hide()
                self._measure()
            if self.manager.tick_awaits_store(time.monotonic()):
                await asyncio.sleep(0)  # so that the beat gets into this frame
            self._has_news.clear()
            self._paint()
            await self._wait(self._seconds_to_wait())
            if self._database.is_behind():
                self._database.catch_up()
            if self._display.interrupted:
                raise EndedError(128 + signal.SIGINT)

    def _paint(self) -> None:
        changes = self._display.paint(time.monotonic())
        self._device.report_mouse(self._display.has_mouse)
        self._device.write(changes)

    def _seconds_to_wait(self) -> float | None:
        if self.manager.finished:
            return 0
        due = self._display.due()
        waits = [] if due is None else [max(0.0, due - time.monotonic())]
        if self._database.is_behind():
            waits.append(_CATCH_UP_SECONDS)
        return min(waits, default=None)

    async def _wait(self, seconds: float | None) -> None:
        """Waits for a key, a signal, a job or that many seconds."""
        timer = None if seconds is None else asyncio.get_running_loop().call_later(seconds, self._has_news.set)
        await self._has_news.wait()
        if timer:
            timer.cancel()
        if self._failure:
            raise self._failure

    def _take_input(self) -> None:
        """Handles the keys before the loop wakes, so that a quick job which one starts gets into the next frame."""
        try:
            if data := self._device.read():
                self._display.receive(data, time.monotonic())
        except Exception as error:
            self._failure = error
        self._has_news.set()

    def _measure(self) -> None:
        self._display.resize(self._terminal.width, self._terminal.height)
