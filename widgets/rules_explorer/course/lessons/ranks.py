"""Lesson 6."""

from dataclasses import replace
from fractions import Fraction
from functools import partial

from rules_explorer.course.bank import others as bank
from rules_explorer.course.content import figures
from rules_explorer.course.content.experiments import Rank
from rules_explorer.course.lessons.common import closing, timing, trying
from rules_explorer.course.model.advice import LIKELIEST, UNWEIGHTED
from rules_explorer.course.model.answers import Unit
from rules_explorer.course.model.kinds.exercise import Exercise
from rules_explorer.course.model.kinds.explain import Explain
from rules_explorer.course.model.kinds.guess import Guess
from rules_explorer.course.model.lesson import Lesson, Plan, RealGame
from rules_explorer.course.model.numbers import decimal, rounded
from rules_explorer.course.model.prose import DataTable, Figure, Further, Prose, maths
from rules_kernel.for_sale import odds
from rules_kernel.for_sale.pieces import PROPERTIES
from rules_kernel.stats.chances import Chances, mean, without_replacement
from rules_kernel.text import _

LOW, MINE, HIGH = map(int, Rank().rules)
OTHERS, BELOW, TRIALS = len(PROPERTIES) - 1, MINE - 1, Rank.wanted
RANKS = {card: Rank().exact(str(card)) for card in (LOW, MINE, HIGH)}
# Students work from the table as printed, so the answers do too.
PRINTED = {card: {r: rounded(p, 3) for r, p in RANKS[card].items()} for card in (LOW, HIGH)}
CHEQUES, CLOSE_CHEQUES = (15, 8, 5, 0), (9, 8, 8, 7)
RIVALS = [[12, 25], [3, 18], [22, 9]]


def earns(ranks: Chances, cheques: tuple[int, ...] = CHEQUES) -> Fraction:
    return sum((cheques[rank - 1] * chance for rank, chance in ranks.items()), Fraction(0))


def cheque_exercise(id: str, card: int) -> Exercise:
    ranks = PRINTED[card]
    return Exercise(
        id,
        _("What is the expected cheque for **property {card}**?", card=card),
        answer=earns(ranks),
        working=maths(
            " + ".join(f"{CHEQUES[rank - 1]} × {decimal(p)}" for rank, p in ranks.items())
        ),
        hints=[
            _("Use the row for property {card}.", card=card),
            _("Multiply each rank's chance by its cheque, and add."),
        ],
        mistakes={
            Fraction(sum(CHEQUES), len(CHEQUES)): UNWEIGHTED,
            CHEQUES[max(ranks, key=ranks.__getitem__) - 1]: LIKELIEST,
        },
        places=1,
        unit=Unit.AMOUNT,
    )


TOP = replace(
    bank.beats_all("6b", MINE, 3),
    question=_("What is the chance that your {card} beats **all three** rivals?", card=MINE),
)
BEST, WORST = earns(PRINTED[HIGH]), earns(PRINTED[LOW])

LESSON = Lesson(
    number=6,
    title=_("Ranks and auctions"),
    aims=[
        _("find the chance of each rank in a group"),
        _("turn chances of ranks into an expected payout"),
        _("decide how much a thing is worth bidding"),
    ],
    experiment=Rank(),
    on_paper=_(
        "Keep one property, and shuffle the other {others}. Turn up three, tally your rank (1 if "
        "yours is the highest), and put them back. Do it {trials} times with each of {cards}.",
        others=OTHERS,
        trials=TRIALS,
        cards=[LOW, MINE, HIGH],
    ),
    parts=[
        Prose(
            "story",
            _(
                "## The question\nIn *For Sale* you buy properties, numbered 1 to {last}, and "
                "later sell them. In a sale, everyone reveals one property at the same time. The "
                "highest has **rank 1** and takes the best cheque, the next takes the second "
                "best, and so on.\n\nYou hold **property {card}**, and have three rivals. Suppose "
                "that their properties are a random three of the other {others}.",
                last=len(PROPERTIES),
                card=MINE,
                others=OTHERS,
            ),
        ),
        Guess(
            "6guess",
            _("What is the chance that your {card} is the highest of the four?", card=MINE),
            exercise=TOP,
        ),
        *trying(
            _("Sell each of three properties {trials} times.", trials=TRIALS),
            _(
                "Which rank came up most often for property {card}? Is that what you expected?",
                card=MINE,
            ),
            _(
                "Is property {card} twice as likely to come first as property {low}? Which "
                "property suffers most from more rivals?",
                card=MINE,
                low=LOW,
            ),
        ),
        Exercise(
            "6a",
            _("What is the chance that your {card} beats **one** rival?", card=MINE),
            answer=without_replacement(1, BELOW, OTHERS)[1],
            working=_(
                "{below} of the other {others} properties are lower.", below=BELOW, others=OTHERS
            ),
            hints=[
                _("Which properties could the rival hold?"),
                _("How many of those are lower than yours?"),
            ],
            mistakes={
                Fraction(MINE, len(PROPERTIES)): _("The rival cannot hold your property: you do."),
                Fraction(BELOW, len(PROPERTIES)): _(
                    "Only {others} properties are left for them.", others=OTHERS
                ),
            },
        ),
        TOP,
        replace(
            bank.expected_rank("6c", MINE, 3),
            question=_(
                "Your rank is 1, plus the number of rivals who beat you. What is the **expected "
                "rank** of your {card}?",
                card=MINE,
            ),
        ),
        Prose(
            "payouts",
            _(
                "These four cheques are on the table. The same counting gives the chance of every "
                "rank."
            ),
        ),
        Figure(
            "cheques",
            _("Cheques of {cheques} for ranks 1 to 4", cheques=CHEQUES),
            partial(figures.cheques_on_offer, CHEQUES),
        ),
        DataTable(
            "table",
            [
                ["", *(_("rank {rank}", rank=rank) for rank in PRINTED[LOW])],
                *(
                    [_("Property {card}", card=c), *map(decimal, r.values())]
                    for c, r in PRINTED.items()
                ),
            ],
        ),
        cheque_exercise("6d", HIGH),
        cheque_exercise("6e", LOW),
        Prose(
            "better",
            _(
                "## Play better\nProperties are bought at auction, and at the end a coin counts as "
                "much as a point of cheque. Everyone gets some property each round. So you are "
                "bidding for the **difference** between this one and the one that you would get "
                "anyway."
            ),
        ),
        Exercise(
            "6f",
            _(
                "Take a simplified auction. If you drop out you get property {low} for nothing. If "
                "you win you get property {high}, and pay your bid to the bank. With the cheques "
                "above, what is the highest whole bid that still pays on average?",
                low=LOW,
                high=HIGH,
            ),
            answer=int(BEST - WORST),
            working=_("{sum}, rounded down.", sum=f"{decimal(BEST, 1)} − {decimal(WORST, 1)}"),
            hints=[
                _("Use your answers to 6d and 6e."),
                _("How much better off does the higher property make you?"),
            ],
            mistakes={
                int(BEST): _("You would get property {low} anyway. Take away its worth.", low=LOW),
                HIGH - LOW: _("A property's number is not its worth. Use the expected cheques."),
                int(BEST - WORST) + 1: _("Round down: at that price you would lose a little."),
            },
            places=0,
            unit=Unit.AMOUNT,
        ),
        *closing(
            Explain(
                "6why",
                _(
                    "You hold properties {low} and {high}. This sale's cheques are {now}. Suppose "
                    "you knew that the last sale's will be {later}. Which should you sell now, and "
                    "why? Use figures.",
                    low=LOW,
                    high=HIGH,
                    now=CLOSE_CHEQUES,
                    later=CHEQUES,
                ),
                marks_for=[
                    _("Sells {low} now and keeps {high}.", low=LOW, high=HIGH),
                    _(
                        "Says that rank matters little when the cheques are close, and much when "
                        "not."
                    ),
                    _(
                        "Compares the two orders by expected value: {one} against {other}.",
                        one=decimal(earns(RANKS[LOW], CLOSE_CHEQUES) + earns(RANKS[HIGH]), 1),
                        other=decimal(earns(RANKS[HIGH], CLOSE_CHEQUES) + earns(RANKS[LOW]), 1),
                    ),
                ],
            ),
            replace(bank.beats_all("6exit", 25, 2), hints=(), like=""),
            Exercise(
                "6stretch",
                _(
                    "A sharp player remembers what rivals bought. Yours hold {hands}. Each sells "
                    "one of their two at random. With the cheques above, what is the expected "
                    "cheque for your {card}?",
                    hands=[_("{one} and {other}", one=one, other=other) for one, other in RIVALS],
                    card=MINE,
                ),
                answer=mean(odds.payoffs([MINE], RIVALS, CHEQUES)[MINE]),
                working=_(
                    "Two rivals each beat you half the time: {sum}.",
                    sum="{} × 1/4 + {} × 1/2 + {} × 1/4".format(*CHEQUES),
                ),
                hints=[
                    _("Which rivals can beat you, and how often?"),
                    _("Find the chances of ranks 1, 2 and 3."),
                ],
                mistakes={Fraction(sum(CHEQUES[:3]), 3): UNWEIGHTED, CHEQUES[1]: LIKELIEST},
                places=1,
                unit=Unit.AMOUNT,
            ),
        ),
        Further(
            "further",
            _(
                "The number of rivals who beat you has a **hypergeometric distribution**: k "
                "successes in n draws, without replacement, from N things of which K count. Its "
                "chances are {formula}, where {choose} counts the ways to choose k things from n."
                "\n\nYour expected rank needed none of that. By **linearity of expectation**, "
                "{linear}, even when X and Y are not independent.",
                formula="C(K, k) × C(N − K, n − k) ÷ C(N, n)",
                choose="C(n, k)",
                linear="E(X + Y) = E(X) + E(Y)",
            ),
        ),
        RealGame(
            introduction=_("Now play the real game. Its auction has more to it than ours had."),
            game="for_sale",
            options={"seed": 1, "show": "odds"},
        ),
    ],
    plan=Plan(
        needs=_("Lessons 2 and 3. Suits ages 15 and up. The auction of 6f is a simplified one."),
        timing=timing(
            (4, _("Play: {trials} sales with each property.", trials=TRIALS)),
            (5, _("Pool each property, and compare the shapes.")),
            (3, _("Simulate, with fewer rivals and with more.")),
            (16, _("Exercises 6a to 6e. Split 6d and 6e between neighbours if time is short.")),
            (
                6,
                _(
                    "Auction property {high} to the class, then do 6f. Did the winner overpay?",
                    high=HIGH,
                ),
            ),
        ),
        misconceptions=[
            _(
                "“{card} out of {last} wins two times in three.” Not against three rivals.",
                card=MINE,
                last=len(PROPERTIES),
            ),
            _("Cubing the one-rival chance, as if properties were put back."),
            _("Bidding a property's whole worth, and forgetting what dropping out would give."),
        ],
        discussion=[
            _("Real rivals choose what to sell. How would that change our chances?"),
            _("Is the step from 26 to 27 worth more or less than the step from 9 to 10?"),
            _("Why does the winner of an auction so often regret it?"),
        ],
    ),
    likes={"beats all": "exit"},
    skills={
        "chance": "a",
        "together": "b exit",
        "expectation": "c d e stretch",
        "deciding": "f why",
    },
)
