"""Matches in plain mode: the lobby on a server, and two people at one keyboard. Nobody meets these unasked."""

import unicodedata

from arcade.engine.setup import AnySetup
from arcade.errors import ArcadeError
from arcade.modes.versus.hot_seat import as_game_of_match
from arcade.modes.versus.league_table import league_lines
from arcade.modes.versus.lobby import Lobby, lobby_of
from arcade.modes.versus.match_setup import MatchSetup, match_setup_for
from arcade.modes.versus.viewers import MatchViewer
from arcade.play.session import Session
from arcade.play.stages import served_stage
from arcade.screens.plain_session import PlainSession
from arcade.store.leagues import leagues
from arcade.store.names import folded
from arcade.text import one_of, sentence

_CHALLENGE_SECONDS = 30
_COMMANDS = ("", "help", "?", "table")
_HELP = "Give a name to challenge or accept, NAME on STAGE for a stage, table, back, or an empty line to look again."


async def play_hot_seat(plain: PlainSession, setup: AnySetup) -> None:
    """Plays a match for two at one keyboard."""
    await plain.start(as_game_of_match(setup))


async def show_league(plain: PlainSession, name: str | None = None) -> None:
    """Prints the table of one league, or of each."""
    found = await plain.account.workers.solve.submit(leagues, plain.account.library.database, name)
    await plain.say(*league_lines(found))


async def visit_lobby(plain: PlainSession, rejoin: bool = True) -> None:
    """Lists who is here and plays matches, until the person goes back."""
    lobby = lobby_of(plain)
    plain.takes_challenges = True
    try:
        if rejoin:
            lobby.rejoin(plain)
        while True:
            await _play_match(plain)
            lobby.step_in(plain)
            await plain.say("", *_listing(plain, lobby))
            if (answer := await plain.ask("Lobby")) == "back":
                return
            try:
                await _answer(plain, lobby, answer)
            except ArcadeError as error:
                await plain.say(sentence(error))
    finally:
        plain.go_home()
        plain.takes_challenges = False
        lobby.step_out(plain)


def _listing(plain: PlainSession, lobby: Lobby) -> list[str]:
    others = {session: doing for session, doing in lobby.activities().items() if session is not plain}
    lines = [
        f"  {session.account.name}: {doing}. {lobby.note_on(plain, session)}".rstrip()
        for session, doing in others.items()
    ]
    return [*(["Who is here:", *lines] if lines else ["Nobody else is here yet."]), *lobby.fixture_lines(plain), _HELP]


def _named(plain: PlainSession, lobby: Lobby, typed: str) -> Session | None:
    """Returns whom a name means. It may lack its accents and its last words, as long as it fits only one person."""
    others = [each for each in lobby.activities() if each is not plain]
    found = [each for each in others if folded(str(each.account.name)) == folded(typed)]
    words = _bare_words(typed)
    if words and not found and typed not in _COMMANDS:
        found = [each for each in others if _bare_words(str(each.account.name))[: len(words)] == words]
    if len(names := {str(each.account.name) for each in found}) > 1:
        raise ArcadeError(f"that could be {one_of(sorted(names))}")
    # Of one person's connections, the one that has challenged is meant, or else one that can play.
    return max(found, key=lambda each: (lobby.challenged_by(each) is plain, each.takes_challenges), default=None)


def _bare_words(name: str) -> list[str]:
    """Returns a name's words in small letters, without accents.

    >>> _bare_words("Zoë B")
    ['zoe', 'b']
    """
    letters = unicodedata.normalize("NFD", folded(name))
    return "".join(letter for letter in letters if not unicodedata.combining(letter)).split()


async def _answer(plain: PlainSession, lobby: Lobby, answer: str) -> None:
    name, _, stage = (answer, "", "") if _named(plain, lobby, answer) else answer.rpartition(" on ")
    if other := _named(plain, lobby, name):
        match_setup = await plain.account.workers.solve.submit(_match_setup_on, plain, stage) if stage else None
        await _challenge(plain, lobby, other, match_setup)
    elif answer == "table":
        await plain.say(*league_lines(lobby.leagues))
    elif answer not in _COMMANDS:
        raise ArcadeError("nobody here has that name")


def _match_setup_on(plain: PlainSession, stage: str) -> MatchSetup:
    catalog = plain.account.catalog
    found = served_stage(plain.account, stage, catalog.game_for_two().name).stage
    return match_setup_for(catalog, found.text if found else None)


async def _challenge(plain: PlainSession, lobby: Lobby, other: Session, match_setup: MatchSetup | None) -> None:
    lobby.challenge(plain, other, match_setup)
    if lobby.challenged_by(plain):
        await plain.say(f"Waiting {_CHALLENGE_SECONDS} s for {other.account.name} to accept ...")
    timer = lobby.timers.call_later(_CHALLENGE_SECONDS, lambda: lobby.step_in(plain, withdraw=True))
    try:
        while lobby.challenged_by(plain) or (plain.viewer is None and lobby.is_being_dealt(plain)):
            await plain.next_change()
    finally:
        timer.cancel()
    if plain.viewer is None:
        await plain.say("The challenge was not taken up.")


async def _play_match(plain: PlainSession) -> None:
    while isinstance(viewer := plain.viewer, MatchViewer):
        await _play_game(plain, viewer)
        if plain.viewer is viewer:  # no next game has taken its place
            plain.go_home()


async def _play_game(plain: PlainSession, viewer: MatchViewer) -> None:
    live, match, told = viewer.live, viewer.match, len(viewer.live.beats)
    narrator = live.game_type.narrator(live.setup, plain.account.settings.words)
    await plain.say("", f"{live.title}, {viewer.caption()}. {match.seating()}", *narrator.ground())
    has_told_result = has_told_absence = False
    while True:
        if told < len(live.beats):
            told += 1
            await plain.say(*narrator.tell(live.beats[told - 1]))
        elif live.summary and not has_told_result:
            has_told_result = True
            await plain.say(*narrator.result(live.view))
            if not match.verdict and plain.viewer is viewer:
                viewer.declare_ready()
        elif plain.viewer is not viewer or match.verdict:
            if match.verdict:
                await plain.say(match.verdict)
            return
        elif match.is_adjourned:
            if await _gives_up_waiting(plain, viewer):
                return
        elif not (match.has_both() or has_told_absence):
            has_told_absence = True
            await plain.say(viewer.status())
        elif viewer.can_choose():
            has_told_absence = False
            await plain.say(viewer.status(), *narrator.question(live.view))
            move = await plain.ask_for_move(narrator, live.view) if told == len(live.beats) else None
            if move and told == len(live.beats) and viewer.can_choose() and plain.viewer is viewer:
                viewer.choose(move)
            else:
                await plain.say("That came too late." if move else "A match has no hints.")
        else:
            await plain.next_change()


async def _gives_up_waiting(plain: PlainSession, viewer: MatchViewer) -> bool:
    """Waits for news of an adjourned match. True if the person would rather go back."""
    news = plain.news()
    await plain.say(viewer.status(), "Type back for the lobby.")
    return await plain.ask_until("Waiting", news) == "back" and viewer.match.is_adjourned
