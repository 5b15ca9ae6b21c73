"""The designer's bench: a sheet in a grid, beside what it does to a route."""

from hexnb.widgets.designer.bench import Bench

__all__ = ["Bench"]
