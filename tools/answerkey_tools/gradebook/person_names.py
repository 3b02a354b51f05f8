"""Normalises people's names, so that two spellings of one name can be matched."""

import re
import unicodedata
from itertools import permutations

_MAX_PERMUTED_WORDS = 4


def words_of(name: str) -> list[str]:
    plain = unicodedata.normalize("NFC", name).casefold().replace("ё", "е")
    return re.findall(r"[^\W_]+", plain)


def spellings_of(name: str) -> set[str]:
    """Returns keys such that `Petrov, Ivan`, `ivan_petrov` and `petrovivan` have one in common."""
    words = words_of(name)
    if any(map(str.isdecimal, words)):  # Joined without spaces, `1 12` would match `11 2`.
        return {" ".join(sorted(words))}
    orders = permutations(words) if len(words) <= _MAX_PERMUTED_WORDS else [tuple(words)]
    return {"".join(order) for order in orders} - {""}
