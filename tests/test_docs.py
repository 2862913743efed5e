"""The examples in the manual."""

import doctest
import re
import shlex
import shutil
import sys

import pytest

from arcade.cli.parser import parse_arguments
from arcade.resources import asset_text
from tests.support.games import ROUTES, answers_for, game_of, pig, play_out
from tests.support.server import new_key
from tests.support.terminal import ARCADE as ARCADE_COMMAND
from tests.support.terminal import ROOT, Forkable, run

PAGES = [ROOT / "README.md", *(ROOT / "docs").glob("*.md")]
PIG = Forkable([sys.executable, "-m", "docs.pig"])


def test_the_python_examples():
    text = (ROOT / "docs/python.md").read_text().replace("```", "")
    results = doctest.DocTestRunner().run(doctest.DocTestParser().get_doctest(text, {}, "python.md", None, 0))
    assert results.failed == 0
    assert results.attempted > 10


def test_every_command_shown_is_one_that_the_arcade_takes():
    text = "\n".join([asset_text("text/examples.txt"), *(page.read_text() for page in PAGES)])
    commands = re.findall(r"^(?:  |\$ |uv run )arcade ([a-z].*?)(?:  .*| >.*)?$", text, re.MULTILINE)
    assert len(commands) > 30
    for command in set(commands):
        assert parse_arguments(shlex.split(command), ROUTES).command == command.split()[0]


def test_links_lead_somewhere():
    for page in PAGES:
        for target in re.findall(r"\]\((?!http)([^)#]+)", page.read_text()):
            assert (page.parent / target).exists(), (page.name, target)


@pytest.mark.parametrize("page", [page for page in PAGES if page.name != "changelog.md"], ids=lambda page: page.name)
def test_every_source_path_that_a_page_names_exists(page):
    """A path may start from the repository, the package, the tests or the page. A changelog may name what is gone."""
    paths = re.findall(r"`((?:arcade|tests|docs|benchmarks)/[\w./*-]*|\w[\w/*]*/[\w*]+\.py)`", page.read_text())
    starts = (ROOT, ROOT / "arcade", ROOT / "tests", page.parent)
    assert [path for path in paths if not any(list(start.glob(path)) for start in starts)] == []


def test_the_reading_path_is_about_three_thousand_lines():
    section = (ROOT / "docs/architecture.md").read_text().split("## A reading path")[1].split("\n## ")[0]
    files = set(re.findall(r"`([\w/]+\.py)`", section))
    lines = sum(len((ROOT / "arcade" / file).read_text().splitlines()) for file in files)
    assert 2700 < lines < 3300


def test_the_fourth_game_is_short_and_gets_plain_mode_saves_replays_and_a_screen(terminal, tmp_path):
    assert len((ROOT / "docs/pig.py").read_text().splitlines()) < 150
    game = play_out(pig(goal=10), 1)
    first, rest = answers_for(game).split("\n", 1)
    run("pig", "--goal", 10, "--seed", 1, answers=first, program=(sys.executable, ROOT / "docs/pig.py"))
    assert "Seed: 1" in run("resume", answers=rest, program=PIG).stdout
    (tmp_path / "pig.json").write_text(run("export", 1, program=PIG).stdout)
    terminal("replay", tmp_path / "pig.json", "--speed", "max", program=PIG).expect("The pig wins.", "The hog wins.")
    terminal(program=PIG).expect("q quit").send("4").expect("PIG").press("enter").expect("Pot: 0")


@pytest.mark.slow
def test_the_fourth_game_has_its_own_flags_review_odds_and_view():
    answers = answers_for(play_out(pig(bust="six"), 1))
    assert "A 6 loses the pot" in run("pig", "--bust", "six", "--seed", 1, answers=answers, program=PIG).stdout
    assert "The pig's chance: par" in run("review", 1, program=PIG).stdout
    assert "value to the pig" in run("odds", "pig", "--goal", 10, program=PIG).stdout
    assert game_of(pig(), 0, ["roll", "die 4"]).rules.facts(game_of(pig(), 0, ["roll", "die 4"]).view)["pot"] == 4


@pytest.mark.slow
@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_every_command_shown_runs(page, home, tmp_path):
    """In order, beside the files that the pages speak of. `serve` has tests of its own."""
    shutil.copytree(ROOT / "tests/fixtures/1.1/server", home)
    for folder in ("docs/bots", "handed-in", "."):
        shutil.copytree(ROOT / "docs/bots", tmp_path / folder, dirs_exist_ok=True)
    new_key().write_public_key(tmp_path / "new-laptop.pub")
    (tmp_path / "class.txt").write_text("Ada\nBen\nCy\n")
    if page.name != "hosting.md":
        (home / "arcade.db").unlink()
    for command in re.findall(
        r"^(?:\s*\$ |uv run )arcade(?: ((?!serve|\s)[^#\n]*)|\s+#)", page.read_text(), re.MULTILINE
    ):
        done = run("-c", f"{shlex.join(ARCADE_COMMAND)} {command}", program=("sh",), cwd=tmp_path)
        complaints = [line for line in done.stderr.splitlines() if "the slips send players to" not in line]
        assert (done.returncode, complaints) == (0, []), command
