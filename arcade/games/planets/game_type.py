"""The voyage's options, and where its parts are.

`play/game_type.py` explains each method. A part is imported when it is first needed, so that the arcade starts quickly.
"""

from collections.abc import Mapping

from arcade.analysis.coach import Coach, Progress
from arcade.engine.dice import Draws
from arcade.engine.players import PERSON, Player
from arcade.engine.setup import Setup
from arcade.engine.stage import Fields
from arcade.games.planets import stage
from arcade.games.planets.stage import FUEL
from arcade.narration.narrator import Narrator
from arcade.play.game_type import GameType
from arcade.rules.options import Options
from arcade.rules.planets.voyage import CAPTAIN, Voyage, VoyageState
from arcade.rules.protocol import Rules, Seat


class VoyageType(GameType[VoyageState]):
    """The Habitable Planet."""

    name = Voyage.name
    title = "The Habitable Planet"
    tagline = "Find life before everyone you know grows old."
    look = "arcade.games.planets.look:VoyageLook"
    house_rules = (FUEL,)
    stage_keys = stage.KEYS
    daily_name = "voyage"
    helper = "crew"

    def rules(self, options: Options) -> Voyage:
        return Voyage(FUEL.of(options))

    def seating(self, options: Options) -> Mapping[Seat, str]:
        return {CAPTAIN: PERSON}

    def chore(self, view: VoyageState) -> str | None:
        quest = view.open_quest()
        return quest.title if quest else None

    def read_stage(self, fields: Fields) -> tuple[Voyage, Mapping[Seat, str]]:
        return stage.read(fields), {CAPTAIN: PERSON}

    def stage_warnings(self, rules: Rules[VoyageState]) -> list[str]:
        assert isinstance(rules, Voyage)
        return stage.warnings(rules)

    def draft_stage(self, draws: Draws) -> str:
        return stage.draft(draws)

    def own_players(self, rules: Rules[VoyageState]) -> list[Player[VoyageState]]:
        from arcade.games.planets.players import NAVIGATORS

        return [navigator(name, rules) for name, navigator in NAVIGATORS.items()]

    def rules_of_thumb(self, seat: Seat) -> tuple[str, ...]:
        from arcade.games.planets.players import NAVIGATORS

        return tuple(NAVIGATORS)

    def solve(self, rules: Rules[VoyageState], progress: Progress) -> Coach[VoyageState]:
        from arcade.games.planets.solver import VoyageCoach

        return VoyageCoach(rules, progress)

    def narrator(self, setup: Setup[VoyageState], words: bool = False) -> Narrator[VoyageState]:
        from arcade.games.planets.stage_words import StageNarrator
        from arcade.games.planets.words import VoyageNarrator

        return (StageNarrator if setup.stage else VoyageNarrator)(setup, words)
