"""One full-screen terminal, local or remote: bytes and time go in, and bytes come out."""

from arcade.screens.manager import ScreenManager
from arcade.terminal.decoder import NEAR_ESCAPE_SECONDS, Decoder
from arcade.terminal.pens import is_painted
from arcade.terminal.profile import Profile
from arcade.terminal.renderer import Renderer
from arcade.ui.events import Input, Key, Paste

LARGEST_WINDOW = (1000, 500)
_BELL = b"\a"
_USUAL_WINDOW = (80, 24)
_VARIETY_OF_A_PASTE = 5


def _is_unmarked_paste(inputs: list[Input]) -> bool:
    """Returns whether more different letters came at once than anybody types. Old terminals do not mark a paste."""
    letters = {event.name for event in inputs if isinstance(event, Key) and len(event.name) == 1}
    return len({letter for letter in letters if not letter.isdigit()}) >= _VARIETY_OF_A_PASTE


class Display:
    """Joins a screen manager to a decoder and a renderer."""

    def __init__(self, manager: ScreenManager, profile: Profile, escape_seconds: float = NEAR_ESCAPE_SECONDS) -> None:
        self.manager = manager
        self.interrupted = False
        self._profile = profile
        self._decoder = Decoder(profile.kind.key_names, escape_seconds)
        self._renderer = Renderer(profile)
        self._in_unmarked_paste = False
        self.has_mouse = False

    def forget(self) -> None:
        """Assumes nothing of the terminal any longer, as when a shell has had it."""
        self._renderer.forget()
        self.has_mouse = False

    def enter(self) -> bytes:
        """Returns the bytes that take the terminal over."""
        self.forget()
        return self._profile.enter().encode("latin-1")

    def leave(self) -> bytes:
        """Returns the bytes that give it back."""
        return self._profile.leave(self.manager.size[1]).encode("latin-1")

    def resize(self, width: int, height: int) -> None:
        """Notes the window's size. A terminal that does not know its own says 0."""
        sizes = zip((width, height), _USUAL_WINDOW, LARGEST_WINDOW, strict=True)
        width, height = (min(size or usual, largest) for size, usual, largest in sizes)
        self.manager.size = width, height
        self._renderer.forget()

    def receive(self, data: bytes, now: float, more: bool = False) -> None:
        """Takes what the terminal has sent. There is `more` if the rest of the same burst follows."""
        inputs = self._decoder.feed(data, now)
        self.interrupted |= Key("ctrl-c") in inputs
        if Key("ctrl-l") in inputs:
            self._renderer.forget()
        is_paste = self._in_unmarked_paste or (_is_unmarked_paste(inputs) and not self.manager.scene.takes_text)
        self._in_unmarked_paste = is_paste and more
        self.manager.handle([Paste(data.decode(errors="replace"))] if is_paste else inputs, now)

    def paint(self, now: float) -> bytes:
        """Returns the bytes that bring the terminal up to date."""
        deadline = self._decoder.deadline()
        if deadline is not None and now >= deadline:
            self.manager.handle(self._decoder.expire(), now)
        settings = self.manager.account.settings
        can_show_pixels = is_painted(settings.theme, self._profile) and self._profile.unicode
        self.manager.has_pixels = can_show_pixels and settings.pixels and not settings.ascii
        changes = self._renderer.render(self.manager.frame(now), self.manager.size, settings.theme, settings.ascii)
        return self._switch_mouse() + changes + (_BELL if self.manager.take_bell() else b"")

    def _switch_mouse(self) -> bytes:
        had_mouse, self.has_mouse = self.has_mouse, self.manager.wants_mouse()
        return self._profile.mouse(self.has_mouse).encode() if had_mouse != self.has_mouse else b""

    def due(self) -> float | None:
        """Returns when to paint again if nothing happens before, or None for never."""
        return min((time for time in (self.manager.due, self._decoder.deadline()) if time is not None), default=None)
