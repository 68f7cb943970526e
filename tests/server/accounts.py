"""A player's own routes, and quick ways to have finished games."""

import json
import re
from html import unescape
from urllib.parse import unquote

from tests.pad.pads import entries
from tests.server.players import FRIEND, HERE, Player, accepted

ME = "/api/v1/me"
HANDS = [{"hand": ["nero", "eo"], "fleet": 4}, {"hand": ["aja"], "helium": 3}]


class Person(Player):
    def at(self, http):
        return Person(http, self.id, self.token)

    def ask(self, method, path="", **body):
        return self.http.request(method, ME + path, json=body or None, headers=self.headers)

    def me(self):
        return accepted(self.ask("GET"))

    def link(self, kind="device"):
        return accepted(self.ask("POST", "/links", kind=kind))["link"]

    def other_device(self, http=None):
        device = Person(http or self.http, self.id)
        accepted(device.ask("POST", "/sign-in", key=self.link()))
        return device

    def page(self, path, language="en"):
        response = self.http.get(path, headers=self.headers | {"Accept-Language": language})
        assert response.status_code == 200
        return response.text

    def sit_with(self, rival, names=("Ala", "Olek"), **options):
        self.create([HERE | {"name": names[0]}, FRIEND], **options)
        rival.id, key = self.id, self.table()["invitation"].partition("#")[2]
        accepted(rival.post("/join", key=key, name=names[1]))

    def resign(self):
        return accepted(self.post("/resign", seat=self.table()["mine"][0]))

    def beat(self, rival, names=("Ala", "Olek"), **options):
        self.sit_with(rival, names, **options)
        return rival.resign()

    def score_pad(self, *names):
        """Its address. The first of `names` wins."""
        opened = self.http.post("/pad", data={"players": 2}, follow_redirects=False)
        pad = opened.headers["location"]
        naming = [{"op": "name", "player": at, "value": name} for at, name in enumerate(names, 1)]
        first = {"op": "role", "role": "first", "player": 2}
        self.change_pad(pad, *entries(HANDS))
        self.change_pad(pad, *naming, first, {"op": "done", "value": True})
        return pad

    def change_pad(self, pad, *changes):
        sent = self.http.post(f"{pad}/changes", json={"changes": changes}, headers=self.headers)
        assert accepted(sent)["refused"] == []


def bg_stats_plays(text):
    links = re.findall(r'https://app\.bgstatsapp\.com/createPlay\.html\?data=([^"]+)', text)
    return [json.loads(unquote(unescape(link))) for link in links]
