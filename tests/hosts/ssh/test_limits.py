"""Each limit and refusal, with the limits made small."""

import asyncio
import socket

import pytest

from arcade.hosts.ssh import asyncssh
from tests.support.server import HOST, Client, at_menu, connect, enrolled, eventually, with_server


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


@with_server(games_per_player=1, moves_per_game=4)
async def test_stored_games_and_moves(server):
    connection = await connect(server.port, enrolled(server, "red"))
    assert "limited to 4 moves" in (await connection.run("planets", input="2\n1\n1\n")).stderr
    second = (await connection.run("race")).stdout
    assert "which is the limit here" in second
    assert "Seed" in second


@with_server()
async def test_a_session_whose_channel_never_opened_leaves_with_its_connection(server):
    connection = await connect(server.port)
    (gate,) = server.register.gates
    gate.session_requested()
    assert len(server.register.sessions) == 1
    connection.abort()
    await eventually(lambda: not server.register.gates)
    assert not server.register.sessions
