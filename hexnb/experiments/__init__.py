"""Re-run a campaign, compare two, sweep settings, and draft changes on a scratch copy."""

from hexnb.experiments.comparing import compare
from hexnb.experiments.draft import Draft
from hexnb.experiments.histories import Histories
from hexnb.experiments.prospects import Prospects
from hexnb.experiments.rerunning import Rerun, rerun
from hexnb.experiments.sweeping import sweep

__all__ = ["Draft", "Histories", "Prospects", "Rerun", "compare", "rerun", "sweep"]
