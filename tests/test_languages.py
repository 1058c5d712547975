"""Catalogues, translated lessons, and text that runs from right to left."""

import gettext
import io
import re
import shutil
import subprocess
import sys
from pathlib import Path

import ipywidgets as widgets
import pytest
from babel.messages import Catalog
from babel.messages.mofile import write_mo
from babel.messages.pofile import write_po
from markupsafe import Markup
from PIL import Image, ImageChops, ImageFont

import rules_explorer as rx
import rules_kernel as rk
from rules_explorer.course.markbook.pool import Pool
from rules_explorer.drawing import picture
from rules_explorer.drawing.scene import Label, Piece, Scene
from rules_explorer.explorer.explorer import DRAWERS
from rules_explorer.explorer.kit import kit_for
from rules_kernel import languages
from rules_kernel.game import find, games
from rules_kernel.lookup import search
from rules_kernel.rulebook import split_moves
from rules_kernel.text import _
from tests.support.driving import click, read_in, settle, text, visible
from tests.support.moves import ROOT
from tests.support.notebooks import NOTEBOOKS, cells, prose
from tools import refresh_catalogues as tool

CATALOGUES = sorted(languages.CATALOGUES.glob("*.po"))
PAGES = [path for path in NOTEBOOKS if path.stem.removesuffix("_play") in games()]
REFRESH = "run python -m tools.refresh_catalogues"
every_catalogue = pytest.mark.parametrize("path", CATALOGUES, ids=lambda path: path.stem)
every_game = pytest.mark.parametrize("game", games())
LEFT, END = "\N{LEFT-TO-RIGHT ISOLATE}", "\N{POP DIRECTIONAL ISOLATE}"


@pytest.fixture(autouse=True)
def _back_to_english():
    yield
    rx.language("en")


@every_catalogue
def test_every_text_is_translated_with_its_fields(path):
    assert tool.faults(tool.updated(tool.read(path))) == [], REFRESH


@every_catalogue
@pytest.mark.parametrize("width", [0, 40], ids=["as it is", "wrapped as an editor may"])
def test_a_catalogue_reads_as_gettext_reads_its_compiled_form(path, width, tmp_path):
    messages, compiled = tool.read(path), io.BytesIO()
    messages.add('a "hard"\n\\ one"', '"سخت"\t\\\n"', context="c")
    messages.add("doubtful", "مشکوک", flags=["fuzzy"])
    messages.add("left empty", "")
    with (tmp_path / path.name).open("wb") as file:
        tool.write_po(file, messages, width=width)
    write_mo(compiled, messages)
    ours = languages.Catalogue(tmp_path / path.name)
    theirs = gettext.GNUTranslations(io.BytesIO(compiled.getvalue()))
    for message in (message for message in messages if message.id):
        if message.pluralizable:
            for n in 0, 1, 2, 11:
                assert ours.ngettext(*message.id, n) == theirs.ngettext(*message.id, n)
        elif message.context:
            asked = message.context, message.id
            assert ours.pgettext(*asked) == theirs.pgettext(*asked)
        else:
            assert ours.gettext(message.id) == theirs.gettext(message.id)


@pytest.mark.parametrize(
    ("words", "translation"),
    [
        ("{name} wins", ""),
        ("{name} wins", "برد"),
        ("{name} wins", "{nam} برد"),
        ("{name} wins", "{name برد"),
        ("{share:.0%}", "{share}"),
        (("{n} tile", "{n} tiles"), ("{n} مهره", "")),
    ],
)
def test_a_missing_translation_or_field_is_a_fault(words, translation):
    catalogue = Catalog()
    catalogue.add(words, translation)
    assert len(tool.faults(catalogue)) == 1


@every_catalogue
@pytest.mark.parametrize("english", PAGES, ids=lambda path: path.stem)
def test_a_translated_notebook_has_the_english_code(path, english):
    def code(notebook):
        lines = "\n".join("".join(c["source"]) for c in cells(notebook) if c["cell_type"] == "code")
        return [line for line in lines.splitlines() if line]

    translated = english.parent / path.stem / english.name
    first, *rest = code(english)
    assert code(translated) == [first, f'rx.language("{path.stem}")', *rest]
    assert [c["cell_type"] for c in cells(translated)] == [c["cell_type"] for c in cells(english)]
    assert f"({english.name})" in prose(translated.with_name("start.ipynb"))


def test_an_unknown_language_is_refused_and_english_comes_back():
    with pytest.raises(
        rk.RulesError, match=r"language: there is no “xx”; the choices are en,.* fa"
    ):
        rx.language("xx")
    for code, words in ("fa", "کشیش"), ("en", "Priest"):
        rx.language(code)
        hands = {"hands": ["Priest", "R1", "R2"]}
        view = rx.explore(rk.start("plague", setup=hands), study=True)
        assert words in view.stage.scene.labels()


def shown(view):
    """Every word that a widget shows or tells a screen reader, but for what is typed into it."""
    words = []
    for widget in visible(view.widget):
        if isinstance(widget, widgets.HTML):
            words += [Markup(str(widget.value).replace("<", " <")).striptags()]
            words += re.findall('title="([^"]*)"', widget.value)
        words += [getattr(widget, key, "") or "" for key in ("description", "tooltip")]
        words += getattr(widget, "_options_labels", ())
        for mark in getattr(widget, "marks", ()):
            words += map(str, getattr(mark, "text", ()))
        words += [axis.label for axis in getattr(widget, "axes", ())]
    if stage := getattr(view, "stage", None):
        board = stage.overlay.board
        words += [*stage.scene.labels(), board["name"], board["description"]]
        words += [stage.overlay.announcement, *(target["label"] for target in board["targets"])]
    assert not view.problem.value
    return words


def tour(game):
    """Each part of a lesson at each of its steps, a game with every panel, and the labs."""
    kit = kit_for(game)
    for name in None, *kit.more_tasks:
        view = rx.tasks(game, name)
        for number, task in enumerate(view.tasks):
            view.act(view.begin)(number)
            for move in split_moves(task.solution):
                yield view
                view.act(view.table.play)(move)
                settle(view)
            yield view
    view = rx.quiz(game)
    for number in range(len(view.questions)):
        view.act(view.begin)(number)
        yield view
        view.act(view.choose)(0)
        settle(view)
        yield view
    view = rx.rules(game)
    for rule in view.rules:
        view.act(view.turn_to)(rule)
        view.act(view.replay.click)()
        settle(view)
        yield view
    for name in kit.examples:
        view = rx.example(game, name)
        while view.match.node.onward and view.table.place() < 60:
            view.act(view.table.step_move)(True)
            yield view
    view = rx.explore(game, seed=1, show=["odds", "timeline"])
    if not kit.hints_on_board:
        view.hint.click()
    for name in DRAWERS:
        view.act(view.toggle)(name)
        yield view
    yield rx.summary(game)
    yield from (rx.puzzles(game, name) for name in kit.puzzles)
    yield from [rx.box(game)] if kit.box else []
    yield from (rx.lab(game, name) for name in kit.labs if name != "source")  # which is code


@every_game
def test_no_english_is_left_in_a_persian_lesson(game, monkeypatch, tmp_path):
    monkeypatch.chdir(tmp_path)
    rx.language("fa")
    words = {line for view in tour(game) for line in shown(view)}
    unquoted = re.sub(f"«{LEFT}.*?{END}»", "", " ".join(words))  # a refusal quotes notation
    latin = set(re.findall(r"\b[A-Za-z][a-z]+\b", unquoted))
    credit = set(re.findall("[A-Za-z]+", str(find(game).credit)))
    assert len(words) > 100
    assert latin - credit <= {"Priest", "Fortress"}  # as notation, in the text diagram


def test_notation_signs_and_latin_names_keep_their_order():
    rx.language("fa")
    said = _("{name} lays {tiles}.", name="Jo B.", tiles="R3 R4 R5")
    assert str(said) == f"{LEFT}Jo B.{END} {LEFT}R3 R4 R5{END} را می‌چیند."
    assert str(_("score {score}", score=-4)) == f"امتیاز {LEFT}-4{END}"
    assert str(_("{name} passes.", name="Ana")) == "آنا پاس می‌دهد."


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16", "cp1256"])
def test_in_persian_a_table_from_persian_excel_keeps_its_names(encoding):
    rx.language("fa")
    pool = Pool()
    pool.add("class.csv", "student,question,value\nپروانه,haul,5\n".encode(encoding))
    assert [row.student for row in pool.rows] == ["پروانه"]
    assert len(pool.problems) == (encoding == "cp1256")


def test_an_error_is_in_persian_and_quotes_what_was_typed():
    rx.language("fa")
    with pytest.raises(rk.ScenarioError, match=f"«{LEFT}Ana{END}».* دو بار آمده"):
        rk.start("fire", ["Ana", "Ana"])
    with pytest.raises(rk.IllegalMove, match="آنا فقط 200 کوپن دارد"):
        rk.start("fire").play("bet 300")


@every_game
def test_neither_a_saved_game_nor_the_layout_of_a_board_depends_on_the_language(game):
    def played(code):
        rx.language(code)
        view = rx.explore(game, show="options")
        click(view, str(_("Start a new game")))  # with the names as the form shows them
        view.match.seed = 1
        settle(view)
        view.act(view.table.play)(view.table.hint())
        settle(view)
        places = [(target.id, target.x, target.y) for target in view.stage.scene.targets]
        return view.match.dumps(), view.match.state.summary(), places

    assert played("fa") == played("en")


@pytest.mark.parametrize(
    ("game", "question", "rule"),
    [
        ("fire", "جریمه", "پرداخت سهم معامله"),
        ("chaos", "اگر مهره از لبه بیرون بیفتد", "بیرون افتادن"),
        ("for_sale", "تساوی", "بردن"),
        ("plague", "كشيش", "کشیش"),  # typed on an Arabic keyboard
        ("rummikub", "جوکرها", "آزاد کردن جوکر"),
    ],
)
def test_the_rulebook_is_searched_in_persian(game, question, rule):
    rx.language("fa")
    assert str(search(find(game).rulebook, question, find(game).all_options({}))[0].title) == rule


def ink(words):
    scene = Scene(
        200, 40, [Piece("words", 5, 20, (Label(0, 0, words, "#ffffff", 24, align="left"),))]
    )
    return Image.open(io.BytesIO(picture.png(scene))).convert("L")


def test_a_still_picture_joins_letters_and_runs_from_the_right():
    rx.language("fa")
    # The same word in Unicode's ready-joined forms. A Latin name before it goes on its right.
    assert picture._font(24, False).layout_engine == ImageFont.Layout.BASIC
    assert not ImageChops.difference(ink("بن"), ink("\ufe91\ufee6")).getbbox()
    assert ImageChops.difference(ink("بن"), ink("ب\N{ZERO WIDTH NON-JOINER}ن")).getbbox()
    word = ink("بن").getbbox()
    unlike = ImageChops.difference(ink("Jo بن").crop(word), ink("بن").crop(word))
    assert unlike.getextrema()[1] < 30  # the palettes differ a little


def test_a_third_language_needs_only_a_catalogue(monkeypatch, tmp_path):
    path = Path(shutil.copytree(languages.CATALOGUES, tmp_path / "catalogues")) / "he.po"
    monkeypatch.setattr(languages, "CATALOGUES", path.parent)
    assert len(tool.refresh(path)) > 1000  # all of it is still to do
    catalogue = tool.read(path)
    catalogue["ltr"].string = "rtl"
    catalogue["{name}, tap a cell to place a piece."].string = "{name}, לחצו על משבצת."
    catalogue.get("Blue", "name").string = "כחול"
    with path.open("wb") as file:
        write_po(file, catalogue)
    tool.refresh(path)

    rx.language("he")
    view = rx.explore("chaos")
    assert "כחול, לחצו על משבצת." in text(view)
    assert "rx-rtl" in view.widget._dom_classes
    assert '<html lang="he" dir="rtl">' in rx.summary("chaos").printable


def test_persian_needs_only_the_standard_library():
    speak = (
        "import rules_kernel as rk, rules_kernel.languages as languages\n"
        "languages.use('fa')\n"
        "assert not rk.start('chaos').play('place b2').events[0].text().isascii()"
    )
    assert subprocess.run([sys.executable, "-S", "-E", "-c", speak], cwd=ROOT).returncode == 0


def test_drawing_a_tile_is_not_called_drawing_a_coal():
    with read_in("fa"):
        spoken = [
            str(kit_for(game).spoken(rk.start(game), "draw")) for game in ("fire", "rummikub")
        ]
    assert spoken == ["زغال بکشید", "مهره بکشید"]
