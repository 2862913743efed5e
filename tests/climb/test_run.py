"""A run of the Climb: its rules, what keeps it, and what it counts for."""

import json
from dataclasses import replace
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from arcade.cli.remote import RemoteCommands
from arcade.errors import ArcadeError, BadInputError
from arcade.modes.climb import run as runs
from arcade.modes.climb import words
from arcade.modes.climb.mode import open_level
from arcade.modes.climb.mountains import GiftWorth
from arcade.modes.climb.run import begin_run, current_run, give_up, go_on, race_setup, take_gift
from arcade.modes.climb.state import Phase, Verdict, as_json
from arcade.narration.listings import score_lines, score_rows
from arcade.play import opening
from arcade.play.account import Account, Venue
from arcade.play.disclosure import exported_record, listed_history
from arcade.play.history import finished_game, setup_to_retry
from arcade.play.reviews import score_tables
from arcade.routes import standard_routes
from arcade.store.database import Database
from arcade.store.library import GUEST, Library
from arcade.store.mode_states import write_state
from arcade.store.roster import BETWEEN_GAMES, Roster
from arcade.store.schema import LOCAL_PLAYER
from tests.support.games import ARCADE
from tests.support.jobs import wait
from tests.support.terminal import run as command
from tests.support.terminal import until as wait_until

ROUTES = standard_routes(ARCADE)
MONDAY, SUNDAY, NEXT_MONDAY = "2030-01-07", "2030-01-13", "2030-01-14"


def at_home(database, identity="local"):
    return Account(Venue(ARCADE), Library(database, identity))


def on_server(database, name, day=MONDAY, secret="secret"):
    if day == MONDAY and secret == "secret":
        Roster(database).enrol(name, f"key of {name}")
    return Account(Venue(ARCADE, secret=secret, today=lambda: day), Library(database, f"key of {name}"), name=name)


def play(account, setup, pick=max, moves=10_000, takes_hint=False):
    """Plays a race with the best moves, or with `min` the worst, and leaves it."""
    live = opening.begin(account, ROUTES.modes, setup)
    coach = live.game_type.coach(live.rules)
    if takes_hint:
        live.note_hint()
    for _ in range(moves):
        if live.summary:
            break
        if live.turn in live.setup.people:
            chances = {move: worth.chance for move, worth in coach.worths(live.view).items()}
            job = live.play(pick(chances, key=chances.get))
        else:
            job = live.advance()
        wait(job)
    assert live.failure is None
    live.close()
    return live


def step(account, run, **how):
    """Takes one step of a run, with the guide's gifts."""
    if run.phase is Phase.CAMP:
        gift, target = run.climb.guide[run.index]
        return take_gift(account, run, run.mountain.offer.index(gift), target)
    if run.phase is Phase.RACE:
        play(account, race_setup(account, run), **how)
        return current_run(account)
    return go_on(account, run)


def until(phase, account, run, **how):
    while run.phase is not phase and not run.is_over:
        run = step(account, run, **how)
    return run


@settings(max_examples=4)
@given(seed=st.integers(0, 2**64 - 1), level=st.integers(1, 5))
def test_the_guides_gifts_with_best_play_never_lose_a_life(tmp_path_factory, seed, level):
    database = Database(tmp_path_factory.mktemp("home") / "arcade.db")
    guest = at_home(database, GUEST)
    run = until(Phase.SUMMIT, guest, begin_run(guest, level, seed))
    database.close()
    assert (run.phase, run.lives, run.points_lost) == (Phase.SUMMIT, run.climb.lives, 0)
    assert open_level(guest) == 1, "a chosen seed opened a level"


def test_the_worst_moves_lose_every_life(database):
    account = at_home(database)
    run = until(Phase.FALLEN, account, begin_run(account, seed=1), pick=min)
    assert (run.phase, run.lives) == (Phase.FALLEN, 0)
    lost, won = (runs.Result(0, verdict, 0.3, 0, None) for verdict in (Verdict.LOST, Verdict.WON))
    first, second, *_ = (mountain.name for mountain in run.climb.mountains)
    fell_early = replace(run, index=0, races=(lost, lost, lost))
    assert words.turning_point(fell_early) == f"It was lost on {first}: your kit gave you only 30%."
    fell_later = replace(run, index=1, races=(lost, lost, won, lost._replace(mountain=1)))
    assert words.turning_point(fell_later).startswith(f"You lost 2 lives on {first}"), f"it fell on {second}"
    assert len(account.library.history()) == len(run.races)


def test_a_gift_that_leaves_under_an_even_chance_comes_with_a_warning(database):
    account = at_home(database)
    run = step(account, begin_run(account, seed=1))
    for chance, is_warned in ((0.5, False), (0.49, True)):
        worths = [
            GiftWorth(gift, None, chance if gift == run.picks[0].gift else 0, None) for gift in run.mountain.offer
        ]
        assert ("will cost a life" in words.warning_about(run, worths)) == is_warned


def test_a_kill_at_any_step_loses_nothing_and_changes_nothing(database, monkeypatch):
    guest = at_home(database, GUEST)
    unbroken = until(Phase.SUMMIT, guest, begin_run(guest, seed=2))
    run = begin_run(at_home(database), seed=2)
    monkeypatch.setattr(runs, "climb_for", None)  # a stored run needs no generator
    while not run.is_over:
        reopened = Database(database.path)
        account = at_home(reopened)
        assert current_run(account) == run
        is_in_mid_race = run.phase is Phase.RACE and opening.latest_unfinished(account)
        assert is_in_mid_race or opening.latest_pause(account, ROUTES.modes), "Continue does not lead to the run"
        run = step(account, run, moves=5)
        reopened.close()
    assert [race[:4] for race in run.races] == [race[:4] for race in unbroken.races]
    assert (run.climb, run.kit) == (unbroken.climb, unbroken.kit)


def test_a_run_as_it_was_first_released_goes_on(database):
    """A renamed field or gift would strand every stored run, so this file never changes."""
    stored = json.loads(Path(__file__).with_name("stored_run.json").read_text())
    database.write(lambda db: write_state(db, LOCAL_PLAYER, "climb", "run", stored))
    account = at_home(database)
    run = current_run(account)
    assert json.loads(json.dumps(as_json(run))) == stored["run"]
    assert until(Phase.SUMMIT, account, run).climbed == 7


def test_a_player_who_is_removed_in_mid_run_leaves_nothing_waiting_for_the_store(database):
    ann = on_server(database, "ann")
    run = until(Phase.AFTER_RACE, ann, begin_run(ann, is_weekly=True))
    Roster(database).remove("key of ann")
    go_on(ann, run)
    assert not database.is_behind()


def test_a_summit_opens_the_next_level_unless_a_hint_was_taken(database):
    account = at_home(database)
    with pytest.raises(BadInputError, match="level 2 is not open"):
        begin_run(account, level=2)
    hinted = until(Phase.AFTER_RACE, account, begin_run(account), takes_hint=True)
    assert not until(Phase.SUMMIT, account, hinted).is_ranked
    assert open_level(account) == 1
    until(Phase.SUMMIT, account, begin_run(account))
    assert begin_run(at_home(database)).level == 2
    assert "level 1" in "\n".join(score_lines(score_tables(account, ROUTES.modes)))


def test_two_windows_cannot_fork_a_run(database):
    first, second = at_home(database), at_home(database)
    run = begin_run(first)
    assert begin_run(second, seed=5) == run
    assert "unfinished climb" in second.notices[0]
    taken = step(first, run)
    other = next(place for place, gift in enumerate(run.mountain.offer) if gift != taken.picks[0].gift)
    assert take_gift(second, run, other, 0) == taken
    racing = go_on(first, taken)
    step(first, racing)
    with pytest.raises(ArcadeError, match="moved on"):
        play(second, race_setup(second, racing))


def test_a_retry_or_another_go_never_counts(database):
    account = at_home(database)
    run = until(Phase.AFTER_RACE, account, begin_run(account), pick=min)
    game = finished_game(account, run.races[0].game_id)
    run = until(Phase.RACE, account, run)
    for setup in (setup_to_retry(game, 1), game.setup.afresh()):
        assert not play(account, setup).is_ranked()
        assert current_run(account) == run


def test_a_guest_goes_on_in_mid_race_until_they_leave(database):
    guest = at_home(database, GUEST)
    run = until(Phase.RACE, guest, begin_run(guest))
    left = play(guest, race_setup(guest, run), moves=1)
    assert play(guest, race_setup(guest, run), moves=0).beats == left.beats != []
    assert current_run(at_home(database, GUEST)) is None
    with pytest.raises(BadInputError, match="identity"):
        begin_run(guest, is_weekly=True)


def test_the_weekly_ranks_first_tries_by_mountains_and_then_mistakes(database):
    ann, bob, cat, dan = (on_server(database, name) for name in ("ann", "bob", "cat", "dan"))
    best = until(Phase.SUMMIT, bob, begin_run(bob, is_weekly=True))
    worst = until(Phase.FALLEN, ann, begin_run(ann, is_weekly=True), pick=min)
    until(Phase.SUMMIT, cat, begin_run(cat, is_weekly=True), takes_hint=True)
    assert (best.climb, best.dice_seed) == (worst.climb, worst.dice_seed)
    second_try = until(Phase.SUMMIT, ann, begin_run(ann, is_weekly=True))
    assert second_try.dice_seed != best.dice_seed
    assert not words.share_lines(second_try)
    assert words.share_lines(best)[0] == "OUCH Arcade climb 2030-W02: 7 of 7 mountains, 0.0 points lost"
    (table,) = (table for table in score_tables(dan, ROUTES.modes) if table.name == "weekly climb 2030-W02")
    assert [(row.player, row.games) for row in table.rows] == [("bob", 7), ("ann", worst.climbed)]
    assert [row["mountains"] for row in score_rows([table])] == [7, worst.climbed]
    assert begin_run(on_server(database, "dan", secret="another"), is_weekly=True).seed != best.seed


def test_no_seed_or_export_of_the_weekly_leaves_the_server_until_the_week_is_over(database):
    ann = on_server(database, "ann")
    run = until(Phase.AFTER_RACE, ann, begin_run(ann, is_weekly=True))
    game = finished_game(ann, run.races[0].game_id)
    assert game.setup.is_sealed
    play(ann, setup_to_retry(game, 1))
    assert str(run.seed) not in " ".join(words.ending_lines(give_up(ann)))
    sunday, monday = on_server(database, "ann", SUNDAY), on_server(database, "ann", NEXT_MONDAY)
    assert [entry.seed for entry in listed_history(sunday)] == [None, None]
    for entry in listed_history(monday):
        with pytest.raises(BadInputError, match="week is over"):
            exported_record(sunday, entry.id)
        assert str(exported_record(monday, entry.id).seed) == entry.seed


def test_a_race_after_its_week_does_not_count(database):
    ann = on_server(database, "ann")
    run = until(Phase.RACE, ann, begin_run(ann, is_weekly=True))
    assert step(on_server(database, "ann", NEXT_MONDAY), run).why_unranked == "its week is over"
    assert not score_tables(ann, ROUTES.modes)


def test_a_tie_is_run_again_with_other_dice_and_costs_nothing(database):
    account = at_home(database)
    run = until(Phase.RACE, account, begin_run(account))
    tied = replace(run, races=(runs.Result(0, runs.verdict_on(0.5, 0.2, 0.2), 0.2, 0.2, None),)).moved_on()
    assert (tied.races[0].verdict, tied.phase, tied.index, tied.lives) == (Verdict.TIED, Phase.RACE, 0, run.lives)
    assert race_setup(account, tied).seed != race_setup(account, run).seed


def test_a_server_takes_no_seed():
    commands = RemoteCommands(ROUTES)
    assert commands.parse("climb --weekly").route.name == "climb"
    with pytest.raises(BadInputError, match="not offered"):
        commands.parse("climb --seed 1")


def test_plain_mode_resumes_at_camp_and_in_mid_race_and_gives_up():
    first = command("climb", "--seed", 3, "--words", answers="9\nlook 7\n").stdout
    offer = first[first.index("Take one gift") : first.index("Gift>")]
    assert "a number from 1 to 3" in first
    at_camp = command("resume", answers="1\n1\n1\n").stdout
    assert offer in at_camp
    assert "(yours)" in at_camp
    in_race = command(answers="continue\ngive up\n").stdout
    assert "continued" in in_race
    assert "You gave up after 0 mountains." in in_race


def test_plain_mode_warns_once_before_a_hint_unranks_a_run():
    warned, _, hinted = command("climb", answers="1\n1\nhint\nhint\n").stdout.partition("Type hint again to take it.")
    assert "Hint:" not in warned
    assert "A tie is run again; these chances count it half." in hinted


def test_a_climbs_instructions_say_that_a_tie_is_run_again():
    said = " ".join(command("climb", "--seed", 3, answers="1\n1\n1\nhelp\n").stdout.split())
    assert said.count("A tie is run again.") >= 3, "the camp, the race and its help should all say so"
    assert "counts half" not in said


def test_finishing_a_given_up_race_in_plain_mode_begins_no_run():
    command("climb", "--seed", 3, answers="1\n1\n1\ngive up\n")
    said = command("resume", answers="1\n" * 200).stdout
    assert "only practice" in said
    assert "Take one gift" not in said


def test_the_odds_of_a_climb_are_those_of_its_stages(tmp_path):
    mountains = json.loads(command("odds", "climb", "--seed", 4, "--level", 5, "--json").stdout)["mountains"]
    assert [set(mountain) for mountain in mountains] == 7 * [{"name", "gift", "stage", "chance"}]
    (tmp_path / "last.toml").write_text(mountains[-1]["stage"])
    odds = json.loads(command("odds", "race", "--stage", tmp_path / "last.toml", "--json").stdout)
    assert odds["value"] == pytest.approx(mountains[-1]["chance"])


@pytest.mark.slow
def test_a_reconnection_comes_back_to_camp_after_the_server_is_killed(serve, terminal, database):
    def is_at_camp():
        query = "SELECT 1 FROM players WHERE playing = ?"
        return database.read(lambda db: db.execute(query, (BETWEEN_GAMES,)).fetchone())

    server = serve()
    first = terminal("climb", "--weekly", program=server.ssh("ann", "-t")).expect("Choose a name")
    first.send("ann\r").expect("WEEKLY CLIMB")
    wait_until(is_at_camp)
    server.close()
    terminal(program=serve().ssh("ann")).expect("WEEKLY CLIMB").expect("Mountain 1 of 7")
