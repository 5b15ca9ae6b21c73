from hypothesis import given, settings
from hypothesis import strategies as st

from hexnb.grid import CellSet, Grid, chunk_cells, chunk_of, disk, shortest_path, within

GRID = Grid()
START = GRID.parse("0505")
PATCH = disk(START, 4)
cell_sets = st.sets(st.sampled_from(PATCH))


def cheapest(costs):
    """Bellman–Ford, as a check."""
    spent = {START: 0}
    for _ in PATCH:
        for cell, so_far in list(spent.items()):
            for other in GRID.neighbours(cell):
                if costs.get(other):
                    spent[other] = min(spent.get(other, 999), so_far + costs[other])
    return spent


@settings(max_examples=30)
@given(st.lists(st.sampled_from([None, 1, 2, 3]), min_size=61, max_size=61))
def test_paths_and_reach_agree_with_a_plain_search(drawn):
    costs = dict(zip(PATCH, drawn, strict=True))
    expected = cheapest(costs)
    for goal in PATCH[::12]:
        path = shortest_path(GRID, START, goal, lambda _, there: costs.get(there))
        assert (None if path is None else sum(map(costs.get, path))) == expected.get(goal)
    near = {cell for cell, spent in expected.items() if 0 < spent <= 4}
    assert within(GRID, START, 4, lambda _, there: costs.get(there)) == near


@given(cell_sets, cell_sets)
def test_a_cell_set_acts_as_a_set_and_leaves_the_old_one_alone(added, removed):
    before = CellSet().adding(added)
    after = before.removing(removed)
    assert (set(before), set(after), len(after)) == (added, added - removed, len(added - removed))
    assert {cell for cell in PATCH if cell in after} == added - removed
    assert after == CellSet().adding(added - removed)


def test_a_chunk_is_49_cells():
    cells = chunk_cells(chunk_of(START))
    assert (len(set(cells)), START in cells) == (49, True)
