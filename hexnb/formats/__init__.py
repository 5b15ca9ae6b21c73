"""One reader or writer per file format."""

from hexnb.formats.reading import read_tables, read_world
from hexnb.formats.writing import write_world

__all__ = ["read_tables", "read_world", "write_world"]
