"""What a climber carries, and the gifts that add to it."""

from dataclasses import dataclass, replace
from typing import NamedTuple

MOST_DICE = 4
_LONGEST_MOVE = 20  # that a stage allows


class KitDie(NamedTuple):
    """One of a climber's dice. Each has four faces, lowest first."""

    name: str
    faces: tuple[int, ...]


@dataclass(frozen=True)
class Kit:
    """Everything that a climber has been given. The defaults are what a run starts with."""

    dice: tuple[KitDie, ...] = (KitDie("plod", (1, 1, 2, 3)), KitDie("scurry", (-2, 1, 3, 5)))
    carrots: int = 0
    bite: int = 2
    bridges: int = 0  # rotten ones, which a climber can steer round and a hare cannot
    ropes: int = 0
    lullabies: int = 0  # each adds a face of 0 to the hare's die


@dataclass(frozen=True)
class Gift:
    """One change to a kit. Gifts of one `kind` share a picture."""

    kind: str
    name: str
    about: str

    def targets(self, kit: Kit) -> tuple[int, ...]:
        """Returns the dice that the climber must choose among, as places in `kit.dice`. Often there are none."""
        return ()

    def given_to(self, kit: Kit, target: int | None = None) -> Kit:
        """Returns the kit with this gift. `target` is one of `targets`, if there are any."""
        raise NotImplementedError


@dataclass(frozen=True)
class _Supply(Gift):
    """Adds to one of a kit's counts."""

    count: str  # the name of a field of `Kit`
    amount: int = 1

    def given_to(self, kit: Kit, target: int | None = None) -> Kit:
        return replace(kit, **{self.count: getattr(kit, self.count) + self.amount})


@dataclass(frozen=True)
class _Carving(Gift):
    """Changes the faces of one die."""

    changes: tuple[int, ...]  # to each face, lowest first

    def targets(self, kit: Kit) -> tuple[int, ...]:
        return tuple(range(len(kit.dice)))

    def given_to(self, kit: Kit, target: int | None = None) -> Kit:
        assert target is not None, "a carving needs a die"
        die = kit.dice[target]
        faces = [min(face + change, _LONGEST_MOVE) for face, change in zip(die.faces, self.changes, strict=True)]
        return _with_die(kit, target, KitDie(die.name, tuple(sorted(faces))))


@dataclass(frozen=True)
class _NewDie(Gift):
    """Adds a die. In a full kit, it takes the place of another."""

    die: KitDie

    def targets(self, kit: Kit) -> tuple[int, ...]:
        return tuple(range(MOST_DICE)) if len(kit.dice) == MOST_DICE else ()

    def given_to(self, kit: Kit, target: int | None = None) -> Kit:
        return _with_die(kit, len(kit.dice) if target is None else target, self.die)


def _with_die(kit: Kit, place: int, die: KitDie) -> Kit:
    return replace(kit, dice=(*kit.dice[:place], die, *kit.dice[place + 1 :]))


def faces_text(faces: tuple[int, ...]) -> str:
    """Returns a die's faces in words.

    >>> faces_text((-1, 0, 12))
    '-1 0 +12'
    """
    return " ".join(f"{face:+}" if face else "0" for face in faces)


def _new_die(name: str, faces: tuple[int, ...], use: str) -> Gift:
    about = f"A new die, {faces_text(faces)}, {use}."
    return _NewDie("die", f"{name.capitalize()} die", about, KitDie(name, faces))


NEW_DICE = (
    _new_die("march", (2, 2, 2, 2), "that lands just where you aim"),
    _new_die("trot", (1, 2, 3, 4), "that never slips"),
    _new_die("hop", (0, 0, 5, 5), "that clears mud or stays put"),
    _new_die("vault", (-5, 4, 5, 6), "with one bad face to mend"),
    _new_die("lunge", (-5, -3, 8, 9), "best with carrots"),
    _new_die("rocket", (-1, -1, 0, 12), "for when you are far behind"),
    _new_die("zigzag", (-2, 4, 4, 4), "that mostly goes four"),
)
BOOTS = _Carving("boots", "Boots", "Add 3 to the lowest face of one die.", (3, 0, 0, 0))
SPRING = _Carving("spring", "Spring", "Add 3 to the highest face of one die.", (0, 0, 0, 3))
DARE = _Carving("dare", "Dare", "One die's highest face gains 5, and its lowest loses 7.", (-7, 0, 0, 5))
CARROT = _Supply("carrot", "Carrot", "In every race, swap one more throw for a new one.", "carrots")
FANGS = _Supply("fangs", "Fangs", "Your bite sends the hare 12 squares further back.", "bite", 12)
BRIDGE = _Supply("bridge", "Rotten bridge", "A fall to square 1 that you can dodge and hares cannot.", "bridges")
ROPE = _Supply("rope", "Rope", "Hang a rope on every mountain, for whoever lands on it.", "ropes")
LULLABY = _Supply("lullaby", "Lullaby", "Add a sleeping face to every hare's die.", "lullabies")
# A climb's offers are dealt from these and some new dice, so no kit has more of a gift than there are here.
DECK = (*4 * (CARROT,), *3 * (BOOTS, SPRING), *2 * (DARE, FANGS, BRIDGE, ROPE, LULLABY))
GIFTS = {gift.name: gift for gift in (*DECK, *NEW_DICE)}  # a stored run knows them by these names
