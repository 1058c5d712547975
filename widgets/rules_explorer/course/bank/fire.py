"""Questions on ovens and bets, for lessons 1 to 4."""

from collections.abc import Mapping
from fractions import Fraction
from math import ceil

from rules_explorer.course.content.figures import in_words
from rules_explorer.course.model import advice
from rules_explorer.course.model.answers import Sense, Unit
from rules_explorer.course.model.kinds.exercise import Exercise
from rules_explorer.course.model.numbers import decimal, rounded
from rules_explorer.course.model.prose import maths
from rules_kernel.fire import odds
from rules_kernel.fire.pieces import oven_from, worth_of
from rules_kernel.fire.rules import gain
from rules_kernel.stats.chances import Chances, mean, standard_deviation, with_replacement
from rules_kernel.text import _

Counts = Mapping[str, int]
RAISED = str.maketrans("0123456789", "⁰¹²³⁴⁵⁶⁷⁸⁹")


def _plain_oven(safe: int, devils: int) -> Counts:
    return {"10": safe, "devil": devils}


def safe_coal(id: str, oven: Counts) -> Exercise:
    coals, devils = sum(oven.values()), oven["devil"]
    kinds = len(odds.next_coal(oven))
    return Exercise(
        id,
        _(
            "An oven holds {coals}. What is the chance that the next coal is **not** a devil?",
            coals=in_words(oven),
        ),
        answer=odds.survive(1, oven),
        working=maths(f"{coals - devils} ÷ {coals}"),
        hints=[_("How many coals are there in all?"), _("A coal is a devil or it is not.")],
        mistakes={
            Fraction(kinds - 1, kinds): advice.KINDS_ARE_UNEQUAL,
            Fraction(devils, coals): advice.DEVILS_CHANCE,
        },
        carried=[1 - rounded(Fraction(devils, coals), 3)],
        like="safe coal",
    )


def expected_devils(id: str, safe: int, devils: int, draws: int) -> Exercise:
    chance = odds.next_coal(_plain_oven(safe, devils))["devil"]
    return Exercise(
        id,
        _(
            "An oven holds {safe} safe coals and {devils} devils. You draw {draws} times, putting "
            "the coal back each time. How many devils do you expect?",
            safe=safe,
            devils=devils,
            draws=draws,
        ),
        answer=draws * chance,
        working=maths(f"{draws} × {devils}/{safe + devils}"),
        hints=[
            _("How many coals are there in all?"),
            _("Multiply the draws by the chance of a devil."),
        ],
        mistakes={
            Fraction(draws * devils, safe): advice.SAFE_ONLY,
            draws * (1 - chance): _("That is how many safe coals to expect."),
        },
        places=1,
        unit=Unit.COUNT,
        whole=draws,
        carried=[draws * rounded(chance, 3)],
        like="expected devils",
    )


def both_safe(id: str, safe: int, devils: int) -> Exercise:
    coals = safe + devils
    first, second = Fraction(safe, coals), Fraction(safe - 1, coals - 1)
    return Exercise(
        id,
        _(
            "An oven holds {safe} safe coals and {devils} devils. You draw two, without "
            "putting any back. What is the chance that both are safe?",
            safe=safe,
            devils=devils,
        ),
        answer=odds.survive(2, _plain_oven(safe, devils)),
        working=maths(f"{safe}/{coals} × {safe - 1}/{coals - 1}"),
        hints=[
            _("Which coals are still in the oven after a safe one?"),
            _("Multiply the two chances."),
        ],
        mistakes={first**2: advice.WITH_REPLACEMENT, first + second: advice.ADDED_ALONG},
        carried=[rounded(first, 3) * rounded(second, 3)],
        like="both safe",
    )


def given_draws(id: str, safe: int, devils: int, gone: int) -> Exercise:
    coals = safe + devils
    return Exercise(
        id,
        _(
            "An oven holds {safe} safe coals and {devils} devils. Given that the first {gone} "
            "coals are safe and stay out, what is the chance that the next is a devil?",
            safe=safe,
            devils=devils,
            gone=gone,
        ),
        answer=odds.next_coal(_plain_oven(safe - gone, devils))["devil"],
        working=maths(f"{devils} ÷ ({coals} − {gone})"),
        hints=[_("Which coals are still in the oven?"), _("Count the devils among those.")],
        mistakes={
            Fraction(devils, coals): advice.WITH_REPLACEMENT,
            Fraction(devils, max(1, safe - gone)): advice.SAFE_ONLY,
        },
        like="given draws",
    )


def coal_value(id: str, oven: Counts) -> Exercise:
    chances, coals = odds.haul_after(1, oven), sum(oven.values())
    terms = (f"{value} × {chances[value] * coals}/{coals}" for value in reversed(chances))
    return Exercise(
        id,
        _(
            "An oven holds {coals}. A devil is worth 0. What is the expected value of one coal?",
            coals=in_words(oven),
        ),
        answer=mean(chances),
        working=maths(" + ".join(terms)),
        hints=[
            _("What is the chance of each value?"),
            _("Multiply each value by its chance, and add."),
        ],
        mistakes=advice.by_number(
            (Fraction(sum(chances), len(chances)), advice.UNWEIGHTED),
            (mean(chances) / (1 - chances[0]), advice.NO_DEVILS),
            (max(chances, key=chances.__getitem__), advice.LIKELIEST),
        ),
        places=1,
        unit=Unit.AMOUNT,
        like="coal value",
    )


def one_more(id: str, haul: int, oven: Counts) -> Exercise:
    coals, devils, worth = sum(oven.values()), oven["devil"], worth_of(oven_from(oven))
    after = mean({haul + coal: p for coal, p in odds.haul_after(1, oven).items() if coal})
    working = (
        _("{sum}. That is more than you hold, so draw.")
        if after > haul
        else _("{sum}. That is no more than you hold, so stop.")
    )
    return Exercise(
        id,
        _(
            "You hold a haul of {haul}. The oven now has {devils} devils, and {safe} safe coals "
            "worth {worth} together. What is your expected **haul** if you draw exactly one more?",
            haul=haul,
            devils=devils,
            safe=coals - devils,
            worth=worth,
        ),
        answer=after,
        working=working.fill(sum=f"({coals - devils} × {haul} + {worth}) ÷ {coals}"),
        hints=[
            _("A devil leaves you 0. A safe coal leaves you your haul and its own value."),
            _("Add up what you would have after each of the coals, and divide by their number."),
        ],
        mistakes={
            haul + Fraction(worth, coals): advice.DEVIL_TAKES,
            after - haul: advice.THE_CHANGE,
        },
        places=1,
        unit=Unit.AMOUNT,
        like="one more",
    )


def when_to_stop(id: str, oven: Counts) -> Exercise:
    devils, worth, best = oven["devil"], worth_of(oven_from(oven)), odds.best_stop(oven)
    return Exercise(
        id,
        _(
            "Your turn begins with an oven of {devils} devils, and safe coals worth {worth} "
            "together. What is the lowest whole haul at which you should stop?",
            devils=devils,
            worth=worth,
        ),
        answer=best,
        working=_(
            "Draw while {first}, which is {then}.",
            first=f"{devils}h < {worth} − h",
            then=f"{devils + 1}h < {worth}",
        ),
        hints=[
            _("Holding h, what would all the devils cost you? What would all the safe coals add?"),
            _("Write the inequality, collect the h terms, and divide."),
        ],
        mistakes={
            round(worth / devils): advice.COALS_HAVE_LEFT,
            ceil(worth / devils): advice.COALS_HAVE_LEFT,
            best - 1: advice.STILL_PAYS,
        },
        places=0,
        unit=Unit.AMOUNT,
        like="when to stop",
    )


def at_least_one(id: str, players: int, chance: Fraction) -> Exercise:
    successes = with_replacement(players, chance)
    return Exercise(
        id,
        _(
            "{players} players each have a chance of {chance} of reaching your bet, independently. "
            "What is the chance that at least one does?",
            players=players,
            chance=f"{float(chance):g}",
        ),
        answer=1 - successes[0],
        working=maths(f"1 − {float(1 - chance):g}{str(players).translate(RAISED)}"),
        hints=[
            _("“At least one” is the opposite of “all fail”."),
            _("Find that chance, and take it from 1."),
        ],
        mistakes={
            players * chance: advice.ADDED_TRIES,
            successes[players]: advice.ALL_SUCCEED,
            successes[0]: advice.ALL_FAIL,
        },
        like="at least one",
    )


def gains(bet: int, chance: Fraction) -> Chances:
    """The chance of each gain, for the highest bet at the table."""
    return {gain(bet, bet, bet): chance, gain(bet, 0, bet): 1 - chance}


def bet_gain(id: str, bet: int, chance: Fraction) -> Exercise:
    won, lost = outcomes = gains(bet, chance)
    return Exercise(
        id,
        _(
            "Your bet of {bet} wins with chance {chance}. It gains twice its stake if it wins, and "
            "loses its stake if not. What is your expected gain? A loss is negative.",
            bet=bet,
            chance=decimal(chance, 2),
        ),
        answer=mean(outcomes),
        working=maths(f"{won} × {decimal(chance, 2)} − {-lost} × {decimal(1 - chance, 2)}"),
        hints=[
            _("What do you gain if it wins, and lose if it fails?"),
            _("Multiply each value by its chance, and add."),
        ],
        mistakes={
            won * chance: advice.NO_LOSS,
            bet * (2 * chance - 1): advice.PAID_DOUBLE,
            Fraction(won + lost, 2): advice.UNWEIGHTED,
            -mean(outcomes): _("Look at the sign: a loss is negative."),
        },
        places=0,
        unit=Unit.AMOUNT,
        like="bet gain",
    )


def spread_sum(outcomes: Chances) -> str:
    centre = mean(outcomes)
    sign = f"{'+' if centre < 0 else '−'} {float(abs(centre)):g}"
    terms = (f"({decimal(value, 0)} {sign})² × {decimal(p, 2)}" for value, p in outcomes.items())
    return f"√[{' + '.join(terms)}]"


def spread(id: str, bet: int, chance: Fraction) -> Exercise:
    won, lost = outcomes = gains(bet, chance)
    return Exercise(
        id,
        _(
            "A bet gains {won} with chance {chance}, and otherwise loses {lost}. What is the "
            "standard deviation of its gain?",
            won=won,
            lost=-lost,
            chance=decimal(chance, 2),
        ),
        answer=standard_deviation(outcomes),
        working=maths(spread_sum(outcomes)),
        hints=[
            _("Find the expected gain, and each outcome's distance from it."),
            _("Square the distances, weight them by their chances, add, and take the root."),
        ],
        mistakes={
            (won - lost) ** 2 * chance * (1 - chance): advice.THE_VARIANCE,
            Fraction(won - lost, 2): advice.HALF_THE_GAP,
        },
        places=0,
        unit=Unit.AMOUNT,
        sense=Sense.SPREAD,
        like="spread",
    )
