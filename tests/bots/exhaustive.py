"""A plain reference for `greedy`: every play of a turn, with nothing pruned or estimated."""

from redrising import score

_CHANCE = ("scout", "flip", "secret", "roll", "target", "show", "cannot_show")


def best_total_without_chance(game, seat):
    """The highest total of a play in which nothing hidden shows and nobody else is asked."""
    best = 0
    for option in game.decision.options:
        after = game.clone()
        if any(entry[0] in _CHANCE for entry in after.apply_logged(option)):
            continue
        if after.turn_starts:
            best = max(best, total(after, seat))
        elif after.decision.seat == seat:
            best = max(best, best_total_without_chance(after, seat))
    return best


def total(game, seat):
    return score(game.position())["players"][seat]["total"]
