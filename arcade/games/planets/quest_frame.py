"""What all the quest screens share: the planet, the rules, the hours spent and the verdict."""

from itertools import takewhile

from arcade.engine.game import Beat
from arcade.games.planets.button_quests import AdditionScreen, DiceScreen, DoorScreen, RoshamboScreen, StoneScreen
from arcade.games.planets.quest_screen import QuestMoment, QuestScreen
from arcade.games.planets.quest_words import words_for
from arcade.games.planets.scenery import portrait, surface
from arcade.games.planets.typed_quests import CodeScreen, GuessScreen
from arcade.games.planets.words import in_years, quest_rules, verdict
from arcade.rules.planets import quests
from arcade.rules.planets.voyage import Voyage, VoyageState
from arcade.rules.protocol import Move
from arcade.text import counted
from arcade.ui.canvas import Canvas
from arcade.ui.events import Press
from arcade.ui.moment import Moment, Pace
from arcade.ui.sprites import art, draw_figure, shout
from arcade.ui.widgets import KeyHint, Line, flow

_VERDICT_SECONDS, _PAUSE_SECONDS = 2.5, 1.4
_TURNS_RECALLED = 13  # the longest sum in Cumulative Addition
_SIDE_WIDTH, _ROOM_FOR_KEEPER = 22, 76
_ROOMY = 26  # rows, from which the buttons are taller
_PORTRAITS = 8  # a ninth planet borrows the first one's
_SCREENS: dict[type[quests.AnyQuest], type[QuestScreen]] = {
    quests.GuessANumber: GuessScreen,
    quests.EvilGuess: GuessScreen,
    quests.Addition: AdditionScreen,
    quests.DiceChampionship: DiceScreen,
    quests.Roshambo: RoshamboScreen,
    quests.Codebreaker: CodeScreen,
    quests.LastStone: StoneScreen,
    quests.ThreeDoors: DoorScreen,
}


def _draw_words(canvas: Canvas, title: str, lines: tuple[Line, ...], top: int) -> None:
    canvas.fill("panel")
    canvas.put(2, top, title, "title")
    flow(canvas.part(2, top + 1, canvas.width - 2, 3), lines)


def _draw_portrait(canvas: Canvas, rows_of_words: int, body: int, is_over: bool, has_life: bool) -> None:
    canvas.fill("panel")
    sky = canvas.split_rows(rows_of_words)[1].split_rows(-1)[0].inset(2)
    if canvas.has_pixels:
        sky.paint(portrait(body, sky.width, 2 * sky.height, is_over and not has_life))
    elif not is_over:
        art("planets", f"body-{(body - 1) % _PORTRAITS + 1}").centre(sky)
    if is_over:
        draw_figure(sky, "planets", "life" if has_life else "barren")


class QuestFrame:
    """Holds a screen for each planet, and passes things on to the one that the ship is on."""

    def __init__(self, rules: Voyage) -> None:
        self._rules = rules
        self._screens = {number: _SCREENS[type(planet.quest)]() for number, planet in enumerate(rules.planets, 1)}

    def pace(self, beat: Beat[VoyageState]) -> Pace:
        """Returns how long to show an hour of a quest."""
        quest = beat.after.quest
        if quest is None or beat.after.earth_hours == beat.before.earth_hours:
            return Pace()
        screen = self._screens[beat.after.body]
        pause = _PAUSE_SECONDS if screen.needs_pause(quest) else 0.0
        return Pace(screen.motion, _VERDICT_SECONDS if quest.done else pause, 6)

    def on_key(self, press: Press, view: VoyageState) -> Move | None:
        """Returns the move that a key makes, if any."""
        return self._screens[view.body].on_key(press, view.quest)

    def keys(self, view: VoyageState) -> list[KeyHint]:
        """Returns the keys to show in the footer."""
        return self._screens[view.body].keys(view.quest)

    def draw(self, canvas: Canvas, moment: Moment[VoyageState], reading: str | None) -> None:
        """Draws the planet, its quest and what it has cost. The scanner's reading takes the place of the rules."""
        view, quest = moment.view, moment.view.quest
        if quest is None:
            return
        is_over, space = quest.done and moment.progress == 1, int(canvas.height >= _ROOMY)
        side, main = canvas.split_columns(max(_SIDE_WIDTH, canvas.width // 5))
        words, main = main.split_rows(5 + space)
        self._draw_planet(side, view, quest, is_over, words.height)
        rules = [(reading, "notice")] if reading else [(line, "dim") for line in quest_rules(quest)]
        told = () if view.found and is_over else tuple(rules)
        words.draw_remembered(_draw_words, f"Planet {view.body}: {quest.title}", told, space)
        ground, choices = main.split_rows(-1 - 3 * space)
        self.draw_ground(ground, moment)
        if is_over:
            spent = in_years(quest.hours * self._rules.planet(view.body).factor, 1)
            choices.centre(space, f" {verdict(view)} {counted(quest.hours, 'hour')} cost {spent}. ", "selected")
            if view.found:
                shout(words.split_rows(1 + space)[1], "LIFE!", "e")
        elif moment.asking:
            self._screens[view.body].draw_choices(choices.split_rows(1 + 2 * space)[0], quest)

    def _draw_planet(
        self, canvas: Canvas, view: VoyageState, quest: quests.AnyQuest, is_over: bool, rows_of_words: int
    ) -> None:
        canvas.draw_remembered(_draw_portrait, rows_of_words, view.body, is_over, view.found)
        costs = canvas.split_rows(rows_of_words)[0]
        factor = self._rules.planet(view.body).factor
        hourly = [("Each hour costs", "dim"), (in_years(factor, 1), "strong")]
        so_far = [(f"{counted(quest.hours, 'hour')} so far", "dim"), (in_years(quest.hours * factor, 1), "strong")]
        flow(costs.part(2, costs.height - 5, costs.width - 2, 4), [*hourly, *so_far])

    def draw_ground(self, canvas: Canvas, moment: Moment[VoyageState]) -> None:
        """Draws the quest's things on the planet's surface, and under them what the latest hour told."""
        view, quest = moment.view, moment.view.quest
        assert quest is not None
        scenery, told = canvas.split_rows(-1)
        margin = scenery.width // 8 if scenery.width >= _ROOM_FOR_KEEPER else 0
        if canvas.has_pixels:
            scenery.paint(surface(view.body, scenery.width, 2 * scenery.height, margin))
        here = takewhile(lambda beat: beat.before.open_quest(), reversed(moment.past[-_TURNS_RECALLED:]))
        turns = [beat.after.quest.last for beat in here if beat.after.quest][::-1]
        quest_moment = QuestMoment(quest, turns, moment.progress, moment.playing, moment.asking)
        self._screens[view.body].draw(scenery.split_rows(-1)[0].inset(margin + 1), quest_moment)
        if moment.marks:
            x = 2
            for move, mark in moment.marks.items():
                x = told.spans(x, 0, (f"{move}: {mark.label}", mark.role)) + 3
        elif moment.progress == 1:
            words = words_for(quest)
            midway = bool(moment.past) and moment.past[-1].before.earth_hours == view.earth_hours
            line = words.situation(quest) if midway else words.tell(quest.last) if quest.last else ""
            told.centre(0, line, "good" if quest.done else "strong")
