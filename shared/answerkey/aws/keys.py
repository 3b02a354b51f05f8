"""Where things are in the bucket. The batch function and its clients share these names."""

import re

INPUTS, RESULTS = "inputs/", "results/"
MAX_KEY_BYTES = 1024


def problem_of(key: str) -> str:
    folder, slash, _ = key.removeprefix(INPUTS).partition("/")
    return folder if slash else ""


def is_zip(key: str) -> bool:
    return key.lower().endswith(".zip")


def language_of(key: str) -> str | None:
    """Returns the language in which a job was requested, which ends the job's ID."""
    match = re.fullmatch(rf"{INPUTS}[^/]+/jobs/[^/]+/[0-9a-f]{{48}}-([a-z]{{2}})(\.zip)?", key)
    return match[1] if match else None


def answer_key(key: str) -> str:
    return RESULTS + key.removeprefix(INPUTS) + (".out.zip" if is_zip(key) else ".out")


def record_key(key: str) -> str:
    return RESULTS + key.removeprefix(INPUTS) + ".json"


def is_legal(key: str) -> bool:
    return len(key.encode()) <= MAX_KEY_BYTES
