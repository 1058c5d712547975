"""The board, the lesson's claims, the sandbox, the deck form and the lab."""

import pytest

import rules_explorer as rx
import rules_kernel as rk
from rules_explorer.explorer.kit import Moment
from rules_explorer.games.plague import KIT
from rules_explorer.games.plague.deck_form import DeckForm
from rules_explorer.learn.quiz import right_choice
from rules_explorer.ui.page.visitor import Visitor
from rules_kernel.plague import GAME, load_deck, odds
from rules_kernel.plague.setup import shipped
from tests.support.driving import click, labels, markup, press, settle, text
from tests.support.moves import CASES, after
from tests.support.plague import changed
from tests.support.tab import file_in


@pytest.fixture
def box(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    return rx.box("plague")


@pytest.mark.parametrize(
    ("number", "told", "wrong"),
    [
        (0, "Ana wins the trick with red 8", "R2"),
        (1, "green 4, tops the pile and is worth 7", "G10"),
        (2, "Ana wins the trick with blue 2", "G10"),
        (3, "plague 4 goes on top and is worth -4", "G4"),
        (4, "Ana leads red 10", "G4"),
        (5, "Ana covers plague 4", "R2"),
        (6, "Ana wins the trick with the Fortress", "G9"),
        (7, "Ana wins the round", None),
    ],
)
def test_what_a_task_says_happened_did_happen(number, told, wrong):
    view = rx.tasks("plague")
    if wrong:
        view.act(view.begin)(number)
        press(view, f"play {wrong}")
        assert view.verdict() is False
    view.act(view.begin)(number)
    press(view, KIT.tasks[number].solution)
    assert told in text(view)
    assert view.table.match.state.summary()["winners"] == ["Ana"] * (wrong is None)


def test_the_questions_answers():
    found = [str((q.choices or ("Yes", "No"))[right_choice(GAME, q)]) for q in KIT.questions]
    assert found == ["No", "No", "Ben", "Yes", "No", "No", "No", "Cy"]


def test_the_examples():
    def end(name):
        return rx.example("plague", name).match.node.tip().state

    assert end("plague led") == rk.load(CASES / "plague" / "source_plague_led.toml").state
    assert end("overtaking").summary()["tops"] == [[], [], ["B2"]]
    assert end("bonuses").summary()["scores"] == [3 + 2 * 3, -3 + 3 * 2, 4 + 2 * 3]


def test_the_board_raises_what_is_allowed_and_says_who_is_winning_and_why():
    state = rk.start("plague", setup={"hands": ["R4 G1", "B2 G2", "R9 P1"]})
    scene = KIT.board(Moment(after(state, "play R4, play B2").view(2), can_move=True))
    tops = {target.id: target.y for target in scene.targets}
    assert tops["play R9"] < tops["play P1"]
    words = " ".join(scene.labels())
    assert "Ben is winning so far. The suit is red, and any blue card beats red." in words
    assert "Stand-in deck: its values are invented" in words


def test_the_odds_panel_warns_only_of_rivals_who_are_still_to_play():
    state = rk.start("plague", setup={"first": "Cy", "hands": ["R4 G1", "B2 G2", "R9 P1"]})
    view = after(state, "play R9").view(0)
    panel = {str(label): chance for label, chance in KIT.odds(Moment(view))}
    assert panel["Both: Ben can overtake"] == odds.can_overtake(view, 1, "red")
    assert "Both: Cy can overtake" not in panel


def test_a_cured_plague_stays_in_view_and_no_longer_counts():
    setup = {"hands": ["Priest G1", "R6 G2"], "tops": ["P4 R1", ""]}
    state = after(rk.start("plague", ["Ana", "Ben"], setup=setup), "play Priest, play R6")
    pieces = {piece.id: piece for piece in KIT.board(Moment(state.view(1))).pieces}
    assert pieces["card P4"].opacity < pieces["card Priest"].opacity
    assert pieces["name 0"].shapes[-1].text == "+10"


def test_the_next_deal_does_not_push_the_scores_out_of_the_story():
    view = rx.explore(rk.start("plague", setup={"hands": ["R4", "R6", "R7"]}), study=True, seed=1)
    press(view, "play R4", "play R6", "play R7")
    assert "deals round 2. Cy wins the round." in text(view)
    assert "Ana leads red 4" in text(view)


def test_the_sandbox():
    sandbox = rx.lab("plague", "sandbox")
    press(sandbox, "R10", "Fortress")
    assert (
        "Ben wins with the Fortress. The winning card, the Fortress, tops the pile and is worth 2"
        in text(sandbox)
    )
    assert "Ben may play the Fortress only when holding no red" in text(sandbox)
    press(sandbox, "R4", "G2")
    assert "is worth 9" in text(sandbox)
    sandbox.stage.receive({"press": "B1", "stamp": 0})
    assert "at most four cards" in text(sandbox)
    sandbox.stage.receive({"press": "G2", "stamp": 0})
    press(sandbox, "B1")
    assert "Dara wins with blue 1" in text(sandbox)
    click(sandbox, "Clear")
    assert "Tap two to four cards" in text(sandbox)


def test_the_sandbox_finds_a_place_for_every_card_of_any_deck():
    deck = {"cards": [{"card": f"R{n}", "points": n, "per_red": 1} for n in range(1, 41)]}
    scene = rx.lab("plague", "sandbox", deck=deck).still()
    assert len({(target.x, target.y) for target in scene.targets}) == 40
    assert all(t.x + t.width <= scene.width and t.y + t.height <= 420 for t in scene.targets)


@pytest.mark.parametrize(
    "deck",
    [shipped("example"), changed(R1={"name": "Plain"}, P2={"per_red": -1, "per_blue": 4})],
)
def test_the_untouched_form_gives_its_deck_back(deck):
    assert DeckForm(rx.box("plague"), deck).read() | {"title": deck["title"]} == deck


@pytest.mark.parametrize(
    ("powers", "points", "says"),
    [
        ("1 2 3 3", "-1 -2 -3 -4", "The power 3 is there twice"),
        ("1 2 3 x", "-1 -2 -3 -4", "A power must be a whole number"),
        ("1 2 3 4", "-1 -2 -3", "plague line has 4 powers but 3 points"),
        ("1 2 3 4", "-1 -2 -3 lots", "A card's points must be a whole number"),
        ("1 2 4", "-1 -2 -4", "need 36 cards, but this deck has 35; it has no P3"),
    ],
)
def test_the_form_names_the_card_at_fault_and_keeps_what_was_typed(box, powers, points, says):
    click(box, "Enter my own cards")
    for control, typed in zip(box.form.suits["P"], (powers, points), strict=True):
        control.value = typed
    click(box, "Save and use this deck")
    assert says in text(box)
    assert box.form.suits["P"][0].value == powers
    assert box.options["deck"] == shipped("stand_in")


def test_a_deck_from_the_form_is_played_saved_and_never_replaces_a_file(box, tmp_path):
    (tmp_path / "plague-deck-1.toml").write_text("mine")
    game, sandbox = box.follow(rx.explore, seed=3), box.follow(rx.lab, "sandbox")
    click(box, "Enter my own cards")
    box.form.title.value = "<img src=x>{y}"
    box.form.suits["P"][1].value = "−5, -6, -7, -۸"
    name, card, amount, _kind = box.form.special_controls[0]
    name.value, card.value, amount.value = "<img src=y>{z}", "r 1", "+2"
    click(box, "Save and use this deck")
    press(game.panel, "play R1")
    press(sandbox.panel, "R1", "P4")
    assert "is worth -8" in text(sandbox)
    for view in box, game, sandbox:
        assert "&lt;img" in markup(view)
        assert "<img" not in markup(view)

    assert (tmp_path / "plague-deck-1.toml").read_text() == "mine"
    (tmp_path / "my-deck.toml").write_bytes(file_in(box.link.value)[1])
    deck = load_deck(tmp_path / "my-deck.toml")
    assert rk.loads(game.panel.match.dumps()).options["deck"] == deck
    with Visitor().served():  # who has only the file
        later = rx.box("plague")
    later.choice.value = "<img src=x>{y}"
    assert later.options["deck"] == deck
    later.picker.receive({"name": "plague-deck-1.toml"}, b"mine")
    assert "plague-deck-1.toml: this is not valid TOML" in text(later)


def test_the_lab_follows_the_cards_from_the_players_view():
    lab = rx.lab("plague")
    assert "Your Fortress wins if you play it now" in text(lab)
    while not (lacked := set("RGB") & set().union(*lab.match.state.lacks[1:])):
        lab.act(lab.table.play)(lab.match.state.moves()[0])
        settle(lab)
    lab.colour.value = min(lacked)
    view = lab.match.state.view(0)
    exact = [float(odds.out_of(view, seat, min(lacked))) for seat in (1, 2, 3)]
    assert [line.y[-1] for line in lab.lines] == exact
    assert max(exact) == 1
    assert lab.lines[0].y[0] < 0.1
    assert f"Ben {exact[0]:.1%}" in text(lab)


def test_a_screen_reader_gets_a_trick_as_cards():
    state = rk.start("plague", setup={"hands": ["R9 G1", "R10 G2", "R1 G3"]})
    view = rx.explore(after(state, "play R9, play R10"), study=True)
    assert "Trick: Ana R9, Ben R10" in view.stage.overlay.board["description"]


def test_playback_rests_on_a_rounds_scores_before_the_next_deal():
    state = rk.start("plague", setup={"hands": ["R9", "R2", "R1"]})
    view = rx.explore(state, bots={"Ben": "simple", "Cy": "simple"}, seed=1)
    view.stage.receive({"press": "play R9", "stamp": view.stage.stamp})
    for _event in range(20):
        if "wins the round" not in view.said():
            view.stage.receive({"tick": view.stage.overlay.alarm[0]})
    assert "Round 1 is won by Ana" in view.stage.scene.labels()
    assert view.stage.overlay.alarm[1] >= 5000
    assert "Skip ahead" in labels(view)
