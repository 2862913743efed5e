"""Correcting and ending leagues, and the ranks in their tables."""

import json

import pytest

from arcade.store.leagues import Place, _ranked, create_league, leagues
from arcade.store.matches import MatchRow, keep_match, select_matches
from arcade.store.roster import Roster
from tests.support.terminal import run

NAMES = ("amy", "Bob", "cat", "dan")


def beat(database, winner, loser):
    pair = winner, loser
    key = f"{pair} {database.read(lambda db: db.execute('SELECT count(*) FROM matches').fetchone())}"
    keep_match(database, MatchRow(key, pair, pair, "chase", None, "Spring", (2, 0), f"{winner} wins the match, 2-0."))


@pytest.fixture(params=[(), NAMES], ids=["everyone", "named"])
def spring(database, request):
    for name in NAMES:
        Roster(database).enrol(name, name)
    create_league(database, "Spring", request.param, None)
    beat(database, "amy", "dan")
    beat(database, "dan", "Bob")
    return database


def league(words):
    done = run("league", *words.split())
    assert done.returncode == 0, done.stderr
    return done.stdout


def table(database):
    """Returns each player's points, and how many they have still to play."""
    (found,) = leagues(database, "Spring")
    return {place.player: (place.points(), len(found.still_to_play(place.identity))) for place in found.table}


def test_a_void_match_is_played_again(spring):
    assert "amy wins the match" in league("void spring DAN amy")
    assert table(spring)["amy"] == (0, 3)
    assert [match.verdict for match in spring.read(lambda db: select_matches(db, "league IS NULL"))] == ["void"]
    beat(spring, "dan", "amy")
    assert table(spring)["dan"] == (4, 1)


def test_dropping_settles_fixtures_and_adding_takes_it_back(spring):
    before = table(spring)
    assert "walkover goes to 1 player" in league("drop Spring dan")
    assert table(spring) == {"amy": (2, 2), "cat": (2, 2), "Bob": (0, 2)}
    league("add Spring dan")
    assert table(spring) == before


def test_one_who_never_played_leaves_no_walkovers(spring):
    league("drop Spring cat")
    beat(spring, "amy", "cat")
    assert table(spring) == {"amy": (2, 1), "dan": (2, 0), "Bob": (0, 1)}


def test_removing_a_player_keeps_the_opponents_results(spring):
    Roster(spring).remove("dan")
    assert table(spring) == {"amy": (2, 2), "cat": (2, 2), "Bob": (0, 2)}


def test_a_closed_table_is_final_and_a_deleted_name_is_free(spring):
    league("close Spring")
    Roster(spring).enrol("eve", "eve")
    beat(spring, "cat", "amy")
    rows = [(row["rank"], row["player"], row["points"], row["to_play"]) for row in json.loads(league("Spring --json"))]
    assert rows == [(1, "amy", 2, 0), (1, "dan", 2, 0), (3, "Bob", 0, 0), (3, "cat", 0, 0)]
    assert "is closed" in run("league", "add", "Spring", "eve").stderr
    assert "2 of 6 matches" in league("delete Spring")
    league("new Spring")
    assert set(table(spring).values()) == {(0, 4)}


def test_one_with_only_a_walkover_is_average_among_equals():
    mistakes = {"wild": 0.3, "absent": None, "fine": 0.1, "middling": 0.2}
    ranked = _ranked([Place(name, name, 1, 0, 0, lost) for name, lost in mistakes.items()])
    assert [(place.rank, place.player) for place in ranked] == [
        (1, "fine"),
        (2, "absent"),
        (2, "middling"),
        (4, "wild"),
    ]


@pytest.mark.parametrize("spring", [()], indirect=True)
class TestWordsAndQuestions:
    def test_a_league_with_the_name_of_an_action_can_be_seen(self, spring):
        create_league(spring, "close", [], None)
        assert "close: 0 of 6" in league("close")
        assert "is closed" in league("close close")

    @pytest.mark.parametrize(
        ("words", "cause"),
        [
            ("add", "league add NAME PLAYER"),
            ("void Spring amy", "NAME PLAYER PLAYER"),
            ("void Spring amy cat", "have not played"),
            ("void Spring amy AMY", "two different"),
            ("drop Spring zed", "no player called"),
            ("delete Autumn", "no league called"),
        ],
    )
    def test_a_mistake_is_named(self, spring, words, cause):
        done = run("league", *words.split())
        assert (done.returncode, cause in done.stderr) == (2, True), done.stderr

    @pytest.mark.parametrize(("action", "answer", "left"), [("close", "", 1), ("delete", "", 1), ("delete", "y", 0)])
    def test_a_terminal_is_asked_first(self, spring, terminal, action, answer, left):
        asked = terminal("league", action, "Spring").expect("Go on?")
        asked.send(f"{answer}\r".encode())
        asked.expect("is deleted" if answer else "nothing was changed")
        assert len([each for each in leagues(spring) if not each.is_closed]) == left
