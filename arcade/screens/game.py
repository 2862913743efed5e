"""What every game's scene has in common: the clock, the common keys, the header and hints."""

from abc import abstractmethod
from collections.abc import Callable
from typing import ClassVar, Generic, NamedTuple

from arcade.engine.game import Beat
from arcade.errors import ArcadeError
from arcade.play.viewer import Viewer
from arcade.rules.protocol import Move, State
from arcade.screens.working import Working
from arcade.store.settings import next_speed, speed_name
from arcade.ui.canvas import Canvas
from arcade.ui.events import Press, moved_shortcuts
from arcade.ui.moment import Moment, Pace
from arcade.ui.playback import REFRESH_SECONDS, Default, Playback
from arcade.ui.scene import Scene, Window
from arcade.ui.widgets import KeyHint, header, key_name, notice
from arcade.width import clipped

_GLANCE = 1.0  # how long a choice that cannot matter is shown, before it is made for the player
_SHORTEST_GUARD, _GUARDED_SHARE = 0.3, 0.35  # in seconds, and of the beat that was being watched
_HEAT_QUESTION = "The heat map shows the best move, and so unranks this game. Press {} again to see it."
WORDS_ROWS, WORDS_COLUMNS = 10, 38  # a position leaves at least that many, below it or else beside it


class _Offer(NamedTuple):
    """A key that plays on for the player."""

    key: str
    label: str
    remark: str  # with {} for the key
    accept: Callable[[], object]


class GameScene(Scene, Generic[State]):
    """A game on screen, for a player, a spectator or a replay. Each game's own scene fills in the first part."""

    has_heat_map: ClassVar[bool] = False
    opening: ClassVar[Pace] = Pace()

    def __init__(self, window: Window, viewer: Viewer[State]) -> None:
        super().__init__(window)
        self.viewer, self.live = viewer, viewer.live
        self.rules, self.setup = self.live.rules, self.live.setup
        self.narrator = self.live.game_type.narrator(self.setup)
        self.playback = Playback(viewer, self.pace, self._default, self.opening, window.account.settings.speed)
        self.playback.paused = bool(self.playback.shown) and self.has_clock()  # a resumed game waits for the player
        self.when_over: Callable[[], None] = lambda: None  # called once the last beat has been shown
        self._heat_map = self._asks_about_heat = False
        self._hint: tuple[int, str] | None = None  # with the beat that it is for
        self._working: Working[State] | None = None  # for that hint, until the player goes back to the board
        self._rung_for = self.playback.shown or None  # the number of beats; a game that is continued starts quietly
        self._swing: list[float] = []
        self._wants_hint = False  # asked for between choices, it comes with the next one

    # What a game fills in.

    @abstractmethod
    def draw_game(self, canvas: Canvas, moment: Moment[State]) -> None:
        """Fills the canvas, which is at least 80 by 21, with the game in play."""

    def draw_position(self, canvas: Canvas, moment: Moment[State]) -> Canvas:
        """Draws only where things stand, for a result or a review, and returns the part that it leaves for words."""
        position, words = canvas.split_rows(-WORDS_ROWS)
        self.draw_game(position, moment)
        return words.inset(2)

    def ending(self, view: State) -> list[str]:
        """How the game ended, in a plain sentence or two."""
        return self.narrator.result(view)[:1]

    def pace(self, beat: Beat[State]) -> Pace:
        """How long to show a beat. By default it stays for a while, unless a person is to move next."""
        return Pace(rest=0.0 if self.rules.turn(beat.after) in self.setup.people else self.narrator.seconds_per_beat)

    def status(self, moment: Moment[State]) -> str:
        """For the header."""
        return ""

    def move_for(self, press: Press, view: State) -> Move | None:
        """What a key means while the player is to choose. Raises IllegalMoveError to explain a bad answer."""
        return None

    def choice_keys(self, view: State) -> list[KeyHint]:
        """For the footer, while the player is to choose."""
        return []

    def moves_by_itself(self) -> bool:
        """Whether the game goes on without its player, so that pause, step and speed apply."""
        return False

    def is_big_moment(self, beat: Beat[State]) -> bool:
        """Whether a beat deserves the bell, and any key skips it. By default, the last does."""
        return self.rules.outcome(beat.after) is not None

    def confirming(self) -> object:
        """What the scene is asking the player to confirm, if anything. Esc then goes to `move_for`."""
        return None

    # Time.

    def has_clock(self) -> bool:
        """Whether pause, step and speed apply on this screen."""
        return self.viewer.runs_clock and (not self.viewer.seats or self.moves_by_itself())

    def _smooth(self) -> bool:
        return not (self.account.settings.reduced_motion or self.window.hurried)

    def _default(self) -> Default | None:
        forced = None if self.playback.paused else self._forced_move()
        return (forced, _GLANCE) if forced else None

    def _forced_move(self) -> Move | None:
        return self.rules.obvious_move(self.live.view) if self.playback.is_asking() else None

    def on_tick(self, seconds: float) -> None:
        if self.live.failure:
            raise self.live.failure
        self.playback.tick(seconds)
        if not self.playback.is_asking():
            self._working = None
        if self._working:
            self._working.on_tick(seconds)
        self._give_hint_if_wanted()
        while self.playback.go_on():
            self._give_hint_if_wanted()
        self._ring_if_due()
        if self.viewer.has_result() and not self.playback.is_playing():
            self.when_over()

    def _ring_if_due(self) -> None:
        """Once for a beat, when its motion has ended."""
        shown = self.playback.shown
        if shown != self._rung_for and self.playback.progress() == 1:
            self._rung_for = shown
            if self._is_in_big_moment():
                self.window.ring()

    def _is_in_big_moment(self) -> bool:
        """A game's own `opening` counts as one."""
        shown = self.playback.shown
        return self.is_big_moment(self.viewer.beats()[shown - 1]) if shown else self.opening.motion > 0

    def next_tick(self) -> float | None:
        waits = [self.playback.until_change(self._smooth()), self.viewer.status_changes_in()]
        if self._working:
            waits.append(self._working.next_tick())
        if self.live.solving is not None:
            waits.append(REFRESH_SECONDS)
        return min((wait for wait in waits if wait is not None), default=None)

    # Keys.

    def key_for(self, action: str) -> str:
        """The key that the player has for an action, for a click to press."""
        return self.account.settings.keys[action]

    def question(self) -> object:
        return self.playback.is_asking() and self.playback.shown, self.confirming()

    def guard_seconds(self) -> float:
        playback = self.playback
        if not playback.is_playing():
            return 0.0
        return max(_SHORTEST_GUARD, _GUARDED_SHARE * playback.beat_seconds()) / playback.speed

    def on_key(self, press: Press) -> bool:
        has_asked, self._asks_about_heat = self._asks_about_heat, False
        if self._working and self._working.on_key(press):
            return True
        if self._working and press.action not in ("help", "quit"):
            self._working = None  # any other key goes back to the board, and one that names a move makes it too
            if press.action in ("choose", "back", "hint"):
                return True
        if (offer := self._offer()) and press.key == offer.key:
            offer.accept()
            return True
        if self.playback.is_asking():
            confirming = self.confirming()
            if move := self.move_for(press, self.live.view):
                self.viewer.choose(move)
                return True
            if confirming and press.action == "back":
                return True
        elif self.playback.is_playing() and (press.action == "choose" or self._is_in_big_moment()):
            self.playback.finish()
        if has_asked and press.action == "back":
            return True
        if press.action == "hint":
            self._ask_for_hint()
        elif press.action == "heat_map" and self.has_heat_map:
            self._toggle_heat_map(has_asked)
        elif self.has_clock():
            self._work_clock(press)
        return False

    def _offer(self) -> _Offer | None:
        live, helper = self.live, self.live.game_type.helper
        if not (self.viewer.owns_game and live.coach and self.playback.is_asking()):
            return None
        if live.can_hand_over():
            remark = f"Press {{}}, and the {helper} does this perfectly. That is not a hint."
            return _Offer(helper[0], helper, remark, live.hand_over)
        if live.is_decided():
            return _Offer("f", "finish", "This game is as good as decided. Press {} to finish it.", live.finish)
        return None

    def _work_clock(self, press: Press) -> None:
        playback = self.playback
        if step := press.step("slower", "faster"):
            playback.speed = next_speed(playback.speed, step)
        elif press.action == "pause":
            playback.set_paused(not playback.paused)
        elif press.action == "step":
            playback.step()
            if move := self._forced_move():
                self.viewer.choose(move)

    # Advice.

    def _may_advise(self) -> bool:
        return self.viewer.owns_game and self.live.game_type.has_solver

    def _ask_for_hint(self) -> None:
        if self.live.why_unsolved:
            raise ArcadeError(f"there are no hints: {self.live.why_unsolved}")
        if not self._may_advise():
            raise ArcadeError("there are no hints here")
        if not self.viewer.seats:
            raise ArcadeError("a hint is for a game in which you make choices")
        self._wants_hint = True

    def _give_hint_if_wanted(self) -> None:
        if not (self._wants_hint and self.playback.is_asking()) or self._default():
            return
        shown, view = self.playback.shown, self.live.view
        self._wants_hint, self._hint = False, (shown, "Working out the best move ...")
        self.run(self._work_out_hint(shown, view))

    async def _work_out_hint(self, shown: int, view: State) -> None:
        await self.live.note_hint()
        best = await self.live.consult(lambda coach: coach.best_move(view))
        draws = f" In these chances, a {self.rules.draw} counts half." if len(self.rules.seats) > 1 else ""
        self._hint = shown, f"Hint: {self.narrator.describe(best, view)}.{draws}"
        if self.playback.shown == shown:
            self._working = Working(self, self.live, self.narrator, view)

    def _may_see_heat(self) -> bool:
        """It shows the best move, which a spectator could pass on to the player."""
        return self.viewer.runs_clock or not self.setup.people

    def _toggle_heat_map(self, has_asked: bool) -> None:
        if not self._may_see_heat():
            raise ArcadeError("there is no heat map in a match, or in somebody else's game")
        if self._heat_map or not self.viewer.seats or self.live.summary:
            self._heat_map = not self._heat_map
        elif has_asked or not self.live.is_ranked():
            self.run(self._show_heat_map())
        else:
            self._asks_about_heat = True
            self.window.notify(_HEAT_QUESTION.format(key_name(self.account.settings.keys["heat_map"])))

    async def _show_heat_map(self) -> None:
        await self.live.note_hint()
        self._heat_map = True

    # The frame.

    def help_lines(self) -> list[str]:
        return self.narrator.instructions()

    def keys(self) -> list[KeyHint]:
        if self._working:
            return [("Enter", "back to the game"), *self._working.keys()]
        playback = self.playback
        offer = self._offer()
        hints = [(offer.key, offer.label)] if offer else []
        hints += self.choice_keys(self.live.view) if playback.is_asking() else []
        if playback.is_asking() and self._may_advise():
            hints.append(("{hint}", "hint"))
        if self.has_clock():
            hints.append(("{pause}", "go on" if playback.paused else "pause"))
            hints += [("{step}", "step"), ("{faster}{slower}", "speed")]
        elif playback.is_playing():
            hints.append(("Enter", "skip"))
        if self.has_heat_map and self._may_see_heat():
            hints.append(("{heat_map}", "heat map"))
        leaving = "menu" if self.viewer.is_playing() and not self.viewer.way_back else "back"
        return [*hints, ("Esc", "no" if self.confirming() else leaving)]

    def moment(self) -> Moment[State]:
        """The game as this screen has it now."""
        playback = self.playback
        past = self.viewer.beats()[: playback.shown]
        moment = Moment(
            view=past[-1].after if past else self.rules.start(),
            past=past,
            playing=playback.is_playing(),
            progress=playback.progress() if self._smooth() else 1.0,
            asking=playback.is_asking(),
            coach=self.live.coach,
            solving=self.live.solving,
            heat_map=self._heat_map,
        )
        return moment._replace(chances=self.live.chances(moment.settled_view()))

    def swing(self, moment: Moment[State]) -> list[float]:
        """The first seat's chance at the start, and after each beat whose motion has ended."""
        assert moment.coach is not None
        settled = len(moment.past) - (moment.progress < 1)
        self._swing = self._swing or [moment.coach.expect(self.rules.start()).chance]
        for beat in moment.past[len(self._swing) - 1 : settled]:
            first, second = (self.live.chances(beat.after) or {}).values()
            self._swing.append((1 + first - second) / 2)  # a draw counts half
        return self._swing[: settled + 1]

    def draw(self, canvas: Canvas) -> None:
        self.draw_moment(canvas, self.moment())

    def draw_moment(self, canvas: Canvas, moment: Moment[State]) -> None:
        """Draws the header, the game, and a line for a hint or the other people."""
        clock = "PAUSED" if self.playback.paused else f"speed {speed_name(self.playback.speed)}"
        hinted = "hinted" if self.live.advantages().took_hint else ""
        parts = (self.viewer.caption(), hinted, self.status(moment), clock if self.has_clock() else "")
        body = header(canvas, self.live.title, " · ".join(part for part in parts if part))
        if self._working:
            self._working.draw(self.draw_position(body, self._working.on_board(moment)))
            body.clickable("enter")
        else:
            self.draw_game(body, moment)
        if self._hint and self._hint[0] == self.playback.shown:
            notice(canvas, self._hint[1])
        else:
            notice(canvas, clipped(self.viewer.status() or self._remark(moment), canvas.width))

    def _remark(self, moment: Moment[State]) -> str:
        """Tells of a key that plays on for the player, or of a forced move, before and while it is made."""
        if offer := self._offer():
            return offer.remark.format(moved_shortcuts(self.account.settings.keys).get(offer.key, offer.key))
        view = moment.past[-1].before if moment.past and moment.playing else moment.view
        is_ours = (
            (moment.asking or moment.playing)
            and self.viewer.is_playing()
            and self.rules.turn(view) in self.viewer.seats
        )
        forced = self.rules.obvious_move(view) if is_ours else None
        return f"Nothing to choose: {self.narrator.describe(forced, view)}." if forced else ""
