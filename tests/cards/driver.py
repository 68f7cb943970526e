"""Sets a small table, answers by name, and checks the whole table afterwards.

A table is written as keywords, and a pile as one string of card ids:

    hand, helium, fleet, influence, house   seat 0; with a digit (`hand1`), that seat
    jupiter, mars, luna, institute          bottom to top; `?nero` lies face down
    deck (from its top, and nothing beneath), banished, sovereign (a seat)

`expect_gain`, `expect_stop` and `expect_over` take the same keywords for what has changed, and
require everything else to be as it was.
"""

import pytest

from redrising import Game

LOCATIONS = ("jupiter", "mars", "luna", "institute")
TRACKS = ("helium", "fleet", "influence")
FACES = ("fleet", "helium", "sovereign", "influence", "banish", "reveal")
NOT_MARS = "jupiter luna institute"
SPARE_DECK = "the-pax morning-star"
LAST_SCOUTED = "quietus"


def each(cards):
    """Runs a test for each of these cards."""
    return pytest.mark.parametrize("card", cards.split())


def cases(names, *rows):
    return pytest.mark.parametrize(names, rows)


def seat_key(name, seat):
    return f"{name}{seat or ''}"


def position(players=2, deck=SPARE_DECK, banished="", sovereign=None, **rest):
    def player(seat):
        return {
            "hand": rest.pop(seat_key("hand", seat), "").split(),
            "house": rest.pop(seat_key("house", seat), None),
            "sovereign": seat == sovereign,
            **{track: rest.pop(seat_key(track, seat), 0) for track in TRACKS},
        }

    def stack(cards):
        return [{"card": c[1:], "face_down": True} if c[0] == "?" else c for c in cards.split()]

    return {
        "players": [player(seat) for seat in range(players)],
        "locations": {name: stack(rest.pop(name, "")) for name in LOCATIONS},
        "banished": banished.split(),
        "deck": deck.split(),
        "exact_deck": True,
        **rest,
    }


def keywords(table):
    """The inverse of `position`."""
    flat = {"deck": " ".join(table["deck"]), "banished": " ".join(table["banished"])}
    for name, stack in table["locations"].items():
        flat[name] = " ".join(c if isinstance(c, str) else f"?{c['card']}" for c in stack)
    flat["sovereign"] = None
    for seat, player in enumerate(table["players"]):
        flat[seat_key("hand", seat)] = " ".join(player["hand"])
        flat |= {seat_key(track, seat): player[track] for track in TRACKS}
        if player["sovereign"]:
            flat["sovereign"] = seat
    return flat


def _comparable(flat):
    return {
        key: sorted(value.split()) if key.startswith(("hand", "banished")) else value
        for key, value in flat.items()
    }


def _check(found, wanted):
    __tracebackhide__ = True
    assert found == wanted, f"found {found}, wanted {wanted}"


class Table:
    def __init__(self, seed=1, **table):
        start = position(**table)
        self.game = Game.from_position(start, seed=seed)
        self.before = keywords(start)
        self.mover = start.get("turn", 0)
        self.players = len(start["players"])

    def __getitem__(self, key):
        return keywords(self.game.position())[key]

    def answer(self, options):
        for option in options.split():
            self.game.apply(option)
        return self

    def pick(self, option, among, by=0):
        """Answers, having checked who is asked and all that they are offered."""
        return self.expect_options(among, by).answer(option)

    def events(self, kind, viewer=None):
        return [event for event in self.game.view(viewer).events if event.kind == kind]

    def shown(self, kind="show"):
        """The cards in the events of this kind, as a spectator sees them."""
        return [event.card for event in self.events(kind)]

    def knowers(self, card):
        """The viewers, spectator included, whose view names this card anywhere."""
        viewers = [*range(self.players), None]
        return [seat for seat in viewers if repr(card) in repr(self.game.view(seat))]

    def expect_options(self, options, by=0):
        decision = self.game.decision
        _check(
            decision and (decision.seat, sorted(decision.options)), (by, sorted(options.split()))
        )
        return self

    def expect_question(self, kind, by=0):
        decision = self.game.decision
        _check(decision and (decision.kind, decision.seat), (kind, by))
        return self

    def expect_table(self, **changes):
        found = _comparable(keywords(self.game.position()))
        wanted = _comparable(self.before | changes)
        differing = [key for key in wanted if found[key] != wanted[key]]
        _check({key: found[key] for key in differing}, {key: wanted[key] for key in differing})
        return self

    def expect_gain(self, **changes):
        """The ability is over, and the closing gain comes next."""
        return self.expect_question("gain", self.mover).expect_table(**changes)

    def expect_stop(self, **changes):
        """The turn is over, and the next player's begins."""
        return self.expect_question("turn", (self.mover + 1) % self.players).expect_table(**changes)

    def expect_over(self, **changes):
        _check(self.game.decision, None)
        return self.expect_table(**changes)


def deploy(card, to="mars", **setting):
    """The player to move deploys a card. Changes count from the moment that it has landed."""
    hand = seat_key("hand", setting.get("turn", 0))
    others = setting.get(hand, "")
    table = Table(**setting | {hand: f"{card} {others}"})
    table.before |= {hand: others, to: f"{table.before[to]} {card}".strip()}
    return table.answer(f"{card} {to}")


def ending(hand, deck=SPARE_DECK, **setting):
    """Scoring begins: the last seat has just scouted Quietus onto Jupiter."""
    last = setting.get("players", 2) - 1
    deck_before = f"{LAST_SCOUTED} {deck}"
    table = Table(hand=hand, deck=deck_before, turn=last, end_triggered=True, **setting)
    jupiter = f"{table.before['jupiter']} {LAST_SCOUTED}".strip()
    fleet = seat_key("fleet", last)
    table.before |= {"deck": deck, "jupiter": jupiter, fleet: table.before[fleet] + 1}
    return table.answer("scout jupiter")


def by_luck(play, wanted):
    """The first table, over many seeds, on which chance did what `wanted` asks."""
    for seed in range(300):
        if wanted(table := play(seed)):
            return table
    raise AssertionError("no seed gave the wanted outcome")


def rolling(faces, play):
    """`play(seed)` with a seed that rolls these faces first."""
    wanted = faces.split()
    return by_luck(play, lambda t: [e.word for e in t.events("roll")][: len(wanted)] == wanted)
