"""The puzzles' pages. A try is a table, and a player has one such table at a time."""

import random
from collections import Counter
from contextlib import suppress

from markupsafe import Markup
from starlette.datastructures import FormData
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from redrising.app.core.errors import NotFound
from redrising.app.core.identity import Client
from redrising.app.core.ports import Clock
from redrising.app.puzzles import model
from redrising.app.puzzles.model import KIND
from redrising.app.puzzles.solutions import explained
from redrising.app.tables.quests import QuestLog, Quests
from redrising.app.web.addresses import table_url, url
from redrising.app.web.injection import inject
from redrising.app.web.reader import Reader
from redrising.app.web.responses import see_other
from redrising.app.web.visitors import Visitors
from redrising.game.puzzles import THEMES, Puzzle, puzzles


def _rating(log: QuestLog) -> int:
    return model.rating_after((name, it.at_first_try) for name, it in log.outcomes.items())


@inject
async def overview(
    request: Request,
    reader: Reader,
    client: Client,
    quests: Quests,
    clock: Clock,
    visitors: Visitors,
) -> Markup:
    log = await quests.log(client, KIND)
    themes = Counter(theme for it in puzzles().values() for theme in it.themes)
    return reader.page(
        "puzzles/overview.html",
        rating=_rating(log),
        outcomes=log.outcomes,
        count=len(puzzles()),
        themes=[(theme, themes[theme]) for theme in THEMES if themes[theme]],
        chosen=(await visitors.choices(request)).get("theme", ""),
        today=model.puzzle_of_the_day(clock.now()),
    )


@inject
async def puzzle_page(name: str, reader: Reader, client: Client, quests: Quests) -> Markup:
    puzzle, log = model.puzzle_named(name), await quests.log(client, KIND)
    return reader.page("puzzles/puzzle.html", puzzle=puzzle, outcome=log.outcomes.get(name))


@inject
async def begin(name: str, reader: Reader, client: Client, quests: Quests) -> Response:
    puzzle = model.puzzle_named(name)
    return await _open(puzzle, reader, client, quests, await quests.log(client, KIND))


@inject
async def begin_next(
    request: Request,
    form: FormData,
    reader: Reader,
    client: Client,
    quests: Quests,
    visitors: Visitors,
) -> Response:
    log = await quests.log(client, KIND)
    theme = str(form.get("theme", (await visitors.choices(request)).get("theme", "")))
    passed_over = [table.quest[1] for table in log.tables if table.quest]
    puzzle = model.next_puzzle(_rating(log), {*log.outcomes, *passed_over}, theme, random.Random())
    response = await _open(puzzle, reader, client, quests, log)
    await visitors.remember(response, theme=theme if theme in THEMES else "any")
    return response


async def _open(
    puzzle: Puzzle, reader: Reader, client: Client, quests: Quests, log: QuestLog
) -> Response:
    if (table_id := log.running(puzzle.id)) is None:
        name = await quests.profiles.name_of(client) or reader.t("puzzles.you")
        plan = model.plan_for(puzzle, name, reader.t("puzzles.rival"))
        table_id = await quests.tables.create(client, plan, reader.language)
    for table in log.tables:
        if table.id != table_id:
            with suppress(NotFound):  # a second tap may have been first
                await quests.tables.delete(table.id, client)
    return see_other(table_url(table_id))


@inject
async def ask_for_help(name: str, client: Client, quests: Quests) -> Response:
    await quests.spend_first_try(client, KIND, model.puzzle_named(name).id)
    return see_other(url(f"/puzzles/{name}/help"))


@inject
async def help_page(name: str, reader: Reader, client: Client, quests: Quests) -> Markup:
    """The theme is free. The rest shows once the first try is spent."""
    puzzle, log = model.puzzle_named(name), await quests.log(client, KIND)
    names = (reader.t("puzzles.rival"),) * 2
    line = list(explained(puzzle, names)) if name in log.outcomes else None
    return reader.page("puzzles/help.html", puzzle=puzzle, line=line)


routes = [
    Route("/puzzles", overview),
    Route("/puzzles/next", begin_next, methods=["POST"]),
    Route("/puzzles/{name}", puzzle_page),
    Route("/puzzles/{name}", begin, methods=["POST"]),
    Route("/puzzles/{name}/help", help_page),
    Route("/puzzles/{name}/help", ask_for_help, methods=["POST"]),
]
