"""One reader or writer per file format."""

from hexnb.formats.procedures import read_procedure, write_procedure
from hexnb.formats.reading import read_tables, read_world
from hexnb.formats.writing import write_world

__all__ = ["read_procedure", "read_tables", "read_world", "write_procedure", "write_world"]
