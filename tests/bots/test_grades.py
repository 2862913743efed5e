"""Grades, cross-tables and what they print."""

import csv
import io
import json
import re
import shlex

import pytest

from arcade import api
from tests.stages.samples import CHASER, RACE, SKY
from tests.support.terminal import ROOT, run

# The rule of thumb "nearest" for a Runner, as a user would write it. Among equals it picks evenly.
NEAREST = """
import random
random.seed(1)
def choose(view, choices):
    rows = [y for x, y in view["lands"]]
    return random.choice([move for move, row in zip(choices, rows) if row == min(rows)])
"""
LIKELIEST = """
import random
random.seed(1)
def choose(view, choices):
    if view["quest"]:
        return choices[view["quest"]["hours"] % len(choices)] if len(choices) > 5 else random.choice(choices)
    return max(choices, key=lambda move: view["setup"]["planet"][int(move[-1]) - 1].get("life", 1))
"""


@pytest.fixture(autouse=True)
def in_a_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def graded(*words):
    done = run("bots", *words, "--seed", 1, "--json")
    assert done.returncode == 0, done.stderr
    return {row["bot"]: row for row in json.loads(done.stdout)}


@pytest.mark.slow
def test_a_rule_of_thumb_gets_its_exact_figure_and_perfect_gets_par(tmp_path):
    (tmp_path / "mine.py").write_text(NEAREST)
    rows = graded("chase", "random", "mine.py", "careful", "perfect", "--games", 500)
    assert list(rows) == ["perfect", "careful", "mine.py", "random"]
    for name, exact in (("mine.py", 0.466207651), ("careful", 0.567256987)):
        low, high = rows[name]["chance_interval"]
        assert (low < exact < high, high - low < 0.04, rows[name]["games"]) == (True, True, 500)
    par = api.odds("chase", play="runner")["value"]
    assert [rows["perfect"]["chance"], *rows["perfect"]["chance_interval"]] == [par] * 3


@pytest.mark.slow
@pytest.mark.parametrize(
    ("game", "sample", "bot", "exact"),
    [
        ("race", RACE, "one-die", 0.424407792),
        ("race", RACE, "furthest", 0.532465047),
        ("chase", CHASER, "nearest", 0.572785042),
        ("planets", SKY, "likeliest.py", 0.526315789),
    ],
    ids=["one die", "furthest", "nearest", "likeliest"],
)
def test_and_so_on_stages(tmp_path, game, sample, bot, exact):
    (tmp_path / "likeliest.py").write_text(LIKELIEST)
    (tmp_path / "stage.toml").write_text(sample)
    (row,) = graded(game, "--stage", "stage.toml", bot, "--games", 250).values()
    assert (row["chance_interval"][0] <= exact + 1e-9, exact - 1e-9 <= row["chance_interval"][1], row["faults"]) == (
        True,
        True,
        0,
    )


def test_running_dry_never_beats_finding_life(tmp_path):
    (tmp_path / "dry.py").write_text("def choose(view, choices): return 'fly 8'")
    assert list(graded("planets", "--fuel", 900, "dry.py", "nearest", "--games", 5)) == ["nearest", "dry.py"]


def test_a_bot_is_given_the_apis_view_and_nothing_else(tmp_path):
    (tmp_path / "spy.py").write_text(
        "import json, sys\n"
        "def choose(view, choices):\n"
        "    print(json.dumps([view, choices, 'arcade' in sys.modules]), file=open('seen', 'a'))\n"
        "    print('noise')\n"
        "    return choices[0]\n"
    )
    shown = run("chase", "--stage", "garden-gate", "--bot", "spy.py", "--seed", 4).stdout
    game = api.new_game("chase", stage="garden-gate", seed=4)
    for line in (tmp_path / "seen").read_text().splitlines():
        assert json.loads(line) == json.loads(json.dumps([game.view, game.choices, False]))
        assert max(game.worths().values()) == game.worths()[game.best_move()]
        game.play(game.choices[0])
    assert (game.outcome is not None, "Seed: 4" in shown, "noise" in shown) == (True, True, False)
    assert (game.view["seat"], game.view["setup"]["name"]) == ("runner", "Garden Gate")


def test_the_table_leads_to_the_costliest_choice_and_saved_replays_have_names(tmp_path):
    for extra in ([], ["--save", "kept"]):
        told = run("bots", "chase", "random", "--games", 20, "--seed", 2, *extra).stdout
        cost, command = re.search(r"cost ([\d.]+) points", told)[1], re.search("See it: arcade (.*)", told)[1]
        assert f"cost {cost}%" in run(*shlex.split(command)).stdout
    files = sorted((tmp_path / "kept/random").iterdir())
    assert (len(files), json.loads(files[0].read_text())["players"]["runner"]) == (20, "random (bot)")
    assert "is there already" in run("bots", "chase", "random", "--save", "kept").stderr


def test_a_folder_of_bots_as_a_spreadsheet(tmp_path):
    (tmp_path / "class").mkdir()
    for name in ("Zoë.py", "=1+1.py", "a;@b.py", "_helper.py", "notes.txt"):
        (tmp_path / "class" / name).write_text(NEAREST)
    done = run("bots", "chase", "class", "--games", 3, "--csv", env={"LANG": "C"}, encoding="utf-8")
    assert done.stdout.startswith("\ufeffbot,games,won,chance,chance_low")
    assert {row[0] for row in csv.reader(io.StringIO(done.stdout))} == {"\ufeffbot", "Zoë.py", "'=1+1.py", "a;'@b.py"}


@pytest.mark.slow
def test_versus_swaps_sides_on_the_same_seeds(tmp_path):
    for name in ("a.py", "b.py"):
        (tmp_path / name).write_text("def choose(view, choices): return choices[0]")
    (tmp_path / "broken.py").write_text("def choose(:")
    rows = graded("chase", "--size", 5, "--versus", "a.py", "b.py", "broken.py", "perfect", "--games", 40)
    assert (*list(rows)[::3], rows["a.py"]["games"]) == ("perfect", "broken.py", 240)
    assert rows["a.py"]["against"]["b.py"] == {"won": 0.5, "interval": [0.5, 0.5]}
    assert rows["perfect"]["against"]["a.py"]["won"] + rows["a.py"]["against"]["perfect"]["won"] == 1
    assert re.search(
        r"1\. nearest +\d.* \+-", run("bots", "chase", "--versus", "random", "nearest", "--games", 40).stdout
    )
    assert len(run("bots", "chase", "--versus", "random", "easy", "--games", 2, "--csv").stdout.splitlines()) == 3


@pytest.mark.slow
@pytest.mark.parametrize(
    ("words", "cause"),
    [
        ("chase nobody", "the built-in players are random"),
        ("chase random --play both", "a bot plays one side"),
        ("chase random --play runner --level easy", "against the perfect opponent"),
        ("race random perfect --versus", "both sides choose"),
        ("chase random --versus", "at least two"),
        ("chase random --move-time nan", "number of seconds"),
        ("chase random --json --csv", "not allowed with"),
        ("chase .", "holds no .py file"),
    ],
)
def test_bad_usage(words, cause):
    done = run("bots", *words.split())
    assert (done.returncode, cause in done.stderr, done.stderr.count("\n")) == (2, True, 1)


def test_the_manuals_two_bots_are_as_printed_and_play_alike():
    files = [ROOT / "docs/bots/first_bot.py", ROOT / "docs/bots/first_bot.pl"]
    assert all(file.read_text() in (ROOT / "docs/bots.md").read_text() for file in files)
    python, perl = graded("chase", *files, "--games", 50).values()
    assert (python["chance"], python["faults"], perl["faults"]) == (perl["chance"], 0, 0)


def test_simulate_has_a_twin_and_closes_in_on_a_terminal(terminal):
    told = json.loads(run("simulate", "race", "--length", 20, "--games", 3000, "--seed", 5, "--json").stdout)
    assert api.simulate("race", games=3000, seed=5, length=20) == told
    screen = terminal("simulate", "race", "--length", 20, "--games", 3000, "--seed", 5, size=(80, 60)).expect(
        "Length of"
    )
    rows = re.findall(r"^ +([\d,]+) +([\d.]+)% ", screen.text.partition("The Tortoise")[0], re.MULTILINE)
    assert [games for games, _ in rows] == ["10", "30", "100", "300", "1,000", "3,000"]
    assert float(rows[-1][1]) == pytest.approx(100 * told["tortoise"], abs=0.01)
