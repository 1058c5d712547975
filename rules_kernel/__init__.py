"""The rules of the games, their odds and their bots. Nothing here draws anything."""

from rules_kernel.contest import tournament
from rules_kernel.errors import IllegalMove, RulesError, ScenarioError
from rules_kernel.game import bots, start
from rules_kernel.scenario import load, loads
from rules_kernel.state import CHANCE

__all__ = [
    "CHANCE",
    "IllegalMove",
    "RulesError",
    "ScenarioError",
    "bots",
    "load",
    "loads",
    "start",
    "tournament",
]
