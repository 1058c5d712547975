"""Games as versions up to 0.3 kept them. Their files open as they are; their places need this."""

from rules_kernel.match import FORMAT, Match


def as_in_a_place(match: Match) -> str:
    """The match's file as a kept game's place spells it: a plain one was then of format 1."""
    text = match.dumps()
    is_plain = not (match.seats or match.steps_left) and match.size == match.node.move_count
    return text.replace(f"format = {FORMAT}", "format = 1", 1) if is_plain else text
