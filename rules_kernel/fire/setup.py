"""The opening position, or one from `[setup]`."""

from collections.abc import Mapping
from typing import Any

from rules_kernel.errors import Place, ScenarioError
from rules_kernel.fire.pieces import STARTING_CHIPS, oven_from, worth_of
from rules_kernel.fire.rules import Fire
from rules_kernel.text import _


def begin(
    players: tuple[str, ...], first: int, options: Mapping[str, Any], setup: Mapping[str, Any]
) -> Fire:
    full, left = options["oven"], setup.get("oven", options["oven"])
    _check_ovens(full, left)
    state = Fire(
        players=players,
        turn=first,
        first=first,
        phase="bet",
        goal=options["goal"],
        track=tuple(options["track"]),
        refill_at=options["refill_at"],
        shared_lowest_pact=options["shared_lowest_pact"],
        full_oven=oven_from(full),
        haul_bonus=options["haul_bonus"],
        coals_bonus=options["coals_bonus"],
        double_pay=options["double_pay"],
        pact_price=options["pact_price"],
        oven=oven_from(left),
        chips=tuple(setup.get("chips", [STARTING_CHIPS] * len(players))),
    )
    return state.with_pawns_placed().with_table_cleared(first)


def _check_ovens(full: Mapping[str, int], left: Mapping[str, int]) -> None:
    if not worth_of(oven_from(full)):
        reason = _("{place} has only devils. A face that is left out counts 0, so list each.")
        raise ScenarioError(reason.fill(place=Place("options.oven")))
    for face, count in left.items():
        if count > (most := full.get(face, 0)):
            reason = _(
                "{place} must be a whole number from 0 to {most}, not {count}. "
                "For more, change {option}, which is the full oven."
            ).fill(place=Place(f"setup.oven.{face}"), option=Place("options.oven"))
            raise ScenarioError(reason.fill(most=most, count=count))
