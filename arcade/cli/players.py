"""The players command."""

import os
import re
from argparse import Namespace
from typing import NamedTuple

from arcade.cli.common import confirm, opened_database, show
from arcade.cli.inviting import invite
from arcade.cli.spreadsheet import show_rows, wants_rows
from arcade.errors import ArcadeError, BadInputError
from arcade.play.route import Routes
from arcade.store.addresses import ban_address, banned_addresses, plain_address, unban_address
from arcade.store.database import Database
from arcade.store.invitations import WITHOUT_KEY, Invitations
from arcade.store.library import GAMES_PER_PLAYER
from arcade.store.names import folded
from arcade.store.roster import Roster
from arcade.text import counted, quoted
from arcade.width import table_lines

_NOBODY = "No players yet. Invite some with `arcade players invite`, or wait until a key connects and chooses a name."
_LIKE_AN_ADDRESS = re.compile(r"\[?(\d+\.\d+\.|[\da-fA-F]*:)")


class Row(NamedTuple):
    """A player, a key that has no name, or a banned address."""

    player: str | None = None
    key: str | None = None
    address: str | None = None
    comment: str | None = None  # their full name, or else their key's comment
    listed: bool = False  # in the key file
    invited: bool = False
    joined: bool = False
    banned: bool = False
    games: int = 0


def players(arguments: Namespace, routes: Routes) -> int:
    """Lists a server's players, or changes one. Only an invitation makes a store."""
    if arguments.action == "invite":
        return invite(arguments)
    if arguments.action and wants_rows(arguments):
        raise BadInputError(f"players {arguments.action} takes no --json, --csv or --xlsx")
    with opened_database(create=False) as database:
        if wants_rows(arguments):
            show_rows(arguments, Row._fields, [row._asdict() for row in _rows(database)])
        elif arguments.action is None:
            show(_listing(_rows(database)) or [_NOBODY])
        elif database.trouble:
            raise ArcadeError(f"cannot write to {database.trouble}")
        else:
            show([_ACTIONS[arguments.action](database, arguments)])
    return 0


def _rows(database: Database) -> list[Row]:
    """Returns every player, listed key, banned key and banned address."""
    roster = Roster(database)
    banned, games, arrivals = roster.banned_keys(), roster.game_counts(), Invitations(database).arrivals()
    listed = {key.fingerprint: key for key in roster.listed_keys()}
    everyone = roster.everyone()
    comments = {key.fingerprint: key.comment for key in listed.values()}
    comments |= {player.fingerprint: player.full_name for player in everyone if player.full_name}
    names: dict[str, str | None] = {player.fingerprint: player.name for player in everyone}
    names |= {key: None for key in (*listed, *sorted(banned)) if key not in names}
    rows = []
    for key, name in names.items():
        if key in listed:
            has_joined = listed[key].has_joined or arrivals.get(key, False)
        else:
            has_joined = arrivals.get(key, name is not None)
        row = Row(
            player=name,
            key=None if key.startswith(WITHOUT_KEY) else key,
            comment=comments.get(key),
            listed=key in listed,
            invited=key in arrivals,
            joined=bool(has_joined or key in games),
            banned=key in banned,
            games=games.get(key, 0),
        )
        if row.player or row.key:
            rows.append(row)
    return rows + [Row(address=address, banned=True) for address in sorted(banned_addresses(database))]


def _listing(rows: list[Row]) -> list[str]:
    has_key_file = any(row.listed for row in rows)
    lines = []
    for row in rows:
        notes = ["banned"] if row.banned else []
        if row.listed or row.invited:
            notes += ["joined " if row.joined else "not yet", row.comment or ""]
        elif has_key_file and row.key:
            notes.append("not in the key file")
        if row.games >= GAMES_PER_PLAYER:
            notes.append(f"has {GAMES_PER_PLAYER:,} games stored, so new ones are not saved")
        name = row.player or ("(address)" if row.address else "(no name)")
        lines.append((name, row.key or row.address or "(code)", "  ".join(notes).rstrip()))
    return list(table_lines(lines, "<<<"))


def _key_to_rename(roster: Roster, source: str) -> tuple[str, str]:
    """Returns a key's present name and its fingerprint, given a name, or a listed key's comment or fingerprint."""
    try:
        player = roster.named(source)
    except BadInputError:
        keys = [key for key in roster.listed_keys() if source.lower() in (key.comment.lower(), key.fingerprint.lower())]
        if len(keys) != 1:
            raise
        return f"The key of {source}", keys[0].fingerprint
    return player.name, player.fingerprint


def _fingerprint_in(source: str) -> str:
    from arcade.hosts.ssh.authorized import fingerprint_in  # the SSH library is slow to load

    return fingerprint_in(source)


def _whom_to_ban(roster: Roster, source: str) -> tuple[str, str]:
    """Returns a name and a fingerprint, from a player's name or else from a key in any of its forms."""
    try:
        player = roster.named(source)
    except BadInputError:
        if source.startswith(("SHA256:", "ssh-", "ecdsa-", "sk-")) or os.path.isfile(source):
            fingerprint = _fingerprint_in(source)
            owner = roster.with_key(fingerprint)
            return owner.name if owner else f"The key {fingerprint}", fingerprint
        if _LIKE_AN_ADDRESS.match(source):
            raise BadInputError(f"{quoted(source)} is not one IP address; give it without a port or a range") from None
        raise
    return player.name, player.fingerprint


# Each action makes its change, and returns a sentence about what has happened.


def _ban_or_unban(database: Database, arguments: Namespace) -> str:
    roster, is_ban = Roster(database), arguments.action == "ban"
    if address := plain_address(arguments.name):
        if any(folded(player.name) == folded(arguments.name) for player in roster.everyone()):
            raise BadInputError(
                f"a player is called {address}; rename them first, or write [{address}] for the address"
            )
        if is_ban:
            ban_address(database, address)
        elif address in banned_addresses(database):
            unban_address(database, address)
        else:
            return f"The address {address} was not banned."
        name = f"The address {address}"
    else:
        name, fingerprint = _whom_to_ban(roster, arguments.name)
        roster.set_banned(fingerprint, is_ban)
    return f"{name} is {'now' if is_ban else 'no longer'} banned."


def _rename(database: Database, arguments: Namespace) -> str:
    roster = Roster(database)
    name, fingerprint = _key_to_rename(roster, arguments.name)
    roster.rename(fingerprint, arguments.new_name)
    return f"{name} is now {roster.named(arguments.new_name).name}."


def _rekey(database: Database, arguments: Namespace) -> str:
    roster = Roster(database)
    player = roster.named(arguments.name)
    fingerprint = _fingerprint_in(arguments.key)
    roster.rekey(player.fingerprint, fingerprint)
    if fingerprint == player.fingerprint:
        return f"{player.name} has that key already."
    if player.fingerprint.startswith(WITHOUT_KEY):
        return f"{player.name} now has the key {fingerprint}. Their code is revoked."
    moved = f"{player.name} now has the key {fingerprint}. The old key is revoked."
    listed = {key.fingerprint for key in roster.listed_keys()}
    if listed and fingerprint not in listed:
        return f"{moved} Neither is in the key file, so add the new one there."
    return moved


def _remove(database: Database, arguments: Namespace) -> str:
    roster = Roster(database)
    player = roster.named(arguments.name)
    games = counted(roster.game_counts().get(player.fingerprint, 0), "game")
    confirm(f"This deletes {player.name} for good, with {games} and all their scores, stars and settings.")
    roster.remove(player.fingerprint)
    removed = f"{player.name} is removed, with all their games and scores."
    if player.fingerprint.startswith(WITHOUT_KEY):
        return f"{removed} Their code no longer works."
    if player.banned:
        return f"{removed} The key {player.fingerprint} stays banned."
    return f"{removed} Their key is not banned, and can join as a new player."


_ACTIONS = {"ban": _ban_or_unban, "unban": _ban_or_unban, "rename": _rename, "rekey": _rekey, "remove": _remove}
