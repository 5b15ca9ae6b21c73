"""Holds an atlas to the forecast for each of its hexes."""

import math
import random

import pytest

import hexnb


def assert_equals_forecasts(game, *, within=None, sample=None, **policy):
    frame = game.atlas(within=within, standard_errors=True, **policy)
    labels = list(frame.index)
    for label in random.Random(1).sample(labels, min(sample or len(labels), len(labels))):
        row = frame.loc[label]
        try:
            odds = game.forecast(label, **policy)
        except hexnb.RuleError as error:
            assert (row.error, math.isnan(row.mean_days)) == (str(error), True)  # noqa: PT017
            continue
        measures = odds.measures()
        for name in frame.loc[:, :"sd_threat"]:
            if row.exact and odds.exact:
                # A spread of nothing is the root of a rounding error.
                near = 1e-5 if name == "sd_threat" and measures[name] < 1e-5 else 1e-9
                wanted = pytest.approx(measures[name], rel=1e-9, abs=near, nan_ok=True)
                assert row[name] == wanted, (label, name)
            elif name in odds.errors:
                # What is too rare for a sample to have met has no error in it.
                margin = 5 * math.hypot(odds.errors[name], row[f"se_{name}"]) + 0.01
                assert row[name] == pytest.approx(measures[name], abs=margin), (label, name)
    return frame
