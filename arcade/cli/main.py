"""The entry point: turns every ending into an exit status, and every failure into one line."""

import errno
import io
import os
import signal
import sys
from collections.abc import Sequence
from pkgutil import resolve_name
from typing import TYPE_CHECKING, TextIO

from arcade import tuning
from arcade.errors import ArcadeError
from arcade.text import printable

if TYPE_CHECKING:
    from arcade.play.route import Routes


def main(words: Sequence[str] | None = None, routes: "Routes | None" = None) -> int:
    """Runs the command in `words`, or on the command line, and returns its exit status."""
    tuning.keep_blas_to_one_thread()
    try:
        status = _run(sys.argv[1:] if words is None else words, routes)
        sys.stdout.flush()
    except KeyboardInterrupt:
        return 128 + signal.SIGINT
    except Exception as error:
        if _is_broken_pipe(error):
            _discard_output()
            return 0
        if os.environ.get("ARCADE_DEBUG"):
            raise
        return _report(error)
    return status


def _run(words: Sequence[str], routes: "Routes | None") -> int:
    # Imported here, so that even Ctrl-C during loading shows no traceback.
    with tuning.loading():
        from arcade.cli.parser import TOOLS, parse_arguments
        from arcade.games.catalog import standard_catalog
        from arcade.routes import standard_routes

    routes = routes or standard_routes(standard_catalog())
    if sys.stdout is None:
        raise ArcadeError("standard output is closed")
    _set_encoding(sys.stdout, errors="replace")
    _set_encoding(sys.stderr, errors="backslashreplace")
    arguments = parse_arguments(words, routes)
    if arguments.command == "serve" and sys.platform == "win32":
        raise ArcadeError("serve cannot run on Windows; it needs a Unix system, such as Linux or WSL")
    tool = TOOLS.get(arguments.command)
    command = resolve_name(tool.function if tool else "arcade.cli.playing:go_to_destination")
    status: int = command(arguments, routes)
    return status


def _set_encoding(stream: TextIO, errors: str) -> None:
    """Gives a pipe or a file UTF-8, whatever the code page or the locale. A terminal keeps its own encoding."""
    if isinstance(stream, io.TextIOWrapper):
        stream.reconfigure(encoding=stream.encoding if stream.isatty() else "utf-8", errors=errors)


def _is_broken_pipe(error: Exception) -> bool:
    """Returns whether the reader of the output has gone. Windows calls a write to such a pipe an invalid argument."""
    is_invalid_write = isinstance(error, OSError) and error.errno == errno.EINVAL and error.filename is None
    return isinstance(error, BrokenPipeError) or (is_invalid_write and sys.platform == "win32")


def _report(error: Exception) -> int:
    if isinstance(error, OSError):
        message = f"{error.filename}: {error.strerror}" if error.filename else error.strerror or str(error)
        _discard_output()
    elif isinstance(error, ArcadeError):
        message = str(error)
    else:
        message = f"internal error: {type(error).__name__}: {error} (ARCADE_DEBUG=1 shows where)"
    print(f"arcade: {printable(message)}", file=sys.stderr)
    return error.exit_status if isinstance(error, ArcadeError) else 1


def _discard_output() -> None:
    """Drops what is unwritten, or Python would complain again as it flushes on the way out."""
    os.dup2(os.open(os.devnull, os.O_WRONLY), 1)
