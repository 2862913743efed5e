"""The commands about one player's stored games, which a server offers too. Each takes a Command, and may block."""

import json
from collections.abc import Iterable, Iterator
from contextlib import nullcontext
from dataclasses import replace

from arcade.analysis.coach import no_progress
from arcade.analysis.review import review as review_of
from arcade.engine.game import AnyGame
from arcade.engine.record import write_replay
from arcade.errors import ArcadeError, BadInputError
from arcade.narration.listings import RETRY_REMARK, history_lines, history_row, score_lines, score_rows
from arcade.narration.review import review_lines, review_report
from arcade.play import opening
from arcade.play.account import Account
from arcade.play.disclosure import exported_record, listed_history
from arcade.play.history import finished_game, moves_before, result_of, setup_to_retry
from arcade.play.reviews import score_tables
from arcade.play.route import GAME_ID, Command
from arcade.progress_bar import progress_bar
from arcade.store.database import Database
from arcade.store.library import Library
from arcade.store.scores import is_shared
from arcade.store.user_files import load_replay_file
from arcade.ui.prompts import as_text

_MISTAKES_SHOWN = 10


def as_json(value: object) -> str:
    """Returns one JSON value, as text."""
    return json.dumps(value, indent=2) + "\n"


def json_list(rows: Iterable[object]) -> Iterator[str]:
    """Yields one JSON list, in pieces, with a row on each line."""
    yield "["
    separator = "\n  "
    for row in rows:
        yield separator + json.dumps(row)
        separator = ",\n  "
    yield "\n]\n"


def insist_on_store(database: Database) -> None:
    """Raises ArcadeError unless there is a store and it can be read, so that neither passes for an empty class."""
    if database.is_absent:
        raise ArcadeError(f"there is no store at {database.path}: is ARCADE_HOME the server's?")
    if database.is_unreadable():
        raise ArcadeError(f"cannot read {database.trouble}")


def player_called(account: Account, name: str | None) -> Account:
    """Returns the account of one of a server's players, for its host. With no name, the host's own."""
    if name is None:
        return account
    from arcade.store.roster import Roster  # here, as it brings the leagues into every start

    database = account.library.database
    insist_on_store(database)
    player = Roster(database).named(name)
    return replace(account, library=Library(database, player.fingerprint, whose=f"{player.name}'s"))


def _recorded_game(command: Command) -> AnyGame:
    """Returns the finished game that a command names. A number is one in the history, and anything else is a file."""
    source = str(command.flags["source"])
    if source.isdecimal():
        return finished_game(player_called(command.account, command.flags.get("player")), GAME_ID.parse(source))
    if "player" in command.flags:
        raise BadInputError("--player goes with a game's number, not with a file")
    return load_replay_file(source, command.account.catalog.rebuild_finished)


def game_to_resume(command: Command) -> dict[str, object]:
    """Opens an unfinished game, so that a failure comes before the screen is taken over."""
    if "id" not in command.flags and opening.latest_pause(command.account, command.routes.modes):
        return {}
    return {"live": opening.resume(command.account, command.routes.modes, command.flags.get("id"))}


def game_to_replay(command: Command) -> dict[str, object]:
    """Returns the finished game to show, and the choice to show it at."""
    game, choice = _recorded_game(command), command.flags.get("choice")
    if choice:
        moves_before(game, choice)  # which refuses one that is not there
    return {"game": game, "choice": choice}


def game_to_retry(command: Command) -> dict[str, object]:
    """Returns a new game from just before a choice of a finished one."""
    return {"setup": setup_to_retry(_recorded_game(command), command.flags["choice"])}


def history(command: Command) -> Iterator[str]:
    """Yields every game of the player's, newest first."""
    account = command.account
    is_host = not account.is_remote() and account.library.database.read(is_shared)
    results = (result_of(account.catalog, entry) for entry in listed_history(account))
    if "json" in command.flags:
        yield from json_list(map(history_row, results))
        return
    for line in history_lines(results):
        yield as_text([line])
    if is_host:
        yield as_text(["For the games of the server's players: arcade results"])


def scores(command: Command) -> Iterator[str]:
    """Yields the score tables."""
    flags = command.flags
    day = flags["daily"].isoformat() if "daily" in flags else None
    tables = score_tables(command.account, command.routes.modes, flags.get("game"), "all" in flags, day)
    yield as_json(score_rows(tables)) if "json" in flags else as_text(score_lines(tables))


def export(command: Command) -> Iterator[str]:
    """Yields a finished game as a replay file."""
    yield write_replay(
        exported_record(player_called(command.account, command.flags.get("player")), command.flags["id"])
    )


def review(command: Command) -> Iterator[str]:
    """Yields a finished game's review."""
    game = _recorded_game(command)
    game_type = command.account.catalog[game.rules.name]
    # A remote player would not see a bar, which would be drawn in the server's log.
    with nullcontext(no_progress) if command.account.is_remote() else progress_bar("Solving") as progress:
        coach = game_type.solutions.coach(game.rules, progress)
    if coach is None:
        raise BadInputError(f"{game_type.name} has no solver, so it cannot be reviewed")
    found, narrator = review_of(game, coach), game_type.narrator(game.setup)
    if "json" in command.flags:
        yield as_json(review_report(coach, narrator, found))
        return
    remark = [RETRY_REMARK] if game.setup.is_retry else []
    lines = review_lines(coach, found, narrator, _MISTAKES_SHOWN, shows_working=True)
    yield as_text([*narrator.result(game.view), *remark, "", *lines])
