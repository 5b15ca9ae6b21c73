"""The reduced, opaque copy of a picture on which all analysis is done."""

from dataclasses import dataclass

from PIL import Image

from hexnb.pictures.lattice import Lattice
from hexnb.pictures.opening import decode, on_paper

LONGEST = 2_600
# Neither black nor white, so that lines of either show on it.
_PAPER = "#c8c8c8"


@dataclass(frozen=True)
class WorkingCopy:
    """`size` is the whole picture's. Every lattice that goes in or comes out is in its pixels."""

    image: Image.Image
    size: tuple[int, int]

    def reduced(self, longest: float) -> "WorkingCopy":
        if (scale := longest / max(self.image.size)) >= 1:
            return self
        width, height = (max(1, round(side * scale)) for side in self.image.size)
        return WorkingCopy(self.image.resize((width, height), Image.Resampling.HAMMING), self.size)

    def with_spacing(self, lattice: Lattice, pixels: float) -> "WorkingCopy":
        """Reduced until hexes are no more than so many pixels apart."""
        return self.reduced(max(self.size) * pixels / lattice.spacing)

    def to_copy(self, lattice: Lattice) -> Lattice:
        return lattice.scaled(self.image.width / self.size[0], self.image.height / self.size[1])

    def to_picture(self, lattice: Lattice) -> Lattice:
        return lattice.scaled(self.size[0] / self.image.width, self.size[1] / self.image.height)


def working_copy(data: bytes) -> WorkingCopy:
    """From a stored picture. Keep it while the GM works, since decoding is the slow step."""
    image, size = decode(data, LONGEST)
    return WorkingCopy(on_paper(image, _PAPER), size)
