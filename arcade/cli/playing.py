"""The commands that play: the menu, each game, resume and replay."""

import gc
import os
import sys
from argparse import Namespace
from collections.abc import Callable, Coroutine
from typing import TYPE_CHECKING, Any

from arcade.cli.common import local_account, recorded_match, settings_from, setup_from, show
from arcade.hosts.console import StandardConsole, is_too_dumb, run_blocking
from arcade.session.account import Account
from arcade.session.cabinet import Catalog
from arcade.session.sitting import Sitting

if TYPE_CHECKING:
    from arcade.hosts.plain import PlainSession
    from arcade.ui.manager import ScreenManager


def _is_plain(arguments: Namespace) -> bool:
    terminal = sys.stdin is not None and sys.stdin.isatty() and sys.stdout.isatty()
    return "plain" in arguments or "words" in arguments or not terminal or is_too_dumb(os.environ.get("TERM"))


def _host(
    arguments: Namespace,
    account: Account,
    plain: Callable[["PlainSession"], Coroutine[Any, Any, None]],
    full_screen: Callable[["ScreenManager"], None],
) -> int:
    """Each host is imported only when it is used: plain mode has no need of blessed."""
    if _is_plain(arguments):
        from arcade.hosts.plain import PlainSession

        run_blocking(plain(PlainSession(account, StandardConsole())))
        return 0
    gc.disable()  # loading makes no garbage, and looking for some would add a tenth to the start-up
    from arcade.hosts.local import LocalTerminal

    terminal = LocalTerminal(account)
    gc.freeze()
    gc.enable()
    full_screen(terminal.manager)
    status = terminal.run()
    if not status:
        show(terminal.manager.parting)
    return status


def play(arguments: Namespace, catalog: Catalog) -> int:
    setup = setup_from(arguments, catalog)
    with local_account(catalog, settings_from(arguments)) as account:
        if setup is None:
            return _host(arguments, account, lambda plain: plain.menu(), lambda manager: None)
        return _host(arguments, account, lambda plain: plain.start(setup), lambda manager: manager.introduce(setup))


def resume(arguments: Namespace, catalog: Catalog) -> int:
    with local_account(catalog, settings_from(arguments)) as account:
        sitting = Sitting.resume(account, arguments.id)
        return _host(arguments, account, lambda plain: plain.play(sitting), lambda manager: manager.take_up(sitting))


def replay(arguments: Namespace, catalog: Catalog) -> int:
    with local_account(catalog, settings_from(arguments)) as account:
        match = recorded_match(arguments.source, account)
        return _host(arguments, account, lambda plain: plain.replay(match), lambda manager: manager.show_replay(match))
