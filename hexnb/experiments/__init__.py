"""Re-run a campaign, compare two, sweep settings, and draft changes on a scratch copy."""

from hexnb.experiments.comparing import compare
from hexnb.experiments.draft import Draft
from hexnb.experiments.odds_comparison import OddsComparison
from hexnb.experiments.play_comparison import PlayComparison
from hexnb.experiments.rerunning import Rerun, rerun
from hexnb.experiments.sweeping import sweep

__all__ = ["Draft", "OddsComparison", "PlayComparison", "Rerun", "compare", "rerun", "sweep"]
