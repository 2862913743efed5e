"""Joining with a code: from the host's list of names to a seat in a match."""

import asyncio
import json
import re
import shutil
import subprocess
import sys

import pytest

from arcade.hosts.ssh import asyncssh
from tests.support.server import HOST, Client, connect, eventually, new_key
from tests.support.terminal import run, until


def invite(*words):
    result = run("players", "invite", *words, "--json")
    assert result.returncode == 0, result.stderr
    return {row["player"]: row["code"] for row in json.loads(result.stdout)}


def log_in(server, code, key=None):
    return connect(server.port, key, username="anyone", password=code)


async def at_the_menu(server, code, name, key=None):
    return await (await Client.open(await log_in(server, code, key))).expect(f"Welcome, {name}")


def test_slips_come_before_any_server_and_no_code_is_stored(home):
    slips = run("players", "invite", "Ada", "Zoë", "--host", "lab.example", "--port", 2200).stdout
    assert slips.count("ssh -p 2200 player@lab.example") == 2, slips
    codes = re.findall(r"(?:Ada|Zoë), your code .* (\w{4}-\w{4}-\w{4})\n", slips)
    assert len(set(codes)) == 2, slips
    stored = b"".join(path.read_bytes() for path in home.iterdir())
    assert not [code for code in codes if code.encode() in stored or code.replace("-", "").encode() in stored]


@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        ("Name\r\nZoë\r\n\r\nSean O\u2019Neil \r\n", "utf-16"),
        ('Student;;\r\n"Zoë";;\r\n"Sean O\'Neil";;\r\n;;', "cp1252"),
        ("# Year 9\n1. Zoë\n2. Sean\u00a0O'Neil", "utf-8-sig"),
        ('Surname\nZoë\n"O\'Neil, Sean"\n', "utf-8"),
        ("sep=;\nID;First name;Last name;Email\n1;Zoë;;z@x.org\n2;Sean;O'Neil;s@x.org\n", "utf-8"),
        ('Name,Email\nZoë,z@x.org\n"O\'Neil, Sean",s@x.org\n', "utf-8"),
        ("Last, First\nZoë\nO'Neil, Sean\n", "utf-8"),
    ],
)
def test_a_list_is_read_as_people_save_it(tmp_path, text, encoding):
    (tmp_path / "class").write_bytes(text.encode(encoding))
    assert list(invite("--from", tmp_path / "class")) == ["Zoë", "Sean O'Neil"]


def test_a_list_that_is_given_again_invites_only_the_latecomer(tmp_path, terminal):
    invite("Ada Lovelace", "Montgomery-Smith, Alexandra")
    (tmp_path / "class").write_text("Lovelace, Ada\nMontgomery-Smith, Alexandra\nLate, Bo\n")
    assert list(invite("--from", tmp_path / "class")) == ["Bo Late"]
    asked = terminal("players", "invite", "--from", tmp_path / "class", "--csv").expect("[y/N]")
    asked.send("y\r").expect("Ada Lovelace has a new code")


def test_a_surname_is_not_taken_for_a_heading(tmp_path):
    (tmp_path / "class").write_text("Player, Gary\nLast, Jim\n")
    assert list(invite("--from", tmp_path / "class")) == ["Gary Player", "Jim Last"]


def test_a_file_of_slips_is_private(tmp_path):
    with (tmp_path / "slips").open("w") as slips:
        (tmp_path / "slips").chmod(0o644)
        subprocess.run([sys.executable, "-m", "arcade", "players", "invite", "Ada"], stdout=slips, check=True)
    assert (tmp_path / "slips").stat().st_mode & 0o777 == 0o600


def test_long_names_are_shortened_and_stay_apart_under_the_names_on_the_list():
    listed = ["Alexandra Montgomery-Smith", "Alexandra M", "Lovelace, Ada", "McAllister, Alexandra"]
    players = ["Alexandra M 2", "Alexandra M", "Ada Lovelace", "Alexandra M 3"]
    assert list(invite(*listed)) == players
    assert list(invite(*reversed(listed))) == players[::-1], "inviting the list again made other players"
    assert list(invite("alexandra mcallister", "Ada Lovelace")) == ["Alexandra M 3", "Ada Lovelace"]
    gradebook = json.loads(run("results", "--by-stage", "--stage", "mudslide", "--json").stdout)
    assert [row["player"] for row in gradebook] == sorted(listed)
    assert "are one player" in run("players", "invite", "Alexandra M 2", listed[0]).stderr
    assert "Alexandra M 3 is now Lexi" in run("players", "rename", listed[3], "Lexi").stdout


def test_every_bad_line_is_named_and_nobody_is_invited(tmp_path, home):
    (tmp_path / "class").write_text("Sam\nAda Lovelace,9B\nsam\nguest\n")
    result = run("players", "invite", "--from", tmp_path / "class")
    assert (result.returncode, result.stdout) == (2, "")
    assert re.findall(r"line (\d)", result.stderr) == ["2", "3", "4"]
    assert not home.exists()


@pytest.mark.slow
@pytest.mark.parametrize("program", ["ssh", "dbclient", "plink"])
def test_each_client_asks_for_the_code_though_it_has_another_key(serve, terminal, tmp_path, program):
    if not shutil.which(program):
        pytest.skip(f"needs {program}")
    code, server = invite("Ada")["Ada"], serve("--invited")
    host_key = server.greeting[1].split()[-1]
    commands = {
        "ssh": server.ssh("unrelated"),
        "dbclient": ("dbclient", "-y", "-y", "-p", str(server.port), f"player@{HOST}"),
        "plink": ("plink", "-no-antispoof", "-t", "-hostkey", host_key, "-P", str(server.port), f"player@{HOST}"),
    }
    screen = terminal(program=commands[program], env={"HOME": str(tmp_path)}).expect("password:")
    screen.send("wrong-code\r")
    until(lambda: screen.expect("password:").output.count(b"password:") == 2, "a second prompt")
    screen.send(f"{code.upper().replace('-', ' ')}\r").expect("Welcome, Ada")
    until(lambda: " Ada" in server.log.read_text())
    assert not re.search(f"{code[:4]}.?{code[5:9]}|wrong-code", server.log.read_text(), re.IGNORECASE)


@pytest.mark.slow
def test_nobody_else_gets_in_and_guessing_holds_up_no_code_or_key(serve, tmp_path):
    listed, code = new_key(), invite("Ada")["Ada"]
    listed.write_public_key(tmp_path / "keys")
    server = serve("--invited", "--authorized-keys", tmp_path / "keys")

    async def scenario():
        guesses = [log_in(server, f"guess {number}") for number in range(20)]
        strangers = asyncio.gather(
            *guesses, connect(server.port), connect(server.port, new_key()), return_exceptions=True
        )
        await at_the_menu(server, code, "Ada", key=new_key())
        await (await Client.open(await connect(server.port, listed))).expect("Choose a name")
        assert {type(result) for result in await strangers} == {asyncssh.PermissionDenied}

    asyncio.run(scenario())


@pytest.mark.slow
def test_a_new_code_a_ban_and_a_key_each_end_the_old_way_in(serve):
    old, key = invite("Ada")["Ada"], new_key()
    server = serve("--invited")

    async def scenario():
        connection = await log_in(server, old)
        playing = await (await Client.open(connection, "chase")).expect("quit")
        new = invite("ADA")["Ada"]
        assert "your code no longer works" in (await playing.ending())[1]
        assert "your code no longer works" in (await connection.run("history")).stderr
        with pytest.raises(asyncssh.PermissionDenied):
            await log_in(server, old)

        back = await (await Client.open(await log_in(server, new))).expect("quit")
        run("players", "ban", "Ada")
        assert "banned" in (await back.ending())[1]
        run("players", "unban", "Ada")

        run("players", "rekey", "Ada", key.get_fingerprint())
        with pytest.raises(asyncssh.PermissionDenied):
            await log_in(server, new)
        with_key = await connect(server.port, key)
        assert (await with_key.run("history")).exit_status == 0
        assert run("players", "remove", "Ada").returncode == 0
        assert (await with_key.run("history")).exit_status == 1
        with pytest.raises(asyncssh.PermissionDenied):
            await connect(server.port, key)

    asyncio.run(scenario())


@pytest.mark.slow
def test_a_league_match_goes_on_with_a_new_code(serve):
    codes = invite("ann", "bob")
    assert run("league", "new", "Monday").returncode == 0
    server = serve("--invited")

    async def in_plain_mode(code):
        return await Client.open(await log_in(server, code), "lobby --plain")

    async def scenario():
        ann, bob = [await (await in_plain_mode(codes[name])).expect("Lobby>") for name in codes]
        await ann.expect("Waiting 30 s", after="bob\r")
        bob.channel.write(b"ann\r")
        await eventually(lambda: b"> " in ann.output.rpartition(b"Waiting 30 s")[2])
        code = invite("ann")["ann"]
        await bob.expect("ann has lost the connection")
        ann = await (await in_plain_mode(code)).expect("> ")
        ann.channel.write(b"quit\r")
        await bob.expect("bob wins the match")

    asyncio.run(scenario())
    until(lambda: {row["player"]: row["points"] for row in json.loads(run("league", "Monday", "--json").stdout)}["bob"])
