"""The two best-of-three quests: dice faces, and hands."""

from abc import abstractmethod

from arcade.games.planets.quest_words import HAND_NAMES, words_for
from arcade.games.planets.screens.quest_screen import LEFT, TOP, ButtonScreen, Sight
from arcade.rules.planets.contest import DIE, HANDS, ROUNDS_TO_WIN, Contest
from arcade.rules.protocol import Move
from arcade.ui.art import art
from arcade.ui.canvas import Canvas
from arcade.ui.events import Press
from arcade.ui.widgets import KeyHint


class ContestScreen(ButtonScreen):
    """Shows the score and the latest throws."""

    motion = 0.45

    @abstractmethod
    def draw_throw(self, canvas: Canvas, x: int, throw: int | None, shake: int) -> None:
        """`throw` is None before the first round, and while `shake` counts the frames of the next."""

    def lingers(self, quest: Contest) -> bool:
        return quest.last is not None and quest.last.lost == ROUNDS_TO_WIN

    def draw(self, canvas: Canvas, sight: Sight) -> None:
        shaking = sight.progress < 1
        turns = sight.turns[:-1] if shaking else sight.turns
        last = turns[-1] if turns else None
        afresh = last is None or (last.lost == ROUNDS_TO_WIN and (shaking or not sight.lingering))
        scores = (0, 0) if last is None or afresh else (last.won, last.lost)
        throws = (None, None) if last is None or shaking else (last.mine, last.theirs)
        for x, name, score, throw in zip((LEFT + 4, LEFT + 30), ("You", "They"), scores, throws, strict=True):
            canvas.spans(
                x, TOP, (f"{name:<6}", "strong"), ("• " * score, "good"), ("· " * (ROUNDS_TO_WIN - score), "dim")
            )
            self.draw_throw(canvas, x, throw, round(sight.progress * 6) + x if shaking else 0)
        canvas.put(LEFT + 21, TOP + 4, "vs", "dim")
        self.draw_buttons(canvas, sight)


class DiceScreen(ContestScreen):
    """Throws dice."""

    def draw_throw(self, canvas: Canvas, x: int, throw: int | None, shake: int) -> None:
        art("planets", "die").draw(canvas, x, TOP + 2)
        if throw or shake:
            art("planets", f"die-{throw or DIE[shake * 5 % len(DIE)]}").draw(canvas, x + 2, TOP + 3)
        else:
            canvas.put(x + 5, TOP + 4, "?", "dim")

    def typed(self, press: Press, quest: Contest) -> Move | None:
        return None

    def keys(self, quest: Contest) -> list[KeyHint]:
        return [("{act}", "roll")]


class RoshamboScreen(ContestScreen):
    """Throws hands."""

    def draw_throw(self, canvas: Canvas, x: int, throw: int | None, shake: int) -> None:
        art("planets", f"hand-{throw or HANDS['rock']}").draw(
            canvas, x - 1, TOP + 2 + shake % 2, None if throw else "dim"
        )
        if throw:
            canvas.put(x + 2, TOP + 7, HAND_NAMES[throw], "strong")

    def label(self, move: Move, quest: Contest) -> str:
        return f"{HANDS[move]} {move.capitalize()}"

    def typed(self, press: Press, quest: Contest) -> Move | None:
        is_initial = press.key in (hand[0] for hand in HANDS)
        return words_for(quest).understand(press.key, quest) if is_initial else super().typed(press, quest)

    def shortcuts(self, quest: Contest) -> str:
        return "r p s"
