"""A game in progress: the rules, a seed, and the moves so far."""

from collections import Counter
from collections.abc import Callable, Iterable
from typing import Any, Generic, NamedTuple

from arcade.engine.dice import throw
from arcade.errors import IllegalMoveError
from arcade.rules.protocol import CHANCE, Chances, Move, Rules, Seat, State, evenly


class Beat(NamedTuple, Generic[State]):
    """One thing to show: a choice or a throw, with the throws that complete it. It holds no secret."""

    before: State
    choice: Move | None
    after: State


class Match(Generic[State]):
    """The only holder of the true state. Everyone else gets views, as beats."""

    def __init__(self, game: Rules[State], seed: int, moves: Iterable[Move] = ()) -> None:
        """Starts a game, or rebuilds one from recorded moves, checking each against the rules."""
        self.game = game
        self.seed = seed
        self.moves: list[Move] = []
        self.beats: list[Beat[State]] = []
        self.human_choices = 0
        self._state = game.start()
        self._turn = game.turn(self._state)
        self.view = game.view(self._state)
        self._thrown: Counter[str] = Counter()
        self._beat_is_open = False
        for number, move in enumerate(moves, start=1):
            try:
                self._make(move)
            except IllegalMoveError as error:
                raise IllegalMoveError(f"move {number}: {error}") from None

    def turn(self) -> Seat | None:
        return self._turn

    def is_over(self) -> bool:
        return self.turn() is None

    def awaits_human(self) -> bool:
        return self.turn() in self.game.humans()

    def play(self, move: Move) -> Beat[State]:
        """Makes a seat's choice."""
        if self.turn() == CHANCE:
            raise IllegalMoveError("it is the dice's turn")
        self._make(move)
        return self._complete_beat()

    def advance(self, best_move: Callable[[State], Move] | None = None) -> Beat[State]:
        """Lets the dice or the computer move. A perfect computer needs the solver's `best_move`."""
        if self.is_over():
            raise IllegalMoveError("the game is over")
        if self.turn() == CHANCE:
            self._throw(self.game.chances(self._state))
        elif best_move:
            self._make(best_move(self.view))
        else:
            self._throw(evenly(self.game.computer_choices(self.view)))
        return self._complete_beat()

    def _complete_beat(self) -> Beat[State]:
        while self._beat_is_open:
            self._throw(self.game.chances(self._state))
        return self.beats[-1]

    def _stream(self) -> str:
        turn = self.turn()
        return self.game.stream(self._state) if turn == CHANCE else f"computer {turn}"

    def _throw(self, chances: Chances) -> None:
        stream = self._stream()
        self._make(throw(self.seed, stream, self._thrown[stream], chances))

    def _make(self, move: Move) -> None:
        state = self.game.apply(self._state, move)
        chosen = self.turn() != CHANCE
        self.human_choices += self.awaits_human()
        self._thrown[self._stream()] += 1
        self.moves.append(move)
        self._state, self._turn = state, self.game.turn(state)
        before, self.view = self.view, self.game.view(state)
        if self._beat_is_open:
            self.beats[-1] = self.beats[-1]._replace(after=self.view)
        else:
            self.beats.append(Beat(before, move if chosen else None, self.view))
        self._beat_is_open = self.turn() == CHANCE and (chosen or self.game.mid_turn(state))


AnyMatch = Match[Any]
AnyBeat = Beat[Any]
