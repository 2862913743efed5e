"""The voyage's board. It shows the map, a flight or a quest, as the view says, so a save can resume anywhere."""

from arcade.engine.match import Beat
from arcade.games.planets.screens.quest_frame import QuestFrame
from arcade.games.planets.screens.sky_map import SkyMap
from arcade.games.planets.screens.star_map import StarMap
from arcade.games.planets.stage_words import scanner_news
from arcade.games.planets.words import VoyageNarrator, in_years, news_from_home, time_spent
from arcade.rules.planets.bodies import years
from arcade.rules.planets.voyage import Voyage, VoyageState
from arcade.rules.protocol import Move
from arcade.session.viewer import Viewer
from arcade.ui.art import art
from arcade.ui.canvas import Canvas
from arcade.ui.events import Press
from arcade.ui.manager import ScreenManager
from arcade.ui.moment import Moment, Pace
from arcade.ui.screens.game import GameScene
from arcade.ui.widgets import KeyHint, gauge

_NEWS_ROW = 21


def _is_flight(beat: Beat[VoyageState]) -> bool:
    return beat.after.fuel < beat.before.fuel


class VoyageScene(GameScene[VoyageState]):
    """The Habitable Planet."""

    rules: Voyage
    narrator: VoyageNarrator

    def __init__(self, manager: ScreenManager, viewer: Viewer[VoyageState]) -> None:
        super().__init__(manager, viewer)
        self._map = SkyMap(self.narrator) if self.setup.stage else StarMap(self.narrator)
        self._quests = QuestFrame(self.rules)

    def pace(self, beat: Beat[VoyageState]) -> Pace:
        if _is_flight(beat):
            return Pace(motion=1.2, rest=0.6, frames=16)
        return self._quests.pace(beat)

    def is_big_moment(self, beat: Beat[VoyageState]) -> bool:
        return super().is_big_moment(beat) or _is_flight(beat)

    def status(self, moment: Moment[VoyageState]) -> str:
        before, after = moment.settled_view().earth_hours, moment.view.earth_hours
        return f"Earth time {in_years(before + (after - before) * moment.progress)}"

    def move_for(self, press: Press, view: VoyageState) -> Move | None:
        return (self._quests if view.open_quest() else self._map).on_key(press, view)

    def choice_keys(self, view: VoyageState) -> list[KeyHint]:
        return (self._quests if view.open_quest() else self._map).keys(view)

    def confirming(self) -> object:
        return self._map.confirming

    def draw_game(self, canvas: Canvas, moment: Moment[VoyageState]) -> None:
        beat = moment.past[-1] if moment.past and moment.playing else None
        if beat and _is_flight(beat):
            self._map.draw_flight(canvas, beat, moment.progress)
        elif moment.view.open_quest() or (beat and beat.before.open_quest()):
            self._quests.draw(canvas, moment)
        else:
            self._map.draw(canvas, moment)
        if moment.past and moment.progress == 1 and (reading := scanner_news(self.rules, moment.past[-1])):
            canvas.put(2, _NEWS_ROW - 1, reading, "notice")
        news = news_from_home(moment.settled_view())
        fresh = bool(moment.past) and news != news_from_home(moment.past[-1].before)
        canvas.spans(2, _NEWS_ROW, ("From home: ", "dim"), (news, "notice" if fresh else "text"))

    def draw_ending(self, canvas: Canvas, moment: Moment[VoyageState]) -> None:
        view = moment.view
        headline, clock, *_ = self.narrator.result(view)
        canvas.put(2, 2, headline, "good" if view.found else "bad")
        canvas.put(2, 3, clock, "strong")
        art("planets", "life" if view.found else "adrift").draw(canvas, 6, 5)
        canvas.put(2, 11, f"Life {'is' if view.found else 'was'} on planet {view.life}.")
        canvas.put(38, 2, "Where the years went", "strong")
        spent = time_spent(self.rules, view)
        longest = max(hours for _, hours in spent) or 1
        for y, (where, hours) in enumerate(spent, start=3):
            canvas.put(38, y, f"{where:<20}{years(hours):>8.2f}")
            gauge(canvas, 67, y, 12, hours / longest, "planet")
        canvas.spans(2, 12, ("From home: ", "dim"), (news_from_home(view), "text"))
