"""Plain mode: games line by line, with no escape sequence."""

import asyncio
import time
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from pkgutil import resolve_name

from arcade.analysis.review import review
from arcade.engine.game import AnyGame, Beat
from arcade.engine.setup import AnySetup
from arcade.errors import ArcadeError, IllegalMoveError
from arcade.narration.listings import RETRY_REMARK, placing_line
from arcade.narration.narrator import AnyNarrator
from arcade.narration.review import choice_lines, hint_lines, review_lines
from arcade.narration.stages import seed_text, thumb_lines
from arcade.play import opening
from arcade.play.account import Account
from arcade.play.live import AnyLiveGame
from arcade.play.mode import Visit
from arcade.play.route import Routes
from arcade.play.session import Room, Session
from arcade.play.viewer import AnyViewer, PlayerViewer
from arcade.play.workers import Job, new_job
from arcade.rules.protocol import Opaque
from arcade.text import sentence
from arcade.ui.prompts import Console, Prompts, QuitError

_MISTAKES_SHOWN = 3
_FINISH = "finish"
_NOT_DECIDED = "This game is not decided yet."
_NOT_HANDED_OVER = "The {} takes over only on a stage, and only a kind of task that you have finished yourself."


class _LeavingError(Exception):
    """The player has typed one of their mode's `ways_out`."""

    def __init__(self, visit: Visit) -> None:
        self.visit = visit


class PlainSession(Prompts, Session):
    """The arcade's games for one person, on a console. On a server, others can watch them."""

    takes_challenges = False  # until they ask for the lobby

    def __init__(self, account: Account, routes: Routes, console: Console, room: Room | None = None) -> None:
        Prompts.__init__(self, account, console)
        Session.__init__(self, account, routes, room)
        self._change: Job[None] | None = None
        self._next_beat = 0.0
        self._why_left = ""

    async def run(self, visit: Visit) -> None:
        """Does the whole of what the person came for, unless they quit first."""
        with suppress(QuitError):
            await self.go_to(visit)

    async def go_to(self, visit: Visit) -> None:
        """Holds a destination's dialogue, from the table of routes."""
        await resolve_name(self.routes[visit.route].in_lines)(self, **visit.arguments)

    # What the lobby can do.

    def show(self, viewer: AnyViewer) -> None:
        """Notes which game the person is in."""
        self._look_at(viewer)
        self._tell_lobby()

    def go_home(self, notice: str = "", dropped: bool = False) -> Job[None]:
        """Leaves the game. A prompt that is waiting finds that out when it is answered."""
        self._why_left = notice
        left = self._leave_game(dropped)
        self._tell_lobby()
        return left

    def notify(self, text: str) -> None:
        """Says it before the next lines."""
        self.account.notices.append(text)

    def wake(self) -> None:
        """Ends the wait for the `news`, if there is one."""
        change, self._change = self._change, None
        if change and not change.cancelled():
            change.set_result(None)

    def news(self) -> Job[None]:
        """Ends when the lobby or a match next has some news."""
        self._change = new_job()
        return self._change

    async def next_change(self) -> None:
        """Waits until the lobby or a match has some news."""
        await self.news()

    def _tell_lobby(self) -> None:
        self.wake()
        if self.room:
            self.room.changed()

    # Games.

    async def start(self, setup: AnySetup) -> None:
        """Plays one new game."""
        await self._play(await self.begin(setup))

    async def continue_game(self, game_id: int | None = None, live: AnyLiveGame | None = None) -> None:
        """Goes on with a game that is open already, or else with a stored one; by default, the one played last."""
        if live is None and game_id is None and (pause := await self.latest_pause()):
            await self.go_to(pause.visit)
        else:
            await self._play(live or await self.resume(game_id))

    async def _show_choice(self, game: AnyGame, number: int) -> None:
        """Tells of one choice in a finished game: the position, the move, and any better one."""
        game_type = self.account.catalog[game.rules.name]
        narrator = game_type.narrator(game.setup, self.account.settings.words)

        def work_out() -> list[str]:
            coach = game_type.coach(game.rules)
            return choice_lines(coach, review(game, coach), narrator, number)

        await self.say(*await self.account.workers.solve.submit(work_out))

    async def replay(self, game: AnyGame, choice: int | None = None) -> None:
        """Tells a finished game again, or only one of its choices."""
        if choice:
            await self._show_choice(game, choice)
            return
        live = opening.for_watching(self.account, game)
        narrator = self._narrator(live)
        await self.say(live.title, *narrator.opening(live.rules.start()))
        for beat in live.beats:
            if lines := _retold(narrator, beat):
                await self._wait_a_beat(narrator)
                await self.say(*lines)
        await self._tell_result(live, narrator, game.seed)

    async def _tell_result(
        self, live: AnyLiveGame, narrator: AnyNarrator, seed: int, game_id: int | None = None
    ) -> None:
        number = f" (game {game_id})" if game_id else ""
        await self.say(*narrator.result(live.view), f"Seed: {seed_text(live.setup, seed)}{number}")
        if live.setup.is_retry:
            await self.say(RETRY_REMARK)

    async def _wait_a_beat(self, narrator: AnyNarrator) -> None:
        """Waits to a deadline, so that the time spent between beats does not add up."""
        now, length = time.monotonic(), narrator.seconds_per_beat / self.account.settings.speed
        if now >= self._next_beat + length:
            self._next_beat = now
        self._next_beat += length
        await self.console.pause(self._next_beat - now)

    def _narrator(self, live: AnyLiveGame) -> AnyNarrator:
        return live.game_type.narrator(live.setup, self.account.settings.words)

    async def _play(self, live: AnyLiveGame) -> None:
        """Plays a game to its end, and then whatever its mode says must follow."""
        narrator, viewer = self._narrator(live), PlayerViewer(live)
        self.show(viewer)
        try:
            if status := viewer.status():
                await self.say("", status)
            if live.beats:
                await self.say(f"{live.title}, continued", *narrator.recap(live.view))
            else:
                await self.say(live.title, "", *narrator.instructions(), "", *narrator.opening(live.view))
            while live.summary is None:
                told = len(live.beats)
                await self._next_move(live, narrator)
                await self.say(*narrator.tell(live.beats[told]))
                for beat in live.beats[told + 1 :]:  # those that were played for the person
                    await self.say(*_retold(narrator, beat))
            await self._conclude(live, narrator)
        except _LeavingError as leaving:
            await self.go_home()
            await self.go_to(leaving.visit)
            return
        finally:
            self.go_home()
        await self._go_on_from(viewer)

    async def _go_on_from(self, viewer: PlayerViewer) -> None:
        steps = viewer.next_steps()
        if self.console.is_watched():
            await self.say(*(f"{step.remark} It is on the menu." for step in steps if step.remark))
        if share := viewer.lines_to_share():
            await self.say("", "To paste to friends:", *share)
        if status := viewer.status():
            await self.say(status)
        for step in steps:
            if step.is_automatic:
                await self.go_to(step.visit)

    async def _solve(self, live: AnyLiveGame) -> None:
        with self.console.progress_bar() as progress:
            await self._wait_for(live.solve(progress), live)

    async def _wait_for(self, job: Job[None], live: AnyLiveGame) -> None:
        """Waits for a job that spectators share. A plain `await` would pass a cancellation on, in either direction."""
        await asyncio.wait([job])
        if job.cancelled():
            self._insist_on_open(live)
        _raise_any_failure(live)

    async def _next_move(self, live: AnyLiveGame, narrator: AnyNarrator) -> None:
        if live.turn in live.setup.people:
            make = await self._choose(live, narrator)
        else:
            make = live.advance
            if not live.setup.people or (live.beats and live.beats[-1].choice is None):
                await self._wait_a_beat(narrator)
            if live.waits_for_solver():
                await self._solve(live)
        self._insist_on_open(live)
        await make()
        _raise_any_failure(live)

    def _insist_on_open(self, live: AnyLiveGame) -> None:
        if live.closed:
            raise ArcadeError(self._why_left)

    async def _choose(self, live: AnyLiveGame, narrator: AnyNarrator) -> Callable[[], Job[None]]:
        """Asks for a choice, and returns what makes it."""
        helper = live.game_type.helper
        ways_out = live.mode.ways_out(live.setup)
        words = [_FINISH, helper, *ways_out] if helper else [_FINISH, *ways_out]
        commands = [word for word in words if not _is_a_move(word, narrator, live.view)]
        await self.say(*narrator.question(live.view), *self._offer_lines(live, commands))
        is_warned = False
        while (answer := await self.ask_for_move(narrator, live.view, commands)) is None or answer in commands:
            self._insist_on_open(live)
            cost = live.cost_of_hint() if live.is_ranked() else ""
            if answer is None and cost and not is_warned:
                is_warned = True
                await self.say(f"{cost} Type hint again to take it.")
                continue
            if answer is None:
                await self.say(*await self._hint(live, narrator))
                continue
            if answer in ways_out:
                raise _LeavingError(ways_out[answer])
            await self._solve(live)
            if answer == _FINISH and live.is_decided():
                return live.finish
            if answer == helper and live.coach and live.can_hand_over():
                return live.hand_over
            await self.say(_NOT_DECIDED if answer == _FINISH else _NOT_HANDED_OVER.format(helper))
        return partial(live.play, answer)

    def _offer_lines(self, live: AnyLiveGame, commands: list[str]) -> list[str]:
        """Tells a person, but not a program, of a word that would play on for them."""
        if not self.console.is_watched():
            return []
        if live.can_hand_over() and not live.game_type.chore(live.beats[-1].before):
            return [f"Type {live.game_type.helper} to have this done perfectly. That is not a hint."]
        if _FINISH in commands and live.is_decided():
            return [f"This game is as good as decided. Type {_FINISH} to play it out."]
        return []

    async def _hint(self, live: AnyLiveGame, narrator: AnyNarrator) -> list[str]:
        if not live.game_type.has_solver:
            return ["This game has no hints."]
        await self._solve(live)
        if live.why_unsolved:
            return [sentence(f"there are no hints: {live.why_unsolved}")]
        await live.note_hint()
        return await live.consult(lambda coach: hint_lines(coach, narrator, live.view))

    async def _conclude(self, live: AnyLiveGame, narrator: AnyNarrator) -> None:
        assert live.summary is not None
        game_id = live.id_for(self.account)
        await self._tell_result(live, narrator, live.summary.seed, game_id)
        if live.setup.people:
            await self._solve(live)
            await self._wait_for(live.review(), live)
        verdict = live.summary.review
        if live.why_unsolved:
            await self.say(sentence(f"there is no review: {live.why_unsolved}"))
        if placing := placing_line(live.summary.placing, verdict):
            await self.say(placing)
        if verdict and verdict.decisions:
            await self.say(*await live.consult(lambda coach: review_lines(coach, verdict, narrator, _MISTAKES_SHOWN)))
        await self.say(*thumb_lines(verdict, live.summary.rules_of_thumb, narrator))
        if verdict and game_id and self.console.is_watched() and (worst := verdict.costliest()):
            await self.say(f"To try the worst again, the command is: retry {game_id} --choice {worst[0].number}")
        for star in live.summary.stars:
            await self.say(f"{'Star' if star.is_earned else 'No star'}: {star.goal}.")


def _is_a_move(word: str, narrator: AnyNarrator, view: Opaque) -> bool:
    """Returns whether a word stands for a move here, as 'finish' does where a stage has a die of that name."""
    try:
        narrator.understand(word, view)
    except IllegalMoveError:
        return False
    return True


def _retold(narrator: AnyNarrator, beat: Beat[Opaque]) -> list[str]:
    """Returns what happened in a beat, after the choice that nobody is typing now."""
    choice = [f"> {narrator.describe(beat.choice, beat.before)}"] if beat.choice else []
    return [*choice, *narrator.tell(beat)]


def _raise_any_failure(live: AnyLiveGame) -> None:
    if live.failure:
        raise live.failure
