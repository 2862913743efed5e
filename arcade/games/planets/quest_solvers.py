"""Best play in the quests: the hours still to be expected after each choice.

Every solver here works out the same thing, over what the player can see:

    hours(view) = the least, over choices, of the hours that it takes + the mean of hours(the next view)

`Explorer` does so by walking the rules. The guessing quests have too many views for that, so `Deducer` searches
the sets of secrets that the answers leave, and `Eliminator` has a closed form.
"""

from abc import ABC, abstractmethod
from collections import defaultdict
from collections.abc import Callable, Hashable, Iterator, Sequence
from dataclasses import replace
from functools import cache
from typing import Any

from arcade.rules.planets.quests import CODES, AnyQuest, Codebreaker, EvilGuess, GuessANumber, answer, marks
from arcade.rules.protocol import Move, number_in
from arcade.text import counted

_SETTLED = 1e-14  # the values are final once a sweep changes none by more

Belief = list[tuple[AnyQuest, float]]  # the true states that look alike to the player, with their chances


class QuestSolver(ABC):
    """Best play in one kind of quest."""

    mean_hours: float  # from the landing

    @abstractmethod
    def hours_after(self, view: Any) -> dict[Move, float]:
        """Returns, for each choice, the hours until the quest is done, its own hour included."""

    def hours_left(self, view: Any) -> float:
        """Returns the hours until the quest is done, with best play."""
        return min(self.hours_after(view).values())

    @abstractmethod
    def belief(self, view: Any) -> Belief:
        """Returns the true states that may lie behind a view."""

    def answers(self, view: Any, move: Move) -> dict[AnyQuest, float]:
        """Returns each view that may follow a choice, with its chance."""
        chances: defaultdict[AnyQuest, float] = defaultdict(float)
        for state, chance in _after_throws([(state.after(move), chance) for state, chance in self.belief(view)]):
            chances[state.view()] += chance
        return chances

    def clue(self, view: Any) -> str:
        """Returns what the player can work out so far, to open the reason for a hint."""
        return ""


class Explorer(QuestSolver):
    """Solves a small quest: it walks every situation that the rules allow, and then iterates their values."""

    def __init__(self, start: AnyQuest) -> None:
        self._beliefs: dict[AnyQuest, Belief] = {}
        self._numbers: dict[AnyQuest, int] = {}
        self._unexplored: list[AnyQuest] = []
        opening = self._follow([(start, 1.0)])
        self._options: dict[int, dict[Move, tuple[float, list[tuple[int, float]]]]] = {}
        while self._unexplored:
            view = self._unexplored.pop()
            self._options[self._numbers[view]] = {
                move: self._follow([(state.after(move), chance) for state, chance in self._beliefs[view]])
                for move in view.choices()
            }
        self._values = [0.0] * len(self._numbers)
        while self._sweep() > _SETTLED:
            pass
        self.mean_hours = self._expect(*opening)

    def _follow(self, states: Belief) -> tuple[float, list[tuple[int, float]]]:
        """Throws the dice until the player is to move. Returns the hours spent and each situation's chance."""
        hours, alike = 0.0, defaultdict(list)
        for state, chance in _after_throws(states):
            hours += chance * state.hours
            if not state.done:
                alike[_without_past(state.view())].append((_without_past(state), chance))
        situations = []
        for view, belief in alike.items():
            total = sum(chance for _, chance in belief)
            if view not in self._numbers:
                self._numbers[view] = len(self._numbers)
                self._beliefs[view] = _merged(belief, total)
                self._unexplored.append(view)
            situations.append((self._numbers[view], total))
        return hours, situations

    def _expect(self, hours: float, situations: list[tuple[int, float]]) -> float:
        return hours + sum(chance * self._values[number] for number, chance in situations)

    def _sweep(self) -> float:
        change = 0.0
        for number, options in self._options.items():
            value = min(self._expect(*option) for option in options.values())
            change, self._values[number] = max(change, abs(value - self._values[number])), value
        return change

    def hours_after(self, view: AnyQuest) -> dict[Move, float]:
        options = self._options[self._numbers[_without_past(view)]]
        return {move: self._expect(*option) for move, option in options.items()}

    def belief(self, view: AnyQuest) -> Belief:
        belief = self._beliefs[_without_past(view)]
        return [(replace(state, hours=view.hours, last=view.last), chance) for state, chance in belief]


def _after_throws(states: Belief) -> Iterator[tuple[AnyQuest, float]]:
    for state, chance in states:
        if not state.done and (throws := state.chances()):
            yield from _after_throws([(state.after(throw), chance * weight) for throw, weight in throws.items()])
        else:
            yield state, chance


def _without_past(quest: AnyQuest) -> AnyQuest:
    """Returns the quest without its hours and its latest turn, which have no bearing on its future."""
    return replace(quest, hours=0, last=None)


def _merged(belief: Belief, total: float) -> Belief:
    chances: defaultdict[AnyQuest, float] = defaultdict(float)
    for state, chance in belief:
        chances[state] += chance / total
    return list(chances.items())


class Deducer(QuestSolver):
    """Solves a quest whose truthful answers narrow down a secret. A set of secrets is a bit mask."""

    def __init__(self, secrets: Sequence[int], reply: Callable[[int, int], Hashable], noun: str) -> None:
        self.noun = noun
        self._secrets = secrets
        self._everything = (1 << len(secrets)) - 1
        self._misses: dict[int, dict[Hashable, int]] = {guess: defaultdict(int) for guess in secrets}
        for guess, groups in self._misses.items():
            for bit, secret in enumerate(secrets):
                if secret != guess:
                    groups[reply(secret, guess)] |= 1 << bit
        self._totals: dict[int, int] = {}
        self.mean_hours = self._total(self._everything) / len(secrets)

    def _split(self, secrets: int, guess: int) -> list[int]:
        return [secrets & group for group in self._misses[guess].values() if secrets & group]

    def _total(self, secrets: int) -> int:
        """Returns the fewest guesses that find each of these secrets once, all added up."""
        size = secrets.bit_count()
        if size <= 2:
            return _fewest_guesses(size)
        if secrets not in self._totals:
            splits = [groups for guess in self._misses if (groups := self._split(secrets, guess)) != [secrets]]
            best = size * size
            for floor, groups in sorted(
                (sum(_fewest_guesses(g.bit_count()) for g in split), split) for split in splits
            ):
                if floor >= best:
                    break
                best = min(best, sum(map(self._total, groups)))
            self._totals[secrets] = size + best
        return self._totals[secrets]

    def _possible(self, view: GuessANumber | Codebreaker) -> int:
        secrets = self._everything
        for guess, reply in view.clues:
            secrets &= self._misses[guess][reply]
        return secrets

    def hours_after(self, view: GuessANumber | Codebreaker) -> dict[Move, float]:
        secrets = self._possible(view)
        return {
            move: 1 + sum(map(self._total, self._split(secrets, number_in(move)))) / secrets.bit_count()
            for move in view.choices()
        }

    def hours_left(self, view: GuessANumber | Codebreaker) -> float:
        secrets = self._possible(view)
        return self._total(secrets) / secrets.bit_count()

    def left_by_misses(self, view: GuessANumber | Codebreaker, move: Move) -> list[int]:
        """Returns how many secrets would be left by each answer to a wrong guess."""
        return [group.bit_count() for group in self._split(self._possible(view), number_in(move))]

    def secrets_left(self, view: GuessANumber | Codebreaker) -> int:
        """Returns how many secrets fit the answers so far."""
        return self._possible(view).bit_count()

    def belief(self, view: GuessANumber | Codebreaker) -> Belief:
        mask = self._possible(view)
        secrets = [secret for bit, secret in enumerate(self._secrets) if mask & (1 << bit)]
        return [(replace(view, secret=secret), 1 / len(secrets)) for secret in secrets]

    def answers(self, view: GuessANumber | Codebreaker, move: Move) -> dict[AnyQuest, float]:
        """Plays only one secret for each answer, since Codebreaker has sixty secrets for each of sixty guesses."""
        secrets, guess = self._possible(view), number_in(move)
        hit = secrets & (1 << self._secrets.index(guess))
        chances: dict[AnyQuest, float] = {}
        for group in filter(None, (hit, *self._split(secrets, guess))):
            state = replace(view, secret=self._secrets[group.bit_length() - 1])
            chances[state.after(move).view()] = group.bit_count() / secrets.bit_count()
        return chances

    def clue(self, view: GuessANumber | Codebreaker) -> str:
        return f"{counted(self.secrets_left(view), self.noun)} left. "


def _fewest_guesses(secrets: int) -> int:
    """Returns the total if one secret falls to the first guess, and all the others to the second."""
    return 2 * secrets - 1


class Eliminator(QuestSolver):
    """Solves Evil Guess. Hints that lie half the time say nothing, so each guess only rules out itself."""

    def __init__(self, start: EvilGuess) -> None:
        self.mean_hours = (len(start.numbers) + 1) / 2

    def hours_after(self, view: EvilGuess) -> dict[Move, float]:
        untried = view.possible()
        mean = (len(untried) + 1) / 2
        return {move: mean if number_in(move) in untried else mean + 1 for move in view.choices()}

    def belief(self, view: EvilGuess) -> Belief:
        untried = view.possible()
        share = 1 / (2 * len(untried))
        return [(replace(view, secret=secret, lying=lying), share) for secret in untried for lying in (False, True)]

    def clue(self, view: EvilGuess) -> str:
        return "Any new number will do. "


@cache
def solver_for(start: AnyQuest) -> QuestSolver:
    """Returns the solver of a quest, given as it stands on landing."""
    if isinstance(start, EvilGuess):
        return Eliminator(start)
    if isinstance(start, GuessANumber):
        return Deducer(start.numbers, answer, "number")
    if isinstance(start, Codebreaker):
        return Deducer(CODES, marks, "code")
    return Explorer(start)
