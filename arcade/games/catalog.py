"""The games in the arcade. A new game is one more entry here, and nothing else but the Climb imports one."""

from arcade.games.chase.game_type import ChaseType
from arcade.games.planets.game_type import VoyageType
from arcade.games.race.game_type import RaceType
from arcade.play.catalog import Catalog
from arcade.play.game_type import AnyGameType


def standard_catalog(*extras: AnyGameType) -> Catalog:
    """Returns the arcade's own games, and then any others."""
    return Catalog(RaceType().opaque(), VoyageType().opaque(), ChaseType().opaque(), *extras)
