"""The screens that the tests on a real pseudo-terminal visit."""

from itertools import cycle

import pytest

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
WAITING = ["puzzle", "stage", "duel", "map", "quest"]
# A mishap meets one screen of each kind. The screens of a kind take turns, so that every screen meets some mishap.
KINDS = {
    "page": cycle(["menu", "help", "settings", "history", "scores", "tour", "progress", "daily", "instructions"]),
    "waiting for a move": cycle(WAITING),
    "moving": cycle(["race", "replay"]),
    "finished": cycle(["result", "review"]),
}


def one_of_each_kind(*more):
    """Returns the cases for one mishap. Each is a screen's name, followed by `more`."""
    names = [next(screens) for screens in KINDS.values()]
    return [pytest.param(name, *more, marks=() if name in ("menu", "race") else pytest.mark.slow) for name in names]
