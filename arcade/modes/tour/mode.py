"""The Tour's stars, and a player's way along it."""

from enum import Flag, auto

from arcade.analysis.review import AnyReview
from arcade.engine.setup import AnySetup
from arcade.play.account import Account
from arcade.play.mode import Ending, Mode, Star, Step, Visit
from arcade.play.opening import latest_unfinished
from arcade.play.stages import TOUR, whole_tour
from arcade.rules.protocol import AnyRules
from arcade.store.mode_states import add_stars, stars_of
from arcade.store.store_file import Connection
from arcade.store.user_files import TourStop, tour_of

SOUND_PLAY, FINE_PLAY = 0.08, 0.02  # the chance that mistakes must stay under
FINE_EXPENSE = 0.1  # the share of par's expense that they must stay under too


class Stars(Flag):
    """What a game on the Tour can earn. Each is judged by itself, so bad luck can cost only the first."""

    WIN = auto()
    SOUND = auto()
    FINE = auto()


_NAMES = {Stars.WIN: "a win", Stars.SOUND: "sound play", Stars.FINE: "fine play"}


def stars_for(review: AnyReview) -> Stars:
    """Returns what a ranked game on the Tour has earned."""
    lost, earned = -review.mistakes, Stars(0)
    if review.result == 1:
        earned |= Stars.WIN
    if lost < SOUND_PLAY:
        earned |= Stars.SOUND
    if lost < FINE_PLAY and review.wasted() <= FINE_EXPENSE * review.par_expense:
        earned |= Stars.FINE
    return earned


def star_goals(rules: AnyRules) -> dict[Stars, str]:
    """Returns what each star asks, in words."""
    thrift = f", and under a tenth of par's {rules.scoring.unit}" if rules.scoring else ""
    return {
        Stars.WIN: "Win",
        Stars.SOUND: f"Sound play: mistakes lower your chance to win by under {SOUND_PLAY * 100:.0f} points in 100",
        Stars.FINE: f"Fine play: they cost under {FINE_PLAY * 100:.0f} points{thrift}",
    }


def _stage_key(setup: AnySetup) -> str:
    return setup.mode.removeprefix(f"{TOUR} ")


class Tour(Mode):
    """A stage of the Tour, which earns stars."""

    unranked_label = "no stars"

    def owns(self, setup: AnySetup) -> bool:
        return setup.stage is not None and setup.mode.startswith(f"{TOUR} ")

    def briefing(self, setup: AnySetup) -> list[str]:
        if setup.seed is not None:
            return []
        return ["Unless you take a hint, each of these earns a star:", *star_goals(setup.rules).values()]

    def store_review(self, db: Connection, owner: int, game_id: int, setup: AnySetup, review: AnyReview) -> None:
        add_stars(db, owner, game_id, _stage_key(setup), stars_for(review).value)

    def award_stars(self, account: Account, setup: AnySetup, review: AnyReview) -> list[Star]:
        earned, key, remembered = stars_for(review), _stage_key(setup), account.memory.setdefault(TOUR, {})
        remembered[key] = remembered.get(key, 0) | earned.value
        return [Star(_NAMES[star], goal, star in earned) for star, goal in star_goals(setup.rules).items()]

    def next_steps(self, ending: Ending) -> list[Step]:
        return [Step("Enter", "next", Visit("tour", {"game": ending.setup.rules.name})), *super().next_steps(ending)]

    def menu_note(self, account: Account) -> str:
        return f"{TourProgress(account).total()[0]}*"

    def invitation(self, account: Account) -> Step:
        begun = latest_unfinished(account)
        for stop in whole_tour(account.catalog):
            if begun and begun.mode == f"{TOUR} {stop.key}" and not begun.is_retry:
                visit = Visit("resume", {"game_id": begun.id})
                return Step("Enter", f"Go on with the Tour: {stop.title()}", visit, "Your game is where you left it.")
        return self._invitation_to_next(account)

    def _invitation_to_next(self, account: Account) -> Step:
        progress = TourProgress(account)
        stop = progress.next()
        if stop is None:
            return Step("Enter", "The Tour", Visit("tour"), "Every star is yours.")
        game_title = account.catalog[stop.game].title
        visit = Visit(stop.game, {"stop": stop})  # not its set-up, or every start would load the TOML parser
        label = "Go on with the Tour" if progress.total()[0] else "Start the Tour"
        remark = f"Stage {stop.number} of {len(progress.paths[stop.game])} in {game_title}, with three stars to earn."
        return Step("Enter", f"{label}: {stop.title()}", visit, remark)

    def headlines(self, account: Account) -> dict[str, str]:
        return {"Stars": "{} of {}".format(*TourProgress(account).total())}


class TourProgress:
    """Their stars, and what those have opened."""

    def __init__(self, account: Account) -> None:
        """Reads the store, so it belongs on a worker. A guest's stars last as long as the connection."""
        self.paths = {name: stops for name in account.catalog.names if (stops := tour_of(name))}
        self._stored, self._fresh = stars_of(account.library), account.memory.setdefault(TOUR, {})

    def stars(self, stop: TourStop) -> Stars:
        """Returns the stars earned on one stage."""
        return Stars(self._stored.get(stop.key, 0) | self._fresh.get(stop.key, 0))

    def total(self) -> tuple[int, int]:
        """Returns how many stars have been earned, and how many there are."""
        stops = [stop for path in self.paths.values() for stop in path]
        return sum(len(self.stars(stop)) for stop in stops), len(stops) * len(Stars)

    def is_open(self, stop: TourStop) -> bool:
        """Returns whether a stage is the first of its path, or there is a star on it or on the one before."""
        up_to_here = self.paths[stop.game][: stop.number]
        return stop.number == 1 or any(self.stars(each) for each in up_to_here[-2:])

    def next_on(self, game: str) -> TourStop | None:
        """Returns the first stage of a path without a star, or else the first without all three."""
        path = self.paths[game]
        unfinished = [stop for stop in path if len(self.stars(stop)) < len(Stars)]
        return min(unfinished, key=lambda stop: bool(self.stars(stop)), default=None)

    def next(self) -> TourStop | None:
        """Returns the next stage of the path that is least far along. None once every star is earned."""
        stops = [stop for game in self.paths if (stop := self.next_on(game))]
        return min(stops, key=lambda stop: (bool(self.stars(stop)), stop.number), default=None)
