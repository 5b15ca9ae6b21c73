"""An expedition's report, with its route on a map: as HTML, and as a Markdown file."""

from pathlib import Path
from urllib.parse import quote

from markupsafe import Markup

from hexnb.drawing import to_png, to_svg
from hexnb.drawing.player_scene import route_scene
from hexnb.errors import StorageError
from hexnb.exports.report_draft import draft
from hexnb.formats.files import write_file
from hexnb.markup import markdown
from hexnb.markup.data_urls import data_url
from hexnb.paths import as_path
from hexnb.players import PlayerView
from hexnb.players.expedition import MAP_LINE


def report_html(view: PlayerView, expedition: int, text: str) -> Markup:
    trip, picture = view.expedition(expedition), Markup()
    if trip.route:
        svg = to_svg(route_scene(view, trip), title=False, legend=False, scale=False)
        image = Markup('<p><img alt="The route" src="{}"></p>')
        picture = image.format(data_url(svg.encode(), "svg+xml"))
    before, _, after = text.partition(MAP_LINE)
    return markdown(before) + picture + markdown(after)


def export_report(
    view: PlayerView, path: str | Path, expedition: int | None = None, *, overwrite: bool = False
) -> Path:
    """A report that has no place for the map gets it at the end."""
    trip, file = view.expedition(expedition), as_path(path)
    if file.suffix.lower() not in (".md", ".markdown", ".txt"):
        raise StorageError(f"A report is Markdown, so name it like {file.stem or 'report'}.md.")
    before, _, after = (trip.all_reports or draft(view, trip.number)).partition(MAP_LINE)
    after = after.replace(MAP_LINE, "")  # Each of several reports may have a place for it.
    files, line = {}, ""
    if trip.route:
        picture = file.with_name(f"{file.stem}-route.png")
        files[picture] = to_png(route_scene(view, trip), title=False, legend=False)
        line = f"![The route]({quote(picture.name)})"
    parts = filter(None, (before.strip(), line, after.strip()))
    files[file] = ("\n\n".join(parts) + "\n").encode()
    # Any that is in the way comes first, so that a refusal writes neither.
    for each in sorted(files, key=lambda each: (each.exists(), each == file), reverse=True):
        # Someone may have gone on writing in an exported report, so that is kept.
        edited = each == file and each.is_file() and each.read_bytes() != files[each]
        write_file(each, files[each], overwrite, backup=edited)
    return file
