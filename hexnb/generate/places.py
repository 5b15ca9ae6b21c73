"""Stocks the map: settlements, major sites, secrets, and the rumors about them."""

import numpy as np

from hexnb.generate.keys import SETTLED, feature_row
from hexnb.generate.people import add_townspeople
from hexnb.generate.roads import stock_spots
from hexnb.generate.tables import TextRow
from hexnb.generate.text_generator import RowScope
from hexnb.generate.world_in_progress import WorldInProgress

_HEXES_A_SITE = 55
_HEXES_A_SECRET = 150
_TRUE_TO_A_FALSE = 4
_HEARD = 4


def add_settlements(draft: WorldInProgress) -> None:
    """A town is a major location and a village a minor one. Both are havens."""
    writer, water = draft.writer, draft.land.water
    # A pond makes no port.
    shore = draft.patch.beside(water & (water[draft.patch.around].sum(axis=1) >= 3))
    for spot in draft.country.settlements:
        name = draft.names[spot] = writer.name("place")
        facts = draft.facts(spot)
        is_town = spot in draft.country.towns
        ground = ("shore",) * bool(shore[spot]) + draft.ground(spot)
        row = writer.draw_mixed("market town" if is_town else "village", ground)
        head = facts | {"person": writer.name("person")}
        told = writer.finish(row, ground, head)
        add_townspeople(draft, spot, told, head)
        draft.scenes[spot] = told["result"]
        told |= {"result": name, "haven": "yes"}
        tier = "major" if is_town else "minor"
        draft.features[spot].append(feature_row(told, draft.label(spot), tier, "overt"))
        if is_town or told.get("rumor"):
            draft.add_rumor(told.get("rumor") or writer.text("town rumor", **facts), spot)
        if is_town or writer.rng.random() < 0.4:
            behind = writer.row("find", SETTLED, **facts)
            draft.features[spot].append(feature_row(behind, draft.label(spot), "minor", "hidden"))


def add_sites(draft: WorldInProgress) -> None:
    """Major sites keep off the roads. The two nearest are within a first expedition's reach."""
    patch, writer = draft.patch, draft.writer
    free = draft.vacant()
    appeal = draft.chance() - patch.blur(patch.edge.astype(float)) - draft.beyond_reach
    appeal[[spot for road in draft.country.roads for spot in road]] -= 1
    near = patch.scatter(appeal, free & (patch.distances(draft.start) < 4.1), 2, 2.1)
    for spot in near:
        free[patch.within(spot, 3.1)] = False
    draft.sites = near + stock_spots(
        patch, draft.country.heartland, appeal, free, _HEXES_A_SITE, 3.1
    )
    for n, spot in enumerate(draft.sites):
        hidden = n % 3 == 1
        ground, facts = draft.ground(spot), draft.facts(spot)
        row = writer.draw_mixed("hidden site" if hidden else "site", ground)
        denizens = row.pop("encounter", "")
        facts["name"] = writer.unique(writer.fill(row["result"], RowScope(ground, facts)))
        told = writer.finish(row | {"result": "{name}"}, ground, facts)
        visibility = "hidden" if hidden else "overt"
        draft.features[spot].append(feature_row(told, draft.label(spot), "major", visibility))
        draft.add_rumor(told.get("rumor") or writer.text("site rumor", ground, **facts), spot)
        if not hidden:
            draft.names[spot] = told["result"]
        if denizens:
            draft.denizens[spot] = f"{denizens} (from {draft.label(spot)})"


def add_secrets(draft: WorldInProgress) -> None:
    heartland, free = draft.country.heartland, draft.vacant()
    appeal = draft.chance() - draft.beyond_reach
    for spot in stock_spots(draft.patch, heartland, appeal, free, _HEXES_A_SECRET, 4):
        _add_secret(draft, spot)


def _add_secret(draft: WorldInProgress, spot: int) -> None:
    """A minor secret, whose trigger is told in a rumor."""
    ground, facts = draft.ground(spot), draft.facts(spot)
    told = draft.writer.row("secret", ground, **facts)
    clue = f"hint-{draft.label(spot)}"
    text = told.get("rumor") or draft.writer.text("site rumor", ground, **facts)
    draft.add_rumor(text, spot, id=clue)
    row = feature_row(told, draft.label(spot), "minor", "secret")
    draft.features[spot].append(row | {"unlocked_by": clue})


def finish_rumors(draft: WorldInProgress) -> list[TextRow]:
    """Mix false rumors in, and let the party start with a few about the nearest places."""
    patch, rumors = draft.patch, draft.rumors
    from_start = patch.distances(draft.start)
    free = draft.vacant()
    count = len(rumors) // _TRUE_TO_A_FALSE + 1
    appeal = draft.chance() + draft.country.heartland - draft.beyond_reach / 8
    near = patch.scatter(appeal, free & (from_start < 5), 1, 0)
    free[near] = False
    for spot in near + patch.scatter(appeal, free, count - 1, 4) or [draft.start]:
        told = draft.writer.row("false rumor", draft.ground(spot), **draft.facts(spot))
        draft.add_rumor(told["result"], spot, "false", notes=told["notes"])

    spots = dict(zip(patch.labels, range(patch.size), strict=True))
    distances = [from_start[spots[rumor["hex"]]] for rumor in rumors]
    leads = {draft.label(spot) for spot in (*draft.sites, *near)}
    nearest = [rumors[n] for n in np.argsort(distances, kind="stable")]
    for rumor in [rumor for rumor in nearest if rumor["hex"] in leads][:_HEARD]:
        rumor["heard"] = "yes"
    # Their order must not tell the true from the false.
    draft.writer.rng.shuffle(rumors)
    return rumors
