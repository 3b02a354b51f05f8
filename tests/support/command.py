import subprocess
import sys

COMMAND = [sys.executable, "-m", "answerkey"]


def answerkey(*words, given=b"", **options):
    """Runs the real command. No call may end in a traceback."""
    done = subprocess.run(
        [*COMMAND, *map(str, words)], input=given, capture_output=True, check=False, **options
    )
    assert b"Traceback" not in done.stderr, done.stderr.decode()
    return done
