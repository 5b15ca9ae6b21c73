"""What the launcher and a console's first click need, loaded before the notebook asks for it."""

import gc

import hexnb.analysis.queries
import hexnb.widgets.console
import hexnb.widgets.launcher  # noqa: F401 - importing these is the work
from hexnb.generate import sample_world
from hexnb.world.procedure_list import procedures


def preload() -> None:
    # Each keeps what it has read.
    sample_world()
    procedures()
    gc.freeze()  # None of that is garbage, so no collection need look through it again.
