"""One person at the arcade, and what their host gives them."""

from collections.abc import Callable
from dataclasses import dataclass, field
from datetime import UTC, datetime

from arcade.analysis.review import Review, review
from arcade.engine.match import AnyMatch
from arcade.errors import ArcadeError
from arcade.session.cabinet import Catalog
from arcade.store.library import Library
from arcade.store.scores import ScoreTable, score_tables
from arcade.store.settings import Changes, Settings

GUEST = 0  # a player id that owns no rows


def utc_date() -> str:
    return datetime.now(UTC).date().isoformat()


@dataclass
class Account:
    catalog: Catalog
    library: Library
    settings: Settings
    save_settings: Callable[[Changes], None]
    notices: list[str] = field(default_factory=list)  # waiting to be shown
    name: str | None = None  # on a server
    daily_secret: str = ""
    most_moves: int | None = None
    today: Callable[[], str] = utc_date
    told_unsaved: bool = False

    def is_remote(self) -> bool:
        return self.name is not None

    def is_guest(self) -> bool:
        return self.library.player == GUEST

    def say_unsaved(self, cause: object) -> None:
        if not self.told_unsaved:
            self.told_unsaved = True
            self.notices.append(f"This game is not being saved ({cause}).")

    def finished_match(self, game_id: int) -> AnyMatch:
        return self.library.finished_record(game_id).rebuild(self.catalog.games)

    def review(self, match: AnyMatch) -> Review | None:
        coach = self.catalog.coach(match.game)
        return review(match.game, coach, match.beats) if coach else None

    def grade(self, game_id: int, match: AnyMatch, verdict: Review) -> None:
        """Counts a ranked game in the skill table."""
        try:
            self.library.grade(game_id, match.game.mode(), abs(verdict.mistakes), verdict.has_gamble())
        except ArcadeError as error:
            self.say_unsaved(error)

    def scores(self, game_name: str | None = None) -> list[ScoreTable]:
        """May have to solve: a game that was closed before its review is graded here."""
        for entry in self.library.ungraded():
            if entry.game in self.catalog.games and self.catalog[entry.game].coach:
                match = self.finished_match(entry.id)
                if verdict := self.review(match):
                    self.grade(entry.id, match, verdict)
        modes = [mode for cabinet in self.catalog for mode in cabinet.modes() if game_name in (None, mode.name)]
        return self.library.database.read(lambda db: score_tables(db, modes, self.today(), self.library.player))
