"""The entry point: turns every ending into an exit status, and every failure into one line."""

import os
import signal
import sys
from collections.abc import Sequence
from importlib import import_module
from typing import TYPE_CHECKING

from arcade.errors import ArcadeError
from arcade.text import printable

if TYPE_CHECKING:
    from arcade.session.cabinet import Catalog

# The module that holds each command's function. Only the one that is needed is imported.
_MODULES = {
    "odds": "figures", "simulate": "figures", "serve": "hosting", "players": "hosting",
    "history": "records", "scores": "records", "export": "records", "review": "records",
    "resume": "playing", "replay": "playing",
}  # fmt: skip


def main(words: Sequence[str] | None = None, catalog: "Catalog | None" = None) -> int:
    # The solvers' matrices are so small that BLAS threads only get in each other's way.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    try:
        status = _run(sys.argv[1:] if words is None else words, catalog)
        sys.stdout.flush()
    except KeyboardInterrupt:
        return 128 + signal.SIGINT
    except BrokenPipeError:
        _discard_output()
        return 0
    except Exception as error:
        if os.environ.get("ARCADE_DEBUG"):
            raise
        return _report(error)
    return status


def _run(words: Sequence[str], catalog: "Catalog | None") -> int:
    # Imported here, so that even Ctrl-C during loading shows no traceback.
    from arcade.cli.parser import parse_arguments
    from arcade.games.catalog import CABINETS
    from arcade.session.cabinet import Catalog

    catalog = catalog or Catalog(*CABINETS)
    if sys.stdout is None:
        raise ArcadeError("standard output is closed")
    if reconfigure := getattr(sys.stdout, "reconfigure", None):
        reconfigure(errors="replace")
    arguments = parse_arguments(words, catalog)
    module, function = _MODULES.get(arguments.command, "playing"), arguments.command
    command = getattr(import_module(f"arcade.cli.{module}"), function if function in _MODULES else "play")
    return command(arguments, catalog) or 0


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
    """Or Python would complain again as it flushes on the way out."""
    os.dup2(os.open(os.devnull, os.O_WRONLY), 1)
