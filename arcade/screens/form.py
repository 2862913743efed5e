"""A game's options while the player is choosing them."""

from dataclasses import replace

from arcade.engine.dice import SEED
from arcade.engine.setup import AnySetup
from arcade.play.game_type import AnyGameType
from arcade.play.mode import Visit
from arcade.rules.options import Choice, Number, Option, Value

_LARGE_STRIDE = 1000  # for an option that runs to more than this


def visit_to_play(setup: AnySetup) -> Visit:
    """Returns where a way to play on the menu leads. Two people play a whole match."""
    return Visit("match" if len(setup.people) > 1 else "play", {"setup": setup})


class Form:
    """Values that the menu and the instructions screen both change."""

    def __init__(self, game_type: AnyGameType, is_fixed: bool, is_daily: bool = False) -> None:
        """Starts from the defaults. In a form that `is_fixed`, only the way to play can be chosen."""
        self.game_type = game_type
        self._is_fixed, self._is_daily = is_fixed, is_daily
        self._values: dict[str, Value] = {option.name: option.default for option in (*game_type.options, SEED)}
        self._typed: dict[str, str] = {}  # numbers are checked when the game starts, not digit by digit

    def filled(self, setup: AnySetup) -> "Form":
        """Returns this form, with a set-up's values. A daily gets a form of its own, which the menu does not keep."""
        form = Form(self.game_type, is_fixed=True, is_daily=True) if setup.daily else self
        form._values |= {SEED.name: setup.seed, **setup.options}
        return form

    def fields(self) -> list[Option]:
        """Returns the options that matter with the way to play that is chosen."""
        ways: list[Option] = [way for way in self.game_type.ways if self._changes_mode(way)]
        return ways if self._is_fixed else [*ways, *self.game_type.house_rules, SEED]

    def _changes_mode(self, way: Choice) -> bool:
        return len({self.game_type.mode(self._values | {way.name: value}) for value in way.labels}) > 1

    def text(self, option: Option) -> str:
        """Returns an option's value, as it is shown."""
        value = self._values[option.name]
        if isinstance(option, Choice):
            return option.labels[value]
        return self._typed.get(option.name, "" if value is None else str(value))

    def type_into(self, option: Number, text: str) -> None:
        """Replaces a number's digits."""
        self._typed[option.name] = text[: len(str(option.high))]

    def nudge(self, option: Option, step: int) -> None:
        """Moves to the next value, or with a step of -1 to the one before."""
        if isinstance(option, Choice):
            values = list(option.labels)
            self._values[option.name] = values[(values.index(self._values[option.name]) + step) % len(values)]
        else:
            stride = _LARGE_STRIDE if option.high > _LARGE_STRIDE and option is not SEED else 1
            number = int(self.text(option) or 0) + step * stride
            self._typed[option.name] = str(max(option.low, min(number, option.high)))

    def modes(self) -> list[tuple[str, bool]]:
        """Returns the label of each way to play, and whether it is the chosen one."""
        return [
            (label, value == self._values[way.name])
            for way in self.game_type.ways[:1]
            for value, label in way.labels.items()
        ]

    def cycle_mode(self, step: int) -> None:
        """Moves to another way to play."""
        for way in self.game_type.ways[:1]:
            self.nudge(way, step)

    def size_note(self) -> str:
        """Returns the numbers that differ from the default."""
        if self._is_fixed:
            return ""
        numbers = [option for option in (*self.game_type.house_rules, SEED) if isinstance(option, Number)]
        changed = [option for option in numbers if self.text(option) not in ("", str(option.default))]
        return ", ".join(f"{option.name.replace('_', ' ')} {self.text(option)}" for option in changed)

    def setup(self) -> AnySetup:
        """Returns what is asked for, with a default for each empty field. Raises BadInputError for a bad number."""
        given = {way.name: self._values[way.name] for way in self.game_type.ways}
        seed = None
        if not self._is_fixed:
            for rule in self.game_type.house_rules:
                if isinstance(rule, Choice):
                    given[rule.name] = self._values[rule.name]
                elif self.text(rule):
                    given[rule.name] = rule.parse(self.text(rule))
            seed = SEED.parse(self.text(SEED)) if self.text(SEED) else None
        return replace(self.game_type.setup(given, seed), daily=self._is_daily)
