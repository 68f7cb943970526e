"""A second scorer that shares no logic with the product: each card's points are written out
afresh, and every wildcard choice is tried. Only names, colours and values come from the catalogue.
"""

from itertools import product
from typing import NamedTuple

from redrising.game.cards.catalogue import CARDS
from redrising.game.cards.terms import COLOURS

FLEET = [0, 1, 3, 6, 10, 15, 21, 28, 34, 39, 43]


class Face(NamedTuple):
    card: str
    name: str
    colours: tuple
    value: int


def face(card, choice=None):
    colour, value = CARDS[card].colour, CARDS[card].value
    if choice is None:
        return Face(card, card, (colour,), value)
    if colour == "gray":
        return Face(card, card, (colour, choice), value)
    return Face(card, choice, (colour,), value)


class Seen:
    """The table from one seat, and the hand from one card."""

    def __init__(self, table, seat):
        me = table["players"][seat]
        self.opponents = [p for i, p in enumerate(table["players"]) if i != seat]
        self.me, self.sov = me, me.get("sovereign", False)
        self.he, self.fleet, self.inf = (me.get(k, 0) for k in ("helium", "fleet", "influence"))
        stacks = [
            [c if isinstance(c, str) else None for c in table.get("locations", {}).get(name, [])]
            for name in ("jupiter", "mars", "luna", "institute")
        ]
        self.lying = [CARDS[c].colour for stack in stacks for c in stack if c]
        self.tops = [CARDS[stack[-1]].value for stack in stacks if stack and stack[-1]]
        self.banished = [CARDS[c].colour for c in table.get("banished", [])]
        self.at_start = table.get("banished_at_start", len(self.banished))

    def look_from(self, hand, own):
        self.hand = hand
        self.others = [f for f in hand if f is not own]
        self.colours = [c for f in self.others for c in f.colours]
        self.shown = {*self.colours, *(f.name for f in self.others)}

    def has(self, *things):
        return not self.shown.isdisjoint(things)

    def per(self, *colours):
        return sum(c in colours for c in self.colours)

    def board(self, *colours):
        return sum(c in colours for c in self.lying)

    def only(self, *colours):
        return all(c in colours for c in self.colours)

    def but(self, colour, name):
        return any(colour in f.colours and f.name != name for f in self.others)

    def rivals(self, track):
        return [p.get(track, 0) for p in self.opponents]

    def most(self, track):
        return all(self.me.get(track, 0) >= other for other in self.rivals(track))

    def values(self):
        return [f.value for f in self.hand]

    def all_colours(self):
        return [c for f in self.hand for c in f.colours]


def distinct(things):
    return len(set(things)) == len(things)


PAXES = ("pax-au-telemanus", "the-pax")

# Each entry gives the points of the card's lines, one by one.
LINES = {
    "aja": lambda s: [15 * s.has("octavia")],
    "antonia": lambda s: [
        15 * (s.has("the-jackal") or s.per("gold") >= 2),
        -10 * s.has("victra", "sevro"),
    ],
    "ash-lord": lambda s: [5 * s.per("blue"), 5 * s.banished.count("blue")],
    "boneriders": lambda s: [15 * s.has("the-jackal", "gray")],
    "cassius": lambda s: [
        40 * (s.has("darrow") and s.has("mustang")),
        -20 * (s.has("darrow") and not s.has("mustang")),
    ],
    "fitchner": lambda s: [10 * s.has("red"), 10 * s.has("sevro")],
    "karnus": lambda s: [30 * s.has("cassius"), -15 * s.has("mustang", "the-jackal", "nero")],
    "lorn": lambda s: [15 * (not s.has("gold"))],
    "lysander": lambda s: [20 * (s.sov or s.has("octavia", "cassius"))],
    "mustang": lambda s: [5 * len(set(s.all_colours()))],
    "nero": lambda s: [10 * s.sov, *(-5 * s.has(n) for n in ("cassius", "karnus", "octavia"))],
    "octavia": lambda s: [-30 * (not s.sov and not s.has("lysander"))],
    "pax-au-telemanus": lambda s: [20 * s.has("obsidian", "mustang")],
    "romulus": lambda s: [15 * s.sov, -25 * (s.has("roque", "octavia") or not s.has("blue"))],
    "roque": lambda s: [5 * s.per("blue")],
    "sevro": lambda s: [20 * s.has("victra", "the-howlers", "red")],
    "tactus": lambda s: [20 * s.has("octavia", "darrow", "pink")],
    "the-howlers": lambda s: [15 * s.has("sevro")],
    "the-jackal": lambda s: [30 * s.sov, -30 * s.has("darrow", "octavia")],
    "the-telemanuses": lambda s: [15 * s.has(*PAXES)],
    "victra": lambda s: [10 * s.has("the-howlers"), 10 * s.has("sevro", "darrow")],
    "ceo": lambda s: [18 * (s.he >= 5)],
    "loan-shark": lambda s: [7 * (len(s.hand) >= 7)],
    "quicksilver": lambda s: [-30 * any(he > s.he for he in s.rivals("helium"))],
    "sponsor": lambda s: [2 * s.inf],
    "stock-broker": lambda s: [min(25, 5 * s.he)],
    "judge": lambda s: [3 * len(s.hand)],
    "magistrate": lambda s: [15 * (min(s.he, s.inf, s.fleet) >= 3)],
    "orator": lambda s: [21 * (not s.sov)],
    "priestess": lambda s: [20 * (min(s.values()) >= 20)],
    "seer": lambda s: [11 * s.sov],
    "administrator": lambda s: [15 * all(s.inf <= other for other in s.rivals("influence"))],
    "bondilus": lambda s: [5 * s.sov, 5 * s.has("gold")],
    "diplomat": lambda s: [19 * (s.inf in s.rivals("influence"))],
    "lawyer": lambda s: [12 * s.but("white", "judge"), 22 * s.has("judge")],
    "politician": lambda s: [15 * s.most("influence")],
    "timony": lambda s: [3 * s.inf],
    "invictus": lambda s: [16 if s.most("fleet") else -9],
    "morning-star": lambda s: [-15 * (not s.has("orion", "virga", "pelus"))],
    "orion": lambda s: [10 * s.has(*PAXES), s.fleet],
    "pelus": lambda s: [20 * (5 <= s.fleet <= 7), 35 * (s.fleet >= 8)],
    "quietus": lambda s: [16 * s.most("influence")],
    "the-pax": lambda s: [15 * s.has("darrow", "sevro", "orion", "virga", "pelus")],
    "virga": lambda s: [15 * (6 <= s.fleet <= 8), 30 * (s.fleet >= 9)],
    "group-counselor": lambda s: [-len(s.banished)],
    "pathologist": lambda s: [10 * (5 <= s.at_start <= 9), 25 * (s.at_start >= 10)],
    "researcher": lambda s: [17 * (s.at_start <= 4)],
    "surgeon": lambda s: [5 * s.per("gold")],
    "codebreaker": lambda s: [22 * distinct([f.name[0] for f in s.hand])],
    "dataport-specialist": lambda s: [26 * s.has("blue")],
    "developer": lambda s: [max(s.tops, default=0)],
    "firewall-expert": lambda s: [22 * (len(s.tops) < 4)],
    "holo-designer": lambda s: [28 * s.has("violet")],
    "4d-painter": lambda s: [31 * distinct(s.all_colours())],
    "holo-host": lambda s: [18 * s.most("influence")],
    "mickey-the-carver": lambda s: [10 * ("red" in s.banished), 10 * s.has("gold")],
    "musician": lambda s: [32 * all(value % 2 == 0 for value in s.values())],
    "reporter": lambda s: [29 * s.most("helium")],
    "vlogger": lambda s: [23 * s.most("fleet")],
    "zanzibar": lambda s: [31 * all(value % 2 == 1 for value in s.values())],
    "aegis-craftsman": lambda s: [10 * s.has("gold"), 10 * (not s.has("obsidian"))],
    "artificer": lambda s: [20 * (s.has("orange") and s.has("gold"))],
    "cyther": lambda s: [16 * s.has("blue")],
    "gravboot-cobbler": lambda s: [14 * s.has("gold", "gray")],
    "pulse-armorer": lambda s: [17 * s.has("gray")],
    "pulse-fist-engineer": lambda s: [18 * s.has("obsidian")],
    "razor-designer": lambda s: [13 * (s.has("gold") and not s.has("obsidian"))],
    "bridge": lambda s: [5 * s.board("pink", "violet")],
    "colonel-valentin": lambda s: [5 * s.board("gold")],
    "danto": lambda s: [5 * s.board("copper", "white")],
    "holiday": lambda s: [5 * s.board("orange", "blue")],
    "sun-hwa": lambda s: [5 * s.board("obsidian", "green")],
    "trigg": lambda s: [5 * s.board("gray", "yellow")],
    "ugly-dan": lambda s: [5 * s.board("red", "brown")],
    "artisan-chef": lambda s: [5 * s.per("gold")],
    "assassin": lambda s: [10 * s.per("obsidian")],
    "gardener": lambda s: [5 * s.per("violet", "pink")],
    "janitor": lambda s: [5 * s.per("green", "yellow", "blue")],
    "mess-hall-cook": lambda s: [5 * s.per("gray", "orange")],
    "modjob": lambda s: [5 * (s.per("red", "brown") + 1)],
    "nanny": lambda s: [5 * s.per("silver", "white", "copper")],
    "alfrun": lambda s: [10 * s.has("nero"), 10 * s.has("jopho")],
    "alia-snowsparrow": lambda s: [24 * s.only("gold", "gray", "obsidian")],
    "helga": lambda s: [16 * s.has(*PAXES)],
    "jopho": lambda s: [10 * s.has("alfrun"), 10 * s.has("nero")],
    "ragnar": lambda s: [10 * s.has("orange"), 10 * s.has("sefi")],
    "sefi": lambda s: [20 * s.has("ragnar"), -5 * s.per("gold")],
    "stained": lambda s: [15 * (not s.has("obsidian"))],
    "calliope": lambda s: [20 * s.has("the-jackal")],
    "conversationalist": lambda s: [15 * s.has("white")],
    "evey": lambda s: [15 * s.has("darrow"), -15 * s.has("mickey-the-carver")],
    "garden-trained-rose": lambda s: [14 * s.has("silver")],
    "masseuse": lambda s: [16 * s.has("copper")],
    "matteo": lambda s: [17 * s.has("pink", "quicksilver")],
    "theodora": lambda s: [14 * (s.has("gold") != s.has("red"))],
    "arlus": lambda s: [25 * (not s.has("gold"))],
    "dancer": lambda s: [11 * (not s.has("gray")), 11 * (not s.has("gold"))],
    "darrow": lambda s: [30 * (len(s.hand) >= 7)],
    "deanna": lambda s: [26 * s.has("red")],
    "eo": lambda s: [10 * s.per("red"), -10 * s.but("gray", "bridge")],
    "harmony": lambda s: [33 * s.only("red", "pink", "brown", "obsidian")],
    "uncle-narol": lambda s: [40 * (max(s.values()) <= 10)],
}


def bonus(seen, hand):
    chef = any(f.card == "artisan-chef" for f in hand)
    total = 0
    for own in hand:
        if own.card in LINES:
            seen.look_from(hand, own)
            lines = LINES[own.card](seen)
            spared = chef and own.colours[0] == "gold"
            total += sum(points for points in lines if points > 0 or not spared)
    return total


def every_face(card, pins, names):
    if card in pins:
        return [face(card, pins[card])]
    choices = {"gray": [c for c in COLOURS if c != "gray"], "orange": names}
    return [face(card), *(face(card, c) for c in choices.get(CARDS[card].colour, []))]


def total(table, seat, names=tuple(CARDS)):
    """The seat's best total. `names` narrows the names that Oranges try."""
    seen, me = Seen(table, seat), table["players"][seat]
    hand = me.get("hand", [])
    options = [every_face(card, me.get("wild", {}), names) for card in hand]
    amounts = {p.get("influence", 0) for p in table["players"]}
    ranking = sorted(amounts | ({3} if len(table["players"]) == 2 else set()), reverse=True)
    return (
        sum(CARDS[card].value for card in hand)
        + max(bonus(seen, faces) for faces in product(*options))
        + (CARDS[me["hacker"]].value if me.get("hacker") else 0)
        + FLEET[seen.fleet]
        + 3 * seen.he
        + 10 * seen.sov
        + seen.inf * {0: 4, 1: 2}.get(ranking.index(seen.inf), 1)
        - 10 * max(0, len(hand) - 7)
    )
