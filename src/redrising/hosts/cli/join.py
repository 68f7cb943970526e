"""`redrising join`: a bot takes a seat at somebody's table."""

import secrets
from argparse import ArgumentParser, Namespace
from typing import Any

from redrising.hosts.cli.parsing import harmless
from redrising.i18n import Translator


def add_arguments(parser: ArgumentParser, t: Translator) -> None:
    parser.epilog = t("lab.join.help.example")
    add = parser.add_argument
    add("link", metavar="LINK", help=t("lab.join.help.link"))
    add("--bot", required=True, metavar="BOT", help=t("lab.join.help.bot"))
    add("--name", metavar=t("lab.join.help.player"), help=t("lab.join.help.name"))
    add("--games", type=int, default=1, metavar="N", help=t("lab.join.help.games"))


def run(args: Namespace, t: Translator) -> int:
    from redrising.hosts.lab.arena.standings import check_effort
    from redrising.hosts.lab.guarded import GuardedBot
    from redrising.hosts.lab.naming import recipe
    from redrising.hosts.lab.remote import RemoteSeat

    def say(key: str, **params: object) -> None:
        print(harmless(t(f"lab.join.{key}", **params)), flush=True)

    check_effort(args.games, None)
    seat, wanted = RemoteSeat(args.link, t.language, say), recipe(args.bot)
    for game in range(args.games):
        bot = GuardedBot(wanted, secrets.randbits(48))  # first: a broken bot takes no seat
        if game:
            say("rematch")
        table = seat.await_rematch() if game else seat.take(args.name or wanted.short_name)
        for link in table["seat_links"].values():
            say("seated", table=f"{seat.server}/t/{seat.table_id}", link=seat.server + link)
        if table["status"] == "lobby":
            say("waiting")
        say("over", **_outcome(seat.play(bot)))
    return 0


def _outcome(table: dict[str, Any]) -> dict[str, str]:
    names, result = [seat["name"] for seat in table["seats"]], table["result"]
    totals = [f"{n} {p['total']}" for n, p in zip(names, result["players"], strict=True)]
    return {"totals": ", ".join(totals), "winners": ", ".join(names[s] for s in result["winners"])}
