"""One full-screen terminal, local or remote: bytes and time go in, and bytes come out."""

from arcade.terminal.decoder import Decoder
from arcade.terminal.profile import Profile
from arcade.terminal.renderer import Renderer
from arcade.ui.events import Input, Key, Paste
from arcade.ui.manager import ScreenManager

LARGEST_WINDOW = (1000, 500)
_USUAL_WINDOW = (80, 24)
_VARIETY_OF_A_PASTE = 5


def _is_unmarked_paste(inputs: list[Input]) -> bool:
    """Old terminals do not bracket a paste. But nobody types so many different letters in an instant."""
    letters = {event.name for event in inputs if isinstance(event, Key) and len(event.name) == 1}
    return len({letter for letter in letters if not letter.isdigit()}) >= _VARIETY_OF_A_PASTE


class Display:
    """Joins a screen manager to a decoder and a renderer."""

    def __init__(self, manager: ScreenManager, profile: Profile) -> None:
        self.manager = manager
        self.interrupted = False
        self._profile = profile
        self._decoder = Decoder(profile.kind.key_names)
        self._renderer = Renderer(profile)
        self._input_expires: float | None = None

    def enter(self) -> bytes:
        """The bytes that take the terminal over."""
        self._renderer.forget()
        return self._profile.enter().encode("latin-1")

    def leave(self) -> bytes:
        """The bytes that give it back."""
        return self._profile.leave(self.manager.size[1]).encode("latin-1")

    def resize(self, width: int, height: int) -> None:
        """A terminal that does not know its size says 0."""
        sizes = zip((width, height), _USUAL_WINDOW, LARGEST_WINDOW, strict=True)
        width, height = (min(size or usual, largest) for size, usual, largest in sizes)
        self.manager.size = width, height
        self._renderer.forget()

    def receive(self, data: bytes, now: float) -> None:
        """Takes what the terminal has sent."""
        inputs = self._decoder.feed(data)
        patience = self._decoder.patience()
        self._input_expires = None if patience is None else now + patience
        self.interrupted |= Key("ctrl-c") in inputs
        if Key("ctrl-l") in inputs:
            self._renderer.forget()
        if _is_unmarked_paste(inputs) and not self.manager.scene.takes_text:
            inputs = [Paste(data.decode(errors="replace"))]
        self.manager.handle(inputs, now)

    def paint(self, now: float) -> bytes:
        """The bytes that bring the terminal up to date."""
        if self._input_expires is not None and now >= self._input_expires:
            self._input_expires = None
            self.manager.handle(self._decoder.expire(), now)
        canvas = self.manager.frame(now)
        settings = self.manager.account.settings
        return self._renderer.render(canvas, self.manager.size, settings.theme, settings.ascii)

    def due(self) -> float | None:
        """When to paint again if nothing happens before. None for never."""
        return min((time for time in (self.manager.due, self._input_expires) if time is not None), default=None)
