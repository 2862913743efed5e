"""A mode is one file and one row: tests/marathon.py. And the table of destinations that the row goes into."""

import asyncio
import re
from pkgutil import resolve_name

import pytest

from arcade.cli.remote import RemoteCommands
from arcade.hosts.ssh import keys
from arcade.hosts.ssh.hub import Hub
from arcade.hosts.ssh.limits import Limits
from arcade.hosts.ssh.server import Server
from arcade.routes import standard_routes
from arcade.store.roster import Roster
from tests.marathon import ROW
from tests.support.games import ARCADE
from tests.support.server import HOST, Client, connect, new_key
from tests.support.terminal import PATIENCE, run, script, until

ROUTES = standard_routes(ARCADE, ROW)
SCRIPT = """
from arcade.cli.main import main
from arcade.games.catalog import standard_catalog
from arcade.routes import standard_routes
from tests.marathon import ROW

raise SystemExit(main(routes=standard_routes(standard_catalog(), ROW)))
"""
PROGRAM = script(SCRIPT)

# Nobody can win a duel of two turns, so each lap is one choice and half a point.
FIRST_LAP, SECOND_LAP, THIRD_LAP = "Lap 1 of 3, score 0.", "Lap 2 of 3, score 0.5.", "Lap 3 of 3, score 1."


def test_the_mode_plays_in_plain_mode_and_continue_brings_back_its_score():
    before = run(answers="marathon\n1\n", program=PROGRAM).stdout
    assert FIRST_LAP in before
    assert SECOND_LAP in before
    assert THIRD_LAP not in before

    after = run(answers="continue\n1\n1\n", program=PROGRAM).stdout
    assert FIRST_LAP not in after
    assert SECOND_LAP in after
    assert "Lap 3 of 3, score 1.5." in after


def send_until(terminal, key, text):
    """A screen drops keys that come before its question can have been read, so this presses again."""

    def has_appeared():
        terminal.send(key).read(0.1)
        return text in terminal.text

    until(has_appeared, text)


@pytest.mark.slow
def test_the_mode_plays_in_full_screen_and_continue_brings_back_its_score(terminal):
    first = terminal(program=PROGRAM).expect("m Marathon").send("m").expect(FIRST_LAP)
    send_until(first, "1", "next lap")
    send_until(first, "r", SECOND_LAP)
    first.close()

    terminal(program=PROGRAM).expect("Continue goes back").send("4").expect(SECOND_LAP)


async def press_until(client, key, text):
    async with asyncio.timeout(PATIENCE):
        while text not in client.text:
            client.channel.write(key.encode())
            await asyncio.sleep(0.1)


@pytest.mark.slow
def test_the_mode_plays_over_ssh_and_continue_brings_back_its_score(database, home):
    key = new_key()
    Roster(database).enrol("ann", key.get_fingerprint())

    async def play():
        hub = Hub(ROUTES, database, Limits(), "secret", RemoteCommands(ROUTES).parse)
        server = Server(hub, keys.host_key(home / "key"), None)
        port = await server.listen(HOST, 0)
        try:
            async with connect(port, key) as connection:
                client = await Client.open(connection, "marathon")
                await client.expect(FIRST_LAP)
                await press_until(client, "1", "next lap")
                await press_until(client, "r", SECOND_LAP)
            async with connect(port, key) as connection:
                return (await connection.run(input="continue\n1\n1\n")).stdout
        finally:
            await server.shut_down()

    in_lines = asyncio.run(play())
    assert SECOND_LAP in in_lines
    assert "Lap 3 of 3, score 1.5." in in_lines


@pytest.mark.parametrize("route", list(ROUTES), ids=lambda route: route.name)
def test_the_code_that_a_row_names_loads(route):
    names = [name for name in (route.prepare, route.on_screen, route.in_lines, route.report) if name]
    assert names, "the row leads nowhere"
    for name in names:
        assert callable(resolve_name(name)), name
    if route.title:
        assert route.on_screen, "it is on the menu, but cannot be opened in full screen"
        assert route.in_lines, "it is on the menu, but cannot be opened in plain mode"


def test_the_plain_menu_has_the_entries_of_the_full_screen_one(terminal):
    screen = terminal(program=PROGRAM, size=(120, 36)).expect("q quit").expect("Progress").text
    plain = re.findall(r"^ *\d+\. (.+?)  ", run(program=PROGRAM).stdout, re.MULTILINE)
    titles = [route.title for route in ROUTES.on_menu(is_on_server=False)]
    other_ways = plain[len(ARCADE.names) : -len(titles)]

    assert plain[: len(ARCADE.names)] == list(ARCADE.names)
    assert other_ways == ["ride", "runner", "chaser", "two players"]
    assert plain[-len(titles) :] == [title.lower() for title in titles]
    for label in [*(game_type.title for game_type in ARCADE), *other_ways, *titles]:
        assert label.lower() in screen.lower(), f"{label} is not on the full-screen menu"
