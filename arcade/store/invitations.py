"""The codes that invited players type as their password. Only a salted hash of each is stored.

A login brings nothing but its code, so a store's codes share one random salt: one hash then finds the player, however
many there are. A code has 58 random bits, so that even among a thousand codes a guess has 48 bits against it.
"""

import hashlib
import secrets
import unicodedata
from collections.abc import Sequence
from typing import NamedTuple

from arcade.store.database import Database
from arcade.store.names import folded
from arcade.store.roster import add_player, refuse_if_taken
from arcade.store.store_file import Connection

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
        """Returns a new code for each checked name, by the player's name. A new name becomes a player.

        Raises NameTakenError, and changes nothing, if a name looks the same as another player's.
        """
        salt = next(iter(self.salts()), secrets.token_hex(16))
        codes = [new_code() for _ in names]
        digests = [digest_of(code, salt) for code in codes]  # beforehand, so that the store is not locked for long

        def store(db: Connection) -> list[str]:
            return [_invite(db, name, salt, digest) for name, digest in zip(names, digests, strict=True)]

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


def _invite(db: Connection, name: str, salt: str, digest: str) -> str:
    """Gives a player that code in place of any other, and returns their name as the store spells it."""
    query = "SELECT id, name FROM players WHERE folded_name = ?"
    if not db.execute(query, (folded(name),)).fetchone():
        fingerprint = WITHOUT_KEY + secrets.token_hex(8)
        refuse_if_taken(db, name, fingerprint)
        add_player(db, name, fingerprint)
    player_id, spelling = db.execute(query, (folded(name),)).fetchone()
    db.execute("INSERT OR REPLACE INTO invitations VALUES (?, ?, ?, 0)", (player_id, salt, digest))
    return str(spelling)
