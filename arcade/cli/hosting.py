"""The serve command."""

import asyncio
import ipaddress
import logging
import resource
import signal
import socket
import sys
from argparse import Namespace
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from logging.handlers import QueueHandler, QueueListener
from pkgutil import resolve_name
from queue import SimpleQueue

from arcade.cli.common import opened_database, show
from arcade.cli.parser import DEFAULT_PORT, SSH_USER
from arcade.cli.remote import RemoteCommands
from arcade.errors import ArcadeError, BadInputError
from arcade.hosts.ssh import keys
from arcade.hosts.ssh.hub import Hub, log
from arcade.hosts.ssh.limits import Limits, within_descriptors
from arcade.hosts.ssh.server import Server, address_text
from arcade.hosts.ssh.watch import KeyFile
from arcade.play import unsaved
from arcade.play.route import Routes
from arcade.screens.look import look_of
from arcade.store.database import Database
from arcade.store.home import host_key_path
from arcade.store.roster import Roster
from arcade.text import counted, printable, quoted
from arcade.tuning import share_the_interpreter, take_over_collection

_SECONDS_TO_TYPE_A_CODE = 180
_OWN_DESCRIPTORS = 12  # the standard streams, the store, the loop and the listening sockets
_OPEN_MAX = 10_240  # macOS reports no ceiling on open files, but its manual says to ask for no more than this


def serve(arguments: Namespace, routes: Routes) -> int:
    """Runs the SSH server until a signal comes."""
    who = _who_may_join(arguments)
    limits = Limits(**{name: value for name, value in vars(arguments).items() if name in Limits._fields})
    if arguments.invited:
        limits = limits._replace(login_seconds=_SECONDS_TO_TYPE_A_CODE)
    with opened_database(serving=True) as database, _logging():
        if database.trouble:
            raise ArcadeError(f"cannot write to {database.path} ({database.trouble})")
        Roster(database).everyone()  # so that damage to the players is found before anybody comes
        if doubt := database.doubt():
            raise ArcadeError(f"{doubt}; {database.remedy()}")
        unsaved.take_in(database, routes)
        return asyncio.run(_serve(arguments, routes, database, limits, who))


def _who_may_join(arguments: Namespace) -> str:
    """Returns that in words. Raises BadInputError if strangers could join, and the host has not asked for that."""
    if arguments.invited:
        if arguments.public:
            raise BadInputError("--invited makes a private server, so it cannot go with --public")
        return "only invited players" if arguments.authorized_keys is None else "only invited players and listed keys"
    if arguments.authorized_keys is not None:
        return "only the listed keys"
    if _is_loopback(arguments.host):
        needs = "a key and an account" if arguments.no_guests else "an account"
        return f"anybody with {needs} on this machine"
    if arguments.public:
        anybody = "anybody with a key" if arguments.no_guests else "anybody"
        return f"{anybody} who can reach this address; they can see the players' names and open your stages"
    raise BadInputError(
        f"anybody who can reach {quoted(arguments.host)} could join;"
        " add --invited or --authorized-keys PATH to admit only your players, or --public to admit anybody"
    )


def _is_loopback(host: str) -> bool:
    """Returns whether every address that the name stands for is out of reach of other machines."""
    try:
        found = socket.getaddrinfo(host or None, 0, flags=socket.AI_PASSIVE)
    except (OSError, UnicodeError) as error:
        raise ArcadeError(f"cannot listen on {printable(host)}: {getattr(error, 'strerror', error)}") from None
    return all(ipaddress.ip_address(address[0]).is_loopback for *_, address in found)


def _fitted(limits: Limits) -> Limits:
    """Takes all the file descriptors that are allowed, and lowers the limits if those are too few."""
    allowed, ceiling = resource.getrlimit(resource.RLIMIT_NOFILE)
    if allowed == resource.RLIM_INFINITY:
        return limits
    wanted = max(allowed, _OPEN_MAX) if ceiling == resource.RLIM_INFINITY else ceiling
    with suppress(ValueError, OSError):
        resource.setrlimit(resource.RLIMIT_NOFILE, (wanted, ceiling))
        allowed = wanted
    fitted = within_descriptors(limits, allowed - _OWN_DESCRIPTORS)
    if fitted.max_sessions < limits.max_sessions:
        log.warning("at most %d sessions, since only %d files may be open (ulimit -n)", fitted.max_sessions, allowed)
    return fitted


async def _serve(arguments: Namespace, routes: Routes, database: Database, limits: Limits, who: str) -> int:
    members = KeyFile(arguments.authorized_keys) if arguments.authorized_keys is not None else None
    for problem in members.problems() if members else []:
        log.warning("%s", printable(problem))
    key = keys.host_key(host_key_path())
    hub = Hub(routes, database, _fitted(limits), keys.daily_secret(key), RemoteCommands(routes).parse)
    hub.allows_guests = not arguments.no_guests
    server, signals = Server(hub, key, members, arguments.invited), asyncio.Queue[int]()
    for number in (signal.SIGTERM, signal.SIGINT, signal.SIGHUP):
        if signal.getsignal(number) != signal.SIG_IGN:
            hub.loop.add_signal_handler(number, signals.put_nowait, number)
    _warm_up(routes)
    port = await server.listen(arguments.host, getattr(arguments, "port", DEFAULT_PORT))
    name = socket.gethostname() if arguments.host in ("0.0.0.0", "::", "") else arguments.host
    show(
        [
            f"Listening on {address_text(arguments.host, port)}",
            f"Host key: {key.get_fingerprint()}",
            f"Join with: ssh -p {port} {SSH_USER}@{name}",
            f"Who may join: {who}",
            *([members.summary()] if members else []),
            *_word_on_codes(len(hub.invitations.arrivals()), arguments.invited),
        ]
    )
    sys.stdout.flush()
    received = await signals.get()
    await server.shut_down()
    return 128 + received


def _word_on_codes(codes: int, takes_codes: bool) -> list[str]:
    if takes_codes:
        return [f"{counted(codes, 'code')} in force; make more at any time with: arcade players invite NAME..."]
    return ["Players' codes will not work, since --invited was not given"] if codes else []


def _warm_up(routes: Routes) -> None:
    """Does everything slow before anybody can be kept waiting by it."""
    import charset_normalizer  # noqa: F401
    import confusable_homoglyphs.confusables  # noqa: F401
    import tomlkit  # noqa: F401

    for route in routes:
        for code in filter(None, (route.prepare, route.on_screen, route.in_lines, route.report)):
            resolve_name(code)
    for game_type in routes.catalog:
        look_of(game_type).load_scene()
        for setup in game_type.modes:
            game_type.solutions.coach(setup.rules)
    share_the_interpreter()
    take_over_collection()


@contextmanager
def _logging() -> Iterator[None]:
    """Writes the log from a thread, so that a slow log cannot hold up the players."""
    records: SimpleQueue[logging.LogRecord] = SimpleQueue()
    output = logging.StreamHandler()
    output.setFormatter(logging.Formatter("%(asctime)s %(message)s", "%Y-%m-%d %H:%M:%S"))
    listener = QueueListener(records, output)
    log.addHandler(QueueHandler(records))
    log.setLevel(logging.INFO)
    logging.getLogger("asyncssh").addHandler(logging.NullHandler())
    listener.start()
    try:
        yield
    finally:
        listener.stop()
