"""What is known of a stored picture, kept so that each of the GM's corrections is quick."""

from functools import cached_property, lru_cache

from hexnb.pictures.finding import FoundGrid, find_grid
from hexnb.pictures.working_copy import working_copy
from hexnb.progress import begin


class AnalysedPicture:
    def __init__(self, data: bytes) -> None:
        begin("Reducing the picture")
        self.copy = working_copy(data)

    @cached_property
    def found(self) -> FoundGrid | None:
        begin("Looking for the grid")
        return find_grid(self.copy)


@lru_cache(maxsize=2)  # The GM's picture and the players'.
def analysed(data: bytes) -> AnalysedPicture:
    return AnalysedPicture(data)
