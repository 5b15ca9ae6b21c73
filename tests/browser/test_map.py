import io

import pytest
from PIL import Image
from playwright.sync_api import expect

pytestmark = pytest.mark.browser

CELL = """
import ipywidgets as w
from hexnb.drawing import Ground, Mark, Party, Scene, Tile
from hexnb.grid import CellSet, Grid
from hexnb.ui.map import HexMap

grid, nasty = Grid(), "<b id=x>100%#'"
tiles = {grid.cell(x, y): Tile(Ground("moor", "#c08040")) for x in range(99) for y in range(99)}
tiles[grid.cell(52, 50)] = Tile(Ground(nasty, "#2040c0"), marks=(Mark(nasty),))
seen = CellSet().adding(grid.cell(x, y) for x in range(99) for y in range(48, 99))
view = HexMap(Scene(grid, tiles, seen, party=Party(grid.cell(50, 50))))
said = w.Label("none", _dom_classes=["said"])
view.on_click(lambda cell: setattr(said, "value", grid.label(cell)))
box = w.Box([view.widget], layout={"width": "600px", "height": "400px"})
wide = w.Button(description="Widen")
wide.on_click(lambda _: setattr(box.layout, "width", "1100px"))
w.VBox([w.HBox([said, wide]), box])
"""
MOOR, BLUE = (192, 128, 64), (32, 64, 192)


def open_map(notebook, **options):
    page = notebook(CELL, viewport={"width": 1400, "height": 1000}, **options)
    expect(page.locator(".hx-map-scale")).to_have_text("12 miles")
    return page, page.locator(".hx-map")


def wait_for_colour(frame, x, y, wanted):
    for _ in range(60):
        found = Image.open(io.BytesIO(frame.screenshot())).convert("RGB").getpixel((x, y))
        if wanted(found) if callable(wanted) else found == wanted:
            return
        frame.page.wait_for_timeout(250)
    pytest.fail(f"The map is {found} at {x}, {y}")


def click(frame, x, y, label):
    frame.click(position={"x": x, "y": y})
    expect(frame.page.locator(".said")).to_have_text(label)


def test_clicking_panning_zooming_and_resizing(notebook):
    page, frame = open_map(notebook)
    wait_for_colour(frame, 430, 190, BLUE)
    click(frame, 430, 190, "5250")
    click(frame, 300, 262, "5051")

    corner = frame.bounding_box()
    for _ in range(2):
        page.mouse.move(corner["x"] + 560, corner["y"] + 300)
        page.mouse.down()
        page.mouse.move(corner["x"] + 20, corner["y"] + 300, steps=4)
        page.wait_for_timeout(300)  # So that the map doesn't coast on.
        page.mouse.up()
    wait_for_colour(frame, 515, 200, MOOR)
    click(frame, 300, 200, "7050")

    for miles in ("12", "12", "30", "30"):
        page.get_by_title("Zoom out").click()
        page.wait_for_timeout(500)
        expect(page.locator(".hx-map-scale")).to_have_text(f"{miles} miles")
    expect(page.locator(".hx-map img[src^='data:image/png']").first).to_be_visible()
    wait_for_colour(frame, 57, 200, BLUE)
    wait_for_colour(frame, 590, 390, MOOR)

    page.get_by_title("Find the party").click()
    wait_for_colour(frame, 430, 190, BLUE)
    page.get_by_role("button", name="Widen").click()
    wait_for_colour(frame, 550 + 130, 190, BLUE)
    wait_for_colour(frame, 1090, 200, MOOR)
    click(frame, 1090, 200, "6050")


def test_markup_stays_text_and_the_fog_follows_the_theme(notebook, lab):
    page, frame = open_map(notebook)
    expect(page.locator(".hx-map-legend")).to_be_hidden()
    page.get_by_role("button", name="Legend").click()
    expect(page.locator(".hx-map-legend")).to_contain_text("<b id=x>100%#'")
    assert page.locator("#x").count() == 0
    written = page.locator(".leaflet-places-pane img").evaluate(
        """async (image) => {
          await image.decode();
          const source = await (await fetch(image.src)).text();
          const svg = new DOMParser().parseFromString(source, "image/svg+xml");
          return [...svg.querySelectorAll("text")].map((text) => text.textContent).join(" ");
        }"""
    )
    assert written == "<b id=x>100%#'"

    wait_for_colour(frame, 192, 20, lambda colour: sum(colour) > sum(MOOR) + 100)
    lab.command(page, "apputils:change-theme", theme="JupyterLab Dark")
    wait_for_colour(frame, 192, 20, lambda colour: sum(colour) < sum(MOOR) - 100)
    wait_for_colour(frame, 192, 200, MOOR)


def test_a_drag_is_one_stroke_and_the_right_button_still_pans(notebook):
    strokes = 'view.on_stroke(lambda way: setattr(said, "value", " ".join(map(grid.label, way))))\n'
    page = notebook(CELL.replace("box = ", strokes + "box = "))
    frame = page.locator(".hx-map")
    expect(frame).to_contain_class("hx-map-drawing")
    wait_for_colour(frame, 430, 190, BLUE)
    corner = frame.bounding_box()

    def drag(start, end, button="left"):
        page.mouse.move(corner["x"] + 300, corner["y"] + start)
        page.mouse.down(button=button)
        page.mouse.move(corner["x"] + 300, corner["y"] + end, steps=2)
        page.wait_for_timeout(200)  # A map that is let go of while moving glides on.
        page.mouse.up(button=button)

    drag(138, 325)
    expect(page.locator(".said")).to_have_text("5049 5050 5051 5052")
    drag(138, 325, "right")
    click(frame, 300, 200, "5047")
