import pytest

from arcade.engine.match import Match
from arcade.errors import BadInputError
from arcade.rules.chase import Chase
from arcade.rules.planets.voyage import Voyage
from arcade.rules.race import Race
from arcade.session.account import GUEST
from arcade.session.cabinet import Setup
from arcade.session.sitting import Sitting
from arcade.store.library import GameInUseError
from arcade.store.roster import Roster
from tests.support.games import ARCADE, seed_with_life_on
from tests.support.rig import account_of


@pytest.fixture
def account(database):
    return account_of(database)


@pytest.fixture
def play(account, monkeypatch):
    """Plays a game whose seed was not the player's choice, though it is the test's."""

    def play(game, seed, first=(), hinted=False, who=account, **setup):
        monkeypatch.setattr("arcade.session.sitting.fresh_seed", lambda: seed)
        sitting, coach, first = Sitting.begin(who, Setup(game, **setup)), ARCADE.coach(game), list(first)
        if hinted:
            sitting.unrank()
        while not (match := sitting.match).is_over():
            if match.awaits_human():
                sitting.play(first.pop(0) if first else coach.best_move(match.view))
            else:
                sitting.advance(coach)
        sitting.close()
        return sitting

    return play


def tables(account):
    return {table.name: table.rows for table in account.scores()}


def test_the_ten_best_voyages(account, play):
    sittings = [play(Voyage(), seed) for seed in range(13)]
    years = [Voyage().score(sitting.match.view) for sitting in sittings]
    assert [row.score for row in tables(account)["planets"]] == sorted(years)[:10]
    for number, sitting in enumerate(sittings):
        rank = sum(earlier <= years[number] for earlier in years[: number + 1])
        assert sitting.summary().placing[:2] == (rank == 1, rank if rank <= 10 else None)


def test_what_is_not_ranked(account, play):
    play(Voyage(19_000), 1)
    play(Voyage(), 1, hinted=True)
    play(Race(length=20), 1)
    play(Chase("both"), 1)
    chosen = Sitting.begin(account, Setup(Race(), seed=1))
    while not chosen.match.is_over():
        chosen.advance(None)
    assert tables(account) == {}
    assert not any(entry.ranked for entry in account.library.history())


def test_running_dry_is_never_ranked_and_a_gamble_stays_out_of_the_skill_table(account, play):
    def after_planet_8(life, *flights):
        seed = seed_with_life_on(life)
        match = Match(Voyage(), seed)
        match.advance(), match.play("fly 8")
        while match.view.open_quest():
            match.play(ARCADE.coach(Voyage()).best_move(match.view))
        return play(Voyage(), seed, first=[*(beat.choice for beat in match.beats[1:]), *flights])

    assert not after_planet_8(2, "fly 0").match.view.found
    assert tables(account) == {}
    assert account.review(after_planet_8(1, "fly 1").match).has_gamble()
    assert list(tables(account)) == ["planets"]


def test_wins_and_streaks_for_each_side_and_level(account, play):
    game = Chase("chaser", "easy")
    results = "".join("W" if play(game, seed).match.view.winner == "chaser" else "-" for seed in range(25))
    assert "-" in results
    scores = tables(account)
    assert scores["duel chaser easy wins"][0].score == results.count("W")
    assert scores["duel chaser easy streak"][0].score == max(map(len, results.split("-")))
    assert not any("normal" in name for name in scores)


def test_neither_leaving_a_game_nor_a_hint_saves_a_streak(account, play):
    game, friend = Chase("chaser", "easy"), account_of(account.library.database, player=GUEST)
    won = {play(game, seed, who=friend).match.view.winner == "chaser": seed for seed in range(25)}

    def streak_after_a_win():
        return play(game, won[True]).summary().placing.streak

    def leave_unfinished(choices):
        sitting = Sitting.begin(account, Setup(game))
        while sitting.match.human_choices < choices:
            sitting.play("south") if sitting.match.awaits_human() else sitting.advance(None)
        sitting.close()

    assert [streak_after_a_win(), streak_after_a_win()] == [1, 2]
    leave_unfinished(choices=0)
    play(game, won[True], hinted=True)
    assert streak_after_a_win() == 3
    leave_unfinished(choices=1)
    assert [streak_after_a_win(), streak_after_a_win()] == [1, 2]
    play(game, won[False], hinted=True)
    assert streak_after_a_win() == 1


def test_watched_games_are_tallied(account, play):
    outcomes = [Race().outcome(play(Race(), seed).match.view) for seed in range(6)]
    assert {row.player: row.score for row in tables(account)["race tally"]} == {o: outcomes.count(o) for o in outcomes}


def test_skill_is_the_mean_loss_of_the_last_ten_even_if_nobody_waited_for_the_review(account, play):
    sittings = [play(Race(ride=True), seed, first=["again"] * (1 + seed % 2)) for seed in range(12)]
    losses = [-account.review(sitting.match).mistakes for sitting in sittings]
    (row,) = tables(account)["ride skill"]
    assert (row.score, row.games) == (pytest.approx(sum(losses[2:]) / 10), 10)
    assert row.score > 0


def test_only_the_first_daily_try_counts(account, play, database):
    begun = Sitting.begin(account, Setup(Voyage(), daily=True))
    begun.advance(None)
    begun.close()
    first, second = play(Voyage(), 0, daily=True), play(Voyage(), 0, daily=True)
    assert first.id_for(account) == begun.id_for(account)
    assert (first.match.moves, first.is_practice, second.is_practice) == (second.match.moves, False, True)
    assert [row.id for row in tables(account)["daily 2026-01-02"]] == [first.id_for(account)]
    tomorrow = play(Voyage(), 0, daily=True, who=account_of(database, today=lambda: "2026-01-03"))
    assert (tomorrow.is_ranked(), tomorrow.match.seed == first.match.seed) == (True, False)


def test_an_unfinished_game_keeps_its_secrets_and_cannot_be_forked(account):
    sitting = Sitting.begin(account, Setup(Voyage(), seed=2**64 - 1))
    assert account.library.history()[0].seed is None
    with pytest.raises(BadInputError, match="not over"):
        account.finished_match(1)
    with pytest.raises(GameInUseError):
        Sitting.resume(account)
    sitting.close()
    assert Sitting.resume(account).match.seed == 2**64 - 1


def test_rows_belong_to_a_player_and_go_with_them(account, play, database):
    players = Roster(database)
    other = account_of(database, player=players.enrol("o'brien--", "key").id)
    play(Voyage(), 1, who=other)
    assert (account.library.history(), tables(account)["planets"][0].player) == ([], "o'brien--")
    with pytest.raises(BadInputError, match="no game 1"):
        account.finished_match(1)
    players.remove(other.library.player)
    assert tables(account) == {}


@pytest.mark.parametrize(
    "name", ["", "x" * 17, "a\x1b[2J", "\u202eabc", "Guest 3", "LOCAL", "STRASSE", "\uff53traße", "-f"]
)
def test_names_are_short_printable_and_unique_regardless_of_case(database, name):
    Roster(database).enrol("Straße", "first")
    with pytest.raises(BadInputError):
        Roster(database).enrol(name, "second")
