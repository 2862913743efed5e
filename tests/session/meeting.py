"""Ways to bring two players of a lobby through a match."""

from arcade.play.history import result_of
from tests.support.jobs import run_jobs


def drop(rig):
    rig.manager.close(dropped=True)
    rig.manager.room.part(rig.manager)
    run_jobs()


def matched(join, names=("red", "blue")):
    first, second = map(join, names)
    first.press("8", "enter")
    assert f"{names[0]} challenges you" in second.text, second.text
    second.press("8", "enter")
    return first, second


def play_game(*rigs):
    while any(rig.wait(2).scene == "GameScene" for rig in rigs):
        for rig in rigs:
            if rig.wait(2).manager.viewer.can_choose():
                rig.make(rig.live.coach.best_move(rig.live.view))


def results(rig):
    return [result_of(rig.account.catalog, entry)[1:4] for entry in reversed(rig.account.library.history())]
