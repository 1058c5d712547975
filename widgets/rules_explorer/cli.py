"""The `rules-explorer` command."""

import argparse
import errno
import io
import json
import os
import sys
from collections.abc import Sequence
from pathlib import Path

from rules_explorer import live
from rules_explorer.course import commands as course
from rules_explorer.serve import launch, site
from rules_kernel import Match, RulesError, load
from rules_kernel.coach import verdict
from rules_kernel.coach.review import Review
from rules_kernel.files.scenario import Scenario, read_file
from rules_kernel.match import PERSON, Seed
from rules_kernel.spelling import pick
from rules_kernel.state import FACE_UP
from rules_kernel.text import _

CLOSED_PIPE = {errno.EPIPE, errno.EINVAL} if os.name == "nt" else {errno.EPIPE}


def main(arguments: Sequence[str] | None = None) -> int:
    words = list(sys.argv[1:] if arguments is None else arguments)
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8")  # a pipe on Windows could not hold every name
    parser = argparse.ArgumentParser(
        "rules-explorer", description="Learn tabletop games, and probability through them."
    )
    commands = parser.add_subparsers(dest="command")
    for name, (purpose, declare) in COMMANDS.items():
        declare(commands.add_parser(name, help=purpose, description=purpose))
    try:
        if words and not words[0].startswith("-"):
            words[0] = pick(words[0], COMMANDS, _("command"))
        elif words[:1] not in (["-h"], ["--help"]):
            words.insert(0, "lab")
        given, others = parser.parse_known_args(words)
        if "server_options" in given:
            given.server_options = others
        else:
            parser.parse_args(words)  # refuses the others
        status = int(given.run(given))
        sys.stdout.flush()
        return status
    except OSError as error:
        if error.errno not in CLOSED_PIPE or error.filename:
            raise
        # Whoever was reading, such as `head`, has had enough.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())  # Python flushes at exit
        return 0
    except RulesError as error:
        print(f"rules-explorer: {error}", file=sys.stderr)
        return 2


def _server(command: argparse.ArgumentParser) -> None:
    command.epilog = "Other options, such as --port 8890 or --no-browser, go to the server."
    command.allow_abbrev = False
    command.add_argument(
        "--folder",
        type=Path,
        default=launch.usual_folder(),
        help="where your copy of the lessons is kept (default: %(default)s)",
    )
    command.set_defaults(
        server_options=[],
        run=lambda given: launch.serve(given.command, given.folder, given.server_options),
    )


def _classes(command: argparse.ArgumentParser, about_a_class: str) -> None:
    command.add_argument("--class", dest="title", metavar="NAME", help=about_a_class)
    command.add_argument(
        "--folder",
        type=Path,
        default=launch.usual_folder(),
        help="where your classes are kept (default: %(default)s)",
    )


def _marks(command: argparse.ArgumentParser) -> None:
    _classes(command, "only this class (default: all)")
    command.add_argument(
        "--json", action="store_true", help="print a row for each student and lesson"
    )
    command.set_defaults(run=lambda given: live.marks(given.folder, given.title, given.json))


def _class(command: argparse.ArgumentParser) -> None:
    command.add_argument("--lesson", type=int, metavar="N", help="the lesson to begin with")
    command.add_argument("--host", default=live.HOST, help="default: every network of this machine")
    command.add_argument("--port", type=int, default=live.PORT, help="default: %(default)s")
    _classes(command, "the class to teach, which is made if it is new (default: you choose)")
    command.add_argument("--no-browser", action="store_true", help="do not open your page")
    command.set_defaults(
        run=lambda given: live.serve(
            given.folder,
            given.title or "",
            given.lesson,
            given.host,
            given.port,
            not given.no_browser,
        )
    )


def _site(command: argparse.ArgumentParser) -> None:
    command.add_argument("folder", type=Path, metavar="DIR")
    command.add_argument(
        "--pyodide",
        type=Path,
        metavar="DIR",
        help="an unpacked Pyodide release to serve from the site, instead of from its public CDN",
    )
    command.add_argument(
        "--url", default="", help="where the site will be, so that a link's preview has a picture"
    )
    command.set_defaults(run=lambda given: site.build(given.folder, given.pyodide, given.url))


def _replay(command: argparse.ArgumentParser) -> None:
    command.add_argument("file", type=Path)
    command.add_argument("--json", action="store_true", help="print the result as JSON")
    command.set_defaults(run=lambda given: replay(read_file(given.file), given.json))


def _review(command: argparse.ArgumentParser) -> None:
    command.add_argument("file", type=Path)
    command.add_argument("--player", metavar="NAME", help="default: the first person in the game")
    command.add_argument("--seed", default=0, help="of the coach's samples")
    command.add_argument("--json", action="store_true", help="print every move's row as JSON")
    command.set_defaults(
        run=lambda given: review(load(given.file), given.player, given.seed, given.json)
    )


def _pool(command: argparse.ArgumentParser) -> None:
    command.add_argument(
        "files",
        type=Path,
        nargs="+",
        metavar="FILE",
        help="CSV, .xlsx or zip, a lesson of your own (.toml), a folder, or a pattern like *.csv",
    )
    command.add_argument(
        "--encoding", default="", help="of files that are not Unicode, such as windows-1256"
    )
    command.add_argument(
        "--column",
        action="append",
        default=[],
        metavar="HEADING=WHAT",
        help="what a column holds: student, surname, email, question, value, rule, time, seed, "
        "ignore, or a question's id such as 1a",
    )
    form = command.add_mutually_exclusive_group()
    form.add_argument("--json", action="store_true", help="print rows, marks and problems as JSON")
    form.add_argument("--csv", action="store_true", help="print all the rows as one table")
    command.set_defaults(
        run=lambda given: course.pool(
            given.files, given.json, given.csv, given.encoding, given.column
        )
    )


def _pack(command: argparse.ArgumentParser) -> None:
    command.add_argument("folder", type=Path, metavar="DIR")
    command.add_argument("--homework", action="store_true", help="switch feedback off")
    command.add_argument("--language", default="en", help="en, or fa for Persian")
    command.add_argument("--seed", help="give every student the same trials")
    command.add_argument("--repository", help="its address on GitHub, for Binder links")
    command.add_argument("--tag", help="that the links are pinned to (default: this release's)")
    command.set_defaults(
        run=lambda given: course.pack(
            given.folder,
            given.homework,
            given.language,
            seed=given.seed,
            repository=given.repository,
            tag=given.tag,
        )
    )


# Each command's purpose, and a function that declares its arguments and its `run`, which is given
# their values and returns the exit status.
COMMANDS = {
    "lab": ("open the lessons in JupyterLab (what happens with no command)", _server),
    "app": ("open the lessons already run, with the code hidden", _server),
    "class": ("teach a live class, whose phones join over the room's network", _class),
    "marks": ("print the markbook of your live classes", _marks),
    "site": ("build a website that runs the lessons in the visitor's browser", _site),
    "pack": ("write the course's class pack to a folder", _pack),
    "pool": ("join a class's result files", _pool),
    "replay": ("narrate a scenario file and check its [expect]", _replay),
    "review": ("go over a saved game, and part luck from skill", _review),
}


def replay(scenario: Scenario, as_json: bool) -> int:
    match, refusal, differences = scenario.match, scenario.refusal, scenario.differences()
    events = [
        {"move": node.move, "rule": event.rule, "text": event.text(FACE_UP)}
        for node in match.line()
        for event in node.events
    ]
    if as_json:
        report = {
            "game": match.game.id,
            "title": match.title,
            "events": events,
            "summary": match.state.summary(),
            "refused": refusal and {"rule": refusal.rule, "reason": str(refusal)},
            "differences": [
                {"key": key, "expected": expected, "found": found}
                for key, expected, found in differences
            ],
        }
        print(json.dumps(report, indent=2, default=str))
        return int(bool(differences))

    lines: list[object] = [match.title or match.game.title, ""]
    lines += [f"{event['text']} [{event['rule']}]" for event in events]
    if refusal:
        lines.append(_("Refused: {why} [{rule}]", why=refusal.reason, rule=refusal.rule))
    lines += ["", match.state, ""]
    for key, *values in differences:
        expected, found = (json.dumps(value, ensure_ascii=False, default=str) for value in values)
        text = _("expect.{key} is {expected}, but the game gives {found}.")
        lines.append(text.fill(key=key, expected=expected, found=found))
    if scenario.expect and not differences:
        lines.append(_("Everything in [expect] holds."))
    print("\n".join(map(str, lines)).rstrip())
    return int(bool(differences))


def review(match: Match, player: str | None, seed: Seed, as_json: bool) -> int:
    players = match.state.players
    seat = match.seats.index(PERSON) if PERSON in match.seats else 0
    if player is not None:
        seat = players.index(pick(player, players, _("player")))
    found = Review(match, seat, seed).finish()
    if as_json:
        names = "accuracy", "luck_rank", "opening", "luck", "skill", "rivals"
        figures = {name: getattr(found, name) for name in names}
        print(json.dumps({"player": players[seat], **figures, "moves": found.rows()}, indent=2))
    else:
        print("\n".join(map(str, verdict.report(found))))
    return 0
