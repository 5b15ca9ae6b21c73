"""Publishing a `PlayerView`, and serving it. Nothing here reads the GM's side of a campaign."""

from hexnb.sharing.publishing import Publication, Share
from hexnb.sharing.repository import PushError
from hexnb.sharing.server import TableServer

__all__ = ["Publication", "PushError", "Share", "TableServer"]
