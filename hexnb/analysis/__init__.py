"""Routes, exact odds and simulation, all from running the real rules."""

from hexnb.analysis.advice import Route, Routes, routes, watches_from_party
from hexnb.analysis.conduct import Policy, Step
from hexnb.analysis.odds import Odds
from hexnb.analysis.plan import Plan
from hexnb.analysis.review import check
from hexnb.analysis.trips import RouteLike, forecast, plan_trip, simulate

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
    "plan_trip",
    "routes",
    "simulate",
    "watches_from_party",
]
