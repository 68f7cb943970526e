"""The prompt: the current question, and the buttons that go with it."""

from typing import NamedTuple

from redrising.game.cards.terms import COLOURS, DIE_FACES
from redrising.game.engine.view import View
from redrising.game.text.names import player, player_name
from redrising.game.text.prompts import option_label, prompt, prompt_source
from redrising.game.text.spans import Text, concat, listed, say
from redrising.i18n import Translator
from redrising.tools.table.model import Scene


class Answer(NamedTuple):
    option: str
    label: str
    emblem: tuple[str, str] | None


class Command(NamedTuple):
    """A button that sends the server something other than an answer."""

    type: str
    seat: int
    label: str


class Question(NamedTuple):
    text: Text
    asking: bool
    answers: tuple[Answer, ...]
    commands: tuple[Command, ...]
    undo_seat: int | None
    hint_seat: int | None
    scores_of: str | None  # the table's id, once it has scores to see


def question_for(t: Translator, scene: Scene, view: View, buttons: list[str]) -> Question:
    asked = view.decision is not None
    return Question(
        _text(t, scene, view),
        asking=asked or scene.curtain is not None,
        answers=tuple(
            Answer(option, str(option_label(t, view, option).capitalised()), _emblem(option))
            for option in buttons
        ),
        commands=_commands(t, scene, view),
        undo_seat=scene.undo_seat,
        hint_seat=view.seat if asked and scene.options.hints else None,
        scores_of=scene.id if scene.result else None,
    )


def _text(t: Translator, scene: Scene, view: View) -> Text:
    names = [seat.name for seat in view.players]
    if scene.result:
        winners = scene.result["winners"]
        if winners == [view.seat] and len(scene.mine) == 1:
            return concat(prompt(t, view), " ", t("table.result.you_win"))
        who = listed(t, [concat(player(t, names, seat)) for seat in winners])
        verdict = say(t, f"table.result.{'winner' if len(winners) == 1 else 'winners'}", who=who)
        return concat(prompt(t, view), " ", verdict, ".")
    if scene.curtain is not None:
        return say(t, "table.curtain.pass", who=player(t, names, scene.curtain))
    if not scene.mine:
        return concat(t("table.prompt.watching"), " ", prompt(t, view))
    question, source = prompt(t, view), prompt_source(t, view)
    if source and str(source) not in str(question):
        return concat(source, " · ", question)
    return question


def _emblem(option: str) -> tuple[str, str] | None:
    if option in COLOURS:
        return "colour", option
    if option == "scout":
        return "bonus", "reveal"
    return ("bonus", option) if option in DIE_FACES else None


def _commands(t: Translator, scene: Scene, view: View) -> tuple[Command, ...]:
    names = [seat.name for seat in view.players]

    def command(kind: str, seat: int, key: str) -> Command:
        return Command(kind, seat, t(key, who=player_name(t, names, seat)))

    if scene.curtain is not None:
        return (command("show", scene.curtain, "table.curtain.show"),)
    commands = []
    for seat, info in enumerate(scene.seats):
        if info.can_take_back:
            commands.append(command("take_back", seat, "table.seat.take_back"))
        elif info.can_hand_over and not info.mine and seat == view.waiting_for:
            commands.append(command("hand_over", seat, "table.seat.hand_over"))
    return tuple(commands)
