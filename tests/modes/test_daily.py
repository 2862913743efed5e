"""The daily's rules, on one short race a day."""

import time
from dataclasses import replace
from datetime import UTC, datetime

import pytest

from arcade.engine.dice import daily_seed
from arcade.errors import ArcadeError, BadInputError
from arcade.modes.daily import mode as daily
from arcade.modes.daily.mode import Daily, DailyStage, Day, daily_of, daily_setup, read_flags
from arcade.narration.review import share_lines
from arcade.play.catalog import Catalog
from arcade.play.generator import NoStageError
from arcade.play.history import finished_game
from arcade.play.mode import Advantages, Deal, Ending, Mode, Step, Visit
from arcade.store.scores import Measure, ScoreTable
from tests.modes.support import (
    SHORT_RACE,
    TODAY,
    as_guest,
    at_home,
    ending_of,
    exactly,
    on_server,
    play,
    review_of,
    typed,
)
from tests.support.games import ARCADE, game_of, narrator_of, race, reviewed, voyage
from tests.support.jobs import wait

YESTERDAY, TOMORROW = "2030-01-06", "2030-01-08"
MODE = Daily()
VOYAGE = replace(voyage(), daily=True)
PRACTICE = Advantages(is_practice=True)


@pytest.fixture(autouse=True)
def seeds_asked(monkeypatch):
    """Only the race has a daily stage, and it is always the same. This lists the seeds that it was asked for with."""
    seeds = []

    def generate(game_type, seed, progress):
        progress(0.5)
        if game_type.name != "race":
            raise NoStageError
        seeds.append(seed)
        return SHORT_RACE

    monkeypatch.setattr(daily, "generate", generate)
    return seeds


def stage_of(account, day=TODAY, **changes):
    return replace(daily_setup(account, ARCADE["race"], day), **changes)


def test_a_days_stage_comes_from_the_date_and_the_secret(database, seeds_asked):
    setup = stage_of(on_server(database))
    assert (setup.stage.text, setup.mode, setup.daily, setup.date) == (SHORT_RACE, "daily race", True, TODAY)
    assert seeds_asked == [daily_seed(f"{TODAY}/stage", "secret")]


def test_the_daily_owns_its_games_and_their_retries():
    setups = [VOYAGE, replace(voyage(), date=TODAY), replace(race(), mode="daily race"), voyage()]
    assert [MODE.owns(setup) for setup in setups] == [True, True, True, False]
    assert [MODE.caption(setup, None) for setup in setups[1:3]] == ["daily", ""]


def test_the_briefing_says_whether_the_game_counts():
    assert MODE.briefing(VOYAGE) == ["Your first try counts, by the points that it loses to mistakes."]
    past = replace(VOYAGE, date=YESTERDAY, is_past_day=True)
    assert MODE.briefing(past) == [f"The daily of {YESTERDAY} is over, so this game is not ranked."]


def test_a_stage_from_before_midnight_gives_way_to_todays(database):
    account = at_home(database)
    old = stage_of(account, YESTERDAY)
    assert wait(MODE.prepare(account, old)).date == TODAY
    for setup in (stage_of(account), replace(old, is_past_day=True), old.afresh(), VOYAGE):
        assert wait(MODE.prepare(account, setup)) is setup


def test_a_first_try_has_the_days_dice_which_a_server_seals(database):
    for account, secret in ((at_home(database), ""), (on_server(database), "secret")):
        for setup, occasion in ((VOYAGE, TODAY), (stage_of(account), f"{TODAY}/race")):
            dealt = replace(setup, seed=daily_seed(occasion, secret), date=TODAY, is_sealed=account.is_remote())
            assert MODE.deal(account, setup) == Deal(dealt, Advantages())


@pytest.mark.parametrize("person", [at_home, on_server])
def test_a_first_try_goes_on_and_a_second_is_practice_with_other_dice_on_a_server(database, person):
    account = person(database)
    setup = stage_of(account)
    play(account, setup, moves=1)
    assert MODE.deal(account, setup) == Deal(setup, Advantages(), unfinished=1)
    first_seed = play(account, setup).summary.seed
    assert account.notices == []
    second = MODE.deal(account, setup)
    assert (second.advantages, second.setup.seed == first_seed) == (PRACTICE, person is at_home)
    assert second.setup.seed is not None
    assert account.notices == ["You have had today's try, so this one is practice."]


def test_a_past_day_and_another_go_are_practice(database):
    account = at_home(database)
    past = stage_of(account, YESTERDAY, is_past_day=True)
    assert MODE.deal(account, past) == Deal(replace(past, seed=daily_seed(f"{YESTERDAY}/race", "")), PRACTICE)
    assert MODE.deal(account, past.afresh()) == Deal(past.afresh(), PRACTICE)


def test_a_guest_has_no_daily(database):
    guest = as_guest(database)
    for setup, title in ((VOYAGE, "voyage"), (stage_of(guest), "stage")):
        with pytest.raises(
            BadInputError, match=exactly(f"the daily {title} needs an identity: connect with an SSH key")
        ):
            MODE.deal(guest, setup)


@pytest.mark.parametrize(
    ("today", "minute", "is_late"), [(TOMORROW, 29, False), (TOMORROW, 30, True), (TODAY, 30, False)]
)
def test_a_try_counts_until_half_an_hour_after_midnight(database, monkeypatch, today, minute, is_late):
    setup = stage_of(at_home(database))
    play(at_home(database), setup, moves=1)
    monkeypatch.setattr(time, "time", datetime(2030, 1, 8, 0, minute, tzinfo=UTC).timestamp)
    account = at_home(database, today)
    assert (MODE.is_too_late(account, setup), MODE.is_too_late(account, setup.afresh())) == (is_late, False)
    assert MODE.resume(account, account.library.entry(1)) == Advantages(is_practice=is_late)
    notice = f"The daily of {TODAY} is over, so this game is no longer ranked."
    assert account.notices == ([notice] if is_late else [])


def test_a_game_that_began_unranked_goes_on_as_practice(database):
    account = at_home(database)
    play(account, stage_of(account), moves=1)
    entry = account.library.entry(1)
    assert MODE.resume(account, entry._replace(daily=None)) == PRACTICE
    assert MODE.resume(account, entry._replace(ranked=False)) == Advantages(knew_seed=True, is_practice=True)


def test_a_daily_can_be_watched_only_after_ones_own_try(database):
    ann = on_server(database)
    setup = stage_of(ann)
    for moves in (1, 1000):
        with pytest.raises(ArcadeError, match=exactly("finish your own daily stage before you watch another")):
            MODE.check_spectator(ann, setup)
        play(ann, setup, moves=moves)
    MODE.check_spectator(ann, setup)
    with pytest.raises(ArcadeError, match="finish your own daily voyage"):
        MODE.check_spectator(ann, replace(VOYAGE, date=TODAY))
    with pytest.raises(
        ArcadeError, match=exactly("that is an earlier game being tried again, which cannot be watched")
    ):
        MODE.check_spectator(ann, setup.afresh())


def test_only_a_first_try_at_the_voyage_has_its_own_lines_to_share(database):
    account, setup = at_home(database), replace(VOYAGE, date=TODAY)
    view = game_of(setup, moves=["secret life 1", "fly 1", "secret number 1", "guess 1"]).view
    ending = Ending(account, setup, view, Advantages(), review_of(1, lost=0.5))
    assert MODE.lines_to_share(ending) == share_lines(narrator_of(setup), view, TODAY, ending.review)
    for change in ({"advantages": PRACTICE}, {"setup": setup.afresh()}, {"setup": stage_of(account)}):
        assert MODE.lines_to_share(ending._replace(**change)) == []


def test_a_stage_leads_back_to_its_day(database):
    account = at_home(database)
    ending = ending_of(account, stage_of(account))
    assert MODE.next_steps(ending) == [
        Step("Enter", "next", Visit("daily", {"day": TODAY})),
        *Mode().next_steps(ending),
    ]
    for setup in (replace(VOYAGE, date=TODAY), ending.setup.afresh()):
        assert [step.label for step in MODE.next_steps(ending_of(account, setup))] == ["play again"]


def test_a_day_is_finished_once_each_of_its_stages_is(database):
    account = at_home(database)
    day = daily_of(account)
    (stage,) = day.stages
    assert (day, day.unplayed(), day.share_lines()) == (
        Day(TODAY, [DailyStage(stage.setup, None, None)], 0),
        [stage],
        [],
    )
    assert (MODE.menu_note(account), MODE.headlines(account)) == ("", {"Daily streak": "0 days"})
    play(account, stage.setup, moves=1)
    assert daily_of(account).stages[0][1:] == (account.library.entry(1), None)
    play(account, stage.setup, pick=min)
    day, review = daily_of(account), reviewed(finished_game(account, 1))
    assert (day.stages[0].review, day.unplayed(), day.streak) == (review, [], 1)
    headline, row = day.share_lines()
    assert headline == f"OUCH Arcade daily {TODAY}: {-review.mistakes * 100:.1f} points lost, streak of 1 day"
    assert row.startswith("race")
    assert "(" not in row, "a ranked game has a remark"
    assert (MODE.menu_note(account), MODE.headlines(account)) == ("streak 1", {"Daily streak": "1 day"})


def test_a_past_day_has_its_own_stages_and_the_bar_fills_as_they_are_made(database):
    shares = []
    day = daily_of(at_home(database), YESTERDAY, shares.append)
    assert (day.date, day.stages[0].setup.date, day.stages[0].setup.is_past_day) == (YESTERDAY, YESTERDAY, True)
    assert shares[:2] == pytest.approx([1 / 6, 3 / 6])


def test_a_day_without_any_stage_is_refused(database):
    account = at_home(database)
    account.venue.catalog = Catalog(ARCADE["chase"])
    with pytest.raises(ArcadeError, match=exactly(f"no game has a daily stage for {TODAY}")):
        daily_of(account)


def test_a_date_may_be_past_but_not_to_come(database):
    account = at_home(database)
    assert read_flags(typed(account, "daily")) == read_flags(typed(account, "daily", date=TODAY)) == {"day": None}
    assert read_flags(typed(account, "daily", date=YESTERDAY)) == {"day": YESTERDAY}
    with pytest.raises(BadInputError, match=f"^the daily of {TOMORROW} has not come yet: today is {TODAY}, in UTC$"):
        read_flags(typed(account, "daily", date=TOMORROW))


def test_the_days_table_belongs_to_no_one_game():
    table = ScoreTable(f"daily stages {TODAY}", "daily", Measure.DAILY_STAGES, date=TODAY)
    assert (MODE.score_tables(None, TODAY, None), MODE.score_tables(None, TODAY, "race")) == ([table], [])
