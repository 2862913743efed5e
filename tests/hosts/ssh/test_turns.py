"""How sessions take turns, on a loop whose clock the test moves."""

import asyncio
import time

import pytest

from arcade.hosts.ssh.turns import Share, TurnQueue


class StillLoop(asyncio.SelectorEventLoop):
    def __init__(self):
        super().__init__()
        self.now, self.crashes = 100.0, []
        self.set_exception_handler(lambda _, context: self.crashes.append(context["exception"]))

    def time(self):
        return self.now

    def spend(self, seconds):
        self.now += seconds

    def run_until(self, now):
        self.now = now
        for _ in range(5):
            self.run_until_complete(asyncio.sleep(0))


@pytest.fixture
def loop(monkeypatch):
    loop = StillLoop()
    monkeypatch.setattr(time, "thread_time", loop.time)
    yield loop
    loop.close()


def test_the_queue_goes_on_after_a_crash(loop):
    queue, done = TurnQueue(loop), []
    queue.add(lambda: 1 / 0)
    queue.add(lambda: done.append("waiting"))
    loop.run_until(100)
    queue.add(lambda: done.append("later"))
    loop.run_until(100)
    assert done == ["waiting", "later"]
    assert [type(error) for error in loop.crashes] == [ZeroDivisionError]


def test_a_session_in_debt_waits_until_it_has_earned_its_turn(loop):
    share, done = Share(loop, TurnQueue(loop)), []
    share.at_once(lambda: loop.spend(0.06))  # 0.01 more than it may have at once, which takes 0.2 to earn
    share.at_once(lambda: done.append(loop.now))
    loop.run_until(100.25)
    assert not done
    loop.run_until(100.27)
    assert done == [100.27]


def test_timers_keep_their_times_until_the_server_is_hurried_and_then_go_off_together(loop):
    queue = TurnQueue(loop)
    share, dues = Share(loop, queue), [101.01, 101.04, 101.06]
    assert [share.at(due, print).when() for due in dues] == dues
    queue.add(lambda: loop.spend(0.2))
    loop.run_until(100)
    assert queue.hurried
    assert [share.at(due, print).when() for due in dues] == pytest.approx([101.05, 101.05, 101.1])
