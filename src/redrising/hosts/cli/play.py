"""`redrising play`: a game in the terminal."""

from argparse import ArgumentParser, Namespace
from pathlib import Path

from redrising.errors import RedRisingError
from redrising.i18n import Translator

_LATEST = ""


def add_arguments(parser: ArgumentParser, t: Translator) -> None:
    from redrising.game.bots import NAMES

    parser.epilog = t("terminal.help.play.examples")
    add, file = parser.add_argument, t("terminal.help.file")
    add(
        "players",
        nargs="*",
        metavar=t("terminal.help.player"),
        help=t("terminal.help.play.players", names=", ".join(NAMES)),
    )
    add("--houses", metavar="A,B,…", help=t("terminal.help.play.houses"))
    add("--variant", action="store_true", help=t("terminal.help.play.variant"))
    add("--seed", type=int, metavar="N", help=t("terminal.help.play.seed"))
    add("--save", type=Path, metavar=file, help=t("terminal.help.play.save"))
    add("--resume", nargs="?", const=_LATEST, metavar=file, help=t("terminal.help.play.resume"))


def run(args: Namespace, t: Translator) -> int:
    from redrising.game.records import RecordedGame
    from redrising.hosts.terminal import files, seats
    from redrising.hosts.terminal.screen import Screen
    from redrising.hosts.terminal.session import Session

    screen, path = Screen(t), None
    if args.resume is None:
        recorded = seats.new_game(t, args.players, args.houses, args.variant, args.seed)
    else:
        if args.players or args.houses or args.variant or args.seed is not None:
            raise RedRisingError("terminal.error.resume_with_setup")
        path = files.latest_unfinished() if args.resume == _LATEST else Path(args.resume)
        recorded = RecordedGame.resume(files.read_record(path))
        if recorded.restarted:
            screen.tell("session.restarted", "bold")
    if args.save and args.save != path:
        path = args.save
        files.write_new_record(recorded.record, path)
    Session(screen, recorded, path).play()
    return 0
