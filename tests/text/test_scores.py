import json
from pathlib import Path

import pytest

from redrising.game.position import read_position
from redrising.game.scoring.explain import explain
from redrising.game.text import scores
from redrising.i18n import LANGUAGES, Translator

EN = Translator("en")
TABLES = Path(__file__).parents[1] / "data" / "scored-tables.jsonl"


def explained(*players):
    return explain(read_position({"players": list(players)}), rulings=True)


@pytest.mark.parametrize("language", LANGUAGES)
def test_the_figures_shown_add_up_to_each_total(language):
    for line in TABLES.read_text(encoding="utf-8").splitlines():
        for score in explain(read_position(json.loads(line)["table"])).players:
            rows = scores.player_rows(Translator(language), score)
            assert sum(int(row.points.replace("−", "-") or 0) for row in rows) == score.total


def test_wildcards_counts_and_cancelled_lines_are_explained():
    hand = ["artisan-chef", "octavia", "cyther", "trigg"]
    wild = {"cyther": "darrow", "trigg": "gold"}
    explanation = explained({"name": "Ala", "hand": hand, "wild": wild}, {"name": "Olek"})
    lines = "\n".join(str(row.text) for row in scores.player_rows(EN, explanation.players[0]))
    assert "+5 per Gold in hand (× 2)" in lines
    assert "takes the name Darrow" in lines
    assert "also counts as Gold" in lines
    assert "(cancelled by Artisan Chef)" in lines


@pytest.mark.parametrize(
    ("ala", "expected"),
    [
        ({"helium": 4}, "Ala wins with 12 VP."),
        ({"sovereign": True}, "A tie at 10 VP: Ala wins by holding the Sovereign token."),
        ({"fleet": 4}, "Ala and Olek share the win with 10 VP each."),
    ],
)
def test_the_verdict_says_how_a_tie_was_settled(ala, expected):
    explanation = explained({"name": "Ala", **ala}, {"name": "Olek", "fleet": 4})
    assert str(scores.verdict(EN, explanation)) == expected


def test_the_plain_breakdown_fits_80_columns_and_holds_no_escape_code():
    explanation = explained({"name": "\x1b[2JAla", "hand": ["octavia", "modjob"]}, {"name": "Olek"})
    lines = scores.breakdown_lines(Translator("pl"), explanation)
    assert lines[0].split() == ["\ufffd[2JAla", "15"]
    assert all(len(line) < 80 and line.isprintable() for line in lines)


def test_a_total_that_lacks_a_fact_wins_nothing_yet():
    explanation = explained({"name": "Ala", "hand": ["hacker"]}, {"name": "Olek"})
    assert "incomplete" in str(scores.verdict(EN, explanation))
