"""The ways into a match in full screen: the lobby, which lists who else is on the server, and one keyboard."""

from textwrap import wrap

from arcade.engine.setup import AnySetup
from arcade.modes.versus.hot_seat import as_game_of_match
from arcade.modes.versus.league_table import LeagueScene
from arcade.modes.versus.lobby import lobby_of
from arcade.modes.versus.match_setup import MatchSetup, match_setup_for, stages_on_offer
from arcade.modes.versus.viewers import MatchViewer
from arcade.play.session import Session
from arcade.screens.manager import ScreenManager
from arcade.screens.posters import list_beside_poster
from arcade.ui.canvas import Canvas
from arcade.ui.events import Press
from arcade.ui.scene import Scene
from arcade.ui.widgets import KeyHint, arrows, header, list_row, window
from arcade.width import clipped, padded

_WIDTH, _NAME_WIDTH, _ACTIVITY_WIDTH = 80, 17, 22


def start_hot_seat(manager: ScreenManager, setup: AnySetup) -> None:
    """Begins a match for two at one keyboard."""
    manager.start(as_game_of_match(setup))


def open_lobby(manager: ScreenManager, rejoin: bool = False) -> None:
    """Opens the lobby. With `rejoin`, a match that is waiting for the player comes first."""
    if not (rejoin and lobby_of(manager).rejoin(manager)):
        manager.open(LobbyScene(manager))


def declare_ready(manager: ScreenManager) -> None:
    """Asks for the next game of the match that is on screen."""
    if isinstance(manager.viewer, MatchViewer):
        manager.viewer.declare_ready()


class LobbyScene(Scene):
    """Lists the others, to challenge or watch."""

    scrolls = True

    def __init__(self, manager: ScreenManager) -> None:
        super().__init__(manager)
        self._manager, self._lobby = manager, lobby_of(manager)
        self._rows = 1  # on a page, as last drawn
        self._others: list[Session] = []
        self._selected: Session | None = None  # a person, not a row, because rows move as people come and go
        self._challengers: list[Session] = []
        self._has_aimed = False  # until they press a key, the cursor stays on the likeliest opponent
        self._jumps = 0  # how often the cursor has moved to somebody else by itself
        self._stages: list[str] = []
        self._board = 0  # 0 for the classic one, and otherwise which of the stages
        self._match_setup: MatchSetup = match_setup_for(manager.account.catalog)

    def on_show(self) -> None:
        self._lobby.step_in(self._manager)
        self._stages = stages_on_offer(self.account)

    def on_cover(self) -> None:
        self._lobby.step_out(self._manager)

    def on_tick(self, seconds: float) -> None:
        others = [session for session in self._lobby.activities() if session is not self._manager]
        self._others = sorted(others, key=self._remoteness)
        challengers = [session for session in self._others if self._challenges_me(session)]
        newcomers = [session for session in challengers if session not in self._challengers]
        self._challengers, before = challengers, self._selected
        if newcomers and before not in challengers:
            self._selected = newcomers[0]
        self._select(self._cursor() if self._has_aimed or self._selected in challengers else 0)
        if before and self._selected is not before:
            self._jumps += 1

    def question_id(self) -> object:
        return self._jumps  # so a key that was meant for one person is never taken for another

    def _remoteness(self, other: Session) -> tuple[bool, ...]:
        """Challengers come first, then those in the lobby, those whom a league match is due with, and those free."""
        return (
            not self._challenges_me(other),
            not self._lobby.is_inside(other),
            self._lobby.fixture(self._manager, other) is None,
            other.viewer is not None,
        )

    def _cursor(self) -> int:
        return next((row for row, session in enumerate(self._others) if session is self._selected), 0)

    def _select(self, row: int) -> None:
        self._selected = self._others[row % len(self._others)] if self._others else None

    def _challenges_me(self, session: Session) -> bool:
        return self._lobby.challenged_by(session) is self._manager

    def _can_watch(self, session: Session) -> bool:
        return session.game_in_play() is not None and self._lobby.unfinished(self._manager, session) is None

    def on_key(self, press: Press) -> bool:
        self._has_aimed = True
        other, pages = self._selected, press.step("left", "right") + press.step("page-up", "page-down")
        if press.key == "s":
            self._board = (self._board + 1) % (len(self._stages) + 1)
            self._match_setup = match_setup_for(self.account.catalog, [None, *self._stages][self._board])
        elif press.key == "t" and self._lobby.leagues:
            self._manager.open(LeagueScene(self._manager))
        elif other is None:
            return False
        elif step := press.step("up", "down") + self._rows * pages:
            self._select(self._cursor() + step)
        elif press.action == "choose" and self._can_watch(other):
            self.run(self._lobby.watch(self._manager, other))
        elif press.action in ("choose", "act"):
            self._lobby.challenge(self._manager, other, self._match_setup if self._board else None)
        elif press.action == "erase":
            self._lobby.decline(self._manager, other)
        else:
            return False
        return True

    def keys(self) -> list[KeyHint]:
        own = [("t", "table"), ("s", "stage")] if self._lobby.leagues else [("s", "stage")]
        other, rest = self._selected, [*own, ("Esc", "menu")]
        if other is None:
            return rest
        if self._challenges_me(other):
            return [("Enter", "accept"), ("Backspace", "decline"), *rest]
        verb = "withdraw" if self._lobby.challenged_by(self._manager) is other else "challenge"
        return [*([("Enter", "watch"), ("{act}", verb)] if self._can_watch(other) else [("Enter", verb)]), *rest]

    def _league_lines(self, most: int) -> list[str]:
        """Each league has a line if there is room, and otherwise only its name."""
        lines = self._lobby.fixture_lines(self._manager)
        if len(lines) <= most:
            return lines
        names = ", ".join(league.name for league in self._lobby.leagues_of(self._manager))
        return wrap(f"Your leagues: {names}", _WIDTH - 2, max_lines=max(1, most), placeholder=" ...")

    def _terms(self) -> tuple[str, str]:
        """Says what a match with the selected person would count for, or else what it would be played on."""
        other, board = self._selected, self._match_setup.board()
        if other is None or not self._lobby.leagues_of(self._manager):
            return "Your challenges are on ", board
        opening = f"A match with {other.account.name}"
        if self._lobby.unfinished(self._manager, other):
            return f"{opening} goes on ", "where it stopped"
        if offer := self._lobby.offer_between(self._manager, other):
            league, board = offer.league, offer.board()
        else:
            due = self._lobby.fixture(self._manager, other)
            league = due.name if due and not self._board else None
        return (f"{opening} counts for the league ", league) if league else (f"{opening} is a friendly, on ", board)

    def draw(self, canvas: Canvas) -> None:
        game_type = self.account.catalog.game_for_two()
        body = header(canvas, "Lobby", f"you are {self.account.name} · {len(self._others) + 1} here")
        fixtures = self._league_lines(body.height // 3)
        page, bottom = list_beside_poster(body, _WIDTH, game_type).split_rows(-2 - len(fixtures))
        if not self._others:
            page.centre(page.height // 2, "Nobody else is here yet. They will appear as they connect.")
        self._rows = page.height - 2
        for y, row in enumerate(window(self._cursor(), len(self._others), self._rows), start=1):
            session = self._others[row]
            activity = clipped(self._lobby.activities().get(session, ""), _ACTIVITY_WIDTH)
            note = self._lobby.note_on(self._manager, session)
            line = f"{padded(str(session.account.name), _NAME_WIDTH)}{padded(activity, _ACTIVITY_WIDTH)} {note}"
            clicks = [*arrows(row - self._cursor()), "enter"]
            list_row(
                page, y, clipped(line, _WIDTH - 1), session is self._selected, clicks, "notice" if note else "text"
            )
        bottom.paragraph(1, 0, [clipped(line, _WIDTH - 2) for line in fixtures], "title")
        bottom.put(1, len(fixtures), f"A match is two duels of {game_type.title}, with the sides swapped.", "dim")
        words, name = self._terms()
        bottom.spans(1, len(fixtures) + 1, (words, "dim"), (clipped(name, _WIDTH - 2 - len(words)), "key"))
