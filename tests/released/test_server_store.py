"""A server's store from 1.0.0, with players, a ban and an unfinished match."""

import json
import signal
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from arcade.store import schema
from arcade.store.database import Database
from arcade.store.roster import Roster
from tests.support.rig import account_of, resume
from tests.support.terminal import run, script

# Kills itself as the migration reaches its Nth statement.
KILLED = """
import os, sys
from pathlib import Path
from arcade.store import database, store_file
connect, left = store_file.connect, [int(sys.argv[2])]
def count_down(statement):
    left[0] -= any(word in statement for word in ("ALTER", "CREATE", "COMMIT"))
    if not left[0]:
        os.kill(os.getpid(), 9)
def traced(target):
    connection = connect(target)
    connection.set_trace_callback(count_down)
    return connection
store_file.connect = traced
database.Database(Path(sys.argv[1]))
"""


@pytest.fixture
def path(home):
    home.mkdir()
    with closing(sqlite3.connect(home / "arcade.db")) as connection:
        connection.executescript(Path(__file__).with_name("1.0-server.sql").read_text())
    return home / "arcade.db"


def dump(path):
    with closing(sqlite3.connect(path)) as connection:
        return connection.execute("PRAGMA user_version").fetchone(), list(connection.iterdump())


def assert_whole(path):
    with closing(Database(path)) as database:
        assert (database.trouble, database.notices) == (None, [])
        players = [(player.name, bool(player.banned)) for player in Roster(database).everyone()]
        assert players == [("blue", False), ("green", True), ("red", False)]
        for name in ("red", "blue"):
            live = resume(account_of(database, identity=f"SHA256:{name}"))
            assert (live.setup.mode, live.view.played) == ("duel", 2)
            live.close()
    assert {row["table"] for row in json.loads(run("scores", "--json").stdout)} >= {"planets", "race tally"}


def test_it_opens_whole(path):
    assert_whole(path)
    assert dump(path)[0] == (len(schema.MIGRATIONS),)


def test_a_kill_at_any_step_of_the_migration_changes_nothing(path):
    before, kills = dump(path), 0
    while run(path, kills + 1, program=script(KILLED)).returncode == -signal.SIGKILL:
        kills += 1
        assert dump(path) == before
    assert kills >= 5
    assert_whole(path)
