"""What a live class keeps beside its markbook. Each class here is a table of the class's file."""

from dataclasses import dataclass

from rules_explorer.course.lessons import find_lesson
from rules_explorer.course.markbook import records
from rules_explorer.course.markbook.table import Record
from rules_explorer.course.model.lesson import FIRST_OWN_NUMBER
from rules_explorer.course.teacher.class_round import Draws
from rules_kernel import languages, start
from rules_kernel.game import shipped_games
from rules_kernel.match import Match
from rules_kernel.state import Move

LESSON, ROUND, TABLES, PUZZLE = "lesson", "round", "tables", "puzzle"  # what the phones can show
JOIN, QUESTION, TRIALS = "join", "question", "trials"  # and ROUND: what the projector can show
BOT = ""  # in place of a student's id


@dataclass(frozen=True)
class Steering(Record):
    """What the teacher has set for the room. A class has one."""

    table = "steering"
    id: int = 1
    code: str = ""  # with which students join
    address: str = ""  # of this computer, if she chose one
    language: str = languages.ENGLISH
    lesson: int = 1
    open_sections: int = 0  # 0 for all
    activity: str = LESSON
    puzzle: str = "fire"  # the game whose puzzle of the day is the starter
    is_open: bool = True
    is_paused: bool = False
    hides_names: bool = False
    projected: str = JOIN
    projected_id: str = ""  # of the question, or of the trials' rule
    projected_words: str = ""  # a written answer, as she read it

    def is_usable(self) -> object:
        is_known = (
            self.activity in (LESSON, ROUND, TABLES, PUZZLE) and self.puzzle in shipped_games()
        )
        is_known &= self.language in languages.codes()
        is_known &= self.projected in (JOIN, QUESTION, TRIALS, ROUND)
        return is_known and (self.lesson >= FIRST_OWN_NUMBER or find_lesson(self.lesson))


@dataclass(frozen=True)
class Reveal(Record):
    """A question whose answer has been shown, and which is therefore closed."""

    table, key_size = "reveals", 2
    lesson: int
    question: str


@dataclass(frozen=True)
class Sitting(Record):
    """One student at one test."""

    table, key_size = "sittings", 2
    student: str
    lesson: int
    ends_at: float | None  # None with no time limit
    is_handed_in: bool = False


@dataclass(frozen=True)
class Note(Record):
    """Kept work that is not marked, such as a half-typed answer or a game. See ui/page/store.py."""

    table, key_size = "notes", 2
    owner: str
    name: str  # its key in the store
    kept_at: float
    value: object


@dataclass(frozen=True)
class Round(Record):
    """One class round."""

    table = "rounds"
    id: int
    seed: int
    number: int  # which, with the seed, decides its coals
    drawn: list[list[int]]
    drawer: int | None
    best: int | None = None  # the best haul, once the round is over
    cleared_at: float | None = None  # clearing the leaderboard can be undone, so the record stays

    def draws(self) -> Draws:
        """A copy, to change."""
        return Draws(self.seed, self.number, [list(coals) for coals in self.drawn], self.drawer)

    def is_usable(self) -> object:
        return self.draws().best >= 0


@dataclass(frozen=True)
class Bet(Record):
    table, key_size = "bets", 2
    round: int
    student: str
    chips: int


@dataclass(frozen=True)
class Deal(Record):
    """A game at a table of phones."""

    table = "games"
    number: int
    game: str
    options: dict[str, object]
    seats: list[str]  # students' ids, or BOT
    seed: int
    moves: list[Move]

    def replayed(self, names: list[str]) -> Match:
        match = Match(start(self.game, names, setup=None, **self.options), self.seed)
        for move in self.moves:
            match.play(move)
        return match

    def is_usable(self) -> object:
        return self.replayed([f"{seat}{id}." for seat, id in enumerate(self.seats)])


SCHEMA = 2  # the file's `user_version`
KINDS = *records.KINDS, Steering, Reveal, Sitting, Note, Round, Bet, Deal
