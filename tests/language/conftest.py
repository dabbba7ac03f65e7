import pytest

from tools import catalogues


@pytest.fixture(scope="session")
def messages():
    """All that the source marks. Finding them takes seconds, so it is done once."""
    return catalogues.extract()
