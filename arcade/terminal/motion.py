"""The shortest way to move the cursor."""

from functools import cache, lru_cache

from arcade.terminal.profile import Kind

Point = tuple[int, int]  # x, y


class Motion:
    """Knows one kind of terminal's ways to move, and remembers the shortest."""

    def __init__(self, kind: Kind) -> None:
        self._strings = kind.strings
        self._sequences = {name: kind.sequence(name) for name in ("cup", "hpa", "vpa", "cuf", "cub", "cuu", "cud")}
        self.erase = kind.sequence("ech")
        self._with = lru_cache(maxsize=2048)(self._expand)
        self.between = lru_cache(maxsize=2048)(self._between)

    def _expand(self, capability: str, *numbers: int) -> tuple[str, ...]:
        sequence = self._sequences[capability]
        return (sequence(*numbers),) if sequence else ()

    def _steps(self, distance: int, back: str, forward: str) -> list[str]:
        if not distance:
            return [""]
        capability = forward if distance > 0 else back
        single = self._strings[f"{capability}1"]
        repeated = [single * abs(distance)] if single.strip(" ") and abs(distance) < 5 else []
        return [*repeated, *self._with(capability, abs(distance))]

    def _between(self, start: Point | None, end: Point) -> str:
        """`start` is None when nobody knows where the cursor is."""
        x, y = end
        ways = list(self._with("cup", y, x))
        if start:
            across = [*self._steps(x - start[0], "cub", "cuf"), *self._with("hpa", x), *(["\r"] if x == 0 else [])]
            down = [*self._steps(y - start[1], "cuu", "cud"), *self._with("vpa", y)]
            if across and down:
                ways.append(min(across, key=len) + min(down, key=len))
        return min(ways, key=len)


motion_for = cache(Motion)
