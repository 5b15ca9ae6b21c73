"""The panel in which a player writes to the GM, on the offline page and in the notebook viewer."""

from markupsafe import Markup

from hexnb.markup import render
from hexnb.players import PlayerView
from hexnb.players.player_file import MAX_FILE_BYTES, MAX_NAME, file_heading

_MOST_REPORTS = 5
"""Only the latest expeditions get a form."""


def between_games_panel(view: PlayerView, *, on_page: bool) -> Markup:
    known, published = view.known, dict[str, str]()
    for chart in (known.shown_map, known.own_map):
        published |= {note.id: f"note on {note.hex}" for note in chart.notes if note.id}
        published |= {each.id: f"{each.kind} on {each.hex}" for each in chart.drawings}
    trips = known.expeditions[::-1][:_MOST_REPORTS]
    settings = {
        "heading": file_heading(view),
        "mostBytes": MAX_FILE_BYTES,
        "published": published,
        "reports": [[t.number, each.author, each.text] for t in trips for each in t.player_reports],
    }
    return render(
        "viewer/between_games.html",
        view=view,
        on_page=on_page,
        trips=trips,
        most_letters=MAX_NAME,
        players=sorted({*view.roles.values(), *(member.player for member in known.party)} - {""}),
        settings=settings,
    )
