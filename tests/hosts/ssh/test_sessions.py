"""What one session can reach and do, on a server in this process."""

import asyncio

import pytest
from asyncssh.constants import MSG_IGNORE
from asyncssh.encryption import get_encryption_algs

from arcade.engine.dice import daily_seed
from arcade.hosts.ssh import asyncssh
from arcade.play.account import utc_date
from tests.stages.samples import RACE
from tests.support.server import Client, at_menu, connect, enrolled, eventually, with_server


@with_server()
async def test_a_plain_player_is_in_the_lobby_and_can_be_watched(server):
    plain = await (await connect(server.port, enrolled(server, "red"))).create_process("planets")
    await plain.stdout.readuntil("Earth)> ")
    watcher = await (await at_menu(server, None, "--speed max")).expect("playing planets", after="8")
    await watcher.expect("has not asked for the lobby", after=" ")
    await watcher.expect("watching red", after="\r")
    plain.stdin.write("6\n")
    await watcher.expect("Planet 6: Codebreaker")
    plain.stdin.write_eof()
    await watcher.expect("The player has left")
    await watcher.expect("1 here", after="\x1b")


@with_server()
async def test_a_crashing_scene_ends_only_its_session(server):
    crasher, bystander = await at_menu(server), await at_menu(server)
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr("arcade.screens.help.HelpScene.draw", lambda *_: 1 / 0)
        crasher.channel.write(b"?")
        status, words = await crasher.ending()
    assert status == 1
    assert "something went wrong" in words
    assert "Division" not in words
    await bystander.expect("1 here", after="8")


@with_server()
async def test_each_client_has_its_own_terminal_and_sees_nothing_of_the_servers(server):
    connection = await connect(server.port)
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("NO_COLOR", "1")
        rich = await (await Client.open(connection, env={"COLORTERM": "truecolor"})).expect("q quit")
    poor = await (await Client.open(connection, env={"NO_COLOR": "1", "LANG": "C"})).expect("q quit")
    assert b"48;5;" in rich.output
    assert b"38;" not in poor.output
    assert poor.output.isascii()


@with_server()
async def test_a_dropped_connection_resumes_even_if_the_server_has_not_noticed(server):
    key = enrolled(server, "red")
    old = await (await at_menu(server, key, "chase --play runner")).expect("i hint", after="\r")
    await eventually(lambda: server.hub.roster.named("red").playing)
    new = await (await at_menu(server, key)).expect("i hint")
    await old.expect("continues in your other window")
    new.channel.write(b"q")
    await eventually(lambda: server.hub.roster.named("red").playing is None)


@with_server()
async def test_the_daily_voyage_comes_from_the_servers_secret(server):
    assert "needs an identity" in (await (await connect(server.port)).run("planets --daily")).stderr
    connection = await connect(server.port, enrolled(server, "red"))
    await connection.run("planets --daily", input="quit\n")
    assert "not over" in (await connection.run("export 1")).stderr
    (seed,) = server.hub.database.read(lambda db: db.execute("SELECT seed FROM games").fetchone())
    assert int(seed) == daily_seed(utc_date(), "secret") != daily_seed(utc_date(), "")


@pytest.mark.slow
@with_server()
async def test_an_unfinished_sequence_expires_in_plain_mode_too_and_lines_are_edited(server):
    client = await (await Client.open(await connect(server.port), "planets --plain")).expect("Earth)>")
    for opener, keys, text in (("\x1b]", "9\x15help\r", "At any prompt"), ("\x1b", "1\r", "land on planet 1")):
        client.channel.write(opener.encode())
        await asyncio.sleep(0.7)
        await client.expect(text, after=keys)


@with_server()
async def test_a_new_connection_takes_a_game_over_from_one_that_only_seems_alive(server):
    key = enrolled(server, "red")
    old = await (await connect(server.port, key)).create_process("planets --daily")
    await old.stdout.readuntil("Earth)> ")
    screen = await (await at_menu(server, key, "planets --daily")).expect("187.94 years", after="\r")
    assert "continues in your other window" in (await old.communicate("1\n"))[1]
    assert "continued" in (await (await connect(server.port, key)).run("--plain", input="continue\n")).stdout
    await screen.expect("continues in your other window")


@with_server()
async def test_a_visitor_reaches_the_tour_the_daily_and_the_hosts_folder_by_name(server):
    folder = server.hub.database.path.with_name("stages")
    folder.mkdir()
    (folder / "ours.toml").write_text(RACE)
    (folder / "bad.toml").write_text("game = 1")
    connection = await connect(server.port, enrolled(server, "red"))
    for command in ("race --stage mudslide", "race --stage ours", "daily"):
        assert "Die (" in (await connection.run(command, input="quit\n")).stdout
    assert "no stage called" in (await connection.run(f"race --stage {folder}/ours.toml")).stderr
    assert (await connection.run("race --stage bad")).stderr.startswith("arcade: bad.toml: line 1")
    await (await at_menu(server, None, "chase --stage night-watch")).expect("NIGHT WATCH")


@with_server()
async def test_a_guest_plays_puzzles_and_a_player_tries_a_choice_again(server):
    await (await Client.open(await connect(server.port), "puzzles")).expect("Find the best move")
    connection = await connect(server.port, enrolled(server, "red"))
    await connection.run("chase --stage garden-gate", input="1\n" * 40)
    assert "Move the Runner" in (await connection.run("retry 1 --choice 1 --words", input="1\n")).stdout


@with_server()
async def test_a_stage_of_the_host_is_in_the_tour_by_its_title(server):
    stages = server.hub.stages
    stages.path.mkdir(exist_ok=True)
    (stages.path / "week1.toml").write_text(RACE.replace('"Test"', '"Muddy Monday"'))
    await eventually(lambda: stages.good)
    listed = await (await connect(server.port)).run(input="tour\nquit\n")
    assert "week1.toml   Muddy Monday" in listed.stdout
    client = await (await at_menu(server)).expect("The stages folder", after="t")
    await client.expect("Muddy Monday", after="jjj")


@with_server()
async def test_no_empty_packets_are_sent_and_no_cipher_that_needs_them_is_offered(server):
    connection, kinds = await connect(server.port), []
    connection.log_received_packet = lambda kind, *_: kinds.append(kind)
    await (await Client.open(connection)).expect("q quit")
    assert MSG_IGNORE not in kinds
    cbc = [name.decode() for name in get_encryption_algs() if b"cbc" in name]
    with pytest.raises(asyncssh.KeyExchangeFailed):
        await connect(server.port, encryption_algs=cbc)
