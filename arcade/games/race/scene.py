"""The race on screen. It takes the keys, sets the pace, and lays out the course and the cards."""

from collections.abc import Sequence

from arcade.engine.game import Beat
from arcade.errors import IllegalMoveError
from arcade.games.race.board import draw_board, draw_course
from arcade.games.race.cards import draw_throws
from arcade.games.race.classic import draw_classic, frame_positions
from arcade.games.race.dice_cards import AGAIN_MARK
from arcade.games.race.pieces import legs_of
from arcade.games.race.stage_words import bite_square
from arcade.games.race.words import is_tick
from arcade.rules.protocol import Move
from arcade.rules.race import AGAIN, HARE, KEEP, Race, RaceState
from arcade.screens.game import WORDS_ROWS, GameScene
from arcade.text import counted
from arcade.ui.canvas import Canvas
from arcade.ui.chances import draw_odds
from arcade.ui.events import Press
from arcade.ui.moment import Moment, Pace
from arcade.ui.widgets import KeyHint

_ROOMY = 28  # rows, from which the cards are taller and have space around them
_MOVE_SECONDS, _REST_SECONDS, _FINISH_SECONDS = 0.4, 0.6, 1.2  # a classic tick's move and rest make one second
_SET_OFF_SECONDS, _LEG_SECONDS = 0.2, 0.35  # on a stage, where a move may have several legs
_SET_OFF_FRAMES, _LEG_FRAMES = 3, 5


class RaceScene(GameScene[RaceState]):
    """The Tortoise and the Hare. The classic race ticks by the clock between choices. A stage has no clock."""

    rules: Race
    intro = Pace(motion=0.6, rest=1.0)
    _aimed_die = 0  # it stays from tick to tick
    _aims_again_at: RaceState | None = None  # the view in which the player has aimed at another throw

    def moves_by_itself(self) -> bool:
        return self.setup.stage is None

    def pace(self, beat: Beat[RaceState]) -> Pace:
        if not is_tick(beat):
            return Pace()
        return self._stage_pace(beat) if self.setup.stage else self._classic_pace(beat)

    def _stage_pace(self, tick: Beat[RaceState]) -> Pace:
        is_event = self.rules.outcome(tick.after) or (self.rules.bite and bite_square(self.rules, tick))
        asks_next = tick.after.picking or tick.after.carrots
        rest = _REST_SECONDS if is_event or not asks_next else 0.0
        legs = len(legs_of(self.rules, tick)[HARE])
        return Pace(_SET_OFF_SECONDS + _LEG_SECONDS * legs, rest, _SET_OFF_FRAMES + _LEG_FRAMES * legs)

    def _classic_pace(self, tick: Beat[RaceState]) -> Pace:
        rest = 0.0 if tick.after.carrots else _REST_SECONDS  # with a carrot left, a question comes next
        if self.rules.outcome(tick.after):
            rest += _FINISH_SECONDS
        return Pace(_MOVE_SECONDS, rest, frames=len(frame_positions(tick, self.account.is_remote())))

    def is_big_moment(self, beat: Beat[RaceState]) -> bool:
        return super().is_big_moment(beat) or bite_square(self.rules, beat) is not None

    def status(self, moment: Moment[RaceState]) -> str:
        carrots = f"{counted(moment.view.carrots, 'carrot')} · " if self.rules.carrots else ""
        view = moment.settled_view()
        squares = f"T on {view.tortoise}, H on {view.hare} · " if self.setup.stage else ""
        is_moving = self.setup.stage and moment.playing and moment.past and is_tick(moment.past[-1])
        return squares + carrots + (f"tick {moment.view.ticks}" if is_moving else self.narrator.when(moment.view))

    # Keys.

    def _aimed(self, view: RaceState) -> int:
        """Returns the place, among the view's choices, of the one that Enter would make."""
        return self._aimed_die if view.picking else int(view == self._aims_again_at)

    def move_for(self, press: Press, view: RaceState) -> Move | None:
        step = press.step("left", "right") or press.step("up", "down")
        if view.picking:
            return self._die_for(press, step, self.rules.choices(view))
        if step:
            self._aims_again_at = view if step > 0 else None
        is_sign_on_card = press.key == AGAIN_MARK and self.setup.stage is not None  # in a ride, + is for speed
        if press.action == "act" or is_sign_on_card or (press.action == "choose" and self._aimed(view)):
            return AGAIN if self.playback.waits_for_player() else None  # no throw could beat one that is kept for you
        return KEEP if press.action == "choose" else None

    def _die_for(self, press: Press, step: int, moves: Sequence[Move]) -> Move | None:
        digit = press.digit()
        if digit and digit <= len(moves):
            self._aimed_die = digit - 1
        elif press.action == "act" and self.rules.carrots:  # or a second press would spend a carrot unasked
            raise IllegalMoveError("that key spends a carrot, after a throw; press Enter to throw")
        elif press.action not in ("choose", "act"):
            self._aimed_die = (self._aimed_die + step) % len(moves)
            return None
        return moves[self._aimed_die]

    def choice_keys(self, view: RaceState) -> list[KeyHint]:
        if view.picking:
            return [("◄►", "aim"), (f"Enter 1-{len(self.rules.dice)}", "throw")]
        return [("◄►", "aim"), ("{act}", "carrot"), ("Enter", "throw again" if self._aimed(view) else "keep")]

    # Drawing.

    def draw_game(self, canvas: Canvas, moment: Moment[RaceState]) -> None:
        gap, card_rows = (1, 6) if canvas.height >= _ROOMY else (0, 3)
        above, odds = canvas.split_rows(-1 - gap)  # a negative number counts from the bottom
        draw_odds(odds.part(2, gap, odds.width - 4, 1), moment)
        if self.setup.stage:
            draw_board(above, self.rules, moment, self._aimed(moment.view))
            return
        above, cards = above.split_rows(-card_rows)
        self._draw_classic(above.part(0, 0, above.width, above.height - gap), moment)
        draw_throws(cards.inset(1), self.rules, moment.view, self._aimed(moment.view) if moment.asking else None)

    def draw_position(self, canvas: Canvas, moment: Moment[RaceState]) -> Canvas:
        course, words = canvas.split_rows(-max(WORDS_ROWS, canvas.height // 4 + 4))
        if self.setup.stage:
            draw_course(course, self.rules, moment)
        else:
            self._draw_classic(course, moment)
        return words.inset(2)

    def _draw_classic(self, canvas: Canvas, moment: Moment[RaceState]) -> None:
        draw_classic(canvas, self.rules, moment, has_rider=bool(self.setup.people), is_remote=self.account.is_remote())
