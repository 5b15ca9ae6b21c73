"""Keeping the map back, also from the folders that already have it."""

from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from hexnb.errors import RuleError, StorageError
from hexnb.exports.page import page_bytes
from hexnb.journal import Journal
from hexnb.journal.errors import ReadOnlyError
from hexnb.players import PlayerView
from hexnb.players.expedition import Expedition
from hexnb.players.reading import MANIFEST, STATE
from hexnb.sharing import folder as disk
from hexnb.sharing.choices import folder_at, load_choices
from hexnb.sharing.ownership import may_write


def check_map_choice(shared: object) -> None:
    if not isinstance(shared, bool):
        raise RuleError("Say True to share the map, or False to keep it back.")


def share_map(journal: Journal, shared: bool) -> None:
    check_map_choice(shared)
    journal.share_map(shared)
    if not shared:
        choices, faults = load_choices(journal), []
        for name in dict.fromkeys(filter(None, [choices.folder, *choices.written])):
            try:
                _remove_map(journal, folder_at(journal, name))
            except StorageError as error:
                faults.append(f"The map is kept back, but may still be in {name}. {error}")
        if faults:
            raise StorageError("\n".join(faults))


def adopt_kept_back_map(journal: Journal, published: disk.Manifest) -> None:
    """Until the GM says, what was published without the map is taken to mean that."""
    if not published.map and journal.map_choice is None:
        with suppress(ReadOnlyError):
            share_map(journal, False)


def _remove_map(journal: Journal, folder: Path) -> None:
    """From what players were last shown. Publishing afresh would also show what came after."""
    with disk.lock:
        manifest = disk.manifest_of(folder)
        if manifest.map and (folder / STATE).is_file() and may_write(journal, folder):
            view = without_map(PlayerView.open(folder))
            manifest.map = False
            disk.update(folder / disk.PAGE, page_bytes(view))
            disk.update(folder / STATE, view.to_json())
            disk.update(folder / MANIFEST, disk.manifest_bytes(manifest))


def without_map(view: PlayerView) -> PlayerView:
    """The view that `player_view(map=False)` gave at the same moment."""
    known = view.known
    places = (replace(place, hex=None) for place in known.places)
    return PlayerView(
        replace(
            known,
            map=None,
            astray=False,
            places=tuple(sorted(places, key=lambda p: (p.name, p.visited, p.read_aloud))),
            rumors=tuple(replace(rumor, pin=None) for rumor in known.rumors),
            encounters=tuple(replace(met, hex=None) for met in known.encounters),
            people=tuple(replace(person, hex=None) for person in known.people),
            expeditions=tuple(map(_without_route, known.expeditions)),
        ),
        campaign=view.campaign,
    )


def _without_route(trip: Expedition) -> Expedition:
    return replace(trip, route=(), finds=tuple(replace(find, hex=None) for find in trip.finds))
