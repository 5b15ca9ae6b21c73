"""Other processes for the durability tests. They are forked, since importing takes a second."""

import os
import traceback
import warnings

import pytest

needs_fork = pytest.mark.skipif(not hasattr(os, "fork"), reason="needs fork")


def fork(work):
    """Run `work` in a child, and return its process id. Have no campaign file open meanwhile."""
    with warnings.catch_warnings(action="ignore", category=DeprecationWarning):
        if child := os.fork():
            return child
    try:
        work()
        os._exit(0)
    except BaseException:  # noqa: BLE001 - the child must never return into pytest
        os.write(2, traceback.format_exc().encode())
    os._exit(1)


def succeeded(child):
    return os.waitpid(child, 0)[1] == 0
