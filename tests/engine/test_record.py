import json
import re
from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from arcade.engine.record import Record, read_replay, write_replay
from arcade.errors import BadInputError
from tests.stages.samples import RUNNER, setup_of
from tests.support.games import MODES, SEEDS, WITH_PIG, chase, play_out, race

MATCH = play_out(race(length=30), 2**64 - 1)
TEXT = write_replay(Record.of(MATCH))
FIELDS = json.loads(TEXT)


def read(data):
    return WITH_PIG.rebuild_finished(read_replay(data if isinstance(data, bytes) else data.encode()))


def changed(**changes):
    return json.dumps(FIELDS | changes)


def test_the_format():
    assert (
        '{\n "format": "ouch-arcade-replay",\n "version": 1,\n "game": "race",\n "rules_version": 1,\n'
        ' "options": {\n  "ride": false,\n  "length": 30\n },\n "seed": "18446744073709551615",\n "moves": [\n'
        + ",\n".join(f'  "{move}"' for move in MATCH.moves)
        + "\n ]\n}\n"
    ) == write_replay(Record.of(MATCH))


@given(st.sampled_from(MODES), SEEDS)
def test_any_game_comes_back_whole(game, seed):
    match = play_out(game, seed)
    again = read(write_replay(Record.of(match)))
    assert (again.rules, again.setup.mode, again.seed, again.beats) == (game.rules, game.mode, seed, match.beats)


def test_so_do_its_opening_and_its_players():
    duel = replace(chase("runner"), opening=("north 1", "west 2", "take 1"))
    duel = duel.with_player("chaser", WITH_PIG["chase"].player("ada.py", duel.rules))
    game = play_out(duel, 1)
    again = read(write_replay(Record.of(game)))
    assert (again.setup.opening, again.setup.people, again.beats) == (duel.opening, ("runner", "chaser"), game.beats)
    assert (again.setup.players["chaser"].name, again.choices_made) == ("ada.py", game.choices_made)


@pytest.mark.parametrize("extra", [{"opening": "e4"}, {"opening": 10**6}, {"opening": -1}, {"players": {"hare": 1}}])
def test_a_file_with_its_own_use_for_those_keys_still_plays(extra):
    assert Record.of(read(changed(**extra))) == Record.of(MATCH)


def test_a_record_does_not_depend_on_the_dice_code():
    assert read(changed(seed="0")).beats == MATCH.beats


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32"])
@pytest.mark.parametrize(
    "text",
    [TEXT.replace("\n", "\r\n"), json.dumps(FIELDS), json.dumps(FIELDS, indent="\t")],
    ids=["crlf", "flat", "tabs"],
)
def test_it_plays_the_same_however_it_was_saved(text, encoding):
    assert read(text.encode(encoding)).beats == MATCH.beats


def test_files_up_to_the_limits_are_read():
    assert read(TEXT.ljust(5_000_000)).is_over()
    assert read(changed(note=[[[[[[["[{" * 20 + '\\"']]]]]]], more=[{}] * 20)).is_over()


@pytest.mark.parametrize(
    ("data", "message"),
    [
        ("", "the file is empty"),
        (" \r\n", "the file is empty"),
        ("\n" + TEXT[:60], "the file is cut short at line 5"),
        (TEXT.encode("utf-16")[:61], "the file is cut short, or is not text"),
        ("hello", "not a replay: bad JSON at line 1, column 1"),
        ('{\n "a" 1}\n', "not a replay: bad JSON at line 2, column 6"),
        ("[1, 2]", 'not a replay: it lacks "format": "ouch-arcade-replay"'),
        (changed(format="x"), 'not a replay: it lacks "format": "ouch-arcade-replay"'),
        ("9" * 5000, "not a replay: it holds a number too long to read"),
        ("[" * 1_000_000, "not a replay: it is nested too deeply"),
        ('{"a":' * 9, "not a replay: it is nested too deeply"),
        (TEXT.ljust(5_000_001), "the file is over 5 MB, which is too big for a replay"),
        (changed(version=3), "it is in format version '3', and this arcade reads up to 2"),
        (changed(version=2), '"stage" must be there, as text'),
        (changed(version=2, stage="game = 'race'"), "its stage: 'name' is missing"),
        (changed(version=True), '"version" must be there, as a whole number'),
        (changed(rules_version=7), "it uses version '7' of the rules, and this arcade has 1"),
        (changed(game="go\x1b[2J"), "there is no game called 'go?[2J'"),
        (changed(options=[]), '"options" must be there, as an object'),
        (changed(options={"length": 5}), "length must be a whole number from 10 to 200, not '5'"),
        (changed(seed=7), '"seed" must be there, as text'),
        (changed(seed="-1"), "seed must be a whole number from 0 to 18,446,744,073,709,551,615, not '-1'"),
        (changed(moves=None), '"moves" must be there, as a list'),
        (changed(moves=["tortoise 1", 3]), "move 2: '3' is not text"),
        (changed(moves=["tortoise 1", "hare 1", "hare 2"]), "move 3: 'hare 2' is not a legal move here"),
        (changed(moves=MATCH.moves[:2]), "the game is not over after its 2 moves"),
        (changed(moves=[*MATCH.moves, "keep"]), f"move {len(MATCH.moves) + 1}: 'keep' comes after the end of the game"),
    ],
    ids=lambda value: re.sub(r"[^a-z ]", "", str(value)[:30]),
)
def test_a_bad_file_gets_one_line_with_the_cause(data, message):
    with pytest.raises(BadInputError) as error:
        read(data)
    assert str(error.value) == message


JSON = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.text(st.characters()),
    lambda inner: st.lists(inner) | st.dictionaries(st.sampled_from(["length", "ride"]) | st.text(), inner),
    max_leaves=6,
)
FILES = st.one_of(
    st.binary(),
    st.builds(lambda name, value: changed(**{name: value}), st.sampled_from(list(FIELDS)), JSON),
    st.builds(
        lambda at, cut, new: TEXT.encode()[:at] + new + TEXT.encode()[at + cut :],
        st.integers(0, len(TEXT)),
        st.integers(0, 9),
        st.binary(max_size=4),
    ),
)


@given(st.lists(FILES, min_size=5, max_size=20))
def test_any_file_plays_or_is_refused_in_printable_words(files):
    for data in files:
        try:
            outcome = read(data).is_over()
        except BadInputError as error:
            outcome = str(error).isprintable()
        assert outcome


def test_a_stages_replay_holds_its_text_and_is_format_2():
    text = write_replay(Record.of(play_out(setup_of(RUNNER), 1)))
    assert (json.loads(text)["version"], read_replay(text.encode()).stage) == (2, RUNNER)


def test_a_replay_may_have_keys_of_its_own_nested_eight_deep():
    def replay_with(own):
        return write_replay(Record("race", 1, {}, 7, ())).replace('"seed"', f'"own": {own}, "seed"').encode()

    assert read_replay(replay_with("[" * 7 + "]" * 7)).seed == 7
    with pytest.raises(BadInputError, match="nested too deeply"):
        read_replay(replay_with("[" * 8 + "]" * 8))
