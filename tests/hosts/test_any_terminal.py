"""Each kind of terminal is playable, and is sent only what it understands."""

import os
import re
import shlex
import shutil
import subprocess
from itertools import cycle

import pytest

from tests.hosts.screens import WAITING
from tests.support.terminal import ARCADE, environment, until


def test_the_menu_asks_the_terminal_nothing(on_screen):
    assert not re.search(rb"\x1b(P|\]|\[[>=?\d]*(c|n|q|\$p))", on_screen("menu").output)


TERMINALS = [
    ({"LC_ALL": "C"}, rb"[\x80-\xff]"),
    ({"LANG": "C"}, rb"[\x80-\xff]"),
    ({"TERM": "vt100", "COLORTERM": "truecolor"}, rb"[\x80-\xff]|\[\?|[\[;]3\d[\d;]*m|\x1b\[\d*[GdX]"),
    ({"TERM": "linux"}, rb"\?1049|38;[25]"),
    ({"TERM": "screen"}, rb"38;[25]"),
    ({"TERM": "nobody-knows"}, rb"[\x80-\xff]|\[\?"),
    ({"NO_COLOR": "1"}, rb"[\[;]3\d[\d;]*m"),
    ({"TERM": "xterm"}, rb"\x1b\[(\d;)*(4\d|10\d|3[07])[;m]"),  # no background, black or white
    (
        {"COLORTERM": "truecolor"},
        rb"\x1b\[\d*[JKX]|[34]8;2;|\xe2\x96[\x88\x91-\x93]",
    ),  # no erasing, no other blocks
]


@pytest.mark.slow
@pytest.mark.parametrize(("env", "forbidden"), TERMINALS, ids=str)
def test_any_terminal_is_playable_with_only_what_it_has(terminal, env, forbidden):
    screen = terminal("race", "--speed", "max", "--seed", 3, env=env).expect("Press Enter")
    assert screen.press("enter").expect("Hare wins in 38 ticks").send("q").status() == 0
    assert not re.search(forbidden, screen.output)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("name", "env", "forbidden"), [(name, *each) for name, each in zip(cycle(WAITING), TERMINALS)], ids=str
)
def test_and_so_is_a_game_that_waits_for_a_move(on_screen, name, env, forbidden):
    """The race above has passed through the other three kinds of screen."""
    screen = on_screen(name, env=env)
    assert screen.send("q").status() == 0
    assert not re.search(forbidden, screen.output)


@pytest.mark.parametrize("term", ["screen", "xterm-256color"])
def test_the_prompt_comes_under_the_picture_where_the_alternate_screen_is_only_claimed(terminal, term):
    """Like stock GNU screen and mosh, pyte ignores the request for one."""
    screen = terminal(env={"TERM": term}).expect("q quit").press("down").expect("►1")
    assert screen.send("q").status() == 0
    assert (screen.screen.cursor.x, screen.screen.cursor.y) == (0, 23)
    assert screen.screen.display[23].isspace()


def test_a_terminal_that_has_only_the_old_mouse_reports_can_click(terminal):
    screen = terminal(size=(200, 50)).expect("q quit")
    y, line = next((y, line) for y, line in enumerate(screen.screen.display) if "Settings" in line)
    x = line.index("Settings")
    assert x + 33 > 127, "the column should be a byte that is not ASCII"
    screen.send(b"\x1b[M " + bytes([x + 33, y + 33])).expect("SETTINGS")


@pytest.mark.parametrize("name", ["en_IN", "vi_VN"])
def test_a_locale_that_is_utf8_without_saying_so_gets_pixels(terminal, name):
    assert "▀" in terminal(env={"LANG": name}).expect("q quit").text


@pytest.mark.parametrize("term", ["dumb", None])
def test_a_dumb_terminal_gets_plain_mode(terminal, term):
    screen = terminal("race", "--speed", "max", env={"TERM": term})
    assert screen.status() == 0
    assert b"\x1b" not in screen.output
    assert b"BANG" in screen.output


@pytest.mark.skipif(not shutil.which("tmux"), reason="needs tmux")
def test_inside_tmux():
    def tmux(*words):
        command = ["tmux", "-u", "-f", os.devnull, "-L", f"arcade-test-{os.getpid()}", *words]
        return subprocess.run(command, env=environment(), capture_output=True, text=True, check=False).stdout

    tmux("new-session", "-d", "-x", "80", "-y", "25", shlex.join([*ARCADE, "race", "--seed", "3", "--speed", "max"]))
    try:
        until(lambda: "Press Enter" in tmux("capture-pane", "-p"))
        tmux("send-keys", "Enter")
        assert until(lambda: "Hare wins in 38 ticks" in tmux("capture-pane", "-p"))
    finally:
        tmux("kill-server")
