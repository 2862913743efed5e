"""A run of the Climb, step by step, on hills so small that each race takes a moment."""

import json
import time
from dataclasses import replace
from itertools import count

import pytest

from arcade.engine.dice import daily_seed
from arcade.errors import ArcadeError, BadInputError
from arcade.modes.climb import keeping
from arcade.modes.climb import run as runs
from arcade.modes.climb.gifts import BOOTS, CARROT, NEW_DICE, Kit
from arcade.modes.climb.mode import TheClimb, check_choice, open_level, read_flags
from arcade.modes.climb.mountains import Climb, Mountain, Pick, gift_worths, race_on
from arcade.modes.climb.run import begin_run, current_run, give_up, go_on, race_setup, take_gift
from arcade.modes.climb.state import Phase, Result, Run, Verdict, verdict_on
from arcade.play.history import finished_game
from arcade.play.mode import Advantages, Deal, Mode, Pause, Step, Visit
from arcade.store.scores import Measure, ScoreTable, Standing
from tests.modes.support import TODAY, as_guest, at_home, ending_of, exactly, on_server, play, typed
from tests.support.games import race, reviewed
from tests.support.rig import scores_of

WEEK, NEXT_MONDAY = "2030-W02", "2030-01-14"
MODE = TheClimb()
OFFER = (NEW_DICE[0], BOOTS, CARROT)
SURE_WIN = Mountain("Easy", "The hare sleeps.", 10, ((6, 9),), ((2, 8),), ((7, 1),), (0,), OFFER)
SURE_LOSS = replace(SURE_WIN, name="Hard", hare=(9,))
CLOSE = replace(SURE_WIN, name="Close", slides=(), hare=(1, 2, 2))


def climb_of(*mountains, seed=1, level=1):
    return Climb(seed, level, 2, mountains, (Pick(BOOTS, 1),) * len(mountains))


@pytest.fixture(autouse=True)
def hills(monkeypatch):
    """The mountains of every climb, which a test may change. Fresh seeds count up from 1,000."""
    hills = [SURE_WIN, SURE_WIN]
    monkeypatch.setattr(runs, "climb_for", lambda seed, level: climb_of(*hills, seed=seed, level=level))
    monkeypatch.setattr(runs, "fresh_seed", count(1000).__next__)
    return hills


@pytest.fixture
def home_player(database):
    return at_home(database)


def until(phase, account, run, **how):
    """Goes on to that phase, or to the end, taking the die at the first camp and the carrot at the second."""
    for _ in range(20):
        if run.phase is phase or run.is_over:
            return run
        if run.phase is Phase.CAMP:
            run = take_gift(account, run, 2 if run.index else 0)
        elif run.phase is Phase.RACE:
            play(account, race_setup(account, run), **how)
            run = current_run(account)
        else:
            run = go_on(account, run)
    raise AssertionError(f"the run is stuck in {run.phase}")


def run_after(*verdicts, index=0):
    races = tuple(Result(0, verdict, 0.5, 0.0, None) for verdict in verdicts)
    return Run("key", climb_of(SURE_WIN, CLOSE), dice_seed=7, step=0, index=index, races=races)


def weekly_rows(account):
    return [(row.player, row.games, row.score) for t in scores_of(account) if WEEK in t.name for row in t.rows]


@pytest.mark.parametrize(
    ("payoff", "chance", "mistakes", "verdict"),
    [
        (1, 0.1, 0.5, Verdict.WON),
        (0.5, 0.9, 0.0, Verdict.TIED),
        (0, 0.5, 0.029, Verdict.FORGIVEN),
        (0, 0.5 - 1e-13, 0.0, Verdict.FORGIVEN),
        (0, 0.49, 0.0, Verdict.LOST),
        (0, 0.9, 0.03, Verdict.LOST),
    ],
)
def test_only_a_loss_with_an_even_chance_and_few_mistakes_is_forgiven(payoff, chance, mistakes, verdict):
    assert verdict_on(payoff, chance, mistakes) is verdict


@pytest.mark.parametrize(
    ("verdicts", "phase", "index", "caption"),
    [
        ((), Phase.RACE, 0, "1 of 2, 2 lives"),
        ((Verdict.TIED, Verdict.FORGIVEN), Phase.RACE, 0, "1 of 2, 2 lives"),
        ((Verdict.LOST,), Phase.RACE, 0, "1 of 2, 1 life"),
        ((Verdict.LOST, Verdict.WON), Phase.CAMP, 1, "2 of 2, 1 life"),
        ((Verdict.LOST, Verdict.LOST), Phase.FALLEN, 0, "1 of 2, 0 lives"),
        ((Verdict.WON, Verdict.WON), Phase.SUMMIT, 0, "1 of 2, 2 lives"),
    ],
)
def test_where_a_run_goes_after_its_races(verdicts, phase, index, caption):
    run = run_after(*verdicts).moved_on()
    assert (run.phase, run.index, run.is_over) == (phase, index, phase in (Phase.FALLEN, Phase.SUMMIT))
    assert MODE.caption(replace(race(), mode_state=run.ticket()), None) == caption


def test_a_ticket_says_which_race_is_due_and_how_the_run_stands():
    standing = {"is_ranked": True, "mountain": 1, "mountains": 2, "lives": 1, "reruns_ties": True}
    assert run_after(Verdict.LOST, Verdict.TIED).ticket() == {"run": "key", "race": 2, **standing}


def test_the_worths_are_those_of_the_latest_offer_to_the_kit_before_it():
    first, second = Pick(CARROT, None), Pick(BOOTS, 1)
    run = run_after().with_gift(first).with_gift(second)
    assert (run.phase, run.picks, run.kit_before) == (Phase.WORTH, (first, second), Kit(carrots=1))
    assert run.kit == BOOTS.given_to(Kit(carrots=1), 1)
    assert run.worths() == gift_worths(run.climb, 1, Kit(carrots=1), second)
    assert [run_after().with_gift(Pick(BOOTS, die)).worths()[1].target for die in (0, 1)] == [0, 1]


def test_a_races_dice_depend_on_the_run_the_mountain_and_the_tries_at_it(home_player):
    def seed_of(run):
        return race_setup(home_player, run).seed

    assert seed_of(run_after()) == 13581673247761345930, "a stored run's dice must never change"
    assert seed_of(run_after(Verdict.TIED)) != seed_of(run_after()) != seed_of(run_after(index=1))
    assert seed_of(run_after(Verdict.TIED, Verdict.WON, index=1)) == seed_of(run_after(Verdict.WON, index=1))


def test_a_race_is_the_mountain_with_the_kit_and_carries_the_ticket(home_player):
    run = run_after(Verdict.WON, index=1).with_gift(Pick(CARROT, None))
    setup = race_setup(home_player, run)
    assert (setup.rules, setup.mode, setup.mode_state) == (race_on(CLOSE, run.kit), "climb", run.ticket())
    assert race_setup(home_player, replace(run, week=WEEK)).mode == f"climb {WEEK}"


def test_a_new_run_is_ranked_unless_its_seed_was_chosen(database):
    assert begin_run(as_guest(database)) == Run("3e9", climb_of(SURE_WIN, SURE_WIN, seed=1000), 1000, step=1)
    chosen = begin_run(as_guest(database), level=4, seed=5)
    assert (chosen.seed, chosen.dice_seed, chosen.level, chosen.why_unranked) == (5, 5, 4, "you chose its seed")
    assert begin_run(as_guest(database), seed=5).level == 1


@pytest.mark.parametrize(
    ("flags", "message"),
    [
        ({"seed": 1, "weekly": True}, "give --seed or --weekly, not both"),
        ({"level": 2, "weekly": True}, "the weekly climb is always at level 1"),
        ({"level": 2}, "level 2 is not open yet: reach the summit of level 1 first"),
    ],
)
def test_a_climb_that_may_not_be_begun_is_refused(database, flags, message):
    guest = as_guest(database)
    with pytest.raises(BadInputError, match=exactly(message)):
        read_flags(typed(guest, "climb", **flags))
    with pytest.raises(BadInputError, match=exactly(message)):
        begin_run(guest, flags.get("level"), flags.get("seed"), "weekly" in flags)


def test_flags_that_agree_are_passed_on(database):
    guest = as_guest(database)
    assert read_flags(typed(guest, "climb", level=5, seed=3)) == {"level": 5, "seed": 3, "is_weekly": False}
    assert read_flags(typed(guest, "climb", level=1, weekly=True)) == {"level": 1, "seed": None, "is_weekly": True}
    check_choice(guest, None, None, is_weekly=True)
    with pytest.raises(BadInputError, match=exactly("the weekly climb needs an identity: connect with an SSH key")):
        begin_run(guest, is_weekly=True)


@pytest.mark.parametrize(
    ("begun", "asked", "is_told"),
    [
        ({"seed": 5}, {}, False),
        ({"seed": 5}, {"seed": 5, "level": 1}, False),
        ({"seed": 5}, {"seed": 6}, True),
        ({"seed": 5}, {"seed": 5, "level": 2}, True),
        ({"seed": 5}, {"is_weekly": True}, True),
        ({"is_weekly": True}, {"is_weekly": True}, False),
    ],
)
def test_an_unfinished_run_goes_on_in_place_of_a_new_one(home_player, begun, asked, is_told):
    run = begin_run(home_player, **begun)
    assert begin_run(home_player, **asked) == run
    notice = "You have an unfinished climb. Finish it or give it up, to begin another."
    assert home_player.notices == ([notice] if is_told else [])


def test_each_step_is_taken_only_in_its_own_phase(home_player):
    camp = begin_run(home_player)
    assert go_on(home_player, camp) == camp
    worth = take_gift(home_player, camp, 1, target=1)
    assert worth == replace(camp.with_gift(Pick(BOOTS, 1)), step=2)
    assert take_gift(home_player, worth, 0) == worth
    assert go_on(home_player, worth) == replace(worth, phase=Phase.RACE, step=3)


def test_a_run_comes_back_whole_from_the_store(database, home_player):
    run = take_gift(
        home_player, until(Phase.CAMP, home_player, until(Phase.RACE, home_player, begin_run(home_player))), 2
    )
    kit = NEW_DICE[0].given_to(Kit())
    assert current_run(at_home(database)) == Run(
        key="3e9",
        climb=climb_of(SURE_WIN, SURE_WIN, seed=1000),
        dice_seed=1000,
        step=6,
        kit=CARROT.given_to(kit),
        kit_before=kit,
        phase=Phase.WORTH,
        index=1,
        picks=(Pick(NEW_DICE[0], None), Pick(CARROT, None)),
        races=(Result(0, Verdict.WON, pytest.approx(1), pytest.approx(0, abs=1e-6), 1),),
    )
    assert current_run(at_home(database)).phase is run.phase is Phase.WORTH


def test_the_first_of_two_windows_to_take_a_step_decides_it(database):
    first, second = at_home(database), at_home(database)
    camp = begin_run(first)
    taken = take_gift(first, camp, 0)
    assert take_gift(second, camp, 2) == taken == current_run(at_home(database))
    guest = as_guest(database)
    camp = begin_run(guest)
    assert take_gift(guest, camp, 0) == take_gift(guest, camp, 2)


def test_a_run_goes_on_while_the_store_is_behind_and_every_step_waits_to_be_stored(database, home_player, monkeypatch):
    run, waiting = begin_run(home_player), {}
    monkeypatch.setattr(database, "keep", waiting.__setitem__)
    assert until(Phase.RACE, home_player, run).phase is Phase.RACE
    assert current_run(at_home(database)) == run
    assert len(waiting) == 2


def test_a_race_is_judged_by_its_review(home_player, hills):
    hills[0] = CLOSE
    run = until(Phase.AFTER_RACE, home_player, begin_run(home_player), pick=min)
    review = reviewed(finished_game(home_player, 1))
    verdict = verdict_on(review.result, review.par, -review.mistakes)
    assert run.races == (Result(0, verdict, review.par, -review.mistakes, 1),)
    assert run.points_lost > 0.03
    assert current_run(home_player) == run


def test_each_loss_costs_a_life_until_the_climber_falls(home_player, hills):
    hills[0] = SURE_LOSS
    run = until(Phase.FALLEN, home_player, begin_run(home_player))
    assert (run.phase, run.lives, run.climbed, len(run.races)) == (Phase.FALLEN, 0, 0, 2)
    assert (open_level(home_player), MODE.menu_note(home_player), MODE.pause(home_player)) == (1, "", None)
    assert begin_run(home_player).step == run.step + 1


@pytest.mark.parametrize("person", [at_home, as_guest])
def test_a_ranked_summit_opens_the_next_level(database, hills, person):
    account = person(database)
    del hills[1]
    assert MODE.headlines(account) == {"Climb": "no summit yet"}
    until(Phase.SUMMIT, account, begin_run(account))
    assert until(Phase.SUMMIT, account, begin_run(account)).level == 2
    assert until(Phase.SUMMIT, account, begin_run(account, level=1)).level == 1
    assert (open_level(account), MODE.headlines(account)) == (3, {"Climb": "level 2"})
    assert open_level(person(database)) == (1 if account.is_guest() else 3)


def test_the_top_level_opens_no_other(database, home_player):
    database.write(lambda db: Standing(db, home_player.library.owner(db), "climb levels").count_best(5))
    assert open_level(home_player) == 5


@pytest.mark.parametrize("person", [at_home, as_guest])
def test_a_hint_unranks_the_run_and_its_later_races(database, person):
    account = person(database)
    hinted = until(Phase.AFTER_RACE, account, begin_run(account), takes_hint=True)
    assert hinted.why_unranked == "you took a hint"
    racing = until(Phase.RACE, account, hinted)
    assert MODE.deal(account, race_setup(account, racing)).advantages == Advantages(is_practice=True)
    assert (until(Phase.SUMMIT, account, racing).phase, open_level(account)) == (Phase.SUMMIT, 1)


def test_a_hint_comes_with_a_warning_only_while_the_run_is_ranked(home_player):
    ranked, unranked = run_after(), replace(run_after(), why_unranked="you chose its seed")
    assert MODE.cost_of_hint(race_setup(home_player, ranked)) == "A hint makes the whole run unranked."
    assert MODE.cost_of_hint(race_setup(home_player, unranked)) == ""


def test_the_first_reason_for_being_unranked_stands(home_player):
    run = until(Phase.AFTER_RACE, home_player, begin_run(home_player, seed=1), takes_hint=True)
    assert run.why_unranked == "you chose its seed"


def test_giving_up_ends_a_run_unless_its_last_race_has_decided_it(home_player, hills):
    assert give_up(home_player) is None
    run = begin_run(home_player)
    assert give_up(home_player) == give_up(home_player) == replace(run, phase=Phase.GIVEN_UP, step=2)
    del hills[1]
    until(Phase.AFTER_RACE, home_player, begin_run(home_player))
    assert give_up(home_player).phase is Phase.SUMMIT


def test_the_race_that_is_due_is_dealt_once_and_goes_on_where_it_was_left(database, home_player):
    setup = race_setup(home_player, until(Phase.RACE, home_player, begin_run(home_player)))
    assert MODE.deal(home_player, setup) == Deal(setup, Advantages())
    play(home_player, setup, moves=1)
    assert current_run(home_player).phase is Phase.RACE
    assert MODE.deal(at_home(database), setup) == Deal(setup, Advantages(), unfinished=1)
    assert play(at_home(database), setup).is_ranked()
    moved_on = exactly("this climb has moved on in another window; open it again")
    for account in (home_player, as_guest(database)):
        with pytest.raises(ArcadeError, match=moved_on):
            MODE.deal(account, setup)


def test_a_guests_race_goes_on_from_memory(database):
    guest = as_guest(database)
    setup = race_setup(guest, until(Phase.RACE, guest, begin_run(guest)))
    left = play(guest, setup, moves=1, takes_hint=True)
    play(guest, setup.afresh(), moves=1)
    deal = MODE.deal(guest, setup)
    assert (deal.setup, deal.advantages, deal.begun.beats) == (setup, Advantages(took_hint=True), left.beats)
    assert current_run(guest).phase is Phase.RACE
    give_up(guest)
    with pytest.raises(ArcadeError, match="moved on"):
        MODE.deal(guest, setup)


def test_a_race_is_only_practice_without_a_ticket_or_once_its_run_is_over(database, home_player):
    setup = race_setup(home_player, until(Phase.RACE, home_player, begin_run(home_player)))
    assert MODE.deal(home_player, setup.afresh()) == Deal(setup.afresh(), Advantages(is_practice=True))
    play(home_player, setup, moves=1)
    entry = home_player.library.entry(1)
    assert json.loads(entry.mode_state) == setup.mode_state
    assert MODE.resume(home_player, entry) == Advantages()
    give_up(home_player)
    assert MODE.resume(home_player, entry._replace(mode_state=None)) == Advantages()
    assert MODE.resume(home_player, entry) == MODE.resume(as_guest(database), entry) == Advantages(is_practice=True)
    assert home_player.notices == ["This race's climb is over, so it is only practice."]


def test_only_a_race_with_a_ticket_leads_back_to_its_run(home_player):
    setup = race_setup(home_player, run_after())
    assert (MODE.caption(setup, None), MODE.caption(setup.afresh(), None)) == ("1 of 2, 2 lives", "")
    assert MODE.ways_out(setup) == {"give up": Visit("climb", {"gives_up": True})}
    assert MODE.ways_out(setup.afresh()) == {}
    back = Step("Enter", "go on", Visit("climb", {"raced_in": "key"}), is_automatic=True)
    assert MODE.next_steps(ending_of(home_player, setup)) == [back]
    practice = ending_of(home_player, setup.afresh())
    assert MODE.next_steps(practice) == Mode().next_steps(practice)


def test_the_climb_owns_the_stages_with_its_label(home_player):
    setup = race_setup(home_player, run_after())
    labels = ["climb", f"climb {WEEK}", "climbing", "tour climb"]
    assert [MODE.owns(replace(setup, mode=label)) for label in labels] == [True, True, False, False]
    assert not MODE.owns(replace(race(), mode="climb"))


def test_continue_leads_to_the_run_except_in_mid_race(home_player):
    def paused_at(moment):
        return Pause("your climb, at mountain 1", Visit("climb"), moment)

    assert (MODE.pause(home_player), MODE.menu_note(home_player)) == (None, "")
    run = begin_run(home_player)
    assert MODE.menu_note(home_player) == "mountain 1"
    assert MODE.pause(home_player) == paused_at(pytest.approx(time.time(), abs=600))
    setup = race_setup(home_player, until(Phase.RACE, home_player, run))
    play(home_player, setup, moves=1)
    assert MODE.pause(home_player) is None
    play(home_player, setup)
    assert MODE.pause(home_player) == paused_at(home_player.library.entry(1).played_at)


def test_the_climbs_tables_belong_to_no_one_game(home_player):
    weekly = ScoreTable(f"weekly climb {WEEK}", f"weekly climb {WEEK}", Measure.MOUNTAINS)
    assert MODE.score_tables(home_player, TODAY, None) == [weekly, ScoreTable("climb", "climb levels", Measure.LEVEL)]
    assert MODE.score_tables(home_player, TODAY, "race") == []


def test_the_weekly_comes_from_the_week_and_the_secret_and_only_a_first_try_has_its_dice(database):
    ann = on_server(database)
    first = begin_run(ann, is_weekly=True)
    seeds = daily_seed(f"{WEEK}/climb", "secret"), daily_seed(f"{WEEK}/climb dice", "secret")
    assert (first.seed, first.dice_seed) == seeds
    assert (first.week, first.level, first.is_first_try, first.is_ranked) == (WEEK, 1, True, True)
    assert MODE.deal(ann, race_setup(ann, until(Phase.RACE, ann, first))).setup.is_sealed
    give_up(ann)
    second = begin_run(ann, is_weekly=True)
    assert (second.seed, second.dice_seed, second.is_first_try) == (first.seed, 1001, False)
    assert second.why_unranked == "you have had this week's try"
    until(Phase.AFTER_RACE, ann, second)
    assert keeping.first_try(ann, WEEK) == {"climbed": 0, "points_lost": 0, "is_over": True}
    assert weekly_rows(ann) == []


def test_a_first_try_at_the_weekly_stands_in_the_table_until_it_takes_a_hint(database, hills):
    ann = on_server(database)
    hills[0] = replace(CLOSE, hare=(0, 1, 1))
    run = until(Phase.AFTER_RACE, ann, begin_run(ann, is_weekly=True), pick=min)
    assert weekly_rows(ann) == [("ann", 1, run.points_lost)]
    assert MODE.headlines(ann)["Weekly climb"] == f"1 mountain, {run.points_lost * 100:.1f} points lost"
    until(Phase.SUMMIT, ann, run, takes_hint=True)
    assert weekly_rows(ann) == []


def test_a_weekly_run_keeps_the_place_that_it_had_when_its_week_ended(database):
    ann, later = on_server(database), on_server(database, day=NEXT_MONDAY)
    run = until(Phase.AFTER_RACE, ann, begin_run(ann, is_weekly=True))
    assert until(Phase.SUMMIT, later, run).why_unranked == "its week is over"
    assert [row[:2] for row in weekly_rows(ann)] == [("ann", 1)]


def test_the_weekly_can_be_watched_only_after_ones_own_try(database):
    bob = on_server(database, "bob")
    weekly = race_setup(bob, replace(run_after(), week=WEEK))
    MODE.check_spectator(bob, replace(weekly, mode="climb"))
    for next_step in (lambda: begin_run(bob, is_weekly=True), lambda: give_up(bob)):
        with pytest.raises(ArcadeError, match=exactly("finish your own weekly climb before you watch another")):
            MODE.check_spectator(bob, weekly)
        next_step()
    MODE.check_spectator(bob, weekly)
