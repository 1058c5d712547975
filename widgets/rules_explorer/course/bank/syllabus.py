"""The standards of two syllabuses, and the skills that meet each. Plans claim only these."""

from typing import NamedTuple

from rules_explorer.course.model.lesson import Lesson
from rules_explorer.course.model.question import Question


class Standard(NamedTuple):
    code: str
    asks: str  # in our words, for docs/syllabus.md
    skills: tuple[str, ...]


SYLLABUSES = {
    "GCSE": (
        Standard(
            "P1",
            "Record results in tables and frequency trees, and read them.",
            ("two-way table", "frequency tree"),
        ),
        Standard(
            "P2",
            "Use equally likely outcomes to say how often something should happen.",
            ("chance", "frequency"),
        ),
        Standard(
            "P3",
            "Compare a relative frequency with a chance, on the scale from 0 to 1.",
            ("estimate",),
        ),
        Standard(
            "P4",
            "Use the fact that the chances of all separate outcomes add up to 1.",
            ("complement",),
        ),
        Standard(
            "P5", "Know that more trials tend to come closer to the true chance.", ("estimate",)
        ),
        Standard(
            "P6",
            "List sets and their combinations in grids, Venn diagrams and trees.",
            ("sample space", "venn", "tree"),
        ),
        Standard(
            "P7",
            "Build the space of equally likely outcomes, and find chances from it.",
            ("sample space",),
        ),
        Standard(
            "P8",
            "Find the chance of combined events, whether independent or not.",
            ("tree", "together"),
        ),
        Standard(
            "P9",
            "Find conditional chances from counts in tables, trees and Venn diagrams.",
            ("conditional", "frequency tree"),
        ),
        Standard("N5", "List in a system, and count with the product rule.", ("product rule",)),
    ),
    "Common Core": (
        Standard(
            "HSS-CP.1",
            "Describe events as sets of outcomes, with “and”, “or” and “not”.",
            ("venn",),
        ),
        Standard(
            "HSS-CP.2", "Tell independence by whether the chances multiply.", ("independence",)
        ),
        Standard(
            "HSS-CP.3",
            "Define a conditional chance, and link it to independence.",
            ("conditional", "independence"),
        ),
        Standard(
            "HSS-CP.4",
            "Make two-way tables from data, and use them as sample spaces.",
            ("two-way table",),
        ),
        Standard(
            "HSS-CP.5",
            "Explain “given” and independence in everyday situations.",
            ("independence", "bayes"),
        ),
        Standard(
            "HSS-CP.6",
            "Find a conditional chance as a share of the given outcomes.",
            ("conditional",),
        ),
        Standard("HSS-CP.7", "Use the addition rule.", ("either",)),
        Standard("HSS-CP.8", "Use the general multiplication rule.", ("together",)),
        Standard(
            "HSS-CP.9",
            "Find chances with permutations and combinations.",
            ("permutations", "combinations"),
        ),
        Standard(
            "HSS-MD.1",
            "Give each outcome a number, and graph that number's distribution.",
            ("distribution",),
        ),
        Standard(
            "HSS-MD.2", "Work out an expected value, and read it as a mean.", ("expectation",)
        ),
        Standard(
            "HSS-MD.3",
            "Build a distribution from theory, and find its expected value.",
            ("distribution",),
        ),
        Standard(
            "HSS-MD.4",
            "Build a distribution from data, and find its expected value.",
            ("observed",),
        ),
        Standard("HSS-MD.5", "Weigh choices by their expected payoffs.", ("deciding",)),
        Standard("HSS-MD.6", "Use chance to make a decision fair.", ("fair",)),
        Standard(
            "HSS-MD.7", "Judge decisions and strategies, as in a medical test.", ("bayes", "luck")
        ),
    ),
}


def questions_on(standard: Standard, lesson: Lesson) -> list[Question]:
    """A stretch does not count, since not every student reaches it."""
    asked = (question for question in lesson.questions if not question.is_optional)
    return [question for question in asked if lesson.skill_of(question) in standard.skills]


def standards_of(lesson: Lesson) -> list[str]:
    """A line for each syllabus that the lesson's questions touch."""
    met = {
        name: [standard.code for standard in standards if questions_on(standard, lesson)]
        for name, standards in SYLLABUSES.items()
    }
    return [f"{name} {', '.join(codes)}" for name, codes in met.items() if codes]
