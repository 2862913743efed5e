"""The two best-of-three quests: dice faces, and hands."""

from abc import abstractmethod

from arcade.games.planets.quest_words import words_for
from arcade.games.planets.screens.quest_screen import ButtonScreen, Sight
from arcade.rules.planets.contest import DIE, HANDS, ROUNDS_TO_WIN, Contest
from arcade.rules.protocol import Move
from arcade.ui.art import art
from arcade.ui.canvas import Canvas
from arcade.ui.dice import die_face
from arcade.ui.events import Press
from arcade.ui.sprites import draw_figure, stand
from arcade.ui.widgets import KeyHint


class ContestScreen(ButtonScreen):
    """Shows the score and the latest throws."""

    motion = 0.45

    @abstractmethod
    def draw_throw(self, canvas: Canvas, throw: int | None, shake: int) -> int:
        """Stands a throw at the bottom, and returns its rows.

        `throw` is None before the first round, and while `shake` counts the frames of the next.
        """

    def lingers(self, quest: Contest) -> bool:
        return quest.last is not None and quest.last.lost == ROUNDS_TO_WIN

    def draw(self, canvas: Canvas, sight: Sight) -> None:
        shaking = sight.progress < 1
        turns = sight.turns[:-1] if shaking else sight.turns
        last = turns[-1] if turns else None
        afresh = last is None or (last.lost == ROUNDS_TO_WIN and (shaking or not sight.lingering))
        scores = (0, 0) if last is None or afresh else (last.won, last.lost)
        throws = (None, None) if last is None or shaking else (last.mine, last.theirs)
        halves = canvas.inset(canvas.width // 10).side_by_side(2, gap=6)
        tallest = 0
        for side, throw in enumerate(throws):
            shake = round(sight.progress * 6) + 1 + side if shaking else 0
            place = halves[side].part(0, 1 - shake % 2, halves[side].width, canvas.height - 1)  # it hops as it shakes
            tallest = max(tallest, self.draw_throw(place, throw, shake))
        for half, name, score in zip(halves, ("You", "They"), scores, strict=True):
            sign = f" {name} {'• ' * score}{'· ' * (ROUNDS_TO_WIN - score)}"
            half.centre(max(0, canvas.height - tallest - 2), sign, "strong")
        canvas.centre(canvas.height - tallest // 2 - 1, " vs ", "dim")


class DiceScreen(ContestScreen):
    """Throws dice."""

    def draw_throw(self, canvas: Canvas, throw: int | None, shake: int) -> int:
        pips = throw or (DIE[shake * 5 % len(DIE)] if shake else 0)
        if canvas.has_pixels:
            return stand(canvas, die_face(pips, min(canvas.width, 2 * canvas.height - 2)))
        rows = draw_figure(canvas, "planets", "die")
        if pips:
            face = canvas.split_rows(-rows)[1].middle(art("planets", "die").width, rows)
            art("planets", f"die-{pips}").draw(face, 2, 1)
        return rows

    def typed(self, press: Press, quest: Contest) -> Move | None:
        return None

    def keys(self, quest: Contest) -> list[KeyHint]:
        return [("{act}", "roll")]


class RoshamboScreen(ContestScreen):
    """Throws hands."""

    def draw_throw(self, canvas: Canvas, throw: int | None, shake: int) -> int:
        return draw_figure(canvas, "planets", f"hand-{throw or HANDS['rock']}")

    def label(self, move: Move, quest: Contest) -> str:
        return f"{HANDS[move]} {move.capitalize()}"

    def typed(self, press: Press, quest: Contest) -> Move | None:
        is_initial = press.key in (hand[0] for hand in HANDS)
        return words_for(quest).understand(press.key, quest) if is_initial else super().typed(press, quest)

    def shortcuts(self, quest: Contest) -> str:
        return "r p s"
