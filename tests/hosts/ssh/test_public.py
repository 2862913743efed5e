"""A public host's controls, and the players command."""

import asyncio
import json
import shutil
import zipfile

import pytest

from arcade.hosts.ssh import asyncssh
from tests.support.server import HOST, Client, connect, eventually
from tests.support.terminal import ROOT, run


@pytest.fixture
def term(home):
    shutil.copytree(ROOT / "tests/fixtures/1.1/server", home, dirs_exist_ok=True)


def listed(column):
    return {row[column]: row for row in json.loads(run("players", "--json").stdout) if row[column]}


@pytest.mark.parametrize(
    ("typed", "plain"),
    [("::FFFF:192.0.2.7", "192.0.2.7"), ("::ffff:c000:207", "192.0.2.7"), ("[2001:DB8:0::1]", "2001:db8::1")],
)
def test_an_address_is_one_ban_however_it_is_spelled(term, typed, plain):
    assert run("players", "ban", typed).stdout == f"The address {plain} is now banned.\n"
    assert run("players").stdout.splitlines()[-1].split() == ["(address)", plain, "banned"]
    assert "no longer banned" in run("players", "unban", plain).stdout
    assert listed("address") == {}


@pytest.mark.parametrize("typed", ["192.0.2.999", "192.0.2.0/24", "192.0.2.7:2222", "2001:db8::/32"])
def test_what_is_nearly_an_address_is_refused(term, typed):
    done = run("players", "ban", typed)
    assert (done.returncode, "is not one IP address" in done.stderr) == (2, True), done.stderr


def test_a_player_named_like_an_address_cannot_steer_a_ban(term):
    run("players", "rename", "blue", "192.0.2.7")
    assert "write [192.0.2.7] for the address" in run("players", "ban", "192.0.2.7").stderr
    run("players", "ban", "[192.0.2.7]")
    assert listed("address")["192.0.2.7"]["banned"]
    assert not listed("player")["192.0.2.7"]["banned"]


def test_the_list_goes_to_a_spreadsheet(term, tmp_path):
    assert run("players", "--csv").stdout.startswith("\ufeffplayer,key,address,")
    run("players", "--xlsx", tmp_path / "players.xlsx")
    with zipfile.ZipFile(tmp_path / "players.xlsx") as workbook:
        assert any(b"speedy" in workbook.read(part) for part in workbook.namelist())


def test_a_game_that_a_player_does_not_have_is_refused_in_their_name(term):
    assert "there is no game 9999 in speedy's history" in run("replay", 9999, "--player", "SPEEDY").stderr


def test_remove_says_what_it_destroys_and_asks_on_a_terminal(term, terminal):
    games = len(json.loads(run("results", "--player", "speedy", "--json").stdout))
    assert listed("player")["speedy"]["games"] == games > 0
    assert terminal("players", "remove", "speedy").expect(f"with {games} game").expect("[y/N]").send("\r").status() == 1
    assert "speedy" in listed("player")
    assert terminal("players", "remove", "speedy").expect("[y/N]").send("y\r").status() == 0
    assert "This deletes blue" in run("players", "remove", "blue").stdout
    assert not {"speedy", "blue"} & listed("player").keys()


@pytest.mark.slow
def test_a_banned_address_is_disconnected_and_stays_out_after_a_restart(serve):
    server = serve()

    async def be_banned():
        async with connect(server.port) as connection, connect(server.port) as without_a_session:
            client = await (await Client.open(connection)).expect("q quit")
            await asyncio.to_thread(run, "players", "ban", f"::ffff:{HOST}")
            ending = await client.ending()
            await asyncio.wait_for(without_a_session.wait_closed(), 20)
            return ending

    status, last_words = asyncio.run(be_banned())
    assert (status, "address is banned" in last_words) == (1, True), last_words
    server.close()
    server = serve()
    logged_before = server.log.read_text().count("address is banned")
    assert server.command("history", key="ann").returncode == 255
    # The log has the reason for certain. A client that is still writing may meet the closed socket first.
    asyncio.run(eventually(lambda: server.log.read_text().count("address is banned") > logged_before))
    run("players", "unban", HOST)

    async def come_back():
        async with asyncio.timeout(20):
            while True:
                try:
                    async with connect(server.port) as connection:
                        return await connection.run("scores")
                except (asyncssh.Error, OSError):
                    await asyncio.sleep(0.2)

    assert asyncio.run(come_back()).exit_status == 0


@pytest.mark.slow
def test_without_guests_everybody_who_plays_has_a_name(serve):
    server = serve("--no-guests")
    assert server.command("race").returncode != 0

    async def as_guest():
        async with connect(server.port) as connection:
            return await connection.run("race")

    assert "no guests" in asyncio.run(as_guest()).stderr
    assert server.command("race", key="ann").returncode == 0
    assert [row["games"] for row in listed("player").values()] == [1]
