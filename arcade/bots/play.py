"""Plays one game with bots in its seats, and keeps each bot's track record: its forfeits, and the time it took."""

import time
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import NamedTuple

from arcade.analysis.figures import view_figures
from arcade.bots.entrants import NOTHING_TO_RUN, Entrant
from arcade.bots.program import ForfeitError, Program
from arcade.engine.dice import SEED, Draws
from arcade.engine.game import AnyGame, Game
from arcade.engine.players import Person
from arcade.engine.record import Record, write_replay
from arcade.engine.setup import AnySetup
from arcade.errors import ArcadeError
from arcade.play.game_type import AnyGameType
from arcade.rules.protocol import Move, Seat
from arcade.store.files import make_folder

MOST_CHOICES = 2000  # a quest can be played for ever
_BUDGET_SECONDS, _BUDGET_GAMES = 60, 1000
_FREE_SECONDS_TO_START = 1.0  # a bot is started again after each forfeit, and that is not time spent in thought
_FIRST_FORFEITS = 25  # a bot that forfeits this many games, and finishes none, is stopped
_SECONDS_WITHOUT_A_MOVE = 15  # and so is one that has still to make a legal move after this long
_MOST_CRASHES_KEPT = 5


class OverBudgetError(ArcadeError):
    """The bot has used all its time for the run. The game in play counts for nothing."""


class Trial(NamedTuple):
    """The settings of a run, which are the same for every bot."""

    game_type: AnyGameType
    setup: AnySetup
    games: int
    seed: int
    move_seconds: float
    is_trusted: bool
    folder: Path | None = None  # for the replays and the feedback

    @property
    def budget(self) -> float:
        """Returns the seconds that a bot has for all its moves. More games, or more time for a move, make it longer."""
        return _BUDGET_SECONDS * max(1, self.games / _BUDGET_GAMES) * max(1, self.move_seconds)

    def seeds(self) -> Iterator[int]:
        """Returns a seed for each game. A shorter trial has the same first games."""
        draws = Draws(self.seed, "bots")
        return (draws.between(SEED.low, SEED.high) for _ in range(self.games))

    def save(self, played: "Played", folder_name: str, game_number: int) -> None:
        """Writes a finished game as a replay file, if the run keeps its games."""
        if not played.crash and (path := self.replay_path(folder_name, game_number)):
            make_folder(path.parent)
            path.write_text(write_replay(Record.of(played.game)), encoding="utf-8")

    def replay_path(self, folder_name: str, game_number: int) -> Path | None:
        """Returns where a game is kept, if it is."""
        return self.folder and self.folder / folder_name / f"{game_number:0{len(str(self.games))}}.json"


class Crash(NamedTuple):
    """A forfeit, with all that a student needs to mend it."""

    cause: str
    game_number: int
    choice: int
    view: Mapping[str, object]
    choices: Sequence[Move]
    traceback: str
    output: str


@dataclass
class TrackRecord:
    """One bot's record. Its size does not depend on the number of games."""

    moves: int = 0
    finished: int = 0
    forfeits: int = 0
    crashes: list[Crash] = field(default_factory=list)  # the first with each cause
    seconds: float = 0.0
    is_over_budget: bool = False
    uses_solver: bool = False

    @property
    def first_cause(self) -> str | None:
        """Returns why it first forfeited, if it did."""
        return self.crashes[0].cause if self.crashes else None

    @property
    def never_ran(self) -> bool:
        """Returns whether it was asked for a move, and never made a legal one."""
        return self.forfeits > 0 and self.moves == 0

    @property
    def is_stopped(self) -> bool:
        """Returns whether it is to play no more games."""
        always_forfeits = self.forfeits >= _FIRST_FORFEITS and self.finished == 0
        is_stuck = self.never_ran and self.seconds > _SECONDS_WITHOUT_A_MOVE
        return always_forfeits or is_stuck or self.is_over_budget

    def note_forfeit(self, crash: Crash) -> None:
        """Counts a game that it forfeited."""
        self.forfeits += 1
        self._keep(crash)

    def include(self, other: "TrackRecord") -> None:
        """Adds the same bot's record against another opponent."""
        self.moves += other.moves
        self.finished += other.finished
        self.forfeits += other.forfeits
        self.is_over_budget |= other.is_over_budget
        self.uses_solver |= other.uses_solver
        for crash in other.crashes:
            self._keep(crash)

    def _keep(self, crash: Crash) -> None:
        if len(self.crashes) < _MOST_CRASHES_KEPT and all(crash.cause != kept.cause for kept in self.crashes):
            self.crashes.append(crash)


class Bot:
    """An entrant at play. A program is shown only the view; a built-in player is trusted with no more."""

    def __init__(self, entrant: Entrant, trial: Trial) -> None:
        self.name = entrant.name
        self.track_record = TrackRecord()
        self._budget, self._is_missing = trial.budget, entrant.is_missing
        self._program = Program(entrant, trial.move_seconds, trial.is_trusted, trial.seed) if entrant.main else None
        self._player = trial.game_type.player(entrant.name, trial.setup.rules)

    def choose(self, game: AnyGame) -> Move:
        """Returns its move. Raises ForfeitError if it has none, and OverBudgetError if its time is used up."""
        if self._is_missing:
            raise ForfeitError(NOTHING_TO_RUN)
        if game.choices_made >= MOST_CHOICES:
            raise ForfeitError(f"{self.name}: it had not finished after {MOST_CHOICES:,} choices")
        if self._program:
            move = self._ask(self._program, game)
        else:
            move = Draws(game.seed, f"bot {len(game.moves)}").pick(self._player.candidates(game.view))
        self.track_record.moves += 1
        return move

    def _ask(self, program: Program, game: AnyGame) -> Move:
        if self.track_record.seconds > self._budget:
            self.track_record.is_over_budget = True
            raise OverBudgetError(f"{self.name} has used its {self._budget:,.0f} seconds")
        view, choices = view_figures(game), game.rules.choices(game.view)
        clock_starts = time.monotonic() + (0 if program.is_running else _FREE_SECONDS_TO_START)
        try:
            return program.choose(view, choices)
        finally:
            self.track_record.seconds += max(0.0, time.monotonic() - clock_starts)
            self.track_record.uses_solver |= program.uses_solver

    def take_output(self) -> str:
        """Returns what it has printed since this was last asked."""
        return self._program.take_output() if self._program else ""

    def close(self) -> None:
        """Ends its process, if it has one."""
        if self._program:
            self._program.close()


class Played(NamedTuple):
    """A game that is over, or has been forfeited by the seat whose turn it is."""

    game: AnyGame
    crash: Crash | None = None
    output: str = ""  # what the bots printed in a game that is over

    def payoff(self, seat: Seat) -> float:
        """Returns what it was worth to a seat."""
        if self.crash:
            return float(seat != self.game.turn)
        return self.game.rules.payoff(self.game.rules.outcome(self.game.view), seat)


def play(setup: AnySetup, seed: int, bots: Mapping[Seat, Bot], game_number: int = 1) -> Played:
    """Plays a game, and notes it in each track record. A bot sits as a person would, so a review judges its moves."""
    for seat, bot in bots.items():
        setup = setup.with_player(seat, Person(f"{bot.name} (bot)", setup.rules))
    game = Game(replace(setup, seed=seed))
    game.run()
    while game.turn:
        bot = bots[game.turn]
        try:
            game.play(bot.choose(game))
        except ForfeitError as error:
            view, choices = view_figures(game), game.rules.choices(game.view)
            output = error.output or bot.take_output()
            crash = Crash(str(error), game_number, game.choices_made + 1, view, choices, error.traceback, output)
            bot.track_record.note_forfeit(crash)
            return Played(game, crash)
        game.run()
    for bot in bots.values():
        bot.track_record.finished += 1
    return Played(game, output="".join(bot.take_output() for bot in bots.values()))
