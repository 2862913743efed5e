"""Puts games in play: new ones, unfinished ones, and finished ones to watch again. Most of this uses the store."""

from collections.abc import Sequence
from dataclasses import replace

from arcade.engine.game import AnyGame, Game
from arcade.engine.setup import AnySetup
from arcade.errors import ArcadeError, BadInputError
from arcade.play.account import Account
from arcade.play.chores import recall_chores
from arcade.play.history import rebuilt
from arcade.play.live import AnyLiveGame, LiveGame
from arcade.play.mode import Advantages, Mode, Pause, mode_of
from arcade.play.save import Save
from arcade.store.library import Entry, GameInUseError

_MOST_WINDOWS = 10  # that Continue looks past, for a game that is open in none


def begin(account: Account, modes: Sequence[Mode], setup: AnySetup) -> AnyLiveGame:
    """Begins a new game, unless its mode says that an unfinished one must go on."""
    mode = mode_of(modes, setup)
    deal = mode.deal(account, setup)
    if deal.unfinished:
        return resume(account, modes, deal.unfinished)
    game = deal.begun or Game(deal.setup)
    recall_chores(account)
    return store_and_play(game, mode, [Save(account, mode, game, deal.advantages)])


def store_and_play(game: AnyGame, mode: Mode, saves: Sequence[Save]) -> AnyLiveGame:
    """Writes a game into the history of each player who has one, and puts it in play."""
    kept = [save for save in saves if not save.account.is_guest()]
    for save in kept:
        save.write()
    return LiveGame(game, mode, saves[0].account, kept, saves[0].advantages)


def latest_unfinished(account: Account) -> Entry | None:
    """Returns the game that Continue leads to: the one played last, of the games that this arcade has.

    At home, one that another arcade has open comes after the rest. On a server it would be taken over.
    """
    latest = account.library.unfinished(account.catalog.names, _MOST_WINDOWS)
    if not account.is_remote() and len(latest) > 1:
        return next((entry for entry in latest if _is_free(account, entry.id)), latest[0])
    return next(iter(latest), None)


def _is_free(account: Account, game_id: int) -> bool:
    try:
        account.library.claim(game_id).release()
    except GameInUseError:
        return False
    return True


def latest_pause(account: Account, modes: Sequence[Mode]) -> Pause | None:
    """Returns where the player left off between games, unless they have left a game unfinished since."""
    game = latest_unfinished(account)
    pauses = [pause for mode in modes if (pause := mode.pause(account))]
    later = [pause for pause in pauses if game is None or pause.played_at > game.played_at]
    return max(later, key=lambda pause: pause.played_at, default=None)


def resume(account: Account, modes: Sequence[Mode], game_id: int | None = None) -> AnyLiveGame:
    """Continues a stored game; with no id, the one played last. Raises ArcadeError if there is none."""
    library = account.library
    entry = latest_unfinished(account) if game_id is None else library.entry(game_id)
    if entry is None:
        raise ArcadeError("there is no unfinished game to resume")
    if entry.seat and not entry.outcome:
        raise BadInputError(f"game {entry.id} is part of a match with {entry.opponent}; it goes on from the lobby")
    claim = library.claim(entry.id)
    try:
        entry = library.entry(entry.id)  # again, now that nobody else can change it
        if entry.outcome:
            raise BadInputError(f"game {entry.id} is over; you can replay or review it")
        game = rebuilt(account, entry, library.record(entry.id))
        game.setup = replace(game.setup, daily=entry.daily is not None, date=entry.daily)
        mode = mode_of(modes, game.setup)
        save = Save(account, mode, game, mode.resume(account, entry))
    except BaseException:
        claim.release()
        raise
    save.id, save.claim, save.is_current = entry.id, claim, True
    recall_chores(account)
    return LiveGame(game, mode, account, [save], save.advantages)


def for_watching(account: Account, game: AnyGame) -> AnyLiveGame:
    """Returns a game that is only looked at. Nothing is stored."""
    return LiveGame(game, Mode(), account, [], Advantages(knew_seed=True))
