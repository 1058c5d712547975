"""What a class tries in each lesson: how a trial goes, what it looks like, and its exact odds."""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from fractions import Fraction
from random import Random
from statistics import fmean
from typing import Any, ClassVar, NamedTuple

import rules_kernel as rk
from rules_explorer.course import scenes
from rules_explorer.drawing.space import Drawing
from rules_explorer.ui.markup import percent
from rules_kernel.fire import odds
from rules_kernel.fire.analysis import turns
from rules_kernel.fire.pieces import DEVIL, FULL_OVEN, oven_from
from rules_kernel.fire.rules import haul_of
from rules_kernel.for_sale.odds import rank_chances
from rules_kernel.for_sale.pieces import PROPERTIES
from rules_kernel.stats import chances
from rules_kernel.stats.chances import Chances
from rules_kernel.stats.contest import play_out
from rules_kernel.stats.intervals import mean_and_margin, wilson
from rules_kernel.text import Text, _, ngettext

FEWEST_FOR_A_MEAN = 30
BAR_WIDTH = 25


class Frame(NamedTuple):
    draw: Drawing
    words: Text


class Experiment(ABC):
    question: ClassVar[str]  # its name in files of results
    measure: ClassVar[Text]  # what a trial's value is
    rules: ClassVar[Mapping[str, Text]]  # the ways to play it, by their names in those files
    wanted: ClassVar[int]  # trials for each student under each rule
    action: ClassVar[Text]  # the button that takes a trial one frame on
    followed: ClassVar[Text]  # the average of `score`, which a simulation watches
    is_share: ClassVar[bool] = True

    @abstractmethod
    def deal(self, rng: Random, rule: str) -> Any:
        """All that happens in one trial."""

    @abstractmethod
    def value(self, dealt: Any) -> int: ...

    @abstractmethod
    def frames(self, dealt: Any, rule: str) -> Sequence[Frame]:
        """The trial step by step. The first frame must give nothing away."""

    @abstractmethod
    def exact(self, rule: str) -> Chances: ...

    def simulated(self, rng: Random, rule: str) -> int:
        return self.value(self.deal(rng, rule))

    def score(self, value: float) -> float:
        return value

    def exact_score(self, rule: str) -> float:
        return sum(self.score(value) * chance for value, chance in self.exact(rule).items())

    def written(self, score: float) -> str:
        return percent(score) if self.is_share else f"{float(score):.1f}"

    def summary(self, values: Sequence[int]) -> str:
        return self.written(fmean(map(self.score, values))) if values else "–"

    def interval(self, values: Sequence[int]) -> Text | str:
        """For the summary, with 95% confidence. The mean of a handful has no honest one."""
        scores = [float(self.score(value)) for value in values]
        if len(scores) < (1 if self.is_share else FEWEST_FOR_A_MEAN):
            return "–"
        if self.is_share:
            low, high = wilson(sum(scores), len(scores))
        else:
            middle, margin = mean_and_margin(scores)
            low, high = middle - margin, middle + margin
        return _("{low} to {high}", low=self.written(low), high=self.written(high))

    def group(self, value: int, rule: str) -> str:
        """The bar of a chart that a value belongs to."""
        return str(value)

    def allows(self, rule: str) -> bool:
        return rule in self.rules

    def rule_name(self, rule: str) -> Text:
        return self.rules[rule]


def _drew(coal: int) -> Text:
    return _("a devil") if coal == DEVIL else _("a {coal}", coal=coal)


def _haul_group(haul: int) -> str:
    lowest = haul - haul % BAR_WIDTH
    return f"{max(1, lowest)}–{lowest + BAR_WIDTH - 1}" if haul else "0"


class FirstCoal(Experiment):
    question, measure = "coal", _("Value of the coal (0 is a devil)")
    rules: ClassVar = {"full": _("A full oven")}
    wanted, action, followed = 16, _("Draw"), _("Share of devils")

    def deal(self, rng: Random, rule: str) -> int:
        return next(turns.draws(rng))

    def value(self, dealt: int) -> int:
        return dealt

    def frames(self, dealt: int, rule: str) -> list[Frame]:
        return [
            Frame(scenes.oven([[]], [_("You")]), _("The oven is full. Draw one coal.")),
            Frame(scenes.oven([[dealt]], [_("You")]), _("You drew {coal}.", coal=_drew(dealt))),
        ]

    def exact(self, rule: str) -> Chances:
        return odds.haul_after(1)

    def score(self, value: float) -> float:
        return value == DEVIL


class SmallOven(Experiment):
    question, measure = "devils", _("Devils in two draws")
    rules: ClassVar = {"out": _("Coal stays out"), "back": _("Coal goes back")}
    wanted, action, followed = 6, _("Draw"), _("Share with no devil")
    counts: ClassVar = {"50": 1, "20": 1, "devil": 2}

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
            Frame(scenes.oven(rows, ["Ana", "Ben"], 4, refilled=rule == "back"), words)
            for rows, words in steps
        ]

    def exact(self, rule: str) -> Chances:
        if rule == "out":
            return chances.without_replacement(2, self.counts["devil"], sum(self.counts.values()))
        return chances.with_replacement(2, odds.next_coal(self.counts)["devil"])

    def score(self, value: float) -> float:
        return value == 0


class Haul(Experiment):
    question, measure = "haul", _("Haul")
    rules: ClassVar = {
        str(haul): _("Stop at {haul}", haul=haul) for haul in (50, odds.best_stop(), 250)
    }
    wanted, action, followed, is_share = 5, _("Draw"), _("Average haul"), False

    def deal(self, rng: Random, rule: str) -> list[int]:
        return turns.turn(turns.draws(rng), int(rule))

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
            Frame(scenes.oven([dealt[:count]], [_("You")], adds_up=True), words)
            for count, words in enumerate(said)
        ]

    def exact(self, rule: str) -> Chances:
        return odds.hauls(int(rule))

    def group(self, value: int, rule: str) -> str:
        return _haul_group(value)

    def allows(self, rule: str) -> bool:
        """A class that plays with real coals may stop wherever it likes."""
        return rule.isdecimal() and len(rule) <= 3 and int(rule) > 0

    def rule_name(self, rule: str) -> Text:
        return _("Stop at {haul}", haul=rule)


class BestHaul(Experiment):
    question, measure = "best", _("Best haul")
    rules: ClassVar = {str(n): ngettext("{n} player", "{n} players", n) for n in (1, 2, 4)}
    target = 100
    wanted, action, followed = 5, _("Next turn"), _("Share reaching {target}", target=target)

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
    rules: ClassVar = {"any": _("Any deal"), "clue": _("Ben has no red")}
    wanted, action, followed = 8, _("Deal"), _("Share in which Cy has a red")
    cards = "RRGGBB"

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
    rules: ClassVar = {str(card): _("Property {card}", card=card) for card in (10, 20, 27)}
    wanted, action, followed = 5, _("Reveal"), _("Share ranked first")

    def deal(self, rng: Random, rule: str) -> list[int]:
        return [int(rule), *rng.sample([card for card in PROPERTIES if card != int(rule)], 3)]

    def value(self, dealt: list[int]) -> int:
        return sum(card >= dealt[0] for card in dealt)

    def frames(self, dealt: list[int], rule: str) -> list[Frame]:
        found = _("Your property has rank {rank} of 4.", rank=self.value(dealt))
        return [
            Frame(scenes.sale(dealt, False), _("Three rivals have each laid down a property.")),
            Frame(scenes.sale(dealt, True), found),
        ]

    def exact(self, rule: str) -> Chances:
        return rank_chances(int(rule), [[], [], []], each=1)

    def score(self, value: float) -> float:
        return value == 1


class Twins(Experiment):
    """Two copies of the random bot play short games of Chaos, and a coin says who starts."""

    question, measure = "twins", _("Blue's wins (%)")
    rules: ClassVar = {str(n): _("Match of {games} games", games=n) for n in (10, 50)}
    lopsided = 70
    wanted, action = 5, _("Play a match")
    followed = _("Share with {percent}% or more", percent=lopsided)

    def deal(self, rng: Random, rule: str) -> list[bool]:
        twins, names = [rk.bots("chaos")["random"]] * 2, ["Blue", "Red"]
        openings = [rk.start("chaos", names, pieces=4, setup={"first": name}) for name in names]
        games = (
            play_out(rng.choice(openings), twins, rng.getrandbits(32)) for _n in range(int(rule))
        )
        return [end.winners == (0,) for end in games]

    def simulated(self, rng: Random, rule: str) -> int:
        """Between twins each game is a fair coin, and coins are much quicker."""
        return 100 * rng.getrandbits(int(rule)).bit_count() // int(rule)

    def value(self, dealt: list[bool]) -> int:
        return 100 * sum(dealt) // len(dealt)

    def frames(self, dealt: list[bool], rule: str) -> list[Frame]:
        found = _("Blue won {wins} of {games}.", wins=sum(dealt), games=len(dealt))
        return [
            Frame(scenes.match([None] * len(dealt)), _("Blue and Red are the very same bot.")),
            Frame(scenes.match(dealt), found),
        ]

    def exact(self, rule: str) -> Chances:
        wins = chances.with_replacement(int(rule), Fraction(1, 2))
        return {100 * count // int(rule): chance for count, chance in wins.items()}

    def score(self, value: float) -> float:
        return value >= self.lopsided

    def group(self, value: int, rule: str) -> str:
        lowest, step = value - value % 10, 100 // int(rule)
        return str(value) if step == 10 or value == 100 else f"{lowest}–{lowest + 10 - step}"
