"""The commands that play: the menu, each game, resume and replay."""

import os
import sys
from argparse import Namespace
from collections.abc import Callable, Coroutine
from typing import TYPE_CHECKING

from arcade import tuning
from arcade.cli.common import local_account, needing_unix, recorded_match, settings_from, setup_from, show
from arcade.hosts.console import StandardConsole, is_too_dumb, run_blocking
from arcade.session import opening
from arcade.session.account import Account
from arcade.session.catalog import Catalog

if TYPE_CHECKING:
    from arcade.hosts.plain import PlainSession
    from arcade.ui.manager import ScreenManager


def _is_plain(arguments: Namespace) -> bool:
    terminal = sys.stdin is not None and sys.stdin.isatty() and sys.stdout.isatty()
    return "plain" in arguments or "words" in arguments or not terminal or is_too_dumb(os.environ.get("TERM"))


def _host(
    arguments: Namespace,
    account: Account,
    plain: Callable[["PlainSession"], Coroutine[None, None, None]],
    full_screen: Callable[["ScreenManager"], None],
) -> int:
    """Each host is imported only when it is used: plain mode has no need of blessed."""
    if _is_plain(arguments):
        from arcade.hosts.plain import PlainSession

        run_blocking(plain(PlainSession(account, StandardConsole())))
        return 0
    with tuning.loading(), needing_unix("full screen needs a Unix terminal; add --plain, or use WSL"):
        from arcade.hosts.local import LocalTerminal

        terminal = LocalTerminal(account)
    full_screen(terminal.manager)
    status = terminal.run()
    if not status:
        show(terminal.manager.parting)
    return status


def play(arguments: Namespace, catalog: Catalog) -> int:
    """Opens the menu, or one game."""
    setup = setup_from(arguments, catalog, arguments.command) if arguments.command else None
    with local_account(catalog, settings_from(arguments)) as account:
        if setup is None:
            return _host(arguments, account, lambda plain: plain.menu(), lambda manager: None)
        return _host(arguments, account, lambda plain: plain.start(setup), lambda manager: manager.introduce(setup))


def daily(arguments: Namespace, catalog: Catalog) -> int:
    """Opens today's stages."""
    with local_account(catalog, settings_from(arguments)) as account:
        return _host(arguments, account, lambda plain: plain.daily(), lambda manager: manager.open_daily())


def resume(arguments: Namespace, catalog: Catalog) -> int:
    """Continues an unfinished game."""
    with local_account(catalog, settings_from(arguments)) as account:
        live = opening.resume(account, arguments.id).result()
        return _host(arguments, account, lambda plain: plain.play(live), lambda manager: manager.take_up(live))


def replay(arguments: Namespace, catalog: Catalog) -> int:
    """Shows a finished game."""
    with local_account(catalog, settings_from(arguments)) as account:
        match = recorded_match(arguments.source, account)
        return _host(arguments, account, lambda plain: plain.replay(match), lambda manager: manager.show_replay(match))
