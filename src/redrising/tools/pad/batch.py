"""The changes of one request."""

from typing import Annotated

from pydantic import Field

from redrising.errors import RedRisingError
from redrising.tools.errors import Forbidden
from redrising.tools.pad import changes, walk_changes
from redrising.tools.pad.model import (
    Pad,
    Strict,
)

MAX_BATCH = 12
_REMEMBERED = 120

AnyChange = Annotated[
    changes.AddPlayer
    | changes.RemovePlayer
    | changes.MovePlayer
    | changes.Rename
    | changes.AddCard
    | changes.RemoveCard
    | changes.SetTrack
    | changes.SetRole
    | changes.SetFact
    | changes.SetWildcard
    | changes.SetFlip
    | changes.SetDone
    | walk_changes.ChooseAbility
    | walk_changes.Offer
    | walk_changes.SetFaceDown
    | walk_changes.Resolve
    | walk_changes.Undo,
    Field(discriminator="op"),
]


class Batch(Strict):
    changes: list[AnyChange] = Field(max_length=MAX_BATCH)

    def apply(self, pad: Pad) -> list[RedRisingError]:
        """Makes every change that can be made, and gives the reasons against the others."""
        if pad.frozen:
            raise Forbidden("pad.error.frozen")
        refusals = []
        for change in self.changes:
            if change.id and change.id in pad.recent:
                continue
            try:
                change.apply(pad)
            except RedRisingError as refusal:
                refusals.append(refusal)
            else:
                pad.recent = [*pad.recent, change.id][-_REMEMBERED:]
        return refusals
