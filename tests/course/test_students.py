"""Several students at one computer, and their work from one day to the next."""

import pytest

import rules_explorer as rx
from rules_explorer import course
from rules_explorer.course.lessons import all_lessons
from rules_explorer.course.markbook.pool import Pool
from rules_explorer.course.markbook.rows import EXPLANATION, written
from rules_explorer.course.model.kinds.explain import Explain
from rules_explorer.ui.page import folder
from tests.support.course import answer, guessed, played
from tests.support.driving import click, labels, markup, text
from tests.support.moves import CASES
from tests.support.tab import Browser


@pytest.fixture
def chrome():
    return Browser()


def lesson(chrome, name="", number=3, **arrival):
    with chrome.page(**arrival):
        book = course.lesson(number)
        book.show(f"{number}a")
    book.name.value = name or book.name.value
    assert not book.problem.value
    return book


def rows(book):
    return book.book.work.rows


def answers(book):
    return {row.question: row.value for row in rows(book) if not row.trial}


def test_nobodys_work_shows_until_they_say_who_they_are(chrome):
    ana = lesson(chrome, name := '=Ana, "<i>" \u200c۱')
    click(guessed(ana), "Play the rest")
    answer(ana, "3a", "32")
    answer(ana, "3why", '-Hauls are rare,\nbut "large".')
    ana.show("3b").box.value = "1270/"

    for arrival in {}, {"reloaded": True}:
        later = lesson(chrome, **arrival)
        assert "Who are you?" in text(later)
        assert (rows(later), later.show("3a").box.value) == ([], "")
        assert "say who you are" in text(later.show("3a"))
    click(later, f"I am {name} (3 answers)")
    assert sorted(rows(later), key=str) == sorted(rows(ana), key=str)
    assert "<i>" not in markup(later)
    assert "Right!" in text(later.show("3a"))
    assert later.show("3b").box.value == "1270/"
    assert played(later) == played(ana)
    assert answers(lesson(chrome, carries_on=True)) == answers(ana)


def test_typing_that_begins_before_the_page_has_said_hello_stays_in_the_open_work(chrome):
    answer(lesson(chrome, "Ana"), "3a", "32")
    with chrome.page():
        book = course.lesson(3)
        place = book.book.work.prefix
    assert "Who are you?" in text(book)
    assert book.book.work.prefix == place


def test_a_damaged_answer_is_set_aside_and_the_others_open(chrome):
    answer(ana := lesson(chrome, "Ana"), "3a", "32")
    chrome.storage[key := f"{ana.book.work.prefix}row/3b"] = [1, {"value": []}]
    assert answers(lesson(chrome, carries_on=True)) == {"3a": 32}
    assert f"{key} was damaged" in chrome.notice
    assert chrome.storage[f"damaged/{key}"][1] == {"value": []}


def test_a_card_does_not_say_saved_when_nothing_keeps_the_work(chrome):
    ana = lesson(chrome, "Ana")
    ana.visitor.receive({"type": "storage", "refuses": True})
    assert "Saved:" not in (told := answer(ana, "3why", "It is an average."))
    assert "Not saved yet" in told
    assert "Right!" in answer(ana, "3a", "32")


def test_continue_leads_to_the_lesson_as_it_was_handed_out(chrome):
    homework = lesson(chrome, "Ana", address="http://127.0.0.1/3.ipynb?feedback=off&seed=a%26b")
    answer(homework, "3a", "32")
    _at, onward = chrome.storage["progress/course/3_expectation.ipynb"]
    assert onward["query"] == "feedback=off&seed=a%26b"


def test_a_student_is_stored_as_soon_as_named(chrome):
    answer(book := lesson(chrome, "Ana"), "3a", "32")
    click(book, "Someone else's turn")
    assert (book.show("3a").box.value, book.name.value) == ("", "")
    book.name.value = "Ben"
    assert "This is Ben's work" in text(lesson(chrome, reloaded=True))
    assert labels(lesson(chrome))[:2] == ["I am Ben (0 answers)", "I am Ana (1 answer)"]


@pytest.mark.parametrize("is_hers", [False, True])
def test_nameless_work_changes_hands_only_on_purpose(chrome, is_hers):
    answer(book := lesson(chrome), "3a", "32")
    book.name.value = "Cy"
    assert rows(book) == []
    click(book, "Yes, it is mine" if is_hers else "No, start my own")
    assert [row.student for row in rows(book)] == ["Cy"] * is_hers
    both = ["I am Cy (0 answers)", "Work with no name (1 answer)"]
    assert labels(lesson(chrome))[:-1] == (["I am Cy (1 answer)"] if is_hers else both)


def test_a_namesake_is_asked_and_a_name_can_be_corrected(chrome):
    answer(lesson(chrome, "Ana"), "3a", "32")
    book = lesson(chrome, "ana")
    assert (rows(book), "Someone called Ana" in text(book)) == ([], True)
    click(book, "Yes, it is mine", "More…", "Correct my name")
    book.name.value = "Ana B"
    assert [(row.student, row.value) for row in rows(book)] == [("Ana B", 32)]
    assert labels(lesson(chrome))[:-1] == ["I am Ana B (1 answer)"]


def test_work_taken_off_a_computer_is_in_no_tab_browser_or_folder(chrome, tmp_path, monkeypatch):
    monkeypatch.setenv("RULES_EXPLORER_FOLDER", str(tmp_path))
    answer(lesson(chrome, "Ben"), "3a", "20")
    answer(book := lesson(chrome, "Anahita"), "3why", "My secret")
    click(second_tab := lesson(chrome), "I am Anahita (1 answer)")
    click(book, "More…", "Take my work off this computer", "Keep it")
    assert answers(book) == {"3why": "My secret"}
    click(book, "More…", "Take my work off this computer", "Remove it for good")
    assert rows(second_tab) == []
    for place in chrome.holds().encode(), (tmp_path / folder.FILE).read_bytes():
        assert (b"Anahita" in place, b"secret" in place, b"Ben" in place) == (False, False, True)


def test_two_tabs_of_one_work_are_joined_and_the_later_answer_wins(chrome):
    answer(first := lesson(chrome, "Ana"), "3a", "40")
    click(second := lesson(chrome), "I am Ana (1 answer)")
    answer(second, "3a", "20")
    answer(first, "3a", "32")
    answer(second, "3b", "26.5")
    assert answers(first) == answers(second) == {"3a": 32, "3b": 26.5}
    assert first.book.work.answer_to("3a").tries == 3


def test_hints_count_when_they_are_taken(chrome):
    answer(book := lesson(chrome, "Ana"), "3b", "40")
    early = written(rows(book))
    click(book.show("3b"), "Hint", "Another hint")
    click(book.show("3a"), "Hint")
    pool = Pool()
    for name, content in ("late", written(rows(book))), ("early", early):
        pool.add(name, content.encode())
    assert [row.hints for row in pool.rows] == [2]
    assert "Hint 1" in text(lesson(chrome, carries_on=True).show("3a"))


@pytest.mark.parametrize("typed", ["1/2/3", "1,270", "3/16", "#REF!", "007"])
def test_an_explanation_stays_text(chrome, typed):
    answer(book := lesson(chrome, "Ana"), "3why", typed)
    (pool := Pool()).add("mine.csv", written(rows(book)).encode())
    assert [row.value for row in pool.rows] == [typed]
    assert answers(lesson(chrome, carries_on=True)) == {"3why": typed}


def test_the_file_reader_knows_every_explanation_by_its_id():
    for question in (question for lesson in all_lessons() for question in lesson.questions):
        assert bool(EXPLANATION.fullmatch(question.id)) == isinstance(question, Explain)


def test_a_download_resumes_on_another_computer():
    played(book := lesson(Browser(), "Ana"))
    answer(book, "3b", "26.458")  # three decimals could be read as thousands
    elsewhere, other_lesson = lesson(Browser()), lesson(Browser(), number=1)
    for receiver in elsewhere, other_lesson:
        receiver.picker.receive({"name": "mine.csv"}, written(rows(book)).encode())
    assert set(rows(elsewhere)) == set(rows(book))
    assert "no downloaded work for this lesson" in text(other_lesson)


def test_what_the_last_release_kept_in_a_browser_is_picked_up_when_it_is_claimed():
    content = (CASES / "released/lesson-3-results.csv").read_bytes()
    (pool := Pool()).add("", content)
    work, name = pool.rows[0].work, pool.rows[0].student
    records = {
        f"{work}/page": {"work": work, "csv": content.decode(), "at": 1},
        f"draft/{work}/3stretch": {"work": work, "question": "3stretch", "text": "12/", "at": 2},
        "odd": [],
        "other/page": {"work": "other", "csv": "damaged", "at": []},
    }
    chrome = Browser({f"released/lesson-3/{key}": [1, value] for key, value in records.items()})
    for _day in range(2):
        book = lesson(chrome)
        (offer,) = labels(book)[:-1]
        assert offer.startswith(f"I am {name}")
        click(book, offer)
        assert set(rows(book)) == set(pool.rows)
        assert book.show("3stretch").box.value == "12/"
        assert list(book.store.under("released/lesson-3/")) == ["odd", "other/page"]


def test_an_answer_typed_before_the_name_joins_her_earlier_work(chrome):
    ana = lesson(chrome, "Ana")
    trials = played(ana)
    answer(ana, "3a", "32")
    book = lesson(chrome, reloaded=True)
    answer(book, "3b", "1270/48")
    answer(book, "3guess", "99")
    assert "I am Ana (2 answers)" in labels(book)
    book.name.value = "ana"
    assert "Someone called Ana" in text(book)
    assert [work.name for work in book.works()].count("Ana") == 1
    click(book, "Yes, it is mine")
    assert answers(book) == {"3guess": 1, "3a": 32, "3b": 1270 / 48}
    assert (book.show("3b").box.value, book.show("3guess").box.value) == ("1270/48", "1")
    assert played(book) == trials
    assert labels(lesson(chrome))[:-1] == ["I am Ana (3 answers)"]


def test_a_namesake_who_answered_first_keeps_her_own_answer(chrome):
    answer(lesson(chrome, "Ana"), "3a", "32")
    answer(book := lesson(chrome), "3a", "40")
    book.name.value = "Ana"
    click(book, "No, start my own", "Yes, it is mine")
    assert [[row.value for row in work.rows] for work in book.works()] == [[40], [32]]


def test_she_can_pick_her_name_after_answering(chrome):
    answer(lesson(chrome, "Ana"), "3a", "32")
    answer(book := lesson(chrome), "3b", "26.5")
    click(book, "I am Ana (1 answer)", "Yes, it is mine")
    assert (answers(book), len(book.works())) == ({"3a": 32, "3b": 26.5}, 1)


def test_the_next_student_finds_no_practice_simulation_or_game_of_the_last(chrome):
    def page():
        with chrome.page():
            book = course.lesson(3)
            return book, book.per_student(rx.explore, "chaos", bots={})

    book, game = page()
    with chrome.tabs[-1].served():
        book.name.value = "Ana"
        guessed(book)
        answer(book, "3a", "32")
        click(card := book.show("3a"), "Another like this")
        card.practice.box.value = "77"
        (simulate := book.show("simulate")).appear()
        click(simulate, "Run 1,000 trials")
        game.panel.act(game.panel.table.play)("place b2")
        click(book, "Someone else's turn")
        book.name.value = "Ben"
        guessed(book)
        answer(book, "3a", "32")
        assert "Practice" not in text(card)
        assert "Run 1,000 trials" in labels(simulate)
        assert "1,000" not in text(simulate)
        assert (game.panel.match.size, game.panel.kept.others()) == (0, {})
    book, game = page()
    with chrome.tabs[-1].served():
        assert game.panel.match.size == 0
        click(book, "I am Ana (2 answers)")
        assert game.panel.match.node.move == "place b2"
        click(book, "More…", "Take my work off this computer", "Remove it for good")
    assert "place b2" not in chrome.holds()
