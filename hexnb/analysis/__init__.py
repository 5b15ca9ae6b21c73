"""Routes, exact odds and simulation, all from running the real rules."""

from hexnb.analysis.conduct import Policy, Step
from hexnb.analysis.odds import Odds, forecast
from hexnb.analysis.plan import Plan, RouteLike
from hexnb.analysis.sampling import simulate

__all__ = ["Odds", "Plan", "Policy", "RouteLike", "Step", "forecast", "simulate"]
