from tests.server.accounts import Person
from tests.server.players import accepted

RATED, PHONE = "sample-token-of-a-rated-player", "sample-token-of-their-phone"


def fill(http, token):
    player = Person(http, token=RATED)
    player.beat(Person(http), ("Żaneta", "Olek"), rated=True)
    player.score_pad("Żaneta", "Ewa")
    accepted(Person(http, token=PHONE).ask("POST", "/sign-in", key=player.link("recovery")))


def check(http, token):
    me = Person(http, token=PHONE).me()
    assert (me["name"], me["games"], me["wins"], me["recovery_links"]) == ("Żaneta", 2, 2, 1)
    assert (me["rating"]["value"], len(me["devices"])) == (1361, 2)
    assert Person(http, token=token).me()["name"] == "Łucja"
