"""A game's options while the player is choosing them."""

from collections.abc import Mapping

from arcade.engine.dice import SEED
from arcade.rules.options import Choice, Number, Option, Value
from arcade.session.cabinet import Cabinet, Setup

DAILY = Choice(
    "daily",
    {False: "Voyage", True: "Daily"},
    "a voyage of your own, or the daily one: the same for all, and one try counts",
)


class Form:
    def __init__(self, cabinet: Cabinet, standard_only: bool) -> None:
        self.cabinet = cabinet
        self._standard_only = standard_only
        self._defaults: dict[str, Value] = {DAILY.name: False, SEED.name: None, **cabinet.rules().option_values()}
        self._values = dict(self._defaults)
        self._typed: dict[str, str] = {}  # numbers are checked when the game starts, not digit by digit

    def fill(self, setup: Setup) -> None:
        self._values |= {DAILY.name: setup.daily, SEED.name: setup.seed, **setup.game.option_values()}

    def fields(self) -> list[Option]:
        """Those that matter with the way to play that is chosen."""
        options: list[Option] = [DAILY] if self.cabinet.has_daily else []
        options += [option for option in self.cabinet.rules.options if self._matters(option)]
        fixed = self._standard_only or self._values[DAILY.name]
        return [option for option in (*options, SEED) if isinstance(option, Choice) or not fixed]

    def _matters(self, option: Option) -> bool:
        if isinstance(option, Number):
            return True
        choices = self._choices()
        return len({self.cabinet.rules.with_options(choices | {option.name: v}).mode() for v in option.labels}) > 1

    def _choices(self) -> dict[str, Value]:
        return {o.name: self._values[o.name] for o in self.cabinet.rules.options if isinstance(o, Choice)}

    def text(self, option: Option) -> str:
        value = self._values[option.name]
        if isinstance(option, Choice):
            return option.labels[value]
        return self._typed.get(option.name, "" if value is None else str(value))

    def type_into(self, option: Number, text: str) -> None:
        self._typed[option.name] = text[: len(str(option.high))]

    def nudge(self, option: Option, step: int) -> None:
        if isinstance(option, Choice):
            values = list(option.labels)
            self._values[option.name] = values[(values.index(self._values[option.name]) + step) % len(values)]
        else:
            stride = 1000 if 1000 < option.high < SEED.high else 1
            number = int(self.text(option) or 0) + step * stride
            self._typed[option.name] = str(max(option.low, min(number, option.high)))

    def _mode_option(self) -> Choice | None:
        return DAILY if self.cabinet.has_daily else self.cabinet.first_choice()

    def modes(self) -> list[tuple[str, bool]]:
        """The label of each way to play, and whether it is the chosen one."""
        option = self._mode_option()
        return [(label, value == self._values[option.name]) for value, label in option.labels.items()] if option else []

    def cycle_mode(self, step: int) -> None:
        if option := self._mode_option():
            self.nudge(option, step)

    def size_note(self) -> str:
        """The numbers that differ from the default."""
        if self._values[DAILY.name]:
            return ""
        numbers = (option for option in (*self.cabinet.rules.options, SEED) if isinstance(option, Number))
        changed = (o for o in numbers if self.text(o) not in ("", str(self._defaults[o.name])))
        return ", ".join(f"{option.name.replace('_', ' ')} {self.text(option)}" for option in changed)

    def setup(self) -> Setup:
        """Raises BadInputError for a number out of range. An empty field means the default."""
        numbers: Mapping[str, int] = {
            option.name: option.parse(self.text(option))
            for option in self.fields()
            if isinstance(option, Number) and self.text(option)
        }
        sizes = {name: number for name, number in numbers.items() if name != SEED.name}
        game = self.cabinet.rules.with_options(self._choices() | sizes)
        return Setup(game, numbers.get(SEED.name), bool(self._values[DAILY.name]))
