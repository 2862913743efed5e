"""The voyage's options, and where its parts are."""

from collections.abc import Mapping
from typing import TYPE_CHECKING

from arcade.analysis.coach import Coach, Progress
from arcade.engine.players import PERSON, Player
from arcade.engine.setup import Setup
from arcade.narration.narrator import Narrator
from arcade.rules.options import Number, Options
from arcade.rules.planets.bodies import CLASSIC_FUEL
from arcade.rules.planets.voyage import CAPTAIN, Voyage, VoyageState
from arcade.rules.protocol import Rules, Seat
from arcade.session.cabinet import Cabinet
from arcade.ui.art import Art, art

if TYPE_CHECKING:
    from arcade.session.viewer import Viewer
    from arcade.ui.manager import ScreenManager
    from arcade.ui.screens.game import GameScene

FUEL = Number("fuel", 1, 1_000_000, "light years in the tank", CLASSIC_FUEL)


class VoyageCabinet(Cabinet[VoyageState]):
    """The Habitable Planet."""

    name = Voyage.name
    title = "The Habitable Planet"
    tagline = "Find life before everyone you know grows old."
    house_rules = (FUEL,)
    daily_name = "voyage"

    def rules(self, options: Options) -> Voyage:
        return Voyage(FUEL.of(options))

    def seating(self, options: Options) -> Mapping[Seat, str]:
        return {CAPTAIN: PERSON}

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
        from arcade.games.planets.words import VoyageNarrator

        return VoyageNarrator(setup, words)

    def scene(self, manager: "ScreenManager", viewer: "Viewer[VoyageState]") -> "GameScene[VoyageState]":
        from arcade.games.planets.scene import VoyageScene

        return VoyageScene(manager, viewer)

    def picture(self) -> Art:
        return art("menu", "planets")

    def load_parts(self) -> None:
        import arcade.games.planets.scene  # noqa: F401

        super().load_parts()
