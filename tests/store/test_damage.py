"""Particular things that happen to the store's file, through real processes where that matters."""

import json
import os
import resource
import sqlite3
import stat
import sys
import tempfile
from contextlib import closing
from pathlib import PureWindowsPath
from types import SimpleNamespace

import psutil
import pytest

from arcade.store import database as database_module
from arcade.store import files, store_file
from arcade.store.database import Database, Health
from arcade.store.roster import Roster
from arcade.store.salvage import salvage
from arcade.store.schema import MIGRATIONS
from arcade.store.settings import save_config
from tests.support.games import race
from tests.support.rig import account_of, begin
from tests.support.terminal import UNPRIVILEGED, run, until, with_files_up_to

# Permissions do not bind root until it gives up the right to override them.


def history():
    return json.loads(run("history", "--json").stdout)


def replace_bytes(old, new):
    return lambda path: path.write_bytes(path.read_bytes().replace(old, new))


def set_byte(offset, value):
    return lambda path: path.write_bytes(path.read_bytes()[:offset] + bytes([value]) + path.read_bytes()[offset + 1 :])


def execute(statement):
    def change(path):
        with closing(sqlite3.connect(path)) as connection, connection:
            connection.execute(statement)

    return change


def spoil(path, table):
    with closing(sqlite3.connect(path)) as connection:
        (page,) = connection.execute("SELECT rootpage FROM sqlite_master WHERE name = ?", (table,)).fetchone()
    with open(path, "r+b") as file:
        file.seek((page - 1) * 4096)
        file.write(b"\xff" * 16)


@pytest.fixture
def two_games(home):
    with closing(Database(home / "arcade.db")) as database:
        Roster(database).enrol("red", "key")
        for _ in range(2):
            begin(account_of(database), race()).close()
    return home / "arcade.db"


@pytest.mark.parametrize(
    ("damage", "kept"),
    [
        (replace_bytes(b"CREATE TABLE games", b"CREATE T\xffBLE games"), 2),
        (execute("UPDATE games SET mode = CAST(x'ff' AS TEXT) WHERE id = 1"), 1),
        (set_byte(18, 9), 2),
        (set_byte(19, 9), 2),
        (set_byte(47, 9), 2),
        (execute("ALTER TABLE games RENAME daily TO dally"), 2),
        (lambda path: spoil(path, "games_by_player"), 2),
    ],
    ids=["schema", "cell", "write format", "read format", "schema format", "column", "index"],
)
def test_damage_is_handled_as_damage_and_what_can_be_read_is_saved(two_games, damage, kept):
    damage(two_games)
    with closing(Database(two_games)) as database:
        account = account_of(database)
        assert len(account.library.history()) == kept
        assert begin(account, race()).id_for(account) == 3
        assert (len(database.notices), Roster(database).named("red").fingerprint) == (1, "key")


def test_a_server_that_cannot_trust_its_players_says_so_until_the_host_has_seen_to_it(two_games):
    spoil(two_games, "players")
    for _ in range(2):
        result = run("serve", "--port", 0)
        assert result.returncode == 1
        assert "players or bans" in result.stderr
        assert "untrusted" in result.stderr
    os.unlink(f"{two_games}.untrusted")
    with closing(Database(two_games, serving=True)) as database:
        assert (database.doubt(), Roster(database).enrol("blue", "other").id) == (None, 3)


def test_an_older_store_that_has_lost_its_bans_is_not_taken_for_whole(tmp_path):
    with closing(sqlite3.connect(tmp_path / "arcade.db")) as older:
        older.executescript(f"{';'.join(MIGRATIONS[:4])}; PRAGMA user_version = 4; DROP TABLE bans")
    saved = salvage(store_file.StoreFile(tmp_path / "arcade.db"))
    saved.store.close()
    assert saved.incomplete == ["bans"]


def test_an_old_log_is_not_played_into_a_new_file(two_games, terminal):
    terminal("planets", "--plain").expect("Planet (").close()
    assert os.path.getsize(f"{two_games}-wal")
    two_games.unlink()
    result = run("chase")
    assert "damaged" not in result.stdout
    assert [entry["game"] for entry in history()] == ["chase"]


@pytest.mark.skipif(sys.platform != "linux", reason="needs prlimit")
def test_games_played_on_a_full_disk_are_stored_once_there_is_room(two_games, terminal):
    limited = with_files_up_to(0)
    screen = terminal("--plain", "--speed", "max", program=limited, size=(100, 200)).expect("Game>")
    screen.send("race\n").expect("Seed")
    assert b"not being saved" in screen.output  # a long race scrolls it off the screen
    assert b"(game" not in screen.output
    resource.prlimit(screen.process.pid, resource.RLIMIT_FSIZE, (resource.RLIM_INFINITY,) * 2)
    screen.send("chase\n").expect("(game 4)")
    assert [(entry["game"], entry["finished"]) for entry in history()[:2]] == [("chase", True), ("race", True)]


@pytest.mark.slow
def test_a_read_only_store_is_refused_by_a_server_and_works_once_mended(two_games):
    two_games.chmod(0o444)
    result = run("serve", "--port", 0, program=UNPRIVILEGED)
    assert result.returncode == 1
    assert "read-only" in result.stderr
    two_games.chmod(0o644)
    assert "(game 3)" in run("race", program=UNPRIVILEGED).stdout


@pytest.mark.slow
def test_under_another_programs_lock_keys_work_and_saving_catches_up(two_games, terminal):
    with closing(sqlite3.connect(two_games, isolation_level=None)) as other:
        other.execute("BEGIN IMMEDIATE")
        screen = terminal("race", "--speed", "max").expect("Press Enter").press("enter").expect("all luck")
        screen.send("x").expect("not saved")
        assert terminal("race").expect("Press Enter").press("enter").expect("tick 0").send("\x03").status() == 130
    screen.expect("game 3")
    # The game that was interrupted under the lock is kept too, and this next start takes it in.
    assert [(entry["id"], entry["finished"]) for entry in history()[:-2]] == [(4, False), (3, True)]


def test_a_servers_store_is_private_and_a_settings_file_keeps_its_mode(two_games, home):
    two_games.chmod(0o644)
    with closing(Database(two_games, serving=True)):
        assert {stat.S_IMODE(path.stat().st_mode) for path in home.glob("arcade.db*")} == {0o600}
    config = home / "config.toml"
    config.touch()
    config.chmod(0o664)
    owner = (1234, 1234) if os.geteuid() == 0 else (config.stat().st_uid, config.stat().st_gid)
    os.chown(config, *owner)
    save_config(config, {"ascii": True})
    assert (stat.S_IMODE(config.stat().st_mode), config.stat().st_uid, config.stat().st_gid) == (0o664, *owner)


def test_on_a_network_file_system_it_does_without_shared_memory(two_games, home, monkeypatch):
    assert not files.is_on_network(home)
    monkeypatch.setattr(store_file, "is_on_network", lambda folder: True)
    with closing(Database(two_games)) as database:
        account = account_of(database)
        assert (begin(account, race()).id_for(account), database.health) == (3, Health.SOUND)
        assert [path.name for path in home.glob("arcade.db*")] == ["arcade.db"]


@pytest.mark.parametrize("command", ["players", "players ban red", "history", "scores"])
def test_a_command_that_only_looks_makes_nothing(home, command):
    run(*command.split())
    assert not home.exists()


@pytest.mark.parametrize("command", ["results --csv", "league", "players", "review 1 --player red"])
def test_a_mistyped_home_is_no_empty_class(home, command):
    result = run(*command.split())
    assert result.returncode == 1
    assert result.stdout == ""
    assert f"no store at {home}" in result.stderr


@pytest.mark.parametrize("command", ["results --csv", "league", "players", "history", "scores"])
@pytest.mark.parametrize("closed", [".", "arcade.db"])
def test_a_store_that_may_not_be_read_is_no_empty_class(two_games, home, command, closed):
    (home / closed).chmod(0)
    result = run(*command.split(), program=UNPRIVILEGED)
    (home / closed).chmod(0o700)
    assert (result.returncode, result.stdout) == (1, "")
    assert f"{two_games}: Permission denied" in result.stderr


def test_the_home_is_private_and_so_is_a_store_that_was_not(home):
    run("race")
    (home / "arcade.db").chmod(0o644)
    run("history")
    assert [stat.S_IMODE(path.stat().st_mode) for path in (home, home / "arcade.db")] == [0o700, 0o600]


def test_repair_needs_no_temporary_folder(two_games, tmp_path, monkeypatch):
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path / "none"))
    set_byte(18, 9)(two_games)
    with closing(Database(two_games)) as database:
        assert (database.health, len(account_of(database).library.history())) == (Health.SOUND, 2)


@pytest.mark.parametrize("statement", ["SELECT nonsense", "INSERT INTO players (id) VALUES (1)", "SELECT '\ud800'"])
def test_a_write_that_cannot_succeed_is_no_damage_and_holds_up_no_other(database, statement):
    assert not database.keep("hopeless", lambda: database.write(lambda db: db.execute(statement)))
    account = account_of(database)
    assert begin(account, race()).id_for(account) == 1
    assert (database.notices, database.openings, database.waiting()) == ([], 1, ["hopeless"])


def test_a_store_that_holds_only_a_ban_is_not_taken_for_blank(two_games, tmp_path):
    with closing(Database(tmp_path / "other" / "arcade.db")) as other:
        Roster(other).set_banned("key", True)
    with closing(Database(two_games)) as database:
        other.path.replace(two_games)
        assert Roster(database).banned_keys() == {"key"}


def test_only_a_move_does_not_wait_for_the_disk_and_it_follows_soon(database, monkeypatch):
    synced = []
    monkeypatch.setattr(database_module, "sync", synced.append)

    def level(db):
        return db.execute("PRAGMA synchronous").fetchone()[0]

    assert (database.write(level, is_move=True), database.write(level)) == (1, 3)  # NORMAL and EXTRA
    assert until(lambda: synced)[0].name == "arcade.db-wal"


@pytest.mark.slow
def test_a_game_that_ends_under_a_lock_is_taken_in_once_by_the_next_start(two_games, home):
    with closing(sqlite3.connect(two_games, isolation_level=None)) as other:
        other.execute("BEGIN IMMEDIATE")
        result = run("chase")
    assert result.returncode == 0
    assert "The next start will" in result.stderr
    (kept,) = (home / "unsaved").glob("*.json")
    data = kept.read_bytes()
    for _ in range(2):
        assert [(entry["game"], entry["finished"]) for entry in history()[:-2]] == [("chase", True)]
        assert not kept.exists()
        kept.write_bytes(data)  # as if the arcade had been killed before it removed the file


@pytest.mark.skipif(sys.platform != "linux", reason="needs prlimit")
@pytest.mark.parametrize(("answer", "status", "games"), [("\n", 0, 3), ("q\n", 1, 2)])
def test_a_player_is_asked_before_a_game_is_lost(two_games, terminal, answer, status, games):
    limited = with_files_up_to(0)
    screen = terminal("race", "--plain", "--speed", "max", program=limited, size=(200, 200)).expect("try again")
    if not status:
        resource.prlimit(screen.process.pid, resource.RLIMIT_FSIZE, (resource.RLIM_INFINITY,) * 2)
    assert (screen.send(answer).status(), len(history())) == (status, games)


def test_a_share_is_found_whatever_it_is_called(tmp_path, monkeypatch):
    mounts = [("/", "ext4"), (str(tmp_path / "Home Drive"), "cifs")]
    found = [SimpleNamespace(mountpoint=point, fstype=kind, opts="rw") for point, kind in mounts]
    monkeypatch.setattr(psutil, "disk_partitions", lambda all: found)
    monkeypatch.setattr(os, "major", lambda device: 0)  # as for any file system that is not on a disk
    for name in ("Home Drive", "Home"):
        (tmp_path / name / "arcade").mkdir(parents=True)
    assert [files.is_on_network(tmp_path / name / "arcade") for name in ("Home Drive", "Home")] == [True, False]


def test_a_windows_share_is_named_without_a_host():
    assert store_file.uri_of(PureWindowsPath(r"\\server\share\a b.db")) == "file:////server/share/a%20b.db"
