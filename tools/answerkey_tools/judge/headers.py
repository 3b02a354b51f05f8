"""Finds the system headers that several sources start with, which can be compiled once for all."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator

from answerkey_tools.judge.languages import Language
from answerkey_tools.judge.source import Source, text_of

_WORTH_PRECOMPILING = 4  # sources; it takes as long as three of them save
_MOST_HEADERS = 30
# A macro or a pragma before a header could change what it means, so only comments may stand there.
_INCLUDE = re.compile(
    r"(?:\s|//[^\\\n]*\n|/\*[\s\S]*?\*/)*+#[ \t]*include[ \t]*<((?:\w+/)?[\w+]+(?:\.h)?)>"
)

Headers = tuple[str, ...]


class SharedHeaders:
    def __init__(self) -> None:
        self.users = Counter[tuple[Language | None, Headers]]()
        self.counted: set[str] = set()

    def expect(self, sources: Iterable[Source]) -> None:
        for source in sources:
            if source.digest not in self.counted:
                self.counted.add(source.digest)
                self.users.update((source.language, start) for start in _starts_of(source))

    def of(self, source: Source) -> Headers:
        """Its longest start that enough sources share."""
        starts = _starts_of(source)
        shared = (one for one in starts if self.users[source.language, one] >= _WORTH_PRECOMPILING)
        return max(shared, key=len, default=())


def _starts_of(source: Source) -> Iterator[Headers]:
    """Its first header, its first two, and so on. One of its own files could hide a system's."""
    if not (source.language and source.language.precompile) or source.parts:
        return
    text, at, headers = text_of(source.code)[:9999], 0, list[str]()
    while len(headers) < _MOST_HEADERS and (found := _INCLUDE.match(text, at)):
        headers.append(found[1])
        at = found.end()
        yield tuple(headers)
