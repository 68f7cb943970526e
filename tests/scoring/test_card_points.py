"""Each card's bonus, met and unmet, against figures worked out from the card's text."""

import pytest

from redrising.game.cards.catalogue import CARDS
from tests.scoring.tables import GRAYS, ORANGES, bonuses

SOV = {"sovereign": True}
SIX = "banker investor justice martyr auctioneer hypnotist"  # cards that nobody asks for by name
FIVE = SIX.partition(" ")[2]
PILE = ["ceo", "seer", "orator", "timony", "sponsor", "lawyer", "vlogger", "nanny", "lorn", "aja"]
ONE_OF_EACH = {
    "locations": {
        "jupiter": ["aja", "ceo", "seer", "timony", "virga", "surgeon", "hacker"],
        "mars": ["vlogger", "cyther", "nanny", "helga", "evey", "eo"],
    }
}


def against(track, own, rival):
    return {track: own, "rival": {track: rival}}


def most(track, points, otherwise=0):
    return [
        ("", points, against(track, 4, 3)),
        ("", points, against(track, 4, 4)),
        ("", otherwise, against(track, 4, 5)),
    ]


def each(others, points):
    return [(other, points) for other in others.split()] + [("banker", 0)]


def tops(*cards):
    names = ("jupiter", "mars", "luna", "institute")
    return {"locations": {name: [card] for name, card in zip(names, cards, strict=False)}}


def on_board(points):
    return [("", points, ONE_OF_EACH), ("", 0)]


# card: [(the other hand cards, the card's bonus[, the rest of the table])]
CASES = {
    "aja": each("octavia", 15),
    "antonia": [
        *[("the-jackal", 15), ("aja lorn", 15), ("aja", 0), ("the-jackal aja lorn", 15)],
        *[("victra", -10), ("sevro", -10), ("victra sevro", 5)],
    ],
    "ash-lord": [
        ("virga pelus", 10),
        ("orion", 15, {"banished": ["virga", "pelus", "eo"]}),
        ("eo", 0),
    ],
    "boneriders": [*each("the-jackal trigg", 15), ("the-jackal trigg", 15)],
    "cassius": [("darrow mustang", 40), ("darrow", -20), ("mustang", 0)],
    "fitchner": [*each("eo sevro", 10), ("eo darrow sevro", 20)],
    "karnus": [
        ("cassius", 30),
        *each("mustang the-jackal nero", -15),
        ("cassius nero mustang", 15),
    ],
    "lorn": [("eo", 15), ("aja", 0)],
    "lysander": [("", 20, SOV), *each("octavia cassius", 20), ("octavia", 20, SOV)],
    "mustang": [("", 5), ("aja eo darrow virga", 15)],
    "nero": [("", 10, SOV), *each("cassius karnus octavia", -5), ("cassius karnus octavia", -15)],
    "octavia": [("", -30), ("", 0, SOV), ("lysander", 0)],
    "pax-au-telemanus": each("helga mustang", 20),
    "romulus": [
        *[("virga", 15, SOV), ("virga", 0), ("", -25)],
        *[("virga roque", -25), ("virga octavia", -25), ("roque octavia", -25)],
    ],
    "roque": [("virga pelus", 10), ("eo", 0)],
    "sevro": each("victra the-howlers eo", 20),
    "tactus": each("octavia darrow evey", 20),
    "the-howlers": each("sevro", 15),
    "the-jackal": [("", 30, SOV), *each("darrow octavia", -30), ("darrow octavia", 0, SOV)],
    "the-telemanuses": each("pax-au-telemanus the-pax", 15),
    "victra": [*each("the-howlers sevro darrow", 10), ("the-howlers sevro darrow", 20)],
    "ceo": [("", 18, {"helium": 5}), ("", 0, {"helium": 4})],
    "loan-shark": [(SIX, 7), (FIVE, 0)],
    "quicksilver": most("helium", 0, otherwise=-30),
    "sponsor": [("", 14, {"influence": 7}), ("", 0)],
    "stock-broker": [("", 20, {"helium": 4}), ("", 25, {"helium": 9}), ("", 0)],
    "judge": [("", 3), (SIX, 21)],
    "magistrate": [
        ("", 15, {"helium": 3, "fleet": 3, "influence": 3}),
        ("", 0, {"helium": 2, "fleet": 3, "influence": 3}),
        ("", 0, {"helium": 3, "fleet": 2, "influence": 3}),
        ("", 0, {"helium": 3, "fleet": 3, "influence": 2}),
    ],
    "orator": [("", 21), ("", 0, SOV)],
    "priestess": [("lorn octavia", 20), ("lorn seer", 0)],
    "seer": [("", 11, SOV), ("", 0)],
    "administrator": [("", n, against("influence", 4, r)) for n, r in [(15, 5), (15, 4), (0, 3)]],
    "bondilus": [("", 5, SOV), *each("aja", 5), ("aja lorn", 10, SOV)],
    "diplomat": [("", 19, against("influence", 4, 4)), ("", 0, against("influence", 4, 5))],
    "lawyer": [("seer", 12), *each("judge", 22), ("judge seer", 34)],
    "politician": most("influence", 15),
    "timony": [("", 21, {"influence": 7}), ("", 0)],
    "invictus": most("fleet", 16, otherwise=-9),
    "morning-star": [("the-pax", -15), ("orion", 0), ("virga", 0), ("pelus", 0)],
    "orion": [*each("pax-au-telemanus the-pax", 10), ("", 7, {"fleet": 7})],
    "pelus": [("", n, {"fleet": f}) for f, n in [(4, 0), (5, 20), (7, 20), (8, 35), (10, 35)]],
    "quietus": most("influence", 16),
    "the-pax": each("darrow sevro orion virga pelus", 15),
    "virga": [("", n, {"fleet": f}) for f, n in [(5, 0), (6, 15), (8, 15), (9, 30), (10, 30)]],
    "group-counselor": [("", -10, {"banished": PILE}), ("", 0)],
    "pathologist": [
        ("", n, {"banished": PILE[:b]}) for b, n in [(4, 0), (5, 10), (9, 10), (10, 25)]
    ],
    "researcher": [("", 17, {"banished": PILE[:4]}), ("", 0, {"banished": PILE[:5]})],
    "surgeon": [("aja lorn", 10), ("eo", 0)],
    "codebreaker": [("aja eo", 22), ("eo evey", 0), ("cassius", 0)],
    "dataport-specialist": each("virga", 26),
    "developer": [("", 30, tops("aja", "octavia", "eo")), ("", 0)],
    "firewall-expert": [
        ("", 22, tops("aja", "eo", "seer")),
        ("", 22, tops("aja", "eo", "seer", {"card": "ceo", "face_down": True})),
        ("", 0, tops("aja", "eo", "seer", "ceo")),
    ],
    "hacker": [("", 25, {"hacker": "nero"}), ("", 0)],
    "holo-designer": each("vlogger", 28),
    "4d-painter": [("aja eo", 31), ("aja lorn", 0), ("vlogger", 0)],
    "holo-host": most("influence", 18),
    "mickey-the-carver": [("", 10, {"banished": ["eo", "darrow"]}), *each("aja", 10)],
    "musician": [("eo surgeon", 32), ("eo aja", 0)],
    "reporter": most("helium", 29),
    "vlogger": most("fleet", 23),
    "zanzibar": [("aja deanna", 31), ("aja surgeon", 0)],
    "aegis-craftsman": [("aja", 20), ("", 10), ("aja helga", 10), ("helga", 0)],
    "artificer": [("cyther aja", 20), ("aja", 0), ("cyther", 0)],
    "cyther": each("virga", 16),
    "gravboot-cobbler": each("aja trigg", 14),
    "pulse-armorer": each("trigg", 17),
    "pulse-fist-engineer": each("helga", 18),
    "razor-designer": [*each("aja", 13), ("aja helga", 0)],
    "bridge": on_board(10),
    "colonel-valentin": on_board(5),
    "danto": on_board(10),
    "holiday": on_board(10),
    "sun-hwa": on_board(10),
    "trigg": [*on_board(5), ("", 10, tops("bridge", "surgeon", "eo"))],
    "ugly-dan": on_board(10),
    "artisan-chef": [("aja lorn", 10), ("eo", 0)],
    "assassin": [("helga sefi", 20), ("eo", 0)],
    "gardener": [("vlogger evey matteo", 15), ("eo", 0)],
    "janitor": [("hacker surgeon virga", 15), ("eo", 0)],
    "mess-hall-cook": [("trigg bridge cyther", 15), ("eo", 0)],
    "modjob": [("eo nanny", 15), ("aja", 5)],
    "nanny": [("ceo seer timony", 15), ("eo", 0)],
    "alfrun": [*each("nero jopho", 10), ("nero jopho", 20)],
    "alia-snowsparrow": [("aja trigg helga", 24), ("aja eo", 0)],
    "helga": each("pax-au-telemanus the-pax", 16),
    "jopho": [*each("alfrun nero", 10), ("alfrun nero", 20)],
    "ragnar": [*each("cyther sefi", 10), ("cyther sefi", 20)],
    "sefi": [*each("ragnar", 20), ("aja lorn", -10)],
    "stained": [("eo", 15), ("helga", 0)],
    "calliope": each("the-jackal", 20),
    "conversationalist": each("seer", 15),
    "evey": [*each("darrow", 15), ("mickey-the-carver", -15)],
    "garden-trained-rose": [("ceo", 14), ("eo", 0)],
    "masseuse": each("timony", 16),
    "matteo": each("evey quicksilver", 17),
    "theodora": [*each("aja eo", 14), ("aja lorn", 14), ("aja eo", 0)],
    "arlus": [("eo", 25), ("aja", 0)],
    "dancer": [("eo", 22), ("trigg", 11), ("aja", 11), ("trigg aja", 0)],
    "darrow": [(SIX, 30), (FIVE, 0)],
    "deanna": each("eo", 26),
    "eo": [("darrow deanna", 20), ("trigg danto", -10), ("bridge", 0), ("bridge trigg", -10)],
    "harmony": [("eo evey nanny helga", 33), ("eo aja", 0)],
    "uncle-narol": [("eo surgeon", 40), ("eo ceo", 0)],
}
WITHOUT_POINTS = [
    *["banker", "investor", "justice", "martyr", "auctioneer"],
    *["dr-virany", "hypnotist", "psychologist", "online-gambler"],
]


def test_every_card_has_its_cases():
    assert sorted([*CASES, *WITHOUT_POINTS]) == sorted(CARDS)


@pytest.mark.parametrize("card", CASES)
def test_a_card_scores_what_its_lines_say(card):
    for others, expected, *rest in CASES[card]:
        hand = f"{card} {others}"
        unused = {wild: None for wild in hand.split() if wild in GRAYS + ORANGES}
        assert bonuses(hand, wild=unused, **dict(*rest))[card] == expected, (others, rest)


@pytest.mark.parametrize("card", WITHOUT_POINTS)
def test_a_card_without_lines_has_no_bonus(card):
    assert bonuses(f"{card} aja eo trigg cyther", sovereign=True, helium=9)[card] == 0
