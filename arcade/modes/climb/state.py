"""How a run stands, and how that is written as JSON.

A run holds its own mountains, offers and dice, so neither leaving nor a new generator can change it. The names of its
fields and of the gifts are the stored format, which docs/formats.md describes.
"""

from collections.abc import Iterable, Mapping
from dataclasses import asdict, dataclass, field, replace
from enum import StrEnum, auto
from typing import Any, NamedTuple, Self

from arcade.analysis.coach import TOLERANCE
from arcade.modes.climb.gifts import GIFTS, Kit, KitDie
from arcade.modes.climb.keeping import Ticket
from arcade.modes.climb.mountains import Climb, GiftWorth, Mountain, Pick, gift_worths

EVEN_CHANCE = 0.5  # a loss is forgiven if the kit gave at least this chance,
FORGIVABLE = 0.03  # and less than this was lost to mistakes


class Phase(StrEnum):
    """What a run is waiting for."""

    CAMP = auto()  # a gift
    WORTH = auto()  # the player, who is looking at what each gift was worth
    RACE = auto()
    AFTER_RACE = auto()  # the player, who is looking at the verdict
    SUMMIT = auto()
    FALLEN = auto()
    GIVEN_UP = auto()


class Verdict(StrEnum):
    """What a race meant for its run."""

    WON = auto()
    TIED = auto()
    FORGIVEN = auto()
    LOST = auto()


class Result(NamedTuple):
    """A finished race of a run."""

    mountain: int
    verdict: Verdict
    chance: float  # at the start, with best play
    mistakes: float
    game_id: int | None


def is_even(chance: float) -> bool:
    """Returns whether a chance is high enough for a loss to be put down to bad luck."""
    return chance >= EVEN_CHANCE - TOLERANCE


def verdict_on(payoff: float, chance: float, mistakes: float) -> Verdict:
    """Judges a race, where a win pays 1 and a tie pays a half.

    >>> [verdict_on(0, chance, mistakes).name for chance, mistakes in [(0.5, 0.029), (0.49, 0), (0.9, 0.03)]]
    ['FORGIVEN', 'LOST', 'LOST']
    """
    if payoff == 1:
        return Verdict.WON
    if payoff > 0:
        return Verdict.TIED
    is_bad_luck = is_even(chance) and mistakes < FORGIVABLE
    return Verdict.FORGIVEN if is_bad_luck else Verdict.LOST


@dataclass(frozen=True)
class Run:
    """One player's way up one climb."""

    key: str  # tells its races from those of any other run
    climb: Climb
    dice_seed: int
    step: int  # see `keeping.Kept`
    kit: Kit = field(default_factory=Kit)
    kit_before: Kit = field(default_factory=Kit)  # as it was before the latest gift
    week: str = ""  # of a weekly climb
    why_unranked: str = ""
    phase: Phase = Phase.CAMP
    index: int = 0  # of the mountain
    picks: tuple[Pick, ...] = ()
    races: tuple[Result, ...] = ()
    is_first_try: bool = False  # at a weekly climb

    @property
    def level(self) -> int:
        """The climb's level, from 1."""
        return self.climb.level

    @property
    def seed(self) -> int:
        """The seed of the mountains and the offers."""
        return self.climb.seed

    @property
    def mountain(self) -> Mountain:
        """The mountain that the run has got to."""
        return self.climb.mountains[self.index]

    @property
    def lives(self) -> int:
        """How many lives are left."""
        return self.climb.lives - self.count(Verdict.LOST)

    @property
    def climbed(self) -> int:
        """How many mountains are behind the player."""
        return self.count(Verdict.WON)

    @property
    def points_lost(self) -> float:
        """The chance that mistakes have cost, over all the races."""
        return sum(race.mistakes for race in self.races)

    @property
    def is_over(self) -> bool:
        """Whether the run has ended, in any way."""
        return self.phase in (Phase.SUMMIT, Phase.FALLEN, Phase.GIVEN_UP)

    @property
    def is_ranked(self) -> bool:
        """Whether the run counts, as things stand."""
        return not self.why_unranked

    def count(self, verdict: Verdict) -> int:
        """Returns how many races have ended like that."""
        return sum(race.verdict is verdict for race in self.races)

    def with_gift(self, pick: Pick) -> Self:
        """Returns the run once a gift is taken."""
        kit = pick.given_to(self.kit)
        return replace(self, phase=Phase.WORTH, kit=kit, kit_before=self.kit, picks=(*self.picks, pick))

    def worths(self) -> list[GiftWorth]:
        """Returns what each gift of the latest offer was worth. It solves, so it belongs on a worker."""
        return gift_worths(self.climb, len(self.picks) - 1, self.kit_before, self.picks[-1])

    def moved_on(self) -> Self:
        """Returns the run once the player has seen what the gifts were worth, or the verdict on a race."""
        if self.climbed == len(self.climb.mountains):
            return replace(self, phase=Phase.SUMMIT)
        if self.lives == 0:
            return replace(self, phase=Phase.FALLEN)
        if self.climbed > self.index:
            return replace(self, phase=Phase.CAMP, index=self.climbed)
        return replace(self, phase=Phase.RACE)

    def ticket(self) -> Ticket:
        """Returns what marks a game as the race that is due."""
        return {
            "run": self.key,
            "race": len(self.races),
            "mountain": self.index + 1,
            "mountains": len(self.climb.mountains),
            "lives": self.lives,
            "is_ranked": self.is_ranked,
            "reruns_ties": True,
        }


def as_json(run: Run) -> dict[str, Any]:
    """Returns a run as it is stored, where a gift is known by its name."""
    mountains = [vars(each) | {"offer": [gift.name for gift in each.offer]} for each in run.climb.mountains]
    return vars(run) | {
        "climb": vars(run.climb) | {"mountains": mountains, "guide": _named(run.climb.guide)},
        "kit": asdict(run.kit),
        "kit_before": asdict(run.kit_before),
        "picks": _named(run.picks),
        "races": [race._asdict() for race in run.races],
    }


def _named(picks: Iterable[Pick]) -> list[tuple[str, int | None]]:
    return [(pick.gift.name, pick.target) for pick in picks]


def from_json(stored: Mapping[str, Any]) -> Run:
    """Returns the run that was stored."""
    climb = stored["climb"]
    mountains = tuple(map(_mountain, climb["mountains"]))
    return replace(
        Run(**stored),
        climb=replace(Climb(**climb), mountains=mountains, guide=_picks(climb["guide"])),
        kit=_kit(stored["kit"]),
        kit_before=_kit(stored["kit_before"]),
        phase=Phase(stored["phase"]),
        picks=_picks(stored["picks"]),
        races=tuple(Result(**race)._replace(verdict=Verdict(race["verdict"])) for race in stored["races"]),
    )


def _picks(pairs: Iterable[tuple[str, int | None]]) -> tuple[Pick, ...]:
    return tuple(Pick(GIFTS[name], target) for name, target in pairs)


def _kit(stored: Mapping[str, Any]) -> Kit:
    return replace(Kit(**stored), dice=tuple(KitDie(name, tuple(faces)) for name, faces in stored["dice"]))


def _mountain(stored: Mapping[str, Any]) -> Mountain:
    mountain = Mountain(**{name: _with_tuples(value) for name, value in stored.items()})
    return replace(mountain, offer=tuple(GIFTS[name] for name in stored["offer"]))


def _with_tuples(value: Any) -> Any:
    """Turns the lists that JSON gives back into tuples again."""
    return tuple(map(_with_tuples, value)) if isinstance(value, list) else value
