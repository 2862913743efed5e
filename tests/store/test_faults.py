"""What disks and other processes do to the store."""

import json
import random
import shutil
import sqlite3
import subprocess
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, suppress

import pytest

from arcade.errors import BadInputError
from arcade.play.history import finished_game
from arcade.store import schema
from arcade.store.database import Database
from arcade.store.library import Library
from tests.support import games
from tests.support.games import answers_for, best_play, race, voyage
from tests.support.rig import account_of, begin, resume
from tests.support.terminal import ARCADE, UNPRIVILEGED, environment, run, with_files_up_to

VOYAGE = best_play(voyage(), 1)


def history():
    return json.loads(run("history", "--json").stdout)


def kill_in_mid_game(home, delay, after_first_answer):
    """Returns how many guesses were answered on standard output before the kill."""
    process = subprocess.Popen(
        [*ARCADE, "planets", "--seed", "1"], stdin=subprocess.PIPE, stdout=subprocess.PIPE, env=environment()
    )
    secret = next(move for move in VOYAGE.moves if move.startswith("secret number")).split()[-1]
    process.stdin.write(b"1\n" + (b"2\n" if secret == "1" else b"1\n") * 5000)
    process.stdin.flush()
    shown = b""
    while after_first_answer and b"\nGo " not in shown:
        shown += process.stdout.readline()
    threading.Timer(delay, process.kill).start()
    shown += process.stdout.read()
    process.wait(), process.stdout.close(), process.stdin.close()
    return shown.count(b"\nGo ") + shown.count(b"You fly")


@pytest.mark.parametrize("kills", [6, pytest.param(40, marks=pytest.mark.slow)])
def test_kill_9_at_random_moments(home, kills):
    randomness, ids = random.Random(1), set()
    for number in range(kills):
        if number % 10 == 0:  # so that some kills fall in the making of the database
            shutil.rmtree(home, ignore_errors=True)
            ids.clear()
        early = number % 5 == 0
        shown = kill_in_mid_game(home, randomness.uniform(0, 0.25 if early else 0.08), after_first_answer=not early)
        with closing(Database(home / "arcade.db")) as database:
            assert (database.trouble, database.notices) == (None, [])
            assert database.read(lambda db: db.execute("PRAGMA integrity_check").fetchone()) == ("ok",)
            new = [entry for entry in Library(database).history() if entry.id not in ids]
            ids |= {entry.id for entry in new}
            assert shown <= sum(entry.choices for entry in new) <= shown + 1
            for entry in new:
                Library(database).claim(entry.id).release()
                assert games.ARCADE.rebuild(Library(database).record(entry.id)).choices_made == entry.choices


@pytest.mark.slow
def test_eight_processes_writing_at_once_lose_nothing(home):
    with ThreadPoolExecutor(8) as pool:
        results = list(pool.map(lambda _: run(answers="race\n" * 5), range(8)))
    assert [(result.returncode, result.stderr) for result in results] == [(0, "")] * 8
    shown = {line.split()[1] for result in results for line in result.stdout.splitlines() if line.startswith("Seed")}
    assert {entry["seed"] for entry in history()} == shown
    assert sum(row["score"] for row in json.loads(run("scores", "--json").stdout)) == len(shown) == 40


def test_a_game_open_in_one_arcade_is_refused_in_another(terminal):
    first = terminal("planets", "--plain").expect("Planet (")
    second = run("resume", answers="1\n")
    assert (second.returncode, second.stderr) == (1, "arcade: game 1 is open in another arcade; leave it there first\n")
    first.close()
    assert "You fly" in run("resume", answers="1\n").stdout


def test_continue_passes_over_a_game_that_this_arcade_does_not_have(database):
    with_pig = account_of(database, catalog=games.WITH_PIG)
    begin(with_pig, games.voyage()).close()
    begin(with_pig, games.WITH_PIG["pig"].setup()).close()
    assert resume(account_of(database)).rules.name == "planets"


def test_continue_passes_over_a_game_that_is_open_in_another_arcade(terminal):
    run("planets", answers="")
    terminal("planets", "--plain").expect("Planet (")
    assert "You fly" in run("resume", answers="1\n").stdout
    assert [(entry["id"], entry["choices"]) for entry in history()] == [(2, 0), (1, 1)]


def assert_plays_on_and_says_so_once(result, is_lost=True):
    last_word = "could not be saved" if is_lost else "The next start will"
    assert result.returncode == int(is_lost), result.stderr
    assert last_word in result.stderr
    assert "Habitable planet found" in result.stdout
    assert result.stdout.count("not being saved") == 1


@pytest.mark.parametrize("has_store", [False, True])
def test_a_read_only_folder(home, has_store):
    home.mkdir()
    if has_store:
        run("race")
    before = {path: path.read_bytes() for path in home.glob("*.*")}
    for path in (home, *before):
        path.chmod(0o555)
    assert_plays_on_and_says_so_once(run("planets", "--seed", 1, answers=answers_for(VOYAGE), program=UNPRIVILEGED))
    assert len(json.loads(run("history", "--json", program=UNPRIVILEGED).stdout)) == has_store
    assert {path: path.read_bytes() for path in home.glob("*.*")} == before
    home.chmod(0o755)


@pytest.mark.parametrize("room", [0, 50_000], ids=["from the start", "in mid-game"])
def test_a_full_disk(room):
    run("race")
    result = run("planets", "--seed", 1, answers=answers_for(VOYAGE), program=with_files_up_to(room))
    assert_plays_on_and_says_so_once(result, is_lost=not room)
    assert [entry["finished"] for entry in history()] == [True] * (2 if room else 1)


def test_a_game_that_cannot_be_saved_can_still_be_continued_and_is_saved_once_it_can_be(rig, database):
    database.read(lambda db: db.execute("PRAGMA query_only = ON"))
    assert "not being saved" in rig.start(race(), seed=1).wait(5).text
    assert "not being saved" not in rig.press("escape", "4", "p").wait(2).text
    database.read(lambda db: db.execute("PRAGMA query_only = OFF"))
    assert finished_game(rig.finish().account, 1).moves == best_play(race(), 1).moves


@pytest.mark.parametrize(
    "damage",
    [
        lambda data: b"",
        lambda data: data[: len(data) // 2],
        lambda data: b"not a database" * 500,
        lambda data: data[:8192] + b"\xff" * (len(data) - 8192),
    ],
    ids=["empty", "cut", "foreign", "scrambled"],
)
def test_a_damaged_database_is_kept_aside_and_the_player_told(home, damage):
    run("race")
    damaged = damage((home / "arcade.db").read_bytes())
    (home / "arcade.db").write_bytes(damaged)
    result = run("chase")
    assert (result.returncode, result.stdout.count("arcade.db.damaged-1")) == (0, 1)
    assert (home / "arcade.db.damaged-1").read_bytes() == damaged
    assert [entry["game"] for entry in history()] in (["chase"], ["chase", "race"])


def test_a_newer_database_is_refused_and_untouched(home):
    run("race")
    with closing(sqlite3.connect(home / "arcade.db")) as connection:
        connection.execute("PRAGMA user_version = 999")
    before = {path: path.read_bytes() for path in home.glob("*.*")}
    result = run("race")
    assert (result.returncode, result.stdout, result.stderr.count("\n")) == (2, "", 1)
    assert "arcade.db is from a newer version" in result.stderr
    assert {path: path.read_bytes() for path in home.glob("*.*")} == before


def test_a_migration_runs_once_and_a_failed_one_changes_nothing(home, monkeypatch):
    run("race")
    released = schema.MIGRATIONS
    for script, has_column in (
        ("ALTER TABLE games ADD note; SELECT nonsense", False),
        ("ALTER TABLE games ADD note", True),
    ):
        monkeypatch.setattr(schema, "MIGRATIONS", (*released, script))
        for _ in range(2):
            with suppress(sqlite3.Error):
                Database(home / "arcade.db").close()
        with closing(sqlite3.connect(home / "arcade.db")) as connection:
            assert connection.execute("PRAGMA user_version").fetchone() == (len(released) + has_column,)
            rows = connection.execute("SELECT * FROM games")
            assert ("note" in [column[0] for column in rows.description], len(rows.fetchall())) == (has_column, 1)


def test_a_servers_error_about_a_newer_store_does_not_say_where_it_is(tmp_path):
    with closing(sqlite3.connect(tmp_path / "arcade.db")) as newer:
        newer.execute("PRAGMA user_version = 999")
    with pytest.raises(BadInputError, match=r"^the server's store is from a newer version"):
        Database(tmp_path / "arcade.db", serving=True)
