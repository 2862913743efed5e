"""blessed's terminals ask nothing, and are the same whatever this process's environment says."""

import sys

import pytest

from arcade.terminal.kinds import terminal_like
from tests.support.terminal import Terminal, run, script

DESCRIBE = """
from arcade.terminal.profile import profile_of
for term in ("vt100", "screen", "who-knows"):
    profile = profile_of(term, {}, True)
    print(profile.kind.terminal.kind, profile.colours, ascii(profile.kind.terminal.move_xy(2, 1)))
"""
USE_OWN = """
from arcade.terminal.kinds import own_terminal
from arcade.terminal.profile import own_profile
terminal = own_terminal()
own_profile(terminal, True)
with terminal.raw():
    print(terminal.move_xy(2, 1) + "ready", end="", flush=True)
"""


@pytest.mark.parametrize("environment", [{"TERM": "xterm"}, {"TERM": "who-knows"}, {"NO_COLOR": "1"}])
def test_no_query_is_sent(environment):
    terminal = Terminal(program=script(USE_OWN), env=environment)
    try:
        terminal.expect("ready")
        assert terminal.output == b"\x1b[2;3Hready"
    finally:
        terminal.close()


@pytest.mark.parametrize("environment", [{"NO_COLOR": "1"}, {"COLORTERM": "truecolor"}, {"TERM": "xterm-kitty"}])
def test_a_servers_own_environment_changes_nothing(environment):
    lines = run(program=(sys.executable, "-c", DESCRIBE), env=environment).stdout.splitlines()
    assert lines == [r"vt100 0 '\x1b[2;3H'", r"screen 8 '\x1b[2;3H'", r"vt100 0 '\x1b[2;3H'"]


def test_terminals_of_one_kind_share_one_blessed_terminal():
    assert terminal_like("screen") is terminal_like("screen.unheard-of")
    assert terminal_like("screen") is not terminal_like("linux")
