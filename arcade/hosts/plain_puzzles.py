"""Puzzles in plain mode."""

from arcade.hosts.prompts import Prompts
from arcade.narration.review import puzzle_lines, puzzle_task
from arcade.session.puzzles import Puzzle, PuzzleSet


async def solve_puzzles(prompts: Prompts, puzzles: PuzzleSet) -> None:
    """Sets puzzles until there are no more."""
    upcoming = prompts.account.workers.solve.submit(puzzles.find_next)
    while not puzzles.is_over() and (puzzle := await prompts.wait(upcoming)):
        await _set(prompts, puzzles, puzzle)
        upcoming = prompts.account.workers.solve.submit(puzzles.find_next)
    await prompts.say("", puzzles.ending())


async def _set(prompts: Prompts, puzzles: PuzzleSet, puzzle: Puzzle) -> None:
    account, view = prompts.account, puzzle.match().view
    cabinet = account.catalog[puzzle.setup.rules.name]
    narrator = cabinet.narrator(puzzle.setup, account.settings.words)
    await prompts.say("", f"{puzzles.title}: {cabinet.title_of(puzzle.setup)}. {puzzle_task(narrator, view)}")
    await prompts.say(*narrator.ground(), *narrator.recap(view), *narrator.question(view))
    while (move := await prompts.ask_for_move(narrator, view)) is None:
        await prompts.say("A puzzle has no hints. Type help for the rules.")
    await prompts.load(puzzles.store, puzzle, puzzles.note_answer(puzzle, move))
    verdict, *moves, reason = puzzle_lines(narrator, view, puzzle.worths, puzzle.ranking(), move)
    await prompts.say(verdict, *(f"  {line}" for line in moves), reason, f"So far: {puzzles.tally()}.")
