"""The object that users hold. It is thin: each method is one call into the parts below it."""

from hexnb.campaign.campaign import Campaign
from hexnb.campaign.report import Report

__all__ = ["Campaign", "Report"]
