import pytest

import hexnb


@pytest.fixture
def save(tmp_path):
    """Write a file under the test's folder, and give its path."""

    def write(name, content, encoding="utf-8"):
        path = tmp_path / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content if isinstance(content, bytes) else content.encode(encoding))
        return path

    return write


@pytest.fixture
def read(save):
    """The world in one file."""
    return lambda name, content, **options: hexnb.read_world(save(name, content), **options)


@pytest.fixture
def refused():
    """The message with which a call is refused."""

    def message(call, *args, **kwargs):
        with pytest.raises(hexnb.HexnbError) as caught:
            call(*args, **kwargs)
        return str(caught.value)

    return message


@pytest.fixture
def tables(save):
    """The tables in one file: for each, its results by roll."""

    def read(name, content):
        groups = hexnb.read_tables(save(name, content)).groupby("table", sort=False)
        return {name: dict(zip(rows.roll, rows.result, strict=True)) for name, rows in groups}

    return read
