import re
from pathlib import Path

import pytest

import redrising
from redrising.game.engine.decision import KINDS
from redrising.game.engine.events import FIELDS

ROOT = Path(__file__).parents[2]
PAGES = [ROOT / "README.md", ROOT / "CHANGELOG.md", *sorted((ROOT / "docs").glob("*.md"))]


def read(path):
    return path.read_text(encoding="utf-8")


def examples(*names):
    for name in names:
        blocks = re.findall(r"```python\n(.*?)```", read(ROOT / name), re.DOTALL)
        assert blocks, f"{name} has no examples"
        for number, code in enumerate(blocks, 1):
            yield pytest.param(code, id=f"{name}-{number}")


@pytest.mark.parametrize("code", list(examples("README.md", "docs/api.md", "docs/architecture.md")))
def test_the_example_runs(code):
    exec(compile(code, "<example>", "exec"), {})


def first_column(heading):
    """The names that the rows of the API page's table with this header begin with."""
    rows = read(ROOT / "docs" / "api.md").partition(f"{heading}\n")[2].partition("\n\n")[0]
    return set(re.findall(r"`([^`]+)`", " ".join(re.findall(r"^\|([^|]+)", rows, re.MULTILINE))))


def test_the_api_pages_tables_list_exactly_the_decisions_events_and_view_fields():
    assert first_column("| kind | what is chosen |") == set(KINDS)
    assert first_column("| kind | fields |") == set(FIELDS)
    view = {*redrising.View.__dataclass_fields__, "to_dict()", "View.from_dict(data)"}
    assert first_column("| field | meaning |") == view


def test_the_api_page_lists_every_export_as_public():
    public = first_column("| name | what it is |")
    assert set(redrising.__all__) <= {re.sub(r"^redrising\.|\(.*", "", name) for name in public}


def anchors(page):
    headings = re.findall(r"^#+ (.*)", read(page), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", it).lower().replace(" ", "-") for it in headings}


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_between_pages_lead_somewhere(page):
    for name, heading in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", read(page)):
        target = page.parent / name if name else page
        assert target.exists(), name
        assert not heading or heading in anchors(target), f"{name}#{heading}"


def test_the_readme_lists_every_page():
    readme = read(PAGES[0])
    assert [page.name for page in PAGES[2:] if f"docs/{page.name}" not in readme] == []
