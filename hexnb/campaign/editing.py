"""Editing the map."""

from hexnb.campaign.base import Base


class Editing(Base):
    pass
