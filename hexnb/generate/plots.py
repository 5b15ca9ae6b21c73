"""What ties the map together: clue chains and factions."""

import numpy as np

from hexnb.generate.keys import feature_row, in_sentence
from hexnb.generate.people import add_leader
from hexnb.generate.tables import TextRow
from hexnb.generate.text_generator import RowScope
from hexnb.generate.world_in_progress import WorldInProgress

_LINKS = 4
_LONGEST_LEG = 9


def add_chains(draft: WorldInProgress) -> None:
    walkable = int((~draft.land.water).sum())
    # The party has heard of the first chain. The others begin where it goes anyway, since one
    # rumor among dozens is seldom dealt.
    havens = sorted(draft.country.settlements[1:], key=draft.patch.distances(draft.start).item)
    for number in range(1, 2 + (walkable >= 60) + (walkable >= 120) + (walkable >= 1200)):
        begun = havens[number - 2 : number - 1] if number > 1 else []
        if len(spots := _trail(draft, walkable, begun)) > 1:
            _add_chain(draft, number, spots)


def _trail(draft: WorldInProgress, walkable: int, begun: list[int]) -> list[int]:
    """Vacant hexes that lead on from `begun` or the start, each a fair journey from the last."""
    spots = np.flatnonzero(draft.vacant() & draft.country.heartland)
    points, here = draft.patch.points[spots], draft.patch.points[(begun or [draft.start])[-1]]
    leg = min(walkable**0.5 / 4.5, _LONGEST_LEG)
    crowding = 2.0 * draft.patch.edge[spots] + 2 * draft.beyond_reach[spots]
    trail = list(begun)
    for link in range(len(begun), min(_LINKS, len(spots) // 2)):
        away = np.hypot(*(points - here).T)
        misfit = np.abs(away - (leg if link else min(leg, 3))) + crowding
        best = int((misfit + 2 * draft.rng.random(len(spots))).argmin())
        trail.append(int(spots[best]))
        here = points[best]
        crowding += 2 * np.maximum(leg - np.hypot(*(points - here).T), 0) * (away > 0)
        crowding[best] = np.inf
    return trail


def _add_chain(draft: WorldInProgress, number: int, spots: list[int]) -> None:
    """A rumor leads to a hidden clue. Each clue unlocks the next, and the last a major secret."""
    writer, end = draft.writer, spots[-1]
    mystery = writer.row("mystery", draft.ground(end), **draft.facts(end))
    mystery["result"] = writer.unique(mystery["result"])
    story = {
        "sign": in_sentence(mystery.get("sign") or writer.text("sign")),
        "maker": in_sentence(mystery.get("maker") or writer.text("person")),
    }
    legend = mystery.get("rumor") or writer.text("legend", **story)
    draft.add_rumor(legend, end, notes=f"The end of clue chain {number}.")
    opening = writer.text("trail rumor", draft.ground(spots[0]), **story, **draft.facts(spots[0]))
    heard = "yes" if number == 1 else ""
    draft.add_rumor(opening, spots[0], heard=heard, notes=f"Starts clue chain {number}.")

    for link, spot in enumerate(spots, 1):
        place = f"Clue chain {number}, {link} of {len(spots)}"
        if spot == end:
            row = feature_row(mystery, draft.label(spot), "major", "secret")
        else:
            onward = spots[link]
            landmark = writer.fill("[spot]", RowScope(draft.ground(onward), {}))
            draft.spots[onward] = landmark
            way = f"{draft.way(spot, onward)}, {landmark}"
            told = writer.row("clue", draft.ground(spot), way=way, **story, **draft.facts(spot))
            row = feature_row(told, draft.label(spot), "minor", "secret" if link > 1 else "hidden")
            place += f": leads to {draft.label(onward)}"
        row |= {"id": f"chain-{number}-{link}", "notes": f"{row.get('notes', '')} {place}.".strip()}
        if link > 1:
            row["unlocked_by"] = f"chain-{number}-{link - 1}"
        draft.features[spot].append(row)


def factions(draft: WorldInProgress) -> list[TextRow]:
    """A few, however large the map: some work a road, and some go out to a major site."""
    from_start = draft.patch.distances(draft.start)
    roads = sorted(draft.country.roads, key=lambda road: from_start[road].min() - len(road) / 2)
    sites = sorted(draft.sites, key=lambda site: abs(from_start[site] - 6))
    treks = [draft.country.way_home(site)[::-1] for site in sites if site in draft.names]
    routes = [*roads[:1], *treks[:2], *roads[1:2]] or [[draft.start]]
    rows = []
    for route in routes[: 3 + (draft.patch.size > 1000)]:
        far = max(route[0], route[-1], key=lambda spot: from_start[spot])
        to_site = route[-1] in draft.sites and route in treks
        facts = draft.facts(route[0])
        if to_site:
            facts["site"] = in_sentence(draft.names[route[-1]])
        row = draft.writer.draw("site faction" if to_site else "road faction")
        denizens = row.pop("encounter", "")
        told = draft.writer.finish(row, (), facts)
        name = draft.writer.unique(told["result"])
        if denizens:
            draft.denizens[route[len(route) // 2]] = f"{denizens} ({in_sentence(name)})"
        rows.append(
            {
                "name": name,
                "hex": draft.label(far),
                "route": draft.route(route) if len(route) > 1 else "",
                "pace": str(draft.writer.rng.randint(1, 3)),
                "goal": told.get("goal", ""),
                "clock": str(draft.writer.rng.randrange(20, 65, 5)),
            }
        )
        add_leader(draft, rows[-1], route[0])
    return rows
