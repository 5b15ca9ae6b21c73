"""Routes, odds and simulation."""

from hexnb.campaign.base import Base


class Analysis(Base):
    pass
