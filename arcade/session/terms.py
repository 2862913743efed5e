"""What a match is played on, and how one is taken up again from the store."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from arcade.engine.match import AnyMatch
from arcade.engine.players import PERSON, Person
from arcade.engine.setup import AnySetup
from arcade.session.account import Account
from arcade.session.catalog import Catalog
from arcade.session.live import AnyLive, LiveMatch
from arcade.session.ranking import Conduct
from arcade.session.save import Save
from arcade.store.library import Pairing

GAMES = 2  # in a match


class Terms(NamedTuple):
    """The game that two people have agreed to play."""

    setup: AnySetup
    league: str | None = None

    def board(self) -> str:
        """What it is played on, in a word or two."""
        return self.setup.stage.name if self.setup.stage else "the classic board"


def terms_for(catalog: Catalog, stage: str | None = None, league: str | None = None) -> Terms:
    """The classic game for two, or a stage's text with a person in every seat."""
    cabinet = catalog.series_cabinet()
    if stage is None:
        return Terms(cabinet.setup(cabinet.series_options), league)
    setup = cabinet.stage_setup(stage)
    for seat in setup.rules.seats:
        setup = setup.with_player(seat, Person(PERSON, setup.rules))
    return Terms(replace(setup, mode=f"match {cabinet.title_of(setup)}"), league)


def pairings(key: str, accounts: Sequence[Account], setup: AnySetup, number: int) -> list[Pairing]:
    """Who sits where in a match's game of that number, from 1."""
    seats = setup.people if number % 2 else setup.people[::-1]
    return [Pairing(key, seat, str(other.name)) for seat, other in zip(seats, accounts[::-1], strict=True)]


class Adjourned(NamedTuple):
    """A match's games so far."""

    games: list[AnyMatch]
    live: AnyLive | None  # the last of them


def adjourned(key: str, accounts: Sequence[Account]) -> Adjourned:
    """Reads a match's games from both histories. After a kill, one copy may be a move behind, so the longer counts."""
    copies: dict[int, dict[int, int]] = {}  # the ids by seed, and then by which of the two
    games: dict[int, AnyMatch] = {}
    for side, account in enumerate(accounts):
        for entry in account.library.games_of_match(key):
            match = account.catalog.rebuild(account.library.record(entry.id), entry.mode)
            copies.setdefault(match.seed, {})[side] = entry.id
            games[match.seed] = max(match, games.get(match.seed, match), key=lambda each: len(each.moves))
    if not games:
        return Adjourned([], None)
    match, saves = list(games.values())[-1], []
    for side, pairing in enumerate(pairings(key, accounts, match.setup, len(games))):
        save = Save(accounts[side], match, Conduct(), pairing=pairing)
        save.id = copies[match.seed].get(side)
        save.write()
        saves.append(save)
    cabinet = accounts[0].catalog[match.rules.name]
    return Adjourned(list(games.values()), LiveMatch(cabinet, match, accounts[0], saves, Conduct()))
