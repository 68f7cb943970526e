from pathlib import Path

from redrising.game import text
from redrising.i18n import Translator

PAGE = Path(__file__).parents[2] / "docs" / "rules.md"


def test_the_rules_page_gives_every_ruling_as_the_product_words_it():
    page = " ".join(PAGE.read_text(encoding="utf-8").split())
    assert [r.id for r in text.rulings(Translator("en")) if str(r.text) not in page] == []
