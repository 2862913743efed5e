"""Who a client is taken to be, and how a host puts one out."""

from contextlib import closing
from pathlib import Path

import pytest

from arcade.hosts.ssh import asyncssh
from arcade.hosts.ssh.remote_display import RemoteDisplay
from arcade.hosts.ssh.server import Census
from arcade.store.database import Database
from arcade.store.roster import Roster
from tests.support.server import Client, at_menu, connect, enrolled, eventually, new_key, with_server


async def last_words_to_a_banned_player(server):
    """Has a player join, bans them as the host's own command would, and returns what they are told."""
    key = enrolled(server, "red")
    player = await at_menu(server, key)
    with closing(Database(server.hub.database.path)) as hosts_own:
        Roster(hosts_own).set_banned(key.get_fingerprint(), True)
    return (await player.ending())[1]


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


@pytest.mark.slow
@with_server(stalled_seconds=0.1, backlog=2000)
async def test_a_ban_still_counts_after_two_sessions_of_one_connection_have_stalled(server):
    connection = await connect(server.port)
    clients = [await Client.open(connection, window=4096) for _ in range(2)]
    for client in clients:
        client.channel.pause_reading()
        client.channel.write(b"\x0c")
    await eventually(lambda: not server.register.sessions)
    assert "you are banned" in await last_words_to_a_banned_player(server)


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
async def test_a_crash_in_one_sessions_check_does_not_end_the_servers_rounds(server):
    await at_menu(server)
    (broken,) = server.register.sessions
    broken.check_time = lambda now: 1 / 0
    assert "you are banned" in await last_words_to_a_banned_player(server)


@with_server()
async def test_a_ban_that_could_not_be_applied_is_tried_again(server):
    failures, why_out = [RuntimeError("a passing fault")], Census.why_out

    def failing_once(census, reception):
        if census.banned and failures:
            raise failures.pop()
        return why_out(census, reception)

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(Census, "why_out", failing_once)
        assert "you are banned" in await last_words_to_a_banned_player(server)
    assert not failures
