"""The commands that come from the table of destinations, and the choice of a host for them."""

import asyncio
import os
import signal
import sys
from argparse import Namespace

from arcade import tuning
from arcade.cli.common import local_account, settings_from, setup_from, show
from arcade.cli.flags import flags_given
from arcade.errors import BadInputError
from arcade.hosts.console import StandardConsole, is_too_dumb
from arcade.play import unsaved
from arcade.play.account import Account
from arcade.play.mode import Visit
from arcade.play.route import Command, Routes
from arcade.store.database import Database
from arcade.system.terminal import SystemDevice


def _is_plain(arguments: Namespace) -> bool:
    is_asked_for = "plain" in arguments or "words" in arguments
    return is_asked_for or not SystemDevice.is_attached() or is_too_dumb(SystemDevice.term())


def go_to_destination(arguments: Namespace, routes: Routes) -> int:
    """Prints the report, or opens the destination, that a command asks for."""
    route = routes[arguments.command or "menu"]
    flags = flags_given(arguments, route)
    if route.report:
        with local_account(routes) as account:
            sys.stdout.writelines(Command(account, routes, route.name, flags).report())
        return 0
    if "trust" in flags and "bot" not in flags:
        raise BadInputError("--trust goes with --bot")
    visit = _game_asked_for(arguments, routes) if route.name in routes.catalog.names else None
    with local_account(routes, settings_from(arguments)) as account:
        visit = visit or Command(account, routes, route.name, flags).visit()
        status = host(arguments, account, routes, visit)
        return status or _see_games_saved(account.library.database)


def _game_asked_for(arguments: Namespace, routes: Routes) -> Visit:
    """Returns where a game's command leads. That takes no account, so bad usage makes no store."""
    if "bot" in arguments:
        from arcade.cli.bots import bots_game

        return Visit("replay", {"game": bots_game(arguments, routes.catalog)})
    return Visit(arguments.command, {"setup": setup_from(arguments, routes.catalog, arguments.command)})


def _see_games_saved(database: Database) -> int:
    """Returns the exit status. A person at a terminal is asked before a game is given up."""
    while cause := unsaved.put_by(database):
        if not SystemDevice.is_attached():
            return 1
        show([f"Your game cannot be saved ({cause})."])
        print("Press Enter to try again, or type q to quit and lose it: ", end="", flush=True)
        if sys.stdin.buffer.readline().strip(b" \t") not in (b"\n", b"\r\n"):
            return 1
    return 0


def host(arguments: Namespace, account: Account, routes: Routes, visit: Visit) -> int:
    """Runs a visit in plain mode or in full screen, and returns the exit status."""
    usual_interrupt = signal.getsignal(signal.SIGINT)

    async def run() -> int:
        signal.signal(signal.SIGINT, usual_interrupt)  # asyncio's own would wait for a blocked prompt to be answered
        if not os.environ.get("ARCADE_DEBUG"):  # asyncio would print a background job's failure on the picture
            asyncio.get_running_loop().set_exception_handler(lambda *_: None)
        if _is_plain(arguments):
            from arcade.screens.plain_session import PlainSession

            await PlainSession(account, routes, StandardConsole()).run(visit)
            return 0
        with tuning.loading():
            from arcade.hosts.local import LocalTerminal

            terminal = LocalTerminal(account, routes)
        terminal.manager.go_to(visit)
        status = await terminal.run()
        if not status:
            show(terminal.manager.parting)
        return status

    return asyncio.run(run())
