import random
import shutil
from itertools import repeat
from pathlib import Path

import pytest

from redrising import Game
from redrising.game.cards.catalogue import CARDS
from redrising.game.records import Record, RecordedGame

SAVE = Path("game.json")


def saved(path=SAVE):
    return RecordedGame.resume(Record.loads(path.read_bytes()))


def set_table(ala, olek, bot=None, **rest):
    players = [{"name": "Ala", "hand": ala}, {"name": "Olek", "hand": olek}]
    locations = {"jupiter": ["nero"], "mars": ["virga"], "luna": ["seer"]}
    position = {"players": players, "locations": locations, **rest}
    recorded = RecordedGame(Game.from_position(position, seed=1))
    recorded.record.seats = [None, bot]
    SAVE.write_text(recorded.record.dumps())


def guesses(seed):
    chooser = random.Random(seed)
    return (chooser.choice("1234") for _ in range(5000))


@pytest.mark.parametrize(
    ("language", "players", "heading"),
    [("en", ["Ala", "random"], "Final scores"), ("pl", ["Ala", "Olek", "random"], "Wynik końcowy")],
)
def test_a_whole_game_fits_80_columns_and_ends_with_the_scores(run, language, players, heading):
    arguments = ("play", *players, "--seed", 4, "--save", SAVE, "--lang", language)
    status, output = run(*arguments, typed=guesses(1))
    result = saved().game.result
    assert status == 0
    totals = [str(player["total"]) for player in result["players"]]
    assert totals in [line.split()[1:] for line in output.partition(heading)[2].splitlines()]
    assert max(len(line) for line in output.splitlines()) <= 80
    assert "…" not in output


def test_with_no_arguments_a_newcomer_meets_an_easy_bot_and_is_told_how_to_answer(run):
    status, output = run("play")
    (path,) = Path("games").iterdir()
    assert status == 0
    assert set(saved(path).record.seats) == {None, "easy"}
    assert "Answer with a number" in output
    assert path.name in output


def test_players_keep_their_chosen_houses_and_bots_their_seats(run):
    run(
        "play",
        "Ala,random",
        "--variant",
        "Olek",
        "--houses",
        "Jowisz,random,apollo",
        "--save",
        SAVE,
    )
    view = saved().game.view(None)
    assert [(p.name, p.house) for p in view.players[:2]] == [("Olek", "apollo"), ("Ala", "jupiter")]
    assert saved().record.seats == [None, None, "random"]
    assert view.variant


@pytest.mark.parametrize(("stop", "expected"), [(KeyboardInterrupt, 130), (EOFError, 0), ("q", 0)])
def test_leaving_in_mid_ability_resumes_at_that_very_decision(run, stop, expected):
    set_table(["hacker", "eo"], ["lorn"], bot="random")
    status, output = run("play", "--resume", SAVE, typed=["hacker", "mars", stop])
    assert status == expected
    assert "redrising play --resume game.json" in output
    assert saved().game.decision.kind == "dispose"


def test_a_game_played_in_two_sittings_is_the_game_played_in_one(run):
    run("play", "Ala", "random", "--seed", 7, "--save", SAVE, typed=repeat("1", 12))
    run("play", "Ala", "random", "--seed", 7, typed=repeat("1", 5))
    run("play", "--resume", typed=repeat("1", 7))
    (path,) = Path("games").iterdir()
    assert path.read_text() == SAVE.read_text()


def test_a_new_game_never_overwrites_a_file(run):
    SAVE.write_text("precious")
    assert run("play", "--save", SAVE)[0] == 2
    assert "already exists" in run("play", typed=["save game.json"])[1]
    assert SAVE.read_text() == "precious"


def test_when_saving_fails_the_game_goes_on_and_can_be_saved_elsewhere(run):
    def typing():
        shutil.rmtree("games")
        yield from ["scout", "save game.json"]

    status, output = run("play", "Ala", "random", "--houses", "apollo", typed=typing())
    assert status == 0
    assert output.count("The game is not being saved.") == 1
    assert saved().game.decision.kind == "scout"


def test_a_bots_hand_is_never_shown_before_the_end(run):
    set_table(["eo"], ["zanzibar", "timony"], bot="random")
    _, output = run("play", "--resume", SAVE, typed=["table", "hand", "log", "points", "banished"])
    assert "Eo" in output
    assert "Zanzibar" not in output and "Timony" not in output


def test_a_curtain_comes_before_an_off_turn_decision_and_again_after_it(run):
    set_table(["aja", "eo"], ["zanzibar", "timony"])
    typed = ["", "aja", "institute", "", "", "zanzibar", "", ""]
    _, output = run("play", "--resume", SAVE, typed=typed)
    _, ala, olek, ala_again = output.split("press Enter when nobody else can see")
    assert "Eo" in ala and "Timony" not in ala
    assert "Timony" in olek and "Eo" not in olek
    assert "! Ala aims Aja at you." in olek
    assert "Olek banishes Zanzibar" in ala_again and "Timony" not in ala_again


def test_the_curtain_wipes_the_screen_and_what_scrolled_off_it(run, monkeypatch):
    monkeypatch.setenv("FORCE_COLOR", "1")
    monkeypatch.setenv("TERM", "xterm")
    set_table(["deanna"], ["timony"])
    _, output = run("play", "--resume", SAVE, typed=["", "deanna", "mars", "jupiter", "", ""])
    between = output[output.index("hide your cards") : output.index("Timony")]
    assert "\x1b[2J" in between and "\x1b[3J" in between


def test_undo_takes_back_steps_but_not_past_a_revealed_card(run):
    set_table(["deanna"], ["timony"], bot="random")
    typed = ["deanna", "mars", "undo", "undo", "undo", "scout", "undo"]
    _, output = run("play", "--resume", SAVE, typed=typed)
    assert output.count("Your last step is undone.") == 2
    assert output.count("Nothing to undo.") == 2
    assert saved().record.turns[-1].answers == ["scout"]


@pytest.mark.parametrize(
    "line",
    [
        "",
        "0",
        "99",
        "-1",
        "²",
        pytest.param("9" * 5000, id="huge"),
        "h",
        "[/]",
        "card zzz",
        "save \0",
    ],
)
def test_a_line_that_is_no_answer_changes_nothing(run, line):
    set_table(["hacker", "eo"], ["lorn"], bot="random")
    assert run("play", "--resume", SAVE, typed=[line])[0] == 0
    assert saved().record.turns[-1].answers == []


def test_polish_answers_need_no_accents_and_t_means_yes(run):
    set_table(["diplomat"], ["lorn"], bot="random")
    _, output = run("play", "--resume", SAVE, "--lang", "pl", typed=["reka", "dipl", "jowisz", "t"])
    assert "Twoja ręka" in output
    assert saved().game.view(0).players[0].influence == 1


def test_a_name_from_a_file_is_neither_markup_nor_an_escape_code(run):
    recorded = RecordedGame(Game.new(["[red]x[/]", "\x1b[2Jy"], seed=1))
    SAVE.write_text(recorded.record.dumps())
    _, output = run("play", "--resume", SAVE, typed=[""])
    assert "[red]x[/]" in output
    assert "\x1b" not in output


def test_a_crowded_table_cuts_no_card_off(run):
    cards = sorted(CARDS.keys() - {"nero", "virga", "seer"}, key=len, reverse=True)
    set_table(cards[:10], ["eo"], bot="random", locations={"mars": cards[10:22]})
    _, output = run("play", "--resume", SAVE, "--lang", "pl")
    flat = " ".join(output.split())
    assert [card for card in cards[:22] if CARDS[card].name not in flat] == []


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["a", "b", "c", "d", "e", "f", "g"], "7"),
        (["Ala", "Ala"], 'Two players are called "Ala"'),
        (["x" * 21], "at most 20 characters"),
        (["--houses", "pluto"], "pluto"),
        (["--houses", "mars,mars"], "mars"),
        (["--houses", "mars,ceres,diana"], "3"),
        (["--resume"], "no unfinished game"),
        (["--resume", "missing.json"], "no such file"),
        (["--resume", "."], "Cannot read"),
        (["--resume", "x", "--seed", "1"], "keeps its players"),
        (["--save", "missing/game.json"], "Cannot write"),
    ],
)
def test_a_bad_set_up_is_refused_with_its_cause(run, arguments, cause):
    status, output = run("play", *arguments)
    assert status == 2
    assert cause in output
