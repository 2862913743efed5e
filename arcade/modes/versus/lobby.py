"""Who is on a server, what they are playing, and who has challenged whom."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from arcade.errors import ArcadeError
from arcade.modes.versus.countdown import Timers, sleep
from arcade.modes.versus.match import Clocks, Match, Phase
from arcade.modes.versus.match_setup import MatchSetup, adjourned, match_setup_for
from arcade.modes.versus.viewers import MatchViewer, show_match
from arcade.play.account import Account
from arcade.play.route import Command
from arcade.play.session import Session
from arcade.play.viewer import Viewer
from arcade.play.workers import start
from arcade.store.leagues import League
from arcade.store.matches import MatchRow, contestants

_RETRY_SECONDS = 1
_NEWS_SECONDS = 0.25  # changes are gathered for this long, so that a busy server does not redraw for each


class Challenge(NamedTuple):
    """An offer of a match."""

    other: Session
    match_setup: MatchSetup


class Lobby:
    """Everybody who is connected. Those `inside` have the lobby's own screen open."""

    def __init__(self, timers: Timers, clocks: Clocks) -> None:
        self.timers, self._clocks = timers, clocks
        self._sessions: dict[Session, set[str | None]] = {}  # with the names whose challenge they have been told of
        self._inside: set[Session] = set()
        self._challenges: dict[Session, Challenge] = {}
        self._matches: dict[Match, None] = {}  # oldest first
        self.leagues: list[League] = []  # as the server last read them
        self._activities: dict[Session, str] | None = None
        self._news_is_due = False

    def join(self, session: Session) -> None:
        """Lists somebody who has connected."""
        self._sessions[session] = set()
        self.changed()

    def rejoin(self, session: Session) -> bool:
        """Puts somebody back in a match of theirs: one whose clock runs, or else one in which somebody waits."""
        by_urgency = sorted(self._matches, key=lambda match: (match.is_adjourned, match.is_deserted()))
        return any(match.rejoin(session) for match in by_urgency)

    def part(self, session: Session) -> None:
        """Forgets somebody who has gone."""
        self._sessions.pop(session, None)
        self.step_out(session)
        for match in list(self._matches):  # one that is being dealt has no viewer yet to tell it
            match.depart(session, dropped=True)
        self._challenges = {by: to for by, to in self._challenges.items() if to.other is not session}

    def sessions(self) -> Iterable[Session]:
        """Returns everybody who is connected."""
        return list(self._sessions)

    def step_in(self, session: Session, withdraw: bool = False) -> None:
        """Notes that somebody has opened the lobby's screen, or is back at it with any challenge withdrawn."""
        if withdraw:
            self._challenges.pop(session, None)
        self._inside.add(session)
        self.changed()

    def step_out(self, session: Session) -> None:
        """Notes that they have closed it. A challenge stands only while its maker waits there."""
        self._inside.discard(session)
        self._challenges.pop(session, None)
        self.changed()

    def is_inside(self, session: Session) -> bool:
        """Returns whether somebody has the lobby's own screen open."""
        return session in self._inside

    def changed(self) -> None:
        """Notes that somebody has come, gone or turned to something else."""
        self._activities = None
        if self._inside and not self._news_is_due:
            self._news_is_due = True
            self.timers.call_later(_NEWS_SECONDS, self._tell_those_inside)

    def _tell_those_inside(self) -> None:
        self._news_is_due = False
        for session in list(self._inside):
            session.wake()

    def activities(self) -> dict[Session, str]:
        """Returns what each person is doing, in a few words."""
        if self._activities is None:
            self._activities = {session: self._activity(session) for session in self._sessions}
        return self._activities

    def _activity(self, session: Session) -> str:
        live = session.game_in_play()
        if isinstance(session.viewer, MatchViewer) and session.viewer.match.is_adjourned:
            return "waiting for a match"
        if live is None:
            return "in the lobby" if session in self._inside else "looking around"
        if isinstance(session.viewer, MatchViewer):
            return "playing a match"
        return "playing the daily" if live.setup.date else f"playing {live.setup.mode}"

    def challenged_by(self, session: Session) -> Session | None:
        """Returns whom this person has challenged."""
        return self._challenges[session].other if session in self._challenges else None

    def is_being_dealt(self, session: Session) -> bool:
        """Returns whether a match of theirs is about to start."""
        return any(match.phase is Phase.DEALING and match.is_between(session.account) for match in self._matches)

    def fixture(self, session: Session, other: Session) -> League | None:
        """Returns the newest league in which the two have still to meet, if there is one."""
        identities = session.account.library.identity, other.account.library.identity
        return next((league for league in self.leagues if league.has_fixture(*identities)), None)

    def leagues_of(self, session: Session) -> list[League]:
        """Returns the open leagues that somebody is in."""
        identity = session.account.library.identity
        return [league for league in self.leagues if identity in league.members and not league.is_closed]

    def fixture_lines(self, session: Session) -> list[str]:
        """Returns, for each of their leagues, whom they have still to play."""
        lines = []
        for league in self.leagues_of(session):
            rest = ", ".join(league.still_to_play(session.account.library.identity))
            lines.append(f"League {league.name}: still to play {rest}" if rest else f"League {league.name}: all played")
        return lines

    def set_leagues(self, leagues: list[League]) -> None:
        """Takes in the leagues as they are now. A challenge to a league match that is no longer due is withdrawn."""
        self.leagues = leagues
        for session, (other, offer) in list(self._challenges.items()):
            pair = session.account.library.identity, other.account.library.identity
            if offer.league and not any(each.name == offer.league and each.has_fixture(*pair) for each in leagues):
                del self._challenges[session]
                session.notify(f"Your match with {other.account.name} is no longer due in {offer.league}.")
        self.changed()

    def offer_between(self, session: Session, other: Session) -> MatchSetup | None:
        """Returns what either has challenged the other to, if one has."""
        for maker, taker in ((other, session), (session, other)):
            if self.challenged_by(maker) is taker:
                return self._challenges[maker].match_setup
        return None

    def unfinished(self, session: Session, other: Session) -> Match | None:
        """Returns the match of theirs that is waiting for one of them or for both, if there is one."""
        waiting = (match for match in self._matches if match.phase is not Phase.OVER and not match.has_both())
        return next((match for match in waiting if match.is_between(session.account, other.account)), None)

    def note_on(self, session: Session, other: Session) -> str:
        """Returns what stands between the two, as the first sees it."""
        if self.challenged_by(other) is session:
            offer = self._challenges[other].match_setup
            if offer.league:
                return f"challenges you in {offer.league}!"
            return f"challenges you on {offer.board()}!" if offer.setup.stage else "challenges you!"
        if self.challenged_by(session) is other:
            return "challenged; waiting ..."
        if self.unfinished(session, other):
            return "your match is unfinished"
        return "still to play" if self.fixture(session, other) else ""

    def challenge(self, session: Session, other: Session, match_setup: MatchSetup | None = None) -> None:
        """Challenges somebody, or accepts their challenge, or withdraws one's own. Raises ArcadeError if it cannot.

        With no set-up, it is the two's league match if they have one, and otherwise on the classic board.
        """
        name = session.account.name
        if other not in self._sessions:
            raise ArcadeError(f"{other.account.name} has left")
        if not other.takes_challenges:
            raise ArcadeError(f"{other.account.name} is in plain mode, and has not asked for the lobby")
        if session.account.is_same_person(other.account):
            raise ArcadeError("you cannot challenge yourself")
        waiting = self.unfinished(session, other)
        if waiting and isinstance(other.viewer, MatchViewer) and other.viewer.match is waiting:
            waiting.rejoin(session)
        elif self.challenged_by(other) is session:
            self._start_match([other, session], self._challenges[other].match_setup, waiting)
        elif self.challenged_by(session) is other:
            del self._challenges[session]
        else:
            self._challenges[session] = Challenge(other, match_setup or self._usual_match_setup(session, other))
            if other in self._inside:
                other.ring()
            elif name not in self._sessions[other]:
                self._sessions[other].add(name)
                other.ring()
                other.notify(f"{name} challenges you to a match. Answer in the Lobby, from the menu.")
        self.changed()

    def _usual_match_setup(self, session: Session, other: Session) -> MatchSetup:
        league, catalog = self.fixture(session, other), session.account.catalog
        return match_setup_for(catalog, league.stage, league.name) if league else match_setup_for(catalog)

    def decline(self, session: Session, other: Session) -> None:
        """Turns down the other's challenge, if there is one."""
        if self.challenged_by(other) is session:
            del self._challenges[other]
            other.notify(f"{session.account.name} declines.")
            self.changed()

    def _new_match(self, accounts: Sequence[Account], match_setup: MatchSetup) -> Match:
        match = Match(
            accounts, match_setup, self.timers, self._clocks, lambda ended: self._matches.pop(ended, None), show_match
        )
        self._matches[match] = None
        return match

    def _start_match(self, sessions: list[Session], match_setup: MatchSetup, waiting: Match | None) -> None:
        for session in sessions:
            self.step_out(session)
            if waiting:
                waiting.rejoin(session)
            session.wake()
        if waiting is None:
            self._new_match([session.account for session in sessions], match_setup).begin(sessions)

    def take_up(self, row: MatchRow, accounts: Sequence[Account]) -> None:
        """Keeps a match that a stopped server left, until both are back. It reads the store, so it comes first."""
        match_setup, so_far = match_setup_for(accounts[0].catalog, row.stage, row.league), adjourned(row.key, accounts)
        self._new_match(accounts, match_setup).take_up(row.key, so_far)

    async def check_players(self) -> None:
        """Tells each match how its two stand, since the host may have banned, removed, renamed or rekeyed one."""
        accounts = [account for match in self._matches for account in match.accounts() if not account.is_guest()]
        if not accounts:
            return
        libraries = [account.library for account in accounts]
        identities = [library.identity for library in libraries]
        try:
            found = await accounts[0].workers.store.submit(contestants, libraries[0].database, libraries)
        except ArcadeError:
            await sleep(self.timers, _RETRY_SECONDS)
            start(self.check_players())
            return
        for match in list(self._matches):
            match.follow(dict(zip(identities, found, strict=True)))
        self.changed()

    async def watch(self, session: Session, other: Session) -> None:
        """Shows the other's game to a spectator. Raises ArcadeError if it may not be watched."""
        live, viewer = other.game_in_play(), other.viewer
        if live is None:
            raise ArcadeError(f"{other.account.name} is not playing just now")
        if live.opening_beats:  # it may tell a daily game's secrets
            raise ArcadeError(f"{other.account.name} is trying an earlier game again, which cannot be watched")
        if isinstance(viewer, MatchViewer):
            viewer.match.spectators.add(session)
            show_match(viewer.match, session)
        else:
            await session.account.workers.store.submit(live.mode.check_spectator, session.account, live.setup)
            session.show(Viewer(live, f"watching {other.account.name}"))


def lobby_of(session: Session) -> Lobby:
    """Returns the lobby of the server that somebody is on. Raises ArcadeError if they are on none."""
    if not isinstance(session.room, Lobby):
        raise ArcadeError("there is a lobby only on a server")
    return session.room


def read_flags(command: Command) -> dict[str, object]:
    """Somebody who connects straight to the lobby is put back in any match that is waiting for them."""
    return {"rejoin": True}
