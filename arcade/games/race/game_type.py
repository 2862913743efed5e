"""The race's options, and where its parts are.

`play/game_type.py` explains each method. A part is imported when it is first needed, so that the arcade starts quickly.
"""

from collections.abc import Mapping

from arcade.analysis.coach import Coach, Progress
from arcade.engine.dice import Draws
from arcade.engine.players import PERSON, Player
from arcade.engine.setup import Setup
from arcade.engine.stage import Fields
from arcade.errors import BadInputError
from arcade.games.race import stage
from arcade.games.race.players import FURTHEST, ONE_DIE, Furthest, OneDie
from arcade.games.race.prospects import faces_of
from arcade.games.race.stage import LENGTH
from arcade.narration.narrator import Narrator
from arcade.play.game_type import GameType
from arcade.rules.options import Choice, Options
from arcade.rules.protocol import Move, Rules, Seat
from arcade.rules.race import RIDE_CARROTS, TORTOISE, Race, RaceState

RIDE = Choice("ride", {False: "Watch", True: "Ride"}, "ride the tortoise with two carrots, instead of watching", False)


class RaceType(GameType[RaceState]):
    """The Tortoise and the Hare."""

    name = Race.name
    title = "The Tortoise and the Hare"
    tagline = "Up a slippery mountain, for a pail of carrots."
    look = "arcade.games.race.look:RaceLook"
    ways = (RIDE,)
    house_rules = (LENGTH,)
    stage_keys = stage.KEYS

    def rules(self, options: Options) -> Race:
        return Race(LENGTH.of(options), carrots=RIDE_CARROTS if options[RIDE.name] else 0)

    def seating(self, options: Options) -> Mapping[Seat, str]:
        return {TORTOISE: PERSON} if options[RIDE.name] else {}

    def mode(self, options: Options) -> str:
        return "ride" if options[RIDE.name] else self.name

    def read_stage(self, fields: Fields) -> tuple[Race, Mapping[Seat, str]]:
        rules = stage.read(fields)
        return rules, {TORTOISE: PERSON} if rules.has_choices() else {}

    def vet_stage(self, rules: Rules[RaceState]) -> None:
        from arcade.games.race.endless import why_endless

        if why := why_endless(rules):
            raise BadInputError(why)

    def draft_stage(self, draws: Draws) -> str:
        return stage.draft(draws)

    def own_players(self, rules: Rules[RaceState]) -> list[Player[RaceState]]:
        return [OneDie(rules, lambda: self._best_single_die(rules)), Furthest(FURTHEST, rules)]

    def _best_single_die(self, rules: Rules[RaceState]) -> int:
        from arcade.games.race.solver import RaceCoach

        coach = self.coach(rules)
        assert isinstance(coach, RaceCoach)
        return coach.best_single_die()

    def rules_of_thumb(self, seat: Seat) -> tuple[str, ...]:
        return ONE_DIE, FURTHEST

    def figures_on_card(self, rules: Rules[RaceState], view: RaceState, move: Move) -> tuple[float, ...]:
        """Returns the share of this move's throws that reach the top, which its card shows."""
        assert isinstance(rules, Race)
        landings = [rules.landing(view.tortoise, gait) for gait in faces_of(rules, view, move)]
        return (landings.count(rules.length) / len(landings),)

    def solve(self, rules: Rules[RaceState], progress: Progress) -> Coach[RaceState]:
        from arcade.games.race.solver import RaceCoach

        return RaceCoach(rules, progress)

    def narrator(self, setup: Setup[RaceState], words: bool = False) -> Narrator[RaceState]:
        from arcade.games.race.stage_words import StageNarrator
        from arcade.games.race.words import RaceNarrator

        return (StageNarrator if setup.stage else RaceNarrator)(setup, words)
