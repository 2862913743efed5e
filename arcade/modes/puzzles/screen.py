"""Puzzles on the board: find the best move, and then see the coach's working."""

from arcade.modes.puzzles.finder import Puzzle
from arcade.modes.puzzles.mode import OwnMistakes, PuzzleSet, Run
from arcade.play import opening
from arcade.play.viewer import PuzzleViewer
from arcade.rules.protocol import Move, Opaque
from arcade.screens.game import GameScene
from arcade.screens.look import look_of
from arcade.screens.posters import page_under_poster
from arcade.screens.working import Working
from arcade.ui.canvas import Canvas
from arcade.ui.events import Press
from arcade.ui.scene import Scene, Window
from arcade.ui.widgets import KeyHint, header, key_name, notice, wrapped

_GUARD_SECONDS = 0.3  # so that a double Enter does not skip the answer


def new_run(window: Window, seed: int | None = None) -> Scene:
    """Returns the scene of a run of puzzles."""
    return PuzzleScene(window, Run(window.account, seed))


def own_mistakes(window: Window) -> Scene:
    """Returns the scene that sets the player's own mistakes as puzzles."""
    return PuzzleScene(window, OwnMistakes(window.account, window.routes.modes))


class PuzzleScene(Scene):
    """Wraps the scene of each puzzle's game. The next puzzle is found while this one is on screen."""

    def __init__(self, window: Window, puzzles: PuzzleSet) -> None:
        super().__init__(window)
        self._set = puzzles
        self._shown: tuple[Puzzle, GameScene[Opaque]] | None = None
        self._answer: Move | None = None
        self._working: Working[Opaque] | None = None  # once there is an answer
        self._ready: list[Puzzle | None] = []  # None is the end
        self._has_ended = False
        self.run(self._find_next())

    async def _find_next(self) -> None:
        self._ready.append(await self.account.workers.solve.submit(self._set.find_next))
        if self._shown is None and not self._has_ended:
            self._go_on()

    def _go_on(self) -> None:
        self._shown = self._answer = self._working = None
        self._has_ended = self._set.is_over() or self._ready == [None]
        if self._ready and (puzzle := self._ready.pop()) and not self._has_ended:
            live = opening.for_watching(self.account, puzzle.game())
            game = look_of(live.game_type).load_scene()(self.window, PuzzleViewer(live, self._answered))
            game.playback.paused = True  # so that no choice is ever made for the player
            game.playback.jump_to(game.playback.shown)  # past any starting gun
            self._shown = puzzle, game
            self.run(self._find_next())

    def _answered(self, move: Move) -> None:
        assert self._shown is not None
        puzzle, game = self._shown
        self._answer, self._working = move, Working(self, game.live, game.narrator, game.live.view, yours=move)
        is_right = self._set.note_answer(puzzle, move)
        # The window runs it, so that closing this scene does not cancel it.
        self.window.run(self.account.workers.store.submit(self._set.store, puzzle, is_right))
        if is_right:
            self.window.ring()

    def question_id(self) -> object:
        return self._shown and self._shown[1], self._answer, self._shown and self._shown[1].confirming()

    def guard_seconds(self) -> float:
        return _GUARD_SECONDS

    def on_tick(self, seconds: float) -> None:
        if self._working:
            self._working.on_tick(seconds)

    def next_tick(self) -> float | None:
        return self._working.next_tick() if self._working else None

    def on_key(self, press: Press) -> bool:
        if self._shown and self._answer is None:
            return self._shown[1].on_key(press)
        if self._working and self._working.on_key(press):
            return True
        if self._shown and press.action in ("choose", "act"):
            self._go_on()
        elif self._has_ended and press.action == "again":
            self.window.swap(new_run(self.window))
        elif self._has_ended and press.key == "y":
            self.window.swap(own_mistakes(self.window))
        else:
            return False
        return True

    def help_lines(self) -> list[str] | None:
        return self._shown[1].help_lines() if self._shown else None

    def keys(self) -> list[KeyHint]:
        if self._shown is None:
            mistakes = [] if isinstance(self._set, OwnMistakes) else [("y", "your mistakes")]
            offers = [("{again}", "a new run of puzzles"), *mistakes] if self._has_ended else []
            return [*offers, ("Esc", "back")]
        if self._working:
            return [("Enter", "next"), *self._working.keys(), ("Esc", "back")]
        game = self._shown[1]
        return [*game.choice_keys(game.live.view), ("Esc", "back")]

    def draw(self, canvas: Canvas) -> None:
        if self._shown is None:
            page = page_under_poster(header(canvas, self._set.title), 6)
            for y, line in enumerate(wrapped(self._set.ending() if self._has_ended else "Finding one ...", page.width)):
                page.centre(2 + y, line, "title" if self._has_ended else "dim")
            return
        puzzle, game = self._shown
        body = header(canvas, f"{self._set.title}: {game.live.title}", self._set.tally())
        # The chances would give the answer away.
        moment = game.moment()._replace(coach=None, chances=None, solving=None)
        if self._answer is None or self._working is None:
            game.draw_game(body, moment)
            notice(canvas, f"{puzzle.task()} Press {key_name(game.key_for('help'))} for this stage's rules.")
            return
        body.clickable("enter")
        self._working.draw(game.draw_position(body, self._working.on_board(moment._replace(asking=False))))
        notice(canvas, puzzle.verdict(self._answer), "good" if puzzle.is_right(self._answer) else "bad")
