"""Everything that a game starts from."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any, Generic, Self

from arcade.engine.players import Person, Player
from arcade.engine.stage import Stage
from arcade.rules.options import Options
from arcade.rules.protocol import Move, Opaque, Rules, Seat, State


@dataclass(frozen=True)
class Setup(Generic[State]):
    """Rules, a player for each seat that has choices, a seed, and any opening moves."""

    rules: Rules[State]
    players: Mapping[Seat, Player[State]]
    seed: int | None = None  # None leaves it to chance
    opening: tuple[Move, ...] = ()  # throws and choices that are made before anybody plays

    # Only retries and dailies use these.
    is_retry: bool = False  # it plays on from a choice of a finished game
    daily: bool = False
    date: str | None = None  # of a daily game, if it is not simply today's
    is_past_day: bool = False  # that date was asked for after it was over
    is_sealed: bool = False  # a server's daily that others have still to play: its seed and secrets are not told

    # How it was asked for, which is what a record keeps.
    mode: str = ""  # the label under which it is stored, which also names its score tables
    mode_state: Mapping[str, Any] = field(default_factory=dict)  # what its mode remembers, as JSON can hold it
    options: Options = field(default_factory=dict)
    stage: Stage | None = None
    is_standard: bool = True  # no house rule is changed
    is_reseated: bool = False  # its players are not those that the options imply

    @cached_property
    def people(self) -> tuple[Seat, ...]:
        """Returns the seats whose moves come from outside."""
        return tuple(seat for seat in self.rules.seats if isinstance(self.players.get(seat), Person))

    @property
    def side(self) -> Seat:
        """Returns the seat that a review speaks for: the first person's, or else the first of all."""
        return (self.people or self.rules.seats)[0]

    def opponents(self) -> list[Player[State]]:
        """Returns the computer players that somebody is playing against."""
        if not self.people:
            return []
        return [player for seat, player in self.players.items() if seat not in self.people]

    def with_player(self, seat: Seat, player: Player[State]) -> Self:
        """Returns the same set-up with somebody else in one seat."""
        return replace(self, players={**self.players, seat: player}, is_reseated=True)

    def afresh(self) -> Self:
        """Returns the same set-up for another game, with new dice."""
        return replace(self, seed=None, daily=False, date=None, is_past_day=False, mode_state={})


AnySetup = Setup[Opaque]
