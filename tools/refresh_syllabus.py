"""Write docs/syllabus.md from the questions' tags: python -m tools.refresh_syllabus"""

from pathlib import Path

from rules_explorer.course.bank.skills import SKILLS
from rules_explorer.course.bank.syllabus import SYLLABUSES, Standard, questions_on
from rules_explorer.course.lessons import CHECKS, find_lesson, taught_lessons
from rules_explorer.course.lessons.routes import ROUTES

PAGE = Path(__file__).resolve().parent.parent / "docs/syllabus.md"
TOP = """# Syllabus

This page says where the course meets each standard. The summaries of the standards are our own, and
were written from memory, so check them against your exam board's text.

`python -m tools.refresh_syllabus` makes this page. Each question is tagged with a skill, and
`course/bank/syllabus.py` says which skills meet each standard. The lessons' plans claim only what
is here.

- **Taught** lists the exercises. A worked example comes before the first of each skill in a lesson.
- **Practised** lists the generators in [the bank](bank.md), which make any number of questions.
- **Tested** lists the questions of the end-of-unit test.

Venn diagrams here have two rings, and not three.
"""


def _line(standard: Standard) -> str:
    taught = [one.id for lesson in taught_lessons() for one in questions_on(standard, lesson)]
    practised = [f"`{name}`" for skill in standard.skills for name in SKILLS[skill].generators]
    tested = [one.id for one in questions_on(standard, find_lesson(max(CHECKS)))]
    places = (", ".join(found) or "not yet" for found in (taught, practised, tested))
    return f"| {' | '.join([standard.code, standard.asks, *places])} |"


def page() -> str:
    lines = [TOP, "## Routes\n", "| route | lessons, in order | extra lessons |", "|---|---|---|"]
    for name, *orders in ROUTES.values():
        lines.append(
            f"| {' | '.join([str(name), *(', '.join(map(str, one)) for one in orders)])} |"
        )
    for syllabus, standards in SYLLABUSES.items():
        lines += [
            f"\n## {syllabus}\n",
            "| standard | what students do | taught | practised | tested |",
        ]
        lines += ["|---|---|---|---|---|", *map(_line, standards)]
    return "\n".join(lines) + "\n"


if __name__ == "__main__":
    PAGE.write_text(page(), encoding="utf-8")
