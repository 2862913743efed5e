"""What the Climb says, in full screen and in plain mode alike."""

from collections.abc import Sequence

from arcade.modes.climb.keeping import TOP_LEVEL
from arcade.modes.climb.mode import HINT_WARNING, lives_text
from arcade.modes.climb.mountains import GiftWorth
from arcade.modes.climb.state import EVEN_CHANCE, FORGIVABLE, Phase, Result, Run, Verdict, is_even
from arcade.narration.stages import points
from arcade.text import counted

RULES = [
    "Race a hare up seven mountains. Before each, take one of three gifts.",
    "A loss costs a life, but bad luck is forgiven: you keep the life if your kit gave you at least an even chance,"
    f" and you lost under {FORGIVABLE * 100:g} points to mistakes.",
    f"A point is 1% of your chance of winning. A tie is run again. {HINT_WARNING}",
]
TERMS = [
    "Dice: you pick one to throw at each tick. The hare has only one.",
    "Carrot: spend one to throw again. They are refilled for every race.",
    "Bite: land on the same square as the hare, and it goes back that far.",
    "Mud and ropes: whoever lands on one slides down it, or climbs up it.",
]
_MARKS = {Verdict.WON: "^", Verdict.TIED: "=", Verdict.FORGIVEN: "~", Verdict.LOST: "x"}
MARKS_LEGEND = "^ won, = tied, ~ forgiven, x a life lost"


def title(run: Run) -> str:
    """Returns which climb it is."""
    return f"The weekly climb {run.week}" if run.week else f"The Climb, level {run.level}"


def standing_line(run: Run) -> str:
    """Returns where the run has got to."""
    remark = "" if run.is_ranked else ", not ranked"
    return f"Mountain {run.index + 1} of {len(run.climb.mountains)}, {lives_text(run.lives)}{remark}"


def warning_about(run: Run, worths: Sequence[GiftWorth]) -> str:
    """Returns a warning if the gift that was taken leaves too low a chance for a loss to be forgiven."""
    own = [worth.now for worth in worths if worth.gift == run.picks[-1].gift]
    if own and not is_even(own[0]):
        return "Your kit has under an even chance here, so a loss will cost a life."
    return ""


def result_line(run: Run) -> str:
    """Returns the verdict on the latest race, with its reason."""
    race = run.races[-1]
    if race.verdict is Verdict.WON:
        return f"You are over {run.mountain.name}."
    if race.verdict is Verdict.TIED:
        return "A tie, so the race is run again."
    if race.verdict is Verdict.FORGIVEN:
        return (
            f"Bad luck, and it is forgiven: your kit gave you {race.chance:.0%}, and mistakes cost you"
            f" {points(min(race.mistakes, FORGIVABLE - 0.001))}. You keep your life."
        )
    return f"That costs a life: {_why_not_forgiven(race)}."


def _why_not_forgiven(race: Result) -> str:
    """Figures are rounded away from the limits, so that none seems to be within them."""
    reasons = []
    if not is_even(race.chance):
        reasons.append(f"your kit gave you only {min(race.chance, EVEN_CHANCE - 0.01):.0%}")
    if race.mistakes >= FORGIVABLE:
        reasons.append(f"mistakes cost you {points(race.mistakes)}")
    return ", and ".join(reasons)


def turning_point(run: Run) -> str:
    """Returns where a finished run was won or lost."""
    if run.phase is Phase.SUMMIT:
        wins = [race for race in run.races if race.verdict is Verdict.WON]
        race = min(wins, key=lambda race: race.chance)
        return f"It was won on {run.climb.mountains[race.mountain].name}, where your kit gave you {race.chance:.0%}."
    losses = [race for race in run.races if race.verdict is Verdict.LOST]
    if not losses:
        return ""
    mountains = [race.mountain for race in losses]
    race = max(losses, key=lambda race: (mountains.count(race.mountain), race.mistakes))
    number = f" (game {race.game_id})" if race.game_id else ""
    name, why = run.climb.mountains[race.mountain].name, _why_not_forgiven(race)
    if run.phase is Phase.FALLEN and race.mountain == run.index:
        return f"It was lost on {name}{number}: {why}."
    return f"You lost {lives_text(mountains.count(race.mountain))} on {name}{number}: {why}."


def ending_lines(run: Run) -> list[str]:
    """Returns how a run ended, where that was decided, and what it has earned."""
    climbed = counted(run.climbed, "mountain")
    if run.phase is Phase.SUMMIT:
        lines = [f"You have reached the summit with {lives_text(run.lives)} left. The pail of carrots is yours!"]
    elif run.phase is Phase.FALLEN:
        lines = [f"You are out of lives, after {climbed}."]
    else:
        lines = [f"You gave up after {climbed}."]
    if turn := turning_point(run):
        lines.append(turn)
    if run.races:
        lines.append(f"Mistakes cost you {points(run.points_lost)} in {counted(len(run.races), 'race')}.")
    if not run.is_ranked:
        lines.append(f"This run is not ranked, since {run.why_unranked}.")
    elif run.phase is Phase.SUMMIT and run.level < TOP_LEVEL:
        lines.append(f"Level {run.level + 1} is open.")
    if not run.week:  # whose seed is a server's secret
        lines.append(f"Seed: {run.seed}")
    return lines


def share_lines(run: Run) -> list[str]:
    """Returns lines to paste to friends, after a first try at a weekly climb. They name no gift or move."""
    if not (run.is_over and run.is_first_try and run.races):
        return []
    marks = [
        "".join(_MARKS[race.verdict] for race in run.races if race.mountain == index) or "."
        for index in range(len(run.climb.mountains))
    ]
    remark = "" if run.is_ranked else " (not ranked)"
    figures = f"{run.climbed} of {len(marks)} mountains, {points(run.points_lost)} lost{remark}"
    return [f"OUCH Arcade climb {run.week}: {figures}", " ".join(marks), MARKS_LEGEND]
