import os

import pytest


def need(present, reason):
    """Skip a test whose needs are not met, except in CI, where that is a failure."""
    if not present:
        (pytest.fail if os.environ.get("CI") else pytest.skip)(reason)
