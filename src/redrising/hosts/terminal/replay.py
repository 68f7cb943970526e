"""A recorded game, turn by turn, with every hand open."""

from dataclasses import replace

from redrising.errors import RedRisingError
from redrising.game import text
from redrising.game.cards.terms import LOCATIONS
from redrising.game.engine.decision import place_name
from redrising.game.engine.game import Game
from redrising.game.engine.view import View
from redrising.game.position import read_position
from redrising.game.records import Record
from redrising.hosts.terminal import board, cards, reference
from redrising.hosts.terminal.answers import Command, command_named
from redrising.hosts.terminal.breakdown import show_result
from redrising.hosts.terminal.screen import TerminalScreen, styled

COMMANDS = ("previous", "card", "banished", "quit", "help")


def open_view(game: Game) -> View:
    """A spectator's view, with the hands and the face-down cards filled in."""
    view, position = game.view(None), read_position(game.position())
    players = tuple(
        player._replace(known=whole.hand)
        for player, whole in zip(view.players, position.players, strict=True)
    )
    face_down = {
        place_name(location, depth): card
        for location, stack in zip(LOCATIONS, position.stacks, strict=True)
        for depth, card in enumerate(stack)
        if card in position.face_down
    }
    return replace(view, players=players, remembered=face_down)


class Replay:
    def __init__(self, screen: TerminalScreen, record: Record) -> None:
        self.screen, self.record = screen, record
        self.last = len(record.turns) - 1

    def print_from(self, first: int) -> None:
        """The table as it was, all that happened, and the table as it ended."""
        self._show_table(first)
        for index in range(first, self.last):
            self._show_events(index)
        self._show_step(self.last, with_table=first != self.last)

    def step_from(self, index: int) -> None:
        """Enter goes on; a number jumps to that step."""
        try:
            while index <= self.last:
                self._show_step(index)
                index = self._next_index(index)
        except EOFError:
            self.screen.show("")

    def _next_index(self, index: int) -> int:
        t = self.screen.t
        self.screen.show("")
        while True:
            self.screen.tell("replay.keys", "dim", step=index + 1, steps=self.last + 1)
            line = self.screen.ask()
            if not line:
                return index + 1
            if line.isdecimal() and len(line) < 10 and 1 <= int(line) <= self.last + 1:
                return int(line) - 1
            match command_named(t, line, COMMANDS):
                case Command("previous"):
                    return max(index - 1, 0)
                case Command("quit"):
                    return self.last + 1
                case Command("banished"):
                    reference.show_banished(self.screen, self.record.turns[index].game().view(None))
                case Command("card", query) if query:
                    try:
                        cards.look_up(self.screen, query)
                    except RedRisingError as error:
                        self.screen.show(styled(error.message(t.language), "red"))
                case _:
                    reference.show_commands(self.screen, COMMANDS)

    def _show_step(self, index: int, with_table: bool = True) -> None:
        if with_table:
            self._show_table(index)
        self._show_events(index)
        if index < self.last:
            return
        if self.record.result is None:
            self.screen.show("")
            self.screen.tell("replay.unfinished")
        else:
            show_result(self.screen, self.record.turns[index].game(), self.record.result)

    def _show_table(self, index: int) -> None:
        board.show_board(self.screen, open_view(self.record.turns[index].game()))

    def _show_events(self, index: int) -> None:
        turn = self.record.turns[index]
        names = board.names_in(turn.game().view(None))
        reference.show_log(self.screen, text.log_lines(self.screen.t, turn.events(), names, None))
