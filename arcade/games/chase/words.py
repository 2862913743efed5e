"""The chase in words."""

from collections import defaultdict
from collections.abc import Iterable
from functools import lru_cache
from types import MappingProxyType

from arcade.analysis.coach import Coach, Outcome
from arcade.engine.game import Beat
from arcade.games.chase.players import CAREFUL, NEAREST
from arcade.games.chase.prospects import (
    catch_chance,
    in_either_throw,
    percentage,
    prospects,
    reach,
    runners_landings,
    strides_of,
    threats,
)
from arcade.narration.fact import Fact
from arcade.narration.narrator import LINE_WIDTH, Narrator, move_for_answer
from arcade.resources import passage
from arcade.rules.chase import CHASER, RUNNER, STALEMATE, Chase, ChaseState, Square, Stride, side_to_move, square_of
from arcade.rules.protocol import Move, last_word
from arcade.text import counted, one_of, times_in
from arcade.width import wrap

_MOST_ROWS = 8
_MOST_DISTANCES = 3  # that a row has room to list


def coordinates(square: Square) -> str:
    """Returns a square as the classic log writes it."""
    return f"[{square[0]}, {square[1]}]"


def countdown(rules: Chase, view: ChaseState) -> int:
    """Returns the classic log's countdown. It counts the turn just played, so it reads 1 after the last."""
    return rules.turns - max(0, view.played - 1)


@lru_cache(maxsize=8)  # asked for once for each pair of the Runner's throws
def _runners_rows(rules: Chase, view: ChaseState) -> dict[Stride, str]:
    """Returns the row of the working for each of the Runner's strides.

    Each square has its own. If they are too many, those in the Chaser's reach share one, and the rest go by direction.
    """
    strides = strides_of(rules, view)
    in_reach = threats(rules, view.chaser) if view.played + 1 < rules.turns else set()
    singly, grouped, safe = {}, {}, defaultdict(list)
    for stride in strides:
        square = rules.landing(view, stride)
        if rules.board.tiles[square].winner:
            singly[stride] = "Runner reaches a goal"
        elif square in in_reach:
            singly[stride], grouped[stride] = f"Runner exposed: {coordinates(square)}", "Runner lands in reach"
        elif square == view.runner:
            singly[stride] = "Runner stays put"
        else:
            singly[stride] = f"Runner to {coordinates(square)}"
            safe[stride.direction].append(stride)
    if len(set(singly.values())) <= _MOST_ROWS:
        return singly
    for direction, alike in safe.items():
        if len({singly[stride] for stride in alike}) > 1:
            distances = one_of(stride.distance for stride in alike) if len(alike) <= _MOST_DISTANCES else "to safety"
            grouped |= dict.fromkeys(alike, f"Runner {direction.name} {distances}")
    return singly | grouped


class ChaseNarrator(Narrator[ChaseState]):
    """Tells the chase as its classic log does."""

    rules: Chase
    seconds_per_beat = 0.8
    habits = MappingProxyType({NEAREST: "take the shortest way", CAREFUL: "the shortest safe way"})

    def instructions(self) -> list[str]:
        figures = {"size": len(self.rules.board.rows), "turns": self.rules.turns, "max_move": self.rules.max_move}
        return passage("chase", "rules", **figures) + passage(
            "chase", "duel" if self.rules.duel else "watch", **figures
        )

    def _place(self, square: Square) -> str:
        return f"column {square[0]}, row {square[1]}" if self.in_sentences else coordinates(square)

    def opening(self, view: ChaseState) -> list[str]:
        return self.recap(view) if view.played else ["New game started ...", *self.recap(view)]

    def recap(self, view: ChaseState) -> list[str]:
        form = "The {} is at {}." if self.in_sentences else "{} {}"
        return [form.format(side.capitalize(), self._place(square_of(view, side))) for side in (CHASER, RUNNER)]

    def tell(self, beat: Beat[ChaseState]) -> list[str]:
        before, _, after = beat
        lines = [] if before.offers else [self._rolling(before)]
        if after.played > before.played:
            side = side_to_move(before.played)
            lines.append(f"'{side.capitalize()}' has moved {after.last} to {self._place(square_of(after, side))}")
            lines.append(f"Countdown: {countdown(self.rules, after)}")
            if after.offers:
                lines.append(self._rolling(after))
        return lines

    def _rolling(self, view: ChaseState) -> str:
        side = side_to_move(view.played).capitalize()
        return f"The {side} is rolling." if self.in_sentences else f"TURN -> {side} ... rolling ..."

    def _answers(self, view: ChaseState) -> dict[str, Move]:
        return {last_word(move)[0]: move for move in self.rules.choices(view)}

    def _runners_reach(self, view: ChaseState) -> list[str]:
        throws = reach(self.rules, RUNNER, view.runner)
        places = (f"{self._place(square)} {percentage(in_either_throw(chance))}" for square, chance in throws.items())
        return wrap(f"The Runner can go next to: {'; '.join(places)}.", LINE_WIDTH)

    def question(self, view: ChaseState) -> list[str]:
        offered = self.rules.offered(view)
        options = [
            f"  {answer}: {offered[move]} to {self._place(self.rules.landing(view, offered[move]))}"
            for answer, move in self._answers(view).items()
        ]
        lines = [" ".join(self.recap(view)) if self.in_sentences else ", ".join(self.recap(view))]
        if side_to_move(view.played) == CHASER:
            lines += self._runners_reach(view)
        notes = prospects(self.rules, view)
        return lines + ["; ".join([option, *told]) for option, told in zip(options, notes, strict=True)]

    def prompt(self, view: ChaseState) -> str:
        return f"Move the {side_to_move(view.played).capitalize()} ({', '.join(self._answers(view))})"

    def understand(self, answer: str, view: ChaseState) -> Move:
        return answer if answer in self.rules.choices(view) else move_for_answer(answer, self._answers(view))

    def outcome_words(self, view: ChaseState, move: Move, outcome: Outcome[ChaseState]) -> str:
        chosen, reached = self.rules.after(view, move), outcome.view
        if chosen.winner:
            return "you reach a goal" if chosen.winner == RUNNER else "you catch the Runner"
        if self.rules.outcome(reached) == STALEMATE:
            return "time runs out"
        if side_to_move(view.played) == CHASER:
            assert reached.last
            return _runners_rows(self.rules, chosen)[reached.last]
        if reached.winner:
            return f"caught by {reached.last}"
        return "Chaser stays put" if reached.chaser == view.chaser else f"Chaser to {coordinates(reached.chaser)}"

    def reasons(self, coach: Coach[ChaseState], view: ChaseState, move: Move, best: Move) -> Iterable[Fact]:
        from arcade.games.chase.reasons import Comparison  # it needs numpy, which is slow to load

        return Comparison(coach, view, move, best).facts(self._place)

    def tell_imagined(self, beat: Beat[ChaseState]) -> list[str]:
        before, _, after = beat
        if after.played == before.played or not after.last:
            return []
        side = side_to_move(before.played)
        if side == RUNNER:
            move = f"Offered {one_of(before.offers)}, the Runner takes {after.last}"
        else:
            move = f"With a {after.last.distance}, the Chaser goes {after.last.direction.name}"
        return [f"{move} to {self._place(square_of(after, side))}.", *self._prospects(after._replace(offers=()))]

    def _prospects(self, view: ChaseState) -> list[str]:
        """Returns what the last move has won or threatens."""
        if view.winner:
            return ["That is a goal." if view.winner == RUNNER else "The Runner is caught."]
        if self.rules.outcome(view):
            return ["Time runs out."]
        if side_to_move(view.played) == CHASER:
            risk = catch_chance(self.rules, view)
            return [f"There it is caught {times_in(risk)}." if risk else "There it is out of reach."]
        squares = set(runners_landings(self.rules, view.runner))
        covered = (squares & threats(self.rules, view.chaser)).difference(self.rules.board.goals())
        return [f"That covers {len(covered) or 'none'} of the Runner's next {counted(len(squares), 'square')}."]

    def when(self, view: ChaseState) -> str:
        return f"turn {view.played + bool(view.offers)}"

    def describe(self, move: Move, view: ChaseState) -> str:
        stride = self.rules.offered(view)[move]
        return f"take {last_word(move)}, {stride}" if side_to_move(view.played) == RUNNER else f"go {stride}"

    def result(self, view: ChaseState) -> list[str]:
        if view.winner == RUNNER:
            return [f"Runner wins on turn {view.played}, home at {self._place(view.runner)}!"]
        if view.winner == CHASER:
            return [f"Chaser wins on turn {view.played}, with a catch at {self._place(view.chaser)}!"]
        return [f"Stalemate: {counted(view.played, 'turn')}, and nobody has won."]
