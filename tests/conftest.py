import os

import pytest
from hypothesis import HealthCheck, settings

from firmware_host.language import ENGLISH, speak

# Its threads wait for each other by spinning, which takes many times longer on a busy machine.
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
settings.register_profile(
    "seeded", derandomize=True, deadline=None, database=None, suppress_health_check=HealthCheck
)
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def private_home(tmp_path_factory, monkeypatch):
    """Keep every test away from the user's own saved games and settings."""
    monkeypatch.setenv("TABLEBOX_STATE", "")
    monkeypatch.setenv("TABLEBOX_CONFIG", "")
    monkeypatch.setenv("XDG_STATE_HOME", str(tmp_path_factory.mktemp("state")))


@pytest.fixture(autouse=True)
def back_to_english():
    yield
    speak(ENGLISH)


def pytest_sessionfinish(session):
    reporter = session.config.pluginmanager.get_plugin("terminalreporter")
    if os.environ.get("TABLEBOX_NO_SKIPS") and reporter and reporter.stats.get("skipped"):
        reporter.write_line("\nTABLEBOX_NO_SKIPS is set, so a skipped test fails the run.")
        session.exitstatus = pytest.ExitCode.TESTS_FAILED


@pytest.fixture(scope="session")
def last_release(tmp_path_factory):
    from tests.released.release import LastRelease

    return LastRelease(tmp_path_factory.mktemp("last-release"))


@pytest.fixture
def rig(tmp_path):
    """Makes boxes. With `state`, making another pulls the plug on the one before."""
    from tests.rig import Rig, launch_for

    made = []

    def make(*args, every_frame=False, **kwargs):
        launch = launch_for(tmp_path, *args, **kwargs)
        for earlier in made:
            if launch.state and earlier.box.launch.state == launch.state:
                earlier.close()
        made.append(Rig(launch, every_frame=every_frame))
        return made[-1]

    yield make
    for box in made:
        box.close()
