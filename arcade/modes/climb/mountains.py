"""Makes a climb from a seed: seven mountains, their offers, and the fastest hares that the guide can still beat."""

from bisect import bisect_left
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cache, partial
from itertools import cycle, islice
from statistics import fmean
from typing import NamedTuple

from arcade.engine.dice import Draws
from arcade.games.race.endless import why_endless
from arcade.games.race.solver import RaceCoach
from arcade.modes.climb.gifts import DECK, NEW_DICE, Gift, Kit
from arcade.modes.climb.guide import CERTAIN, sure_chance
from arcade.play.generator import MadeOnce
from arcade.rules.race import HARE, START, TORTOISE, Die, Gait, Race

Slide = tuple[int, int]  # from, to
Faces = tuple[int, ...]


class Level(NamedTuple):
    """How hard a climb is. The guide's chances are percentages."""

    lives: int
    first_chance: int
    last_chance: int
    extra_mud: int


LEVELS = {
    1: Level(3, 82, 66, 0),
    2: Level(3, 77, 63, 0),
    3: Level(3, 72, 60, 1),
    4: Level(3, 67, 58, 1),
    5: Level(2, 62, 55, 1),
}


class _Character(NamedTuple):
    """What a mountain is like in every climb."""

    names: tuple[str, ...]
    about: str
    length: int  # the least
    muds: int
    mud_depth: tuple[int, int]
    ropes: int
    hare_growth: str  # which face gains a square, in turn, as the hare is made faster


_CHARACTERS = (
    _Character(("Clover Hill", "Daisy Down", "Bramble Knoll"), "A gentle start.",
               length=20, muds=2, mud_depth=(3, 4), ropes=0, hare_growth="543210"),
    _Character(("Mire Fell", "Bog End", "Sodden Moor"), "Shallow mud lies everywhere.",
               length=24, muds=5, mud_depth=(3, 5), ropes=0, hare_growth="5342153420"),
    _Character(("Ladder Crag", "Goat Stair", "Ivy Wall"), "Whoever lands on the ropes will win.",
               length=29, muds=3, mud_depth=(3, 7), ropes=2, hare_growth="5432541"),
    _Character(("Dozing Dome", "Poppy Top", "Pillow Peak"), "This hare naps, and then it bolts.",
               length=29, muds=3, mud_depth=(4, 7), ropes=0, hare_growth="34534542"),
    _Character(("Razor Ridge", "Long Drop", "Scree Edge"), "There is little mud, but it is a long way down.",
               length=31, muds=3, mud_depth=(8, 12), ropes=0, hare_growth="543215"),
    _Character(("Drum Pass", "Clock Tor", "March Gap"), "This hare keeps a steady beat, so it is easy to bite.",
               length=33, muds=3, mud_depth=(3, 7), ropes=0, hare_growth="154320"),
    _Character(("Carrot Horn", "Cloud Crown", "Old Frost"), "Deep mud and the swiftest hare guard the pail.",
               length=35, muds=5, mud_depth=(5, 10), ropes=1, hare_growth="543254310"),
)  # fmt: skip
MOUNTAINS = len(_CHARACTERS)
_OFFERED = 3
_SLOWEST_HARE: Faces = (0, 0, 1, 1, 1, 2)
_MOST_GROWTH = 40  # squares, over all of a hare's faces
_GIFT_ROPE = 9  # squares
_SHORTEST_SLIDE = 3  # in mud 2 deep, the march die could stand still and bite the hare for ever
_SPARES = 2  # as many as the deck has ropes, and bridges


@dataclass(frozen=True)
class Mountain:
    """A course, its hare, and the gifts that are offered at its foot."""

    name: str
    about: str
    length: int
    slides: tuple[Slide, ...]
    spare_ropes: tuple[Slide, ...]  # where a kit's own ropes are hung
    spare_bridges: tuple[Slide, ...]  # where its rotten bridges give way
    hare: Faces
    offer: tuple[Gift, ...]


class Pick(NamedTuple):
    """A gift, and the die that it is for, if it asks."""

    gift: Gift
    target: int | None

    def given_to(self, kit: Kit) -> Kit:
        """Returns the kit after this pick."""
        return self.gift.given_to(kit, self.target)


@dataclass(frozen=True)
class Climb:
    """All that a seed and a level decide."""

    seed: int
    level: int
    lives: int
    mountains: tuple[Mountain, ...]
    guide: tuple[Pick, ...]  # what the guide takes before each mountain

    def guide_kits(self) -> list[Kit]:
        """Returns the kit with which the guide races on each mountain."""
        kits = [Kit()]
        for pick in self.guide:
            kits.append(pick.given_to(kits[-1]))
        return kits[1:]


class GiftWorth(NamedTuple):
    """The exact chances with one gift."""

    gift: Gift
    target: int | None
    now: float  # on this mountain
    later: float | None  # the mean on those that remain, if any do


# A mountain as a race.


def race_on(mountain: Mountain, kit: Kit) -> Race:
    """Returns the rules of the race up a mountain with that kit."""
    slides = [*mountain.slides, *mountain.spare_ropes[: kit.ropes], *mountain.spare_bridges[: kit.bridges]]
    hare = [0] * kit.lullabies + list(mountain.hare)
    dice = tuple(_die(*die) for die in kit.dice)
    return Race(mountain.length, kit.carrots, dice, _die(HARE, hare), tuple(sorted(slides)), kit.bite)


def _die(name: str, faces: Sequence[int]) -> Die:
    return Die(name, tuple(Gait("", face) for face in faces))


def race_that_ends(mountain: Mountain, kit: Kit) -> Race:
    """Returns the race as it is run.

    A few kits could stand where the hare must land, and bite it back for ever. Such a race is run without the bite,
    and then the hare can always finish: see `_hares`.
    """
    race = race_on(mountain, kit)
    return replace(race, bite=0) if why_endless(race) else race


def stage_text(mountain: Mountain, kit: Kit) -> str:
    """Returns that race as a stage file."""
    race = race_that_ends(mountain, kit)
    lines = ['game = "race"', f'name = "{mountain.name}"', f'about = "{mountain.about}"']
    lines += [f"length = {race.length}", f"carrots = {race.carrots}", f"bite = {race.bite}"]
    lines += [f"hare = {[gait.squares for gait in race.hare_die.faces]}"]
    lines += ["", "[tortoise]", *(f"{die.name} = {list(die.faces)}" for die in kit.dice)]
    lines += ["", "[slides]", *(f"{start} = {end}" for start, end in race.slides)]
    return "\n".join(lines) + "\n"


def chance(mountain: Mountain, kit: Kit) -> float:
    """Returns best play's exact chance, with a tie counting half."""
    return RaceCoach(race_that_ends(mountain, kit)).par(TORTOISE)


def picks_of(gift: Gift, kit: Kit) -> list[Pick]:
    """Returns every way to take a gift."""
    return [Pick(gift, target) for target in gift.targets(kit)] or [Pick(gift, None)]


def gift_worths(climb: Climb, index: int, kit: Kit, taken: Pick | None = None) -> list[GiftWorth]:
    """Returns the chances with each gift of an offer added to `kit`. Any but the one `taken` goes on its best die."""
    mountain, *remaining = climb.mountains[index:]
    worths = []
    for gift in mountain.offer:
        picks = [taken] if taken and taken.gift == gift else picks_of(gift, kit)
        pick = _best_pick(mountain, kit, picks)
        given = pick.given_to(kit)
        later = fmean(chance(each, given) for each in remaining) if remaining else None
        worths.append(GiftWorth(gift, pick.target, chance(mountain, given), later))
    return worths


def _best_pick(mountain: Mountain, kit: Kit, picks: list[Pick]) -> Pick:
    return max(picks, key=lambda pick: sure_chance(race_on(mountain, pick.given_to(kit))))


# The generator.

_climbs: MadeOnce[Climb] = MadeOnce()  # so that a server makes the weekly climb once for everybody


def climb_for(seed: int, level: int) -> Climb:
    """Returns the climb, which is the same on every machine. The first call is slow, so make it on a worker."""
    return _climbs.result((seed, level), partial(make_climb, seed, level))


def make_climb(seed: int, level: int) -> Climb:
    """Makes the climb afresh, by following the guide up it."""
    lives, first, last, extra_mud = LEVELS[level]
    draws = Draws(seed, f"climb {level}")
    kit, mountains, guide = Kit(), [], []
    for index, (character, offer) in enumerate(zip(_CHARACTERS, _offers(draws), strict=True)):
        percentage = first + (last - first) * index // (MOUNTAINS - 1)
        course = _course(draws, character, extra_mud, offer)
        mountain, pick = _with_fastest_hare(course, _hares(character), kit, percentage)
        kit = pick.given_to(kit)
        mountains.append(mountain)
        guide.append(pick)
    return Climb(seed, level, lives, tuple(mountains), tuple(guide))


def _offers(draws: Draws) -> list[tuple[Gift, ...]]:
    """Deals three gifts of different kinds for each mountain."""
    cards = [*DECK, *NEW_DICE]
    deck = draws.sample(cards, len(cards))
    offers = []
    for _ in range(MOUNTAINS):
        offer: dict[str, Gift] = {}
        for gift in list(deck):
            if len(offer) < _OFFERED and gift.kind not in offer:
                offer[gift.kind] = gift
                deck.remove(gift)
        offers.append(tuple(offer.values()))
    return offers if len(offers[-1]) == _OFFERED else _offers(draws)


def _course(draws: Draws, character: _Character, extra_mud: int, offer: tuple[Gift, ...]) -> Mountain:
    """Lays out a mountain. No two muds are neighbours, and no slide ends where another may start."""
    length = character.length + draws.between(0, 3)
    rope_starts = draws.sample(range(3, length - _GIFT_ROPE - 1), _SPARES + character.ropes)
    bridge_starts = [length - draws.between(2, 3), length - draws.between(5, 7)]
    free = [square for square in range(5, length) if square not in rope_starts]
    mud_starts: list[int] = []
    for square in draws.sample(free, len(free)):
        is_apart = all(abs(square - other) > 1 for other in bridge_starts + mud_starts)
        if is_apart and len(mud_starts) < character.muds + extra_mud:
            mud_starts.append(square)
    ends = [square for square in range(START, length) if square not in rope_starts + bridge_starts + mud_starts]

    def slide(start: int, squares: int) -> Slide:
        same_way = [end for end in ends if (end > start) == (squares > 0) and abs(end - start) >= _SHORTEST_SLIDE]
        return start, min(same_way, key=lambda end: abs(end - start - squares))

    slides = [slide(start, -draws.between(*character.mud_depth)) for start in mud_starts]
    slides += [slide(start, draws.between(4, 6)) for start in rope_starts[_SPARES:]]
    return Mountain(
        name=draws.pick(character.names),
        about=character.about,
        length=length,
        slides=tuple(sorted(slides)),
        spare_ropes=tuple(slide(start, _GIFT_ROPE) for start in rope_starts[:_SPARES]),
        spare_bridges=tuple((start, START) for start in bridge_starts),
        hare=_SLOWEST_HARE,
        offer=offer,
    )


def _hares(character: _Character) -> list[Faces]:
    """Returns a mountain's hares, slowest first.

    Each has two forward faces that are one apart. No two muds are neighbours, so one of the two always leads on.
    """
    faces, hares = list(_SLOWEST_HARE), [_SLOWEST_HARE]
    for place in islice(cycle(character.hare_growth), _MOST_GROWTH):
        faces[int(place)] += 1
        if any(face > 0 and face + 1 in faces for face in faces):
            hares.append(tuple(sorted(faces)))
    return hares


def _with_fastest_hare(mountain: Mountain, hares: list[Faces], kit: Kit, percentage: int) -> tuple[Mountain, Pick]:
    """Returns the mountain with the fastest hare that leaves the guide that chance, and the guide's pick for it."""
    picks = [pick for gift in mountain.offer for pick in picks_of(gift, kit)]

    @cache
    def judged(pick: Pick, hare: Faces) -> int:
        return sure_chance(race_on(replace(mountain, hare=hare), pick.given_to(kit)))

    def outruns(pick: Pick, hare: Faces) -> bool:
        return 100 * judged(pick, hare) < percentage * CERTAIN

    too_fast = bisect_left(hares, True, lo=1, key=partial(outruns, picks[0]))
    while too_fast < len(hares) and not all(outruns(pick, hares[too_fast]) for pick in picks):
        too_fast += 1
    hare = hares[too_fast - 1]
    chosen, best = replace(mountain, hare=hare), max(picks, key=lambda pick: judged(pick, hare))
    if len(hares) > 1 and why_endless(race_on(chosen, best.given_to(kit))):  # the guide has counted on its bite
        return _with_fastest_hare(mountain, [other for other in hares if other != hare], kit, percentage)
    return chosen, best
