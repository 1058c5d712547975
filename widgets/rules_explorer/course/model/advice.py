"""What is said to the mistakes that turn up in several lessons, and in the bank."""

from rules_explorer.course.model.numbers import Number
from rules_kernel.text import Text, _

KINDS_ARE_UNEQUAL = _(
    "You counted kinds of coal. Some kinds are rarer than others, so count coals."
)
SAFE_ONLY = _("You divided by the safe coals. Divide by all the coals.")
DEVILS_CHANCE = _("That is the chance of a devil.")
WITH_REPLACEMENT = _(
    "That would be right if the coal went back. It stays out, so the oven changes."
)
NOT_TAKEN_OUT = _(
    "That would be right if the first one went back. It was taken out, so one fewer is left."
)
OVERLAP_TWICE = _("You counted the overlap twice.")
OR_HAS_BOTH = _("That leaves out the overlap. “Or” includes both.")
ONE_PATH = _("That is only one of the ways that it can happen. Add them all.")
NOT_EQUALLY_LIKELY = _("That would be right if the results were equally likely. They are not.")
ADDED_ALONG = _("Along a path you multiply; you have added.")
UNWEIGHTED = _("That is the plain mean of the values. Weight each value by its chance.")
LIKELIEST = _("That is the likeliest outcome. An expected value is the long-run average.")
NO_DEVILS = _("The devils count too, as coals worth 0.")
DEVIL_TAKES = _("A devil also takes away what you hold.")
THE_CHANGE = _("That is the change. Add what you hold.")
COALS_HAVE_LEFT = _("Remember the − h on the right: your coals have left the oven.")
STILL_PAYS = _("There it still pays, just. Go one higher.")
ADDED_TRIES = _("Adding counts some cases twice, since several can succeed at once.")
ALL_SUCCEED = _("That is the chance that all of them succeed.")
ALL_FAIL = _("That is the chance that all of them fail.")
NO_LOSS = _("You have left out what you lose when the bet fails.")
PAID_DOUBLE = _("The highest bet is paid double.")
THE_VARIANCE = _("That is the variance. Take its square root.")
HALF_THE_GAP = _("That would be right if both outcomes were equally likely. Weight them.")
IGNORES_THE_CLUE = _("That was the chance before the clue. The clue rules some deals out.")
BACKWARDS = _("That is the chance of the clue, given the cause. You need it the other way round.")
CARD_GOES_BACK = _("That would be right if the first card went back.")
SAME_PROPERTY = _("That would be right if two rivals could hold the same property. They cannot.")
ONE_RIVAL = _("That is for one rival. You must beat them all.")
RANKS_ARE_UNEQUAL = _("The ranks are not equally likely once you know what you hold.")
ADD_ONE = _("That is how many beat you. Add 1 for your rank.")
SCORES_ARE_UNEQUAL = _("The scores are not equally likely. Count the ways.")
EXACTLY = _("That is for exactly that score. Higher ones count too.")
OR_MORE = _("“Or more” includes the number itself.")
DOUBLE_IT = _("Now double it.")
TAKE_THE_ROOT = _("Take the square root.")


def by_number(*mistakes: tuple[Number, Text]) -> dict[Number, Text]:
    """Map wrong numbers to advice. If two mistakes give one number, the student hears of both."""
    told: dict[Number, Text] = {}
    for number, words in mistakes:
        both = _("{first} {second}", first=told.get(number), second=words)
        told[number] = both if number in told else words
    return told
