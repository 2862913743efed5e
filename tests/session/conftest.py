"""A lobby on a fake clock, which any number of apps can join."""

import pytest

from arcade.modes.versus.lobby import Lobby
from arcade.modes.versus.match import Clocks
from arcade.store.library import GUEST
from arcade.store.roster import Roster
from tests.support.rig import Rig
from tests.support.timers import Timers


@pytest.fixture
def timers():
    return Timers()


@pytest.fixture
def join(database, timers):
    lobby = Lobby(timers, Clocks())

    def join(name, **details):
        player = GUEST if name.startswith("guest") else Roster(database).enrol(name, name).fingerprint
        rig = Rig(database, lobby=lobby, name=name, identity=player, **details)
        lobby.join(rig.manager)
        lobby.rejoin(rig.manager)
        return rig

    return join
