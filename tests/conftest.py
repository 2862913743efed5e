import gc
import os
import shutil
import time

import pytest
from hypothesis import HealthCheck, Phase, settings

from arcade.store.database import Database
from tests.support.forking import read_each_stage_once
from tests.support.jobs import cancel_jobs, use_loop
from tests.support.rig import Rig
from tests.support.terminal import Terminal

os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
os.environ["TZ"] = "UTC0"  # some screens tell the local time
time.tzset()
gc.set_threshold(50_000)  # at the usual 700, looking for garbage is a twentieth of the tests' time

_COMMON = {"deadline": None, "database": None, "suppress_health_check": list(HealthCheck)}
settings.register_profile("quick", max_examples=20, derandomize=True, **_COMMON)
settings.register_profile("long", max_examples=2400, derandomize=False, print_blob=True, **_COMMON)
settings.register_profile(
    "mutation", settings.get_profile("quick"), max_examples=10, phases=[Phase.explicit, Phase.generate]
)
PROFILE = os.environ.get("HYPOTHESIS_PROFILE", "quick")
settings.load_profile(PROFILE)

# Seconds for each test, so that a hang fails. The limit for a quick test is in pyproject.toml.
SLOW_TIMEOUT, LONG_PROFILE_TIMEOUT = 300, 4 * 60 * 60


def pytest_addoption(parser):
    parser.addoption("--update-snapshots", action="store_true", help="rewrite the screens in tests/scenes/snapshots")


def pytest_configure(config):
    if config.getoption("--hypothesis-profile") != "mutation":  # what was read before would hide a mutant of the reader
        read_each_stage_once()


def pytest_collection_modifyitems(items):
    for item in items:
        if PROFILE == "long":
            item.add_marker(pytest.mark.timeout(LONG_PROFILE_TIMEOUT))
        elif item.get_closest_marker("slow"):
            item.add_marker(pytest.mark.timeout(SLOW_TIMEOUT))


def pytest_collection_finish():
    gc.freeze()  # or each whole collection of garbage would look through every module and test again


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    """No test ever touches the real store."""
    monkeypatch.setenv("ARCADE_HOME", str(tmp_path / "home"))
    return tmp_path / "home"


@pytest.fixture(autouse=True)
def jobs():
    """No job outlives its test."""
    use_loop()
    yield
    cancel_jobs()


@pytest.fixture(scope="session")
def new_store(tmp_path_factory):
    """A store is made once and then copied, since making one runs every migration and waits for the disk."""
    path = tmp_path_factory.mktemp("new") / "arcade.db"
    Database(path).close()
    return path


@pytest.fixture
def database(home, new_store):
    home.mkdir(mode=0o700, exist_ok=True)
    if not (home / "arcade.db").exists():
        shutil.copy(new_store, home)
    database = Database(home / "arcade.db")
    yield database
    database.close()


@pytest.fixture
def rig(database):
    rig = Rig(database)
    yield rig
    rig.manager.close()


@pytest.fixture
def terminal():
    """Starts programs on pseudo-terminals, and ends them after the test."""
    started = []

    def start(*words, **details):
        started.append(Terminal(*words, **details))
        return started[-1]

    yield start
    for each in started:
        each.close()


@pytest.fixture
def serve(tmp_path):
    """Starts servers as processes, and ends them after the test."""
    from tests.support.server import ServerProcess

    started = []

    def start(*words, **details):
        started.append(ServerProcess(tmp_path, *words, **details))
        return started[-1]

    yield start
    for server in started:
        server.close()
