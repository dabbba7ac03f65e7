import pytest

from tests.fakes.pi import LAYOUTS, FakePi


@pytest.fixture(params=LAYOUTS)
def pi(request, tmp_path, monkeypatch):
    return FakePi(LAYOUTS[request.param], tmp_path, monkeypatch)
