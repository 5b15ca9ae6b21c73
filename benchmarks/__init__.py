"""Timings, as ratios within one run. Run them all with `python -m benchmarks`."""
