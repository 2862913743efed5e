"""What a client may ask for on its ssh command line."""

from typing import NamedTuple

from arcade.engine.setup import AnySetup
from arcade.store.settings import Changes


class Play(NamedTuple):
    """The menu, or a game."""

    setup: AnySetup | None  # None for the menu
    flags: Changes
    plain: bool
    stage: str | None = None  # the name of a stage, of the game that `setup` is of
    daily: bool = False  # today's stages


class Scores(NamedTuple):
    """The score tables."""

    game: str | None
    as_json: bool


class Export(NamedTuple):
    """One of the player's own games."""

    game_id: int


Request = Play | Scores | Export
