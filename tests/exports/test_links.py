import pytest

from hexnb.exports.links import link_hexes
from tests.worlds import make_world

WORLD = make_world(size=(12, 12), at={"0303": {"name": "Old Mill"}, "xm1y2": "hills"})


@pytest.mark.parametrize(
    ("text", "links"),
    [
        ("See 0402.", [("0402", "0402")]),
        ("0101-0102,0103 (1010)", [(hex, hex) for hex in ("0101", "0102", "0103", "1010")]),
        ("[[402]] and [[old mill]]", [("402", "0402"), ("old mill", "0303")]),
        ("[[0402|the ford]]", [("the ford", "0402")]),
        ("West to xm1y2", [("xm1y2", "xm1y2")]),
        ("402 wolves, 1010 gp, $1010, 1010.50, 3.1010, 10101, A1010, in the year 1010", []),
        ("2020, [[2020]], [[nowhere]], 000402", []),
    ],
)
def test_only_hexes_on_the_map_are_links(text, links):
    pieces = link_hexes(WORLD, text)
    assert [piece for piece in pieces if piece[1]] == links
    if "[[" not in text or not links:
        assert "".join(piece for piece, _ in pieces) == text
