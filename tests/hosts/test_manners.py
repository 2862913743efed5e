"""Ordinary terminal mishaps, each on a real pseudo-terminal."""

import os
import re
import shlex
import signal
import sys
import termios
import time

import pytest

from tests.hosts.screens import SCREENS, one_of_each_kind
from tests.support.terminal import ARCADE, run, script, until

CRASHING = """
import os, sys
from arcade.cli.main import main
from arcade.ui import widgets
import arcade.screens.manager
def footer(*arguments):
    if os.path.exists(os.environ["ARCADE_HOME"] + "/crash"):
        raise RuntimeError("boom")
    widgets.footer(*arguments)
arcade.screens.manager.footer = footer
sys.exit(main())
"""
NEVER_SOLVING = """
import os, pathlib, sys
from arcade.cli.main import main
from arcade.routes import standard_routes
from arcade.games.catalog import standard_catalog
ARCADE = standard_catalog()
def solve(*arguments):
    pathlib.Path(os.environ["ARCADE_HOME"], "solving").touch()
    while True:
        pass
ARCADE["race"].solutions._solve = solve
sys.exit(main(routes=standard_routes(ARCADE)))
"""


def title_of(screen):
    """Its first words, which on the menu are under the sign."""
    return re.search(r"[A-Z][A-Za-z]+( [A-Za-z]+)*", screen.text)[0]


WAYS_OUT = [("q", 0), ("\x03", 130), (signal.SIGTERM, 143), (signal.SIGQUIT, 131)]


@pytest.mark.parametrize(("name", "how", "status"), [case for way in WAYS_OUT for case in one_of_each_kind(*way)])
def test_every_way_out_restores_the_terminal(on_screen, name, how, status):
    screen = on_screen(name)
    screen.send(how) if isinstance(how, str) else screen.process.send_signal(how)
    assert screen.status() == status
    screen.assert_restored()


@pytest.mark.parametrize("name", one_of_each_kind())
def test_so_does_an_exception(on_screen, home, name):
    screen = on_screen(name, program=script(CRASHING))
    (home / "crash").touch()
    assert screen.send("x").status() == 1
    screen.assert_restored()
    assert b"arcade: internal error: RuntimeError: boom" in screen.output.split(b"\x1b[?1049l")[-1]


@pytest.mark.parametrize("name", one_of_each_kind())
def test_the_terminal_closes_with_sighup_ignored(on_screen, name):
    screen = on_screen(name, ignore=[signal.SIGHUP])
    screen.hang_up()
    assert screen.process.wait(timeout=20) == 129


@pytest.mark.parametrize("name", one_of_each_kind())
def test_a_storm_of_resizes_ends_in_a_whole_frame(on_screen, name):
    screen = on_screen(name)
    title = title_of(screen)
    for size in [(70, 20), (200, 60), (1, 1), (81, 25), (3, 90), (300, 2)] * 3:
        screen.resize(*size)
        time.sleep(0.02)
    screen.resize(40, 10).expect("Need 80x24, have 40x10")
    screen.resize(100, 30).expect_that(lambda text: "q quit" in text and title in text and "Need" not in text)
    assert "q quit" in screen.screen.display[-1]


@pytest.mark.parametrize("name", one_of_each_kind())
def test_junk_and_pastes_do_nothing(on_screen, name):
    screen = on_screen(name)
    title = title_of(screen)
    screen.send(b"\xff\xfc\x00" + "漢".encode() + b"\x1b[1114112u\x1b[200~q\n\n1\r\x1b[201~").read(0.05)
    screen.screen.reset()
    screen.send("\x0c").expect_that(lambda text: title in text and "q quit" in text)
    assert screen.send("Q").status() == 0


@pytest.mark.parametrize("name", one_of_each_kind())
@pytest.mark.slow
def test_ctrl_z_a_command_and_fg(terminal, name):
    words, steps = SCREENS[name]
    shell = terminal(program=("bash", "--norc", "--noediting", "-i"), env={"PS1": "ready$ "}).expect("ready$")
    shell.send(shlex.join([*ARCADE, *map(str, words)]) + "\n").expect("q quit")
    for keys, text in steps:
        shell.send(keys).expect(text)
    title = title_of(shell)
    shell.send("\x1a").expect("Stopped").assert_restored()
    shell.screen.reset()
    shell.send("echo $((6 * 7))\n").expect("42\n")
    if name == "race":
        time.sleep(4.5)
    before = len(shell.output)
    shell.send("fg\n").expect_that(lambda text: title in text and "q quit" in text)
    assert not re.search(rb"tick [3-9]", shell.output[before:][:300])
    shell.send("q").expect_that(lambda _: shell.modes() == shell.modes_before)
    shell.send("echo status $?\n").expect("status 0")


@pytest.mark.parametrize("name", one_of_each_kind())
def test_keys_do_nothing_while_the_window_is_too_small(on_screen, name):
    screen = on_screen(name)
    title = title_of(screen)
    screen.resize(12, 3).expect("80x24").press("down", "enter", "1", "?").read(0.2)
    screen.resize(80, 24).expect_that(lambda text: title in text and "q quit" in text)


@pytest.mark.slow
def test_a_signal_that_goes_unanswered_still_restores_the_terminal(terminal):
    stuck = "import time, arcade.cli.main as m, arcade.screens.help as h; h.header = lambda *_: time.sleep(99)"
    screen = terminal(program=(sys.executable, "-c", f"{stuck}; m.main()")).expect("q quit").send("?")
    time.sleep(0.3)
    assert screen.send("\x03").status() == 130
    screen.assert_restored()


def test_ctrl_c_at_a_plain_prompt_ends_at_once_and_keeps_the_game(terminal):
    screen = terminal("race", "--stage", "mudslide", "--plain", "--speed", "max").expect("Die (")
    screen.send("1\n").expect_that(lambda _: screen.output.count(b"Die (") == 2)
    assert screen.send("\x03").status() == 130
    assert screen.output.endswith(b"^C")
    assert "continued" in run("resume").stdout


@pytest.mark.parametrize(
    ("flags", "ready", "hint"), [(["--plain"], "Die (", "hint\n"), ([], "Press Enter", "\r")], ids=["plain", "screen"]
)
def test_ctrl_c_does_not_wait_for_a_solver(terminal, home, flags, ready, hint):
    screen = terminal("race", "--stage", "mudslide", *flags, program=script(NEVER_SOLVING))
    screen.expect(ready).send(hint)
    until((home / "solving").exists, "the solver to start")
    assert screen.send("\x03").status() == 130
    assert screen.modes() == screen.modes_before
    assert not re.search(rb"Traceback|Warning|never retrieved", screen.output)


def test_a_tiny_window_gets_a_note_and_then_the_game(terminal):
    screen = terminal("race", size=(12, 3)).expect("80x24")
    screen.resize(80, 24).expect("Press Enter").press("enter").expect("tick 0")


def test_arrows_in_every_form_and_escape_alone(on_screen):
    screen = on_screen("menu").send(b"\x1bOB").expect("►1")
    screen.send(b"\x1b["), time.sleep(0.1), screen.send(b"B").expect("►2")
    screen.press("enter").expect("Press Enter").press("escape").expect("►2")


def test_escape_and_the_rest_in_two_reads(on_screen):
    """A busy machine may really part them by more than the wait, so a few tries are allowed."""
    screen = on_screen("menu")
    for _ in range(10):
        screen.send(b"\x1b"), time.sleep(0.005), screen.send(b"[B").read(0.2)
        if "►1" in screen.text:
            break
    screen.expect("►1")


def test_a_held_arrow_leaves_no_backlog(on_screen):
    screen = on_screen("menu")
    before = len(screen.output)
    screen.send(b"\x1b[B" * (13 * 110 + 3)).expect("►3")
    assert len(screen.output) - before < 10_000  # a frame for each key would be over 200,000


def test_keys_typed_ahead_answer_nothing(terminal):
    screen = terminal("planets", "--speed", "max").expect("Press Enter").send("\r3222").expect("One hour there")
    assert "20,000 ly" in screen.expect("Par").text


def test_a_paste_is_text_in_a_field_and_nothing_where_it_is_not_bracketed(terminal):
    screen = terminal("race", env={"TERM": "vt100"}).expect("Press Enter").send("the quick fox\n")
    screen.read(0.5)
    screen.press("up").expect("< random >").send(b"\x1b[200~123\n\x1b[201~").expect("< 123 >")


@pytest.mark.skipif(not os.path.exists("/proc/self/status"), reason="needs /proc")
@pytest.mark.parametrize("name", ["menu", "map"])
@pytest.mark.slow
def test_a_still_screen_sends_nothing_and_never_wakes(on_screen, name):
    def wakes():
        with open(f"/proc/{screen.process.pid}/status") as status:
            return re.findall(r"ctxt_switches:\s*(\d+)", status.read())

    screen = on_screen(name).expect("Par", "Continue")
    screen.read(0.7)
    before = wakes()
    assert (screen.read(1.2), wakes()) == (0, before)


@pytest.mark.slow
def test_after_a_stop_that_cannot_be_caught_the_terminal_is_taken_again(on_screen):
    screen = on_screen("menu")
    ours = screen.modes()
    screen.process.send_signal(signal.SIGSTOP)
    termios.tcsetattr(screen.slave, termios.TCSANOW, screen.modes_before)
    screen.screen.reset()
    screen.process.send_signal(signal.SIGCONT)
    assert screen.expect("q quit").modes() == ours
    assert screen.send("q").status() == 0
    screen.assert_restored()
