import json
import subprocess
import sys

import pytest

from redrising import score
from redrising.hosts.cli.main import main
from tests.sheets.samples import FOLDER, SAMPLES
from tests.sheets.workbooks import xlsx


@pytest.fixture
def run(capsys, tmp_path):
    def run(text, *flags):
        path = tmp_path / "game"
        path.write_text(text, encoding="utf-8")
        status = main(["score", "--lang", "en", str(path), *flags])
        return status, *capsys.readouterr()

    return run


def test_json_output_is_what_the_python_function_returns(run):
    status, out, err = run(SAMPLES["table.json"], "--json")
    assert (status, json.loads(out), err) == (0, score(json.loads(SAMPLES["table.json"])), "")


def test_the_breakdown_shows_lines_wildcards_and_the_winner(run):
    status, out, _ = run(SAMPLES["table.txt"])
    assert status == 0
    assert "also counts as Red" in out
    assert any("with Sevro" in line and line.endswith("+15") for line in out.splitlines())
    assert "Ala wins with 259" in out
    assert "259 PZ" in run(SAMPLES["table.txt"], "--lang", "pl")[1]


def test_a_warning_goes_to_standard_error_and_the_table_is_still_scored(run):
    position = '{"players": [{"name": "Ala", "hand": ["firewall-expert"]}]}'
    status, out, err = run(position)
    assert status == 0
    assert "Ala wins with 35" in out
    assert err.startswith("Warning: the points of Firewall Expert (Ala) depend on the board")
    assert json.loads(run(position, "--json")[1])["players"][0]["total"] == 35


def test_a_fault_names_the_file_and_exits_with_2(run):
    status, out, err = run("Ala: Darow")
    assert (status, out) == (2, "")
    assert err.endswith('game: line 1: unknown card "Darow". Did you mean "Darrow"?\n')


@pytest.mark.parametrize(("name", "cause"), [("nowhere.csv", "no such file"), ("", "a folder")])
def test_a_file_that_cannot_be_opened_is_explained(name, cause, capsys):
    assert main(["score", "--lang", "en", str(FOLDER / name)]) == 2
    assert cause in capsys.readouterr().err


@pytest.mark.parametrize("flags", [(), ("--json",)])
def test_a_players_name_cannot_steer_the_terminal(run, flags):
    _, out, err = run(
        json.dumps({"players": [{"name": "\x1b[2J\x9b\ud800", "hand": ["trigg"]}]}), *flags
    )
    assert "[2J" in out
    assert (out + err).replace("\n", "").isprintable()


def test_a_name_with_joined_emoji_is_printed_as_written(run):
    assert "🧑‍🚀 Iga wins" in run("🧑‍🚀 Iga: Eo")[1]


def test_the_encoding_and_the_tab_can_be_named(tmp_path, capsys):
    text, book = tmp_path / "game.txt", tmp_path / "games.xlsx"
    text.write_bytes("Søren: Eo".encode("cp1252"))
    book.write_bytes(xlsx(April=[["Iga", "Aja"]], May=[["Ewa", "Eo"]]))
    assert main(["score", "--lang", "en", str(text), "--encoding", "windows-1252"]) == 0
    assert main(["score", "--lang", "en", str(book), "--tab", "May"]) == 0
    out, err = capsys.readouterr()
    assert "Søren wins" in out
    assert "Ewa wins" in out
    assert "read as Windows-1252" in err


def test_a_pile_that_is_only_counted_at_the_start_is_not_taken_for_empty_now(run):
    sheet, ruling = "Iga: Pathologist\nBanished when scoring began: 12\n", "Our ruling"
    assert ruling in run(sheet + "Banished count: 0")[1]
    assert ruling not in run(sheet)[1]


def test_standard_input_is_scored_without_loading_the_engine_or_a_heavy_library():
    command = [sys.executable, "-X", "importtime", "-m", "redrising", "score", "-", "--lang", "en"]
    done = subprocess.run(command, input=SAMPLES["table.csv"].encode("utf-16"), capture_output=True)
    assert b"Ala wins with 259" in done.stdout
    imported = {line.rpartition("|")[2].strip() for line in done.stderr.decode().splitlines()}
    assert "redrising.game.scoring.search" in imported
    assert not imported & {"rich", "numpy", "fastapi", "redrising.game.engine.game"}
