"""Workbooks, as another library and LibreOffice read them, and the rows of odds and simulate."""

import csv
import json
import os
import shutil
import subprocess
from datetime import datetime
from pathlib import Path

import openpyxl
import pytest

from arcade.cli import workbook
from arcade.errors import BadInputError
from tests.support.terminal import ROOT, run, with_files_up_to

LONGEST_SEED = "18446744073709551615"
GERMAN_SETTINGS = """<oor:items xmlns:oor="http://openoffice.org/2001/registry">
<item oor:path="/org.openoffice.Setup/L10N"><prop oor:name="ooSetupSystemLocale"><value>de-DE</value></prop></item>
</oor:items>"""


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    (tmp_path / "out").mkdir()
    monkeypatch.chdir(tmp_path / "out")


@pytest.fixture
def server(home):
    """Makes a server's store, in which the player of the first game is called 007."""
    shutil.copytree(ROOT / "tests/fixtures/1.1/server", home)
    output("players", "rename", json.loads(output("results", "--json"))[0]["player"], "007")


def output(*words):
    done = run(*words)
    assert done.returncode == 0, done.stderr
    return done.stdout


def csv_rows(text, **dialect):
    return list(csv.DictReader(text.lstrip("\ufeff").splitlines(), **dialect))


def cells(*words):
    output(*words, "--xlsx", "book.xlsx")
    heading, *rows = openpyxl.load_workbook("book.xlsx").active.rows
    return [{title.value: cell for title, cell in zip(heading, row, strict=True)} for row in rows]


def test_results_have_the_values_of_the_json_in_typed_cells(server):
    games = json.loads(output("results", "--json"))
    for row, game in zip(cells("results"), games, strict=True):
        assert row.pop("played_at").value == datetime.fromisoformat(game.pop("played_at")).replace(tzinfo=None)
        expected = {key: None if value == "" else value for key, value in game.items()}
        assert {key: cell.value for key, cell in row.items()} == pytest.approx(expected)
        assert row["hinted"].data_type == "b"
        if game["mistakes"] is not None:
            assert ("%" in row["mistakes"].number_format) == (game["unit"] == "chance of winning"), game
    sheet = openpyxl.load_workbook("book.xlsx").active
    assert (sheet.freeze_panes, sheet["A1"].font.bold) == ("A2", True)


@pytest.mark.parametrize("command", ["results", "league", "players", "bots chase --size 4 random --games 2 --seed 1"])
def test_a_workbook_about_a_class_has_the_columns_of_the_csv_and_is_private(server, command):
    Path("book.xlsx").touch(0o644)
    rows = cells(*command.split())
    assert [list(row) for row in rows] == [list(row) for row in csv_rows(output(*command.split(), "--csv"))]
    assert Path("book.xlsx").stat().st_mode & 0o777 == 0o600
    assert os.listdir() == ["book.xlsx"]


def test_text_is_never_a_formula_a_link_or_a_number():
    names = ["=1+1", "{=1+1}", "+1", "@A1", "https://example.org", "mailto:a", "007", "<r>a</r>", "Zoë", "TRUE"]
    workbook.write_workbook(Path("book.xlsx"), ["=A2"], [{"=A2": name} for name in names], (), True)
    found = [(cell.value, cell.data_type, cell.hyperlink) for cell in openpyxl.load_workbook("book.xlsx").active["A"]]
    assert found == [(name, "s", None) for name in ("=A2", *names)]


def test_a_simulation_keeps_its_whole_seed_and_shows_only_shares_as_percentages():
    words = ("simulate", "race", "--games", 100, "--seed", LONGEST_SEED)
    figures, rows = json.loads(output(*words, "--json")), {row["figure"].value: row for row in cells(*words)}
    hare = [rows["hare"][column].value for column in ("value", "low", "high", "exact")]
    assert hare == pytest.approx([figures["hare"], *figures["intervals"]["hare"], figures["exact"]["hare"]])
    assert rows["hare"]["seed"].value == LONGEST_SEED
    assert [rows[name]["value"].number_format for name in ("hare", "mean_ticks")] == ["0.0%", "General"]


@pytest.mark.parametrize(("game", "figure", "first"), [("race", "lengths", 0), ("planets", "route", 1)])
def test_odds_give_each_item_of_a_list_a_numbered_row(game, figure, first):
    items = json.loads(output("odds", game, "--json"))[figure]
    rows = [row for row in csv_rows(output("odds", game, "--csv")) if row["figure"] == figure]
    assert [(int(row["number"]), float(row["value"])) for row in rows] == list(enumerate(items, start=first))


def test_the_odds_of_a_climb_have_a_row_for_each_mountain():
    mountains = json.loads(output("odds", "climb", "--seed", 1, "--json"))["mountains"]
    chances = {row["name"].value: row["chance"].value for row in cells("odds", "climb", "--seed", 1)}
    assert chances == pytest.approx({mountain["name"]: mountain["chance"] for mountain in mountains})


@pytest.mark.parametrize(
    ("name", "cause"), [("marks.xlsx", "there already"), (".", "there already"), ("nowhere/a.xlsx", "no folder")]
)
def test_a_bad_place_is_refused_and_nothing_is_lost(name, cause):
    workbook.write_workbook(Path("marks.xlsx"), ["mark"], [{"mark": 1}], (), True)
    before = Path("marks.xlsx").read_bytes()
    done = run("bots", "chase", "random", "--xlsx", name)
    assert (done.returncode, done.stdout, done.stderr.count("\n")) == (2, "", 1)
    assert cause in done.stderr
    assert (os.listdir(), Path("marks.xlsx").read_bytes()) == (["marks.xlsx"], before)


def test_too_many_rows_are_refused_and_nothing_is_written(monkeypatch):
    monkeypatch.setattr(workbook, "MOST_ROWS", 2)
    workbook.write_workbook(Path("full.xlsx"), ["a"], [{"a": 1}] * 2, (), True)
    with pytest.raises(BadInputError, match="only 2 rows"):
        workbook.write_workbook(Path("book.xlsx"), ["a"], [{"a": 1}] * 3, (), True)
    assert os.listdir() == ["full.xlsx"]


@pytest.mark.parametrize(("game", "room"), [("race", 1000), ("planets", 4000)])
def test_a_full_disk_gets_one_line_and_nothing_is_written(game, room):
    done = run("odds", game, "--xlsx", "book.xlsx", program=with_files_up_to(room))
    assert (done.returncode, done.stderr.count("\n")) == (1, 1), done.stderr
    assert "book.xlsx was not written" in done.stderr
    assert not os.listdir()


@pytest.mark.slow
@pytest.mark.skipif(not shutil.which("soffice"), reason="needs LibreOffice")
def test_libreoffice_with_german_settings_shows_every_cell_rightly(server, tmp_path):
    first = json.loads(output("results", "--json"))[0]
    output("results", "--xlsx", "results.xlsx")
    row = {"name": "=1+1", "number": 0.628, "share": 0.628, "seed": LONGEST_SEED}
    workbook.write_workbook(Path("cases.xlsx"), list(row), [row], ["share"], True)
    profile = tmp_path / "profile"
    (profile / "user").mkdir(parents=True)
    (profile / "user/registrymodifications.xcu").write_text(GERMAN_SETTINGS)
    as_shown = "csv:Text - txt - csv (StarCalc):59,34,76"  # with semicolons and double quotes, in UTF-8
    command = ["soffice", f"-env:UserInstallation={profile.as_uri()}", "--headless", "--convert-to", as_shown]
    subprocess.run([*command, "results.xlsx", "cases.xlsx"], check=True, capture_output=True, timeout=200)

    cases, results = (csv_rows(Path(f"{name}.csv").read_text(), delimiter=";") for name in ("cases", "results"))
    assert cases == [{"name": "=1+1", "number": "0,628", "share": "62,8%", "seed": LONGEST_SEED}]
    played_at = f"{datetime.fromisoformat(first['played_at']):%Y-%m-%d %H:%M:%S} UTC"
    assert [results[0][column] for column in ("player", "played_at", "retry")] == ["007", played_at, "FALSCH"]
