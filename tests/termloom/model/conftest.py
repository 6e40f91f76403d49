import pytest

from termloom.building.starter import read_starter


@pytest.fixture(scope="session")
def general():
    """Roget and WordNet, learned once and cached. It needs no server."""
    return read_starter().model()
