"""Editing the map."""

from hexnb.campaign.updating import Updating


class Editing(Updating):
    pass
