import json
from dataclasses import replace
from pathlib import Path

from redrising.app.campaign.model import challenge_named
from tests.hosts.test_solo import sure_win

SAMPLE = Path(__file__).parents[1] / "data/formats/device-progress-1.json"


def test_an_import_keeps_the_best_stars_of_both_devices(new_device):
    device = new_device()
    two_stars = challenge_named("red-1").quest
    for key in ("red-1", "red-2"):
        sure_win(device, quest=replace(two_stars, key=key))
    assert "★ 4<" in device.get("/campaign").body
    sample = json.loads(SAMPLE.read_text(encoding="utf-8"))  # three stars for red-1, one for red-2
    assert device.post("/device/import", body=sample).status == 200
    assert "★ 5<" in device.get("/campaign").body
