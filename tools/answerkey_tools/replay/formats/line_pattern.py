"""Turns a server's format string into a regular expression for its lines."""

import re
from collections.abc import Collection, Container, Mapping

from answerkey_tools.replay.formats.format_strings import Variable, parse
from answerkey_tools.replay.reading.records import RAW_TEXT, Cells
from answerkey_tools.replay.reading.requests import QUOTED
from answerkey_tools.replay.reading.spellings import ANY_DATE

LineFields = dict[str, str]
_TIME_VARIABLES = ("msec", "time_iso8601", "time_local", "time")  # in order of preference
_FLAGS = re.MULTILINE | re.ASCII
_NUMBER = r"[-0-9.]++"
_PATTERNS = {
    "msec": r"[\d.]++",
    "remote_addr": r"(?:[-0-9A-Za-z_.]++(?::\d*+|)|\[?[\da-fA-F]*+:[\da-fA-F]*+:[\w:.%\]]*)",
    "remote_user": r'(?:-|""|[^"\n]{0,200}?)',  # A client may put spaces in its name.
    "server_name": r"[-\w.*]*+",
    "status": r"[-0-9]*+",
    "remote_port": "[0-9]++",
    "is_args": r"\??",
    "rest": ".*",
    **dict.fromkeys(["body_bytes_sent", "request_length", "request_time", "server_port"], _NUMBER),
}
_LIST_VARIABLES = re.compile(r".*forwarded_for|upstream_(?:addr|status|\w*_(?:time|length))")
# A client may put the separator in these. The first that a format has absorbs any extra separators.
_FREE_TEXTS = ("http_user_agent", "request_uri", "uri", "args", "http_referer", "http_cookie")


class LinePattern:
    """`prefix` is a pattern for what may stand before a line. `patterns` override a variable's."""

    def __init__(self, text: str, prefix: str, patterns: Mapping[str, str]) -> None:
        parts = parse(text)
        self._literals = [part for part in parts if isinstance(part, str)]
        self._variables = [part for part in parts if isinstance(part, Variable)]
        self._prefix = prefix
        self._patterns = patterns
        self.names = list(dict.fromkeys(variable.name for variable in self._variables))
        self.time = next((name for name in _TIME_VARIABLES if name in self.names), None)
        self.time_format = next((v.strftime for v in self._variables if v.name == self.time), None)
        pairs = zip(self._variables, self._literals[1:], strict=True)
        unquoted = [variable.name for variable, after in pairs if not after.startswith('"')]
        self._free_text = next((name for name in _FREE_TEXTS if name in unquoted), None)
        self._whole_line = re.compile(self._line_regex(self.names, has_escapes=True), _FLAGS)

    def parse_line(self, line: str) -> LineFields | None:
        match = self._whole_line.match(line)
        return match and dict(zip([RAW_TEXT, *self.names], match.groups(), strict=True))

    def parse_block(
        self, block: str, line_count: int, wanted: Collection[str]
    ) -> dict[str, Cells] | None:
        """Reads a whole block in one call. Returns None unless each of its lines fits."""
        names = [RAW_TEXT, *(name for name in self.names if name in wanted)]
        has_escapes = "\\" in block and '\\"' in block
        pieces = re.compile(self._line_regex(names, has_escapes), _FLAGS).split(block)
        width = len(names) + 1
        # A match that runs over a line break also leaves fewer matches than lines.
        if len(pieces) != line_count * width + 1:
            return None
        columns = {name: pieces[index::width] for index, name in enumerate(names, 1)}
        return columns | {name: [None] * line_count for name in wanted if name not in names}

    def _line_regex(self, captured: Container[str], has_escapes: bool) -> str:
        pieces = [re.escape(self._literals[0])]
        seen = set()
        for index, variable in enumerate(self._variables, 1):
            after = self._literals[index]
            is_last = index == len(self._variables) and not after
            stop = None if is_last else after[:1]
            if is_last and self._free_text not in {None, variable.name}:
                # Only the free text may hold the separator, so the last value must not.
                stop = self._literals[index - 1][-1:] or None
            value = self._value_regex(variable, stop, has_escapes)
            is_captured = variable.name in captured and variable.name not in seen
            pieces += [f"({value})" if is_captured else value, re.escape(after)]
            seen.add(variable.name)
        return rf"^{self._prefix}({''.join(pieces)})[ \t]*+$"

    def _value_regex(self, variable: Variable, stop: str | None, has_escapes: bool) -> str:
        """`stop` is the next character. It is empty before a variable, and None at the end."""
        name = variable.name
        if variable.strftime:
            return re.sub("%.", lambda _: r" ?[-+]?\w+", re.escape(variable.strftime))
        if pattern := self._patterns.get(name):
            return pattern
        if stop == '"':
            # Envoy writes `- - -` for a connection that is no request.
            start = "(?!- - -)" if name == "request" else ""
            return start + (QUOTED if has_escapes else '[^"]*+')
        if pattern := _PATTERNS.get(name):
            return pattern
        if name in _TIME_VARIABLES:
            return rf"\w[^\{stop}]*+" if stop and stop in "]|;" else f"(?:{ANY_DATE})"
        if stop == "":  # as in $host$request_uri and $uri$is_args
            return r"[^?\s]*+" if name == "uri" else r"[^/?\s]*+"
        if stop is None or name == self._free_text:
            return ".*?"
        plain = f"[^{re.escape(stop)}]*+"
        if name in {"request_uri", "uri", "args"} and stop != " ":
            return r"\S*"  # A URL may hold a comma or a bar, but no space.
        if name == "request":
            return rf"(?:[A-Z]++ \S++ HTTP/[\d.]++|{plain})"
        if stop == " " and _LIST_VARIABLES.fullmatch(name):
            return r"\S*+(?:(?:(?<=,) | (?=,)| : )\S++)*+"
        return plain
