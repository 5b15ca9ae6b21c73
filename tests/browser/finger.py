"""A finger on the players' page, at a phone's size."""

PHONE = {"viewport": {"width": 390, "height": 844}, "has_touch": True, "is_mobile": True}

_ON_SCREEN = """label => {
    const { x: across, y: down } = hexnb.map.grid.hexNamed(label);
    const { x, y } = new DOMPoint(across, down).matrixTransform(hexnb.map.svg.getScreenCTM());
    return { x, y };
}"""


class Finger:
    def __init__(self, page):
        self.page, self._session = page, page.context.new_cdp_session(page)

    def choose(self, *values):
        """A tool, and then its symbol, pen or terrain."""
        for value in values:
            self.page.tap(f"#mapper-tools input[value='{value}']:visible")

    def press(self, label):
        self.page.get_by_role("button", name=label, exact=True).tap()

    def tap(self, hex):
        self.page.touchscreen.tap(**self.page.evaluate(_ON_SCREEN, hex))

    def drag(self, *hexes):
        first, *rest = (self.page.evaluate(_ON_SCREEN, hex) for hex in hexes)
        events = [("touchStart", [first]), *(("touchMove", [at]) for at in rest), ("touchEnd", [])]
        for kind, points in events:
            self._session.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})
