"""Whether two spellings are one person's name."""

import re
import unicodedata
from itertools import permutations

_MOST_WORDS = 4


def words_of(name: str) -> list[str]:
    plain = unicodedata.normalize("NFC", name).casefold().replace("ё", "е")
    return re.findall(r"[^\W_]+", plain)


def spellings_of(name: str) -> set[str]:
    """Two names share one if they are like `Petrov, Ivan`, `ivan_petrov` or `petrovivan`."""
    words = words_of(name)
    if any(map(str.isdecimal, words)):  # or `1 12` would be `11 2`
        return {" ".join(sorted(words))}
    orders = permutations(words) if len(words) <= _MOST_WORDS else [tuple(words)]
    return {"".join(order) for order in orders} - {""}
