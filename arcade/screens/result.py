"""How a game ended: the final position, one plain sentence, and then how much of it was luck."""

from collections.abc import Sequence

from arcade.narration.listings import deserves_praise, placing_line
from arcade.narration.review import footnotes, gamble_lines, glossary_line, judgement, sum_line
from arcade.narration.stages import seed_text, star_marks, thumb_lines
from arcade.play.live import Summary
from arcade.play.mode import AGAIN, Star
from arcade.play.viewer import ReplayViewer
from arcade.rules.protocol import Opaque
from arcade.screens.game import GameScene
from arcade.screens.help import figures_and_rules
from arcade.screens.look import look_of
from arcade.screens.review import ReviewScene, why_no_review
from arcade.ui.canvas import Canvas
from arcade.ui.chances import swing_graph
from arcade.ui.events import Press
from arcade.ui.moment import Moment
from arcade.ui.playback import REFRESH_SECONDS
from arcade.ui.scene import Scene
from arcade.ui.sprites import shout, sprite
from arcade.ui.widgets import KeyHint, Line, flow, header, notice, wrapped

_FANFARE_SECONDS, _FANFARE_FRAME = 2.0, 0.25
_SECONDS_PER_STAR = 0.5
_ROOM_FOR_A_STAR = 24  # columns, with its name
_FEWEST_GRAPH_ROWS, _MOST_GRAPH_ROWS = 2, 20
_SPARE_ROWS = 8  # beyond the text, from which the stars leave room for blank lines


class ResultScene(Scene):
    """Follows a game's own scene, which draws the final position."""

    def __init__(self, game: GameScene[Opaque]) -> None:
        super().__init__(game.window)
        self._game, self._viewer, self._live, self._narrator = game, game.viewer, game.live, game.narrator
        self._fanfare_seconds = 0.0
        self._has_rung = self._shows_seed = False

    def _summary(self) -> Summary[Opaque]:
        summary = self._live.summary
        assert summary is not None
        return summary._replace(review=self._viewer.own_review(summary.review)) if summary.review else summary

    def _is_in_fanfare(self) -> bool:
        summary = self._summary()
        is_due = self._viewer.owns_game and (self._has_a_star() or deserves_praise(summary.placing, summary.review))
        return is_due and self._fanfare_seconds < _FANFARE_SECONDS and not self.account.settings.reduced_motion

    def _has_a_star(self) -> bool:
        return any(star.is_earned for star in self._summary().stars)

    def on_tick(self, seconds: float) -> None:
        if self._is_in_fanfare():
            self._fanfare_seconds += seconds
        if self._has_a_star() and not self._has_rung:
            self._has_rung = True
            self.window.ring()
        self.window.parting = self._viewer.lines_to_share() or self.window.parting

    def next_tick(self) -> float | None:
        if self._is_in_fanfare():
            return _FANFARE_FRAME
        return self._viewer.status_changes_in() if self._live.solving is None else REFRESH_SECONDS

    def on_key(self, press: Press) -> bool:
        was_in_fanfare, self._fanfare_seconds = self._is_in_fanfare(), _FANFARE_SECONDS
        if was_in_fanfare and press.action == "choose":
            return True  # it was meant to skip, and not to leave
        pressed = AGAIN if press.action == "again" else press.key
        if steps := [step for step in self._viewer.next_steps() if step.key.lower() == pressed]:
            self.window.go_to(steps[0].visit)
        elif press.key in ("v", "w") and self._viewer.is_playing():
            self._open_review(at_worst=press.key == "v")
        elif press.key == "s":
            self._shows_seed = not self._shows_seed
        else:
            return False
        return True

    def _open_review(self, at_worst: bool) -> None:
        review = self._summary().review
        choices = [*review.costliest(), *review.decisions] if review and at_worst else []
        viewer = ReplayViewer(self._live, choices[0].number if choices else None)
        self.window.open(ReviewScene(look_of(self._live.game_type).load_scene()(self.window, viewer), viewer))

    def has_text_to_copy(self) -> bool:
        return True  # the seed, at least

    def help_lines(self) -> list[str]:
        return figures_and_rules(self._narrator)

    def keys(self) -> list[KeyHint]:
        review, hints = self._summary().review, [(step.key, step.label) for step in self._viewer.next_steps()]
        if self._viewer.is_playing():
            hints.append(("v", "review") if review and review.decisions else ("w", "watch replay"))
        return [*hints, ("Esc", "back"), ("s", "seed")]

    def draw(self, canvas: Canvas) -> None:
        live, summary = self._live, self._summary()
        body = header(canvas, live.title, self._viewer.caption())
        words = self._game.draw_position(body, Moment(live.view, live.beats, coach=live.coach))
        is_beside = words.height > body.height * 3 // 4
        board = body.split_columns(-words.width - 2)[0] if is_beside else body.split_rows(-words.height)[0]
        small_print = wrapped(" · ".join(self._small_print(summary)), words.width)
        words, bottom = words.split_rows(-len(small_print))
        bottom.paragraph(0, 0, small_print, "dim")
        ending, accounts = self._ending(summary), self._accounts(summary)
        text_rows = sum(len(wrapped(text, words.width)) for text, _ in (*ending, *accounts))
        gap: list[Line] = [("", "text")] if words.height >= text_rows + _SPARE_ROWS else []
        rest = self._draw_stars(flow(words, [*gap, *ending, *gap]), summary.stars)
        graph = flow(rest, [*accounts, *gap])
        if len(live.rules.seats) > 1 and summary.chance_history and graph.height >= _FEWEST_GRAPH_ROWS:
            self._draw_swing(graph.split_rows(min(graph.height, _MOST_GRAPH_ROWS))[0], summary.chance_history)
        if self._is_in_fanfare() and not self._has_a_star():
            shout(board.split_rows(min(board.height, body.height // 2))[0], "NEW BEST!")
        invitation = " ".join(step.remark for step in self._viewer.next_steps() if step.remark)
        notice(canvas, self._viewer.status() or invitation)

    def _ending(self, summary: Summary[Opaque]) -> list[Line]:
        first, *rest = self._game.ending(self._live.view)
        lines = [(first, "title"), *((line, "strong") for line in rest)]
        if self._viewer.owns_game and (placing := placing_line(summary.placing, summary.review)):
            lines.append((placing, "good"))
        if share := self._viewer.lines_to_share():
            lines += [("To paste to friends (printed again when you quit):", "dim"), *((s, "notice") for s in share)]
        return lines

    def _accounts(self, summary: Summary[Opaque]) -> list[Line]:
        review, narrator = summary.review, self._narrator
        if review is None:
            return why_no_review(self._live)
        first, *rest = *gamble_lines(review, narrator, numbered=False), sum_line(review, narrator)
        small_print = [*rest, *footnotes(review, narrator)]
        verdict = [judgement(review, narrator), *thumb_lines(review, summary.rules_of_thumb, narrator)]
        return [
            (first, "text"),
            *((line, "dim") for line in small_print),
            *((line, "text") for line in verdict),
            (glossary_line(review), "dim"),
        ]

    def _draw_swing(self, canvas: Canvas, swing: tuple[float, ...]) -> None:
        seats = self._live.rules.seats
        names, graph = canvas.split_columns(max(map(len, seats)) + 1)
        names.put(0, 0, seats[0], seats[0])
        names.put(0, canvas.height // 2 * 2 - 1, seats[1], seats[1])
        swing_graph(graph, seats, swing)

    def _draw_stars(self, canvas: Canvas, stars: Sequence[Star]) -> Canvas:
        """Draws them side by side, or else one under another, and returns what is left below them."""
        rows = 2 if canvas.has_pixels else 1
        across = len(stars) if canvas.width >= len(stars) * _ROOM_FOR_A_STAR else 1
        used = 0
        for index, star in enumerate(stars):
            row, column = divmod(index, across)
            place, used = canvas.part(column * _ROOM_FOR_A_STAR, row * rows, _ROOM_FOR_A_STAR, rows), (row + 1) * rows
            if not self._is_in_fanfare() or index * _SECONDS_PER_STAR <= self._fanfare_seconds:
                _draw_star(place, star)
        return canvas.split_rows(used)[1]

    def _small_print(self, summary: Summary[Opaque]) -> list[str]:
        live = self._live
        parts = [f"Seed {seed_text(live.setup, summary.seed)}"] if self._shows_seed else []
        if own_id := live.id_for(self.account):
            parts.append(f"game {own_id}")
        if self._viewer.is_playing() and live.is_unsaved():
            parts.append("not saved")
        elif self._viewer.owns_game and (why := live.mode.why_unranked(live.finished_game(), live.advantages())):
            parts.append(f"{live.mode.unranked_label}: {why}")
        elif live.setup.is_retry:
            parts.append("a retry")
        return parts


def _draw_star(canvas: Canvas, star: Star) -> None:
    """Draws a star. One that was missed says so in words, since a colour alone would not tell in every theme."""
    if not star.is_earned:
        canvas.put(0, 0, f"{star_marks([False])} missed {star.name}", "dim")
    elif canvas.has_pixels:
        picture = sprite("arcade", "star", canvas.width, 2 * canvas.height)
        canvas.paint(picture)
        canvas.put(picture.width + 1, 0, star.name, "title")
    else:
        canvas.put(0, 0, f"{star_marks([True])} {star.name}", "title")
