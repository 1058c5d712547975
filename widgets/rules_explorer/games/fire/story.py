"""The story of a bet: one round, a hundred, every bet, the others, whole games, and stopping."""

from functools import cache, lru_cache
from random import Random

from rules_explorer.drawing.film import signed
from rules_explorer.drawing.plots import Axis
from rules_explorer.games.fire import pictures
from rules_explorer.learn.story.chapter import Chapter, Dial
from rules_explorer.learn.story.curves import DotsThenACurve, MovingCurve, Twist, Worth
from rules_explorer.learn.story.panel import Story
from rules_explorer.learn.story.purses import Lane, Purse, Race
from rules_explorer.learn.story.trials import Gamble, OneThenAHundred, Trial
from rules_kernel import start
from rules_kernel.fire import odds, wagers
from rules_kernel.fire.analysis import turns
from rules_kernel.fire.pieces import FULL_OVEN, LOWEST_SPACE_ENDS
from rules_kernel.fire.rules import Fire, gain, haul_of
from rules_kernel.text import _

PLAYERS = "Ana", "Ben", "Cy"
AMOUNTS = range(10, 301, 10)
ROUNDS = 20_000  # behind a curve that has no formula
THIRD_BET = 80  # in whole games
BETS = Axis(_("Your bet"), range(0, 301, 50))
GAINS = Axis(_("Average gain in a round"), range(-150, 151, 50), signed)
BEST_BET = _("Best: bet {value}, gain {worth}")


@lru_cache(maxsize=200)
def _coals(seed: int) -> tuple[int, ...]:
    return tuple(turns.draws(Random(f"coals {seed}")))


def one_round(bet: int, seed: int) -> Trial:
    """Everyone draws for this bet, and it is not doubled."""
    coals = iter(_coals(seed))
    drawn = [turns.turn(coals, bet) for _player in PLAYERS]
    change = gain(bet, max(map(haul_of, drawn)), bet, double_pay=False)
    return Trial(change > 0, change, drawn)


def exact_gain(bet: int) -> float:
    return bet * (2 * odds.someone_reaches(bet, len(PLAYERS)) - 1)


@cache
def _reaches(others_stop: int | None) -> wagers.Numbers:
    return wagers.reaches(FULL_OVEN, [None, others_stop, others_stop], ROUNDS)


def gain_among_others(bet: float, others_stop: int | None = None, highest: int = 0) -> float:
    return wagers.Prospects(_reaches(others_stop), highest or float("inf")).gain(bet)


@cache
def _opening(first: str) -> Fire:
    state = start("fire", PLAYERS, setup={"first": first})
    assert isinstance(state, Fire)
    return state


def one_game(timid: int, bold: int, seed: int) -> list[Purse]:
    opening = _opening(PLAYERS[seed % len(PLAYERS)])
    chips = wagers.purses(opening, (timid, bold, THIRD_BET), Random(f"game {seed}"))
    purses = []
    for own in list(zip(*chips, strict=True))[:2]:
        won = own[-1] == max(chips[-1])
        ruins = [number for number, left in enumerate(own) if left <= LOWEST_SPACE_ENDS]
        purses.append(Purse(own, won, None if won else min(ruins, default=None)))
    return purses


def one_turn(stop_at: int, seed: int) -> Trial:
    coals = turns.turn(_coals(seed), stop_at)
    return Trial(haul_of(coals) > 0, haul_of(coals), coals)


def story() -> Story:
    return Story("fire", [*_betting(), _others(), _whole_games(), *_stopping()])


def _betting() -> list[Chapter]:
    bet = Gamble(
        dial=Dial(_("Your bet"), AMOUNTS, 150),
        play=one_round,
        replay=pictures.replay_round,
        piles=pictures.BET_PILES,
        average=pictures.average_gain,
        total=lambda chips: _("{chips} chips", chips=signed(chips)),
    )
    one = OneThenAHundred(
        title=_("One bet"),
        gamble=bet,
        asks=(
            _("What is your bet worth?"),
            _(
                "It wins if anyone draws coals worth that much before a devil comes. "
                "Here all three of you go for it, and double pay is left out."
            ),
        ),
        once=_("Play one round"),
        lesson=_("The average of many rounds is what a bet is worth."),
    )
    every = DotsThenACurve(
        title=_("Every bet"),
        gamble=bet,
        worth=Worth(across=BETS, up=GAINS, at=exact_gain, best=BEST_BET),
        asks=(
            _("Which bet gains most?"),
            _("Try a bet a hundred times. Its average gain leaves a dot on the chart."),
        ),
        reveal=_("Show the exact curve"),
        lesson=(
            _("The best bet is neither the safest nor the largest."),
            _("A small bet wins often and pays little. A large bet loses too often."),
        ),
    )
    return [one, every]


def _others() -> Chapter:
    stopping = Twist(
        Dial(_("They stop at"), AMOUNTS, 60),
        _("The others"),
        (
            _("The others do not have to help you."),
            _(
                "Choose the haul at which Ben and Cy stop, and watch your best bet move. "
                "These curves are simulated from {rounds:,} rounds.",
                rounds=ROUNDS,
            ),
        ),
    )
    doubling = Twist(
        Dial(_("Their top bet"), AMOUNTS, 100),
        _("Add double pay"),
        (
            _("The highest bet is paid double."),
            _("So the curve jumps where your bet catches up with theirs. Move their bet."),
        ),
        jump=_("Double from here"),
    )
    up = GAINS._replace(ticks=range(-200, 301, 100))
    return MovingCurve(
        title=_("The others"),
        values=AMOUNTS,
        worth=Worth(across=BETS, up=up, at=gain_among_others, batch=len(AMOUNTS), best=BEST_BET),
        twists=[stopping, doubling],
        names=(_("Now"), _("When all went for your bet")),
    )


def _whole_games() -> Chapter:
    timid = Lane(_("Timid Ana bets {value}"), Dial(_("Timid bet"), range(10, 101, 10), 50))
    bold = Lane(_("Bold Ben bets {value}"), Dial(_("Bold bet"), range(100, 301, 10), 150))
    return Race(
        title=_("Whole games"),
        lanes=(timid, bold),
        play=one_game,
        across=Axis(_("Round"), range(0, 25, 4)),
        ticks=range(0, 2001, 400),
        goal=_opening("Ana").goal,
        counts=(_("● Won: {count}"), _("× Ruined: {count}")),
        asks=(
            _("Timid or bold: who reaches 1600 first?"),
            _(
                "Ana and Ben make the same bet in every round, and draw for it. "
                "Cy plays too, and bets {bet}. All the rules count now.",
                bet=THIRD_BET,
            ),
        ),
        lesson=(
            _("Each line is one purse in one game."),
            _(
                "A ruined purse fell to {chips} chips or fewer, and did not come back to win. "
                "How bold is too bold?",
                chips=LOWEST_SPACE_ENDS,
            ),
        ),
    )


def _stopping() -> list[Chapter]:
    stop = Gamble(
        dial=Dial(_("Stop at"), AMOUNTS, 60),
        play=one_turn,
        replay=pictures.replay_turn,
        piles=pictures.HAUL_PILES,
        average=lambda haul: _("Average haul: {haul:.0f}", haul=haul),
        total=lambda haul: _("{haul:,} in all", haul=haul),
    )
    one = OneThenAHundred(
        title=_("One turn"),
        gamble=stop,
        asks=(
            _("When should you stop drawing?"),
            _("Forget the bets now. Choose a haul, and draw until you have it or meet a devil."),
        ),
        once=_("Play one turn"),
        lesson=_("A burnt haul counts as 0, and pulls the average down."),
    )
    worth = Worth(
        across=Axis(_("Stop at"), BETS.ticks),
        up=Axis(_("Average haul"), range(0, 101, 20), "{:.0f}".format),
        at=cache(lambda haul: float(odds.expected_haul(haul))),
        best=_("Best: stop at {value}, keep {worth}"),
    )
    every = DotsThenACurve(
        title=_("When to stop"),
        gamble=stop,
        worth=worth,
        asks=(
            _("Where should you stop, to keep most?"),
            _("Try one place to stop a hundred times. Its average haul leaves a dot on the chart."),
        ),
        reveal=_("Show the exact curve"),
        lesson=(
            _("From a full oven, stop at about {haul}.", haul=round(odds.best_stop(), -1)),
            _("Past that, a devil burns more than a coal adds. The top of the curve is flat."),
        ),
    )
    return [one, every]
