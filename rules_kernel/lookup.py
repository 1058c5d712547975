"""Finding the rule that answers a player's question, or that there is none.

The static rules pages search the same `Index` with serve/site/search.js. A test holds the two to
the same answers.
"""

import re
from collections.abc import Iterator, Mapping, Sequence
from itertools import chain, pairwise
from typing import Any, NamedTuple

from rules_kernel.rulebook import Rule
from rules_kernel.spelling import plain
from rules_kernel.text import _

# Translators: these six are for the search. Write what your language needs, not a translation.
FILLER = _(
    "a able about actually after again all allowed already also always am an and another any "
    "anybody anyone anything anyway are as at away be because been before being both but by can "
    "cannot could d did didn do does doesn don each else even ever every for friend from game "
    "get gets give go goes going got guy had happen happens has have he her here him his how i "
    "if in instead into is isn it its just know let like ll m made make may me mean means might "
    "mine much must my need no not now of off ok okay on once one only or other our own people "
    "person play player players please possible really rule rules s says shall she should so "
    "some somebody someone something soon still such supposed sure t tell than that the their "
    "them then there these they thing this those through to told too try trying until us use ve "
    "very want was we went were what when where whether which while who whose why will with work "
    "works would yet you your"
)
ENDINGS = _("s es e ed d ing er est ly ting ping ning ped")
SYNONYMS = _(
    "start begin beginning first, end finish over, win winner won, lose lost loser, tie tied "
    "equal same level, money cash coins chips, pay paid owe cost, high highest top big biggest "
    "best largest, low lowest small smallest worst, see look peek show reveal, secret secretly "
    "hidden hide private, colour color, cheque check, property house building, stack tower pile, "
    "cell space square spot, draw drew drawn pull pick, take took taken, put place lay laid, "
    "keep kept, lead led, fall fell, pass skip, left leftover remaining, piece token counter "
    "disc stone checker, points score worth, pool bag, rack hand, explode explosion burst blow, "
    "pawn meeple figure marker, buy bought purchase, sell sold, bet stake wager, opponent rival "
    "enemy, aim goal object objective purpose, swap exchange replace switch, choose chose select "
    "decide, throw threw thrown fly flew, everyone everybody, fail miss, two 2, three 3, four 4, "
    "five 5, six 6, zero 0, devil demon, coal ember, priest monk, fortress castle, joker wild "
    "wildcard"
)
# What players argue about and most rulebooks leave out. A hyphen joins the words of a phrase.
# Beware of stems: "timer" would take in "time", and "seconds" would take in "second".
SELDOM_SETTLED = _(
    "time-limit timers clock minutes many-seconds slow long-turn long-think undo back-move "
    "change-mind mistake accident accidentally forgot forget cheat penalty team partner trade "
    "lend loan borrow gift talk bluff notes look peek quit join-late age advice advise hint "
    "discuss touch floor misdeal misdealt missing damaged handicap resign surrender solo "
    "spectator"
)
# A question may have nothing but filler, as in "Do I have to play?". With one of these phrases in
# it, it is searched for as the word after them.
OBLIGING = _("must have-to has-to need-to got-to")
OBLIGED = _("forced")

FEWEST_ASKING = 4  # words of filler; with fewer, the question is still being typed
MOST_WORDS = 20
MOST_OFFERED = 3
SHORTEST_STEM = 2
SHORTEST_GUESSED = 4  # a shorter word is one slip away from too many others
IN_TEXT, IN_KEYWORDS, IN_TITLE = 1, 3, 4
BY_SYNONYM = 0.6
STRANGE = 1.5  # how much a word that no rule has counts against an answer; a known one counts 1
ENOUGH = 0.3  # of the question, for a rule to be offered as its answer
PLENTY = 2  # words in one rule, however long the question
# Arabic keyboards have their own yeh and kaf, and nobody types vowel marks in a search.
SPELLED_ALIKE = str.maketrans("يكآأۀ", "یکااه", "".join(map(chr, range(0x64B, 0x655))))

Term = set[str]  # the stems of a word, or of two in a row


class Found(NamedTuple):
    rules: list[str]  # their ids, best first
    answers: bool  # if not, no rule seems to say, and these are only the nearest
    is_unasked: bool = False  # there is no word to look for, so these are all the rules


class Index:
    """The words of some rules, in the language in use.

    >>> import rules_kernel as rk
    >>> fire = rk.games()["fire"]
    >>> index = Index(fire.rulebook, fire.all_options({}))
    >>> index.find("When do we reshuffle?").rules[0], index.find("Can we play in teams?").answers
    ('fire.refill', False)
    """

    def __init__(self, rules: Sequence[Rule], options: Mapping[str, Any]) -> None:
        self.ids = [rule.id for rule in rules]
        self.filler, self.endings = _words(FILLER), _words(ENDINGS)
        self.obliging = [f" {' '.join(_words(phrase))} " for phrase in str(OBLIGING).split()]
        self.obliged = _words(OBLIGED)[0]
        self.weights: dict[str, dict[str, float]] = {}  # by stem or pair of stems, then by rule
        groups = [_words(group) for group in re.split("[,،]", str(SYNONYMS))]
        synonyms = [{stem for word in group for stem in self._stems(word)} for group in groups]
        for rule in rules:
            for term, weight in self._terms_of(rule, options):
                self._note(term, rule.id, weight)
                for group in synonyms:
                    if group & term:
                        self._note(group, rule.id, weight * BY_SYNONYM)
        topics = self._phrases(SELDOM_SETTLED)
        self.unsettled = {stem for topic in topics if not self._is_subject(topic) for stem in topic}

    def _terms_of(self, rule: Rule, options: Mapping[str, Any]) -> Iterator[tuple[Term, int]]:
        own = {**options, **dict(filter(None, [rule.when]))}  # it may be another edition's
        for clause in rule.clauses_for(own):
            yield from ((term, IN_TEXT) for term in chain(*self._terms(clause.text)))
        yield from ((term, IN_KEYWORDS) for term in self._phrases(rule.keywords))
        for name in rule.title, rule.id.partition(".")[2]:
            yield from ((term, IN_TITLE) for term in chain(*self._terms(name)))

    def find(self, question: str) -> Found:
        words, pairs = self._terms(question, MOST_WORDS)
        if not words:
            said = _words(question)
            if not any(phrase in f" {' '.join(said)} " for phrase in self.obliging):
                return Found(self.ids, len(said) < FEWEST_ASKING, is_unasked=True)
            words = [self._stems(self.obliged)]
        is_unsettled = any(term & self.unsettled for term in (*words, *pairs))
        is_unsettled &= not any(map(self._is_subject, pairs))  # as in "trade the joker"
        scores, matched = dict.fromkeys(self.ids, 0.0), dict.fromkeys(self.ids, 0)
        asked = 0.0
        for term in words:
            hits = self._hits(term) or self._hits(self._guesses(term))
            asked += 1 if hits else STRANGE
            for rule, weight in hits.items():
                scores[rule] += (1 + weight) / len(hits) ** 0.5  # a rare word says more
                matched[rule] += 1
        for term in pairs:
            for rule, weight in self._hits(term).items():
                scores[rule] += weight
        ranked = sorted(filter(scores.get, self.ids), key=lambda rule: -round(scores[rule], 6))
        is_covered = max(matched.values()) >= min(ENOUGH * asked, PLENTY)
        return Found(ranked, is_covered and not is_unsettled)

    def as_data(self) -> dict[str, object]:
        """All that search.js needs. Its words are only letters and digits, so safe in a script."""
        sets = {"filler": self.filler, "endings": self.endings, "unsettled": sorted(self.unsettled)}
        duty = {"obliging": self.obliging, "obliged": self.obliged}
        numbers = {
            "fewestAsking": FEWEST_ASKING,
            "mostWords": MOST_WORDS,
            "mostOffered": MOST_OFFERED,
            "shortestStem": SHORTEST_STEM,
            "shortestGuessed": SHORTEST_GUESSED,
            "inKeywords": IN_KEYWORDS,
            "strange": STRANGE,
            "enough": ENOUGH,
            "plenty": PLENTY,
        }
        weights = [[stem, list(self.weights[stem].items())] for stem in sorted(self.weights)]
        return {"ids": self.ids, "weights": weights, **sets, **duty, **numbers}

    def _terms(self, text: object, most: int | None = None) -> tuple[list[Term], ...]:
        """The stems of each word that matters, and of each two that follow one another."""
        words = [self._stems(word) for word in _words(text) if word not in self.filler][:most]
        return words, [{f"{a} {b}" for a in one for b in two} for one, two in pairwise(words)]

    def _phrases(self, text: object) -> list[Term]:
        phrases = map(self._terms, str(text).split())
        return [term for words, pairs in phrases for term in pairs or words]

    def _is_subject(self, term: Term) -> bool:
        """Whether some rule is about this, and does not merely mention it."""
        return max(self._hits(term).values(), default=0) >= IN_KEYWORDS

    def _stems(self, word: str) -> Term:
        """Two words are alike if they share one, as "placing" and "places" share "plac"."""
        stems = (word.removesuffix(ending) for ending in self.endings)
        return {word, *(stem for stem in stems if len(stem) >= SHORTEST_STEM)}

    def _note(self, stems: Term, rule: str, weight: float) -> None:
        for stem in stems:
            weights = self.weights.setdefault(stem, {})
            weights[rule] = max(weight, weights.get(rule, 0))

    def _hits(self, stems: Term) -> dict[str, float]:
        hits: dict[str, float] = {}
        for stem in stems:
            for rule, weight in self.weights.get(stem, {}).items():
                hits[rule] = max(weight, hits.get(rule, 0))
        return hits

    def _guesses(self, stems: Term) -> Term:
        """What an unknown word may be: one that is still being typed, or is a letter out."""
        word = max(stems, key=len)
        known = [stem for stem in self.weights if stem[0] == word[0] and " " not in stem]
        if begun := {stem for stem in known if stem.startswith(word)}:
            return begun
        slips = _slips(word) if len(word) >= SHORTEST_GUESSED else set()
        return {stem for stem in known if len(stem) >= len(word) and slips & _slips(stem)}


def search(rules: Sequence[Rule], question: str, options: Mapping[str, Any]) -> list[Rule]:
    """The rules that answer a question, best first. Many questions are quicker with one `Index`."""
    found, by_id = Index(rules, options).find(question), {rule.id: rule for rule in rules}
    return [by_id[rule] for rule in found.rules if found.answers]


def _slips(word: str) -> Term:
    return {word, *(word[:place] + word[place + 1 :] for place in range(len(word)))}


def _words(text: object) -> list[str]:
    return re.findall(r"[^\W_]+", plain(str(text)).translate(SPELLED_ALIKE))
