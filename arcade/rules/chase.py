"""Runner and Chaser.

The two move in turn, by a thrown direction and distance. The Runner wins on a goal, and the Chaser by landing on the
Runner. In a duel, the Runner picks one of two throws, and the Chaser throws a distance and picks the direction.

The board is a map, with [0, 0] at the top left. The classic one is open, and its top row is all goals:

    G G G G    G  a goal          #    a wall
    . . . .    R  the Runner      ~    mud
    C . . R    C  the Chaser      1-9  portals, in pairs

`TILES` says what each kind of square does. The rules, the stage file, the words and the screen all read it, and the
solver asks the rules.
"""

from dataclasses import dataclass
from enum import Enum
from functools import cache, cached_property
from typing import NamedTuple

from arcade.rules.protocol import CHANCE, Chances, Move, Rules, Seat, evenly, number_in

RUNNER, CHASER, STALEMATE = "runner", "chaser", "stalemate"
RUNNER_START, CHASER_START = "R", "C"
OFFERS = ("take 1", "take 2")  # the Runner's choices in a duel
CLASSIC_SIZE, CLASSIC_MAX_MOVE, CLASSIC_TURNS = 10, 3, 100

Square = tuple[int, int]


class Tile(NamedTuple):
    """A kind of square: how a map writes it, what it does to a move, and what a player is told about it."""

    name: str
    marks: str  # the characters that stand for it on a map
    blocks: bool = False  # a move stops before it
    stops: bool = False  # a move that enters it ends there
    has_twin: bool = False  # a move that ends on it comes out on the other square with the same mark
    winner: Seat | None = None  # who wins when the Runner ends a move on it

    # What a player is told.
    heading: str = ""  # of the list of such squares, for a player who cannot see the map
    legend: str = ""  # its part of the sentence that explains the map
    rule: str = ""  # its line in the instructions
    arrival: str = ""  # what is said of a move that would end on it


FLOOR = Tile("floor", ".")
GOAL = Tile("goal", "G", winner=RUNNER, heading="Goals", legend="G is a goal", arrival="reaches a goal")
WALL = Tile(
    "wall",
    "#",
    blocks=True,
    heading="Walls",
    legend="# a wall",
    rule="A wall stops a move before it, as the edge does.",
)
MUD = Tile(
    "mud",
    "~",
    stops=True,
    heading="Mud",
    legend="~ mud",
    rule="Mud stops a move that enters it.",
    arrival="stops in the mud",
)
PORTAL = Tile(
    "portal",
    "123456789",
    has_twin=True,
    heading="Portal {mark}",
    legend="a small letter is a portal",
    rule="A move that ends on a portal comes out at its twin.",
    arrival="through the portal",
)
TILES = {mark: tile for tile in (FLOOR, GOAL, WALL, MUD, PORTAL) for mark in tile.marks}
TILES |= {RUNNER_START: FLOOR, CHASER_START: FLOOR}


class Direction(Enum):
    """A way to go, as the change in x and y."""

    North = (0, -1)
    East = (1, 0)
    South = (0, 1)
    West = (-1, 0)


DIRECTIONS_BY_WORD = {direction.name.lower(): direction for direction in Direction}


class Stride(NamedTuple):
    """A straight move, as it was thrown."""

    direction: Direction
    distance: int

    def __str__(self) -> str:
        return f"{self.direction.name} {self.distance}"


@dataclass(frozen=True)
class Board:
    """A rectangle of marks."""

    rows: tuple[str, ...]

    @cached_property
    def marks(self) -> dict[Square, str]:
        """Returns the mark on every square."""
        return {(x, y): mark for y, row in enumerate(self.rows) for x, mark in enumerate(row)}

    @cached_property
    def tiles(self) -> dict[Square, Tile]:
        """Returns the tile on every square that a piece can stand on."""
        return {square: TILES[mark] for square, mark in self.marks.items() if not TILES[mark].blocks}

    def find(self, wanted: str) -> list[Square]:
        """Returns the squares with that mark."""
        return [square for square, mark in self.marks.items() if mark == wanted]

    def goals(self) -> list[Square]:
        """Returns the squares on which the Runner wins."""
        return [square for square, tile in self.tiles.items() if tile.winner == RUNNER]

    def is_open(self) -> bool:
        """Returns whether it is the classic board, of any size."""
        return self == open_board(len(self.rows))

    def path(self, start: Square, stride: Stride) -> list[Square]:
        """Returns the squares that a move covers, from its start until the edge or a tile stops it.

        >>> Board(("R.~.",)).path((0, 0), Stride(Direction.East, 3))
        [(0, 0), (1, 0), (2, 0)]
        """
        path, (dx, dy) = [start], stride.direction.value
        for _ in range(stride.distance):
            x, y = path[-1]
            ahead = x + dx, y + dy
            if ahead not in self.tiles:
                break
            path.append(ahead)
            if self.tiles[ahead].stops:
                break
        return path

    def landing(self, start: Square, stride: Stride) -> Square:
        """Returns where a move ends. One that reaches a portal from another square comes out at its twin."""
        end = self.path(start, stride)[-1]
        if end == start or not self.tiles[end].has_twin:
            return end
        return next(twin for twin in self.find(self.marks[end]) if twin != end)


@cache
def open_board(size: int) -> Board:
    """Returns the classic board, of any size."""
    middle_rows = [FLOOR.marks * size] * (size - 2)
    bottom_row = CHASER_START + FLOOR.marks * (size - 2) + RUNNER_START
    return Board((GOAL.marks * size, *middle_rows, bottom_row))


CLASSIC_BOARD = open_board(CLASSIC_SIZE)


@cache
def _stride_throws(max_move: int) -> Chances:
    return evenly(f"{word} {distance}" for word in DIRECTIONS_BY_WORD for distance in range(1, max_move + 1))


@cache
def _distance_throws(max_move: int) -> Chances:
    return evenly(f"distance {distance}" for distance in range(1, max_move + 1))


class ChaseState(NamedTuple):
    """Where the pieces are, and what has been thrown."""

    runner: Square
    chaser: Square
    played: int = 0  # how many turns
    offers: tuple[Stride, ...] = ()  # in a duel, what the side to move has thrown so far
    last: Stride | None = None
    winner: Seat | None = None


def side_to_move(played: int) -> Seat:
    """Returns whose turn it is after that many turns."""
    return CHASER if played % 2 else RUNNER


def square_of(state: ChaseState, side: Seat) -> Square:
    """Returns where that side's piece is."""
    return state.runner if side == RUNNER else state.chaser


@dataclass(frozen=True)
class Chase(Rules[ChaseState]):
    """In the classic game a throw is the move. In a duel, throws are offers and a side picks one."""

    duel: bool = False
    board: Board = CLASSIC_BOARD
    max_move: int = CLASSIC_MAX_MOVE
    turns: int = CLASSIC_TURNS

    name = "chase"
    seats = (RUNNER, CHASER)
    draw = STALEMATE

    def start(self) -> ChaseState:
        return ChaseState(runner=self.board.find(RUNNER_START)[0], chaser=self.board.find(CHASER_START)[0])

    def turn(self, state: ChaseState) -> Seat | None:
        if self.outcome(state):
            return None
        has_all_offers = len(state.offers) >= len(OFFERS)  # the Runner's two throws, or the Chaser's four directions
        return side_to_move(state.played) if has_all_offers else CHANCE

    def offered(self, state: ChaseState) -> dict[Move, Stride]:
        """Returns the stride that each choice stands for."""
        moves = OFFERS if side_to_move(state.played) == RUNNER else tuple(DIRECTIONS_BY_WORD)
        return dict(zip(moves, state.offers, strict=True))

    def choices(self, state: ChaseState) -> tuple[Move, ...]:
        return tuple(self.offered(state))

    def chances(self, state: ChaseState) -> Chances:
        if self.duel and side_to_move(state.played) == CHASER:
            return _distance_throws(self.max_move)
        return _stride_throws(self.max_move)

    def strides_in(self, throw: Move) -> tuple[Stride, ...]:
        """Returns what a throw offers: one stride, or for a bare distance, one in each direction."""
        word = throw.split()[0]
        directions = Direction if word == "distance" else [DIRECTIONS_BY_WORD[word]]
        return tuple(Stride(direction, number_in(throw)) for direction in directions)

    def stream(self, state: ChaseState) -> str:
        return side_to_move(state.played)

    def mid_turn(self, state: ChaseState) -> bool:
        return bool(state.offers)

    def after(self, state: ChaseState, move: Move) -> ChaseState:
        if self.turn(state) != CHANCE:
            return self.moved(state, self.offered(state)[move])
        strides = self.strides_in(move)
        if self.duel:
            return state._replace(offers=state.offers + strides)
        return self.moved(state, strides[0])

    def landing(self, state: ChaseState, stride: Stride) -> Square:
        """Returns where that stride would take the side to move."""
        return self.board.landing(square_of(state, side_to_move(state.played)), stride)

    def winner_after(self, mover: Seat, runner: Square, chaser: Square) -> Seat | None:
        """Returns who has won by a move that leaves the pieces there. A Runner that lands on the Chaser is safe."""
        if mover == RUNNER:
            return self.board.tiles[runner].winner
        return CHASER if runner == chaser else None

    def moved(self, state: ChaseState, stride: Stride) -> ChaseState:
        """Returns the position after the side to move has made that stride."""
        mover = side_to_move(state.played)
        runner = self.landing(state, stride) if mover == RUNNER else state.runner
        chaser = self.landing(state, stride) if mover == CHASER else state.chaser
        winner = self.winner_after(mover, runner, chaser)
        return ChaseState(runner, chaser, state.played + 1, last=stride, winner=winner)

    def outcome(self, state: ChaseState) -> str | None:
        return state.winner or (STALEMATE if state.played == self.turns else None)

    def obvious_move(self, view: ChaseState) -> Move | None:
        """Returns the first choice, when all of them lead to the same square."""
        landings = {self.landing(view, stride) for stride in view.offers}
        return self.choices(view)[0] if len(landings) == 1 else None

    def facts(self, view: ChaseState) -> dict[str, object]:
        return {
            "runner": view.runner,
            "chaser": view.chaser,
            "turns": view.played,
            "offers": [str(stride) for stride in view.offers],
            "lands": [self.landing(view, stride) for stride in view.offers],
        }
