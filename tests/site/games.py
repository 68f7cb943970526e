"""Finished games for the site's tests, played through the JSON API."""

import random

# Ala has reached two marks, so the game ends with this round. Scouting leaves the hands alone.
LAST_ROUND = {
    "players": [
        {"house": "mars", "hand": ["darrow", "cyther", "cassius"], "helium": 7, "fleet": 7},
        {"house": "diana", "hand": ["trigg", "deanna", "hacker"], "influence": 4},
    ],
    "locations": {"jupiter": ["eo"], "mars": ["aja"], "luna": ["seer"], "institute": ["virga"]},
    "deck": ["lorn", "sefi", "nero"],
}


def open_table(http, names=("Ala", "Olek"), **deal):
    """A table at which this client holds every seat."""
    seats = [{"kind": "here", "name": name} for name in names]
    response = http.post("/api/v1/tables", json={"seats": seats, "deal": {"seed": 1, **deal}})
    assert response.is_success, response.text
    return response.json()["id"]


def play_out(http, table_id, choose):
    address = f"/api/v1/tables/{table_id}"
    while (table := http.get(address).json())["status"] != "over":
        move = {"version": table["version"], "option": choose(table["view"]["decision"]["options"])}
        assert http.post(f"{address}/moves", json=move).is_success
    return table_id


def short_game(http, names=("Ala", "Olek")):
    """Both players scout to Jupiter; then Hacker flips Nero."""
    table_id = open_table(http, names, position=LAST_ROUND)
    return play_out(http, table_id, lambda options: "scout" if "scout" in options else options[0])


def random_game(http, names, seed=1):
    return play_out(http, open_table(http, names, seed=seed), random.Random(seed).choice)
