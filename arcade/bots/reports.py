"""Bots' results, as rows for JSON and CSV, and as tables to read."""

from collections.abc import Iterator, Mapping, Sequence
from shlex import quote
from textwrap import wrap

from arcade.bots.grading import Faults, Grade, Pairing
from arcade.rules.protocol import Scoring
from arcade.text import counted
from arcade.width import columns, padded

Row = dict[str, object]
_LINE_WIDTH = 79


def best_first(grades: Sequence[Grade]) -> list[Grade]:
    """By chance, and among equals by the least waste."""
    return sorted(grades, key=lambda grade: (-round(grade.chance(), 9), grade.waste.mean()))


def grade_row(grade: Grade) -> Row:
    """One bot, for `--json`."""
    return {
        "bot": grade.name,
        "games": grade.wins.count,
        "won": grade.wins.mean(),
        "chance": grade.chance(),
        "chance_interval": list(grade.interval()),
        "faults": grade.faults.count,
        "first_fault": grade.faults.first_cause,
    }


def _fault_lines(name: str, faults: Faults) -> list[str]:
    if not faults.first_cause:
        return []
    given_up = ", and was given up on" * faults.is_hopeless
    return [
        "",
        f"{name} forfeited {counted(faults.count, 'game')}{given_up}. The first cause:",
        f"  {faults.first_cause}",
    ]


def grade_lines(grades: Sequence[Grade], scoring: Scoring | None, replays: Mapping[str, str]) -> list[str]:
    """The table, and then each bot's first fault and costliest choice. `replays` has the file of each such choice."""
    width, has_waste = max(columns(grade.name) for grade in grades) + 2, any(grade.waste.mean() for grade in grades)
    waste_heading = f"  {scoring.unit} wasted" if scoring and has_waste else ""
    lines = [f"  {padded('bot', width + 1)} chance     95% interval     won  faults{waste_heading}"]
    for grade in grades:
        low, high = grade.interval()
        figures = (
            f"{grade.chance():>7.1%} {f'{low:.1%} to {high:.1%}':>16} {grade.wins.mean():>7.1%} {grade.faults.count:>7}"
        )
        waste = f"{grade.waste.mean():>{len(waste_heading)}.2f}" if waste_heading else ""
        lines.append(f"  {padded(grade.name, width + 1)}{figures}{waste}")
    lines += ["", f"Par is {grades[0].par:.1%}. A bot's chance is par, less the mean that it lost to mistakes."]
    for grade in grades:
        lines += _fault_lines(grade.name, grade.faults)
        if blunder := grade.costliest:
            chance, expense = blunder.cost
            cost = scoring.text(expense) if scoring and round(chance, 9) == 0 else f"{chance * 100:.1f} points"
            lines += ["", f"{grade.name}'s costliest choice, in game {blunder.game}, cost {cost}."]
            lines += wrap(blunder.told, _LINE_WIDTH, initial_indent="  ", subsequent_indent="  ")
            if grade.name in replays:
                lines.append(f"  See it: arcade replay {quote(replays[grade.name])} --choice {blunder.choice}")
    return lines


def _faults_of(name: str, pairings: Sequence[Pairing]) -> Faults:
    own = [pairing.faults[pairing.names.index(name)] for pairing in pairings if name in pairing.names]
    cause = next((each.first_cause for each in own if each.first_cause), None)
    return Faults(sum(each.count for each in own), cause, any(each.is_hopeless for each in own))


def _shares(pairings: Sequence[Pairing]) -> dict[str, dict[str, tuple[float, float]]]:
    """By bot, best first, and then by opponent: its share of the points, and that share's margin of error."""
    shares: dict[str, dict[str, tuple[float, float]]] = {}
    for (first, second), tally, _ in pairings:
        shares.setdefault(first, {})[second] = tally.mean(), tally.margin()
        shares.setdefault(second, {})[first] = 1 - tally.mean(), tally.margin()
    return dict(sorted(shares.items(), key=lambda item: -sum(share for share, _ in item[1].values())))


def _overall(against: Mapping[str, tuple[float, float]]) -> float:
    return sum(share for share, _ in against.values()) / len(against)


def versus_rows(pairings: Sequence[Pairing]) -> list[Row]:
    """Each bot, best first, with its results against each other one."""
    rows: list[Row] = []
    for name, against in _shares(pairings).items():
        faults, games = _faults_of(name, pairings), 2 * pairings[0].firsts_share.count * len(against)
        results = {
            other: {"won": share, "interval": [max(0.0, share - margin), min(1.0, share + margin)]}
            for other, (share, margin) in against.items()
        }
        row: Row = {"bot": name, "games": games, "won": _overall(against), "faults": faults.count}
        rows.append(row | {"first_fault": faults.first_cause, "against": results})
    return rows


def pair_rows(pairings: Sequence[Pairing]) -> Iterator[Row]:
    """A row for each bot against each other one, for a spreadsheet."""
    for names, tally, all_faults in pairings:
        for side, share in enumerate((tally.mean(), 1 - tally.mean())):
            low, high, faults = max(0.0, share - tally.margin()), min(1.0, share + tally.margin()), all_faults[side]
            row: Row = {"bot": names[side], "opponent": names[1 - side], "games": 2 * tally.count, "won": share}
            yield row | {"won_low": low, "won_high": high, "faults": faults.count, "first_fault": faults.first_cause}


def versus_lines(pairings: Sequence[Pairing]) -> list[str]:
    """The cross-table."""
    shares = _shares(pairings)
    width = max(map(columns, shares)) + 2
    lines = [f"     {padded('bot', width + 1)}   all" + "".join(f"{f'v {n}':>14}" for n in range(1, len(shares) + 1))]
    for place, (name, against) in enumerate(shares.items(), start=1):
        cells = (
            f"{against[other][0]:.1%} +-{100 * against[other][1]:4.1f}" if other != name else "-" for other in shares
        )
        lines.append(
            f"{place:>3}. {padded(name, width + 1)}{_overall(against):>6.1%}" + "".join(f"{cell:>14}" for cell in cells)
        )
    lines += ["", "Each figure is the row's share of the points, with a draw as half, and its 95% interval."]
    return lines + [line for name in shares for line in _fault_lines(name, _faults_of(name, pairings))]
