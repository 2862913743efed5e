"""The games in the arcade. A new game is one more entry here."""

from functools import partial

from arcade.narration.chase import ChaseNarrator
from arcade.narration.race import RaceNarrator
from arcade.narration.voyage import VoyageNarrator
from arcade.play.cabinet import Cabinet, lazily
from arcade.rules.chase import Chase
from arcade.rules.planets.voyage import Voyage
from arcade.rules.race import Race
from arcade.ui.art import art

CABINETS = (
    Cabinet(
        Race,
        RaceNarrator,
        board=lazily("arcade.scenes.race", "RaceBoard"),
        picture=partial(art, "menu", "race"),
        coach=lazily("arcade.analysis.race", "RaceCoach"),
    ),
    Cabinet(
        Voyage,
        VoyageNarrator,
        board=lazily("arcade.scenes.planets.voyage", "VoyageBoard"),
        picture=partial(art, "menu", "planets"),
        coach=lazily("arcade.analysis.voyage", "VoyageCoach"),
        has_daily=True,
    ),
    Cabinet(
        Chase,
        ChaseNarrator,
        board=lazily("arcade.scenes.chase", "ChaseBoard"),
        picture=partial(art, "menu", "chase"),
        coach=lazily("arcade.analysis.chase", "ChaseCoach"),
    ),
)
