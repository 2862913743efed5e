"""The commands that play: the menu, each game, resume and replay."""

import gc
import os
import sys
from argparse import Namespace
from collections.abc import Callable, Coroutine
from typing import TYPE_CHECKING, Any

from arcade.cli.common import local_visitor, recorded_match, settings_from, setup_from, show
from arcade.hosts.console import StandardConsole, is_too_dumb, run_blocking
from arcade.play.cabinet import Catalog
from arcade.play.sitting import Sitting
from arcade.play.visitor import Visitor

if TYPE_CHECKING:
    from arcade.app import App
    from arcade.hosts.plain import PlainSession


def _is_plain(arguments: Namespace) -> bool:
    terminal = sys.stdin is not None and sys.stdin.isatty() and sys.stdout.isatty()
    return "plain" in arguments or "words" in arguments or not terminal or is_too_dumb(os.environ.get("TERM"))


def _host(
    arguments: Namespace,
    visitor: Visitor,
    plain: Callable[["PlainSession"], Coroutine[Any, Any, None]],
    full_screen: Callable[["App"], None],
) -> int:
    """Each host is imported only when it is used: plain mode has no need of blessed."""
    if _is_plain(arguments):
        from arcade.hosts.plain import PlainSession

        run_blocking(plain(PlainSession(visitor, StandardConsole())))
        return 0
    gc.disable()  # loading makes no garbage, and looking for some would add a tenth to the start-up
    from arcade.hosts.local import LocalTerminal

    terminal = LocalTerminal(visitor)
    gc.freeze()
    gc.enable()
    full_screen(terminal.app)
    status = terminal.run()
    if not status:
        show(terminal.app.parting)
    return status


def play(arguments: Namespace, catalog: Catalog) -> int:
    setup = setup_from(arguments, catalog)
    with local_visitor(catalog, settings_from(arguments)) as visitor:
        if setup is None:
            return _host(arguments, visitor, lambda plain: plain.menu(), lambda app: None)
        return _host(arguments, visitor, lambda plain: plain.start(setup), lambda app: app.introduce(setup))


def resume(arguments: Namespace, catalog: Catalog) -> int:
    with local_visitor(catalog, settings_from(arguments)) as visitor:
        sitting = Sitting.resume(visitor, arguments.id)
        return _host(arguments, visitor, lambda plain: plain.play(sitting), lambda app: app.take_up(sitting))


def replay(arguments: Namespace, catalog: Catalog) -> int:
    with local_visitor(catalog, settings_from(arguments)) as visitor:
        match = recorded_match(arguments.source, visitor)
        return _host(arguments, visitor, lambda plain: plain.replay(match), lambda app: app.show_replay(match))
