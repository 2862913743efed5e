"""The two best-of-three quests: dice faces, and hands."""

from abc import abstractmethod

from arcade.games.planets.quest_words import words_for
from arcade.games.planets.scenery import die_face
from arcade.games.planets.screens.quest_screen import ButtonScreen, Sight
from arcade.rules.planets.contest import DIE, HANDS, ROUNDS_TO_WIN, Contest
from arcade.rules.protocol import Move
from arcade.ui.art import art
from arcade.ui.canvas import Canvas
from arcade.ui.events import Press
from arcade.ui.sprites import draw_figure
from arcade.ui.widgets import KeyHint


class ContestScreen(ButtonScreen):
    """Shows the score and the latest throws."""

    motion = 0.45

    @abstractmethod
    def draw_throw(self, canvas: Canvas, throw: int | None, shake: int) -> None:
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
        halves = canvas.inset(canvas.width // 10).side_by_side(2, gap=6)
        for side, (name, score, throw) in enumerate(zip(("You", "They"), scores, throws, strict=True)):
            sign, place = halves[side].split_rows(1)
            sign.centre(0, f" {name} {'• ' * score}{'· ' * (ROUNDS_TO_WIN - score)}", "strong")
            self.draw_throw(place, throw, round(sight.progress * 6) + 1 + side if shaking else 0)
        canvas.centre(canvas.height // 2, " vs ", "dim")


class DiceScreen(ContestScreen):
    """Throws dice."""

    def draw_throw(self, canvas: Canvas, throw: int | None, shake: int) -> None:
        pips = throw or (DIE[shake * 5 % len(DIE)] if shake else 0)
        if canvas.has_pixels:
            die = die_face(pips, min(canvas.width, 2 * canvas.height - 2))
            canvas.paint(die, (canvas.width - die.width) // 2, 2 * canvas.height - die.height - shake % 2 * 2)
            return
        box = canvas.middle(art("planets", "die").width, art("planets", "die").height)
        art("planets", "die").draw(box, 0, 0)
        if pips:
            art("planets", f"die-{pips}").draw(box, 2, 1)

    def typed(self, press: Press, quest: Contest) -> Move | None:
        return None

    def keys(self, quest: Contest) -> list[KeyHint]:
        return [("{act}", "roll")]


class RoshamboScreen(ContestScreen):
    """Throws hands."""

    def draw_throw(self, canvas: Canvas, throw: int | None, shake: int) -> None:
        hand = canvas.split_rows(canvas.height - shake % 2)[0]
        draw_figure(hand, "planets", f"hand-{throw or HANDS['rock']}")

    def label(self, move: Move, quest: Contest) -> str:
        return f"{HANDS[move]} {move.capitalize()}"

    def typed(self, press: Press, quest: Contest) -> Move | None:
        is_initial = press.key in (hand[0] for hand in HANDS)
        return words_for(quest).understand(press.key, quest) if is_initial else super().typed(press, quest)

    def shortcuts(self, quest: Contest) -> str:
        return "r p s"
