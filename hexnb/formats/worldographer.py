"""Worldographer's `.wxx`: XML inside gzip."""

import gzip
import io
import itertools
import math
import re
from collections import defaultdict
from collections.abc import Iterator
from xml.etree.ElementTree import Element, ParseError

from defusedxml import ElementTree

from hexnb.formats.gathered import GatheredWorld, refusal
from hexnb.formats.html_text import plain
from hexnb.formats.maps import ImportedMap, stock_terrain
from hexnb.formats.sources import DAMAGED, MAX_FILE, File, damaged, text_of, too_big
from hexnb.grid import MAX_SIDE, ColumnAndRow, Point
from hexnb.words import count
from hexnb.world import UNPAINTED

_WIDTH = 300
"""From one hex's centre to the next in its line, in Worldographer's units."""
_MAX_SAMPLES = 500_000
_MAX_MARKS = {b"<": 500_000, b"=": 3_000_000, b"\n": 3_000_000}
"""Tags, attributes and lines. Each costs far more memory than its few bytes."""
_MAX_TERRAINS = 100_000


def _root(file: File, gathered: GatheredWorld) -> Element:
    data = file.data
    try:
        if data.startswith(b"\x1f\x8b"):
            data = gzip.GzipFile(fileobj=io.BytesIO(data)).read(MAX_FILE + 1)
        if len(data) > MAX_FILE:
            raise too_big(file.name, MAX_FILE, " when unpacked")
        if any(data.count(mark) > most for mark, most in _MAX_MARKS.items()):
            raise refusal(file.name, "This map holds too many things to read. Remove some.")
        # Newer files declare XML 1.1, which the parser needn't know.
        text = re.sub(r"^\s*<\?xml[^>]*>", "", text_of(data, file.name, gathered))
        return ElementTree.fromstring(text, forbid_dtd=True)
    except (*DAMAGED, ParseError) as error:
        raise damaged(file.name) from error


def _bare(name: str) -> str:
    """`Flat Beach` from `Classic/Flat Beach`."""
    return name.rpartition("/")[2].strip()


def _terrain(name: str) -> str:
    words = _bare(name).lower().split()
    if words in ([], ["blank"]):
        return UNPAINTED
    if words[0] == "flat" and len(words) > 1:
        words = words[1:]
    pairs = map(" ".join, itertools.pairwise(words))
    return stock_terrain(words) or stock_terrain(pairs) or " ".join(words)


def _gm_only(element: Element) -> bool:
    return element.get("isGMOnly", "true").lower() != "false"


class _WorldographerReader:
    def __init__(self, root: Element, source: str, gathered: GatheredWorld) -> None:
        self.root, self.gathered = root, gathered
        self.sketch = ImportedMap(
            source, "flat" if root.get("hexOrientation") == "COLUMNS" else "pointy"
        )
        self.said: dict[str, list[str]] = defaultdict(list)
        self.level = "WORLD"
        self.samples = 0

    def tiles(self) -> None:
        pairs = self.root.findtext("terrainmap", "").strip().split("\t", 2 * _MAX_TERRAINS)
        names = dict(zip(pairs[1::2], pairs[::2], strict=False))
        terrains = {index: _terrain(name) for index, name in names.items()}
        tiles, *deeper = self.root.findall("tiles")
        self.level = tiles.get("viewLevel", self.level)
        self.said["Left out the map's other levels: …."] += (
            t.get("viewLevel", "?") for t in deeper
        )
        lines = [(row.text or "").strip().split("\n") for row in tiles.findall("tilerow")]
        if max(len(lines), *map(len, lines)) > MAX_SIDE:
            raise refusal(self.sketch.source, "This has too many hexes. The limit is 999 × 999.")
        used, veiled = {}, []
        for x, column in enumerate(lines, 1):
            for y, tile in enumerate(filter(None, (line.split(maxsplit=4) for line in column)), 1):
                self.sketch.terrain[x, y] = used[tile[0]] = terrains[tile[0]]
                if tile[3:4] == ["1"]:
                    veiled.append((x, y))
        self.said["Read …."] += (
            f"{_bare(names[index])} as {terrain}"
            for index, terrain in used.items()
            if terrain not in {_bare(names[index]).lower(), UNPAINTED}
        )
        grid = self.sketch.grid
        message = "Players will see the terrain of the GM-only tiles … once they are in sight."
        self.said[message] += (grid.spell(*at) for at in veiled)

    def _at(self, point: Point) -> ColumnAndRow:
        """The hex whose centre is nearest."""
        flat = self.sketch.orientation == "flat"
        across, along = point if flat else point[::-1]
        near = []
        first = math.floor(across / 225) - 1
        for line in range(first, first + 2):
            shift = _WIDTH / 2 * (1 + line % 2)
            place = round((along - shift) / _WIDTH)
            # Its units squash a hex into a square, so distance is measured with that undone.
            gap = math.hypot((225 * line + 150 - across) / 0.866, _WIDTH * place + shift - along)
            near.append((gap, line + 1, place + 1))
        _, line, place = min(near)
        return (line, place) if flat else (place, line)

    def _placed(self, path: str) -> Iterator[tuple[ColumnAndRow, Element]]:
        for element in self.root.iterfind(path):
            place = next(element.iterfind("location"), element)
            at = self._at(_point(place))
            if at in self.sketch.terrain and place.get("viewLevel", self.level) == self.level:
                yield at, element
            else:
                name = element.get("title") or _words(element) or _bare(element.get("type", ""))
                self.said["Left out, as off the map or on another level: …."].append(name[:60])

    def marks(self) -> None:
        # Nothing is GM-only unless it is made so. A map with none wasn't made for players to see.
        marked = any(each.get("isGMOnly") == "true" for each in self.root.iterfind("features//*"))
        shown = marked or self.gathered.public
        for at, feature in self._placed("features/feature"):
            kind = re.sub(r"^(?:Building|Settlement|Military) ", "", _bare(feature.get("type", "")))
            label = next(feature.iterfind("label"), feature)
            name = _words(label) or kind or "Feature"
            cells = {"name": name, "notes": kind if name != kind else ""}
            if shown and not _gm_only(feature):
                cells["visibility"] = "overt"
                cells["seen_as"] = (kind or "Feature") if _gm_only(label) and name != kind else ""
            self.sketch.features.append((at, cells))
        self.gathered.note_hidden(self.sketch.source, 0 if marked else len(self.sketch.features))
        for at, label in self._placed("labels/label"):
            self.sketch.add_key(at, _words(label))
        for at, note in self._placed("notes/note"):
            self.sketch.add_key(at, note.get("title", ""))
            self.sketch.add_key(at, plain("".join(note.itertext()), "\n\n"))

    def shapes(self) -> None:
        left_out = 0
        for shape in self.root.iterfind("shapes/shape"):
            named = " ".join(shape.get(name, "") for name in ("tags", "strokeTexture")).lower()
            kind = re.search(r"(road|trail)|river|stream", named)
            level = shape.get("currentShapeViewLevel", self.level)
            # A path is there for all to see, so one that is the GM's alone can't come in.
            if not kind or shape.get("type") != "Path" or _gm_only(shape) or level != self.level:
                left_out += 1
                continue
            strokes: list[list[Point]] = [[]]
            for point in shape.iterfind("p"):
                strokes += [[]] if point.get("type") == "m" else []
                strokes[-1].append(_point(point))
            for way in filter(None, map(self._traced, strokes)):
                self.sketch.paths.append((way, {"kind": kind[1] or "river"}))
        if traced := len(self.sketch.paths):
            message = f"{count(traced, 'line')} became paths by the hexes crossed."
            self.gathered.note(self.sketch.source, f"{message} Check them on the map.")
        if left_out:
            what = (
                f"{count(left_out, 'shape')} (GM-only, or not a line tagged road, trail or river)"
            )
            self.said["Left out …."].append(what)

    def _traced(self, points: list[Point]) -> list[ColumnAndRow]:
        way: list[ColumnAndRow] = []
        for (x, y), (end_x, end_y) in itertools.pairwise(points):
            steps = math.ceil(math.hypot(end_x - x, end_y - y) / 60) + 1
            self.samples += steps
            if self.samples > _MAX_SAMPLES:
                raise refusal(self.sketch.source, "The paths are too long. Remove some.")
            for n in range(steps + 1):
                at = self._at((x + (end_x - x) * n / steps, y + (end_y - y) * n / steps))
                if at in way[-2:-1]:
                    way.pop()  # A line along an edge wavers between two hexes.
                elif at not in way[-1:]:
                    way.append(at)
        return way


def _point(element: Element) -> Point:
    return float(element.attrib["x"]), float(element.attrib["y"])


def _words(element: Element) -> str:
    return " ".join("".join(element.itertext()).split())


def read_worldographer(file: File, gathered: GatheredWorld) -> None:
    root = _root(file, gathered)
    if root.get("hexOrientation") == "SQUARE":
        raise refusal(file.name, "This map has squares, not hexes. Pick a hex map.")
    if root.get("hexOrientation") not in {"COLUMNS", "ROWS"}:
        raise damaged(file.name)
    reader = _WorldographerReader(root, file.name, gathered)
    try:
        reader.tiles()
        reader.marks()
        reader.shapes()
        numbering = next(root.iterfind("gridandnumbering"), root)
        column, row = (int(numbering.get(f"numberFirst{line}", 0)) for line in ("Col", "Row"))
    except (KeyError, ValueError, TypeError, OverflowError) as error:
        raise damaged(file.name) from error
    extras = {
        "extraTerrain//terrainAndLocation": "freely placed terrain",
        "informations/information": "the world's information pages",
    }
    reader.said["Left out …."] += (what for path, what in extras.items() if root.findall(path))
    first = reader.sketch.grid.spell(1, 1)
    gathered.dotted_shift = 1 - column, 1 - row
    gathered.note(file.name, f"The top left hex, {column:02}.{row:02} there, is {first} here.")
    for message, items in reader.said.items():
        gathered.note_all(file.name, message, items)
    reader.sketch.into(gathered)
