"""Plain mode: the arcade line by line, with no escape sequence."""

import time
from collections.abc import Callable
from contextlib import suppress
from functools import partial

from arcade.engine.match import AnyMatch
from arcade.errors import ArcadeError, IllegalMoveError
from arcade.hosts.console import Console
from arcade.narration.listings import history_lines, placing_line, score_lines
from arcade.narration.narrator import AnyNarrator, not_an_answer
from arcade.narration.review import hint_line, review_lines, share_lines
from arcade.rules.protocol import CHANCE, Move
from arcade.session.account import Account
from arcade.session.cabinet import Setup
from arcade.session.sitting import Sitting
from arcade.text import sentence

_ANYWHERE = "At any prompt you can also type help, hint or quit."
_OTHERS = ("continue", "history", "scores")
_RECENT_GAMES = 20


class _QuitError(Exception):
    """The player typed quit, or the input ended."""


class PlainSession:
    def __init__(
        self, account: Account, console: Console, follow: Callable[[Sitting | None], None] = lambda sitting: None
    ) -> None:
        """`follow` lets a server's spectators keep up with the game."""
        self._visitor = account
        self._console = console
        self._follow = follow
        self._next_beat = 0.0

    async def menu(self) -> None:
        with suppress(_QuitError):
            while True:
                try:
                    await self._menu_once()
                except ArcadeError as error:
                    await self._say(sentence(error))

    async def start(self, setup: Setup) -> None:
        await self.play(await self._console.store(partial(Sitting.begin, self._visitor, setup)))

    async def play(self, sitting: Sitting) -> None:
        with suppress(_QuitError):
            await self._play(sitting)

    async def replay(self, match: AnyMatch) -> None:
        narrator = self._narrator(match)
        await self._say(narrator.title, *narrator.opening(match.game.start()))
        for beat in match.beats:
            lines = [f"> {narrator.describe(beat.choice, beat.before)}"] if beat.choice else []
            if lines := lines + narrator.tell(beat):
                await self._wait_a_beat(narrator)
                await self._say(*lines)
        await self._say(*narrator.result(match.view), f"Seed: {match.seed}")

    def _narrator(self, match: AnyMatch) -> AnyNarrator:
        return self._visitor.catalog[match.game.name].narrator(match.game, self._visitor.settings.words)

    async def _say(self, *lines: str) -> None:
        notices = [self._visitor.notices.pop(0) for _ in range(len(self._visitor.notices))]
        await self._console.say([*notices, *lines])

    async def _ask(self, prompt: str) -> str:
        line = await self._console.ask(f"{prompt}> ")
        answer = "quit" if line is None else " ".join(line.lower().split())
        if answer in ("quit", "q"):
            raise _QuitError
        return answer

    async def _wait_a_beat(self, narrator: AnyNarrator) -> None:
        """To a deadline, so that the time spent between beats does not add up."""
        now, length = time.monotonic(), narrator.seconds_per_beat / self._visitor.settings.speed
        self._next_beat = (self._next_beat if now < self._next_beat + length else now) + length
        await self._console.pause(self._next_beat - now)

    def _setups(self) -> dict[str, tuple[str, Setup]]:
        """By name: each game as it comes, and then the other ways to play."""
        classics, others = {}, {}
        for cabinet in self._visitor.catalog:
            classic = cabinet.rules()
            classics[classic.name] = cabinet.narrator.title, Setup(classic)
            for name, game in cabinet.ways_to_play().items():
                if game != classic:
                    others[name] = f"{cabinet.narrator.title}: {name}", Setup(game)
            if cabinet.has_daily:
                others["daily"] = f"{cabinet.narrator.title}: today's game", Setup(classic, daily=True)
        return classics | others

    async def _menu_once(self) -> None:
        account, console, setups = self._visitor, self._console, self._setups()
        names = [*setups, *_OTHERS]
        listing = [f"{n:>3}. {name:<12} {setups.get(name, [''])[0]}".rstrip() for n, name in enumerate(names, 1)]
        await self._say("", "OUCH Arcade", *listing)
        answers = {name: name for name in names} | {str(number): name for number, name in enumerate(names, 1)}
        answers |= {title.lower(): name for name, (title, _) in setups.items()}
        while (answer := await self._ask("Game")) not in answers:
            wanted = f"a number from 1 to {len(names)}, or a name from the menu"
            helping = answer in ("help", "hint", "?")
            await self._say(f"Give {wanted}. {_ANYWHERE}" if helping else str(not_an_answer(answer, wanted)))
        name = answers[answer]
        if name == "history":
            await self._say(*history_lines(await console.store(partial(account.library.history, _RECENT_GAMES))))
        elif name == "scores":
            await self._say(*score_lines(await console.solve(lambda _: account.scores()), account.library.player))
        elif name == "continue":
            await self._play(await console.store(partial(Sitting.resume, account)))
        else:
            await self._play(await console.store(partial(Sitting.begin, account, setups[name][1])))

    async def _play(self, sitting: Sitting) -> None:
        match, console, narrator = sitting.match, self._console, self._narrator(sitting.match)
        try:
            self._follow(sitting)
            if match.moves:
                await self._say(f"{narrator.title}, continued", *narrator.recap(match.view))
            else:
                await self._say(narrator.title, "", *narrator.instructions(), "", *narrator.opening(match.view))
            while not match.is_over():
                if match.awaits_human():
                    await console.store(partial(sitting.play, await self._choose(sitting, narrator)))
                else:
                    await self._advance(sitting, narrator)
                self._follow(sitting)
                await self._say(*narrator.tell(match.beats[-1]))
            await self._conclude(sitting, narrator)
        finally:
            sitting.close()
            self._follow(None)

    async def _advance(self, sitting: Sitting, narrator: AnyNarrator) -> None:
        game, coach, beats = sitting.match.game, None, sitting.match.beats
        if not game.humans() or (beats and beats[-1].choice is None):
            await self._wait_a_beat(narrator)
        if game.plays_perfectly() and sitting.match.turn() != CHANCE:
            coach = await self._console.solve(partial(self._visitor.catalog.coach, game))
        await self._console.store(partial(sitting.advance, coach))

    async def _choose(self, sitting: Sitting, narrator: AnyNarrator) -> Move:
        view = sitting.match.view
        await self._say(*narrator.question(view))
        while True:
            answer = await self._ask(narrator.prompt(view))
            if answer in ("help", "?"):
                await self._say(*narrator.rules_now(view), _ANYWHERE)
            elif answer == "hint":
                await self._hint(sitting, narrator)
            else:
                try:
                    return narrator.understand(answer, view)
                except IllegalMoveError as error:
                    await self._say(str(error))

    async def _hint(self, sitting: Sitting, narrator: AnyNarrator) -> None:
        coach = await self._console.solve(partial(self._visitor.catalog.coach, sitting.match.game))
        if coach is None:
            await self._say("This game has no hints.")
            return
        await self._console.store(sitting.unrank)
        await self._say(await self._console.solve(lambda _: hint_line(coach, narrator, sitting.match.view)))

    async def _conclude(self, sitting: Sitting, narrator: AnyNarrator) -> None:
        match, game_id = sitting.match, sitting.id_for(self._visitor)
        await self._say(*narrator.result(match.view), f"Seed: {match.seed}" + (f" (game {game_id})" if game_id else ""))
        if placing := placing_line(sitting.summary().placing):
            await self._say(placing)
        review = None
        if match.human_choices:
            await self._console.solve(partial(self._visitor.catalog.coach, match.game))
            review = (await self._console.solve(lambda _: sitting.reviewed_summary())).review
        if review:
            await self._say(*review_lines(review, narrator, most=3))
        if sitting.daily and not sitting.is_practice:
            await self._say("", "To paste to friends:", *share_lines(narrator, match.view, sitting.daily, review))
