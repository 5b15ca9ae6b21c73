"""Exports."""

from hexnb.campaign.base import Base


class Exporting(Base):
    pass
