"""The commands that read what is stored: history, scores, export and review."""

from argparse import Namespace
from datetime import UTC, datetime

from arcade.analysis.figures import review_figures
from arcade.cli.common import local_account, recorded_match, show, show_json
from arcade.engine.record import write_replay
from arcade.errors import BadInputError
from arcade.hosts.progress import progress_bar
from arcade.narration.listings import history_lines, score_lines, score_rows
from arcade.narration.review import review_lines
from arcade.session.cabinet import Catalog
from arcade.store.library import Entry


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


def history(arguments: Namespace, catalog: Catalog) -> None:
    with local_account(catalog) as account:
        entries = account.library.history()
    if arguments.json:
        show_json([_entry_json(entry) for entry in entries])
    else:
        show(history_lines(entries))


def scores(arguments: Namespace, catalog: Catalog) -> None:
    with local_account(catalog) as account:
        tables = account.scores(arguments.game)
    if arguments.json:
        show_json(score_rows(tables))
    else:
        show(score_lines(tables, account.library.player))


def export(arguments: Namespace, catalog: Catalog) -> None:
    with local_account(catalog) as account:
        print(write_replay(account.library.finished_record(arguments.id)), end="")


def review(arguments: Namespace, catalog: Catalog) -> None:
    with local_account(catalog) as account:
        match = recorded_match(arguments.source, account)
    with progress_bar("Solving") as progress:
        catalog.coach(match.game, progress)
    verdict = account.review(match)
    if verdict is None:
        raise BadInputError(f"{match.game.name} has no solver, so it cannot be reviewed")
    if arguments.json:
        show_json(review_figures(match.game, verdict))
    else:
        narrator = catalog[match.game.name].narrator(match.game)
        show([*narrator.result(match.view), "", *review_lines(verdict, narrator, most=10)])
