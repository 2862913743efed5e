"""What the person has had a chance to see, so that a key never answers a question that was not yet on screen."""

from arcade.ui.events import Click, Press

_COMMITS = ("choose", "again")
_ANSWER_NOTHING = ("quit", "back", "help", "pause", "step", "faster", "slower")
_DOUBLE_CLICK_SECONDS = 0.4


class KeyGuard:
    """Remembers the question in the last frame, and for how long a new one ignores Enter and repeats."""

    def __init__(self) -> None:
        self._shown: object = None
        self._guard = self._guarded_until = 0.0
        self._last_key = ""
        self._last_click = Click(0, 0)
        self._double_click_until = 0.0

    def has_seen(self, question: object) -> bool:
        """Returns whether that question was in the last frame."""
        return self._shown == question

    def note_frame(self, question: object, guard_seconds: float, now: float) -> None:
        """Notes what is on screen, so that a key meant to skip something cannot answer what has just replaced it."""
        if not self.has_seen(question):
            self._guarded_until = now + self._guard
        self._shown, self._guard = question, guard_seconds

    def look_away(self) -> None:
        """Notes that nothing is on screen."""
        self._shown = None

    def drop_guard(self) -> None:
        """Lets the next question be answered at once, since what was being watched has been left on purpose."""
        self._guard = 0.0

    def takes_click(self, click: Click, now: float) -> bool:
        """Returns False for the second half of a double click, which would land on whatever the first half opened."""
        is_in_the_same_place = abs(click.x - self._last_click.x) <= 1 and abs(click.y - self._last_click.y) <= 1
        if is_in_the_same_place and now < self._double_click_until:
            return False
        self._last_click, self._double_click_until = click, now + _DOUBLE_CLICK_SECONDS
        return True

    def meaning_of(self, press: Press, question: object, now: float, takes_text: bool) -> Press | None:
        """Returns the press, unless it was typed ahead and could answer a question that has not been seen."""
        is_repeat = press.key == self._last_key and press.action not in _ANSWER_NOTHING
        self._last_key = press.key
        if (press.action in _COMMITS or is_repeat) and now < self._guarded_until:
            return None
        if self.has_seen(question):
            self._guarded_until = 0.0  # any other key shows that they have seen the question
            return press
        return Press(action=press.action) if press.action in _ANSWER_NOTHING and not takes_text else None
