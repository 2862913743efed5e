"""What all the quest screens share: the planet, the rules, the hours spent and the verdict."""

from itertools import takewhile

from arcade.engine.match import Beat
from arcade.games.planets.quest_words import words_for
from arcade.games.planets.screens.addition import AdditionScreen
from arcade.games.planets.screens.codebreaker import CodeScreen
from arcade.games.planets.screens.contest import DiceScreen, RoshamboScreen
from arcade.games.planets.screens.doors import DoorScreen
from arcade.games.planets.screens.guess import GuessScreen
from arcade.games.planets.screens.quest_screen import CHOICE_ROW, LEFT, QuestScreen, Sight
from arcade.games.planets.screens.stones import StoneScreen
from arcade.games.planets.words import in_years, quest_rules, verdict
from arcade.rules.planets.addition import Addition
from arcade.rules.planets.codebreaker import Codebreaker
from arcade.rules.planets.contest import DiceChampionship, Roshambo
from arcade.rules.planets.doors import ThreeDoors
from arcade.rules.planets.guess import EvilGuess, GuessANumber
from arcade.rules.planets.quest import AnyQuest
from arcade.rules.planets.stones import LastStone
from arcade.rules.planets.voyage import Voyage, VoyageState
from arcade.rules.protocol import Move
from arcade.text import counted
from arcade.ui.art import art
from arcade.ui.canvas import Canvas
from arcade.ui.events import Press
from arcade.ui.moment import Moment, Pace
from arcade.ui.widgets import KeyHint

_SCREENS: dict[type[AnyQuest], type[QuestScreen]] = {
    GuessANumber: GuessScreen,
    EvilGuess: GuessScreen,
    Addition: AdditionScreen,
    DiceChampionship: DiceScreen,
    Roshambo: RoshamboScreen,
    Codebreaker: CodeScreen,
    LastStone: StoneScreen,
    ThreeDoors: DoorScreen,
}
_VERDICT_SECONDS, _LINGER_SECONDS = 2.5, 1.4
_TURNS_RECALLED = 13  # the longest sum in Cumulative Addition
_TELL_ROW = 17
_PORTRAITS = 8  # a ninth planet borrows the first one's


class QuestFrame:
    """Holds a screen for each planet, and passes things on to the one that the ship is on."""

    def __init__(self, rules: Voyage) -> None:
        self._rules = rules
        self._screens = {number: _SCREENS[type(planet.quest)]() for number, planet in enumerate(rules.planets, 1)}

    def pace(self, beat: Beat[VoyageState]) -> Pace:
        """How long to show an hour of a quest."""
        quest = beat.after.quest
        if quest is None or beat.after.earth_hours == beat.before.earth_hours:
            return Pace()
        screen = self._screens[beat.after.body]
        return Pace(screen.motion, _VERDICT_SECONDS if quest.done else _LINGER_SECONDS * screen.lingers(quest), 6)

    def on_key(self, press: Press, view: VoyageState) -> Move | None:
        """The move that a key makes, if any."""
        return self._screens[view.body].on_key(press, view.quest)

    def keys(self, view: VoyageState) -> list[KeyHint]:
        """For the footer."""
        return self._screens[view.body].keys(view.quest)

    def draw(self, canvas: Canvas, moment: Moment[VoyageState]) -> None:
        """Draws the planet, its quest and what it has cost."""
        view, quest = moment.view, moment.view.quest
        if quest is None:
            return
        planet, settled = self._rules.planet(view.body), moment.progress == 1
        art("planets", f"body-{(view.body - 1) % _PORTRAITS + 1}").draw(canvas, 2, 2)
        canvas.put(LEFT, 2, f"Planet {view.body}: {quest.title}", "title")
        canvas.paragraph(LEFT, 4, quest_rules(quest), "dim")
        here = takewhile(lambda beat: beat.before.open_quest(), reversed(moment.past[-_TURNS_RECALLED:]))
        turns = [beat.after.quest.last for beat in here if beat.after.quest][::-1]
        self._screens[view.body].draw(canvas, Sight(quest, turns, moment.progress, moment.playing, moment.asking))
        if settled:
            words = words_for(quest)
            midway = bool(moment.past) and moment.past[-1].before.earth_hours == view.earth_hours
            told = words.situation(quest) if midway else words.tell(quest.last) if quest.last else ""
            canvas.put(LEFT, _TELL_ROW, told, "good" if quest.done else "strong")
        if quest.done and settled:
            art("planets", "life" if view.found else "barren").draw(canvas, 2, 11)
            spent = f" {counted(quest.hours, 'hour')} cost {in_years(quest.hours * planet.factor, 1)}."
            canvas.spans(LEFT, CHOICE_ROW, (f" {verdict(view)} ", "selected"), (spent, "text"))
        else:
            canvas.paragraph(3, 11, ["Each hour costs", "", "", f"{counted(quest.hours, 'hour')} so far"], "dim")
            canvas.put(3, 12, in_years(planet.factor, 1), "strong")
            canvas.put(3, 15, in_years(quest.hours * planet.factor, 1), "strong")
