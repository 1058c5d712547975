"""Diagrams: their cells, marking with errors carried forward, and the way to the teacher."""

import re
from fractions import Fraction
from operator import add

import pytest
from hypothesis import given
from hypothesis import strategies as st
from markupsafe import Markup

import rules_explorer as rx
import rules_kernel as rk
from rules_explorer.course.bank.generators import drawn
from rules_explorer.course.lessons import find_lesson
from rules_explorer.course.markbook.pool import Pool
from rules_explorer.course.markbook.results import Results
from rules_explorer.course.markbook.rows import written
from rules_explorer.course.model.diagrams.diagram import added, the_rest_of_one
from rules_explorer.course.model.diagrams.drawing import all_that_suit
from rules_explorer.course.model.diagrams.story import Event, Story
from rules_explorer.course.model.numbers import decimal
from rules_explorer.course.model.question import Sign
from rules_explorer.course.model.row import Row
from rules_explorer.course.teacher import figures
from tests.support.course import answer, fresh
from tests.support.driving import click, markup, text

TREE, VENN, TICKS = (find_lesson(n).by_id[id] for n, id in ((2, "2g"), (9, "9d"), (9, "9a")))
RIGHT_TREE = "1/2; 1/3; 2/3; 2/3; 1/3; 1/6; 1/3; 1/3; 1/6; 5/6"
PUT_BACK = "1/2; 1/2; 1/2; 1/2; 1/2; 1/4; 1/4; 1/4; 1/4; 3/4"
KINDS = "tree", "frequency tree", "grid", "venn", "two-way table", "distribution"
bags = st.dictionaries(st.integers(1, 4), st.integers(1, 3), min_size=2)


@given(bags, st.booleans())
def test_every_diagram_of_an_experiment_keeps_its_own_sums(bag, replace):
    events = [Event("odd", lambda a, b: a % 2), Event("same", lambda a, b: a == b)]
    story = Story(rk.draws(bag, 2, replace), events=events, value=add)
    diagrams = all_that_suit(story)
    assert len(diagrams) == 6
    for diagram in (type(one)(story, events[0]) for one in diagrams):
        values = {key: cell.value for key, cell in diagram.cells.items()}
        for one in diagram.relations:
            assert one.combine([values[key] for key in one.parts]) == values[one.result]
        assert values["asked"] == Fraction(
            sum(n for a, n in bag.items() if a % 2), sum(bag.values())
        )


def test_a_grid_has_a_square_for_each_pair_of_things_and_none_for_one_thing_twice():
    grid = rx.grid(rk.draws({"red": 3, "blue": 2}, 2))
    assert markup(grid).count("●") == 20
    assert markup(grid).count("✕") == 5
    uneven = rx.grid(rk.experiment({"ill": 1, "well": 99}, {"+": 1, "-": 9}))
    assert "well, -: 891/1000" in repr(uneven)


@pytest.mark.parametrize(
    ("question", "typed", "marks", "told"),
    [
        (TREE, RIGHT_TREE, 10, ""),
        (TREE, "50%; .333; .667; .667; .333; .167; .334; .334; .167; .835", 10, ""),
        (TREE, "۱/۲؛ 1/3; 2/3; 2/3; 1/3; 1/2*1/3; 1/3; 1/3; 1/6; 5/6;", 10, ""),
        (TREE, PUT_BACK, 8, "It was taken out"),
        (
            TREE,
            "1/2; 1/3; 1/3; 2/3; 1/3; 1/6; 1/6; 1/3; 1/6; 2/3",
            9,
            "One of this kind|add up to 1",
        ),
        (TREE, "0.6; 1/3; 2/3; 2/3; 1/3; 1/6; 1/3; 0.4; 0.2; 14/15", 9, "add up to 1"),
        (TREE, "1/2; 1/3; 2/3; 2/3; 1/3; 5/6; 1/3; 1/3; 1/6; 5/6", 9, "you have added"),
        (TREE, "1/2; 1/3; 2/3; ; ; ; ; ; ; much", 3, "wrong or empty"),
        (VENN, "4; 13; 12; 23", 3, "whole ring"),
        (VENN, "5; 8; 11; 28", 3, "wrong or empty"),
        (VENN, "4; 40; 12; -4", 2, "add up"),
        (TICKS, "x;x;x;x; x;x;x;x; ;;;x; ;;;x; ;;;x; 11; 0.55", 5, ""),
        (TICKS, "x;x;x;x; x;x;x;x; ;;;x; ;;;x; ;;;; 10; 1/2", 4, "wrong or empty"),
        (TICKS, ";;;; ;;;; ;;;; ;;;; ;;;; ; ", 0, "wrong or empty"),
    ],
)
def test_marks_and_advice(question, typed, marks, told):
    verdict = question.grade(typed)
    assert (verdict.marks, verdict.right) == (marks, not told)
    assert re.search(told, str(verdict.advice))


@given(st.sampled_from(KINDS), st.integers(0, 30), st.data())
def test_one_slip_that_is_carried_through_costs_one_mark(kind, seed, data):
    question = drawn("q", kind, str(seed))
    cells, slip = question.diagram.cells, data.draw(st.sampled_from(question.boxes))
    known = {key: cell.value for key, cell in cells.items() if key not in question.boxes}
    for key in question.boxes:  # in order, and from her own earlier boxes wherever they allow
        known[key] = next(_from_earlier(question.diagram, key, known), cells[key].value)
        if key == slip:
            known[key] = known[key] * Fraction(9, 10) if cells[key].chance else known[key] + 1
    typed = [decimal(known[key], 9 if known[key] % 1 else 0) for key in question.boxes]
    verdict = question.grade("; ".join(typed))
    assert verdict.marks == question.out_of - 1
    assert sum(mark.sign is Sign.WRONG for mark in verdict.cells.values()) == 1


def _from_earlier(diagram, key, known):
    for one in diagram.relations:
        others = [known.get(part) for part in one.parts if part != key]
        if None not in others and one.result == key:
            yield one.combine(others)
        elif None not in others and key in one.parts and one.result in known:
            if one.combine is added:
                yield known[one.result] - added(others)
            elif one.combine is the_rest_of_one:
                yield 1 - known[one.result] - added(others)


@given(st.lists(st.text("0123456789/.-% x<", max_size=5), min_size=10, max_size=10))
def test_nothing_that_is_typed_upsets_the_marking_or_becomes_html(entries):
    typed = "; ".join(entries)
    assert 0 <= TREE.grade(typed).marks <= TREE.out_of
    assert TREE.as_filled(typed).count("<") == TREE.as_filled("; " * 9).count("<")


def test_an_answer_with_the_wrong_number_of_boxes_is_reported_and_not_marked():
    assert TREE.grade("5/6").right is None
    assert "10 entries" in str(TREE.doubt_about(Row("Ana", "2g", "1/2; 1/3"), "Ana"))


def test_part_marks_reach_the_teacher_through_a_file_and_she_sees_the_wrong_boxes():
    pool = Pool()
    for name, typed in ("Ana", PUT_BACK), ("Ben", PUT_BACK), ("Cy", RIGHT_TREE):
        (book := fresh(2)).name.value = name
        assert ("8 of 10 marks" in answer(book, "2g", typed)) == (typed == PUT_BACK)
        pool.add(name, written(book.book.work.rows).encode())
    results = Results(find_lesson(2), pool.rows)
    assert [results.total(student) for student in results.students] == [8, 8, 10]
    hidden, revealed = (figures.answered(results, TREE, one).striptags() for one in (False, True))
    assert hidden.count("✗ 2") == revealed.count("✗ 2") == 2
    assert "1/3" in revealed
    assert "1/3" not in hidden


def test_with_no_feedback_the_page_holds_no_mark_and_no_answer():
    said = answer(book := fresh(2, feedback=False), "2g", "1/2; many; ; ; ; ; ; ; ; ")
    assert "Saved: 2 of 10 boxes" in said
    assert "Box 2: It is not one number" in said
    page = markup(book.show("2g"))
    assert 'data-marks="[]"' in page
    assert not re.search(r"0\.3333|0\.1667|1/3", page)


def test_a_warm_up_and_another_like_this_are_marked_and_not_handed_in():
    example = (book := fresh(2)).show("example tree")
    click(example, "Easier path: try one like this, with hints")
    assert "Hint 1" in text(example)
    example.practice.box.value = example.practice.question.answer
    click(example, "Check")
    assert "10 of 10 marks" in text(example)
    answer(book, "2g", PUT_BACK)
    card, stories = book.show("2g"), []
    for _turn in range(3):
        click(card, "Another like this")
        stories.append(str(card.practice.question.question).split()[1])
    assert stories == ["oven", "drawer", "a"]
    assert [row.question for row in book.book.work.rows] == ["2g"]


def test_pictures_of_one_experiment_are_linked_and_names_stay_text():
    two = rk.draws({"<b>": 3, "blue": 2}, 2)
    events = {"<i>": lambda a, b: a == b, "x": lambda a, b: a == "blue"}
    shows = rx.tree, rx.frequency_tree, rx.grid, rx.venn, rx.two_way_table, rx.diagrams
    pages = [markup(show(two, events)) for show in shows]
    assert len({re.search('data-story="(.*?)"', page)[1] for page in pages}) == 1
    assert all('data-counts="6 6 6 2"' in page and "<i>" not in page for page in pages)
    assert "<b>" in Markup(pages[0]).striptags()
    click(every := rx.diagrams(two, events), "Run 10,000 trials")
    assert "40.0%" in text(every)


@pytest.mark.parametrize(
    ("show", "told"),
    [
        (lambda: rx.tree("red"), "made by rk.experiment"),
        (lambda: rx.tree(rk.draws(range(9), 2)), "at most 64 paths"),
        (lambda: rx.grid(rk.draws(range(4), 3)), "exactly two stages"),
        (lambda: rx.grid(rk.draws(range(20), 2)), "at most 13"),
        (lambda: rx.venn(rk.experiment([1, 2])), "two events"),
        (lambda: rx.venn(rk.draws(range(20), 3)), "at most 5,000"),
        (lambda: rx.venn(rk.draws(range(4), 2), [len]), "from names to functions"),
    ],
)
def test_an_experiment_that_does_not_suit_is_refused(show, told):
    with pytest.raises(rk.RulesError, match=told):
        show()
