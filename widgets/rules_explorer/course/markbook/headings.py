"""What people call our columns, questions and rules, in any language that we have."""

import re
import unicodedata
from collections.abc import Mapping, Sequence
from functools import cache

from rules_explorer.course.content.experiments import EXPERIMENTS, Experiment
from rules_explorer.course.model.ids import ID, QUESTION_ID, ROLES
from rules_kernel import languages
from rules_kernel.spelling import pick, plain, quoted
from rules_kernel.text import Text, _

NEEDED = ("student", "question", "value")
# Where several of these head one sheet, the earliest is the column.
COLUMNS = {
    "student": "student, student name, student's name, full name, your name, your full name, "
    "pupil, pupil name, نام و نام خانوادگی, نام دانش آموز, دانش آموز, first name, given name, "
    "forename, what is your name, what's your name, what is your full name, name2, name1, "
    "name, نام",
    "surname": "surname, last name, family name, نام خانوادگی",
    "email": "email address, e-mail address, email, e-mail, your email, email2, email1, username, "
    "ایمیل, آدرس ایمیل, نشانی ایمیل, نام کاربری, sis id, sisid, id number, student id",
    "question": "question, question id, exercise, سؤال, سوال, پرسش, تمرین",
    "value": "value, answer, response, result, مقدار, پاسخ, جواب",
    "rule": "rule, stopping rule, stop at, قانون",
    "time": "time, timestamp, completion time, submitted, submitted at, date, completed, زمان, "
    "مهر زمانی",
    **{name: name for name in ("trial", "tries", "hints", "work", "typed")},
    "seed": "seed, sheet, برگه",
}
# A form may leave these empty and ask for them again, so each later one is a spare: "student 2".
WITH_SPARES = ("student", "email")
IGNORED = "ignore"
# What a teacher can say that a column holds, besides the answers to one question.
HOLDS = {
    IGNORED: _("Nothing to read"),
    "student": _("The student's name"),
    "surname": _("The surname"),
    "email": _("An email address or a student number"),
    "question": _("The question's id"),
    "value": _("The answer to that question"),
    "rule": _("The rule of a trial"),
    "time": _("The time"),
    "seed": _("The homework sheet's number"),
}
Chosen = Mapping[str, str]  # by a column's heading: one of HOLDS, or a question
ASKS = "?"  # before a question's id, for a form's column of its answers
# Moodle has a pair of columns for each question: "Question 2" and "Response 2".
PAIRED = re.compile(r"(?:(question|سؤال|سوال)|response|پاسخ) (\d+)")
ASKED_IN, RESPONSE = "asked in ", "response "
HEADED = re.compile(
    rf"(?:\d+: )?(?:[^\W\d]+ )?({ID})|.*?\(({ID})\)"
)  # "Exercise 3a. …", "Stretch (3stretch)", and Canvas's "5501: 3a. …"
FORM_SCORE = re.compile(r"^(points|feedback)\b|\[(score|feedback)\]$")
LONGEST_HEADING = 500
NAMED_HEADINGS = 12  # in a refusal
KEYBOARDS = str.maketrans("يىكةۀ’‘`ʼ‐‑–\u200c", "ییکهه''''--- ", "ـ")


def folded(text: str) -> str:
    """The same for words that differ only by the keyboard, the case or unseen marks."""
    if not text.isascii():
        letters = unicodedata.normalize("NFKC", text).translate(KEYBOARDS)
        text = "".join(c for c in letters if unicodedata.category(c) != "Cf")
        text = re.sub("[\u064b-\u0652\u0654]", "", text)  # vowel marks, which are optional
    return plain(text)


def titles_of(cells: Sequence[object]) -> list[str]:
    """The headings as they are written. One that is blank or repeated gets its column's number."""
    titles: list[str] = []
    for number, cell in enumerate(cells, 1):
        title = " ".join(str("" if cell is None else cell)[:LONGEST_HEADING].split())
        titles.append(title if title and title not in titles else f"{title} #{number}".strip())
    return titles


def header_in(cells: Sequence[object], chosen: Chosen | None = None) -> list[str]:
    """Our name for each column, or "" for one that we do not read."""
    words = [folded(str(cell or "")[:LONGEST_HEADING].replace("_", " ")) for cell in cells]
    words = [word.strip(" :*?؟") for word in words]
    said = _said(cells, chosen) if chosen else {}
    header = [said.get(place, "") for place in range(len(words))]
    for column, names in COLUMNS.items():
        found = [name for name in names.split(", ") if name in words and column not in header]
        if column == "email" and "section id" in words and "email" not in header:
            found.append("id")  # Canvas's own for the student, where others number the responses
        free = [name for name in found if (name, "") in zip(words, header, strict=True)]
        for rank, name in enumerate(free if column in WITH_SPARES else free[:1]):
            ours = f"{column} {rank + 1}" if rank else column
            header = [h or ours * (w == name) for w, h in zip(words, header, strict=True)]
    if "question" not in header:
        pairs = {(bool(hit[1]), hit[2]) for word in words if (hit := PAIRED.fullmatch(word))}
        header = [h or _answers_under(w, pairs) for w, h in zip(words, header, strict=True)]
    return ["" if name == IGNORED else name for name in header]


def _said(cells: Sequence[object], chosen: Chosen) -> dict[int, str]:
    """Our name for each column that the teacher has named, by its place."""
    holds = {folded(title): held for title, held in chosen.items()}
    found = ((place, holds.get(folded(title))) for place, title in enumerate(titles_of(cells)))
    return {place: held if held in HOLDS else ASKS + held for place, held in found if held}


def _answers_under(word: str, pairs: set[tuple[bool, str]]) -> str:
    if (pair := PAIRED.fullmatch(word)) and {(True, pair[2]), (False, pair[2])} <= pairs:
        return (ASKED_IN if pair[1] else RESPONSE) + pair[2]
    asked = question_in(word)
    is_ours = QUESTION_ID.fullmatch(asked) or asked in ROLES or experiment_of(asked)
    return ASKS + asked if is_ours and not FORM_SCORE.search(word) else ""


def known_holding(given: str) -> str:
    """What a teacher says that a column holds, as `Chosen` has it. Raises RulesError."""
    held = plain(given)
    if QUESTION_ID.fullmatch(held) or experiment_of(held):
        return held
    return pick(held, HOLDS, _("what a column holds, if it is not a question's id"))


def is_a_form(header: Sequence[str]) -> bool:
    return any(name.startswith((ASKS, RESPONSE)) for name in header)


def lacking(header: Sequence[str]) -> list[str]:
    present = {*header, *["student"] * bool({"email", "surname"} & {*header})}
    return [name for name in NEEDED[: 1 if is_a_form(header) else None] if name not in present]


def no_header(header: Sequence[str], titles: Sequence[str]) -> Text:
    """Why the likeliest line is no header."""
    missing = lacking(header)
    if missing == ["student"]:
        cause = _("no column is headed student.")
    elif "student" not in missing and any(PAIRED.fullmatch(folded(title)) for title in titles):
        cause = _(
            "its answers are numbered, but no column says which question each one is. "
            "In Moodle, download the responses with their question text."
        )
    elif missing == ["question", "value"]:
        cause = _("no column is headed question, value, or with a question's id such as 1a.")
    elif len(missing) < len(NEEDED):
        cause = _("no column is headed {columns}.", columns=missing)
    else:
        cause = _("no line names the columns student, question and value.")
    if len(titles) < 2:
        return cause
    told = _("{cause} Its headings are {headings}. Say which column is which.")
    named = [quoted(title) for title in titles[:NAMED_HEADINGS]]
    return told.fill(cause=cause, headings=named + ["…"] * (len(titles) > len(named)))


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
