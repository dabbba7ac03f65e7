import pytest

from firmware_host.errors import BadInput
from firmware_host.games.registry import load_settings


@pytest.fixture
def load(tmp_path):
    def load(content):
        path = tmp_path / "box.toml"
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return load_settings(path)

    return load


@pytest.fixture
def refusal(load):
    def refusal(content):
        with pytest.raises(BadInput) as refused:
            load(content)
        return str(refused.value)

    return refusal
