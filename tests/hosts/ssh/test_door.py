"""Who gets in, with real clients, and what they are told."""

import asyncio
import shutil
import socket
import subprocess
import time

import pytest

from arcade.errors import BadInputError
from arcade.hosts.ssh import asyncssh
from arcade.hosts.ssh.authorized import AuthorizedKeys
from tests.support.server import HOST, Client, connect, new_key
from tests.support.terminal import run, until

KEY = new_key()
LINE = KEY.export_public_key().decode().strip()


def needs(program):
    return pytest.mark.skipif(not shutil.which(program), reason=f"needs {program}")


def permit(tmp_path, text):
    (tmp_path / "keys").write_text(text)
    return AuthorizedKeys(str(tmp_path / "keys")).permit(KEY.convert_to_public(), HOST, time.time())


@pytest.mark.parametrize(
    ("options", "is_admitted"),
    [
        ('expiry-time="20200101"', False),
        ('expiry-time="299901011200Z"', True),
        ('EXPIRY-TIME="29990101",expiry-time="20200101000000"', False),
        ('from="127.0.0.*"', True),
        ('from="10.0.0.0/8"', False),
        ('from="127.0.0.0/8,!127.0.0.1"', False),
        ('no-port-forwarding,no-X11-forwarding,environment="A=b c",permitopen="x:1"', True),
    ],
)
def test_an_option_is_enforced_or_harmless(tmp_path, options, is_admitted):
    assert (permit(tmp_path, f"{options} {LINE} a comment\n") is not None) == is_admitted


@pytest.mark.parametrize("options", ["cert-authority", 'command="ls"', "frobnicate", 'expiry-time="soon"', "from"])
def test_any_other_is_refused_with_its_line(tmp_path, options):
    with pytest.raises(BadInputError, match=r"keys, line 2: .*(cannot be enforced|must be YYYYMMDD)"):
        permit(tmp_path, f"{LINE}\n{options} {LINE}\n")


@needs("ssh-keygen")
def test_a_key_as_puttygen_saves_it(tmp_path):
    (tmp_path / "key.pub").write_text(LINE)
    block = subprocess.check_output(["ssh-keygen", "-e", "-f", tmp_path / "key.pub"], text=True)
    assert permit(tmp_path, f"# ours\n{block}{new_key().export_public_key().decode()}").comment.startswith("256-bit")


@pytest.mark.slow
def test_the_listed_key_may_be_the_last_of_many(serve, tmp_path):
    (tmp_path / "keys").write_text(LINE)
    server = serve("--authorized-keys", tmp_path / "keys")

    async def join():
        async with connect(server.port, KEY, client_keys=[*(new_key() for _ in range(12)), KEY]) as connection:
            return await connection.run("history")

    assert "No games yet" in asyncio.run(join()).stdout


@pytest.mark.slow
@needs("dbclient")
def test_dropbear(serve, terminal, tmp_path):
    server = serve()
    subprocess.run(["dropbearkey", "-t", "ed25519", "-f", tmp_path / "db"], check=True, capture_output=True)
    client = ("dbclient", "-y", "-y", "-i", str(tmp_path / "db"), "-p", str(server.port), HOST)
    screen = terminal(program=client, env={"HOME": str(tmp_path)}).expect("Choose a name")
    assert screen.send("bear\r").expect("Welcome, bear").send("q").status() == 0
    assert "(game 1)" in run("race", program=client, env={"HOME": str(tmp_path)}).stdout


@pytest.mark.slow
@needs("plink")
def test_putty_on_a_private_server(serve, terminal, tmp_path):
    ppk, public = tmp_path / "key.ppk", tmp_path / "key.pub"
    subprocess.run(["puttygen", "-t", "ed25519", "-o", ppk, "--new-passphrase", "/dev/null"], check=True)
    subprocess.run(["puttygen", ppk, "-O", "public", "-o", public], check=True)
    server = serve("--authorized-keys", public)
    host_key = server.greeting[1].split()[-1]
    client = (
        "plink",
        "-batch",
        "-no-antispoof",
        "-hostkey",
        host_key,
        "-i",
        str(ppk),
        "-P",
        str(server.port),
        f"a@{HOST}",
    )
    screen = terminal(program=client, env={"HOME": str(tmp_path)}).expect("Choose a name")
    assert screen.send("putty\r").expect("Welcome, putty").send("q").status() == 0


@pytest.mark.slow
@needs("ssh")
def test_a_private_server_has_no_guests_and_enforces_its_options(serve, terminal, tmp_path):
    keys = {name: new_key() for name in ("shy", "script", "expired", "lines")}
    options = {"expired": 'expiry-time="20200101" ', "lines": "restrict "}
    for name, key in keys.items():
        key.write_private_key(tmp_path / name), (tmp_path / name).chmod(0o600)
    lines = [f"{options.get(n, '')}{key.export_public_key().decode().strip()} {n}@desk" for n, key in keys.items()]
    (tmp_path / "members").write_text("\n".join(lines))
    server = serve("--authorized-keys", tmp_path / "members")
    assert server.command("scores", key="expired").returncode == 255
    assert terminal(program=server.ssh("shy")).expect("Esc leave").press("escape").status() == 0
    assert "you are script" in server.command("race", key="script").stderr
    terminal(program=server.ssh("lines")).expect("PTY allocation request failed").expect("Game>")
    fingerprint = keys["shy"].get_fingerprint()
    waiting = terminal(program=server.ssh("shy")).expect("Choose a name")
    assert run("players", "ban", fingerprint).stdout == f"The key {fingerprint} is now banned.\n"
    assert (waiting.status(), "banned" in server.command("scores", key="shy").stderr) == (1, True)
    until(lambda: f"refuse {HOST} {fingerprint}: you are banned" in server.log.read_text())


@pytest.mark.slow
def test_limits_fit_the_descriptors(serve):
    server = serve(before=("prlimit", "--nofile=64"))

    async def knock():
        try:
            return await (await Client.open(await connect(server.port))).expect("q quit")
        except (asyncssh.DisconnectError, asyncssh.ChannelOpenError) as error:
            return error.reason

    async def crowd():
        return await asyncio.wait_for(asyncio.gather(*(knock() for _ in range(70))), 60)

    answers = asyncio.run(crowd())
    refusals = [answer for answer in answers if isinstance(answer, str)]
    assert 0 < len(refusals) < 70
    assert all("try again soon" in reason for reason in refusals), set(refusals)
    assert ("Traceback" in server.log.read_text(), "ulimit -n" in server.log.read_text()) == (False, True)


def has_ipv6():
    try:
        socket.create_server(("::1", 0), family=socket.AF_INET6).close()
    except OSError:
        return False
    return True


@pytest.mark.parametrize(("host", "shown"), [("localhost", "localhost"), ("::1", "[::1]")])
def test_the_address_that_it_prints_can_be_used(serve, host, shown):
    if ":" in host and not has_ipv6():
        pytest.skip("needs IPv6")
    server = serve("--host", host)
    assert server.greeting[0] == f"Listening on {shown}:{server.port}"
    socket.create_connection((host, server.port)).close()
