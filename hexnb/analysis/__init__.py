"""Routes, odds and simulation, all from running the engine on the rules in force."""

from hexnb.analysis.best_routes import Route, Routes, routes, watches_from_party
from hexnb.analysis.checks import check
from hexnb.analysis.decisions import next_action
from hexnb.analysis.odds import Odds
from hexnb.analysis.plan import Plan
from hexnb.analysis.policy import Policy
from hexnb.analysis.queries import RouteLike, forecast, plan_trip, simulate
from hexnb.rules.engine import Step

__all__ = [
    "Odds",
    "Plan",
    "Policy",
    "Route",
    "RouteLike",
    "Routes",
    "Step",
    "check",
    "forecast",
    "next_action",
    "plan_trip",
    "routes",
    "simulate",
    "watches_from_party",
]
