"""Who is on a server, what they are playing, and who has challenged whom."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import NamedTuple

from arcade.errors import ArcadeError
from arcade.session.account import Account
from arcade.session.client import Client, Person
from arcade.session.countdown import Timers
from arcade.session.live import LiveMatch
from arcade.session.plain_player import PlainPlayer
from arcade.session.series import Clocks, Series, SeriesViewer
from arcade.session.viewer import Viewer
from arcade.session.workers import Workers

_NEWS_SECONDS = 0.25  # changes are gathered for this long, so that a busy server does not redraw for each


class Presence(NamedTuple):
    person: Person
    name: str
    activity: str


def live_match(person: Person) -> LiveMatch | None:
    """The game that they are playing, as opposed to watching."""
    viewer = person.viewer
    return viewer.live if viewer and viewer.is_playing() and not (viewer.live.summary or viewer.live.closed) else None


class Lobby:
    def __init__(self, workers: Workers, timers: Timers, clocks: Clocks) -> None:
        self._workers, self._timers, self._clocks = workers, timers, clocks
        self._members: dict[Client, set[str | None]] = {}  # with the names whose challenge they have been told of
        self._plain_players: list[PlainPlayer] = []
        self._inside: set[Client] = set()
        self._challenges: dict[Person, Client] = {}
        self._matches: set[Series] = set()
        self._presences: list[Presence] | None = None
        self._news_is_due = False

    def join(self, member: Client, rejoin: bool) -> bool:
        """True if the member is back in a match that was waiting."""
        self._members[member] = set()
        self.changed()
        return rejoin and any(match.rejoin(member) for match in list(self._matches))

    def part(self, member: Client) -> None:
        self._members.pop(member, None)
        self.step_out(member)
        self._challenges = {by: to for by, to in self._challenges.items() if to is not member}

    @contextmanager
    def plain_player(self, account: Account) -> Iterator[PlainPlayer]:
        player = PlainPlayer(account, self._workers, self.changed)
        self._plain_players.append(player)
        self.changed()
        try:
            yield player
        finally:
            self._plain_players.remove(player)
            self.changed()

    def members(self) -> list[Client]:
        return list(self._members)

    def step_in(self, member: Client) -> None:
        self._inside.add(member)
        self.changed()

    def step_out(self, member: Client) -> None:
        """A challenge stands only while its maker waits in the lobby."""
        self._inside.discard(member)
        self._challenges.pop(member, None)
        self.changed()

    def changed(self) -> None:
        self._presences = None
        if self._inside and not self._news_is_due:
            self._news_is_due = True
            self._timers.call_later(_NEWS_SECONDS, self._tell_those_inside)

    def _tell_those_inside(self) -> None:
        self._news_is_due = False
        for member in self._inside:
            member.wake()

    def presences(self) -> list[Presence]:
        if self._presences is None:
            everyone: list[Person] = [*self._members, *self._plain_players]
            self._presences = [Presence(p, str(p.account.name), self._activity(p)) for p in everyone]
        return self._presences

    def _activity(self, person: Person) -> str:
        if not (live := live_match(person)):
            return "in the lobby" if person in self._inside else "looking around"
        if isinstance(person.viewer, SeriesViewer):
            return "playing a match"
        return f"playing {'the daily voyage' if live.daily else live.game.mode()}"

    def challenged_by(self, person: Person) -> Client | None:
        """Whom this person has challenged."""
        return self._challenges.get(person)

    def _as_member(self, person: Person) -> Client:
        for member in self._members:
            if member is person:
                return member
        why = "is in plain mode, which has no matches" if person in self._plain_players else "has left"
        raise ArcadeError(f"{person.account.name} {why}")

    def challenge(self, member: Client, person: Person) -> None:
        """Challenging a challenger accepts. Challenging again withdraws."""
        other = self._as_member(person)
        same_person = not member.account.is_guest() and member.account.library.player == other.account.library.player
        if other is member or same_person:
            raise ArcadeError("you cannot challenge yourself")
        if self._challenges.get(other) is member:
            self._start_match([other, member])
        elif self._challenges.pop(member, None) is not other:
            self._challenges[member] = other
            if other not in self._inside and member.account.name not in self._members[other]:
                self._members[other].add(member.account.name)
                other.notify(f"{member.account.name} challenges you to a match. Answer in the Lobby, from the menu.")
        self.changed()

    def decline(self, member: Client, other: Person) -> None:
        if self._challenges.get(other) is member:
            del self._challenges[other]
            self._as_member(other).notify(f"{member.account.name} declines.")
            self.changed()

    def _start_match(self, members: list[Client]) -> None:
        for member in members:
            self.step_out(member)
        self._matches.add(Series(members, self._workers, self._timers, self._clocks, self._matches.discard))

    def watch(self, member: Client, other: Person) -> None:
        """Today's daily voyage is only for those who have finished their own."""
        live, account = live_match(other), member.account
        if live is None:
            raise ArcadeError(f"{other.account.name} is not playing just now")
        viewer, date = Viewer(live, f"watching {other.account.name}"), live.daily
        if date is None:
            member.sit(viewer)
            return

        def admit(finished: bool) -> None:
            if not finished:
                raise ArcadeError("finish your own daily voyage before you watch another")
            member.sit(viewer)

        member.load(lambda: bool((mine := account.library.first_daily_try(date)) and mine.outcome), admit)
