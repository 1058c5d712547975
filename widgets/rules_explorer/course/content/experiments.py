"""The lessons' experiments."""

from bisect import bisect_left
from collections.abc import Collection, Sequence
from fractions import Fraction
from functools import lru_cache
from itertools import accumulate, takewhile
from math import ceil
from random import Random

import rules_kernel as rk
from rules_explorer.course.content import scenes
from rules_explorer.course.content.last_coal import LastCoal
from rules_explorer.course.content.repeats import Repeats
from rules_explorer.course.content.scenes import YOU
from rules_explorer.course.content.tiles import red_or_high, three_for_a_run, two_pools
from rules_explorer.course.model.experiment import Dial, Experiment, Frame
from rules_kernel.fire import odds
from rules_kernel.fire.analysis import turns
from rules_kernel.fire.pieces import COALS, DEVIL, FULL_OVEN, Oven, counts_in, oven_from, worth_of
from rules_kernel.fire.rules import haul_of
from rules_kernel.for_sale.odds import rank_chances
from rules_kernel.for_sale.pieces import PROPERTIES
from rules_kernel.state import with_item
from rules_kernel.stats import chances
from rules_kernel.stats.chances import Chances
from rules_kernel.stats.contest import play_out
from rules_kernel.text import Text, _, ngettext

__all__ = [
"EXPERIMENTS", "BestHaul", "Experiment", "FirstCoal", "Haul", "HiddenReds", "Rank", "SmallOven",
"Twins",
]  # fmt: skip

BAR_WIDTH = 25


def _drew(coal: int) -> Text:
    return _("a devil") if coal == DEVIL else _("a {coal}", coal=coal)


def _haul_group(haul: int) -> str:
    lowest = haul - haul % BAR_WIDTH
    return f"{max(1, lowest)}–{lowest + BAR_WIDTH - 1}" if haul else "0"


class FirstCoal(Experiment):
    measure = _("Value of the coal (0 is a devil)")
    wanted, action, followed = 16, _("Draw"), _("Share of devils")

    def __init__(self, oven: Oven = FULL_OVEN, prefix: str = "") -> None:
        self.oven, self.question, self.rules = oven, f"{prefix}coal", {"full": _("A full oven")}
        self.dial = Dial(_("Devils in the oven"), 1, 40, 1, oven[-1])

    def turned(self, setting: int) -> "FirstCoal":
        return FirstCoal((*self.oven[:-1], setting))

    def deal(self, rng: Random, rule: str) -> int:
        return next(turns.draws(rng, self.oven))

    def value(self, dealt: int) -> int:
        return dealt

    def frames(self, dealt: int, rule: str) -> list[Frame]:
        where = [YOU], sum(self.oven)
        return [
            Frame(scenes.oven([[]], *where), _("The oven is full. Draw one coal.")),
            Frame(scenes.oven([[dealt]], *where), _("You drew {coal}.", coal=_drew(dealt))),
        ]

    def exact(self, rule: str) -> Chances:
        return odds.haul_after(1, counts_in(self.oven))

    def score(self, value: float) -> float:
        return value == DEVIL


class SmallOven(Experiment):
    question, measure = "devils", _("Devils in two draws")
    wanted, action, followed = 6, _("Draw"), _("Share with no devil")
    dial = Dial(_("Coals, half of them devils"), 4, 48, 4, 4)

    def __init__(self, size: int = 4) -> None:
        self.counts = {"50": size // 4, "20": size // 4, "devil": size // 2}
        self.rules = {"out": _("Coal stays out"), "back": _("Coal goes back")}

    def turned(self, setting: int) -> "SmallOven":
        return SmallOven(setting)

    def deal(self, rng: Random, rule: str) -> list[int]:
        coals = list(turns.draws(rng, oven_from(self.counts)))
        return coals[:2] if rule == "out" else [coals[0], rng.choice(coals)]

    def value(self, dealt: list[int]) -> int:
        return dealt.count(DEVIL)

    def frames(self, dealt: list[int], rule: str) -> list[Frame]:
        first, second = dealt
        steps: list[tuple[list[list[int]], Text]] = [
            ([[], []], _("Ana draws first.")),
            ([[first], []], _("Ana drew {coal}. Now it is Ben's turn.", coal=_drew(first))),
            ([[first], [second]], _("Ben drew {coal}.", coal=_drew(second))),
        ]
        return [
            Frame(scenes.oven(rows, scenes.NAMES[:2], 4, refilled=rule == "back"), words)
            for rows, words in steps
        ]

    def exact(self, rule: str) -> Chances:
        if rule == "out":
            return chances.without_replacement(2, self.counts["devil"], sum(self.counts.values()))
        return chances.with_replacement(2, odds.next_coal(self.counts)["devil"])

    def score(self, value: float) -> float:
        return value == 0


@lru_cache(maxsize=32)
def _sums(oven: Oven) -> frozenset[int]:
    """The worth of every handful."""
    sums = {0}
    for coal in turns.coals_in(oven):
        sums |= {worth + coal for worth in sums}
    return frozenset(sums)


class Haul(Experiment):
    measure = _("Haul")
    dial: Dial
    wanted, action, followed, is_share = 5, _("Draw"), _("Average haul"), False

    def __init__(self, oven: Oven = FULL_OVEN, prefix: str = "", stops: Sequence[int] = ()) -> None:
        self.oven, self.question = oven, f"{prefix}haul"
        best = odds.best_stop(counts_in(oven))
        # Too low, near and too high, but never the best: that is for the student to find.
        usual = [max(10, int(round(best * share, -1))) for share in (0.4, 0.8, 2)]
        stops = stops or [stop + 5 * (stop == best) for stop in usual]
        self.rules = {str(stop): self.rule_name(str(stop)) for stop in stops}
        highest = min(990, max(60, int(round(3.15 * best, -1))))
        self.dial = Dial(_("Stop at"), 10, highest, 10, usual[0])

    def turned(self, setting: int) -> "Haul":
        return Haul(self.oven, stops=[setting])

    def deal(self, rng: Random, rule: str) -> list[int]:
        return turns.turn(turns.draws(rng, self.oven), int(rule))

    def value(self, dealt: list[int]) -> int:
        return haul_of(dealt)

    def frames(self, dealt: list[int], rule: str) -> list[Frame]:
        said = [_("Draw until you have {haul} or more.", haul=rule)]
        going_on = _("You have {haul}. Your rule says: draw.")
        said += [going_on.fill(haul=sum(dealt[:count])) for count in range(1, len(dealt))]
        if haul := self.value(dealt):
            said.append(_("You have {haul}. Your rule says: stop, and keep it!", haul=haul))
        else:
            said.append(_("A devil! Your haul is 0."))
        return [
            Frame(scenes.oven([dealt[:count]], [YOU], sum(self.oven), True), words)
            for count, words in enumerate(said)
        ]

    def exact(self, rule: str) -> Chances:
        return odds.hauls(int(rule), counts_in(self.oven))

    def outcomes(self, rule: str) -> Collection[int]:
        """The possible hauls. They are far quicker to find than their chances."""
        stop = int(rule)
        hauls = {
            before + last
            for kind, last in enumerate(COALS[:-1])
            if self.oven[kind]
            for before in _sums(with_item(self.oven, kind, self.oven[kind] - 1))
            if before < stop <= before + last
        }
        return {0, *hauls}

    def averages(self, rng: Random, trials: int, stops: Sequence[int]) -> list[float]:
        """Each rule's average haul over the same turns, so that luck favours none of them."""
        totals = [0] * len(stops)
        for _trial in range(trials):
            hauls = [*accumulate(takewhile(bool, turns.draws(rng, self.oven)))]
            for place, stop in enumerate(stops):
                if not hauls or stop > hauls[-1]:
                    break
                totals[place] += hauls[bisect_left(hauls, stop)]
        return [total / trials for total in totals]

    def rule_for(self, guess: object) -> str | None:
        rule = str(ceil(guess)) if isinstance(guess, int | float) else ""
        return rule if self.allows(rule) else None

    def group(self, value: int, rule: str) -> str:
        return _haul_group(value)

    def allows(self, rule: str) -> bool:
        """A class that plays with real coals may stop wherever it likes."""
        return rule.isdecimal() and len(rule) <= 4 and 0 < int(rule) <= 2 * worth_of(self.oven)

    def rule_name(self, rule: str) -> Text:
        return _("Stop at {haul}", haul=rule)


class BestHaul(Experiment):
    question, measure = "best", _("Best haul")
    wanted, action = 5, _("Next turn")
    dial = Dial(_("Everyone goes for"), 20, 300, 10, 100)

    def __init__(self, target: int = 100) -> None:
        self.target, self.followed = target, _("Share reaching the target")
        self.rules = {str(n): ngettext("{n} player", "{n} players", n) for n in (1, 2, 4)}

    def turned(self, setting: int) -> "BestHaul":
        return BestHaul(setting)

    def deal(self, rng: Random, rule: str) -> list[list[int]]:
        return [turns.turn(turns.draws(rng), self.target) for _player in range(int(rule))]

    def value(self, dealt: list[list[int]]) -> int:
        return max(map(haul_of, dealt))

    def frames(self, dealt: list[list[int]], rule: str) -> list[Frame]:
        names, frames = scenes.NAMES[: len(dealt)], []
        for done in range(len(dealt) + 1):
            rows = dealt[:done] + [[]] * (len(dealt) - done)
            if done < len(dealt):
                words = _("{name} will draw until {target}.", name=names[done], target=self.target)
            else:
                words = _("The best haul is {haul}.", haul=self.value(dealt))
            frames.append(Frame(scenes.oven(rows, names, sum(FULL_OVEN), True, True), words))
        return frames

    def exact(self, rule: str) -> Chances:
        return chances.best_of(int(rule), odds.hauls(self.target))

    def score(self, value: float) -> float:
        return value >= self.target

    def group(self, value: int, rule: str) -> str:
        return _haul_group(value)


class HiddenReds(Experiment):
    """Ben, Cy and Dara hold two of these cards each."""

    question, measure = "reds", _("Red cards in Cy's hand")
    wanted, action, followed = 8, _("Deal"), _("Share in which Cy has a red")
    dial = Dial(_("Red cards among the six"), 1, 4, 1, 2)

    def __init__(self, reds: int = 2) -> None:
        self.cards = "R" * reds + "GGBBB"[: 6 - reds]
        self.rules = {"any": _("Any deal"), "clue": _("Ben has no red")}

    def turned(self, setting: int) -> "HiddenReds":
        return HiddenReds(setting)

    def deal(self, rng: Random, rule: str) -> list[list[str]]:
        """Every deal that was made. Only the last one fits what is known."""
        deals = [rng.sample(self.cards, len(self.cards))]
        while rule == "clue" and "R" in deals[-1][:2]:
            deals.append(rng.sample(self.cards, len(self.cards)))
        return deals

    def value(self, dealt: list[list[str]]) -> int:
        return dealt[-1][2:4].count("R")

    def frames(self, dealt: list[list[str]], rule: str) -> list[Frame]:
        again = _("Ben has a red, so this deal does not fit the clue. Deal again.")
        found = ngettext("Cy has {n} red card.", "Cy has {n} red cards.", self.value(dealt))
        return [
            Frame(scenes.hands([], 0), _("Deal the six unseen cards.")),
            *(Frame(scenes.hands(cards, 0), again) for cards in dealt[:-1]),
            Frame(scenes.hands(dealt[-1], 1), found),
        ]

    def exact(self, rule: str) -> Chances:
        unknown = len(self.cards) - 2 * (rule == "clue")
        return chances.without_replacement(2, self.cards.count("R"), unknown)

    def score(self, value: float) -> float:
        return value > 0


class Rank(Experiment):
    question, measure = "rank", _("Your rank (1 is the highest)")
    wanted, action, followed = 5, _("Reveal"), _("Share ranked first")
    dial = Dial(_("Rivals"), 2, 5, 1, 3)

    def __init__(self, rivals: int = 3) -> None:
        self.rivals = rivals
        self.rules = {str(card): _("Property {card}", card=card) for card in (10, 20, 27)}

    def turned(self, setting: int) -> "Rank":
        return Rank(setting)

    def deal(self, rng: Random, rule: str) -> list[int]:
        others = [card for card in PROPERTIES if card != int(rule)]
        return [int(rule), *rng.sample(others, self.rivals)]

    def value(self, dealt: list[int]) -> int:
        return sum(card >= dealt[0] for card in dealt)

    def frames(self, dealt: list[int], rule: str) -> list[Frame]:
        found = _("Your property has rank {rank} of 4.", rank=self.value(dealt))
        return [
            Frame(scenes.sale(dealt, False), _("Three rivals have each laid down a property.")),
            Frame(scenes.sale(dealt, True), found),
        ]

    def exact(self, rule: str) -> Chances:
        return rank_chances(int(rule), [[]] * self.rivals, each=1)

    def score(self, value: float) -> float:
        return value == 1


class Twins(Experiment):
    """Two copies of the random bot play short games of Chaos, and a coin says who starts."""

    question, measure = "twins", _("Blue's wins (%)")
    lopsided = 70
    wanted, action = 5, _("Play a match")
    followed = _("Share with {percent}% or more", percent=lopsided)
    dial = Dial(_("Blue's true chance (%)"), 30, 80, 5, 50)

    def __init__(self, skill: int = 50) -> None:
        self.chance = Fraction(skill, 100)
        self.rules = {str(n): _("Match of {games} games", games=n) for n in (10, 50)}

    def turned(self, setting: int) -> "Twins":
        return Twins(setting)

    def recorded(self, typed: Fraction) -> Fraction:
        """60% is read as 0.6, and no match here ends with 1% or less but for 0."""
        return Fraction(round(100 * typed, 9)) if 0 < typed <= 1 else typed

    def deal(self, rng: Random, rule: str) -> list[bool]:
        twins, names = [rk.bots("chaos")["random"]] * 2, ["Blue", "Red"]
        openings = [rk.start("chaos", names, pieces=4, setup={"first": name}) for name in names]
        games = (
            play_out(rng.choice(openings), twins, rng.getrandbits(32)) for _n in range(int(rule))
        )
        return [end.winners == (0,) for end in games]

    def simulated(self, rng: Random, rule: str) -> int:
        """Toss a coin for each game, which is much quicker than playing it."""
        chance = float(self.chance)
        return 100 * sum(rng.random() < chance for _game in range(int(rule))) // int(rule)

    def value(self, dealt: list[bool]) -> int:
        return 100 * sum(dealt) // len(dealt)

    def frames(self, dealt: list[bool], rule: str) -> list[Frame]:
        found = _("Blue won {wins} of {games}.", wins=sum(dealt), games=len(dealt))
        return [
            Frame(scenes.match([None] * len(dealt)), _("Blue and Red are the very same bot.")),
            Frame(scenes.match(dealt), found),
        ]

    def exact(self, rule: str) -> Chances:
        wins = chances.with_replacement(int(rule), self.chance)
        return {100 * count // int(rule): chance for count, chance in wins.items()}

    def score(self, value: float) -> float:
        return value >= self.lopsided

    def group(self, value: int, rule: str) -> str:
        lowest, step = value - value % 10, 100 // int(rule)
        return str(value) if step == 10 or value == 100 else f"{lowest}–{lowest + 10 - step}"


EXPERIMENTS = (
    FirstCoal(),
    SmallOven(),
    Haul(),
    BestHaul(),
    HiddenReds(),
    Rank(),
    Twins(),
    LastCoal(),
    red_or_high(),
    two_pools(),
    three_for_a_run(),
    Repeats(),
)
