"""The Windows console's input records, and the text that an xterm would send for each.

In raw mode a console turns most keys into escape sequences itself, one record for each character. What it leaves as
a bare key or a mouse record is translated here, so one decoder serves every system. The structures and numbers are
those of https://learn.microsoft.com/windows/console/input-record-str.
"""

from ctypes import Structure, Union, c_int16, c_int32, c_uint16, c_uint32

KEY, MOUSE, RESIZE = 0x1, 0x2, 0x4
_ALT_KEY = 0x12
_SEQUENCES = {
    0x21: "\x1b[5~", 0x22: "\x1b[6~",  # Page Up, Page Down
    0x23: "\x1b[F", 0x24: "\x1b[H", 0x2E: "\x1b[3~",  # End, Home, Delete
    0x25: "\x1b[D", 0x26: "\x1b[A", 0x27: "\x1b[C", 0x28: "\x1b[B",  # left, up, right, down
}  # fmt: skip
_LEFT_BUTTON = 0x1
_PRESSED, _DOUBLE_CLICKED, _WHEELED = 0x0, 0x2, 0x4
_XTERM_CLICK, _XTERM_WHEEL_UP, _XTERM_WHEEL_DOWN = 0, 64, 65


class _Key(Structure):
    _fields_ = (
        ("is_down", c_int32),
        ("repeats", c_uint16),
        ("code", c_uint16),
        ("scan_code", c_uint16),
        ("character", c_uint16),
        ("modifiers", c_uint32),
    )


class _Mouse(Structure):
    _fields_ = (
        ("x", c_int16),
        ("y", c_int16),
        ("buttons", c_uint16),
        ("wheel", c_int16),
        ("modifiers", c_uint32),
        ("action", c_uint32),
    )


class _Event(Union):
    _fields_ = (("key", _Key), ("mouse", _Mouse))


class Record(Structure):
    """One INPUT_RECORD."""

    _fields_ = (("kind", c_uint16), ("event", _Event))


def text_of(record: Record) -> str:
    r"""Returns what a record amounts to. A character beyond 16 bits comes in two records, half in each.

    >>> text_of(Record(KEY, _Event(key=_Key(is_down=True, repeats=2, code=0x28))))
    '\x1b[B\x1b[B'
    >>> text_of(Record(MOUSE, _Event(mouse=_Mouse(x=4, y=9, wheel=-120, action=_WHEELED))))
    '\x1b[<65;5;10M'
    """
    if record.kind == KEY:
        return _text_of_key(record.event.key)
    if record.kind == MOUSE:
        return _text_of_mouse(record.event.mouse)
    return ""


def _text_of_key(key: _Key) -> str:
    if not key.is_down and key.code != _ALT_KEY:  # a character typed by its number comes as Alt is let go
        return ""
    text = chr(key.character) if key.character else _SEQUENCES.get(key.code, "")
    return text * max(1, int(key.repeats))


def _text_of_mouse(mouse: _Mouse) -> str:
    if mouse.action == _WHEELED:
        button = _XTERM_WHEEL_UP if mouse.wheel > 0 else _XTERM_WHEEL_DOWN
    elif mouse.action in (_PRESSED, _DOUBLE_CLICKED) and mouse.buttons == _LEFT_BUTTON:
        button = _XTERM_CLICK
    else:
        return ""
    return f"\x1b[<{button};{mouse.x + 1};{mouse.y + 1}M"
