"""What a game gives the shared widgets. Each of our five has its KIT in `games/<game>/`."""

import importlib
import pkgutil
from collections.abc import Callable, Hashable, Mapping, Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from typing import Any, Generic, NamedTuple

from rules_explorer.drawing.film import Film
from rules_explorer.drawing.scene import Scene
from rules_explorer.drawing.space import WIDE, Space
from rules_explorer.explorer.box import Box
from rules_explorer.explorer.editing.spots import Editing
from rules_explorer.explorer.forms import Form
from rules_explorer.explorer.plain import board as plain
from rules_explorer.explorer.plain.odds import odds_in
from rules_explorer.ui.panel import Panel
from rules_kernel import fields
from rules_kernel.coach.own_games import simple
from rules_kernel.game import Game, find
from rules_kernel.match import Match
from rules_kernel.rulebook import Example
from rules_kernel.state import Move, S, State, View
from rules_kernel.text import Text, _


@dataclass(frozen=True)
class Moment(Generic[S]):
    """All that a board is drawn from."""

    view: View[S]
    can_move: bool = False  # whoever is looking may act now, so offer targets
    draft: Hashable = None  # a selection that is not yet a move
    detail: object = None  # of the event being shown
    preference: Hashable = None  # how the viewer likes the board, such as a rack's order
    refused: Move | None = None  # the move that was just tried in vain
    space: Space = WIDE
    with_hints: bool = True  # a board that has hints of its own may offer them


class Chance(NamedTuple):
    """A line of the odds panel. Without a chance it is a remark."""

    label: Text
    chance: Fraction | float | None = None


class Pointer(NamedTuple):
    """Introduces one component. `at` are patterns for its pieces' ids, such as "chip *"."""

    at: Sequence[str]
    says: Text
    more: Text


@dataclass(frozen=True)
class Task:
    """One sentence to act out on a live board, as `seat`.

    `scene.before` sets the position, and `scene.moves` are the replies of chance and the other
    seats, played for as long as the next one is legal. `scene.caption` is the sentence.
    """

    title: Text
    scene: Example
    solution: str  # the learner's moves, separated by commas
    praise: Text
    retry: Text
    # For a task with several answers: from the position and the learner's moves so far, whether
    # it is solved, failed or (None) still open.
    judge: Callable[[Any, Sequence[Move]], bool | None] | None = None
    stop_before: Sequence[str] = ()  # rules whose events would clear away what is to be seen
    seat: int = 0
    rule: str = ""  # the id of the rule that it teaches, shown once it is done
    tour: Sequence[Pointer] = ()  # comes before it
    lit: Sequence[str] = ()  # the pieces that are ringed until the first press, as in a Pointer


@dataclass(frozen=True)
class Question:
    """`scene.caption` asks it, and `scene.moves` are then played to show the answer."""

    scene: Example
    why: Text
    # The right choice's number, from the position after the moves. Without it the question is
    # "is this allowed?", and the kernel answers by playing or refusing the last move.
    answer: Callable[[Any], int] | None = None
    choices: Sequence[Text] = ()  # yes and no, unless given
    stop_before: Sequence[str] = ()
    draft: Hashable = None  # for the board to show while the question is open


class Edition(NamedTuple):
    name: Text
    sign: Text  # how to recognise it
    options: dict[str, Any]


@dataclass(frozen=True)
class Kit:
    board: Callable[[Moment[Any]], Scene]
    odds: Callable[[Moment[Any]], Sequence[Chance]] = lambda moment: ()
    preview: Callable[[Moment[Any]], Film | None] = lambda moment: None  # above the odds
    spoken: Callable[[Any, Move], Text | str] = lambda state, move: move  # for hints
    habits: Text | None = None  # how the simple bot plays, for "What could happen?"
    tasks: Sequence[Task] = ()
    more_tasks: Mapping[str, Sequence[Task]] = field(default_factory=dict)  # further series
    questions: Sequence[Question] = ()
    examples: Mapping[str, Example] = field(default_factory=dict)
    puzzles: Mapping[str, Callable[[int | str], Panel]] = field(default_factory=dict)  # by seed
    labs: Mapping[str, Callable[[], Panel]] = field(default_factory=dict)
    editing: Editing | None = None  # what can be edited on the board
    # Editors for the options that no plain form fits, given the value and the position.
    forms: Mapping[str, Callable[[Any, State], Form]] = field(default_factory=dict)
    # For a turn that is long in the making: its draft as JSON (empty if not begun), and back.
    pack_draft: Callable[[Hashable], Any] = lambda draft: None
    unpack_draft: Callable[[Any], Hashable] = lambda packed: None
    hints_on_board: bool = False  # so the explorer's own Hint goes by another name
    # For a game whose boxes differ: the question that finds out which one the learner has, the
    # kit for given options, and examples by rule id where the rulebook's own do not fit them.
    box: Callable[[], Box] | None = None
    editions: Sequence[Edition] = ()  # that the box offers, the usual one first
    suited_to: Callable[[Mapping[str, Any]], "Kit"] | None = None
    rule_examples: Mapping[str, Example] = field(default_factory=dict)
    # The options that each lab allows for, by its name; and under "", the tasks, quiz and examples.
    heeds: Mapping[str, Sequence[str]] = field(default_factory=dict)


def wording(**verbs: Text) -> Callable[[Any, Move], Text]:
    """For `Kit.spoken`: a text for each verb of the notation, whose `{what}` is the rest."""
    return lambda state, move: verbs[move.partition(" ")[0]].fill(what=move.partition(" ")[2])


def when_opened(lab: str) -> Callable[..., Panel]:
    """A lab named as "fire.lab:BettingLab", imported only then: the charts are slow to load."""
    return lambda *args, **kw: pkgutil.resolve_name(f"rules_explorer.games.{lab}")(*args, **kw)


def _plain_kit(game: Game) -> Kit:
    draw = plain.DRAWINGS.get(game.id)

    def board(moment: Moment[Any]) -> Scene:
        page = moment.draft if isinstance(moment.draft, int) else 0
        return plain.scene(game, draw, moment.view, moment.can_move, page, moment.space)

    usual = _("It wins at once if it can, and otherwise it moves at random.")
    return Kit(
        board,
        odds=lambda moment: [Chance(*line) for line in odds_in(game, moment.view)],
        spoken=lambda state, move: plain.spoken(game, move),
        habits=usual if game.bots["simple"] is simple else None,
    )


def kit_for(game: str, **options: Any) -> Kit:
    found = find(game)
    if not found.is_shipped:
        found.start(options=options)  # which checks them
        return _plain_kit(found)
    kit: Kit = importlib.import_module(f"rules_explorer.games.{found.id}").KIT
    if not options:
        return kit
    checked = Match(find(game).start(options=options)).options
    return kit.suited_to(checked) if kit.suited_to else kit


def in_usual_edition(game: str, options: Mapping[str, Any]) -> dict[str, Any]:
    """The options with the default edition spelt out, just as a box gives them."""
    editions = kit_for(game).editions
    given = fields.table(options, find(game).options, "options")
    return {**editions[0].options, **given} if editions else given
