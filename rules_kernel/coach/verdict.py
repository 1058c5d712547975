"""A review in words, for the screen and the command line alike."""

from rules_kernel.coach.judges import is_fitted, judge_for
from rules_kernel.coach.review import Decision, Review
from rules_kernel.coach.seating import caveat
from rules_kernel.state import CHANCE
from rules_kernel.text import Text, _

SMALL = 5  # points that are not worth a remark
NO_MISTAKES = _("The coach found no clear mistake of yours.")
TOO_ROUGH = _("These figures are too rough to say whether it was luck or skill.")
YARDSTICK = _("Skill compares you with a typical player, so good choices make up for poor ones.")
ACCURACY = _(
    "Accuracy is 100 if you make no clear mistake, and 0 if you always pick the worst move. "
    "Luck does not change it."
)
NO_ACCURACY = _("Under these rules, the coach can judge only the moves that it can prove.")
UNUSUAL = _(
    "You kept drawing long after you could have opened, so the coach cannot rate your game."
)
# By accuracy, which is a share: it does not tell how many mistakes there were, or how large.
PRAISE = (
    (95, _("You played very well.")),
    (85, _("You played well.")),
    (70, _("You played fairly well.")),
    (0, _("You could have played better. Begin with your costliest mistake.")),
)
# By the signs of luck and skill.
VERDICTS = {
    (1, 1): _("You were lucky, and you played well too."),
    (1, 0): _("You were lucky, and you played steadily."),
    (1, -1): _("You were lucky, but your choices gave chances away."),
    (0, 1): _("Luck made little difference, and you played well."),
    (0, 0): _("Neither luck nor your choices made much difference."),
    (0, -1): _("Luck made little difference, but your choices gave chances away."),
    (-1, 1): _("You were unlucky, but you played well."),
    (-1, 0): _("You were unlucky, though you played steadily."),
    (-1, -1): _("You were unlucky, and your choices gave chances away too."),
}


def points(review: Review) -> tuple[int, int, int, int, int]:
    """The opening chance, luck, skill, the rivals' part and the last chance. They add up."""
    shares = review.opening, review.luck, review.skill, review.chance
    opening, luck, skill, last = (round(100 * share) for share in shares)
    return opening, luck, skill, last - opening - luck - skill, last


def verdict(review: Review) -> Text:
    if review.is_rough:
        return TOO_ROUGH
    _opening, *own, rivals, _last = points(review)
    luck, skill = ((figure >= SMALL) - (figure <= -SMALL) for figure in own)
    if abs(rivals) <= max(SMALL, *map(abs, own)):
        return VERDICTS[luck, skill]
    told = _("{verdict} What helped you most was your rivals' play.")
    if rivals < 0:
        told = _("{verdict} What cost you most was your rivals' play.")
    return told.fill(verdict=VERDICTS[luck, skill])


def account(review: Review) -> Text:
    opening, luck, skill, rivals, last = points(review)
    return _(
        "Your chance of winning began at {opening} in 100. Luck moved it by {luck}, your choices "
        "by {skill} and your rivals' by {rivals}, which makes {last}.",
        opening=opening,
        luck=signed(luck),
        skill=signed(skill),
        rivals=signed(rivals),
        last=last,
    )


def signed(figure: int) -> str:
    return f"{figure:+}".replace("-", "\N{MINUS SIGN}") if figure else "0"


def headline(review: Review) -> Text:
    """How well the seat played, in words."""
    if review.has_guesses and is_fitted(review.root.state):
        return UNUSUAL
    if review.accuracy is None:
        is_guessed = review.has_guesses or any(entry.is_guess for entry in review.entries)
        return NO_ACCURACY if is_guessed else _("None of your choices changed your chance much.")
    return next(words for least, words in PRAISE if review.accuracy >= least)


def luck_in_words(rank: int) -> Text:
    if rank == 5:
        return _("Your luck was about average.")
    if rank > 5:
        return _("You were luckier than in {games} games out of 10.", games=rank)
    return _("You were less lucky than in {games} games out of 10.", games=10 - rank)


def summary(review: Review) -> list[Text]:
    """The accuracy and the luck, where the coach can give them."""
    lines = [headline(review)]
    if review.accuracy is not None:
        lines.append(_("Your accuracy was {accuracy} out of 100.", accuracy=review.accuracy))
    return lines + [luck_in_words(rank) for rank in [review.luck_rank] if rank is not None]


def comparison(decision: Decision, played: object, best: object) -> Text:
    """`played` and `best` are those moves, as they are to be shown."""
    if not decision.has_figures:
        return _("You chose “{played}”. Better was “{best}”.", played=played, best=best)
    return _(
        "You chose “{played}” ({chance:.0%}). Better was “{best}” ({better:.0%}).",
        played=played,
        chance=decision.chance_after(decision.played),
        best=best,
        better=decision.chance_after(decision.best),
    )


def cost(decision: Decision) -> int:
    """In 100, and as the two rounded figures of `comparison` make it."""
    best, played = map(decision.chance_after, (decision.best, decision.played))
    return round(100 * best) - round(100 * played)


def consolation(played: object, fall: float) -> Text:
    return _(
        "“{played}” was the best choice, yet what came next took {fall} from your chance in 100.",
        played=played,
        fall=round(100 * fall),
    )


def praise(decision: Decision) -> Text:
    """Why a good decision was good."""
    if decision.contrast.findings:
        return decision.contrast.findings[1].told
    return judge_for(decision.view.position).reason(decision.view, decision.played)


def report(review: Review) -> list[Text | str]:
    """The whole review as lines of text, with every move that changed the chance."""
    state, named = review.root.state, review.judge.named
    lines: list[Text | str] = [_("The game as {name} saw it", name=state.players[review.seat]), ""]
    for entry, before in zip(review.entries, [review.root, *review.line], strict=False):
        if entry.change or entry.decision:
            node, mark = entry.node, "?" if entry.decision and entry.decision.is_mistake else " "
            mover: Text | str = _("Chance")
            move: Text | str = node.move
            if node.mover not in (None, CHANCE):
                mover, move = state.players[node.mover or 0], named(before.state, node.move)
            chance = "" if entry.is_guess else f"{entry.chance:.0%}"
            lines.append(f"{node.move_count:5} {chance:>5} {mark} {mover}: {move}")
    lines += ["", *summary(review), ""]
    told = _("Move {move}: {comparison} {reason}")
    for entry, decision in review.costliest():
        position, number = decision.view.position, entry.node.move_count
        moves = named(position, decision.played), named(position, decision.best)
        why = decision.contrast.why
        lines.append(told.fill(move=number, comparison=comparison(decision, *moves), reason=why))
        if idea := decision.idea:
            lines.append(_("Idea: {title}. {advice}", title=idea.title, advice=idea.advice))
    if not review.costliest():
        lines.append(NO_MISTAKES)
    if unlucky := review.unlucky():
        entry, decision, fall = unlucky
        compared = consolation(named(decision.view.position, decision.played), fall)
        lines.append(
            told.fill(move=entry.node.move_count, comparison=compared, reason=praise(decision))
        )
    return [*lines, "", caveat(state)]
