"""Works out the gradebook: who is in the class, which stages there are, and how each student did on each.

Only games that a student plays alone are looked at, so a match on a stage is no try at it.
"""

from collections import Counter, defaultdict
from collections.abc import Hashable, Iterator
from contextlib import suppress
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from arcade.analysis.review import review
from arcade.engine.setup import AnySetup
from arcade.errors import BadInputError
from arcade.modes.tour.mode import Stars, stars_for
from arcade.play.account import Account
from arcade.play.history import finished_game
from arcade.play.stages import TOUR, setup_in, tour_setup, whole_tour
from arcade.store.database import Database
from arcade.store.library import LOCAL, Entry, Library
from arcade.store.mode_states import stars_of
from arcade.store.names import folded
from arcade.store.roster import Roster, every_game
from arcade.store.user_files import TourStop, files_in
from arcade.width import clipped

_LONGEST_NAME = 60  # of a stage, in a heading
_GRADED_LABELS = (f"{TOUR} ", "stage ")  # not those of matches, dailies or climbs, which have stages too


@dataclass
class Work:
    """One student's games on one stage."""

    tries: int = 0
    losses: dict[int, float | None] = field(default_factory=dict)  # of the games that count, by id; None if unreviewed


@dataclass
class Column:
    """A stage, and everybody's work on it."""

    name: str
    origin: str  # what tells it from another stage of that name
    stop: TourStop | None = None
    is_on_offer: bool = True  # False once its file has been changed or taken away
    work: dict[str, Work] = field(default_factory=lambda: defaultdict(Work))  # by the student's identity


class Mark(NamedTuple):
    """One cell of the gradebook."""

    tries: int = 0
    stars: int = 0
    mistakes: float | None = None  # the least in a game that counts


def stage_key(setup: AnySetup) -> Hashable:
    """Returns what stays the same when a stage's comments or layout are edited, but not when its rules are."""
    opponents = tuple((seat, player.name) for seat, player in setup.players.items() if seat not in setup.people)
    return setup.mode if setup.mode.startswith(f"{TOUR} ") else (_name_of(setup), setup.rules, opponents)


def _name_of(setup: AnySetup) -> str:
    return clipped(setup.stage.name, _LONGEST_NAME) if setup.stage else setup.mode


def _stages_on_offer(account: Account) -> Iterator[tuple[AnySetup, Column]]:
    for stop in whole_tour(account.catalog):
        setup = tour_setup(account.catalog, stop)
        yield setup, Column(_name_of(setup), "", stop)
    for path in files_in(account.venue.stage_folder).values():
        try:
            setup = setup_in(account.catalog, path, path.name)
        except BadInputError as error:
            account.notices.append(str(error))
        else:
            yield setup, Column(_name_of(setup), path.name)


def _counts(entry: Entry) -> bool:
    """Returns whether a game gives a grade. One on the Tour is ranked unless it had help, such as a chosen seed."""
    is_fair = entry.ranked if entry.mode.startswith(f"{TOUR} ") else not (entry.took_hint or entry.is_retry)
    return entry.outcome is not None and bool(is_fair)


def stage_columns(account: Account, since: float) -> dict[Hashable, Column]:
    """Returns the Tour, the stages folder and any other stage that has been played, each under its `stage_key`."""
    columns: dict[Hashable, Column] = {}
    for setup, column in _stages_on_offer(account):
        columns.setdefault(stage_key(setup), column)
    by_text: dict[tuple[str, str], Column] = {}
    for game in every_game(account.library.database, None, 0.0):
        entry = game.entry
        if entry.stage is None or not entry.mode.startswith(_GRADED_LABELS):
            continue
        try:
            if game.identity is None and account.library.record(entry.id).players:
                continue  # a bot played it, which is possible only at the host's own terminal
            if (entry.mode, entry.stage) not in by_text:
                setup = account.catalog[entry.game].trusted_stage(entry.stage, entry.mode)
                unlisted = Column(_name_of(setup), f"old, as in game {entry.id}", is_on_offer=False)
                by_text[entry.mode, entry.stage] = columns.setdefault(stage_key(setup), unlisted)
        except BadInputError as error:
            account.notices.append(f"game {entry.id} is left out of the gradebook: {error}")
            continue
        if entry.played_at >= since:
            work = by_text[entry.mode, entry.stage].work[game.identity or LOCAL]
            work.tries += 1
            if _counts(entry):
                work.losses[entry.id] = entry.loss
    return columns


def titles(columns: dict[Hashable, Column]) -> dict[Hashable, str]:
    """Returns each stage's name, followed by its origin if another stage has that name too."""
    uses = Counter(folded(column.name) for column in columns.values())
    return {
        key: f"{column.name} ({column.origin})" if column.origin and uses[folded(column.name)] > 1 else column.name
        for key, column in columns.items()
    }


def students(database: Database) -> dict[str, str]:
    """Returns everybody's name, as the host listed it, by their identity. A key with no name goes by its comment."""
    roster = Roster(database)
    names = {player.fingerprint: player.full_name or player.name for player in roster.everyone()}
    unnamed = [key for key in roster.listed_keys() if key.fingerprint not in names]
    uses = Counter(map(folded, [*names.values(), *(key.comment for key in unnamed)]))
    for key in unnamed:
        is_enough = key.comment and uses[folded(key.comment)] == 1
        names[key.fingerprint] = key.comment if is_enough else f"{key.comment} {key.fingerprint}".strip()
    return dict(sorted(names.items(), key=lambda pair: folded(pair[1])))


def mark_of(account: Account, identity: str, column: Column, is_all_time: bool) -> Mark:
    """Returns how a student did on a stage. A game that was left before its review is reviewed now.

    Stored stars have no date, so those of a part of the term are found by reviewing its games again.
    """
    if identity not in column.work:
        return Mark()
    student, work = replace(account, library=Library(account.library.database, identity)), column.work[identity]
    stars = Stars(stars_of(student.library).get(column.stop.key, 0) if column.stop and is_all_time else 0)
    losses = [loss for loss in work.losses.values() if loss is not None]
    for game_id, loss in work.losses.items():
        if loss is None or (column.stop and not is_all_time):
            with suppress(BadInputError):  # a damaged game gives no grade
                game = finished_game(student, game_id)
                found = review(game, account.catalog[game.rules.name].coach(game.rules))
                losses.append(abs(found.mistakes))
                stars |= stars_for(found) if column.stop else Stars(0)
    return Mark(work.tries, len(stars), min(losses, default=None))
