"""Ordinary terminal mishaps, each on a real pseudo-terminal."""

import os
import re
import shlex
import shutil
import signal
import subprocess
import sys
import termios
import time
from itertools import cycle

import pytest

from tests.support.games import answers_for, best_play, keys_for, seed_with_life_on, voyage
from tests.support.terminal import ARCADE, environment, run, script, until

DUEL = ["chase", "--play", "runner", "--turns", 2, "--seed", 24, "--speed", "max"]
# How to reach each kind of screen: the command, then (keys, text to wait for) in turn.
SCREENS = {
    "menu": ([], []),
    "help": ([], [("?", "RULES AND KEYS")]),
    "settings": ([], [("7", "SETTINGS")]),
    "history": ([], [("5", "HISTORY")]),
    "scores": ([], [("6", "SCORES")]),
    "tour": ([], [("t", "THE TOUR")]),
    "puzzle": (["puzzles", "--seed", 1], [("", "Find the best move")]),
    "progress": ([], [("8", "Best puzzle run")]),
    "daily": (["daily"], [("", "streak")]),
    "stage": (["race", "--stage", "mudslide"], [("\r", "Trot")]),
    "instructions": (["race"], []),
    "race": (["race", "--length", 200], [("\r", "tick 0")]),
    "duel": (["chase", "--play", "runner"], [("\r", "i hint")]),
    "map": (["planets"], [("\r", "One hour there")]),
    "quest": (["planets", "--speed", "max"], [("\r", "One hour there"), ("6", "Codebreaker\n")]),
    "result": (["race", "--speed", "max"], [("\r", "s seed")]),
    "review": (DUEL, [("\r", "i hint"), ("1", "v review"), ("v", "REVIEW")]),
    "replay": (["chase", "--speed", "max"], [("\r", "watch replay"), ("w", "REVIEW")]),
}
# A mishap meets one screen of each kind. The screens of a kind take turns, so that every screen meets some mishap.
KINDS = {
    "page": cycle(["menu", "help", "settings", "history", "scores", "tour", "progress", "daily", "instructions"]),
    "waiting for a move": cycle(["puzzle", "stage", "duel", "map", "quest"]),
    "moving": cycle(["race", "replay"]),
    "finished": cycle(["result", "review"]),
}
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
from tests.support.games import ARCADE
def solve(*arguments):
    pathlib.Path(os.environ["ARCADE_HOME"], "solving").touch()
    while True:
        pass
ARCADE["race"].solutions._solve = solve
sys.exit(main(routes=standard_routes(ARCADE)))
"""


def one_of_each_kind(*more):
    """Returns the cases for one mishap. Each is a screen's name, followed by `more`."""
    names = [next(screens) for screens in KINDS.values()]
    return [pytest.param(name, *more, marks=() if name in ("menu", "race") else pytest.mark.slow) for name in names]


@pytest.fixture
def on_screen(terminal):
    def reach(name, **details):
        words, steps = SCREENS[name]
        screen = terminal(*words, **details).expect("q quit")
        for keys, text in steps:
            screen.send(keys).expect(text)
        return screen

    return reach


def title_of(screen):
    """Its first words, which on the menu are under the sign."""
    return re.search(r"[A-Z][A-Za-z]+( [A-Za-z]+)*", screen.text)[0]


def test_the_menu_asks_the_terminal_nothing(on_screen):
    assert not re.search(rb"\x1b(P|\]|\[[>=?\d]*(c|n|q|\$p))", on_screen("menu").output)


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


@pytest.mark.parametrize(("env", "forbidden"), TERMINALS, ids=str)
def test_any_terminal_is_playable_with_only_what_it_has(terminal, env, forbidden):
    screen = terminal("race", "--speed", "max", "--seed", 3, env=env).expect("Press Enter")
    assert screen.press("enter").expect("Hare wins in 38 ticks").send("q").status() == 0
    assert not re.search(forbidden, screen.output)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("name", "env", "forbidden"), [(next(KINDS["waiting for a move"]), *each) for each in TERMINALS], ids=str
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


@pytest.mark.parametrize(("game", "ending"), [("race", "Hare wins in 38 ticks"), ("chase", "Stalemate")])
def test_the_watched_games_to_their_end(terminal, game, ending):
    screen = terminal(game, "--seed", 3, "--speed", 64).expect("Press Enter").press("enter").expect("all luck")
    assert ending in screen.text
    told = run(game, "--seed", 3).stdout.splitlines()[-2]
    assert told[:20] in screen.text


def test_a_voyage_through_all_eight_quests_is_the_same_as_in_plain_mode(terminal):
    game = best_play(voyage(), seed_with_life_on(3))
    screen = terminal("planets", "--seed", game.seed, "--speed", "max").expect("Press Enter").press("enter")
    for before, move, _ in game.beats[1:]:
        clock = f"Earth time {before.earth_hours / 8760:.2f}"
        screen.expect_that(lambda text, clock=clock: clock in text and "i hint" in text)
        if move in ("stay", "switch"):
            screen.expect("Switch to")
        screen.press(*keys_for(move, before))
    ending = f"Earth time passed: {game.view.earth_hours / 8760:.2f} years"
    assert "Habitable planet found" in screen.expect(ending).text
    assert ending in run("planets", "--seed", game.seed, answers=answers_for(game)).stdout
    assert run("export", 1).stdout == run("export", 2).stdout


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
