from tests.server.daily import Daily
from tests.server.players import FRIEND, HERE, Player, accepted


def fill(http, token):
    Daily(http, token=token).begin("Łucja").finish()
    Player(http).create([HERE | {"name": "Olek"}, FRIEND], listed=True)


def check(http, token):
    """By the export, as the day moves on."""
    player = Daily(http, token=token)
    [tried] = accepted(player.ask("GET", "/export"))["stored"]["daily_tries"]
    day = player.day(tried["day"])
    assert (day["stage"], day["finishers"]) == ("over", 1)
    assert day["results"][0]["total"] == day["own"]["total"] == tried["total"]
