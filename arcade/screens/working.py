"""The coach's working on screen: a move beside the best one, with what can follow each. Both can be played forward.

A review, a hint and a puzzle's answer all show it. Everything is worked out on a worker, so no key waits for it.
"""

from collections.abc import Mapping, Sequence
from typing import Generic, NamedTuple

from arcade.analysis.coach import TOLERANCE, Coach, Worth, best_of
from arcade.analysis.review import SMALLEST_MISTAKE
from arcade.engine.game import Beat
from arcade.narration.coaching import Row, merged, reason, rows_of
from arcade.narration.narrator import Narrator
from arcade.narration.review import worth_text
from arcade.play.live import LiveGame
from arcade.rules.protocol import Move, State
from arcade.ui.canvas import Canvas
from arcade.ui.chances import percent
from arcade.ui.events import Press
from arcade.ui.moment import Mark, Moment
from arcade.ui.scene import Scene
from arcade.ui.widgets import KeyHint, flow, wrapped
from arcade.width import clipped, columns, padded

_SECONDS_PER_BEAT = 1.5
_NARROWEST_CARD, _LONGEST_BAR, _WIDEST_GAP = 36, 30, 3
_LARGEST_DIE = 10  # a share is told as "1 in 4" up to this many, and beyond it in percent


class _Comparison(NamedTuple):
    """What the coach says of a position."""

    worths: dict[Move, Worth]
    best: Move
    others: list[Move]  # in the order in which Tab shows them
    rows: dict[Move, list[Row]]  # of the moves that are on screen: one of the others, if there is any, and the best
    sentence: str | None


class Working(Generic[State]):
    """A part of a scene, which passes its keys and its time on to this."""

    def __init__(
        self, scene: Scene, live: LiveGame[State], narrator: Narrator[State], view: State, yours: Move | None = None
    ) -> None:
        """Starts to work a position out. `yours` is the move that was chosen, if one has been."""
        self._scene, self._live, self._narrator = scene, live, narrator
        self._view, self._yours = view, yours
        self._tabs = 0
        self._shown: _Comparison | None = None
        self._lines: dict[Move, list[Beat[State]]] = {}  # while the moves are played forward
        self._seconds = 0.0  # for which they have been
        scene.run(self._work_out())

    # What the coach is asked.

    async def _work_out(self) -> None:
        self._shown = await self._live.consult(self._compare)
        self._lines = {}

    def _compare(self, coach: Coach[State]) -> _Comparison:
        view, yours = self._view, self._yours
        worths = coach.worths(view)
        best = best_of({yours: worths[yours], **worths} if yours else worths)
        others = [move for move in worths if move != best]
        others.sort(key=lambda move: (move != yours, -round(worths[move].chance, 9), worths[move].expense))
        rivals = [others[self._tabs % len(others)]] if others else []
        moves = [*rivals, best] if yours else [best, *rivals]
        rows = {move: rows_of(coach, self._narrator, view, move) for move in moves}
        sentence = reason(coach, self._narrator, view, rivals[0], best) if rivals else None
        if rivals and not sentence and TOLERANCE < worths[best].chance - worths[rivals[0]].chance < SMALLEST_MISTAKE:
            sentence = "These two are nearly tied."
        return _Comparison(worths, best, others, rows, sentence)

    async def _play_forward(self, first: Move, second: Move) -> None:
        def both_lines(coach: Coach[State]) -> dict[Move, list[Beat[State]]]:
            pairs = (first, second), (second, first)
            return {move: coach.line_of_play(self._view, move, other) for move, other in pairs}

        self._lines, self._seconds = await self._live.consult(both_lines), 0.0

    # Keys and time.

    def keys(self) -> list[KeyHint]:
        """Returns its part of the footer."""
        others = self._shown.others if self._shown else []
        hints = [("w", "figures" if self._lines else "watch")] if others else []
        return [*hints, ("Tab", "others")] if len(others) > 1 else hints

    def on_key(self, press: Press) -> bool:
        """Returns whether the key was one of its own."""
        if self._lines and (press.key == "w" or press.action == "back"):
            self._lines = {}
        elif press.key == "w" and self._shown and self._shown.others:
            self._scene.run(self._play_forward(*self._shown.rows))
        elif press.key == "tab":
            self._tabs += 1
            self._scene.run(self._work_out())
        else:
            return False
        return True

    def on_tick(self, seconds: float) -> None:
        """Lets that much time pass. The time before the first beat was on screen does not count."""
        self._seconds += min(seconds, _SECONDS_PER_BEAT) if self._seconds else TOLERANCE

    def next_tick(self) -> float | None:
        """Returns the seconds until the next beat is played forward, if one is still to come."""
        if self._played() == self._lines:
            return None
        return _SECONDS_PER_BEAT - self._seconds % _SECONDS_PER_BEAT

    def _played(self) -> dict[Move, list[Beat[State]]]:
        """Returns as much of the lines as has been shown. The second starts when the first has ended."""
        played, due = {}, 1 + int(self._seconds / _SECONDS_PER_BEAT)
        for move, beats in self._lines.items():
            if due > 0:
                played[move] = beats[:due]
            due -= len(beats)
        return played

    # Drawing.

    def on_board(self, moment: Moment[State]) -> Moment[State]:
        """Returns the moment to draw: with the two moves marked, or as far as they have been played forward."""
        if self._shown is None:
            return moment
        if played := self._played():
            *_, beats = played.values()
            return Moment(beats[-1].after, [*moment.past, *beats], playing=True, coach=moment.coach)
        marks = {}
        for move in self._shown.rows:
            who = "you " if move == self._yours else "best " if move == self._shown.best else ""
            marks[move] = Mark(who + self._figure(self._shown, move), self._role(self._shown, move))
        return moment._replace(asking=False, marks=marks)

    def _figure(self, shown: _Comparison, move: Move) -> str:
        return worth_text(self._narrator, shown.worths[move], [shown.worths[each] for each in shown.rows])

    def _role(self, shown: _Comparison, move: Move) -> str:
        worth, best = shown.worths[move], shown.worths[shown.best]
        if best.chance - worth.chance > TOLERANCE:
            return "bad" if best.chance - worth.chance >= SMALLEST_MISTAKE else "strong"
        return "bad" if worth.expense - best.expense > TOLERANCE else "good"

    def draw(self, canvas: Canvas) -> Canvas:
        """Draws the sentence and a card for each move, and returns what is left below them."""
        shown = self._shown
        if shown is None:
            return flow(canvas, [("Working it out ...", "dim")])
        if self._lines:
            canvas = flow(canvas, [("Suppose that it goes like this:", "dim")])
        elif shown.sentence:
            canvas = flow(canvas, [(shown.sentence, "text")])
        count = len(shown.rows)
        is_wide = canvas.width > count * _NARROWEST_CARD
        room = canvas.height if is_wide else (canvas.height + 1) // count - 1
        height = room if self._lines else min(room, 2 + max(map(len, shown.rows.values())))
        if is_wide:
            cards = canvas.split_rows(height)[0].side_by_side(count)
        else:
            cards = [canvas.part(0, index * (height + 1), canvas.width, height) for index in range(count)]
        tables = {move: _at_most(height - 2, rows) for move, rows in shown.rows.items()}
        for move, card in zip(shown.rows, cards, strict=True):
            card.fill("panel")
            self._draw_card(card.inset(1), shown, move, tables)
        return canvas.split_rows(height if is_wide else count * (height + 1) - 1)[1]

    def _draw_card(self, canvas: Canvas, shown: _Comparison, move: Move, tables: Mapping[Move, list[Row]]) -> None:
        role, played = self._role(shown, move), self._played()
        title = clipped(f"{self._whose(shown, move)}: {self._narrator.describe(move, self._view)}", canvas.width)
        canvas.put(0, 0, title, "selected" if list(played)[-1:] == [move] else role)
        body = canvas.split_rows(1)[1]
        if self._lines:
            told = [line for beat in played.get(move, []) for line in self._narrator.tell_imagined(beat) if line]
            parts = [part for line in told for part in wrapped(line, body.width)]
            body.paragraph(0, 0, parts[-body.height :])
            return
        is_in_chance = self._figure(shown, move).endswith("%")
        heading, lead = ("you then win", "you win") if is_in_chance else ("then, in all", "it takes")
        if columns(f"{title}  {heading}") <= canvas.width:
            canvas.right(0, heading, "dim")
        _draw_rows(body, tables, move, role, is_in_chance)
        body.spans(0, body.height - 1, (f"On average {lead} ", "dim"), (self._figure(shown, move), role))

    def _whose(self, shown: _Comparison, move: Move) -> str:
        if move == self._yours:
            return "Yours, the best" if move == shown.best else "Yours"
        return "Best" if move == shown.best else "Or"


def _at_most(count: int, rows: Sequence[Row]) -> list[Row]:
    """Returns that many rows at most, which still add up: the least likely are merged into the last."""
    if len(rows) <= count:
        return list(rows)
    rarest = sorted(rows, key=lambda row: row.share)[: len(rows) - count + 1]
    return [*(row for row in rows if row not in rarest), merged(f"{len(rarest)} others", rarest)]


def _shares(rows: Sequence[Row]) -> list[str]:
    """Returns how likely each row is: as faces of one die if they all can be, and otherwise in percent."""
    for faces in range(2, _LARGEST_DIE + 1):
        counts = [round(row.share * faces) for row in rows]
        is_exact = all(abs(row.share - count / faces) < TOLERANCE for row, count in zip(rows, counts, strict=True))
        if is_exact and len(rows) > 1:
            return [f"{count} in {faces}" for count in counts]
    return [percent(row.share) for row in rows]


def _draw_rows(canvas: Canvas, tables: Mapping[Move, list[Row]], move: Move, role: str, is_in_chance: bool) -> None:
    """Draws a move's rows, in chance or else in expense. Every card has the same columns, so that bars compare."""

    def figure(row: Row) -> str:
        return percent(row.chance) if is_in_chance else f"{row.expense:,.1f}"

    every_row = [row for table in tables.values() for row in table]
    share_width = max(len(share) for table in tables.values() for share in _shares(table))
    figure_width = max(len(figure(row)) for row in every_row)
    longest_words = max(columns(row.outcome) for row in every_row)
    spare = canvas.width - share_width - figure_width - longest_words
    gap = " " * max(1, min(_WIDEST_GAP, spare // 5))  # the bar gets most of what is spare
    room = canvas.width - share_width - figure_width - 2 * len(gap)
    words_width = min(room, longest_words)
    bar_width = min(_LONGEST_BAR, max(0, room - words_width - 1))
    greatest_expense = max(row.expense for row in every_row)
    for y, (row, share) in enumerate(zip(tables[move], _shares(tables[move]), strict=True)):
        length = round(bar_width * (row.chance if is_in_chance else row.expense / greatest_expense))
        canvas.spans(
            0,
            y,
            (f"{share:>{share_width}}{gap}", "dim"),
            (padded(clipped(row.outcome, words_width), words_width), "text"),
            (f"{gap}{figure(row):>{figure_width}} ", "strong"),
            (("▄" if canvas.has_pixels else "█") * length, role),
        )
