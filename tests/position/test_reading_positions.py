import pickle

import pytest

from redrising import InvalidPosition, score
from redrising.game.cards.catalogue import CARDS
from redrising.game.position import MAX_HAND, read_position, write_position

FULL = {
    "players": [
        {
            **{"name": "Ala", "house": "mars", "hand": ["darrow", "trigg"]},
            **{"helium": 7, "fleet": 3, "influence": 8, "sovereign": True},
        },
        {
            **{"name": "Olek", "hand": ["hacker", "cyther"], "hacker": "lorn"},
            **{"helium": 2, "fleet": 7, "influence": 1, "sovereign": False},
            "wild": {"cyther": None},
        },
    ],
    "locations": {
        "jupiter": ["eo", "aja"],
        "mars": [],
        "luna": [{"card": "seer", "face_down": True}],
        "institute": [],
    },
    "banished": ["virga"],
    "banished_at_start": 2,
    "facts": {"board_gold": 1, "bare_location": True},
    "deck": ["lorn", "sefi"],
    "turn": 1,
    "round": 4,
    **dict.fromkeys(["exact_deck", "end_triggered", "extra_turn", "variant"], True),
}


def one(**player):
    return {"players": [player]}


def test_a_position_is_written_as_it_was_read():
    position = read_position(FULL)
    assert position.stacks == (("eo", "aja"), (), ("seer",), ())
    assert position.face_down == {"seer"}
    assert write_position(position) == FULL


def test_what_is_left_out_is_empty_nothing_or_false():
    position = read_position(one())
    player = position.players[0]
    assert (player.hand, player.helium, player.sovereign, player.house) == ((), 0, False, None)
    assert (position.stacks, position.banished, position.turn) == (((), (), (), ()), (), 0)


@pytest.mark.parametrize(
    ("data", "message"),
    [
        ([], "position: expected keys with values"),
        ({}, "no players"),
        ({"players": [{}] * 7}, "Too many players: 7"),
        ({"playres": []}, 'unknown key "playres". Did you mean "players"?'),
        (
            one(hand=["eo", "darow"]),
            'players[0].hand[1]: unknown card "darow". Did you mean "darrow"',
        ),
        (one(hand=["pax"]), '"pax-au-telemanus" / "the-pax"'),
        (one(hand=[["eo"]]), "unknown card […]"),
        (one(hand="eo"), 'players[0].hand: expected a list, […], but found "eo"'),
        (
            {**one(hand=["eo"]), "deck": ["eo"]},
            "deck[0]: Eo is used twice; it is also at players[0]",
        ),
        ({"players": [{"sovereign": True}] * 2}, "players[1].sovereign: two players hold"),
        ({"players": [{"house": "mars"}] * 2}, 'two players have the House "mars"'),
        (one(house="pluto"), "Expected one of: apollo, ceres"),
        (one(fleet=11), "players[0].fleet: 11 is out of range; it must be from 0 to 10"),
        (one(influence=-1), "-1 is out of range"),
        (one(helium=10**5000), "players[0].helium: … is out of range"),
        (one(helium=True), "expected a whole number, but found true"),
        (one(helium=2.5), "expected a whole number, but found 2.5"),
        (one(sovereign=1), "expected true or false"),
        (one(name=7), "expected text"),
        (one(name="x" * 101), "at most 100 characters"),
        (one(hacker="nerro"), 'players[0].hacker: unknown card "nerro"'),
        (one(hand=["eo"], wild={"eo": "red"}), "Eo is no wildcard"),
        (one(wild={"trigg": "red"}), "Trigg is not in this player's hand"),
        (one(hand=["trigg"], wild={"trigg": "eo"}), 'unknown colour "eo"'),
        (one(hand=["trigg"], wild={"trigg": "gray"}), "Gray already"),
        (one(hand=["cyther"], wild={"cyther": "red"}), 'unknown card "red"'),
        ({**one(), "locations": {"moon": []}}, 'unknown location "moon"'),
        ({**one(), "locations": {"mars": [{"face_down": True}]}}, 'the key "card" is missing'),
        ({**one(), "turn": 1}, "turn: 1 is out of range"),
        ({**one(), "format": 2}, "newer release"),
        ({**one(), "facts": {"board_gold": 22}}, "from 0 to 21"),
        ({**one(), "facts": {"board_gold": 1}, "locations": {}}, "disagrees with the listed cards"),
        ({**one(), "facts": {"banished_count": 1, "banished_red": 2}}, "add up to 2"),
        ({**one(), "facts": {"any_banished_red": False, "banished_red": 2}}, "stated false"),
        (one(hand=["\x1b[2J"]), 'unknown card "\ufffd[2J"'),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_fault_is_named_with_its_place(data, message):
    with pytest.raises(InvalidPosition) as raised:
        score(data)
    assert message in str(raised.value)
    assert raised.value.message("pl") != str(raised.value)
    assert str(pickle.loads(pickle.dumps(raised.value))) == str(raised.value)


def test_the_limit_on_a_hand_is_the_callers_to_set():
    data = one(hand=list(CARDS)[: MAX_HAND + 1])
    assert len(read_position(data).players[0].hand) == 26
    with pytest.raises(InvalidPosition, match="a hand holds at most 25"):
        read_position(data, max_hand=MAX_HAND)
