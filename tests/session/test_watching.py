"""What a spectator sees, and what is kept from them."""

from tests.support.games import chase, race, voyage


def test_a_spectator_sees_the_players_screen_and_no_seed_until_the_end(join):
    red, blue = join("red"), join("blue")
    red.start(race(), seed=123456).wait(5)
    assert "playing race" in blue.press("8").text
    blue.press("enter", "p")
    red.wait(1).press("p").settle()
    assert blue.settle().text.splitlines()[1:22] == red.text.splitlines()[1:22]
    assert "123456" not in blue.text
    red.press("p").finish()
    assert "Seed 123456" in blue.settle().press("s").text
    assert blue.press("escape").scene == "LobbyScene"


def test_a_spectator_gets_no_heat_map_of_a_duel(join):
    red, blue = join("red"), join("blue")
    red.start(chase("runner")).settle()
    assert "heat map" not in blue.press("8", "enter").settle().text
    assert "no heat map" in blue.press("m").text
    red.start(chase())
    assert "from each square" in blue.press("escape", "enter", "m").text


def test_nobody_watches_todays_voyage_before_finishing_their_own(join):
    red, blue, guest = join("red"), join("blue"), join("guest 1")
    red.start(voyage(), daily=True)
    assert "needs an identity" in guest.start(voyage(), daily=True).text
    blue.start(voyage(), daily=True).press("escape")
    for rig in (blue, guest):
        assert "Finish your own daily voyage" in rig.press("8", "down", "enter").text
    assert blue.start(voyage(), daily=True).finish().press("escape", "8", "down", "enter").scene == "GameScene"


def test_nor_can_a_daily_be_seen_through_somebodys_second_try(join):
    red, blue = join("red"), join("blue")
    red.start(voyage(), daily=True).finish().settle().press("v", "r")
    assert red.scene == "GameScene"
    assert "cannot be watched" in blue.press("8", "enter").text
