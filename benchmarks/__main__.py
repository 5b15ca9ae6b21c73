"""`python -m benchmarks [--quick] [PART ...]` prints a Markdown table for each part."""

import argparse
import os
from importlib import import_module

# NumPy's spare threads spin while they wait, which would count as processor time.
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")

PARTS = ("console", "starting", "panels", "engine", "procedures", "analysis", "designer", "sharing")
PARTS += ("editing", "formats", "generating", "drawing", "pictures", "map_picture", "commands")
PARTS += ("routes", "text", "time_keeping", "being_lost", "playtest", "atlas", "storage")
PARTS += ("release",)


def row(result):
    def figure(value):
        digits = f"{value:,.0f}" if value >= 20 else f"{value:.3g}"
        return digits + (result.unit if result.unit == "×" else f" {result.unit}")

    limits = {"≤": result.at_most, "≥": result.at_least}
    target = " ".join(f"{sign} {figure(n)}" for sign, n in limits.items() if n is not None)
    missed = "" if result.met else " **missed**"
    return f"| {result.what} | {figure(result.value)}{missed} | {target} | {result.detail} |"


parser = argparse.ArgumentParser(prog="python -m benchmarks", description=__doc__)
parser.add_argument("parts", nargs="*", metavar="PART", help=f"any of {', '.join(PARTS)}")
parser.add_argument("--quick", action="store_true", help="smaller worlds and fewer repeats")
arguments = parser.parse_args()
if unknown := set(arguments.parts) - set(PARTS):
    parser.error(f"no such part: {', '.join(sorted(unknown))}")
for part in arguments.parts or PARTS:
    print(f"\n### {part.capitalize()}\n\n| What | Result | Target | Behind it |\n|---|---|---|---|")
    for result in import_module(f"benchmarks.{part}").run(arguments.quick):
        print(row(result), flush=True)
