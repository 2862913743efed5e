"""Grades a bot with the luck taken out, or plays two against each other.

Against the perfect opponent, a game's expected result starts at par. The dice move it up and down but leave its mean
alone, and each mistake lowers it by a known amount. So

    the bot's chance of winning = par - the mean that it loses to mistakes

and that mean settles much sooner than the share of wins does. A forfeit loses all the chance that was left.
"""

import time
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

from arcade.analysis.coach import TOLERANCE, AnyCoach, best_of
from arcade.analysis.simulation import Tally
from arcade.bots.entrants import Entrant
from arcade.bots.play import Played, file_name, play, save, started
from arcade.engine.dice import SEED, Draws
from arcade.engine.record import Record
from arcade.engine.setup import AnySetup
from arcade.session.cabinet import AnyCabinet
from arcade.text import capitalised

_FIRST_FAULTS, _FAULTS_IN_A_ROW, _SECONDS_OF_FAULTS = 5, 25, 8.0  # after which a bot is given up on


class Trial(NamedTuple):
    """The terms that every bot meets."""

    cabinet: AnyCabinet
    setup: AnySetup
    games: int
    seed: int
    move_seconds: float
    folder: Path | None  # for the replays

    def seeds(self) -> Iterator[int]:
        """One for each game."""
        draws = Draws(self.seed, "bots")
        return (draws.between(SEED.low, SEED.high) for _ in range(self.games))

    def replay_path(self, name: str, number: int) -> Path | None:
        """Where a game is kept, if it is."""
        return self.folder and self.folder / file_name(name) / f"{number:0{len(str(self.games))}}.json"


@dataclass
class Faults:
    """One bot's forfeits, and whether it is worth going on with."""

    count: int = 0
    first_cause: str | None = None
    is_hopeless: bool = False
    _games: int = 0
    _in_a_row: int = 0
    _since: float = field(default_factory=time.monotonic)

    def note(self, cause: str | None) -> None:
        """Counts a game, with the cause of its forfeit if there was one."""
        self._games += 1
        self._in_a_row = self._in_a_row + 1 if cause else 0
        self.count += bool(cause)
        self.first_cause = self.first_cause or cause
        has_had_its_chance = self._games >= _FIRST_FAULTS or time.monotonic() - self._since > _SECONDS_OF_FAULTS
        self.is_hopeless |= (self.count == self._games and has_had_its_chance) or self._in_a_row >= _FAULTS_IN_A_ROW


class Blunder(NamedTuple):
    """A bot's costliest choice, in a game that it finished."""

    cost: tuple[float, float]  # in chance, and then in expense
    game: int
    choice: int
    told: str
    record: Record


@dataclass
class Grade:
    """One bot's figures. Its size does not depend on the number of games."""

    name: str
    par: float
    wins: Tally = field(default_factory=Tally)
    losses: Tally = field(default_factory=Tally)
    waste: Tally = field(default_factory=Tally)  # the expense that mistakes added
    faults: Faults = field(default_factory=Faults)
    costliest: Blunder | None = None

    def chance(self) -> float:
        """Its chance of winning, with the luck taken out."""
        return max(0.0, self.par - self.losses.mean())

    def interval(self) -> tuple[float, float]:
        """The 95% interval of that chance."""
        low, high = self.losses.interval()
        return max(0.0, self.par - high), max(0.0, self.par - low)

    def add(self, won: float, loss: float, waste: float, fault: str | None) -> None:
        """Counts one game."""
        self.wins.add(won)
        self.losses.add(loss)
        self.waste.add(waste)
        self.faults.note(fault)


def _judge(trial: Trial, coach: AnyCoach, grade: Grade, played: Played, game: int) -> None:
    match, seat, loss, waste = played.match, trial.setup.side, 0.0, 0.0
    choices = [(view, move) for view, move, _ in match.beats if move and match.rules.turn(view) == seat]
    for number, (view, move) in enumerate(choices, start=1):
        worths = coach.worths(view)
        best = best_of(worths)
        cost = worths[best].chance - worths[move].chance, max(0.0, worths[move].expense - worths[best].expense)
        if max(cost) < TOLERANCE:
            continue
        loss, waste = loss + cost[0], waste + cost[1]
        if not played.fault and (grade.costliest is None or cost > grade.costliest.cost):
            narrator = trial.cabinet.narrator(trial.setup)
            told = f"{capitalised(narrator.when(view))}: {narrator.reason(move, best, view)}".lstrip(": ")
            grade.costliest = Blunder(cost, game, number, told, Record.of(match))
    if played.fault:
        loss += coach.for_seat(coach.expect(match.view).chance, seat)
    grade.add(played.payoff(seat), loss, waste, played.fault)


def grade_one(trial: Trial, entrant: Entrant, tick: Callable[[], None]) -> Grade:
    """Plays all of one bot's games. `tick` is called after each."""
    coach, seat = trial.cabinet.coach(trial.setup.rules), trial.setup.side
    grade = Grade(entrant.name, coach.par(seat))
    with started(entrant, trial.cabinet, trial.setup, trial.move_seconds) as bot:
        for game, seed in enumerate(trial.seeds(), start=1):
            if grade.faults.is_hopeless:
                grade.add(0.0, grade.par, 0.0, grade.faults.first_cause)
            else:
                played = play(trial.setup, seed, {seat: bot})
                _judge(trial, coach, grade, played, game)
                if not played.fault and (path := trial.replay_path(entrant.name, game)):
                    save(played.match, path)
            tick()
    return grade


class Pairing(NamedTuple):
    """How two bots did against each other."""

    names: tuple[str, str]
    firsts_share: Tally  # of each seed's two games
    faults: tuple[Faults, Faults]


def play_pair(trial: Trial, pair: tuple[Entrant, Entrant], tick: Callable[[], None]) -> Pairing:
    """Plays each seed twice, with the sides swapped. A bot that is given up on loses the rest."""
    pairing = Pairing((pair[0].name, pair[1].name), Tally(), (Faults(), Faults()))
    terms, seats = (trial.cabinet, trial.setup, trial.move_seconds), trial.setup.rules.seats
    with started(pair[0], *terms) as first, started(pair[1], *terms) as second:
        for game, seed in enumerate(trial.seeds(), start=1):
            points = 0.0
            for sides in (seats, seats[::-1]):
                has_quit = [faults.is_hopeless for faults in pairing.faults]
                if any(has_quit):
                    points += 0.5 if all(has_quit) else float(has_quit[1])
                    for faults in pairing.faults:
                        faults.count += faults.is_hopeless
                    continue
                played = play(trial.setup, seed, dict(zip(sides, (first, second), strict=True)))
                points += played.payoff(sides[0])
                for side, faults in zip(sides, pairing.faults, strict=True):
                    faults.note(played.fault if played.match.turn == side else None)
                names = pairing.names if sides == seats else pairing.names[::-1]
                if not played.fault and (path := trial.replay_path(" v ".join(names), game)):
                    save(played.match, path)
            pairing.firsts_share.add(points / 2)
            tick()
    return pairing
