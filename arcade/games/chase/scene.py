"""The chase on screen: the board on the left, and beside it the throw, the chances, the countdown and the log."""

from collections.abc import Mapping

from arcade.analysis.coach import Coach
from arcade.engine.game import Beat
from arcade.games.chase.grid import ARROWS, Grid, columns_for, path, rows_per_square
from arcade.games.chase.prospects import prospects
from arcade.games.chase.stalemates import nudged, outright_chances
from arcade.games.chase.words import coordinates, countdown
from arcade.rules.chase import CHASER, RUNNER, Chase, ChaseState, Direction, side_to_move, square_of
from arcade.rules.protocol import Move, Seat
from arcade.screens.game import WORDS_COLUMNS, GameScene
from arcade.ui.canvas import Canvas
from arcade.ui.chances import draw_odds, swing_graph
from arcade.ui.events import Press
from arcade.ui.moment import Moment, Pace
from arcade.ui.sprites import die_face, marked_face, sprite
from arcade.ui.widgets import KeyHint, card, gauge, tile

_STEERS = {"up": Direction.North, "right": Direction.East, "down": Direction.South, "left": Direction.West}
_ARROW_FRAMES = (Direction.North, Direction.East, Direction.South, Direction.West)
_PANEL_COLUMNS = 29  # the fewest that hold a card
_OFFERS_ROWS = 15  # a heading, the cards, and the key to the board's marks
_SHORTEST_CARD, _TALLEST_CARD = 3, 4  # in rows: the Chaser's, and the Runner's
_KEY = {  # to the marks on the board, while that side chooses
    RUNNER: [("×", "bad", "the Chaser's reach"), ("+", RUNNER, "your reach after this move")],
    CHASER: [("%", RUNNER, "offered to the Runner next"), ("×", "bad", "your reach after this move")],
}
_DICE_ROWS = 5  # with the line that tells the throw
_ROOMY = 28  # rows, from which the cards stand apart and the chances have a graph
_FEW_TURNS_LEFT = 10
_FEWEST_GRAPH_ROWS = 3  # its heading, and a row for each side


def _first_shown(count: int, room: int) -> int:
    """Returns where a growing list starts, so that its end is in sight. It moves on by half its room, and so seldom."""
    jump = max(1, room // 2)
    return max(0, -((room - count) // jump)) * jump


def _draw_offers(canvas: Canvas, rules: Chase, view: ChaseState, aimed: int | None, worths: tuple[float, ...]) -> None:
    """Draws a card for each choice, with its worth if those are given, and the key to the board's marks."""
    side = side_to_move(view.played)
    thrown = f"a {view.offers[0].distance}"
    if side == RUNNER:
        thrown = "two moves" if len(set(view.offers)) > 1 else "one move twice"
    canvas.spans(0, 0, (side.capitalize(), side), (f" throws {thrown}", "text"))
    cards, key = canvas.split_rows(1)[1].split_rows(-len(_KEY[CHASER]))
    step = min(cards.height // len(view.offers), _TALLEST_CARD + 1)
    for index, (stride, (risk, *notes)) in enumerate(zip(view.offers, prospects(rules, view), strict=True)):
        title = f"{index + 1}  {stride!s:<7} to {coordinates(rules.landing(view, stride))}"
        title += f" {worths[index]:.0%}" if worths else ""
        part = cards.part(0, index * step, cards.width, max(_SHORTEST_CARD, step - 1))
        part.clickable(str(index + 1))
        inside = card(part, title, index == aimed)
        indent = 3 if inside.width > _PANEL_COLUMNS else 1
        inside.put(indent, 0, risk, "notice")
        inside.paragraph(indent, 1, notes, "dim")
    for y, (mark, role, meaning) in enumerate([] if worths or aimed is None else _KEY[side]):
        key.spans(0, y, (mark, role), (f" {meaning}", "dim"))


class ChaseScene(GameScene[ChaseState]):
    """Runner and Chaser."""

    rules: Chase
    has_heat_map = True
    _cursor = (-1, 0)  # the turn that it belongs to, and the choice
    _history: tuple[float, ...] = ()  # of the Runner's chance, as far as it has been worked out
    _has_asked_about_stalemates = False
    _nudged_coach: Coach[ChaseState] | None = None  # which tells a duel's stalemates from its even games
    _outright: tuple[ChaseState, Mapping[Seat, float]] | None = None  # the latest chances, since every frame asks

    def pace(self, beat: Beat[ChaseState]) -> Pace:
        thinking = 0.5 if self.rules.duel and self.rules.turn(beat.after) not in self.setup.people else 0.0
        if beat.after.played == beat.before.played:
            return Pace(rest=thinking)
        squares = len(path(self.rules, beat)) - 1
        motion = min(0.12 * squares, 0.5)
        rest = thinking if self.rules.duel else self.narrator.seconds_per_beat - motion
        return Pace(motion, 1.5 if self.rules.outcome(beat.after) else rest, max(1, squares))

    def status(self, moment: Moment[ChaseState]) -> str:
        when = self.narrator.when(moment.view)
        return f"{when} of {self.rules.turns}" if self.setup.stage else when

    def _chance_history(self, moment: Moment[ChaseState]) -> tuple[float, ...]:
        """Returns the Runner's chance at the start, and after each beat whose motion has ended. A draw counts half."""
        assert moment.coach is not None
        settled = moment.past if moment.progress == 1 else moment.past[:-1]
        self._history = self._history or (moment.coach.expect(self.rules.start()).chance,)
        for beat in settled[len(self._history) - 1 :]:
            first, second = moment.coach.chances(beat.after).values()
            self._history += ((1 + first - second) / 2,)
        return self._history[: len(settled) + 1]

    # Stalemates.

    def on_tick(self, seconds: float) -> None:
        if self.rules.duel and self.live.coach and not self._has_asked_about_stalemates:
            self._has_asked_about_stalemates = True
            self.run(self._solve_for_stalemates())
        super().on_tick(seconds)

    async def _solve_for_stalemates(self) -> None:
        self._nudged_coach = await self.account.workers.solve.submit(self.live.game_type.coach, nudged(self.rules))

    def _with_stalemates(self, moment: Moment[ChaseState]) -> Moment[ChaseState]:
        """Returns the moment with chances that leave a stalemate its own share."""
        if not (moment.chances and self._nudged_coach):
            return moment
        view = moment.settled_view()
        if not self._outright or self._outright[0] != view:
            self._outright = view, outright_chances(moment.chances[RUNNER], self._nudged_coach, view)
        return moment._replace(chances=self._outright[1])

    # Keys.

    def _selected(self, view: ChaseState) -> int:
        return self._cursor[1] if self._cursor[0] == view.played else 0

    def move_for(self, press: Press, view: ChaseState) -> Move | None:
        moves, digit = self.rules.choices(view), press.digit()
        if digit and digit <= len(moves):
            return moves[digit - 1]
        if press.action in ("choose", "act"):
            return moves[self._selected(view)]
        if press.action in _STEERS:
            self._cursor = view.played, self._aimed(view, _STEERS[press.action])
        return None

    def _aimed(self, view: ChaseState, direction: Direction) -> int:
        """Returns the next choice that goes that way. If none does, simply the next."""
        count = len(view.offers)
        in_turn = [(self._selected(view) + step) % count for step in range(1, count + 1)]
        return next((index for index in in_turn if view.offers[index].direction is direction), in_turn[0])

    def choice_keys(self, view: ChaseState) -> list[KeyHint]:
        return [("▲▼◄►", "aim"), (f"Enter 1-{len(view.offers)}", "go")]

    # Drawing.

    def _aim(self, moment: Moment[ChaseState]) -> int | None:
        return self._selected(moment.view) if moment.asking else None

    def _draw_board(self, canvas: Canvas, moment: Moment[ChaseState], columns_beside: int) -> Canvas:
        """Draws the board as large as leaves that many columns, and returns all that it does leave."""
        width = columns_for(self.rules.board, canvas.width - columns_beside - 1, canvas.height)
        board, rest = canvas.split_columns(width)
        Grid(board, self.rules).draw(moment, self._aim(moment), self.setup.side)
        right_margin = 1 if rest.width > columns_beside + 1 else 0
        return rest.part(1, 0, rest.width - 1 - right_margin, rest.height)

    def draw_position(self, canvas: Canvas, moment: Moment[ChaseState]) -> Canvas:
        return self._draw_board(canvas, moment, WORDS_COLUMNS)

    def draw_game(self, canvas: Canvas, moment: Moment[ChaseState]) -> None:
        view, space = moment.view, int(canvas.height >= _ROOMY)
        panel = self._draw_board(canvas, moment, _PANEL_COLUMNS).split_rows(space)[1]
        throw, panel = panel.split_rows(_OFFERS_ROWS + 4 * space if self.rules.duel else _DICE_ROWS + 3 * space)
        if view.offers and moment.progress == 1:
            worths = moment.coach.worths(view).values() if moment.heat_map and moment.coach else ()
            throw.draw_remembered(_draw_offers, self.rules, view, self._aim(moment), tuple(w.chance for w in worths))
        elif view.last:
            self._draw_dice(throw.split_rows(_DICE_ROWS + 2 * space)[0], view)
        odds, panel = panel.split_rows(3)
        draw_odds(odds, self._with_stalemates(moment), self.rules.draw)
        is_graphed = space and (moment.coach or moment.solving is not None)
        graph, panel = panel.split_rows(min(panel.height // 2, 16) if is_graphed else 0)
        if moment.coach and graph.height >= _FEWEST_GRAPH_ROWS:
            heading, graph = graph.split_rows(1)
            heading.put(0, 0, "Who has led, move by move", "dim")
            swing = self._chance_history(moment)
            swing = swing[_first_shown(len(swing), graph.width // 2) :]
            graph.split_rows(graph.height // 2 * 2)[0].fill("panel")
            swing_graph(graph.split_columns(2 * len(swing))[0], self.rules.seats, swing)
        self._draw_countdown(panel, view)
        log = panel.split_rows(1 if self.rules.duel else 2)[1]
        if moment.heat_map:
            size = rows_per_square(self.rules.board, canvas.width - _PANEL_COLUMNS - 1, canvas.height)
            whose, unit = self.setup.side.capitalize(), "percent" if size > 1 else "tenths"
            log.paragraph(0, 0, [f"Heat map: the {whose}'s chance", f"from each square, in {unit}."])
        else:
            self._draw_log(log, moment)

    def _draw_countdown(self, canvas: Canvas, view: ChaseState) -> None:
        """Draws the time that is left: the player's own moves on a stage, and otherwise everybody's turns."""
        name, left, whole = "Countdown", countdown(self.rules, view), self.rules.turns
        role = "bad" if left <= _FEW_TURNS_LEFT else "strong"
        if self.setup.stage:
            own = [side_to_move(played) == self.setup.side for played in range(self.rules.turns)]
            name, left, whole = "Your moves left", sum(own[view.played :]), sum(own)
        x = canvas.spans(0, 0, (f"{name} ", "dim"), (f"{left:>3} ", role))
        gauge(canvas.part(x, 0, canvas.width - x, 1), left / whole, "title")

    def _draw_dice(self, canvas: Canvas, view: ChaseState) -> None:
        assert view.last is not None
        side, (direction, distance) = side_to_move(view.played - 1), view.last
        words, tray = canvas.split_rows(1)
        words.spans(0, 0, (side.capitalize(), side), (f" moves {view.last}", "text"))
        if canvas.has_pixels:
            pips = die_face(distance, 2 * tray.height - 1)
            arrow = sprite("chase", "arrow", pips.width - 2, pips.height - 2, _ARROW_FRAMES.index(direction))
            tray.paint(marked_face(arrow, pips.width), 0, 1)
            tray.paint(pips, pips.width + 2, 1)
            return
        for face, die in zip((ARROWS[direction], distance), tray.part(0, 0, 16, 3).side_by_side(2, gap=2), strict=True):
            tile(die, f"[ {face} ]", "face")

    def _draw_log(self, canvas: Canvas, moment: Moment[ChaseState]) -> None:
        count = moment.view.played - _first_shown(moment.view.played, canvas.height)
        beats = [beat for beat in moment.past[-count - 1 :] if beat.after.played > beat.before.played][-count:]
        if not beats:
            canvas.paragraph(0, 0, self.narrator.recap(moment.view), "dim")
        for y, beat in enumerate(beats):
            view, side = beat.after, side_to_move(beat.before.played)
            line = f"{view.played:>3} {side.capitalize()} {view.last!s:<7} to {coordinates(square_of(view, side))}"
            if len(line) > canvas.width:
                line = line.partition(" to ")[0]
            canvas.put(0, y, line, side if beat is beats[-1] else "dim")
