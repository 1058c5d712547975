"""A game gone over for one seat: its chance after each move, and what moved that chance.

Chances are for the table that played. Mistakes, accuracy and the rank of luck are judged as among
sound players, so that a weak rival excuses nothing and a strong one hides nothing.
"""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from math import hypot
from random import Random
from typing import Any

from rules_kernel.coach.advice import weighed
from rules_kernel.coach.ideas import Contrast, Idea, contrast, ideas_of
from rules_kernel.coach.judge import EXACT, GUESS, Estimate, share_of
from rules_kernel.coach.judges import is_fitted, judge_for
from rules_kernel.coach.records import rank_of_luck
from rules_kernel.coach.seating import LEVEL, Tilt, read_seats, tilt_for
from rules_kernel.fields import whole_number, wrong
from rules_kernel.match import Match, Node, Seed, read_seed
from rules_kernel.state import CHANCE, Move, State, View
from rules_kernel.text import _

YOU, RIVAL, LUCK = "you", "rival", "chance"
SMALLEST_MISTAKE = 0.01
BLUNDER = 0.08
BAD_LUCK = 0.03  # the least fall after a good decision that is worth pointing out
ROUGH = 0.3  # with a wider margin than this, a figure for luck says nothing


@dataclass(frozen=True)
class Decision:
    view: View[Any]  # all that it is judged on
    played: Move
    options: dict[Move, Estimate]  # best first, among sound players
    tilt: Tilt = LEVEL
    is_excused: bool = False  # it repeats a habit that has been blamed once

    @cached_property
    def _clearly_better(self) -> list[Move]:
        played = self.options[self.played]
        waited = self.played in judge_for(self.view.position).waits
        return [
            move
            for move, option in self.options.items()
            if (option.chance - played.chance >= SMALLEST_MISTAKE and option.clearly_beats(played))
            or (waited and option.clearly_outscores(played))
        ]

    @cached_property
    def best(self) -> Move:
        if self._clearly_better:
            return self._clearly_better[0]
        first = next(iter(self.options))
        is_ahead = self.options[first].chance > self.options[self.played].chance
        return first if is_ahead else self.played

    def chance_after(self, move: Move) -> float:
        """At this table."""
        return self.tilt(self.options[move]).chance

    @property
    def loss(self) -> float:
        return max(0.0, self.chance_after(self.best) - self.chance_after(self.played))

    @property
    def gravity(self) -> float:
        """What the move would have lost among sound players."""
        return max(0.0, self.options[self.best].chance - self.options[self.played].chance)

    @property
    def stake(self) -> float:
        """The most that any of the moves would have lost among sound players."""
        worst = min(option.chance for option in self.options.values())
        return self.options[self.best].chance - worst

    @property
    def is_mistake(self) -> bool:
        """A difference within the noise is none."""
        return bool(self._clearly_better) and not self.is_excused

    @property
    def is_blunder(self) -> bool:
        """It is worth stopping play for. A habit is left to the review, which teaches it once."""
        return self.gravity >= BLUNDER and self.is_mistake and not (self.idea and self.idea.once)

    @property
    def is_guess(self) -> bool:
        return GUESS in (self.options[self.best].basis, self.options[self.played].basis)

    @property
    def has_figures(self) -> bool:
        """Whether the two moves' chances are sound, and show what was lost."""
        return not self.is_guess and self.loss >= SMALLEST_MISTAKE

    @cached_property
    def was_good(self) -> bool:
        """It clearly beat every other move. A tie within the noise has no best move."""
        others = [option for move, option in self.options.items() if move != self.played]
        return bool(others) and all(map(self.options[self.played].clearly_beats, others))

    @cached_property
    def contrast(self) -> Contrast:
        """For a mistake, against the best move. For a good move, the runner-up against it."""
        if self.best != self.played:
            return contrast(self.view, self.played, self.best)
        others = [move for move in self.options if move != self.played]
        return contrast(self.view, others[0], self.played) if others else Contrast()

    @property
    def idea(self) -> Idea[Any] | None:
        return ideas_of(self.view.position.game_id).get(self.contrast.theme or "")

    def after(self, earlier: Iterable["Decision"]) -> "Decision":
        """The same decision, but excused if it only repeats a habit that is taught once."""
        if self.is_mistake and self.idea and self.idea.once:
            repeats = any(other.is_mistake and other.idea is self.idea for other in earlier)
            return replace(self, is_excused=repeats)
        return self


def decision_at(state: State, played: Move, seed: Seed = 0, seats: Sequence[str] = ()) -> Decision:
    view = state.view(state.mover)
    if list(judge_for(state).candidates(view.position)) == [played]:
        return Decision(view, played, {played: Estimate([0.0])})  # nothing to compare it with
    return Decision(
        view, played, weighed(view, seed, played), tilt_for(view.position, state.mover, seats)
    )


@dataclass(frozen=True)
class Entry:
    """One move of the game."""

    node: Node
    by: str
    chance: float  # after it
    change: float
    skill: float  # the part of the change that was the seat's own doing
    margin: float  # of the change, from sampling
    decision: Decision | None
    is_guess: bool  # so its chance must not be shown


class Review:
    """It is worked out a move at a time, so that a page can show it as it grows."""

    def __init__(self, match: Match, seat: int, seed: Seed = 0, end: Node | None = None) -> None:
        """It goes as far as `end`, or else as far as the position in view."""
        if not isinstance(match, Match):
            raise wrong("match", _("a game, such as rk.load(path)"), type(match).__name__)
        self.seat = whole_number(seat, "seat", 0, len(match.state.players) - 1)
        self.seed, self.root = read_seed(seed), match.root
        self.seats = read_seats(match.state, match.seats)
        self.line = list((end or match.node).ancestry())[-2::-1]
        self.judge = judge_for(match.state)
        self.entries: list[Entry] = []
        self._sound, self._latest = self._estimates(self.root)
        self._sound_luck = 0.0
        self.opening, self.opening_is_guess = self._latest.chance, self._latest.basis == GUESS

    @property
    def is_done(self) -> bool:
        return len(self.entries) == len(self.line)

    @property
    def chance(self) -> float:
        """After the latest move that has been gone over."""
        return self._latest.chance

    def _estimates(self, node: Node) -> tuple[Estimate, Estimate]:
        """The seat's chance among sound players, and at this table."""
        view = node.state.view(self.seat)
        if node.state.turn is None:
            sound = Estimate([share_of(node.state, self.seat)], EXACT)
        else:
            sound = self.judge.chance(view, Random(f"{self.seed}:review:{node.move_count}"))
        return sound, tilt_for(view.position, self.seat, self.seats)(sound)

    def advance(self) -> Entry:
        done = len(self.entries)
        node, before = self.line[done], (self.line[done - 1] if done else self.root).state
        by = {self.seat: YOU, CHANCE: LUCK}.get(before.turn, RIVAL)  # type: ignore[arg-type]
        was = self._latest
        stays = node.state.turn is not None and self.judge.tells_nothing(
            before, node.state, self.seat
        )
        sound, now = (self._sound, was) if stays else self._estimates(node)
        decision = decision_at(before, node.move, self.seed, self.seats) if by == YOU else None
        decision = decision and decision.after(earlier for _entry, earlier in self.decisions())
        change = now.chance - was.chance
        skill = change if decision else 0.0
        if decision and self.judge.reveals(before, node.state):
            had_a_choice = len(decision.options) > 1
            skill = decision.chance_after(node.move) - was.chance if had_a_choice else 0.0
        margin = 0 if stays else hypot(was.sampling_margin(), now.sampling_margin())
        self._sound_luck += sound.chance - self._sound.chance if by == LUCK else 0
        self._sound, self._latest = sound, now
        is_guess = now.basis == GUESS
        self.entries.append(Entry(node, by, now.chance, change, skill, margin, decision, is_guess))
        return self.entries[-1]

    def finish(self) -> "Review":
        while not self.is_done:
            self.advance()
        return self

    # What it comes to. Luck, skill and the rivals' part add up to the chance less the opening one.

    @property
    def luck(self) -> float:
        return sum((entry.change for entry in self.entries if entry.by == LUCK), 0.0)

    @property
    def skill(self) -> float:
        return sum((entry.skill for entry in self.entries), 0.0)

    @property
    def rivals(self) -> float:
        return self.chance - self.opening - self.luck - self.skill

    @property
    def is_rough(self) -> bool:
        """Whether the errors of sampling could add up to as much as the figures themselves."""
        margins = ([e.margin for e in self.entries if e.by == by] for by in (LUCK, YOU))
        return any(hypot(*part) > ROUGH for part in margins)

    @property
    def has_guesses(self) -> bool:
        """Whether the coach could only guess at one of the seat's decisions."""
        return any(decision.is_guess for _entry, decision in self.decisions())

    @property
    def accuracy(self) -> int | None:
        """Of all that the seat's choices put at stake, how much in 100 its mistakes did not lose.

        It is None where no choice mattered, or where the coach could only guess.
        """
        decisions = [decision for _entry, decision in self.decisions()]
        stake = sum(decision.stake for decision in decisions)
        if stake < SMALLEST_MISTAKE or self.has_guesses:
            return None
        losses = [decision.gravity for decision in decisions if decision.is_mistake]
        return min(99, round(100 * (1 - sum(losses) / stake))) if losses else 100

    @property
    def luck_rank(self) -> int | None:
        """How many games in ten have less luck. Only a whole game by fitted rules has a rank."""
        start, end = self.root.state, (self.line or [self.root])[-1].state
        is_whole = end.turn is None and not (start.history and start.history.origin.setup)
        if not (self.is_done and is_whole and self.judge.has_chance and is_fitted(start)):
            return None
        return None if self.has_guesses else rank_of_luck(start.game_id, self._sound_luck)

    def decisions(self) -> Iterator[tuple[Entry, Decision]]:
        return ((entry, entry.decision) for entry in self.entries if entry.decision)

    def costliest(self, most: int = 3) -> list[tuple[Entry, Decision]]:
        mistakes = [pair for pair in self.decisions() if pair[1].is_mistake]
        return sorted(mistakes, key=lambda pair: -pair[1].loss)[:most]

    def unlucky(self) -> tuple[Entry, Decision, float] | None:
        """The good decision after which luck took most before the next one, and how much."""
        found = []
        for place, entry in enumerate(self.entries):
            if entry.decision and entry.decision.was_good:
                fall = 0.0
                for later in self.entries[place:]:
                    if later.by == YOU and later is not entry:
                        break
                    fall -= later.change - later.skill
                found.append((entry, entry.decision, fall))
        worst = max(found, key=lambda case: case[2], default=None)
        return worst if worst and worst[2] >= BAD_LUCK else None

    def rows(self) -> list[dict[str, Any]]:
        return [
            {
                "move": entry.node.move,
                "by": entry.by,
                "chance": entry.chance,
                "change": entry.change,
                "best": entry.decision and entry.decision.best,
                "loss": entry.decision and entry.decision.loss,
                "mistake": entry.decision and entry.decision.is_mistake,
                **_explained(entry.decision),
            }
            for entry in self.entries
        ]


def _explained(decision: Decision | None) -> dict[str, str | None]:
    if not (decision and decision.is_mistake):
        return {"why": None, "theme": None}
    return {"why": str(decision.contrast.why), "theme": decision.contrast.theme}


def review(match: Match, seat: int, *, seed: Seed = 0) -> list[dict[str, Any]]:
    """For each move: who made it, the seat's chance after it, and what its own decisions cost.

    >>> import rules_kernel as rk
    >>> match = rk.Match(rk.start("chaos", pieces=1).play("place a1").state)
    >>> [(row["by"], row["chance"], row["loss"]) for row in rk.review(match, 0)]
    [('you', 1.0, 0.0)]
    """
    return Review(match, seat, seed).finish().rows()
