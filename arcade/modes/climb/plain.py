"""The Climb in lines: a run in plain mode, and the guide's way up."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from textwrap import wrap
from typing import Any

from arcade.modes.climb import words
from arcade.modes.climb.gifts import Kit, KitDie, faces_text
from arcade.modes.climb.mode import GIVE_UP
from arcade.modes.climb.mountains import Mountain, Pick, chance, climb_for, stage_text
from arcade.modes.climb.run import begin_run, current_run, give_up, go_on, race_setup, take_gift
from arcade.modes.climb.state import Phase, Run
from arcade.narration.narrator import LINE_WIDTH, not_an_answer
from arcade.play.route import OddsReport
from arcade.screens.plain_session import PlainSession
from arcade.text import counted

_COMMANDS = f"You can also type look 3 to see mountain 3, {GIVE_UP}, or quit to go on later."


async def play_climb(
    plain: PlainSession,
    level: int | None = None,
    seed: int | None = None,
    is_weekly: bool = False,
    gives_up: bool = False,
    raced_in: str = "",
) -> None:
    """Goes on with the unfinished run, or begins one. Each race's ending leads back here, with its run's key."""
    account, submit = plain.account, plain.account.workers.solve.submit
    if raced_in:
        latest = await submit(current_run, account)
        if latest is None or latest.is_over or latest.key != raced_in:
            return  # that run was given up, so the race was only practice
    run = await submit(give_up, account) if gives_up else None
    run = run or await submit(begin_run, account, level, seed, is_weekly)
    if run.phase is Phase.CAMP and not run.picks:
        await plain.say(words.title(run), "", *_wrapped(*words.RULES), "", *_range_lines(run), _COMMANDS)
    while not run.is_over:
        if run.phase is Phase.RACE:
            await plain.say("", f"{words.standing_line(run)}.")
            await plain.start(race_setup(account, run))
            return
        if run.phase is Phase.CAMP:
            run = await _camp(plain, run)
            continue
        if run.phase is Phase.WORTH:
            await plain.say(*await submit(_worth_lines, run))
        else:
            await plain.say("", *_wrapped(words.result_line(run)))
        run = await submit(go_on, account, run)
    await plain.say("", *_wrapped(*words.ending_lines(run), _kit_line(run.kit)))
    if share := words.share_lines(run):
        await plain.say("", "To paste to friends:", *share)


async def _camp(plain: PlainSession, run: Run) -> Run:
    account, offer = plain.account, run.mountain.offer
    await plain.say("", f"{words.standing_line(run)}.", *_mountain_lines(plain, run.mountain, run.kit))
    await plain.say(*_wrapped(_kit_line(run.kit)), "", "Take one gift:")
    choice = await _ask_number(plain, run, "Gift", [f"{gift.name}. {gift.about}" for gift in offer])
    target = None
    if choice is not None and (targets := offer[choice].targets(run.kit)):
        await plain.say("Which die does it replace?" if offer[choice].kind == "die" else "Which die is it for?")
        which = await _ask_number(plain, run, "Which", [_die_text(run.kit.dice[place]) for place in targets])
        if which is None:
            choice = None
        else:
            target = targets[which]
    if choice is None:
        return await account.workers.solve.submit(give_up, account) or run
    return await account.workers.solve.submit(take_gift, account, run, choice, target)


async def _ask_number(plain: PlainSession, run: Run, prompt: str, options: Sequence[str]) -> int | None:
    """Returns the place of the option that is chosen, or None if the player gives up."""
    places = {str(place + 1): place for place in range(len(options))}
    views = {f"look {number}": mountain for number, mountain in enumerate(run.climb.mountains, start=1)}
    await plain.say(*(f"{number:>3}. {options[place]}" for number, place in places.items()))
    while (answer := await plain.ask(prompt)) not in places:
        if answer == GIVE_UP:
            return None
        if answer in views:
            await plain.say(*_mountain_lines(plain, views[answer], run.kit))
        elif answer == "hint":
            await plain.say("There are no hints at camp. The coach says what each gift was worth once you choose.")
        elif answer in ("help", "?", "look"):
            await plain.say(*_wrapped(*words.RULES), *words.TERMS, *_range_lines(run), _COMMANDS)
        else:
            await plain.say(str(not_an_answer(answer, f"a number from 1 to {len(options)}")))
    return places[answer]


def _wrapped(*sentences: str) -> list[str]:
    return [line for sentence in sentences for line in wrap(sentence, LINE_WIDTH)]


def _range_lines(run: Run) -> list[str]:
    return [
        f"  Mountain {number}: {mountain.name}, {mountain.length} squares"
        for number, mountain in enumerate(run.climb.mountains, start=1)
    ]


def _mountain_lines(plain: PlainSession, mountain: Mountain, kit: Kit) -> list[str]:
    race = plain.account.catalog["race"]
    setup = replace(race.trusted_stage(stage_text(mountain, kit), ""), mode_state={"reruns_ties": True})
    narrator = race.narrator(setup, plain.account.settings.words)
    return [mountain.name, *narrator.instructions()]


def _die_text(die: KitDie) -> str:
    return f"{die.name} {faces_text(die.faces)}"


def _kit_line(kit: Kit) -> str:
    parts = [*map(_die_text, kit.dice), counted(kit.carrots, "carrot"), f"a bite of {kit.bite}"]
    extras = {"bridge": kit.bridges, "rope": kit.ropes, "sleeping face": kit.lullabies}
    parts += [counted(count, name) for name, count in extras.items() if count]
    return f"Your kit: {', '.join(parts)}."


def _pick_text(pick: Pick, kit: Kit) -> str:
    if pick.target is None:
        return pick.gift.name
    return f"{pick.gift.name} {'in place of' if pick.gift.kind == 'die' else 'on'} {kit.dice[pick.target].name}"


def _worth_lines(run: Run) -> list[str]:
    lines = ["", "Your chance with each gift, with best play:"]
    worths = run.worths()
    for worth in worths:
        later = "" if worth.later is None else f", and a mean of {worth.later:.1%} later"
        taken = " (yours)" if worth.gift == run.picks[-1].gift else ""
        name = _pick_text(Pick(worth.gift, worth.target), run.kit_before)
        lines.append(f"  {name}{taken}: {worth.now:.1%} here{later}.")
    if warning := words.warning_about(run, worths):
        lines.append(warning)
    return lines


def guides_way(flags: Mapping[str, Any]) -> OddsReport:
    """Returns the guide's gift and exact chance on each mountain of a climb."""
    climb = climb_for(flags["seed"], flags.get("level", 1))
    kits = climb.guide_kits()
    rows, lines = [], [f"The Climb, level {climb.level}, seed {climb.seed}: the guide's way up, with best play", ""]
    for mountain, pick, before, kit in zip(climb.mountains, climb.guide, [Kit(), *kits], kits, strict=False):
        odds = chance(mountain, kit)
        rows.append({"name": mountain.name, "gift": pick.gift.name, "stage": stage_text(mountain, kit), "chance": odds})
        lines.append(f"{len(rows)}. {mountain.name:<16}{odds:>7.2%}  {_pick_text(pick, before)}")
    which: dict[str, object] = {"seed": str(climb.seed), "level": climb.level}
    sheet = [{key: row[key] for key in ("name", "gift", "chance")} | which for row in rows]
    return OddsReport(lines, which | {"mountains": rows}, sheet)
