"""Who is on a server, what they are playing, and who has challenged whom."""

from concurrent.futures import Future
from functools import partial

from arcade.errors import ArcadeError
from arcade.session.client import Client, game_of
from arcade.session.countdown import Timers
from arcade.session.series import Clocks, Series, SeriesViewer
from arcade.session.viewer import AnyViewer, Viewer
from arcade.session.workers import done

_NEWS_SECONDS = 0.25  # changes are gathered for this long, so that a busy server does not redraw for each


class Lobby:
    """Everybody who is connected. Those `inside` have the lobby's own screen open."""

    def __init__(self, timers: Timers, clocks: Clocks) -> None:
        self._timers, self._clocks = timers, clocks
        self._clients: dict[Client, set[str | None]] = {}  # with the names whose challenge they have been told of
        self._inside: set[Client] = set()
        self._challenges: dict[Client, Client] = {}
        self._series: set[Series] = set()
        self._activities: dict[Client, str] | None = None
        self._news_is_due = False

    def join(self, client: Client, rejoin: bool) -> bool:
        """Lists a client. Returns True if it is back in a series that was waiting."""
        self._clients[client] = set()
        client.account.reclaim = partial(self._reclaim, client)
        self.changed()
        return rejoin and any(series.rejoin(client) for series in list(self._series))

    def part(self, client: Client) -> None:
        """Forgets a client that has gone."""
        if self._clients.pop(client, None) is not None:
            client.account.reclaim = lambda game_id: None
        self.step_out(client)
        self._challenges = {by: to for by, to in self._challenges.items() if to is not client}

    def _reclaim(self, client: Client, game_id: int) -> Future[None] | None:
        for other in self._clients:
            viewer = other.viewer
            is_theirs = other is not client and other.account.is_same_person(client.account)
            if is_theirs and viewer and viewer.owns_game and viewer.live.holds(game_id):
                return other.go_home("Your game continues in your other window.")
        return None

    def step_in(self, client: Client) -> None:
        """The client has opened the lobby's screen."""
        self._inside.add(client)
        self.changed()

    def step_out(self, client: Client) -> None:
        """The client has closed it. A challenge stands only while its maker waits there."""
        self._inside.discard(client)
        self._challenges.pop(client, None)
        self.changed()

    def changed(self) -> None:
        """Somebody has come, gone or turned to something else."""
        self._activities = None
        if self._inside and not self._news_is_due:
            self._news_is_due = True
            self._timers.call_later(_NEWS_SECONDS, self._tell_those_inside)

    def _tell_those_inside(self) -> None:
        self._news_is_due = False
        for client in self._inside:
            client.wake()

    def activities(self) -> dict[Client, str]:
        """What each client is doing, in a few words."""
        if self._activities is None:
            self._activities = {client: self._activity(client) for client in self._clients}
        return self._activities

    def _activity(self, client: Client) -> str:
        live = game_of(client)
        if live is None:
            return "in the lobby" if client in self._inside else "looking around"
        if isinstance(client.viewer, SeriesViewer):
            return "playing a match"
        return f"playing the {live.cabinet.daily_title(live.setup)}" if live.daily else f"playing {live.setup.mode}"

    def challenged_by(self, client: Client) -> Client | None:
        """Whom this client has challenged."""
        return self._challenges.get(client)

    def challenge(self, client: Client, other: Client) -> None:
        """Challenging a challenger accepts, and challenging again withdraws. Raises ArcadeError if it cannot be."""
        name = client.account.name
        if other not in self._clients:
            raise ArcadeError(f"{other.account.name} has left")
        if not other.takes_challenges:
            raise ArcadeError(f"{other.account.name} is in plain mode, which has no matches")
        if client.account.is_same_person(other.account):
            raise ArcadeError("you cannot challenge yourself")
        if self._challenges.get(other) is client:
            self._start_series([other, client])
        elif self._challenges.pop(client, None) is not other:
            self._challenges[client] = other
            if other not in self._inside and name not in self._clients[other]:
                self._clients[other].add(name)
                other.notify(f"{name} challenges you to a match. Answer in the Lobby, from the menu.")
        self.changed()

    def decline(self, client: Client, other: Client) -> None:
        """Turns down the other's challenge, if there is one."""
        if self._challenges.get(other) is client:
            del self._challenges[other]
            other.notify(f"{client.account.name} declines.")
            self.changed()

    def _start_series(self, clients: list[Client]) -> None:
        for client in clients:
            self.step_out(client)
        self._series.add(Series(clients, self._timers, self._clocks, self._series.discard))

    def watch(self, client: Client, other: Client) -> Future[AnyViewer]:
        """A spectator's viewer of the other's game. A daily game is only for those who have finished their own."""
        live, account = game_of(other), client.account
        if live is None:
            raise ArcadeError(f"{other.account.name} is not playing just now")
        viewer, date = Viewer(live, f"watching {other.account.name}"), live.daily
        if date is None:
            return done(viewer)

        def admit() -> AnyViewer:
            own_try = account.library.first_daily_try(date, live.setup.mode)
            if own_try is None or own_try.outcome is None:
                raise ArcadeError(f"finish your own {live.cabinet.daily_title(live.setup)} before you watch another")
            return viewer

        return account.workers.store.submit(admit)
