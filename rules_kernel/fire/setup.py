"""The opening position, or one from `[setup]`."""

from collections.abc import Mapping
from typing import Any

from rules_kernel.fire.pieces import FULL_OVEN, STARTING_CHIPS, oven_from
from rules_kernel.fire.rules import Fire


def begin(
    players: tuple[str, ...], first: int, options: Mapping[str, Any], setup: Mapping[str, Any]
) -> Fire:
    state = Fire(
        players=players,
        turn=first,
        first=first,
        phase="bet",
        goal=options["goal"],
        track=tuple(options["track"]),
        refill_at=options["refill_at"],
        shared_lowest_pact=options["shared_lowest_pact"],
        oven=oven_from(setup["oven"]) if "oven" in setup else FULL_OVEN,
        chips=tuple(setup.get("chips", [STARTING_CHIPS] * len(players))),
    )
    return state.with_pawns_placed().with_table_cleared(first)
