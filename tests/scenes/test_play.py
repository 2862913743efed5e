"""The screen manager and the play screens, on a fake clock."""

import math
import random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from arcade.games.catalog import standard_catalog
from arcade.play.history import finished_game
from arcade.play.workers import AtOnce, Workers
from arcade.store.database import Database
from arcade.store.settings import DEFAULT_KEYS, Settings
from arcade.ui.events import Key, Paste
from tests.support.games import (
    MODES,
    WITH_PIG,
    best_play,
    chase,
    narrator_of,
    play_out,
    race,
    seed_with_life_on,
    voyage,
)
from tests.support.rig import HeldWorker, Rig, lines_of

GUN = 1.6  # seconds before the race's first tick


def ticks(rig):
    return rig.live.view.ticks


def test_a_first_game_is_two_keys_from_the_menu(rig):
    assert rig.press("enter", "enter").scene == "GameScene"


def test_the_clock_does_not_drift_when_every_wake_is_late(rig):
    rig.start(race(length=200), seed=1)
    while rig.now < GUN + 100.1:
        rig.now = rig.manager.due + 0.037
        rig.draw()
    assert ticks(rig) == 101


def test_nor_when_storing_is_slow(database):
    store = HeldWorker()
    rig = Rig(database, Workers(store, AtOnce())).start(race(length=200), seed=1)
    while rig.now < GUN + 50.5:
        store.release()
        rig.wait(0.07)
    assert ticks(rig) == 51


def test_a_sleep_is_not_made_up_for(rig):
    rig.start(race(), seed=1).wait(GUN + 2.5)
    rig.now += 3600
    assert ticks(rig.draw()) == 4


def test_pause_step_and_speed(rig):
    rig.start(race(length=200), seed=1).wait(GUN + 1.5).press("P").wait(60)
    assert ticks(rig) == 2
    assert rig.manager.due is None
    assert "PAUSED" in rig.text
    assert ticks(rig.press(".", ".").wait(60)) == 4
    assert ticks(rig.press("+", "=", "p").wait(2.1)) == 4 + 9
    assert "speed 0.25x" in rig.press(*"-" * 9).text


@pytest.mark.parametrize("cover", [lambda rig: rig.press("?"), lambda rig: setattr(rig.manager, "size", (79, 24))])
def test_a_hidden_game_waits(rig, cover):
    cover(rig.start(race(), seed=1).wait(GUN + 0.5))
    assert (ticks(rig.wait(60)), rig.manager.due) == (1, None)
    rig.manager.size = (80, 24)
    assert ticks(rig.press("?" if rig.scene == "HelpScene" else "x").wait(1)) == 2


@pytest.mark.parametrize("game", MODES, ids=lambda game: game.mode)
def test_every_mode_plays_saves_and_replays_as_the_engine_does(database, game):
    def choose(view):
        return game.rules.obvious_move(view) or random.Random(str(view)).choice(game.rules.choices(view))

    match = play_out(game, 5, choose)
    rig = Rig(database, catalog=WITH_PIG, settings=Settings(speed=math.inf))
    assert "Seed 5" in rig.start(game, seed=5).finish(choose, smooth=True).press("s").text
    assert finished_game(rig.account, 1).moves == match.moves
    assert narrator_of(game).result(match.view)[0] in rig.press("w").settle().text


def test_a_ride_waits_for_its_rider(rig):
    rig.start(race(ride=True), seed=4).wait(600)
    assert ticks(rig) == 0
    assert ticks(rig.press("enter").settle()) == 1


def test_a_choice_is_stored_before_its_result_is_shown(database):
    store = HeldWorker()
    rig = Rig(database, Workers(store, AtOnce())).start(voyage(), seed=1)
    for _ in range(2):
        store.release()
        rig.draw()
    assert "20,000 ly" in rig.press("2", "3").wait(5).text
    store.release()
    assert rig.account.library.history()[0].choices == 1
    assert "Evil" in rig.settle().text


def test_a_slow_solver_holds_up_no_key_and_only_a_perfect_computer_waits_for_it(database):
    solver = HeldWorker()
    rig = Rig(database, Workers(AtOnce(), solver), catalog=standard_catalog())
    assert "Working out the odds" in rig.start(chase("runner", "perfect", size=5), seed=1).press("2").wait(5).text
    assert rig.live.view.played == 1
    solver.release()
    assert rig.wait(5).live.view.played == 2


def test_a_jump_to_the_next_mistake_does_not_run_to_the_end_while_the_review_is_worked_out(database):
    game = Rig(database).start(chase("chaser"), seed=1).finish(lambda view: "north").live.finished_game()
    solver = HeldWorker()
    rig = Rig(database, Workers(AtOnce(), solver))
    rig.go_to("replay", game=game, choice=2)
    rig.press("down")
    solver.release()
    assert "mistake 2 of" in rig.text


def test_escape_and_continue_come_back_to_the_same_screen_in_mid_quest(rig, database):
    before = rig.start(voyage(), seed=1).press("6").settle().press(*"123", "enter").text
    assert "game 1: planets, 2 choices in" in rig.press("escape").text
    assert Rig(database).press("4").text == before


def test_keys_typed_ahead_never_answer_a_question_not_yet_shown(rig):
    rig.start(voyage(), seed=1).press("3", "2", "2").settle()
    assert rig.live.view.quest.hours == 0
    rig.manager.handle([Key("2")] * 3, rig.now)
    assert rig.draw().live.view.quest.hours == 1
    rig.draw().manager.handle([Key("2"), Key("q")], rig.now)
    assert rig.manager.finished


def test_a_bad_answer_is_explained_and_costs_nothing(rig):
    assert "already at Earth" in rig.start(voyage(), seed=1).press("0").text
    assert "a number from 1 to 10" in rig.press("1").settle().press("1", "1", "enter").text
    assert rig.live.view.quest.hours == 0


def test_a_flight_beyond_the_fuel_asks_first(rig):
    assert "Fly anyway?" in rig.start(voyage(100), seed=1).press("2").text
    assert (rig.press("escape").scene, rig.live.view.fuel) == ("GameScene", 100)
    assert "Out of fuel" in rig.press("2", "enter").settle().text


@pytest.mark.parametrize("keys", ["i", "mm"])
def test_advice_unranks_a_duel(rig, keys):
    assert rig.start(chase("runner")).settle().live.is_ranked()
    assert not rig.press(*keys).account.library.history()[0].ranked


def test_a_new_best_is_celebrated_and_then_the_screen_is_still(rig, monkeypatch):
    monkeypatch.setattr("arcade.engine.game.fresh_seed", lambda: seed_with_life_on(1))
    assert "New best!" in rig.start(voyage()).finish().text
    assert "New best!" not in rig.press("r").finish().text
    assert len(rig.account.library.history()) == 2


def test_the_daily_text_gives_nothing_away(rig):
    assert "OUCH Arcade daily 2026-01-02" in rig.start(voyage(), daily=True).finish().text
    assert not any(word in " ".join(rig.manager.parting).lower() for word in ("planet", "seed"))


def test_the_replay_viewer_steps_both_ways_and_jumps(rig):
    game = best_play(race(), 1)
    rig.go_to("replay", game=game)
    fifth = rig.press(*["right"] * 5).text
    assert "tick 5" in fifth
    assert rig.press("right", "left").text == fifth
    assert f"tick {game.view.ticks}" in rig.press("down").text
    assert "tick 3" in rig.press("up", " ").wait(2.5).text
    assert rig.account.library.history() == []


def test_options_are_set_on_the_instructions(rig):
    rig.press("1", "down", "5", "enter")
    assert "Length must be a whole number from 10 to 200" in rig.text
    rig.press("0", "down").manager.handle([Paste(" 18446744073709551615\n")], rig.now)
    assert rig.press("enter").live.rules == race(length=50).rules
    assert "Seed 18446744073709551615" in rig.finish().press("s").text


def test_history_pages_through_every_game(rig):
    for _ in range(60):
        rig.start(race())
    assert rig.press("escape", "5", *["right"] * 4, "enter").live.id_for(rig.account) == 1


def test_history_exports_a_game_and_opens_a_file(rig, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    rig.start(race(length=10), seed=1).finish().press("escape", "5", "e", "e")
    assert sorted(path.name for path in tmp_path.glob("*.json")) == ["race-1-2.json", "race-1.json"]
    assert "No such file" in rig.press("o", "q", "enter").text
    rig.press("backspace").manager.handle([Paste("'race-1.json'\n")], rig.now)
    assert rig.press("enter").scene == "ReviewScene"


def test_settings_apply_at_once_and_keys_swap(database):
    saved = []
    rig = Rig(database, save_settings=saved.append).press("7", "right", "up", "enter", "Q")
    assert saved == [{"theme": "light"}, {"keys": {**DEFAULT_KEYS, "again": "q", "quit": "r"}}]
    assert "r quit" in rig.text
    assert not rig.press("q").manager.finished
    assert rig.press("r").manager.finished


KEYS = [*"0123456789hjklimprsvwy?.+- Z漢", "enter", "enter", "enter", "up", "down", "left", "right", "backspace", "end"]
STEPS = st.one_of(
    st.sampled_from(KEYS).map(Key),
    st.sampled_from([Key("escape"), Key("enter"), Paste("12\x1b[2J"), (80, 24), (200, 60), 0.05, 0.7, 3.0, 12.0]),
    st.tuples(st.integers(1, 300), st.integers(1, 90)).map(lambda size: [size, Key("1"), 1.0, (80, 24)]),
)


@pytest.mark.slow
@given(st.sampled_from([None, *MODES, voyage(700), race(length=200)]), st.lists(STEPS, min_size=60, max_size=120))
def test_any_keys_ticks_and_sizes(tmp_path_factory, game, steps):
    database = Database(tmp_path_factory.mktemp("fuzz") / "arcade.db")
    rig = Rig(database, catalog=WITH_PIG)
    if game:
        rig.start(game, seed=len(steps))
    for step in (part for group in steps for part in (group if isinstance(group, list) else [group])):
        if isinstance(step, float):
            rig.wait(step)
        elif isinstance(step, Key | Paste):
            rig.manager.handle([step], rig.now)
        else:
            rig.manager.size = step
        canvas = rig.draw().frame
        assert canvas.width <= rig.manager.size[0]
        assert canvas.height <= rig.manager.size[1]
    assert all(line.isprintable() for line in lines_of(rig.frame))
    rig.manager.close()
    database.close()


def test_a_remote_race_needs_fewer_frames_and_is_the_same_at_rest(database):
    def watch(**details):
        rig, frames = Rig(database, **details).start(race(), seed=1), 0
        while rig.manager.due <= 10.3:
            rig.now, frames = rig.manager.due, frames + 1
            rig.draw()
        return frames, rig.frame.rows[1:]

    (local, local_rows), (remote, remote_rows) = watch(), watch(name="Ann")
    assert remote < 0.8 * local, f"{remote} frames over SSH, and {local} locally"
    assert remote_rows == local_rows, "between ticks, both show the same"


def test_help_lists_the_keys_that_work_in_that_game(rig):
    watching = rig.start(race(), seed=1).press("?").text
    assert ("p pause" in watching, "i hint" in watching, "m heat map" in watching) == (True, False, False)
    duel = rig.start(chase("runner"), seed=1).wait(5).press("?").text
    assert ("p pause" in duel, "i hint" in duel, "m heat map" in duel) == (False, True, True)
