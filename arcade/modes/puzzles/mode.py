"""The sets of puzzles: a run, which is found in play on stages, and the mistakes in the player's own games."""

from abc import ABC, abstractmethod
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace

from arcade.engine.dice import Draws, fresh_seed
from arcade.engine.game import Game
from arcade.engine.setup import AnySetup
from arcade.errors import BadInputError
from arcade.modes.puzzles.finder import Puzzle, clear_positions, turns_needed
from arcade.narration.coaching import turns_to_see
from arcade.play.account import Account
from arcade.play.game_type import AnyGameType
from arcade.play.generator import NoStageError, generate
from arcade.play.history import finished_game, moves_before
from arcade.play.mode import Mode
from arcade.play.reviews import review_games
from arcade.play.stages import tour_setup
from arcade.rules.protocol import Move
from arcade.store.mode_states import Mistake, count_right, mistakes_due
from arcade.store.scores import Measure, ScoreTable, Standing, best_count
from arcade.store.user_files import tour_of

PUZZLES = "puzzles"  # the name of their score table
WARM_UPS = 3  # after so many, a puzzle must be one that every rule of thumb gets wrong
MISSES = 3
_LOOKS = (1, 2, 3, 3, 3, 3, 3, 3, 3)  # how many turns ahead one must look, for each of the first puzzles
FURTHEST_LOOK = 4  # the rest need this many, or more
_FIRST_MARGIN, _SHRINKING = 0.25, 0.85  # each puzzle aims at a narrower margin than the last
_MOST_STAGES, _TRIES_ON_A_STAGE = 8, 8
_GENERATED_STAGES = 64  # of each game: few enough that the generator remembers them, for all a server's players
_REVIEWED_AT_ONCE = 10  # of the games whose mistakes have not been kept


class Puzzles(Mode):
    """A puzzle is judged and never played out, so this mode has only the best run to show."""

    def headlines(self, account: Account) -> dict[str, str]:
        best = max(best_count(account.library, PUZZLES), account.memory.get(PUZZLES, 0))
        return {"Best puzzle run": f"{best} solved"}

    def score_tables(self, account: Account, day: str, game: str | None) -> list[ScoreTable]:
        return [] if game else [ScoreTable(PUZZLES, PUZZLES, Measure.RUN)]


class PuzzleSet(ABC):
    """A source of puzzles, with the count of those that were solved and missed."""

    title: str

    def __init__(self, account: Account) -> None:
        self._account = account
        self.solved = self.missed = 0

    @abstractmethod
    def find_next(self) -> Puzzle | None:
        """Returns the next puzzle, if there is one. It may have to solve a stage, so it belongs on a worker."""

    @abstractmethod
    def store(self, puzzle: Puzzle, is_right: bool) -> None:
        """Stores what an answer has earned. It belongs on the store's worker."""

    @abstractmethod
    def ending(self) -> str:
        """Returns what to say when there are no more."""

    def note_answer(self, puzzle: Puzzle, move: Move) -> bool:
        """Counts an answer, and returns whether it is right."""
        is_right = puzzle.is_right(move)
        if is_right:
            self.solved += 1
        else:
            self.missed += 1
        return is_right

    def is_over(self) -> bool:
        """Returns whether the answers so far have ended it."""
        return False

    def tally(self) -> str:
        """Returns how it is going."""
        return f"{self.solved} solved, {self.missed} missed"


class Run(PuzzleSet):
    """Puzzles from each game in turn, which need ever longer looks ahead, until three are missed."""

    title = "Puzzles"

    def __init__(self, account: Account, seed: int | None = None) -> None:
        """Begins a run. One from a chosen seed is the same every time, and so is no score."""
        super().__init__(account)
        self._is_ranked, self._seed = seed is None, fresh_seed() if seed is None else seed
        self._game_types = [game_type for game_type in account.catalog if tour_of(game_type.name)]
        self._seen: set[object] = set()
        self._found = 0

    def find_next(self) -> Puzzle | None:
        """If no game has one of the right depth, any will do, so that a run ends only by its misses."""
        look = _LOOKS[self._found] if self._found < len(_LOOKS) else FURTHEST_LOOK
        puzzle = self._search(looks=[look]) or self._search(looks=range(1, FURTHEST_LOOK + 1))
        if puzzle:
            self._seen.add(puzzle.likeness())
            self._found += 1
        return puzzle

    def _search(self, looks: Sequence[int]) -> Puzzle | None:
        """Returns a puzzle that needs one of those looks ahead. A game that has none gives its turn to the next."""
        draws = Draws(self._seed, f"puzzle {self._found}")
        for skipped in range(len(self._game_types)):
            game_type = self._game_types[(self._found + skipped) % len(self._game_types)]
            for puzzle in self._candidates(game_type, draws):
                turns = turns_needed(game_type, puzzle)
                if turns and min(turns, FURTHEST_LOOK) in looks:
                    return puzzle._replace(turns=turns)
        return None

    def _candidates(self, game_type: AnyGameType, draws: Draws) -> Iterator[Puzzle]:
        """Yields a few new positions from each of several stages, those nearest the wanted margin first."""
        aim = _FIRST_MARGIN * _SHRINKING**self._found
        for setup in self._stages(game_type, draws):
            positions = clear_positions(game_type, setup, draws, is_warm_up=self._found < WARM_UPS)
            new = {each.likeness(): each for each in positions if each.likeness() not in self._seen}
            yield from sorted(new.values(), key=lambda each: abs(each.margin() - aim))[:_TRIES_ON_A_STAGE]

    def _stages(self, game_type: AnyGameType, draws: Draws) -> Iterator[AnySetup]:
        """Yields stages of the Tour, ever further along it. Every other puzzle tries a generated one first."""
        if self._found >= WARM_UPS and self._found % 2:
            with suppress(NoStageError):
                yield game_type.trusted_stage(generate(game_type, draws.between(1, _GENERATED_STAGES)), PUZZLES)
        stops = tour_of(game_type.name)
        for attempt in range(_MOST_STAGES):
            furthest = min(len(stops), 2 + self._found + attempt)
            yield tour_setup(self._account.catalog, draws.pick(stops[furthest // 3 : furthest]))

    def store(self, puzzle: Puzzle, is_right: bool) -> None:
        if is_right and self._is_ranked:
            memory = self._account.memory
            best = memory[PUZZLES] = max(memory.get(PUZZLES, 0), self.solved)
            self._account.keep(PUZZLES, lambda db, player: Standing(db, player, PUZZLES).count_best(best))

    def is_over(self) -> bool:
        return self.missed >= MISSES

    def tally(self) -> str:
        return f"{self.solved} solved, {self.missed} of {MISSES} missed"

    def ending(self) -> str:
        ending = f"The run is over, with {self.solved} solved."
        return ending if self._is_ranked else f"{ending} With a seed, it is no score."


class OwnMistakes(PuzzleSet):
    """The costliest choices of the player's own games, until each has been put right on two different days."""

    title = "Your mistakes"

    def __init__(self, account: Account, modes: Sequence[Mode]) -> None:
        super().__init__(account)
        self._modes = modes
        self._due: list[Mistake] | None = None

    def find_next(self) -> Puzzle | None:
        account = self._account
        if self._due is None:
            review_games(account, self._modes, account.library.latest_unstudied(_REVIEWED_AT_ONCE))
            self._due = mistakes_due(account.library, account.venue.today())
        while self._due:
            mistake = self._due.pop(0)
            with suppress(BadInputError):  # a game that has been damaged since
                game = finished_game(account, mistake.game_id)
                setup = replace(game.setup.afresh(), opening=moves_before(game, mistake.choice))
                game_type, view = account.catalog[game.rules.name], Game(setup).view
                coach = game_type.coach(game.rules)
                turns = turns_to_see(coach, game_type.narrator(setup), view)
                return Puzzle(setup, coach.worths(view), turns, mistake.id)
        return None

    def store(self, puzzle: Puzzle, is_right: bool) -> None:
        mistake_id, today = puzzle.mistake_id, self._account.venue.today()
        if is_right and mistake_id:
            self._account.keep(mistake_id, lambda db, player: count_right(db, player, mistake_id, today))

    def ending(self) -> str:
        if self._account.is_guest():
            return "A guest's games are not kept, so neither are their mistakes."
        if self.solved + self.missed:
            return f"That is all for now: {self.tally()}. Each comes back until you get it right on two days."
        return "No mistakes are waiting. Play a game, or come back tomorrow."
