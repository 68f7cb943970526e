"""Bots as users write them, well and badly, and a way to run `redrising simulate` beside them."""

import random
import subprocess
import sys
import time
from pathlib import Path

HERE = "tests.arena.guests"
SIMULATE = (sys.executable, "-m", "redrising", "simulate", "--lang", "en")


class Coin:
    def choose(self, view):
        return random.choice(view.decision.options)


class Chatty(Coin):
    def choose(self, view):
        print("thinking")
        return super().choose(view)


class Seeded:
    def __init__(self, seed):
        self.chance = random.Random(seed)

    def choose(self, view):
        return self.chance.choice(view.decision.options)


class Staller:
    """Sticks to one track, so that two of them can never meet the end marks."""

    def choose(self, view):
        options = view.decision.options
        house = view.players[view.seat].house
        track = {"diana": "institute", "jupiter": "jupiter"}.get(house, "mars")
        return next((o for o in ("scout", track, "no") if o in options), options[0])


class FearsDarrow(Coin):
    def choose(self, view):
        if "darrow" in view.hand and view.round > 3:
            return self.panic()
        return super().choose(view)

    def panic(self):
        raise KeyError("\x1b[31m[bold]darrow")


class Cheat(FearsDarrow):
    def panic(self):
        return ["win"]


class Quitter(FearsDarrow):
    def panic(self):
        sys.exit(0)


class Crasher(FearsDarrow):
    def panic(self):
        import os

        os._exit(3)


class NeedsAnArgument(Coin):
    def __init__(self, depth):
        self.depth = depth


class Mute:
    pass


def wait_for_lines(path: Path, count: int, process: subprocess.Popen) -> None:
    while not path.exists() or path.read_text().count("\n") < count:
        assert process.poll() is None, process.communicate()
        time.sleep(0.02)
