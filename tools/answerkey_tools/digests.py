"""Checksums that tell whether a cached result is still valid."""

import hashlib
from functools import cache
from pathlib import Path

import answerkey
import answerkey_tools
from answerkey import problems


def digest_of(*facts: object) -> str:
    """Hashes the facts. `repr` must write each of them out in full."""
    return hashlib.sha256(ascii(facts).encode()).hexdigest()


@cache
def digest_of_our_code() -> str:
    """Hashes answerkey's own files, so that no release trusts what another release cached."""
    digest = hashlib.sha256()
    folders = (*answerkey.__path__, *problems.__path__, *answerkey_tools.__path__)
    for path in sorted({path for folder in folders for path in Path(folder).rglob("*")}):
        if path.is_file() and path.suffix not in {".pyc", ".md", ".po"}:
            digest.update(hashlib.sha256(path.read_bytes()).digest())
    return digest.hexdigest()
