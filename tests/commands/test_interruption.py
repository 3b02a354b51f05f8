"""Ctrl-C ends `batch` even while a test is stuck, and the next run knows what it wrote."""

import os
import signal

import pytest

from scripts.local_stack import wait_for
from tests.support.command import answerkey, started
from tests.support.zips import read_tree, write_tree

# Makes a worker hang on `2.in`, and the command itself hang as it ends its workers.
HOOK = b"""
import os, sys, time
is_worker = "--multiprocessing-fork" in sys.orig_argv
def hook(event, args):
    if event == "open" and str(args[0]).endswith("2.in") and is_worker:
        time.sleep(600)
    if event == "os.kill" and os.environ.get("SLOW_TO_STOP"):
        open("stopping", "w").close()
        time.sleep(600)
sys.addaudithook(hook)
"""
BATCH = ["batch", "coffee-break", "set", "--out", "out"]


@pytest.mark.parametrize("presses", [1, 2])
def test_ctrl_c(tmp_path, presses):
    tests = {"set/1.in": b"1\n1\n5\n", "set/2.in": b"1\n1\n6\n"}
    write_tree(tmp_path, {"hook/sitecustomize.py": HOOK, **tests})
    env = os.environ | {"PYTHONPATH": f"{tmp_path}/hook:{os.environ.get('PYTHONPATH', '')}"}
    env |= {"SLOW_TO_STOP": "1"} if presses == 2 else {}
    with started(*BATCH, cwd=tmp_path, env=env) as running:
        wait_for("the first answer", (tmp_path / "out/1.out").exists)
        running.send_signal(signal.SIGINT)
        if presses == 2:
            wait_for("the clean-up", (tmp_path / "stopping").exists)
            running.send_signal(signal.SIGINT)
        assert running.wait(120) == (130 if presses == 1 else -signal.SIGINT)

    write_tree(tmp_path, {"set/1.in": b"1\n1\n7\n"})
    assert answerkey(*BATCH, cwd=tmp_path).returncode == 0
    written = read_tree(tmp_path / "out")
    del written["answerkey-report.json"]
    assert written == {"1.out": b"7\n", "2.out": b"6\n"}
