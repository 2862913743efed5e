"""A server of the test's own, on a free port of this machine, and clients for it."""

import asyncio
import os
import subprocess
from contextlib import asynccontextmanager, closing
from unittest.mock import patch

import pyte

from arcade.cli.remote import RemoteCommands
from arcade.hosts.ssh import asyncssh, keys
from arcade.hosts.ssh.hub import Hub
from arcade.hosts.ssh.limits import Limits
from arcade.hosts.ssh.server import Server
from arcade.store.database import Database
from tests.support import games
from tests.support.terminal import ARCADE, PATIENCE, Screen, can_fork, environment, forker, run

HOST = "127.0.0.1"


def new_key():
    return asyncssh.generate_private_key("ssh-ed25519")


def connect(port, key=None, **options):
    """Never uses the keys, agent or configuration of whoever runs the tests."""
    options = {"username": "anyone" if key else "guest", "client_keys": [key] if key else None, **options}
    return asyncssh.connect(HOST, port, known_hosts=None, config=None, agent_path=None, **options)


class ServerProcess:
    def __init__(self, folder, *words, before=()):
        self.log = folder / "server.log"
        self._folder = folder
        words = ["serve", "--port", "0", *map(str, words)]
        ours, theirs = os.pipe()
        with open(os.devnull) as nothing, open(theirs, "w") as output, open(self.log, "a") as log:
            if can_fork(ARCADE) and not before:
                parent, start = forker(ARCADE)
                streams = [nothing.fileno(), output.fileno(), log.fileno()]
                self.process = parent.start([*start, *words], streams, environment())
            else:
                self.process = subprocess.Popen(
                    [*before, *ARCADE, *words], stdout=output, stderr=log, env=environment()
                )
        self.process.stdout = os.fdopen(ours)
        self.greeting = [self.process.stdout.readline().strip() for _ in range(4)]
        self.port = int(self.greeting[0].rpartition(":")[2])

    def key(self, name):
        path = self._folder / name
        if not path.exists():
            key = new_key()
            key.write_private_key(path), key.write_public_key(f"{path}.pub"), path.chmod(0o600)
        return path

    def ssh(self, key=None, *flags):
        """The stock client's command line."""
        options = ["StrictHostKeyChecking=no", f"UserKnownHostsFile={self._folder}/known", "IdentityAgent=none"]
        options += ["IdentitiesOnly=yes", f"IdentityFile={self.key(key)}"] if key else ["PubkeyAuthentication=no"]
        return ("ssh", "-F", "/dev/null", *(f"-o{option}" for option in options), "-p", str(self.port), *flags, HOST)

    def command(self, *words, key=None, answers=""):
        return run(*words, program=self.ssh(key), answers=answers)

    def close(self):
        self.process.kill(), self.process.wait(), self.process.stdout.close()


@asynccontextmanager
async def serving(home, **limits):
    """In this process, so that the limits can be made small and the rounds quick."""
    with closing(Database(home / "arcade.db")) as database, patch("arcade.hosts.ssh.server._ROUND_SECONDS", 0.1):
        hub = Hub(games.ROUTES, database, Limits(**limits), "secret", RemoteCommands(games.ROUTES).parse)
        server = Server(hub, keys.host_key(home / "key"), None)
        server.port = await server.listen(HOST, 0)
        try:
            yield server
        finally:
            await server.shut_down()


async def eventually(condition):
    async with asyncio.timeout(PATIENCE):
        while not condition():
            await asyncio.sleep(0.01)


class Client(asyncssh.SSHClientSession):
    """A session with a pty, read with pyte."""

    def __init__(self):
        self.screen = Screen(80, 24)
        self._stream, self.output = pyte.ByteStream(self.screen), b""

    @classmethod
    async def open(cls, connection, command=None, **options):
        options = {"term_type": "xterm-256color", "term_size": (80, 24), "encoding": None, **options}
        channel, client = await connection.create_session(cls, command, **options)
        client.channel = channel
        return client

    def data_received(self, data, datatype):
        self.output += data
        self._stream.feed(data)

    @property
    def text(self):
        return "\n".join(self.screen.display)

    async def expect(self, text, after=""):
        if after:
            self.channel.write(after.encode())
        try:
            await eventually(lambda: text in self.text)
        except TimeoutError:
            raise AssertionError(f"waited in vain for {text!r} on:\n{self.text}") from None
        return self

    async def ending(self):
        """The exit status, and what was said after the screen was given back."""
        await asyncio.wait_for(self.channel.wait_closed(), PATIENCE)
        return self.channel.get_exit_status(), self.output.rpartition(b"\x1b[?1049l")[2].decode()


def with_server(**limits):
    def decorate(test):
        async def body(home):
            async with serving(home, **limits) as server:
                await asyncio.wait_for(test(server), 2 * PATIENCE)

        def run(home):  # not a lambda, which a mark would take for its argument
            asyncio.run(body(home))

        return run

    return decorate


async def at_menu(server, key=None, command=None):
    return await (await Client.open(await connect(server.port, key), command)).expect("q quit")


def enrolled(server, name):
    key = new_key()
    server.hub.roster.enrol(name, key.get_fingerprint())
    return key
