import pytest

from tests.server.inprocess import open_app


@pytest.fixture(scope="module")
def app(tmp_path_factory):
    with open_app(tmp_path_factory.mktemp("site"), tables_per_hour=10_000) as http:
        yield http


@pytest.fixture
def http(app):
    """A browser that the server has not seen before."""
    app.cookies.clear()
    app.get("/aid")
    return app
