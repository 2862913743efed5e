"""Each limit and refusal, with the limits made small."""

import asyncio
import socket
from contextlib import closing
from pathlib import Path

import pytest

from arcade.engine.dice import daily_seed
from arcade.hosts.ssh import asyncssh
from arcade.hosts.ssh.remote_display import RemoteDisplay
from arcade.play.account import utc_date
from arcade.store.database import Database
from arcade.store.roster import Roster
from tests.stages.samples import RACE
from tests.support.server import HOST, Client, connect, eventually, new_key, serving
from tests.support.terminal import PATIENCE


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


@with_server()
async def test_offering_a_key_without_its_signature_never_gives_its_identity(server):
    victim = enrolled(server, "victim")
    (forged,) = asyncssh.load_keypairs([new_key()])
    forged.public_data = victim.public_data
    with pytest.raises(asyncssh.PermissionDenied):
        await connect(server.port, forged, preferred_auth="publickey")
    fallback = await connect(server.port, forged, preferred_auth="publickey,keyboard-interactive", password="")
    await (await Client.open(fallback)).expect("You are guest")
    own_key_next = await connect(server.port, forged, client_keys=[forged, enrolled(server, "honest")])
    await (await Client.open(own_key_next)).expect("Welcome, honest")
    await (await at_menu(server, victim)).expect("Welcome, victim")


@with_server(max_sessions=3, max_per_address=2, sessions_per_connection=1)
async def test_sessions_in_all_by_address_and_by_connection(server):
    async def refusal(connection):
        with pytest.raises(asyncssh.ChannelOpenError) as error:
            await Client.open(connection)
        return error.value.reason

    first, second, third = [await connect(server.port) for _ in range(3)]
    leaver = await Client.open(first)
    assert "on one connection (limit: 1)" in await refusal(first)
    await Client.open(second)
    assert "from your address (limit: 2)" in await refusal(third)
    server.hub.limits = server.hub.limits._replace(max_per_address=9)
    await Client.open(third)
    fourth = await connect(server.port)
    assert "full (limit: 3)" in await refusal(fourth)
    await leaver.expect("q quit")
    leaver.channel.write(b"q")
    await eventually(lambda: len(server.register.sessions) == 2)
    await (await Client.open(fourth)).expect("q quit")


@with_server(max_per_address=1, spare_connections=1)
async def test_connections_that_open_no_session_are_limited_too(server):
    await connect(server.port), await connect(server.port)
    with pytest.raises(asyncssh.DisconnectError, match="too many connections"):
        await connect(server.port)


@pytest.mark.slow
@with_server()
async def test_a_classroom_behind_one_address_gets_in(server):
    assert len(await asyncio.gather(*(at_menu(server) for _ in range(60)))) == 60


@pytest.mark.slow
@with_server(login_seconds=1)
async def test_login_time(server):
    reader, writer = await asyncio.open_connection(HOST, server.port)
    assert b"no session within 1 seconds" in await reader.read()
    writer.close()
    await (await connect(server.port)).wait_closed()  # as with ssh -N
    await eventually(lambda: not server.register.gates)


@with_server(idle_seconds=0.6)
async def test_idle_time(server):
    status, words = await (await at_menu(server)).ending()
    assert status == 1
    assert "no key was pressed" in words


@with_server()
async def test_a_flood_of_keys_or_resizes_ends_only_that_session(server):
    keys, resizes, bystander = [await at_menu(server) for _ in range(3)]
    keys.channel.write(b"j" * 30_000)
    for width in range(2000):
        resizes.channel.change_terminal_size(80 + width % 2, 24)
    for flooder in (keys, resizes):
        assert "too much input" in (await flooder.ending())[1]
    await bystander.expect("►1", after="j")


@with_server()
async def test_a_long_paste_is_read_a_little_at_a_time(server):
    client, sizes = await at_menu(server), []
    (gate,) = server.register.gates
    receive = gate.connection.data_received
    gate.connection.data_received = lambda data: sizes.append(len(data)) or receive(data)
    client.channel.write(b"j" * 5000)
    await eventually(lambda: sum(sizes) > 5000)
    assert max(sizes) <= 512


@with_server()
async def test_a_huge_window_is_cut_down(server):
    client = await Client.open(await connect(server.port), term_size=(2**32 - 1, 2**32 - 1))
    await eventually(lambda: b"at most 1000x500" in client.output)
    assert len(client.output) < 100_000


@pytest.mark.slow
@with_server(stalled_seconds=1, backlog=2000)
async def test_a_client_that_stops_reading_is_sent_little_and_then_dropped(server):
    client, bystander = await Client.open(await connect(server.port), window=4096), await at_menu(server)
    await client.expect("q quit")
    client.channel.pause_reading()
    while len(server.register.sessions) == 2 and not client.channel.is_closing():
        client.channel.write(b"\x0c")
        await asyncio.sleep(0.02)
        assert (
            max(session._link.backlog() for session in server.register.sessions) < 20_000
        )  # the limit, and one whole frame
    await bystander.expect("►1", after="j")


@pytest.mark.slow
@with_server(stalled_seconds=1, backlog=2000, input_per_second=10**6)
async def test_so_is_one_that_grants_a_huge_window_and_leaves_its_socket_unread(server):
    connection = await connect(server.port)
    client = await (await Client.open(connection, window=2**31)).expect("q quit")
    (gate,), (session,) = server.register.gates, server.register.sessions
    gate.connection.get_extra_info("socket").setsockopt(socket.SOL_SOCKET, socket.SO_SNDBUF, 4096)
    connection._transport.pause_reading()
    while server.register.sessions and not client.channel.is_closing():
        client.channel.write(b"\x0c")
        await asyncio.sleep(0.002)
        assert session._link.backlog() < 20_000  # the limit, and one whole frame
    await eventually(lambda: not server.register.gates)


@with_server()
async def test_a_plain_player_is_in_the_lobby_and_can_be_watched(server):
    plain = await (await connect(server.port, enrolled(server, "red"))).create_process("planets")
    await plain.stdout.readuntil("Earth)> ")
    watcher = await (await at_menu(server)).expect("playing planets", after="8")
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


@with_server(games_per_player=1, moves_per_game=4)
async def test_stored_games_and_moves(server):
    connection = await connect(server.port, enrolled(server, "red"))
    assert "limited to 4 moves" in (await connection.run("planets", input="2\n1\n1\n")).stderr
    second = (await connection.run("race")).stdout
    assert "which is the limit here" in second
    assert "Seed" in second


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


@with_server()
async def test_names_are_checked_and_plain_mode_on_a_pty_edits_lines(server):
    enrolled(server, "Red")
    client = await Client.open(await connect(server.port, new_key()))
    await client.expect("Choose a name")
    await client.expect("is taken", after="\x1b[200~rED\n\x1b[201~\r")
    await client.expect("You are guest", after="\x1b")
    plain = await (await Client.open(await connect(server.port, new_key()), "--plain")).expect("Name for your key")
    await plain.expect("Game>", after="quix\x7fck\r")
    assert server.hub.roster.named("quick")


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
async def test_a_taken_name_points_to_the_other_key(server):
    enrolled(server, "red")
    await (await (await Client.open(await connect(server.port, new_key()))).expect("Choose")).expect(
        "If it is yours", "red\r"
    )


@with_server()
async def test_a_player_who_is_moved_to_another_key_is_told_so_and_returns_to_the_match_with_it(server):
    key, replacement = enrolled(server, "red"), new_key()
    red, blue = await at_menu(server, key), await at_menu(server, enrolled(server, "blue"))
    await red.expect("blue", after="8")
    await red.expect("waiting", after="\r")
    await blue.expect("challenges you!", after="8")
    await blue.expect("game 1", after="\r")
    with closing(Database(server.hub.database.path)) as other:
        Roster(other).rekey(key.get_fingerprint(), replacement.get_fingerprint())
    assert "the player red has been moved to another key" in (await red.ending())[1]
    await blue.expect("red has lost the connection")
    await (await Client.open(await connect(server.port, replacement))).expect("game 1")


@with_server()
async def test_a_server_that_doubts_its_players_admits_nobody(server):
    Path(f"{server.hub.database.path}.untrusted").touch()
    assert "nobody is admitted just now: damage" in (await (await connect(server.port)).run("scores")).stderr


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


@pytest.mark.slow
@with_server(stalled_seconds=0.1, backlog=2000)
async def test_a_ban_still_counts_after_two_sessions_of_one_connection_have_stalled(server):
    connection = await connect(server.port)
    clients = [await Client.open(connection, window=4096) for _ in range(2)]
    for client in clients:
        client.channel.pause_reading()
        client.channel.write(b"\x0c")
    await eventually(lambda: not server.register.sessions)
    key = enrolled(server, "red")
    player = await at_menu(server, key)
    with closing(Database(server.hub.database.path)) as hosts_own:
        Roster(hosts_own).set_banned(key.get_fingerprint(), True)
    assert "you are banned" in (await player.ending())[1]


@with_server()
async def test_a_replaced_key_is_put_out_of_a_session_in_which_it_has_no_name_yet(server):
    key = new_key()
    unnamed = await (await Client.open(await connect(server.port, key))).expect("Choose a name")
    with closing(Database(server.hub.database.path)) as hosts_own:
        Roster(hosts_own).enrol("red", key.get_fingerprint())
        Roster(hosts_own).rekey(key.get_fingerprint(), new_key().get_fingerprint())
    assert "has replaced this key" in (await unnamed.ending())[1]


@with_server()
async def test_a_crash_while_one_banned_player_is_put_out_keeps_nobody_in(server):
    keys = [enrolled(server, name) for name in ("red", "blue")]
    for key in keys:
        await at_menu(server, key)
    stopped = []

    def crash(display):
        stopped.append(display)
        raise RuntimeError("a fault in a screen")

    with pytest.MonkeyPatch.context() as patch, closing(Database(server.hub.database.path)) as hosts_own:
        patch.setattr(RemoteDisplay, "stop", crash)
        for key in keys:
            Roster(hosts_own).set_banned(key.get_fingerprint(), True)
        await eventually(lambda: len(stopped) == 2 and not server.register.sessions)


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
