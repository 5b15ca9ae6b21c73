"""Publishing a `PlayerView`, and serving it. Only such a view is ever written or served."""

from hexnb.sharing.ownership import OtherCampaignError
from hexnb.sharing.publishing import Publication, Share
from hexnb.sharing.repository import PushError

__all__ = ["OtherCampaignError", "Publication", "PushError", "Share"]
