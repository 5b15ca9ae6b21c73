"""What players get."""

from hexnb.campaign.base import Base


class Sharing(Base):
    pass
