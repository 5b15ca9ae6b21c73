"""The sample world, and generated ones."""

from hexnb.generate.sample_world import sample_world

__all__ = ["sample_world"]
