"""The network's arrays: their shapes, their files, and fitting them to other cards or widths."""

from collections.abc import Mapping
from functools import cache
from pathlib import Path

import numpy as np

from redrising.errors import RedRisingError
from redrising.game.bots.value.array_files import has_format, read_arrays, write_arrays
from redrising.game.bots.value.card_index import NO_CARD, Array
from redrising.game.cards.card import Card
from redrising.game.cards.catalogue import CARDS

Weights = dict[str, Array]

WEIGHTS = Path(__file__).with_name("weights.npz")  # the veteran's, for any number of players
TWO_PLAYER_WEIGHTS = WEIGHTS.with_name("two_players.npz")
LARGER_TABLE_WEIGHTS = WEIGHTS.with_name("larger_tables.npz")
WEIGHTS_FORMAT = 3
_OLDER_FORMAT = 2  # it has no slots, no third layer, and no list of its cards
_SIMILAR_CARDS = 5

# The axes of each array that `network.forward` reads. An axis is a run of parts, each a length:
# a number, "card" for the number of cards, or the name of a layer for its width.
_CONTEXT, _OWN, _OUTPUTS = 80, 147, 5
_Axis = tuple[int | str, ...]
_AXES_OF_FORMAT_2: dict[str, tuple[_Axis, ...]] = {
    "lines": ((_CONTEXT,), ("card",)),
    "keep": ((_CONTEXT,), ("card",)),
    "deploy": ((_CONTEXT,), ("card",)),
    "growth": ((_CONTEXT,), (1,)),
    "readiness": (("card",),),
    "prizes": ((45,), ("card",)),
    "traits": (("card",), ("traits",)),
    "board": (("card", "card", "card"), ("board",)),
    "first": ((_OWN, "traits"), ("first",)),
    "from_board": (("board",), ("first",)),
    "second": (("first",), ("second",)),
    "from_all": (("first", "first"), ("second",)),
    "out": (("second",), (_OUTPUTS,)),
    "direct": ((_OWN, "traits"), (_OUTPUTS,)),
    "openings": (("first",), ("card", 1)),
    "spread": ((3,),),
    "spread_power": (),
    "spread_by_players": ((5,),),
}
_AXES: dict[str, tuple[_Axis, ...]] = {
    **_AXES_OF_FORMAT_2,
    "slot": (("card", "card"), ("slot",)),
    "slot_numbers": ((10,), ("slot",)),
    "slot_seat": (("first",), ("slot", "slot")),
    "slot_location": ((18,), ("slot",)),
    "slot_play": (("slot",), ("slot", 1)),
    "from_slots": ((2, "slot", "slot", "slot"), ("second",)),
    "third": (("second",), ("third",)),
    "third_from_all": (("second", "second"), ("third",)),
    "third_out": (("third",), (_OUTPUTS,)),
}
LAYERS = ("traits", "board", "first", "second", "slot", "third")  # each has an array of its name


def save_weights(path: Path, weights: Weights) -> None:
    write_arrays(path, WEIGHTS_FORMAT, weights | {"cards": np.array(list(CARDS))})


def load_weights(path: Path) -> Weights:
    """Reads a file of format 2 or 3, and fits it to the cards that the game has now."""
    if has_format(path, _OLDER_FORMAT):
        weights = read_arrays(path, _OLDER_FORMAT, needed=_AXES_OF_FORMAT_2)
        if weights["readiness"].size != NO_CARD:
            raise RedRisingError("bots.other_cards", path=str(path))
        cards, needed = list(CARDS), _AXES_OF_FORMAT_2
    else:
        weights = read_arrays(path, WEIGHTS_FORMAT, needed=[*_AXES, "cards"])
        cards, needed = [str(card) for card in weights["cards"].ravel()], _AXES
    sizes = _widths(weights) | {"card": len(cards)}
    weights = {
        name: weights[name] if name in needed else np.zeros(_shape(name, sizes), np.float32)
        for name in _AXES
    }
    for name, array in weights.items():
        is_sound = array.dtype.kind == "f" and np.isfinite(array).all()
        if not is_sound or array.shape != _shape(name, sizes) or CARDS.keys().isdisjoint(cards):
            raise RedRisingError("bots.no_network", path=str(path))
    return weights if cards == list(CARDS) else _for_todays_cards(weights, cards)


def for_play(weights: Weights) -> Weights:
    """Converts to double precision, so that a machine's order of adding cannot change a choice.

    Column order makes matrix products three times faster where NumPy has no BLAS, as in a browser.
    """
    return {name: array.astype(np.float64, order="F") for name, array in weights.items()}


def strongest_file(players: int) -> Path:
    """The strongest network in the package for this number of players."""
    return TWO_PLAYER_WEIGHTS if players == 2 else LARGER_TABLE_WEIGHTS


def shipped_weights(players: int) -> Weights:
    return weights_for_play(strongest_file(players))


@cache
def weights_for_play(path: Path) -> Weights:
    """Reads one of the package's own files, once."""
    return for_play(load_weights(path))


def widened(weights: Weights, widths: Mapping[str, int], seed: int) -> Weights:
    """A network with layers at least this wide, which values every table as before.

    A new unit gets random inputs, and no old unit or output reads it yet.
    """
    generator, old = np.random.default_rng(seed), _widths(weights) | {"card": NO_CARD}
    new = {name: max(size, widths.get(name, 0)) for name, size in old.items()}
    wider = {}
    for name, array in weights.items():
        if array.ndim < 2:
            wider[name] = array
            continue
        rows, columns = (_kept(axis, old, new) for axis in _AXES[name])
        spread = 0.0 if name == "slot_play" else 0.7 * max(len(rows), 50) ** -0.5
        wider[name] = generator.normal(0, spread, (len(rows), len(columns))).astype(np.float32)
        wider[name][:, columns] = 0
        wider[name][np.ix_(rows, columns)] = array
    return wider


def narrowed(weights: Weights, kept: Mapping[str, Array]) -> Weights:
    """A network with only these units, given by their numbers, in each layer named."""
    sizes, narrower = _widths(weights) | {"card": NO_CARD}, {}
    for name, array in weights.items():
        for index, axis in enumerate(_AXES[name]):
            if not kept.keys().isdisjoint(axis):
                units = [np.arange(_length(part, sizes)) for part in axis]
                stays = [np.isin(u, kept.get(str(p), u)) for p, u in zip(axis, units, strict=True)]
                array = array.compress(np.concatenate(stays), axis=index)
        narrower[name] = array
    return narrower


def _widths(weights: Weights) -> dict[str, int]:
    return {name: np.atleast_1d(weights.get(name, np.zeros(0))).shape[-1] for name in LAYERS}


def _length(part: int | str, sizes: Mapping[str, int]) -> int:
    return part if isinstance(part, int) else sizes[part]


def _shape(name: str, sizes: Mapping[str, int]) -> tuple[int, ...]:
    return tuple([sum([_length(part, sizes) for part in axis]) for axis in _AXES[name]])


def _kept(axis: _Axis, old: Mapping[str, int], new: Mapping[str, int]) -> Array:
    """Along a widened axis: True at the places that it had before."""
    return np.concatenate([np.arange(_length(part, new)) < _length(part, old) for part in axis])


def _for_todays_cards(weights: Weights, cards: list[str]) -> Weights:
    """A card that the file does not know gets the mean weights of the known cards most like it."""
    blend = np.zeros((len(cards), NO_CARD), np.float32)  # [the file's card, today's card]
    known = [card for card in cards if card in CARDS]
    for column, card in enumerate(CARDS):
        models = [card] if card in known else _most_similar(card, known)
        blend[[cards.index(model) for model in models], column] = 1 / len(models)
    fitted = {}
    for name, array in weights.items():
        for index, axis in enumerate(_AXES[name]):
            if blocks := axis.count("card"):  # they come first on their axis
                ends = len(cards) * np.arange(1, blocks + 1)
                *by_card, rest = np.split(np.moveaxis(array, index, -1), ends, axis=-1)
                joined = np.concatenate([block @ blend for block in by_card] + [rest], axis=-1)
                array = np.moveaxis(joined, -1, index)
        fitted[name] = array
    # What other cards score from the table says nothing about a new card's own points lines.
    fitted["lines"] = fitted["lines"] * np.array([card in known for card in CARDS])
    return fitted


def _most_similar(card: str, known: list[str]) -> list[str]:
    own = _declared(CARDS[card])
    return sorted(known, key=lambda other: len(own ^ _declared(CARDS[other])))[:_SIMILAR_CARDS]


def _declared(card: Card) -> set[object]:
    """What a card's declaration says about how it plays."""
    kinds = [type(step) for step in card.steps]
    return {card.colour, card.block, bool(card.end), *card.effects, *card.reads, *kinds}
