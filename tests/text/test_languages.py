import shutil
import subprocess
import sys
from pathlib import Path

import pytest

import redrising
from redrising.i18n import accepted_language, plural_form

ROOT = Path(__file__).parents[2]
SPEAK_CZECH = """
from redrising.hosts.cli.main import main
from redrising.i18n import Translator
from tests.server.inprocess import open_app
from tests.server.players import pair, receive_until

t = Translator("cs")
print([t("hosting.backed_up", count=count) for count in (1, 3, 22)])
assert main(["cards", "darrow", "--lang", "cs"]) == 0
with open_app("data") as http:
    ala, _ = pair(http)
    for path in ("/", "/new", "/pad", "/cards", "/aid", f"/t/{ala.id}"):
        page = http.get(path, headers=ala.headers | {"Accept-Language": "cs-CZ,en;q=0.5"})
        assert page.status_code == 200 and '<html lang="cs"' in page.text, path
    print(http.get("/?lang=pl").text)
    with ala.socket() as socket:
        socket.send_json({"type": "language", "language": "cs", "id": "switch"})
        reply = receive_until(socket, lambda message: message["type"] in ("ack", "error"))[-1]
        assert reply["type"] == "ack", reply
"""


def test_a_third_language_is_one_new_folder_of_catalogues(tmp_path):
    package = shutil.copytree(Path(redrising.__file__).parent, tmp_path / "redrising")
    czech = shutil.copytree(package / "locales/en", package / "locales/cs")
    hosting = czech / "hosting.toml"
    kept = [line for line in hosting.read_text("utf-8").split("\n") if "backed_up" not in line]
    forms = 'backed_up = { one = "{count} stůl", few = "{count} stoly", other = "{count} stolů" }'
    hosting.write_text("\n".join([forms, *kept]), "utf-8")
    done = subprocess.run(
        [sys.executable, "-X", "utf8", "-c", SPEAK_CZECH],
        cwd=tmp_path,
        env={"PYTHONPATH": str(ROOT)},
        capture_output=True,
        encoding="utf-8",
    )
    assert done.returncode == 0, done.stderr
    assert "['1 stůl', '3 stoly', '22 stolů']" in done.stdout  # Polish would count 22 as a few
    assert "Čeština" in done.stdout


@pytest.mark.parametrize(
    ("header", "language"),
    [
        ("pl-PL,pl;q=0.9,en;q=0.8", "pl"),
        ("de, PL;q=0.7, en;q=0.3", "pl"),
        ("en;q=0.2,pl", "pl"),
        ("pl;q=0,de", "en"),
        ("pl;q=soon,*", "en"),
        ("", "en"),
    ],
)
def test_a_browser_gets_the_language_that_it_likes_best(header, language):
    assert accepted_language(header) == language


def test_polish_counts_in_three_forms():
    forms = [plural_form("pl", count) for count in (1, -1, 2, 5, 12, 22, 0)]
    assert forms == ["one", "one", "few", "many", "many", "few", "many"]
