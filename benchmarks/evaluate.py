"""How many views `coach.evaluate` judges in a second of one core.

    python -m benchmarks.evaluate

The views are those of every decision in games between `novice` bots, and each is judged once.
"""

import time

from redrising import Game, View, bots, coach

VIEWS = 2000


def views_of(players: int) -> list[View]:
    views: list[View] = []
    while len(views) < VIEWS:
        game, bot = Game.new(players, seed=len(views)), bots.make("novice")
        while game.decision:
            views.append(game.view(game.decision.seat))
            game.apply(bot.choose(views[-1]))
    return views[:VIEWS]


def main() -> None:
    coach.evaluate([Game.new(2, seed=1).view(0)])  # reads the weights
    for players in (2, 4, 6):
        views = views_of(players)
        start = time.process_time()
        coach.evaluate(views)
        print(f"{players} players: {VIEWS / (time.process_time() - start):,.0f} views a second")


if __name__ == "__main__":
    main()
