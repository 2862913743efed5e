"""Plain mode: the arcade line by line, with no escape sequence."""

import time
from collections.abc import Callable
from concurrent.futures import Future
from contextlib import suppress
from dataclasses import replace
from functools import partial

from arcade.engine.match import AnyMatch
from arcade.engine.setup import AnySetup
from arcade.errors import ArcadeError, IllegalMoveError
from arcade.hosts.console import Console
from arcade.narration.listings import history_lines, placing_line, score_lines
from arcade.narration.narrator import AnyNarrator, not_an_answer
from arcade.narration.review import hint_line, review_lines, share_lines
from arcade.narration.stages import INVITATION, MARKS_LEGEND
from arcade.rules.protocol import Move
from arcade.session import opening
from arcade.session.account import Account
from arcade.session.daily import todays
from arcade.session.live import AnyLive
from arcade.session.ranking import star_goals
from arcade.session.stages import find
from arcade.session.tour import TourProgress
from arcade.session.viewer import AnyViewer, PlayerViewer
from arcade.store.stage_files import files_in
from arcade.text import counted, sentence

_ANYWHERE = "At any prompt you can also type help, hint or quit."
_OTHERS = {"continue": "", "history": "", "scores": "", "tour": "Stages, with stars", "today": "Today's three stages"}
_NAME_WIDTH = 12
_RECENT_GAMES = 20
_MISTAKES_SHOWN = 3


class _QuitError(Exception):
    """The player typed quit, or the input ended."""


class PlainSession:
    """The arcade for one person, on a console. On a server it is a client of the lobby, so others can watch."""

    takes_challenges = False

    def __init__(self, account: Account, console: Console, changed: Callable[[], None] = lambda: None) -> None:
        """`changed` is called whenever a game is entered or left."""
        self.account = account
        self.viewer: AnyViewer | None = None
        self._console, self._changed = console, changed
        self._next_beat = 0.0
        self._why_left = ""

    # What the lobby can do.

    def show(self, viewer: AnyViewer) -> None:
        """Notes which game the person is in."""
        self.viewer = viewer
        self._changed()

    def go_home(self, notice: str = "") -> Future[None] | None:
        """Leaves the game. A prompt that is waiting finds that out when it is answered."""
        viewer, self.viewer, self._why_left = self.viewer, None, notice
        self._changed()
        return viewer.leave(dropped=False) if viewer else None

    def notify(self, text: str) -> None:
        """Says it before the next lines."""
        self.account.notices.append(text)

    def wake(self) -> None:
        """Lines never need drawing again."""

    # Where a session starts.

    async def menu(self) -> None:
        """Offers the menu until the person quits."""
        with suppress(_QuitError):
            while True:
                try:
                    await self._menu_once()
                except ArcadeError as error:
                    await self._say(sentence(error))

    async def start(self, setup: AnySetup) -> None:
        """Plays one new game."""
        await self.play(await self._open(opening.begin(self.account, setup)))

    async def daily(self) -> None:
        """Plays those of today's stages that are left."""
        with suppress(_QuitError):
            await self._daily()

    async def play(self, live: AnyLive) -> None:
        """Plays a game to its end, or until the person quits."""
        with suppress(_QuitError):
            await self._play(live)

    async def replay(self, match: AnyMatch) -> None:
        """Tells a finished game again."""
        live = opening.replay(self.account, match)
        narrator = self._narrator(live)
        await self._say(live.title, *narrator.opening(live.rules.start()))
        for beat in live.beats:
            lines = [f"> {narrator.describe(beat.choice, beat.before)}"] if beat.choice else []
            if lines := lines + narrator.tell(beat):
                await self._wait_a_beat(narrator)
                await self._say(*lines)
        await self._say(*narrator.result(live.view), f"Seed: {match.seed}")

    # Lines.

    async def _say(self, *lines: str) -> None:
        notices = [self.account.notices.pop(0) for _ in range(len(self.account.notices))]
        await self._console.say([*notices, *lines])

    async def _ask(self, prompt: str) -> str:
        line = await self._console.ask(f"{prompt}> ")
        answer = "quit" if line is None else " ".join(line.lower().split())
        if answer in ("quit", "q"):
            raise _QuitError
        return answer

    async def _wait_a_beat(self, narrator: AnyNarrator) -> None:
        """Waits to a deadline, so that the time spent between beats does not add up."""
        now, length = time.monotonic(), narrator.seconds_per_beat / self.account.settings.speed
        if now >= self._next_beat + length:
            self._next_beat = now
        self._next_beat += length
        await self._console.pause(self._next_beat - now)

    # The menu.

    def _setups(self) -> dict[str, tuple[str, AnySetup]]:
        """By name, with a title: each game as it comes, and then the other ways to play."""
        classics, others = {}, {}
        for cabinet in self.account.catalog:
            classic = cabinet.setup()
            classics[cabinet.name] = cabinet.title, classic
            for name, setup in cabinet.ways_to_play().items():
                if setup.mode != classic.mode:
                    others[name] = f"{cabinet.title}: {name}", setup
            if cabinet.daily_name:
                others["daily"] = f"{cabinet.title}: today's game", replace(classic, daily=True)
        return classics | others

    async def _menu_once(self) -> None:
        account, setups = self.account, self._setups()
        titles = {name: title for name, (title, _) in setups.items()} | _OTHERS
        name = await self._pick("OUCH Arcade", "Game", titles)
        if name == "history":
            entries = await self._console.wait(account.workers.store.submit(account.library.history, _RECENT_GAMES))
            await self._say(*history_lines(entries, account.catalog.scorings()))
        elif name == "scores":
            await self._say(*score_lines(await self._console.wait(account.workers.solve.submit(account.scores))))
        elif name == "continue":
            await self._play(await self._open(opening.resume(account)))
        elif name == "tour":
            await self._tour()
        elif name == "today":
            await self._daily()
        else:
            await self._begin(setups[name][1])

    async def _pick(self, heading: str, prompt: str, titles: dict[str, str]) -> str:
        """Lists some names with their titles, and returns the name that is chosen."""
        numbered, width = dict(enumerate(titles, start=1)), max(_NAME_WIDTH, *map(len, titles))
        await self._say(
            "", heading, *(f"{n:>3}. {name:<{width}} {titles[name]}".rstrip() for n, name in numbered.items())
        )
        answers = {title.lower(): name for name, title in titles.items() if title}
        answers |= {name: name for name in titles} | {str(number): name for number, name in numbered.items()}
        wanted = f"a number from 1 to {len(titles)}, or a name from the menu"
        while (answer := await self._ask(prompt)) not in answers:
            is_asking = answer in ("help", "hint", "?")
            await self._say(f"Give {wanted}. {_ANYWHERE}" if is_asking else str(not_an_answer(answer, wanted)))
        return answers[answer]

    async def _tour(self) -> None:
        account = self.account
        tour = await self._console.wait(account.workers.store.submit(TourProgress, account))
        stops = (stop for path in tour.paths.values() for stop in path if tour.is_open(stop))
        titles = {stop.key: f"{stop.game} {stop.number}, {counted(len(tour.stars(stop)), 'star')}" for stop in stops}
        titles |= {path.name.lower(): "" for path in files_in(account.stage_folder).values()}
        name = await self._pick("The Tour: {} of {} stars".format(*tour.total()), "Stage", titles | {"back": ""})
        if name != "back":
            found = account.workers.solve.submit(find, account.catalog, name, account.stage_folder, names_only=True)
            await self._begin(await self._console.wait(found))

    async def _daily(self) -> None:
        workers = self.account.workers
        for stage in (await self._console.wait(workers.solve.submit(todays, self.account))).unplayed():
            await self._begin(stage.setup)
            await self._say("")
        if share := (await self._console.wait(workers.solve.submit(todays, self.account))).share_lines():
            await self._say(f"To paste to friends ({MARKS_LEGEND}):", *share)

    async def _begin(self, setup: AnySetup) -> None:
        await self._play(await self._open(opening.begin(self.account, setup)))

    # A game.

    async def _open(self, opened: Future[AnyLive]) -> AnyLive:
        """Waits for a game to open. If the session ends meanwhile, the game is closed as soon as it has."""
        ready: Future[None] = Future()

        def settle(_: object) -> None:
            if ready.set_running_or_notify_cancel():
                ready.set_result(None)
            elif not opened.exception():
                opened.result().close()

        opened.add_done_callback(settle)
        await self._console.wait(ready)
        return opened.result()

    def _narrator(self, live: AnyLive) -> AnyNarrator:
        return live.cabinet.narrator(live.setup, self.account.settings.words)

    async def _play(self, live: AnyLive) -> None:
        narrator = self._narrator(live)
        self.show(PlayerViewer(live, self.account))
        try:
            if live.beats:
                await self._say(f"{live.title}, continued", *narrator.recap(live.view))
            else:
                await self._say(live.title, "", *narrator.instructions(), "", *narrator.opening(live.view))
            while live.summary is None:
                await self._next_move(live, narrator)
                await self._say(*narrator.tell(live.beats[-1]))
            await self._conclude(live, narrator)
        finally:
            self.go_home()

    async def _next_move(self, live: AnyLive, narrator: AnyNarrator) -> None:
        if live.turn in live.setup.people:
            make = partial(live.play, await self._choose(live, narrator))
        else:
            make = partial(live.advance)
            if not live.setup.people or (live.beats and live.beats[-1].choice is None):
                await self._wait_a_beat(narrator)
            if live.waits_for_solver():
                await self._console.solve(live.solve)
        self._insist_on_open(live)
        await self._console.wait(make())

    def _insist_on_open(self, live: AnyLive) -> None:
        if live.closed:
            raise ArcadeError(self._why_left)

    async def _choose(self, live: AnyLive, narrator: AnyNarrator) -> Move:
        await self._say(*narrator.question(live.view))
        while True:
            answer = await self._ask(narrator.prompt(live.view))
            self._insist_on_open(live)
            if answer in ("help", "?"):
                await self._say(*narrator.rules_now(live.view), _ANYWHERE)
            elif answer == "hint":
                await self._say(await self._hint(live, narrator))
            else:
                try:
                    return narrator.understand(answer, live.view)
                except IllegalMoveError as error:
                    await self._say(str(error))

    async def _hint(self, live: AnyLive, narrator: AnyNarrator) -> str:
        if not live.cabinet.has_solver:
            return "This game has no hints."
        await self._console.solve(live.solve)
        await self._console.wait(live.note_hint())
        return await self._console.wait(live.consult(lambda coach: hint_line(coach, narrator, live.view)))

    async def _conclude(self, live: AnyLive, narrator: AnyNarrator) -> None:
        assert live.summary is not None
        game_id = live.id_for(self.account)
        number = f" (game {game_id})" if game_id else ""
        await self._say(*narrator.result(live.view), f"Seed: {live.summary.seed}{number}")
        if live.setup.people:
            await self._console.solve(live.solve)
            await self._console.wait(live.review())
        review = live.summary.review
        if placing := placing_line(live.summary.placing, review):
            await self._say(placing)
        if review and review.decisions:
            await self._say(*review_lines(review, narrator, _MISTAKES_SHOWN))
        if (stars := live.summary.stars) is not None:
            goals = star_goals(live.rules).items()
            await self._say(*(f"{'Star' if star in stars else 'No star'}: {goal}." for star, goal in goals))
        if live.cabinet.stage_keys and not live.setup.stage and self._console.is_watched():
            await self._say(f"{INVITATION} It is on the menu.")
        if live.daily and not live.setup.stage and not live.is_practice():
            await self._say("", "To paste to friends:", *share_lines(narrator, live.view, live.daily, review))
