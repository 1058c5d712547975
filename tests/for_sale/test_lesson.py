"""The board, and the numbers and claims in the lesson's words, checked against the kernel."""

from fractions import Fraction

import pytest

import rules_explorer as rx
import rules_kernel as rk
from rules_explorer.explorer.kit import Moment, kit_for
from rules_explorer.games.for_sale.editions import one_round
from rules_explorer.learn.quiz import right_choice
from rules_kernel.for_sale import GAME, odds
from rules_kernel.rulebook import split_moves
from tests.for_sale.kit import VARIANTS
from tests.support.driving import click, labels, press, settle, text
from tests.support.games import walk
from tests.support.moves import CASES, after, events_of

SELLER, PUBLISHED = "auctioneer", "published"
DEAL = "property 5, property 12, property 28"


def attempt(edition, title, moves=None):
    view = rx.tasks("for_sale", edition=edition)
    number = [str(task.title) for task in view.tasks].index(title)
    click(view, f"{number + 1} {title}")
    for move in split_moves(moves or view.tasks[number].solution):
        view.act(view.table.play)(move)
        settle(view)
    return view


@pytest.mark.parametrize(
    ("edition", "title", "told"),
    [
        (SELLER, "Bid", "Ben bids 4"),
        (SELLER, "Buy", "Ana wins property 28 and pays 5 to Cy"),
        (SELLER, "Pass", "Ben wins property 12 and pays 11 to Cy"),
        (SELLER, "Offer", "Cy wins property 28 and pays 7 to Ana"),
        (SELLER, "Leftover", "Cy takes property 12 free"),
        (SELLER, "Leftover", "Only Ana has no property this round, and takes the last one, 5"),
        (PUBLISHED, "Bid", "Cy bids 5"),
        (PUBLISHED, "Pass", "takes the lowest property, 5, and pays 2 instead of 4"),
        (PUBLISHED, "Buy", "takes property 28 and pays the full 5"),
        (PUBLISHED, "Free", "takes the lowest property, 20, free"),
        *((edition, "Sell", "takes the best cheque, 15") for edition in (SELLER, PUBLISHED)),
        *(
            (edition, "Save", "3 is the lowest, and takes the last cheque, 9")
            for edition in (SELLER, PUBLISHED)
        ),
        *((edition, "Win", "Ana wins with") for edition in (SELLER, PUBLISHED)),
    ],
)
def test_what_a_task_says_happened_did_happen(edition, title, told):
    view = attempt(edition, title)
    assert view.verdict() is True
    assert told in text(view)


@pytest.mark.parametrize("edition", [SELLER, PUBLISHED])
def test_the_last_task_is_won_by_the_coins(edition):
    ana, ben, _cy = attempt(edition, "Win").table.state.summary()["cheques"]
    assert sum(ben) > sum(ana)


@pytest.mark.parametrize(
    ("edition", "title", "moves"),
    [
        *[(SELLER, "Bid", "pass"), (SELLER, "Buy", "pass"), (SELLER, "Pass", "bid 12")],
        *[(SELLER, "Offer", "offer 5"), (SELLER, "Leftover", "bid 1"), (SELLER, "Sell", "sell 17")],
        *[(PUBLISHED, "Buy", "pass"), (PUBLISHED, "Free", "bid 1"), (PUBLISHED, "Save", "sell 9")],
    ],
)
def test_a_wrong_attempt_gets_another_try(edition, title, moves):
    assert "Try again" in labels(attempt(edition, title, moves))


@pytest.mark.parametrize(
    ("edition", "answers"),
    [(SELLER, "No Yes No Yes No Yes No Yes"), (PUBLISHED, "Yes No No 3 No No Yes")],
)
def test_the_questions_answers(edition, answers):
    found = [
        str((question.choices or ("Yes", "No"))[right_choice(GAME, question)])
        for question in kit_for("for_sale", edition=edition).questions
    ]
    assert found == answers.split()


@pytest.mark.parametrize("name", ["auction", "sale"])
def test_the_examples_are_the_rulebooks(name):
    end = rx.example("for_sale", name).match.node.tip().state
    assert end == rk.load(CASES / "for_sale" / f"source_{name}.toml").state
    published = rx.example("for_sale", name, edition=PUBLISHED).match.node.tip().state
    assert published.summary()["cheques"] == end.summary()["cheques"]


def test_the_whole_page_follows_the_box_and_forgets_no_game():
    box = rx.box("for_sale")
    game, rules, summary = (
        box.follow(rx.explore, seed=4),
        box.follow(rx.rules),
        box.follow(rx.summary),
    )
    press(game.panel, "offer 22")
    begun = game.panel.match.state
    assert "20 coins" in text(summary)
    assert "The published auction" not in labels(rules)

    click(box, "Published rules")
    assert game.panel.match.state.summary()["coins"] == [18, 18, 18]
    assert "18 coins" in text(summary)
    assert "20 coins" not in text(summary) + text(rules)
    assert "Offering a property" not in text(summary) + " ".join(labels(rules))
    for rule in rules.panel.rules:
        click(rules, str(rule.title), "Watch it")
        settle(rules.panel)
        assert rules.panel.table.state.published

    click(box, "Rules with a seller")
    assert game.panel.match.state is begun


def test_side_by_side_the_same_bids_buy_the_same_cards_at_other_prices():
    seller, published = (one_round(edition)[-1].state.summary() for edition in (SELLER, PUBLISHED))
    assert seller["properties"] == published["properties"] == [[12], [5], [28]]
    assert (seller["coins"], published["coins"]) == ([24, 21, 15], [16, 17, 13])
    assert {"coins +4", "coins -2"} <= set(rx.lab("for_sale", "editions").still().labels())


def test_the_board_shows_who_passed_and_where_the_coins_go():
    state = after(rk.start("for_sale"), f"{DEAL}, offer 28, bid 2, bid 5, pass")
    board = kit_for("for_sale").board
    assert {"passed", "outbid", "highest bid"} <= set(board(Moment(state.view(0))).labels())
    paid = events_of(state, "pass")[1]
    scene = board(Moment(paid.view(0), detail=paid.detail))
    assert {"paid Ana 5", "25 coins", "15 coins"} <= set(scene.labels())
    assert paid.state.seller == 0  # the tag moves on only after Ana has been paid
    assert scene.pieces[-1].source[0] > scene.pieces[-1].x  # from Cy's column to Ana's


@pytest.mark.parametrize("number", range(len(VARIANTS)))
def test_the_odds_panel_answers_all_through_the_last_round_of_buying(number):
    events = [event for node in walk("for_sale", number).line() for event in node.events]
    last = [e for e in events if e.state.phase == "buy" and e.state.round_number == e.state.rounds]
    panels = [kit_for("for_sale").odds(Moment(event.view(0))) for event in last]
    assert any(panels)


def test_the_labs_show_the_exact_figures_and_explain_bad_input():
    worth = rx.lab("for_sale", "worth")
    first = Fraction(19, 29) * Fraction(18, 28) * Fraction(17, 27)
    assert f"Chance {float(first):.1%}" in text(worth)
    worth.rivals[0].value = "۲۷, 28 29 30"
    expected = odds.expected_cheque(20, [[27, 28, 29, 30], [], []], 4)
    assert f"earns a cheque of {float(expected):.1f}" in text(worth)
    worth.gone.value = "15 15 15"
    assert "The 15 is used 3 times here" in text(worth)

    cheques = rx.lab("for_sale", "cheques")
    cheques.gone.value = "15 15"
    assert list(cheques.highest.y) == [
        float(odds.cheque_at_rank(1, 4, [15, 15]).get(n, 0)) for n in range(16)
    ]

    sale = rx.lab("for_sale", "sale")
    sale.count.value = 3
    assert "28 75.0% 25.0% 0.0% 13.2" in text(sale)
    sale.mine.value = "six"
    assert "a property must be a whole number from 1 to 30, not “six”" in text(sale)


def test_more_games_narrow_the_overbidding_band(monkeypatch):
    monkeypatch.setattr("rules_explorer.games.for_sale.lab.BATCH", 12)
    lab = rx.lab("for_sale", "overbidding")
    before = lab.band.y[1] - lab.band.y[0]
    click(lab, "Play 12 more games of each", "Play 12 more games of each")
    assert "Each point is 36 whole games" in text(lab)
    assert all(lab.band.y[1] - lab.band.y[0] < before)
