"""A chase on a stage, in words: walls, mud and portals."""

from arcade.games.chase.prospects import name_of_mark
from arcade.games.chase.words import ChaseNarrator
from arcade.narration.narrator import LINE_WIDTH
from arcade.resources import passage
from arcade.rules.chase import CHASER, CHASER_START, FLOOR, RUNNER, RUNNER_START, TILES, ChaseState, square_of
from arcade.width import wrap


class StageNarrator(ChaseNarrator):
    """Shows the map before each choice, or in words, lists what is on it."""

    def briefing(self) -> list[str]:
        """Returns the instructions without the tiles' rules, for a screen that has a legend."""
        told = passage("chase", f"stage-{self.setup.side}", turns=self.rules.turns, max_move=self.rules.max_move)
        return [*self.about(), *told]

    def instructions(self) -> list[str]:
        marks = "".join(self.rules.board.rows)
        tile_rules = dict.fromkeys(f"  - {tile.rule}" for mark, tile in TILES.items() if tile.rule and mark in marks)
        return [*self.briefing(), "", *tile_rules] if tile_rules else self.briefing()

    def opening(self, view: ChaseState) -> list[str]:
        return super().opening(view) + self.ground()

    def ground(self) -> list[str]:
        *others, last = dict.fromkeys(tile.legend for tile in TILES.values() if tile.legend)
        return self._features() if self.in_sentences else [f"On the map, {', '.join(others)}, and {last}."]

    def rules_now(self, view: ChaseState) -> list[str]:
        return self.instructions() + self.ground()

    def _features(self) -> list[str]:
        board = self.rules.board
        lines = [f"The board has {len(board.rows[0])} columns and {len(board.rows)} rows, counted from 0."]
        for mark, tile in TILES.items():
            if tile.heading and (squares := board.find(mark)):
                heading = tile.heading.format(mark=name_of_mark(mark))
                lines += wrap(f"{heading}: {'; '.join(map(self._place, squares))}.", LINE_WIDTH)
        return lines

    def _map(self, view: ChaseState) -> list[str]:
        rows = [
            [FLOOR.marks if TILES[mark] == FLOOR else name_of_mark(mark) for mark in row]
            for row in self.rules.board.rows
        ]
        for side, mark in ((CHASER, CHASER_START), (RUNNER, RUNNER_START if view.runner != view.chaser else "*")):
            x, y = square_of(view, side)
            rows[y][x] = mark
        numbers = " ".join(str(x % 10) for x in range(len(rows[0])))
        return [f"    {numbers}", *(f" {y:>2} {' '.join(row)}" for y, row in enumerate(rows))]

    def question(self, view: ChaseState) -> list[str]:
        return super().question(view) if self.in_sentences else self._map(view) + super().question(view)
