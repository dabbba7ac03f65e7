import shutil

import pytest

from tests.hw.scratch import ScratchPi


@pytest.fixture
def pi(tmp_path):
    return ScratchPi(tmp_path)


@pytest.fixture
def box(pi):
    """A Pi with tablebox installed and running."""
    pi.install()
    pi.reboot()
    return pi


@pytest.fixture(scope="session")
def program():
    return lambda name: shutil.which(name) or pytest.skip(f"needs the program {name}")
