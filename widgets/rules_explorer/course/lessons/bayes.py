"""Lesson 5."""

from collections import Counter
from fractions import Fraction
from functools import partial
from random import Random

from rules_explorer.course.bank import others as bank
from rules_explorer.course.content import figures
from rules_explorer.course.content.experiments import HiddenReds
from rules_explorer.course.lessons.common import closing, timing, trying
from rules_explorer.course.model import advice
from rules_explorer.course.model.advice import BACKWARDS, IGNORES_THE_CLUE
from rules_explorer.course.model.kinds.exercise import Exercise
from rules_explorer.course.model.kinds.explain import Explain
from rules_explorer.course.model.kinds.guess import Guess
from rules_explorer.course.model.lesson import Lab, Lesson, Plan
from rules_explorer.course.model.numbers import decimal
from rules_explorer.course.model.prose import DataTable, Figure, Further, Prose, maths
from rules_kernel.rummikub.odds import can_open
from rules_kernel.rummikub.pieces import BOX, JOKER, SMALLEST_RACK
from rules_kernel.stats.chances import after_evidence, without_replacement
from rules_kernel.text import _

CARDS, TRIALS = HiddenReds().cards, HiddenReds.wanted
REDS, OTHERS = CARDS.count("R"), len(CARDS) - CARDS.count("R")
BEFORE, AFTER = HiddenReds().exact("any"), HiddenReds().exact("clue")
DEALS, OPENING = 1000, 30


def simulated_racks() -> Counter[tuple[int, bool]]:
    """Count racks by their jokers, and by whether they can open at once."""
    rng = Random(5)
    racks = (tuple(rng.sample(BOX, SMALLEST_RACK)) for _deal in range(DEALS))
    return Counter((rack.count(JOKER), can_open(rack, OPENING, several=True)) for rack in racks)


RACKS = simulated_racks()
OPENS = sum(RACKS[jokers, True] for jokers in range(3))
BOTH, BOTH_OPEN = RACKS[2, True] + RACKS[2, False], RACKS[2, True]
ANY, ANY_OPEN = DEALS - RACKS[0, True] - RACKS[0, False], OPENS - RACKS[0, True]
SHARE = _("Of {all} racks, {some} are of one kind. What share is that?")

GIVEN_THE_CLUE = Exercise(
    "5c",
    _("Now use the clue: **Ben has no red**. What is the chance that Cy has at least one red?"),
    answer=1 - AFTER[0],
    working=_("Cy and Dara share 2 reds and 2 others. Only 1 of Cy's 6 hands has no red."),
    hints=[
        _("Put aside two cards for Ben, neither of them red. What is left?"),
        _("Find the chance that both of Cy's cards are not red, and take it from 1."),
    ],
    mistakes={
        1 - BEFORE[0]: IGNORES_THE_CLUE,
        Fraction(3, 4): advice.CARD_GOES_BACK,
        Fraction(1, 2): _("That is for one particular red card. Either will do."),
    },
    like="hidden red",
)

LESSON = Lesson(
    number=5,
    title=_("Hidden cards and Bayes"),
    aims=[
        _("update a chance when you see a clue"),
        _("tell {one} from {other}", one="P(A|B)", other="P(B|A)"),
        _("use Bayes' rule, with counts and with chances"),
    ],
    experiment=HiddenReds(),
    on_paper=_(
        "Shuffle six cards, two of them red, and deal two each to Ben, Cy and Dara. Tally Cy's "
        "reds for {trials} deals. Then tally {trials} more, dealing again whenever Ben has a red.",
        trials=TRIALS,
    ),
    parts=[
        Prose(
            "story",
            _(
                "## The question\nIn the card game *Plague*, everyone in turn plays one card; that "
                "is a **trick**. If its first card is red, you **must play a red if you have "
                "one**. (The game's special cards are all gone here.)\n\nTwo tricks are left. You "
                "have kept count, so you know that Ben, Cy and Dara hold these six cards, two "
                "each. You start with a red, and Ben plays a green. So **Ben has no red**."
            ),
        ),
        Figure(
            "cards",
            _("Six cards: two red, two green and two blue"),
            partial(figures.unseen_cards, CARDS),
        ),
        Guess(
            "5guess", _("What is the chance that Cy has at least one red?"), exercise=GIVEN_THE_CLUE
        ),
        *trying(
            _(
                "Deal {trials} times with no clue. Then deal {trials} times with the clue, where a "
                "deal that gives Ben a red is thrown away.",
                trials=TRIALS,
            ),
            _("The clue was about Ben. Did it change Cy's hands?"),
            _("How far does the clue move the share? With how many reds does it leave no doubt?"),
        ),
        Prose(
            "prior",
            _(
                "Start with what you knew **before** Ben played. A chance before a clue is a "
                "**prior**."
            ),
        ),
        Exercise(
            "5a",
            _("Before the clue, what is the chance that Cy has **no** red?"),
            answer=BEFORE[0],
            working=maths(f"{OTHERS}/{len(CARDS)} × {OTHERS - 1}/{len(CARDS) - 1}"),
            hints=[_("Deal Cy one card, and then another."), _("Her second card comes from five.")],
            mistakes={
                Fraction(OTHERS, len(CARDS)) ** 2: advice.CARD_GOES_BACK,
                Fraction(OTHERS, len(CARDS)): _("That is for one card. She has two."),
            },
        ),
        Exercise(
            "5b",
            _("Before the clue, what is the chance that Cy has **at least one** red?"),
            answer=1 - BEFORE[0],
            working=maths(f"1 − {BEFORE[0]}"),
            hints=[_("This is the opposite of 5a."), _("The two chances must add up to 1.")],
            mistakes={
                1 - Fraction(OTHERS, len(CARDS)) ** 2: advice.CARD_GOES_BACK,
                2 * Fraction(REDS, len(CARDS)): _("Adding counts the hand with two reds twice."),
            },
        ),
        GIVEN_THE_CLUE,
        Prose(
            "racks",
            _(
                "That new chance is the **posterior**. Most clues are weaker: they rule nothing "
                "out, but are likelier under one explanation than another.\n\nIn *Rummikub* you "
                "start with a rack of {tiles} tiles, and may **open**, or start playing, once you "
                "can make runs or groups of them that add up to {opening}. The game's two "
                "**jokers** stand for any tile, which helps. We simulated {deals} racks.",
                tiles=SMALLEST_RACK,
                opening=OPENING,
                deals=DEALS,
            ),
        ),
        DataTable(
            "table",
            [
                ["", _("Can open at once"), _("Cannot"), _("Total")],
                [_("**Both jokers**"), BOTH_OPEN, BOTH - BOTH_OPEN, BOTH],
                [
                    _("**One or none**"),
                    OPENS - BOTH_OPEN,
                    DEALS - OPENS - RACKS[2, False],
                    DEALS - BOTH,
                ],
                [_("**Total**"), OPENS, DEALS - OPENS, DEALS],
            ],
        ),
        Exercise(
            "5d2",
            _(
                "By the table: given that a rack **has both jokers**, what is the chance that it "
                "can open?"
            ),
            answer=Fraction(BOTH_OPEN, BOTH),
            working=_("The row for both jokers: {sum}.", sum=f"{BOTH_OPEN} ÷ {BOTH}"),
            hints=[_("Which row or column are you given?"), _("Divide by its total.")],
            mistakes={
                Fraction(BOTH_OPEN, DEALS): _("Only the racks with both jokers count."),
                Fraction(BOTH_OPEN, OPENS): _("That is both jokers given an opening."),
            },
        ),
        Exercise(
            "5e2",
            _(
                "You are watching a game, and a player **opens at once**. By the table, what is "
                "the chance that they were dealt both jokers?"
            ),
            answer=Fraction(BOTH_OPEN, OPENS),
            working=_(
                "The opening column: {sum}. Other racks open less often, but there are many more "
                "of them.",
                sum=f"{BOTH_OPEN} ÷ {OPENS}",
            ),
            hints=[
                _("This time you are given a column, not a row."),
                _("How many racks open? How many of those have both jokers?"),
            ],
            mistakes={
                Fraction(BOTH_OPEN, BOTH): BACKWARDS,
                Fraction(BOTH, DEALS): IGNORES_THE_CLUE,
            },
        ),
        Prose(
            "better",
            _(
                "## Play better\nSo {one}, the chance of A given B, can be far from {other}. You "
                "went from one to the other by **Bayes' rule**: of all the ways to get this clue, "
                "what share comes from the cause that you care about? It works with chances too, "
                "if you imagine 100 deals.",
                one="P(A|B)",
                other="P(B|A)",
            ),
        ),
        bank.bayes("5f", 20, 90, 30),
        *closing(
            Explain(
                "5why2",
                _(
                    "Of some racks, {both} have both jokers, {opens} can open at once, and "
                    "{both_open} are of both kinds. Ben says: “A rack with both jokers can nearly "
                    "always open at once. So a player who opens at once probably has both jokers.” "
                    "Use figures to explain what is wrong.",
                    both=BOTH,
                    opens=OPENS,
                    both_open=BOTH_OPEN,
                ),
                marks_for=[
                    _("Says that he has swapped “opens given jokers” with “jokers given opens”."),
                    _(
                        "Gives both: {one} and {other}.",
                        one=decimal(Fraction(BOTH_OPEN, BOTH), 2),
                        other=decimal(Fraction(BOTH_OPEN, OPENS), 2),
                    ),
                    _("Explains the gap: racks with both jokers are very rare to begin with."),
                ],
            ),
            Exercise(
                "5exit",
                _(
                    "In 200 deals, a rival had a joker 50 times, and opened in 40 of those. "
                    "Without one, they opened 60 times. They open. What is the chance that they "
                    "have a joker?"
                ),
                answer=after_evidence(Fraction(50, 200), Fraction(40, 50), Fraction(60, 150)),
                working=maths("40 ÷ (40 + 60)"),
                mistakes={Fraction(40, 50): BACKWARDS, Fraction(50, 200): IGNORES_THE_CLUE},
            ),
            Exercise(
                "5stretch",
                _(
                    "Back to the six cards. Ben has no red, and now Cy **plays a red**. What is "
                    "the chance that she holds the other red too?"
                ),
                answer=AFTER[2] / (1 - AFTER[0]),
                working=_(
                    "Five of her six possible hands have a red, and must play it. One has both."
                ),
                hints=[
                    _("List Cy's six possible hands."),
                    _("Cross out any that could not have played a red."),
                ],
                mistakes={
                    without_replacement(1, 1, 3)[1]: _(
                        "That would be right if she had shown a card at random. She had to play a "
                        "red if she had any."
                    ),
                    AFTER[2]: IGNORES_THE_CLUE,
                },
            ),
        ),
        Further(
            "further",
            _(
                "For a cause A and a clue B, Bayes' rule is {rule}. P(A) is the prior, and {given} "
                "is the **likelihood**. The divisor comes from the **law of total probability**, "
                "{total}, where {opposite} is the opposite of A.\n\nForgetting the prior is "
                "called the "
                "**base rate fallacy**. Doctors and juries fall for it too.",
                rule="P(A|B) = P(B|A) × P(A) ÷ P(B)",
                given="P(B|A)",
                total="P(B) = P(B|A) × P(A) + P(B|A′) × P(A′)",
                opposite="A′",
            ),
        ),
        Lab(
            introduction=_(
                "Count cards through a whole round of Plague, and watch each clue move the odds."
            ),
            named=["plague"],
        ),
    ],
    plan=Plan(
        needs=_(
            "Lesson 2. Suits ages 16 to first-year university. Neither game's full rules are "
            "needed."
        ),
        timing=timing(
            (
                5,
                _("Play: {trials} deals each way. Point out the deals thrown away.", trials=TRIALS),
            ),
            (4, _("Pool both ways.")),
            (3, _("Simulate, with fewer reds and with more.")),
            (9, _("Exercises 5a to 5c: a clue that rules deals out.")),
            (13, _("Exercises 5d2 to 5f: a clue that only shifts the weight.")),
        ),
        misconceptions=[
            _("“The cards are dealt, so the chance cannot change.” It measures what you know."),
            _("Swapping “A given B” with “B given A”. Have students ring the row or the column."),
            _("Forgetting the prior: a good clue to a rare cause still leaves room for doubt."),
        ],
        discussion=[
            _("Ben can see his own cards. Is his chance for Cy the same as yours?"),
            _("The table is simulated. How would it differ if we ran it again?"),
            _("A test for a rare illness is right 99% of the time. What else must you know?"),
        ],
    ),
    retired=[
        *(
            Exercise(
                id,
                SHARE.fill(all=racks, some=ANY_OPEN),
                answer=Fraction(ANY_OPEN, racks),
                working=maths(f"{ANY_OPEN} ÷ {racks}"),
            )
            for id, racks in (("5d", ANY), ("5e", OPENS))
        ),
        Explain(
            "5why",
            _("Most racks with a joker can open at once. Must most racks that open have a joker?"),
            marks_for=[
                _("Says that he has swapped “opens given jokers” with “jokers given opens”.")
            ],
        ),
    ],
    likes={"both safe": "a b", "hidden red": "stretch"},
    skills={
        "together": "a b",
        "conditional": "c d2",
        "bayes": "e2 f why why2 exit stretch",
        "frequency": "d e",
    },
)
