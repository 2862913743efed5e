"""The bots command, and a game's --bot: which bots play, and how."""

import sys
from argparse import Namespace
from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager
from dataclasses import replace
from itertools import permutations
from pathlib import Path

from arcade.bots import feedback
from arcade.bots.confinement import why_unconfined
from arcade.bots.entrants import Entrant, file_name, found_bots
from arcade.bots.play import Bot, Trial, play
from arcade.bots.side_by_side import exit_on_signals
from arcade.bots.versus import pair_folder
from arcade.cli.common import is_agreed, setup_from, show_aside
from arcade.cli.grading import report_grades, report_versus
from arcade.cli.parser import BOT_GAMES, MOVE_SECONDS
from arcade.engine.dice import fresh_seed
from arcade.engine.game import AnyGame
from arcade.engine.players import PERFECT
from arcade.engine.setup import AnySetup
from arcade.errors import ArcadeError, BadInputError
from arcade.play.catalog import Catalog
from arcade.play.game_type import AnyGameType
from arcade.play.route import Routes
from arcade.progress_bar import progress_bar
from arcade.store.files import is_missing, make_folder

_SHORT_SEEDS = 10**9  # a spreadsheet would round a longer seed
_INTERRUPTED = 130  # the exit status after Ctrl-C


def _setup(arguments: Namespace, catalog: Catalog, game_type: AnyGameType, seats: int, is_graded: bool) -> AnySetup:
    """Returns the stage, or else the first way to play that fits the flags and has that many seats for bots."""
    if "stage" in arguments:
        setup = setup_from(arguments, catalog, game_type.name)
        if len(setup.players) < seats:
            reason = "only one side has choices" if setup.players else "nobody chooses"
            raise BadInputError(f"in this stage, {reason}")
        return setup
    given = {option.name: getattr(arguments, option.name) for option in game_type.options if option.name in arguments}
    for mode in game_type.modes:
        fits = all(mode.options[way.name] == given.get(way.name, mode.options[way.name]) for way in game_type.ways)
        is_usual = all(way.name in given or mode.options[way.name] == way.default for way in game_type.ways[1:])
        has_opponent = all(player.name == PERFECT for player in mode.opponents()) if is_graded else is_usual
        if fits and has_opponent and len(mode.people) == seats:
            return game_type.setup({**mode.options, **given})
    if seats > 1:
        raise BadInputError("--versus is for a game in which both sides choose, and it swaps the sides itself")
    if is_graded:
        raise BadInputError("a bot plays one side, against the perfect opponent")
    raise BadInputError("a bot plays one side")


@contextmanager
def _entrants(words: Sequence[str], game_type: AnyGameType, setup: AnySetup) -> Iterator[list[Entrant]]:
    """Gives the bots that a command names. Files that are not graded are named on standard error."""
    exit_on_signals()
    with found_bots(words, game_type, setup) as found:
        show_aside(f"arcade: not graded: {file}: {reason}" for file, reason in found.left_out)
        yield found.entrants


def _is_trusted(arguments: Namespace, entrants: Sequence[Entrant]) -> bool:
    """Returns whether the bots run unconfined. Raises ArcadeError if they must, and the user has not agreed."""
    if getattr(arguments, "trust", False):
        return True
    obstacle = why_unconfined() if any(entrant.main for entrant in entrants) else None
    if obstacle is None:
        return False
    danger = f"bots cannot be confined here ({obstacle}), so one could read, change or delete your files"
    if not (sys.stdin and sys.stdin.isatty() and sys.stderr.isatty()):
        raise ArcadeError(f"{danger}; to run them all the same, add --trust")
    show_aside([f"arcade: {danger}."])
    if not is_agreed("Run them with all your rights?"):
        raise ArcadeError("no bot was run")
    return True


def bots_game(arguments: Namespace, catalog: Catalog) -> AnyGame:
    """Returns the game that --bot asks for, played to its end. Raises ArcadeError if the bot fails."""
    game_type = catalog[arguments.command]
    if getattr(arguments, "daily", False):
        raise BadInputError("the daily game is for people, so it takes no --bot")
    setup = _setup(arguments, catalog, game_type, seats=1, is_graded=False)
    seed = getattr(arguments, "seed", fresh_seed())
    with _entrants([arguments.bot], game_type, setup) as entrants:
        if len(entrants) > 1:
            raise BadInputError(f"--bot takes one bot, and {arguments.bot} holds {len(entrants)}")
        trial = Trial(game_type, setup, 1, seed, MOVE_SECONDS, _is_trusted(arguments, entrants))
        with closing(Bot(entrants[0], trial)) as bot:
            played = play(setup, seed, {setup.side: bot})
    if crash := played.crash:
        show_aside([*feedback.crash_lines(crash), f"To repeat this game, use --seed {seed}."])
        raise ArcadeError(f"the bot forfeits at its choice {crash.choice}: {crash.cause}")
    show_aside(feedback.quoted_block(f"What {bot.name} printed:", played.output))
    return played.game


def bots(arguments: Namespace, routes: Routes) -> int:
    """Grades bots, or plays them against each other."""
    game_type = routes.catalog[arguments.game]
    seats = 2 if arguments.versus else 1
    setup = replace(_setup(arguments, routes.catalog, game_type, seats, is_graded=True), seed=None)
    games = getattr(arguments, "games", BOT_GAMES)
    seed = getattr(arguments, "seed", fresh_seed() % _SHORT_SEEDS)
    with _entrants(arguments.bots, game_type, setup) as entrants:
        if arguments.versus and len(entrants) < 2:
            raise BadInputError("--versus needs at least two bots")
        is_trusted = _is_trusted(arguments, entrants)
        if arguments.save:
            _refuse_to_overwrite(arguments.save, [entrant.name for entrant in entrants], arguments.versus)
        trial = Trial(game_type, setup, games, seed, arguments.move_time, is_trusted, arguments.save)
        with progress_bar("Solving") as progress:
            game_type.solutions.coach(setup.rules, progress)
        report = report_versus if arguments.versus else report_grades
        is_whole = report(arguments, trial, entrants)
    return 0 if is_whole else _INTERRUPTED


def _refuse_to_overwrite(folder: Path, names: Sequence[str], is_versus: bool) -> None:
    wanted = [file_name(name) for name in names]
    if is_versus:
        wanted += [pair_folder(first, second) for first, second in permutations(names, 2)]
    if len({name.casefold() for name in wanted}) < len(wanted):
        raise BadInputError("two of the bots' names would share a folder; rename one")
    for name in wanted:
        if not is_missing(folder / name):
            raise BadInputError(f"{folder / name} is there already; give --save another folder")
    make_folder(folder)
