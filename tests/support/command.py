import signal
import subprocess
import sys
from contextlib import contextmanager

COMMAND = [sys.executable, "-m", "answerkey"]
NO_HURRY = ["--time-limit", "300"]  # so that no verdict depends on the machine's speed


def answerkey(*words, given=b"", **options):
    """Runs the real command. No call may end in a traceback."""
    done = subprocess.run(
        [*COMMAND, *map(str, words)], input=given, capture_output=True, check=False, **options
    )
    assert b"Traceback" not in done.stderr, done.stderr.decode()
    return done


@contextmanager
def started(*words, **options):
    """The running command. It takes Ctrl-C even under a background job, which ignores that."""

    def as_from_a_terminal():
        signal.signal(signal.SIGINT, signal.SIG_DFL)
        signal.pthread_sigmask(signal.SIG_UNBLOCK, [signal.SIGINT])

    options["preexec_fn"] = as_from_a_terminal
    with subprocess.Popen([*COMMAND, *map(str, words)], **options) as running:
        try:
            yield running
        finally:
            running.kill()  # or a failed test would wait for it
