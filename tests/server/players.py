"""A player on the JSON API, and tables set up for a purpose."""

import random
import secrets
import time

TABLES = "/api/v1/tables"
HERE, FRIEND, BOT = {"kind": "here"}, {"kind": "friend"}, {"kind": "bot", "level": "easy"}
BOARD = {"jupiter": ["nanny"], "mars": ["gardener"], "luna": ["seer"], "institute": ["virga"]}


def position(*players, **rest):
    """Each player is a hand, or a whole entry of `players`."""
    entries = [player if isinstance(player, dict) else {"hand": player} for player in players]
    return {"players": entries, "locations": BOARD} | rest


QUIET = position(["judge", "lorn"], ["sefi", "eo"])  # deploying Judge does nothing
# Ala has met two marks, so the game ends after one turn each.
LAST_ROUND = position({"hand": ["judge"], "helium": 7, "fleet": 7}, ["sefi"])


class Player:
    def __init__(self, http, table_id=None, token=None):
        self.http = http
        self.id = table_id
        self.token = token or secrets.token_urlsafe(18)

    def at(self, http):
        """The same player at the same table, through another instance."""
        return Player(http, self.id, self.token)

    @property
    def headers(self):
        return {"Authorization": f"Bearer {self.token}"}

    def get(self, path="", **query):
        return self.http.get(f"{TABLES}/{self.id}{path}", params=query, headers=self.headers)

    def post(self, path, **body):
        return self.http.post(f"{TABLES}/{self.id}{path}", json=body, headers=self.headers)

    def try_create(self, seats, position=None, seed=None, **options):
        body = {"seats": seats, "options": options}
        if position or seed is not None:
            body["deal"] = {"position": position, "seed": seed or 0}
        return self.http.post(TABLES, json=body, headers=self.headers)

    def create(self, *args, **kwargs):
        self.id = accepted(self.try_create(*args, **kwargs))["id"]
        return self

    def invite(self, name="Olek", http=None):
        friend = Player(http or self.http, self.id)
        accepted(friend.post("/join", key=key_of(self.table()["invitation"]), name=name))
        return friend

    def table(self, **query):
        return accepted(self.get(**query))

    def listing(self):
        return accepted(self.http.get(TABLES, headers=self.headers))["tables"]

    def try_move(self, option, **body):
        return self.post("/moves", **{"version": self.table()["version"], "option": option} | body)

    def play(self, *options):
        for option in options:
            table = accepted(self.try_move(option))
        return table

    def undo(self, seat=0):
        return self.post("/undo", seat=seat, version=self.table(seat=seat)["version"])

    def socket(self, page=False):
        path = f"/t/{self.id}/socket" if page else f"{TABLES}/{self.id}/socket"
        return self.http.websocket_connect(path, headers=self.headers)


def pair(http, start=QUIET, **options):
    """Ala in seat 0 and Olek in seat 1, each on a device of their own."""
    ala = Player(http).create([HERE | {"name": "Ala"}, FRIEND], start, **options)
    return ala, ala.invite()


def play_out(*players, seed=0, after_each=lambda: None):
    """Play at random to the end, and give the last table seen."""
    chance = random.Random(seed)
    while True:
        for player in players:
            table = player.table(wait=20 if len(players) == 1 else 0)
            while decision := table["view"]["decision"]:
                option = chance.choice(decision["options"])
                table = accepted(player.post("/moves", version=table["version"], option=option))
                after_each()
            if table["status"] == "over":
                return table


def accepted(response):
    assert response.status_code in (200, 201), response.text
    return response.json()


def refusal(response):
    return response.status_code, response.json()["error"]["code"]


def key_of(link):
    return link.partition("#")[2]


def eventually(check, seconds=30):
    deadline = time.monotonic() + seconds
    while not (found := check()):
        assert time.monotonic() < deadline, "It never happened."
        time.sleep(0.05)
    return found


def receive_until(socket, wanted):
    """All the messages up to the first that is `wanted`."""
    messages = [socket.receive_json()]
    while not wanted(messages[-1]):
        messages.append(socket.receive_json())
    return messages
