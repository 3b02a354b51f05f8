import sys

import pytest


@pytest.fixture
def tiny_problems(monkeypatch):
    """The command, run from the checkout's root, has problems whose tests take no time to make."""
    command = [sys.executable, "-m", "tests.gradebook.echoing"]
    monkeypatch.setattr("tests.support.command.COMMAND", command)
