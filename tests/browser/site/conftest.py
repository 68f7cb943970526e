import httpx
import pytest


@pytest.fixture(scope="module")
def api(server):
    """A client of the JSON API, whose seats `seated_page` shares."""
    with httpx.Client(base_url=server.url, timeout=30, trust_env=False) as http:
        http.get("/")
        yield http


@pytest.fixture
def seated_page(new_page, api, server):
    def open_page(*args, **options):
        page = new_page(*args, **options)
        cookie = {"name": "rr_client", "value": api.cookies["rr_client"], "url": server.url}
        page.context.add_cookies([cookie])
        return page

    return open_page
