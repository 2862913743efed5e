"""Nothing waits while it holds what others need, and an idle server does no work."""

import asyncio
import threading
from contextlib import closing
from itertools import combinations

import pytest

from arcade.hosts.ssh.watch import KeyFile
from arcade.play.route import Command
from arcade.store import leagues as leagues_module
from arcade.store.database import Database
from arcade.store.leagues import LeagueWatch, create_league, leagues
from arcade.store.matches import MatchRow, keep_match
from arcade.store.roster import Roster
from tests.stages.samples import RACE, race_text
from tests.support.games import ARCADE
from tests.support.server import Client, at_menu, connect, enrolled, eventually, new_key, with_server


class Hold:
    """Stands in for a function, and keeps its callers waiting until the block ends."""

    def __init__(self, owner, name):
        self._patch, self.released, self.callers = pytest.MonkeyPatch(), threading.Event(), 0
        real = getattr(owner, name)

        def held(*arguments):
            self.callers += 1
            self.released.wait()
            return real(*arguments)

        self._patch.setattr(owner, name, held)

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.released.set()
        self._patch.undo()


def stage_folder(server):
    server.hub.stages.path.mkdir(exist_ok=True)
    return server.hub.stages.path


@pytest.mark.slow
@with_server()
async def test_players_who_wait_for_a_solver_hold_up_no_login_report_or_other_hint(server):
    for number in range(4):
        (stage_folder(server) / f"slow{number}.toml").write_text(
            race_text(f"length = {41 + number}", {"a": [1, 2], "b": [0, 4]})
        )
    with Hold(ARCADE["race"].solutions, "_solve") as solver:
        waiting = [await (await connect(server.port)).create_process(f"race --stage slow{n % 4}") for n in range(12)]
        for player in waiting:
            await player.stdout.readuntil("Die (")
            player.stdin.write("hint\n")
        await eventually(lambda: solver.callers == 3)
        await at_menu(server, enrolled(server, "red"))
        other = await connect(server.port)
        assert (await other.run("scores")).exit_status == 0
        assert "Hint:" in (await other.run("planets", input="hint\nquit\n")).stdout
        assert solver.callers == 3, "more than three were solved at once"
        solver.released.set()
        for player in waiting:
            await player.stdout.readuntil("Hint:")
    assert solver.callers == 4, "a stage was solved twice"


@pytest.mark.slow
@with_server()
async def test_a_key_is_revoked_while_stage_files_leagues_and_solvers_are_all_stuck(server):
    leaver, stayer, path = enrolled(server, "red"), new_key(), server.hub.database.path.with_name("keys")
    path.write_bytes(leaver.export_public_key() + stayer.export_public_key())
    server._members = KeyFile(str(path))
    client = await at_menu(server, leaver)
    with Hold(ARCADE["race"], "vet_stage") as reader, Hold(leagues_module, "leagues") as table:
        (stage_folder(server) / "ours.toml").write_text(RACE)
        enrolled(server, "blue")
        await eventually(lambda: reader.callers and table.callers)
        for _ in range(3):
            await Client.open(await connect(server.port, stayer), "race --stage ours")
        await eventually(lambda: reader.callers == 4)
        await (await Client.open(await connect(server.port, stayer))).expect("name")
        path.write_bytes(stayer.export_public_key())
        assert (await client.ending())[0] == 1


def finished(number, one, other):
    return MatchRow(f"match {number}", (one, other), ("a", "b"), "duel", None, "Monday", (2, 0), "over")


def test_leagues_are_worked_out_only_after_a_change_that_bears_on_them(database):
    roster, watch = Roster(database), LeagueWatch(database)
    roster.enrol("ann", "A")
    create_league(database, "Monday", [], None)
    assert len(watch.look_again()[0].table) == 1
    roster.set_playing("A", 7)
    assert watch.look_again() is None, "a write that cannot change a league had it worked out again"
    roster.enrol("bob", "B")
    assert len(watch.look_again()[0].table) == 2
    keep_match(database, finished(1, "B", "A")._replace(verdict=None))
    assert watch.look_again() is None
    keep_match(database, finished(1, "B", "A"))
    assert watch.look_again()[0].table[0][:3] == ("bob", "B", 1)
    with closing(Database(database.path)) as hosts_own:
        create_league(hosts_own, "Friday", [], None)
    assert [league.name for league in watch.look_again()] == ["Friday", "Monday"]
    assert watch.look_again() is None


def test_a_large_league_is_read_whole_and_in_many_short_turns_at_the_store(database, monkeypatch):
    keys = [Roster(database).enrol(f"player {chr(97 + n)}", f"key {n}").fingerprint for n in range(25)]
    create_league(database, "Monday", [], None)
    for number, pair in enumerate(combinations(keys, 2)):
        keep_match(database, finished(number, *pair))
    keep_match(database, finished("again", keys[1], keys[0]))
    reads, read = [], database.read
    monkeypatch.setattr(database, "read", lambda query: reads.append(query) or read(query))
    assert [place.won for place in leagues(database)[0].table] == list(range(24, -1, -1))
    assert len(reads) > 4


@pytest.mark.parametrize("step", [b"\x1b[<65;100;20M", b"\x1b[<83;1;1M", b"\x1b[Ma!!", b"\x1b[B"])
def test_flicks_of_the_wheel_never_end_a_session(home, step):
    @with_server(input_burst=2048)
    async def flick(server):
        client = await at_menu(server)
        for _ in range(10):
            client.channel.write(step * 146)
            await asyncio.sleep(0.01)
        await client.expect("1 here", after="8")

    flick(home)


@with_server()
async def test_a_long_report_is_made_no_faster_than_it_is_read(server):
    made = []

    def lines(command):
        for number in range(1000):
            made.append(number)
            yield f"{number:999}\n"

    connection = await connect(server.port)
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(Command, "report", lines)
        process = await connection.create_process("history", window=4096)
        await eventually(lambda: made)
    await asyncio.sleep(0.2)
    assert len(made) < 200
    assert (await process.stdout.read()).split() == [str(number) for number in range(1000)]


@with_server(games_per_player=2)
async def test_the_host_is_told_when_a_player_has_stored_all_that_they_may(server):
    connection = await connect(server.port, enrolled(server, "red"))
    with pytest.MonkeyPatch.context() as patch:
        logged = []
        patch.setattr("arcade.hosts.ssh.server.log.warning", lambda _, line: logged.append(line))
        await connection.run("race"), await connection.run("race")
        await eventually(lambda: any("red has reached 2 stored games" in line for line in logged))
