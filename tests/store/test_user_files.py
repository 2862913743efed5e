"""Replays and stages as files: how they are named, found, read and written."""

import os

import pytest

from arcade.engine.record import MAX_BYTES, Record, read_replay
from arcade.errors import ArcadeError, BadInputError
from arcade.store.user_files import (
    TourStop,
    files_called,
    files_in,
    load_replay_file,
    loose_name,
    read_small_file,
    read_stage_file,
    read_start,
    save_replay_file,
    tour_of,
    visible_files,
)

RECORD = Record("race", 1, {}, 7, ("tortoise 3",))


def unchanged(record):
    return record


@pytest.fixture(autouse=True)
def in_a_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def test_a_file_is_read_only_up_to_its_limit(tmp_path):
    (tmp_path / "full").write_bytes(b"x" * 2048)
    assert read_start("full", 3) == b"xxx"
    assert len(read_small_file("full", 2048, "a test")) == 2048
    with pytest.raises(BadInputError, match=r"^the file is over 1 KiB, which is too big for a test$"):
        read_small_file("full", 2047, "a test")


def test_a_device_is_read_only_where_that_is_allowed():
    for read in (
        lambda: read_start(os.devnull, 9),
        lambda: read_small_file(os.devnull, 9, "a test"),
        lambda: read_stage_file(os.devnull),
    ):
        with pytest.raises(BadInputError, match=r"^it is not an ordinary file$"):
            read()
    assert read_stage_file(os.devnull, allow_pipe=True) == ""
    with pytest.raises(BadInputError, match="the file is empty"):
        load_replay_file(os.devnull, unchanged)
    with pytest.raises(BadInputError, match="not an ordinary file"):
        load_replay_file(os.devnull, unchanged, allow_pipe=False)


def test_a_stage_that_cannot_be_read_is_refused_with_the_cause(tmp_path):
    with pytest.raises(BadInputError, match=r"^No such file or directory$"):
        read_stage_file(tmp_path / "gone.toml")
    (tmp_path / "big.toml").write_text("#" * 70_000)
    with pytest.raises(BadInputError, match=r"64 KiB, which is too big for a stage$"):
        read_stage_file(tmp_path / "big.toml")


def test_a_replay_is_saved_under_a_new_name_each_time_and_comes_back(tmp_path):
    paths = [save_replay_file(RECORD, 5) for _ in range(3)]
    assert paths == [str(tmp_path / name) for name in ("race-5.json", "race-5-2.json", "race-5-3.json")]
    assert load_replay_file(paths[2], unchanged) == read_replay((tmp_path / "race-5.json").read_bytes()) == RECORD


def test_a_replay_that_cannot_be_written_or_read_names_its_file_and_the_cause(tmp_path):
    with pytest.raises(ArcadeError, match=r"^cannot write gone/race-5\.json: No such file or directory$"):
        save_replay_file(RECORD._replace(game="gone/race"), 5)
    with pytest.raises(BadInputError, match=r"^gone\.json: No such file or directory$"):
        load_replay_file("gone.json", unchanged)
    (tmp_path / "big.json").write_bytes(b" " * (MAX_BYTES + 1))
    with pytest.raises(BadInputError, match=r"^big\.json: the file is over 5 MB"):
        load_replay_file("big.json", unchanged)


def test_a_stop_of_the_tour_knows_its_title_and_its_text():
    stop = TourStop("race", 1, "two-dice")
    assert (tour_of("race")[0], stop.title()) == (stop, "Two Dice")
    assert 'name = "Two Dice"' in stop.text()


@pytest.mark.parametrize("typed", ["Zo\xeb's  Yard", "Zoe\u0308\u2019s yard.TOML", "'Zo\xeb\\'s\\ Yard.toml.txt' "])
def test_every_way_to_type_a_name_has_one_loose_form(typed):
    assert loose_name(typed) == "zo\xebs-yard"


def test_a_folders_stages_go_by_their_short_names_unless_those_clash(tmp_path):
    for name in ("Yard.toml", "a.toml", "a.toml.txt", ".hidden.toml", "notes.txt"):
        (tmp_path / name).touch()
    (tmp_path / "folder.toml").mkdir()
    found = {name: path.name for name, path in files_in(tmp_path).items()}
    assert found == {"yard": "Yard.toml", "a.toml": "a.toml", "a.toml.txt": "a.toml.txt"}
    counts = [len(files_called(name, visible_files(tmp_path))) for name in ("a", "A.toml", "'yard'", "notes.txt")]
    assert counts == [2, 1, 1, 0]


def test_a_folder_that_is_missing_is_empty_and_one_that_cannot_be_read_says_so(tmp_path):
    assert visible_files(None) == visible_files(tmp_path / "gone") == []
    (tmp_path / "loop").symlink_to("loop")
    with pytest.raises(BadInputError, match=r"^the stages folder cannot be read: Too many levels"):
        visible_files(tmp_path / "loop")
    assert files_in(tmp_path / "loop") == {}
