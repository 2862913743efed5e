"""Reads the text files in assets/."""

from functools import cache
from importlib import import_module
from pathlib import Path


def _folder() -> Path:
    # importlib.resources would do, but importing it is a tenth of the start-up budget.
    return Path(import_module("arcade.assets").__path__[0])


def asset_names(folder: str) -> list[str]:
    """The files in a folder of assets, without their endings."""
    return sorted(path.stem for path in (_folder() / folder).glob("[!.]*"))


@cache
def asset_text(name: str) -> str:
    """One file's text."""
    return (_folder() / name).read_text(encoding="utf-8-sig")


@cache
def asset_sections(name: str) -> dict[str, tuple[str, tuple[str, ...]]]:
    """Splits a file at its `== title remarks` lines, into {title: (remarks, lines)}."""
    sections = {}
    for section in f"\n{asset_text(name)}".split("\n== ")[1:]:
        header, *lines = section.rstrip().split("\n")
        title, _, remarks = header.strip().partition(" ")
        sections[title] = (remarks, tuple(line.rstrip() for line in lines))
    return sections


def passage(file: str, title: str, **figures: object) -> list[str]:
    """The lines of one section of a file in assets/text, with its {blanks} filled in."""
    return [line.format(**figures) for line in asset_sections(f"text/{file}.txt")[title][1]]
