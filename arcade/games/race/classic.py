"""One moment of the classic race: where the animals are and what they are doing, over the classic position line."""

from arcade.engine.game import Beat
from arcade.games.race.prospects import faces_of
from arcade.games.race.track import Animal, Track, track_for
from arcade.games.race.words import BITE, STARTING_GUN, last_gaits
from arcade.rules.protocol import Move
from arcade.rules.race import HARE, KEEP, TORTOISE, Race, RaceState
from arcade.ui.canvas import Canvas
from arcade.ui.moment import Moment
from arcade.ui.sprites import shout

_SHORT_MOVE = 3  # squares
_WALKING = "1"  # the tortoise's usual pose
_RED = "r"  # in the sprites' palette


def frame_positions(tick: Beat[RaceState], is_remote: bool) -> tuple[float, ...]:
    """Returns how far along their way the animals are, in each frame of a tick's motion.

    Frames are most of a server's work. So over SSH the animals set off at once, and a short move, which would
    gain only a pixel or so in each frame, is shown halfway and then done.
    """
    if not is_remote:
        return 0, 0.25, 0.5, 0.75
    furthest = max(abs(tick.after.tortoise - tick.before.tortoise), abs(tick.after.hare - tick.before.hare))
    return (0.25, 0.5, 0.75) if furthest > _SHORT_MOVE else (0.5,)


def _is_bite(view: RaceState) -> bool:
    return view.ticks > 0 and view.hare == view.tortoise


def _animals_at_rest(race: Race, view: RaceState) -> tuple[Animal, Animal]:
    if _is_bite(view):
        return Animal(HARE, view.hare, "bitten"), Animal(TORTOISE, view.tortoise, "bite")
    has_slept = view.ticks and not last_gaits(race, view)[1].squares
    return Animal(HARE, view.hare, "sleep" if has_slept else "sit"), Animal(TORTOISE, view.tortoise, _WALKING)


def _animals_in_motion(race: Race, tick: Beat[RaceState], progress: float, is_remote: bool) -> tuple[Animal, Animal]:
    before, _, after = tick
    positions = frame_positions(tick, is_remote)
    frame = int(progress * len(positions))
    hare = Animal(HARE, before.hare + (after.hare - before.hare) * positions[frame], "slip")
    tortoise = Animal(TORTOISE, before.tortoise + (after.tortoise - before.tortoise) * positions[frame], "slip")
    tortoise_gait, hare_gait = last_gaits(race, after)
    if not hare_gait.squares:
        hare = hare._replace(pose="sleep")
    elif after.hare > before.hare:
        hare = hare._replace(pose="hop")
    if tortoise_gait.squares >= 0 and after.tortoise >= before.tortoise:
        tortoise = tortoise._replace(pose=_WALKING, frame=(len(positions) - frame) % 2)  # left foot, right foot
    return hare, tortoise


def draw_classic(canvas: Canvas, race: Race, moment: Moment[RaceState], has_rider: bool, is_remote: bool) -> None:
    """Draws the mountain, the position line, the ruler, and a row for each move that a review points out."""
    view = moment.view
    above, marks = canvas.split_rows(canvas.height - len(moment.marks))
    above, ruler = above.split_rows(-1)
    mountain, line = above.split_rows(-1)
    if moment.past and moment.progress < 1:
        hare, tortoise = _animals_in_motion(race, moment.past[-1], moment.progress, is_remote)
    else:
        hare, tortoise = _animals_at_rest(race, view)
    track = track_for(race, mountain.width, mountain.height)
    scrolled = track.columns_scrolled(tortoise.square if has_rider else max(tortoise.square, hare.square))
    track.draw_mountain(mountain, scrolled, (hare, tortoise))  # the tortoise's lane is in front
    track.draw_ruler(ruler, scrolled)
    if moment.asking:
        _draw_landings(line, track, scrolled, view, KEEP, "selected")
    _draw_marks(marks, track, scrolled, moment)
    if moment.playing and not moment.past:
        _draw_start(mountain, line, has_gun_fired=moment.progress == 1)
    elif _is_bite(view) and moment.progress == 1:
        _draw_bite(mountain, line, track, scrolled, view.hare)
    elif hare.square == tortoise.square:
        track.mark(line, scrolled, tortoise.square, "TH", TORTOISE)
    else:
        track.mark(line, scrolled, tortoise.square, "T", TORTOISE)
        track.mark(line, scrolled, hare.square, "H", HARE)


def _draw_start(mountain: Canvas, line: Canvas, has_gun_fired: bool) -> None:
    if has_gun_fired:
        line.centre(0, STARTING_GUN, "title")
        sky, _ = mountain.split_rows(max(4, mountain.height // 2))
        shout(sky, "BANG!")
    else:
        line.centre(0, "On your marks ...", "strong")


def _draw_bite(mountain: Canvas, line: Canvas, track: Track, scrolled: int, square: int) -> None:
    """Marks the square, and shouts in the half of the sky that the animals are not in."""
    track.mark(line, scrolled, square, BITE, "bad")
    if mountain.has_pixels:
        sky, _ = mountain.split_rows(max(4, mountain.height // 3))
        left, right = sky.side_by_side(2)
        shout(right if track.column_of(square, scrolled) < mountain.width // 2 else left, BITE, _RED)


def _draw_marks(canvas: Canvas, track: Track, scrolled: int, moment: Moment[RaceState]) -> None:
    for y, (move, mark) in enumerate(moment.marks.items()):
        row = canvas.part(0, y, canvas.width, 1)
        is_left_clear = track.column_of(moment.view.tortoise, scrolled) > row.width // 2
        row.put(1 if is_left_clear else row.width - len(mark.label) - 1, 0, mark.label, mark.role)
        _draw_landings(row, track, scrolled, moment.view, move, mark.role)


def _draw_landings(row: Canvas, track: Track, scrolled: int, view: RaceState, move: Move, role: str) -> None:
    """Marks the squares that a move may reach."""
    for gait in faces_of(track.race, view, move):
        track.mark(row, scrolled, track.race.step(view.tortoise, gait), "▲", role)
