"""Finds the bots that a command names: built-in players, files, folders and zips. Each gets a label of its own."""

import os
import re
import unicodedata
import zlib
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from functools import partial
from itertools import count
from pathlib import Path, PurePosixPath
from tempfile import TemporaryDirectory, mkdtemp
from typing import NamedTuple

from arcade.bots import hand_ins
from arcade.bots.hand_ins import HandIn, Student, looks_like_a_bot, named_student
from arcade.bots.languages import PYTHON, Language
from arcade.bots.mentions import Mentions, is_library
from arcade.bots.unpacking import Files, LeftOut, Listing, composed, is_zip, one_students_allowance
from arcade.engine.players import PERFECT, RANDOM
from arcade.engine.setup import AnySetup
from arcade.errors import BadInputError
from arcade.play.game_type import AnyGameType
from arcade.text import one_of, printable, quoted

_LONGEST_FILE_NAME = 200  # in bytes
NOTHING_TO_RUN = "nothing that this student handed in can be run"
_MOST_REASONS = 10  # of why there is no bot


class Entrant(NamedTuple):
    """A bot, before it is started. A built-in player has only a name, and so has a student who handed in no bot."""

    name: str
    main: str | None = None  # one of the files, and never in a sub-folder
    files: Mapping[str, Path] = {}  # by their names in its scratch copy
    language: Language | None = None
    remarks: tuple[str, ...] = ()
    is_missing: bool = False  # it forfeits every game


class Found(NamedTuple):
    """What a command's words stand for."""

    entrants: list[Entrant]
    left_out: list[LeftOut]


def file_name(label: str) -> str:
    """Returns a label made safe for a file or a folder. No two entrants share one, even if capitals are ignored.

    >>> file_name("Amy Lee/bot.py")
    'Amy-Lee-bot.py'
    """
    kept = (each if unicodedata.category(each)[0] in "LMN" or each in "_.()[]" else " " for each in label)
    name = "-".join("".join(kept).split()).strip(".-") or "bot"
    if len(name.encode()) > _LONGEST_FILE_NAME:
        return f"{name[: _LONGEST_FILE_NAME // 5]}-{zlib.crc32(name.encode()):08x}"
    return re.sub(r"(?i)^(con|prn|aux|nul|com\d|lpt\d)(?=\.|$)", r"\1_", name)  # Windows keeps these for devices


@contextmanager
def found_bots(words: Sequence[str], game_type: AnyGameType, setup: AnySetup) -> Iterator[Found]:
    """Gives each bot once, in order. Their files last until the block ends. Raises BadInputError if there is none."""
    built_in = [RANDOM, PERFECT, *(player.name for player in game_type.own_players(setup.rules))]
    with TemporaryDirectory(prefix="arcade-hand-ins-") as scratch:
        search = _Search(Path(scratch))
        for word in dict.fromkeys(words):
            if (name := word.lower().replace("-", " ")) in built_in:
                search.bots[name] = None
            elif os.path.exists(word):
                search.add(Path(word))
            else:
                raise BadInputError(f"there is no file {quoted(word)}, and the built-in players are {one_of(built_in)}")
        found = search.found()
        if not search.bots:
            reasons = "".join(f"; {file}: {reason}" for file, reason in found.left_out[:_MOST_REASONS])
            raise BadInputError(f"there is no bot in {printable(one_of(words))}{reasons}")
        yield found


class _Search:
    """The bots that have been found so far, by where each one's main file is, and what became of the other files."""

    def __init__(self, scratch: Path) -> None:
        self.bots: dict[str, HandIn | None] = {}  # a built-in player is there by its name, with None
        self._scratch = scratch
        self._places: dict[str, str] = {}  # each main file as the user would write it
        self._neighbours: set[str] = set()  # the names of bots that lie beside a file named on its own
        self._unused: dict[Path, LeftOut] = {}
        self._left_out: list[LeftOut] = []
        self._without_bots: dict[Student, list[str]] = {}  # each with why their files were not graded

    def add(self, path: Path) -> None:
        """Takes in a file, a folder or a zip."""
        if path.is_symlink() and path.is_file() and path.parent.resolve() not in path.resolve().parents:
            reason = "it is a symbolic link; name the file that it leads to"
            self._left_out.append(LeftOut(printable(str(path)), reason))
        elif named := named_student(composed(path.name)):
            student = named[0]

            def is_theirs(name: PurePosixPath) -> bool:
                owner = named_student(name.parts[0])
                return owner is not None and owner[0] == student

            listing = Listing(path.parent, Path(mkdtemp(dir=self._scratch)), is_theirs)
            self._take(listing, hand_ins.bots_among(listing.files))
        elif path.is_dir() or is_zip(path.name):
            listing = Listing(path, Path(mkdtemp(dir=self._scratch)))
            self._take(listing, hand_ins.bots_among(listing.files))
        else:
            main = PurePosixPath(composed(path.name))
            listing = Listing(path.parent, self._scratch, lambda name: name == main)
            bot = None
            if path.is_file() and os.access(path, os.R_OK):
                listing.files, listing.reasons = {main: path}, {}
                bot = hand_ins.bot_from(main, path, partial(self._files_beside, path))
            self._take(listing, [bot] if bot else [])

    def _files_beside(self, path: Path, mentions: Mentions) -> Files:
        """Returns the files that a lone bot asks for. It may lie anywhere, so no other folder is even looked into."""
        is_in_home = Path.home().is_relative_to(path.parent.resolve())

        def is_wanted(name: PurePosixPath) -> bool:
            file = path.parent / name
            if is_zip(name.name):
                return False
            if os.path.isdir(file):
                return mentions.has_folder(name.name) and (not is_in_home or (file / "__init__.py").is_file())
            return os.path.isfile(file) and os.access(file, os.R_OK) and mentions.has_file(name, file)

        files = Listing(path.parent, self._scratch, is_wanted).files
        self._neighbours |= {name.parts[0] for name, file in files.items() if looks_like_a_bot(name, file)}
        return hand_ins.shareable(files)

    def _take(self, listing: Listing, bots: list[HandIn]) -> None:
        names = {path: name for name, path in listing.files.items()}
        mains = [names[bot.files[bot.main]] for bot in bots]
        owners = hand_ins.owners([*listing.files, *listing.reasons], mains)
        with_bots = set()
        for name, bot in zip(mains, bots, strict=True):
            try:
                one_students_allowance().take(len(bot.files), sum(path.stat().st_size for path in bot.files.values()))
            except BadInputError as error:
                listing.reasons[name] = f"with the files that go with it, {error}"
                continue
            with_bots.add(owners.get(name))  # even if its language is missing, for which no student should get 0
            if not bot.language.missing_program():
                key = str(listing.source.resolve() / name)
                self.bots.setdefault(key, bot)
                self._places.setdefault(key, os.path.join(".", listing.source / name))
        self._left_out += listing.left_out()
        reasons = {name: hand_ins.why_not_a_bot(name, path) for name, path in listing.files.items()} | listing.reasons
        for name, path in listing.files.items():
            if name not in listing.reasons:
                self._unused[path] = LeftOut(printable(str(listing.source / name)), printable(reasons[name]))
        for name, student in owners.items():
            if student not in with_bots:
                self._without_bots.setdefault(student, []).append(printable(f"{name.name}: {reasons[name]}."))

    def found(self) -> Found:
        """Returns the bots with their labels, and every file that none of them uses."""
        bots = [bot for bot in self.bots.values() if bot]
        used = {path for bot in bots for path in bot.used}
        accounted_for = {left.file for path, left in self._unused.items() if path in used}
        unused = [left for left in self._unused.values() if left.file not in accounted_for]
        classmates = self._neighbours | {bot.student.name for bot in bots}
        students = [bot.student if bot else Student(key) for key, bot in self.bots.items()] + [*self._without_bots]
        namesakes = Counter(student.name.casefold() for student in students)
        taken = {file_name(key) for key, bot in self.bots.items() if not bot}

        def label(student: Student, place: str) -> str:
            """Namesakes go by their numbers or their paths, and failing that are counted."""
            name = student.name
            if namesakes[name.casefold()] > 1:
                name = f"{name} ({student.number})" if student.number else place
            return _unlike_the_others(printable(name), taken)

        entrants = []
        for key, bot in self.bots.items():
            if bot:
                main, files = hand_ins.scratch_copy(bot)
                name = label(bot.student, self._places[key])
                entrants.append(Entrant(name, main, files, bot.language, _remarks(bot, classmates)))
            else:
                entrants.append(Entrant(key))
        for student, reasons in self._without_bots.items():
            remarks = tuple(reasons[:_MOST_REASONS])
            entrants.append(Entrant(label(student, student.name), remarks=remarks, is_missing=True))
        return Found(entrants, sorted({*self._left_out, *unused}))


def _unlike_the_others(name: str, taken: set[str]) -> str:
    """Returns the name, with a number if its file's name is taken, and adds that to `taken`."""
    label, copies = name, count(2)
    while file_name(label).casefold() in taken:
        label = f"{name} ({next(copies)})"
    taken.add(file_name(label).casefold())
    return label


def _remarks(bot: HandIn, classmates: set[str]) -> tuple[str, ...]:
    """Returns a sentence for each other bot that this one asks for."""
    own = {part.partition(".")[0] for name in bot.files for part in name.parts} | {bot.student.name}
    remarks = []
    for classmate in sorted(classmates):
        module, dot, _ = classmate.partition(".")
        if module in own or classmate in own or not module:
            continue
        is_imported = module in bot.mentions.modules and not (bot.language is PYTHON and is_library(module))
        if is_imported or (dot and classmate in bot.mentions.paths):
            remarks.append(f"It asks for {printable(classmate)}, which is another bot, and is not given it.")
    for name, path in bot.files.items():
        is_helper = name != bot.main and path in bot.used and not name.name.startswith("_")
        if is_helper and bot.language is PYTHON and looks_like_a_bot(name, path):
            remarks.append(f"It uses {printable(str(name))}, which is a bot too, and is not graded on its own.")
    return tuple(remarks)
