"""Grades, cross-tables and what they print."""

import csv
import io
import json
import re
import shlex
from itertools import count
from random import Random
from statistics import fmean
from types import SimpleNamespace

import pytest

from arcade import api
from arcade.bots import play
from arcade.bots.entrants import found_bots
from arcade.bots.grading import Tally, grade_one
from arcade.cli.main import main
from tests.stages.samples import CHASER, RACE, SKY
from tests.support.games import ARCADE
from tests.support.terminal import ROOT, run, script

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


def graded_here(word, games, seed=1):
    """A Runner's grade, worked out in this process."""
    game_type = ARCADE["chase"]
    setup = game_type.setup({"play": "runner", "level": "perfect"})
    with found_bots([word], game_type, setup) as found:
        return grade_one(play.Trial(game_type, setup, games, seed, 1, is_trusted=True), found.entrants[0], lambda: None)


@pytest.mark.slow
def test_a_rule_of_thumb_gets_its_exact_figure_and_perfect_gets_par(tmp_path):
    (tmp_path / "mine.py").write_text(NEAREST)
    rows = graded("chase", "random", "mine.py", "careful", "perfect", "--games", 500)
    assert list(rows) == ["perfect", "careful", "mine.py", "random"]
    for name, exact in (("mine.py", 0.466207651), ("careful", 0.567256987)):
        low, high = rows[name]["chance_interval"]
        assert low < exact < high, name
        assert high - low < 0.04, name
        assert rows[name]["games"] == 500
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
    low, high = row["chance_interval"]
    assert low - 1e-9 <= exact <= high + 1e-9
    assert row["faults"] == 0


@pytest.mark.slow
def test_running_dry_never_beats_finding_life(tmp_path):
    (tmp_path / "dry.py").write_text("def choose(view, choices): return 'fly 8'")
    assert list(graded("planets", "--fuel", 900, "dry.py", "nearest", "--games", 2)) == ["nearest", "dry.py"]


def test_a_bot_is_given_the_apis_view_and_what_it_prints_is_shown(tmp_path):
    (tmp_path / "spy.py").write_text(
        "import json, sys\n"
        "def choose(view, choices):\n"
        "    print(json.dumps([view, choices, 'arcade' in sys.modules]))\n"
        "    return choices[0]\n"
    )
    done = run("chase", "--stage", "garden-gate", "--bot", "spy.py", "--seed", 4)
    game = api.new_game("chase", stage="garden-gate", seed=4)
    heading, *lines = done.stderr.splitlines()
    for line in lines:
        assert json.loads(line) == json.loads(json.dumps([game.view, game.choices, False]))
        game.play(game.choices[0])
    assert heading == "What spy.py printed:"
    assert game.outcome is not None, "the game was not shown to its end"
    assert "Seed: 4" in done.stdout


@pytest.mark.slow
def test_the_table_and_the_feedback_lead_to_the_costliest_choice(tmp_path, monkeypatch):
    words = ("bots", "chase", "--size", 5, "random", "--games", 20, "--seed", 2)
    report = run(*words).stdout
    run(*words[:-1], 3)  # a later run must not replace the first one's game
    table = run(*words, "--save", "kept").stdout
    monkeypatch.chdir(tmp_path / "kept/random")  # a student is given only this folder
    for told in (report, (tmp_path / "kept/random/feedback.txt").read_text()):
        cost, command = re.search(r"cost ([\d.]+) points", told)[1], re.search("See it: arcade (.*)", told)[1]
        assert f"cost {cost}%" in run(*shlex.split(command)).stdout
    assert "costliest" not in table
    files = sorted((tmp_path / "kept/random").glob("*.json"))
    assert (len(files), json.loads(files[0].read_text())["players"]["runner"]) == (20, "random (bot)")
    assert "is there already" in run("bots", "chase", "random", "--save", tmp_path / "kept").stderr


def test_a_crash_is_shown_with_its_position_traceback_and_output(tmp_path):
    (tmp_path / "amy.py").write_text(
        "def choose(view, choices):\n"
        "    print('thinking \\x1b[2J', view['turns'])\n"
        "    assert view['turns'] < 2\n"
        "    return choices[0]\n"
    )
    run("bots", "chase", "amy.py", "--games", 2, "--seed", 1, "--save", "kept")
    watched = run("chase", "--bot", "amy.py", "--seed", 1).stderr
    for told in ((tmp_path / "kept/amy.py/feedback.txt").read_text(), watched):
        for part in ('"turns": 2', "assert view['turns'] < 2", "AssertionError", "thinking ?[2J 2"):
            assert part in told


def test_the_command_that_the_report_gives_repeats_it(tmp_path):
    (tmp_path / "my bot.py").write_text("import random\ndef choose(view, choices): return random.choice(choices)")
    first = run("bots", "race", "--ride", "--length", 20, "my bot.py", "--games", 10).stdout
    command = re.search("To repeat this run: arcade (.*)", first)[1]
    assert run(*shlex.split(command)).stdout == first


def test_a_bot_that_never_ran_gets_nothing_and_is_last(tmp_path):
    (tmp_path / "a.py").write_text("def choose(:")
    (tmp_path / "b.py").write_text("def choose(view, choices): return choices[0]")
    _, broken = graded("chase", "--size", 5, "a.py", "b.py", "--games", 2).values()
    assert (broken["bot"], broken["chance"], broken["chance_interval"]) == ("a.py", 0, [0, 0])


def test_a_voyage_has_every_figure_of_its_table_in_json_and_csv():
    words = ("planets", "nearest", "perfect", "--games", 5)
    rows = graded(*words)
    assert rows["nearest"]["years_wasted"] > rows["perfect"]["years_wasted"] == 0
    assert [rows["nearest"][key] for key in ("seed", "stage", "par", "uses_solver")] == ["1", None, 1, False]
    for line in csv.DictReader(io.StringIO(run("bots", *words, "--seed", 1, "--csv").stdout.lstrip("\ufeff"))):
        assert float(line["years_wasted"]) == rows[line["bot"]]["years_wasted"]


def test_a_slow_bot_is_graded_on_the_games_that_its_budget_allows(tmp_path, monkeypatch):
    (tmp_path / "slow.py").write_text("def choose(view, choices): return choices[0]")
    monkeypatch.setattr(play, "time", SimpleNamespace(monotonic=count(step=0.5).__next__))
    slow = graded_here("slow.py", games=1000)
    monkeypatch.setattr(play, "time", SimpleNamespace(monotonic=lambda: 0))
    assert slow.track_record.is_over_budget
    assert slow.track_record.forfeits == 0
    assert 0 < slow.wins.count < 120
    assert graded_here("slow.py", games=slow.wins.count).losses == slow.losses


@pytest.mark.slow
def test_a_bot_that_forfeits_its_first_games_plays_on(tmp_path):
    (tmp_path / "shaky.py").write_text(
        "def choose(view, choices):\n"
        "    assert view['turns'] or view['offers'][0].startswith('North')\n"
        "    return choices[view['lands'][1][1] < view['lands'][0][1]]\n"
    )
    row = graded("chase", "shaky.py", "--games", 40)["shaky.py"]
    assert row["games"] == 40
    assert 20 < row["faults"] < 40
    assert row["chance"] > 0


def test_a_broken_pipe_to_a_bot_is_no_success(monkeypatch, capsys):
    def broken(*_):
        raise BrokenPipeError(32, "Broken pipe")

    monkeypatch.setattr("arcade.cli.grading.as_finished", broken)
    assert main(["bots", "chase", "careful", "--games", "1"]) == 1
    assert "the bots could not be run: Broken pipe" in capsys.readouterr().err


def test_ctrl_c_keeps_the_grades_that_were_finished(monkeypatch, capsys):
    def interrupted(jobs, steps_each, progress):
        yield 0, jobs[0](lambda: None)
        raise KeyboardInterrupt

    monkeypatch.setattr("arcade.cli.grading.as_finished", interrupted)
    monkeypatch.setattr("arcade.cli.bots.exit_on_signals", lambda: None)
    status = main(["bots", "chase", "careful", "random", "--games", "3", "--json"])
    output, errors = capsys.readouterr()
    assert (status, [row["bot"] for row in json.loads(output)]) == (130, ["careful"])
    assert "random: stopped by Ctrl-C" in errors


def test_where_bots_cannot_be_confined_none_runs_without_consent(terminal, tmp_path):
    (tmp_path / "amy.py").write_text(
        f"open({str(tmp_path / 'ran')!r}, 'w')\ndef choose(view, choices): return choices[0]"
    )
    code = "import arcade.cli.bots as b, arcade.cli.main as m; b.why_unconfined = lambda: 'no means'; exit(m.main())"
    program, words = script(code), ("bots", "chase", "--size", 5, "amy.py", "--games", 1)
    for command in (words, ("chase", "--bot", "amy.py")):
        done = run(*command, answers="y\n", program=program)
        assert done.returncode == 1
        assert "--trust" in done.stderr
    terminal(*words, program=program).expect("[y/N]").press("enter").expect("no bot was run")
    assert not (tmp_path / "ran").exists()
    terminal(*words, program=program).expect("[y/N]").send("y").press("enter").expect("Par is")
    (tmp_path / "ran").unlink()
    assert run(*words, "--trust", program=program).returncode == 0
    assert (tmp_path / "ran").exists()


def coverage(figures, truth):
    """How often, in 1,000 runs, the interval of `figures()` holds the truth, and its mean width."""
    intervals = []
    for _ in range(1000):
        tally = Tally()
        for figure in figures():
            tally.add(figure)
        intervals.append(tally.interval())
    return fmean(low <= truth <= high for low, high in intervals), fmean(high - low for low, high in intervals)


@pytest.mark.parametrize(
    ("games", "loss", "share", "widest"),
    [(1000, 0.6, 0.001, 0.005), (100, 1, 0.031, 0.1), (10, 0.6, 0.3, 0.7), (30, 0.6, 0.7, 0.3), (200, 1, 0.5, 0.15)],
)
def test_intervals_hold_the_truth_when_losses_are_all_or_nothing(games, loss, share, widest):
    dice = Random(1)
    held, width = coverage(lambda: dice.choices([loss, 0], [share, 1 - share], k=games), loss * share)
    assert held >= 0.93
    assert width < widest


@pytest.mark.slow
def test_and_for_a_careful_runner_over_ten_games():
    intervals = [graded_here("careful", games=10, seed=seed).interval() for seed in range(100)]
    assert fmean(low <= 0.567256987 <= high for low, high in intervals) >= 0.93
    assert fmean(high - low for low, high in intervals) < 0.35


def test_a_folder_of_bots_as_a_spreadsheet(tmp_path):
    (tmp_path / "class").mkdir()
    for name in ("Zoë.py", "=1+1.py", "a;@b.py", "_helper.py", "notes.txt"):
        (tmp_path / "class" / name).write_text(NEAREST)
    done = run("bots", "chase", "--size", 5, "class", "--games", 1, "--csv", env={"LANG": "C"}, encoding="utf-8")
    assert done.stdout.startswith("\ufeffbot,games,won,chance,chance_low")
    assert {row[0] for row in csv.reader(io.StringIO(done.stdout))} == {"\ufeffbot", "Zoë.py", "'=1+1.py", "a;'@b.py"}


@pytest.mark.slow
def test_versus_swaps_sides_on_the_same_seeds(tmp_path):
    for name in ("a.py", "b.py"):
        (tmp_path / name).write_text("def choose(view, choices): return choices[0]")
    (tmp_path / "broken.py").write_text("def choose(:")
    rows = graded("chase", "--size", 5, "--versus", "a.py", "b.py", "broken.py", "perfect", "--games", 40)
    assert (*list(rows)[::3], rows["a.py"]["games"]) == ("perfect", "broken.py", 160)
    assert (rows["a.py"]["against"]["b.py"]["won"], set(rows["a.py"]["against"])) == (0.5, {"b.py", "perfect"})
    assert (rows["broken.py"]["games"], rows["broken.py"]["against"]) == (0, {})
    assert rows["perfect"]["against"]["a.py"]["won"] + rows["a.py"]["against"]["perfect"]["won"] == 1
    table = run("bots", "chase", "--versus", "random", "nearest", "--games", 40, "--seed", 1).stdout
    assert re.search(r"1\. +nearest +\d.* \+-", table), table
    assert len(run("bots", "chase", "--versus", "random", "easy", "--games", 2, "--csv").stdout.splitlines()) == 3


@pytest.mark.slow
@pytest.mark.parametrize(
    ("words", "cause"),
    [
        ("chase nobody", "the built-in players are random"),
        ("chase random --play both", "a bot plays one side"),
        ("chase random --play runner --level easy", "'--level' is not an option here"),
        ("chase random --stage garden-gate --stage three-gates", "only once"),
        ("race random perfect --versus", "both sides choose"),
        ("chase random --versus", "at least two"),
        ("chase random --move-time nan", "number of seconds"),
        ("chase random --json --csv", "not allowed with"),
    ],
)
def test_bad_usage(words, cause):
    done = run("bots", *words.split())
    assert done.returncode == 2
    (message,) = done.stderr.splitlines()
    assert cause in message


def test_the_manuals_two_bots_are_as_printed_and_play_alike():
    files = [ROOT / "docs/bots/first_bot.py", ROOT / "docs/bots/first_bot.pl"]
    assert all(file.read_text() in (ROOT / "docs/bots.md").read_text() for file in files)
    python, perl = graded("chase", *files, "--games", 20).values()
    assert (python["chance"], python["faults"], perl["faults"]) == (perl["chance"], 0, 0)


@pytest.mark.parametrize("game", ["race", "chase", "planets"])
def test_the_manual_shows_the_whole_of_what_a_bot_is_sent(tmp_path, game):
    (tmp_path / "echo.py").write_text(
        "import json\ndef choose(view, choices): print(json.dumps({'view': view, 'choices': choices}))"
    )
    sent = json.loads(run(game, "--bot", "echo.py", "--seed", 1).stderr.split("printed:\n")[1].splitlines()[0])
    blocks = re.findall(r"```json\n(.*?)```", (ROOT / "docs/bots.md").read_text(), re.DOTALL)
    assert sent in [json.loads(block) for block in blocks]


def test_simulate_has_a_twin_and_closes_in_on_a_terminal(terminal):
    told = json.loads(run("simulate", "race", "--length", 20, "--games", 3000, "--seed", 5, "--json").stdout)
    assert api.simulate("race", games=3000, seed=5, length=20) == told
    screen = terminal("simulate", "race", "--length", 20, "--games", 3000, "--seed", 5, size=(80, 60)).expect(
        "Length of"
    )
    rows = re.findall(r"^ +([\d,]+) +([\d.]+)% ", screen.text.partition("The Tortoise")[0], re.MULTILINE)
    assert [games for games, _ in rows] == ["10", "30", "100", "300", "1,000", "3,000"]
    assert float(rows[-1][1]) == pytest.approx(100 * told["tortoise"], abs=0.01)
