"""The whole full-screen arcade in this process, on a fake clock."""

from arcade.app import App
from arcade.hosts.raster import rasterise
from arcade.play.cabinet import Setup
from arcade.play.visitor import Visitor
from arcade.play.workers import Workers, at_once
from arcade.store.library import Library
from arcade.store.settings import Settings
from arcade.ui.events import Key
from tests.support.games import ARCADE, keys_for

AT_ONCE = Workers(at_once, at_once)


def visitor_of(database, catalog=ARCADE, player=1, **details):
    details = {"settings": Settings(), "save_settings": lambda changes: None, "today": lambda: "2026-01-02", **details}
    return Visitor(catalog, Library(database, player), **details)


def lines_of(canvas, ascii_only=False):
    rows = (rasterise(row, canvas.width, {}, ascii_only) for row in canvas.rows)
    return ["".join(character for character, _ in row).rstrip() for row in rows]


class Rig:
    def __init__(self, database, workers=AT_ONCE, lobby=None, **details):
        self.visitor = visitor_of(database, **details)
        self.app = App(self.visitor, workers, lambda: None, lobby)
        self.now = 0.0
        self.draw()

    def draw(self):
        self.canvas = self.app.frame(self.now)
        return self

    @property
    def text(self):
        return "\n".join(lines_of(self.draw().canvas))

    @property
    def table(self):
        return self.app.chair.table

    @property
    def scene(self):
        return type(self.draw().app.scene).__name__

    def press(self, *keys):
        for key in keys:
            self.draw().app.handle([Key(key)], self.now)
        return self.draw()

    def wait(self, seconds):
        """Wakes whenever the app asks to be woken, as a host would."""
        end = self.now + seconds
        while self.draw().app.due is not None and self.app.due <= end:
            self.now = self.app.due
        self.now = end
        return self.draw()

    def settle(self):
        """Waits until nothing moves."""
        for _ in range(100_000):
            if self.draw().app.due is None:
                return self
            self.now = self.app.due
        raise AssertionError("the screen never came to rest")

    def start(self, game, seed=None, daily=False):
        self.app.start(Setup(game, seed, daily))
        return self.draw()

    def make(self, move):
        return self.press(*keys_for(move, self.table.view))

    def finish(self, choose=None):
        """Plays to the result screen, with best play unless told otherwise."""
        for _ in range(5000):
            if self.settle().scene == "ResultScene":
                return self
            self.make((choose or self.table.coach.best_move)(self.table.view))
        raise AssertionError("the game never ended")
