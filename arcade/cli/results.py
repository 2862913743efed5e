"""The host's `results` command: every game of every player, or the gradebook."""

from argparse import Namespace
from collections.abc import Iterator
from dataclasses import replace
from datetime import UTC, datetime, time

from arcade.cli.common import local_account, show
from arcade.cli.gradebook import show_gradebook
from arcade.cli.spreadsheet import show_rows, wants_rows
from arcade.errors import BadInputError
from arcade.narration.listings import HISTORY_HEADING, GameResult, history_line, history_row
from arcade.play.account import Account
from arcade.play.history import result_of
from arcade.play.reviews import review_games
from arcade.play.route import Routes
from arcade.screens.reports import insist_on_store, player_called
from arcade.store.library import FORFEITED, LOCAL, WALKOVER, Library
from arcade.store.roster import PlayersGame, Roster, every_game
from arcade.width import padded

_COLUMNS = (
    *("id", "player", "comment", "game", "mode", "stage", "seat", "opponent", "result", "outcome"),
    *("mistakes", "unit", "gamble", "hinted", "played_at", "match", "match_verdict", "retry", "ranked"),
)
_NAME_WIDTH = 17
_LEGEND = "mistakes: the points of chance lost in a whole game, unless a letter gives another unit."


def _since(arguments: Namespace) -> float:
    return datetime.combine(arguments.since, time(), UTC).timestamp() if arguments.since else 0.0


def _games(arguments: Namespace, account: Account, routes: Routes) -> Iterator[tuple[PlayersGame, GameResult]]:
    """Yields the games that were asked for. One that was left before its review is reviewed now."""
    database = account.library.database
    identity = player_called(account, arguments.player).library.identity if arguments.player else None
    for game in every_game(database, identity, _since(arguments)):
        entry = game.entry
        if entry.choices and entry.loss is None and entry.outcome not in (None, FORFEITED, WALKOVER):
            owner = replace(account, library=Library(database, game.identity or LOCAL))
            review_games(owner, routes.modes, [entry])
            entry = owner.library.entry(entry.id)
        yield game, result_of(account.catalog, entry)


def _row(game: PlayersGame, result: GameResult) -> dict[str, object]:
    more = {"player": game.player, "comment": game.comment, "match": game.match_id, "match_verdict": game.match_verdict}
    figures = history_row(result) | more
    return {column: figures[column] for column in _COLUMNS}


def results(arguments: Namespace, routes: Routes) -> int:
    """Prints every game of every player, a row at a time, or else the gradebook."""
    if arguments.stage and not arguments.by_stage:
        raise BadInputError("--stage goes with --by-stage")
    with local_account(routes) as account:
        insist_on_store(account.library.database)
        if arguments.by_stage:
            show_gradebook(arguments, account, _since(arguments))
            return 0
        player_called(account, arguments.player)  # so that an unknown name is refused before anything is printed
        games = _games(arguments, account, routes)
        if wants_rows(arguments):
            show_rows(arguments, _COLUMNS, (_row(*each) for each in games), shares=("mistakes",))
        else:
            roster, last_heading = Roster(account.library.database), ""
            if any(player.full_name for player in roster.everyone()):
                last_heading = " full name"
            elif roster.listed_keys():
                last_heading = " key's comment"
            show([f"{'player':<{_NAME_WIDTH}}{HISTORY_HEADING}{last_heading}"])
            for game, result in games:
                line = padded(history_line(result), len(HISTORY_HEADING))
                show([f"{padded(game.player, _NAME_WIDTH)}{line} {game.comment or ''}".rstrip()])
            show(["", _LEGEND])
    return 0
