"""The codes that invited players type as their password. Only a salted hash of each is stored.

A login brings nothing but its code, so a store's codes share one random salt: one hash then finds the player, however
many there are. A code has 58 random bits, so that even among a thousand codes a guess has 48 bits against it.
"""

import hashlib
import secrets
import unicodedata
from collections.abc import Sequence
from contextlib import suppress
from itertools import count
from typing import NamedTuple

from arcade.errors import BadInputError
from arcade.store.database import Database
from arcade.store.names import LONGEST_NAME, first_name_first, folded, person_called
from arcade.store.roster import NameTakenError, add_player, refuse_if_taken
from arcade.store.store_file import Connection
from arcade.text import quoted

WITHOUT_KEY = "invited:"  # starts what stands for a fingerprint, for a player who has no key
_ALPHABET = "23456789abcdefghjkmnpqrstvwxyz"  # without 0, 1, i, l, o and u, which are misread
_GROUPS, _GROUP_LENGTH = 3, 4
_WITH_PLAYERS = "invitations JOIN players ON players.id = player_id"


class Invitation(NamedTuple):
    """A code that is in force."""

    fingerprint: str
    digest: str


def new_code() -> str:
    """Returns a random code, such as `k7mp-x2qd-9fwh`."""
    groups = ("".join(secrets.choice(_ALPHABET) for _ in range(_GROUP_LENGTH)) for _ in range(_GROUPS))
    return "-".join(groups)


def digest_of(code: str, salt: str) -> str:
    """Returns a code's hash, whatever its letter case, dashes and spaces. It is slow on purpose.

    Stored codes depend on it, so it never changes:

    >>> digest_of("K7MP x2qd-9fwh", "salt")[:16]
    '864772a74002d439'
    """
    characters = "".join(filter(str.isalnum, unicodedata.normalize("NFKC", code).casefold()))
    return hashlib.scrypt(characters.encode(), salt=salt.encode(), n=2**13, r=8, p=1, dklen=32).hex()


class Invitations:
    """Makes and looks up codes. Every method raises StoreError if the store cannot do it just now."""

    def __init__(self, database: Database) -> None:
        self._database = database

    def invite(self, names: Sequence[str]) -> dict[str, str]:
        """Returns a new code for each name on a checked list, by the player's name. A new name becomes a player.

        Raises BadInputError, and changes nothing, if a name looks like another player's, or two are one player's.
        """
        salt = next(iter(self.salts()), secrets.token_hex(16))
        codes = [new_code() for _ in names]
        digests = [digest_of(code, salt) for code in codes]  # beforehand, so that the store is not locked for long

        def store(db: Connection) -> list[str]:
            players = _players_for(db, names)
            return [_invite(db, players[name], name, salt, digest) for name, digest in zip(names, digests, strict=True)]

        return dict(zip(self._database.write(store), codes, strict=True))

    def salts(self) -> list[str]:
        """Returns the store's salt. It has none before the first code, and two if two commands made that at once."""
        return self._database.read(lambda db: [salt for (salt,) in db.execute("SELECT DISTINCT salt FROM invitations")])

    def with_digest(self, digest: str) -> Invitation | None:
        """Returns the code that has that hash, if it is in force."""
        query = f"SELECT fingerprint, digest FROM {_WITH_PLAYERS} WHERE digest = ?"
        row = self._database.read(lambda db: db.execute(query, (digest,)).fetchone())
        return Invitation(*row) if row else None

    def tickets(self) -> set[str]:
        """Returns all that admits an invited player: each code's hash, and each key that has taken a code's place."""
        query = (
            "SELECT digest FROM invitations UNION SELECT fingerprint FROM players"
            f" JOIN replaced_keys ON new_fingerprint = fingerprint WHERE old_fingerprint LIKE '{WITHOUT_KEY}%'"
        )
        return self._database.read(lambda db: {ticket for (ticket,) in db.execute(query)})

    def arrivals(self) -> dict[str, bool]:
        """Returns whether each code that is in force has been used, by its player's fingerprint."""
        query = f"SELECT fingerprint, has_joined FROM {_WITH_PLAYERS}"
        return self._database.read(lambda db: {fingerprint: bool(joined) for fingerprint, joined in db.execute(query)})

    def note_arrival(self, digest: str) -> None:
        """Notes that a code has been used."""
        change = "UPDATE invitations SET has_joined = 1 WHERE digest = ? AND NOT has_joined"
        self._database.write(lambda db: db.execute(change, (digest,)))


def _players_for(db: Connection, names: Sequence[str]) -> dict[str, str]:
    """Returns the fingerprint of each name's player, who is added if new. No two of the names share a player."""
    rows = db.execute("SELECT fingerprint, folded_name, full_name FROM players WHERE fingerprint NOT NULL").fetchall()
    known = {folded_name: fingerprint for fingerprint, folded_name, _ in rows}
    known |= {person_called(full_name): fingerprint for fingerprint, _, full_name in rows if full_name}
    names_of: dict[str, str] = {}
    # The names that fit go first, so that a shortened one cannot take any of them.
    for name in sorted(names, key=lambda name: len(first_name_first(name)) > LONGEST_NAME):
        fingerprint = known.get(person_called(name)) or _new_player(db, first_name_first(name))
        if fingerprint in names_of:
            pair = f"{quoted(name)} and {quoted(names_of[fingerprint])}"
            raise BadInputError(f"{pair} are one player here; if they are two people, `players rename` that player")
        names_of[fingerprint] = name
    return {name: fingerprint for fingerprint, name in names_of.items()}


def _new_player(db: Connection, name: str) -> str:
    """Adds a player, and returns what stands for their fingerprint."""
    fingerprint = WITHOUT_KEY + secrets.token_hex(8)
    if len(name) > LONGEST_NAME:
        name = _free_short_name(db, name, fingerprint)
    refuse_if_taken(db, name, fingerprint)
    add_player(db, name, fingerprint)
    return fingerprint


def _free_short_name(db: Connection, full_name: str, fingerprint: str) -> str:
    """Returns the first name and the last one's initial, as in `Alexandra M`, with a number if that is taken."""
    first, *others = full_name.split()
    initial = f" {others[-1][0]}" if others else ""
    ending, numbers = initial, count(2)
    while True:
        name = first[: LONGEST_NAME - len(ending)] + ending
        with suppress(NameTakenError):
            refuse_if_taken(db, name, fingerprint)
            return name
        ending = f"{initial} {next(numbers)}"


def _invite(db: Connection, fingerprint: str, listed_name: str, salt: str, digest: str) -> str:
    """Gives a player that code in place of any other, and returns their name as the store spells it."""
    player_id, name = db.execute("SELECT id, name FROM players WHERE fingerprint = ?", (fingerprint,)).fetchone()
    if folded(listed_name) != folded(name):
        db.execute("UPDATE players SET full_name = ifnull(full_name, ?) WHERE id = ?", (listed_name, player_id))
    db.execute("INSERT OR REPLACE INTO invitations VALUES (?, ?, ?, 0)", (player_id, salt, digest))
    return str(name)
