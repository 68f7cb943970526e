"""`redrising cards`: look cards up."""

from argparse import ArgumentParser, Namespace

from redrising.i18n import Translator


def add_arguments(parser: ArgumentParser, t: Translator) -> None:
    parser.epilog = t("terminal.help.cards.examples")
    parser.add_argument(
        "query", nargs="*", metavar=t("terminal.help.query"), help=t("terminal.help.cards.query")
    )


def run(args: Namespace, t: Translator) -> int:
    from redrising.hosts.terminal.cards import look_up
    from redrising.hosts.terminal.screen import TerminalScreen

    look_up(TerminalScreen(t), " ".join(args.query))
    return 0
