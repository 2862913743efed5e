"""Who may have which name, and what the host's changes leave behind."""

import pytest

from arcade.cli import players as players_command
from arcade.errors import BadInputError
from arcade.store.invitations import Invitations
from arcade.store.roster import Roster
from tests.support.games import voyage
from tests.support.rig import account_of, begin


@pytest.fixture
def roster(database):
    return Roster(database)


@pytest.mark.parametrize(
    "pair",
    [
        ("Alice", "AIice"),
        ("alice", "AIice"),
        ("Alice", "Ali\u03f2e"),
        ("BOB", "B0B"),
        ("カナ", "力ナ"),
        ("lily", "Iily"),
        ("Bob", "B\u05e1b"),
        ("Mia", "\u041cia"),
        ("Zoë", "Zo\u0451"),
    ],
)
@pytest.mark.parametrize("order", [1, -1])
def test_a_look_alike_is_refused(roster, pair, order):
    first, second = pair[::order]
    roster.enrol(first, "first")
    with pytest.raises(BadInputError, match="looks the same"):
        roster.enrol(second, "second")


def test_names_that_are_merely_close_are_not(roster):
    names = ["Ian", "Lan", "Amie", "Arnie", "Jose", "José", "Ali", "Al", "Hosta", "דן", "רן"]
    assert [roster.enrol(name, name).name for name in names] == names


@pytest.mark.parametrize("name", ["admin", "Admin 2", "TEACHER", "R00T", "\u0430dmin", "host."])
def test_only_the_host_gives_an_official_name(roster, name):
    with pytest.raises(BadInputError, match="reserved"):
        roster.enrol(name, "key")
    roster.rename("key", name)
    assert roster.with_key("key").name == name


def test_a_listed_comment_is_kept_for_its_key(roster):
    roster.list_keys({"bob's": "bob@school", "dan's": "dan"})
    for name in ("bob", "B0B"):
        with pytest.raises(BadInputError, match="kept for another key"):
            roster.enrol(name, "dan's")
    assert roster.enrol("Bob", "bob's").name == "Bob"


def test_a_ban_outlives_its_player(roster):
    roster.enrol("cat", "key"), roster.set_banned("key", True), roster.remove("key")
    assert (roster.everyone(), roster.banned_keys()) == ([], {"key"})


def test_a_rekey_can_be_undone(roster):
    roster.enrol("ann", "a"), roster.rekey("a", "b"), roster.rekey("b", "c")
    assert roster.replaced_keys() == {"a": "c", "b": "c"}
    roster.rekey("c", "a"), roster.set_banned("b", False)
    assert roster.replaced_keys() == {"c": "a"}


def test_players_says_who_has_no_room_left(roster, database, monkeypatch):
    for name in ("full", "fresh"):
        roster.enrol(name, name)
    begin(account_of(database, identity="full"), voyage()).close()
    monkeypatch.setattr(players_command, "GAMES_PER_PLAYER", 1)
    listing = players_command._listing(players_command._rows(database))
    assert ["not saved" in line for line in listing] == [False, True]


def test_a_code_that_a_rekey_has_revoked_stays_revoked(roster, database):
    roster.enrol("ann", "a")
    Invitations(database).invite(["ann"])
    assert Invitations(database).arrivals() == {"a": False}
    roster.rekey("a", "b"), roster.rekey("b", "a")
    assert Invitations(database).tickets() == set()
