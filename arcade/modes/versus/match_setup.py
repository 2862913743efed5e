"""What a match is played on, and how its games are begun, taken up again and graded in the store."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from arcade.engine.game import AnyGame, Game
from arcade.engine.players import PERSON, Person
from arcade.engine.setup import AnySetup
from arcade.modes.versus.countdown import Timers, sleep
from arcade.play.account import Account
from arcade.play.catalog import Catalog
from arcade.play.live import AnyLiveGame, LiveGame
from arcade.play.mode import Advantages, Mode
from arcade.play.opening import store_and_play
from arcade.play.reviews import review_games
from arcade.play.save import Save
from arcade.rules.protocol import Seat
from arcade.store.database import StoreError
from arcade.store.library import Library, Pairing
from arcade.store.matches import ungraded_games
from arcade.store.user_files import tour_of

GAMES = 2  # in a match

_SECONDS_BETWEEN_TRIES = 2


class MatchSetup(NamedTuple):
    """The game that two people have agreed to play."""

    setup: AnySetup
    league: str | None = None

    def board(self) -> str:
        """Returns what it is played on, in a word or two."""
        return self.setup.stage.name if self.setup.stage else "the classic board"


def match_setup_for(catalog: Catalog, stage: str | None = None, league: str | None = None) -> MatchSetup:
    """Returns the classic game for two, or a stage's text with a person in every seat."""
    game_type = catalog.game_for_two()
    if stage is None:
        return MatchSetup(game_type.setup(game_type.options_for_two), league)
    setup = game_type.stage_setup(stage)
    for seat in setup.rules.seats:
        setup = setup.with_player(seat, Person(PERSON, setup.rules))
    return MatchSetup(replace(setup, mode=f"match {game_type.title_of(setup)}"), league)


def seats_in_game(setup: AnySetup, number: int) -> Sequence[Seat]:
    """Returns the first player's seat, and the second's, in a match's game of that number, from 1."""
    return setup.people if number % 2 else setup.people[::-1]


def pairings(key: str, accounts: Sequence[Account], setup: AnySetup, number: int) -> list[Pairing]:
    """Returns who sits where in a match's game of that number, from 1."""
    seats = seats_in_game(setup, number)
    return [Pairing(key, seat, str(other.name)) for seat, other in zip(seats, accounts[::-1], strict=True)]


def verdict_on(names: Sequence[str], points: Sequence[float]) -> str:
    """Returns how a match that was played to its end came out."""
    (low, _), (high, winner) = sorted(zip(points, names, strict=True))
    result = "The match is a draw" if high == low else f"{winner} wins the match"
    return f"{result}, {high:g}-{low:g}."


def seating_of(names: Sequence[str], seats: Sequence[Seat]) -> str:
    """Returns who is in which seat."""
    return ", and ".join(f"{name} is the {seat.capitalize()}" for name, seat in zip(names, seats, strict=True)) + "."


def stages_on_offer(account: Account) -> list[str]:
    """Returns the text of each stage that a match can be played on: the host's own, and then the Tour's."""
    game = account.catalog.game_for_two().name
    own = [
        setup.stage.text
        for setup in list(account.venue.good_stages.values())
        if setup.stage and setup.rules.name == game
    ]
    return [*own, *(stop.text() for stop in tour_of(game))]


def begin_together(accounts: Sequence[Account], setup: AnySetup, seating: Sequence[Pairing]) -> AnyLiveGame:
    """Begins a game of a match, which goes into both histories. It uses the store."""
    game, mode = Game(setup), Mode()
    saves = [Save(account, mode, game, Advantages(), own) for account, own in zip(accounts, seating, strict=True)]
    return store_and_play(game, mode, saves)


class Adjourned(NamedTuple):
    """A match's games so far."""

    games: list[AnyGame]
    live: AnyLiveGame | None  # the last of them


def adjourned(key: str, accounts: Sequence[Account]) -> Adjourned:
    """Reads a match's games from both histories. After a kill, one copy may be a move behind, so the longer counts."""
    copies: dict[int, dict[int, int]] = {}  # the ids by seed, and then by which of the two
    games: dict[int, AnyGame] = {}
    for side, account in enumerate(accounts):
        for entry in account.library.games_of_match(key):
            game = account.catalog.rebuild(account.library.record(entry.id), entry.mode)
            copies.setdefault(game.seed, {})[side] = entry.id
            games[game.seed] = max(game, games.get(game.seed, game), key=lambda each: len(each.moves))
    if not games:
        return Adjourned([], None)
    game, saves = list(games.values())[-1], []
    for side, pairing in enumerate(pairings(key, accounts, game.setup, len(games))):
        save = Save(accounts[side], Mode(), game, Advantages(), pairing)
        save.id = copies[game.seed].get(side)
        save.write()
        saves.append(save)
    return Adjourned(list(games.values()), LiveGame(game, Mode(), accounts[0], saves, Advantages()))


async def catch_up_on_grades(account: Account, timers: Timers, match_key: str | None = None) -> None:
    """Grades what is left of one league match, or of them all, as soon as it can. `account` lends its workers.

    A league's ties go by mistakes, so a game must be graded even if the store failed, or stopped, as it ended.
    """
    while not await account.workers.solve.submit(_grade, account, match_key):
        await sleep(timers, _SECONDS_BETWEEN_TRIES)


def _grade(account: Account, match_key: str | None) -> bool:
    database = account.library.database
    if database.is_behind():
        return False  # a game's last move may be among what is waiting
    try:
        for identity, game_id in ungraded_games(database, match_key):
            player = replace(account, library=Library(database, identity))
            review_games(player, (), [player.library.entry(game_id)])
            if database.trouble:
                return False
    except StoreError:
        return False
    return True
