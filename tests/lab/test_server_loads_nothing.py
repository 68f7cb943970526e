"""A bot's name can import code and open files, so a server must never act on a client's."""

import json
import sys
from pathlib import Path

import pytest

from redrising import Game, bots, records
from redrising.game import bots as built_in
from tests.server.inprocess import open_app
from tests.server.players import FRIEND, HERE, Player, accepted, key_of


@pytest.fixture
def names(command, monkeypatch, tmp_path):
    """They work from the user's own hand, and leave a file behind in any process if they do."""
    code = f"open({str(tmp_path / 'loaded')!r}, 'w').close()\nclass Bot:\n    choose = print"
    Path("telltale.py").write_text(code)
    monkeypatch.syspath_prepend(tmp_path)
    monkeypatch.setenv("PYTHONPATH", str(tmp_path))
    yield ["telltale:Bot", "hard(weights=w.npz)", "expert(weights=w.npz)", "ismcts"]
    assert not Path("loaded").exists()
    bots.make("telltale:Bot")
    del sys.modules["telltale"]
    assert Path("loaded").exists()


def test_no_way_into_a_server_takes_more_than_a_level(names, tmp_path):
    with open_app(tmp_path) as http:
        ala = Player(http).create([HERE, FRIEND, FRIEND])
        for name in names:
            assert ala.try_create([HERE, {"kind": "bot", "level": name}]).status_code == 422
            assert ala.post("/hand-over", seat=1, level=name).status_code == 422
            form = {"players": "2", "kind0": "here", "name0": "Ala", "kind1": "bot", "level1": name}
            assert http.post("/new", data=form, headers=ala.headers).status_code == 400
            with ala.socket() as socket:
                socket.receive_json()
                socket.send_json({"type": "hand_over", "seat": 1, "level": name})
                assert socket.receive_json()["type"] == "error"
            with pytest.raises(bots.UnknownBot):
                built_in.make(name)  # what a server's workers call
        with_weights = {"kind": "bot", "level": "hard", "weights": "w.npz"}
        assert ala.try_create([HERE, with_weights]).status_code == 422

        key = key_of(ala.table()["invitation"])
        accepted(Player(http, ala.id).post("/join", key=key, name=names[0], program=True))
        assert [seat["bot"] for seat in ala.table()["seats"]] == [None] * 3
        assert len(ala.listing()) == 1

        record = json.loads(records.RecordedGame(Game.new(4, seed=1)).record.dumps())
        assert http.post("/replay", json=record | {"seats": names}).status_code == 200
