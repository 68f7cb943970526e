import re
from pathlib import Path

import pytest

import redrising
from redrising.game.engine.decision import KINDS
from redrising.game.engine.events import FIELDS

ROOT = Path(__file__).parents[2]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


def read(path):
    return path.read_text(encoding="utf-8")


def examples(*names):
    for name in names:
        blocks = re.findall(r"```python\n(.*?)```", read(ROOT / name), re.DOTALL)
        assert blocks, f"{name} has no examples"
        for number, code in enumerate(blocks, 1):
            yield pytest.param(code, id=f"{name}-{number}")


@pytest.mark.parametrize(
    "code", list(examples("README.md", "docs/api.md", "docs/adding-a-card.md"))
)
def test_the_example_runs(code):
    exec(compile(code, "<example>", "exec"), {})


def test_the_api_page_names_every_export_decision_event_and_view_field():
    page = read(ROOT / "docs" / "api.md")
    names = (*redrising.__all__, *KINDS, *FIELDS, *redrising.View.__dataclass_fields__)
    assert [name for name in names if not re.search(rf"[`.]{name}\b", page)] == []


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_between_pages_lead_somewhere(page):
    targets = re.findall(r"\]\((?!https?:|#)([^)#]+)", read(page))
    assert [target for target in targets if not (page.parent / target).exists()] == []


def test_the_readme_lists_every_page():
    readme = read(PAGES[0])
    assert [page.name for page in PAGES[1:] if f"docs/{page.name}" not in readme] == []
