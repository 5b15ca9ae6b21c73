"""`check`: what a designer would want to know about a world that is valid."""

from hexnb.analysis.checks.world import check

__all__ = ["check"]
