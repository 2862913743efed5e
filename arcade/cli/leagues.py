"""The league command: it shows tables, and makes, corrects and ends leagues."""

import sys
from argparse import Namespace
from dataclasses import replace

from arcade.cli.common import confirm, local_account, opened_database, settings_from, show
from arcade.cli.playing import host
from arcade.cli.spreadsheet import show_rows, wants_rows
from arcade.errors import BadInputError
from arcade.modes.versus.league_table import LEAGUE_COLUMNS, league_rows, progress_of
from arcade.play.catalog import Catalog
from arcade.play.mode import Visit
from arcade.play.route import Command, Routes
from arcade.play.stages import find_for
from arcade.screens.reports import insist_on_store
from arcade.store.database import Database
from arcade.store.home import stage_folder
from arcade.store.league_changes import add_player, close_league, delete_league, drop_player, void_matches
from arcade.store.leagues import League, create_league, leagues
from arcade.store.matches import league_matches_between
from arcade.store.names import checked_name, folded
from arcade.store.roster import Enrolment, Roster
from arcade.text import counted

_WORDS_AFTER = {
    "close": "NAME",
    "delete": "NAME",
    "add": "NAME PLAYER",
    "drop": "NAME PLAYER",
    "void": "NAME PLAYER PLAYER",
}


def league(arguments: Namespace, routes: Routes) -> int:
    """Does an action, or shows the tables. One word alone is a league's name, even if it is `close`."""
    first, *rest = arguments.names or [None]
    if first == "new":
        with opened_database(create=False) as database:
            show([_new(database, routes.catalog, rest, getattr(arguments, "stage", None))])
    elif "stage" in arguments:
        raise BadInputError("to make a league, say: league new NAME [PLAYER...] [--stage NAME]")
    elif rest:
        with opened_database(create=False) as database:
            show([_change(database, first, rest)])
    else:
        return _show_tables(arguments, routes, first)
    return 0


def _usage(action: str) -> BadInputError:
    if action in _WORDS_AFTER:
        return BadInputError(f"say: league {action} {_WORDS_AFTER[action]}")
    actions = ", ".join(_WORDS_AFTER)
    return BadInputError(f"say: league NAME, with quotes if it has a space, or league ACTION NAME: new, {actions}")


def _show_tables(arguments: Namespace, routes: Routes, name: str | None) -> int:
    """Shows the tables live on a terminal, and otherwise prints them once."""
    with local_account(routes) as account:
        database = account.library.database
        insist_on_store(database)
        if name in _WORDS_AFTER and all(folded(each.name) != name for each in leagues(database)):
            raise _usage(name)
        found = leagues(database, name)
        if wants_rows(arguments):
            show_rows(arguments, LEAGUE_COLUMNS, league_rows(found), shares=["mistakes"])
        elif not found:
            sys.stdout.writelines(Command(account, routes, "league", {"name": name}).report())
        else:
            viewer = replace(account, settings=settings_from(arguments))
            return host(arguments, viewer, routes, Visit("league", {"name": name}))
    return 0


def _new(database: Database, catalog: Catalog, words: list[str], stage_name: str | None) -> str:
    if not words or words[0].lower() == "new":
        raise BadInputError("a league needs a name, other than 'new': league new NAME [PLAYER...]")
    name, identities = checked_name(words[0]), sorted({Roster(database).named(each).fingerprint for each in words[1:]})
    if len(identities) == 1:
        raise BadInputError("a league needs at least two players; name none for a league of everyone")
    stage = find_for(catalog, catalog.game_for_two().name, stage_name, stage_folder()).stage if stage_name else None
    create_league(database, name, identities, stage.text if stage else None)
    among = counted(len(identities), "player") if identities else "everyone who has a name here, now or later"
    return f"The league {name} is open, for {among}. Its matches are offered in the lobby."


def _change(database: Database, action: str, words: list[str]) -> str:
    """Does the action, and says what has happened."""
    if action not in _WORDS_AFTER or len(words) != len(_WORDS_AFTER[action].split()):
        raise _usage(action)
    (league,) = leagues(database, words[0])
    players = [Roster(database).named(name) for name in words[1:]]
    if action == "delete":
        confirm(f"This deletes the league {league.name} and its table ({progress_of(league)}). The games are kept.")
        delete_league(database, league.name)
        return f"The league {league.name} is deleted."
    if league.is_closed:
        raise BadInputError(f"the league {league.name} is closed, so its table is final")
    if action == "close":
        confirm(f"This makes the table of the league {league.name} final, with {progress_of(league)}.")
        close_league(database, league.name)
        return f"The league {league.name} is closed. Any matches in play go on as friendlies."
    if action == "add":
        return _add(database, league, players[0])
    for player in players:
        if player.fingerprint not in league.members:
            raise BadInputError(f"{player.name} is not in the league {league.name}")
    return _drop(database, league, players[0]) if action == "drop" else _void(database, league, *players)


def _add(database: Database, league: League, player: Enrolment) -> str:
    if player.fingerprint in league.members:
        return f"{player.name} is in the league {league.name} already."
    add_player(database, league.name, player.fingerprint)
    return f"{player.name} is now in the league {league.name}."


def _drop(database: Database, league: League, player: Enrolment) -> str:
    walkovers = drop_player(database, league.name, player.fingerprint)
    dropped = f"{player.name} is out of the league {league.name}. Any results stand."
    if walkovers:
        return f"{dropped} A walkover goes to {counted(walkovers, 'player')} who had still to play {player.name}."
    return dropped


def _void(database: Database, league: League, one: Enrolment, other: Enrolment) -> str:
    if one == other:
        raise BadInputError("a match is between two different players")
    pair = f"{one.name} and {other.name}"
    matches = league_matches_between(database, league.name, one.fingerprint, other.fingerprint)
    if not matches:
        raise BadInputError(f"{pair} have not played in the league {league.name}")
    result = (
        f'This result will no longer count: "{matches[0].verdict}"'
        if matches[0].verdict
        else "It is unfinished, and goes on as a friendly."
    )
    confirm(f"This strikes the match between {pair} from the league {league.name}. {result} The games are kept.")
    void_matches(database, [match.key for match in matches])
    return f"The match is void. {pair} have still to play."
