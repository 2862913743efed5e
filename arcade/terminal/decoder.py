"""Turns a terminal's bytes into keys. Where the bytes are cut makes no difference, and memory is bounded.

    state       entered by           left by
    ground                           ESC
    escape      ESC                  the next character, or time: then it was the Esc key
    doubled     ESC ESC              [ or O, for Option with an arrow; anything else makes the first an Esc key
    sequence    ESC [  or  ESC O     its final character
    string      ESC ] and the like   BEL, ESC or Enter
    mouse       ESC [ M              three bytes: the button, column and row, in the form that old terminals send
    pasting     ESC [ 200 ~          ESC [ 201 ~

Whatever is unfinished expires, counted from its first byte, so that typing on can never keep the decoder deaf.
"""

import codecs
import re
from collections.abc import Mapping

from arcade.ui.events import Click, Input, Key, Paste, Wheel

ESC = "\x1b"
LONGEST_PASTE = 4096
# How long to wait for the rest of what may be the Esc key: on this machine, and at the far end of a network.
NEAR_ESCAPE_SECONDS, FAR_ESCAPE_SECONDS = 0.035, 0.12
_SEQUENCE_SECONDS = 0.5  # for the rest of anything that surely is not
_MORE_THAN_A_KEY = 8  # bytes in one read, which show that a paste is still flowing
_LONGEST_SEQUENCE = 32
_PASTE_START, _PASTE_END = f"{ESC}[200~", f"{ESC}[201~"
_OLD_MOUSE, _OLD_MOUSE_LENGTH = f"{ESC}[M", 6
_OLD_MOUSE_OFFSET = 32  # added to each number, to make it a printable byte
_STRING_OPENERS = "P]X^_"  # replies to queries
_CONTROLS = {
    "\r": "enter", "\n": "enter", "\t": "tab", "\x7f": "backspace", "\b": "backspace",
    "\x03": "ctrl-c", "\x04": "ctrl-d", "\x0c": "ctrl-l", "\x15": "ctrl-u", "\x17": "ctrl-w",
}  # fmt: skip
_KEYPAD = {f"{ESC}O{final}": key for final, key in zip("jklmnopqrstuvwxyX", "*+,-./0123456789=", strict=True)}
_MOUSE_PRESS = re.compile(r"\x1b\[<(\d+);(\d+);(\d+)M")  # the button, then the column and row from 1
_FIRST_BUTTON, _WHEEL = 0, {64: "up", 65: "down"}
_MODIFIERS = re.compile(r"(?<=\[)1;\d+(?=[A-Z]$)|;\d+(?=~$)")


class Decoder:
    """One terminal's input. Its host calls `expire` when the `deadline` comes."""

    def __init__(self, names: Mapping[str, str], escape_seconds: float = NEAR_ESCAPE_SECONDS) -> None:
        """Takes from `names` the key for each escape sequence. Other sequences are swallowed whole."""
        self._names, self._escape_seconds = names, escape_seconds
        self._text = codecs.getincrementaldecoder("utf-8")("replace")
        self._state = self._ground
        self._pending = ""
        self._paste = ""
        self._after_return = False
        self._now = self._began = 0.0

    def feed(self, data: bytes, now: float) -> list[Input]:
        """Returns the keys and pastes that these bytes complete."""
        self._now, inputs = now, []
        for byte in data:
            # An old mouse report holds numbers, which are not UTF-8.
            for character in chr(byte) if self._state == self._mouse else self._text.decode(bytes([byte])):
                inputs += self._state(character)
                self._after_return = character == "\r"
        if self._state == self._pasting and len(data) > _MORE_THAN_A_KEY:
            self._began = now
        return inputs

    def deadline(self) -> float | None:
        """Returns when what is unfinished expires. None if nothing is."""
        if self._state == self._ground:
            return None
        may_be_a_key = self._state in (self._escape, self._doubled)
        return self._began + (self._escape_seconds if may_be_a_key else _SEQUENCE_SECONDS)

    def expire(self) -> list[Input]:
        """Gives up on what is unfinished, and returns what it amounts to."""
        inputs: list[Input] = []
        if self._state == self._escape:
            inputs = [Key("escape")]
        elif self._state == self._doubled:
            inputs = [Key("escape"), Key("escape")]
        elif self._state == self._pasting:
            inputs = [Paste(self._paste[:LONGEST_PASTE])]
        self._state, self._pending, self._paste = self._ground, "", ""
        return inputs

    def _ground(self, character: str) -> list[Input]:
        self._state, self._began = (self._escape if character == ESC else self._ground), self._now
        if character == "\n" and self._after_return:
            return []
        if character in _CONTROLS:
            return [Key(_CONTROLS[character])]
        return [Key(character)] if character.isprintable() and character != "\ufffd" else []

    def _escape(self, character: str) -> list[Input]:
        self._pending = ESC + character
        if character == ESC:
            self._state, self._began = self._doubled, self._now
            return []
        if character < " ":
            return [Key("escape"), *self._ground(character)]
        if character not in f"[O{_STRING_OPENERS}" or self._pending in self._names:
            return self._finish()
        self._state = self._sequence if character in "[O" else self._string
        return []

    def _doubled(self, character: str) -> list[Input]:
        if character in "[O":
            return self._escape(character)
        return [Key("escape"), *self._escape(character)]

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
        self._state, sequence = self._ground, self._pending
        if mouse := _MOUSE_PRESS.fullmatch(sequence):
            return _mouse_inputs(*map(int, mouse.groups()))
        name = _KEYPAD.get(sequence) or self._names.get(sequence) or self._names.get(_MODIFIERS.sub("", sequence))
        return [Key(name)] if name else []

    def _mouse(self, character: str) -> list[Input]:
        self._pending += character
        if len(self._pending) < _OLD_MOUSE_LENGTH:
            return []
        self._state = self._ground
        return _mouse_inputs(*(ord(each) - _OLD_MOUSE_OFFSET for each in self._pending.removeprefix(_OLD_MOUSE)))

    def _string(self, character: str) -> list[Input]:
        return self._ground(character) if character in f"\a\x03\r\n{ESC}" else []

    def _pasting(self, character: str) -> list[Input]:
        self._pending = (self._pending + character)[-len(_PASTE_END) :]
        if len(self._paste) < LONGEST_PASTE + len(_PASTE_END):
            self._paste += character
        if self._pending != _PASTE_END:
            return []
        self._paste = self._paste[: -len(_PASTE_END)]
        return self.expire()


def _mouse_inputs(button: int, column: int, row: int) -> list[Input]:
    if button == _FIRST_BUTTON:
        return [Click(column - 1, row - 1)]
    return [Wheel(_WHEEL[button])] if button in _WHEEL else []
