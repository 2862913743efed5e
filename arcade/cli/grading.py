"""Runs a class's games, and reports them: on the screen, as rows, and in each bot's own files."""

import sys
from argparse import Namespace
from collections.abc import Sequence
from contextlib import closing, suppress
from functools import partial
from hashlib import sha256
from itertools import combinations
from pathlib import Path
from typing import TypeVar

from arcade.bots import feedback, reports
from arcade.bots.entrants import Entrant, file_name
from arcade.bots.grading import Grade, grade_one
from arcade.bots.play import Trial
from arcade.bots.side_by_side import Job, as_finished
from arcade.bots.versus import Standing, play_pair, standings
from arcade.cli.common import show, show_aside, show_json
from arcade.cli.parser import MOVE_SECONDS
from arcade.cli.spreadsheet import show_rows, wants_rows
from arcade.engine.record import write_replay
from arcade.errors import ArcadeError
from arcade.play.route import flag_name
from arcade.progress_bar import progress_bar
from arcade.store.files import write_whole
from arcade.store.home import bot_folder
from arcade.system.processes import command_line
from arcade.text import counted
from arcade.ui.prompts import as_text

T = TypeVar("T")

_SHARES = ("won", "won_low", "won_high", "chance", "chance_low", "chance_high", "par")


def _run_jobs(jobs: Sequence[Job[T]], trial: Trial) -> list[T]:
    """Returns the jobs' results, in order. After Ctrl-C, these are the ones that had finished, if any had."""
    results: dict[int, T] = {}
    try:
        with progress_bar("Playing") as progress, closing(as_finished(jobs, trial.games, progress)) as arrivals:
            for place, result in arrivals:
                results[place] = result
    except KeyboardInterrupt:
        if not results:
            raise
    except OSError as error:  # or a bot's broken pipe would pass for the end of our own output, and so for success
        raise ArcadeError(f"the bots could not be run: {error.strerror or error}") from None
    return [results[place] for place in sorted(results)]


def report_grades(arguments: Namespace, trial: Trial, entrants: Sequence[Entrant]) -> bool:
    """Grades the bots and reports. Returns whether all of them were graded."""
    grades = sorted(_run_jobs([partial(grade_one, trial, each) for each in entrants], trial), key=Grade.rank)
    title = f"{trial.game_type.title_of(trial.setup)}, as the {trial.setup.side}"
    heading = f"{title}: {counted(trial.games, 'game')} each, seed {trial.seed}"
    replays, details = _costliest_replays(trial, grades), []
    for grade in grades:
        replay = replays.get(grade.name)
        _save_page(trial, grade.name, heading, feedback.grade_page(grade, trial, replay))
        details += feedback.forfeit_lines(grade.name, grade.track_record)
        details += feedback.costliest_lines(grade, trial, replay)
    if not (arguments.json or arguments.csv):
        show([heading, "", *reports.grade_lines(grades, trial)])
    if arguments.json:
        show_json([reports.grade_row(grade, trial) for grade in grades])
    elif wants_rows(arguments):
        show_rows(arguments, *reports.grade_sheet(grades, trial), _SHARES)
    _close_report(arguments, trial, grades, details)
    graded = {grade.name for grade in grades}
    show_aside(f"arcade: not graded: {each.name}: stopped by Ctrl-C" for each in entrants if each.name not in graded)
    return len(grades) == len(entrants)


def report_versus(arguments: Namespace, trial: Trial, entrants: Sequence[Entrant]) -> bool:
    """Plays every pair and reports. Returns whether all of them played."""
    jobs = [partial(play_pair, trial, pair) for pair in combinations(entrants, 2)]
    pairs = _run_jobs(jobs, trial)
    table, title, details = standings(entrants, pairs), trial.game_type.title_of(trial.setup), []
    heading = f"{title}: {counted(trial.games, 'game')} each way for each pair, seed {trial.seed}"
    for standing in table:
        _save_page(trial, standing.name, heading, feedback.standing_page(standing, trial))
        details += feedback.forfeit_lines(standing.name, standing.track_record)
    if not (arguments.json or arguments.csv):
        show([heading, "", *reports.versus_lines(table)])
    if arguments.json:
        show_json([reports.standing_row(standing, trial) for standing in table])
    elif wants_rows(arguments):
        show_rows(arguments, reports.PAIR_COLUMNS, reports.pair_rows(table, trial), _SHARES)
    _close_report(arguments, trial, table, details)
    if len(pairs) < len(jobs):
        show_aside([f"arcade: stopped by Ctrl-C, after {len(pairs)} of {len(jobs)} pairs had played"])
    return len(pairs) == len(jobs)


def _close_report(arguments: Namespace, trial: Trial, results: Sequence[Grade | Standing], details: list[str]) -> None:
    """Says what follows the figures. Beside JSON or CSV, that goes to standard error."""
    remarks = [f"{result.name}: {remark}" for result in results for remark in feedback.remarks(result, trial)]
    ending = [f"To repeat this run: {_command_to_repeat(arguments, trial)}"]
    if trial.folder:
        details = []
        ending.append(f"Each bot's feedback is in {trial.folder / 'BOT' / 'feedback.txt'}")
    if not (arguments.json or arguments.csv):
        show([*remarks, *details, "", *ending])
    elif sys.stderr.isatty():
        show_aside([*remarks, *ending])
    else:  # the rows already say all but this
        show_aside(f"{result.name}: {remark}" for result in results for remark in result.remarks)


def _command_to_repeat(arguments: Namespace, trial: Trial) -> str:
    """Returns the command, with all that bears on the grades spelled out."""
    words = ["arcade", "bots", arguments.game]
    words += [f"./{word}" if word.startswith("-") else word for word in arguments.bots]
    for option in trial.game_type.options:
        if option.name in arguments:
            value = getattr(arguments, option.name)
            words += [flag_name(option)] if value is True else [flag_name(option), str(value)]
    if "stage" in arguments:
        words += ["--stage", arguments.stage]
    if arguments.versus:
        words.append("--versus")
    if arguments.trust:
        words.append("--trust")
    if trial.move_seconds != MOVE_SECONDS:
        words += ["--move-time", f"{trial.move_seconds:g}"]
    return command_line([*words, "--games", str(trial.games), "--seed", str(trial.seed)])


def _save_page(trial: Trial, name: str, heading: str, lines: list[str]) -> None:
    if trial.folder:
        page = as_text([f"Feedback for {name}", heading, "", *lines])
        write_whole(trial.folder / file_name(name) / "feedback.txt", page.encode())


def _costliest_replays(trial: Trial, grades: Sequence[Grade]) -> dict[str, Path | None]:
    """Returns the file of the game with each bot's costliest choice, by the bot's name.

    Without --save they go in the arcade's home, if that can be written. Their folder is named for what it holds, so
    one run never overwrites another's games, and a repeated run takes no more room.
    """
    blunders = {grade.name: grade.costliest for grade in grades if grade.costliest}
    if trial.folder:
        return {name: trial.replay_path(file_name(name), blunder.game_number) for name, blunder in blunders.items()}
    texts = {name: write_replay(blunder.record).encode() for name, blunder in blunders.items()}
    folder = bot_folder() / sha256(b"".join(texts.values())).hexdigest()[:10]
    kept: dict[str, Path | None] = {}
    with suppress(OSError):
        for name, text in texts.items():
            path = folder / f"{file_name(name)}.json"
            write_whole(path, text)
            kept[name] = path
    return kept
