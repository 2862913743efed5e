"""Ways to play a mode's games without any screen."""

import re

from arcade.analysis.review import Review
from arcade.play.mode import Advantages, Ending
from arcade.play.route import Command
from arcade.store.library import GUEST
from arcade.store.roster import Roster
from tests.stages.samples import race_text
from tests.support.games import ROUTES
from tests.support.jobs import wait
from tests.support.rig import account_of, begin

TODAY = "2030-01-07"  # a Monday, in week 2
SHORT_RACE = race_text("length = 10; hare = [1, 2, 2]", {"plod": [1, 2], "lunge": [-2, 6]})


def at_home(database, day=TODAY):
    return account_of(database, today=lambda: day)


def as_guest(database, day=TODAY):
    return account_of(database, identity=GUEST, today=lambda: day, name="guest")


def on_server(database, name="ann", day=TODAY, secret="secret"):
    roster, key = Roster(database), f"key of {name}"
    if not database.read(lambda db: db.execute("SELECT 1 FROM players WHERE fingerprint = ?", (key,)).fetchone()):
        roster.enrol(name, key)
    return account_of(database, identity=key, today=lambda: day, secret=secret, name=name)


def play(account, setup, pick=max, moves=1000, takes_hint=False):
    """Plays a game with the best moves, or with `min` the worst, and leaves it."""
    live = begin(account, setup)
    if takes_hint:
        wait(live.note_hint())
    for _ in range(moves):
        if live.summary or live.failure:
            break
        if live.turn in live.setup.people:
            worths = live.game_type.coach(live.rules).worths(live.view)
            wait(live.play(pick(worths, key=worths.get)))
        else:
            wait(live.advance())
    assert live.failure is None
    live.close()
    return live


def review_of(result, lost=0.0):
    return Review(None, "seat", 0.7, 0, -lost, result, 0, ())


def ending_of(account, setup):
    return Ending(account, setup, setup.rules.start(), Advantages(), None)


def typed(account, name, **flags):
    return Command(account, ROUTES, name, flags)


def exactly(message):
    """A pattern for `pytest.raises`."""
    return f"^{re.escape(message)}$"
