import pytest

pytest.register_assert_rewrite("tests.seams.table", "tests.seams.crossings", "tests.seams.players")
