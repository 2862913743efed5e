"""A private server's key file, in OpenSSH's form or in the one that PuTTYgen saves.

An option is enforced as OpenSSH does, or is harmless because there is nothing here for it to allow or forbid. A line
with any other is refused, since admitting its key would not be what the host asked for.
"""

import re
from collections.abc import Iterator
from datetime import UTC, datetime
from math import inf
from typing import NamedTuple

import asyncssh

from arcade.errors import BadInputError
from arcade.hosts.ssh.keys import public_key, read_text
from arcade.text import printable, quoted

_FEATURES = ("agent-forwarding", "port-forwarding", "x11-forwarding", "user-rc")
_HARMLESS_FLAGS = (*_FEATURES, *(f"no-{feature}" for feature in _FEATURES))
_HARMLESS_WITH_VALUES = ("environment", "permitlisten", "permitopen", "tunnel")
_PTY_FLAGS = {"pty": True, "no-pty": False, "restrict": False}
_TIME_FORMS = {8: "%Y%m%d", 12: "%Y%m%d%H%M", 14: "%Y%m%d%H%M%S"}  # by length

_OPTION = r'([\w-]+)(?:="((?:[^"\\]|\\.)*)")?'
_KEY_LINE = re.compile(
    rf"(?:(?P<options>{_OPTION}(?:,{_OPTION})*)\s+)??(?P<key>(?:ssh|ecdsa|sk)-\S+\s+\S+)\s*(?P<comment>.*)"
)
_BLOCK_START, _BLOCK_END = "---- BEGIN SSH2 PUBLIC KEY ----", "---- END SSH2 PUBLIC KEY ----"


class Permit(NamedTuple):
    """One key of the file, and the terms on which it gets in."""

    key: asyncssh.SSHKey
    comment: str = ""
    expires: float = inf
    sources: asyncssh.SSHAuthorizedKeys | None = None  # checks a from= option
    allows_pty: bool = True


class AuthorizedKeys:
    """The keys in one file."""

    def __init__(self, path: str) -> None:
        """Raises BadInputError, with the line and the cause, for anything that cannot be used as it stands."""
        self._permits: dict[str, list[Permit]] = {}
        for number, entry in _entries(read_text(path)):
            try:
                permit = _from_block(entry) if entry.startswith(_BLOCK_START) else _from_line(entry)
            except BadInputError as error:
                raise BadInputError(f"{path}, line {number}: {error}") from None
            self._permits.setdefault(permit.key.get_fingerprint(), []).append(permit)
        if not self._permits:
            raise BadInputError(f"{path} holds no public key")

    def comments(self) -> dict[str, str]:
        """Each key's comment, by its fingerprint."""
        return {fingerprint: printable(permits[0].comment) for fingerprint, permits in self._permits.items()}

    def __contains__(self, fingerprint: object) -> bool:
        return fingerprint in self._permits

    def permit(self, key: asyncssh.SSHKey, address: str, now: float) -> Permit | None:
        """The first line that lets that key in, from that address and at that time."""
        for permit in self._permits.get(key.get_fingerprint(), []):
            is_from_allowed = permit.sources is None or permit.sources.validate(key, address, address) is not None
            if is_from_allowed and now <= permit.expires:
                return permit
        return None


def _entries(text: str) -> Iterator[tuple[int, str]]:
    """Each key's line or block of lines, with the number of its first."""
    lines = enumerate(map(str.strip, text.splitlines()), start=1)
    for number, line in lines:
        if line == _BLOCK_START:
            block = [line]
            while block[-1] != _BLOCK_END and (following := next(lines, None)):
                block.append(following[1])
            yield number, "\n".join(block)
        elif line and not line.startswith("#"):
            yield number, line


def _from_block(block: str) -> Permit:
    comment = re.search(r'^Comment:\s*"?(.*?)"?$', block.replace("\\\n", ""), re.MULTILINE | re.IGNORECASE)
    return Permit(public_key(block), comment[1] if comment else "")


def _from_line(line: str) -> Permit:
    parts = _KEY_LINE.fullmatch(line)
    if parts is None:
        raise BadInputError("not a public key")
    permit = Permit(public_key(parts["key"]), parts["comment"])
    for option in re.finditer(_OPTION, parts["options"] or ""):
        permit = _with_option(permit, option[1].lower(), option[2])
    return permit


def _with_option(permit: Permit, name: str, value: str | None) -> Permit:
    if name in (_HARMLESS_FLAGS if value is None else _HARMLESS_WITH_VALUES):
        return permit
    if value is None and name in _PTY_FLAGS:
        return permit._replace(allows_pty=_PTY_FLAGS[name])
    if value is not None and name == "expiry-time":
        return permit._replace(expires=min(permit.expires, _moment(value)))
    if value is not None and name == "from" and permit.sources is None:
        try:
            line = f'from="{value}" {permit.key.export_public_key().decode()}'
            return permit._replace(sources=asyncssh.import_authorized_keys(line))
        except ValueError:
            raise BadInputError(f"{quoted(value)} is not a list of addresses") from None
    raise BadInputError(f"the option {quoted(name)} cannot be enforced here; remove it")


def _moment(text: str) -> float:
    """An expiry-time, which is local unless it ends in Z."""
    digits = text.upper().removesuffix("Z")
    try:
        moment = datetime.strptime(digits, _TIME_FORMS[len(digits)])
        return (moment if digits == text else moment.replace(tzinfo=UTC)).timestamp()
    except (KeyError, ValueError, OverflowError):
        raise BadInputError(f"expiry-time must be YYYYMMDD[HHMM[SS]][Z], not {quoted(text)}") from None
