"""A decision as a numbered list, each option with what a player needs to weigh it."""

from rich.columns import Columns
from rich.console import RenderableType
from rich.table import Table
from rich.text import Text as Styled

from redrising.game import text
from redrising.game.cards.catalogue import CARDS
from redrising.game.cards.terms import DIE_FACES, LOCATION_BONUS, LOCATIONS
from redrising.game.engine.decision import SEAT_OF, Decision
from redrising.game.engine.view import View
from redrising.game.scoring.explain import CardScore
from redrising.game.scoring.synergy import gain_if_taken
from redrising.game.text import Term, say
from redrising.hosts.terminal import board, cards
from redrising.hosts.terminal.screen import TerminalScreen, styled
from redrising.i18n import Translator

_MOST_CARDS_IN_FULL = 8
_BRINGS_A_BONUS = ("gain", "scout", "shift")  # only Masseuse shifts by location
_TAKES_A_CARD = ("gain", "take")


def show_question(screen: TerminalScreen, view: View, decision: Decision) -> None:
    t = screen.t
    screen.show("")
    if decision.card in CARDS and decision.card not in view.hand:
        screen.show(cards.card_list(t, [decision.card]), "")
    question = text.prompt(t, view)
    if source := text.prompt_source(t, view):
        question = text.concat("[", source, "] ", question)
    screen.show(styled(question, "bold"), _options(t, view, decision))


def _options(t: Translator, view: View, decision: Decision) -> RenderableType:
    labels = [styled(text.option_label(t, view, option)) for option in decision.options]
    if decision.kind == "colour":
        items = [Styled.assemble((f"{n:>2} ", "bold"), label) for n, label in enumerate(labels, 1)]
        return Columns(items, padding=(0, 2), equal=True)
    if any(option in CARDS for option in decision.options):
        return _card_options(t, view, decision, labels)
    grid = Table.grid(padding=(0, 1))
    grid.add_column(justify="right", style="bold", min_width=2)
    grid.add_column()
    grid.add_column(overflow="fold")
    for number, (option, label) in enumerate(zip(decision.options, labels, strict=True), 1):
        grid.add_row(str(number), label, _detail(t, view, decision, option))
    return grid


def _card_options(t: Translator, view: View, decision: Decision, labels: list[Styled]) -> Table:
    scores: dict[str, CardScore] = {score.id: score for score in board.own_score(view).cards}
    in_full = decision.kind == "turn" or len(labels) <= _MOST_CARDS_IN_FULL
    grid = cards.card_grid(numbered=True)
    for number, (option, label) in enumerate(zip(decision.options, labels, strict=True), 1):
        if option not in CARDS:
            grid.add_row(str(number), label, _detail(t, view, decision, option))
            continue
        notes = [
            cards.wording(t, option, scores.get(option))
            if in_full
            else cards.points_summary(t, option)
        ]
        if whereabouts := _whereabouts(t, view, decision, option):
            notes.append(whereabouts)
        grid.add_row(str(number), cards.title(t, option), Styled("\n").join(notes))
    return grid


def _whereabouts(t: Translator, view: View, decision: Decision, card: str) -> Styled:
    notes = [
        styled(say(t, "terminal.option.lies", location=Term("location", location)), "dim")
        for location, stack in view.locations.items()
        if card in stack
    ]
    return Styled(" ").join([*notes, *_worth(t, view, decision, card)])


def _worth(t: Translator, view: View, decision: Decision, card: str | None) -> list[Styled]:
    if decision.kind not in _TAKES_A_CARD or card not in CARDS:
        return []
    points = gain_if_taken(view.position(), decision.seat, card).points
    note = t("terminal.option.worth", points=text.signed(points))
    return [styled(f"[{note}]", "green" if points > 0 else "red")]


def _detail(t: Translator, view: View, decision: Decision, option: str) -> Styled:
    if option in LOCATIONS:
        stack = view.locations[option]
        parts = [board.top_card(t, view, option)]
        if decision.kind in _BRINGS_A_BONUS:
            bonus = Term("track", LOCATION_BONUS[option])
            parts.append(styled(say(t, "terminal.option.bonus", bonus=bonus), "dim"))
        top = stack[-1] if stack else None
        detail = Styled(" ").join(parts + _worth(t, view, decision, top))
        if top and decision.kind in _TAKES_A_CARD:
            detail.append("\n").append(cards.points_summary(t, top))
        return detail
    if option in SEAT_OF:
        player = view.players[SEAT_OF[option]]
        tracks = {"helium": player.helium, "fleet": player.fleet, "influence": player.influence}
        return styled(t("terminal.option.player", count=player.hand_size, **tracks), "dim")
    if option in DIE_FACES and decision.kind == "bonus":
        return styled(text.bonus_effect(t, option), "dim")
    if t.has(f"terminal.option.{option}"):
        return styled(t(f"terminal.option.{option}"), "dim")
    return Styled(" ").join(_worth(t, view, decision, decision.card if option == "yes" else None))
