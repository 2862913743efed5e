"""The commands that read what is stored: history, scores, export and review."""

from argparse import Namespace
from datetime import UTC, datetime

from arcade.analysis.figures import review_figures
from arcade.analysis.review import review as review_of
from arcade.cli.common import local_account, recorded_match, show, show_json
from arcade.engine.record import write_replay
from arcade.errors import BadInputError
from arcade.hosts.progress import progress_bar
from arcade.narration.listings import history_lines, score_lines, score_rows
from arcade.narration.review import review_lines
from arcade.session.catalog import Catalog
from arcade.store.library import Entry

_MISTAKES_SHOWN = 10


def _entry_json(entry: Entry) -> dict[str, object]:
    return {
        "id": entry.id,
        "game": entry.game,
        "mode": entry.mode,
        "seed": entry.seed,
        "finished": entry.outcome is not None,
        "choices": entry.choices,
        "outcome": entry.outcome,
        "played_at": datetime.fromtimestamp(entry.played_at, UTC).isoformat(timespec="seconds"),
    }


def history(arguments: Namespace, catalog: Catalog) -> int:
    """Lists the player's games."""
    with local_account(catalog) as account:
        entries = account.library.history()
    if arguments.json:
        show_json([_entry_json(entry) for entry in entries])
    else:
        show(history_lines(entries, catalog.scorings()))
    return 0


def scores(arguments: Namespace, catalog: Catalog) -> int:
    """Prints the score tables."""
    with local_account(catalog) as account:
        tables = account.scores(arguments.game)
    if arguments.json:
        show_json(score_rows(tables))
    else:
        show(score_lines(tables))
    return 0


def export(arguments: Namespace, catalog: Catalog) -> int:
    """Prints a finished game as a replay file."""
    with local_account(catalog) as account:
        print(write_replay(account.library.finished_record(arguments.id)), end="")
    return 0


def review(arguments: Namespace, catalog: Catalog) -> int:
    """Prints a finished game's par, luck and mistakes."""
    with local_account(catalog) as account:
        match = recorded_match(arguments.source, account)
    cabinet = catalog[match.rules.name]
    with progress_bar("Solving") as progress:
        coach = cabinet.solutions.coach(match.rules, progress)
    if coach is None:
        raise BadInputError(f"{cabinet.name} has no solver, so it cannot be reviewed")
    verdict = review_of(match, coach)
    if arguments.json:
        show_json(review_figures(match.rules, verdict))
    else:
        narrator = cabinet.narrator(match.setup)
        show([*narrator.result(match.view), "", *review_lines(verdict, narrator, _MISTAKES_SHOWN)])
    return 0
