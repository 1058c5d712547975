"""Questions on cards, clues, ranks and matches, for lessons 5 to 7."""

from fractions import Fraction
from math import comb, sqrt

from rules_explorer.course.model import advice
from rules_explorer.course.model.answers import Sense, Unit
from rules_explorer.course.model.kinds.exercise import Exercise
from rules_explorer.course.model.numbers import rounded
from rules_explorer.course.model.prose import maths
from rules_kernel.for_sale.odds import rank_chances
from rules_kernel.for_sale.pieces import PROPERTIES
from rules_kernel.stats import chances
from rules_kernel.text import _

MARGIN = "2 × √(p × (1 − p) ÷ n)"
OTHERS = len(PROPERTIES) - 1


def hidden_red(id: str, hand: int, reds: int, players: int) -> Exercise:
    left = hand * (players - 1)
    return Exercise(
        id,
        _(
            "{players} rivals hold {hand} cards each, and {reds} of all those cards are red. Ben "
            "shows that he has no red. What is the chance that Cy, another rival, has at least "
            "one?",
            players=players,
            hand=hand,
            reds=reds,
        ),
        answer=1 - chances.without_replacement(hand, reds, left).get(0, Fraction(0)),
        working=maths(
            "1 − " + " × ".join(f"{max(0, left - reds - n)}/{left - n}" for n in range(hand))
        ),
        hints=[
            _("Put aside Ben's cards, none of them red. What is left?"),
            _("Find the chance that none of Cy's cards is red, and take it from 1."),
        ],
        mistakes={
            1 - chances.without_replacement(hand, reds, left + hand)[0]: advice.IGNORES_THE_CLUE,
            1 - Fraction(left - reds, left) ** hand: advice.CARD_GOES_BACK,
        },
        like="hidden red",
    )


def bayes(id: str, prior: int, if_so: int, if_not: int) -> Exercise:
    """The three chances are in per cent."""
    with_one, without = prior * if_so / 100, (100 - prior) * if_not / 100
    return Exercise(
        id,
        _(
            "Suppose that Dara holds a penalty card in {prior}% of deals. When she does, she grins "
            "{if_so}% of the time. When she does not, she still grins {if_not}% of the time. She "
            "grins. What is the chance that she holds one?",
            prior=prior,
            if_so=if_so,
            if_not=if_not,
        ),
        answer=chances.after_evidence(
            *(Fraction(percent, 100) for percent in (prior, if_so, if_not))
        ),
        working=_(
            "Of 100 deals, {with_one:g} are a penalty and a grin, and {without:g} a grin without "
            "one: {sum}.",
            with_one=with_one,
            without=without,
            sum=f"{with_one:g} ÷ {with_one + without:g}",
        ),
        hints=[
            _("In 100 deals, how many give a penalty and a grin? No penalty and a grin?"),
            _("Of all the grins, what share come with a penalty?"),
        ],
        mistakes={
            Fraction(if_so, 100): advice.BACKWARDS,
            Fraction(prior, 100): _("That was the chance before she grinned."),
            Fraction(if_so, if_so + if_not): _(
                "That treats penalty and no penalty as equally common."
            ),
            Fraction(prior * if_so, 100**2): _(
                "That is a penalty and a grin. Divide by all the grins."
            ),
        },
        like="bayes",
    )


def beats_all(id: str, card: int, rivals: int) -> Exercise:
    one_rival = Fraction(card - 1, OTHERS)
    return Exercise(
        id,
        _(
            "Properties are numbered 1 to {last}. You hold {card}, and {rivals} rivals each hold "
            "one of the others, at random. What is the chance that yours is the highest?",
            last=len(PROPERTIES),
            card=card,
            rivals=rivals,
        ),
        answer=rank_chances(card, [[]] * rivals, each=1).get(1, Fraction(0)),
        working=maths(" × ".join(f"{max(0, card - 1 - n)}/{OTHERS - n}" for n in range(rivals))),
        hints=[
            _("All of their properties must be lower."),
            _("After each rival, one fewer low property is left."),
        ],
        mistakes={
            one_rival**rivals: advice.SAME_PROPERTY,
            one_rival: advice.ONE_RIVAL,
            Fraction(1, rivals + 1): advice.RANKS_ARE_UNEQUAL,
        },
        like="beats all",
    )


def expected_rank(id: str, card: int, rivals: int) -> Exercise:
    rank, above = chances.mean(rank_chances(card, [[]] * rivals, each=1)), len(PROPERTIES) - card
    return Exercise(
        id,
        _(
            "Properties are numbered 1 to {last}. You hold {card}, and {rivals} rivals each hold "
            "one of the others, at random. The highest has rank 1. What is your expected rank?",
            last=len(PROPERTIES),
            card=card,
            rivals=rivals,
        ),
        answer=rank,
        working=_(
            "{sum}. Expected values add, even though the cards are dependent.",
            sum=f"1 + {rivals} × {above}/{OTHERS}",
        ),
        hints=[
            _("What is the chance that one rival beats you?"),
            _("On average, how many of them do?"),
        ],
        mistakes={Fraction(rivals + 2, 2): advice.RANKS_ARE_UNEQUAL, rank - 1: advice.ADD_ONE},
        carried=[1 + rivals * rounded(Fraction(above, OTHERS), 3)],
        places=2,
        unit=Unit.AMOUNT,
        like="expected rank",
    )


def by_luck(id: str, wins: int, games: int) -> Exercise:
    scores = chances.with_replacement(games, Fraction(1, 2))
    lucky = chances.chance_that(lambda score: score >= wins, scores)
    ways = " + ".join(str(comb(games, score)) for score in range(wins, games + 1))
    return Exercise(
        id,
        _(
            "Two equal bots play {games} games. The numbers of ways for Blue to win 0, 1, 2 and so "
            "on are {ways}. What is the chance that Blue wins **{wins} or more** by luck alone?",
            games=games,
            wins=wins,
            ways=[comb(games, score) for score in scores],
        ),
        answer=lucky,
        working=maths(f"({ways}) ÷ {2**games}"),
        hints=[_("Which scores count?"), _("Add their ways, and divide by all the ways.")],
        mistakes={
            scores[wins]: advice.EXACTLY,
            Fraction(games + 1 - wins, games + 1): advice.SCORES_ARE_UNEQUAL,
            lucky - scores[wins]: advice.OR_MORE,
        },
        like="by luck",
    )


def margin(id: str, wins: int, games: int) -> Exercise:
    share = wins / games
    variance = share * (1 - share) / games
    return Exercise(
        id,
        _(
            "A bot wins {wins} of {games} games. What is the margin of error, {formula}, as a "
            "decimal?",
            wins=wins,
            games=games,
            formula=MARGIN,
        ),
        answer=2 * sqrt(variance),
        working=maths(f"2 × √({share:.4g} × {1 - share:.4g} ÷ {games})"),
        hints=[
            _("Here p is the share of wins, and n the number of games."),
            _("Work out the bracket, take its root, and double it."),
        ],
        mistakes={sqrt(variance): advice.DOUBLE_IT, 2 * variance: advice.TAKE_THE_ROOT},
        places=3,
        unit=Unit.AMOUNT,
        sense=Sense.SPREAD,
        like="margin",
    )
