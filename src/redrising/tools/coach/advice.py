"""One play, judged and explained."""

from typing import TYPE_CHECKING, Any, NamedTuple

from redrising.game.engine.view import View
from redrising.game.text.spans import Text
from redrising.i18n import Translator
from redrising.tools.coach.reasons import Reason, reasons_for
from redrising.tools.coach.rehearsal import Act, rehearse
from redrising.tools.coach.wording import play_text, reason_text

if TYPE_CHECKING:
    from redrising.game.bots.analysis import Play

MOST_REASONS = 5
_WEIGHT_OF_A_REMARK = 6  # a reason with no points of its own ranks as if it had this many


class Advice(NamedTuple):
    """Plain data in no language; the methods put it into words."""

    answers: tuple[str, ...]  # up to the point where something hidden shows
    win_chance: float
    points_behind: float  # the best play
    acts: tuple[Act, ...]
    grounds: tuple[Reason, ...]
    names: tuple[str, ...]

    def label(self, t: Translator) -> Text:
        return play_text(t, self.acts, self.names)

    def reasons(self, t: Translator) -> tuple[Text, ...]:
        """The weightiest few: gains first, then remarks, then costs."""
        by_weight = sorted(self.grounds, key=lambda each: -(abs(each.total) or _WEIGHT_OF_A_REMARK))
        shown = sorted(by_weight[:MOST_REASONS], key=lambda each: -each.total)
        return tuple(reason_text(t, reason, self.names) for reason in shown)

    def outlook(self, t: Translator) -> str:
        # Nothing is certain before the end, whatever the rounding says.
        return t("coach.outlook", percent=min(max(round(100 * self.win_chance), 1), 99))

    def to_dict(self, language: str = "en") -> dict[str, Any]:
        t = Translator(language)
        return {
            "answers": list(self.answers),
            "label": str(self.label(t)),
            "reasons": [str(reason) for reason in self.reasons(t)],
            "win_chance": round(self.win_chance, 3),
            "points_behind": round(self.points_behind, 1),
        }


def advise(view: View, play: "Play", best: "Play") -> Advice:
    acts, events = rehearse(view, play.answers)
    return Advice(
        answers=tuple(act.option for act in acts),
        win_chance=float(play.win_chance),
        points_behind=float(best.value - play.value),
        acts=acts,
        grounds=tuple(dict.fromkeys(reasons_for(view, events))),
        names=tuple(player.name for player in view.players),
    )
