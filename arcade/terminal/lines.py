"""Turns input into whole lines, for plain mode on any host."""

import codecs
from collections import deque

from arcade.ui.events import Input, Key, Paste
from arcade.ui.widgets import edited
from arcade.width import columns

LONGEST_LINE = 1024
_MOST_LINES_AHEAD = 20_000


class LineReader:
    """Takes bytes that something else has edited already, or keys, which it edits as a terminal would."""

    def __init__(self) -> None:
        self.lines: deque[str] = deque()
        self.has_ended = False
        self._line = ""
        self._text = codecs.getincrementaldecoder("utf-8-sig")("replace")
        self._after_return = False

    def feed(self, data: bytes) -> None:
        """Takes bytes from a pipe, or from a terminal that edits its own lines. Any line ending will do."""
        for character in self._text.decode(data):
            if character not in "\r\n":
                self._line = (self._line + character)[:LONGEST_LINE]
            elif not (self._after_return and character == "\n"):
                self._end_line()
            self._after_return = character == "\r"

    def press(self, event: Input) -> str:
        """Takes a key or a paste from a raw terminal, and returns the echo."""
        if isinstance(event, Paste):
            return self._change_to(self._line + "".join(filter(str.isprintable, event.text)))
        if not isinstance(event, Key):
            return ""
        if event.name == "enter":
            self._end_line()
            return "\n"
        if event.name == "ctrl-d" and not self._line:
            self.has_ended = True
        return self._change_to(edited(self._line, event.name))

    def end(self) -> None:
        """Notes that there is no more input. A last line needs no ending."""
        if self._line:
            self._end_line()
        self.has_ended = True

    def _change_to(self, line: str) -> str:
        old, self._line = self._line, line[:LONGEST_LINE]
        return "\b \b" * (columns(old) - columns(self._line)) + self._line[len(old) :]

    def _end_line(self) -> None:
        if len(self.lines) < _MOST_LINES_AHEAD:
            self.lines.append(self._line)
        self._line = ""
