"""The `players invite` command: from a list of names to a slip for each, with a code on it."""

import os
import socket
import stat
import sys
from argparse import Namespace
from collections.abc import Iterator
from contextlib import suppress

from arcade.cli.class_list import Entry, checked_names, entries_in
from arcade.cli.common import opened_database, show, warn
from arcade.cli.parser import DEFAULT_PORT, SSH_USER
from arcade.cli.spreadsheet import show_rows, wants_rows
from arcade.store.files import PRIVATE
from arcade.store.invitations import WITHOUT_KEY, Invitations
from arcade.store.roster import Enrolment, Roster

_CUT_HERE = "- " * 30 + "-"


def invite(arguments: Namespace) -> int:
    """Makes a code for each name, or for none if any name will not do. It makes the store if there is none yet."""
    entries = [Entry(name) for name in arguments.names]
    if "from_file" in arguments:
        entries += entries_in(arguments.from_file)
    names = checked_names(entries)
    with opened_database() as database:
        invitations = Invitations(database)
        earlier_players, earlier_codes = Roster(database).everyone(), invitations.arrivals()
        codes = invitations.invite(names)
        players = {player.name: player for player in Roster(database).everyone()}
    for player in earlier_players:
        if player.name not in codes:
            continue
        who = f"{player.name} ({player.full_name})" if player.full_name else player.name
        if player.fingerprint in earlier_codes:
            warn(f"{who} has a new code, and the old one no longer works")
        if not player.fingerprint.startswith(WITHOUT_KEY):
            warn(f"{who} has a key already, and the code opens that same player")
        if player.banned:
            warn(f"{who} is banned, so the code works only after `players unban`")
    _keep_output_private()
    if wants_rows(arguments):
        rows = ({"player": name, "code": code, "full_name": players[name].full_name} for name, code in codes.items())
        show_rows(arguments, ("player", "code", "full_name"), rows)
        return 0
    host, port = arguments.host or socket.gethostname(), getattr(arguments, "port", DEFAULT_PORT)
    show([_CUT_HERE])
    for name, code in codes.items():
        show(_slip(players[name], code, host, port))
    if not arguments.host:
        warn(f"the slips send players to {host}, port {port}; if that is wrong, invite again with --host and --port")
    return 0


def _keep_output_private() -> None:
    """Makes a file that standard output goes to readable only by its owner, since it is about to hold the codes."""
    with suppress(OSError):
        if sys.platform != "win32" and stat.S_ISREG(os.fstat(sys.stdout.fileno()).st_mode):
            os.fchmod(sys.stdout.fileno(), PRIVATE)


def _slip(player: Enrolment, code: str, host: str, port: int) -> Iterator[str]:
    yield ""
    if player.full_name:
        yield f"  For {player.full_name}"
    yield f"  {player.name}, your code for OUCH Arcade is  {code}"
    yield f"  Connect with:  ssh -p {port} {SSH_USER}@{host}"
    yield f"  Or with PuTTY: host {host}, port {port}, login {SSH_USER}"
    yield "  Type the code as the password. Nothing shows as you type."
    yield "  Keep it to yourself."
    yield ""
    yield _CUT_HERE
