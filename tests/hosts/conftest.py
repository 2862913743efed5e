"""Starts the arcade on a real pseudo-terminal, at any of its screens."""

import pytest

from tests.hosts.screens import SCREENS


@pytest.fixture
def on_screen(terminal):
    def reach(name, **details):
        words, steps = SCREENS[name]
        screen = terminal(*words, **details).expect("q quit")
        for keys, text in steps:
            screen.send(keys).expect(text)
        return screen

    return reach
