"""How long the state machines run.

By default each runs briefly, and the same way every time. With `HEXNB_EXAMPLES=200`, each runs
that many examples, at random, and Hypothesis shrinks any that fails.
"""

import os

from hypothesis import HealthCheck, Phase, settings
from hypothesis.stateful import run_state_machine_as_test


def run_machine(make, examples, steps):
    chosen = settings(
        max_examples=examples,
        stateful_step_count=steps,
        phases=[Phase.generate],
        suppress_health_check=list(HealthCheck),
    )
    if more := os.environ.get("HEXNB_EXAMPLES"):
        phases = [Phase.generate, Phase.shrink]
        chosen = settings(
            chosen, max_examples=int(more), stateful_step_count=60, derandomize=False, phases=phases
        )
    run_state_machine_as_test(make, settings=chosen)
