"""What the launcher and a console's first click need, loaded before the notebook asks for it."""

import gc
from importlib import import_module

from hexnb.generate import sample_world
from hexnb.world.procedure_list import procedures

_MODULES = ("widgets.launcher", "widgets.console", "analysis.queries")


def preload() -> None:
    for name in _MODULES:
        import_module(f"hexnb.{name}")
    # Each keeps what it has read.
    sample_world()
    procedures()
    gc.freeze()  # None of that is garbage, so no collection need look through it again.
