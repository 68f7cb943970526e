"""Somebody at a club, on the JSON API."""

from tests.server.players import Player, accepted, key_of

CLUBS = "/api/v1/clubs"
DATE = "2026-12-29"
NIGHT = {"night": DATE}
ROUND = NIGHT | {"round": 1}


class Clubber(Player):
    def get(self, path="", **query):
        return self.http.get(f"{CLUBS}/{self.id}{path}", params=query, headers=self.headers)

    def post(self, path, **body):
        return self.http.post(f"{CLUBS}/{self.id}{path}", json=body, headers=self.headers)

    def found(self, *names):
        """A club whose night has begun, with these people there."""
        made = self.http.post(CLUBS, json={"name": "Czerwoni"}, headers=self.headers)
        self.id = accepted(made)["id"]
        self.do("begin_night", **NIGHT)
        self.do("add_members", names=names, **NIGHT)
        return self

    def do(self, change, **fields):
        return accepted(self.post("/changes", do=change, **fields))

    def let_in(self, role):
        guest = Clubber(self.http, self.id)
        accepted(guest.post("/join", key=key_of(accepted(self.get())["links"][role])))
        return guest

    def clubs(self):
        return accepted(self.http.get(CLUBS, headers=self.headers))["clubs"]

    def tables(self):
        return accepted(self.get(f"/nights/{DATE}"))["rounds"][0]["tables"]

    def score(self, table, *totals):
        seats = self.tables()[table - 1]["seats"]
        given = [{"member": s["member"], "total": t} for s, t in zip(seats, totals, strict=True)]
        self.do("enter_totals", **ROUND, table=table, totals=given)

    def standings(self):
        return accepted(self.get("/standings"))["standings"]
