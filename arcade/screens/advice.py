"""The help that a player may ask for in a game: a hint with the coach's working, and the heat map.

Either one costs the game its rank. That is stored before the help is shown, so killing the arcade cannot hide it.
"""

from typing import Generic

from arcade.errors import ArcadeError
from arcade.narration.narrator import Narrator
from arcade.play.viewer import Viewer
from arcade.rules.protocol import State
from arcade.screens.working import Working
from arcade.ui.events import Press
from arcade.ui.playback import Playback
from arcade.ui.scene import Scene
from arcade.ui.widgets import key_name

_COST_OF_HEAT_MAP = "The heat map shows the best move, and so unranks this game."


class Advice(Generic[State]):
    """A part of a game's scene, which passes its keys and its time on to this."""

    def __init__(
        self, scene: Scene, viewer: Viewer[State], narrator: Narrator[State], playback: Playback[State]
    ) -> None:
        self._scene, self._viewer, self._narrator, self._playback = scene, viewer, narrator, playback
        self._live = viewer.live
        self.working: Working[State] | None = None  # for the latest hint, until the player goes back to the board
        self.shows_heat_map = False
        self._wants_hint = False  # one that is asked for between choices comes with the next choice
        self._hint = ""
        self._beat_of_hint = 0
        self._warned_of = ""  # the action whose cost the last key brought up
        self._confirms = ""  # the same, while the next key is being handled

    def gives_hints(self) -> bool:
        """Returns whether this viewer may ask for a hint."""
        return self._viewer.owns_game and self._live.game_type.has_solver

    def may_see_heat_map(self) -> bool:
        """Returns whether this viewer may see the heat map. A spectator may not, since they could tell the player."""
        return self._viewer.runs_clock or not self._live.setup.people

    def hint(self) -> str:
        """Returns the hint for the choice on screen, if one was asked for."""
        return self._hint if self._beat_of_hint == self._playback.shown else ""

    def on_tick(self, seconds: float) -> None:
        """Plays the working forward, and gives a hint that has been waiting for a choice."""
        playback = self._playback
        if self.working and playback.is_asking():
            self.working.on_tick(seconds)
        else:
            self.working = None
        if self._wants_hint and playback.waits_for_player():
            self._wants_hint = False
            self._hint, self._beat_of_hint = "Working out the best move ...", playback.shown
            self._scene.run(self._work_out_hint(playback.shown, self._live.view))

    def on_key(self, press: Press) -> bool:
        """Sees every key first. Returns True if the key only worked or closed some advice."""
        self._confirms, self._warned_of = self._warned_of, ""
        if self.working is None or press.action in ("help", "quit"):
            return bool(self._confirms) and press.action == "back"
        if self.working.on_key(press):
            return True
        self.working = None  # any other key goes back to the board, and one that names a move makes it too
        return press.action in ("choose", "back", "hint")

    def ask_for_hint(self) -> None:
        """Has a hint come with the next real choice. Raises ArcadeError if there can be none."""
        live = self._live
        if live.why_unsolved:
            raise ArcadeError(f"there are no hints: {live.why_unsolved}")
        if not self.gives_hints():
            raise ArcadeError("there are no hints here")
        if not self._viewer.seats:
            raise ArcadeError("a hint is for a game in which you make choices")
        if self._accepts(live.cost_of_hint(), "hint"):
            self._wants_hint = True

    def toggle_heat_map(self) -> None:
        """Shows or hides the heat map. Raises ArcadeError if this viewer may not see it."""
        if not self.may_see_heat_map():
            raise ArcadeError("there is no heat map in a match, or in somebody else's game")
        if self.shows_heat_map or not self._viewer.seats or self._live.summary:
            self.shows_heat_map = not self.shows_heat_map
        elif self._accepts(_COST_OF_HEAT_MAP, "heat_map"):
            self._scene.run(self._show_heat_map())

    def _accepts(self, cost: str, action: str) -> bool:
        """Returns whether the player has pressed the key twice, or has nothing to lose. If not, tells them the cost."""
        if not cost or self._confirms == action or not self._live.is_ranked():
            return True
        self._warned_of = action
        self._scene.window.notify(
            f"{cost} Press {key_name(self._scene.account.settings.keys[action])} again to see it."
        )
        return False

    async def _work_out_hint(self, shown: int, view: State) -> None:
        await self._live.note_hint()
        best = await self._live.consult(lambda coach: coach.best_move(view))
        self._hint = " ".join([f"Hint: {self._narrator.describe(best, view)}.", *self._narrator.about_draws()])
        self._beat_of_hint = shown
        if self._playback.shown == shown:
            self.working = Working(self._scene, self._live, self._narrator, view)

    async def _show_heat_map(self) -> None:
        await self._live.note_hint()
        self.shows_heat_map = True
