"""The commands that read one player's store: history, scores, export and review. A server offers them too."""

from argparse import Namespace
from collections.abc import Callable

from arcade.analysis.figures import review_figures
from arcade.analysis.review import review as review_of
from arcade.cli.common import as_json, local_account, owner_from, recorded_match
from arcade.engine.record import write_replay
from arcade.errors import BadInputError
from arcade.hosts.console import as_text
from arcade.hosts.progress import progress_bar
from arcade.narration.listings import history_lines, history_row, score_lines, score_rows
from arcade.narration.review import review_lines
from arcade.session.account import Account
from arcade.session.catalog import Catalog
from arcade.session.results import result_of

_MISTAKES_SHOWN = 10


def _history(arguments: Namespace, account: Account) -> str:
    results = [result_of(account.catalog, entry) for entry in account.library.history()]
    return as_json([history_row(each) for each in results]) if arguments.json else as_text(history_lines(results))


def _scores(arguments: Namespace, account: Account) -> str:
    tables = account.scores(arguments.game)
    return as_json(score_rows(tables)) if arguments.json else as_text(score_lines(tables))


def _export(arguments: Namespace, account: Account) -> str:
    return write_replay(owner_from(arguments, account).library.finished_record(arguments.id))


def _review(arguments: Namespace, account: Account) -> str:
    match = recorded_match(arguments, account)
    cabinet = account.catalog[match.rules.name]
    with progress_bar("Solving") as progress:
        coach = cabinet.solutions.coach(match.rules, progress)
    if coach is None:
        raise BadInputError(f"{cabinet.name} has no solver, so it cannot be reviewed")
    verdict, narrator = review_of(match, coach), cabinet.narrator(match.setup)
    if arguments.json:
        return as_json(review_figures(match.rules, verdict))
    return as_text([*narrator.result(match.view), "", *review_lines(verdict, narrator, _MISTAKES_SHOWN)])


REPORTS: dict[str, Callable[[Namespace, Account], str]] = {
    "history": _history,
    "scores": _scores,
    "export": _export,
    "review": _review,
}


def report(arguments: Namespace, catalog: Catalog) -> int:
    """Prints the report that a command asks for."""
    with local_account(catalog) as account:
        print(REPORTS[arguments.command](arguments, account), end="")
    return 0
