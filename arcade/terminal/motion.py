"""The shortest way to move the cursor."""

from functools import cache, lru_cache

from arcade.terminal.profile import Kind

Point = tuple[int, int]  # x, y
_NO_WAY = "?" * 99  # longer than any real sequence, so it is never the shortest


class Motion:
    """Knows one kind of terminal's ways to move, and remembers the shortest."""

    def __init__(self, kind: Kind) -> None:
        self._strings = kind.strings
        self._sequences = {name: kind.sequence(name) for name in ("cup", "cuf", "cub", "cuu", "cud")}
        self.erase = kind.sequence("ech")
        self._to = lru_cache(maxsize=4096)(self._absolute)
        self._by = cache(self._relative)

    def _absolute(self, capability: str, *numbers: int) -> str:
        sequence = self._sequences[capability]
        return sequence(*numbers) if sequence else _NO_WAY

    def _relative(self, distance: int, back: str, forward: str) -> str:
        if not distance:
            return ""
        capability = forward if distance > 0 else back
        single = self._strings[f"{capability}1"]
        repeated = single * abs(distance) if single.strip(" ") else _NO_WAY
        return min(repeated, self._absolute(capability, abs(distance)), key=len)

    def between(self, start: Point | None, end: Point) -> str:
        """`start` is None when nobody knows where the cursor is."""
        x, y = end
        direct = self._to("cup", y, x)
        if start is None:
            return direct
        across = self._by(x - start[0], "cub", "cuf") if x or not start[0] else "\r"
        stepwise = across + self._by(y - start[1], "cuu", "cud")
        return stepwise if len(stepwise) < len(direct) else direct


motion_for = cache(Motion)
