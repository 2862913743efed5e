"""One session's input, handed to its host a slice at a time."""

from collections.abc import Callable

from arcade.hosts.ssh.link import Listener

_SLICE_BYTES = 16


class Inbox:
    """Holds input until there is a host for it, and while a burst waits for its turns."""

    def __init__(self, take_turn: Callable[[Callable[[], None]], None]) -> None:
        self._take_turn = take_turn
        self._listener: Listener | None = None
        self._waiting = bytearray()
        self._has_ended = False
        self._is_queued = False

    def attach(self, listener: Listener | None) -> None:
        """Directs the input to that host, or with None to nobody."""
        self._listener = listener
        self._hand_over()

    def put(self, data: bytes) -> None:
        """Takes what the client has sent. Empty data is the end of input."""
        self._waiting += data
        self._has_ended |= not data
        if not self._is_queued:
            self._hand_over()

    def _hand_over(self) -> None:
        self._is_queued = False
        if self._listener and self._waiting:
            data = bytes(self._waiting[:_SLICE_BYTES])
            del self._waiting[:_SLICE_BYTES]
            self._listener.receive(data, more=bool(self._waiting))
        if self._listener and self._waiting:
            self._is_queued = True
            self._take_turn(self._hand_over)
        elif self._listener and self._has_ended:
            self._listener.end_input()
