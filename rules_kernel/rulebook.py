"""Rules as people read them, with where each sentence comes from."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from enum import Enum
from functools import partial
from typing import Any

from rules_kernel.spelling import nearest, plain
from rules_kernel.text import Text, _


class Kind(Enum):
    SOURCE = "source"  # the rulebook that we follow says so
    PUBLISHED = "published"  # it is silent, and accounts of the published game say so
    ASSUMED = "assumed"  # it is silent or contradicts itself, and this is our reading


When = tuple[str, object] | None  # something holds only if this option has this value


@dataclass(frozen=True)
class Clause:
    """A sentence of a rule. Its fields are the game's options, such as `{goal}`."""

    text: Text
    kind: Kind
    when: When = None


def _clause(kind: Kind, sentence: str, when: When = None) -> Clause:
    return Clause(Text(sentence, {}), kind, when)


# A clause is written by where it comes from. Like `_`, these mark it for translation.
stated, published, assumed = (partial(_clause, kind) for kind in Kind)


@dataclass(frozen=True)
class Example:
    """A few moves that show a rule. Those in `before` only set the scene."""

    caption: Text
    before: str = ""  # moves, separated by commas
    moves: str = ""
    players: Sequence[str] | None = None
    setup: Mapping[str, Any] = field(default_factory=dict)
    options: Mapping[str, Any] = field(default_factory=dict)


def split_moves(moves: str) -> list[str]:
    return [move.strip() for move in moves.split(",") if move.strip()]


class Rule:
    """`keywords` are what else a player might call it."""

    def __init__(
        self,
        id: str,
        title: Text,
        *clauses: Clause,
        example: Example,
        keywords: Text,
        when: When = None,
    ) -> None:
        self.id, self.title, self.clauses = id, title, clauses
        self.example, self.keywords, self.when = example, keywords, when

    def clauses_for(self, options: Mapping[str, Any]) -> list[Clause]:
        """The rule as it reads under these options: not at all, if it is another edition's."""
        return [
            Clause(clause.text.fill(**options), clause.kind)
            for clause in self.clauses
            if all(options[key] == value for key, value in filter(None, (self.when, clause.when)))
        ]


FILLER = _(
    "a an and are be can do does for get happen happens have how i if in is it may me must my of "
    "on the there to we what when who with you"
)
SHORTEST_STEM = 3
# Arabic keyboards have their own yeh and kaf, and nobody types vowel marks in a search.
SPELLED_ALIKE = str.maketrans("يك", "یک", "".join(map(chr, range(0x64B, 0x653))))


def search(rules: Sequence[Rule], question: str, options: Mapping[str, Any]) -> list[Rule]:
    """The rules that mention the question's words, best first. A slip of spelling is forgiven."""
    weights = {rule.id: _word_weights(rule, options) for rule in rules}
    vocabulary = {word for words in weights.values() for word in words}
    asked = [word for word in _words(question)[:20] if word not in _words(str(FILLER))]
    if not asked:
        return list(rules)
    scores = dict.fromkeys(weights, 0.0)
    for word in asked:
        forms = {known for known in vocabulary if _alike(word, known)}
        if not forms and (guess := nearest(word, vocabulary)) and guess[0] == word[0]:
            forms = {guess}
        hits = {id: max(map(words.__getitem__, found)) for id, words in weights.items()
                if (found := forms & words.keys())}  # fmt: skip
        for rule_id, weight in hits.items():
            scores[rule_id] += weight / len(hits) ** 0.5  # a rare word says more
    return sorted((rule for rule in rules if scores[rule.id]), key=lambda rule: -scores[rule.id])


def _alike(word: str, known: str) -> bool:
    """The start of a known word, or a known word with an ending such as -s or -ing."""
    inflected = len(known) >= SHORTEST_STEM and word.startswith(known)
    return known.startswith(word) or (inflected and len(word) - len(known) <= 4)


def _word_weights(rule: Rule, options: Mapping[str, Any]) -> dict[str, int]:
    body = " ".join(str(clause.text) for clause in rule.clauses_for(options))
    return {
        **dict.fromkeys(_words(body), 1),
        **dict.fromkeys(_words(str(rule.keywords)), 3),
        **dict.fromkeys(_words(str(rule.title)), 4),
        **dict.fromkeys(_words(rule.id.partition(".")[2]), 5),
    }


def _words(text: str) -> list[str]:
    return re.findall(r"[^\W_]+", plain(text).translate(SPELLED_ALIKE))
