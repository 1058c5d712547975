"""Score pads as version 0.3 stored them."""

from rules_explorer.at_table.sitting import Sitting


def bring_up_to_date(sitting: Sitting) -> None:
    """Their rounds name no deck, and were scored with the deck in use. From now on they keep it."""
    if rounds := sitting.rounds():
        sitting.keep(rounds=[sitting.with_deck(entries) for entries in rounds])
