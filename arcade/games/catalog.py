"""The games in the arcade. A new game is one more entry here."""

from functools import partial

from arcade.games.chase.words import ChaseNarrator
from arcade.games.planets.words import VoyageNarrator
from arcade.games.race.words import RaceNarrator
from arcade.rules.chase import Chase
from arcade.rules.planets.voyage import Voyage
from arcade.rules.race import Race
from arcade.session.cabinet import Cabinet, lazily
from arcade.ui.art import art

CABINETS = (
    Cabinet(
        Race,
        RaceNarrator,
        board=lazily("arcade.games.race.scene", "RaceBoard"),
        picture=partial(art, "menu", "race"),
        coach=lazily("arcade.games.race.solver", "RaceCoach"),
    ),
    Cabinet(
        Voyage,
        VoyageNarrator,
        board=lazily("arcade.games.planets.scene", "VoyageBoard"),
        picture=partial(art, "menu", "planets"),
        coach=lazily("arcade.games.planets.solver", "VoyageCoach"),
        has_daily=True,
    ),
    Cabinet(
        Chase,
        ChaseNarrator,
        board=lazily("arcade.games.chase.scene", "ChaseBoard"),
        picture=partial(art, "menu", "chase"),
        coach=lazily("arcade.games.chase.solver", "ChaseCoach"),
    ),
)
