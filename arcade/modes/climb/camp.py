"""Draws the camp before a mountain: all that the choice of a gift depends on, and then what each was worth."""

from collections.abc import Sequence
from math import ceil
from statistics import mean

from arcade.games.race.stage_words import signed, slide_mark, slide_name
from arcade.games.race.trail import Trail, draw_ground, trail_for
from arcade.modes.climb.gifts import Gift
from arcade.modes.climb.mountains import GiftWorth, picks_of, race_on
from arcade.modes.climb.pictures import draw_gift, draw_range, range_columns
from arcade.modes.climb.state import Run
from arcade.rules.race import HARE, START, Die, Race
from arcade.text import counted
from arcade.ui.canvas import Canvas
from arcade.ui.chances import percent
from arcade.ui.widgets import Line, arrows, card, facts, flow, gauge, wrapped
from arcade.width import columns

KIT_ROWS = 2
_CAMP_ROWS, _RANGE_ROWS, _CARD_ROWS = 21, 5, 7  # at the least
_LEDGE_ROWS, _WIDEST_SQUARE = 3, 6  # of a course that is squeezed onto two ledges


def draw_above_cards(canvas: Canvas, run: Run, looked_at: int) -> Canvas:
    """Draws the range, one of its mountains and the kit, and returns the room for the cards."""
    spare, mountain = canvas.height - _CAMP_ROWS, run.climb.mountains[looked_at]
    peaks, rest = canvas.split_rows(_RANGE_ROWS + spare // 5)
    draw_range(peaks, run.climb, run.climbed, looked_at)
    for index, span in enumerate(range_columns(peaks.width, len(run.climb.mountains))):
        peaks.part(span.start, 0, len(span), peaks.height).clickable(*arrows(index - looked_at))
    heading, rest = rest.split_rows(1)
    rest, cards = rest.split_rows(-_CARD_ROWS - min(3, spare // 4))
    course, kit = rest.split_rows(-KIT_ROWS)
    race, when = race_on(mountain, run.kit), "Next" if looked_at == run.index else f"Mountain {looked_at + 1}"
    hare = f"Hare {' '.join(signed(gait.squares) for gait in race.hare_die.faces)}, avg {_average(race.hare_die)} "
    heading.put(1, 0, f"{when}: {mountain.name}", "title")
    heading.right(0, hare, HARE)
    course.draw_remembered(draw_ground, _whole_trail(race, course))
    draw_kit(kit.inset(1), race)
    return cards.inset(1)


def _whole_trail(race: Race, canvas: Canvas) -> Trail:
    """Returns the trail as the race will show it, or else on two ledges, so that every square is in sight."""
    trail = trail_for(race, canvas.width, canvas.height, START)
    if race.length in trail.in_sight():
        return trail
    across = ceil(race.length / 2)
    square_width = min(_WIDEST_SQUARE, (canvas.width - 1) // across)
    return Trail(race, canvas.width, canvas.height, square_width, _LEDGE_ROWS, across)


def _average(die: Die) -> str:
    return f"{mean(gait.squares for gait in die.faces):.1f}"


def _faces(die: Die, before: Die | None = None) -> list[Line]:
    """Returns a die's faces. Those that it did not have before are lit."""
    old = list((before or die).faces)
    spans: list[Line] = []
    for gait in die.faces:
        spans += [(signed(gait.squares), "face" if gait in old else "selected"), (" ", "text")]
        if gait in old:
            old.remove(gait)
    return spans


def _named_faces(die: Die, before: Die | None = None) -> list[Line]:
    return [(f"{die.name.capitalize()} ", "strong"), *_faces(die, before)]


def draw_kit(canvas: Canvas, race: Race) -> None:
    """Draws what the tortoise brings to a race. A die that does not fit starts a new row."""
    carrots, bite = f"{counted(race.carrots, 'carrot')} ", f"bite: hare back {race.bite} "
    x, y = canvas.spans(0, 0, ("Your kit  ", "dim")), 0
    for spans in (*map(_named_faces, race.dice), [(carrots, "carrot")], [(bite, "text")]):
        if x + sum(columns(text) for text, _ in spans) > canvas.width:
            x, y = 0, y + 1
        x = canvas.spans(x, y, *spans) + 1


def _changes(before: Race, after: Race) -> list[list[Line]]:
    """Returns a row for everything in a race that a gift changes."""
    old_dice = {die.name: die for die in before.dice}
    rows = [_named_faces(die, old_dice.get(die.name)) for die in after.dice if die not in before.dice]
    figures = {
        "Carrots": (before.carrots, after.carrots),
        "Bite": (before.bite, after.bite),
        "Hare avg": (_average(before.hare_die), _average(after.hare_die)),
    }
    for name, (old, new) in figures.items():
        if old != new:
            rows.append([(f"{name} {old} ► ", "strong"), (str(new), "selected")])
    for verb, has, lacks in (("Covers", before, after), ("Adds", after, before)):
        for start, end in sorted(set(has.slides) - set(lacks.slides)):
            name = slide_name(start, end)
            rows.append([(f"{verb} {name} ", "strong"), (f"{start}{slide_mark(start, end)}", name)])
    return rows


def _draw_rows(canvas: Canvas, rows: Sequence[Sequence[Line]]) -> None:
    for y, spans in enumerate(rows):
        canvas.spans(0, y, *spans)


def draw_offer(canvas: Canvas, run: Run, looked_at: int, aimed: int) -> None:
    """Draws a card for each gift, with what it would change on the mountain that is looked at."""
    mountain, offer = run.climb.mountains[looked_at], run.mountain.offer
    for index, (gift, part) in enumerate(zip(offer, canvas.side_by_side(len(offer)), strict=True)):
        part.clickable(str(index + 1))
        rows: list[list[Line]] = []
        for pick in picks_of(gift, run.kit):
            changes = _changes(race_on(mountain, run.kit), race_on(mountain, pick.given_to(run.kit)))
            rows += [row for row in changes if row not in rows]
        below = _draw_about(card(part, f"{index + 1} {gift.name}", index == aimed), gift, len(rows))
        _draw_rows(below, rows)


def _draw_about(canvas: Canvas, gift: Gift, rows_wanted: int) -> Canvas:
    """Draws a gift's icon and sentence, as far as they leave the rows that are wanted, and returns what is left."""
    for width, height in ((8, 4), (5, 3)):
        rows = max(height, len(wrapped(gift.about, canvas.width - width - 1)))
        if rows + rows_wanted <= canvas.height:
            draw_gift(canvas.part(0, 0, width, height), gift)
            flow(canvas.split_columns(width + 1)[1], [(gift.about, "text")])
            return canvas.split_rows(rows)[1]
    has_room = len(wrapped(gift.about, canvas.width)) + rows_wanted <= canvas.height
    return flow(canvas, [(gift.about, "text")]) if has_room else canvas


def draw_targets(canvas: Canvas, run: Run, gift: Gift, aimed: int) -> None:
    """Draws a card for each die that a gift can go to, with that die as it is and as it would be."""
    targets = gift.targets(run.kit)
    for index, (target, part) in enumerate(zip(targets, canvas.side_by_side(len(targets)), strict=True)):
        part.clickable(str(index + 1))
        old = race_on(run.mountain, run.kit).dice[target]
        new = race_on(run.mountain, gift.given_to(run.kit, target)).dice[target]
        becomes = "After" if new.name == old.name else new.name.capitalize()
        rows = [[(f"Now, avg {_average(old)}", "dim")], _faces(old), []]
        rows += [[(f"{becomes}, avg {_average(new)}", "dim")], _faces(new, old)]
        _draw_rows(card(part, f"{index + 1} {old.name.capitalize()}", index == aimed), rows)


def draw_worths(canvas: Canvas, run: Run, worths: Sequence[GiftWorth]) -> None:
    """Draws the gifts again, each with best play's chance. `worths` is empty until they have been worked out."""
    canvas.clickable("enter")
    offer = run.mountain.offer
    for index, (gift, part) in enumerate(zip(offer, canvas.side_by_side(len(offer)), strict=True)):
        is_taken = gift == run.picks[-1].gift
        inside = card(part, f"{gift.name}: yours" if is_taken else gift.name, is_taken)
        if not worths:
            inside.put(0, 1, "Working it out ...", "dim")
            continue
        worth = worths[index]
        if worth.target is not None:
            inside.put(0, 0, f"for {run.kit_before.dice[worth.target].name.capitalize()}", "dim")
        _draw_chance(inside.part(0, 1, inside.width, 2), "Here", worth.now, max(each.now for each in worths))
        if worth.later is not None:
            best = max(each.later or 0 for each in worths)
            _draw_chance(inside.part(0, 3, inside.width, 2), "Later, on average", worth.later, best)


def _draw_chance(canvas: Canvas, label: str, chance: float, best: float) -> None:
    is_best = percent(chance) == percent(best)
    role = "good" if is_best else "text"
    bar, mark = facts(canvas, [(label, percent(chance), role)]).split_columns(-len(" best"))
    gauge(bar, chance, role if is_best else "dim")
    if is_best:
        mark.right(0, "best", role)
