"""The labs' stories, the pictures in the odds panel, and the lessons' pointers."""

import re
from itertools import product
from xml.etree import ElementTree

import pytest

import rules_explorer as rx
import rules_kernel as rk
from rules_explorer.drawing import svg
from rules_explorer.drawing.scene import Label, Piece, Scene, bounds
from rules_explorer.drawing.spotlight import area_of
from rules_explorer.explorer.kit import Moment, kit_for
from rules_explorer.games.for_sale import story as for_sale_story
from rules_kernel.rulebook import split_moves
from tests.support.driving import click, give_room, labels, markup, press, read_in, settle, text
from tests.support.games import every_game, positions
from tests.support.scenes import check_scene
from tests.support.stories import act, finish, read_through, slide, tap
from tests.support.tab import Browser

STORIES = "fire", "for_sale", "plague", "rummikub"


@pytest.fixture(autouse=True)
def _short_curves(monkeypatch):
    monkeypatch.setattr(for_sale_story, "AUCTIONS", 20)
    yield
    for_sale_story.long_run_gain.cache_clear()


def told(story):
    return story.view.line.film["told"]


def hundred(game="fire"):
    story = rx.lab(game, "story")
    act(story, labels(story)[-1], "Try a hundred")
    return story


@pytest.mark.parametrize(("game", "width"), list(product(STORIES, (374, 800))))
def test_one_button_leads_through_a_story_which_fits_its_space_and_speaks_persian(game, width):
    with read_in("fa"):
        story = rx.lab(game, "story")
        story.view.receive({"type": "room", "width": width, "lacks": False})
        assert len(story.dials.children) == 1
        for _step in read_through(story):
            scene = story.still()
            check_scene(scene)
            assert not re.search(
                "[A-Za-z]{2}", " ".join([*scene.labels(), text(story), told(story)])
            )
            for piece in scene.pieces:
                assert 0 <= piece.x <= scene.width
                assert 0 <= piece.y <= scene.height, piece.id
                for shape in (shape for shape in piece.shapes if not isinstance(shape, Label)):
                    assert piece.y + piece.scale * bounds(shape)[3] <= scene.height + 1, piece.id
    assert (scene.width == 720) == (width == 800)
    assert all(chapter.is_told() for chapter in story.chapters)


def test_the_piles_add_up_and_keep_the_round_that_was_watched():
    story = rx.lab("fire", "story")
    act(story, "Play one round")
    (first,) = story.chapter.trials
    act(story, "Try a hundred")
    trials = story.chapter.trials
    wins = sum(max(sum(turn) * (0 not in turn) for turn in it.detail) >= 150 for it in trials)
    assert (len(trials), trials[0]) == (100, first)
    assert f"Won: {wins}\nLost: {100 - wins}" in told(story)
    assert {f"+{150 * wins:,} chips", f"−{150 * (100 - wins):,} chips"} <= set(
        story.still().labels()
    )
    assert f"On average +{1.5 * (2 * wins - 100):.0f} a round" in told(story)


def test_a_higher_bet_meets_the_same_luck_and_so_never_wins_a_round_that_a_lower_one_lost():
    story, wins = hundred(), []
    for bet in 50, 150, 250:
        slide(story, bet)
        wins.append({n for n, trial in enumerate(story.chapter.trials) if trial.good})
    assert wins[0] > wins[1] > wins[2]


@pytest.mark.parametrize("game", STORIES)
def test_any_token_can_be_tapped_and_a_key_steps_through_its_pile(game):
    story = hundred(game)
    chapter = story.chapter
    for number in 7, 58, 99:
        pile = "good" if chapter.trials[number].good else "bad"
        tap(story, pile, chapter.piles.spots[number])
        assert chapter.watched == number
        assert any(cue.delay for cue in story.view.film.cues.values())
    tap(story, "bad")
    assert chapter.watched == [trial.good for trial in chapter.trials].index(False)


def test_dots_scatter_round_the_exact_curve_whose_peak_is_named():
    story = rx.lab("fire", "story")
    act(story, "2 Every bet", "Try 150 a hundred times")
    for bet in 60, 240:
        tap(story, "plot", story.chapter.plot.at(bet + 3, 0))
    assert [bet for bet, _gain in story.chapter.dots] == [150, 60, 240]
    assert story.dials.children[0].value == 240
    act(story, "Try all the rest", "Show the exact curve")
    assert len(story.chapter.dots) == 30
    assert all(
        abs(gain - story.chapter.curve[bet]) < 0.35 * bet for bet, gain in story.chapter.dots
    )
    assert "Best: bet 120, gain +78" in told(story)


def test_the_curve_follows_the_others_and_jumps_at_their_bet():
    story = rx.lab("fire", "story")
    act(story, "3 The others")
    unhelped = dict(story.chapter.curve)
    slide(story, 150)
    helped = dict(story.chapter.curve)
    assert helped[150] == pytest.approx(story.chapter.pale[150]) != unhelped[150]
    act(story, "Add double pay")
    slide(story, 130, number=1)
    doubled = story.chapter.curve
    assert doubled[120] == helped[120]
    assert doubled[130] > helped[130] + 90


def test_games_fill_in_and_a_reckless_bet_ruins():
    story = rx.lab("fire", "story")
    click(story, "4 Whole games", "Play a hundred games")
    alarm = story.view.line.film["alarm"]
    for _twice in range(2):  # as from two open pages
        story.view.receive({"type": "tick", "alarm": alarm})
    assert len(story.chapter.games) == 10
    counts = {}
    for bet in 100, 300:
        slide(story, bet)
        counts[bet] = [int(n) for n in re.findall(r": (\d+)", told(story))]
    (_won, _ruined, won, ruined), (*_timid, reckless_won, reckless_ruined) = counts.values()
    assert won > 70 > reckless_won
    assert ruined < 15 < reckless_ruined


def test_a_look_is_sent_once_unless_a_page_lacks_it():
    story = rx.lab("fire", "story")
    whole = len(str(story.view.line.film["looks"]))
    slide(story, 160)
    assert len(str(story.view.line.film["looks"])) < whole / 3
    story.view.receive({"type": "room", "width": 800, "lacks": True})
    assert None not in story.view.line.film["looks"].values()


def test_a_typed_value_is_made_legal_and_a_late_tap_does_nothing():
    story = rx.lab("fire", "story")
    slide(story, 123)
    tap(story, "good", (1, 1))
    assert (story.dials.children[0].value, story.chapter.trials) == (120, [])


def test_a_story_comes_back_at_its_chapter():
    browser = Browser()
    act(browser.open(rx.lab, "for_sale", "story"), "3 The others")
    finish(again := browser.open(rx.lab, "for_sale", "story", edition="published"))
    assert again.steps.value == 2
    assert len(again.chapter.curve) == 15


def test_words_stay_text_in_a_picture():
    scene = Scene(9, 9, [Piece("name", 0, 0, (Label(0, 0, "<img>&", "#000000"),))])
    picture = ElementTree.fromstring(svg.still(scene, '"<b>'))
    assert ("".join(picture.itertext()), picture.get("aria-label")) == ("<img>&", '"<b>')


def test_the_odds_picture_the_bet_under_the_finger():
    view, wins = rx.explore("fire", seed=1, show="odds"), []
    for chip in 50, 100:
        press(view, f"chip {chip}")
        wins.append(int(re.search(r"Won: (\d+)", text(view))[1]))
    assert "A bet of 150, in a hundred such rounds" in text(view)
    assert wins[0] > 90 > 50 > wins[1]
    press(view, "bet")
    assert "<svg" not in markup(view)


@pytest.mark.parametrize("edition", ["auctioneer", "published"])
def test_the_odds_picture_the_bid_under_the_finger(edition):
    view = rx.explore(for_sale_story.auction(edition), study=True, show="odds")
    assert "A bid of 1 for the 29" in text(view)
    assert "Outbid: 100" in text(view)
    press(view, "all")
    assert "Got it: 100" in text(view)
    assert "Average gain: −" in text(view)
    press(view, "more")  # past the purse
    assert "<svg" not in markup(view)


@pytest.mark.parametrize("game", ["fire", "for_sale"])
def test_a_picture_can_be_drawn_from_one_seats_view_of_any_position(game):
    states = [s for n in (0, 1) for s in positions(game, n) if s.turn not in (None, rk.CHANCE)]
    films = [kit_for(game).preview(Moment(s.view(s.turn), can_move=True)) for s in states]
    for film in filter(None, films):
        check_scene(film.scene())
    assert sum(map(bool, films)) > 2


@pytest.mark.parametrize(
    ("game", "options"),
    [*((game, {}) for game in (*STORIES, "chaos")), ("for_sale", {"edition": "published"})],
)
@pytest.mark.parametrize("width", [374, 800])
def test_every_pointer_finds_its_component(game, options, width):
    view = rx.tasks(game, **options)
    give_room(view, width, 440)
    for number, task in enumerate(view.tasks):
        view.act(view.begin)(number)
        for patterns in *(pointer.at for pointer in task.tour), task.lit:
            for pattern in patterns:
                area = area_of(view.stage.scene, [pattern])
                assert area, (str(task.title), pattern)
                assert area.width * area.height < 0.7 * view.space.width * view.space.height


@every_game
def test_a_lesson_states_its_goal_first_and_ends_with_a_button_to_play(game):
    view = rx.tasks(game)
    assert view.said().startswith("Your goal: ")
    for pointer in view.tasks[0].tour:
        assert str(pointer.says) in view.said()
        assert view.stage.scene.pieces[-1].id == "pointer"
        click(view, "Continue")
    assert str(view.tasks[0].scene.caption) in view.said()
    for number, task in enumerate(view.tasks):
        view.act(view.begin)(number)
        for move in split_moves(task.solution):
            assert "rx-way" not in markup(view)
            view.act(view.table.play)(move)
            settle(view)
        assert view.stage.scene.pieces[-1].id != "pointer"
    assert f'data-to="{game}_play.ipynb"' in markup(view)


def test_a_press_on_the_board_ends_the_tour_for_good():
    view = rx.tasks("fire")
    press(view, "draw", "stop")
    click(view, "Try again")
    assert "Draw coals until" in view.said()


@pytest.mark.parametrize(("bot", "mood"), [("Blue", "rx-bad"), ("Red", "rx-good"), ("", "rx-good")])
def test_a_loss_does_not_look_like_a_win(bot, mood):
    match = rk.Match(rk.games()["chaos"].set_scene(kit_for("chaos").tasks[-1].scene))
    match.play("place c3")  # Blue's last piece
    view = rx.explore(match, bots={bot: "simple"} if bot else {})
    assert mood in view.banner.value
    assert ("You lost" in view.said()) == (mood == "rx-bad")
