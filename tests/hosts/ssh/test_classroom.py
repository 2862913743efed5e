"""A class on a real server, with the stock ssh client: a league, the results, the roster and the host's files."""

import csv
import io
import json
import os
import re
import shutil
import subprocess
from collections import Counter
from itertools import combinations

import pytest

from arcade.store.roster import Roster
from arcade.store.scores import Standing
from tests.stages.samples import chase_text
from tests.support.terminal import environment, run, until

pytestmark = pytest.mark.skipif(not shutil.which("ssh"), reason="needs the ssh client")

NAMES = ["amber", "blue", "coral", "dune", "émile", "fern"]
TINY = chase_text("GG.. .... .... C..R", "turns = 12; max_move = 2")
VERDICT = re.compile(r"(\w+) wins the match|The match is a draw")


class Member:
    """Somebody in the plain lobby, who takes the first choice unless told to hold on."""

    def __init__(self, server, name):
        command, pipe = [*server.ssh(name), "lobby"], subprocess.PIPE
        self.process = subprocess.Popen(
            command, 0, stdin=pipe, stdout=pipe, stderr=subprocess.STDOUT, env=environment()
        )
        os.set_blocking(self.process.stdout.fileno(), False)
        self.name, self.heard, self.is_holding = name, "", False

    def say(self, line):
        self.heard = ""
        self.process.stdin.write(f"{line}\n".encode())

    def is_asked(self):
        self.heard += (self.process.stdout.read() or b"").decode()
        return self.heard.endswith(")> ")

    def has_heard(self, text):
        if self.is_asked() and not self.is_holding:
            self.say("1" if self.heard.endswith("2)> ") else "n")
        return text in self.heard

    def close(self):
        self.process.kill(), self.process.wait(), self.process.stdin.close(), self.process.stdout.close()


@pytest.fixture
def classroom(serve, tmp_path, home):
    """A private server for six, whose keys' comments are their names."""
    first, keys = serve(), tmp_path / "class.pub"
    keys.write_text(
        "".join(f"{first.key(name).with_suffix('.pub').read_text().strip()} {name}@school\n" for name in NAMES)
    )
    first.close()
    (home / "stages").mkdir()
    (home / "stages/tiny.toml").write_text(TINY)
    return lambda: serve("--authorized-keys", keys)


@pytest.mark.slow
def test_a_league_of_six_with_a_drop_a_forfeit_a_ban_and_a_kill(classroom, request):
    server, members, points = classroom(), {}, Counter()

    def connect(*names):
        for name in names:
            members[name] = Member(server, name)
            request.addfinalizer(members[name].close)

    def until_both(one, other, text):
        until(lambda: all([members[one].has_heard(text), members[other].has_heard(text)]), text)

    def begin(one, other):
        members[one].say(other)
        until(lambda: members[one].has_heard("Waiting 30 s"))
        members[other].say(one)

    def first_question(one):
        until(members[one].is_asked)
        return members[one].heard[members[one].heard.index("Chaser [") :]

    def finish(one, other):
        until_both(one, other, "Lobby> ")
        winner = VERDICT.search(members[one].heard)[1]
        points.update({winner: 2} if winner else {one: 1, other: 1})

    assert "everyone" in run("league", "new", "Spring", "--stage", "tiny").stdout
    connect(*NAMES)
    until(lambda: all(member.has_heard("Lobby> ") for member in members.values()))
    until(lambda: "still to play blue, coral, dune, fern, émile" in server.command("lobby", key="amber").stdout)
    for one, other in combinations(NAMES, 2):
        begin(one, other)
        if (one, other) == ("amber", "coral"):  # a drop
            question = first_question(one)
            members[one].process.kill()
            connect(one)
            assert first_question(one) == question
        elif (one, other) == ("blue", "dune"):  # a kill
            question = first_question(one)
            server.close()
            server = classroom()
            connect(*NAMES)
            assert first_question(one) == question
            until(lambda: all(members[name].has_heard("Lobby> ") for name in set(NAMES) - {"blue", "dune"}))
        elif (one, other) in (("coral", "fern"), ("émile", "fern")):  # a forfeit, and then a ban
            first_question(one)
            members[one].say("quit") if one == "coral" else run("players", "ban", one)
            until(lambda one=one: members[one].process.poll() is not None)
            until(lambda: members["fern"].has_heard("Lobby> "), "the end of the grace")
            assert "so fern wins the match" in members["fern"].heard
            points["fern"] += 2
            continue
        finish(one, other)
    table = json.loads(run("league", "spring", "--json").stdout)
    assert {row["player"]: row["points"] for row in table} == {name: points[name] for name in NAMES}
    assert [row["played"] for row in table] == [5] * 6
    assert table == sorted(table, key=lambda row: (-row["points"], row["mistakes"]))
    rows = list(csv.DictReader(io.StringIO(run("results", "--csv").stdout.lstrip("\ufeff"))))
    assert Counter(Counter(row["match"] for row in rows).values()) == {4: 13, 2: 2}
    counts = Counter(row["result"] for row in rows)
    assert (counts["forfeited"], counts["won"] - counts["lost"], counts["unfinished"]) == (2, 2, 0)
    assert {row["comment"] for row in rows} == {f"{name}@school" for name in NAMES}
    assert "Spring: 15 of 15" in server.command("league", key="amber").stdout


def test_results_are_the_hosts_and_a_player_gets_only_their_own(classroom, tmp_path):
    keys = tmp_path / "class.pub"
    keys.write_text(keys.read_text().replace("blue@school", "=cmd|' /C calc'!A0"))
    server = classroom()
    assert server.process.stdout.readline() == f"6 keys loaded from {keys}\n"
    server.command("chase", "--stage", "tiny", key="amber", answers="1\n" * 9)
    server.command("planets", key="blue", answers="1\n")
    first, second = json.loads(run("results", "--json").stdout)
    assert (first["player"], first["seat"], first["opponent"], first["stage"]) == ("amber", "runner", "perfect", "Test")
    assert first["mistakes"] >= 0
    assert first["unit"] == "chance of winning"
    assert second["result"] == "unfinished"
    assert ",'=cmd|" in run("results", "--csv").stdout
    assert json.loads(run("results", "--player", "AMBER", "--json").stdout) == [first]
    assert json.loads(run("results", "--since", "2999-01-01", "--json").stdout) == []
    assert run("export", 1, "--player", "amber").stdout == server.command("export", 1, key="amber").stdout
    assert run("review", 1, "--player", "amber").stdout == server.command("review", 1, key="amber").stdout != ""
    assert "Seed" in run("replay", 1, "--player", "amber").stdout
    assert [row["id"] for row in json.loads(server.command("history", "--json", key="blue").stdout)] == [2]
    for words in (["results"], ["review", "1"], ["export", "1", "--player", "amber"], ["league", "new", "x"]):
        assert server.command(*words, key="blue").returncode == 2
    assert "arcade results" in run("history").stdout


@pytest.mark.slow
def test_the_roster_and_the_hosts_files_are_live(classroom, tmp_path, home, terminal):
    server, keys = classroom(), tmp_path / "class.pub"
    amber = terminal(program=server.ssh("amber")).expect("amber_").press("enter").expect("Welcome, amber")
    assert "is now Coral B" in run("players", "rename", "coral@school", "Coral B").stdout
    listing = run("players").stdout
    assert re.search(r"amber .* joined +amber@school\nCoral B .* not yet +coral@school\n\(no name\)", listing)
    good, listing = keys.read_text(), run("players").stdout
    keys.write_text(good + "nonsense\n"), (home / "stages/tiny.toml").write_text("game = ")
    until(lambda: "line 7: not a public key" in server.log.read_text() and "good one stays" in server.log.read_text())
    assert "Test" in server.command("chase", "--stage", "tiny", key="blue").stdout
    keys.write_text(good.partition("\n")[2])
    assert amber.status() == 1
    assert b"taken off" in amber.output
    assert server.command("scores", key="amber").returncode == 255
    assert "5 keys loaded" in server.log.read_text()


def test_scores_say_when_they_are_cut_and_show_a_past_daily(database):
    for number in range(13):
        player = Roster(database).enrol(f"player {number}", f"key {number}")
        database.write(lambda db, player=player: Standing(db, player.id, "puzzles").count_best(player.id))
    columns = "player_id, game, rules_version, options, seed, mode, daily, ranked, outcome, loss, played_at"
    daily = f"INSERT INTO games ({columns})"
    database.write(
        lambda db: db.execute(
            f"{daily} VALUES (2, 'race', 1, '{{}}', '1', 'daily race', '2026-03-04', 1, 'hare', 0.1, 0)"
        )
    )
    assert "Only the best 10" in run("scores").stdout
    assert [
        (len(rows), rows[0]["cut"])
        for flag in ([], ["--all"])
        if (rows := json.loads(run("scores", "--json", *flag).stdout))
    ] == [(10, True), (13, False)]
    assert [row["table"] for row in json.loads(run("scores", "--daily", "2026-03-04", "--json").stdout)] == [
        "daily stages 2026-03-04"
    ]
    assert "YYYY-MM-DD" in run("scores", "--daily", "yesterday").stderr


def test_a_match_at_one_keyboard_in_plain_mode():
    told = run("--plain", answers="two players\n" + "take 1\nn\n" * 120).stdout  # a bare 1 would go on to start races
    assert "Player 1 is the Chaser" in told
    assert VERDICT.search(told)
