"""Saying and asking, for everything in plain mode."""

from collections.abc import Collection, Iterable
from contextlib import AbstractContextManager
from typing import Protocol

from arcade.analysis.coach import Progress
from arcade.errors import IllegalMoveError
from arcade.narration.narrator import AnyNarrator, not_an_answer
from arcade.play.account import Account
from arcade.play.workers import Job
from arcade.rules.protocol import Move, Opaque
from arcade.text import printable
from arcade.width import columns, padded

ANYWHERE = "At any prompt you can also type help, hint or quit."
_NAME_WIDTH = 12


def as_text(lines: Iterable[str]) -> str:
    """Returns lines as one text, with any control characters replaced."""
    return "".join(f"{printable(line)}\n" for line in lines)


class Console(Protocol):
    """Where lines go and come from. It is asynchronous, so that a server can run many on one event loop."""

    async def say(self, lines: Iterable[str]) -> None:
        """Prints lines."""

    async def ask(self, prompt: str) -> str | None:
        """Prompts, and returns the next line, or None at the end of input."""

    async def wait_for_line(self, prompt: str, until: Job[None]) -> bool:
        """Prompts, and waits for a line or for `until`. Returns whether `ask` now has an answer ready."""

    def is_watched(self) -> bool:
        """Returns whether the lines go to a terminal, and not to a program."""

    async def pause(self, seconds: float) -> None:
        """Waits, unless nobody is watching."""

    def progress_bar(self) -> AbstractContextManager[Progress]:
        """Shows how far a solver has got, if there is anywhere to show it."""


class QuitError(Exception):
    """The player typed quit, or the input ended."""


class Prompts:
    """Says things to one person on a console, and asks them questions."""

    def __init__(self, account: Account, console: Console) -> None:
        self.account, self.console = account, console

    async def say(self, *lines: str) -> None:
        """Prints lines, after any notices that are waiting."""
        waiting = self.account.notices
        notices = [waiting.pop(0) for _ in range(len(waiting))]  # one by one, since a worker may be adding to them
        await self.console.say([*notices, *lines])

    async def ask(self, prompt: str) -> str:
        """Returns an answer, trimmed and in lower case. Raises QuitError for 'quit', and at the end of input."""
        return self._answer_in(await self.console.ask(f"{prompt}> "))

    async def ask_until(self, prompt: str, until: Job[None]) -> str | None:
        """Returns an answer, as `ask` does, or None if `until` comes first."""
        if await self.console.wait_for_line(f"{prompt}> ", until):
            return self._answer_in(await self.console.ask(""))
        return None

    def _answer_in(self, line: str | None) -> str:
        answer = "quit" if line is None else " ".join(line.lower().split())
        if answer in ("quit", "q"):
            raise QuitError
        return answer

    async def pick(self, heading: str, prompt: str, titles: dict[str, str]) -> str:
        """Lists some names with their titles, and returns the name that is chosen."""
        numbered = dict(enumerate(titles, start=1))
        width = max(_NAME_WIDTH, *map(columns, titles))
        rows = [f"{number:>3}. {padded(name, width)} {titles[name]}".rstrip() for number, name in numbered.items()]
        await self.say("", heading, *rows)
        answers = {title.lower(): name for name, title in titles.items() if title}
        answers |= {name: name for name in titles} | {str(number): name for number, name in numbered.items()}
        wanted = f"a number from 1 to {len(titles)}, or a name from the menu"
        while (answer := await self.ask(prompt)) not in answers:
            is_asking = answer in ("help", "hint", "?")
            await self.say(f"Give {wanted}. {ANYWHERE}" if is_asking else str(not_an_answer(answer, wanted)))
        return answers[answer]

    async def ask_for_move(self, narrator: AnyNarrator, view: Opaque, commands: Collection[str] = ()) -> Move | None:
        """Asks until the answer is a move, and returns it. Returns None for 'hint', and one of `commands` as it is."""
        while (answer := await self.ask(narrator.prompt(view))) != "hint":
            if answer in commands:
                return answer
            if answer in ("help", "?"):
                await self.say(*narrator.rules_now(view), ANYWHERE)
                continue
            try:
                return narrator.understand(answer, view)
            except IllegalMoveError as error:
                await self.say(str(error))
        return None
