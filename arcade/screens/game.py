"""What every game's scene has in common: the clock, the common keys and the header."""

from abc import abstractmethod
from collections.abc import Callable
from typing import ClassVar, Generic, NamedTuple

from arcade.engine.game import Beat
from arcade.play.viewer import Viewer
from arcade.rules.protocol import Move, State
from arcade.screens.advice import Advice
from arcade.store.settings import next_speed, speed_name
from arcade.ui.canvas import Canvas
from arcade.ui.events import Press, moved_shortcuts
from arcade.ui.moment import Moment, Pace
from arcade.ui.playback import REFRESH_SECONDS, Playback
from arcade.ui.scene import Scene, Window
from arcade.ui.widgets import KeyHint, header, notice
from arcade.width import clipped

# Enter is ignored for a moment after a beat, since it may have been meant to skip that beat.
_SHORTEST_GUARD_SECONDS = 0.3
_GUARDED_SHARE_OF_BEAT = 0.35
WORDS_ROWS, WORDS_COLUMNS = 10, 38  # a position leaves at least that many, below it or else beside it


class _Offer(NamedTuple):
    """A key that plays on for the player."""

    key: str
    label: str
    remark: str
    accept: Callable[[], object]


class GameScene(Scene, Generic[State]):
    """A game on screen, for a player, a spectator or a replay. Each game's scene overrides the first methods."""

    has_heat_map: ClassVar[bool] = False
    intro: ClassVar[Pace] = Pace()  # of what is shown before the first beat

    def __init__(self, window: Window, viewer: Viewer[State]) -> None:
        super().__init__(window)
        self.viewer, self.live = viewer, viewer.live
        self.rules, self.setup = self.live.rules, self.live.setup
        self.narrator = self.live.game_type.narrator(self.setup)
        self.playback = Playback(viewer, self.pace, self.intro, window.account.settings.speed)
        self.playback.paused = bool(self.playback.shown) and self.has_clock()  # a resumed game waits for the player
        self.when_over: Callable[[], None] = lambda: None  # called once the last beat has been shown
        self._advice = Advice(self, viewer, self.narrator, self.playback)
        self._beats_when_rung = -1
        if self.playback.shown:  # a game that is continued starts quietly
            self._beats_when_rung = self.playback.shown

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
        """Returns how the game ended, in a plain sentence or two."""
        return self.narrator.result(view)[:1]

    def pace(self, beat: Beat[State]) -> Pace:
        """Returns how long to show a beat. By default it stays for a while, unless a person is to move next."""
        return Pace(rest=0.0 if self.rules.turn(beat.after) in self.setup.people else self.narrator.seconds_per_beat)

    def status(self, moment: Moment[State]) -> str:
        """Returns the text at the right of the header."""
        return ""

    def move_for(self, press: Press, view: State) -> Move | None:
        """Returns the move that a key makes, if any. Raises IllegalMoveError to explain a bad answer."""
        return None

    def choice_keys(self, view: State) -> list[KeyHint]:
        """Returns the keys for the footer, while the player is to choose."""
        return []

    def moves_by_itself(self) -> bool:
        """Returns whether the game goes on without its player, so that pause, step and speed apply."""
        return False

    def is_big_moment(self, beat: Beat[State]) -> bool:
        """Returns whether a beat deserves the bell, and any key skips it. By default, the last does."""
        return self.rules.outcome(beat.after) is not None

    def confirming(self) -> object:
        """Returns what the scene is asking the player to confirm, if anything. Esc then goes to `move_for`."""
        return None

    # Time.

    def has_clock(self) -> bool:
        """Returns whether pause, step and speed apply on this screen."""
        return self.viewer.runs_clock and (not self.viewer.seats or self.moves_by_itself())

    def _smooth(self) -> bool:
        return not (self.account.settings.reduced_motion or self.window.hurried)

    def on_tick(self, seconds: float) -> None:
        if self.live.failure:
            raise self.live.failure
        self.playback.tick(seconds)
        while self.playback.go_on():
            pass
        self._advice.on_tick(seconds)
        self._ring_if_due()
        if self.viewer.has_result() and not self.playback.is_showing_beat():
            self.when_over()

    def _ring_if_due(self) -> None:
        """Rings once for a big moment, when its motion has ended."""
        shown = self.playback.shown
        if shown != self._beats_when_rung and self.playback.progress() == 1:
            self._beats_when_rung = shown
            if self._is_in_big_moment():
                self.window.ring()

    def _is_in_big_moment(self) -> bool:
        """Returns whether the beat on screen is a big moment. A game's own `intro` counts as one."""
        shown = self.playback.shown
        return self.is_big_moment(self.viewer.beats()[shown - 1]) if shown else self.intro.motion > 0

    def next_tick(self) -> float | None:
        waits = [self.playback.until_change(self._smooth()), self.viewer.status_changes_in()]
        if working := self._advice.working:
            waits.append(working.next_tick())
        if self.live.solving is not None:
            waits.append(REFRESH_SECONDS)
        return min((wait for wait in waits if wait is not None), default=None)

    # Keys.

    def key_for(self, action: str) -> str:
        """Returns the key that the player has for an action, for a click to press."""
        return self.account.settings.keys[action]

    def question_id(self) -> object:
        asked_at = self.playback.shown if self.playback.is_asking() else None
        return asked_at, self.confirming()

    def guard_seconds(self) -> float:
        playback = self.playback
        if not playback.is_showing_beat():
            return 0.0
        return max(_SHORTEST_GUARD_SECONDS, _GUARDED_SHARE_OF_BEAT * playback.beat_seconds) / playback.speed

    def on_key(self, press: Press) -> bool:
        if self._advice.on_key(press):
            return True
        if self.playback.is_asking():
            if self._answer(press):
                return True
        elif self.playback.is_showing_beat() and (press.action == "choose" or self._is_in_big_moment()):
            self.playback.finish()
        if press.action == "hint":
            self._advice.ask_for_hint()
        elif press.action == "heat_map" and self.has_heat_map:
            self._advice.toggle_heat_map()
        elif self.has_clock():
            self._work_clock(press)
        return False

    def _answer(self, press: Press) -> bool:
        """Makes the move that a key stands for. Returns whether the key answered the question on screen."""
        if (offer := self._offer()) and press.key == offer.key:
            offer.accept()
            return True
        was_confirming = bool(self.confirming())
        if move := self.move_for(press, self.live.view):
            self.viewer.choose(move)
            return True
        return was_confirming and press.action == "back"

    def _offer(self) -> _Offer | None:
        live, helper = self.live, self.live.game_type.helper
        if not (self.viewer.owns_game and live.coach and self.playback.is_asking()):
            return None
        if live.can_hand_over():
            key = helper[0]
            remark = f"Press {self._shortcut(key)}, and the {helper} does this perfectly. That is not a hint."
            return _Offer(key, helper, remark, live.hand_over)
        if live.is_decided():
            remark = f"This game is as good as decided. Press {self._shortcut('f')} to finish it."
            return _Offer("f", "finish", remark, live.finish)
        return None

    def _shortcut(self, letter: str) -> str:
        return moved_shortcuts(self.account.settings.keys).get(letter, letter)

    def _work_clock(self, press: Press) -> None:
        playback = self.playback
        if step := press.step("slower", "faster"):
            playback.speed = next_speed(playback.speed, step)
        elif press.action == "pause":
            playback.set_paused(not playback.paused)
        elif press.action == "step":
            playback.step()

    # The frame.

    def help_lines(self) -> list[str]:
        return self.narrator.instructions()

    def keys(self) -> list[KeyHint]:
        playback, advice = self.playback, self._advice
        if advice.working:
            return [("Enter", "back to the game"), *advice.working.keys()]
        offer = self._offer()
        hints = [(offer.key, offer.label)] if offer else []
        if playback.waits_for_player():
            hints += self.choice_keys(self.live.view)
            if advice.gives_hints():
                hints.append(("{hint}", "hint"))
        if self.has_clock():
            hints += self._clock_keys()
        elif playback.is_showing_beat():
            hints.append(("Enter", "skip"))
        if self.has_heat_map and advice.may_see_heat_map():
            hints.append(("{heat_map}", "heat map"))
        leaving = "menu" if self.viewer.is_playing() and not self.viewer.way_back else "back"
        return [*hints, ("Esc", "no" if self.confirming() else leaving)]

    def _clock_keys(self) -> list[KeyHint]:
        """Returns the keys for the clock. It waits at a real choice, so there is then nothing to pause or to step."""
        playback = self.playback
        pause, speed = ("{pause}", "go on" if playback.paused else "pause"), ("{faster}{slower}", "speed")
        if playback.is_asking() and not playback.forced_move():
            return [pause, speed] if playback.paused else [speed]
        return [pause, ("{step}", "step"), speed]

    def moment(self) -> Moment[State]:
        """Returns the game as this screen has it now."""
        playback = self.playback
        past = self.viewer.beats()[: playback.shown]
        moment = Moment(
            view=past[-1].after if past else self.rules.start(),
            past=past,
            playing=playback.is_showing_beat(),
            progress=playback.progress() if self._smooth() else 1.0,
            asking=playback.is_asking(),
            coach=self.live.coach,
            solving=self.live.solving,
            heat_map=self._advice.shows_heat_map,
        )
        return moment._replace(chances=self.live.chances(moment.settled_view()))

    def draw(self, canvas: Canvas) -> None:
        self.draw_moment(canvas, self.moment())

    def draw_moment(self, canvas: Canvas, moment: Moment[State]) -> None:
        """Draws the header, the game, and a line for a hint or the other people."""
        clock = "PAUSED" if self.playback.paused else f"speed {speed_name(self.playback.speed)}"
        hinted = "hinted" if self.live.advantages().took_hint else ""
        parts = (self.viewer.caption(), hinted, self.status(moment), clock if self.has_clock() else "")
        body = header(canvas, self.live.title, " · ".join(part for part in parts if part))
        if working := self._advice.working:
            working.draw(self.draw_position(body, working.on_board(moment)))
            body.clickable("enter")
        else:
            self.draw_game(body, moment)
        if line := self._advice.hint() or self.viewer.status() or self._remark(moment):
            notice(canvas, clipped(line, canvas.width))

    def _remark(self, moment: Moment[State]) -> str:
        """Returns a line about a key that plays on for the player, or about a forced move."""
        if offer := self._offer():
            return offer.remark
        if not (moment.asking or moment.playing):
            return ""
        view = moment.past[-1].before if moment.past and moment.playing else moment.view
        if self.rules.turn(view) not in self.viewer.seats or not (forced := self.rules.obvious_move(view)):
            return ""
        if moment.playing:  # the next player's choices may be on screen by now
            return f"You had nothing to choose: {self.narrator.describe(forced, view)}."
        return f"Nothing to choose: {self.narrator.describe(forced, view)}."
