"""The rules of the games, their odds and their bots. Nothing here draws anything."""

from rules_kernel.errors import IllegalMove, RulesError, ScenarioError
from rules_kernel.files.scenario import load, loads
from rules_kernel.game import bots, games, start
from rules_kernel.match import Match
from rules_kernel.state import CHANCE, State, View
from rules_kernel.stats.simulation import simulate, tournament

__all__ = [
    "CHANCE",
    "IllegalMove",
    "Match",
    "RulesError",
    "ScenarioError",
    "State",
    "View",
    "bots",
    "games",
    "load",
    "loads",
    "simulate",
    "start",
    "tournament",
]
