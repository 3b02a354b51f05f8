"""Envoy's default format, and Istio's, which adds fields before and after.

[2026-03-01T10:00:00.250Z] "GET /a HTTP/1.1" 200 - 0 512 4 3 "192.0.2.1" "curl/8" "id" "a" "..."
"""

from answerkey_tools.replay.formats.log import HTTP, PREFIX, Line, Log, groups, later
from answerkey_tools.replay.reading.fields import Field
from answerkey_tools.replay.reading.requests import QUOTED

# Envoy escapes no quote in the agent, so Istio's peer is found from the line's end.
[_PEER] = later(r'.*" \S++ \S++ \S++ (?P<peer>\S++) \S++ \S++$')


def _client(line: Line) -> str:
    return line["sent"] if line["sent"] != "-" else _PEER.get(line) or "-"


ENVOY = Log(
    rf'{PREFIX}\[(?P<time>\d{{4}}-[^\]]{{14,30}})\] "(?!- - -){HTTP} (?P<status>\d++) \S++ '
    rf'(?:\S++ \S++ "{QUOTED}" )?(?:(?:\d++|-) ){{4}}"(?P<sent>[^"]*+)" "(?P<agent>[^"]*+)"',
    [
        *groups("time", "method", "url", "status", "agent"),
        Field("ip", _client),
        *later(r'.*" (?P<direction>inbound|outbound)'),
    ],
    is_proxy=True,
)
