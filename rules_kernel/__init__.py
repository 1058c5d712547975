"""The rules of the games, their odds and their bots. Nothing here draws anything."""

from rules_kernel.authoring.checks import check
from rules_kernel.authoring.registration import register
from rules_kernel.coach.advice import advise
from rules_kernel.coach.futures import futures
from rules_kernel.coach.review import review
from rules_kernel.errors import IllegalMove, RulesError, ScenarioError
from rules_kernel.files.scenario import load, loads
from rules_kernel.game import bots, games, start
from rules_kernel.match import Match
from rules_kernel.solving import solve
from rules_kernel.state import CHANCE, State, View
from rules_kernel.stats.experiment import draws, experiment
from rules_kernel.stats.simulation import simulate, tournament

__all__ = [
    "CHANCE",
    "IllegalMove",
    "Match",
    "RulesError",
    "ScenarioError",
    "State",
    "View",
    "advise",
    "bots",
    "check",
    "draws",
    "experiment",
    "futures",
    "games",
    "load",
    "loads",
    "register",
    "review",
    "simulate",
    "solve",
    "start",
    "tournament",
]
