"""What people call our columns, questions and rules, in any language that we have."""

import re
import unicodedata
from collections.abc import Iterable, Sequence
from functools import cache

from rules_explorer.course.experiments import EXPERIMENTS, Experiment
from rules_explorer.course.questions import ROLES
from rules_kernel import languages
from rules_kernel.spelling import plain
from rules_kernel.text import Text, _

NEEDED = ("student", "question", "value")
# Where several of these head one sheet, the earliest is the column.
COLUMNS = {
    "student": "student, student name, student's name, full name, your name, pupil, pupil name, "
    "نام و نام خانوادگی, نام دانش آموز, دانش آموز, first name, given name, forename, name, نام, "
    "what is your name, email address, email",
    "surname": "surname, last name, family name, نام خانوادگی",
    "question": "question, question id, exercise, سؤال, سوال, پرسش, تمرین",
    "value": "value, answer, response, result, مقدار, پاسخ, جواب",
    "rule": "rule, stopping rule, stop at, قانون",
    "time": "time, timestamp, completion time, submitted, submitted at, date, زمان, مهر زمانی",
    **{name: name for name in ("trial", "tries", "hints", "work")},
    "seed": "seed, sheet, برگه",
}
ASKS = "?"  # before a question's id, for a form's column of its answers
ID = r"\d+(?:guess|why|exit|stretch|[a-z])\d*(?![^\W_])"
QUESTION_ID = re.compile(ID)
HEADED = re.compile(
    rf"(?:[^\W\d]+ )?({ID})|.*?\(({ID})\)"
)  # "Exercise 3a. …", "Stretch (3stretch)"
FORM_SCORE = re.compile(r"^(points|feedback)\b|\[(score|feedback)\]$")
LONGEST_HEADING = 500
KEYBOARDS = str.maketrans("يىكةۀ’‘`ʼ‐‑–\u200c", "ییکهه''''--- ", "ـ")


def folded(text: str) -> str:
    """The same for words that differ only by the keyboard, the case or unseen marks."""
    if not text.isascii():
        letters = unicodedata.normalize("NFKC", text).translate(KEYBOARDS)
        text = "".join(c for c in letters if unicodedata.category(c) != "Cf")
        text = re.sub("[\u064b-\u0652\u0654]", "", text)  # vowel marks, which are optional
    return plain(text)


def header_in(cells: Sequence[object]) -> list[str]:
    """Our name for each column, or "" for one that we do not read."""
    words = [folded(str(cell or "")[:LONGEST_HEADING].replace("_", " ")) for cell in cells]
    words = [word.strip(" :*?؟") for word in words]
    header = [""] * len(words)
    for column, names in COLUMNS.items():
        if found := next((name for name in names.split(", ") if name in words), None):
            header = [column if w == found else h for w, h in zip(words, header, strict=True)]
    if "question" not in header:
        for place, word in enumerate(words):
            asked = question_in(word)
            is_ours = QUESTION_ID.fullmatch(asked) or asked in ROLES or experiment_of(asked)
            if is_ours and not header[place] and not FORM_SCORE.search(word):
                header[place] = ASKS + asked
    return header


def is_a_form(header: Sequence[str]) -> bool:
    return any(name.startswith(ASKS) for name in header)


def lacking(header: Sequence[str]) -> list[str]:
    return [name for name in NEEDED[: 1 if is_a_form(header) else None] if name not in header]


def no_header(tried: Iterable[Sequence[str]]) -> Text:
    """Why none of these lines is a header, going by the nearest."""
    missing = min(map(lacking, tried), key=len, default=list(NEEDED))
    if len(missing) == len(NEEDED):
        return _("no line names the columns student, question and value.")
    reason = _(
        "no column is headed {columns}. A table needs student, question and value; "
        "or student, and a column for each question that begins with its id, such as 1a."
    )
    return reason.fill(columns=missing)


def question_in(words: str) -> str:
    """The id in "Exercise 3a" or "1a. The chance of…". A bare "Exit ticket" gives its role."""
    text = folded(words[:LONGEST_HEADING])
    if found := HEADED.match(text):
        return found[1] or found[2]
    return _our_words().get(("", text), words)


def rule_in(question: str, words: str) -> str:
    """The name that files have for "Stop at 50" or "Coal stays out"."""
    text = folded(words)
    if (question, text) in _our_words():
        return _our_words()[question, text]
    numbers = re.findall(r"\d+(?:[.,]\d+)?", text)
    return numbers[0] if len(numbers) == 1 and experiment_of(question) else text


def experiment_of(question: str) -> Experiment | None:
    return next((one for one in EXPERIMENTS if one.question == question.lstrip("0123456789")), None)


@cache
def _our_words() -> dict[tuple[str, str], str]:
    """Those of every language at once, so the cache suits any reader."""
    words: dict[tuple[str, str], str] = {}
    for code in languages.codes():
        with languages.using(code):
            words |= {("", folded(str(name))): role for role, name in ROLES.items()}
            for one in EXPERIMENTS:
                words["", one.question] = words["", folded(str(one.measure))] = one.question
                words |= {(one.question, folded(str(n))): rule for rule, n in one.rules.items()}
    return words
