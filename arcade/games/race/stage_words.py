"""A race on a stage, in words: several dice, mud and ropes, and a bite that hurts."""

from collections import Counter
from collections.abc import Sequence
from fractions import Fraction

from arcade.engine.game import Beat
from arcade.games.race.prospects import bite_share
from arcade.games.race.words import BITE, RaceNarrator, is_tick, last_gaits, position_line
from arcade.narration.narrator import LINE_WIDTH, move_for_answer
from arcade.rules.protocol import Move
from arcade.rules.race import AGAIN, KEEP, Die, Gait, Race, RaceState
from arcade.text import counted
from arcade.width import clipped, wrap

HARE_MARK = "*"  # on a square where the hare may land
_LONGEST_NAME = 14


def die_name(die: Die) -> str:
    """Returns a die's name, as it is shown."""
    return clipped(die.name, _LONGEST_NAME)


def signed(squares: int) -> str:
    """Returns a move, as in '+3', '-2' or '0'."""
    return f"{squares:+}" if squares else "0"


def faces_text(die: Die) -> str:
    """Returns a die's faces, as in '+1 +2'. Three or more that are the same are counted, as in '+3(x5)'."""
    counts = Counter(gait.squares for gait in die.faces)
    groups = (f"{signed(face)}(x{n})" if n > 2 else " ".join([signed(face)] * n) for face, n in counts.items())
    return " ".join(groups)


def dice_texts(race: Race) -> list[str]:
    """Returns each of the rider's dice, as in 'plod +1 +2'."""
    return [f"{die_name(die)} {faces_text(die)}" for die in race.dice]


def bite_square(race: Race, beat: Beat[RaceState]) -> int | None:
    """Returns where the hare was bitten in a tick, if it was."""
    before, _, after = beat
    if not is_tick(beat) or after.last_dice is None or after.tortoise == race.length:
        return None
    return after.tortoise if race.move_hare(before.hare, after.last_dice[1]) == after.tortoise else None


def slide_name(start: int, end: int) -> str:
    """Returns 'mud' for a slide that leads down, and 'rope' for one that leads up."""
    return "mud" if end < start else "rope"


def slide_mark(start: int, end: int) -> str:
    """Returns where mud or a rope leads, as the board writes it."""
    return f"▼{end}" if end < start else f"▲{end}"


def landing_mark(race: Race, start: int, gait: Gait) -> str:
    """Returns where a move ends, as the board writes it: '9', '11▼5' or '70 top'."""
    step, landing = race.step(start, gait), race.landing(start, gait)
    if step == race.length:
        return f"{step} top"
    return str(step) if step == landing else f"{step}{slide_mark(step, landing)}"


def travel(race: Race, start: int, gait: Gait) -> str:
    """Describes a move.

    >>> travel(Race(slides=((11, 5),)), 8, Gait("", +3))
    '+3 to 11, mud to 5'
    """
    step, landing = race.step(start, gait), race.landing(start, gait)
    onwards = "" if step == landing else f", {slide_name(step, landing)} to {landing}"
    return f"{signed(gait.squares)} to {step}{onwards}"


def last_tick_line(race: Race, beat: Beat[RaceState]) -> str:
    """Returns a tick in a line that fits under the trail."""
    before, _, after = beat
    tortoise, hare = last_gaits(race, after)
    moves = (
        f"tortoise {signed(tortoise.squares)} to {landing_mark(race, before.tortoise, tortoise)}, "
        f"hare {signed(hare.squares)} to {landing_mark(race, before.hare, hare)}"
    )
    bite = f", bitten back to {after.hare}" if race.bite and bite_square(race, beat) else ""
    when = "Carrot used last tick" if beat.choice == AGAIN else "Last tick"
    return f"{when}: {moves}{bite}."


def _landings_text(race: Race, start: int, die: Die) -> str:
    counts = Counter(die.faces)
    return "; ".join(travel(race, start, gait) + (f" (x{n})" if n > 1 else "") for gait, n in counts.items())


def _indented(text: str) -> list[str]:
    return wrap(text, LINE_WIDTH, initial_indent="  ", subsequent_indent="    ")


class StageNarrator(RaceNarrator):
    """Says where each throw leads, since a position line alone would not explain a slide."""

    def instructions(self) -> list[str]:
        race = self.rules
        picks = "Each tick, pick a die" if len(race.dice) > 1 else "Each tick, throw your die"
        rules = [f"Ride the tortoise to square {race.length}. {picks}; then the hare throws."]
        rules.append("A tie is run again." if self._reruns_ties() else "A tie counts half.")
        if race.carrots:
            rules.append(f"You have {counted(race.carrots, 'carrot')}, each good for another throw of that die.")
        if race.bite:
            rules.append(f"Land with the hare to bite it back {race.bite}.")
        dice = [f"{die_name(die)}: {faces_text(die)}" for die in race.dice] + [f"the hare: {faces_text(race.hare_die)}"]
        lines = [*self.about(), *wrap(" ".join(rules), LINE_WIDTH), ""]
        lines += [line for die in dice for line in _indented(die)]
        for name, opening in (("mud", "Mud slides either animal down"), ("rope", "Ropes take either animal up")):
            if slides := [f"{start} to {end}" for start, end in race.slides if slide_name(start, end) == name]:
                lines += wrap(f"{opening} from {', '.join(slides)}.", LINE_WIDTH)
        return lines

    def _reruns_ties(self) -> bool:
        return bool(self.setup.mode_state.get("reruns_ties"))

    def about_draws(self) -> list[str]:
        return ["A tie is run again; these chances count it half."] if self._reruns_ties() else super().about_draws()

    def ground(self) -> list[str]:
        return self.instructions()[len(self.about()) :]

    def tell(self, beat: Beat[RaceState]) -> list[str]:
        view, length = beat.after, self.rules.length
        if not is_tick(beat):
            return []
        told = self._tick_in_sentences(beat)
        if self.in_sentences:
            return told
        if view.tortoise == view.hare == length:
            return ["TH".rjust(length + 1), *told]
        return [position_line(view.tortoise, bite_square(self.rules, beat) or view.hare, length), *told]

    def _tick_in_sentences(self, tick: Beat[RaceState]) -> list[str]:
        race, before, after = self.rules, tick.before, tick.after
        tortoise_gait, hare_gait = last_gaits(race, after)
        tortoise, hare = travel(race, before.tortoise, tortoise_gait), travel(race, before.hare, hare_gait)
        told = f"Tick {after.ticks}. Tortoise {tortoise}. Hare {hare}."
        if not bite_square(race, tick):
            return [told]
        return [told, f"{BITE} The hare goes back to {after.hare}." if race.bite else BITE]

    def question(self, view: RaceState) -> list[str]:
        race = self.rules
        if view.throw is None:
            lines = [f"You are on {view.tortoise}, and the hare is on {view.hare}."]
            for number, die in enumerate(race.dice, start=1):
                lines += self._prospects(f"{number} {die_name(die)}", view, die)
        else:
            die = race.dice[view.die]
            gait = die.gait(view.throw)
            throw = f"You throw {travel(race, view.tortoise, gait)}{self._bite_text(view, [gait])}."
            lines = [f"{throw} The hare is on {view.hare}.", *self._prospects("again", view, die)]
        return lines + _indented(f"the hare: {_landings_text(race, view.hare, race.hare_die)}")

    def _prospects(self, label: str, view: RaceState, die: Die) -> list[str]:
        """Returns where each face of a die lands. It never says what is best."""
        return _indented(f"{label}: {_landings_text(self.rules, view.tortoise, die)}{self._bite_text(view, die.faces)}")

    def _bite_text(self, view: RaceState, faces: Sequence[Gait]) -> str:
        share = bite_share(self.rules, view, faces) if self.rules.bite else Fraction(0)
        return f"; {max(1, round(100 * share))}% bites" if share else ""

    def prompt(self, view: RaceState) -> str:
        return f"Die (1-{len(self.rules.dice)}, or its name)" if view.picking else super().prompt(view)

    def understand(self, answer: str, view: RaceState) -> Move:
        if not view.picking:
            return super().understand(answer, view)
        moves: dict[str, Move] = {}
        for number, (die, move) in enumerate(zip(self.rules.dice, self.rules.choices(view), strict=True), start=1):
            moves |= dict.fromkeys((str(number), die.name, move), move)
        return move_for_answer(answer, moves, f"a number from 1 to {len(self.rules.dice)}, or a die's name")

    def describe(self, move: Move, view: RaceState) -> str:
        if view.throw is None:
            return f"throw {die_name(self.rules.dice[self.rules.choices(view).index(move)])}"
        squares = self.rules.dice[view.die].gait(view.throw).squares
        return f"keep the {signed(squares)}" if move == KEEP else "throw again"
