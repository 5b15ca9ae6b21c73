"""A list that is cut short says how much it leaves out."""

import hexnb
from tests.designer.driving import eventually
from tests.worlds import make_world


def with_tables(result):
    return make_world(
        tables=[{"table": f"table {n}", "roll": "1", "result": result} for n in range(35)]
    )


def test_the_card_for_a_saved_file_counts_the_changes_and_clashes_beyond_thirty(bench_on, tmp_path):
    folder = hexnb.write_world(with_tables("hares"), tmp_path / "vale")
    bench = bench_on(hexnb.Campaign.create(None, hexnb.read_world(folder)), watch=folder)
    card = bench.view.review.widget
    hexnb.write_world(with_tables("<b>wolves"), folder, overwrite=True)
    eventually(lambda: "… and 5 more" in card.html)
    assert card.html.count("&lt;b&gt;wolves") == 30

    for n in range(32):
        bench.set_table(f"table {n}", bench.table(f"table {n}").assign(result="goats"))
    eventually(lambda: "… and 2 more" in card.html)
    assert card.html.count("Here:") == 30
