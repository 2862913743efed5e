"""A game in progress: a set-up, a seed, and the moves so far."""

from collections import Counter
from collections.abc import Sequence
from typing import Generic, NamedTuple

from arcade.engine.dice import fresh_seed, throw
from arcade.engine.players import Player
from arcade.engine.setup import Setup
from arcade.errors import IllegalMoveError, TooSlowError
from arcade.rules.protocol import CHANCE, Chances, Move, Opaque, Seat, State, evenly

MOST_MOVES = 50_000  # throws included; some legal stages can take for ever, and so can a stubborn player


class Beat(NamedTuple, Generic[State]):
    """One thing to show: a choice or a throw, with the throws that complete it. It holds no secret."""

    before: State
    choice: Move | None
    after: State


class Game(Generic[State]):
    """Plays the rules with seeded dice. It alone holds the true state; others get views, without the secrets.

    Call `play` with a person's move, and `advance` or `run` for the moves of the dice and the computer.
    """

    def __init__(self, setup: Setup[State], moves: Sequence[Move] = ()) -> None:
        """Makes the opening moves, and then any recorded ones. Raises IllegalMoveError at the first bad one."""
        self.setup = setup
        self.rules = setup.rules
        self.seed = fresh_seed() if setup.seed is None else setup.seed
        self.moves: list[Move] = []
        self.beats: list[Beat[State]] = []
        self.choices_made = 0  # by people, since the opening
        self._state = self.rules.start()
        self.turn: Seat | None = self.rules.turn(self._state)
        self.view = self.rules.view(self._state)
        self._moves_by_stream: Counter[str] = Counter()  # how many moves each stream has made
        self._beat_is_open = False  # the last beat still lacks a throw
        self._replay(setup.opening)
        self.opening_beats = len(self.beats)
        self.choices_made = 0  # the opening's choices do not count
        self._replay(moves)

    def _replay(self, moves: Sequence[Move]) -> None:
        for move in moves:
            try:
                self._make(move)
            except IllegalMoveError as error:
                raise IllegalMoveError(f"move {len(self.moves) + 1}: {error}") from None

    def is_over(self) -> bool:
        """Returns whether the game has ended."""
        return self.turn is None

    def awaits_person(self) -> bool:
        """Returns whether the next move must come through `play`."""
        return self.turn in self.setup.people

    def mover(self) -> Player[State] | None:
        """Returns the player whose turn it is, or None on the dice's turn and at the end."""
        if self.turn is None or self.turn == CHANCE:
            return None
        return self.setup.players[self.turn]

    def play(self, move: Move) -> Beat[State]:
        """Makes a seat's choice. Raises IllegalMoveError, and changes nothing, if it is not legal."""
        if self.turn == CHANCE:
            raise IllegalMoveError("it is the dice's turn")
        self._stop_if_endless()
        self._make(move)
        return self._complete_beat()

    def advance(self) -> Beat[State]:
        """Throws the dice, or asks the player in the current seat."""
        if self.is_over():
            raise IllegalMoveError("the game is over")
        self._stop_if_endless()
        if player := self.mover():
            self._throw(evenly(player.candidates(self.view)))  # the dice choose among equally good moves
        else:
            self._throw(self.rules.chances(self._state))
        return self._complete_beat()

    def run(self) -> None:
        """Advances until a person is to move, or the game is over."""
        while not (self.is_over() or self.awaits_person()):
            self.advance()

    def _stop_if_endless(self) -> None:
        if len(self.moves) >= MOST_MOVES:
            raise TooSlowError(f"this game has not ended in {MOST_MOVES:,} moves, so it cannot go on")

    def _complete_beat(self) -> Beat[State]:
        while self._beat_is_open:
            self._throw(self.rules.chances(self._state))
        return self.beats[-1]

    def _stream(self) -> str:
        return self.rules.stream(self._state) if self.turn == CHANCE else f"computer {self.turn}"

    def _throw(self, chances: Chances) -> None:
        stream = self._stream()
        self._make(throw(self.seed, stream, self._moves_by_stream[stream], chances))

    def _make(self, move: Move) -> None:
        """Applies one move, and adds it to the moves and the beats."""
        state = self.rules.apply(self._state, move)
        before, choice = self.view, None if self.turn == CHANCE else move
        if self.awaits_person():
            self.choices_made += 1
        self._moves_by_stream[self._stream()] += 1
        self.moves.append(move)
        self._state = state
        self.turn = self.rules.turn(state)
        self.view = self.rules.view(state)
        self._add_to_beats(before, choice)

    def _add_to_beats(self, before: State, choice: Move | None) -> None:
        """Adds the move just made to the last beat, if that lacked a throw, and otherwise begins a new beat."""
        if self._beat_is_open:
            self.beats[-1] = self.beats[-1]._replace(after=self.view)
        else:
            self.beats.append(Beat(before, choice, self.view))
        self._beat_is_open = self.turn == CHANCE and (choice is not None or self.rules.mid_turn(self._state))


AnyGame = Game[Opaque]
