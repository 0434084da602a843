"""The command line. Each command imports only what it needs: `replay` loads no Qt and no SQL."""

import argparse
import json
import sys
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import NoReturn

from roundkeeper import __version__
from roundkeeper_rules.values import Refusal, about

BAD_INPUT = 2


class Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        raise Refusal(f"{message} (see {self.prog} --help)")


def _qt_is_missing(display: bool) -> bool:
    from roundkeeper.system_libraries import missing_libraries_message

    if message := missing_libraries_message(display=display):
        print(message, file=sys.stderr)
    return bool(message)


def open_window(arguments: argparse.Namespace) -> int:
    if _qt_is_missing(display=True):
        return 1
    from roundkeeper.app import run

    return run(arguments.campaign)


def new(arguments: argparse.Namespace) -> int:
    from roundkeeper_db.new_campaign import new_campaign

    new_campaign(arguments.campaign, arguments.game, sample=arguments.sample).close()
    return 0


def replay(arguments: argparse.Namespace) -> int:
    from roundkeeper_rules.fight_file import reading, replay

    with about(str(arguments.fight)):
        try:
            with arguments.fight.open("rb") as file:
                content = file.read(reading.MOST_BYTES + 1)
        except OSError as error:
            raise Refusal(error.strerror or "cannot be read") from None
        print(json.dumps(replay.replay(reading.read_fight_file(content)).report()))
    return 0


def print_(arguments: argparse.Namespace) -> int:
    if _qt_is_missing(display=False):
        return 1
    from roundkeeper.printing.command import print_to_pdf

    a = arguments
    print(print_to_pdf(a.campaign, a.pdf, a.what, a.name, a.paper, a.changed))
    return 0


def _parser() -> tuple[Parser, set[str]]:
    parser = Parser(
        prog="roundkeeper",
        usage="roundkeeper [CAMPAIGN]\n       roundkeeper COMMAND ...",
        description="An unofficial aid for Tunnels & Trolls and Tankards & Broadswords. "
        "With no command, it opens the window.",
    )
    parser.add_argument("--version", action="version", version=f"Roundkeeper {__version__}")
    commands = parser.add_subparsers(title="commands", metavar="COMMAND", prog="roundkeeper")

    def command(run: Callable[[argparse.Namespace], int], help: str) -> argparse.ArgumentParser:
        added = commands.add_parser(run.__name__.rstrip("_"), help=help, description=help)
        added.set_defaults(run=run)
        return added

    making = command(new, "make a campaign with the standard armoury; never overwrites")
    making.add_argument("campaign", metavar="CAMPAIGN", type=Path)
    making.add_argument("--game", choices=("tnt", "tnb"), default="tnt")
    making.add_argument("--sample", action="store_true", help="with the whole sample campaign")

    playing = command(replay, "play a fight file and print the result as JSON")
    playing.add_argument("fight", metavar="FIGHT.json", type=Path)
    printing = command(print_, "print to a PDF: by default, the sheet of every active character")
    printing.add_argument("campaign", metavar="CAMPAIGN", type=Path)
    printing.add_argument("--pdf", metavar="OUT", type=Path, required=True)
    printing.add_argument(
        "--what",
        default="sheets",
        help=(
            "sheets, blank, party, cards, encounter, adventure, prices, log, players-log, "
            "chronicle or reference"
        ),
    )
    printing.add_argument(
        "--name", action="append", default=[], help="only this entry, tag or party; may be repeated"
    )
    printing.add_argument(
        "--paper", type=str.lower, choices=("a4", "letter"), help="by default, that of the locale"
    )
    printing.add_argument(
        "--changed", action="store_true", help="only sheets changed since last printed"
    )
    return parser, set(commands.choices)


def _read_arguments(words: Sequence[str]) -> argparse.Namespace:
    parser, commands = _parser()
    if not words:
        return argparse.Namespace(run=open_window, campaign=None)
    if len(words) == 1 and words[0] not in commands and not words[0].startswith("-"):
        return argparse.Namespace(run=open_window, campaign=Path(words[0]))
    arguments = parser.parse_args(words)
    if "run" not in arguments:
        parser.error("a command is needed")
    return arguments


def main(words: Sequence[str] | None = None) -> int:
    try:
        arguments = _read_arguments(sys.argv[1:] if words is None else words)
        return int(arguments.run(arguments))
    except Refusal as refusal:
        print("roundkeeper:", " ".join(str(refusal).splitlines()), file=sys.stderr)
        return BAD_INPUT
