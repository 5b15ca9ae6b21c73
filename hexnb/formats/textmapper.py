"""Text Mapper: a line a hex, such as `0101 light-green firs thorp "Alder End"`."""

import html
import itertools
import re
from collections import defaultdict

from hexnb.formats.gathered import GatheredWorld, refusal, sheet_of
from hexnb.formats.html_text import plain
from hexnb.formats.maps import ImportedMap, stock_terrain
from hexnb.formats.pages import check_size
from hexnb.grid import MAX_SIDE, ColumnAndRow
from hexnb.words import count
from hexnb.world import UNPAINTED, stock

MAX_PATH_STEPS = 200_000

_POINT = r"(?:(-?\d{1,9})\.(-?\d{1,9})(?:\.(\d{1,2}))?|(-?\d\d)(-?\d\d)(\d\d)?)"
_POINTS = re.compile(rf"{_POINT}(?:-(?=-?\d)|$)", re.ASCII)
_STYLE = re.compile(
    r"(?:\S+\s+(?:path|attributes|lib|xml)|text|glow|label|other|url|option)(?:\s|$)|<",
    re.IGNORECASE,
)
_HEX_LINE = re.compile(rf"^[ \t]*{_POINT}[ \t]+(?P<rest>[^\W\d].{{0,500}})", re.MULTILINE)
_SENTENCE = re.compile(r"\w[.!?](?:\s|$)|\b(?:the|of|is|are|with|and) ", re.IGNORECASE)
_LABEL = re.compile(r'(?:(\w{1,30})=)?["“„]([^"“”]*)["”“]?')
_TRANSFORM = re.compile(r"\b[a-z]{1,12}\([^()]*\)", re.IGNORECASE)
"""What turns or moves a label: `rotate(30)`."""
_ON_AN_EDGE = re.compile(r"(?:cliff|arrow)[0-5]|height\d+")
_CLIFF = re.compile(r"cliff([0-5])")
_ONLY_IN_A_MAP = re.compile(
    r"^(?:include \S+|option \S+|\S+ (?:attributes|path|xml) .*[=<].*"
    r"|[\d.-]{9,} (?:road|trail|river)\b.*)$",
    re.MULTILINE,
)
_COLOUR = re.compile(
    r"(?:(?:light|dark|blue)-)?(?:green|gr[ae]y|soil|blue)|white|dust|sand|rock|water|ocean"
)
_SITE = re.compile(
    r"(?:ruined-|large-)?"
    r"(?:thorp|village|town|city|port|keep|tower|castle|shrine|ruins?|cave|house)"
)
_PATHS = {"road": "road", "trail": "trail", "river": "river", "stream": "river"}
# From a hex in a column that sits high, in the order in which Text Mapper breaks ties and
# numbers a hex's sides.
_FLAT_STEPS = ((-1, -1), (0, -1), (1, -1), (1, 0), (0, 1), (-1, 0))
_POINTY_STEPS = ((-1, -1), (0, -1), (1, 0), (0, 1), (-1, 1), (-1, 0))


def looks_like_map(text: str) -> bool:
    """A key's lines begin with hex numbers too, but they go on in other words than terrains."""
    rests = [found["rest"] for found in _HEX_LINE.finditer(text)]
    if _ONLY_IN_A_MAP.search(text):
        return sum(bool(_SENTENCE.search(_bare(rest))) for rest in rests) < len(rests) / 2
    return sum(map(_is_drawn, rests)) > len(rests) / 2


def _bare(rest: str) -> str:
    """A line's words, without labels or a comment."""
    return _TRANSFORM.sub(" ", _LABEL.sub(" ", rest)).partition("#")[0]


def _is_drawn(rest: str) -> bool:
    """Text Mapper's words are in lower case, so others count only if hexnb knows them all."""
    bare = _bare(rest)
    words = [word for word in bare.lower().split() if not word.isdigit()]
    ground = [word for word in words if _COLOUR.fullmatch(word) or stock.terrain_called(word)]
    if _SENTENCE.search(bare) or "," in bare:
        return False
    if bare.islower():
        return bool(ground) or len(words) == 1 or '"' in rest or all(map(_SITE.fullmatch, words))
    known = all(word in ground or _SITE.fullmatch(word) for word in words)
    return (bool(ground) and known) or bool(_LABEL.search(rest))


def _points(word: str) -> list[tuple[int, int, int]]:
    """Each waypoint's column, row and level; none if the word is anything else."""
    points, at = [], 0
    while found := _POINTS.match(word, at):
        x, y, level = found.groups("0")[:3] if found[1] else found.groups("0")[3:]
        points.append((int(x), int(y), int(level)))
        at = found.end()
    return points if at == len(word) else []


def _unnumbered(word: str) -> str:
    """`swamp2` is another picture of a swamp."""
    stem = word.rstrip("0123456789")
    return stem if stock.terrain_called(stem) else word


class _TextMapperReader:
    def __init__(self, source: str, gathered: GatheredWorld) -> None:
        self.sketch, self.gathered = ImportedMap(source), gathered
        self.hexes: dict[ColumnAndRow, tuple[list[str], list[str]]] = defaultdict(lambda: ([], []))
        self.ways: list[tuple[int, list[ColumnAndRow], dict[str, str]]] = []
        self.cliffs: dict[tuple[ColumnAndRow, ColumnAndRow], None] = {}
        self.said: dict[str, list[str]] = defaultdict(list)

    def line(self, number: int, line: str) -> None:
        first, rest = (*line.split(maxsplit=1), "")[:2]
        word = first.lower()
        if points := _points(first.replace("–", "-")):
            self._drawn(number, points, rest)
        elif word == "include":
            self.said["Didn't fetch …. If it holds hexes, paste them in."].append(rest)
        elif word == "license":
            self.sketch.settings["license"] = plain(rest)
        elif word == "option" and rest.lower().startswith("horizontal"):
            self.sketch.orientation = "pointy"
        elif word == "option" and rest.lower().startswith("swap-even-odd"):
            self.sketch.parity = "odd"
        elif re.match(r"-?\d", first):
            message = f"“{first[:60]}” is not a hex or a path. Write it like 0507 or 0507-0608."
            self.gathered.fault(self.sketch.source, number, message)
        elif not _STYLE.match(line):
            self.said["Left out line …, which Text Mapper doesn't draw."].append(str(number))

    def _drawn(self, number: int, points: list[tuple[int, int, int]], rest: str) -> None:
        if any(max(abs(x), abs(y)) > MAX_SIDE for x, y, _ in points):
            message = f"This is too far out. Columns and rows stay within ±{MAX_SIDE}."
            self.gathered.fault(self.sketch.source, number, message)
            return
        if any(level for _, _, level in points):
            message = "Left out line …, on other levels. Six digits are column, row and level."
            self.said[message].append(str(number))
            return
        labels = [
            html.unescape(text).rpartition("|")[2].strip()
            for attribute, text in _LABEL.findall(rest)
            if attribute.lower() in {"", "name"}
        ]
        # A number is a label's size.
        words = [
            word for word in _bare(rest).lower().split() if word[0].isalpha() and "=" not in word
        ]
        way = [(x, y) for x, y, _ in points]
        if len(way) == 1:
            self.hexes[way[0]][0].extend(words)
            self.hexes[way[0]][1].extend(filter(None, labels))
        elif kind := next(filter(None, map(_PATHS.get, words)), None):
            name = " ".join(labels)
            shown = {"seen_as": name} if self.gathered.public else {}
            self.gathered.has_places |= bool(name)
            self.ways.append((number, way, {"kind": kind, "name": name, **shown}))
        else:
            what = f"{' '.join(words[:1]) or 'a path'} (line {number})"
            self.said["Left out …: paths are roads, trails and rivers."].append(what)

    def _hex(self, at: ColumnAndRow, words: list[str], labels: list[str]) -> None:
        for mark in filter(_ON_AN_EDGE.fullmatch, words):
            cliff = self.sketch.orientation == "flat" and _CLIFF.fullmatch(mark)
            if cliff and (beyond := self._neighbours(at)[int(cliff[1])]) in self.hexes:
                self.cliffs[min(at, beyond), max(at, beyond)] = None
            else:
                self.said["Left out the marks …."].append(mark)
        words = list(
            dict.fromkeys(map(_unnumbered, itertools.filterfalse(_ON_AN_EDGE.fullmatch, words)))
        )
        colours = [word for word in words if _COLOUR.fullmatch(word)]
        sites = [word for word in words if _SITE.fullmatch(word)]
        ground = [word for word in words if word not in colours and word not in sites]
        known = [word for word in ground if stock.terrain_called(word)]
        own = [word for word in ground if word not in known]
        if len(known) > 1:
            terrain = stock_terrain(known) or known[0]
            self.said["Read …."].append(f"{' '.join(known)} as {terrain}")
        else:
            # The map's own word is its terrain, unless it stands on one, as a ship does on water.
            under = [word for word in colours if stock.terrain_called(word)]
            towns = [word for word in sites if stock.terrain_called(word)]
            terrain = next(iter([*known, *under, *own, *towns, *colours, UNPAINTED]))
        self.sketch.terrain[at] = terrain
        if marks := [word for word in own if word != terrain]:
            self.sketch.add_key(at, f"Marked on the map: {', '.join(marks)}.")
            self.said["Noted in their hexes' keys: …."] += marks
        kinds = [site.replace("-", " ").capitalize() for site in sites]
        labels = [label for label in dict.fromkeys(labels) if label != terrain]
        shown = {"visibility": "overt"} if self.gathered.public else {}
        for name in labels or kinds:
            notes = ", ".join(kinds) if labels else ""
            self.sketch.features.append((at, {"name": name, "notes": notes, **shown}))

    def _neighbours(self, here: ColumnAndRow) -> list[ColumnAndRow]:
        flat = self.sketch.orientation == "flat"
        shifted = here[0 if flat else 1] % 2 == (self.sketch.parity == "odd")
        steps = [
            (dx, dy + (shifted and dx != 0)) if flat else (dx + (shifted and dy != 0), dy)
            for dx, dy in (_FLAT_STEPS if flat else _POINTY_STEPS)
        ]
        return [(here[0] + dx, here[1] + dy) for dx, dy in steps]

    def _step(self, here: ColumnAndRow, goal: ColumnAndRow) -> ColumnAndRow:
        near = self._neighbours(here)
        return min(near, key=lambda at: (at[0] - goal[0]) ** 2 + (at[1] - goal[1]) ** 2)

    def finish(self) -> None:
        sketch, steps = self.sketch, itertools.count()
        for at, (words, labels) in self.hexes.items():
            self._hex(at, words, labels)
        for number, (start, *waypoints), cells in self.ways:
            way = [start]
            for goal in waypoints:
                while way[-1] != goal:
                    if next(steps) > MAX_PATH_STEPS:
                        message = (
                            f"The paths are over the limit of {MAX_PATH_STEPS:,} steps in all."
                        )
                        raise refusal(sketch.source, f"{message} Remove some.", number)
                    way.append(self._step(way[-1], goal))
            sketch.paths.append((way, cells))
        for message, items in self.said.items():
            self.gathered.note_all(sketch.source, message, items)
        self.gathered.note_hidden(sketch.source, len(sketch.features))
        sketch.into(self.gathered)
        if self.cliffs:
            self._add_cliffs()

    def _add_cliffs(self) -> None:
        """A picture doesn't say how hard a cliff is to climb, so each costs nothing at first."""
        source, grid = self.sketch.source, self.sketch.grid
        edges = ("-".join(grid.spell(*at) for at in edge) for edge in self.cliffs)
        rows = [{"kind": "cliff", "hexes": edge, "cost": "0"} for edge in edges]
        self.gathered.add("barriers", sheet_of(list(enumerate(rows, 1)), source))
        advice = "In the barriers sheet, give them a cost, or a blank one to block the way."
        self.gathered.note(source, f"Read {count(len(rows), 'cliff')}, free to cross. {advice}")


def read_text_mapper(text: str, source: str, gathered: GatheredWorld, first_line: int = 1) -> None:
    check_size(source, text.count("\n"), 1)
    reader = _TextMapperReader(source, gathered)
    for number, line in enumerate(map(str.strip, text.split("\n")), first_line):
        if line and not line.startswith("#"):
            reader.line(number, line)
    reader.finish()
