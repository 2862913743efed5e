"""The `players invite` command: from a list of names to a slip for each, with a code on it."""

import os
import socket
import stat
import sys
from argparse import Namespace
from collections import defaultdict
from collections.abc import Collection, Iterator
from contextlib import suppress

from arcade.cli.class_list import Entry, checked_names, entries_in
from arcade.cli.common import is_agreed, opened_database, show, warn
from arcade.cli.parser import DEFAULT_PORT, SSH_USER
from arcade.cli.spreadsheet import show_rows, wants_rows
from arcade.errors import BadInputError
from arcade.store.files import PRIVATE
from arcade.store.invitations import WITHOUT_KEY, Invitations
from arcade.store.names import first_name_first
from arcade.store.roster import Enrolment, Roster
from arcade.text import counted

_CUT_HERE = "- " * 30 + "-"


def invite(arguments: Namespace) -> int:
    """Makes a code for each name, or for none if any name will not do. It makes the store if there is none yet."""
    entries = [Entry(name) for name in arguments.names]
    if "from_file" in arguments:
        entries += entries_in(arguments.from_file)
    names = checked_names(entries)
    with opened_database() as database:
        invitations, roster = Invitations(database), Roster(database)
        earlier_players, earlier_codes = roster.everyone(), invitations.arrivals()
        keeping = _keeping_their_codes(names[len(arguments.names) :], roster, earlier_codes)
        codes = invitations.invite([name for name in names if name not in keeping])
        players = {player.name: player for player in roster.everyone()}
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
    elif codes:
        _show_slips(arguments, {players[name]: code for name, code in codes.items()})
    return 0


def _keeping_their_codes(names: list[str], roster: Roster, invited: Collection[str]) -> list[str]:
    """Returns those of a file's names that have a code already, unless the host agrees to replace those codes.

    A list is usually given again for the sake of a latecomer, and new codes would disconnect everybody else.
    """
    names_of: dict[str, list[str]] = defaultdict(list)
    for name in names:
        with suppress(BadInputError):  # it is a new name
            names_of[roster.named(first_name_first(name)).fingerprint].append(name)
    # Two names for one player are left in, to be refused.
    keeping = [found[0] for fingerprint, found in names_of.items() if fingerprint in invited and len(found) == 1]
    if not keeping:
        return []
    warn(f"{counted(len(keeping), 'name')} in the file had a code already")
    if sys.stdin.isatty() and is_agreed("Replace those codes too, and disconnect whoever uses one?"):
        return []
    warn("those codes still work; to replace one, say: arcade players invite NAME")
    return keeping


def _keep_output_private() -> None:
    """Makes a file that standard output goes to readable only by its owner, since it is about to hold the codes."""
    with suppress(OSError):
        if sys.platform != "win32" and stat.S_ISREG(os.fstat(sys.stdout.fileno()).st_mode):
            os.fchmod(sys.stdout.fileno(), PRIVATE)


def _show_slips(arguments: Namespace, codes: dict[Enrolment, str]) -> None:
    host, port = arguments.host or socket.gethostname(), getattr(arguments, "port", DEFAULT_PORT)
    show([_CUT_HERE])
    for player, code in codes.items():
        show(_slip(player, code, host, port))
    if not arguments.host:
        warn(f"the slips send players to {host}, port {port}; --host and --port change that")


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
