"""Small tables and whole games for the bots' tests."""

from redrising import Game, bots

FILLER = ["helga", "timony", "virga", "nanny"]  # an opponent's hand that fits nothing


def table(hand, locations, *, me=None, opponent=None, seed=1, **rest):
    """Two players, with seat 0 about to play."""
    players = [{"hand": hand, **(me or {})}, {"hand": FILLER, **(opponent or {})}]
    return Game.from_position({"players": players, "locations": locations, **rest}, seed=seed)


def play_turn(game, bot):
    """Lets the bot answer for everybody until the turn is over; returns the answers."""
    answers = []
    while game.decision and not (answers and game.turn_starts):
        answers.append(bot.choose(game.view(game.decision.seat)))
        game.apply(answers[-1])
    return answers


def decisions(names, seed):
    """Plays a game, and yields it before each answer."""
    game = Game.new(players=len(names), seed=seed)
    players = [bots.make(name, seed) for name in names]
    while game.decision:
        yield game
        game.apply(players[game.decision.seat].choose(game.view(game.decision.seat)))


def finished(names, seed):
    *_, game = decisions(names, seed)
    return game
