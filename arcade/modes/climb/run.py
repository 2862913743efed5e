"""The functions that move a run on. They use the store, so they belong on a worker.

Each stores the run and returns it as stored, since another window may have got there first.
"""

import time
from dataclasses import replace
from functools import partial

from arcade.analysis.review import review
from arcade.engine.dice import SEED, Draws, daily_seed, fresh_seed
from arcade.engine.game import AnyGame
from arcade.engine.setup import AnySetup
from arcade.errors import BadInputError
from arcade.modes.climb import keeping
from arcade.modes.climb.keeping import CLIMB, LEVELS_TABLE, Kept, Ticket
from arcade.modes.climb.mode import check_choice, open_level
from arcade.modes.climb.mountains import Pick, climb_for, stage_text
from arcade.modes.climb.state import Phase, Result, Run, as_json, from_json, verdict_on
from arcade.play.account import Account
from arcade.play.history import finished_game
from arcade.store.mode_states import write_state
from arcade.store.scores import Standing
from arcade.store.store_file import Connection


def race_setup(account: Account, run: Run) -> AnySetup:
    """Returns the race that is due. Its dice depend only on the run, the mountain and the number of tries at it."""
    tries = sum(race.mountain == run.index for race in run.races)
    seed = Draws(run.dice_seed, f"climb dice/{run.index}/{tries}").between(SEED.low, SEED.high)
    label = f"{CLIMB} {run.week}" if run.week else CLIMB
    setup = account.catalog["race"].trusted_stage(stage_text(run.mountain, run.kit), label)
    return replace(setup, seed=seed, mode_state=run.ticket())


def has_tried_week(account: Account) -> bool:
    """Returns whether the player has begun their first try at this week's climb."""
    return keeping.first_try(account, keeping.this_week(account)) is not None


def current_run(account: Account) -> Run | None:
    """Returns the player's latest run, even if it is over. A race that has ended is counted first."""
    kept = keeping.load(account)
    if kept is None:
        return None
    run = from_json(kept.run)
    if kept.ticket and (judged := _with_race_judged(account, run, kept.ticket)) != run:
        return _stored(account, judged)
    return run


def begin_run(account: Account, level: int | None = None, seed: int | None = None, is_weekly: bool = False) -> Run:
    """Begins a run, unless one is unfinished. Raises BadInputError if this player may not begin it."""
    check_choice(account, level, seed, is_weekly)
    if is_weekly and account.is_guest():
        raise BadInputError("the weekly climb needs an identity: connect with an SSH key")
    latest = current_run(account)
    if latest and not latest.is_over:
        is_another_week = is_weekly and latest.week != keeping.this_week(account)
        if is_another_week or level not in (None, latest.level) or seed not in (None, latest.seed):
            account.notices.append("You have an unfinished climb. Finish it or give it up, to begin another.")
        return latest
    week, why_unranked = "", ""
    if is_weekly:
        week = keeping.this_week(account)
        level, seed = 1, daily_seed(f"{week}/climb", account.venue.secret)
        dice_seed = daily_seed(f"{week}/climb dice", account.venue.secret)
        if has_tried_week(account):  # practice with the real dice would let a friend rehearse
            why_unranked, dice_seed = "you have had this week's try", fresh_seed()
    elif seed is not None:
        level, why_unranked, dice_seed = level or 1, "you chose its seed", seed
    else:
        level = level or open_level(account)
        seed = dice_seed = fresh_seed()
    run = Run(
        key=f"{fresh_seed():x}",
        climb=climb_for(seed, level),
        dice_seed=dice_seed,
        step=latest.step if latest else 0,
        week=week,
        why_unranked=why_unranked,
        is_first_try=is_weekly and not why_unranked,
    )
    return _stored(account, run)


def take_gift(account: Account, run: Run, choice: int, target: int | None = None) -> Run:
    """Takes one of the gifts on offer. It is stored before its worth can be seen."""
    if run.phase is not Phase.CAMP:
        return run
    return _stored(account, run.with_gift(Pick(run.mountain.offer[choice], target)))


def go_on(account: Account, run: Run) -> Run:
    """Goes on from the worth of the gifts, or from the verdict on a race."""
    if run.phase not in (Phase.WORTH, Phase.AFTER_RACE):
        return run
    return _stored(account, run.moved_on())


def give_up(account: Account) -> Run | None:
    """Ends the player's run where it stands. One whose last race has decided it ends as it would have."""
    run = current_run(account)
    if run and run.phase is Phase.AFTER_RACE:
        run = go_on(account, run)
    if run is None or run.is_over:
        return run
    return _stored(account, replace(run, phase=Phase.GIVEN_UP))


def _with_race_judged(account: Account, run: Run, ticket: Ticket) -> Run:
    """Returns the run with the result of the race that was due, if that has ended."""
    entry, in_memory = account.library.first_with_state(ticket), keeping.race_in_memory(account, ticket)
    if entry and entry.outcome:
        return _after(account, run, finished_game(account, entry.id), entry.took_hint, entry.id)
    if in_memory and in_memory.game.is_over():  # which the store has not taken
        return _after(account, run, in_memory.game, in_memory.advantages.took_hint, None)
    return run


def _after(account: Account, run: Run, game: AnyGame, took_hint: bool, game_id: int | None) -> Run:
    found = review(game, account.catalog[game.rules.name].coach(game.rules))
    mistakes = abs(found.mistakes)
    result = Result(run.index, verdict_on(found.result, found.par, mistakes), found.par, mistakes, game_id)
    if run.is_ranked and took_hint:
        run = replace(run, why_unranked="you took a hint")
    if run.is_ranked and run.week not in ("", keeping.this_week(account)):
        run = replace(run, why_unranked="its week is over")
    return replace(run, phase=Phase.AFTER_RACE, races=(*run.races, result))


def _stored(account: Account, run: Run) -> Run:
    run = replace(run, step=run.step + 1)
    mountain = None if run.is_over else run.index + 1
    ticket = run.ticket() if run.phase is Phase.RACE else None
    is_in_week = run.week == keeping.this_week(account)
    keeping.save(account, Kept(run.step, time.time(), mountain, ticket, as_json(run)), partial(_count, run, is_in_week))
    if account.is_guest() and _opens_level(run):
        account.memory[LEVELS_TABLE] = max(run.level, keeping.highest_level(account))
    kept = keeping.load(account)
    assert kept is not None
    return from_json(kept.run)


def _opens_level(run: Run) -> bool:
    return run.is_ranked and run.climbed == len(run.climb.mountains)


def _count(run: Run, is_in_week: bool, db: Connection, owner: int) -> None:
    """Puts the run in the score tables. A weekly one keeps the place that it had when its week ended."""
    if _opens_level(run):
        Standing(db, owner, LEVELS_TABLE).count_best(run.level)
    if run.is_first_try and is_in_week:
        so_far = {"climbed": run.climbed, "points_lost": run.points_lost, "is_over": run.is_over}
        write_state(db, owner, CLIMB, run.week, so_far)
        standing = Standing(db, owner, keeping.weekly_table(run.week))
        if not run.is_ranked:
            standing.withdraw()
        elif run.races:
            standing.set_climbed(run.climbed, run.points_lost)
