"""What a hand can still come to: its END abilities, its ways to grow, and the cards on offer."""

from typing import NamedTuple

import numpy as np

from redrising.game.bots.value import sight as s
from redrising.game.bots.value.card_worth import card_worth, usual_worth
from redrising.game.bots.value.sight import INDEX, Floats, mask
from redrising.game.cards.catalogue import matching
from redrising.game.cards.match import BLUE, GOLD, OBSIDIAN, RED, SILVER, named
from redrising.game.scoring.tracks import EXCESS_POINTS, FREE_CARDS

# Cards whose deploy ability can leave the hand one card larger.
_OVER_GOLD = ("cassius", "codebreaker", "darrow", "romulus", "victra")
_WHEN_AHEAD = {"reporter": s.HELIUM, "vlogger": s.FLEET, "holo-host": s.INFLUENCE}
GROWERS = (*_OVER_GOLD, *_WHEN_AHEAD, "lysander", "mustang", "sefi", "octavia", "ash-lord")
ENDERS = (
    *("surgeon", "dr-virany", "psychologist", "justice", "martyr", "banker"),
    *("online-gambler", "hacker", "auctioneer", "investor", "hypnotist"),
)
_ENDERS = [INDEX[card] for card in ENDERS]
_GOLD, _BLUE, _OBSIDIAN, _SILVER = (mask(matching(m)) for m in (GOLD, BLUE, OBSIDIAN, SILVER))
_FOR_VIRANY = mask(matching(RED | named("victra", "sevro", "fitchner")))
GROWER_MASK, _OVER_GOLD_MASK = mask(GROWERS), mask(_OVER_GOLD)


class Board(NamedTuple):
    """[row, card] for each; `tops` is the sum of `top_of`."""

    stacks: Floats  # [row, location, card]
    top_of: Floats  # [row, location, card]
    tops: Floats
    lying: Floats
    banished: Floats
    unseen: Floats


class Prospects(NamedTuple):
    end_gain: Floats  # what the hand's END abilities would bring now
    growers: Floats
    unmet: Floats
    weakest: Floats
    best_offer: Floats  # the best top card, less the hand's weakest card
    columns: Floats  # [row, feature]: all of the above and more, scaled for the network


def prospects(hand: Floats, seats: Floats, who: int, board: Board) -> Prospects:
    own = seats[:, who]
    worth, unmet_by_card = card_worth(hand)
    end_gains = _end_gains(worth, seats, who, board)
    end_gain = (end_gains * hand[:, _ENDERS]).sum(1)
    worth[:, _ENDERS] += end_gains
    growth = _ready_growth(seats, who, board)

    held = np.sort(np.where(hand > 0, worth, 60.0), axis=1)[:, :3]
    offers = np.einsum("rlc,rc->rl", board.top_of, worth)
    ranked = np.sort(offers, axis=1)
    weakest = np.minimum(held[:, 0], 30.0)
    best_offer = ranked[:, -1] - weakest
    unmet, growers = unmet_by_card.sum(1), hand @ GROWER_MASK
    unseen = board.unseen / np.maximum(board.unseen.sum(1, keepdims=True), 1)
    points = np.column_stack(
        [
            held - 25,
            offers - 25,
            ranked[:, -2:] - 30,
            best_offer,
            end_gain,
            unmet / 2,
            (worth * hand).sum(1) / 3 - 50,
            (worth * board.lying).max(1) - 35,
            (worth * board.banished).max(1) - 25,
            (worth * unseen).sum(1) * 3 - 70,
            (np.maximum(worth - held[:, :1], 0) * unseen).sum(1) * 2,
            end_gains[:, :2] / 2,
        ]
    )
    ready = (growth * hand).sum(1)
    counts = np.column_stack(
        [
            growers,
            hand @ _OVER_GOLD_MASK,
            hand @ _GOLD / 2,
            ready,
            np.minimum(ready, 1),
            (growth * board.tops).sum(1),
            own[:, s.HAND_SIZE] - hand.sum(1),
        ]
    )
    return Prospects(
        end_gain, growers, unmet, weakest, best_offer, np.hstack([points / 15, counts])
    )


def usual_end_gain(hand: Floats, seats: Floats, board: Board) -> Floats:
    """What the END abilities among these cards bring to an opponent with no special wants."""
    gains = _end_gains(np.broadcast_to(usual_worth(), hand.shape), seats, -1, board)
    gain: Floats = (gains * hand[:, _ENDERS]).sum(1)
    return gain


def _end_gains(worth: Floats, seats: Floats, who: int, board: Board) -> Floats:
    """[row, card of ENDERS]: what each END ability would add if the game ended here."""
    own, sizes = seats[:, who], seats[:, :, s.HAND_SIZE]
    full = own[:, s.HAND_SIZE, None] >= FREE_CARDS
    extra = np.maximum(worth + EXCESS_POINTS * full, 0)
    banished = extra * board.banished
    gains = np.empty((len(worth), len(ENDERS)))
    gains[:, 0] = (banished * _GOLD).max(1)
    gains[:, 1] = banished @ _FOR_VIRANY
    gains[:, 2] = banished.sum(1) / np.maximum(board.banished.sum(1), 1)
    gains[:, 2] *= own[:, s.HAND_SIZE] == sizes.min(1)
    gains[:, 3] = (extra * board.stacks[:, 2]).max(1) * own[:, s.SOVEREIGN]
    gains[:, 4] = (extra * board.stacks[:, 1]).max(1) * own[:, s.SOVEREIGN]
    gains[:, 5] = np.maximum((extra * board.tops).max(1) - 9, 0) * (own[:, s.HELIUM] >= 3)
    gains[:, 6:] = (14.0, 15.0, 5.0, 4.0, 0.0)
    return gains


def _ready_growth(seats: Floats, who: int, board: Board) -> Floats:
    """[row, card]: 1 for a card that would grow this hand if it were deployed now."""
    ready = np.zeros_like(board.tops)
    gold_on_top = np.minimum(board.tops @ _GOLD, 1)
    for card in _OVER_GOLD:
        ready[:, INDEX[card]] = gold_on_top
    gold_over_blue = (board.top_of @ _GOLD) * (board.stacks @ _BLUE)
    ready[:, INDEX["romulus"]] = np.minimum(gold_over_blue.sum(1), 1)
    ready[:, INDEX["codebreaker"]] = 0.75 * np.minimum(board.tops @ (_GOLD + _SILVER), 1)
    ready[:, INDEX["lysander"]] = 1
    ready[:, INDEX["mustang"]] = np.minimum(board.banished @ _GOLD, 1)
    ready[:, INDEX["sefi"]] = np.minimum(board.lying @ _OBSIDIAN, 1)
    ready[:, INDEX["ash-lord"]] = (board.stacks @ _BLUE).max(1) >= 2
    for card, track in _WHEN_AHEAD.items():
        ready[:, INDEX[card]] = seats[:, who, track] > seats[:, who - 1, track]
    return ready
