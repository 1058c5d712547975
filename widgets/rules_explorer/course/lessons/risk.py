"""Lesson 4."""

from fractions import Fraction

from rules_explorer.course.experiments import BestHaul
from rules_explorer.course.lessons.common import COAL_COUNT, closing, table, timing, trying
from rules_explorer.course.parts import (
    Code,
    Exercise,
    Explain,
    Guess,
    Lesson,
    OnScreen,
    Plan,
    decimal,
    rounded,
)
from rules_kernel.fire import odds
from rules_kernel.fire.rules import gain
from rules_kernel.stats.chances import (
    Chances,
    chance_that,
    mean,
    standard_deviation,
    with_replacement,
)

TARGET, BEST, NEEDED = BestHaul.target, odds.best_stop(), 200
# Students work from these as printed, so the answers do too.
ALONE = rounded(odds.reach(TARGET), 2)
SAFE_BET, BOLD_BET = 100, 200
WINS = {bet: rounded(odds.someone_reaches(bet, 4), 2) for bet in (SAFE_BET, BOLD_BET)}
ENOUGH = {
    stop: rounded(chance_that(lambda haul: haul >= NEEDED, odds.hauls(stop)), 3)
    for stop in (BEST, NEEDED)
}
UNWEIGHTED = "That is the plain mean of the two outcomes. Weight each by its chance."
LIKELIEST = "That is the likeliest outcome. An expected value is the long-run average."


def at_least_one(tries: int, chance: Fraction) -> Fraction:
    return 1 - with_replacement(tries, chance)[0]


def gains(bet: int) -> Chances:
    """For the highest bet at the table."""
    return {gain(bet, bet, bet): WINS[bet], gain(bet, 0, bet): 1 - WINS[bet]}


def bet_exercise(id: str, bet: int) -> Exercise:
    won, lost = gains(bet)
    return Exercise(
        id,
        f"Yours is the highest bet, at {bet}. What is your expected gain?",
        mean(gains(bet)),
        f"{won} × {decimal(WINS[bet], 2)} − {-lost} × {decimal(1 - WINS[bet], 2)}.",
        [
            "What do you gain if it wins, and lose if it fails?",
            "Add gain × chance; a loss is negative.",
        ],
        {
            won * WINS[bet]: "You have left out what you lose when the bet fails.",
            bet * (2 * WINS[bet] - 1): "The highest bet is paid double.",
            Fraction(won + lost, 2): UNWEIGHTED,
            won: LIKELIEST,
        },
        places=0,
    )


SOMEONE = Exercise(
    "4b",
    f"Four players each go for {TARGET} from a full oven. What is the chance that **at least "
    "one** gets there?",
    at_least_one(4, ALONE),
    f"1 − {decimal(1 - ALONE, 2)}⁴.",
    ["“At least one” is the opposite of “all four fail”.", "Find that chance, and take it from 1."],
    {
        4 * ALONE: "Adding gives more than 1, since several can succeed at once.",
        ALONE**4: "That is the chance that all four get there.",
        (1 - ALONE) ** 4: "That is the chance that all four fail.",
    },
)

LESSON = Lesson(
    4,
    "Bets, spread and ruin",
    [
        "find the chance that at least one of several tries succeeds",
        "judge a bet by its spread and its risk of ruin, as well as its average",
        "explain why the best average is not always the best chance to win",
    ],
    BestHaul(),
    f"""Put the {COAL_COUNT} coals in a bag. Each player draws until {TARGET} or a devil, and then
puts the coals back. Write down the best haul. Play {BestHaul.wanted} rounds each with 1, 2 and 4
players.""",
    [
        f"""
        ## The question
        In *Escape from the Fire* each player draws coals to build a **haul**, and a devil makes it
        0. But first everyone **bets**. Your bet wins if the round's best haul, **by anyone**, is
        at least your bet.

        You bet {TARGET}. Alone, a player who goes for {TARGET} gets there a little less than half
        the time.
        """,
        Guess(
            "4guess",
            f"Four players go for {TARGET}, each from a full oven. What is the chance that your "
            "bet wins?",
            SOMEONE,
        ),
        *trying(
            f"""Play {BestHaul.wanted} rounds with each number of players. To keep the turns
independent we refill the oven for every player, which the real game does not.""",
            "How does the best haul change as players are added?",
            "Does twice as many players mean twice the chance?",
        ),
        f"""
        Take one player's chance of reaching {TARGET} as **{decimal(ALONE, 2)}**. With a refilled
        oven the turns are **independent**, so their chances multiply.
        """,
        Exercise(
            "4a",
            f"Two players each go for {TARGET}. What is the chance that **both fail**?",
            with_replacement(2, ALONE)[0],
            f"{decimal(1 - ALONE, 2)} × {decimal(1 - ALONE, 2)}.",
            ["What is the chance that one player fails?", "Multiply the two players' chances."],
            {ALONE**2: "That is both succeeding.", 1 - ALONE**2: "That is at least one failing."},
        ),
        SOMEONE,
        """
        In the real game coals stay out, so each player who fails takes a devil out for the rest.
        That helps a little. Here are the real chances for four players who all go for the bet.

        The highest bet at the table **gains twice its stake** if it wins. A bet that fails loses
        its stake.
        """,
        table(["Bet", *WINS], ["Chance that it wins", *(decimal(p, 2) for p in WINS.values())]),
        bet_exercise("4c", SAFE_BET),
        bet_exercise("4d", BOLD_BET),
        f"""
        The bolder bet has the better average, and a wider **spread**. Its gains have a standard
        deviation (a typical distance from the average) of
        {standard_deviation(gains(BOLD_BET)):.0f} chips, against
        {standard_deviation(gains(SAFE_BET)):.0f}. With few chips, spread can **ruin** you.
        """,
        Exercise(
            "4e",
            f"You own {BOLD_BET} chips. Betting {BOLD_BET} leaves you with nothing if it fails "
            f"once. Instead you bet {SAFE_BET} in each of two rounds, with the same chance each "
            "time. What is the chance that you end with nothing?",
            with_replacement(2, WINS[SAFE_BET])[0],
            f"Both bets must fail: {decimal(1 - WINS[SAFE_BET], 2)}², against "
            f"{decimal(1 - WINS[BOLD_BET], 2)} for the one bold bet.",
            ["What has to happen in the two rounds?", "Multiply the two chances of failing."],
            {
                2 * (1 - WINS[SAFE_BET]): "Both must fail, so multiply.",
                1 - WINS[SAFE_BET]: "After one failure you still have chips.",
            },
            places=4,
        ),
        f"""
        ## Play better
        It is the last turn of the game, and only a haul of **{NEEDED} or more** will win it for
        you. Stopping at {BEST} gives the best average. Is it the best plan?
        """,
        table(
            ["Stop at", *ENOUGH],
            ["Expected haul", *(decimal(odds.expected_haul(stop), 1) for stop in ENOUGH)],
            [f"Chance of {NEEDED} or more", *map(decimal, ENOUGH.values())],
        ),
        Exercise(
            "4f",
            "In 1000 endings like this, how many **more** would you expect to win with the better "
            "plan than with the other?",
            1000 * (ENOUGH[NEEDED] - ENOUGH[BEST]),
            f"1000 × ({decimal(ENOUGH[NEEDED])} − {decimal(ENOUGH[BEST])}). Here risk pays.",
            ["Which row of the table says whether you win?", "Find each plan's wins in 1000."],
            {1000 * ENOUGH[NEEDED]: "That is how many it wins. Take away the other plan's."},
            places=0,
        ),
        *closing(
            Explain(
                "4why",
                "A friend says: “Always choose the move with the best expected value.” Describe "
                "one position in which you should take more risk than that, and one for less.",
                [
                    "More risk: when behind near the end, since only a large result can win.",
                    "Less risk: when ahead, or when a loss would ruin you.",
                    "Says that the aim is the chance of winning, which depends on spread as well.",
                ],
            ),
            Exercise(
                "4exit",
                "Three players each have a chance of 0.2 of reaching your bet, independently. What "
                "is the chance that at least one does?",
                at_least_one(3, Fraction(1, 5)),
                "1 − 0.8³.",
                mistakes={Fraction(3, 5): "Adding counts twice the rounds in which two succeed."},
            ),
            Exercise(
                "4stretch",
                f"Each player has a chance of {decimal(ALONE, 2)}, independently. What is the "
                "smallest number of players for whom at least one succeeds 99% of the time?",
                (fewest := next(n for n in range(1, 99) if at_least_one(n, ALONE) >= 0.99)),
                f"The first n with {decimal(1 - ALONE, 2)}ⁿ ≤ 0.01. The game seats only six.",
                ["All must fail at most 1% of the time.", "Try powers, or use logarithms."],
                {fewest - 1: "Nearly: that is still just under 99%."},
                places=0,
            ),
        ),
        OnScreen("Try other bets in the betting lab. How high is too high?"),
        Code('rx.lab("fire")'),
    ],
    Plan(
        "Lessons 2 and 3. Suits ages 15 and up. The class round makes a good starter or ending.",
        timing(
            (5, f"Play: {BestHaul.wanted} rounds each with 1, 2 and 4 players."),
            (5, "Pool, and watch the bar for 0 shrink as players are added."),
            (3, "Simulate: the three shares are not in the ratio 1 : 2 : 4."),
            (15, "Exercises 4a to 4e. Take a vote between the two bets before 4e, and after it."),
            (6, "Exercise 4f: the last turn."),
        ),
        [
            "Adding chances for “at least one”. Ask what ten players would give.",
            "Leaving the losing case out of an expected gain.",
            "“The better average is always the better bet.” Not if you cannot afford to lose it.",
        ],
        [
            "Why does a rival who fails help your bet in the real game?",
            "Would your rivals really go for your high bet? What if they stop early?",
            "Insurance has a negative expected value. Why do sensible people buy it?",
        ],
        ["Common Core HSS-MD.B.5, B.7, HSS-CP.A.2, HSS-ID.A.2", "GCSE P4, P8"],
    ),
)
