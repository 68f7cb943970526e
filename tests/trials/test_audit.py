"""The trials' audit must notice each kind of damage, or their passing would mean nothing."""

import pytest

from benchmarks.server.api import open_api
from benchmarks.server.audit import audit
from benchmarks.server.matches import Match
from benchmarks.server.stage import TrialFailed, new_stage, run
from tests.server.inprocess import run_sql

LAST = 7  # the revision after opening, joining and five moves
DROP_LAST = f"DELETE FROM entries WHERE table_id = '{{}}' AND revision = {LAST}"
REPEAT_LAST = f"""INSERT INTO entries SELECT table_id, revision + 1, body FROM entries
WHERE table_id = '{{}}' AND revision = {LAST}"""
COUNT_TO = "UPDATE tables SET revision = %d WHERE id = '{}'"


@pytest.fixture(scope="module")
def audited():
    """Plays five moves, lets `damage(match, sql)` at them, and audits the game."""

    async def play(damage):
        async with open_api(server) as api:
            match = await Match(api, seed=1).open()
            for _ in range(5):
                await match.move()
            damage(match, lambda statement: run_sql(stage.database, statement.format(match.id)))
            return await audit(stage.database, [match])

    with new_stage() as stage, stage.server() as server:
        yield lambda damage: run(play(damage))


def test_an_undamaged_game_passes(audited):
    assert audited(lambda *_: None)["acknowledged moves, each stored once"] == 5


@pytest.mark.parametrize(
    ("statements", "verdict"),
    [
        ([DROP_LAST, COUNT_TO % (LAST - 1)], "lost"),
        ([REPEAT_LAST, COUNT_TO % (LAST + 1)], "doubled"),
        ([COUNT_TO % (LAST + 1)], "half-written"),
        (["DELETE FROM entries WHERE table_id = '{}' AND revision = 4"], "gap"),
    ],
)
def test_damage_to_the_database_is_noticed(audited, statements, verdict):
    with pytest.raises(TrialFailed, match=verdict):
        audited(lambda _, sql: [sql(statement) for statement in statements])


def test_a_move_that_the_api_shows_and_the_database_lacks_is_noticed(audited):
    def forget_last_move(match, sql):
        match.acknowledged.pop()
        sql(DROP_LAST)
        sql(COUNT_TO % (LAST - 1))

    with pytest.raises(TrialFailed, match="another game"):
        audited(forget_last_move)
