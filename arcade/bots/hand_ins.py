"""Sorts a class's files into bots: whose each file is, which one is run, and which others it gets."""

import posixpath
import re
from collections import defaultdict
from collections.abc import Callable
from pathlib import Path, PurePosixPath
from typing import NamedTuple

from arcade.bots.languages import JAVA, PYTHON, SUFFIXES, Language, java_file_name, language_of, text_of
from arcade.bots.mentions import Mentions, is_library
from arcade.bots.unpacking import Files, is_zip

# "Amy Lee_4021_assignsubmission_file" is a folder, or else the file's own name follows it.
_MOODLE = re.compile(r"(?P<name>.+?)(?:_(?P<number>\d+))?_assignsubmission_[a-z]+_?(?P<file>.*)")
# "leeamy_LATE_4021_88317_bot.py" has the student's number and then the file's.
_CANVAS = re.compile(r"(?P<name>[^\s.]+?)(?:_LATE)?_(?P<number>\d+)_[1-9]\d{2,}_(?P<file>.+)")
_CANVAS_ANONYMOUS = re.compile(r"(?:LATE_)?(?P<name>anon_(?P<number>[A-Za-z0-9]+))_\d+_(?P<file>.+)")
_SCHEMES = (_MOODLE, _CANVAS_ANONYMOUS, _CANVAS)
_TEST = re.compile(r"tests?(_.*)?|.*(_test|Test|\.test)")

_REASONS = {
    (".ipynb",): "it is a notebook; export it as a .py file",
    (".c", ".h", ".cpp", ".cc", ".cs", ".go", ".rs", ".kt", ".ts"): "it must be compiled first; hand in the program",
    (".class", ".jar", ".pyc"): "it is compiled code; hand in its source",
    (".rar", ".7z", ".tar", ".gz", ".tgz"): "only a zip is unpacked; unpack this by hand",
}


class Student(NamedTuple):
    """Whose a file is. The number tells apart two of one name."""

    name: str
    number: str = ""


class HandIn(NamedTuple):
    """One bot. Its names are those of the listing that it was found in."""

    student: Student
    main: PurePosixPath
    language: Language
    files: Files  # everything that it gets
    mentions: Mentions
    used: set[Path]  # the files that its code asks for


def named_student(file_name: str) -> tuple[Student, str] | None:
    """Returns the student and the file's own name, which is never "..", if Moodle or Canvas named the file.

    >>> named_student("leeamy_LATE_4021_88317_bot.py")
    (Student(name='leeamy', number='4021'), 'bot.py')
    """
    for scheme in _SCHEMES:
        if found := scheme.fullmatch(file_name):
            return Student(found["name"], found["number"] or ""), re.sub(r"^\.", "_.", found["file"])
    return None


def owners(names: list[PurePosixPath], mains: list[PurePosixPath]) -> dict[PurePosixPath, Student]:
    """Returns whose each file is, where that is known even if the student has no bot. `mains` are the bots' files.

    Moodle or Canvas may have named it. Or, if the bots are all in folders side by side, each folder is a student's.
    """
    found = {name: named[0] for name in names for part in name.parts if (named := named_student(part))}
    if found or len(mains) < 2:
        return found
    top = PurePosixPath(posixpath.commonpath(mains))
    if all(main.parent != top for main in mains):
        for name in (name for name in names if top in name.parents):
            folder, *inside = name.relative_to(top).parts
            if (inside or is_zip(folder)) and not folder.startswith("_") and folder != "node_modules":
                found[name] = _student_with_folder(folder)
    return found


def _student_with_folder(folder: str) -> Student:
    return Student(folder[: -len(".zip")] if is_zip(folder) else folder)


def without_txt(name: PurePosixPath) -> PurePosixPath:
    """Returns bot.py for bot.py.txt, which is what Notepad makes of that name."""
    is_disguised = name.suffix.lower() == ".txt" and PurePosixPath(name.stem).suffix.lower() in SUFFIXES
    return name.with_suffix("") if is_disguised else name


def _language(name: PurePosixPath, path: Path) -> Language | None:
    """Returns the language of a file that could be run as a bot."""
    if "node_modules" in name.parts or name.name == "__init__.py":
        return None
    return language_of(without_txt(name).name, path)


def looks_like_a_bot(name: PurePosixPath, path: Path) -> bool:
    """Returns whether a file has what a bot has and a helper lacks, such as a `choose` function."""
    language = _language(name, path)
    return bool(language and language.sign_of_a_bot.search(text_of(path).replace("\r", "\n")))


def why_not_a_bot(name: PurePosixPath, path: Path) -> str:
    """Returns what to tell the teacher about a file that was not graded, and that no bot asks for."""
    language = _language(name, path)
    if language and (program := language.missing_program()):
        return f"it needs {program}, which is not installed"
    if language:
        return "it is not the main file of a bot, and no bot imports it"
    reasons = (reason for suffixes, reason in _REASONS.items() if name.suffix.lower() in suffixes)
    return next(reasons, "it is not a bot, and no bot names it")


def bot_from(main: PurePosixPath, path: Path, files_near: Callable[[Mentions], Files]) -> HandIn | None:
    """Returns a file as a bot, with the files near it that it asks for, and those that they ask for in turn.

    Returns None if the file is in no language that can be run.
    """
    language = _language(main, path)
    if not language:
        return None
    mentions, files = Mentions(path, language), {main: path}
    while True:
        near = files_near(mentions)
        asked = {name: file for name, file in near.items() if mentions.has_file(without_txt(name), file)}
        new = {name: file for name, file in asked.items() if file not in files.values()}
        if not new:
            return HandIn(Student(main.name), main, language, files, mentions, set(files.values()))
        files |= new
        for name, file in new.items():
            mentions.follow(without_txt(name), file)


def shareable(files: Files) -> Files:
    """Returns the files that any loose bot may be given, which leaves out other bots and libraries' namesakes."""
    shared = {}
    for name, path in files.items():
        hides_a_library = without_txt(name).suffix == ".py" and is_library(name.parts[0].partition(".")[0])
        is_a_bot = not name.name.startswith("_") and (looks_like_a_bot(name, path) or name.suffix == ".ipynb")
        if not (hides_a_library or is_a_bot):
            shared[name] = path
    return shared


def _own_bot(name: PurePosixPath, files: Files) -> HandIn | None:
    return bot_from(name, files[name], lambda _: _seen_from(name, files))


def _can_play(bot: HandIn) -> bool:
    """Returns whether it has what a bot needs. `choose` must be in the main file, but any file may read input."""
    names = [bot.main] if bot.language in (PYTHON, JAVA) else bot.files
    return any(looks_like_a_bot(name, bot.files[name]) for name in names)


def _likeliest_bots(files: Files) -> list[HandIn]:
    """Returns the bot among one student's files, or several if nothing says which is meant."""
    bots = [bot for name in files if (bot := _own_bot(name, files))]

    def is_called_bot(bot: HandIn) -> bool:
        return without_txt(bot.main).stem.lower() == "bot"

    signs: list[Callable[[HandIn], bool]] = [
        lambda bot: not _TEST.fullmatch(bot.main.stem),
        _can_play,
        lambda bot: bot.language is PYTHON and is_called_bot(bot),
        lambda bot: not any(files[bot.main] in other.used for other in bots if other is not bot),
        lambda bot: bot.language in SUFFIXES.values(),
        is_called_bot,
    ]
    for sign in signs:  # the strongest comes first, and one that no file has is passed over
        bots = [bot for bot in bots if sign(bot)] or bots
    return bots


def _students_bots(student: Student, files: Files) -> list[HandIn]:
    """Returns one student's bots, each with the student's other files."""
    bots = _likeliest_bots(files)
    mains = {files[bot.main] for bot in bots}
    finished = []
    for bot in bots:
        # It gets even the files that it does not seem to ask for, except Java, which would all have to compile.
        own = {
            name: path
            for name, path in _seen_from(bot.main, files).items()
            if path in bot.used or not (path in mains or without_txt(name).suffix == ".java")
        }
        used = bot.used | {path for name, path in own.items() if "node_modules" in name.parts}
        label = student.name if len(bots) == 1 else f"{student.name}/{bot.main.name}"
        main = PurePosixPath(bot.main.name)
        finished.append(bot._replace(student=Student(label, student.number), main=main, files=own, used=used))
    return finished


def _seen_from(main: PurePosixPath, files: Files) -> Files:
    """Returns a student's files, named from the main file's folder. Those above it come down to join it."""
    seen: Files = {}
    for name in sorted(files, key=lambda name: not name.is_relative_to(main.parent)):
        nearest = next(folder for folder in main.parents if folder in name.parents)
        seen.setdefault(name.relative_to(nearest), files[name])
    return seen


def _with_original_names(files: Files) -> Files:
    """Canvas calls a second upload of helper.py helper-1.py. This undoes that, unless the code uses the longer name."""
    code = "".join(text_of(path) for name, path in files.items() if _language(name, path))
    restored: Files = {}
    for name, path in files.items():
        original = PurePosixPath(re.sub(r"^([^/]+)-\d+((?:\.\w+)+)$", r"\1\2", str(name)))
        is_taken = original in files or original in restored
        restored[name if is_taken or name.stem in code else original] = path
    return restored


def _folders(files: Files) -> dict[str, Files]:
    folders: dict[str, Files] = defaultdict(dict)
    for name, path in files.items():
        if len(name.parts) > 1:
            folders[name.parts[0]][PurePosixPath(*name.parts[1:])] = path
    return folders


def _holds_a_class(files: Files, is_alone: bool) -> bool:
    """Returns whether a folder is wrapped around the hand-ins, and is not one student's."""
    tops = {name.parts[0] for name, path in files.items() if looks_like_a_bot(name, path)}
    if 2 * sum(named_student(top) is not None for top in tops) > len(tops):
        return True
    if not is_alone:
        return False
    if len(tops) == 1:
        return _holds_a_class(_folders(files).get(tops.pop(), {}), is_alone)
    return len(tops) > 1


def bots_among(files: Files) -> list[HandIn]:
    """Returns every bot among a class's files."""
    students: dict[Student, Files] = defaultdict(dict)
    others: Files = {}
    for name, path in files.items():
        if named := named_student(name.parts[0]):
            student, rest = named
            students[student][PurePosixPath(rest, *name.parts[1:]) if rest or name.parts[1:] else name] = path
        else:
            others[name] = path
    bots = [bot for student, own in students.items() for bot in _students_bots(student, _with_original_names(own))]
    return bots + _unnamed_bots(others, may_be_wrapped=not students)


def _unnamed_bots(files: Files, may_be_wrapped: bool) -> list[HandIn]:
    """Returns a bot for each loose file, and for each folder, unless that only helps the loose files."""
    folders = _folders(files)
    with_bots = {name.parts[0] for name, path in files.items() if looks_like_a_bot(name, path)}
    students = {top for top in with_bots if top in folders and not top.startswith("_")}
    shared = shareable({name: path for name, path in files.items() if name.parts[0] not in students})
    loose = [
        bot
        for name, path in files.items()
        if len(name.parts) == 1 and not name.name.startswith("_") and (bot := bot_from(name, path, lambda _: shared))
    ]
    helpers = {path for bot in loose for name, path in bot.files.items() if name != bot.main}
    bots = [bot for bot in loose if files[bot.main] not in helpers]
    for folder, inside in folders.items():
        if folder.startswith("_") or folder == "node_modules" or helpers.intersection(inside.values()):
            continue
        if not named_student(folder) and _holds_a_class(inside, is_alone=may_be_wrapped and with_bots == {folder}):
            bots += bots_among(inside)
        else:
            bots += _students_bots(_student_with_folder(folder), inside)
    return bots


def scratch_copy(bot: HandIn) -> tuple[str, dict[str, Path]]:
    """Returns the name of the main file in the bot's copy, and every file by its name there."""
    main = _name_in_copy(bot, without_txt(bot.main), bot.files[bot.main])
    if bot.language is PYTHON and is_library(main.stem):
        main = main.with_stem(f"{main.stem}_bot")
    copy = {str(main): bot.files[bot.main]}
    for name, path in bot.files.items():
        if name != bot.main:
            copy.setdefault(str(_name_in_copy(bot, name, path)), path)
    return str(main), copy


def _name_in_copy(bot: HandIn, name: PurePosixPath, path: Path) -> PurePosixPath:
    if name.name not in bot.mentions.paths:
        name = without_txt(name)
    if name.suffix.lower() == ".java":
        return name.with_name(java_file_name(path) or f"{name.stem}.java")
    return name
