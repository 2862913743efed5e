"""A mode is a way to play a game: on the Tour, as a daily, in a match for two, and so on.

A mode decides whether a game is ranked, what a finished game earns, and what comes next. Full screen and plain mode
both ask it. It holds nothing itself: what it must remember about a game goes in the set-up's `mode_state`, which is
stored with that game.
"""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any, NamedTuple

from arcade.analysis.review import AnyReview
from arcade.engine.game import AnyGame
from arcade.engine.setup import AnySetup
from arcade.play.account import Account
from arcade.rules.protocol import Opaque
from arcade.store.library import Entry
from arcade.store.scores import Placing, ScoreTable, Standing
from arcade.store.store_file import Connection

AGAIN = "{again}"  # the key that the player has for playing again


class Visit(NamedTuple):
    """A place to go: the name of a row in `arcade.routes`, and the arguments for whatever opens it."""

    route: str
    arguments: Mapping[str, Any] = {}


class Step(NamedTuple):
    """Something to do next, from a finished game or from the menu."""

    key: str
    label: str
    visit: Visit
    remark: str = ""  # a sentence that recommends it
    is_automatic: bool = False  # plain mode, which has no result screen, takes it without asking


class Pause(NamedTuple):
    """A place between two games, where somebody has left off."""

    name: str
    visit: Visit
    played_at: float


class Star(NamedTuple):
    """Something that a game can earn."""

    name: str
    goal: str
    is_earned: bool


class Advantages(NamedTuple):
    """What a player has had, beyond their own moves. Any of these leaves a game unranked."""

    knew_seed: bool = False  # they chose it; an unranked game that is continued counts as such too
    took_hint: bool = False
    is_practice: bool = False  # a try that does not count, such as a second one at a daily


class Deal(NamedTuple):
    """How a game begins."""

    setup: AnySetup
    advantages: Advantages
    unfinished: int | None = None  # a stored game to continue, in place of a new one
    begun: AnyGame | None = None  # or one that only memory holds

    def as_practice(self) -> "Deal":
        """Returns the same deal for a try that does not count."""
        return self._replace(advantages=self.advantages._replace(is_practice=True))


class Ending(NamedTuple):
    """A finished game, as its mode sees it."""

    account: Account
    setup: AnySetup
    view: Opaque
    advantages: Advantages
    review: AnyReview | None  # None until it has been worked out


class Mode:
    """The usual answer to everything that is asked of a mode. Methods that take an account may use the store."""

    unranked_label = "not ranked"  # on the result of a game that did not count

    def owns(self, setup: AnySetup) -> bool:
        """Returns whether a game is played in this mode, from the label and the state that are stored with it."""
        return False

    # Before a game.

    def briefing(self, setup: AnySetup) -> list[str]:
        """Returns what is at stake, to go under a stage's instructions."""
        return []

    async def prepare(self, account: Account, setup: AnySetup) -> AnySetup:
        """Returns the set-up that should really be played, if working that out is slow."""
        return setup

    def deal(self, account: Account, setup: AnySetup) -> Deal:
        """Decides how a new game begins. Raises BadInputError if this person may not play it."""
        return Deal(replace(setup, is_sealed=False), Advantages(knew_seed=setup.seed is not None))

    def resume(self, account: Account, entry: Entry) -> Advantages:
        """Returns the advantages with which a stored game goes on."""
        return Advantages(knew_seed=not (entry.ranked or entry.was_ranked_until_hint), took_hint=entry.took_hint)

    # During a game.

    def is_ranked(self, game: AnyGame, advantages: Advantages) -> bool:
        """Returns whether a game counts: standard rules from the start, at most one person, and no help."""
        return not self.why_unranked(game, advantages)

    def why_unranked(self, game: AnyGame, advantages: Advantages) -> str:
        """Returns, in a few words, what keeps a game from counting. It is empty if the game counts."""
        setup, rules = game.setup, game.rules
        needs_score = len(rules.seats) == 1 and setup.stage is None  # such a game is ranked by nothing else
        reasons = {
            "a retry": bool(setup.opening) or setup.is_retry,
            "you took a hint": advantages.took_hint,
            "not the standard game": not setup.is_standard or setup.is_reseated,
            "two people played": len(setup.people) > 1,
            "a practice try": advantages.is_practice,
            "you chose the seed": advantages.knew_seed,
            "it ended with no score": needs_score and game.is_over() and rules.score(game.view) is None,
        }
        return next((reason for reason, holds in reasons.items() if holds), "")

    def note_move(self, account: Account, game: AnyGame, advantages: Advantages) -> None:
        """Hears of each move and each hint, even a guest's, before it is shown."""

    def cost_of_hint(self, setup: AnySetup) -> str:
        """Returns a warning, if a hint would cost more than this one game's rank. The player must then ask twice."""
        return ""

    def is_too_late(self, account: Account, setup: AnySetup) -> bool:
        """Returns whether the time in which the game could count has passed."""
        return False

    def caption(self, setup: AnySetup, view: Opaque) -> str:
        """Returns a few words for the header."""
        return ""

    def status(self, setup: AnySetup, view: Opaque) -> str:
        """Returns a line to go under the board, and under the result."""
        return ""

    def ways_out(self, setup: AnySetup) -> dict[str, Visit]:
        """Returns where plain mode should go if the player types one of these words in place of a move."""
        return {}

    def check_spectator(self, spectator: Account, setup: AnySetup) -> None:
        """Raises ArcadeError if that person may not watch the game."""

    # After a game.

    def store_result(self, db: Connection, owner: int, game_id: int, game: AnyGame) -> Placing | None:
        """Counts a ranked game in the player's standing, in the transaction that stores its last move."""
        setup, scoring, placing = game.setup, game.rules.scoring, None
        standing, outcome = Standing(db, owner, setup.mode), game.rules.outcome(game.view)
        if setup.stage:
            return None  # it is judged by its review
        if not setup.people:
            standing.count_watched(str(outcome))
            return None
        if outcome == setup.side:
            placing = standing.count_win(game_id, setup.side)
        if scoring and (score := game.rules.score(game.view)) is not None:
            placing = standing.count_score(score, scoring.lower_is_better)
        return placing

    def store_review(self, db: Connection, owner: int, game_id: int, setup: AnySetup, review: AnyReview) -> None:
        """Stores what a ranked game's review has earned, in the transaction that stores its mistakes."""

    def award_stars(self, account: Account, setup: AnySetup, review: AnyReview) -> list[Star]:
        """Returns the stars that a ranked game could earn, and notes those that it has."""
        return []

    def lines_to_share(self, ending: Ending) -> list[str]:
        """Returns something to paste to friends."""
        return []

    def next_steps(self, ending: Ending) -> list[Step]:
        """Returns what can come next, the likeliest first."""
        return [Step(AGAIN, "play again", Visit("play", {"setup": ending.setup.afresh()}))]

    # On the screens that all modes share.

    def menu_note(self, account: Account) -> str:
        """Returns a few words on how the player stands, to follow the mode's name on the menu."""
        return ""

    def pause(self, account: Account) -> Pause | None:
        """Returns where Continue should lead, if the player has left off between two of this mode's games."""
        return None

    def invitation(self, account: Account) -> Step | None:
        """Returns the game to play next, if the menu leads with this mode."""
        return None

    def headlines(self, account: Account) -> dict[str, str]:
        """Returns the figures that the player can be proud of, by name."""
        return {}

    def score_tables(self, account: Account, day: str, game: str | None) -> list[ScoreTable]:
        """Returns the mode's score tables, still empty. With a game's name, only those of that game."""
        return []


def mode_of(modes: Sequence[Mode], setup: AnySetup) -> Mode:
    """Returns the mode that a game is played in. Where two own it, the later one is the more particular."""
    return next((mode for mode in reversed(modes) if mode.owns(setup)), Mode())
