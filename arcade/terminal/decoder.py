"""Turns a terminal's bytes into keys. Where the bytes are cut makes no difference, and memory is bounded."""

import codecs
import re
from collections.abc import Mapping

from arcade.ui.events import Input, Key, Paste

ESC = "\x1b"
LONGEST_PASTE = 4096
_LONGEST_SEQUENCE = 32
_PASTE_START, _PASTE_END = f"{ESC}[200~", f"{ESC}[201~"
_OLD_MOUSE = f"{ESC}[M"  # three characters follow
_STRING_OPENERS = "P]X^_"  # replies to queries, which run to BEL or to ESC \
_CONTROLS = {
    "\r": "enter", "\n": "enter", "\t": "tab", "\x7f": "backspace", "\b": "backspace",
    "\x03": "ctrl-c", "\x0c": "ctrl-l",
}  # fmt: skip
_MODIFIERS = re.compile(r"(?<=\[)1;\d+(?=[A-Z]$)|;\d+(?=~$)")

# How long to wait for the rest: of what may be the Esc key, and of anything that surely is not.
ESCAPE_SECONDS, SEQUENCE_SECONDS = 0.035, 1.0


class Decoder:
    def __init__(self, names: Mapping[str, str]) -> None:
        """`names` gives the key for each escape sequence. Other sequences are swallowed whole."""
        self._names = names
        self._text = codecs.getincrementaldecoder("utf-8")("replace")
        self._state = self._ground
        self._pending = ""
        self._paste = ""
        self._after_return = False

    def feed(self, data: bytes) -> list[Input]:
        inputs = []
        for character in self._text.decode(data):
            inputs += self._state(character)
            self._after_return = character == "\r"
        return inputs

    def patience(self) -> float | None:
        """Seconds of silence after which the host calls `expire`."""
        if self._state == self._ground:
            return None
        return ESCAPE_SECONDS if self._state == self._escape else SEQUENCE_SECONDS

    def expire(self) -> list[Input]:
        inputs: list[Input] = [Key("escape")] if self._state == self._escape else []
        if self._state == self._pasting:
            inputs.append(Paste(self._paste[:LONGEST_PASTE]))
        self._state, self._pending, self._paste = self._ground, "", ""
        return inputs

    def _ground(self, character: str) -> list[Input]:
        self._state = self._escape if character == ESC else self._ground
        if character == "\n" and self._after_return:
            return []
        if character in _CONTROLS:
            return [Key(_CONTROLS[character])]
        return [Key(character)] if character.isprintable() and character != "\ufffd" else []

    def _escape(self, character: str) -> list[Input]:
        self._pending = ESC + character
        if character < " ":
            return [Key("escape"), *self._ground(character)]
        if character not in f"[O{_STRING_OPENERS}" or self._pending in self._names:
            return self._finish()
        self._state = self._sequence if character in "[O" else self._string
        return []

    def _sequence(self, character: str) -> list[Input]:
        if not " " <= character <= "~":
            return self._ground(character)
        self._pending = self._pending[:_LONGEST_SEQUENCE] + character
        if self._pending == _PASTE_START:
            self._state, self._pending = self._pasting, ""
        elif self._pending == _OLD_MOUSE:
            self._state = self._mouse
        elif self._is_final(character):
            return self._finish()
        return []

    def _is_final(self, character: str) -> bool:
        if self._pending == f"{ESC}[[":  # the Linux console's function keys go on from here
            return False
        return character >= "@" or (character == "$" and self._pending[2:-1].isdigit())  # rxvt ends some with $

    def _finish(self) -> list[Input]:
        self._state = self._ground
        name = self._names.get(self._pending) or self._names.get(_MODIFIERS.sub("", self._pending))
        return [Key(name)] if name else []

    def _mouse(self, character: str) -> list[Input]:
        self._pending += character
        if len(self._pending) == len(_OLD_MOUSE) + 3:
            self._state = self._ground
        return []

    def _string(self, character: str) -> list[Input]:
        return self._ground(character) if character in f"\a\x03{ESC}" else []

    def _pasting(self, character: str) -> list[Input]:
        self._pending = (self._pending + character)[-len(_PASTE_END) :]
        if len(self._paste) < LONGEST_PASTE + len(_PASTE_END):
            self._paste += character
        if self._pending != _PASTE_END:
            return []
        self._paste = self._paste[: -len(_PASTE_END)]
        return self.expire()
