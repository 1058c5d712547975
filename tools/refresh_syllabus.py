"""Write docs/syllabus.md from the questions' tags: python -m tools.refresh_syllabus"""

from pathlib import Path

from rules_explorer.course.bank.skills import SKILLS
from rules_explorer.course.bank.syllabus import SYLLABUSES, Standard, questions_on
from rules_explorer.course.lessons import CHECKS, find_lesson, taught_lessons
from rules_explorer.course.lessons.routes import ROUTES

PAGE = Path(__file__).resolve().parent.parent / "docs/syllabus.md"
TOP = """# Syllabus

This page says where the course meets each standard. We summarised the standards from memory, so
check them against your exam board's text. Our Venn diagrams have only two rings.

- **Taught** lists the exercises. For example, 10a is exercise a of lesson 10.
- **Practised** lists the kinds of question in [the bank](bank.md).
- **Tested** lists the questions of the end-of-unit test.

`python -m tools.refresh_syllabus` writes this page.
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
