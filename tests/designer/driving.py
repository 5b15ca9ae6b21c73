"""Works a bench as its widgets do."""

import time


def shown(bench):
    return bench.view.editor.grid.sheet


def faulty_rows(bench):
    return sorted({fault["row"] for fault in shown(bench)["faults"]})


def send(bench, rows):
    bench.view.editor.grid.receive({"key": shown(bench)["key"], "rows": rows})


def put(bench, row, **cells):
    """Edit the row with this number, or with this name."""
    rows = shown(bench)["rows"]
    send(bench, [r | cells if row in (n, *r.values()) else r for n, r in enumerate(rows)])


def pick(bench, key):
    bench.view.editor.menu.value = key


def eventually(test):
    deadline = time.monotonic() + 20
    while not test():
        assert time.monotonic() < deadline
        time.sleep(0.02)


def set_by_hand(bench, setting, value):
    pick(bench, "settings")
    put(bench, setting, value=value)


def enter(panel, field, text):
    """Type in a box, and press Enter."""
    getattr(panel, field).value = text
    panel.submit.submit()


def value_of(bench, setting):
    pick(bench, "settings")
    return next(row["value"] for row in shown(bench)["rows"] if row["setting"] == setting)


def open_by_mouse(bench, name, **answer):
    bench.view.source.value = name
    bench.view.notice.click({"do": "open", **answer})


def watch_by_mouse(bench, name):
    bench.view.source.value = str(name)
    bench.view.notice.click({"do": "watch"})


def open_view(bench, name):
    bench.view.tabs.bar.click({"do": "open", "view": name})
    return bench.view.tabs[name]
