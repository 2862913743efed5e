"""What a client may ask for on its ssh command line."""

from typing import NamedTuple

from arcade.session.cabinet import Setup
from arcade.store.settings import Changes


class Play(NamedTuple):
    setup: Setup | None  # None for the menu
    flags: Changes
    plain: bool


class Scores(NamedTuple):
    game: str | None
    as_json: bool


class Export(NamedTuple):
    game_id: int


Request = Play | Scores | Export
