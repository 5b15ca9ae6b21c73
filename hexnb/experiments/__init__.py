"""Re-run a campaign, compare two, sweep settings, and draft changes on a scratch copy."""

from hexnb.experiments.draft import Draft
from hexnb.experiments.rerunning import Rerun, rerun

__all__ = ["Draft", "Rerun", "rerun"]
