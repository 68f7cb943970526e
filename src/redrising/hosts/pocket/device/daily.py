"""The device's own daily deal. Nothing is ranked, so nothing is kept from its owner for long."""

from markupsafe import Markup

from redrising.hosts.pocket.device.call import DeviceCall
from redrising.hosts.pocket.device.play import usual_choices
from redrising.hosts.pocket.device.storage import as_text
from redrising.hosts.pocket.device.tables import KIND as TABLE
from redrising.hosts.pocket.device.tables import choose, from_log
from redrising.pages.addresses import table_url
from redrising.pages.routing import Answer, Routes, redirect
from redrising.pages.site import aftergame
from redrising.pages.site.daily import day_page, day_url, master_page
from redrising.tools import daily
from redrising.tools.daily import Day, Deal
from redrising.tools.documents import Body
from redrising.tools.players.finished import FinishedGame
from redrising.tools.players.from_tables import finish_of
from redrising.tools.table import changes, timers
from redrising.tools.table.model import new_id

KIND = "daily"  # one document a day, under its date

routes = Routes()


@routes.get("/daily")
async def today(call: DeviceCall) -> Markup:
    return await any_day(call, daily.day_at(call.now))


@routes.post("/daily")
async def begin(call: DeviceCall) -> Answer:
    day = daily.day_at(call.now)
    fresh = {"format": 1, "seed": daily.new_seed(), "table": new_id()}
    stored = (await call.shelf(KIND).put(day, lambda old: old or fresh)).body
    plan = _deal(day, stored).plan(await _name(call), first_try=True)
    return redirect(
        table_url(await call.tables.create(plan, call.reader.language, stored["table"]))
    )


@routes.get("/daily/{day}")
async def any_day(call: DeviceCall, day: str) -> Markup:
    return day_page(call.reader, await _read(call, day))


@routes.get("/daily/{day}/awaited")
async def day_with_master(call: DeviceCall, day: str) -> Markup:
    """The day's page asks for this once it is shown, so no page waits for the master."""
    if (await _read(call, day)).awaits_master:
        stored = (await call.shelf(KIND).get(day)).body
        played = await _play_master(call, _deal(day, stored))
        await call.shelf(KIND).update(day, lambda old: played | old)
    return await any_day(call, day)


@routes.post("/daily/{day}/practice")
async def practise(call: DeviceCall, day: str) -> Answer:
    (await _read(call, day)).require_revealed()
    deal = _deal(day, (await call.shelf(KIND).get(day)).body)
    return redirect(table_url(await call.open_table(deal.plan(await _name(call), first_try=False))))


@routes.get("/daily/{day}/master")
async def master(call: DeviceCall, day: str) -> Answer | Markup:
    if (found := await _read(call, day)).master_game is None:
        return redirect(day_url(day))
    log = tuple((await call.shelf(KIND).get(day)).body["master_log"])
    board = await call.think(from_log, log, aftergame.board_of, call.reader.language)
    return master_page(call.reader, found, board)


async def _read(call: DeviceCall, day: str) -> Day:
    week, shelf = daily.last_week(call.now), call.shelf(KIND)
    days = {*week, daily.checked_day(day, call.now)}
    deals = {it: found.body for it in days if (found := await shelf.find(it))}
    finished = {game.id: game for game in await call.tables.finished()}
    games = {it: finished[deal["table"]] for it, deal in deals.items() if deal["table"] in finished}
    seats = {it: daily.person_in(game) for it, game in games.items()}
    totals = {it: seats[it].total if it in seats and not seats[it].left else None for it in week}
    earlier = any(it in deals for it in week[:-1])
    if (stored := deals.get(day)) is None:
        return Day(day, call.now, totals, earlier)
    return Day(
        day,
        call.now,
        totals,
        earlier,
        dealt=True,
        table=stored["table"] if await call.storage.read(TABLE, stored["table"]) else None,
        game=games.get(day),
        master_table=day,
        master_game=FinishedGame.loads(stored["master"]) if "master" in stored else None,
    ).as_shown()


async def _play_master(call: DeviceCall, deal: Deal) -> Body:
    """One answer at a time, so that other requests get in between."""
    entry, table = changes.open_table(new_id(), deal.with_master(), call.now)
    log = [as_text(entry)]
    while question := timers.bot_question(table, call.now):
        option = await call.think(choose, *question)
        entry, table = changes.answer(table, option, call.now, by_bot=True)
        log.append(as_text(entry))
    return {"master": finish_of(table).game.dumps(), "master_log": log}


def _deal(day: str, stored: Body) -> Deal:
    return Deal(day, stored["seed"], ranked=False)


async def _name(call: DeviceCall) -> str:
    return str((await usual_choices(call)).get("name", ""))
