"""The settings screen. Each change is saved at once."""

from arcade.resources import asset_names
from arcade.screens.posters import draw_poster, page_under_poster
from arcade.store.settings import DEFAULT_KEYS, next_speed, parse_key, speed_name
from arcade.ui.canvas import Canvas
from arcade.ui.chances import chance_bar
from arcade.ui.events import Press
from arcade.ui.scene import Scene, Window
from arcade.ui.widgets import KeyHint, arrows, header, key_name

_OPTIONS = {
    "theme": ("Theme", "The colours. The picture above shows them."),
    "pixels": ("Pixel art", "Needs 256 colours. Without it, the pictures are drawn in characters."),
    "ascii": ("ASCII only", "No lines or blocks. Always on where the terminal is not UTF-8."),
    "speed": ("Speed", "How fast each game's clock and animations start."),
    "reduced_motion": ("Reduced motion", "Pieces jump to their squares, and a ride waits for your key."),
    "words": ("Words", "Plain mode (--plain) says positions in sentences, for screen readers."),
    "mouse": ("Mouse", "Click to choose, and scroll lists. While it is on, Shift selects text."),
    "bell": ("Bell", "Ring for the big moments: the gun, a bite, a catch, a landing, a star."),
}
_OPTIONS_WIDTH, _LABEL_WIDTH = 44, 16
_ITEMS = (*_OPTIONS, *DEFAULT_KEYS)


class SettingsScene(Scene):
    """Lists the settings and the keys."""

    scrolls = True

    def __init__(self, window: Window) -> None:
        super().__init__(window)
        self._cursor = 0

    def on_key(self, press: Press) -> bool:
        item, sideways = _ITEMS[self._cursor], press.step("left", "right")
        if self.takes_text:
            self.takes_text = False
            if press.action != "back":
                self._bind(item, parse_key(press.key))
        elif step := press.step("up", "down"):
            self._cursor = (self._cursor + step) % len(_ITEMS)
        elif item in _OPTIONS and (sideways or press.action in ("choose", "act")):
            self._change(item, sideways or 1)
        elif press.action == "choose":
            self.takes_text = True
        elif press.action == "erase" and item in DEFAULT_KEYS:
            self._bind(item, DEFAULT_KEYS[item])
        else:
            return False
        return True

    def _change(self, name: str, step: int) -> None:
        settings, themes = self.account.settings, asset_names("themes")
        value: object = not getattr(settings, name)
        if name == "theme":
            value = themes[(themes.index(settings.theme) + step) % len(themes)]
        elif name == "speed":
            value = next_speed(settings.speed, step)
        self.window.change_settings({name: value})

    def _bind(self, action: str, key: str) -> None:
        """Gives an action a key. If another action has that key, the two swap."""
        keys = self.account.settings.keys
        swapped = {other: keys[action] for other, bound in keys.items() if bound == key}
        self.window.change_settings({"keys": {**keys, **swapped, action: key}})

    def keys(self) -> list[KeyHint]:
        if self.takes_text:
            return [("Esc", "cancel")]
        change = [("◄►", "change")] if _ITEMS[self._cursor] in _OPTIONS else [("Enter", "set"), ("Backspace", "reset")]
        return [("▲▼", "move"), *change, ("Esc", "menu")]

    def _value(self, item: str) -> str:
        settings = self.account.settings
        if item in DEFAULT_KEYS:
            return "press a key" if self.takes_text and item == _ITEMS[self._cursor] else key_name(settings.keys[item])
        value = getattr(settings, item)
        if isinstance(value, bool):
            return "on" if value else "off"
        return speed_name(value) if item == "speed" else str(value)

    def draw(self, canvas: Canvas) -> None:
        body = header(canvas, "Settings", "a guest's are not kept" if self.account.is_guest() else "")
        game_type = next(iter(self.account.catalog))
        page = page_under_poster(body, len(DEFAULT_KEYS) + 4, game_type)
        options, keys = page.split_rows(-3)[0].split_columns(_OPTIONS_WIDTH)
        options.put(0, 0, "Look and pace", "strong")
        keys.put(0, 0, "Keys", "strong")
        for index, item in enumerate(_ITEMS):
            part, y = (options, 1 + index) if item in _OPTIONS else (keys, 1 + index - len(_OPTIONS))
            part.put(0, y, _OPTIONS[item][0] if item in _OPTIONS else item.replace("_", " ").capitalize())
            value = self._value(item)
            part.part(0, y, part.width, 1).clickable(*arrows(index - self._cursor), "enter")
            part.spans(_LABEL_WIDTH, y, (f"►{value} ", "selected") if index == self._cursor else (f" {value}", "key"))
        sample, bar = options.split_rows(len(_OPTIONS) + 2)[1].split_columns(-8)[0].split_rows(-1)
        draw_poster(sample, game_type)
        chance_bar(bar, ("good", "bad"), (0.41, 0.59))
        item = _ITEMS[self._cursor]
        explanation = _OPTIONS[item][1] if item in _OPTIONS else "The arrows, Enter and Esc always work too."
        page.put(0, page.height - 2, explanation, "dim")
