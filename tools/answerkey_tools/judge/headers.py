"""Finds the system headers that several sources start with, which can be compiled once for all."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator

from answerkey_tools.judge.languages import Language
from answerkey_tools.judge.source import Source, decode_source

_MIN_SHARING_SOURCES = 4  # Precompiling takes as long as it saves on three sources.
_MAX_HEADERS = 30
# A macro or a pragma before a header could change its meaning, so only comments may stand there.
_INCLUDE = re.compile(
    r"(?:\s|//[^\\\n]*\n|/\*[\s\S]*?\*/)*+#[ \t]*include[ \t]*<((?:\w+/)?[\w+]+(?:\.h)?)>"
)

Headers = tuple[str, ...]


class SharedHeaders:
    def __init__(self) -> None:
        self.counts = Counter[tuple[Language | None, Headers]]()
        self.counted_digests: set[str] = set()

    def expect(self, sources: Iterable[Source]) -> None:
        for source in sources:
            if source.digest not in self.counted_digests:
                self.counted_digests.add(source.digest)
                self.counts.update((source.language, prefix) for prefix in _prefixes(source))

    def find(self, source: Source) -> Headers:
        """Returns the longest run of the source's first headers that enough sources share."""
        shared = (
            prefix
            for prefix in _prefixes(source)
            if self.counts[source.language, prefix] >= _MIN_SHARING_SOURCES
        )
        return max(shared, key=len, default=())


def _prefixes(source: Source) -> Iterator[Headers]:
    """Yields a source's first header, its first two, and so on.

    A source with parts yields nothing, since a part could hide a system header.
    """
    if not (source.language and source.language.precompile) or source.parts:
        return
    text = decode_source(source.code)[:9999]
    position = 0
    headers: list[str] = []
    while len(headers) < _MAX_HEADERS and (include := _INCLUDE.match(text, position)):
        headers.append(include[1])
        position = include.end()
        yield tuple(headers)
