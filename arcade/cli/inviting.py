"""The `players invite` command: from a list of names to a slip for each, with a code on it."""

import re
import socket
import unicodedata
from argparse import Namespace
from collections.abc import Iterator

from arcade.cli.common import opened_database, show, warn
from arcade.cli.parser import DEFAULT_PORT, SSH_USER
from arcade.cli.spreadsheet import show_rows, wants_rows
from arcade.engine.decoding import decoded
from arcade.errors import BadInputError
from arcade.store.invitations import WITHOUT_KEY, Invitations
from arcade.store.names import checked_name, first_name_first, person_called
from arcade.store.roster import Enrolment, Roster
from arcade.store.user_files import read_small_file
from arcade.text import quoted

_MOST_NAMES, _LONGEST_FULL_NAME = 1000, 80
_MOST_BYTES = 256 * 1024
_MOST_FAULTS_SHOWN = 20
_TITLE = r"((student|pupil|player|first|given|fore|last|family|sur|full) ?)?names?|(student|pupil|player)s?|first|last"
_HEADING = re.compile(rf"({_TITLE})(, ?({_TITLE}))?:?|sep=", re.IGNORECASE)
_BULLET_OR_NUMBER = re.compile(r"^([-*•]|\d{1,4}[.)])\s+")
_AROUND_A_CELL = ' \t\r\u00a0\u200b\ufeff,;"'  # what a spreadsheet or a web page leaves around a name
_CUT_HERE = "- " * 30 + "-"


def invite(arguments: Namespace) -> int:
    """Makes a code for each name, or for none if any name will not do. It makes the store if there is none yet."""
    entries = [("", name) for name in arguments.names]
    if "from_file" in arguments:
        entries += _entries_in(arguments.from_file)
    names = _checked_names(entries)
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


def _entries_in(path: str) -> Iterator[tuple[str, str]]:
    """Yields each name in a file, after its place. Blank lines, comments and a column's heading are not names."""
    try:
        text = decoded(read_small_file(path, _MOST_BYTES, "a list of names", allow_pipe=True)).text
    except (OSError, BadInputError) as error:
        raise BadInputError(f"{path}: {getattr(error, 'strerror', error)}") from None
    has_begun = is_first_name_first = False
    for number, line in enumerate(text.splitlines(), start=1):
        name = _BULLET_OR_NUMBER.sub("", line.strip(_AROUND_A_CELL + "\x1a").replace('"', ""))
        place = f"{path}, line {number}: "
        if _HEADING.fullmatch(name):
            if has_begun:
                raise BadInputError(f"{place}{quoted(name)} looks like a heading; delete it, and any title above it")
            is_first_name_first = name.lower().startswith(("first", "given", "fore")) and "," in name
        elif name and not name.startswith("#"):
            has_begun = True
            yield place, name.replace(",", " ", 1) if is_first_name_first else name


def _checked_names(entries: list[tuple[str, str]]) -> list[str]:
    """Returns the names, tidied. Names every bad one, so that a list can be mended in one go."""
    if not entries:
        raise BadInputError("there is nobody to invite; give some names, or --from a file with a name on each line")
    if len(entries) > _MOST_NAMES:
        raise BadInputError(f"at most {_MOST_NAMES:,} names can be invited at once, not {len(entries):,}")
    names: dict[str, str] = {}
    faults = []
    for place, text in entries:
        try:
            name = _checked_entry(text)
            if person_called(name) in names:
                raise BadInputError("it is there twice; if they are two people, add an initial")
            names[person_called(name)] = name
        except BadInputError as error:
            faults.append(f"{place}{quoted(text)}: {error}")
    if len(faults) == 1:
        raise BadInputError(f"{faults[0]}; nobody was invited")
    if faults:
        for fault in faults[:_MOST_FAULTS_SHOWN]:
            warn(fault)
        raise BadInputError(f"{len(faults):,} names will not do, so nobody was invited")
    return list(names.values())


def _checked_entry(text: str) -> str:
    """Returns a name, which may be long, or written `Lovelace, Ada`. A digit after a comma is another column's."""
    if re.search(r"[;\t]|,.*[,\d]|\d.*,", text):
        raise BadInputError("give one name only, such as Ada Lovelace or Lovelace, Ada, with no other columns")
    text = unicodedata.normalize("NFC", text).replace("\u2019", "'")  # a word processor curls the apostrophe
    checked_name(first_name_first(text), _LONGEST_FULL_NAME)
    return ", ".join(" ".join(part.split()) for part in text.split(",") if part.strip())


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
