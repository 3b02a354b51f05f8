"""Lists the formats that are known by name, as format strings. A server's default goes here."""

import re
from collections.abc import Callable, Mapping
from functools import partial
from typing import NamedTuple

from answerkey_tools.replay.formats import words
from answerkey_tools.replay.formats.line_pattern import LineFields
from answerkey_tools.replay.reading.requests import REQUEST
from answerkey_tools.replay.reading.spellings import PADDING
from answerkey_tools.replay.reading.time_parser import parse_sample

USER_FORMAT = "--log-format"  # This is the name of the format that the user gives.
# grep, syslog, Docker, Compose, kubectl and Loki each put their own words before a line.
_GREP = rf"(?:{words.FILE_NAME})?(?:\d++:)?"
_ISO = r"\d{4}-\d\d-\d\dT[\d:.]++(?:Z|[-+][\d:]++)"
_SYSLOG = rf"(?:(?:<\d++>)?(?:[A-Z][a-z]{{2}} [ \d]\d [\d:]{{8}}|{_ISO}) \S++ )?[-\w./\[\]]++: "
_RFC_5424 = rf"<\d++>1 {_ISO}(?: \S++){{4}} - "
_CONTAINER = rf"(?:\[pod/\S++ |[-\w.]++ ++\| )?(?:{_ISO}\s++(?:std... F |\{{.*?\}}\s++)?)?"


class LineFormat(NamedTuple):
    """Each line fits one of the `strings`. Any `name=value` in `$rest` is a field too.

    docs/reference/traces.md describes the options. `finders` search a line for fields that have no
    fixed place, and `time` names the finder of the time.
    """

    strings: list[str]
    patterns: Mapping[str, str] = {}  # regular expressions, by variable
    confirms_format: Callable[[LineFields], object] = bool  # Detection also needs this to pass.
    non_requests: str | None = None  # This pattern finds the lines that are not requests.
    prefix: str = f"{_GREP}(?:{_SYSLOG}|{_RFC_5424}|{_CONTAINER})"
    finders: Mapping[str, Callable[[str], str | None]] = {}
    time: str | None = None
    is_proxy: bool = False  # The log's writer is a proxy, which nginx would stand behind.


def _has_forwarded_list(row: LineFields) -> object:
    """Tells a forwarded list from another field in its place, such as the host or the upstream."""
    last = row.get("http_x_forwarded_for", "-").rpartition(",")[2].strip()
    return re.fullmatch(r"-|\d+(\.\d+){3}|[\da-f]*:[\da-f]*:[\da-f:.]*", last)


def _is_only_a_time(row: LineFields) -> object:
    """Accepts a faulty time too, so that the error can name its fault."""
    cell = row["time"].strip(PADDING)
    looks_like_time = re.fullmatch(r"[-+\d./]++(?:[T ][-+\d.:Z]++|[eE][-+\d]++)?", cell)
    return looks_like_time or parse_sample([cell])


_COMMON = '$remote_addr - $remote_user [$time] "$request" $status $body_bytes_sent'
_COMBINED = f'{_COMMON} "$http_referer" "$http_user_agent"'
_ENVOY = (
    '$bytes_received $body_bytes_sent $duration $upstream_time "$http_x_forwarded_for" '
    '"$http_user_agent" "$http_x_request_id" "$host" "$upstream_addr"'
)
_ELB = (
    "$elb $remote_addr:$remote_port $target $reading $waiting $answering $status "
    '$target_status $request_length $body_bytes_sent "$request" "$http_user_agent"'
)
_S3 = "$owner $bucket [$time] $remote_addr $requester $id $operation $key"
_HAPROXY = "$remote_addr:$remote_port [$time] $frontend $backend $timers"
_HAPROXY_HTTP = f"{_HAPROXY} $status $bytes $cookie $set_cookie $state $connections $queues"

SERVERS = {
    "combined": LineFormat(
        [
            f"{_COMBINED}$rest",
            f'{_COMBINED} "$http_x_forwarded_for"$rest',
            f"{_COMMON}$rest",
            f"$server_name:$server_port {_COMBINED}$rest",
            f"$server_name:$server_port {_COMMON}$rest",
        ],
        {"rest": f"(?: *+$|(?: ++{words.PAIR})++)"},
        _has_forwarded_list,
    ),
    "ingress-nginx": LineFormat(
        [
            f"{_COMBINED} $request_length $request_time [$proxy_upstream_name] "
            "[$proxy_alternative_upstream_name] $upstream_addr $upstream_response_length "
            "$upstream_response_time $upstream_status $http_x_request_id"
        ]
    ),
    "alb": LineFormat(
        [
            f'$type $answered {_ELB} $cipher $protocol $group "$trace" "$host" "$certificate" '
            "$priority $time$rest",
            f"$time {_ELB}$rest",
        ],
        is_proxy=True,
    ),
    "s3": LineFormat(
        [f'{_S3} "$request" $status $rest', f"{_S3} - $status $rest"],
        {"operation": r"\w++\.[\w.]++"},
    ),
    "envoy": LineFormat(
        [
            f'[$time] "$request" $status $flags {_ENVOY}',
            f'[$time] "$request" $status $flags $details $termination "$failure" {_ENVOY} '
            "$upstream_cluster $upstream_local $local_addr $remote_addr $sni $route",
        ],
        {"http_user_agent": ".*?"},  # Envoy does not escape the quotes in an agent.
        non_requests=r'\] "- - -" ',
        is_proxy=True,
    ),
    "haproxy": LineFormat(
        [
            f'{_HAPROXY_HTTP} "$request"',
            f'{_HAPROXY_HTTP} {{$captured}} "$request"',
            f"{_HAPROXY} $bytes $state $connections $queues",
        ],
        {"captured": ".*?", "timers": r"[-+\d/]++", "queues": r"[\d/]++"},
        non_requests=r"^(?!.* -?\d+/-?\d+/)",
        is_proxy=True,
    ),
    "squid": LineFormat(
        ["$msec $elapsed $remote_addr $result/$status $bytes $request_method $url $rest"],
        {"elapsed": r" *+\d++", "result": "[A-Z_]++"},
    ),
    "rails": LineFormat(
        ['Started $request_method "$url" for $remote_addr at $time'],
        non_requests=r'^(?!.*Started [A-Z]+ ")',
        prefix='[^"\n]{0,300}?',
    ),
}
GENERAL = {
    "logfmt": LineFormat(["$rest"], {"rest": f"{words.PAIR}(?: ++{words.PAIR})*+"}, prefix=""),
    "times": LineFormat(["$time"], {"time": r"[^0-9\n]{0,20}+[0-9].*"}, _is_only_a_time, prefix=""),
    "lines": LineFormat(
        ["$rest"],
        {"rest": r"[ \t`]*+[^\s`].*"},
        finders={
            "first timestamp": words.first_time,
            "only address": words.only_address,
            **{part: partial(words.only_request_part, part) for part in REQUEST.groupindex},
        },
        time="first timestamp",
    ),
}
