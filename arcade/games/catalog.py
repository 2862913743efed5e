"""The games in the arcade. A new game is one more entry here, and nothing else imports a game."""

from arcade.games.chase.cabinet import ChaseCabinet
from arcade.games.planets.cabinet import VoyageCabinet
from arcade.games.race.cabinet import RaceCabinet
from arcade.session.cabinet import AnyCabinet
from arcade.session.catalog import Catalog


def standard_catalog(*extras: AnyCabinet) -> Catalog:
    """The arcade's own games, and then any others."""
    return Catalog(RaceCabinet().opaque(), VoyageCabinet().opaque(), ChaseCabinet().opaque(), *extras)
