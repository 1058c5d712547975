"""The story of a lead: is the highest red safe, and how does that depend on your other reds?"""

from functools import cache
from random import Random

from rules_explorer.drawing import art
from rules_explorer.drawing.film import Cue
from rules_explorer.drawing.piles import BAD, GOOD, Pile
from rules_explorer.drawing.plots import Axis
from rules_explorer.drawing.scene import Area, Piece, Rectangle, Shape
from rules_explorer.games.plague import art as cards
from rules_explorer.learn.story.chapter import Dial
from rules_explorer.learn.story.curves import DotsThenACurve, Worth
from rules_explorer.learn.story.panel import Story
from rules_explorer.learn.story.trials import Gamble, OneThenAHundred, Replay, Trial
from rules_kernel import start
from rules_kernel.plague.analysis import leads
from rules_kernel.plague.pieces import BLUE, RED, Cards
from rules_kernel.plague.rules import Plague
from rules_kernel.text import _, pgettext, shown_name

RIVALS = "Ben", "Cy", "Dara"
HELD = range(1, 9)
SECONDS_A_HAND = 0.6


@cache
def deck() -> Cards:
    state = start("plague")
    assert isinstance(state, Plague)
    return state.deck.cards


def one_deal(held: int, seed: int) -> Trial:
    hands = leads.deal(deck(), RED, held, Random(seed))
    is_safe = not any(leads.could_overtake(hand, RED) for hand in hands[1:])
    return Trial(is_safe, is_safe, hands)


def _token(suit: str) -> tuple[Shape, ...]:
    return Rectangle(-8, -9.5, 16, 19, cards.FACES[suit], 3, art.INK), *cards.sign(suit, 0, 0, 6.5)


def replay_deal(replay: Replay) -> float:
    film, area, trial = replay.film, replay.area, replay.trial
    reds = [card for card in deck() if card.suit == RED]
    hands: list[Cards] = trial.detail if trial else [tuple(reds[-replay.value :]), (), (), ()]
    rows = Area(area.x, area.y, area.width, 136)
    if not film.space.upright:
        rows = Area(area.x, area.y + 128, area.width, 244)
        film.add(Piece("lead", area.x + 80, area.y + 60, cards.face(reds[-1]), 1.2))
        film.add(Piece("cycle", area.right - 100, area.y + 62, cards.cycle(RED, worded=True)))
    height = rows.height / len(hands)
    for seat, hand in enumerate(hands):
        _hand(replay, Area(rows.x, rows.y + height * seat, rows.width, height - 3), seat, hand)
    clock = replay.pace * SECONDS_A_HAND * len(hands)
    if trial:
        threats = [n for n, hand in enumerate(hands[1:]) if leads.could_overtake(hand, RED)]
        verdict = _("Nobody can overtake you")
        if threats:
            verdict = _("{name} has no red, and has blue", name=RIVALS[threats[0]])
        words = film.label(verdict, area.width, GOOD if trial.good else BAD, True)
        film.write(f"{replay.take} verdict", (area.middle[0], area.bottom - 11), words, Cue(clock))
        film.told.append(verdict)
    return clock


def _hand(replay: Replay, row: Area, seat: int, hand: Cards) -> None:
    film, y, delay = replay.film, row.middle[1], replay.pace * SECONDS_A_HAND * seat
    film.add(Piece(f"row {seat}", 0, 0, (Rectangle(*row, art.PANEL, 7),)))
    name = shown_name(RIVALS[seat - 1]) if seat else pgettext("seat", "You")
    film.write(f"name {seat}", (row.x + 28, y), film.label(name, 50))
    scale, pitch = 0.9 if film.space.upright else 1.5, (row.width - 62) / leads.SIZE
    for place in range(leads.SIZE):
        x = row.x + 58 + pitch * (place + 0.5)
        film.add(Piece(f"back {seat} {place}", x, y, cards.SMALL_BACK, scale))
        if place < len(hand):
            face = Piece(f"{replay.take} {seat} {place}", x, y, cards.small(hand[place]), scale)
            film.add(face, Cue(delay + replay.pace * 0.04 * place))
    if leads.could_overtake(hand, RED):
        ring = Piece(f"{replay.take} threat {seat}", 0, 0, (Rectangle(*row, "", 7, BAD, 2.5),))
        film.add(ring, Cue(delay + replay.pace * SECONDS_A_HAND))


def story() -> Story:
    lead = Gamble(
        dial=Dial(_("Your reds"), HELD, 5),
        play=one_deal,
        replay=replay_deal,
        piles=(Pile(_("Safe: {count}"), _token(RED)), Pile(_("In danger: {count}"), _token(BLUE))),
        average=lambda share: _("Safe in {share:.0%} of deals", share=share),
    )
    one = OneThenAHundred(
        title=_("One lead"),
        gamble=lead,
        asks=(
            _("You lead the highest red. Can anyone overtake it?"),
            _("A rival can, if they have no red to follow with, and hold blue, which beats red."),
        ),
        once=_("Deal once"),
        lesson=_("The share of safe deals is close to your true chance."),
    )
    worth = Worth(
        across=Axis(_("Reds in your hand"), range(HELD.stop + 1)),
        up=Axis(_("Chance that your lead is safe"), (0, 0.25, 0.5, 0.75, 1), "{:.0%}".format),
        at=cache(lambda held: float(leads.chance_of_safety(deck(), RED, held))),
    )
    every = DotsThenACurve(
        title=_("Every hand"),
        gamble=lead,
        worth=worth,
        asks=(
            _("Is it safer to hold many reds, or few?"),
            _("Deal a hundred times. The share of safe deals leaves a dot on the chart."),
        ),
        reveal=_("Show the exact curve"),
        lesson=(
            _("The more reds you hold, the less safe your best red is."),
            _("Each red in your hand is one that a rival cannot have. So count the cards."),
        ),
    )
    return Story("plague", [one, every])
