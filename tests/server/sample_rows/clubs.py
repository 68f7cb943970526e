from tests.server.clubs import ROUND, Clubber


def fill(http, token):
    owner = Clubber(http, token=token).found("Ala", "Łucja", "Olek")
    owner.do("draw", **ROUND)
    owner.score(1, 250, 200, None)
    owner.let_in("organiser")


def check(http, token):
    owner = Clubber(http, token=token)
    [club] = owner.clubs()
    owner.id = club["id"]
    assert (club["name"], club["role"]) == ("Czerwoni", "owner")
    rows = [(row["points"], row["best"]) for row in owner.standings()]
    assert rows == [(12, 250), (6, 200), (0, None)]
    assert owner.post("/leave").status_code == 204  # so the organiser is there too
