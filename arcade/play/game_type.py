"""One of the arcade's games, without its looks: its options, rules, players, solver and words."""

from abc import ABC, abstractmethod
from collections.abc import Mapping
from dataclasses import replace
from functools import cached_property, partial
from itertools import product
from typing import ClassVar, Generic, cast

from arcade.analysis.coach import Coach, Progress
from arcade.analysis.solutions import Solutions
from arcade.engine.dice import Draws
from arcade.engine.game import Game
from arcade.engine.players import PERFECT, PERSON, RANDOM, Perfect, Person, Player, RandomPlayer
from arcade.engine.record import Record
from arcade.engine.setup import Setup
from arcade.engine.stage import COMMON_KEYS, Fields, Stage, tidied
from arcade.errors import BadInputError
from arcade.narration.narrator import Narrator
from arcade.rules.options import Choice, Option, Options
from arcade.rules.protocol import Move, Opaque, Rules, Seat, State
from arcade.text import printable, quoted
from arcade.width import clipped

_OWN_STAGE = "stage"  # the first word of the label of a stage that is not the arcade's own
_LONGEST_NAME = 36


class GameType(ABC, Generic[State]):
    """Turns options into set-ups, and makes the game's other parts. It imports each part when that is first needed."""

    name: ClassVar[str]
    title: ClassVar[str]
    tagline: ClassVar[str]
    look: ClassVar[str]  # where its scene and pictures are, as "module:Class"; see `arcade.screens.look`
    ways: ClassVar[tuple[Choice, ...]] = ()  # the options that pick a way to play; each way has its own tables
    house_rules: ClassVar[tuple[Option, ...]] = ()  # the options whose change leaves a game unranked
    has_solver: ClassVar[bool] = True
    daily_name: ClassVar[str | None] = None  # what one game is called, if there is a daily one
    options_for_two: ClassVar[Options | None] = None  # for a match between two people, if it has them
    stage_keys: ClassVar[tuple[str, ...]] = ()  # what its stage files may say, if it has stages
    stand_in: ClassVar[str] = RANDOM  # who moves in such a match for somebody who is late
    helper: ClassVar[str] = ""  # who can take a `chore` over, in one word; its first letter is the key that asks

    def __init__(self) -> None:
        self.solutions = Solutions(self.solve)

    # What a game fills in.

    @abstractmethod
    def rules(self, options: Options) -> Rules[State]:
        """Returns the rules that these options ask for."""

    @abstractmethod
    def seating(self, options: Options) -> Mapping[Seat, str]:
        """Returns the name of the player in each seat that has choices."""

    @abstractmethod
    def narrator(self, setup: Setup[State], words: bool = False) -> Narrator[State]:
        """Returns the game in words."""

    def solve(self, rules: Rules[State], progress: Progress) -> Coach[State] | None:
        """Solves the game. Everybody else asks `solutions`, which remembers."""
        return None

    def mode(self, options: Options) -> str:
        """Returns the name of this way to play. By default, the game's name and each way that is not the usual one."""
        unusual = (way.labels[options[way.name]] for way in self.ways if options[way.name] != way.default)
        return " ".join([self.name, *unusual]).lower()

    def own_players(self, rules: Rules[State]) -> list[Player[State]]:
        """Returns the computer's levels and the rules of thumb."""
        return []

    def rules_of_thumb(self, seat: Seat) -> tuple[str, ...]:
        """Returns the names of the simple strategies for that seat."""
        return ()

    def chore(self, view: State) -> str | None:
        """Returns the kind of side task that is in hand, if any.

        On a stage, how it is played cannot change who wins.
        """
        return None

    def figures_on_card(self, rules: Rules[State], view: State, move: Move) -> tuple[float, ...]:
        """Returns what a move's card says of the next turn, as figures of which more is better.

        No puzzle hinges on them.
        """
        return ()

    def read_stage(self, fields: Fields) -> tuple[Rules[State], Mapping[Seat, str]]:
        """Returns the rules and the seating that a stage's keys describe.

        Raises BadInputError with the place and the cause.
        """
        raise BadInputError(f"{self.name} has no stages")

    def vet_stage(self, rules: Rules[State]) -> None:
        """Raises BadInputError for what it takes a solver to see. The arcade's own stages are spared this."""

    def stage_warnings(self, rules: Rules[State]) -> list[str]:
        """Returns what is legal in a stage, but is probably not what its author meant."""
        return []

    def draft_stage(self, draws: Draws) -> str:
        """Returns the keys of a random stage, as TOML. Most are dull, and the generator throws those away."""
        raise BadInputError(f"{self.name} has no stages")

    def check_flags(self, given: Options) -> None:
        """Raises BadInputError if these options make no sense together on a command line."""

    # What shared code asks.

    @property
    def options(self) -> tuple[Option, ...]:
        """All the options, in the order in which they are shown and stored."""
        return *self.ways, *self.house_rules

    def setup(self, given: Mapping[str, object] | None = None, seed: int | None = None) -> Setup[State]:
        """Returns the set-up that some options ask for.

        Raises BadInputError for one that is unknown or out of range.
        """
        given = given or {}
        for name in given:
            if name not in (option.name for option in self.options):
                raise BadInputError(f"{self.name} has no option {quoted(name)}")
        options = {option.name: option.check(given.get(option.name, option.default)) for option in self.options}
        rules = self.rules(options)
        players = {seat: self.player(name, rules) for seat, name in self.seating(options).items()}
        is_standard = all(options[rule.name] == rule.default for rule in self.house_rules)
        return Setup(rules, players, seed, mode=self.mode(options), options=options, is_standard=is_standard)

    def stage_setup(self, text: str) -> Setup[State]:
        """Returns the set-up of anybody's stage, from its TOML. Raises BadInputError with the place and the cause."""
        setup = self.trusted_stage(text, _OWN_STAGE)
        self.vet_stage(setup.rules)
        return replace(setup, mode=f"{_OWN_STAGE} {self.title_of(setup)}")

    def trusted_stage(self, text: str, label: str) -> Setup[State]:
        """Returns the set-up of a stage that is the arcade's own, or has been played, and so needs no vetting."""
        fields = Fields.parse(text)
        fields.word("game", [self.name])
        fields.allow_only((*COMMON_KEYS, *self.stage_keys))
        stage = Stage(text, tidied(fields.text("name")), tidied(fields.text("about", "")))
        if not stage.name:
            raise fields.refusal("name", "the name is empty")
        rules, seating = self.read_stage(fields)
        players = {seat: self.player(name, rules) for seat, name in seating.items()}
        return Setup(rules, players, mode=label, stage=stage, is_standard=not label.startswith(_OWN_STAGE))

    def title_of(self, setup: Setup[State]) -> str:
        """Returns what a game is called on screen: its stage's name, if it has one."""
        return clipped(setup.stage.name, _LONGEST_NAME) if setup.stage else self.title

    def player(self, name: str, rules: Rules[State]) -> Player[State]:
        """Returns the built-in player with that name. Any other name is a person's."""
        if name == PERFECT and self.has_solver:
            return Perfect(rules, partial(self._best_move, rules))
        built_in = [] if name == PERSON else [RandomPlayer(RANDOM, rules), *self.own_players(rules)]
        outsider = Person(printable(name[:_LONGEST_NAME]), rules)
        return next((player for player in built_in if player.name == name), outsider)

    def coach(self, rules: Rules[State]) -> Coach[State]:
        """Returns the solved game, however long that takes. Raises BadInputError if it has no solver."""
        coach = self.solutions.coach(rules)
        if coach is None:
            raise BadInputError(f"{self.name} has no solver")
        return coach

    def _best_move(self, rules: Rules[State], view: State) -> Move:
        return self.coach(rules).best_move(view)

    def ways_to_play(self) -> dict[str, Setup[State]]:
        """Returns a set-up for each value of the first of the `ways`, by its label in lower case."""
        first_ways = self.ways[:1]
        return {
            label.lower(): self.setup({way.name: value}) for way in first_ways for value, label in way.labels.items()
        }

    @cached_property
    def modes(self) -> list[Setup[State]]:
        """Every way to play by the standard rules."""
        names = [way.name for way in self.ways]
        setups: dict[str, Setup[State]] = {}
        for values in product(*(way.labels for way in self.ways)):
            setup = self.setup(dict(zip(names, values, strict=True)))
            setups.setdefault(setup.mode, setup)
        return list(setups.values())

    def rebuild(self, record: Record, mode: str | None = None) -> Game[State]:
        """Returns a recorded game, with each move checked against the rules. Raises BadInputError if one fails."""
        setup = self.setup(record.options) if record.stage is None else self._recorded_stage(record.stage, mode)
        if record.rules_version != setup.rules.version:
            theirs = quoted(record.rules_version)
            raise BadInputError(f"it uses version {theirs} of the rules, and this arcade has {setup.rules.version}")
        for seat, name in (record.players or {}).items():
            if seat in setup.rules.seats:
                setup = setup.with_player(seat, self.player(name, setup.rules))
        setup = replace(setup, seed=record.seed, opening=record.moves[: record.opening], is_retry=record.opening > 0)
        return Game(setup, record.moves[record.opening :])

    def _recorded_stage(self, text: str, mode: str | None) -> Setup[State]:
        try:
            return self.stage_setup(text) if mode is None else self.trusted_stage(text, mode)
        except BadInputError as error:
            raise BadInputError(f"its stage: {error}") from None

    def opaque(self) -> "GameType[Opaque]":
        """Returns this game type as shared code holds it. Only its own parts need to know its kind of state."""
        return cast("GameType[Opaque]", self)


AnyGameType = GameType[Opaque]
