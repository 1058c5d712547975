"""At the table: the checklist, the score pad and the search, worked as a person would."""

import re
from random import Random

import ipywidgets as widgets
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import rules_explorer as rx
from rules_explorer.explorer.kit import kit_for
from rules_kernel.game import find
from rules_kernel.rulebook import Kind
from tests.support.driving import click, controls, labels, markup, text
from tests.support.games import every_game
from tests.support.tab import Browser

FIRES_ROUND = "100 Next 50 10 Next 100 20 Next 50 50 Next Devil 25 20 10"


def start(view):
    click(view, "Score pad", "Start scoring")
    return view


def enter(view, keys):
    for key in keys.split():  # a slot may read as a key does, but the keys come later
        click(view, key)
    click(view, "Work out the score")
    assert not view.problem.value


def totals(view):
    return [int(line.split(" | ")[-1]) for line in repr(view).splitlines()[2:]]


def ask(view, question):
    controls(view, widgets.Text)[0].value = question
    return text(view)


@every_game
def test_every_edition_and_number_of_players_has_steps_and_a_picture(game):
    for options in [edition.options for edition in kit_for(game).editions] or [{}]:
        view = rx.table(game, **options)
        checklist, pictures = view.parts["setup"], set()
        for count in find(game).player_counts:
            view.act(checklist.how_many.choice.choose)(count)
            pictures.add(re.search('src="(.*?)"', checklist.picture.value)[1])
            for step, line in zip(checklist.steps, checklist.list.children, strict=True):
                assert line.description.endswith("*") == (step.clause.kind is Kind.ASSUMED)
        assert len(pictures) == len(find(game).player_counts)
        click(view, *(line.description for line in checklist.list.children))
        assert "All set" in text(view)


def test_the_players_choose_their_edition_once_for_every_page():
    browser = Browser()
    view = browser.open(rx.table, "for_sale")
    assert "Keep 12 of each face down, and set the other 18 aside" in repr(view)
    click(view, "Published rules")
    assert "Keep 24 of each face down, and set the other 6 aside" in repr(view)
    click(view, "Settle a dispute")
    assert "half of your bid" in ask(view, "What do I pay if I pass?")
    assert browser.open(rx.box, "for_sale").options == {"edition": "published"}
    assert "Published rules" not in labels(rx.table("for_sale", edition="auctioneer"))


def test_another_edition_scores_the_same_entries_afresh():
    view = start(rx.table("rummikub"))
    enter(view, "13 Next 1 2 Next 5 5")
    assert totals(view) == [-10, 17, -7]
    click(view, "The 1998 rules")
    assert totals(view) == [13, -3, -10]


def test_a_round_is_paid_explained_kept_and_corrected():
    browser = Browser()
    view = start(browser.open(rx.table, "fire"))
    enter(view, FIRES_ROUND)
    assert totals(view) == [350, 260, 130]
    assert "Player 3 bet 120, too high" in text(view)
    click(view, "Enter: Round 2", "200", "50")  # Player 2 is first now

    view = browser.open(rx.table, "fire")
    assert "250" in labels(view)
    enter(view, "Next Next Next Devil Devil Devil")
    assert totals(view) == [300, 10, 230]  # the bank paid Player 2's share of the pact

    click(view, "Edit", "60")  # the first round, where Player 2 now wins too little to bet 250
    enter(view, "Delete Delete")
    assert "Round 2 needs correcting" in text(view)
    assert "Enter: Round 3" not in labels(view)
    click(view, "Edit", "0")
    enter(view, "50 10")
    assert totals(view) == [300, 10, 230]


def test_an_impossible_entry_is_refused_beside_its_player():
    view = start(rx.table("rummikub"))
    enter(view, "Next Joker Joker Next Joker")
    assert re.search("Player 3 The box does not have so many", text(view))
    enter(view, "Delete 4")
    assert totals(view) == [64, -60, -4]


def test_next_skips_nobody_where_the_pad_has_moved_on_by_itself():
    view = start(rx.table("for_sale"))
    click(view, "Next", "Next", "Next", "0", "4", "12", "15")
    assert "Tap each of Player 2's cheques" in text(view)
    assert "Next" not in labels(view)
    click(view, "2", "Work out the score")
    assert "Everyone ends with 4 cheques, but this player has 1." in text(view)


def test_names_stay_text():
    view = rx.table("plague")
    click(view, "Score pad")
    controls(view, widgets.Text)[0].value = "<i>Al {x}"
    click(view, "Start scoring")
    enter(view, "7 3 Next 9")
    assert "<i>" not in markup(view)
    assert totals(view) == [10, 9, 0]


@settings(max_examples=8)
@given(st.sampled_from(["fire", "for_sale", "plague", "rummikub"]), st.integers(0, 10**6))
def test_no_taps_break_the_pad_and_a_reload_shows_the_same(game, seed):
    browser, rng = Browser(), Random(seed)
    view = start(browser.open(rx.table, game))
    for _tap in range(60):
        offered = [b for b in controls(view, widgets.Button)[3:] if not b.disabled]
        onward = [b for b in offered if "rx-primary" in b._dom_classes]
        rng.choice(onward if onward and rng.random() < 0.4 else offered).click()
        assert not view.problem.value
    assert repr(browser.open(rx.table, game)) == repr(view)


def test_the_shelf_searches_the_chosen_game_and_says_when_no_rule_does():
    view = rx.rules()
    assert "No rule seems to say" in ask(view, "Is there a time limit?")
    assert " open>" not in markup(view)
    click(view, "Rummikub")
    assert "One minute is usual" in text(view)
    assert "No rule" not in text(view)


@every_game
@pytest.mark.parametrize("show", [rx.summary, lambda game: rx.table(game).makers["dispute"]()])
def test_a_reading_of_ours_is_starred_and_its_source_is_folded_away(game, show):
    view = show(game)
    view.refresh()
    unfolded = re.sub('<details class="rx-sources">.*?</details>', "", markup(view))
    assert "rx-badge" not in unfolded
    options = find(game).all_options(next(iter(kit_for(game).editions), ({},))[-1])
    for rule in find(game).rulebook:
        for clause in rule.clauses_for(options):
            assert (f"{clause.text}*" in text(view)) == (clause.kind is Kind.ASSUMED)
