"""The whole full-screen arcade in this process, on a fake clock."""

from dataclasses import replace
from functools import partial

from arcade.play import opening
from arcade.play.account import Account, Venue
from arcade.play.mode import Visit
from arcade.play.reviews import score_tables
from arcade.play.workers import AT_ONCE, new_job
from arcade.routes import standard_routes
from arcade.screens.form import visit_to_play
from arcade.screens.game import GameScene
from arcade.screens.manager import ScreenManager
from arcade.store.library import Library
from arcade.terminal.pens import PLAIN
from arcade.terminal.raster import rasterise
from arcade.ui.events import Key
from tests.support.games import ARCADE, ROUTES, keys_for
from tests.support.jobs import run_jobs, use_loop

READING_SECONDS = 1


def account_of(database, catalog=ARCADE, identity="local", today=lambda: "2026-01-02", secret="", **details):
    return Account(Venue(catalog, secret=secret, today=today), Library(database, identity), **details)


def begin(account, setup):
    return opening.begin(account, ROUTES.modes, setup)


def resume(account, game_id=None):
    return opening.resume(account, ROUTES.modes, game_id)


def scores_of(account, **details):
    return score_tables(account, ROUTES.modes, **details)


def lines_of(frame, ascii_only=False):
    """The frame as text. Pixels are left out, so that a snapshot stays readable."""
    rows = (rasterise(row, frame.width, {}, ascii_only) for row in frame.rows)
    return ["".join(" " if pen != PLAIN else character for character, pen in row).rstrip() for row in rows]


class HeldWorker:
    """Does nothing until the test lets it."""

    def __init__(self):
        self.jobs = []

    def submit(self, job, *arguments):
        self.jobs.append((new_job(), partial(job, *arguments)))
        return self.jobs[-1][0]

    def release(self):
        while self.jobs:
            future, job = self.jobs.pop(0)
            if not future.cancelled():
                future.set_result(job())
            run_jobs()


class Rig:
    def __init__(self, database, workers=AT_ONCE, lobby=None, extra_routes=(), **details):
        use_loop()
        self.account = account_of(database, workers=workers, **details)
        routes = standard_routes(self.account.catalog, *extra_routes)
        self.manager = ScreenManager(self.account, routes, lambda: None, lobby)
        self.now = 0.0
        self.draw()

    def draw(self):
        run_jobs()
        self.frame = self.manager.frame(self.now)
        while run_jobs():
            self.frame = self.manager.frame(self.now)
        return self

    def go_to(self, route, **arguments):
        self.manager.go_to(Visit(route, arguments))
        return self.draw()

    @property
    def text(self):
        return "\n".join(lines_of(self.draw().frame))

    @property
    def live(self):
        return self.manager.viewer.live

    @property
    def scene(self):
        scene = self.draw().manager.scene
        return "GameScene" if isinstance(scene, GameScene) else type(scene).__name__

    def press(self, *keys):
        for key in keys:
            self.draw().manager.handle([Key(key)], self.now)
        return self.draw()

    def wait(self, seconds):
        """Wakes whenever the app asks to be woken, as a host would."""
        end = self.now + seconds
        while self.draw().manager.due is not None and self.manager.due <= end:
            self.now = self.manager.due
        self.now = end
        return self.draw()

    def settle(self):
        """Waits until nothing moves, and then for as long as somebody would take to read the screen."""
        for _ in range(100_000):
            if self.draw().manager.due is None:
                self.now += READING_SECONDS
                return self
            self.now = self.manager.due
        raise AssertionError("the screen never came to rest")

    def start(self, game, seed=None, daily=False):
        self.manager.go_to(visit_to_play(replace(game, seed=seed, daily=daily)))
        return self.draw()

    def make(self, move):
        return self.press(*keys_for(move, self.live.view, self.live.rules))

    def finish(self, choose=None, smooth=False):
        """Plays to the result screen, with best play unless told otherwise. Only `smooth` draws the motion."""
        self.manager.hurried = not smooth
        for _ in range(5000):
            if type(self.settle().manager.scene).__name__ == "ResultScene":
                self.manager.hurried = False
                return self
            move = (choose or self.live.coach.best_move)(self.live.view)
            for key in keys_for(move, self.live.view, self.live.rules):  # as `make` does, but `settle` will draw
                self.draw().manager.handle([Key(key)], self.now)
        raise AssertionError("the game never ended")
