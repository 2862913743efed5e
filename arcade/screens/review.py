"""A finished game on its board: step through it, jump from mistake to mistake, and try any choice again."""

from collections.abc import Callable

from arcade.analysis.coach import TOLERANCE
from arcade.analysis.review import AnyDecision, AnyReview
from arcade.errors import ArcadeError
from arcade.narration.review import footnotes, glossary_line, judgement, sum_line
from arcade.narration.stages import points
from arcade.play.history import setup_to_retry
from arcade.play.live import AnyLiveGame
from arcade.play.mode import Visit
from arcade.play.viewer import ReplayViewer
from arcade.rules.protocol import Opaque
from arcade.screens.game import GameScene
from arcade.screens.help import figures_and_rules
from arcade.screens.working import Working
from arcade.text import sentence
from arcade.ui.canvas import Canvas
from arcade.ui.chances import graph_column, swing_graph
from arcade.ui.events import Press
from arcade.ui.scene import Scene
from arcade.ui.widgets import KeyHint, Line, arrows, flow, header, notice

_READING_TIME = 1.0  # for a beat that took as long as the player did
_BLUNDER = 0.1  # a mistake that cost this share of the chance gets a larger mark
_SHORT_GRAPH, _ROWS_FOR_WORDS = 5, 12  # a taller graph leaves the words that many, so that it keeps still


def why_no_review(live: AnyLiveGame) -> list[Line]:
    """Returns what stands in place of a finished game's review, while it is worked out or if it cannot be."""
    if live.why_unsolved:
        return [(sentence(f"there is no review: {live.why_unsolved}"), "dim")]
    done = "" if live.solving is None else f" {live.solving:.0%}"
    return [(f"Working out how much was luck ...{done}", "dim")] if live.game_type.has_solver else []


class ReviewScene(Scene):
    """Wraps the game's own scene, which draws the position."""

    def __init__(
        self, game: GameScene[Opaque], viewer: ReplayViewer, show_result: Callable[[], None] | None = None
    ) -> None:
        """Wraps `game`, the scene of that viewer. Without `show_result`, the result is the screen below this one."""
        super().__init__(game.window)
        self._viewer, self._live, self._wanted = viewer, viewer.live, viewer.first_choice
        self._game, self._show_result = game, show_result
        self._narrator, self._playback = self._game.narrator, self._game.playback
        self._playback.shortest = _READING_TIME if self._live.setup.people else 0.0
        self._playback.paused = viewer.first_choice is not None
        self._decision: AnyDecision | None = None  # the one that is on screen
        self._working: Working[Opaque] | None = None  # for that decision

    def _review(self) -> AnyReview | None:
        return self._live.summary.review if self._live.summary else None

    def _is_being_worked_out(self) -> bool:
        can_be_solved = self._live.game_type.has_solver and not self._live.why_unsolved
        return self._review() is None and can_be_solved and bool(self._live.setup.people)

    def _decisions(self) -> tuple[AnyDecision, ...]:
        review = self._review()
        return review.decisions if review else ()

    def _decision_here(self) -> AnyDecision | None:
        """Returns the choice that is about to be made, once the pieces have stopped."""
        if self._playback.progress() < 1:
            return None
        return next((each for each in self._decisions() if each.beat == self._playback.shown), None)

    def _at_end(self) -> bool:
        return not self._viewer.can_advance() and not self._playback.is_showing_beat()

    def _go_to(self, position: int) -> None:
        self._viewer.seek(position)
        self._playback.jump_to(self._viewer.position)
        self._playback.paused, self._wanted = True, None

    def on_tick(self, seconds: float) -> None:
        if wanted := next((each for each in self._decisions() if each.number == self._wanted), None):
            self._go_to(wanted.beat)
        self._game.on_tick(seconds)
        if (decision := self._decision_here()) is not self._decision:
            self._decision = decision
            self._working = decision and Working(self, self._live, self._narrator, decision.view, decision.move)
        if self._working:
            self._working.on_tick(seconds)

    def next_tick(self) -> float | None:
        waits = self._game.next_tick(), self._working.next_tick() if self._working else None
        return min((wait for wait in waits if wait is not None), default=None)

    def on_key(self, press: Press) -> bool:
        if self._working and self._working.on_key(press):
            self._playback.paused = True
            return True
        position, end = self._viewer.position, len(self._live.beats)
        mistakes = [decision.beat for decision in self._decisions() if decision.is_mistake()]
        jumps = {
            "left": position - 1,
            "right": position + 1,
            "up": max((beat for beat in mistakes if beat < position), default=0),
            "down": min((beat for beat in mistakes if beat > position), default=end),
            "first": 0,
            "last": end,
        }
        if press.action in ("up", "down") and self._is_being_worked_out():
            return True  # where the next mistake is, nobody knows yet
        if press.action in jumps:
            self._go_to(jumps[press.action])
        elif press.action == "again":
            self._try_again()
        elif press.action == "choose" and self._at_end() and self._show_result:
            self._show_result()
        else:
            return self._game.on_key(press._replace(action="pause") if press.action == "act" else press)
        return True

    def _try_again(self) -> None:
        decision, viewer = self._decision_here(), self.window.viewer
        if viewer and viewer.warning_on_leaving():
            raise ArcadeError("finish the match first")
        if decision is None:
            raise ArcadeError("step to one of your choices, and try again from there")
        game = self._live.finished_game()
        this_choice = Visit("replay", {"game": game, "choice": decision.number})
        self.window.go_to(Visit("play", {"setup": setup_to_retry(game, decision.number), "way_back": this_choice}))

    def help_lines(self) -> list[str]:
        return figures_and_rules(self._narrator)

    def keys(self) -> list[KeyHint]:
        has_mistakes = any(decision.is_mistake() for decision in self._decisions())
        hints = [("◄►", "step"), ("▲▼", "mistakes" if has_mistakes else "start, end")]
        if self._working:
            hints += [*self._working.keys(), ("{again}", "try again")]
        hints.append(("Esc", "back"))
        if not self._at_end():
            hints.append(("{pause}", "play" if self._playback.paused else "pause"))
        elif self._show_result:
            hints.append(("Enter", "result"))
        return [*hints, ("{faster}{slower}", "speed")]

    def draw(self, canvas: Canvas) -> None:
        moment, decision, review = self._game.moment(), self._decision, self._review()
        # A beat stays on screen for as long as the viewer stays on it.
        moment = moment._replace(playing=moment.playing or bool(moment.past and not decision))
        if self._working:
            moment = self._working.on_board(moment)
        status = " · ".join(part for part in (self._game.status(moment), self._which_mistake()) if part)
        body = header(canvas, f"Review: {self._live.title}", status)
        words = self._game.draw_position(body, moment).split_rows(int(body.height > 24))[1]
        if review and self.window.viewer:
            review = self.window.viewer.own_review(review)
        graph = self._working.draw(words) if self._working else flow(words, self._accounts(review))
        if self._live.summary and self._live.summary.chance_history and graph.height >= 3:
            rows = min(graph.height, max(_SHORT_GRAPH, words.height - _ROWS_FOR_WORDS))
            self._draw_graph(graph.split_rows(-rows)[1], self._live.summary.chance_history)
        if self._at_end():
            notice(canvas, self._narrator.result(self._live.view)[0], "title")
        elif decision:
            notice(canvas, self._verdict(decision), "bad" if decision.is_mistake() else "good")

    def _which_mistake(self) -> str:
        mistakes = [decision for decision in self._decisions() if decision.is_mistake()]
        if self._decision is None or self._decision not in mistakes:
            return ""
        return f"mistake {mistakes.index(self._decision) + 1} of {len(mistakes)}"

    def _verdict(self, decision: AnyDecision) -> str:
        if decision.is_forced:
            return "There was nothing to choose."
        scoring, lost = self._live.rules.scoring, decision.best_worth.chance - decision.worth.chance
        whose = f"The {decision.seat}'s" if len(self._live.setup.people) > 1 else "Your"
        if lost > TOLERANCE:
            return f"{whose} move cost {points(lost)}." if decision.is_mistake() else "Within a point of the best."
        if scoring and decision.expense:
            return f"{whose} move cost {scoring.text(decision.expense)}."
        return "No move was better."

    def _accounts(self, review: AnyReview | None) -> list[Line]:
        if review is None:
            return why_no_review(self._live)
        narrator = self._narrator
        lines = [(judgement(review, narrator), "strong"), (sum_line(review, narrator), "text")]
        return [*lines, *((line, "dim") for line in (*footnotes(review, narrator), glossary_line(review)))]

    def _draw_graph(self, canvas: Canvas, swing: tuple[float, ...]) -> None:
        """Draws the chances over the game, and under them marks the mistakes and the position on the board."""
        seats = self._live.rules.seats
        labels, canvas = canvas.split_columns(len("mistakes "))
        graph, marks = canvas.split_rows((canvas.height - 1) // 2 * 2)
        labels.put(0, 0, "chance", "dim")
        labels.put(0, graph.height, "mistakes", "dim")
        swing_graph(graph, seats if len(seats) > 1 else ("good", "bad"), swing)
        position, mistakes = self._viewer.position, [each for each in self._decisions() if each.is_mistake()]
        for decision in mistakes:
            x = graph_column(graph.width, len(swing), decision.beat)
            marks.put(x, 0, "X" if decision.weight >= _BLUNDER else "x", "bad")
            canvas.part(x, 0, 1, canvas.height).clickable(*arrows(decision.beat - position, "left", "right"))
        marks.put(graph_column(graph.width, len(swing), position), 0, "▲", "selected")
