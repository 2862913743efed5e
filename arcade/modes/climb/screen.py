"""The Climb in full screen. One scene shows whatever the stored run is waiting for, and takes the keys."""

from collections.abc import Callable
from functools import partial

from arcade.modes.climb import camp, words
from arcade.modes.climb.ending import draw_ending, draw_loss, rows_for
from arcade.modes.climb.mode import open_level
from arcade.modes.climb.mountains import LEVELS, GiftWorth
from arcade.modes.climb.pictures import draw_camp
from arcade.modes.climb.run import begin_run, current_run, give_up, go_on, has_tried_week, race_setup, take_gift
from arcade.modes.climb.state import Phase, Run, Verdict
from arcade.play.mode import Visit
from arcade.ui.canvas import Canvas
from arcade.ui.events import Press
from arcade.ui.scene import Scene, Window
from arcade.ui.widgets import PAGE_WIDTH, KeyHint, buttons, card, flow, header, notice, wrapped

_GUARD_SECONDS = 0.3  # so that a double Enter takes no gift, and skips nothing
_SUMMIT_SECONDS, _SUMMIT_FRAME = 2.0, 0.1
_WEEKLY = len(LEVELS)  # its place among the ways to start, after the levels
_GIVE_UP, _KEEP_CLIMBING = 0, 1  # the places of the two answers


class ClimbScene(Scene):
    """Offers a new run, or shows the player's own: its camp, a lost race, or its end."""

    is_hub = True

    def __init__(
        self,
        window: Window,
        level: int | None = None,
        seed: int | None = None,
        is_weekly: bool = False,
        raced_in: str = "",
    ) -> None:
        """With a level, a seed or the weekly climb, a run begins at once. Only plain mode needs `raced_in`."""
        super().__init__(window)
        self._run: Run | None = None
        self._is_busy = self._is_giving_up = self._has_tried_week = self._has_last_run = False
        self._answer = _KEEP_CLIMBING  # the one that is aimed at, while the player is asked about giving up
        self._open_level = 0  # until the store has been read
        self._cursor = self._looked_at = 0
        self._held: int | None = None  # the gift that is asking which die
        self._worths: list[GiftWorth] = []
        self._seconds_at_summit = 0.0
        if level or seed is not None or is_weekly:
            self._do(partial(begin_run, self.account, level, seed, is_weekly))

    def on_show(self) -> None:
        if not self._is_busy and not (self._run and self._run.is_over):
            self._do(self._unfinished_run)

    # Moving the run on.

    def _unfinished_run(self) -> Run | None:
        run = current_run(self.account)
        self._has_last_run = run is not None
        return None if run is None or run.is_over else run

    def _do(self, step: Callable[[], Run | None], then_race: bool = False) -> None:
        """Takes a step on a worker, and shows the run as it leaves it."""
        self._is_busy = True
        self.run(self._take_step(step, then_race))

    async def _take_step(self, step: Callable[[], Run | None], then_race: bool) -> None:
        account, solve = self.account, self.account.workers.solve
        try:
            self._open_level = await solve.submit(open_level, account)
            self._has_tried_week = await solve.submit(has_tried_week, account)
            run = await solve.submit(step)
            if run and run.phase is Phase.AFTER_RACE and not _stops_for_loss(run):
                run = await solve.submit(go_on, account, run)
        finally:
            self._is_busy = False
        if run is None or run != self._run:
            self._show(run)
        if run and run.phase is Phase.RACE and then_race:
            self.window.go_to(Visit("play", {"setup": race_setup(account, run)}))

    def _show(self, run: Run | None) -> None:
        self._run, self._held, self._is_giving_up = run, None, False
        self._cursor, self._looked_at = (0, run.index) if run else (self._open_level - 1, 0)
        self._worths, self._seconds_at_summit = [], 0.0
        if run is None:
            return
        self.window.parting = words.share_lines(run) or self.window.parting
        if run.phase in (Phase.WORTH, Phase.RACE):
            self.run(self._work_out_worths(run))
        elif run.phase is Phase.SUMMIT:
            self.window.ring()

    async def _work_out_worths(self, run: Run) -> None:
        worths = await self.account.workers.solve.submit(run.worths)
        if run is self._run:
            self._worths = worths

    # Keys.

    def question_id(self) -> object:
        return self._run and self._run.step, self._held, self._is_giving_up, self._is_busy

    def guard_seconds(self) -> float:
        return _GUARD_SECONDS

    def on_key(self, press: Press) -> bool:
        run = self._run
        if self._is_busy:
            return False
        if run is None:
            return self._on_start_key(press)
        if self._is_giving_up:
            return self._on_giving_up_key(press)
        if run.is_over:
            if press.action in ("choose", "again"):
                self._do(self._unfinished_run)
            return press.action in ("choose", "again")
        return self._on_camp_key(run, press)

    def _chosen(self, press: Press, count: int) -> int | None:
        """Moves the cursor among that many choices, and returns the one that the key takes, if any."""
        digit = press.digit()
        if digit and digit <= count:
            self._cursor = digit - 1
            return self._cursor
        self._cursor = (self._cursor + press.step("left", "right")) % count
        return self._cursor if press.action == "choose" else None

    def _on_start_key(self, press: Press) -> bool:
        chosen = _WEEKLY if press.key == "w" else self._chosen(press, _WEEKLY + 1)
        if chosen == _WEEKLY:
            self._do(partial(begin_run, self.account, is_weekly=True))
        elif chosen is not None:
            self._do(partial(begin_run, self.account, chosen + 1))
        elif press.key == "v":
            self._do(partial(current_run, self.account))
        return chosen is not None or press.key == "v"

    def _on_giving_up_key(self, press: Press) -> bool:
        """Only an answer closes the question, or the Enter after a stray key would take a gift."""
        if step := press.step("left", "right"):
            self._answer = _KEEP_CLIMBING if step > 0 else _GIVE_UP
        elif press.key == "y" or (press.action == "choose" and self._answer == _GIVE_UP):
            self._is_giving_up = False
            self._do(partial(give_up, self.account))
        elif press.key == "n" or press.action in ("choose", "back"):
            self._is_giving_up = False
        else:
            return False
        return True

    def _on_camp_key(self, run: Run, press: Press) -> bool:
        step = 1 if press.key == "tab" else press.step("up", "down")
        if step:
            self._looked_at = (self._looked_at + step) % len(run.climb.mountains)
        elif press.key == "g":
            self._is_giving_up, self._answer = True, _KEEP_CLIMBING
        elif self._held is not None and press.action == "back":
            self._cursor, self._held = self._held, None
        elif run.phase is Phase.CAMP:
            return self._on_gift_key(run, press)
        elif press.action == "choose":
            self._do(partial(go_on, self.account, run), then_race=True)
        else:
            return False
        return True

    def _on_gift_key(self, run: Run, press: Press) -> bool:
        chosen = self._chosen(press, self._choices(run))
        if chosen is None:
            return False
        if self._held is not None:
            target = run.mountain.offer[self._held].targets(run.kit)[chosen]
            self._do(partial(take_gift, self.account, run, self._held, target))
        elif run.mountain.offer[chosen].targets(run.kit):
            self._held, self._cursor = chosen, 0
        else:
            self._do(partial(take_gift, self.account, run, chosen))
        return True

    def _choices(self, run: Run) -> int:
        """Returns how many cards there are to choose among: gifts, or the dice that one may go to."""
        offer = run.mountain.offer
        return len(offer if self._held is None else offer[self._held].targets(run.kit))

    def keys(self) -> list[KeyHint]:
        run, leave = self._run, ("Esc", "menu")
        if run is None:
            last_run = [("v", "last run")] if self._has_last_run else []
            return [("◄►", "aim"), ("Enter", "start"), ("w", "weekly"), leave, *last_run]
        if self._is_giving_up:
            return [("◄►", "aim"), ("Enter", "answer"), ("y", "give up"), ("n", "keep climbing")]
        if run.is_over:
            return [("Enter", "a new climb"), leave]
        if run.phase is Phase.AFTER_RACE:
            return [("Enter", "try again"), leave, ("g", "give up")]
        if run.phase is not Phase.CAMP:
            return [("Enter", "start the race"), ("▲▼", "mountains"), leave, ("g", "give up")]
        choosing = [("◄►", "aim"), ("Enter", "take"), ("▲▼", "mountains")]
        return [*choosing, ("g", "give up"), leave] if self._held is None else [*choosing, ("Esc", "other gifts")]

    def help_lines(self) -> list[str]:
        return [*(line for rule in words.RULES for line in wrapped(rule, PAGE_WIDTH)), "", *words.TERMS]

    def is_pause(self) -> bool:
        return self._run is not None and not self._run.is_over

    def has_text_to_copy(self) -> bool:
        return self._run is not None and self._run.is_over

    # Drawing.

    def _summit_progress(self) -> float:
        if self._run is None or self._run.phase is not Phase.SUMMIT or self.account.settings.reduced_motion:
            return 1.0
        return min(1.0, self._seconds_at_summit / _SUMMIT_SECONDS)

    def on_tick(self, seconds: float) -> None:
        self._seconds_at_summit += seconds

    def next_tick(self) -> float | None:
        return _SUMMIT_FRAME if self._summit_progress() < 1 else None

    def draw(self, canvas: Canvas) -> None:
        run = self._run
        if run is None:
            self._draw_start(header(canvas, "The Climb"))
            notice(canvas, "Finding a way up ..." if self._is_busy else self._about_start())
            return
        body = header(canvas, words.title(run), "" if run.is_over else words.standing_line(run))
        if self._is_giving_up:
            _draw_giving_up(body, run, self._answer)
        elif run.is_over:
            draw_ending(body, run, self._summit_progress())
        elif run.phase is Phase.AFTER_RACE:
            body.clickable("enter")
            draw_loss(body, run)
        else:
            self._draw_cards(camp.draw_above_cards(body, run, self._looked_at), run)
            notice(canvas, self._advice(run))

    def _draw_start(self, canvas: Canvas) -> None:
        lines = [(rule, "text") for rule in words.RULES]
        above, choices = canvas.split_rows(-1)
        picture, page = above.split_rows(-rows_for(lines) - 1)
        draw_camp(picture)
        if not self._open_level:
            return
        flow(page.middle(PAGE_WIDTH, page.height), lines)
        labels = [f"Level {level}" if level <= self._open_level else f"{level} locked" for level in LEVELS]
        buttons(choices, [*labels, "Weekly"], self._cursor, [*([str(level)] for level in LEVELS), ["w"]])

    def _about_start(self) -> str:
        if self._cursor != _WEEKLY:
            level = self._cursor + 1
            if level > self._open_level:
                return f"Reach the summit of level {level - 1} to open this one."
            return f"Seven new mountains at level {level}, with {LEVELS[level].lives} lives."
        if self._has_tried_week:
            return "You have had this week's try, so another is practice."
        return "The same climb for everyone this week. Your first try counts."

    def _draw_cards(self, canvas: Canvas, run: Run) -> None:
        if run.phase is not Phase.CAMP:
            camp.draw_worths(canvas, run, self._worths)
        elif self._held is None:
            camp.draw_offer(canvas, run, self._looked_at, self._cursor)
        else:
            camp.draw_targets(canvas, run, run.mountain.offer[self._held], self._cursor)

    def _advice(self, run: Run) -> str:
        if self._held is not None:
            return f"{run.mountain.offer[self._held].name}: which die?"
        if self._looked_at != run.index:
            return run.climb.mountains[self._looked_at].about
        if run.phase is Phase.CAMP and run.picks:
            return f"{run.mountain.about} Take a gift."
        if run.phase is Phase.CAMP:
            return "Take a gift, and then see what each was worth."
        if run.races and run.races[-1].verdict is Verdict.TIED:
            return "That was a tie, so the race is run again."
        if warning := words.warning_about(run, self._worths):
            return warning
        if run.mountain is run.climb.mountains[-1]:
            return "Your chance with best play. This is the last mountain!"
        return "Your chance with best play. The gifts still to come will raise the later ones."


def _stops_for_loss(run: Run) -> bool:
    """Returns whether the latest race has a screen of its own. Any other leads straight to a camp or the end."""
    return run.lives > 0 and run.races[-1].verdict in (Verdict.FORGIVEN, Verdict.LOST)


def _draw_giving_up(canvas: Canvas, run: Run, aimed: int) -> None:
    picture, below = canvas.split_rows(-6)
    draw_camp(picture)
    inside = card(below.middle(PAGE_WIDTH, 5), "Give up this climb?", is_aimed=False, role="title")
    cost = "It is your one try that counts this week." if run.is_first_try else "Your kit will be gone."
    inside.put(0, 1, f"You cannot come back to it. {cost}")
    buttons(inside.split_rows(-1)[1], ["y Give up", "n Keep climbing"], aimed, [["y"], ["n"]])
