import pytest

from tools.server import BackgroundServer


@pytest.fixture
def server(site_files):
    """A host of the test's own, whose `files` it may damage or replace."""
    with BackgroundServer(dict(site_files)) as server:
        yield server
